//! The pages that list the files in a folder: the player's custom levels, and their replays.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::levels::level_page_row;
use crate::content::EndlessTrack;
use crate::content::tuning::Difficulty;
use crate::platform::{FILE_CHOOSER, IS_BROWSER, local_date};
use crate::replay::Replay;
use crate::screens::menu::{MenuAction, MenuPage, MenuRow};
use crate::screens::{Game, ReplayViewer};
use crate::storage::{LevelRef, daily_seed, files_in, modified_time};

/// The "Your levels" page.
pub fn custom_levels(game: &Game) -> MenuPage {
    let folder = game.data_folder.levels_folder();
    let hint = if IS_BROWSER {
        "It stays here until the page is closed.".to_owned()
    } else {
        // The hint names the folder, so it has to exist when the player looks for it.
        std::fs::create_dir_all(&folder).ok();
        format!("Drop level files in {}", folder.display())
    };

    let mut rows = Vec::new();
    for path in custom_level_files(game) {
        rows.push(level_page_row(&file_stem(&path), LevelRef::File(path)).hint(&hint));
    }
    rows.extend(open_file_row());
    if rows.is_empty() {
        rows.push(MenuRow::disabled("None yet").hint(&hint));
    }
    MenuPage::with_back_row("Your levels", rows)
}

/// The TOML files in the player's levels folder, other than test scenarios.
pub fn custom_level_files(game: &Game) -> Vec<PathBuf> {
    let mut paths = files_in(&game.data_folder.levels_folder(), "toml");
    paths.retain(|path| !file_stem(path).to_lowercase().ends_with(".scenario"));
    paths
}

/// The "Replays" page. The last run comes first, and the others follow from newest to oldest.
pub fn replays(game: &Game) -> MenuPage {
    let folder = game.data_folder.replays_folder();
    let last_run = game.data_folder.last_replay_file();
    let mut paths = files_in(&folder, "replay");
    paths.sort_by_cached_key(|path| (*path != last_run, Reverse(modified_time(path))));

    let best_runs = best_run_labels(game);
    let location = if IS_BROWSER { "this browser".into() } else { folder.to_string_lossy() };
    let hint = format!("They are kept in {location}");
    let mut rows = Vec::new();
    for path in paths {
        let label = if path == last_run {
            "Last run".to_owned()
        } else {
            best_runs.get(&path).cloned().unwrap_or_else(|| file_stem(&path).replace('-', " "))
        };
        let date = modified_time(&path).map(|time| local_date(time).to_string());
        let row = MenuRow::new(&label, move |game| watch_replay(game, &path));
        rows.push(row.value(&date.unwrap_or_default()).hint(&hint));
    }
    if rows.is_empty() {
        let hint = "Fly, and your last and best runs are kept here.";
        rows.push(MenuRow::disabled("None yet").hint(hint));
    }
    rows.extend(open_file_row());
    MenuPage::with_back_row("Replays", rows)
}

/// Names the files in which the best runs of the built-in levels are kept.
fn best_run_labels(game: &Game) -> BTreeMap<PathBuf, String> {
    let endless = |seed| LevelRef::Endless(EndlessTrack { seed, is_classic: false });
    let stages =
        game.campaign.stages.iter().map(|it| (LevelRef::BuiltIn(it.id.clone()), &*it.name));
    let mut labels = BTreeMap::new();
    for (level, name) in stages.chain([(endless(0), "Endless"), (endless(daily_seed()), "Daily")]) {
        let classic = level.classic_version(&game.library).map(|level| (level, "Classic "));
        for (level, prefix) in classic.into_iter().chain([(level, "")]) {
            for difficulty in [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard] {
                let path = game.data_folder.best_replay_file(&level, difficulty.name());
                labels.insert(path, format!("{prefix}{name}, {}", difficulty.name()));
            }
        }
    }
    labels
}

/// Opens the replay at `path` in the viewer, or shows why it cannot be opened.
pub fn watch_replay(game: &mut Game, path: &Path) -> MenuAction {
    // The run that has just ended may still be being written.
    game.replay_store.flush();
    let viewer = Replay::open(path, &game.library)
        .and_then(|replay| ReplayViewer::new(game, Arc::new(replay), 0.0));
    game.switch_or_show_error(viewer.map(ReplayViewer::returning_to_title)).into()
}

/// A row that opens the platform's file chooser. Only a browser has one.
pub fn open_file_row() -> Option<MenuRow> {
    let show_file_chooser = FILE_CHOOSER?;
    let row = MenuRow::new("Open a file", move |_| {
        show_file_chooser();
        MenuAction::Stay
    });
    Some(row.hint("Or drop a song, a level or a replay on the page, at any time."))
}

pub fn file_stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
