//! Writes replays on a thread of its own, so that the end of a run never stutters.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;

use crate::content::Level;
use crate::failure::{Failure, tell};
use crate::replay::{MAX_REPLAY_BYTES, Recorder, Replay};
use crate::sim::{Outcome, RunReport};
use crate::storage::{read_at_most, write_atomically};

pub struct Job {
    pub recorder: Recorder,
    pub report: RunReport,
    pub level: Arc<Level>,
    /// Where `--record` asked for it.
    pub asked: Option<PathBuf>,
    pub last: Option<PathBuf>,
    /// Written only if it beats the run that is there.
    pub best: Option<PathBuf>,
}

pub struct Keeper {
    jobs: Sender<Job>,
    news: Receiver<String>,
    /// Its result is whether the last replay that was asked for was written.
    thread: JoinHandle<bool>,
}

impl Keeper {
    pub fn start() -> Self {
        let ((jobs, queue), (messenger, news)) = (channel(), channel());
        let thread = std::thread::spawn(move || {
            queue.into_iter().fold(true, |_, job| {
                keep(job, &|message| {
                    tell(format_args!("note: {}", crate::content::reader::printable(&message)));
                    messenger.send(message).ok();
                })
            })
        });
        Self { jobs, news, thread }
    }

    pub fn keep(&self, job: Job) {
        self.jobs.send(job).ok();
    }

    /// Something that the player should be told.
    pub fn news(&self) -> Option<String> {
        self.news.try_recv().ok()
    }

    pub fn finish(self) -> Result<(), Failure> {
        drop(self.jobs);
        if self.thread.join().unwrap_or(false) { Ok(()) } else { Err(Failure::Reported { could_run: false }) }
    }
}

/// Says whether the replay that was asked for, if any, was written.
fn keep(job: Job, say: &dyn Fn(String)) -> bool {
    let Job { recorder, report, level, asked, last, best } = job;
    let Ok(bytes) = recorder.file(&report).map_err(say) else { return asked.is_none() };
    let write = |path: &PathBuf| write_atomically(path, &bytes).map_err(|error| say(error.to_string())).is_ok();
    let best = best.filter(|path| beats(&report, &level, path).map_err(say).unwrap_or(false));
    for path in last.iter().chain(&best) {
        write(path);
    }
    asked.as_ref().is_none_or(write)
}

/// A clear beats any run that is not one, and then the score decides. A run of another version of
/// the level is no rival.
fn beats(report: &RunReport, level: &Level, path: &Path) -> Result<bool, String> {
    if !path.exists() {
        return Ok(true);
    }
    let bytes = read_at_most(path, MAX_REPLAY_BYTES).map_err(|error| error.to_string())?;
    let (rival_level, rival) =
        Replay::skim(&bytes).map_err(|why| format!("{} is kept as it is: {why}", path.display()))?;
    let merit = |report: &RunReport| (report.outcome == Some(Outcome::Cleared), report.score);
    Ok(rival_level != *level.source.text || merit(report) > merit(&rival))
}
