//! Parses a scenario's `[[expect_event]]` tables, and matches them against the event log.

use std::collections::BTreeSet;
use std::fmt;

use serde_json::Value as Json;

use super::ExpectTable;
use super::expectation::{
    Expectation, TEAM_FIELD, TextField, parse_number_field, parse_text_field,
};
use crate::content::Level;
use crate::content::format::Located;
use crate::content::reader::{LineIndex, Problems};

/// An event is on an exact `beat` if it is this near.
const BEAT_SLACK: f64 = 0.5;
/// Every event has these fields.
const COMMON_FIELDS: [&str; 2] = ["beat", "tick"];

/// The events of the log that can be expected, with their other fields.
const EVENTS: [(&str, &[&str]); 18] = [
    ("swap", &["team"]),
    ("roll", &[]),
    ("volley", &[]),
    ("hit", &["thing", "shield", "line"]),
    ("phase", &["thing", "line"]),
    ("absorb", &["thing", "line"]),
    ("kill", &["thing", "team", "points", "line"]),
    ("break", &["points", "line"]),
    ("pickup", &["kind", "points", "line"]),
    ("gun", &["level"]),
    ("bonus", &["kind", "points"]),
    ("link_broken", &[]),
    ("flag", &["name", "line"]),
    ("checkpoint", &["line"]),
    ("boss_phase", &["phase", "line"]),
    ("lesson", &["lesson", "line"]),
    ("lesson_passed", &[]),
    ("score", &["score", "multiplier"]),
];
const THINGS: [&str; 6] = ["obstacle", "enemy", "part", "shot", "wall", "beam"];
const PICKUP_KINDS: [&str; 7] = ["gem", "shield", "charge", "gun", "plating", "rapid", "payload"];
const BONUS_KINDS: [&str; 7] =
    ["near_miss", "late_swap", "perfect_swap", "formation", "link", "boss_time", "clear"];

pub struct ExpectedEvent {
    pub name: &'static str,
    fields: Vec<(String, Expectation)>,
    /// How many events have to match.
    pub count: Expectation,
}

impl ExpectedEvent {
    pub(super) fn parse(table: &Located<ExpectTable>, problems: &mut Problems) -> Option<Self> {
        let Some(written) = table.get("event").filter(|value| value.is_str()) else {
            let help = "add a line such as event = \"kill\"";
            problems.error(table.span, "this does not say which event it expects", help);
            return None;
        };
        let written_name = written.as_str()?.to_lowercase();
        let Some((name, own_fields)) = EVENTS.into_iter().find(|(it, _)| *it == written_name)
        else {
            problems.unknown_name(written.span, "event", &written_name, EVENTS.map(|(it, _)| it));
            return None;
        };

        let count = Expectation::Range { min: Some(1.0), max: None };
        let mut expected = Self { name, fields: Vec::new(), count };
        let keys = || own_fields.iter().copied().chain(COMMON_FIELDS).chain(["count"]);
        for (key, value) in table.iter().filter(|(key, _)| key.get_ref() != "event") {
            let Some(field) = keys().find(|field| field == key.get_ref()) else {
                problems.unknown_name(key.span().into(), "field", key.get_ref(), keys());
                continue;
            };
            match (field, parse_field(name, field, value, problems)) {
                (_, None) => {}
                ("count", Some(count)) => expected.count = count,
                (_, Some(expectation)) => expected.fields.push((field.to_owned(), expectation)),
            }
        }
        Some(expected)
    }

    /// `event` is a line of the event log.
    pub fn matches(&self, event: &Json) -> bool {
        event["event"] == self.name
            && self.fields.iter().all(|(field, expected)| expected.is_met_by(&event[field]))
    }
}

impl fmt::Display for ExpectedEvent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` events", self.name)?;
        for (index, (field, expected)) in self.fields.iter().enumerate() {
            write!(f, " {} {field} {expected}", if index == 0 { "with" } else { "and" })?;
        }
        Ok(())
    }
}

fn parse_field(
    event: &str,
    field: &'static str,
    value: &Located<toml::Value>,
    problems: &mut Problems,
) -> Option<Expectation> {
    let choices: Option<&[&str]> = match field {
        "team" => TEAM_FIELD.choices,
        "thing" => Some(&THINGS),
        "kind" if event == "pickup" => Some(&PICKUP_KINDS),
        "kind" => Some(&BONUS_KINDS),
        "name" => None,
        _ => {
            let number = parse_number_field(field, value, value.span, problems)?;
            return Some(if field == "beat" { number.with_slack(BEAT_SLACK) } else { number });
        }
    };
    parse_text_field(&TextField { name: field, choices }, value, problems)
}

/// Reports each flag and line that `level` lacks. With `count = 0`, such a slip would always pass.
pub fn check_against(tables: &[Located<ExpectTable>], level: &Level, problems: &mut Problems) {
    for name in tables.iter().filter_map(|table| table.get("name")) {
        if let Err(help) = level.flags_named(&Vec::from_iter(name.as_str().map(str::to_owned))) {
            problems.error(name.span, "this flag can never be set", help);
        }
    }

    let mut known_lines = None;
    for written in tables.iter().filter_map(|table| table.get("line")) {
        let Some(line) = written.as_integer().map(|line| line.max(0) as usize) else { continue };
        let lines = known_lines.get_or_insert_with(|| lines_of_things(level));
        if !lines.contains(&line) {
            let help = match lines.range(..line).next_back().or(lines.first()) {
                Some(nearest) => format!("give the first line of its table, such as {nearest}"),
                None => "the level has no things".to_owned(),
            };
            problems.error(
                written.span,
                format!("nothing starts on line {line} of the level"),
                help,
            );
        }
    }
}

/// Returns every line that an event of the level can have.
fn lines_of_things(level: &Level) -> BTreeSet<usize> {
    let mut spans = Vec::from_iter(level.checkpoints.iter().map(|it| it.placement.span));
    for lists in level.thing_lists() {
        spans.extend(lists.obstacles.iter().map(|it| it.placement.span));
        spans.extend(lists.enemies.iter().map(|it| it.placement.span));
        spans.extend(lists.pickups.iter().map(|it| it.placement.span));
    }
    if let Some(boss) = &level.boss {
        spans.extend(boss.parts.iter().map(|part| part.span));
        spans.extend(boss.phases.iter().map(|phase| phase.span));
    }
    spans.extend(level.lessons.iter().map(|lesson| lesson.span));

    let lines = LineIndex::new(&level.source);
    spans.iter().map(|span| lines.line_of(*span)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The manual's table of events is itself tested against the log.
    #[test]
    fn the_events_and_their_fields_are_those_in_the_manual() {
        let page = include_str!("../../../docs/events.md");
        let row_of = |event: &str| {
            let row = page.lines().find(|line| line.starts_with(&format!("| `{event}` |")));
            Vec::from_iter(row.unwrap().split('|'))
        };
        let quoted = |cell: &'static str| cell.split('`').skip(1).step_by(2);
        for (event, fields) in EVENTS {
            let listed = quoted(row_of(event)[2]).filter(|field| *field != "screen");
            assert_eq!(Vec::from_iter(listed), fields);
        }
        assert_eq!(Vec::from_iter(quoted(row_of("bonus")[3])), BONUS_KINDS);

        let schema = schemars::schema_for!(crate::content::format::PickupKind).to_value();
        let kinds = schema["oneOf"].as_array().or(schema["enum"].as_array()).unwrap();
        assert_eq!(kinds.len(), PICKUP_KINDS.len());
    }
}
