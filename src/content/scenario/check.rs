//! Parses a scenario's `[[check]]` tables, which say what must be true in mid-run.

use super::ExpectTable;
use super::expectation::{
    Expectation, TEAM_FIELD, finite_number, parse_entry, parse_number_field, parse_text_field,
};
use crate::content::format::Located;
use crate::content::reader::{Problems, Span};

/// The ship is at an exact `x` or `y` if it is this near, which is about half a tick's flight.
const POSITION_SLACK: f64 = 0.2;

pub struct Check {
    pub beat: f64,
    pub span: Span,
    /// Each expectation with its field, which is one of a run's report, `team`, `x` or `y`.
    pub expectations: Vec<(String, Expectation)>,
}

impl Check {
    pub(super) fn parse(table: &Located<ExpectTable>, problems: &mut Problems) -> Option<Self> {
        let mut expectations = Vec::new();
        for (key, value) in table.iter() {
            let field = key.get_ref();
            let of_ship = match field.as_str() {
                "beat" => None,
                "team" => parse_text_field(&TEAM_FIELD, value, problems),
                "x" | "y" => parse_number_field(field, value, value.span, problems)
                    .map(|expectation| expectation.with_slack(POSITION_SLACK)),
                _ => {
                    expectations.extend(parse_entry(key, value, &["team", "x", "y"], problems));
                    None
                }
            };
            expectations.extend(of_ship.map(|expectation| (field.clone(), expectation)));
        }

        let beat = table.get("beat").and_then(|beat| finite_number(beat));
        let Some(beat) = beat.filter(|beat| *beat >= 0.0) else {
            let help = "give it one beat, as in beat = 12";
            problems.error(table.span, "this check does not say when it is made", help);
            return None;
        };
        if table.len() == 1 {
            problems.error(table.span, "this check expects nothing", "add a line such as hits = 0");
        }
        Some(Self { beat, span: table.span, expectations })
    }
}
