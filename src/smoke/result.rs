//! The result of one smoke test, and the replay that a failure leaves behind.

use std::fmt::Display;
use std::path::Path;
use std::sync::Arc;

use serde::Serialize;
use serde_json::Value as Json;

use super::hits::{Hit, MAX_HITS_LISTED};
use super::pictures::PictureResult;
use super::still_camera::Frame;
use crate::content::reader::sanitize_for_terminal;
use crate::content::{AssetLibrary, Level};
use crate::event_log::write_event_log;
use crate::pilot::Solution;
use crate::replay::{Recorder, Replay};
use crate::sim::{Input, Outcome, RunReport, RunSetup, Sim};
use crate::storage::{sanitize_file_name, write_atomically};

pub const TABLE_HEADER: [&str; 8] =
    ["", "test", "pilot", "outcome", "beat", "score", "hits", "kills"];

/// An expectation or an invariant that a run did not meet.
#[derive(Debug, PartialEq, Serialize)]
pub struct Mismatch {
    /// The field, event or picture that is wrong, or the beat at which an invariant was broken.
    pub what: String,
    pub expected: String,
    pub actual: String,
}

impl Mismatch {
    pub fn new(what: impl Display, expected: impl Display, actual: impl Display) -> Self {
        Self { what: what.to_string(), expected: expected.to_string(), actual: actual.to_string() }
    }
}

/// All that it takes to fly a run again.
pub struct FlownRun {
    pub setup: RunSetup,
    pub inputs: Vec<Input>,
}

impl FlownRun {
    pub fn to_replay(&self, library: &Arc<AssetLibrary>) -> Arc<Replay> {
        let mut sim = Sim::new(self.setup.clone());
        self.inputs.iter().for_each(|input| sim.step(*input));
        Arc::new(Replay::from_inputs(&sim, &self.inputs, library.clone()))
    }

    /// Returns the lines that `--events` would write.
    pub fn events(&self, library: &Arc<AssetLibrary>) -> Vec<Json> {
        let mut log = Vec::new();
        write_event_log(&self.to_replay(library), &mut log).expect("writing to memory cannot fail");
        serde_json::Deserializer::from_slice(&log).into_iter().flatten().collect()
    }
}

/// The result of one case. `smoke --json` prints it, so its field names must never change.
#[derive(Default, Serialize)]
pub struct SmokeResult {
    /// The path of the level or scenario file, or the id of a built-in level.
    pub name: String,
    /// Who flew: `auto`, `solver`, `idle`, `random SEED` or `script`, or `none` after an error.
    pub pilot: String,
    pub passed: bool,
    /// How long the test took, in real time.
    pub seconds: f64,
    /// The result of the run, or `None` if a file has errors.
    pub run: Option<RunReport>,
    pub mismatches: Vec<Mismatch>,
    pub pictures: Vec<PictureResult>,
    /// The errors in a file, or the reason why a failure's replay could not be saved.
    pub error: Option<String>,
    /// The path of a failure's replay.
    pub replay: Option<String>,
    /// The shell command that shows that replay.
    pub command: Option<String>,
    #[serde(skip)]
    pub(super) hits: Vec<Hit>,
    /// What the solver has to say of a level that it could not clear.
    #[serde(skip)]
    pub(super) solver_report: Option<String>,
    /// The run, if it has failed or has pictures.
    #[serde(skip)]
    pub(super) flown: Option<FlownRun>,
    /// Frames that show a failure on the HTML page, each with its caption.
    #[serde(skip)]
    pub(super) frames: Vec<(String, Frame)>,
}

impl SmokeResult {
    /// Returns a row for each result, except that a level's consecutive random runs share one row
    /// if they passed.
    pub fn table_rows(results: &[Self]) -> impl Iterator<Item = [String; TABLE_HEADER.len()]> {
        let is_passed_random = |result: &Self| result.passed && result.pilot.starts_with("random");
        let is_alike = move |a: &Self, b: &Self| {
            is_passed_random(a) && is_passed_random(b) && a.name == b.name
        };
        results.chunk_by(is_alike).map(table_row)
    }

    /// Lines of text that tell the user why the case failed, and how to watch it.
    pub fn explanation(&self) -> String {
        let mut lines = Vec::new();
        for Mismatch { what, expected, actual } in &self.mismatches {
            let line = format!("  {what}: expected {expected}, actual {actual}");
            lines.push(sanitize_for_terminal(&line));
        }
        lines.extend(self.pictures.iter().filter_map(PictureResult::where_to_look));
        if let Some(FlownRun { setup, .. }) = &self.flown {
            let hits = self.hits.iter().take(MAX_HITS_LISTED);
            lines.extend(hits.map(|hit| format!("  {}", hit.describe(&setup.level))));
        }
        lines.extend(self.solver_report.clone());
        lines.extend(self.error.clone());
        if let Some(command) = &self.command {
            lines.push(sanitize_for_terminal(&format!("  watch it with: {command}")));
        }
        lines.join("\n")
    }

    pub(super) fn explain_solver(&mut self, solution: &Solution, level: &Level) {
        let (verdict, blockers) = (solution.verdict(level), solution.blocker_report(level));
        self.solver_report = Some(format!("  the solver: {verdict}\n{blockers}"));
    }

    /// Saves the replay of a failed run in `folder`, and notes the command that shows it from
    /// `from_beat`.
    pub(super) fn leave_replay(&mut self, from_beat: f64, library: &AssetLibrary, folder: &Path) {
        let Some(FlownRun { setup, inputs }) = &self.flown else { return };
        let path = folder.join(format!("{}.replay", self.file_stem()));
        let saved = Recorder::record_inputs(setup, inputs, library)
            .and_then(|file| write_atomically(&path, &file).map_err(|error| error.to_string()));
        match saved {
            Ok(()) => {
                self.command = Some(watch_command(&path, from_beat));
                self.replay = Some(path.display().to_string());
            }
            Err(reason) => {
                let message = format!("  no replay was left: {reason}");
                self.error = Some(sanitize_for_terminal(&message));
            }
        }
    }

    /// Starts the name of each file that a failure leaves. It ends in a hash of the case's whole
    /// path, so that cases with the same name in different folders keep their files apart.
    pub(super) fn file_stem(&self) -> String {
        let stem = Path::new(&self.name).file_stem().unwrap_or_default().to_string_lossy();
        format!(
            "{}-{}-{:08x}",
            sanitize_file_name(&self.pilot),
            sanitize_file_name(stem.trim_end_matches(".scenario")),
            crc32fast::hash(self.name.as_bytes())
        )
    }
}

fn watch_command(replay_path: &Path, from_beat: f64) -> String {
    let path = replay_path.to_string_lossy();
    let mut command = format!("phasewing replay {}", shlex::try_quote(&path).unwrap_or_default());
    if from_beat >= 1.0 {
        command += &format!(" --from {}", from_beat.floor());
    }
    command
}

/// The row for one result, or for several random runs. A shared row has no figures.
fn table_row(group: &[SmokeResult]) -> [String; TABLE_HEADER.len()] {
    let first = &group[0];
    let is_shared = group.len() > 1;
    let status = if first.passed { "ok" } else { "FAIL" };
    let pilot = if is_shared { format!("{} random", group.len()) } else { first.pilot.clone() };
    let [outcome, beat, score, hits, kills] = match &first.run {
        Some(run) if !is_shared => [
            run.outcome.map_or("stopped", Outcome::name).to_owned(),
            format!("{:.1}", run.beat),
            run.score.to_string(),
            run.hits.to_string(),
            run.kills.to_string(),
        ],
        _ => Default::default(),
    };
    [
        status.to_owned(),
        sanitize_for_terminal(&first.name),
        pilot,
        outcome,
        beat,
        score,
        hits,
        kills,
    ]
}
