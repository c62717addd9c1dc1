//! Turns the text of a level file into a [`Level`].
//!
//! The steps are:
//!
//! 1. [`size_check`] refuses a file that would be too costly to parse.
//! 2. [`reader`] parses the file and validates it against the schema.
//! 3. [`resolve`] and [`boss`] look up names, and turn each table into a definition.
//! 4. [`limits`] counts the copies that repeats and patterns would make, and refuses too many.
//! 5. [`expand`] makes those copies.
//! 6. [`limits`] refuses crowded stretches, and [`lint`] and [`ride_lint`] warn of likely mistakes.

mod boss;
mod expand;
mod formation;
mod limits;
mod lint;
mod motion;
mod resolve;
mod ride;
mod ride_lint;
mod size_check;
mod templates;
mod terrain;

pub use templates::SpeedChange;

use super::format::LevelFile;
use super::music::LevelMusic;
use super::reader::{self, DiagnosticReport, Problems, SourceFile};
use super::ride::{CameraMoves, TerrainIndex, TrackPath};
use super::{AssetLibrary, Level, Placed, TrackTimeline};
use resolve::NameScope;

/// Loads a level. On success it returns the level with its warnings, and otherwise its errors.
pub fn load_level(
    source: &SourceFile,
    library: &AssetLibrary,
) -> Result<(Level, DiagnosticReport), DiagnosticReport> {
    let mut problems = Problems::default();
    match parse_and_build(source, library, &mut problems) {
        Some(level) if !problems.has_errors() => Ok((level, problems.into_report(source))),
        _ => Err(problems.into_report(source)),
    }
}

/// Goes as far as it can despite errors, so that as many as possible are reported at once. The
/// level that it returns is only fit to use if `problems` has no errors.
fn parse_and_build(
    source: &SourceFile,
    library: &AssetLibrary,
    problems: &mut Problems,
) -> Option<Level> {
    if !size_check::is_small_enough(&source.text, problems) {
        return None;
    }
    let mut file: LevelFile = reader::read_lenient(&source.text, &library.level_schema, problems)?;

    let theme = &library.themes[library.themes.resolve(&file.theme, "theme", problems)];
    let scope = NameScope::new(library, theme, &file, problems);
    let mut look = theme.look.clone();
    look.overlay(&scope.resolve_look(&file.look, problems));
    let music = LevelMusic::from_level_file(&file, library, problems);

    let top_level = file.take_top_level_pattern();
    let patterns = scope.resolve_patterns(&top_level, &file.pattern, problems);
    let boss = file.boss.as_ref().map(|table| boss::build(table, library, problems));
    let thing_counts = limits::count_things(&patterns, problems)?;
    let things = expand::expand(&patterns, &thing_counts, problems);
    ride::check_limits(&things, problems)?;

    let mut track = TrackTimeline::new(file.bpm, file.speed);
    for change in &things.speed_changes {
        track.change_speed(change.placement.beat, change.speed, change.duration_beats);
    }
    terrain::check_limits(&things.terrain, &track, problems)?;
    let max_obstacle_depth =
        things.obstacles.iter().map(|obstacle| obstacle.geometry.size.z).fold(0.0, f64::max);

    let level = Level {
        source: source.clone(),
        name: file.name,
        length: file.length,
        look,
        music,
        palettes: scope.palettes,
        own_palette_names: file.palette.into_keys().collect(),
        presets: scope.presets,
        max_obstacle_depth,
        obstacles: with_distances(things.obstacles, &track),
        enemies: with_distances(things.enemies, &track),
        pickups: with_distances(things.pickups, &track),
        checkpoints: with_distances(things.checkpoints, &track),
        scenery: with_distances(things.scenery, &track),
        terrain_index: TerrainIndex::new(&things.terrain, &track),
        terrain: with_distances(things.terrain, &track),
        speed_changes: with_distances(things.speed_changes, &track),
        cues: with_distances(things.cues, &track),
        path: TrackPath::new(&things.bends, &track),
        bends: with_distances(things.bends, &track),
        camera_moves: CameraMoves::new(with_distances(things.camera_moves, &track)),
        track,
        boss,
    };

    // After an error, defaults stand in for the invalid values. These checks would judge those
    // defaults, and report problems that the author did not cause.
    if !problems.has_errors() {
        limits::check_density(&level, problems);
    }
    if !problems.has_errors() {
        lint::check_things(&level, &level.speed_changes, problems);
        ride_lint::check_ride(&level, &library.tuning, problems);
        lint::check_unused_patterns(&patterns, problems);
        lint::check_presets(&file.preset, problems);
        lint::check_look(&file.look, &level.look, problems);
    }
    Some(level)
}

/// Fills in each thing's distance along the track. That has to wait until after expansion, because
/// patterns can contain changes of speed.
fn with_distances<T>(mut things: Vec<Placed<T>>, track: &TrackTimeline) -> Vec<Placed<T>> {
    for thing in &mut things {
        thing.placement.distance = track.distance_at(thing.placement.beat);
    }
    things
}
