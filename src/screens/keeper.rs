//! Writes and reads replays on a thread of its own, so that neither end of a run stutters.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, OnceLock};
use std::thread::JoinHandle;

use glam::Vec2;

use crate::content::reader::printable;
use crate::content::{Level, Library};
use crate::failure::{Failure, tell};
use crate::replay::{MAX_REPLAY_BYTES, Playback, Recorder, Replay};
use crate::sim::{Outcome, RunReport};
use crate::storage::{read_at_most, write_atomically};

pub struct Job {
    pub recorder: Recorder,
    pub report: RunReport,
    /// None if the best run of any seed is its rival.
    pub level: Option<Arc<Level>>,
    /// Where `--record` asked for it.
    pub asked: Option<PathBuf>,
    pub last: Option<PathBuf>,
    /// Written only if it beats the run that is there.
    pub best: Option<PathBuf>,
}

/// Where the ship was in each tick of the best run, once that has been read.
pub type Ghost = Arc<OnceLock<Vec<Vec2>>>;

enum Task {
    Keep(Box<Job>),
    Other(Box<dyn FnOnce() + Send>),
}

pub struct Keeper {
    tasks: Sender<Task>,
    news: Receiver<String>,
    /// Its result is whether the last replay that was asked for was written.
    thread: JoinHandle<bool>,
}

impl Keeper {
    pub fn start() -> Self {
        let ((tasks, queue), (messenger, news)) = (channel(), channel());
        let say = move |message: String| {
            tell(format_args!("note: {}", printable(&message)));
            messenger.send(message).ok();
        };
        let thread = std::thread::spawn(move || {
            queue.into_iter().fold(true, |was_written, task| match task {
                Task::Keep(job) => keep(*job, &say),
                Task::Other(work) => {
                    work();
                    was_written
                }
            })
        });
        Self { tasks, news, thread }
    }

    pub fn keep(&self, job: Job) {
        self.tasks.send(Task::Keep(Box::new(job))).ok();
    }

    /// Returns when every replay so far has been written.
    pub fn wait(&self) {
        let (done, signal) = channel::<()>();
        self.tasks.send(Task::Other(Box::new(move || drop(done)))).ok();
        signal.recv().ok();
    }

    /// It stays empty unless `best` is a replay of this very level.
    pub fn ghost(&self, best: PathBuf, level: &Arc<Level>, library: &Arc<Library>) -> Ghost {
        let ghost = Ghost::default();
        let (wanted, level, library) = (Arc::downgrade(&ghost), level.clone(), library.clone());
        let read = move || {
            let Some(ghost) = wanted.upgrade() else { return };
            if let Some(replay) =
                Replay::open(&best, &library).ok().filter(|it| it.level.source.text == level.source.text)
            {
                let mut playback = Playback::new(Arc::new(replay));
                let mut path = vec![playback.snapshot().ship.position.as_vec2()];
                while playback.step().is_some() {
                    path.push(playback.snapshot().ship.position.as_vec2());
                }
                ghost.set(path).ok();
            }
        };
        self.tasks.send(Task::Other(Box::new(read))).ok();
        ghost
    }

    /// Something that the player should be told.
    pub fn news(&self) -> Option<String> {
        self.news.try_recv().ok()
    }

    pub fn finish(self) -> Result<(), Failure> {
        drop(self.tasks);
        if self.thread.join().unwrap_or(false) { Ok(()) } else { Err(Failure::Reported { could_run: false }) }
    }
}

/// Says whether the replay that was asked for, if any, was written.
fn keep(job: Job, say: &dyn Fn(String)) -> bool {
    let Job { recorder, report, level, asked, last, best } = job;
    let Ok(bytes) = recorder.file(&report).map_err(say) else { return asked.is_none() };
    let write = |path: &PathBuf| write_atomically(path, &bytes).map_err(|error| say(error.to_string())).is_ok();
    let best = best.filter(|path| beats(&report, level.as_deref(), path).map_err(say).unwrap_or(false));
    for path in last.iter().chain(&best) {
        write(path);
    }
    asked.as_ref().is_none_or(write)
}

/// A clear beats any run that is not one, and then the score decides. A run of another version of
/// the level is no rival.
fn beats(report: &RunReport, level: Option<&Level>, path: &Path) -> Result<bool, String> {
    if !path.exists() {
        return Ok(true);
    }
    let bytes = read_at_most(path, MAX_REPLAY_BYTES).map_err(|error| error.to_string())?;
    let (rival_level, rival) =
        Replay::skim(&bytes).map_err(|why| format!("{} is kept as it is: {why}", path.display()))?;
    let merit = |report: &RunReport| (report.outcome == Some(Outcome::Cleared), report.score);
    Ok(level.is_some_and(|level| rival_level != *level.source.text) || merit(report) > merit(&rival))
}
