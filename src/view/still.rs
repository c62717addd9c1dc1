//! A run held still, for the editor to look round.

use std::sync::Arc;

use super::View;
use super::scene::{Camera, Finish, Scene};
use crate::content::{Level, Library};
use crate::sim::Snapshot;

impl View {
    /// With no blur of speed, and through `camera` if there is one. The ship is then left out: it would
    /// stand in front of whatever is being edited.
    pub fn still(
        library: Arc<Library>,
        level: Arc<Level>,
        mut seen: Snapshot,
        camera: Option<Camera>,
    ) -> Self {
        seen.ship.grace = 0;
        let view = Self::new(library, level, seen);
        Self { moments: [view.moments[1]; 2], free_camera: camera, ..view }
    }
}

/// A free camera is there to look at things, so none melts out of its way or fades as the ship's own.
pub fn show_whole(scene: &mut Scene) {
    for solid in &mut scene.solids {
        solid.nearness = solid.nearness.min(0.98);
        if let Finish::Lattice { friendly, .. } = &mut solid.finish {
            *friendly = 0.0;
        }
    }
}
