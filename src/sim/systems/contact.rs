//! The system that finds what the ship touches or passes. `ship_contact` decides what that does.

use std::sync::Arc;

use hecs::Entity;

use super::ship_contact::ContactResolver;
use crate::content::format::Team;
use crate::content::{Level, RunHistory, SHIP_RADIUS};
use crate::sim::components::*;
use crate::sim::shapes::segment_distance_to_origin;
use crate::sim::time::TickClock;
use crate::sim::world::World;
use crate::sim::{EntityKind, Event, RunSetup, Score};

/// An entity that is further than this from the ship, along the track, can neither touch it nor
/// count as a near miss, so its gap is not measured.
pub const CONTACT_RANGE: f64 = 6.0;

/// An entity that is near the ship in this tick, whether or not the two touch.
pub struct Contact {
    entity: Entity,
    pub id: EntityId,
    /// The smallest distance between the two surfaces in this tick. It is 0 or less if they touch.
    pub gap: f64,
    /// Whether the entity is now wholly behind the ship.
    pub is_passed: bool,
}

impl Contact {
    pub fn is_touching(&self) -> bool {
        self.gap <= 0.0
    }

    /// Returns whether the entity's surface came within `distance` of the ship's centre.
    pub fn is_within(&self, distance: f64) -> bool {
        self.gap + SHIP_RADIUS <= distance
    }
}

/// What becomes of an entity after a contact.
#[derive(PartialEq)]
pub enum ContactResult {
    Keep,
    Despawn,
}

/// Applies the effect of each [`Touchable`] entity that is near the ship.
pub fn resolve_ship_contacts(
    world: &mut World,
    setup: &RunSetup,
    clock: TickClock,
    history: &mut Arc<RunHistory>,
    score: &mut Score,
    events: &mut Vec<Event>,
) {
    for contact in find_contacts(world, &setup.level, clock) {
        let mut other = OtherEntity::read_from(world, contact.entity);
        let ((&ship_team, roll, shield, swap), (charge, cannon, upgrades)) =
            world.query_ship::<(
                (&Team, &Roll, &mut Shield, &mut TeamSwap),
                (&mut Charge, &mut Cannon, &mut Upgrades),
            )>();
        let now = clock.now;
        let mut resolver = ContactResolver {
            ship_team,
            roll,
            shield,
            charge,
            swap,
            cannon,
            upgrades,
            setup,
            now,
            history,
            score,
            events,
        };

        if resolver.resolve(&contact, &mut other) == ContactResult::Despawn {
            world.despawn_if_alive(contact.entity);
        } else if let Ok(touchable) = world.query_one_mut::<&mut Touchable>(contact.entity) {
            *touchable = other.touchable;
        }
    }
}

/// Returns the touchable entities that are near the ship, in the order in which they were spawned.
fn find_contacts(world: &mut World, level: &Level, clock: TickClock) -> Vec<Contact> {
    let ship: Body = world.ship_component();
    let touchables = world
        .query_mut::<(Entity, &EntityId, &Body, Option<&ObstacleCollider>)>()
        .with::<&Touchable>();

    let mut contacts = Vec::new();
    for (entity, &id, body, collider) in touchables {
        if body.near_edge() > CONTACT_RANGE {
            continue;
        }
        let gap = match collider {
            Some(collider) if body.previous_position.z + collider.depth() < -CONTACT_RANGE => {
                continue;
            }
            Some(collider) => {
                let start = ship.previous_position.with_z(-body.previous_position.z);
                let end = ship.position.with_z(-body.position.z);
                collider.swept_gap(body, level, clock, [start, end], ship.radius)
            }
            None => {
                let start = body.previous_position - ship.previous_position;
                let end = body.position - ship.position;
                segment_distance_to_origin(start, end) - body.radius - ship.radius
            }
        };
        let is_passed = body.far_edge(collider) < -ship.radius;
        contacts.push(Contact { entity, id, gap, is_passed });
    }
    contacts.sort_unstable_by_key(|contact| contact.id);
    contacts
}

/// A copy of the components of the entity that the ship has met. They are copied so that the
/// ship's own components can be borrowed from the world at the same time.
pub struct OtherEntity {
    pub kind: EntityKind,
    pub team: Team,
    pub touchable: Touchable,
    pub hazard: Option<Hazard>,
    pub pickup: Option<Pickup>,
    pub sets: Option<SetsFlag>,
    pub is_enemy_shot: bool,
}

impl OtherEntity {
    fn read_from(world: &mut World, entity: Entity) -> Self {
        let is_enemy_shot = world.satisfies::<&EnemyShot>(entity);
        let sets = world.get::<&SetsFlag>(entity).ok().map(|sets| *sets);
        let (&kind, &team, &touchable, hazard, pickup) = world
            .query_one_mut::<(&EntityKind, &Team, &Touchable, Option<&Hazard>, Option<&Pickup>)>(
                entity,
            )
            .expect("a contact despawns no entity but its own");
        let hazard = hazard.copied();
        let pickup = pickup.copied();
        Self { kind, team, touchable, hazard, pickup, sets, is_enemy_shot }
    }
}
