//! The result of one smoke test, and the replay that a failure leaves behind.

use std::path::Path;

use serde::Serialize;

use super::{CheckedRun, describe_hits};
use crate::content::AssetLibrary;
use crate::content::reader::sanitize_for_terminal;
use crate::replay::Recorder;
use crate::sim::RunReport;
use crate::storage::{sanitize_file_name, write_atomically};

/// An expectation or an invariant that a run did not meet.
#[derive(Debug, PartialEq, Serialize)]
pub struct Mismatch {
    /// The field of the report that is wrong, or the beat at which an invariant was broken.
    pub what: String,
    pub expected: String,
    pub actual: String,
}

/// The result of one case. `smoke --json` prints it, so its field names must never change.
#[derive(Default, Serialize)]
pub struct SmokeResult {
    /// The path of the level or scenario file, or the id of a built-in level.
    pub name: String,
    /// Who flew: `auto`, `idle`, `random SEED` or `script`. It is `none` if a file has errors.
    pub pilot: String,
    pub passed: bool,
    /// How long the test took, in real time.
    pub seconds: f64,
    /// The result of the run, or `None` if a file has errors.
    pub run: Option<RunReport>,
    pub mismatches: Vec<Mismatch>,
    /// A line about each hit on the ship in a failed run, for [`Self::explanation`].
    #[serde(skip)]
    pub(super) hits: Vec<String>,
    /// The errors in a file, or the reason why a failure's replay could not be saved.
    pub error: Option<String>,
    /// The path of a failure's replay.
    pub replay: Option<String>,
    /// The shell command that shows that replay.
    pub command: Option<String>,
}

impl SmokeResult {
    /// Lines of text that tell the user why the case failed, and how to watch it.
    pub fn explanation(&self) -> String {
        let mut lines = Vec::new();
        for Mismatch { what, expected, actual } in &self.mismatches {
            let line = format!("  {what}: expected {expected}, actual {actual}");
            lines.push(sanitize_for_terminal(&line));
        }
        lines.extend(self.hits.iter().map(|hit| format!("  {hit}")));
        lines.extend(self.error.clone());
        if let Some(command) = &self.command {
            lines.push(sanitize_for_terminal(&format!("  watch it with: {command}")));
        }
        lines.join("\n")
    }

    /// Notes what hit the ship in a failed `run`, saves its replay in `folder`, and notes the
    /// command that shows the replay from `from_beat`.
    pub(super) fn record_failure(
        &mut self,
        run: &CheckedRun,
        from_beat: f64,
        library: &AssetLibrary,
        folder: &Path,
    ) {
        let setup = run.sim.setup();
        self.hits = describe_hits(setup, &run.inputs);

        let path = folder.join(self.replay_file_name());
        let saved = Recorder::record_inputs(setup, &run.inputs, library)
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

    /// The name ends in a hash of the case's whole path, so that files with the same name in
    /// different folders do not overwrite each other's replays.
    fn replay_file_name(&self) -> String {
        let stem = Path::new(&self.name).file_stem().unwrap_or_default().to_string_lossy();
        format!(
            "{}-{}-{:08x}.replay",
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
