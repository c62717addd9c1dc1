//! A wrapper round the hecs world that finds the ship, numbers entities and can be cloned.

use std::ops::{Deref, DerefMut};

use hecs::{Component, DynamicBundle, Entity, EntityBuilder, EntityRef, Query};

use super::EntityKind;
use super::components::*;
use crate::content::format::Team;

/// All the entities of a run. It dereferences to [`hecs::World`] for queries.
pub struct World {
    entities: hecs::World,
    /// The ship, which exists for the whole run.
    ship: Entity,
    /// The id that was given out last, or 0 if none has been.
    last_id: u32,
}

impl World {
    /// Returns a world that holds only the ship.
    pub fn with_ship(ship_components: impl DynamicBundle) -> Self {
        let mut entities = hecs::World::new();
        let ship = entities.spawn(ship_components);
        Self { entities, ship, last_id: 0 }
    }

    /// Returns a copy of one of the ship's components.
    pub fn ship_component<T: Component + Copy>(&self) -> T {
        *self.entities.get::<&T>(self.ship).expect("the ship has this component")
    }

    /// Borrows the ship's components that the query `Q` names.
    pub fn query_ship<Q: Query>(&mut self) -> Q::Item<'_> {
        self.entities.query_one_mut::<Q>(self.ship).expect("the ship has these components")
    }

    /// Spawns an entity that appears in snapshots, and gives it the next [`EntityId`].
    pub fn spawn_with_id(
        &mut self,
        kind: EntityKind,
        body: Body,
        team: Team,
        other_components: impl DynamicBundle,
    ) -> EntityId {
        self.last_id += 1;
        let mut builder = EntityBuilder::new();
        builder.add_bundle((EntityId(self.last_id), kind, body, team));
        builder.add_bundle(other_components);
        self.entities.spawn(builder.build());
        EntityId(self.last_id)
    }

    /// Adds or removes a component, so that the entity has one only if `component` is `Some`.
    pub fn set_component<T: Component>(&mut self, entity: Entity, component: Option<T>) {
        match component {
            Some(component) => self.entities.insert_one(entity, component).ok(),
            None => self.entities.remove_one::<T>(entity).ok().map(drop),
        };
    }

    /// Despawns an entity, unless it is gone already.
    pub fn despawn_if_alive(&mut self, entity: Entity) {
        self.entities.despawn(entity).ok();
    }
}

impl Clone for World {
    /// Every [`Entity`] handle means the same in the clone, so components may hold handles. The
    /// order in which a query visits entities may differ.
    fn clone(&self) -> Self {
        // hecs has to search its free slots for a handle that is lower than one spawned earlier.
        let mut originals: Vec<EntityRef<'_>> = self.entities.iter().collect();
        originals.sort_unstable_by_key(|original| original.entity().id());

        let mut entities = hecs::World::new();
        let mut builder = EntityBuilder::new();
        for original in originals {
            clone_components(original, &mut builder);
            entities.spawn_at(original.entity(), builder.build());
        }

        // Without this, the clone could give a new entity the handle of a despawned one.
        let free_handles: Vec<Entity> = self.entities.freelist().collect();
        entities.set_freelist(&free_handles);
        Self { entities, ..*self }
    }
}

/// Adds a clone of each of an entity's components to `builder`. hecs cannot clone a component
/// without knowing its type, so every type of component has to be listed here.
fn clone_components(entity: EntityRef<'_>, builder: &mut EntityBuilder) {
    macro_rules! clone_each {
        ($($component_type:ty),* $(,)?) => {
            $(if let Some(component) = entity.get::<&$component_type>() {
                builder.add(<$component_type>::clone(&component));
            })*
        };
    }
    clone_each!(EntityId, EntityKind, Team);
    clone_each!(Body, Velocity, TrackAnchor, FlightPath, Flyer, PickupPath, Rotation);
    clone_each!(ObstacleCollider, BlocksShots, Touchable, Hazard, Roaming, OutOfView, Pickup);
    clone_each!(Health, Bounty, FormationMember, Targetable, SetsFlag, VanishesOn);
    clone_each!(Weapon, Strike, EnemyFire, EnemyShot, Growing, Beam);
    clone_each!(Projectile, AimAssist, Piercing, Homing, TimedLanding);
    clone_each!(BossFight, BossPart, PhaseThing, LessonProgress);
    clone_each!(Shield, Charge, TeamSwap, Roll, Cannon, Upgrades);

    debug_assert_eq!(
        builder.component_types().count(),
        entity.len(),
        "a type of component is missing from `clone_components`"
    );
}

impl Deref for World {
    type Target = hecs::World;

    fn deref(&self) -> &hecs::World {
        &self.entities
    }
}

impl DerefMut for World {
    fn deref_mut(&mut self) -> &mut hecs::World {
        &mut self.entities
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_handle_means_the_same_in_a_clone() {
        let mut world = World::with_ship((Charge(3),));
        let [first, kept, last] = [1.0, 2.0, 3.0].map(|angle| world.spawn((Rotation(angle),)));
        world.despawn_if_alive(first);
        world.despawn_if_alive(last);

        let mut clone = world.clone();
        assert_eq!(clone.ship_component::<Charge>().0, 3);
        assert_eq!(clone.get::<&Rotation>(kept).unwrap().0, 2.0);
        for _ in 0..3 {
            assert_eq!(clone.spawn((Rotation(0.0),)), world.spawn((Rotation(0.0),)));
        }
        assert!(!clone.contains(first) && !clone.contains(last));
    }
}
