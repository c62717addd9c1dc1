//! Warns about things in a level that are valid, but that its author probably did not mean.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use glam::{DVec2, Vec3Swizzles, dvec2};

use super::templates::{LevelPatterns, SpeedChange};
use crate::content::format::{Located, LookTable, ObstacleShape, SurfacePreset, Team};
use crate::content::reader::Problems;
use crate::content::{
    CORRIDOR_HALF_WIDTH, CORRIDOR_HEIGHT, FAIR_SECONDS, Level, Look, ObstacleDef, ParameterValue,
    Placed, Placement, SHIP_RADIUS,
};

/// This is about the shortest time in which a person can swap team twice.
const MIN_SECONDS_BETWEEN_SWAPS: f64 = 0.25;
/// How far outside the corridor the ship can still shoot an enemy or collect a pickup, in world
/// units.
const REACH_OUTSIDE_CORRIDOR: f64 = 2.0;
/// A margin for rounding errors, so that a thing that is exactly on a limit gets no warning.
const EPSILON: f64 = 1e-9;

const CORRIDOR_CENTER: DVec2 = dvec2(0.0, CORRIDOR_HEIGHT / 2.0);
const CORRIDOR_HALF_SIZE: DVec2 = dvec2(CORRIDOR_HALF_WIDTH, CORRIDOR_HEIGHT / 2.0);

/// Runs every check that looks at the expanded things.
pub fn check_things(level: &Level, speed_changes: &[Placed<SpeedChange>], problems: &mut Problems) {
    check_late_or_duplicate(&level.obstacles, "an obstacle", level.length, problems);
    check_late_or_duplicate(&level.enemies, "an enemy", level.length, problems);
    check_late_or_duplicate(&level.pickups, "a pickup", level.length, problems);
    check_late_or_duplicate(&level.checkpoints, "a checkpoint", level.length, problems);
    // Cues and changes of speed still take effect during a boss fight.
    check_late_or_duplicate(&level.cues, "a cue", level.last_beat(), problems);
    check_late_or_duplicate(speed_changes, "a change of speed", level.last_beat(), problems);

    check_early_threats(level, problems);
    check_placement(level, problems);
}

/// Runs the checks that hold for a boss phase's things too.
pub fn check_placement(level: &Level, problems: &mut Problems) {
    check_time_between_swaps(level, problems);
    check_out_of_reach(level, problems);
    check_scenery_in_corridor(level, problems);
    check_empty_cues(level, problems);
}

/// Warns about things that lie after `end_beat`, or exactly on top of another copy of themselves.
fn check_late_or_duplicate<T>(
    things: &[Placed<T>],
    noun: &str,
    end_beat: f64,
    problems: &mut Problems,
) {
    let mut seen = HashSet::new();
    for thing in things {
        let Placement { beat, position, angle, mirrored, team, condition, .. } = thing.placement;
        let span = thing.placement.placed_by.unwrap_or(thing.placement.span);

        if warn_if_late(&thing.placement, noun, end_beat, problems) {
            continue;
        }

        // Copies of one table share one definition, so its address identifies the table.
        let table = Arc::as_ptr(&thing.definition);
        let coordinates = [beat, position.x, position.y, angle].map(f64::to_bits);
        let is_duplicate = !seen.insert((table, coordinates, mirrored, team, condition));
        if is_duplicate {
            let message = format!("this puts {noun} exactly on top of its own copy");
            let help = "a `repeat` needs an `every`, `dx` or `dy`, \
                        and each placement of a pattern its own `beat`";
            problems.warning(span, message, help);
        }
    }
}

/// Returns whether a thing lies after `end_beat`, and warns about it if so.
pub fn warn_if_late(
    placement: &Placement,
    noun: &str,
    end_beat: f64,
    problems: &mut Problems,
) -> bool {
    let beat = placement.beat;
    if beat > end_beat {
        let help = format!(
            "it is at beat {beat}, and the level ends at beat {end_beat}: \
             move it earlier, or raise `length`"
        );
        let span = placement.placed_by.unwrap_or(placement.span);
        problems.warning(span, format!("this puts {noun} past the level's end"), help);
    }
    beat > end_beat
}

/// Warns about obstacles and enemies that the ship reaches too soon after the start.
fn check_early_threats(level: &Level, problems: &mut Problems) {
    let earliest_beat = level.track.tempo.beat_at(FAIR_SECONDS);
    let mut check = |placement: &Placement, arrival_beat: f64| {
        // The ship starts on the ice team, so ice things are no threat at first.
        if arrival_beat < earliest_beat - EPSILON && placement.team != Team::Ice {
            let help = format!(
                "a threat should be in sight for {FAIR_SECONDS} s: \
                 put it at beat {} or later",
                earliest_beat.ceil()
            );
            problems.warning(placement.span, "the player has no time to react to this", help);
        }
    };

    for obstacle in &level.obstacles {
        check(&obstacle.placement, obstacle.placement.beat);
    }
    // A flyer is harmless for its first seconds, however early it comes.
    for enemy in level.enemies.iter().filter(|enemy| enemy.flight.is_none()) {
        check(&enemy.placement, enemy.placement.beat + enemy.hold_beats);
    }
}

/// Warns about walls of opposite teams that each fill the corridor, and so each force a swap, but
/// are too close together for the player to swap between them.
fn check_time_between_swaps(level: &Level, problems: &mut Problems) {
    let walls: Vec<&Placed<ObstacleDef>> = level
        .obstacles
        .iter()
        .filter(|obstacle| obstacle.placement.team != Team::Neutral && fills_corridor(obstacle))
        .collect();

    for (previous, next) in walls.iter().zip(walls.iter().skip(1)) {
        let are_on_other_forks =
            previous.placement.condition.and(next.placement.condition).is_impossible();
        if previous.placement.team == next.placement.team || are_on_other_forks {
            continue;
        }
        let gap = next.placement.distance - previous.end_distance();
        let seconds = gap / level.track.speed_at(next.placement.beat);
        if seconds < MIN_SECONDS_BETWEEN_SWAPS {
            let message = "the player has no time to react between this wall and the last";
            let help = format!(
                "it comes {:.2} s after a wall of the other team; \
                 leave at least {MIN_SECONDS_BETWEEN_SWAPS} s",
                seconds.max(0.0)
            );
            problems.warning(next.placement.span, message, help);
        }
    }
}

/// Returns whether an obstacle is a fixed, upright box that leaves no gap that the ship fits in.
fn fills_corridor(obstacle: &Placed<ObstacleDef>) -> bool {
    let off_center = (obstacle.placement.position - CORRIDOR_CENTER).abs();
    let widest_gaps = off_center + CORRIDOR_HALF_SIZE - obstacle.geometry.size.xy() / 2.0;
    obstacle.geometry.shape == ObstacleShape::Box
        && obstacle.is_static()
        && obstacle.placement.angle == 0.0
        && widest_gaps.max_element() < 2.0 * SHIP_RADIUS
}

/// Warns about things that are too far outside the corridor to matter. An obstacle or an enemy
/// that moves or shoots may matter wherever it starts, and is not checked.
fn check_out_of_reach(level: &Level, problems: &mut Problems) {
    let mut check = |placement: &Placement, half_size: DVec2| {
        let gap = distance_outside_corridor(placement.position) - half_size;
        if gap.max_element() > EPSILON {
            let message = "this lies outside the corridor, where the ship cannot meet it";
            let help = format!(
                "it is centred at x {:.1}, y {:.1}; the corridor is \
                 x -{CORRIDOR_HALF_WIDTH} to {CORRIDOR_HALF_WIDTH}, y 0 to {CORRIDOR_HEIGHT}",
                placement.position.x, placement.position.y
            );
            problems.warning(placement.span, message, help);
        }
    };

    for obstacle in &level.obstacles {
        if obstacle.is_static() {
            check(&obstacle.placement, bounding_half_size(obstacle));
        }
    }
    for enemy in &level.enemies {
        if enemy.motion.is_static() && enemy.gun.is_none() && enemy.flight.is_none() {
            check(&enemy.placement, DVec2::splat(enemy.stats.radius + REACH_OUTSIDE_CORRIDOR));
        }
    }
    for pickup in &level.pickups {
        let on_arrival = Placement { position: pickup.arrival_position(), ..pickup.placement };
        check(&on_arrival, DVec2::splat(REACH_OUTSIDE_CORRIDOR));
    }
}

/// Returns half the width and height of an upright box that contains the obstacle. For a rotated
/// obstacle, the box is large enough for any angle.
fn bounding_half_size(obstacle: &Placed<ObstacleDef>) -> DVec2 {
    let size = obstacle.geometry.size.xy();
    if obstacle.placement.angle == 0.0 { size / 2.0 } else { DVec2::splat(size.length() / 2.0) }
}

/// Returns how far a point is outside the corridor on each axis. Inside, the result is negative.
fn distance_outside_corridor(point: DVec2) -> DVec2 {
    (point - CORRIDOR_CENTER).abs() - CORRIDOR_HALF_SIZE
}

/// Warns about scenery that is in the corridor as the ship passes it.
fn check_scenery_in_corridor(level: &Level, problems: &mut Problems) {
    for scenery in &level.scenery {
        let pose = scenery.pose_at(scenery.placement.beat);
        let reaches_corridor_height = if scenery.grounded {
            // The track may pass over the top of a model that stands on the ground.
            let altitude = level.path.frame_at(scenery.placement.distance).position.y;
            let top = pose.base.y + scenery.model_height * pose.scale;
            top > altitude && pose.base.y < altitude + CORRIDOR_HEIGHT
        } else {
            pose.base.y < CORRIDOR_HEIGHT
        };
        if distance_outside_corridor(pose.base).x < 0.0 && reaches_corridor_height {
            let help = format!(
                "it looks solid and is not: move it past x = ±{CORRIDOR_HALF_WIDTH}, \
                 or use an [[obstacle]]"
            );
            problems.warning(scenery.placement.span, "this scenery stands in the corridor", help);
        }
    }
}

fn check_empty_cues(level: &Level, problems: &mut Problems) {
    for cue in &level.cues {
        let has_words = cue.text.is_some() || cue.title.is_some();
        if !has_words && cue.theme.is_none() && cue.look.is_empty() {
            let help = "give it a `text`, a `theme` or a `look`";
            problems.warning(cue.placement.span, "this cue does nothing", help);
        }
    }
}

/// Warns about patterns that no `[[place]]` table names.
pub fn check_unused_patterns(patterns: &LevelPatterns, problems: &mut Problems) {
    let placed_indices: HashSet<usize> = patterns
        .all
        .iter()
        .flat_map(|pattern| pattern.nested_patterns())
        .map(|(_, index)| index)
        .collect();

    for (index, pattern) in patterns.named().iter().enumerate().rev() {
        if !placed_indices.contains(&index) {
            let help = "add a [[place]] that names it";
            problems.warning(pattern.span, "this pattern is never placed", help);
        }
    }
}

/// Warns about a preset that sets a `tint` or a `grain`, but leaves its strength at zero.
pub fn check_presets(presets: &BTreeMap<String, Located<SurfacePreset>>, problems: &mut Problems) {
    let default = SurfacePreset::default();
    for preset in presets.values() {
        let mut warn = |key: &str, strength_key: &str| {
            let help = format!("set `{strength_key}`, from 0 to 1");
            problems.warning(preset.span, format!("`{key}` does not show"), help);
        };
        if preset.tint != default.tint && preset.tint_amount == 0.0 {
            warn("tint", "tint_amount");
        }
        if preset.grain != default.grain && preset.grain_strength == 0.0 {
            warn("grain", "grain_strength");
        }
    }
}

/// Warns about a colour in the level's `[look]` table that cannot be seen.
///
/// Some effects have a `palette_tint` that blends their colour parameter towards a colour from each
/// object's palette. Themes often set it to 1, which replaces the parameter completely.
pub fn check_look(table: &LookTable, full_look: &Look, problems: &mut Problems) {
    const TINTED_COLORS: [(&str, &str); 3] =
        [("fresnel", "rim_color"), ("dissolve", "edge_color"), ("colored-shadow", "shadow_color")];

    for (effect, parameter) in TINTED_COLORS {
        let tint_key = format!("{}_palette_tint", effect.replace('-', "_"));
        let is_replaced = full_look.get(&tint_key) == Some(&ParameterValue::Number(1.0));
        let color = table.0.get(effect).and_then(|parameters| parameters.get(parameter));
        if is_replaced && let Some(color) = color {
            let message =
                format!("`{parameter}` does not show, because each object uses its own palette's");
            let help = format!("add `palette_tint = 0` to [look.{effect}], or change the palettes");
            problems.warning(color.span, message, help);
        }
    }
}
