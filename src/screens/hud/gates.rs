//! The labels of a row of gates. They stand in a row of their own, in the same order as the gates,
//! because gates that are still two seconds away are too close together on screen to label.

use glam::vec2;

use super::{Hud, LABEL_TEXT_SIZE, top_offset};
use crate::screens::style::*;

const ROW_Y: f32 = 190.0;
const LABEL_WIDTH: f32 = 230.0;
const LABEL_HEIGHT: f32 = 62.0;
const GAP: f32 = 22.0;

impl Hud<'_, '_> {
    pub(super) fn draw_gate_labels(&mut self) {
        let labels = self.view.gate_labels(self.tick_fraction);
        let count = labels.len() as f32;
        let spacing = (LABEL_WIDTH + GAP).min(self.canvas_size.x / count.max(1.0));
        let size = vec2(spacing - GAP, LABEL_HEIGHT);

        for (index, label) in labels.iter().enumerate().filter(|(_, it)| it.opacity > 0.0) {
            let offset = spacing * (index as f32 - (count - 1.0) / 2.0);
            let center =
                vec2(self.canvas_size.x / 2.0 + offset, ROW_Y + top_offset(self.canvas_size));
            let color =
                faded(if label.is_lined_up { self.team_color } else { MUTED }, label.opacity);
            if let Some(gate) = self.track_to_canvas(label.center) {
                let start = center + vec2(0.0, size.y / 2.0);
                self.canvas.line(start, start.lerp(gate, 0.7), 1.5, faded(color, 0.6));
            }

            let frame = slanted_rect(center, size);
            self.canvas.polygon(&frame, faded(NIGHT, 0.8 * label.opacity));
            self.canvas.outline(&frame, if label.is_lined_up { 3.0 } else { 1.2 }, color);
            let style = heading_style(20.0, color).centered();
            self.canvas.text_fitted(&label.name, center - vec2(0.0, 10.0), style, size.x - GAP);
            let style = label_style(LABEL_TEXT_SIZE, faded(WHITE, label.opacity)).centered();
            let effect = label.effect.to_uppercase();
            self.canvas.text_fitted(&effect, center + vec2(0.0, 16.0), style, size.x - GAP);
        }
    }
}
