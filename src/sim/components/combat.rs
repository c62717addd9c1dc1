//! Components for shooting and being shot.

use glam::{DVec2, DVec3};
use hecs::Entity;

use super::EntityId;
use crate::content::Shooter;
use crate::content::format::{Gun, Team};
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
    /// Only shots of the entity's own team do damage.
    Lattice,
    /// Only the volley's missiles do damage.
    Sealed,
    /// No shot does damage.
    Invulnerable,
}

impl Vulnerability {
    /// Returns whether a shot of `shot_team` damages an entity of `team`.
    pub fn lets_through(self, team: Team, shot_team: Team, is_missile: bool) -> bool {
        match self {
            Self::Vulnerable => true,
            Self::Armored => team == shot_team.opposite(),
            Self::Lattice => team == shot_team,
            Self::Sealed => is_missile,
            Self::Invulnerable => false,
        }
    }
}

/// What the player earns by destroying an entity.
#[derive(Clone, Copy, Debug)]
pub struct Bounty {
    /// The points, before the chain's multiplier.
    pub points: u32,
    pub category: ScoreCategory,
    /// Whether it adds to the kills that the run's rank is judged by.
    pub counts_as_kill: bool,
    /// The volley charge that the ship gains.
    pub charge: u32,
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
    /// Who carries it, which its shots are labelled with.
    pub shooter: Shooter,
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
    pub fn new(gun: &Gun, shooter: Shooter) -> Self {
        Self {
            gun: gun.clone(),
            shooter,
            mirror_sign: 1.0,
            next_burst_beat: None,
            bursts_fired: 0,
            warning_glow: 0.0,
        }
    }
}

/// Marks anything that a [`Weapon`] has fired. It counts towards the limit on shots in the air.
#[derive(Clone, Copy, Debug)]
pub struct EnemyFire;

/// Makes a thrown wall grow on its way to the ship. It is at full size long before it can touch.
#[derive(Clone, Copy, Debug)]
pub struct Growing {
    /// How far ahead of the ship it was thrown from.
    pub start_distance: f64,
}

impl Growing {
    /// Returns the fraction of its size that the wall still lacks, `distance` ahead of the ship.
    pub fn shrink_at(&self, distance: f64) -> f64 {
        const SHRINK_AT_START: f64 = 0.85;
        /// The fraction of the flight over which it grows.
        const GROWING_SHARE: f64 = 0.5;

        let flown = 1.0 - distance / self.start_distance;
        let growth_left = (1.0 - flown / GROWING_SHARE).max(0.0);
        SHRINK_AT_START * growth_left * growth_left
    }
}

/// Makes an entity the end of a beam. The ship never leaves the plane z = 0, so the beam collides
/// as one sphere where it crosses that plane.
#[derive(Clone, Copy, Debug)]
pub struct Beam {
    /// The craft that it shines from, and goes out with.
    pub source: Entity,
    /// The beats at which its guide line appeared, and at which it lights up and goes out.
    pub aimed_beat: f64,
    pub lit_beat: f64,
    pub end_beat: f64,
    /// Where the centre of its burst is as it lights up, and as it goes out.
    pub sweep: [DVec2; 2],
    /// Its offset from that centre as it lights up.
    pub offset: DVec2,
    /// How fast the offset turns, in radians per beat.
    pub spin: f64,
}

/// Makes a craft glow before it attacks with its body.
#[derive(Clone, Copy, Debug, Default)]
pub struct Strike {
    /// The tick of the attack that it is warning of, if any.
    pub due_tick: Option<u32>,
    /// Whether the attack is foreseen to be still going on, so that it needs no second warning.
    pub is_foreseen: bool,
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

/// Makes a [`Homing`] missile land in one particular tick, and hit nothing before it.
#[derive(Clone, Copy, Debug)]
pub struct TimedLanding {
    /// The age at which it lands.
    pub flight_ticks: u32,
    /// Its place in the order of the volley's landings, from 0.
    pub index: u32,
    pub launch_velocity: DVec3,
}

/// Lets a bolt fly on through the craft that it damages.
#[derive(Clone, Copy, Debug, Default)]
pub struct Piercing {
    /// The craft that it has gone through, which it cannot hit again. The next one stops it.
    pub pierced: [Option<EntityId>; 2],
}
