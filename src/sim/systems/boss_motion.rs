//! Moves the boss's parts, and carries their motion smoothly from one phase into the next.

use std::f64::consts::{PI, TAU};

use super::boss::find_fight;
use crate::content::{BossDef, BossPose, BossStance, Level};
use crate::sim::Moment;
use crate::sim::components::{Body, BossFight, BossPart, Rotation};
use crate::sim::world::World;

/// Moves and turns each part to where the current phase has it.
pub fn pose_parts(world: &mut World, level: &Level, now: Moment) {
    let Some(boss) = &level.boss else { return };
    let Some(fight) = find_fight(world) else { return };
    for (part, body, rotation) in world.query_mut::<(&BossPart, &mut Body, &mut Rotation)>() {
        let pose = blended_pose(&fight, part, level, boss, now.beat);
        body.move_to(pose.position);
        rotation.0 = pose.angle;
    }
}

/// Returns a part's pose in the current phase, with what is left of its blend from the last.
pub fn blended_pose(
    fight: &BossFight,
    part: &BossPart,
    level: &Level,
    boss: &BossDef,
    beat: f64,
) -> BossPose {
    let phase_start_beat = level.track.beat_at_tick(fight.phase_start_tick);
    let blend = BossStance::blend_left(&level.track, phase_start_beat, beat);
    let leftover_share = blend * blend * (3.0 - 2.0 * blend);

    let pose = fight.stance.part_pose(level, boss, part.part_index, beat);
    BossPose {
        position: pose.position + part.leftover.position * leftover_share,
        angle: pose.angle + part.leftover.angle * leftover_share,
    }
}

/// Returns the stance in which `phase_index` begins. `previous` is that of the phase before, or
/// `None` if the boss has only just arrived.
pub fn starting_stance(
    previous: Option<BossStance>,
    phase_index: usize,
    level: &Level,
    boss: &BossDef,
    now: Moment,
) -> BossStance {
    let BossStance { arrival_beat, .. } =
        previous.unwrap_or_else(|| BossStance::on_arrival(level, phase_index, now.tick));
    let upright = BossStance { phase_index, arrival_beat, ..BossStance::default() };
    if boss.is_jointed {
        let phase_start_beat = level.track.first_whole_beat_from(now.tick);
        return BossStance { phase_start_beat, ..upright };
    }

    let offset = previous.map(|stance| stance.center_offset(level, boss, now.beat));
    let angle = previous.map(|stance| stance.center_pose(level, boss, now.beat).angle);
    BossStance {
        phase_start_beat: now.beat,
        phase_start_angle: angle.unwrap_or_default(),
        blend_offset: offset.unwrap_or_default() - boss.phases[phase_index].motion.offset_at(0.0),
        ..upright
    }
}

/// Notes how far each part of a jointed boss is from where the new phase has it, so that
/// [`pose_parts`] can blend that away.
pub(super) fn start_blend(
    world: &mut World,
    fight: &BossFight,
    level: &Level,
    boss: &BossDef,
    now: Moment,
) {
    for (part, body, rotation) in world.query_mut::<(&mut BossPart, &Body, &Rotation)>() {
        let pose = fight.stance.part_pose(level, boss, part.part_index, now.beat);
        // The part turns back the short way round.
        let angle = (rotation.0 - pose.angle + PI).rem_euclid(TAU) - PI;
        part.leftover = BossPose { position: body.position - pose.position, angle };
    }
}
