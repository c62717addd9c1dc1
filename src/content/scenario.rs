//! Scenario files: a level, inputs, and what must come of them.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use serde_json::{Value as Json, json};

use super::format::{Located, MAX_BEATS, WholeNumber, choice, table};
use super::reader::{self, DiagnosticReport, Problems, SourceFile, Span};
use super::tuning::Difficulty;

/// Only its name tells a scenario from a level.
pub fn is_scenario(path: &Path) -> bool {
    path.to_string_lossy().to_lowercase().ends_with(".scenario.toml")
}

choice! {
    pub enum ScenarioButton {
        Swap,
        Volley,
        Roll,
    }
}

table! {
    /// What the pilot does at one beat.
    #[schemars(extend("required" = ["beat"]))]
    pub struct InputTable {
        /// When.
        #[schemars(range(min = 0, max = 2.0 * MAX_BEATS))]
        beat: f64,
        /// A button to press once.
        press: Option<ScenarioButton>,
        /// Right and up, each from -1 to 1, held until the next `steer`.
        #[schemars(inner(range(min = -1, max = 1)))]
        steer: Option<[f64; 2]>,
        /// Held until `fire = false`.
        fire: Option<bool>,
    }
}

table! {
    /// A Phasewing scenario.
    #[schemars(title = "Phasewing scenario", extend("required" = ["level", "expect"]))]
    pub struct ScenarioFile {
        /// The version of the format that the file is written in.
        #[schemars(range(min = 1, max = 1))]
        format: WholeNumber = WholeNumber(1),
        /// A file beside this one, or a built-in level's id.
        #[schemars(length(min = 1, max = 1000))]
        level: Located<String>,
        /// The run's seed.
        #[schemars(range(min = 0, max = u32::MAX))]
        seed: WholeNumber,
        difficulty: Difficulty,
        input: Vec<Located<InputTable>>,
        /// Any field of a run's JSON: a value, or `{ min = …, max = … }`.
        #[schemars(with = "BTreeMap<String, Json>")]
        expect: Located<BTreeMap<toml::Spanned<String>, Located<toml::Value>>>,
    }
}

pub struct Scenario {
    pub file: ScenarioFile,
    /// By the name of the field, such as `hits` or `breakdown.gems`.
    pub expectations: Vec<(String, Expectation)>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Expectation {
    Text(String),
    Range { min: Option<f64>, max: Option<f64> },
}

const COUNTS: [&str; 11] = [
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
];
const BREAKDOWN: [&str; 9] = [
    "enemies",
    "boss",
    "obstacles",
    "phases",
    "near_misses",
    "late_swaps",
    "formations",
    "gems",
    "clear",
];
/// With the values that each can have; any, if none is listed.
const TEXTS: [(&str, &[&str]); 3] = [
    ("outcome", &["cleared", "destroyed", "timeout"]),
    ("rank", &["s", "a", "b", "c"]),
    ("checksum", &[]),
];

impl Scenario {
    pub fn schema() -> Json {
        reader::schema_of::<ScenarioFile>(&json!({}))
    }

    pub fn read(source: &SourceFile) -> Result<Self, DiagnosticReport> {
        reader::read_file(source, &Self::schema(), |mut file: ScenarioFile, problems| {
            for input in file
                .input
                .iter()
                .filter(|it| it.press.is_none() && it.steer.is_none() && it.fire.is_none())
            {
                // One that has lost a key to an error is not reported again.
                if !problems.has_errors() {
                    problems.error(
                        input.span,
                        "this input does nothing",
                        "give it a `press`, a `steer` or a `fire`",
                    );
                }
            }
            if file.expect.is_empty() && !problems.has_errors() {
                problems.error(
                    file.expect.span,
                    "this scenario expects nothing",
                    "add a line such as outcome = \"cleared\"",
                );
            }
            file.input.sort_by(|a, b| a.beat.total_cmp(&b.beat));
            let mut expected = Vec::new();
            for (key, value) in file.expect.iter() {
                let field = key.get_ref();
                match field.as_str() {
                    "breakdown" => expected.extend(breakdown(value, problems)),
                    _ => expected.extend(
                        expectation(field, key.span().into(), value, problems)
                            .map(|it| (field.clone(), it)),
                    ),
                }
            }
            Self { expectations: expected, file }
        })
    }
}

fn expectation(
    field: &str,
    key: Span,
    value: &Located<toml::Value>,
    problems: &mut Problems,
) -> Option<Expectation> {
    if let Some((_, choices)) = TEXTS.iter().find(|(name, _)| *name == field) {
        let Some(text) = value.as_str().map(str::to_lowercase) else {
            problems.error(value.span, format!("`{field}` is text"), "put it in quotes");
            return None;
        };
        if !choices.is_empty() && !choices.contains(&text.as_str()) {
            problems.unknown_name(value.span, field, &text, choices.iter().copied());
        }
        return Some(Expectation::Text(text));
    }
    if !COUNTS.contains(&field) {
        let known = COUNTS.into_iter().chain(TEXTS.map(|(name, _)| name)).chain(["breakdown"]);
        problems.unknown_name(key, "field", field, known);
        return None;
    }
    count(field, value, value.span, problems)
}

fn breakdown(value: &Located<toml::Value>, problems: &mut Problems) -> Vec<(String, Expectation)> {
    let Some(lines) = value.as_table().filter(|lines| !lines.is_empty()) else {
        problems.error(
            value.span,
            "`breakdown` is a table",
            "name one of its lines, as in breakdown.gems = 150",
        );
        return Vec::new();
    };
    let expected = lines.iter().filter_map(|(line, points)| {
        let line = line.to_lowercase();
        if !BREAKDOWN.contains(&line.as_str()) {
            problems.unknown_name(value.span, "line of the breakdown", &line, BREAKDOWN);
            return None;
        }
        let field = format!("breakdown.{line}");
        count(&field, points, value.span, problems).map(|expected| (field, expected))
    });
    expected.collect()
}

fn count(
    field: &str,
    value: &toml::Value,
    span: Span,
    problems: &mut Problems,
) -> Option<Expectation> {
    let range = range(value);
    if range.is_none() {
        let help = "write a number without quotes, or a range such as { min = 1, max = 3 }, with min no more than max";
        problems.error(span, format!("`{field}` can never have this value"), help);
    }
    range
}

fn range(value: &toml::Value) -> Option<Expectation> {
    let number = |value: &toml::Value| {
        value.clone().try_into::<f64>().ok().filter(|number| number.is_finite())
    };
    let Some(table) = value.as_table() else {
        return number(value)
            .map(|exact| Expectation::Range { min: Some(exact), max: Some(exact) });
    };
    let (mut least, mut most) = (None, None);
    for (key, bound) in table {
        match key.to_lowercase().as_str() {
            "min" => least = Some(number(bound)?),
            "max" => most = Some(number(bound)?),
            _ => return None,
        }
    }
    (!table.is_empty() && least.unwrap_or(f64::MIN) <= most.unwrap_or(f64::MAX))
        .then_some(Expectation::Range { min: least, max: most })
}

impl Expectation {
    pub fn is_met_by(&self, actual: &Json) -> bool {
        match self {
            Self::Text(text) => {
                actual.as_str().is_some_and(|actual| actual.eq_ignore_ascii_case(text))
            }
            Self::Range { min: least, max: most } => actual.as_f64().is_some_and(|actual| {
                (least.unwrap_or(f64::MIN)..=most.unwrap_or(f64::MAX)).contains(&actual)
            }),
        }
    }
}

impl fmt::Display for Expectation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => write!(out, "{}", json!(text)),
            Self::Range { min: Some(least), max: Some(most) } if least == most => {
                write!(out, "{least}")
            }
            Self::Range { min: Some(least), max: Some(most) } => {
                write!(out, "{least} to {most}")
            }
            Self::Range { min: Some(least), .. } => write!(out, "at least {least}"),
            Self::Range { max: most, .. } => write!(out, "at most {}", most.unwrap_or_default()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_field_of_a_run_can_be_expected() {
        let report = json!(crate::testing::sim_for_level("name = 'x'\nlength = 1").report());
        let keys = |object: &Json| Vec::from_iter(object.as_object().unwrap().keys().cloned());
        let mut fields = keys(&report);
        fields.retain(|field| {
            !COUNTS.contains(&&**field) && !TEXTS.iter().any(|(name, _)| name == field)
        });
        assert_eq!(fields, ["breakdown"]);
        assert_eq!(keys(&report["breakdown"]), BREAKDOWN);
    }
}
