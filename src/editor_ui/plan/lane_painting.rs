//! Draws the plan's lanes with their bars and names, and the menu that hides them.

use egui_macroquad::egui::{self, Align2, Painter, Rect, StrokeKind, Ui, pos2, vec2};

use super::bars::{Bar, LANE_NAME_WIDTH};
use super::lanes::{LANES, ROW_HEIGHT};
use super::{CAPTION_FONT, MAX_DRAWN_INSTANCES, TEXT_INSET};
use crate::editor_ui::Editor;
use crate::editor_ui::painting::{SMALL_FONT, painter_for};
use crate::screens::panels::{NIGHT, TEXT};

/// How much of a lane's colour is mixed into its background, its bars and their outlines.
const LANE_TINT: f32 = 0.06;
const BAR_TINT: f32 = 0.26;
const OUTLINE_TINT: f32 = 0.55;
/// The width of the coloured stripe that marks a bar's start.
const STRIPE_WIDTH: f32 = 2.0;
/// A label with less room than this is left out, since none of it could be read.
const MIN_LABEL_WIDTH: f32 = 14.0;

impl Editor {
    pub(in crate::editor_ui) fn show_lane_menu(&mut self, ui: &mut Ui) {
        let is_hidden = &mut self.plan.lanes.is_hidden;
        let title = match is_hidden.iter().filter(|&&is_hidden| is_hidden).count() {
            0 => "Lanes".to_owned(),
            count => format!("Lanes ({count} hidden)"),
        };
        // Unlike a menu, a popup keeps the editor's shortcuts from acting while it is open.
        let button = ui.button(title).on_hover_text("Show or hide the lanes of the plan");
        let id = ui.make_persistent_id("lanes");
        if button.clicked() {
            ui.memory_mut(|memory| memory.toggle_popup(id));
        }
        let closing = egui::PopupCloseBehavior::CloseOnClickOutside;
        egui::popup_below_widget(ui, id, &button, closing, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            for (lane, is_hidden) in LANES.iter().zip(is_hidden) {
                let mut is_shown = !*is_hidden;
                ui.checkbox(&mut is_shown, lane.name);
                *is_hidden = !is_shown;
            }
        });
    }

    pub(super) fn draw_lane_backgrounds(&self, painter: &Painter) {
        for (index, lane) in LANES.iter().enumerate() {
            if let Some(rect) = self.plan.lane_rect(index) {
                painter.rect_filled(rect, 0.0, NIGHT.lerp_to_gamma(lane.color, LANE_TINT));
            }
        }
    }

    pub(super) fn draw_lanes(&self, painter: &Painter) {
        let mut bars = self.plan.bars(&self.session.draft);
        bars.truncate(MAX_DRAWN_INSTANCES);
        // Where bars cover each other, the shortest is on top, as it is the one that a click picks.
        bars.sort_by(|a, b| b.rect.width().total_cmp(&a.rect.width()));
        for bar in &bars {
            self.draw_bar(&painter_for(painter, bar.instance), bar);
        }

        for (index, lane) in LANES.iter().enumerate() {
            let Some(rect) = self.plan.lane_rect(index) else { continue };
            let name_rect = rect.with_min_x(rect.right() - LANE_NAME_WIDTH);
            painter.rect_filled(name_rect, 0.0, NIGHT.lerp_to_gamma(lane.color, LANE_TINT));
            let position = name_rect.left_top() + vec2(TEXT_INSET.x, ROW_HEIGHT / 2.0);
            let name = lane.name.to_uppercase();
            painter.text(position, Align2::LEFT_CENTER, name, CAPTION_FONT, lane.color);
        }
    }

    fn draw_bar(&self, painter: &Painter, bar: &Bar<'_>) {
        let Bar { instance, lane, rect, label_right } = *bar;
        let tinted = |amount: f32| NIGHT.lerp_to_gamma(lane.color, amount);
        // A marker has no outline, so that its width is not taken for a length.
        let has_length = instance.end_beat > instance.placement.beat;
        let outline_tint = if has_length { OUTLINE_TINT } else { BAR_TINT };
        let outline = self.outline_stroke(instance, tinted(outline_tint));
        painter.rect(rect, 2.0, tinted(BAR_TINT), outline, StrokeKind::Inside);
        painter.rect_filled(rect.with_max_x(rect.left() + STRIPE_WIDTH), 0.0, lane.color);

        // The label of a long bar stays in sight when the bar's start has scrolled away.
        let plan_left = self.plan.rect.left();
        let left = if rect.right() > plan_left { rect.left().max(plan_left) } else { rect.left() };
        let room = Rect::from_x_y_ranges(left..=label_right, rect.y_range());
        if room.width() >= MIN_LABEL_WIDTH {
            let position = pos2(left + TEXT_INSET.x, rect.center().y);
            let label = bar.label(&self.session.draft);
            painter.with_clip_rect(room).text(
                position,
                Align2::LEFT_CENTER,
                label,
                SMALL_FONT,
                TEXT,
            );
        }
    }
}
