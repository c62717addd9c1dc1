//! The events by which the rules tell the picture and the sound what has happened. Nothing flows
//! back the other way.

use serde::{Deserialize, Serialize};

use super::{EntityKind, Outcome};
use crate::content::format::{PickupKind, Team};

/// Something that happened in one tick.
///
/// An `id` is that of an [`EntitySnapshot`](super::EntitySnapshot), though the entity may have
/// been despawned in the same tick. Any `points` are those that were added to the score.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    /// The ship changed to `team`.
    Swapped { team: Team },
    /// The ship began a roll.
    Rolled,
    /// The ship fired a bolt from its cannon.
    Fired,
    /// The ship spent its charge on a volley of missiles.
    VolleyFired,
    /// The ship lost a shield.
    ShipHit { by: EntityKind },
    /// The ship passed unharmed through an entity of its own team.
    Phased { id: u32 },
    /// The rolling ship knocked an enemy's shot away.
    Deflected { id: u32 },
    /// The ship collected a pickup.
    PickedUp { id: u32, kind: PickupKind, points: u32 },
    /// The player earned a bonus.
    Bonus { kind: BonusKind, points: u32 },
    /// One of the ship's shots, whose id is `shot`, hit something that it could not damage.
    Blocked { shot: u32 },
    /// One of the ship's shots damaged an entity. The damage is `double` if their teams are
    /// opposite.
    Damaged { id: u32, double: bool },
    /// An entity lost the last of its health.
    Destroyed { id: u32, points: u32 },
    /// An enemy or a boss part began the warning glow that comes before a burst or a strike.
    Aiming { id: u32 },
    /// An enemy or a boss part fired a burst.
    EnemyFired { id: u32 },
    /// The ship reached the checkpoint with this index in the level.
    Checkpoint { index: u32 },
    /// The boss began the phase with this index. Phase 0 begins as the boss arrives.
    PhaseBegan { index: u32 },
    /// An enemy is about to fly in from behind the ship.
    Approaching { id: u32 },
    /// An enemy began its dash at the ship.
    Rammed { id: u32 },
    /// The guide line of the beam with this id became the beam itself.
    BeamLit { id: u32 },
    /// A missile of a volley that lands in rhythm arrived. `index` counts its landings from 0.
    VolleyLanded { index: u32 },
    /// The ship's gun went up or down to this level.
    GunChanged { level: u32 },
    /// A kill of the other team emptied the slots of an unfinished link.
    LinkBroken,
    /// The flag with this index in the level was set, by the entity `by`.
    FlagSet { index: u32, by: u32 },
    /// An entity was taken away, by a flag or by the end of its boss phase.
    Vanished { id: u32 },
    /// The lesson with this index began.
    LessonBegan { index: u32 },
    /// The player met the goal of the current lesson.
    LessonPassed,
    /// The run ended. No event follows this one.
    Ended { outcome: Outcome },
}

/// The reason for an [`Event::Bonus`]. One that a kill earns follows that kill's
/// [`Event::Destroyed`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BonusKind {
    /// The ship passed close to a hazard without touching it.
    NearMiss,
    /// The ship swapped team at the last moment before phasing through an obstacle.
    LateSwap,
    /// Every enemy of a formation was destroyed.
    Formation,
    /// The level was cleared, and each remaining shield is worth points.
    ShieldLeft,
    /// Three enemies of one team were destroyed in a row.
    Link,
    /// The ship swapped team on a beat, and then phased through a wall.
    PerfectSwap,
    /// The boss was beaten with time to spare.
    BossTime,
}
