//! Components for shooting and being shot.

use super::EntityId;
use crate::content::format::Gun;
use crate::sim::EntityKind;
use crate::sim::score::ScoreCategory;

/// Lets the ship's shots damage an entity, which is destroyed when its health reaches 0.
#[derive(Clone, Copy, Debug)]
pub struct Health {
    pub current: u32,
    pub max: u32,
    pub vulnerability: Vulnerability,
}

impl Health {
    pub fn new(max: u32) -> Self {
        Self { current: max, max, vulnerability: Vulnerability::Vulnerable }
    }

    pub fn can_be_damaged(&self) -> bool {
        self.vulnerability != Vulnerability::Invulnerable
    }
}

/// Which of the ship's shots can damage an entity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Vulnerability {
    /// Every shot does damage.
    Vulnerable,
    /// Only shots of the opposite team do damage.
    Armored,
    /// No shot does damage.
    Invulnerable,
}

/// What the player earns by destroying an entity.
#[derive(Clone, Copy, Debug)]
pub struct Bounty {
    /// The points, before the chain's multiplier.
    pub points: u32,
    pub category: ScoreCategory,
    /// Whether it adds to the kills that the run's rank is judged by.
    pub counts_as_kill: bool,
}

/// Puts an enemy in a formation. Destroying every member earns a bonus.
#[derive(Clone, Copy, Debug)]
pub struct FormationMember {
    pub formation_id: u32,
    pub formation_size: u32,
}

/// Marks an entity that aim assist bends shots towards, and that a volley can lock on to.
#[derive(Clone, Copy, Debug)]
pub struct Targetable;

/// Makes an entity fire bursts of shots at the ship, each after a warning glow.
#[derive(Clone, Debug)]
pub struct Weapon {
    pub gun: Gun,
    /// The label that its shots are given, which says who fired them.
    pub shot_kind: EntityKind,
    /// The factor for the x of each burst's layout: -1 if the shooter is mirrored, otherwise 1.
    pub mirror_sign: f64,
    /// The beat of the next burst, or `None` if no burst is scheduled.
    pub next_burst_beat: Option<f64>,
    pub bursts_fired: u32,
    /// How far the warning before the next burst has run, from 0 to 1.
    pub warning_glow: f64,
}

impl Weapon {
    /// Returns an unmirrored weapon that has not fired yet.
    pub fn new(gun: &Gun, shot_kind: EntityKind) -> Self {
        Self {
            gun: gun.clone(),
            shot_kind,
            mirror_sign: 1.0,
            next_burst_beat: None,
            bursts_fired: 0,
            warning_glow: 0.0,
        }
    }
}

/// Makes an entity one of the ship's shots, which damages the first thing that it hits.
#[derive(Clone, Copy, Debug)]
pub struct Projectile {
    pub damage: u32,
    pub age_ticks: u32,
}

impl Projectile {
    pub fn new(damage: u32) -> Self {
        Self { damage, age_ticks: 0 }
    }
}

/// Bends a projectile gently towards a target. It still hits whatever is in its way.
#[derive(Clone, Copy, Debug)]
pub struct AimAssist {
    pub target: EntityId,
}

/// Steers a projectile all the way to a target. It passes through everything else.
#[derive(Clone, Copy, Debug)]
pub struct Homing {
    pub target: EntityId,
}
