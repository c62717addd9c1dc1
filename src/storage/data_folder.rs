//! The layout of the folder that holds the player's settings, progress, levels and replays.

use std::path::{Path, PathBuf};

use super::songs::SONG_PREFIX;
use super::{OWN_LEVEL_PREFIX, disk, is_daily};
use crate::content::CLASSIC_PREFIX;

/// Names that go into a file name are cut to this many characters.
const MAX_NAME_CHARACTERS: usize = 48;

/// The player's folder. Its methods only build paths, so the files and folders may not exist yet.
#[derive(Clone, Debug)]
pub struct DataFolder(PathBuf);

impl DataFolder {
    /// Uses `PHASEWING_HOME` if that is set, and otherwise the platform's usual place.
    pub fn locate() -> Self {
        Self(disk::data_folder())
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn settings_file(&self) -> PathBuf {
        self.0.join("settings.toml")
    }

    pub fn progress_file(&self) -> PathBuf {
        self.0.join("progress.toml")
    }

    /// The folder for the player's own levels.
    pub fn levels_folder(&self) -> PathBuf {
        self.0.join("levels")
    }

    /// The folder that a level or a pack's folder is moved to when the player removes it.
    pub fn removed_folder(&self) -> PathBuf {
        self.0.join("removed")
    }

    pub fn replays_folder(&self) -> PathBuf {
        self.0.join("replays")
    }

    /// The replay of the player's most recent run.
    pub fn last_replay_file(&self) -> PathBuf {
        self.replays_folder().join("last.replay")
    }

    /// The replay of the player's best run at one difficulty, of the level whose scores are kept
    /// under `score_id`.
    pub fn best_replay_file(&self, score_id: &str, difficulty: &str) -> PathBuf {
        let name = match score_id.rsplit_once('-') {
            // Each day's best run takes the place of the last, so that they cannot fill a disk.
            Some((without_date, _)) if is_daily(score_id) => built_in_replay_name(without_date),
            _ if [OWN_LEVEL_PREFIX, SONG_PREFIX].iter().any(|it| score_id.starts_with(it)) => {
                sanitize_file_name(score_id)
            }
            _ => built_in_replay_name(score_id),
        };
        self.best_replay_named(&name, difficulty)
    }

    /// Where earlier versions kept the best run of whichever level was in the file at `level`.
    pub fn best_replay_file_by_path(&self, level: &Path, difficulty: &str) -> PathBuf {
        self.best_replay_named(&unique_name_for(level), difficulty)
    }

    fn best_replay_named(&self, name: &str, difficulty: &str) -> PathBuf {
        self.replays_folder().join(format!("best-{name}-{difficulty}.replay"))
    }

    /// The start of the path of each file in which an editor keeps unsaved edits to a level, in
    /// case of a crash.
    pub fn recovery_stem(&self, level: &Path) -> PathBuf {
        self.0.join("unsaved").join(unique_name_for(level))
    }

    /// The folder in which the `smoke` command saves the replays of runs that failed.
    pub fn failures_folder(&self) -> PathBuf {
        self.replays_folder().join("failures")
    }
}

/// The best runs of the classic stages were saved under the bare ids, before the remakes took those
/// ids over. They keep those names, so that no player's file has to be moved.
fn built_in_replay_name(id: &str) -> String {
    match id.strip_prefix(CLASSIC_PREFIX) {
        Some(bare_id) => sanitize_file_name(bare_id),
        None => format!("{}-2", sanitize_file_name(id)),
    }
}

/// Returns a level file's name followed by a hash of its full path, so that levels with the same
/// name in different folders get different results.
fn unique_name_for(path: &Path) -> String {
    let stem = sanitize_file_name(&path.file_stem().unwrap_or_default().to_string_lossy());
    let hash = crc32fast::hash(canonical_path(path).as_os_str().as_encoded_bytes());
    format!("{stem}-{hash:08x}")
}

/// Returns the absolute form of a path, with links resolved. If the file does not exist yet, only
/// its folder is resolved, which gives the path that the file will have once it is saved.
fn canonical_path(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or(path.to_owned());
    let via_folder = || Some(absolute.parent()?.canonicalize().ok()?.join(absolute.file_name()?));
    path.canonicalize().ok().or_else(via_folder).unwrap_or(absolute)
}

/// Makes `text` safe to use in a file name on any platform. It is shortened, and everything but
/// letters and digits becomes `-`.
pub fn sanitize_file_name(text: &str) -> String {
    text.chars()
        .take(MAX_NAME_CHARACTERS)
        .map(|character| if character.is_alphanumeric() { character } else { '-' })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_best_run_is_filed_by_its_score_id_alone() {
        let names = [
            ("first-light", "first-light-2"),
            ("classic/first-light", "first-light"),
            ("daily-20261225", "daily-2"),
            ("classic/daily-20261225", "daily"),
            ("own-0badf00d", "own-0badf00d"),
            ("song-0badf00d-7", "song-0badf00d-7"),
        ];
        for (score_id, name) in names {
            let path = DataFolder(PathBuf::new()).best_replay_file(score_id, "hard");
            assert_eq!(path, Path::new("replays").join(format!("best-{name}-hard.replay")));
        }
    }
}
