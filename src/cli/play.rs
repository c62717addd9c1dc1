//! `phasewing play` flies one level in a window, skipping the menus.

use std::path::PathBuf;
use std::rc::Rc;

use super::options::{CommandContext, check_output_path, check_start_beat, parse_non_negative};
use super::songs::compose;
use super::start_options::StartOptions;
use crate::composer::SongRequest;
use crate::failure::{Failure, print_error};
use crate::profile::CampaignRun;
use crate::screens::{
    FlightPlan, FlightScreen, FlightStart, LaunchOptions, PageBuilder, TitleScreen, link_page,
    pack_page,
};
use crate::storage::{LevelRef, Pack, is_pack, is_song};

#[derive(clap::Args)]
pub struct Arguments {
    /// A level file, a built-in level's id, a pack, a link, or a song to make a level from
    level: PathBuf,
    /// Start at this beat. Such a run is never kept as the best
    #[arg(long, value_name = "BEAT", value_parser = parse_non_negative, default_value_t = 0.0)]
    #[arg(conflicts_with = "boss_phase")]
    from: f64,
    #[command(flatten)]
    start: StartOptions,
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

pub fn run(arguments: Arguments, context: CommandContext) -> Result<(), Failure> {
    check_output_path(arguments.record.as_deref(), "replay", &[&arguments.level])?;
    // A pack or a link opens at its page, unless an option says how to fly. Then it stands for its
    // first level.
    let is_plain = !(arguments.autopilot || arguments.once || arguments.start.is_any_given())
        && arguments.record.is_none()
        && arguments.from == 0.0;
    let found = context.find_level(&arguments.level);
    let level_ref = if let Some(link) = context.read_link(&arguments.level)? {
        if is_plain {
            return open_page(link_page(link), context);
        }
        link.level_ref
    } else if matches!(&found, LevelRef::File(path) if is_pack(path)) {
        let pack = Pack::open(&arguments.level)?;
        if is_plain && pack.levels.len() > 1 {
            return open_page(pack_page(Rc::new(pack)), context);
        }
        LevelRef::File(pack.levels[0].path.clone())
    } else if is_song(&arguments.level) {
        let LaunchOptions { difficulty, seed, .. } = context.options;
        let request = SongRequest::unsaved(&arguments.level, difficulty, seed);
        LevelRef::Song(compose(request, &context)?.song)
    } else {
        found
    };
    let mut plan = FlightPlan {
        level: level_ref,
        seed: context.options.seed,
        difficulty: context.options.difficulty,
        start: FlightStart::default(),
        autopilot: arguments.autopilot,
        campaign_run: CampaignRun::default(),
        record_path: arguments.record,
        quit_at_end: arguments.once,
        rival: None,
    };

    // The watcher starts before the level is read, so that a save in between is not missed.
    let watcher = plan.watch_level_file();
    let (level, warnings) = plan.level.load(&context.library)?;
    check_start_beat(arguments.from, &level)?;
    plan.start = arguments.start.start(&level, arguments.from)?;
    // Warnings are for whoever can change the level, and a song's has no file.
    if !warnings.diagnostics.is_empty() && !is_song(&arguments.level) {
        print_error(warnings);
    }

    Err(crate::app::run(context.options, context.library, |game| {
        Ok(Box::new(FlightScreen::new(game, plan, level, watcher)))
    }))
}

fn open_page(page: PageBuilder, context: CommandContext) -> Result<(), Failure> {
    Err(crate::app::run(context.options, context.library, |game| {
        Ok(Box::new(TitleScreen::at_page(game, page)?))
    }))
}
