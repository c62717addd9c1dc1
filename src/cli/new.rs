//! `phasewing new` writes a commented starter level.

use std::path::PathBuf;

use super::options::check_extension;
use super::output::print;
use crate::content::reader::sanitize_for_terminal;
use crate::content::scenario::is_scenario;
use crate::failure::Failure;
use crate::storage::write_new;

const STARTER_LEVEL: &str = include_str!("starter.toml");

#[derive(clap::Args)]
pub struct Arguments {
    /// The level file to write. It must not exist yet
    file: PathBuf,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let path = arguments.file.display();
    if is_scenario(&arguments.file) {
        return Err(Failure::CannotRun(format!(
            "this writes a level, and {path} is the name of a scenario"
        )));
    }
    check_extension("toml", Some(&arguments.file))?;
    match write_new(&arguments.file, STARTER_LEVEL.as_bytes()) {
        Err(_) if arguments.file.exists() => {
            Err(Failure::CannotRun(format!("{path} already exists, and was left as it is")))
        }
        Err(error) => Err(error.into()),
        Ok(()) => print(sanitize_for_terminal(&format!(
            "wrote {path}; `phasewing play {path}` flies it, and reloads as you save"
        ))),
    }
}
