//! `phasewing shot`

use std::path::PathBuf;
use std::sync::Arc;

use super::options::{Context, keep_apart, named_as, not_negative};
use super::output::{progress, write_png};
use crate::app::{WindowOptions, with_window};
use crate::content::TICKS_PER_SECOND;
use crate::failure::{Failure, tell};
use crate::pilot::PilotKind;
use crate::render::{Frame, Output, Renderer};
use crate::replay::{Playback, Replay, is_replay};
use crate::screens::{Theatre, hud};
use crate::sim::{Outcome, Setup, Sim, Start};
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
    #[arg(long, value_name = "B", value_parser = not_negative)]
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

pub fn run(arguments: Arguments, context: Context) -> Result<(), Failure> {
    keep_apart(&arguments.source, Some(&arguments.out))?;
    named_as("png", Some(&arguments.out))?;
    let replay = Arc::new(match context.find(&arguments.source) {
        LevelRef::File(path) if read_at_most(&path, 8).is_ok_and(|start| is_replay(&start)) => {
            Replay::open(&path, &context.library)?
        }
        _ => fly(&arguments, &context)?,
    });
    let (track, tick) = (&replay.level.track, replay.level.track.tick_at(arguments.beat));
    let aftermath = if replay.report.outcome.is_some() { AFTERMATH_TICKS } else { 0 };
    if !(replay.first_tick()..=replay.last_tick() + aftermath).contains(&tick) {
        let [first, last] =
            [replay.first_tick(), replay.last_tick()].map(|tick| track.beat_at(tick));
        return Err(Failure::Unable(format!(
            "beat {} is outside the run, which is from beat {first:.1} to {last:.1}",
            arguments.beat
        )));
    }
    let (mut playback, mut view) = Theatre::wound_to(&replay, tick);
    (playback.tick()..tick).for_each(|_| view.coast());

    Err(with_window(WindowOptions::UNSEEN, async move {
        let mut renderer = Renderer::new(replay.library.clone())?;
        let output = Output::picture(context.options.size);
        let frames = arguments.frames.unwrap_or(1);
        for number in progress("rendering", frames.into()).wrap_iter(0..frames) {
            let scene = view.scene(1.0, output.aspect());
            renderer.draw(&scene, Frame::whole(&output, context.picture_quality()));
            if !arguments.no_hud {
                renderer.overlay(&output, |canvas| {
                    hud::draw(
                        canvas,
                        &view,
                        &scene,
                        1.0,
                        replay.setup().full_shield(),
                        &Default::default(),
                    )
                });
            }
            let path = if arguments.frames.is_some() {
                arguments.out.join(format!("{number:05}.png"))
            } else {
                arguments.out.clone()
            };
            write_png(&path, &output.read())?;
            renderer.pass_time(1.0 / TICKS_PER_SECOND);
            advance(&mut playback, &mut view);
        }
        Ok(())
    }))
}

fn advance(playback: &mut Playback, view: &mut View) {
    match playback.step() {
        Some(events) => view.tick(playback.snapshot(), &events),
        None => view.coast(),
    }
}

/// Flies the level as far as the last frame, and returns that run.
fn fly(arguments: &Arguments, context: &Context) -> Result<Replay, Failure> {
    let setup = context.load(&arguments.source)?;
    let level = setup.level.clone();
    if arguments.beat > level.last_beat() + level.track.beat_at(AFTERMATH_TICKS) {
        return Err(Failure::Unable(format!(
            "beat {} is past the level's end, at beat {}",
            arguments.beat,
            level.last_beat()
        )));
    }
    let tick = level.track.tick_at(arguments.beat);
    let attempt = |setup: Setup| {
        let (mut pilot, mut sim, mut inputs) =
            (arguments.pilot.hire(setup.seed), Sim::new(setup), Vec::new());
        let bar = progress("flying", arguments.beat as u64);
        while sim.outcome().is_none() && sim.now().tick < tick + arguments.frames.unwrap_or(1) {
            inputs.push(pilot.input(&sim));
            sim.step(inputs[inputs.len() - 1]);
            bar.set_position(sim.now().beat as u64);
        }
        (sim, inputs)
    };
    let (mut sim, mut inputs) = attempt(setup.clone());
    if sim.outcome() == Some(Outcome::Destroyed) && sim.now().tick + AFTERMATH_TICKS < tick {
        let beat = (arguments.beat - level.track.beats(2.0)).min(level.length);
        tell(format_args!(
            "note: the ship was destroyed at beat {:.1}, so this run starts at beat {beat:.1}",
            sim.now().beat
        ));
        (sim, inputs) = attempt(Setup { start: Start { beat, ..Start::default() }, ..setup });
    }
    Ok(Replay::of_inputs(&sim, &inputs, context.library.clone()))
}
