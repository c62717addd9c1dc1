//! Turns the drag of an object, a resize handle or the end of a bar into edits.

use std::sync::Arc;

use egui_macroquad::egui::Pos2;
use glam::{DVec2, DVec3, Vec3Swizzles};

use super::Editor;
use super::regions::{Region, ResizeHandle};
use crate::editor::{
    Draft, ObjectInstance, ObjectKind, PointerPosition, SpanEnd, TomlPath, actions, round_off_noise,
};

/// The part of an object that was grabbed, which decides what dragging it does.
#[derive(Clone, Copy)]
pub enum GrabbedPart {
    /// Moves the whole selection.
    Body,
    /// Moves a flyer or a boss part nearer or further. The drag began at this point.
    Depth(Pos2),
    /// Resizes an obstacle.
    Handle(ResizeHandle),
    /// Changes the `over` of a bar in a lane.
    BarEnd(SpanEnd),
}

pub struct ObjectDrag {
    /// The draft from when the drag began. Each movement edits this afresh, so errors never add up.
    base: Arc<Draft>,
    /// The instance that was grabbed.
    instance: ObjectInstance,
    /// The place in the level at which it was grabbed.
    start: PointerPosition,
    pub part: GrabbedPart,
    /// The object to select if the drag turns out to be a click.
    pub select_on_click: Option<TomlPath>,
}

impl Editor {
    pub(super) fn start_object_drag(
        &self,
        region: Region,
        point: Pos2,
        instance: &ObjectInstance,
    ) -> Option<Box<ObjectDrag>> {
        let base = self.session.draft.clone();
        let start = self.edit_region(region).unproject(&base, point, Some(instance))?;
        let instance = instance.clone();
        Some(Box::new(ObjectDrag {
            base,
            instance,
            start,
            part: GrabbedPart::Body,
            select_on_click: None,
        }))
    }

    /// Moves or resizes the dragged object to follow the pointer, which is now at `point`.
    pub(super) fn drag_object(&mut self, drag: &ObjectDrag, region: Region, point: Pos2) {
        let ObjectDrag { base, instance, start, part, .. } = drag;
        let Some(end) = self.edit_region(region).unproject(base, point, Some(instance)) else {
            return;
        };
        let pointer_delta = end.delta_from(*start);

        let edits = match *part {
            GrabbedPart::Body if instance.kind == ObjectKind::BossPart => {
                // Its children follow it, so the rest of the selection stays as it is.
                let angle = instance.parent_angle(&base.level, self.view_projection().now.beat);
                let delta = DVec2::from_angle(-angle).rotate(pointer_delta.xy()).extend(0.0);
                let delta = self.snapped_translation(drag, delta);
                actions::translate(base, &[instance.table.clone()].into(), delta)
            }
            GrabbedPart::Depth(start) => {
                let projection = self.view_projection();
                let Some(hitbox) = projection.hitbox(base, instance) else { return };
                let distance = projection.depth_dragged(hitbox.point(DVec3::ZERO), point - start);
                actions::move_in_depth(base, instance, distance, self.snap).into_iter().collect()
            }
            GrabbedPart::Body => {
                let delta = self.snapped_translation(drag, pointer_delta);
                if region == Region::Plan {
                    self.cursor_beat = round_off_noise(instance.placement.beat + delta.z).max(0.0);
                }
                actions::translate(base, &self.session.selection, delta)
            }
            GrabbedPart::Handle(ResizeHandle { angle, sides, .. }) => {
                actions::resize(base, instance, angle, sides, pointer_delta, self.snap)
            }
            GrabbedPart::BarEnd(end) => {
                actions::move_span_end(base, &instance.table, end, pointer_delta.z, self.snap)
            }
        };
        self.session.apply_to(base, &edits);
    }

    /// Converts the pointer's movement to the change in the selected tables' (x, y, beat) that
    /// makes the grabbed instance follow the pointer and land on the grid.
    fn snapped_translation(&self, drag: &ObjectDrag, mut delta: DVec3) -> DVec3 {
        let instance = &drag.instance;
        let table = if self.session.selection.contains(&instance.table) {
            // A mirrored instance moves the opposite way to the `x` in its own table.
            delta.x *= instance.placement.mirror_sign();
            &instance.table
        } else {
            instance.top_level_table()
        };
        if !instance.kind.has_shape() {
            delta = DVec3::Z * delta.z;
        }
        self.snap.snap_delta(actions::written_position(&drag.base, table), delta)
    }
}
