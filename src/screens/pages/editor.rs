//! Choosing what to edit.

use std::path::{Path, PathBuf};

use super::files::{own_level_files, stem};
use crate::editor::NEW_LEVEL;
use crate::editor_ui::{Editor, Opened};
use crate::failure::Failure;
use crate::screens::Game;
use crate::screens::menu::{Row, Sheet, Turn};
use crate::storage::LevelRef;

pub fn editor(game: &Game) -> Sheet {
    let hint = format!("Levels are saved in {}", game.home.levels().display());
    let new = Row::new("New level", |game| edit(game, &unused_path(game, "my-level"), NEW_LEVEL))
        .hint(&hint);
    let copy = Row::opens("Copy a stage", stages)
        .hint("See how a built-in stage is made, and make it your own.");
    let own = own_level_files(game).into_iter().map(|path| {
        let backdrop = Some(LevelRef::File(path.clone()));
        let mut row = Row::new(&stem(&path), move |game| edit(game, &path, NEW_LEVEL)).hint(&hint);
        row.backdrop = backdrop;
        row
    });
    Sheet::nested("Editor", [new, copy].into_iter().chain(own))
}

fn stages(game: &Game) -> Sheet {
    let rows = game.campaign.iter().map(|stage| {
        let (id, backdrop) = (stage.id.clone(), Some(LevelRef::BuiltIn(stage.id.clone())));
        let copy = move |game: &mut Game| match game.library.level_source(&id) {
            Ok(source) => edit(game, &unused_path(game, &format!("my-{id}")), &source.text),
            Err(report) => game.go_or_tell(Err::<Editor, _>(Failure::from(report))).into(),
        };
        let mut row = Row::new(&stage.name, copy).hint(&stage.about);
        row.backdrop = backdrop;
        row
    });
    Sheet::nested("Copy a stage", rows)
}

fn unused_path(game: &Game, stem: &str) -> PathBuf {
    let names = (1..).map(|number| {
        if number == 1 { format!("{stem}.toml") } else { format!("{stem}-{number}.toml") }
    });
    names.map(|name| game.home.levels().join(name)).find(|path| !path.exists()).unwrap_or_default()
}

fn edit(game: &mut Game, path: &Path, if_missing: &str) -> Turn {
    let editor =
        Opened::new(path, if_missing, &game.library).map(|opened| Editor::new(game, opened));
    game.go_or_tell(editor.map(Editor::returning_to_lobby)).into()
}
