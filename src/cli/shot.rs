//! `phasewing shot` renders a screenshot, or a sequence of frames, at a given beat of a level or a
//! replay. A level is first flown by a computer pilot, so that both cases are drawn from a replay.

use std::path::PathBuf;
use std::sync::Arc;

use super::options::{CommandContext, check_extension, check_not_overwriting, parse_non_negative};
use super::output::{progress_bar, write_png};
use super::start_options::StartOptions;
use crate::app::{WindowOptions, with_window};
use crate::content::{TICKS_PER_SECOND, TrackTimeline};
use crate::controls::Prompts;
use crate::failure::{Failure, print_error};
use crate::pilot::PilotKind;
use crate::render::{DrawOptions, Output, Renderer};
use crate::replay::{Playback, Replay, is_replay_file};
use crate::screens::{ReplayViewer, hud};
use crate::sim::{Input, Outcome, RunSetup, Sim, StartPoint};
use crate::storage::LevelRef;
use crate::view::View;

/// A frame can be rendered up to this many ticks after a run has ended, while effects such as a
/// boss's death are still playing.
const MAX_TICKS_AFTER_END: u32 = 342;
/// If the ship is destroyed too early, a second run starts this long before the requested beat.
const RETRY_LEAD_IN_SECONDS: f64 = 2.0;
/// Each frame shows the latest tick exactly, with no interpolation from the tick before it.
const TICK_FRACTION: f64 = 1.0;

#[derive(clap::Args)]
pub struct Arguments {
    /// A level file, a built-in level's id, or a replay
    #[arg(value_name = "LEVEL|REPLAY")]
    source: PathBuf,
    /// The beat to show
    #[arg(long, value_name = "B", value_parser = parse_non_negative)]
    beat: f64,
    /// The PNG file to write; with --frames, a folder
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Who flies a level
    #[arg(long, value_enum, ignore_case = true, default_value = "auto")]
    pilot: PilotKind,
    #[command(flatten)]
    start: StartOptions,
    /// Write this many numbered frames, at 60 a second
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=36_000))]
    frames: Option<u32>,
    /// With --frames, put this many beats between one frame and the next
    #[arg(long, value_name = "BEATS", requires = "frames", value_parser = parse_non_negative)]
    every: Option<f64>,
    /// Leave out the HUD
    #[arg(long)]
    no_hud: bool,
}

impl Arguments {
    fn frame_count(&self) -> u32 {
        self.frames.unwrap_or(1)
    }

    /// Returns the tick that a frame shows, which is at least one tick after the frame before.
    fn frame_tick(&self, frame_index: u32, track: &TrackTimeline) -> u32 {
        let beat = self.beat + self.every.unwrap_or(0.0) * f64::from(frame_index);
        track.tick_at_beat(beat).max(track.tick_at_beat(self.beat) + frame_index)
    }

    fn frame_path(&self, frame_index: u32) -> PathBuf {
        match self.frames {
            Some(_) => self.out.join(format!("{frame_index:05}.png")),
            None => self.out.clone(),
        }
    }
}

pub fn run(arguments: Arguments, context: CommandContext) -> Result<(), Failure> {
    check_not_overwriting(&arguments.source, Some(&arguments.out))?;
    check_extension("png", Some(&arguments.out))?;
    let replay = Arc::new(open_or_record_replay(&arguments, &context)?);
    let (mut playback, mut view) = seek_to_beat(&replay, arguments.beat)?;
    if let Some(every) = arguments.every {
        check_is_in_run(&replay, arguments.beat + every * f64::from(arguments.frame_count() - 1))?;
    }

    Err(with_window(WindowOptions::OFFSCREEN, async move {
        let quality = context.picture_quality();
        let mut renderer = Renderer::new(replay.library.clone(), quality)?;
        let output = Output::offscreen(context.options.window_size);
        let setup = replay.setup();
        let frame_count = arguments.frame_count();
        for frame_index in progress_bar("rendering", frame_count.into()).wrap_iter(0..frame_count) {
            let tick_of = |index| arguments.frame_tick(index, &replay.level.track);
            let ticks = tick_of(frame_index) - tick_of(frame_index.saturating_sub(1));
            for _ in 0..ticks {
                match playback.step() {
                    Some(events) => view.tick(playback.snapshot(), &events),
                    None => view.tick_after_end(),
                }
            }
            if ticks > 0 {
                renderer.begin_frame(f64::from(ticks) / TICKS_PER_SECOND);
            }

            let scene = view.scene(TICK_FRACTION, output.aspect());
            renderer.draw(&scene, DrawOptions::full(&output, quality));
            if frame_index == 0 {
                let refused = Some(replay.level.shaders.errors.clone());
                let reports = refused.into_iter().chain(renderer.surface_shader_errors(&scene));
                reports.filter(|it| !it.diagnostics.is_empty()).for_each(print_error);
            }
            if !arguments.no_hud {
                renderer.draw_overlay(&output, |canvas| {
                    hud::draw(canvas, &view, &scene, TICK_FRACTION, &setup, &Prompts::default())
                });
            }
            write_png(&arguments.frame_path(frame_index), &output.read_pixels())?;
        }
        Ok(())
    }))
}

/// Opens the source if it is a replay file, and otherwise records a run of it as a level.
fn open_or_record_replay(
    arguments: &Arguments,
    context: &CommandContext,
) -> Result<Replay, Failure> {
    if let LevelRef::File(path) = context.find_level(&arguments.source)
        && is_replay_file(&path)
    {
        if arguments.start.is_any_given() {
            return Err(Failure::CannotRun(
                "--flag and --boss-phase need a level, because a replay has its own start".into(),
            ));
        }
        return Replay::open(&path, &context.library);
    }
    record_level(arguments, context)
}

/// Returns the tick of `beat`, or an error if the replay has nothing to show at it.
fn check_is_in_run(replay: &Replay, beat: f64) -> Result<u32, Failure> {
    let track = &replay.level.track;
    let target_tick = track.tick_at_beat(beat);
    // A recording that stops in mid-run has no ending whose effects could play on.
    let ticks_after_end = if replay.report.outcome.is_some() { MAX_TICKS_AFTER_END } else { 0 };
    if !(replay.first_tick()..=replay.last_tick() + ticks_after_end).contains(&target_tick) {
        let first_beat = track.beat_at_tick(replay.first_tick());
        let last_beat = track.beat_at_tick(replay.last_tick());
        return Err(Failure::CannotRun(format!(
            "beat {beat} is outside the run, which is from beat {first_beat:.1} to {last_beat:.1}"
        )));
    }
    Ok(target_tick)
}

/// Plays `replay` as far as `beat`. Returns the playback, and a view that is ready to draw.
fn seek_to_beat(replay: &Arc<Replay>, beat: f64) -> Result<(Playback, View), Failure> {
    let target_tick = check_is_in_run(replay, beat)?;
    let (playback, mut view) = ReplayViewer::playback_at(replay, target_tick);
    // The playback stops at the end of the run, so any later ticks only animate the view.
    for _ in playback.tick()..target_tick {
        view.tick_after_end();
    }
    Ok((playback, view))
}

/// Flies the level as far as the last frame to be rendered, and returns that run as a replay.
fn record_level(arguments: &Arguments, context: &CommandContext) -> Result<Replay, Failure> {
    let mut setup = context.load_setup(&arguments.source)?;
    let level = setup.level.clone();
    setup.start = arguments.start.start(&level, 0.0)?.in_level(&level);
    if arguments.beat < setup.start.beat {
        return Err(Failure::CannotRun(format!(
            "beat {} is before the boss, where --boss-phase starts the run, at beat {}",
            arguments.beat, level.length
        )));
    }
    let seconds_after_end = level.track.tempo.seconds_between(level.last_beat(), arguments.beat);
    if seconds_after_end > f64::from(MAX_TICKS_AFTER_END) / crate::content::TICKS_PER_SECOND {
        return Err(Failure::CannotRun(format!(
            "beat {} is past the level's end, at beat {}",
            arguments.beat,
            level.last_beat()
        )));
    }
    let target_tick = level.track.tick_at_beat(arguments.beat);
    let end_tick =
        arguments.frame_tick(arguments.frame_count() - 1, &level.track).saturating_add(1);

    let (mut sim, mut inputs) = fly_until(end_tick, setup.clone(), arguments);
    let was_destroyed_too_early = sim.outcome() == Some(Outcome::Destroyed)
        && sim.now().tick + MAX_TICKS_AFTER_END < target_tick;
    if was_destroyed_too_early {
        let lead_in_beat = level.track.tempo.beat_after(arguments.beat, -RETRY_LEAD_IN_SECONDS);
        let start_beat = lead_in_beat.min(level.length);
        print_error(format_args!(
            "note: the ship was destroyed at beat {:.1}, so this run starts at beat {:.1}",
            sim.now().beat,
            start_beat
        ));
        let start = StartPoint { beat: start_beat, flags: sim.history().flags(), ..setup.start };
        (sim, inputs) = fly_until(end_tick, RunSetup { start, ..setup }, arguments);
    }
    Ok(Replay::from_inputs(&sim, &inputs, context.library.clone()))
}

/// Lets the chosen pilot fly until `end_tick`, or until the run ends if that is sooner. Returns the
/// simulation in its final state, and the pilot's input for each tick.
fn fly_until(end_tick: u32, setup: RunSetup, arguments: &Arguments) -> (Sim, Vec<Input>) {
    let mut pilot = arguments.pilot.create(setup.seed);
    let mut sim = Sim::new(setup);
    let mut inputs = Vec::new();
    let progress = progress_bar("flying", arguments.beat as u64);
    while sim.outcome().is_none() && sim.now().tick < end_tick {
        let input = pilot.next_input(&sim);
        inputs.push(input);
        sim.step(input);
        progress.set_position(sim.now().beat as u64);
    }
    (sim, inputs)
}
