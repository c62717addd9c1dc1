//! Decides whether the player has anything to do, so that the log shows a level's empty stretches.

use crate::content::{FAIR_SECONDS, Level, is_in_view};
use crate::sim::{EntityKind, EntitySnapshot, Moment, Snapshot};

/// Returns whether there is anything to shoot, dodge or collect: enemy fire on its way, or a thing
/// that is ahead of the ship, and either in range or less than [`FAIR_SECONDS`] away.
pub fn is_anything_to_do(snapshot: &Snapshot, level: &Level) -> bool {
    let now = Moment::at(level, snapshot.tick);
    let fair_beat = level.track.tempo.beat_after(now.beat, FAIR_SECONDS);
    let fair_distance = level.track.distance_at(fair_beat) - now.distance;

    snapshot.entities.iter().any(|entity| {
        let ahead = entity.position.z;
        match entity.kind {
            EntityKind::Obstacle(index) => {
                let depth = level.obstacle(index as usize).geometry.size.z;
                (-depth..=fair_distance).contains(&ahead)
            }
            EntityKind::Pickup(_) => (0.0..=fair_distance).contains(&ahead),
            EntityKind::Enemy(_) | EntityKind::Part(_) => {
                let reach = fair_distance.max(level.tuning.fire.range);
                (0.0..=reach).contains(&ahead) && is_in_play(entity)
            }
            EntityKind::EnemyShot(_)
            | EntityKind::PartShot(_)
            | EntityKind::Wall(_)
            | EntityKind::Beam(_) => ahead >= 0.0,
            EntityKind::Bolt | EntityKind::Missile => false,
        }
    })
}

/// A craft that is off to one side is of no concern. One that is about to reach the ship is, though
/// it is too near to count as in view.
fn is_in_play(craft: &EntitySnapshot) -> bool {
    is_in_view(craft.position) || (craft.displacement.z < 0.0 && !craft.extras.is_harmless)
}
