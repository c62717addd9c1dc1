//! Enforces the limits that keep every accepted level quick to load and to play.

use super::templates::LevelPatterns;
use crate::content::format::MAX_THINGS;
use crate::content::reader::{Problems, Span, format_thousands};
use crate::content::{
    EnemyDef, Level, ObstacleDef, PhaseThings, Placed, Placement, SceneryDef, TrackTimeline,
};

/// How many levels deep patterns may place one another.
const MAX_NESTING: usize = 16;
/// How many things may lie within any stretch of track that is [`STRETCH_LENGTH`] long.
const MAX_THINGS_PER_STRETCH: u32 = 5000;
/// How many faces the level's own models may have between them, within such a stretch.
const MAX_OWN_FACES_PER_STRETCH: u64 = 200_000;
/// The length of track, in world units, over which the density of things is measured.
const STRETCH_LENGTH: f64 = 500.0;

pub fn too_many_things_message() -> String {
    let limit = format_thousands(MAX_THINGS.into());
    format!("the level has more than the limit of {limit} things")
}

/// Returns the number of things that each pattern expands to, without expanding any.
///
/// It reports an error and returns `None` if patterns form a cycle or are nested too deeply, or if
/// the level has too many things.
pub fn count_things(patterns: &LevelPatterns, problems: &mut Problems) -> Option<Vec<u64>> {
    let mut measurer = PatternMeasurer {
        patterns,
        cache: vec![None; patterns.all.len()],
        stack: Vec::new(),
        problems,
    };

    // The top level is measured first, so that a problem is reported where the level runs into it.
    let mut total = measurer.measure(patterns.top_level_index())?.things;
    let mut thing_counts = Vec::new();
    for index in 0..patterns.all.len() {
        thing_counts.push(measurer.measure(index)?.things);
    }

    if total > u64::from(MAX_THINGS) {
        report_too_many_things(patterns, &thing_counts, problems);
        return None;
    }
    for (index, repeat) in patterns.phases() {
        total = total.saturating_add(thing_counts[index].saturating_mul(repeat.count.0.into()));
        if total > u64::from(MAX_THINGS) {
            let help = "a phase's things count once for each `loop` that fits in the boss's \
                        `time_limit`: lengthen the one, or shorten the other";
            problems.error(patterns.all[index].span, too_many_things_message(), help);
            return None;
        }
    }
    Some(thing_counts)
}

/// Reports the error at whichever top-level table makes the most things.
fn report_too_many_things(patterns: &LevelPatterns, thing_counts: &[u64], problems: &mut Problems) {
    let top_level = &patterns.all[patterns.top_level_index()];
    let nested_counts = top_level.nested_patterns().map(|(pattern_use, index)| {
        (pattern_use.span, thing_counts[index].saturating_mul(pattern_use.copy_count()))
    });
    let table_counts = top_level.direct_thing_counts().chain(nested_counts);
    let Some((span, count)) = table_counts.max_by_key(|(_, count)| *count) else { return };

    let has_saturated = count == u64::MAX;
    let count = if has_saturated { "too many to count".to_owned() } else { count.to_string() };
    let help = format!(
        "this one makes the most ({count}); lower a `count`, \
         remembering that nested repeats multiply"
    );
    problems.error(span, too_many_things_message(), help);
}

/// How large a pattern is once it is expanded.
#[derive(Clone, Copy)]
struct PatternSize {
    /// The number of things, which saturates instead of overflowing.
    things: u64,
    /// The number of levels of patterns inside this one, which is 0 if it places none.
    nesting: usize,
}

/// Measures patterns by a depth-first search that visits each one once.
struct PatternMeasurer<'a> {
    patterns: &'a LevelPatterns,
    /// The size of each pattern that has been measured, by the pattern's index.
    cache: Vec<Option<PatternSize>>,
    /// The indices of the patterns that are being measured, outermost first.
    stack: Vec<usize>,
    problems: &'a mut Problems,
}

impl PatternMeasurer<'_> {
    /// Returns a pattern's size, or `None` after reporting a cycle or too much nesting.
    fn measure(&mut self, index: usize) -> Option<PatternSize> {
        if let Some(size) = self.cache[index] {
            return Some(size);
        }
        let pattern = &self.patterns.all[index];
        let direct_things = pattern.direct_thing_counts().map(|(_, count)| count).sum();
        let mut size = PatternSize { things: direct_things, nesting: 0 };

        self.stack.push(index);
        for (pattern_use, nested_index) in pattern.nested_patterns() {
            let nested = self.measure_nested(nested_index, pattern_use.span)?;
            let nested_things = nested.things.saturating_mul(pattern_use.copy_count());
            size.things = size.things.saturating_add(nested_things);
            size.nesting = size.nesting.max(nested.nesting + 1);
        }
        self.stack.pop();

        self.cache[index] = Some(size);
        Some(size)
    }

    /// Measures a pattern that the one on top of the stack places. Any error is reported at
    /// `place_span`, which is the `[[place]]` table that does so.
    fn measure_nested(&mut self, index: usize, place_span: Span) -> Option<PatternSize> {
        if let Some(cycle_start) = self.stack.iter().position(|outer| *outer == index) {
            self.report_cycle(cycle_start, place_span);
            return None;
        }

        // The depth is checked before recursing too, so that a long chain cannot overflow the
        // call stack.
        let depth = self.stack.len();
        if depth <= MAX_NESTING {
            let size = self.measure(index)?;
            if depth + size.nesting <= MAX_NESTING {
                return Some(size);
            }
        }
        let message = format!("patterns are nested more than the limit of {MAX_NESTING} deep");
        self.problems.error(place_span, message, "place the innermost patterns from further out");
        None
    }

    /// Reports that the patterns from `cycle_start` to the top of the stack form a cycle.
    fn report_cycle(&mut self, cycle_start: usize, place_span: Span) {
        let mut names: Vec<&str> = self.stack[cycle_start..]
            .iter()
            .map(|index| self.patterns.all[*index].name.as_str())
            .collect();
        names.push(names[0]);
        let message = format!("patterns place each other in a cycle: {}", names.join(" → "));
        let help = "remove this placement; use `repeat` to go round again";
        self.problems.error(place_span, message, help);
    }
}

/// Reports the first stretch of track that has too many things in it, or too much to draw. A long
/// obstacle, or an enemy that flies along with the ship, counts in every stretch that it reaches.
/// The models from index `first_own_model` on are the level's own.
pub fn check_density(level: &Level, first_own_model: usize, problems: &mut Problems) {
    let own_models = level.models.values().skip(first_own_model);
    let own_face_counts = Vec::from_iter(own_models.map(|model| model.face_count() as u64));
    let own_faces = |extent: &Extent| {
        let own_index = extent.model.and_then(|model| model.checked_sub(first_own_model));
        own_index.map_or(0, |index| own_face_counts[index])
    };

    for extents in all_extents(level) {
        let mut check = |limit: u64, noun: &str, weight: &dyn Fn(&Extent) -> u64| {
            let Some(Placement { span, beat, .. }) = first_crowded(&extents, limit, weight) else {
                return;
            };
            let limit = format_thousands(limit);
            let message = format!(
                "more than the limit of {limit} {noun} lie within {STRETCH_LENGTH} units of track, \
                 at beat {beat:.2}"
            );
            problems.error(span, message, "spread them out with a larger `every`, or make fewer");
        };
        check(MAX_THINGS_PER_STRETCH.into(), "things", &|_| 1);
        if !own_face_counts.is_empty() {
            check(MAX_OWN_FACES_PER_STRETCH, "faces of the level's own models", &own_faces);
        }
    }
}

/// Lists the extents of the level's own things, and then those of each phase, in order of start.
pub fn all_extents(level: &Level) -> impl Iterator<Item = Vec<Extent>> {
    let of_phases = level.phase_things().map(|things| extents_of_phase(things, level));
    [extents_along_track(level)].into_iter().chain(of_phases).map(|mut extents| {
        extents.sort_by(|a, b| a.start.distance.total_cmp(&b.start.distance));
        extents
    })
}

/// The part of the track that a thing is on.
pub struct Extent {
    pub start: Placement,
    end_distance: f64,
    pub model: Option<usize>,
    /// The area that it shows to the camera, roughly, in square units.
    pub area: f64,
}

/// Returns the first thing at which the weights within one stretch add up to more than `limit`.
/// `extents` are in the order in which they start.
pub fn first_crowded(
    extents: &[Extent],
    limit: u64,
    weight: &dyn Fn(&Extent) -> u64,
) -> Option<Placement> {
    let mut by_end = Vec::from_iter(extents);
    by_end.sort_by(|a, b| a.end_distance.total_cmp(&b.end_distance));
    let mut by_end = by_end.into_iter().peekable();

    // Each thing's start is tried as the far end of a stretch. That stretch holds all the things
    // that have started so far, except those that ended before the stretch began.
    let (mut started, mut ended) = (0, 0);
    for extent in extents {
        started += weight(extent);
        let stretch_start = extent.start.distance - STRETCH_LENGTH;
        while let Some(past) = by_end.next_if(|it| it.end_distance <= stretch_start) {
            ended += weight(past);
        }
        if started > ended + limit {
            return Some(extent.start);
        }
    }
    None
}

fn extents_along_track(level: &Level) -> Vec<Extent> {
    (level.obstacles.iter().map(obstacle_extent))
        .chain(level.enemies.iter().map(|enemy| enemy_extent(enemy, &level.track)))
        .chain(level.pickups.iter().map(point_extent))
        .chain(level.checkpoints.iter().map(point_extent))
        .chain(level.scenery.iter().map(scenery_extent))
        .chain(level.cues.iter().map(point_extent))
        .collect()
}

/// A phase is judged as if it began when the boss arrives.
fn extents_of_phase(things: &PhaseThings, level: &Level) -> Vec<Extent> {
    let PhaseThings { obstacles, enemies, pickups, scenery, cues, .. } = things;
    let (track, start) = (&level.track, level.length);
    (obstacles.iter().map(|thing| obstacle_extent(&thing.delayed(start, track))))
        .chain(enemies.iter().map(|thing| enemy_extent(&thing.delayed(start, track), track)))
        .chain(pickups.iter().map(|thing| point_extent(&thing.delayed(start, track))))
        .chain(scenery.iter().map(|thing| scenery_extent(&thing.delayed(start, track))))
        .chain(cues.iter().map(|thing| point_extent(&thing.delayed(start, track))))
        .collect()
}

fn obstacle_extent(obstacle: &Placed<ObstacleDef>) -> Extent {
    Extent {
        start: obstacle.placement,
        end_distance: obstacle.end_distance(),
        model: obstacle.model,
        area: obstacle.geometry.size.x * obstacle.geometry.size.y,
    }
}

fn enemy_extent(enemy: &Placed<EnemyDef>, track: &TrackTimeline) -> Extent {
    Extent {
        start: Placement { distance: track.distance_at(enemy.first_beat()), ..enemy.placement },
        end_distance: enemy.end_distance(track),
        model: Some(enemy.stats.model),
        area: std::f64::consts::PI * enemy.stats.radius * enemy.stats.radius,
    }
}

fn scenery_extent(scenery: &Placed<SceneryDef>) -> Extent {
    let height = scenery.model_height * scenery.scale;
    Extent { model: Some(scenery.model), area: height * height, ..point_extent(scenery) }
}

fn point_extent<T>(thing: &Placed<T>) -> Extent {
    Extent {
        start: thing.placement,
        end_distance: thing.placement.distance,
        model: None,
        area: 0.0,
    }
}
