//! Removes the entities that are out of the run without having been destroyed or collected.

use hecs::Entity;

use crate::content::format::PickupKind;
use crate::content::tuning::Tuning;
use crate::sim::components::{
    Body, BossPart, Bounty, EntityId, FlightPath, Flyer, ObstacleCollider, PhaseThing, Pickup,
};
use crate::sim::score::ScoreCategory;
use crate::sim::world::World;
use crate::sim::{Event, Moment, Score};

/// An entity is despawned when it is this far behind the ship, and so behind the camera.
const DESPAWN_DISTANCE: f64 = 16.0;

/// Despawns the flyers whose flight is over, and all else that is wholly behind the camera for
/// good. The points that they would have earned are recorded as left.
pub fn despawn_passed_entities(world: &mut World, tuning: &Tuning, now: Moment, score: &mut Score) {
    let mut passed = Vec::new();
    let left_behind = world
        .query_mut::<(Entity, &Body, Option<&ObstacleCollider>)>()
        .without::<&Flyer>()
        .without::<&BossPart>();
    for (entity, body, collider) in left_behind {
        if body.far_edge(collider) < -DESPAWN_DISTANCE {
            passed.push(entity);
        }
    }
    for (entity, FlightPath(enemy)) in world.query_mut::<(Entity, &FlightPath)>().with::<&Flyer>() {
        if now.beat > enemy.last_beat() {
            passed.push(entity);
        }
    }

    for entity in passed {
        match world.query_one_mut::<(Option<&Bounty>, Option<&Pickup>)>(entity) {
            Ok((Some(bounty), _)) => score.miss(bounty.category, bounty.points, tuning),
            Ok((_, Some(Pickup { kind: PickupKind::Gem, .. }))) => {
                score.miss(ScoreCategory::Gems, tuning.score.gem.0, tuning);
            }
            _ => {}
        }
        world.despawn_if_alive(entity);
    }
}

/// Takes away the things of a boss phase or a lesson that has ended.
pub(super) fn vanish_phase_things(world: &mut World, events: &mut Vec<Event>) {
    let things = world.query_mut::<(&EntityId, Entity)>().with::<&PhaseThing>();
    let things = things.into_iter().map(|(&id, entity)| (id, entity)).collect();
    vanish(world, things, events);
}

/// Despawns entities that may be in plain view, and announces each so that the picture can fade it.
pub(super) fn vanish(
    world: &mut World,
    mut entities: Vec<(EntityId, Entity)>,
    events: &mut Vec<Event>,
) {
    entities.sort_unstable();
    for (EntityId(id), entity) in entities {
        world.despawn_if_alive(entity);
        events.push(Event::Vanished { id });
    }
}
