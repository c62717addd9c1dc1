//! Components of a boss. A boss is an invisible entity that holds the state of the fight, and one
//! entity for each part. `content::BossStance` works out where they are.

use crate::content::{BossPose, BossStance};

/// The state of the boss fight.
#[derive(Clone, Copy, Debug, Default)]
pub struct BossFight {
    pub stance: BossStance,
    /// The tick in which the current phase began.
    pub phase_start_tick: u32,
    /// Whether the last phase is over.
    pub is_won: bool,
}

/// Makes an entity one of the boss's parts.
#[derive(Clone, Copy, Debug)]
pub struct BossPart {
    /// The index in `BossDef::parts`.
    pub part_index: usize,
    /// Where the last phase left a jointed boss's part, relative to where this phase puts it. It is
    /// blended away, so that the part does not jump when the phase changes.
    pub leftover: BossPose,
}

/// Marks an entity that a boss phase has put on the track. It vanishes when the phase ends.
#[derive(Clone, Copy, Debug)]
pub struct PhaseThing {
    /// The beat of the level that the thing's own `beat` counts from.
    pub delay_beats: f64,
}
