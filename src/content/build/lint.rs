//! Warnings about what is legal but probably not meant.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use glam::{DVec2, Vec3Swizzles, dvec2};

use super::templates::{Pattern, SpeedChange};
use crate::content::format::{Located, LookTable, ObstacleShape, SurfacePreset, Team};
use crate::content::reader::Problems;
use crate::content::{
    CORRIDOR_HALF_WIDTH, CORRIDOR_HEIGHT, Level, Look, ObstacleDef, Placed, Placement, SHIP_RADIUS,
};

/// Every threat should be in sight for this long.
const SECONDS_IN_SIGHT: f64 = 2.0;
/// About the least in which a person can swap twice.
const SECONDS_BETWEEN_SWAPS: f64 = 0.25;
/// How far outside the corridor a shot or a pickup's reach still gets.
const REACH: f64 = 2.0;

pub fn check_things(level: &Level, speed_changes: &[Placed<SpeedChange>], problems: &mut Problems) {
    // What has no part in the rules goes on through a boss fight.
    check_list(&level.obstacles, "obstacle", level.length, problems);
    check_list(&level.enemies, "enemy", level.length, problems);
    check_list(&level.pickups, "pickup", level.length, problems);
    check_list(&level.checkpoints, "checkpoint", level.length, problems);
    check_list(&level.cues, "cue", level.last_beat(), problems);
    check_list(speed_changes, "change of speed", level.last_beat(), problems);

    let earliest = level.track.seconds_to_beats(SECONDS_IN_SIGHT);
    let obstacles = level.obstacles.iter().map(|it| (&it.placement, it.placement.beat));
    let threats = obstacles
        .chain(level.enemies.iter().map(|it| (&it.placement, it.placement.beat + it.hold_beats)));
    for (spot, _) in
        threats.filter(|(spot, beat)| *beat < earliest - 1e-9 && spot.team != Team::Ice)
    {
        let help = format!(
            "a threat should be in sight for 2 s: put it at beat {} or later",
            earliest.ceil()
        );
        problems.warning(spot.span, "the player has no time to react to this", help);
    }
    check_swaps(level, problems);

    let extent = |it: &Placed<ObstacleDef>| {
        if it.placement.angle == 0.0 {
            it.geometry.size.xy() / 2.0
        } else {
            DVec2::splat(it.geometry.size.xy().length() / 2.0)
        }
    };
    let obstacles =
        level.obstacles.iter().filter(|it| it.is_static()).map(|it| (&it.placement, extent(it)));
    let unarmed = level.enemies.iter().filter(|it| it.motion.is_static() && it.gun.is_none());
    let reachable = obstacles
        .chain(unarmed.map(|it| (&it.placement, DVec2::splat(it.stats.radius + REACH))))
        .chain(level.pickups.iter().map(|it| (&it.placement, DVec2::splat(REACH))));
    for (spot, _) in
        reachable.filter(|(spot, extent)| (outside(spot.position) - *extent).max_element() > 1e-9)
    {
        let help = format!(
            "it is centred at x {:.1}, y {:.1}; the corridor is x -12 to 12, y 0 to 10",
            spot.position.x, spot.position.y
        );
        problems.warning(
            spot.span,
            "this lies outside the corridor, where the ship cannot meet it",
            help,
        );
    }
    for scenery in level.scenery.iter().filter(|it| {
        outside(it.placement.position).x < 0.0 && it.placement.position.y < CORRIDOR_HEIGHT
    }) {
        let help = "it looks solid and is not: move it past x = ±12, or use an [[obstacle]]";
        problems.warning(scenery.placement.span, "this scenery stands in the corridor", help);
    }
    for cue in level
        .cues
        .iter()
        .filter(|cue| cue.text.is_none() && cue.theme.is_none() && cue.look.is_empty())
    {
        problems.warning(
            cue.placement.span,
            "this cue does nothing",
            "give it a `text`, a `theme` or a `look`",
        );
    }
}

/// How far a point is outside the corridor, on each axis.
fn outside(point: DVec2) -> DVec2 {
    (point - dvec2(0.0, CORRIDOR_HEIGHT / 2.0)).abs()
        - dvec2(CORRIDOR_HALF_WIDTH, CORRIDOR_HEIGHT / 2.0)
}

fn check_list<T>(things: &[Placed<T>], what: &str, end: f64, problems: &mut Problems) {
    let mut places = HashSet::new();
    for Placed { placement: spot, definition: shared } in things {
        let Placement { beat, position, angle, mirrored, team, .. } = *spot;
        if beat > end {
            let help = format!(
                "it is at beat {beat}, and the level ends at beat {end}: move it earlier, or raise `length`"
            );
            problems.warning(
                spot.placed_by.unwrap_or(spot.span),
                format!("this puts {} past the level's end", with_article(what)),
                help,
            );
        } else if !places.insert((
            Arc::as_ptr(shared),
            [beat, position.x, position.y, angle].map(f64::to_bits),
            mirrored,
            team,
        )) {
            let help = "a `repeat` needs an `every`, `dx` or `dy`, and each placement of a pattern its own `beat`";
            problems.warning(
                spot.placed_by.unwrap_or(spot.span),
                format!("this puts {} exactly on top of its own copy", with_article(what)),
                help,
            );
        }
    }
}

fn with_article(noun: &str) -> String {
    format!("{} {noun}", if noun.starts_with(['e', 'o']) { "an" } else { "a" })
}

/// Walls across the whole corridor force a swap, and two of them can force it too soon.
fn check_swaps(level: &Level, problems: &mut Problems) {
    let fills_corridor = |it: &&Placed<ObstacleDef>| {
        let short_by = (it.placement.position - dvec2(0.0, CORRIDOR_HEIGHT / 2.0)).abs()
            + dvec2(CORRIDOR_HALF_WIDTH, CORRIDOR_HEIGHT / 2.0)
            - it.geometry.size.xy() / 2.0;
        it.geometry.shape == ObstacleShape::Box
            && it.is_static()
            && it.placement.angle == 0.0
            && short_by.max_element() < 2.0 * SHIP_RADIUS
    };
    let walls: Vec<&Placed<ObstacleDef>> = level
        .obstacles
        .iter()
        .filter(fills_corridor)
        .filter(|it| it.placement.team != Team::Neutral)
        .collect();
    for pair in walls.windows(2).filter(|pair| pair[0].placement.team != pair[1].placement.team) {
        let seconds = (pair[1].placement.distance - pair[0].end_distance())
            / level.track.speed_at(pair[1].placement.beat);
        if seconds < SECONDS_BETWEEN_SWAPS {
            let help = format!(
                "it comes {:.2} s after a wall of the other team; leave at least {SECONDS_BETWEEN_SWAPS} s",
                seconds.max(0.0)
            );
            problems.warning(
                pair[1].placement.span,
                "the player has no time to react between this wall and the last",
                help,
            );
        }
    }
}

/// The last of `patterns` is the top of the file.
pub fn check_patterns(patterns: &[Pattern], problems: &mut Problems) {
    let placed: HashSet<usize> = patterns
        .iter()
        .flat_map(|pattern| &pattern.places)
        .filter_map(|place| place.definition.pattern)
        .collect();
    for (_, pattern) in
        patterns.iter().enumerate().rev().skip(1).filter(|(index, _)| !placed.contains(index))
    {
        problems.warning(
            pattern.span,
            "this pattern is never placed",
            "add a [[place]] that names it",
        );
    }
}

pub fn check_presets(presets: &BTreeMap<String, Located<SurfacePreset>>, problems: &mut Problems) {
    let plain = SurfacePreset::default();
    for preset in presets.values() {
        let unseen = [
            ("tint", "tint_amount", preset.tint != plain.tint && preset.tint_amount == 0.0),
            (
                "grain",
                "grain_strength",
                preset.grain != plain.grain && preset.grain_strength == 0.0,
            ),
        ];
        for (key, amount, _) in unseen.into_iter().filter(|(.., is_unseen)| *is_unseen) {
            problems.warning(
                preset.span,
                format!("`{key}` does not show"),
                format!("set `{amount}`, from 0 to 1"),
            );
        }
    }
}

/// Themes take these colours from each object's palette, which leaves the parameter no part.
pub fn check_look(written: &LookTable, look: &Look, problems: &mut Problems) {
    for (effect, color) in
        [("fresnel", "rim_color"), ("dissolve", "edge_color"), ("colored-shadow", "shadow_color")]
    {
        let is_tinted = look.number(&format!("{}_palette_tint", effect.replace('-', "_"))) == 1.0;
        if let Some(value) =
            written.0.get(effect).and_then(|values| values.get(color)).filter(|_| is_tinted)
        {
            let help = format!("add `palette_tint = 0` to [look.{effect}], or change the palettes");
            problems.warning(
                value.span,
                format!("`{color}` does not show, because each object uses its own palette's"),
                help,
            );
        }
    }
}
