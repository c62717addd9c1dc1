//! The "Replays" page, which lists the runs in the player's folder.

use std::cmp::Reverse;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use super::runs::{run_card, run_page};
use super::{open_file_row, removal_row};
use crate::platform::{IS_BROWSER, local_date};
use crate::replay::Replay;
use crate::screens::menu::{MenuAction, MenuPage, MenuRow};
use crate::screens::style::format_thousands;
use crate::screens::{Game, ReplayViewer};
use crate::storage::{file_stem, files_in, modified_time, remove_file};

/// The last run comes first, and the others follow from newest to oldest.
pub fn replays(game: &Game) -> MenuPage {
    let folder = game.data_folder.replays_folder();
    let last_run = game.data_folder.last_replay_file();
    let mut paths = files_in(&folder, "replay");
    paths.sort_by_cached_key(|path| (*path != last_run, Reverse(modified_time(path))));

    let location = if IS_BROWSER { "this browser".into() } else { folder.to_string_lossy() };
    let mut rows = Vec::new();
    for path in paths {
        let kind = match file_stem(&path) {
            _ if path == last_run => "Your last run",
            stem if stem.starts_with("best-") => "Your best run",
            _ => "A saved run",
        };
        let date = modified_time(&path).map(|time| format!(", from {}", local_date(time)));
        let hint = format!("{kind}{}. Replays are kept in {location}", date.unwrap_or_default());
        rows.push(replay_row(game, &path, kind).hint(&hint));
    }
    if rows.is_empty() {
        let hint = "Fly, and your last and best runs are kept here.";
        rows.push(MenuRow::disabled("None yet").hint(hint));
    }
    rows.extend(open_file_row(game));
    MenuPage::with_back_row("Replays", rows)
}

fn replay_row(game: &Game, path: &Path, kind: &str) -> MenuRow {
    let listed = game.listings.run(path);
    let name = listed.as_ref().map_or("Unreadable replay", |run| &run.level_name);
    let (owned_path, title) = (path.to_owned(), name.to_owned());
    let row = MenuRow::new(name, move |game| {
        let (path, title) = (owned_path.clone(), title.clone());
        game.replay_store.flush();
        let replay = Replay::open(&path, &game.library).map(Arc::new).map_err(|it| it.to_string());
        let level_ref = replay.as_ref().ok().map(|replay| replay.level_ref(&game.library));
        MenuAction::Open(Rc::new(move |game| {
            let remove = remove_row(&path);
            match (&replay, &level_ref) {
                (Ok(replay), Some(level_ref)) => run_page(game, replay, level_ref, Some(remove)),
                (unreadable, _) => {
                    let reason = unreadable.as_ref().err().map_or("", String::as_str);
                    let problem = MenuRow::disabled("It cannot be played").hint(reason);
                    MenuPage::with_back_row(&title, [problem, remove])
                }
            }
        }))
    });
    let Some(run) = &listed else { return row };
    let score = format_thousands(run.report.score);
    let summary = [run.pilot.as_deref(), Some(run.difficulty.name()), Some(&score)];
    row.value(&Vec::from_iter(summary.into_iter().flatten()).join("  "))
        .card(Some(run_card(game, kind, run, None)))
}

fn remove_row(path: &Path) -> MenuRow {
    let path = path.to_owned();
    removal_row("this replay", "It is deleted. The score stays.", 1, move |_| {
        remove_file(&path)?;
        Ok("Removed the replay".to_owned())
    })
}

/// Opens the replay at `path` in the viewer, or shows why it cannot be opened.
pub fn watch_replay(game: &mut Game, path: &Path) -> MenuAction {
    // The run that has just ended may still be being written.
    game.replay_store.flush();
    let viewer = Replay::open(path, &game.library)
        .and_then(|replay| ReplayViewer::new(game, Arc::new(replay), 0.0));
    game.switch_or_show_error(viewer.map(ReplayViewer::returning_to_title)).into()
}
