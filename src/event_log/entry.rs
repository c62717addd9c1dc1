//! The lines of the event log. Scripts read them, so no event or field may be renamed or removed.

use serde::Serialize;

use crate::content::format::{PickupKind, Team};
use crate::sim::{BonusKind, EntityKind, Outcome};
use crate::view::ScreenFootprint;

/// One line of the log.
#[derive(Serialize)]
pub struct Entry<'a> {
    pub tick: u32,
    pub beat: f64,
    #[serde(flatten)]
    pub event: LogEvent<'a>,
    /// The line of the level's text that defines the thing involved, counting from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
}

/// What happened. `docs/events.md` explains each event and its fields.
#[derive(Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum LogEvent<'a> {
    Start { level: &'a str, team: Team, shield: u32 },
    Swap { team: Team },
    Roll,
    Volley,
    Hit { thing: ThingName, shield: u32 },
    Phase { thing: ThingName },
    Absorb { thing: ThingName },
    Kill { thing: ThingName, team: Option<Team>, points: u32, screen: Option<Screen> },
    Break { points: u32 },
    Pickup { kind: PickupKind, points: u32 },
    Gun { level: u32 },
    Bonus { kind: &'static str, points: u32 },
    LinkBroken,
    Flag { name: &'a str },
    Checkpoint,
    BossPhase { phase: u32 },
    Lesson { lesson: u32 },
    LessonPassed,
    Score { score: u64, multiplier: u32 },
    Busy,
    Quiet,
    End { outcome: Option<Outcome>, score: u64 },
}

/// The log's word for a kind of entity.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ThingName {
    Obstacle,
    Enemy,
    Part,
    Pickup,
    Shot,
    Wall,
    Beam,
}

impl From<EntityKind> for ThingName {
    fn from(kind: EntityKind) -> Self {
        match kind {
            EntityKind::Obstacle(_) => Self::Obstacle,
            EntityKind::Enemy(_) => Self::Enemy,
            EntityKind::Part(_) => Self::Part,
            EntityKind::Pickup(_) => Self::Pickup,
            EntityKind::EnemyShot(_)
            | EntityKind::PartShot(_)
            | EntityKind::Bolt
            | EntityKind::Missile => Self::Shot,
            EntityKind::Wall(_) => Self::Wall,
            EntityKind::Beam(_) => Self::Beam,
        }
    }
}

/// A craft's centre and width, as fractions of the frame, from its top left.
#[derive(Serialize)]
pub struct Screen {
    x: f64,
    y: f64,
    width: f64,
}

impl From<ScreenFootprint> for Screen {
    fn from(ScreenFootprint { center, width }: ScreenFootprint) -> Self {
        // This is finer than a pixel at any size of window. Further digits would only be noise.
        const STEPS: f64 = 10_000.0;
        let round = |fraction: f32| (f64::from(fraction) * STEPS).round() / STEPS;
        Self { x: round(center.x), y: round(center.y), width: round(width) }
    }
}

pub fn bonus_name(kind: BonusKind) -> &'static str {
    match kind {
        BonusKind::NearMiss => "near_miss",
        BonusKind::LateSwap => "late_swap",
        BonusKind::Formation => "formation",
        BonusKind::ShieldLeft => "clear",
        BonusKind::Link => "link",
        BonusKind::PerfectSwap => "perfect_swap",
        BonusKind::BossTime => "boss_time",
    }
}
