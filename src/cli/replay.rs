//! `phasewing replay`

use std::path::PathBuf;
use std::sync::Arc;

use serde_json::json;

use super::options::{CommandContext, parse_non_negative};
use super::output::{print, print_json, progress_bar};
use crate::failure::Failure;
use crate::replay::{Replay, ReplayVerdict};
use crate::screens::ReplayViewer;

#[derive(clap::Args)]
pub struct Arguments {
    /// A replay
    file: PathBuf,
    /// Play its inputs again with no window, and compare
    #[arg(long)]
    verify: bool,
    /// Start watching at this beat
    #[arg(long, value_name = "BEAT", value_parser = parse_non_negative, conflicts_with_all = ["verify", "json"])]
    from: Option<f64>,
    /// Print the result as JSON, with no window. Without --verify, it is the result as recorded
    #[arg(long)]
    pub json: bool,
}

pub fn run(arguments: &Arguments, context: CommandContext) -> Result<(), Failure> {
    let replay = Arc::new(Replay::open(&arguments.file, &context.library)?);
    if arguments.verify {
        return verify(&replay, arguments.json);
    }
    if arguments.json {
        return print_json(&json!(replay.report));
    }
    let (from, end) =
        (arguments.from.unwrap_or(0.0), replay.level.track.beat_at_tick(replay.last_tick()));
    if from > end {
        return Err(Failure::CannotRun(format!(
            "--from {from} is past the replay's end, at beat {end:.1}"
        )));
    }
    Err(crate::app::run(context.options, context.library, move |game| {
        Ok(Box::new(ReplayViewer::new(game, replay, from)?))
    }))
}

fn verify(replay: &Replay, as_json: bool) -> Result<(), Failure> {
    let bar = progress_bar("verifying", u64::from((replay.last_tick() - replay.first_tick()) / 60));
    let (verdict, report) = replay.verify(|second| bar.set_position(second.into()));
    drop(bar);
    let differs = if let ReplayVerdict::Differs { second } = verdict { Some(second) } else { None };
    if as_json {
        let mut document = json!(report);
        document["level"] = json!(replay.level.name);
        document["verified"] = json!(verdict == ReplayVerdict::Matches);
        document["rules_differ"] = json!(verdict == ReplayVerdict::OtherRules);
        document["first_differing_second"] = json!(differs);
        print_json(&document)?;
    } else {
        print(replay.describe_verdict(&verdict, &report))?;
    }
    Failure::unless_passed(verdict == ReplayVerdict::Matches)
}
