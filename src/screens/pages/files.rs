//! The pages that list a folder: the player's own levels, and replays.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::levels::level_page_row;
use crate::platform::{FILE_CHOOSER, IS_BROWSER, local_date};
use crate::replay::Replay;
use crate::screens::menu::{MenuAction, MenuPage, MenuRow};
use crate::screens::{Game, ReplayViewer};
use crate::storage::{LevelRef, files_in, modified_time};

pub fn file_stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn own_level_files(game: &Game) -> Vec<PathBuf> {
    let files = files_in(&game.home.levels_folder(), "toml").into_iter();
    files.filter(|path| !file_stem(path).to_lowercase().ends_with(".scenario")).collect()
}

fn open_a_file() -> Option<MenuRow> {
    let choose = FILE_CHOOSER?;
    let row = MenuRow::new("Open a file", move |_| {
        choose();
        MenuAction::Stay
    });
    Some(row.hint("Or drop a level or a replay on the page, at any time."))
}

pub fn own_levels(game: &Game) -> MenuPage {
    let folder = game.home.levels_folder();
    let hint = if IS_BROWSER {
        "It stays here until the page is closed.".to_owned()
    } else {
        // Made now, so that the player finds it there.
        std::fs::create_dir_all(&folder).ok();
        format!("Drop level files in {}", folder.display())
    };
    let levels = own_level_files(game).into_iter();
    let mut rows: Vec<MenuRow> = levels
        .map(|path| level_page_row(&file_stem(&path), LevelRef::File(path.clone())).hint(&hint))
        .collect();
    rows.extend(open_a_file());
    if rows.is_empty() {
        rows.push(MenuRow::disabled("None yet").hint(&hint));
    }
    MenuPage::with_back_row("Your levels", rows)
}

pub fn replays(game: &Game) -> MenuPage {
    let folder = game.home.replays_folder();
    let mut paths = files_in(&folder, "replay");
    paths.sort_by_cached_key(|path| {
        (*path != game.home.last_replay_file(), Reverse(modified_time(path)))
    });
    let place = if IS_BROWSER { "this browser".into() } else { folder.to_string_lossy() };
    let hint = format!("They are kept in {place}");
    let row = |path: PathBuf| {
        let label = if path == game.home.last_replay_file() {
            "Last run".to_owned()
        } else {
            file_stem(&path).replace('-', " ")
        };
        let day = modified_time(&path).map(|time| local_date(time).to_string());
        MenuRow::new(&label, move |game| watch_replay(game, &path))
            .value(&day.unwrap_or_default())
            .hint(&hint)
    };
    let none = paths.is_empty().then(|| {
        MenuRow::disabled("None yet").hint("Fly, and your last and best runs are kept here.")
    });
    MenuPage::with_back_row("Replays", paths.into_iter().map(row).chain(none).chain(open_a_file()))
}

pub fn watch_replay(game: &mut Game, path: &Path) -> MenuAction {
    game.replay_store.flush();
    let theatre = Replay::open(path, &game.library)
        .and_then(|replay| ReplayViewer::new(game, Arc::new(replay), 0.0));
    game.switch_or_show_error(theatre.map(ReplayViewer::returning_to_title)).into()
}
