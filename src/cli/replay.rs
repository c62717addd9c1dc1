//! `phasewing replay` shows a replay in a window, verifies it, or reports what happened in it.

use std::path::PathBuf;
use std::sync::Arc;

use serde_json::json;

use super::options::{CommandContext, check_output_path, parse_non_negative};
use super::output::{print, print_json, progress_bar};
use crate::content::TICKS_PER_SECOND;
use crate::event_log::write_event_log;
use crate::failure::{Failure, print_error};
use crate::replay::{Replay, ReplayVerdict};
use crate::screens::ReplayViewer;
use crate::smoke::write_scenario;
use crate::storage::stream_atomically;

#[derive(clap::Args)]
pub struct Arguments {
    /// A replay, or a link to a run
    file: PathBuf,
    /// Play its inputs again with no window, and compare
    #[arg(long)]
    verify: bool,
    /// Start watching at this beat
    #[arg(long, value_name = "BEAT", value_parser = parse_non_negative)]
    #[arg(conflicts_with_all = ["verify", "events", "scenario", "json"])]
    from: Option<f64>,
    /// Write what happened as JSON Lines, with no window
    #[arg(long, value_name = "FILE")]
    events: Option<PathBuf>,
    /// Write the run as a scenario that passes, with its level beside it
    #[arg(long, value_name = "OUT")]
    scenario: Option<PathBuf>,
    /// Print the result as JSON, with no window. Without --verify, it is the result as recorded
    #[arg(long)]
    pub json: bool,
}

pub fn run(arguments: &Arguments, context: CommandContext) -> Result<(), Failure> {
    check_output_path(arguments.events.as_deref(), "jsonl", &[&arguments.file])?;
    let replay = match context.read_link(&arguments.file)? {
        Some(link) => link.run.ok_or_else(|| {
            Failure::CannotRun(
                "this link holds a level and no run; `phasewing play` flies it".into(),
            )
        })?,
        None => Arc::new(Replay::open(&arguments.file, &context.library)?),
    };
    if let Some(path) = &arguments.events {
        stream_atomically(path, |out| write_event_log(&replay, out))?;
    }
    if let Some(path) = &arguments.scenario
        && !write_scenario(&replay, path, &context.library)?
    {
        print_error(
            "note: under this game's rules and data the inputs give another run than was \
             recorded, and the scenario expects that one",
        );
    }
    if arguments.verify {
        return verify(&replay, arguments.json);
    }
    if arguments.json {
        return print_json(&json!(replay.report));
    }
    if arguments.events.is_some() || arguments.scenario.is_some() {
        return print(replay.report.summary());
    }

    let start_beat = arguments.from.unwrap_or(0.0);
    let end_beat = replay.level.track.beat_at_tick(replay.last_tick());
    if start_beat > end_beat {
        return Err(Failure::CannotRun(format!(
            "--from {start_beat} is past the replay's end, at beat {end_beat:.1}"
        )));
    }
    Err(crate::app::run(context.options, context.library, move |game| {
        Ok(Box::new(ReplayViewer::new(game, replay, start_beat)?))
    }))
}

/// Verifies the replay and prints the verdict. The command passes only if the replay matches.
fn verify(replay: &Replay, as_json: bool) -> Result<(), Failure> {
    let seconds = f64::from(replay.last_tick() - replay.first_tick()) / TICKS_PER_SECOND;
    let bar = progress_bar("verifying", seconds as u64);
    let (verdict, report) = replay.verify(|second| bar.set_position(second.into()));
    drop(bar);

    if as_json {
        let mut document = json!(report);
        document["level"] = json!(replay.level.name);
        document["verified"] = json!(verdict == ReplayVerdict::Matches);
        document["rules_differ"] = json!(verdict == ReplayVerdict::OtherRules);
        document["first_differing_second"] = match verdict {
            ReplayVerdict::Differs { second } => json!(second),
            _ => json!(null),
        };
        print_json(&document)?;
    } else {
        print(replay.describe_verdict(&verdict, &report))?;
    }
    Failure::unless_passed(verdict == ReplayVerdict::Matches)
}
