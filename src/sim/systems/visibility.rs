//! Systems that keep the fight to what the player can see. Flyers and boss parts move freely about
//! the ship, and would otherwise shoot and strike from out of view.

use glam::DVec3;
use hecs::Entity;

use super::contact::CONTACT_RANGE;
use crate::content::{SHIP_RADIUS, is_in_view};
use crate::sim::Moment;
use crate::sim::components::{Body, Flyer, OutOfView, Roaming, Touchable};
use crate::sim::world::World;

/// Gives [`OutOfView`] to just those flyers that cannot be seen.
pub fn hide_flyers(world: &mut World) {
    let flyers = world.query_mut::<(Entity, &Body, Option<&OutOfView>)>().with::<&Flyer>();
    let changed: Vec<(Entity, bool)> = flyers
        .into_iter()
        .filter(|(_, body, out_of_view)| is_in_view(body.position) == out_of_view.is_some())
        .map(|(entity, _, out_of_view)| (entity, out_of_view.is_none()))
        .collect();
    for (entity, is_hidden) in changed {
        world.set_component(entity, is_hidden.then_some(OutOfView));
    }
}

/// Lets a [`Roaming`] hazard touch the ship from when it is in view until it has gone behind.
pub fn arm_roaming_hazards(world: &mut World, now: Moment) {
    let mut changed = Vec::new();
    for (entity, body, roaming, touchable) in
        world.query_mut::<(Entity, &Body, &Roaming, Option<&Touchable>)>()
    {
        let is_too_soon = now.tick < roaming.hurts_from_tick;
        // The last tick's position is used, so that a near miss is paid before it is disarmed.
        let is_behind = is_behind_ship(body.previous_position, body.radius);
        let is_ready = !is_too_soon && is_in_view(body.position);
        match touchable {
            Some(_) if is_too_soon || is_behind => changed.push((entity, false)),
            None if is_ready => changed.push((entity, true)),
            // One that has struck and drawn back meets the ship afresh the next time.
            Some(touchable) if touchable.is_spent && body.near_edge() > CONTACT_RANGE => {
                changed.push((entity, true));
            }
            _ => {}
        }
    }
    for (entity, is_armed) in changed {
        world.set_component(entity, is_armed.then(Touchable::default));
    }
}

/// Returns whether a sphere is wholly behind the ship.
pub fn is_behind_ship(center: DVec3, radius: f64) -> bool {
    center.z + radius < -SHIP_RADIUS
}
