//! Draws a stage's medals with what each needs, on the stage list and on the result card.

use std::f32::consts::TAU;
use std::rc::Rc;

use glam::{Vec2, vec2};

use super::card_area::CardAnchor;
use super::cards::{CONTENT_WIDTH, Card, EMPTY_HEIGHT, TO_RIGHT_END, body_style, draw_frame};
use super::style::*;
use crate::content::Medal;
use crate::profile::Progress;
use crate::render::{Align, Canvas, TextStyle};

pub const LINE_HEIGHT: f32 = 40.0;

pub struct MedalLine {
    pub name: String,
    pub about: String,
    pub is_earned: bool,
    /// A word or a count for the line's right end.
    pub status: Option<String>,
}

impl MedalLine {
    pub fn new(medal: &Medal, stage_id: &str, progress: &Progress) -> Self {
        Self {
            name: medal.name.clone(),
            about: medal.about.clone(),
            is_earned: progress.has_medal(stage_id, &medal.name),
            status: None,
        }
    }
}

/// A card of `lines`. It is high in the frame, which leaves room for the scores below it.
pub fn card(lines: Vec<MedalLine>) -> Card {
    Rc::new(move |canvas, column, _| {
        let height = EMPTY_HEIGHT + LINE_HEIGHT * lines.len() as f32;
        let title_left = draw_frame(canvas, column, CardAnchor::Top, height, "Medals");
        draw_lines(canvas, &lines, title_left + vec2(0.0, LINE_HEIGHT));
    })
}

/// Draws `lines` downwards. `left` is the middle of the first one's left end.
pub fn draw_lines(canvas: &mut Canvas<'_>, lines: &[MedalLine], mut left: Vec2) {
    const INDENT: f32 = 38.0;
    const STATUS_WIDTH: f32 = 90.0;
    for MedalLine { name, about, is_earned, status } in lines {
        draw_star(canvas, left + vec2(13.0, 0.0), 14.0, *is_earned, 1.0);
        let color = if *is_earned { EMBER } else { WHITE };
        let (upper, lower) = (left - vec2(0.0, 8.0), left + vec2(0.0, 9.0));
        let (indent, width) = (vec2(INDENT, 0.0), CONTENT_WIDTH - INDENT);

        let style = body_style(13.0, color);
        canvas.text_fitted(&name.to_uppercase(), upper + indent, style, width - STATUS_WIDTH);
        if let Some(status) = status {
            canvas.text(&status.to_uppercase(), upper + TO_RIGHT_END, style.aligned(Align::Right));
        }
        let style = TextStyle { tracking: 0.03, ..TextStyle::new(12.0, MUTED) };
        canvas.text_fitted(about, lower + indent, style, width);
        left.y += LINE_HEIGHT;
    }
}

/// Draws the emblem of a medal, which is solid once it has been earned.
pub fn draw_star(
    canvas: &mut Canvas<'_>,
    center: Vec2,
    radius: f32,
    is_earned: bool,
    opacity: f32,
) {
    let corners: [Vec2; 10] = std::array::from_fn(|index| {
        let reach = if index % 2 == 0 { radius } else { radius * 0.45 };
        center + Vec2::from_angle(TAU * (index as f32 / 10.0 - 0.25)) * reach
    });
    if !is_earned {
        canvas.outline(&corners, 1.2, faded(MUTED, 0.6 * opacity));
        return;
    }
    // A polygon has to be convex, so each point of the star is drawn by itself.
    for tip in (0..10).step_by(2) {
        let point = [center, corners[(tip + 9) % 10], corners[tip], corners[tip + 1]];
        canvas.polygon(&point, faded(EMBER, opacity));
    }
}
