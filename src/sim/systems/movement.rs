//! Systems that move entities, one for each of the motion components.

use glam::DVec3;

use crate::content::tuning::Tuning;
use crate::content::{EnemyDef, Level, PickupDef, Placed};
use crate::sim::Moment;
use crate::sim::components::{Body, FlightPath, PickupPath, TrackAnchor, Velocity};
use crate::sim::world::World;

/// The length of track over which an enemy eases into, and out of, keeping pace with the ship.
const HOLD_EASING_DISTANCE: f64 = 24.0;

/// Brings the entities that are fixed to the track nearer, as the ship flies along it.
pub fn scroll_with_track(world: &mut World, now: Moment) {
    for (body, anchor) in world.query_mut::<(&mut Body, &TrackAnchor)>() {
        body.move_to(anchor.position_seen_from(now.distance));
    }
}

/// Moves each entity that has a [`FlightPath`] or a [`PickupPath`] to where that path is now.
pub fn follow_paths(world: &mut World, level: &Level, tuning: &Tuning, now: Moment) {
    for (body, path) in world.query_mut::<(&mut Body, &FlightPath)>() {
        body.move_to(enemy_position(&path.0, level, tuning, now));
    }
    for (body, path) in world.query_mut::<(&mut Body, &PickupPath)>() {
        body.move_to(pickup_position(&path.0, now));
    }
}

/// Moves each entity that has a [`Velocity`] by one tick's worth.
pub fn apply_velocity(world: &mut World) {
    for (body, velocity) in world.query_mut::<(&mut Body, &Velocity)>() {
        body.move_to(body.position + velocity.0);
    }
}

/// Returns where an enemy is at the moment `now`.
///
/// An enemy that is not a flyer stays at its own place on the track until the ship is near. If it
/// has `hold_beats`, it then keeps a fixed distance ahead of the ship for that long, and stops
/// again to be passed.
pub fn enemy_position(
    enemy: &Placed<EnemyDef>,
    level: &Level,
    tuning: &Tuning,
    now: Moment,
) -> DVec3 {
    if let Some(flight) = &enemy.flight {
        return flight.position_at(&enemy.placement, &enemy.motion, now.beat);
    }
    let start_ahead = enemy.placement.distance - now.distance;
    let ahead = if enemy.hold_beats > 0.0 {
        let end_ahead = enemy.end_distance(&level.track) - now.distance;
        let easing = HOLD_EASING_DISTANCE.min(end_ahead - start_ahead);
        smooth_max(start_ahead, smooth_min(tuning.enemy.hold_distance, end_ahead, easing), easing)
    } else {
        start_ahead
    };
    enemy.placement.position_at(&enemy.motion, now.beat).extend(ahead)
}

/// Returns where a pickup is at the moment `now`.
pub fn pickup_position(pickup: &Placed<PickupDef>, now: Moment) -> DVec3 {
    let ahead = pickup.placement.distance - now.distance;
    pickup.placement.position_at(&pickup.motion, now.beat).extend(ahead)
}

/// Returns the larger of `a` and `b`, blended smoothly where they are within `width` of each other.
fn smooth_max(a: f64, b: f64, width: f64) -> f64 {
    let overlap = width - (a - b).abs();
    let rounding = if overlap > 0.0 { overlap * overlap / (4.0 * width) } else { 0.0 };
    a.max(b) + rounding
}

/// Returns the smaller of `a` and `b`, blended as in [`smooth_max`].
fn smooth_min(a: f64, b: f64, width: f64) -> f64 {
    -smooth_max(-a, -b, width)
}
