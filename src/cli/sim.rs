//! `phasewing sim` has a built-in pilot fly one run with no window, and prints the result.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::options::{CommandContext, check_output_path};
use super::output::{print, print_json, progress_bar};
use super::start_options::FlagOptions;
use crate::event_log::write_event_log;
use crate::failure::{Failure, print_error};
use crate::pilot::{PilotKind, fly_to_end};
use crate::replay::Replay;
use crate::sim::{Outcome, Sim};
use crate::smoke::describe_hits;
use crate::storage::stream_atomically;

#[derive(clap::Args)]
pub struct Arguments {
    /// A level file, or a built-in level's id
    level: PathBuf,
    /// Who flies
    #[arg(long, value_enum, ignore_case = true, default_value = "auto")]
    pilot: PilotKind,
    #[command(flatten)]
    flags: FlagOptions,
    /// Save the run as a replay
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Write what happened as JSON Lines
    #[arg(long, value_name = "FILE")]
    events: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
}

pub fn run(arguments: &Arguments, context: &CommandContext) -> Result<(), Failure> {
    check_output_path(arguments.record.as_deref(), "replay", &[&arguments.level])?;
    check_output_path(arguments.events.as_deref(), "jsonl", &[&arguments.level])?;
    if let (Some(record), Some(events)) = (&arguments.record, &arguments.events)
        && resolve_folder(record) == resolve_folder(events)
    {
        let message = "--record and --events name the same file; give each its own";
        return Err(Failure::CannotRun(message.to_owned()));
    }
    let mut setup = context.load_setup(&arguments.level)?;
    setup.start.flags = arguments.flags.in_level(&setup.level)?;

    let mut sim = Sim::new(setup.clone());
    let mut pilot = arguments.pilot.create(setup.seed);
    let bar = progress_bar("flying", setup.level.last_beat() as u64);
    let inputs = fly_to_end(&mut sim, &mut *pilot, |sim| bar.set_position(sim.now().beat as u64));
    drop(bar);

    if let Some(path) = &arguments.record {
        context.save_replay(path, &setup, &inputs)?;
    }
    if let Some(path) = &arguments.events {
        let replay = Arc::new(Replay::from_inputs(&sim, &inputs, context.library.clone()));
        stream_atomically(path, |out| write_event_log(&replay, out))?;
    }

    let report = sim.report();
    if arguments.json {
        print_json(&serde_json::json!(report))?;
    } else {
        // Describing the hits simulates the run again, so it is skipped if there were none.
        if report.hits > 0 {
            describe_hits(&setup, &inputs).into_iter().for_each(print_error);
        }
        print(report.summary())?;
    }
    Failure::unless_passed(report.outcome == Some(Outcome::Cleared))
}

/// Spells a path in one way, so that two can be compared even if neither file exists yet.
fn resolve_folder(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or(path.to_owned());
    let resolved = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    resolved().unwrap_or(path)
}
