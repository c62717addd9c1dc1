//! Choosing what to edit.

use std::path::{Path, PathBuf};

use super::files::{file_stem, own_level_files};
use crate::editor::NEW_LEVEL_TEXT;
use crate::editor_ui::{Editor, OpenedLevel};
use crate::failure::Failure;
use crate::screens::Game;
use crate::screens::menu::{MenuAction, MenuPage, MenuRow};
use crate::storage::LevelRef;

pub fn editor(game: &Game) -> MenuPage {
    let hint = format!("Levels are saved in {}", game.home.levels_folder().display());
    let new = MenuRow::new("New level", |game| {
        edit(game, &unused_path(game, "my-level"), NEW_LEVEL_TEXT)
    })
    .hint(&hint);
    let copy = MenuRow::submenu("Copy a stage", stages)
        .hint("See how a built-in stage is made, and make it your own.");
    let own = own_level_files(game).into_iter().map(|path| {
        let backdrop = Some(LevelRef::File(path.clone()));
        let mut row =
            MenuRow::new(&file_stem(&path), move |game| edit(game, &path, NEW_LEVEL_TEXT))
                .hint(&hint);
        row.backdrop = backdrop;
        row
    });
    MenuPage::with_back_row("Editor", [new, copy].into_iter().chain(own))
}

fn stages(game: &Game) -> MenuPage {
    let rows = game.campaign.iter().map(|stage| {
        let (id, backdrop) = (stage.id.clone(), Some(LevelRef::BuiltIn(stage.id.clone())));
        let copy = move |game: &mut Game| match game.library.level_source(&id) {
            Ok(source) => edit(game, &unused_path(game, &format!("my-{id}")), &source.text),
            Err(report) => {
                game.switch_or_show_error(Err::<Editor, _>(Failure::from(report))).into()
            }
        };
        let mut row = MenuRow::new(&stage.name, copy).hint(&stage.about);
        row.backdrop = backdrop;
        row
    });
    MenuPage::with_back_row("Copy a stage", rows)
}

fn unused_path(game: &Game, stem: &str) -> PathBuf {
    let names = (1..).map(|number| {
        if number == 1 { format!("{stem}.toml") } else { format!("{stem}-{number}.toml") }
    });
    names
        .map(|name| game.home.levels_folder().join(name))
        .find(|path| !path.exists())
        .unwrap_or_default()
}

fn edit(game: &mut Game, path: &Path, if_missing: &str) -> MenuAction {
    let editor =
        OpenedLevel::new(path, if_missing, &game.library).map(|opened| Editor::new(game, opened));
    game.switch_or_show_error(editor.map(Editor::with_exit_to_title)).into()
}
