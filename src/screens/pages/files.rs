//! The pages that list a folder: the player's own levels, and replays.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::levels::level_row;
use crate::platform::{FILE_CHOOSER, IS_BROWSER, local_day};
use crate::replay::Replay;
use crate::screens::menu::{Row, Sheet, Turn};
use crate::screens::{Game, Theatre};
use crate::storage::{LevelRef, files_in, written};

pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn own_level_files(game: &Game) -> Vec<PathBuf> {
    let files = files_in(&game.home.levels(), "toml").into_iter();
    files.filter(|path| !stem(path).to_lowercase().ends_with(".scenario")).collect()
}

fn open_a_file() -> Option<Row> {
    let choose = FILE_CHOOSER?;
    let row = Row::new("Open a file", move |_| {
        choose();
        Turn::Stay
    });
    Some(row.hint("Or drop a level or a replay on the page, at any time."))
}

pub fn own_levels(game: &Game) -> Sheet {
    let folder = game.home.levels();
    let hint = if IS_BROWSER {
        "It stays here until the page is closed.".to_owned()
    } else {
        // Made now, so that the player finds it there.
        std::fs::create_dir_all(&folder).ok();
        format!("Drop level files in {}", folder.display())
    };
    let levels = own_level_files(game).into_iter();
    let mut rows: Vec<Row> = levels
        .map(|path| level_row(&stem(&path), LevelRef::File(path.clone())).hint(&hint))
        .collect();
    rows.extend(open_a_file());
    if rows.is_empty() {
        rows.push(Row::inert("None yet").hint(&hint));
    }
    Sheet::nested("Your levels", rows)
}

pub fn replays(game: &Game) -> Sheet {
    let folder = game.home.replays();
    let mut paths = files_in(&folder, "replay");
    paths.sort_by_cached_key(|path| (*path != game.home.last_replay(), Reverse(written(path))));
    let place = if IS_BROWSER { "this browser".into() } else { folder.to_string_lossy() };
    let hint = format!("They are kept in {place}");
    let row = |path: PathBuf| {
        let label = if path == game.home.last_replay() {
            "Last run".to_owned()
        } else {
            stem(&path).replace('-', " ")
        };
        let day = written(&path).map(|time| local_day(time).to_string());
        Row::new(&label, move |game| watch(game, &path)).value(&day.unwrap_or_default()).hint(&hint)
    };
    let none = paths
        .is_empty()
        .then(|| Row::inert("None yet").hint("Fly, and your last and best runs are kept here."));
    Sheet::nested("Replays", paths.into_iter().map(row).chain(none).chain(open_a_file()))
}

pub fn watch(game: &mut Game, path: &Path) -> Turn {
    game.keeper.wait();
    let theatre = Replay::open(path, &game.library)
        .and_then(|replay| Theatre::new(game, Arc::new(replay), 0.0));
    game.go_or_tell(theatre.map(Theatre::returning_to_lobby)).into()
}
