//! `phasewing map`

use std::path::PathBuf;

use super::options::{CommandContext, check_extension, check_not_overwriting};
use super::output::{print, progress_bar};
use crate::content::reader::sanitize_for_terminal;
use crate::failure::Failure;
use crate::pilot::solve;
use crate::storage::write_atomically;

#[derive(clap::Args)]
pub struct Arguments {
    /// A level file, or a built-in level's id
    level: PathBuf,
    /// The SVG file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Leave out the solver's route, which takes most of the time
    #[arg(long)]
    no_route: bool,
}

pub fn run(arguments: &Arguments, context: &CommandContext) -> Result<(), Failure> {
    check_not_overwriting(&arguments.level, Some(&arguments.out))?;
    check_extension("svg", Some(&arguments.out))?;
    let setup = context.load_setup(&arguments.level)?;
    let bar = progress_bar("solving", setup.level.last_beat() as u64);
    let solution =
        (!arguments.no_route).then(|| solve(&setup, |beat| bar.set_position(beat as u64)));
    bar.finish_and_clear();
    write_atomically(&arguments.out, crate::map::render_svg(&setup, solution.as_ref()).as_bytes())?;
    let verdict = solution
        .map(|solution| format!("; {}", solution.summary(&setup.level)))
        .unwrap_or_default();
    print(sanitize_for_terminal(&format!("wrote {}{verdict}", arguments.out.display())))
}
