//! Flyers: enemies that fly with the ship, where others wait for it at a place on the track.
//!
//! Like all motion, a flight is a function of the beat alone.

use std::ops::Range;

use glam::{DVec3, dvec2};

use super::{CORRIDOR_HALF_WIDTH, CORRIDOR_HEIGHT, Motion, Placement};

/// Nothing nearer than this counts as being in view: the ship's own wings would hide it.
const NEAREST_IN_VIEW: f64 = 8.0;

/// How an enemy flies in, keeps its place ahead of the ship, and leaves.
#[derive(Clone, Debug, PartialEq)]
pub struct Flight {
    /// How far ahead of the ship its place is.
    pub ahead: f64,
    /// The entrance, as offsets from that place. The enemy's own motion is added to it.
    pub entrance: Motion,
    /// Whether the entrance's x points away from the middle of the track.
    pub is_outward: bool,
    /// When the enemy exists, in beats from its own. One that starts behind the ship exists for a
    /// moment before it moves, so that the player can be warned of it.
    pub lifetime_beats: Range<f64>,
    /// Whether it flies straight at the ship at the end of its hold, in place of leaving.
    pub rams: bool,
}

impl Flight {
    /// Returns the enemy's x, y and distance ahead of the ship at the given beat of the level.
    pub fn position_at(&self, placement: &Placement, motion: &Motion, beat: f64) -> DVec3 {
        let elapsed_beats = beat - placement.beat;
        let side = if self.is_outward && placement.position.x != 0.0 {
            placement.position.x.signum()
        } else {
            placement.mirror_sign()
        };
        let position = placement.position_at(motion, beat)
            + self.entrance.offset_at(elapsed_beats) * dvec2(side, 1.0);
        let depth = self.entrance.depth_at(elapsed_beats) + motion.depth_at(elapsed_beats);
        position.extend(self.ahead + depth)
    }
}

/// Returns whether the player can see a position (x, y, distance ahead), wherever the ship is.
///
/// The rules cannot ask the camera, which the options change. So this is a fixed funnel that lies
/// within the usual camera's view, and is never narrower than the corridor.
pub fn is_in_view(position: DVec3) -> bool {
    let half_width = (4.0 + 0.8 * position.z).max(CORRIDOR_HALF_WIDTH + 1.0);
    let height = (7.0 + 0.42 * position.z).max(CORRIDOR_HEIGHT + 1.0);
    position.z >= NEAREST_IN_VIEW && position.x.abs() <= half_width && position.y <= height
}
