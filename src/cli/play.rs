//! `phasewing play`

use std::path::PathBuf;

use super::options::{Context, keep_apart, named_as, not_negative, within};
use crate::failure::{Failure, tell};
use crate::screens::{Flight, FlightPlan};

#[derive(clap::Args)]
pub struct Arguments {
    /// A level file, or a built-in level's id
    level: PathBuf,
    /// Start at this beat. Such a run is never kept as the best
    #[arg(long, value_name = "BEAT", value_parser = not_negative, default_value_t = 0.0)]
    from: f64,
    /// Let the autopilot fly
    #[arg(long)]
    autopilot: bool,
    /// Save the latest run as a replay
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Exit when the run ends, with status 0 only if it was cleared
    #[arg(long)]
    once: bool,
}

pub fn run(arguments: Arguments, context: Context) -> Result<(), Failure> {
    let Arguments { level, from, autopilot, record, once } = arguments;
    keep_apart(&level, record.as_deref())?;
    named_as("replay", record.as_deref())?;
    let (seed, difficulty) = (context.options.seed, context.options.difficulty);
    let plan =
        FlightPlan { level: context.find(&level), seed, difficulty, from, autopilot, record, once };
    let watch = plan.watch();
    let (level, warnings) = plan.level.load(&context.library)?;
    within(from, &level)?;
    if !warnings.diagnostics.is_empty() {
        tell(warnings);
    }
    Err(crate::app::run(context.options, context.library, |game| {
        Ok(Box::new(Flight::new(game, plan, level, watch)))
    }))
}
