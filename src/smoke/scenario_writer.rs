//! Writes a recorded run as a scenario, with its level beside it.

use std::path::Path;

use serde_json::json;

use super::CheckedRun;
use super::discover::load_scenario;
use super::expectations::state_of;
use crate::content::reader::SourceFile;
use crate::content::scenario::{Scenario, is_scenario};
use crate::content::{AssetLibrary, Level, TrackTimeline};
use crate::editor::without_music;
use crate::failure::Failure;
use crate::pilot::ScriptedPilot;
use crate::replay::Replay;
use crate::sim::{Event, Input, RunSetup, Sim, StartPoint};
use crate::storage::{LevelRef, exists, file_holds, read_at_most, unused_path, write_atomically};

/// Only a scenario that starts with this is replaced.
const HEADING: &str = "# Made from a run by `phasewing replay --scenario`";
const ENDING: &str = ".scenario.toml";
/// What a scenario expects of the ship at each checkpoint, and where a run was left unfinished.
const CHECKED_FIELDS: [&str; 5] = ["team", "x", "y", "hits", "score"];
const EXPECTED_FIELDS: [&str; 5] = ["outcome", "hits", "kills", "score", "flags"];

/// Writes the scenario at `path`. What it expects comes from flying it in this game, so it passes.
/// Returns whether that is the very run which `replay` recorded, as it is under the same rules.
pub fn write_scenario(
    replay: &Replay,
    path: &Path,
    library: &AssetLibrary,
) -> Result<bool, Failure> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    if !is_scenario(path) {
        let message = format!("{name} has to end in {ENDING} for `smoke` to know it");
        return Err(Failure::CannotRun(message));
    }
    let is_from_a_run =
        read_at_most(path, HEADING.len()).is_ok_and(|start| start.starts_with(HEADING.as_bytes()));
    if exists(path) && !is_from_a_run {
        let message = format!("{name} is there already, and was not made from a run; name another");
        return Err(Failure::CannotRun(message));
    }
    let stem = name.get(..name.len() - ENDING.len()).filter(|stem| !stem.is_empty());
    let level_name = write_level(&replay.level, &path.with_file_name(""), stem.unwrap_or("level"))?;
    let inputs = replay.inputs();
    let script = script_text(&replay.setup(), &inputs, &level_name);

    // A scenario has to expect something in order to load.
    let source = SourceFile::new(&path.to_string_lossy(), &format!("{script}[expect]\nhits = 0"));
    let case = load_scenario(&source, library)?;
    let scenario = Scenario::read(&source)?;
    let run = CheckedRun::fly(&case.setup, &mut ScriptedPilot::new(&scenario), inputs.len());

    write_atomically(path, (script + &expectations_text(&run)).as_bytes())?;
    Ok(run.sim.report().checksum == replay.report.checksum)
}

/// Puts the level and its own files in `folder`, and returns the name of the level's file. It
/// replaces nothing.
fn write_level(level: &Level, folder: &Path, stem: &str) -> Result<String, Failure> {
    // A file that is there in another letter case is the same one. A second copy would hide it.
    let beside = LevelRef::File(folder.join(stem));
    let path_of = |name: &str| beside.locate(name).unwrap_or_else(|| folder.join(name));
    let files = Vec::from_iter(level.own_files.iter().map(|(name, it)| (path_of(name), it)));
    if let Some((path, _)) = files.iter().find(|(path, it)| exists(path) && !file_holds(path, it)) {
        return Err(Failure::CannotRun(format!(
            "the level has its own {}, and another is there already; write to another folder",
            path.display()
        )));
    }

    // A replay holds no song, and a level that names a missing one could not be flown.
    let text = &*level.source.text;
    let text = if level.music.names_recording() { &without_music(text) } else { text };
    let level_path = unused_path(folder, stem, ".toml", |path| file_holds(path, text.as_bytes()));
    for (path, bytes) in files.iter().chain([&(level_path.clone(), text.as_bytes())]) {
        if !exists(path) {
            write_atomically(path, bytes)?;
        }
    }
    Ok(level_path.file_name().unwrap_or_default().to_string_lossy().into_owned())
}

/// Returns all of the scenario but what it expects.
fn script_text(setup: &RunSetup, inputs: &[Input], level_name: &str) -> String {
    let RunSetup { level, start, .. } = setup;
    let mut text = format!(
        "{HEADING}, which replaces it while this line is here.\n\
         format = 2\nlevel = {}\ndifficulty = \"{}\"\nseed = {}\n\ninput = [\n",
        toml::Value::from(level_name),
        setup.difficulty.name(),
        // A scenario's seed has 32 bits.
        setup.seed as u32,
    );
    let mut held = Input::default();
    for (tick, &input) in (level.track.tick_at_beat(start.beat)..).zip(inputs) {
        for keys in changes(held, input) {
            text += &format!("    {{ beat = {}, {keys} }},\n", beat_of(tick, &level.track));
        }
        held = input;
    }
    text += "]\n\n";

    if *start != StartPoint::default() {
        text += &format!(
            "[start]\nbeat = {}\nx = {}\ny = {}\nteam = {}\nflags = {}\nboss_phase = {}\n\
             ship = {}\ngun = {}\n\n",
            start.beat,
            start.position.x,
            start.position.y,
            json!(start.team),
            toml::Value::from(level.flag_names(start.flags)),
            start.boss_phase + 1,
            toml::Value::from(level.tuning.ship_type(start.ship_type).name.as_str()),
            start.gun_level,
        );
    }
    text
}

/// Returns the keys of each `[[input]]` that it takes to send `input` after `held`.
fn changes(held: Input, input: Input) -> Vec<String> {
    let steer = input.steer_vector();
    let changes = [
        (input.steer != held.steer, format!("steer = [{}, {}]", steer.x, steer.y)),
        (input.fire != held.fire, format!("fire = {}", input.fire)),
        (input.swap, "press = \"swap\"".to_owned()),
        (input.volley, "press = \"volley\"".to_owned()),
        (input.roll, "press = \"roll\"".to_owned()),
    ];
    changes.into_iter().filter(|(has_changed, _)| *has_changed).map(|(_, keys)| keys).collect()
}

/// Returns the beat with the fewest digits that means `tick`.
fn beat_of(tick: u32, track: &TrackTimeline) -> f64 {
    let exact = track.beat_at_tick(tick);
    let rounded = [1.0, 10.0, 100.0, 1000.0, 10_000.0].map(|scale| (exact * scale).floor() / scale);
    rounded.into_iter().find(|beat| track.tick_at_beat(*beat) == tick).unwrap_or(exact)
}

fn expectations_text(run: &CheckedRun) -> String {
    let table = |heading: &str, fields: &[&str], sim: &Sim| {
        let state = state_of(sim);
        let lines = fields.iter().map(|field| format!("{field} = {}\n", state[field]));
        format!("{heading}\n{}\n", String::from_iter(lines))
    };
    let check = |sim: &Sim| {
        let beat = beat_of(sim.now().tick, &sim.setup().level.track);
        table(&format!("[[check]]\nbeat = {beat}"), &CHECKED_FIELDS, sim)
    };

    let mut text = String::new();
    let mut sim = Sim::new(run.sim.setup().clone());
    for input in &run.inputs {
        sim.step(*input);
        let is_at_checkpoint = sim.events().iter().any(|it| matches!(it, Event::Checkpoint { .. }));
        if is_at_checkpoint && sim.outcome().is_none() {
            text += &check(&sim);
        }
    }
    text += &match sim.outcome() {
        Some(_) => table("[expect]", &EXPECTED_FIELDS, &sim),
        None => format!("# The run was left here.\n{}", check(&sim)),
    };
    text.trim_end().to_owned() + "\n"
}
