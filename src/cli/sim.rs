//! `phasewing sim`

use std::path::PathBuf;

use super::options::{Context, keep_apart, named_as};
use super::output::{print, print_json, progress};
use crate::failure::{Failure, tell};
use crate::pilot::{PilotKind, fly};
use crate::sim::{Outcome, Sim};
use crate::smoke::describe_hits;

#[derive(clap::Args)]
pub struct Arguments {
    /// A level file, or a built-in level's id
    level: PathBuf,
    /// Who flies
    #[arg(long, value_enum, ignore_case = true, default_value = "auto")]
    pilot: PilotKind,
    /// Save the run as a replay
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
}

pub fn run(arguments: &Arguments, context: &Context) -> Result<(), Failure> {
    keep_apart(&arguments.level, arguments.record.as_deref())?;
    named_as("replay", arguments.record.as_deref())?;
    let setup = context.load(&arguments.level)?;
    let (mut sim, bar) =
        (Sim::new(setup.clone()), progress("flying", setup.level.last_beat() as u64));
    let inputs = fly(&mut sim, &mut *arguments.pilot.hire(setup.seed), |sim| {
        bar.set_position(sim.now().beat as u64)
    });
    drop(bar);
    if let Some(path) = &arguments.record {
        context.record(path, &setup, &inputs)?;
    }
    let report = sim.report();
    if report.hits > 0 && !arguments.json {
        describe_hits(&setup, &inputs).into_iter().for_each(tell);
    }
    if arguments.json { print_json(&serde_json::json!(report)) } else { print(report.summary()) }?;
    Failure::unless(report.outcome == Some(Outcome::Cleared))
}
