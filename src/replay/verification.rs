//! Checks that a replay's inputs really give the run that it recorded.

use std::sync::Arc;

use serde_json::{Value, json};

use super::Replay;
use super::format_v1::{INPUTS_PER_CHECKSUM, ReportV1};
use crate::content::Level;
use crate::sim::{RULES_VERSION, RunReport, RunSetup, Sim};

/// What [`Replay::verify`] found.
#[derive(Debug, PartialEq)]
pub enum ReplayVerdict {
    /// The inputs give the recorded run.
    Matches,
    /// The inputs give a different run.
    Differs {
        /// The first second of the replay in which the runs differ, counting from 1.
        second: u32,
    },
    /// The replay was recorded under another version of the rules, so it cannot be verified.
    OtherRules,
}

impl Replay {
    /// Simulates the replay's inputs, comparing each second's checksum and then the result with
    /// the recorded ones. `on_progress` is called with the number of seconds simulated so far.
    ///
    /// Returns the verdict and the result of the simulated run. Under other rules nothing is
    /// simulated, and the result is the recorded one.
    pub fn verify(&self, mut on_progress: impl FnMut(u32)) -> (ReplayVerdict, RunReport) {
        if !self.has_current_rules() {
            return (ReplayVerdict::OtherRules, self.report.clone());
        }

        let mut sim = Sim::new(self.setup());
        let mut first_differing_second = None;
        for (index, inputs) in self.body.inputs.chunks(INPUTS_PER_CHECKSUM).enumerate() {
            for &input in inputs {
                sim.step(input.into());
            }
            let second = index as u32 + 1;
            // The last second has no checksum unless it is a whole one.
            if let Some(recorded) = self.body.checksums.get(index)
                && *recorded != sim.checksum().to_le_bytes()
            {
                first_differing_second.get_or_insert(second);
            }
            on_progress(second);
        }

        let report = sim.report();
        let ends_as_recorded = self.has_report(&report) && sim.now().tick == self.last_tick();
        if !ends_as_recorded {
            let last_second = self.body.inputs.len().div_ceil(INPUTS_PER_CHECKSUM).max(1);
            first_differing_second.get_or_insert(last_second as u32);
        }

        let verdict = match first_differing_second {
            Some(second) => ReplayVerdict::Differs { second },
            None => ReplayVerdict::Matches,
        };
        (verdict, report)
    }

    /// Whether this run could have been flown in `level`. That is so if `level` is the replay's
    /// own, or a version of it in which the same inputs give the same result, such as one with new
    /// colours.
    pub fn is_run_of(&self, level: &Arc<Level>) -> bool {
        if self.level.source.text == level.source.text {
            return true;
        }
        let Ok(flags) = level.flags_named(&self.body.metadata.start_flags) else { return false };
        let mut setup = RunSetup { level: level.clone(), ..self.setup() };
        setup.start.flags = flags;
        let mut sim = Sim::new(setup);
        for &input in &self.body.inputs {
            sim.step(input.into());
        }
        level.format == self.level.format && self.has_report(&sim.report())
    }

    /// Whether `report` is the recorded one, as far as the game that recorded it had the fields.
    fn has_report(&self, report: &RunReport) -> bool {
        let played = json!(ReportV1::from(report.clone()));
        match &self.body.metadata.report {
            // A replay that was never saved has its report only in memory.
            Value::Null => *report == self.report,
            recorded => shared_fields_match(&played, recorded),
        }
    }

    /// Describes what [`Self::verify`] returned, for the user.
    pub fn describe_verdict(&self, verdict: &ReplayVerdict, report: &RunReport) -> String {
        let recorded = self.report.summary();
        let played = report.summary();
        match verdict {
            ReplayVerdict::Matches => format!("verified: {played}"),
            ReplayVerdict::Differs { second } => format!(
                "mismatch: the run first differs in second {second}\n\
                 recorded: {recorded}\n\
                 played:   {played}"
            ),
            ReplayVerdict::OtherRules => format!(
                "not verified: the rules differ (it has version {}, \
                 and this game has version {RULES_VERSION}). It can still be watched\n\
                 recorded: {recorded}",
                self.rules_version()
            ),
        }
    }
}

/// Whether two reports agree in the fields that both have. A report from another version of the
/// game may have more fields or fewer.
fn shared_fields_match(played: &Value, recorded: &Value) -> bool {
    let (Value::Object(played_fields), Value::Object(recorded_fields)) = (played, recorded) else {
        return played == recorded;
    };
    recorded_fields.iter().all(|(name, recorded)| {
        played_fields.get(name).is_none_or(|played| shared_fields_match(played, recorded))
    })
}
