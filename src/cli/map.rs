//! `phasewing map` draws a level as an SVG picture.

use std::path::PathBuf;

use super::options::{CommandContext, check_output_path};
use super::output::{print, progress_bar};
use crate::content::reader::sanitize_for_terminal;
use crate::failure::Failure;
use crate::pilot::{Route, solve_route};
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
    /// Draw this route through the forks: a flag to set, `no:FLAG` to leave one unset, or several
    /// of those with commas between
    #[arg(long, value_name = "FLAGS", conflicts_with = "no_route")]
    route: Option<String>,
}

pub fn run(arguments: &Arguments, context: &CommandContext) -> Result<(), Failure> {
    check_output_path(Some(&arguments.out), "svg", &[&arguments.level])?;
    let setup = context.load_setup(&arguments.level)?;
    let route = match &arguments.route {
        Some(name) => Route::parse(name, &setup.level)
            .map_err(|message| Failure::CannotRun(format!("--route: {message}")))?,
        None => Route::default(),
    };

    let bar = progress_bar("solving", setup.level.last_beat() as u64);
    let solution = (!arguments.no_route)
        .then(|| solve_route(&setup, route, |beat| bar.set_position(beat as u64)));
    bar.finish_and_clear();

    let svg = crate::map::render_svg(&setup, solution.as_ref(), &[]);
    write_atomically(&arguments.out, svg.as_bytes())?;

    let mut message = format!("wrote {}", arguments.out.display());
    if let Some(solution) = solution {
        message += &format!("; {}", solution.verdict(&setup.level));
    }
    print(sanitize_for_terminal(&message))
}
