//! `phasewing pack` checks a folder of levels, and writes it as a zip with all that they use.

use std::path::{Path, PathBuf};

use super::check::check_plainly;
use super::options::{CommandContext, check_extension};
use super::output::print;
use crate::content::reader::{MAX_FILE_BYTES, SourceFile, sanitize_for_terminal};
use crate::content::scenario::Scenario;
use crate::failure::Failure;
use crate::storage::{Pack, is_zip, read_at_most, write_atomically};

#[derive(clap::Args)]
pub struct Arguments {
    /// A folder of levels
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The zip to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

pub fn run(arguments: &Arguments, context: &CommandContext) -> Result<(), Failure> {
    let Arguments { folder, out } = arguments;
    check_extension("zip", Some(out))?;
    if !is_zip(out) {
        let message = format!("{} has to end in .zip for the game to know it", out.display());
        return Err(Failure::CannotRun(message));
    }
    if !folder.is_dir() {
        return Err(Failure::CannotRun(format!("{} is not a folder", folder.display())));
    }

    let pack = Pack::open(folder)?;
    let levels = pack.levels.iter().map(|level| &level.path);
    check_plainly(levels.chain(pack.scenarios()).cloned().collect(), context)?;
    pack.scenarios().try_for_each(|scenario| check_level_is_packed(scenario, &pack))?;

    let bytes = pack.to_zip()?;
    write_atomically(out, &bytes)?;
    let used = pack.used_files();
    for file in pack.files.iter().filter(|file| !used.contains(*file) && !is_zip(file)) {
        print(sanitize_for_terminal(&format!(
            "{}: left out, as no level uses it",
            file.display()
        )))?;
    }
    let (count, kibibytes) = (used.len(), bytes.len().div_ceil(1 << 10));
    let files = if count == 1 { "file" } else { "files" };
    print(sanitize_for_terminal(&format!(
        "wrote {}: {count} {files}, {kibibytes} KiB",
        out.display()
    )))
}

/// A scenario can name a level anywhere on its designer's disk, which no player will have.
fn check_level_is_packed(scenario: &Path, pack: &Pack) -> Result<(), Failure> {
    let bytes = read_at_most(scenario, MAX_FILE_BYTES)?;
    let name = Scenario::read(&SourceFile::decode("", &bytes)?)?.file.level.value;
    // Anything that is not a file is a built-in level, since the scenario has been checked.
    let Ok(level) = scenario.with_file_name(&name).canonicalize() else { return Ok(()) };
    let is_level = |file: &PathBuf| file.canonicalize().is_ok_and(|file| file == level);
    if Path::new(&name).is_relative() && (level.is_dir() || pack.files.iter().any(is_level)) {
        return Ok(());
    }
    Err(Failure::CheckFailed(format!(
        "{} names {name}, which is not in the pack",
        scenario.display()
    )))
}
