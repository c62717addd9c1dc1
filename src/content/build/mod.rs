//! Turns a level file into a [`Level`]: look up names, check limits, expand, then look for slips.

mod boss;
mod expand;
mod limits;
mod lint;
mod size_check;
mod templates;

use super::format::{LevelFile, MAX_PALETTES, MAX_PRESETS};
use super::music::LevelMusic;
use super::reader::{self, DiagnosticReport, Problems, SourceFile};
use super::{AssetLibrary, Level, Placed, TrackTimeline};
use templates::NameScope;

/// The level and its warnings, or its errors.
pub fn load_level(
    source: &SourceFile,
    library: &AssetLibrary,
) -> Result<(Level, DiagnosticReport), DiagnosticReport> {
    let mut problems = Problems::default();
    let level = size_check::fits(&source.text, &mut problems)
        .then(|| reader::read_lenient(&source.text, &library.level_schema, &mut problems))
        .flatten()
        .and_then(|file| build(file, source, library, &mut problems));
    match level {
        Some(level) if !problems.has_errors() => Ok((level, problems.into_report(source))),
        _ => Err(problems.into_report(source)),
    }
}

fn build(
    mut file: LevelFile,
    source: &SourceFile,
    library: &AssetLibrary,
    problems: &mut Problems,
) -> Option<Level> {
    let theme = &library.themes[library.themes.resolve(&file.theme, "theme", problems)];
    let mut names = NameScope {
        library,
        palettes: theme.palettes.clone(),
        presets: library.presets.clone(),
        kinds: library.enemy_kinds.clone(),
    };
    names.palettes.define_all(&file.palette, MAX_PALETTES, "palettes", problems);
    names.presets.define_all(&file.preset, MAX_PRESETS, "presets", problems);
    for (name, kind) in &file.kind {
        library.models.resolve(&kind.model, "model", problems);
        names.kinds.insert(name, kind.value.clone());
    }
    let mut look = theme.look.clone();
    look.overlay(&names.look_changes(&file.look, problems));

    let music = LevelMusic::from_level_file(&file, library, problems);

    let top = file.take_top_level_pattern();
    let patterns = templates::patterns(&top, &file.pattern, &names, problems);
    let boss = file.boss.as_ref().map(|table| boss::build(table, library, problems));
    let counts = limits::check_patterns(&patterns, problems)?;
    let things = expand::expand(&patterns, &counts, problems);

    let mut track = TrackTimeline::new(file.bpm, file.speed);
    for change in &things.speed_changes {
        track.change_speed(change.placement.beat, change.speed, change.over);
    }
    let level = Level {
        source: source.clone(),
        name: file.name,
        length: file.length,
        look,
        music,
        palettes: names.palettes,
        own_palette_names: file.palette.into_keys().collect(),
        presets: names.presets,
        max_obstacle_depth: things
            .obstacles
            .iter()
            .map(|it| it.geometry.size.z)
            .fold(0.0, f64::max),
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

fn on_track<T>(mut things: Vec<Placed<T>>, track: &TrackTimeline) -> Vec<Placed<T>> {
    for thing in &mut things {
        thing.placement.distance = track.distance_at(thing.placement.beat);
    }
    things
}
