//! One smoke test: who flies which level, and what counts as passing.

use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use serde_json::json;

use super::expectations::unmet_expectations;
use super::result::FlownRun;
use super::{CheckedRun, Mismatch, SmokeResult};
use crate::content::AssetLibrary;
use crate::content::scenario::Scenario;
use crate::pilot::{PilotKind, RecordedPilot, ScriptedPilot, Solution, solve};
use crate::sim::{Outcome, RunSetup};

/// The command that shows a failure starts the replay this many seconds before it.
const LEAD_IN_SECONDS: f64 = 4.0;

pub struct SmokeCase {
    /// The path of the level or scenario file, or the id of a built-in level.
    pub(super) name: String,
    /// The run to play, or the errors that kept its file from loading. Those fail the case.
    pub(super) runnable: Result<RunnableCase, String>,
}

/// A case whose files have loaded.
pub(super) struct RunnableCase {
    pub setup: RunSetup,
    pub kind: CaseKind,
    /// The cases of one level share this, so that it is solved once at most.
    pub solution: Arc<OnceLock<Solution>>,
}

/// Who flies a case. Every run has to keep the invariants, and some have to do more.
pub(super) enum CaseKind {
    /// The level has to be cleared: by the autopilot, or failing that by the solver.
    Autopilot,
    /// The solver has to clear the level without a hit.
    Solver,
    /// A pilot that need not clear the level.
    Pilot(PilotKind),
    /// A scenario's inputs are played, and its expectations have to be met.
    Scenario(Arc<Scenario>),
}

impl SmokeCase {
    pub(super) fn scenario(&self) -> Option<&Scenario> {
        match &self.runnable.as_ref().ok()?.kind {
            CaseKind::Scenario(scenario) => Some(scenario),
            _ => None,
        }
    }

    pub fn has_pictures(&self) -> bool {
        self.scenario().is_some_and(|scenario| !scenario.file.picture.is_empty())
    }

    /// Plays the case, all but its pictures. If it fails, its replay is saved in `failures_folder`.
    pub fn run(&self, library: &Arc<AssetLibrary>, failures_folder: &Path) -> SmokeResult {
        let started = Instant::now();
        let mut result = SmokeResult { name: self.name.clone(), ..SmokeResult::default() };
        let case = match &self.runnable {
            Ok(case) => case,
            Err(errors) => {
                return SmokeResult { pilot: "none".into(), error: Some(errors.clone()), ..result };
            }
        };

        let mut run = case.fly(&mut result);
        let flown = FlownRun { setup: run.sim.setup().clone(), inputs: run.inputs };
        if let Some(violation) = run.violation.take() {
            result.mismatches = vec![violation];
        } else if let Some(scenario) = self.scenario() {
            result.mismatches = unmet_expectations(scenario, &flown, library);
        }
        result.passed = result.mismatches.is_empty();
        result.hits = run.hits;
        result.run = Some(run.sim.report());

        // There can be thousands of runs, so only those that will be looked at are kept.
        result.flown = (!result.passed || self.has_pictures()).then_some(flown);
        if !result.passed {
            result.leave_replay(
                case.beat_to_watch_from(run.sim.now().beat),
                library,
                failures_folder,
            );
        }
        result.seconds = started.elapsed().as_secs_f64();
        result
    }
}

impl RunnableCase {
    /// Plays the case, and returns the run to report. It notes in `result` who flew, and how a
    /// level that had to be cleared was not.
    fn fly(&self, result: &mut SmokeResult) -> CheckedRun {
        let setup = &self.setup;
        match &self.kind {
            CaseKind::Scenario(scenario) => {
                result.pilot = "script".to_owned();
                CheckedRun::fly(setup, &mut ScriptedPilot::new(scenario), usize::MAX)
            }
            CaseKind::Autopilot => self.fly_to_clear(result),
            CaseKind::Solver => self.fly_solution(result),
            CaseKind::Pilot(kind) => {
                result.pilot = match kind {
                    PilotKind::Random => format!("random {}", setup.seed),
                    _ => format!("{kind:?}").to_lowercase(),
                };
                // The pilot gets a new ship whenever it loses one. The first ship's run is
                // reported, unless a later ship's breaks an invariant.
                let pilot = &mut *kind.create(setup.seed);
                let first_run = CheckedRun::fly(setup, pilot, usize::MAX);
                let failed_run = first_run.respawned_runs(pilot).find(|it| it.violation.is_some());
                failed_run.unwrap_or(first_run)
            }
        }
    }

    fn fly_to_clear(&self, result: &mut SmokeResult) -> CheckedRun {
        result.pilot = "auto".to_owned();
        let pilot = &mut *PilotKind::Auto.create(self.setup.seed);
        let run = CheckedRun::fly(&self.setup, pilot, usize::MAX);
        if run.violation.is_some() || run.sim.outcome() == Some(Outcome::Cleared) {
            return run;
        }
        if self.solution().found_route() {
            return self.fly_solution(result);
        }
        let actual = json!(run.sim.outcome()).to_string();
        result.mismatches.push(Mismatch::new("outcome", json!(Outcome::Cleared), actual));
        result.explain_solver(self.solution(), &self.setup.level);
        run
    }

    fn fly_solution(&self, result: &mut SmokeResult) -> CheckedRun {
        result.pilot = "solver".to_owned();
        let solution = self.solution();
        if !solution.found_route() {
            let actual = solution.summary(&self.setup.level);
            result.mismatches.push(Mismatch::new("route", "a run without a hit", actual));
            result.explain_solver(solution, &self.setup.level);
        }
        let inputs = &solution.inputs;
        CheckedRun::fly(&self.setup, &mut RecordedPilot(inputs.iter()), inputs.len())
    }

    fn solution(&self) -> &Solution {
        self.solution.get_or_init(|| solve(&self.setup, |_| {}))
    }

    /// A scenario can go wrong anywhere, so it is watched from the start. Any other failure is at
    /// the point where the run stopped.
    fn beat_to_watch_from(&self, last_beat: f64) -> f64 {
        match self.kind {
            CaseKind::Scenario(_) => 0.0,
            _ => self.setup.level.track.tempo.beat_after(last_beat, -LEAD_IN_SECONDS),
        }
    }
}
