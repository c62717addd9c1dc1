//! `phasewing shot`

use std::path::PathBuf;
use std::sync::Arc;

use super::options::{CommandContext, check_extension, check_not_overwriting, parse_non_negative};
use super::output::{progress_bar, write_png};
use crate::app::{WindowOptions, with_window};
use crate::content::TICKS_PER_SECOND;
use crate::failure::{Failure, print_error};
use crate::pilot::PilotKind;
use crate::render::{DrawOptions, Output, Renderer};
use crate::replay::{Playback, Replay, is_replay};
use crate::screens::{ReplayViewer, hud};
use crate::sim::{Outcome, RunSetup, Sim, StartPoint};
use crate::storage::{LevelRef, read_at_most};
use crate::view::View;

/// The picture goes on for this many ticks after a run has ended.
const AFTERMATH_TICKS: u32 = 180;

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
    /// Write this many numbered frames, at 60 a second
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=36_000))]
    frames: Option<u32>,
    /// Leave out the HUD
    #[arg(long)]
    no_hud: bool,
}

pub fn run(arguments: Arguments, context: CommandContext) -> Result<(), Failure> {
    check_not_overwriting(&arguments.source, Some(&arguments.out))?;
    check_extension("png", Some(&arguments.out))?;
    let replay = Arc::new(match context.find_level(&arguments.source) {
        LevelRef::File(path) if read_at_most(&path, 8).is_ok_and(|start| is_replay(&start)) => {
            Replay::open(&path, &context.library)?
        }
        _ => simulate_level(&arguments, &context)?,
    });
    let (track, tick) = (&replay.level.track, replay.level.track.tick_at_beat(arguments.beat));
    let aftermath = if replay.report.outcome.is_some() { AFTERMATH_TICKS } else { 0 };
    if !(replay.first_tick()..=replay.last_tick() + aftermath).contains(&tick) {
        let [first, last] =
            [replay.first_tick(), replay.last_tick()].map(|tick| track.beat_at_tick(tick));
        return Err(Failure::CannotRun(format!(
            "beat {} is outside the run, which is from beat {first:.1} to {last:.1}",
            arguments.beat
        )));
    }
    let (mut playback, mut view) = ReplayViewer::playback_at(&replay, tick);
    (playback.tick()..tick).for_each(|_| view.tick_after_end());

    Err(with_window(WindowOptions::OFFSCREEN, async move {
        let mut renderer = Renderer::new(replay.library.clone(), context.picture_quality())?;
        let output = Output::offscreen(context.options.window_size);
        let frames = arguments.frames.unwrap_or(1);
        for number in progress_bar("rendering", frames.into()).wrap_iter(0..frames) {
            let scene = view.scene(1.0, output.aspect());
            renderer.draw(&scene, DrawOptions::full(&output, context.picture_quality()));
            if !arguments.no_hud {
                renderer.draw_overlay(&output, |canvas| {
                    hud::draw(
                        canvas,
                        &view,
                        &scene,
                        1.0,
                        replay.setup().max_shield(),
                        &Default::default(),
                    )
                });
            }
            let path = if arguments.frames.is_some() {
                arguments.out.join(format!("{number:05}.png"))
            } else {
                arguments.out.clone()
            };
            write_png(&path, &output.read_pixels())?;
            renderer.begin_frame(1.0 / TICKS_PER_SECOND);
            advance_one_tick(&mut playback, &mut view);
        }
        Ok(())
    }))
}

fn advance_one_tick(playback: &mut Playback, view: &mut View) {
    match playback.step() {
        Some(events) => view.tick(playback.snapshot(), &events),
        None => view.tick_after_end(),
    }
}

/// Flies the level as far as the last frame, and returns that run.
fn simulate_level(arguments: &Arguments, context: &CommandContext) -> Result<Replay, Failure> {
    let setup = context.load_setup(&arguments.source)?;
    let level = setup.level.clone();
    if arguments.beat > level.last_beat() + level.track.beat_at_tick(AFTERMATH_TICKS) {
        return Err(Failure::CannotRun(format!(
            "beat {} is past the level's end, at beat {}",
            arguments.beat,
            level.last_beat()
        )));
    }
    let tick = level.track.tick_at_beat(arguments.beat);
    let attempt = |setup: RunSetup| {
        let (mut pilot, mut sim, mut inputs) =
            (arguments.pilot.create(setup.seed), Sim::new(setup), Vec::new());
        let bar = progress_bar("flying", arguments.beat as u64);
        while sim.outcome().is_none() && sim.now().tick < tick + arguments.frames.unwrap_or(1) {
            inputs.push(pilot.next_input(&sim));
            sim.step(inputs[inputs.len() - 1]);
            bar.set_position(sim.now().beat as u64);
        }
        (sim, inputs)
    };
    let (mut sim, mut inputs) = attempt(setup.clone());
    if sim.outcome() == Some(Outcome::Destroyed) && sim.now().tick + AFTERMATH_TICKS < tick {
        let beat = (arguments.beat - level.track.seconds_to_beats(2.0)).min(level.length);
        print_error(format_args!(
            "note: the ship was destroyed at beat {:.1}, so this run starts at beat {beat:.1}",
            sim.now().beat
        ));
        (sim, inputs) =
            attempt(RunSetup { start: StartPoint { beat, ..StartPoint::default() }, ..setup });
    }
    Ok(Replay::from_inputs(&sim, &inputs, context.library.clone()))
}
