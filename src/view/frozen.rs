//! A run held still, for the editor to look round.

use std::sync::Arc;

use super::View;
use super::scene::{Camera, MeshStyle, Scene};
use crate::content::{AssetLibrary, Level};
use crate::sim::Snapshot;

impl View {
    /// With no blur of speed, and through `camera` if there is one. The ship is then left out: it would
    /// stand in front of whatever is being edited.
    pub fn frozen(
        library: Arc<AssetLibrary>,
        level: Arc<Level>,
        mut seen: Snapshot,
        camera: Option<Camera>,
    ) -> Self {
        seen.ship.invulnerable_ticks = 0;
        let view = Self::new(library, level, seen);
        Self { moments: [view.moments[1]; 2], free_camera: camera, ..view }
    }
}

/// A free camera is there to look at things, so none melts out of its way or fades as the ship's own.
pub fn disable_proximity_fades(scene: &mut Scene) {
    for solid in &mut scene.meshes {
        solid.dissolves_behind_ship = false;
        if let MeshStyle::TeamWall { friendliness: friendly, .. } = &mut solid.style {
            *friendly = 0.0;
        }
    }
}
