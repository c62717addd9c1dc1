//! Saves replays and loads ghosts on a background thread, so that no frame stutters when a run
//! starts or ends.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, OnceLock};

use glam::Vec2;

use crate::content::reader::sanitize_for_terminal;
use crate::content::{AssetLibrary, Level};
use crate::failure::{Failure, print_error};
use crate::platform::BackgroundWorker;
use crate::replay::{MAX_REPLAY_BYTES, Playback, Recorder, Replay, ReplaySummary};
use crate::sim::{Outcome, RunReport};
use crate::storage::{exists, read_at_most, write_atomically};

/// A recorded run, and the files to save it in.
pub struct SaveRequest {
    pub recorder: Recorder,
    pub report: RunReport,
    /// The level that was flown. A saved best run that no longer fits it is replaced, whatever
    /// its score. This is `None` for endless mode's ordinary seeds, which share one best
    /// run although each builds a different level.
    pub level: Option<Arc<Level>>,
    pub library: Arc<AssetLibrary>,
    /// The file that was named with `--record`.
    pub record_path: Option<PathBuf>,
    /// The file that holds the player's latest run.
    pub last_run_path: Option<PathBuf>,
    /// The file that holds the player's best run. It is written only if this run is better.
    pub best_run_path: Option<PathBuf>,
}

/// The ship's position in each tick of the player's best run. The background thread fills it in
/// once it has read the replay.
pub type GhostPath = Arc<OnceLock<Vec<Vec2>>>;

/// The bytes of a run's replay, which the background thread fills in whether or not they can be
/// written. A result card plays these, because another window can overwrite the last run's file.
pub type SavedRun = Arc<OnceLock<Vec<u8>>>;

pub struct ReplayStore {
    worker: BackgroundWorker,
    /// Carries error messages from the background thread, to be shown to the player.
    failure_sender: Sender<String>,
    failure_receiver: Receiver<String>,
    /// Whether the latest request had a `record_path` that could not be written.
    has_record_failed: Arc<AtomicBool>,
}

impl ReplayStore {
    pub fn start() -> Self {
        let (failure_sender, failure_receiver) = channel();
        Self {
            worker: BackgroundWorker::start(),
            failure_sender,
            failure_receiver,
            has_record_failed: Arc::default(),
        }
    }

    /// Queues a run to be saved. Errors are returned by [`Self::next_failure`].
    pub fn save(&self, request: SaveRequest) -> SavedRun {
        let failure_sender = self.failure_sender.clone();
        let report_error = move |reason: String| drop(failure_sender.send(reason));
        let saved_run = SavedRun::default();
        let to_fill = saved_run.clone();
        let has_record_failed = self.has_record_failed.clone();
        self.worker.run(move || {
            let is_recorded = write_replay_files(request, &to_fill, &report_error);
            has_record_failed.store(!is_recorded, Ordering::Relaxed);
        });
        saved_run
    }

    /// Blocks until every queued replay has been written.
    pub fn flush(&self) {
        self.worker.wait_until_idle();
    }

    /// Starts to load the ghost from `replay_path`. The result stays empty unless that file is a
    /// run that could have been flown in `level`.
    pub fn load_ghost(
        &self,
        replay_path: PathBuf,
        level: &Arc<Level>,
        library: &Arc<AssetLibrary>,
    ) -> GhostPath {
        let ghost = GhostPath::default();
        // The reference is weak so that the work is skipped if the attempt has already ended.
        let weak_ghost = Arc::downgrade(&ghost);
        let level = level.clone();
        let library = library.clone();
        self.worker.run(move || {
            if let Some(ghost) = weak_ghost.upgrade()
                && let Ok(replay) = Replay::open(&replay_path, &library)
                && replay.is_run_of(&level)
            {
                ghost.set(ship_positions(Arc::new(replay))).ok();
            }
        });
        ghost
    }

    /// Starts to work out the ghost of a run that is already in memory.
    pub fn ghost_of(&self, replay: Arc<Replay>) -> GhostPath {
        let ghost = GhostPath::default();
        let to_fill = ghost.clone();
        self.worker.run(move || drop(to_fill.set(ship_positions(replay))));
        ghost
    }

    /// Takes the next reason why a replay was not saved, if there is one.
    pub fn next_failure(&self) -> Option<String> {
        self.failure_receiver.try_recv().ok()
    }

    /// Waits for the queued replays. Fails if the file named with `--record` was not written, or
    /// if the background thread panicked.
    pub fn finish(self) -> Result<(), Failure> {
        let has_finished = self.worker.wait_until_idle();
        for reason in self.failure_receiver.try_iter() {
            print_error(format_args!("note: {}", sanitize_for_terminal(&reason)));
        }
        if has_finished && !self.has_record_failed.load(Ordering::Relaxed) {
            Ok(())
        } else {
            Err(Failure::AlreadyReported { could_run: false })
        }
    }
}

/// Plays `replay` to its end, and returns where the ship was in each tick.
fn ship_positions(replay: Arc<Replay>) -> Vec<Vec2> {
    let mut playback = Playback::new(replay);
    let mut positions = vec![playback.snapshot().ship.position.as_vec2()];
    while playback.step().is_some() {
        positions.push(playback.snapshot().ship.position.as_vec2());
    }
    positions
}

/// Writes the request's files. Returns false if it has a `record_path` that was not written.
/// Errors in the other files are only reported.
fn write_replay_files(
    request: SaveRequest,
    saved_run: &SavedRun,
    report_error: &dyn Fn(String),
) -> bool {
    let SaveRequest { recorder, report, record_path, last_run_path, best_run_path, .. } = request;
    let bytes = match recorder.finish(&report) {
        Ok(bytes) => saved_run.get_or_init(|| bytes),
        Err(message) => {
            report_error(message);
            return record_path.is_none();
        }
    };
    let write = |path: &PathBuf| {
        write_atomically(path, bytes).map_err(|error| report_error(error.to_string())).is_ok()
    };

    let new_best_path = best_run_path.filter(|path| {
        is_new_best(&report, request.level.as_ref(), &request.library, path)
            .map_err(report_error)
            .unwrap_or(false)
    });
    for path in last_run_path.iter().chain(&new_best_path) {
        write(path);
    }
    record_path.as_ref().is_none_or(write)
}

/// Whether the run in `report` should replace the best run that is saved at `path`.
///
/// A run that cleared the level beats any that did not, and otherwise the higher score wins. A
/// saved run that could no longer be flown in `level` is always replaced.
fn is_new_best(
    report: &RunReport,
    level: Option<&Arc<Level>>,
    library: &Arc<AssetLibrary>,
    path: &Path,
) -> Result<bool, String> {
    if !exists(path) {
        return Ok(true);
    }
    let bytes = read_at_most(path, MAX_REPLAY_BYTES).map_err(|error| error.to_string())?;
    let ReplaySummary { level_text: saved_level_text, report: saved_report, .. } =
        Replay::read_summary(&bytes)
            .map_err(|reason| format!("{} is kept as it is: {reason}", path.display()))?;

    let has_level_changed = level.is_some_and(|level| {
        // Comparing the text first saves loading the replay's level in the usual case.
        saved_level_text != *level.source.text
            && !Replay::read(&bytes, library).is_ok_and(|saved| saved.is_run_of(level))
    });
    let sort_key = |report: &RunReport| (report.outcome == Some(Outcome::Cleared), report.score);
    Ok(has_level_changed || sort_key(report) > sort_key(&saved_report))
}
