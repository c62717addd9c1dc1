//! The system that resolves the ship's collisions. The ship collects pickups, phases through
//! hazards of its own team, is hurt by all other hazards, and earns points for near misses.

use hecs::Entity;

use crate::content::format::{PickupKind, Team};
use crate::content::tuning::seconds_to_ticks;
use crate::content::{Level, SHIP_RADIUS};
use crate::sim::components::{
    Body, Charge, EnemyShot, EntityId, Hazard, ObstacleCollider, Pickup, Roll, Shield, TeamSwap,
    Touchable,
};
use crate::sim::score::ScoreCategory;
use crate::sim::shapes::segment_distance_to_origin;
use crate::sim::time::TickClock;
use crate::sim::world::World;
use crate::sim::{BonusKind, EntityKind, Event, MAX_CHARGE, RunSetup, Score};

/// An entity that is further than this from the ship, along the track, can neither touch it nor
/// count as a near miss, so its gap is not measured.
const CONTACT_RANGE: f64 = 6.0;

/// An entity that is near the ship in this tick, whether or not the two touch.
struct Contact {
    entity: Entity,
    id: EntityId,
    /// The smallest distance between the two surfaces in this tick. It is 0 or less if they touch.
    gap: f64,
    /// Whether the entity is now wholly behind the ship.
    is_passed: bool,
}

impl Contact {
    fn is_touching(&self) -> bool {
        self.gap <= 0.0
    }

    /// Returns whether the entity's surface came within `distance` of the ship's centre.
    fn is_within(&self, distance: f64) -> bool {
        self.gap + SHIP_RADIUS <= distance
    }
}

/// What becomes of an entity after a contact.
#[derive(PartialEq)]
enum ContactResult {
    Keep,
    Despawn,
}

/// Applies the effect of each [`Touchable`] entity that is near the ship.
pub fn resolve_ship_contacts(
    world: &mut World,
    setup: &RunSetup,
    clock: TickClock,
    score: &mut Score,
    events: &mut Vec<Event>,
) {
    for contact in find_contacts(world, &setup.level, clock) {
        let mut other = OtherEntity::read_from(world, contact.entity);
        let (&ship_team, roll, shield, charge, swap) =
            world.query_ship::<(&Team, &Roll, &mut Shield, &mut Charge, &mut TeamSwap)>();
        let tick = clock.now.tick;
        let mut resolver =
            ContactResolver { ship_team, roll, shield, charge, swap, setup, tick, score, events };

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
            Some(collider) if body.previous_position.z + collider.depth < -CONTACT_RANGE => {
                continue;
            }
            Some(collider) => {
                let start = ship.previous_position.with_z(-body.previous_position.z);
                let end = ship.position.with_z(-body.position.z);
                collider.swept_gap(level, clock, [start, end], ship.radius)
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
struct OtherEntity {
    kind: EntityKind,
    team: Team,
    touchable: Touchable,
    hazard: Option<Hazard>,
    pickup: Option<Pickup>,
    is_enemy_shot: bool,
}

impl OtherEntity {
    fn read_from(world: &mut World, entity: Entity) -> Self {
        let is_enemy_shot = world.satisfies::<&EnemyShot>(entity);
        let (&kind, &team, &touchable, hazard, pickup) = world
            .query_one_mut::<(&EntityKind, &Team, &Touchable, Option<&Hazard>, Option<&Pickup>)>(
                entity,
            )
            .expect("a contact despawns no entity but its own");
        let hazard = hazard.copied();
        let pickup = pickup.copied();
        Self { kind, team, touchable, hazard, pickup, is_enemy_shot }
    }
}

/// The ship's components and the run's resources that a contact reads or changes.
struct ContactResolver<'a> {
    ship_team: Team,
    roll: &'a Roll,
    shield: &'a mut Shield,
    charge: &'a mut Charge,
    swap: &'a mut TeamSwap,
    setup: &'a RunSetup,
    tick: u32,
    score: &'a mut Score,
    events: &'a mut Vec<Event>,
}

impl ContactResolver<'_> {
    fn resolve(&mut self, contact: &Contact, other: &mut OtherEntity) -> ContactResult {
        let mut result = ContactResult::Keep;
        if let Some(Pickup(kind)) = other.pickup {
            result = self.collect_pickup(contact, kind);
        } else if let Some(hazard) = other.hazard {
            if other.team == self.ship_team {
                self.phase_through(contact, hazard, &mut other.touchable);
            } else {
                result = self.meet_hostile(contact, other);
            }
        }

        if result == ContactResult::Keep && contact.is_passed && !other.touchable.is_spent {
            other.touchable.is_spent = true;
            self.award_near_miss(other.touchable.closest_gap);
        }
        result
    }

    /// Collects a pickup that is in reach, unless the ship was destroyed earlier in this tick.
    fn collect_pickup(&mut self, contact: &Contact, kind: PickupKind) -> ContactResult {
        let tuning = &self.setup.tuning;
        if !contact.is_within(tuning.ship.pickup_reach) || self.shield.remaining == 0 {
            return ContactResult::Keep;
        }

        let mut points = 0;
        match kind {
            PickupKind::Shield => {
                self.shield.remaining = (self.shield.remaining + 1).min(self.setup.max_shield());
            }
            PickupKind::Charge => self.charge.add(MAX_CHARGE),
            PickupKind::Gem => {
                points = self.score.award(ScoreCategory::Gems, tuning.score.gem.0, &tuning.score);
            }
        }
        self.events.push(Event::PickedUp { id: contact.id.0, kind, points });
        ContactResult::Despawn
    }

    /// Rewards the ship the first time that it touches a hazard of its own team.
    fn phase_through(&mut self, contact: &Contact, hazard: Hazard, touchable: &mut Touchable) {
        if !contact.is_touching() || touchable.is_spent {
            return;
        }
        touchable.is_spent = true;
        self.events.push(Event::Phased { id: contact.id.0 });
        self.charge.add(hazard.phase_charge);

        if hazard.scores_when_phased {
            let tuning = &self.setup.tuning.score;
            self.score.obstacles_phased += 1;
            self.score.award(ScoreCategory::Phases, tuning.phase.0, tuning);
            self.score.extend_chain();
            self.award_late_swap();
        }
    }

    /// Pays a bonus if the ship swapped team only just before phasing.
    fn award_late_swap(&mut self) {
        let tuning = &self.setup.tuning.score;
        let Some(swap_tick) = self.swap.last_swap_tick.take() else { return };
        if self.tick - swap_tick <= seconds_to_ticks(tuning.late_swap_window) {
            let points = self.score.award(ScoreCategory::LateSwaps, tuning.late_swap.0, tuning);
            self.events.push(Event::Bonus { kind: BonusKind::LateSwap, points });
        }
    }

    /// Handles a hazard that is not of the ship's team. It is deflected, hits, or misses.
    fn meet_hostile(&mut self, contact: &Contact, other: &mut OtherEntity) -> ContactResult {
        let tuning = &self.setup.tuning;
        if other.is_enemy_shot && self.roll.is_rolling() && contact.is_within(tuning.roll.reach) {
            self.events.push(Event::Deflected { id: contact.id.0 });
            return ContactResult::Despawn;
        }

        let is_ship_vulnerable = self.shield.invulnerable_ticks == 0;
        if !contact.is_touching() {
            // Flying close while invulnerable risks nothing, so it is no near miss.
            if is_ship_vulnerable {
                other.touchable.closest_gap = other.touchable.closest_gap.min(contact.gap);
            }
            return ContactResult::Keep;
        }

        other.touchable.is_spent = true;
        if !is_ship_vulnerable {
            return ContactResult::Keep;
        }
        self.shield.remaining = self.shield.remaining.saturating_sub(1);
        self.shield.invulnerable_ticks = seconds_to_ticks(tuning.ship.grace);
        self.score.hits += 1;
        self.score.chain = 0;
        self.events.push(Event::ShipHit { by: other.kind });
        if other.is_enemy_shot { ContactResult::Despawn } else { ContactResult::Keep }
    }

    /// Pays a bonus if an entity that the ship has just passed came close enough. A ship that
    /// crashed into something else on its way past is invulnerable, and earns nothing.
    fn award_near_miss(&mut self, closest_gap: f64) {
        let tuning = &self.setup.tuning.score;
        if closest_gap <= tuning.near_miss_margin && self.shield.invulnerable_ticks == 0 {
            self.score.near_misses += 1;
            let points = self.score.award(ScoreCategory::NearMisses, tuning.near_miss.0, tuning);
            self.score.extend_chain();
            self.events.push(Event::Bonus { kind: BonusKind::NearMiss, points });
        }
    }
}
