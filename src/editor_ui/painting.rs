//! The colours, fonts and markers that the view and the plan share.

use egui_macroquad::egui::{
    Color32, CursorIcon, FontId, Painter, Pos2, Rect, Stroke, StrokeKind, Ui, Vec2, vec2,
};
use glam::DVec3;

use super::Editor;
use super::regions::Region;
use crate::content::format::Team;
use crate::editor::ObjectTemplate;
use crate::screens::panels::{EMBER, ERROR, ICE, NIGHT, PINK};

pub const BODY_FONT: FontId = FontId::proportional(12.5);
pub const SMALL_FONT: FontId = FontId::proportional(11.0);

pub const NEUTRAL_TEAM_COLOR: Color32 = Color32::from_rgb(186, 104, 255);
const RESIZE_HANDLE_SIZE: Vec2 = Vec2::splat(6.0);
const STUCK_MARKER_RADIUS: f32 = 9.0;
/// The opacity of a route that the solver found for an older version of the level.
const OUTDATED_ROUTE_OPACITY: f32 = 0.3;

pub fn team_color(team: Team) -> Color32 {
    match team {
        Team::Ice => ICE,
        Team::Ember => EMBER,
        Team::Neutral => NEUTRAL_TEAM_COLOR,
    }
}

/// Draws the red cross in a circle that marks where the solver is stuck.
pub fn draw_stuck_marker(painter: &Painter, center: Pos2, opacity: f32) {
    let stroke = Stroke::new(2.0, ERROR.gamma_multiply(opacity));
    painter.circle(center, STUCK_MARKER_RADIUS, NIGHT, stroke);
    for arm in [vec2(4.0, 4.0), vec2(4.0, -4.0)] {
        painter.line_segment([center - arm, center + arm], stroke);
    }
}

impl Editor {
    /// The opacity of the solver's route, which is faint while the solver catches up with an edit.
    pub(super) fn route_opacity(&self) -> f32 {
        if self.solver.current_route().is_some() { 1.0 } else { OUTDATED_ROUTE_OPACITY }
    }

    /// Whether the pointer is over `region`, which `ui` draws, with no drag, dialog or popup in
    /// the way.
    pub(super) fn is_hovering(&self, ui: &Ui, region: Region) -> bool {
        self.region_at(self.pointer.position) == Some(region)
            && !self.pointer.is_dragging()
            && self.dialog.is_none()
            && ui.rect_contains_pointer(ui.max_rect())
    }

    /// The active template and where a click would put its centre, if `region` is being hovered.
    pub(super) fn template_preview(
        &self,
        ui: &Ui,
        region: Region,
    ) -> Option<(&ObjectTemplate, DVec3)> {
        let template = self.active_template.as_ref()?;
        let center = self.template_center(region, self.pointer.position)?;
        self.is_hovering(ui, region).then_some((template, center))
    }

    /// Draws the resize handles and the selection box in `region`, and sets the pointer's icon.
    pub(super) fn draw_mouse_feedback(&self, ui: &Ui, painter: &Painter, region: Region) {
        for handle in self.resize_handles(region) {
            let square = Rect::from_center_size(handle.position, RESIZE_HANDLE_SIZE);
            painter.rect(square, 1.0, Color32::WHITE, Stroke::new(1.0, NIGHT), StrokeKind::Outside);
        }

        if let Some(selection_box) = self.pointer.selection_box_in(region) {
            let fill = PINK.gamma_multiply(0.12);
            painter.rect(selection_box, 0.0, fill, Stroke::new(1.0, PINK), StrokeKind::Inside);
        }

        if self.is_hovering(ui, region) {
            if self.active_template.is_some() {
                ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
            } else if self.resize_handle_at(region, self.pointer.position).is_some() {
                ui.ctx().set_cursor_icon(CursorIcon::Move);
            } else if self.is_on_bar_end(region, self.pointer.position) {
                ui.ctx().set_cursor_icon(CursorIcon::ResizeHorizontal);
            }
        }
    }
}
