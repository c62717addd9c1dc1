//! `phasewing map`

use std::path::PathBuf;

use super::options::{Context, keep_apart, named_as};
use super::output::{print, progress};
use crate::content::reader::printable;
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

pub fn run(arguments: &Arguments, context: &Context) -> Result<(), Failure> {
    keep_apart(&arguments.level, Some(&arguments.out))?;
    named_as("svg", Some(&arguments.out))?;
    let setup = context.load(&arguments.level)?;
    let bar = progress("solving", setup.level.last_beat() as u64);
    let solution =
        (!arguments.no_route).then(|| solve(&setup, |beat| bar.set_position(beat as u64)));
    bar.finish_and_clear();
    write_atomically(&arguments.out, crate::map::draw(&setup, solution.as_ref()).as_bytes())?;
    let verdict = solution
        .map(|solution| format!("; {}", solution.verdict(&setup.level)))
        .unwrap_or_default();
    print(printable(&format!("wrote {}{verdict}", arguments.out.display())))
}
