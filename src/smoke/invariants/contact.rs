//! Checks the team rule: what is hostile hurts, and nothing else does.

use glam::{DVec2, Vec3Swizzles};

use super::{Mismatch, Tick};
use crate::content::format::ObstacleShape;
use crate::content::{ObstacleGeometry, ObstaclePose};
use crate::sim::{EntityKind, EntitySnapshot, Event};

pub(super) fn check(tick: &Tick<'_>) -> Result<(), Mismatch> {
    check_for_missing_hit(tick)?;

    let ship_team = tick.after.ship.team;
    for event in tick.events {
        match *event {
            Event::ShipHit { by } => check_hit_source(tick, by)?,
            Event::Phased { id } if tick.after.find(id).is_some_and(|it| it.team != ship_team) => {
                let expected = "charge only from the ship's own team";
                return tick.violation(expected, "charge from another");
            }
            _ => {}
        }
    }
    Ok(())
}

/// Checks that nothing hostile touches the ship without a hit.
fn check_for_missing_hit(tick: &Tick<'_>) -> Result<(), Mismatch> {
    let ship = &tick.after.ship;
    // A hit makes the ship invulnerable for a while, so a vulnerable ship was not hit in this tick.
    if ship.invulnerable_ticks > 0 {
        return Ok(());
    }
    let is_hostile = |it: &&EntitySnapshot| it.team != ship.team && !it.extras.is_harmless;
    let mut hostile = tick.after.entities.iter().filter(is_hostile);
    match hostile.find(|entity| certainly_touches_ship(tick, entity)) {
        Some(entity) => {
            let actual = format!("none from {}", tick.describe(entity.kind));
            tick.violation("a hit from touching something hostile", actual)
        }
        None => Ok(()),
    }
}

/// Checks that some entity of the kind that hit the ship was hostile, and able to hurt.
fn check_hit_source(tick: &Tick<'_>, by: EntityKind) -> Result<(), Mismatch> {
    let hostile = || tick.entities_of_kind(by).filter(|it| it.team != tick.after.ship.team);
    // One that this tick removed may have been armed since its last snapshot.
    let may_hurt = |it: &EntitySnapshot| !it.extras.is_harmless || tick.after.find(it.id).is_none();
    let actual = || format!("one from {}", tick.describe(by));
    if hostile().next().is_none() {
        return tick.violation("no hit from the ship's own team", actual());
    }
    if !hostile().any(may_hurt) {
        return tick.violation("no hit from something harmless", actual());
    }
    Ok(())
}

/// Whether the ship's centre is inside a craft, a shot, a beam, or a box that is not moving across
/// the track. It misses many real contacts, but never reports a false one.
fn certainly_touches_ship(tick: &Tick<'_>, entity: &EntitySnapshot) -> bool {
    let ship = &tick.after.ship;
    match entity.kind {
        EntityKind::Obstacle(index) => {
            let obstacle = tick.level.obstacle(index as usize);
            let pose = || obstacle.pose_at(tick.beat);
            obstacle.is_static()
                && is_beside_ship(entity, &obstacle.geometry)
                && is_in_box(ship.previous_position, &obstacle.geometry, pose())
                && is_in_box(ship.position, &obstacle.geometry, pose())
        }
        EntityKind::Wall(shooter) => {
            let wall = tick.level.gun_of(shooter).and_then(|gun| gun.wall.as_ref());
            let Some(geometry) = wall.map(|wall| wall.geometry()) else { return false };
            let angle = entity.extras.angle.into();
            let pose_at = |center| ObstaclePose { center, angle, scale: 1.0 };
            let previous_center = (entity.position - entity.displacement).xy();
            is_beside_ship(entity, &geometry)
                && is_in_box(ship.previous_position, &geometry, pose_at(previous_center))
                && is_in_box(ship.position, &geometry, pose_at(entity.position.xy()))
        }
        EntityKind::Enemy(_)
        | EntityKind::Part(_)
        | EntityKind::EnemyShot(_)
        | EntityKind::PartShot(_)
        | EntityKind::Beam(_) => {
            entity.position.distance(ship.position.extend(0.0)) < entity.radius
        }
        EntityKind::Pickup(_) | EntityKind::Bolt | EntityKind::Missile => false,
    }
}

/// Whether a solid reaches the ship's place along the track, or has passed it in this tick.
fn is_beside_ship(entity: &EntitySnapshot, geometry: &ObstacleGeometry) -> bool {
    // The z coordinate is the distance ahead of the ship.
    let front_z = entity.position.z;
    let previous_back_z = front_z - entity.displacement.z + geometry.size.z;
    front_z <= 0.0 && previous_back_z >= 0.0
}

/// Whether a solid is a box, and `point` is inside its cross-section.
fn is_in_box(point: DVec2, geometry: &ObstacleGeometry, pose: ObstaclePose) -> bool {
    geometry.shape == ObstacleShape::Box
        && pose.to_local(point).abs().cmplt(geometry.size.xy() / 2.0).all()
}
