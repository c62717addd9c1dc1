//! The colours, fonts and markers that the view and the plan share.

use egui_macroquad::egui::{
    Align2, Color32, CursorIcon, FontId, Painter, Pos2, Rect, Stroke, StrokeKind, Ui, Vec2, vec2,
};
use glam::DVec3;

use super::Editor;
use super::regions::Region;
use crate::content::format::Team;
use crate::editor::{ObjectInstance, ObjectTemplate};
use crate::screens::panels::{EMBER, ERROR, ICE, NIGHT, PINK};

pub const BODY_FONT: FontId = FontId::proportional(12.5);
pub const SMALL_FONT: FontId = FontId::proportional(11.0);

pub const NEUTRAL_TEAM_COLOR: Color32 = Color32::from_rgb(186, 104, 255);
const RESIZE_HANDLE_SIZE: Vec2 = Vec2::splat(6.0);
const STUCK_MARKER_RADIUS: f32 = 9.0;
/// The opacity of a route that the solver found for an older version of the level.
const OUTDATED_ROUTE_OPACITY: f32 = 0.3;
/// The space between a label's text and the edge of its dark background.
const LABEL_PADDING: Vec2 = vec2(8.0, 4.0);
/// A label wraps before it comes within this many points of the view's width.
const LABEL_WRAP_MARGIN: f32 = 40.0;

/// The colours of flags, in turn. None of them is a team's.
const FLAG_COLORS: [Color32; 4] = [
    Color32::from_rgb(255, 232, 120),
    Color32::from_rgb(255, 130, 200),
    Color32::from_rgb(150, 175, 255),
    Color32::from_rgb(190, 255, 130),
];
/// The opacity on the plan of a thing that the chosen flags leave out.
const OFF_BRANCH_OPACITY: f32 = 0.25;

pub fn flag_color(flag: usize) -> Color32 {
    FLAG_COLORS[flag % FLAG_COLORS.len()]
}

/// A painter for an instance, which dims it if the chosen flags leave it out.
pub fn painter_for(painter: &Painter, instance: &ObjectInstance) -> Painter {
    let mut painter = painter.clone();
    if !instance.is_on_branch {
        painter.multiply_opacity(OFF_BRANCH_OPACITY);
    }
    painter
}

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

/// Draws text on a dark background, so that it can be read over any picture.
pub fn draw_label(
    painter: &Painter,
    position: Pos2,
    anchor: Align2,
    text: &str,
    font: FontId,
    color: Color32,
) {
    let wrap_width = painter.clip_rect().width() - LABEL_WRAP_MARGIN;
    let galley = painter.layout(text.to_owned(), font, color, wrap_width);
    let rect = anchor.anchor_size(position, galley.size());
    painter.rect_filled(rect.expand2(LABEL_PADDING), 4.0, NIGHT.gamma_multiply(0.82));
    painter.galley(rect.min, galley, color);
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
