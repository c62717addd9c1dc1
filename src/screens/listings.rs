//! Remembers what the menus have read from the player's packs, levels and replays. A page is built
//! again every few seconds and after every key, and must not read all its files each time.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use chrono::{DateTime, Utc};

use crate::content::LevelSummary;
use crate::content::tuning::Difficulty;
use crate::replay::{MAX_REPLAY_BYTES, Replay, ReplaySummary};
use crate::sim::{RunReport, StartPoint};
use crate::storage::{ListedLevel, LoadError, Pack, modified_time, own_score_id, read_at_most};

/// What a list shows of a replay.
pub struct ListedRun {
    pub level_name: String,
    /// The key that the level's scores would have if it were a file.
    pub own_score_id: String,
    pub pilot: Option<String>,
    pub difficulty: Difficulty,
    pub report: RunReport,
    /// How the run began, if that was not as a level usually does. Its score then means less.
    pub head_start: Option<String>,
}

impl From<&Replay> for ListedRun {
    fn from(replay: &Replay) -> Self {
        let setup = replay.setup();
        let usual_start = StartPoint { ship_type: setup.start.ship_type, ..StartPoint::default() };
        let head_start = match setup.start {
            start if start == usual_start => None,
            start if start.beat > 0.0 => Some(format!("At beat {:.0}", start.beat)),
            _ => Some("With a head start".to_owned()),
        };
        Self {
            level_name: replay.level.name.clone(),
            own_score_id: own_score_id(&replay.level.source.text),
            pilot: replay.pilot(),
            difficulty: setup.difficulty,
            report: replay.report.clone(),
            head_start,
        }
    }
}

#[derive(Default)]
pub struct Listings {
    packs: FileCache<Result<Rc<Pack>, LoadError>>,
    levels: FileCache<Option<ListedLevel>>,
    runs: FileCache<Option<Rc<ListedRun>>>,
}

impl Listings {
    pub fn pack(&self, path: &Path) -> Result<Rc<Pack>, LoadError> {
        // Saving a file does not change the time of the folder that it is in.
        let files = Pack::files_in_folder(path).unwrap_or_default();
        self.packs.get(path, &files, || Pack::open(path).map(Rc::new))
    }

    /// Returns `None` if the file is not a level.
    pub fn level(&self, path: &Path) -> Option<ListedLevel> {
        self.levels.get(path, &[], || ListedLevel::read(path))
    }

    /// Returns `None` if the file cannot be read as a replay.
    pub fn run(&self, path: &Path) -> Option<Rc<ListedRun>> {
        self.runs.get(path, &[], || {
            let ReplaySummary { level_text, pilot, difficulty, report } =
                Replay::read_summary(&read_at_most(path, MAX_REPLAY_BYTES).ok()?).ok()?;
            let level_name = LevelSummary::read(&level_text)?.name?;
            Some(Rc::new(ListedRun {
                level_name,
                own_score_id: own_score_id(&level_text),
                pilot,
                difficulty,
                report,
                head_start: None,
            }))
        })
    }
}

/// When a path, and each file under it, was last written.
type WriteTimes = Vec<Option<DateTime<Utc>>>;

struct FileCache<T>(RefCell<BTreeMap<PathBuf, (WriteTimes, T)>>);

impl<T> Default for FileCache<T> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<T: Clone> FileCache<T> {
    /// Calls `read` only if `path`, or one of `files_inside`, has changed since it last did.
    fn get(&self, path: &Path, files_inside: &[PathBuf], read: impl FnOnce() -> T) -> T {
        let paths = files_inside.iter().map(PathBuf::as_path).chain([path]);
        let times: WriteTimes = paths.map(modified_time).collect();
        let mut entries = self.0.borrow_mut();
        if entries.get(path).is_none_or(|(cached_times, _)| *cached_times != times) {
            entries.insert(path.to_owned(), (times, read()));
        }
        entries[path].1.clone()
    }
}
