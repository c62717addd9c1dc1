//! Compares a scenario's run with all that the scenario expects of it, other than its pictures.

use std::sync::Arc;

use serde_json::{Value as Json, json};

use super::Mismatch;
use super::result::FlownRun;
use crate::content::AssetLibrary;
use crate::content::scenario::{Expectation, ExpectedEvent, Scenario};
use crate::sim::Sim;

/// When an event does not happen as expected, this many others of its kind are listed.
const MAX_EVENTS_LISTED: usize = 5;

/// The mismatches of the checks come first, so that the earliest sign of a fault is at the top.
pub fn unmet_expectations(
    scenario: &Scenario,
    run: &FlownRun,
    library: &Arc<AssetLibrary>,
) -> Vec<Mismatch> {
    let mut mismatches = Vec::new();
    let mut sim = Sim::new(run.setup.clone());
    let mut inputs = run.inputs.iter();
    for check in &scenario.checks {
        let tick = run.setup.level.track.tick_at_beat(check.beat);
        let ticks_to_go = tick.saturating_sub(sim.now().tick) as usize;
        inputs.by_ref().take(ticks_to_go).for_each(|input| sim.step(*input));

        let when = format!(" at beat {}", check.beat);
        if sim.now().tick < tick {
            let actual = format!("its end at beat {:.2}", sim.now().beat);
            mismatches.push(Mismatch::new(format!("the check{when}"), "a run that lasts", actual));
        } else {
            mismatches.extend(unmet_fields(&check.expectations, &state_of(&sim), &when));
        }
    }

    inputs.for_each(|input| sim.step(*input));
    if !scenario.expected_events.is_empty() {
        let log = run.events(library);
        mismatches.extend(scenario.expected_events.iter().filter_map(|it| unmet_event(it, &log)));
    }
    mismatches.extend(unmet_fields(&scenario.expectations, &json!(sim.report()), ""));
    mismatches
}

/// Returns the result of the run so far, with the ship's team and position.
pub fn state_of(sim: &Sim) -> Json {
    let (mut state, ship) = (json!(sim.report()), sim.ship());
    let round = |number: f64| json!((number * 1000.0).round() / 1000.0);
    state["team"] = json!(ship.team);
    (state["x"], state["y"]) = (round(ship.position.x), round(ship.position.y));
    state
}

fn unmet_fields(expectations: &[(String, Expectation)], state: &Json, when: &str) -> Vec<Mismatch> {
    let unmet = |(field, expected): &(String, Expectation)| {
        // A field is named by a dotted path into the JSON, such as `breakdown.gems`.
        let actual = field.split('.').fold(state, |value, key| &value[key]);
        (!expected.is_met_by(actual)).then(|| Mismatch::new(field.clone() + when, expected, actual))
    };
    expectations.iter().filter_map(unmet).collect()
}

fn unmet_event(expected: &ExpectedEvent, log: &[Json]) -> Option<Mismatch> {
    let count = log.iter().filter(|event| expected.matches(event)).count();
    if expected.count.is_met_by(&json!(count)) {
        return None;
    }
    // With none that match, the others of the kind often show why.
    let is_listed = |event: &&Json| match count {
        0 => event["event"] == expected.name,
        _ => expected.matches(event),
    };
    let listed = log.iter().filter(is_listed).take(MAX_EVENTS_LISTED);
    let actual = match Vec::from_iter(listed.map(describe_event)).join("; ") {
        listed if listed.is_empty() => count.to_string(),
        listed => format!("{count} (the run has {listed})"),
    };
    Some(Mismatch::new(expected, &expected.count, actual))
}

/// Words a line of the event log, as in "kill at beat 8.50, thing enemy, line 13".
pub fn describe_event(event: &Json) -> String {
    let word = |value: &Json| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let beat = event["beat"].as_f64().unwrap_or_default();
    let mut text = format!("{} at beat {beat:.2}", word(&event["event"]));
    for (field, value) in event.as_object().into_iter().flatten() {
        if !["event", "beat", "tick", "screen"].contains(&field.as_str()) {
            text += &format!(", {field} {}", word(value));
        }
    }
    text
}
