//! Gameplay smoke tests: levels flown by pilots, and scenarios flown by script.

mod discover;
mod hits;
mod invariants;
mod junit;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use serde::Serialize;
use serde_json::json;

pub use discover::find_cases;
pub use junit::junit;

use crate::content::Library;
use crate::content::reader::{Report, printable};
use crate::content::scenario::Scenario;
use crate::pilot::{Pilot, PilotKind, Script};
use crate::replay::Recorder;
use crate::sim::{Input, Outcome, RunReport, Setup, Sim};
use crate::storage::{file_safe, write_atomically};
use invariants::Invariants;

/// The command for a failure starts watching this many seconds before it.
const LEAD_IN_SECONDS: f64 = 4.0;

pub struct Case {
    /// The file or id.
    name: String,
    trial: Result<(Setup, Trial), Report>,
}

enum Trial {
    /// Only the autopilot has to clear the level.
    Pilot(PilotKind),
    Scenario(Arc<Scenario>),
}

#[derive(Debug, PartialEq, Serialize)]
pub struct Mismatch {
    pub what: String,
    pub expected: String,
    pub actual: String,
}

/// Scripts read these fields, so they are kept for good.
#[derive(Default, Serialize)]
pub struct CaseResult {
    pub name: String,
    pub pilot: String,
    pub passed: bool,
    pub seconds: f64,
    /// None if a file has errors.
    pub run: Option<RunReport>,
    pub mismatches: Vec<Mismatch>,
    /// For people only.
    #[serde(skip)]
    hits: Vec<String>,
    /// Errors in a file, or in saving the replay.
    pub error: Option<String>,
    pub replay: Option<String>,
    pub command: Option<String>,
}

impl CaseResult {
    /// Why it failed, and how to see it.
    pub fn explanation(&self) -> String {
        let mismatches = self
            .mismatches
            .iter()
            .map(|it| printable(&format!("  {}: expected {}, actual {}", it.what, it.expected, it.actual)));
        let watch = self.command.iter().map(|command| printable(&format!("  watch it with: {command}")));
        mismatches
            .chain(self.hits.iter().map(|hit| format!("  {hit}")))
            .chain(self.error.clone())
            .chain(watch)
            .collect::<Vec<_>>()
            .join("\n")
    }
}

impl Case {
    /// If it fails, its replay is left in `failures`.
    pub fn run(&self, library: &Library, failures: &Path) -> CaseResult {
        let (started, name) = (Instant::now(), self.name.clone());
        let (setup, trial) = match &self.trial {
            Ok(trial) => trial,
            Err(report) => {
                return CaseResult {
                    name,
                    pilot: "none".to_owned(),
                    error: Some(report.to_string()),
                    ..CaseResult::default()
                };
            }
        };
        let (pilot_name, mut pilot): (String, Box<dyn Pilot>) = match trial {
            Trial::Scenario(scenario) => ("script".to_owned(), Box::new(Script::new(scenario))),
            Trial::Pilot(kind @ PilotKind::Random) => (format!("random {}", setup.seed), kind.hire(setup.seed)),
            Trial::Pilot(kind) => (format!("{kind:?}").to_lowercase(), kind.hire(setup.seed)),
        };
        let (sim, inputs, broken) = fly_watched(setup, &mut *pilot, usize::MAX);
        let report = sim.report();
        let mismatches = broken.map_or_else(|| trial.mismatches(&report), |broken| vec![broken]);
        let mut result =
            CaseResult { name, pilot: pilot_name, passed: mismatches.is_empty(), mismatches, ..CaseResult::default() };
        if !result.passed {
            result.hits = hits::describe(setup, &inputs);
            let path = replay_path(failures, &result);
            let file = Recorder::file_of(setup, &inputs, library);
            match file.and_then(|bytes| write_atomically(&path, &bytes).map_err(|error| error.to_string())) {
                Ok(()) => {
                    // A scenario's mistake can be anywhere in it; any other failure is where the run stopped.
                    let from = if matches!(trial, Trial::Scenario(_)) {
                        0.0
                    } else {
                        report.beat - setup.level.track.beats(LEAD_IN_SECONDS)
                    };
                    result.command = Some(watch_command(&path, from));
                    result.replay = Some(path.display().to_string());
                }
                Err(why) => result.error = Some(printable(&format!("  no replay was left: {why}"))),
            }
        }
        CaseResult { run: Some(report), seconds: started.elapsed().as_secs_f64(), ..result }
    }
}

/// Flies until the run ends or breaks an invariant, for `most_ticks` at most.
pub fn fly_watched(setup: &Setup, pilot: &mut dyn Pilot, most_ticks: usize) -> (Sim, Vec<Input>, Option<Mismatch>) {
    let (mut sim, mut inputs, mut broken) = (Sim::new(setup.clone()), Vec::new(), None);
    let mut invariants = Invariants::new(&sim);
    while sim.outcome().is_none() && broken.is_none() && inputs.len() < most_ticks {
        let input = pilot.input(&sim);
        sim.step(input);
        inputs.push(input);
        broken = invariants.check(&sim).err();
    }
    (sim, inputs, broken)
}

impl Trial {
    fn mismatches(&self, report: &RunReport) -> Vec<Mismatch> {
        let report_json = json!(report);
        let actual = |field: &str| field.split('.').fold(&report_json, |value, key| &value[key]);
        let mismatch = |field: &str, expected: String| Mismatch {
            what: field.to_owned(),
            expected,
            actual: actual(field).to_string(),
        };
        match self {
            Self::Pilot(PilotKind::Auto) if report.outcome != Some(Outcome::Cleared) => {
                vec![mismatch("outcome", "\"cleared\"".to_owned())]
            }
            Self::Pilot(_) => Vec::new(),
            Self::Scenario(scenario) => {
                let unmet = scenario.expected.iter().filter(|(field, expected)| !expected.holds_for(actual(field)));
                unmet.map(|(field, expected)| mismatch(field, expected.to_string())).collect()
            }
        }
    }
}

/// The whole name's checksum tells apart files that differ only by folder.
fn replay_path(folder: &Path, result: &CaseResult) -> PathBuf {
    let stem = Path::new(&result.name).file_stem().unwrap_or_default().to_string_lossy();
    let stem = stem.trim_end_matches(".scenario");
    let name = format!(
        "{}-{}-{:08x}.replay",
        file_safe(&result.pilot),
        file_safe(stem),
        crc32fast::hash(result.name.as_bytes())
    );
    folder.join(name)
}

fn watch_command(replay: &Path, from_beat: f64) -> String {
    let path = replay.to_string_lossy();
    let from = if from_beat >= 1.0 { format!(" --from {}", from_beat.floor()) } else { String::new() };
    format!("phasewing replay {}{from}", shlex::try_quote(&path).unwrap_or_default())
}
