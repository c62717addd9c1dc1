//! Warns about flyers and boss phases that are valid, but will not do what their author meant.

use glam::DVec3;

use crate::content::reader::Problems;
use crate::content::{
    BOSS_ENTRY_SECONDS, BossDef, BossPhaseDef, BossStance, FAIR_SECONDS, Level,
    PHASE_BLEND_SECONDS, Placement, SHIP_RADIUS, is_in_view,
};

/// Beyond this distance a craft is a speck in the fog, and can come or go unnoticed.
const FURTHEST_NOTICED: f64 = 100.0;
/// A flight is looked at in this many steps, and a boss phase in this many.
const FLIGHT_STEPS: u32 = 32;
const PHASE_STEPS: u32 = 256;

pub fn check(level: &Level, problems: &mut Problems) {
    check_flyers(level, problems);
    let Some(boss) = &level.boss else { return };
    for (phase_index, phase) in boss.phases.iter().enumerate() {
        check_phase(level, phase, problems);
        check_parts(level, boss, phase_index, problems);
    }
}

/// Warns about a part that cannot do in a phase what the phase asks of it.
fn check_parts(level: &Level, boss: &BossDef, phase_index: usize, problems: &mut Problems) {
    let phase = &boss.phases[phase_index];
    let phase_number = phase_index + 1;
    let range = level.tuning.fire.range;
    for (index, part) in boss.parts.iter().enumerate() {
        let name = &part.name;
        if let Some(last) = boss.last_phase_of(index).filter(|last| *last < phase_index) {
            if phase.guns[index].is_some() || !phase.moves[index].path.is_empty() {
                let message = format!("`{name}` has fallen with its parent in phase {}", last + 1);
                let help = "give it another `parent`, or name it in a later phase's `destroy`";
                problems.warning(phase.span, message, help);
            }
            continue;
        }

        let (radius, course) = (part.stats.radius, course_of(level, boss, phase_index, index));
        let is_target = part.vulnerable_phase == Some(phase_index);
        if is_target && course.iter().all(|position| position.z - radius > range) {
            let message = format!("`{name}` stays out of the ship's range in phase {phase_number}");
            let help = format!("shots reach {range} ahead: lessen its `behind`, or its `z`");
            problems.warning(part.span, message, help);
        }
        let meets_ship = course.iter().any(|position| position.z.abs() < radius + SHIP_RADIUS);
        if boss.is_jointed && meets_ship && !course.into_iter().any(is_in_view) {
            let message =
                format!("`{name}` is never in view in phase {phase_number}, so it is harmless");
            let help = "a part hurts only after it has been seen 8 or more ahead: \
                        give it a keyframe there to wind up from";
            problems.warning(phase.span, message, help);
        }
    }
}

/// Returns places that a part goes through, from when its phase has settled to the end of its
/// keyframes or of a lap.
fn course_of(level: &Level, boss: &BossDef, phase_index: usize, part: usize) -> Vec<DVec3> {
    let phase = &boss.phases[phase_index];
    let paths = phase.moves.iter().chain([&phase.motion]);
    let last_keyframe = paths.filter_map(|motion| motion.path.last()).map(|it| it.beat);
    let beats = phase.loop_beats.unwrap_or_else(|| last_keyframe.fold(0.0, f64::max));
    // The phase is tried out from beat 0, with the boss already in its place.
    let settled = level.track.tempo.beat_at(PHASE_BLEND_SECONDS);
    let arrival_beat = level.track.tempo.beat_at(-BOSS_ENTRY_SECONDS);
    let stance = BossStance { phase_index, arrival_beat, ..BossStance::default() };
    let beat_of = |step: u32| settled + beats * f64::from(step) / f64::from(PHASE_STEPS);
    (0..=PHASE_STEPS)
        .map(|step| stance.part_pose(level, boss, part, beat_of(step)).position)
        .collect()
}

/// Warns about a flyer that comes out of thin air or goes into it, or that can never be shot.
fn check_flyers(level: &Level, problems: &mut Problems) {
    for enemy in level.thing_lists().flat_map(|lists| lists.enemies) {
        let Some(flight) = &enemy.flight else { continue };
        let position_at = |beat: f64| flight.position_at(&enemy.placement, &enemy.motion, beat);
        let is_noticed_at = |beat: f64| {
            let position = position_at(beat);
            is_in_view(position) && position.z < FURTHEST_NOTICED
        };
        let help = "its entrance or its path has to start and end behind the ship, far to one \
                    side, high above or far ahead; a large `ahead` brings more of it into view";
        if is_noticed_at(enemy.first_beat()) {
            problems.warning(enemy.placement.span, "this enemy appears in plain view", help);
        } else if !flight.rams && is_noticed_at(enemy.last_beat()) {
            problems.warning(enemy.placement.span, "this enemy vanishes in plain view", help);
        }

        let range = level.tuning.fire.range;
        let step_beats = (enemy.last_beat() - enemy.first_beat()) / f64::from(FLIGHT_STEPS);
        let steps =
            (0..=FLIGHT_STEPS).map(|step| enemy.first_beat() + step_beats * f64::from(step));
        let mut positions = [enemy.placement.beat].into_iter().chain(steps).map(position_at);
        if !flight.rams && !positions.any(|it| is_in_view(it) && it.z - enemy.stats.radius <= range)
        {
            let help = format!("bring it into view, and no more than {range} ahead");
            problems.warning(enemy.placement.span, "this enemy can never be shot", help);
        }
    }
}

/// Warns about a threat that the rules will leave out, because it comes too soon after the start of
/// its phase. In a phase that loops, it is only missing the first time round.
fn check_phase(level: &Level, phase: &BossPhaseDef, problems: &mut Problems) {
    if phase.loop_beats.is_some() {
        return;
    }
    let fair_beats = level.track.tempo.beats_in(FAIR_SECONDS, level.length);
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
