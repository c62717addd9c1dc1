//! What the rules tell the picture and the sound. Nothing flows back.

use serde::{Deserialize, Serialize};

use super::{EntityKind, Outcome};
use crate::content::format::{PickupKind, Team};

/// An `id` is that of a [`super::Seen`]. Replays store these by position, so add new ones at the end.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    Swapped {
        team: Team,
    },
    Rolled,
    Fired,
    VolleyFired,
    /// The ship lost a shield.
    ShipHit {
        by: EntityKind,
    },
    /// Something of the ship's team passed through it.
    Phased {
        id: u32,
    },
    Deflected {
        id: u32,
    },
    PickedUp {
        id: u32,
        kind: PickupKind,
        points: u32,
    },
    Bonus {
        kind: BonusKind,
        points: u32,
    },
    /// One of the ship's shots ended on something that it could not harm.
    Blocked {
        shot: u32,
    },
    Damaged {
        id: u32,
        double: bool,
    },
    Destroyed {
        id: u32,
        points: u32,
    },
    /// A gun began its warning glow.
    Aiming {
        id: u32,
    },
    EnemyFired {
        id: u32,
    },
    Checkpoint {
        index: u32,
    },
    PhaseBegan {
        index: u32,
    },
    Ended {
        outcome: Outcome,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BonusKind {
    NearMiss,
    LateSwap,
    Formation,
    ShieldLeft,
}
