//! Gameplay smoke tests: levels flown by pilots, and scenarios flown by script.

mod checked_run;
mod discover;
mod hits;
mod invariants;
mod junit;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use serde::Serialize;
use serde_json::json;

pub use checked_run::CheckedRun;
pub use discover::{check_scenario, find_cases};
pub use hits::describe_hits;
pub use junit::junit_xml;

use crate::content::AssetLibrary;
use crate::content::reader::{DiagnosticReport, sanitize_for_terminal};
use crate::content::scenario::Scenario;
use crate::pilot::{Pilot, PilotKind, ScriptedPilot};
use crate::replay::Recorder;
use crate::sim::{Outcome, RunReport, RunSetup};
use crate::storage::{sanitize_file_name, write_atomically};

/// The command for a failure starts watching this many seconds before it.
const LEAD_IN_SECONDS: f64 = 4.0;

pub struct SmokeCase {
    /// The file or id.
    name: String,
    trial: Result<(RunSetup, Trial), DiagnosticReport>,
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
pub struct SmokeResult {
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

impl SmokeResult {
    /// Why it failed, and how to see it.
    pub fn explanation(&self) -> String {
        let mismatches = self.mismatches.iter().map(|it| {
            sanitize_for_terminal(&format!(
                "  {}: expected {}, actual {}",
                it.what, it.expected, it.actual
            ))
        });
        let watch = self
            .command
            .iter()
            .map(|command| sanitize_for_terminal(&format!("  watch it with: {command}")));
        mismatches
            .chain(self.hits.iter().map(|hit| format!("  {hit}")))
            .chain(self.error.clone())
            .chain(watch)
            .collect::<Vec<_>>()
            .join("\n")
    }

    /// Notes what hit the ship, and saves a replay to be watched from `from_beat`.
    fn leave_evidence(
        &mut self,
        flight: &CheckedRun,
        from_beat: f64,
        library: &AssetLibrary,
        folder: &Path,
    ) {
        let (setup, path) = (flight.sim.setup(), replay_path(folder, self));
        self.hits = describe_hits(setup, &flight.inputs);
        let file = Recorder::record_inputs(setup, &flight.inputs, library);
        match file
            .and_then(|bytes| write_atomically(&path, &bytes).map_err(|error| error.to_string()))
        {
            Ok(()) => {
                self.command = Some(watch_command(&path, from_beat));
                self.replay = Some(path.display().to_string());
            }
            Err(why) => {
                self.error = Some(sanitize_for_terminal(&format!("  no replay was left: {why}")))
            }
        }
    }
}

impl SmokeCase {
    /// If it fails, its replay is left in `failures`.
    pub fn run(&self, library: &AssetLibrary, failures: &Path) -> SmokeResult {
        let (started, name) = (Instant::now(), self.name.clone());
        let (setup, trial) = match &self.trial {
            Ok(trial) => trial,
            Err(report) => {
                return SmokeResult {
                    name,
                    pilot: "none".to_owned(),
                    error: Some(report.to_string()),
                    ..SmokeResult::default()
                };
            }
        };
        let (pilot_name, mut pilot): (String, Box<dyn Pilot>) = match trial {
            Trial::Scenario(scenario) => {
                ("script".to_owned(), Box::new(ScriptedPilot::new(scenario)))
            }
            Trial::Pilot(kind @ PilotKind::Random) => {
                (format!("random {}", setup.seed), kind.create(setup.seed))
            }
            Trial::Pilot(kind) => (format!("{kind:?}").to_lowercase(), kind.create(setup.seed)),
        };
        let mut flight = CheckedRun::fly(setup, &mut *pilot, usize::MAX);
        if matches!(trial, Trial::Pilot(kind) if *kind != PilotKind::Auto) {
            let broken = flight.respawned_runs(&mut *pilot).find(|it| it.violation.is_some());
            flight = broken.unwrap_or(flight);
        }
        let report = flight.sim.report();
        let mismatches = flight
            .violation
            .take()
            .map_or_else(|| trial.mismatches(&report), |broken| vec![broken]);
        let mut result = SmokeResult {
            name,
            pilot: pilot_name,
            passed: mismatches.is_empty(),
            mismatches,
            ..SmokeResult::default()
        };
        if !result.passed {
            // A scenario's mistake can be anywhere in it; any other failure is where the run stopped.
            let lead_in = setup.level.track.seconds_to_beats(LEAD_IN_SECONDS);
            let from =
                if matches!(trial, Trial::Scenario(_)) { 0.0 } else { report.beat - lead_in };
            result.leave_evidence(&flight, from, library, failures);
        }
        SmokeResult { run: Some(report), seconds: started.elapsed().as_secs_f64(), ..result }
    }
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
                let unmet = scenario
                    .expectations
                    .iter()
                    .filter(|(field, expected)| !expected.is_met_by(actual(field)));
                unmet.map(|(field, expected)| mismatch(field, expected.to_string())).collect()
            }
        }
    }
}

/// The whole name's checksum tells apart files that differ only by folder.
fn replay_path(folder: &Path, result: &SmokeResult) -> PathBuf {
    let stem = Path::new(&result.name).file_stem().unwrap_or_default().to_string_lossy();
    let stem = stem.trim_end_matches(".scenario");
    let name = format!(
        "{}-{}-{:08x}.replay",
        sanitize_file_name(&result.pilot),
        sanitize_file_name(stem),
        crc32fast::hash(result.name.as_bytes())
    );
    folder.join(name)
}

fn watch_command(replay: &Path, from_beat: f64) -> String {
    let path = replay.to_string_lossy();
    let from =
        if from_beat >= 1.0 { format!(" --from {}", from_beat.floor()) } else { String::new() };
    format!("phasewing replay {}{from}", shlex::try_quote(&path).unwrap_or_default())
}
