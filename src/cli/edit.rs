//! `phasewing edit` opens a level in the editor.

use std::path::PathBuf;

use super::options::CommandContext;
use crate::editor::NEW_LEVEL_TEXT;
use crate::editor_ui::{Editor, OpenedLevel};
use crate::failure::Failure;
use crate::storage::LevelRef;

#[derive(clap::Args)]
pub struct Arguments {
    /// A level file, which need not exist yet. A built-in level's id opens a copy, as ID.toml
    file: PathBuf,
}

pub fn run(arguments: &Arguments, context: CommandContext) -> Result<(), Failure> {
    let library = &context.library;
    // The text is used only if the file does not exist yet.
    let level = match context.find_level(&arguments.file) {
        LevelRef::File(path) => OpenedLevel::new(&path, NEW_LEVEL_TEXT, library)?,
        built_in => {
            let copy_path = PathBuf::from(format!("{}.toml", built_in.name()));
            OpenedLevel::new(&copy_path, &built_in.source(library)?.text, library)?
        }
    };
    Err(crate::app::run(context.options, context.library, |game| {
        Ok(Box::new(Editor::new(game, level)))
    }))
}
