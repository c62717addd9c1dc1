//! `phasewing edit`

use std::path::PathBuf;

use super::options::Context;
use crate::editor::NEW_LEVEL;
use crate::editor_ui::{Editor, Opened};
use crate::failure::Failure;
use crate::storage::LevelRef;

#[derive(clap::Args)]
pub struct Arguments {
    /// A level file, which need not exist yet. A built-in level's id opens a copy, as ID.toml
    file: PathBuf,
}

pub fn run(arguments: &Arguments, context: Context) -> Result<(), Failure> {
    let opened = match context.find(&arguments.file) {
        LevelRef::File(path) => Opened::new(&path, NEW_LEVEL, &context.library)?,
        built_in => {
            let copy = PathBuf::from(format!("{}.toml", built_in.name()));
            Opened::new(&copy, &built_in.source(&context.library)?.text, &context.library)?
        }
    };
    Err(crate::app::run(context.options, context.library, |game| {
        Ok(Box::new(Editor::new(game, opened)))
    }))
}
