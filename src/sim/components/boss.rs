//! Components of a boss. A boss is an invisible root entity, and parts that have the root as their
//! [`Parent`](super::Parent).

use glam::DVec2;

/// The state of the boss fight, which is kept on the boss's root entity.
#[derive(Clone, Copy, Debug, Default)]
pub struct BossFight {
    /// The index in `BossDef::phases`. It is one past the last phase once the boss is defeated.
    pub phase_index: usize,
    /// The beat at which the boss was spawned.
    pub arrival_beat: f64,
    /// The beat at which the current phase began.
    pub phase_start_beat: f64,
    /// The root's rotation when the current phase began, in radians.
    pub phase_start_angle: f64,
    /// Where the last phase left the root, relative to where this phase's motion starts. It is
    /// blended away, so that the boss does not jump when the phase changes.
    pub blend_offset: DVec2,
    /// How far the root is from its resting place, in x and y.
    pub offset: DVec2,
}

/// Makes an entity one of the boss's parts.
#[derive(Clone, Copy, Debug)]
pub struct BossPart {
    /// The index in `BossDef::parts`.
    pub part_index: usize,
}
