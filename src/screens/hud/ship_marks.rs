//! What the HUD draws round the ship itself, which is where the player is looking.

use glam::{Vec2, vec2};

use super::Hud;
use crate::content::format::LessonGoal;
use crate::screens::style::*;

impl Hud<'_, '_> {
    /// Where the picture is crowded, outlines the ship and marks the point at which it can be hit.
    pub(super) fn draw_ship_outline(&mut self) {
        const CORE_RADIUS: f32 = 6.0;
        let aspect = self.canvas_size.x / self.canvas_size.y;
        let outline = self.view.ship_outline(self.scene, self.tick_fraction, aspect);
        let closed = outline.corners.iter().chain(&outline.corners[..1]);
        let points: Option<Vec<Vec2>> = closed.map(|&point| self.track_to_canvas(point)).collect();
        let (Some(points), Some(center)) = (points, self.track_to_canvas(outline.center)) else {
            return;
        };
        if outline.crowding == 0.0 {
            return;
        }
        for (width, radius, color) in [(7.0, CORE_RADIUS + 3.5, NIGHT), (2.5, CORE_RADIUS, WHITE)] {
            let color = faded(color, outline.crowding);
            for segment in points.windows(2) {
                self.canvas.line(segment[0], segment[1], width, color);
            }
            let diamond =
                [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|it| center + it * radius);
            self.canvas.polygon(&diamond, color);
        }
    }

    /// While a wall calls for a swap, draws two marks that close on the ship at each beat.
    pub(super) fn draw_beat_marks(&mut self) {
        const NEAREST: f32 = 104.0;
        const TRAVEL: f32 = 70.0;
        const SIZE: f32 = 13.0;
        let ship = self.track_to_canvas(self.view.ship_position_at(self.tick_fraction));
        let is_due =
            self.view.is_perfect_swap_due() && self.has_been_taught(LessonGoal::PerfectSwaps);
        let Some(center) = ship.filter(|_| is_due) else { return };

        let beat_fraction = self.view.beat().fract() as f32;
        let moving = (NEAREST + TRAVEL * (1.0 - beat_fraction), beat_fraction);
        for (distance, opacity) in [(NEAREST, 0.35), moving] {
            for side in [-1.0, 1.0] {
                let tip = center + Vec2::X * side * distance;
                let [upper, lower] = [-1.0, 1.0].map(|end| tip + vec2(side * 0.7, end) * SIZE);
                self.draw_outlined_polyline(&[upper, tip, lower], faded(WHITE, opacity));
            }
        }
    }
}
