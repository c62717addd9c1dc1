//! Parses what a scenario expects of a field, and compares that with the field's value in JSON.

use std::collections::BTreeSet;
use std::fmt;
use std::ops::RangeInclusive;

use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::ExpectTable;
use crate::content::format::Located;
use crate::content::reader::{Problems, Span};

/// The report's fields that hold a number.
const NUMBER_FIELDS: [&str; 16] = [
    "ticks",
    "beat",
    "score",
    "hits",
    "kills",
    "targets",
    "phases",
    "near_misses",
    "best_chain",
    "shield",
    "charge",
    "links",
    "perfect_swaps",
    "checkpoints",
    "gun",
    "par",
];

/// The report's fields that hold text.
const TEXT_FIELDS: [TextField; 3] = [
    TextField { name: "outcome", choices: Some(&["cleared", "destroyed", "timeout"]) },
    TextField { name: "rank", choices: Some(&["s", "a", "b", "c"]) },
    TextField { name: "checksum", choices: None },
];

/// The report's field that lists the flags that were set.
pub const FLAGS_FIELD: &str = "flags";

/// The report's fields that split points by where they came from, or would have come from.
const BREAKDOWNS: [&str; 2] = ["breakdown", "points_left"];

/// The fields of each of the [`BREAKDOWNS`].
const BREAKDOWN_FIELDS: [&str; 12] = [
    "enemies",
    "boss",
    "obstacles",
    "phases",
    "near_misses",
    "late_swaps",
    "formations",
    "gems",
    "clear",
    "links",
    "perfect_swaps",
    "boss_time",
];

pub struct TextField {
    pub name: &'static str,
    /// The values that the field can have, or `None` if it can have any.
    pub choices: Option<&'static [&'static str]>,
}

pub const TEAM_FIELD: TextField =
    TextField { name: "team", choices: Some(&["ice", "ember", "neutral"]) };

/// What one field of a run's report must hold.
#[derive(Clone, Debug, PartialEq)]
pub enum Expectation {
    /// The field must equal this text, in any letter case.
    Text(String),
    /// The field must be a number within these inclusive bounds. An exact number sets both.
    Range { min: Option<f64>, max: Option<f64> },
    /// The field must list these names and no others, in any order.
    Names(BTreeSet<String>),
}

impl Expectation {
    /// Lets an exact number be missed by `slack`, for a field that is seldom a round number.
    pub fn with_slack(self, slack: f64) -> Self {
        // Rounding keeps the bounds short when they are shown.
        let round = |number: f64| Some((number * 1e6).round() / 1e6);
        match self {
            Self::Range { min: Some(min), max: Some(max) } if min == max => {
                Self::Range { min: round(min - slack), max: round(max + slack) }
            }
            other => other,
        }
    }

    pub fn is_met_by(&self, actual: &Json) -> bool {
        match self {
            Self::Text(text) => {
                actual.as_str().is_some_and(|actual| actual.eq_ignore_ascii_case(text))
            }
            Self::Range { min, max } => {
                actual.as_f64().is_some_and(|actual| inclusive_range(*min, *max).contains(&actual))
            }
            Self::Names(names) => {
                BTreeSet::<String>::deserialize(actual).is_ok_and(|actual| actual == *names)
            }
        }
    }
}

impl fmt::Display for Expectation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => write!(f, "{}", json!(text)),
            Self::Names(names) => write!(f, "{}", json!(names)),
            Self::Range { min: Some(min), max: Some(max) } if min == max => write!(f, "{min}"),
            Self::Range { min: Some(min), max: Some(max) } => write!(f, "{min} to {max}"),
            Self::Range { min: Some(min), max: None } => write!(f, "at least {min}"),
            Self::Range { min: None, max } => write!(f, "at most {}", max.unwrap_or_default()),
        }
    }
}

/// Makes a range in which a missing bound is no limit.
fn inclusive_range(min: Option<f64>, max: Option<f64>) -> RangeInclusive<f64> {
    min.unwrap_or(f64::MIN)..=max.unwrap_or(f64::MAX)
}

/// Returns each expectation in `table` with its field's name, and reports the invalid entries.
pub fn parse_all(table: &ExpectTable, problems: &mut Problems) -> Vec<(String, Expectation)> {
    table.iter().flat_map(|(key, value)| parse_entry(key, value, &[], problems)).collect()
}

/// Parses what is expected of one field of a report, which for a breakdown can be several things.
/// `other_keys` are those that the table allows besides, for the help after a mistyped one.
pub fn parse_entry(
    key: &toml::Spanned<String>,
    value: &Located<toml::Value>,
    other_keys: &[&'static str],
    problems: &mut Problems,
) -> Vec<(String, Expectation)> {
    let field = key.get_ref();
    if BREAKDOWNS.contains(&field.as_str()) {
        return parse_breakdown(field, value, problems);
    }
    let expectation = parse_field(field, key.span().into(), value, other_keys, problems);
    Vec::from_iter(expectation.map(|expectation| (field.clone(), expectation)))
}

fn parse_field(
    field: &str,
    key_span: Span,
    value: &Located<toml::Value>,
    other_keys: &[&'static str],
    problems: &mut Problems,
) -> Option<Expectation> {
    if let Some(text_field) = TEXT_FIELDS.iter().find(|text_field| text_field.name == field) {
        return parse_text_field(text_field, value, problems);
    }
    if NUMBER_FIELDS.contains(&field) {
        return parse_number_field(field, value, value.span, problems);
    }
    if field == FLAGS_FIELD {
        return parse_flags(value, problems);
    }

    let text_names = TEXT_FIELDS.map(|text_field| text_field.name);
    let known_fields =
        NUMBER_FIELDS.into_iter().chain(text_names).chain(BREAKDOWNS).chain([FLAGS_FIELD]);
    problems.unknown_name(key_span, "field", field, known_fields.chain(other_keys.iter().copied()));
    None
}

pub fn parse_text_field(
    field: &TextField,
    value: &Located<toml::Value>,
    problems: &mut Problems,
) -> Option<Expectation> {
    let Some(text) = value.as_str().map(str::to_lowercase) else {
        problems.error(value.span, format!("`{}` is text", field.name), "put it in quotes");
        return None;
    };
    if let Some(choices) = field.choices
        && !choices.contains(&text.as_str())
    {
        problems.unknown_name(value.span, field.name, &text, choices.iter().copied());
    }
    Some(Expectation::Text(text))
}

fn parse_flags(value: &Located<toml::Value>, problems: &mut Problems) -> Option<Expectation> {
    let lowercase = |name: &toml::Value| name.as_str().map(str::to_lowercase);
    let names = value.as_array().and_then(|names| names.iter().map(lowercase).collect());
    if names.is_none() {
        let help = "list every flag that the run sets, as in flags = [\"door\"]";
        problems.error(value.span, "`flags` is a list of names", help);
    }
    names.map(Expectation::Names)
}

/// Parses one of the [`BREAKDOWNS`] into expectations with names such as `breakdown.gems`.
fn parse_breakdown(
    name: &str,
    value: &Located<toml::Value>,
    problems: &mut Problems,
) -> Vec<(String, Expectation)> {
    let Some(table) = value.as_table().filter(|table| !table.is_empty()) else {
        let help = format!("name one of its lines, as in {name}.gems = 150");
        problems.error(value.span, format!("`{name}` is a table"), help);
        return Vec::new();
    };

    let mut expectations = Vec::new();
    for (key, points) in table {
        let key = key.to_lowercase();
        if !BREAKDOWN_FIELDS.contains(&key.as_str()) {
            problems.unknown_name(value.span, "line of the breakdown", &key, BREAKDOWN_FIELDS);
            continue;
        }
        let field = format!("{name}.{key}");
        if let Some(expectation) = parse_number_field(&field, points, value.span, problems) {
            expectations.push((field, expectation));
        }
    }
    expectations
}

pub fn parse_number_field(
    field: &str,
    value: &toml::Value,
    span: Span,
    problems: &mut Problems,
) -> Option<Expectation> {
    let range = parse_range(value);
    if range.is_none() {
        let help = "write a number without quotes, or a range such as { min = 1, max = 3 }, \
                    with min no more than max";
        problems.error(span, format!("`{field}` can never have this value"), help);
    }
    range
}

/// Parses an exact number, or a table with a `min`, a `max` or both.
fn parse_range(value: &toml::Value) -> Option<Expectation> {
    let Some(table) = value.as_table() else {
        let exact = finite_number(value)?;
        return Some(Expectation::Range { min: Some(exact), max: Some(exact) });
    };

    let mut min = None;
    let mut max = None;
    for (key, bound) in table {
        match key.to_lowercase().as_str() {
            "min" => min = Some(finite_number(bound)?),
            "max" => max = Some(finite_number(bound)?),
            _ => return None,
        }
    }
    if table.is_empty() || inclusive_range(min, max).is_empty() {
        return None;
    }
    Some(Expectation::Range { min, max })
}

pub fn finite_number(value: &toml::Value) -> Option<f64> {
    value.clone().try_into::<f64>().ok().filter(|number| number.is_finite())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::sim_for_level;

    fn keys_of(object: &Json) -> Vec<&str> {
        object.as_object().unwrap().keys().map(String::as_str).collect()
    }

    #[test]
    fn the_field_lists_cover_every_field_of_a_run_report() {
        let report = json!(sim_for_level("name = 'x'\nlength = 1").report());

        let mut unlisted = keys_of(&report);
        unlisted.retain(|key| !NUMBER_FIELDS.contains(key));
        unlisted.retain(|key| TEXT_FIELDS.iter().all(|field| field.name != *key));

        assert_eq!(unlisted, [BREAKDOWNS[0], FLAGS_FIELD, BREAKDOWNS[1]]);
        for name in BREAKDOWNS {
            assert_eq!(keys_of(&report[name]), BREAKDOWN_FIELDS);
        }
    }
}
