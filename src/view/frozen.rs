//! A motionless view of one tick of a run, which the level editor shows in its viewport.

use std::sync::Arc;

use super::View;
use super::scene::{Camera, MeshStyle, Scene};
use crate::content::{AssetLibrary, Level};
use crate::sim::Snapshot;

impl View {
    /// Returns a view of `snapshot` with no motion blur.
    ///
    /// If a `free_camera` is given, it replaces the follow camera. The ship is then not drawn,
    /// because it would hide whatever is being edited.
    pub fn frozen(
        library: Arc<AssetLibrary>,
        level: Arc<Level>,
        mut snapshot: Snapshot,
        free_camera: Option<Camera>,
    ) -> Self {
        // A run that starts part-way through a level starts invulnerable, which draws a bubble.
        snapshot.ship.invulnerable_ticks = 0;
        let mut view = Self::new(library, level, snapshot);
        view.clock.previous = view.clock.now;
        view.is_frozen = true;
        view.free_camera = free_camera;
        view
    }
}

/// Turns off the fades that help the player see past things: meshes that dissolve once the ship has
/// passed them, and walls that open for a ship of their team. In the editor, they would only hide
/// what the designer wants to look at.
pub fn disable_proximity_fades(scene: &mut Scene) {
    for mesh in &mut scene.meshes {
        mesh.dissolves_behind_ship = false;
        if let MeshStyle::TeamWall { friendliness, .. } = &mut mesh.style {
            *friendliness = 0.0;
        }
    }
}
