//! A hecs world that numbers its entities and can be cloned.

use std::ops::{Deref, DerefMut};

use hecs::{Component, DynamicBundle, Entity, EntityBuilder, EntityRef};

use super::EntityKind;
use super::components::*;
use crate::content::format::Team;

#[derive(Default)]
pub struct World {
    entities: hecs::World,
    spawned: u32,
}

impl World {
    pub fn add(
        &mut self,
        what: EntityKind,
        body: Body,
        team: Team,
        extras: impl DynamicBundle,
    ) -> Entity {
        self.spawned += 1;
        let mut builder = EntityBuilder::new();
        builder.add_bundle((Serial(self.spawned), what, body, team)).add_bundle(extras);
        self.entities.spawn(builder.build())
    }

    pub fn attach(&mut self, entity: Entity, component: impl Component) {
        self.entities.insert_one(entity, component).expect("the entity is alive");
    }

    /// Removes an entity that may be gone already.
    pub fn discard(&mut self, entity: Entity) {
        self.entities.despawn(entity).ok();
    }

    pub fn in_spawn_order(&self) -> Vec<EntityRef<'_>> {
        let mut entities: Vec<EntityRef<'_>> = self.entities.iter().collect();
        entities.sort_by_cached_key(|entity| component::<Serial>(*entity));
        entities
    }
}

/// A copy of one of an entity's components.
pub fn component<T: Component + Clone>(entity: EntityRef<'_>) -> Option<T> {
    entity.get::<&T>().map(|found| T::clone(&found))
}

impl Clone for World {
    fn clone(&self) -> Self {
        let mut entities = hecs::World::new();
        let mut builder = EntityBuilder::new();
        for entity in self.entities.iter() {
            macro_rules! copy {
                ($($kind:ty),*) => { $(component::<$kind>(entity).map(|found| builder.add(found));)* };
            }
            copy!(Serial, EntityKind, Body, Team, Velocity, Threat, Health, Weapon, Projectile);
            debug_assert_eq!(
                builder.component_types().count(),
                entity.len(),
                "a component is not in the list"
            );
            entities.spawn(builder.build());
        }
        Self { entities, spawned: self.spawned }
    }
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
