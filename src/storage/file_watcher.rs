//! Notices when files change, by looking at their names' metadata a few times a second.
//!
//! Looking by name treats every way of saving alike: in place, by rename, or delete and create.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Seconds between looks. A change counts once it has held still for one, so that a save in
/// progress is seldom read.
const INTERVAL: f64 = 0.08;

type Stamp = (PathBuf, Option<(u64, Option<SystemTime>, Option<SystemTime>)>);

pub struct FileWatcher {
    reported: Vec<Stamp>,
    latest: Vec<Stamp>,
    waited: f64,
}

impl FileWatcher {
    /// Start it before reading the files, so that no save falls between the two.
    pub fn new(paths: Vec<PathBuf>) -> Self {
        let stamps = stamps(paths);
        Self { reported: stamps.clone(), latest: stamps, waited: 0.0 }
    }

    /// `seconds` have passed since the last call.
    pub fn has_changed(&mut self, seconds: f64, paths: impl FnOnce() -> Vec<PathBuf>) -> bool {
        self.waited += seconds;
        if self.waited < INTERVAL {
            return false;
        }
        self.waited = 0.0;
        let earlier = std::mem::replace(&mut self.latest, stamps(paths()));
        let has_settled = earlier == self.latest && self.latest != self.reported;
        if has_settled {
            self.reported = earlier;
        }
        has_settled
    }
}

fn stamps(paths: Vec<PathBuf>) -> Vec<Stamp> {
    let stamp = |path: &Path| {
        path.metadata().ok().map(|found| (found.len(), found.modified().ok(), found.created().ok()))
    };
    paths.into_iter().map(|path| (path.clone(), stamp(&path))).collect()
}
