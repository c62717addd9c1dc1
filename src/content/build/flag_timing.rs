//! Warns about things that wait for a flag which cannot be set in time, or at all.

use std::collections::BTreeMap;

use crate::content::format::{ObstacleShape, Team};
use crate::content::reader::Problems;
use crate::content::{FAIR_SECONDS, Level, Placed, Placement};

pub fn check(level: &Level, problems: &mut Problems) {
    if level.flags.is_empty() {
        return;
    }
    check_setters(level, problems);

    let earliest_beats = earliest_beats(level);
    let fair_beats = |thing: &Placement| -level.track.tempo.beats_in(-FAIR_SECONDS, thing.beat);
    // `lead_beats` is how long before the thing's own beat its flags have to be set.
    let mut check = |placement: &Placement, lead_beats: f64| {
        for flag in placement.condition.when.iter() {
            if let Some(&earliest) = earliest_beats.get(&flag)
                && placement.beat - lead_beats < earliest
            {
                let message = format!(
                    "this can never appear, because `{}` is set too late",
                    level.flags[flag]
                );
                let help = format!(
                    "nothing can set it before beat {}: put this at beat {} or later",
                    (earliest * 10.0).floor() / 10.0,
                    (earliest + lead_beats).ceil()
                );
                problems.warning(placement.span, message, help);
            }
        }
    };
    for obstacle in &level.obstacles {
        check(&obstacle.placement, fair_beats(&obstacle.placement));
    }
    for enemy in &level.enemies {
        let flight = enemy.flight.as_ref();
        let entrance_beats = flight.map(|flight| -flight.lifetime_beats.start);
        check(&enemy.placement, entrance_beats.unwrap_or(fair_beats(&enemy.placement)));
    }
    let harmless = placements(&level.pickups)
        .chain(placements(&level.checkpoints))
        .chain(placements(&level.scenery))
        .chain(placements(&level.terrain))
        .chain(placements(&level.cues))
        .chain(placements(&level.bends))
        .chain(placements(&level.camera_moves.all));
    harmless.for_each(|placement| check(placement, 0.0));
}

fn placements<T>(things: &[Placed<T>]) -> impl Iterator<Item = &Placement> {
    things.iter().map(|thing| &thing.placement)
}

/// Warns about a `sets` that no deed can bring about.
fn check_setters(level: &Level, problems: &mut Problems) {
    for lists in level.thing_lists() {
        for obstacle in lists.obstacles.iter().filter(|it| !it.placement.sets.is_empty()) {
            let has_opening =
                matches!(obstacle.geometry.shape, ObstacleShape::Arch | ObstacleShape::Ring);
            if !has_opening && obstacle.health.is_none() && obstacle.placement.team == Team::Neutral
            {
                let help = "give it a `health` or a `team`, or make it an arch or a ring";
                let message =
                    "this cannot set its flag, because it cannot be broken or flown through";
                problems.warning(obstacle.placement.span, message, help);
            }
        }
        let all = placements(lists.obstacles).chain(placements(lists.enemies));
        for placement in all.chain(placements(lists.pickups)) {
            if placement.sets.intersects(placement.condition.when) {
                let help = "it is there only once the flag is set: remove its `when` or its `sets`";
                problems.warning(placement.span, "this waits for the flag that it sets", help);
            }
        }
    }
}

/// Returns, for each flag that something sets, a beat before which no run can have set it.
fn earliest_beats(level: &Level) -> BTreeMap<usize, f64> {
    let track = &level.track;
    let in_range_from = |placement: &Placement, radius: f64| {
        track.beat_at_distance((placement.distance - level.tuning.fire.range - radius).max(0.0))
    };
    let obstacles = level.obstacles.iter().map(|it| match it.health {
        Some(_) => (&it.placement, in_range_from(&it.placement, 0.0)),
        None => (&it.placement, it.placement.beat),
    });
    let enemies = level.enemies.iter().map(|it| match it.flight {
        Some(_) => (&it.placement, it.first_beat()),
        None => (&it.placement, in_range_from(&it.placement, it.stats.radius)),
    });
    let pickups = level.pickups.iter().map(|it| {
        let reach = level.tuning.ship.pickup_reach;
        (&it.placement, track.beat_at_distance((it.placement.distance - reach).max(0.0)))
    });
    let of_phases = level.thing_lists().skip(1).flat_map(|lists| {
        let all = placements(lists.obstacles).chain(placements(lists.enemies));
        all.chain(placements(lists.pickups)).map(|placement| (placement, level.length))
    });

    let mut earliest = BTreeMap::new();
    for (placement, beat) in obstacles.chain(enemies).chain(pickups).chain(of_phases) {
        for flag in placement.sets.iter() {
            let known: &mut f64 = earliest.entry(flag).or_insert(beat);
            *known = known.min(beat);
        }
    }
    earliest
}
