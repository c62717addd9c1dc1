//! Systems that set the level's flags, and take away the entities that a flag does not want.
//! The entities that wait for a flag are the business of `spawn`.

use std::sync::Arc;

use glam::Vec3Swizzles;
use hecs::Entity;

use crate::content::{Level, RunHistory};
use crate::sim::components::{Body, Bounty, EntityId, ObstacleCollider, SetsFlag, VanishesOn};
use crate::sim::shapes::is_in_opening;
use crate::sim::world::World;
use crate::sim::{Event, Moment, Score, TickClock};

/// Sets the flag of the entity `by`, unless it is set already.
pub(super) fn set_flag(
    history: &mut Arc<RunHistory>,
    SetsFlag(flags): SetsFlag,
    by: EntityId,
    now: Moment,
    events: &mut Vec<Event>,
) {
    for flag in flags.without(history.flags()).iter() {
        Arc::make_mut(history).flags_set.push((flag, now.tick));
        events.push(Event::FlagSet { index: flag as u32, by: by.0 });
    }
}

/// Sets the flag of each arch or ring whose opening the ship has just entered.
pub fn pass_openings(
    world: &mut World,
    level: &Level,
    clock: TickClock,
    history: &mut Arc<RunHistory>,
    events: &mut Vec<Event>,
) {
    let ship = world.ship_component::<Body>().position.xy();
    let mut passed = Vec::new();
    for (&id, body, collider, &sets) in
        world.query_mut::<(&EntityId, &Body, &ObstacleCollider, &SetsFlag)>()
    {
        if body.previous_position.z > 0.0 && body.position.z <= 0.0 {
            let [_, pose] = collider.poses(body, level, clock);
            if is_in_opening(&collider.geometry, pose, ship) {
                passed.push((id, sets));
            }
        }
    }
    passed.sort_unstable_by_key(|(id, _)| *id);
    for (id, sets) in passed {
        set_flag(history, sets, id, clock.now, events);
    }
}

/// Despawns each entity whose `unless` flag has been set.
pub fn remove_unwanted_entities(
    world: &mut World,
    history: &RunHistory,
    score: &mut Score,
    events: &mut Vec<Event>,
) {
    let flags = history.flags();
    let mut unwanted = Vec::new();
    for (entity, &id, vanishes_on, bounty) in
        world.query_mut::<(Entity, &EntityId, &VanishesOn, Option<&Bounty>)>()
    {
        if vanishes_on.0.intersects(flags) {
            // An enemy that is taken away is not one that the player has missed.
            score.targets -= u32::from(bounty.is_some_and(|bounty| bounty.counts_as_kill));
            unwanted.push((id, entity));
        }
    }
    super::despawn::vanish(world, unwanted, events);
}
