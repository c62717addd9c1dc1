//! Warns about flyers and boss phases that are valid, but will not do what their author meant.

use crate::content::reader::Problems;
use crate::content::{BossPhaseDef, FAIR_SECONDS, Level, Placement, is_in_view};

/// Beyond this distance a craft is a speck in the fog, and can come or go unnoticed.
const FURTHEST_NOTICED: f64 = 100.0;

pub fn check(level: &Level, problems: &mut Problems) {
    check_flyers(level, problems);
    for phase in level.boss.iter().flat_map(|boss| &boss.phases) {
        check_phase(level, phase, problems);
    }
}

/// Warns about a flyer that comes out of thin air, or goes into it.
fn check_flyers(level: &Level, problems: &mut Problems) {
    for enemy in level.thing_lists().flat_map(|lists| lists.enemies) {
        let Some(flight) = &enemy.flight else { continue };
        let is_noticed_at = |beat: f64| {
            let position = flight.position_at(&enemy.placement, &enemy.motion, beat);
            is_in_view(position) && position.z < FURTHEST_NOTICED
        };
        let help = "give it an `entrance`, or make its path start and end behind the ship, \
                    far to one side, high above or far ahead";
        if is_noticed_at(enemy.first_beat()) {
            problems.warning(enemy.placement.span, "this enemy appears in plain view", help);
        } else if !flight.rams && is_noticed_at(enemy.last_beat()) {
            problems.warning(enemy.placement.span, "this enemy vanishes in plain view", help);
        }
    }
}

/// Warns about a threat that the rules will leave out, because it comes too soon after the start of
/// its phase. In a phase that loops, it is only missing the first time round.
fn check_phase(level: &Level, phase: &BossPhaseDef, problems: &mut Problems) {
    if phase.loop_beats.is_some() {
        return;
    }
    let fair_beats = level.track.seconds_to_beats(FAIR_SECONDS);
    let mut check = |placement: &Placement, earliest_beat: f64| {
        if placement.beat < earliest_beat {
            let help = format!(
                "a threat has to be in sight for {FAIR_SECONDS} s: put it at beat {} or later",
                earliest_beat.ceil()
            );
            let message = "this comes too soon after the start of its phase, and is left out";
            problems.warning(placement.span, message, help);
        }
    };
    for obstacle in &phase.things.obstacles {
        check(&obstacle.placement, fair_beats);
    }
    for enemy in &phase.things.enemies {
        let flight = enemy.flight.as_ref();
        check(&enemy.placement, flight.map_or(fair_beats, |flight| -flight.lifetime_beats.start));
    }
}
