//! Turns a level file into a [`Level`]: look up names, check limits, expand, then look for slips.

mod boss;
mod census;
mod expand;
mod limits;
mod lint;
mod templates;

use super::format::{LevelFile, MAX_PALETTES, MAX_PRESETS};
use super::music::Music;
use super::reader::{self, Problems, Report, Source};
use super::{Level, Library, Thing, Track};
use templates::Names;

/// The level and its warnings, or its errors.
pub fn load_level(source: &Source, library: &Library) -> Result<(Level, Report), Report> {
    let mut problems = Problems::default();
    let level = census::fits(&source.text, &mut problems)
        .then(|| reader::read(&source.text, &library.level_schema, &mut problems))
        .flatten()
        .and_then(|file| build(file, source, library, &mut problems));
    match level {
        Some(level) if !problems.has_errors() => Ok((level, problems.into_report(source))),
        _ => Err(problems.into_report(source)),
    }
}

fn build(
    mut file: LevelFile,
    source: &Source,
    library: &Library,
    problems: &mut Problems,
) -> Option<Level> {
    let theme = &library.themes[library.themes.find(&file.theme, "theme", problems)];
    let mut names = Names {
        library,
        palettes: theme.palettes.clone(),
        presets: library.presets.clone(),
        kinds: library.kinds.clone(),
    };
    names.palettes.define(&file.palette, MAX_PALETTES, "palettes", problems);
    names.presets.define(&file.preset, MAX_PRESETS, "presets", problems);
    for (name, kind) in &file.kind {
        library.models.find(&kind.model, "model", problems);
        names.kinds.insert(name, kind.value.clone());
    }
    let mut look = theme.look.clone();
    look.overlay(&names.look_changes(&file.look, problems));

    let music = Music::named_in(&file, library, problems);

    let top = file.take_things();
    let patterns = templates::patterns(&top, &file.pattern, &names, problems);
    let boss = file.boss.as_ref().map(|table| boss::build(table, library, problems));
    let counts = limits::check_patterns(&patterns, problems)?;
    let things = expand::expand(&patterns, &counts, problems);

    let mut track = Track::new(file.bpm, file.speed);
    for change in &things.speed_changes {
        track.change_speed(change.spot.beat, change.speed, change.over);
    }
    let level = Level {
        source: source.clone(),
        name: file.name,
        length: file.length,
        look,
        music,
        palettes: names.palettes,
        own_palettes: file.palette.into_keys().collect(),
        presets: names.presets,
        deepest_obstacle: things.obstacles.iter().map(|it| it.form.size.z).fold(0.0, f64::max),
        obstacles: on_track(things.obstacles, &track),
        enemies: on_track(things.enemies, &track),
        pickups: on_track(things.pickups, &track),
        checkpoints: on_track(things.checkpoints, &track),
        scenery: on_track(things.scenery, &track),
        cues: on_track(things.cues, &track),
        track,
        boss,
    };
    // Defaults stand in for whatever was wrong, and would make these checks misfire.
    if !problems.has_errors() {
        limits::check_density(&level, problems);
    }
    if !problems.has_errors() {
        lint::check_things(&level, &things.speed_changes, problems);
        lint::check_patterns(&patterns, problems);
        lint::check_presets(&file.preset, problems);
        lint::check_look(&file.look, &level.look, problems);
    }
    Some(level)
}

fn on_track<T>(mut things: Vec<Thing<T>>, track: &Track) -> Vec<Thing<T>> {
    for thing in &mut things {
        thing.spot.distance = track.distance(thing.spot.beat);
    }
    things
}
