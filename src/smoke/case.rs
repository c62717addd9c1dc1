//! One smoke test: who flies which level, and what counts as passing.

use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use serde_json::json;

use super::{CheckedRun, Mismatch, SmokeResult};
use crate::content::AssetLibrary;
use crate::content::reader::DiagnosticReport;
use crate::content::scenario::Scenario;
use crate::pilot::{Pilot, PilotKind, ScriptedPilot};
use crate::sim::{Outcome, RunReport, RunSetup};

/// The command that shows a failure starts the replay this many seconds before it.
const LEAD_IN_SECONDS: f64 = 4.0;

pub struct SmokeCase {
    /// The path of the level or scenario file, or the id of a built-in level.
    pub(super) name: String,
    /// The run to play, or the errors that kept its file from loading. Those fail the case.
    pub(super) runnable: Result<RunnableCase, DiagnosticReport>,
}

/// A case whose files have loaded.
pub(super) struct RunnableCase {
    pub setup: RunSetup,
    pub kind: CaseKind,
}

/// Who flies a case. Every run has to keep the invariants, and some have to do more.
pub(super) enum CaseKind {
    /// A built-in pilot flies. Only the autopilot has to clear the level.
    Pilot(PilotKind),
    /// A scenario's inputs are played, and its expectations have to be met.
    Scenario(Arc<Scenario>),
}

impl SmokeCase {
    /// Plays the case. If it fails, its replay is saved in `failures_folder`.
    pub fn run(&self, library: &AssetLibrary, failures_folder: &Path) -> SmokeResult {
        let started = Instant::now();
        let case = match &self.runnable {
            Ok(case) => case,
            Err(errors) => {
                return SmokeResult {
                    name: self.name.clone(),
                    pilot: "none".to_owned(),
                    error: Some(errors.to_string()),
                    ..SmokeResult::default()
                };
            }
        };

        let mut run = case.fly();
        let report = run.sim.report();
        let mismatches = match run.violation.take() {
            Some(violation) => vec![violation],
            None => case.unmet_expectations(&report),
        };

        let mut result = SmokeResult {
            name: self.name.clone(),
            pilot: case.pilot_name(),
            passed: mismatches.is_empty(),
            mismatches,
            ..SmokeResult::default()
        };
        if !result.passed {
            let from_beat = case.beat_to_watch_from(&report);
            result.record_failure(&run, from_beat, library, failures_folder);
        }
        result.run = Some(report);
        result.seconds = started.elapsed().as_secs_f64();
        result
    }
}

impl RunnableCase {
    fn pilot_name(&self) -> String {
        match &self.kind {
            CaseKind::Scenario(_) => "script".to_owned(),
            CaseKind::Pilot(PilotKind::Random) => format!("random {}", self.setup.seed),
            CaseKind::Pilot(pilot_kind) => format!("{pilot_kind:?}").to_lowercase(),
        }
    }

    /// Plays the case, and returns the run to report.
    ///
    /// A pilot that does not have to clear the level gets a new ship whenever it loses one. The
    /// first ship's run is reported, unless a later ship's breaks an invariant.
    fn fly(&self) -> CheckedRun {
        let mut pilot: Box<dyn Pilot> = match &self.kind {
            CaseKind::Scenario(scenario) => Box::new(ScriptedPilot::new(scenario)),
            CaseKind::Pilot(pilot_kind) => pilot_kind.create(self.setup.seed),
        };
        let first_run = CheckedRun::fly(&self.setup, &mut *pilot, usize::MAX);
        match self.kind {
            CaseKind::Scenario(_) | CaseKind::Pilot(PilotKind::Auto) => first_run,
            CaseKind::Pilot(_) => {
                let failed_run =
                    first_run.respawned_runs(&mut *pilot).find(|run| run.violation.is_some());
                failed_run.unwrap_or(first_run)
            }
        }
    }

    /// The ways in which `report` falls short of what this case has to achieve.
    fn unmet_expectations(&self, report: &RunReport) -> Vec<Mismatch> {
        let report_json = json!(report);
        // A field is named by a dotted path into the report's JSON, such as `breakdown.gems`.
        let actual = |field: &str| field.split('.').fold(&report_json, |value, key| &value[key]);
        let mismatch = |field: &str, expected: String| Mismatch {
            what: field.to_owned(),
            expected,
            actual: actual(field).to_string(),
        };
        match &self.kind {
            CaseKind::Pilot(PilotKind::Auto) if report.outcome != Some(Outcome::Cleared) => {
                vec![mismatch("outcome", "\"cleared\"".to_owned())]
            }
            CaseKind::Pilot(_) => Vec::new(),
            CaseKind::Scenario(scenario) => scenario
                .expectations
                .iter()
                .filter(|(field, expected)| !expected.is_met_by(actual(field)))
                .map(|(field, expected)| mismatch(field, expected.to_string()))
                .collect(),
        }
    }

    /// A scenario can go wrong anywhere, so it is watched from the start. Any other failure is at
    /// the point where the run stopped.
    fn beat_to_watch_from(&self, report: &RunReport) -> f64 {
        match self.kind {
            CaseKind::Scenario(_) => 0.0,
            CaseKind::Pilot(_) => {
                self.setup.level.track.tempo.beat_after(report.beat, -LEAD_IN_SECONDS)
            }
        }
    }
}
