//! The regions of the window that react to the mouse, and the trait that lets it work alike in the
//! two of them that show objects: the view and the plan.

use egui_macroquad::egui::{Pos2, Rect};
use glam::DVec3;

use crate::editor::{Draft, ObjectInstance, PointerPosition};

/// A part of the window that reacts to the mouse, other than egui's own widgets.
#[derive(Clone, Copy, PartialEq)]
pub enum Region {
    /// The 3D view.
    View,
    /// The part of the plan that shows objects.
    Plan,
    /// The plan's ruler of beats.
    Ruler,
    /// The strip above the ruler, which shows the whole level.
    Overview,
    /// The strip under the plan, which shows the song's waveform.
    Song,
}

/// A region that shows the level, in which objects can be picked and dragged.
pub trait EditRegion {
    /// The instances under a point, starting with the one that a click most likely means.
    fn instances_at<'a>(&self, draft: &'a Draft, point: Pos2) -> Vec<&'a ObjectInstance>;

    /// The instances that a selection box catches.
    fn instances_in<'a>(&self, draft: &'a Draft, selection_box: Rect) -> Vec<&'a ObjectInstance>;

    /// The place in the level under a point, while `dragged` is being moved or else while a new
    /// object is being placed. Returns `None` if there is no such place.
    fn unproject(
        &self,
        draft: &Draft,
        point: Pos2,
        dragged: Option<&ObjectInstance>,
    ) -> Option<PointerPosition>;

    /// The handles that resize an obstacle, if it is in sight.
    fn resize_handles(&self, draft: &Draft, obstacle: &ObjectInstance) -> Vec<ResizeHandle>;
}

/// A small square beside the selected obstacle, which is dragged to resize it.
#[derive(Clone, Copy)]
pub struct ResizeHandle {
    pub position: Pos2,
    /// On each of the obstacle's own axes, this is -1 or 1 for the side that moves, or else 0.
    pub sides: DVec3,
    /// The obstacle's rotation as it is shown, in radians.
    pub angle: f64,
}
