//! Finds what is under the pointer: a region of the window, a resize handle or a place to build.

use egui_macroquad::egui::Pos2;
use glam::DVec3;

use super::Editor;
use super::regions::{EditRegion, Region, ResizeHandle};
use crate::editor::{ObjectInstance, ObjectKind, SpanEnd};

/// A resize handle can be grabbed from this many points away.
const HANDLE_GRAB_RADIUS: f32 = 6.0;

impl Editor {
    pub(super) fn region_at(&self, point: Pos2) -> Option<Region> {
        // The plan's rectangle includes its overview, its ruler and the song, so it is tested last.
        let regions = [
            (Region::View, self.viewport.rect),
            (Region::Overview, self.plan.overview_rect()),
            (Region::Ruler, self.plan.ruler_rect()),
            (Region::Song, self.plan.song_rect()),
            (Region::Plan, self.plan.rect),
        ];
        regions.into_iter().find(|(_, rect)| rect.contains(point)).map(|(region, _)| region)
    }

    pub(super) fn edit_region(&self, region: Region) -> Box<dyn EditRegion> {
        match region {
            Region::View => Box::new(self.view_projection()),
            Region::Plan | Region::Ruler | Region::Overview | Region::Song => Box::new(self.plan),
        }
    }

    /// The instance that has the resize handles, if the selection is exactly one obstacle. Of that
    /// obstacle's instances, it is the first that the cursor has not passed, or else the last.
    pub(super) fn resizable_instance(&self) -> Option<&ObjectInstance> {
        let draft = &self.session.draft;
        let table = self.session.selection.first()?;
        let is_resizable = self.session.selection.len() == 1
            && ObjectKind::from_path(table) == Some(ObjectKind::Obstacle)
            && self.active_template.is_none()
            && draft.is_valid;
        if !is_resizable {
            return None;
        }

        let instances = || draft.instances.iter().filter(|instance| instance.table == *table);
        let upcoming = instances().find(|instance| instance.end_beat >= self.cursor_beat);
        upcoming.or_else(|| instances().next_back())
    }

    pub(super) fn resize_handles(&self, region: Region) -> Vec<ResizeHandle> {
        let Some(obstacle) = self.resizable_instance() else { return Vec::new() };
        self.edit_region(region).resize_handles(&self.session.draft, obstacle)
    }

    pub(super) fn resize_handle_at(&self, region: Region, point: Pos2) -> Option<ResizeHandle> {
        let is_in_reach =
            |handle: &ResizeHandle| handle.position.distance(point) <= HANDLE_GRAB_RADIUS;
        self.resize_handles(region).into_iter().find(is_in_reach)
    }

    /// The end of `instance`'s bar that is at `point`, if dragging it would change its `over`. A
    /// bar that a pattern has placed moves with the pattern, unless its own table is selected.
    pub(super) fn bar_end_of(
        &self,
        instance: &ObjectInstance,
        region: Region,
        point: Pos2,
    ) -> Option<SpanEnd> {
        let draft = &self.session.draft;
        let can_be_resized = region == Region::Plan
            && draft.duration(&instance.table).is_some()
            && (instance.placed_by.is_none() || self.session.selection.contains(&instance.table));
        if !can_be_resized {
            return None;
        }
        let bars = self.plan.bars(draft);
        bars.iter().find(|bar| std::ptr::eq(bar.instance, instance))?.end_at(point)
    }

    /// Whether a press at `point` would grab the end of a bar.
    pub(super) fn is_on_bar_end(&self, region: Region, point: Pos2) -> bool {
        if region != Region::Plan {
            return false;
        }
        let hits = self.plan.instances_at(&self.session.draft, point);
        let grabbed = hits.iter().find(|hit| self.session.is_selected(hit)).or(hits.first());
        grabbed.is_some_and(|instance| self.bar_end_of(instance, region, point).is_some())
    }

    /// Where a click at `point` would put the centre of the active template, as (x, y, beat).
    pub(super) fn template_center(&self, region: Region, point: Pos2) -> Option<DVec3> {
        let template = self.active_template.as_ref()?;
        let pointed = self.edit_region(region).unproject(&self.session.draft, point, None)?;
        Some(template.center_for(pointed, self.snap))
    }
}
