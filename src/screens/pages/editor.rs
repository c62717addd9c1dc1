//! The pages that open the level editor: on a new level, a copy of a stage, or an existing file.

use std::path::{Path, PathBuf};

use super::files::{custom_level_files, file_stem};
use crate::editor::NEW_LEVEL_TEXT;
use crate::editor_ui::{Editor, OpenedLevel};
use crate::failure::Failure;
use crate::screens::Game;
use crate::screens::menu::{MenuAction, MenuPage, MenuRow};
use crate::storage::LevelRef;

pub fn editor(game: &Game) -> MenuPage {
    let folder_hint = format!("Levels are saved in {}", game.data_folder.levels_folder().display());
    let mut rows = vec![
        MenuRow::new("New level", |game| {
            open_editor(game, &unused_level_path(game, "my-level"), NEW_LEVEL_TEXT)
        })
        .hint(&folder_hint),
        MenuRow::submenu("Copy a stage", stages_to_copy)
            .hint("See how a built-in stage is made, and make it your own."),
    ];
    for path in custom_level_files(game) {
        let level = LevelRef::File(path.clone());
        let row =
            MenuRow::new(&file_stem(&path), move |game| open_editor(game, &path, NEW_LEVEL_TEXT));
        rows.push(row.hint(&folder_hint).backdrop(level));
    }
    MenuPage::with_back_row("Editor", rows)
}

fn stages_to_copy(game: &Game) -> MenuPage {
    let rows = game.campaign.stages.iter().map(|stage| {
        let stage_id = stage.id.clone();
        MenuRow::new(&stage.name, move |game| edit_copy_of_stage(game, &stage_id))
            .hint(&stage.about)
            .backdrop(LevelRef::BuiltIn(stage.id.clone()))
    });
    MenuPage::with_back_row("Copy a stage", rows)
}

fn edit_copy_of_stage(game: &mut Game, stage_id: &str) -> MenuAction {
    let path = unused_level_path(game, &format!("my-{stage_id}"));
    match game.library.level_source(stage_id) {
        Ok(source) => open_editor(game, &path, &source.text),
        Err(report) => game.switch_or_show_error(Err::<Editor, _>(Failure::from(report))).into(),
    }
}

/// The first of `STEM.toml`, `STEM-2.toml` and so on that is not in the player's levels folder.
fn unused_level_path(game: &Game, stem: &str) -> PathBuf {
    let folder = game.data_folder.levels_folder();
    let mut path = folder.join(format!("{stem}.toml"));
    let mut number = 1;
    while path.exists() {
        number += 1;
        path = folder.join(format!("{stem}-{number}.toml"));
    }
    path
}

/// Opens the editor on the file at `path`, or on `text_if_missing` if there is no such file yet.
fn open_editor(game: &mut Game, path: &Path, text_if_missing: &str) -> MenuAction {
    let editor = OpenedLevel::new(path, text_if_missing, &game.library)
        .map(|opened| Editor::new(game, opened).with_exit_to_title());
    game.switch_or_show_error(editor).into()
}
