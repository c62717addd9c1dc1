//! Writes and reads replays beside the frame loop, so that neither end of a run stutters.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, OnceLock};

use glam::Vec2;

use crate::content::reader::sanitize_for_terminal;
use crate::content::{AssetLibrary, Level};
use crate::failure::{Failure, print_error};
use crate::platform::BackgroundWorker;
use crate::replay::{MAX_REPLAY_BYTES, Playback, Recorder, Replay};
use crate::sim::{Outcome, RunReport};
use crate::storage::{exists, read_at_most, write_atomically};

pub struct SaveRequest {
    pub recorder: Recorder,
    pub report: RunReport,
    /// None if the best run of any seed is its rival.
    pub level: Option<Arc<Level>>,
    /// Where `--record` asked for it.
    pub record_path: Option<PathBuf>,
    pub last_run_path: Option<PathBuf>,
    /// Written only if it beats the run that is there.
    pub best_run_path: Option<PathBuf>,
}

/// Where the ship was in each tick of the best run, once that has been read.
pub type GhostPath = Arc<OnceLock<Vec<Vec2>>>;

pub struct ReplayStore {
    worker: BackgroundWorker,
    messenger: Sender<String>,
    news: Receiver<String>,
    /// Whether the last replay that was asked for was written.
    was_written: Arc<AtomicBool>,
}

impl ReplayStore {
    pub fn start() -> Self {
        let (messenger, news) = channel();
        Self {
            worker: BackgroundWorker::start(),
            messenger,
            news,
            was_written: Arc::new(true.into()),
        }
    }

    pub fn save(&self, job: SaveRequest) {
        let (messenger, was_written) = (self.messenger.clone(), self.was_written.clone());
        let say = move |message: String| {
            print_error(format_args!("note: {}", sanitize_for_terminal(&message)));
            messenger.send(message).ok();
        };
        self.worker.run(move || was_written.store(keep(job, &say), Ordering::Relaxed));
    }

    /// Returns when every replay so far has been written.
    pub fn flush(&self) {
        self.worker.wait_until_idle();
    }

    /// It stays empty unless `best` is a replay of this very level.
    pub fn load_ghost(
        &self,
        best: PathBuf,
        level: &Arc<Level>,
        library: &Arc<AssetLibrary>,
    ) -> GhostPath {
        let ghost = GhostPath::default();
        let (wanted, level, library) = (Arc::downgrade(&ghost), level.clone(), library.clone());
        let read = move || {
            let Some(ghost) = wanted.upgrade() else { return };
            if let Some(replay) = Replay::open(&best, &library)
                .ok()
                .filter(|it| it.level.source.text == level.source.text)
            {
                let mut playback = Playback::new(Arc::new(replay));
                let mut path = vec![playback.snapshot().ship.position.as_vec2()];
                while playback.step().is_some() {
                    path.push(playback.snapshot().ship.position.as_vec2());
                }
                ghost.set(path).ok();
            }
        };
        self.worker.run(read);
        ghost
    }

    /// Something that the player should be told.
    pub fn next_message(&self) -> Option<String> {
        self.news.try_recv().ok()
    }

    pub fn finish(self) -> Result<(), Failure> {
        let is_kept = self.worker.wait_until_idle() && self.was_written.load(Ordering::Relaxed);
        if is_kept { Ok(()) } else { Err(Failure::AlreadyReported { could_run: false }) }
    }
}

/// Says whether the replay that was asked for, if any, was written.
fn keep(job: SaveRequest, say: &dyn Fn(String)) -> bool {
    let SaveRequest {
        recorder,
        report,
        level,
        record_path: asked,
        last_run_path: last,
        best_run_path: best,
    } = job;
    let Ok(bytes) = recorder.finish(&report).map_err(say) else { return asked.is_none() };
    let write = |path: &PathBuf| {
        write_atomically(path, &bytes).map_err(|error| say(error.to_string())).is_ok()
    };
    let best =
        best.filter(|path| beats(&report, level.as_deref(), path).map_err(say).unwrap_or(false));
    for path in last.iter().chain(&best) {
        write(path);
    }
    asked.as_ref().is_none_or(write)
}

/// A clear beats any run that is not one, and then the score decides. A run of another version of
/// the level is no rival.
fn beats(report: &RunReport, level: Option<&Level>, path: &Path) -> Result<bool, String> {
    if !exists(path) {
        return Ok(true);
    }
    let bytes = read_at_most(path, MAX_REPLAY_BYTES).map_err(|error| error.to_string())?;
    let (rival_level, rival) = Replay::read_summary(&bytes)
        .map_err(|why| format!("{} is kept as it is: {why}", path.display()))?;
    let merit = |report: &RunReport| (report.outcome == Some(Outcome::Cleared), report.score);
    Ok(level.is_some_and(|level| rival_level != *level.source.text)
        || merit(report) > merit(&rival))
}
