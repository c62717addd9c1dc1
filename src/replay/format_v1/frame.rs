//! One recorded frame, as a replay stores it: what visibly changed in one tick.
//!
//! The order of every field and variant in this file is part of the format. Lengths and angles are
//! fixed-point numbers (see [`FIXED_POINT_SCALE`]), and fractions are bytes in which 255 means 1.

use serde::{Deserialize, Serialize};

use super::{OutcomeV1, TeamV1};

/// A length in world units, or an angle in radians, is multiplied by this and stored as an integer.
pub const FIXED_POINT_SCALE: f64 = 2048.0;

/// The difference between one tick and the tick before it.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct FrameV1 {
    /// How far the ship moved right and up. The first frame moves it from the origin to its start.
    pub ship_displacement: [i32; 2],
    pub ship_timers: ShipTimersV1,
    pub changes: Vec<ChangeV1>,
}

/// The ticks that are left on each of the ship's countdowns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ShipTimersV1 {
    pub invulnerable_ticks: u16,
    pub swap_cooldown: u16,
    pub fire_cooldown: u16,
    pub roll_cooldown: u16,
    pub roll_ticks_left: u16,
}

/// One entry in a frame. State that a frame does not mention stays as it was.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum ChangeV1 {
    Status(StatusV1),
    Boss(BossV1),
    /// An entity came into existence. `Motion` and `Appearance` follow for it in the same frame.
    Spawned {
        id: u32,
        kind: EntityKindV1,
        radius: u16,
    },
    /// An entity is at `position`, and moves by `displacement` in each tick until its next
    /// `Motion`.
    Motion {
        id: u32,
        position: [i32; 3],
        displacement: [i32; 3],
    },
    Appearance {
        id: u32,
        appearance: AppearanceV1,
    },
    Despawned {
        id: u32,
    },
    Event(EventV1),
    Progress(ProgressV1),
    /// An entity has this state until its next `Extras`. Before its first, it has the default.
    Extras {
        id: u32,
        extras: ExtrasV1,
    },
    Equipment(EquipmentV1),
    /// How many times the goal of the current lesson has been met.
    LessonCount(u32),
}

/// The index of the ship's type, and how many it has of each upgrade.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct EquipmentV1 {
    pub ship_type: u8,
    pub plating: u8,
    pub rapid: u8,
    pub payload: u8,
}

/// The level of the ship's gun, the slots of the link, and the counts that the HUD shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ProgressV1 {
    pub gun_level: u8,
    pub link_team: TeamV1,
    pub link_kills: u8,
    pub link_progress: u32,
    pub perfect_swaps: u32,
}

/// The state that only a few kinds of entity have. `sim::EntityExtras` explains the fields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ExtrasV1 {
    /// For a boss part, this is added to the angle of the whole boss.
    pub angle: i32,
    pub shrink: u8,
    /// This is always a whole number of beats.
    pub delay_beats: u32,
    pub is_harmless: bool,
    pub source_id: Option<u32>,
    pub sweep: [i32; 2],
}

/// The state of the ship and the score that changes too seldom to be stored in every frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StatusV1 {
    pub team: TeamV1,
    pub shield: u8,
    pub charge: u8,
    /// Whether the ship's latest roll was to the right.
    pub rolls_right: bool,
    pub score: u64,
    pub chain: u32,
    pub multiplier: u32,
    pub outcome: Option<OutcomeV1>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct BossV1 {
    /// The fraction of the boss's health that is left.
    pub health: u8,
    /// How far the boss's parts have turned about its centre.
    pub angle: i32,
}

/// Everything about how an entity is drawn that can change, other than its position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct AppearanceV1 {
    pub team: TeamV1,
    /// The fraction of the entity's health that is left, or `None` while it cannot be harmed.
    pub health: Option<u8>,
    /// How far the entity's gun is through the glow that warns of a shot, as a fraction.
    pub warning_glow: u8,
    /// Whether a volley that was fired now would home in on the entity.
    pub is_locked_on: bool,
}

/// What an entity is. Each number is an index into one of the level's lists.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum EntityKindV1 {
    Obstacle(u32),
    Enemy(u32),
    BossPart(u32),
    Pickup(u32),
    /// A shot from the enemy with this index.
    EnemyShot(u32),
    /// A shot from the boss part with this index.
    BossPartShot(u32),
    /// A shot from the ship's gun.
    Bolt,
    /// One homing shot of the ship's volley.
    Missile,
    Wall(ShooterV1),
    Beam(ShooterV1),
}

/// The craft whose gun threw a wall or fired a beam.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum ShooterV1 {
    Enemy(u32),
    BossPart { part: u32, phase: u32 },
}

/// Something that happened in a tick. `sim::Event` explains the variants.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum EventV1 {
    Swapped { team: TeamV1 },
    Rolled,
    Fired,
    VolleyFired,
    ShipHit { by: EntityKindV1 },
    Phased { id: u32 },
    Deflected { id: u32 },
    PickedUp { id: u32, kind: PickupKindV1, points: u32 },
    Bonus { kind: BonusKindV1, points: u32 },
    Blocked { shot: u32 },
    Damaged { id: u32, double: bool },
    Destroyed { id: u32, points: u32 },
    Aiming { id: u32 },
    EnemyFired { id: u32 },
    Checkpoint { index: u32 },
    PhaseBegan { index: u32 },
    Ended { outcome: OutcomeV1 },
    Approaching { id: u32 },
    Rammed { id: u32 },
    BeamLit { id: u32 },
    VolleyLanded { index: u32 },
    GunChanged { level: u32 },
    LinkBroken,
    FlagSet { index: u32, by: u32 },
    Vanished { id: u32 },
    LessonBegan { index: u32 },
    LessonPassed,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum PickupKindV1 {
    Shield,
    Charge,
    Gem,
    Gun,
    Plating,
    Rapid,
    Payload,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum BonusKindV1 {
    NearMiss,
    LateSwap,
    Formation,
    ShieldLeft,
    Link,
    PerfectSwap,
    BossTime,
}
