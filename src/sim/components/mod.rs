//! The components that entities are made of.
//!
//! Every entity that is drawn has a [`Body`]. All of those but the ship also have an
//! [`EntityId`], a `Team`, and an `EntityKind`, which is only a label for snapshots and events. The
//! rest decide how an entity behaves; those in brackets are optional:
//!
//! - The ship: `Team`, [`Shield`], [`Charge`], [`TeamSwap`], [`Roll`], [`Cannon`], [`Upgrades`].
//! - An obstacle: [`TrackAnchor`], [`ObstacleCollider`], [`Touchable`], [`Hazard`],
//!   ([`BlocksShots`], [`Health`], [`Bounty`]).
//! - A pickup: [`PickupPath`], [`Touchable`], [`Pickup`].
//! - An enemy: [`FlightPath`], [`Touchable`], [`Hazard`], [`BlocksShots`], [`Targetable`],
//!   [`Health`], [`Bounty`], ([`Weapon`], [`FormationMember`], [`Flyer`], [`Roaming`],
//!   [`OutOfView`], [`Strike`]).
//! - Any of those three: ([`SetsFlag`], [`VanishesOn`], [`PhaseThing`]).
//! - The boss fight, which is never drawn: [`BossFight`].
//! - The current lesson, which is never drawn: [`LessonProgress`].
//! - A boss part: [`BossPart`], [`Rotation`], [`BlocksShots`], [`Targetable`], [`Health`],
//!   [`Bounty`], ([`Weapon`], [`Hazard`], [`Roaming`], [`Strike`], [`Touchable`]).
//! - An enemy's shot: [`EnemyFire`], [`Velocity`], [`Touchable`], [`Hazard`], [`EnemyShot`].
//! - A thrown wall: [`EnemyFire`], [`Velocity`], [`Touchable`], [`Hazard`], [`ObstacleCollider`],
//!   [`Rotation`], [`Growing`].
//! - A beam: [`EnemyFire`], [`Beam`], [`Hazard`], ([`Touchable`]).
//! - One of the ship's shots: [`Velocity`], [`Projectile`], ([`AimAssist`], [`Piercing`],
//!   [`Homing`], [`TimedLanding`]).

mod boss;
mod collision;
mod combat;
mod flags;
mod lesson;
mod motion;
mod ship;

pub use boss::{BossFight, BossPart, PhaseThing};
pub use collision::{
    BlocksShots, EnemyShot, Hazard, ObstacleCollider, OutOfView, Pickup, PoseSource, Roaming,
    Touchable,
};
pub use combat::{
    AimAssist, Beam, Bounty, EnemyFire, FormationMember, Growing, Health, Homing, Piercing,
    Projectile, Strike, Targetable, TimedLanding, Vulnerability, Weapon,
};
pub use flags::{SetsFlag, VanishesOn};
pub use lesson::LessonProgress;
pub use motion::{Body, FlightPath, Flyer, PickupPath, Rotation, TrackAnchor, Velocity};
pub use ship::{Cannon, Charge, Roll, Shield, TeamSwap, Upgrades};

/// The number by which snapshots and events refer to an entity. Ids count up from 1 and are never
/// reused, so sorting by id puts entities in the order in which they were spawned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct EntityId(pub u32);
