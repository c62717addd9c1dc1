//! Notices when files change, by polling their metadata several times a second.
//!
//! Polling by path treats every way of saving alike: writing in place, renaming a new file over the
//! old one, or deleting it and creating it again.

use std::path::PathBuf;
use std::time::SystemTime;

use super::disk;

/// The time between polls. A change is reported only when two polls in a row agree, so that a file
/// is seldom read while it is still being saved.
const POLL_INTERVAL_SECONDS: f64 = 0.08;

/// The metadata that changes when a file is saved.
#[derive(Clone, PartialEq)]
struct FileVersion {
    /// A browser gives only the time of writing.
    size: Option<u64>,
    modified: chrono::DateTime<chrono::Utc>,
    created: Option<SystemTime>,
}

/// Each watched path with its version, or with `None` if the file is missing.
type FileVersions = Vec<(PathBuf, Option<FileVersion>)>;

/// Watches a set of files. Adding a file to the set or removing one also counts as a change.
pub struct FileWatcher {
    /// The versions when a change was last reported, or when watching began.
    last_reported: FileVersions,
    last_polled: FileVersions,
    seconds_since_poll: f64,
}

impl FileWatcher {
    /// Starts watching. Call this before reading the files, so that no save can be missed.
    pub fn new(paths: Vec<PathBuf>) -> Self {
        let versions = poll(paths);
        Self { last_reported: versions.clone(), last_polled: versions, seconds_since_poll: 0.0 }
    }

    /// Returns true once for each change. `elapsed_seconds` is the time since the previous call.
    /// `list_paths` gives the files to watch, and is called only when a poll is due.
    pub fn has_changed(
        &mut self,
        elapsed_seconds: f64,
        list_paths: impl FnOnce() -> Vec<PathBuf>,
    ) -> bool {
        self.seconds_since_poll += elapsed_seconds;
        if self.seconds_since_poll < POLL_INTERVAL_SECONDS {
            return false;
        }
        self.seconds_since_poll = 0.0;

        let versions = poll(list_paths());
        let is_settled_change = versions == self.last_polled && versions != self.last_reported;
        if is_settled_change {
            self.last_reported = versions.clone();
        }
        self.last_polled = versions;
        is_settled_change
    }
}

fn poll(paths: Vec<PathBuf>) -> FileVersions {
    let with_version = |path: PathBuf| {
        let metadata = path.metadata().ok();
        let version = disk::modified_time(&path).map(|modified| FileVersion {
            size: metadata.as_ref().map(|it| it.len()),
            modified,
            created: metadata.and_then(|it| it.created().ok()),
        });
        (path, version)
    };
    paths.into_iter().map(with_version).collect()
}
