//! The "Your levels" page, which lists the levels and packs in the player's folder, and the page of
//! one pack.

use std::path::Path;
use std::rc::Rc;

use super::levels::{best_score, level_page_row};
use super::runs::link_page;
use super::{open_file_row, removal_row, stay_after};
use crate::failure::Failure;
use crate::platform::{DOWNLOAD, IS_BROWSER, pasted_text};
use crate::replay::link::Link;
use crate::screens::cards::Card;
use crate::screens::listing_card::Listing;
use crate::screens::menu::{MenuAction, MenuPage, MenuRow, PageBuilder};
use crate::screens::{Game, sharing};
use crate::storage::{
    LevelRef, ListedLevel, Pack, file_stem, files_in, folders_in, is_zip, remove_from_levels,
};

pub fn your_levels(game: &Game) -> MenuPage {
    let folder = game.data_folder.levels_folder();
    let hint = if IS_BROWSER {
        "Packs and levels from the editor stay in this browser. A dropped level stays until the \
         page is closed."
            .to_owned()
    } else {
        // The hint names the folder, so it has to exist when the player looks for it.
        std::fs::create_dir_all(&folder).ok();
        format!("Drop a pack on the window, or put levels and packs in {}", folder.display())
    };

    let mut packs = [files_in(&folder, "zip"), folders_in(&folder)].concat();
    packs.sort_by_cached_key(|path| {
        game.listings.pack(path).map_or(file_stem(path), |pack| pack.name.clone()).to_lowercase()
    });
    let mut rows = Vec::from_iter(packs.iter().filter_map(|path| pack_row(game, path, &hint)));
    rows.extend(loose_levels(game).iter().map(|level| level_row(game, level).hint(&hint)));
    if rows.is_empty() {
        rows.push(MenuRow::disabled("None yet").hint(&hint));
    }
    rows.push(open_file_row(game).unwrap_or_else(paste_link_row));
    MenuPage::with_back_row("Your levels", rows)
}

/// The levels that are directly in the player's levels folder.
pub fn loose_levels(game: &Game) -> Vec<ListedLevel> {
    let paths = files_in(&game.data_folder.levels_folder(), "toml");
    paths.iter().filter_map(|path| game.listings.level(path)).collect()
}

fn level_row(game: &Game, level: &ListedLevel) -> MenuRow {
    let level_ref = LevelRef::File(level.path.clone());
    let best = best_score(game, &level.score_id);
    let listing = Listing {
        title: level.name.clone(),
        pictured_level: Some(level_ref.clone()),
        credits: level.credits.clone(),
        facts: Vec::from_iter(best.clone().map(|best| ("Your best".to_owned(), best))),
    };
    level_page_row(&level.name, level_ref.clone())
        .value(&best.unwrap_or_default())
        .card(Some(listing.into_card(game)))
        .backdrop(level_ref)
}

/// Returns `None` for a folder that holds no levels, such as one of songs or models.
fn pack_row(game: &Game, path: &Path, hint: &str) -> Option<MenuRow> {
    let pack = match game.listings.pack(path) {
        Ok(pack) => pack,
        Err(error) if error.is_empty_pack() && !is_zip(path) => return None,
        Err(error) => {
            let (path, reason) = (path.to_owned(), first_line(&error.into()));
            let name = file_stem(&path);
            let row = MenuRow::submenu(&name.clone(), move |_| {
                let problem = MenuRow::disabled("It cannot be opened").hint(&reason);
                MenuPage::with_back_row(&name, [problem, remove_row(&name, &path)])
            });
            return Some(row.value("Broken").hint(hint));
        }
    };
    let count = pack.levels.len();
    let page = pack_page(pack.clone());
    let row = MenuRow::new(&pack.name, move |_| MenuAction::Open(page.clone()))
        .value(&format!("{count} level{}", if count == 1 { "" } else { "s" }))
        .hint(hint)
        .card(Some(pack_card(game, &pack)));
    Some(row.backdrop(first_level(&pack)))
}

fn first_line(failure: &Failure) -> String {
    match failure {
        Failure::InvalidFile(report) => String::from_iter(
            report.errors().take(1).map(|it| format!("{}: {}", it.file, it.message)),
        ),
        other => other.to_string(),
    }
}

fn first_level(pack: &Pack) -> LevelRef {
    LevelRef::File(pack.levels[0].path.clone())
}

fn pack_card(game: &Game, pack: &Pack) -> Card {
    let score_of = |level: &ListedLevel| {
        (level.name.clone(), best_score(game, &level.score_id).unwrap_or("-".to_owned()))
    };
    let listing = Listing {
        title: pack.name.clone(),
        pictured_level: Some(first_level(pack)),
        credits: pack.credits.clone(),
        facts: pack.levels.iter().map(score_of).collect(),
    };
    listing.into_card(game)
}

pub fn pack_page(opened: Rc<Pack>) -> PageBuilder {
    Rc::new(move |game| {
        // A designer may be at work on the pack, and editing a level gives it new scores.
        let pack = game.listings.pack(&opened.path).unwrap_or_else(|_| opened.clone());
        let mut rows = Vec::from_iter(pack.levels.iter().map(|level| level_row(game, level)));
        if DOWNLOAD.is_some() && is_zip(&pack.path) {
            let path = pack.path.clone();
            rows.push(MenuRow::new("Download the pack", move |game| {
                stay_after(game, sharing::download_file(&path))
            }));
        }
        if is_in_levels_folder(game, &pack.path) {
            rows.push(remove_row(&pack.name, &pack.path));
        }
        MenuPage {
            card: Some(pack_card(game, &pack)),
            backdrop: Some(first_level(&pack)),
            ..MenuPage::with_back_row(&pack.name, rows)
        }
    })
}

pub fn is_in_levels_folder(game: &Game, path: &Path) -> bool {
    path.parent() == Some(&game.data_folder.levels_folder())
}

/// A row for the page of a pack or a level that is directly in the player's levels folder.
pub fn remove_row(name: &str, path: &Path) -> MenuRow {
    let warning = if IS_BROWSER || is_zip(path) {
        "It is deleted. Your scores are kept, in case you add it again."
    } else {
        "It is moved out of the levels folder. Your scores are kept."
    };
    let (path, removed) = (path.to_owned(), format!("Removed {name}"));
    removal_row(name, warning, 1, move |game| {
        Ok(match remove_from_levels(&path, &game.data_folder)? {
            Some(new_path) => format!("{removed}, which is now {}", new_path.display()),
            None => removed.clone(),
        })
    })
}

fn paste_link_row() -> MenuRow {
    let row = MenuRow::new("Paste a link", |game| {
        match Link::read(&pasted_text().unwrap_or_default(), &game.library) {
            Ok(link) => MenuAction::Open(link_page(link)),
            Err(reason) => stay_after(game, Err(Failure::CheckFailed(reason))),
        }
    });
    row.hint("Opens the level or the run in a link that you have copied.")
}
