//! The components that entities are made of.
//!
//! Every entity has a [`Body`]. All but the ship and the boss's root also have an [`EntityId`], a
//! `Team`, and an `EntityKind`, which is only a label for snapshots and events. The rest decide
//! how an entity behaves; those in brackets are optional:
//!
//! - The ship: `Team`, [`Shield`], [`Charge`], [`TeamSwap`], [`Roll`], [`Cannon`].
//! - An obstacle: [`TrackAnchor`], [`ObstacleCollider`], [`Touchable`], [`Hazard`],
//!   ([`BlocksShots`], [`Health`], [`Bounty`]).
//! - A pickup: [`PickupPath`], [`Touchable`], [`Pickup`].
//! - An enemy: [`FlightPath`], [`Touchable`], [`Hazard`], [`BlocksShots`], [`Targetable`],
//!   [`Health`], [`Bounty`], ([`Weapon`], [`FormationMember`]).
//! - The boss's root, which is never drawn: [`BossFight`], [`Rotation`].
//! - A boss part: [`BossPart`], [`Parent`], [`BlocksShots`], [`Targetable`], [`Health`],
//!   [`Bounty`], ([`Weapon`]).
//! - An enemy's shot: [`Velocity`], [`Touchable`], [`Hazard`], [`EnemyShot`].
//! - One of the ship's shots: [`Velocity`], [`Projectile`], ([`AimAssist`] or [`Homing`]).

mod boss;
mod collision;
mod combat;
mod motion;
mod ship;

pub use boss::{BossFight, BossPart};
pub use collision::{BlocksShots, EnemyShot, Hazard, ObstacleCollider, Pickup, Touchable};
pub use combat::{
    AimAssist, Bounty, FormationMember, Health, Homing, Projectile, Targetable, Vulnerability,
    Weapon,
};
pub use motion::{Body, FlightPath, Parent, PickupPath, Rotation, TrackAnchor, Velocity};
pub use ship::{Cannon, Charge, Roll, Shield, TeamSwap};

/// The number by which snapshots and events refer to an entity. Ids count up from 1 and are never
/// reused, so sorting by id puts entities in the order in which they were spawned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct EntityId(pub u32);
