//! Draws the points and the bonuses that have just been earned, each where it was earned.

use glam::{Vec2, Vec3, vec2};

use super::style::*;
use crate::content::format::PaletteShade;
use crate::render::Canvas;
use crate::view::scene::Scene;
use crate::view::{Popup, PopupPlacement, View, smoothstep};

const TEXT_SIZE: f32 = 15.0;
const FEAT_TEXT_SIZE: f32 = 21.0;
const ROW_HEIGHT: f32 = 24.0;
const MAX_LISTED: usize = 4;
/// The ship's own awards start this far below it, where they hide nothing that is still to come.
const BELOW_SHIP: f32 = 1.3;

/// Awards that have no place in the world are listed downwards from `list_position`.
pub fn draw(
    canvas: &mut Canvas<'_>,
    view: &View,
    scene: &Scene,
    tick_fraction: f64,
    list_position: Vec2,
) {
    let frame = canvas.size();
    let to_canvas = |point: Vec3| scene.project(point).map(|uv| vec2(uv.x, 1.0 - uv.y) * frame);
    let mut listed_count = 0;
    // These are the centre, the half size and the opacity of each popup that has been drawn.
    let mut drawn: Vec<(Vec2, Vec2, f32)> = Vec::new();

    for popup in view.popups(tick_fraction) {
        let text = popup_text(&popup);
        let opacity = 1.0 - smoothstep(0.6, 1.0, popup.progress);
        // The text is paler than the wreck behind it, which has the same palette.
        let color =
            scene.color(popup.palette, PaletteShade::Glow).lerp(Vec3::ONE, 0.5).extend(opacity);
        let entry_left = 1.0 - smoothstep(0.0, 0.12, popup.progress);
        let drift = popup.progress.sqrt();
        let center = match popup.placement {
            PopupPlacement::InWorld { position, row } => to_canvas(position)
                .map(|origin| origin - Vec2::Y * (12.0 + 34.0 * drift + ROW_HEIGHT * row as f32)),
            PopupPlacement::UnderShip => {
                to_canvas(scene.frame.ship_position - Vec3::Y * BELOW_SHIP)
                    .map(|origin| origin + Vec2::Y * (14.0 + 26.0 * drift))
            }
            PopupPlacement::UnderScore if listed_count < MAX_LISTED => {
                let left =
                    list_position + vec2(14.0 * entry_left, ROW_HEIGHT * listed_count as f32);
                canvas.text(&text, left, heading_style(TEXT_SIZE, color));
                listed_count += 1;
                None
            }
            PopupPlacement::UnderScore => None,
        };
        let Some(center) = center else { continue };

        // A feat is stamped down from a larger size.
        let size =
            if popup.is_feat { FEAT_TEXT_SIZE * (1.0 + 0.3 * entry_left) } else { TEXT_SIZE };
        let half_size = vec2(canvas.text_width(&text, heading_style(size, color)), size) / 2.0;
        let center = center.min(frame - half_size - ROW_HEIGHT).max(half_size + ROW_HEIGHT);
        // A popup gives way to the ship, to shots, and to any newer popup.
        let mut clearance = scene.label_opacity(center / frame, half_size / frame.y);
        for &(other_center, other_half_size, other_opacity) in &drawn {
            let gap = ((center - other_center).abs() - half_size - other_half_size).max_element();
            clearance *= 1.0 - other_opacity * (1.0 - smoothstep(-6.0, 0.0, gap));
        }
        canvas.text(&text, center, heading_style(size, faded(color, clearance)).centered());
        drawn.push((center, half_size, opacity * clearance));
    }
}

fn popup_text(popup: &Popup) -> String {
    let points = (popup.points > 0).then(|| format!("+{}", format_thousands(popup.points.into())));
    let words: Vec<&str> = popup.label.into_iter().chain(points.as_deref()).collect();
    words.join(" ")
}
