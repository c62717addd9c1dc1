//! The pages and rows that open the level editor: on a new level, on a file, or on a copy of any
//! level.

use std::path::{Path, PathBuf};

use super::open_file_row;
use super::your_levels::loose_levels;
use crate::editor::NEW_LEVEL_TEXT;
use crate::editor_ui::{Editor, OpenedLevel};
use crate::failure::Failure;
use crate::platform::IS_BROWSER;
use crate::screens::menu::{MenuPage, MenuRow};
use crate::screens::sharing::file_name_part;
use crate::screens::{Game, Transition};
use crate::storage::{
    LevelRef, exists, file_holds, file_stem, folders_in, unused_path, write_atomically,
};

pub fn editor(game: &Game) -> MenuPage {
    let folder = game.data_folder.levels_folder();
    let place = if IS_BROWSER { "this browser".into() } else { folder.to_string_lossy() };
    let folder_hint = format!("Levels are saved in {place}");
    let mut rows = vec![
        MenuRow::new("New level", |game| {
            let path =
                unused_path(&game.data_folder.levels_folder(), "my-level", ".toml", |_| false);
            open_editor(game, &path, NEW_LEVEL_TEXT).into()
        })
        .hint(&folder_hint),
        MenuRow::submenu("Copy a stage", stages_to_copy)
            .hint("See how a built-in stage is made, and make it your own."),
    ];
    rows.extend(
        open_file_row(game)
            .map(|row| row.hint("Choose a level, together with any files that it uses.")),
    );

    let folder_packs =
        folders_in(&folder).into_iter().filter_map(|it| game.listings.pack(&it).ok());
    let in_folders = folder_packs.flat_map(|pack| pack.levels.clone());
    for level in loose_levels(game).into_iter().chain(in_folders) {
        let path = level.path.clone();
        let row = MenuRow::new(&file_stem(&path), move |game| open_file(game, &path).into());
        rows.push(row.value(&level.name).hint(&folder_hint).backdrop(LevelRef::File(level.path)));
    }
    MenuPage { on_level_dropped: Some(open_file), ..MenuPage::with_back_row("Editor", rows) }
}

fn stages_to_copy(game: &Game) -> MenuPage {
    let rows = game.campaign.stages.iter().map(|stage| {
        let level_ref = LevelRef::BuiltIn(stage.id.clone());
        copy_row(&stage.name, level_ref.clone()).hint(&stage.about).backdrop(level_ref)
    });
    MenuPage::with_back_row("Copy a stage", rows)
}

/// There is no row for an endless track, which is hours long.
pub fn edit_a_copy_row(level_ref: &LevelRef) -> Option<MenuRow> {
    let row = copy_row("Edit a copy", level_ref.clone());
    let row = row.hint("Opens the editor on a copy of the level, with its own files.");
    (!matches!(level_ref, LevelRef::Endless(_))).then_some(row)
}

fn copy_row(label: &str, level_ref: LevelRef) -> MenuRow {
    MenuRow::new(label, move |game| match prepare_copy(game, &level_ref) {
        Ok((path, text)) => open_editor(game, &path, &text).into(),
        Err(failure) => game.switch_or_show_error(Err::<Editor, _>(failure)).into(),
    })
}

/// Chooses where a copy of a level goes, and returns that with its text. A level that has files of
/// its own gets a folder, and they are copied there now. The level itself waits to be saved.
fn prepare_copy(game: &Game, level_ref: &LevelRef) -> Result<(PathBuf, String), Failure> {
    let (level, _warnings) =
        level_ref.load_without_music(&level_ref.source(&game.library)?, &game.library)?;
    let mut text = level.source.text.to_string();
    let mut files =
        Vec::from_iter(level.own_files.iter().map(|(name, it)| (name.to_owned(), it.to_vec())));
    if let Some(music) = &level.music.file {
        match level_ref.read_music(&level) {
            Some(bytes) => files.push((music.path.value.clone(), bytes)),
            // A link holds no song, and a level that names a missing one could not be flown.
            None => text = crate::editor::without_music(&text),
        }
    }

    let levels = game.data_folder.levels_folder();
    let name = if let LevelRef::BuiltIn(id) = level_ref { id } else { &level.name };
    let stem = format!("my-{}", file_name_part(name));
    if files.is_empty() {
        return Ok((unused_path(&levels, &stem, ".toml", |_| false), text));
    }
    // A folder that an earlier copy was never saved in is used again.
    let level_name = format!("{stem}.toml");
    let is_unsaved_copy = |folder: &Path| {
        let is_same = |(name, bytes): &(String, Vec<u8>)| file_holds(&folder.join(name), bytes);
        !exists(&folder.join(&level_name)) && files.iter().all(is_same)
    };
    let folder = unused_path(&levels, &stem, "", is_unsaved_copy);
    for (name, bytes) in &files {
        write_atomically(&folder.join(name), bytes)?;
    }
    Ok((folder.join(level_name), text))
}

fn open_file(game: &mut Game, path: &Path) -> Transition {
    open_editor(game, path, NEW_LEVEL_TEXT)
}

/// Opens the editor on the file at `path`, or on `text_if_missing` if there is no such file yet.
fn open_editor(game: &mut Game, path: &Path, text_if_missing: &str) -> Transition {
    let editor = OpenedLevel::new(path, text_if_missing, &game.library)
        .map(|opened| Editor::new(game, opened).with_exit_to_title());
    game.switch_or_show_error(editor)
}
