//! Turns the text of a level file into a [`Level`].
//!
//! The steps are:
//!
//! 1. [`size_check`] refuses a file that would be too costly to parse.
//! 2. [`reader`] parses the file and validates it against the schema.
//! 3. [`own_assets`] reads the models, themes and shaders that the level has in files beside it.
//! 4. [`resolve`], [`enemy`] and [`boss`] look up names, and turn each table into a definition.
//! 5. [`limits`] counts the copies that repeats and patterns would make, and refuses too many.
//! 6. [`expand`] makes those copies.
//! 7. [`limits`] refuses crowded stretches, and the lints warn of likely mistakes.

mod boss;
mod cost_lint;
mod depth;
mod enemy;
mod expand;
mod fight_lint;
mod flag_timing;
mod flags;
mod forks;
mod formation;
mod lesson;
mod limits;
mod lint;
mod look;
mod motion;
mod own_assets;
mod par;
mod phase_lint;
mod resolve;
mod ride;
mod ride_lint;
mod size_check;
mod templates;
mod tempo;
mod terrain;

use std::sync::Arc;

pub(super) use enemy::{check_entrance, check_kind};
pub use own_assets::LevelShaders;
pub(super) use size_check::is_small_enough;
pub use templates::SpeedChange;

use super::format::{LevelFile, Located, PatternTable};
use super::music::LevelMusic;
use super::own_files::{LevelFolder, OwnFiles};
use super::reader::{self, DiagnosticReport, Problems, SourceFile};
use super::ride::{CameraMoves, TerrainIndex};
use super::{AssetLibrary, Credits, EnemyDef, FlagSet, Level, Placed, Placement, TrackTimeline};
use resolve::NameScope;

/// Loads a level that has no files of its own, as [`load_level_in`] does.
pub fn load_level(
    source: &SourceFile,
    library: &AssetLibrary,
) -> Result<(Level, DiagnosticReport), DiagnosticReport> {
    load_level_in(&OwnFiles::default(), source, library)
}

/// Loads a level, with any files of its own from `folder`, other than its music.
///
/// On success it returns the level with its warnings, and otherwise its errors. The errors in a
/// surface shader come with the warnings, because the level can be played without it.
pub fn load_level_in(
    folder: &dyn LevelFolder,
    source: &SourceFile,
    library: &AssetLibrary,
) -> Result<(Level, DiagnosticReport), DiagnosticReport> {
    load(folder, source, library, Lints::Run)
}

/// Like [`load_level_in`], for a level whose warnings nobody will read, such as a replay's. Looking
/// for them takes most of the time.
pub fn load_level_unlinted(
    folder: &dyn LevelFolder,
    source: &SourceFile,
    library: &AssetLibrary,
) -> Result<Level, DiagnosticReport> {
    load(folder, source, library, Lints::Skip).map(|(level, _)| level)
}

#[derive(PartialEq)]
enum Lints {
    Run,
    Skip,
}

fn load(
    folder: &dyn LevelFolder,
    source: &SourceFile,
    library: &AssetLibrary,
    lints: Lints,
) -> Result<(Level, DiagnosticReport), DiagnosticReport> {
    let mut problems = Problems::default();
    match parse_and_build(folder, source, library, lints, &mut problems) {
        Some(level) if !problems.has_errors() => {
            problems.add_from_other_file(level.shaders.errors.clone());
            Ok((level, problems.into_report(source)))
        }
        _ => Err(problems.into_report(source)),
    }
}

/// Goes as far as it can despite errors, so that as many as possible are reported at once. The
/// level that it returns is only fit to use if `problems` has no errors.
fn parse_and_build(
    folder: &dyn LevelFolder,
    source: &SourceFile,
    library: &AssetLibrary,
    lints: Lints,
    problems: &mut Problems,
) -> Option<Level> {
    if !size_check::is_small_enough(&source.text, problems) {
        return None;
    }
    let mut file: LevelFile = reader::read_lenient(&source.text, &library.level_schema, problems)?;

    let tables = take_pattern_tables(&mut file);
    let (tempo, tempo_change_spans) = tempo::read_tempo(&file, problems);
    let scope = NameScope::new(library, folder, &file, &tables, &tempo, problems);
    let followed_looks = (file.follow.by_signal().into_iter())
        .map(|(signal, table)| (signal, scope.resolve_look(table, problems)))
        .filter(|(_, look)| !look.is_empty())
        .collect();
    let music = LevelMusic::from_level_file(&file, library, problems);

    let mut phase_loops = file.boss.as_deref().map_or(Vec::new(), boss::phase_loops);
    phase_loops.extend(lesson::loops(&file));
    let patterns = scope.resolve_patterns(&tables, phase_loops, problems);
    let mut boss = file.boss.as_ref().map(|table| boss::build(table, &scope, problems));
    let mut lessons = lesson::build(&file, problems);
    let thing_counts = limits::count_things(&patterns, problems)?;
    let (mut things, things_by_phase) = expand::expand(&patterns, &thing_counts, problems);
    ride::check_limits(&things, problems)?;
    flags::check_speed_changes(&things, problems);

    let mut track = TrackTimeline::new(tempo, file.speed);
    for change in &things.speed_changes {
        track.change_speed(change.placement.beat, change.speed, change.duration_beats);
    }
    terrain::check_limits(&things.terrain, &track, problems)?;
    depth::resolve_depths(&mut things.obstacles, 0.0, &track);
    let of_boss = boss.iter_mut().flat_map(|boss| &mut boss.phases).map(|phase| &mut phase.things);
    let of_lessons = lessons.iter_mut().map(|lesson| &mut lesson.things);
    for (phase_things, mut things) in of_boss.chain(of_lessons).zip(things_by_phase) {
        ride::check_limits(&things, problems)?;
        terrain::check_limits(&things.terrain, &track, problems)?;
        depth::resolve_depths(&mut things.obstacles, file.length, &track);
        *phase_things = boss::phase_things(things, problems);
    }
    let max_obstacle_depth =
        things.obstacles.iter().map(|obstacle| obstacle.geometry.size.z).fold(0.0, f64::max);

    let mut level = Level {
        source: source.clone(),
        name: file.name,
        credits: Credits { author: file.author, artist: file.artist, about: file.about },
        format: file.format.0,
        tuning: library.rules_of_format(file.format.0).tuning.clone(),
        par: file.par.map(|par| par.0.into()),
        has_hud: file.hud,
        flags: scope.flags.names().map(str::to_owned).collect(),
        route_flags: FlagSet::default(),
        length: file.length,
        look: scope.look,
        followed_looks,
        music,
        palettes: scope.palettes,
        own_palette_names: file.palette.into_keys().collect(),
        presets: scope.presets,
        models: scope.models,
        shaders: scope.shaders,
        own_files: scope.own_files,
        max_obstacle_depth,
        obstacles: with_distances(things.obstacles, &track),
        flyer_order: flyer_order(&things.enemies),
        enemies: with_distances(things.enemies, &track),
        pickups: with_distances(things.pickups, &track),
        checkpoints: with_distances(things.checkpoints, &track),
        scenery: with_distances(things.scenery, &track),
        terrain_index: TerrainIndex::new(&things.terrain, &track),
        terrain: with_distances(things.terrain, &track),
        speed_changes: with_distances(things.speed_changes, &track),
        cues: with_distances(things.cues, &track),
        path: forks::base_path(&things.bends, boss.as_ref(), &track),
        bends: with_distances(things.bends, &track),
        camera_moves: CameraMoves::new(with_distances(things.camera_moves, &track)),
        track,
        tempo_change_spans,
        boss: boss.map(Arc::new),
        lessons: lessons.into(),
    };
    if level.par.is_none() && !level.is_endless() {
        level.par = par::estimate(&level);
    }

    // After an error, defaults stand in for the invalid values. These checks would judge those
    // defaults, and report problems that the author did not cause.
    if !problems.has_errors() {
        limits::check_density(&level, library.models.len(), problems);
    }
    if !problems.has_errors() && lints == Lints::Run {
        lint::check_things(&level, &level.speed_changes, problems);
        fight_lint::check(&level, problems);
        cost_lint::check(&level, problems);
        scope.flags.lint(all_placements(&level), problems);
        flag_timing::check(&level, problems);
        forks::check_ride(&level, problems);
        phase_lint::check(&level, problems);
        lint::check_unused_patterns(&patterns, problems);
        lint::check_presets(&file.preset, problems);
        lint::check_look(&file.look, &level.look, problems);
    }
    Some(level)
}

/// Moves every list of things out of the file, in the order of [`templates::LevelPatterns::all`].
fn take_pattern_tables(file: &mut LevelFile) -> Vec<Located<PatternTable>> {
    let mut tables = Vec::new();
    for pattern in file.pattern.values_mut() {
        tables.push(Located { value: pattern.value.take_things(), span: pattern.span });
    }
    for phase in file.boss.iter_mut().flat_map(|boss| &mut boss.value.phase) {
        tables.push(Located { value: phase.value.take_things(), span: phase.span });
    }
    for lesson in &mut file.lesson {
        tables.push(Located { value: lesson.value.take_things(), span: lesson.span });
    }
    tables.push(Located::without_span(file.take_things()));
    tables
}

/// Returns the indices of the flyers among `enemies`, in the order in which they appear.
fn flyer_order(enemies: &[Placed<EnemyDef>]) -> Vec<usize> {
    let mut order: Vec<_> = (0..enemies.len()).filter(|&it| enemies[it].flight.is_some()).collect();
    order.sort_by(|&a, &b| enemies[a].first_beat().total_cmp(&enemies[b].first_beat()));
    order
}

/// Lists the placement of every thing that can set a flag or depend on one.
fn all_placements(level: &Level) -> impl Iterator<Item = &Placement> {
    fn of<T>(things: &[Placed<T>]) -> impl Iterator<Item = &Placement> {
        things.iter().map(|thing| &thing.placement)
    }

    let in_play = level
        .thing_lists()
        .flat_map(|lists| of(lists.obstacles).chain(of(lists.enemies)).chain(of(lists.pickups)));
    let of_phases = level.phase_things().flat_map(|things| {
        let ride = of(&things.terrain).chain(of(&things.bends)).chain(of(&things.camera_moves));
        ride.chain(of(&things.scenery)).chain(of(&things.cues))
    });
    let ride = of(&level.terrain).chain(of(&level.bends)).chain(of(&level.camera_moves.all));
    let others = of(&level.checkpoints).chain(of(&level.scenery)).chain(of(&level.cues));
    in_play.chain(of_phases).chain(ride).chain(others)
}

/// Fills in each thing's distance along the track. That has to wait until after expansion, because
/// patterns can contain changes of speed.
fn with_distances<T>(mut things: Vec<Placed<T>>, track: &TrackTimeline) -> Vec<Placed<T>> {
    for thing in &mut things {
        thing.placement.distance = track.distance_at(thing.placement.beat);
    }
    things
}
