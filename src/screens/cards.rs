//! Cards are the framed boxes beside a menu: the best scores, the controls and the credits. Each
//! is a closure that draws it. [`super::result_card`] is another.

use std::rc::Rc;

use glam::{Vec2, Vec4, vec2};

use super::card_area::{CardAnchor, CardColumn};
use super::style::*;
use crate::content::tuning::Difficulty;
use crate::controls::{InputAction, InputDevice, Prompts};
use crate::profile::Score;
use crate::render::{Align, Canvas, TextStyle};

/// Draws a card. Its arguments are the canvas, the column that places it, and the seconds since
/// the card's page opened.
pub type Card = Rc<dyn Fn(&mut Canvas<'_>, &mut CardColumn, f32)>;

pub const CARD_WIDTH: f32 = 410.0;
const PADDING: f32 = 24.0;
pub(super) const CONTENT_WIDTH: f32 = CARD_WIDTH - 2.0 * PADDING;
/// The offset from the left end of a line to its right end.
pub(super) const TO_RIGHT_END: Vec2 = vec2(CONTENT_WIDTH, 0.0);
/// The height of a card with a title and no lines.
pub(super) const EMPTY_HEIGHT: f32 = 62.0;
/// How much is cut off the frame's top right and bottom left corners.
const CORNER_CUT: f32 = 22.0;

/// Draws a card's frame and title, and returns the position of the title's left end.
pub(super) fn draw_frame(
    canvas: &mut Canvas<'_>,
    column: &mut CardColumn,
    anchor: CardAnchor,
    height: f32,
    title: &str,
) -> Vec2 {
    let center = column.place(anchor, height);
    let top_left = center - vec2(CARD_WIDTH, height) / 2.0;
    let bottom_right = center + vec2(CARD_WIDTH, height) / 2.0;
    let corners = [
        top_left,
        vec2(bottom_right.x - CORNER_CUT, top_left.y),
        vec2(bottom_right.x, top_left.y + CORNER_CUT),
        bottom_right,
        vec2(top_left.x + CORNER_CUT, bottom_right.y),
        vec2(top_left.x, bottom_right.y - CORNER_CUT),
    ];
    canvas.polygon(&corners, faded(NIGHT, 0.84));
    canvas.outline(&corners, 1.5, faded(PINK, 0.7));

    let title_left = top_left + vec2(PADDING, 28.0);
    canvas.text_fitted(&title.to_uppercase(), title_left, label_style(12.0, PINK), CONTENT_WIDTH);
    title_left
}

pub(super) fn body_style(size: f32, color: Vec4) -> TextStyle {
    TextStyle { tracking: 0.08, ..TextStyle::new(size, color) }
}

/// Draws all of `cards`, each of which keeps to a place of its own. There is no card for none.
pub fn together(cards: impl IntoIterator<Item = Card>) -> Option<Card> {
    let cards: Vec<Card> = cards.into_iter().collect();
    if cards.is_empty() {
        return None;
    }
    Some(Rc::new(move |canvas, column, seconds_open| {
        for card in &cards {
            card(canvas, column, seconds_open);
        }
    }))
}

/// A table of `scores`, which are best first. There is no card if there are no scores.
pub fn best_scores(scores: Vec<Score>, difficulty: Difficulty) -> Option<Card> {
    const LINE_HEIGHT: f32 = 30.0;

    if scores.is_empty() {
        return None;
    }
    Some(Rc::new(move |canvas, column, _| {
        let height = EMPTY_HEIGHT + LINE_HEIGHT * scores.len() as f32;
        // At the bottom, the card is under the horizon of the level in the backdrop.
        let mut left = draw_frame(
            canvas,
            column,
            CardAnchor::Bottom,
            height,
            &format!("Best on {}", difficulty.name()),
        );

        for (index, score) in scores.iter().enumerate() {
            left.y += LINE_HEIGHT;
            let color = if index == 0 { WHITE } else { MUTED };
            canvas.text(score.rank.as_deref().unwrap_or("-"), left, heading_style(17.0, EMBER));
            canvas.text_fitted(&score.name, left + vec2(30.0, 0.0), body_style(14.0, color), 130.0);
            if score.speed < 1.0 {
                let speed = format!("{:.0}%", score.speed * 100.0);
                canvas.text(&speed, left + vec2(172.0, 0.0), body_style(11.0, MUTED));
            }
            let points_style = heading_style(17.0, color).aligned(Align::Right);
            canvas.text(&format_thousands(score.points), left + TO_RIGHT_END, points_style);
        }
    }))
}

/// The key or button for each action, on the device that the player is using. A touch screen's
/// buttons have their names on them, so it needs no card.
pub fn controls(prompts: Prompts) -> Option<Card> {
    const LINE_HEIGHT: f32 = 38.0;
    const KEY_TEXT_SIZE: f32 = 13.0;

    if prompts.device == InputDevice::Touch {
        return None;
    }
    Some(Rc::new(move |canvas, column, _| {
        let lines = [
            ("STEER", prompts.steering_label()),
            ("FIRE", prompts.button_label(InputAction::Fire)),
            ("SWAP TEAM", prompts.button_label(InputAction::Swap)),
            ("VOLLEY", prompts.button_label(InputAction::Volley)),
            ("ROLL", prompts.button_label(InputAction::Roll)),
            ("RESTART", prompts.button_label(InputAction::Restart)),
        ];

        let height = EMPTY_HEIGHT + LINE_HEIGHT * lines.len() as f32;
        let mut left = draw_frame(canvas, column, CardAnchor::Middle, height, "Controls");
        for (action, key) in &lines {
            left.y += LINE_HEIGHT;
            canvas.text(action, left, body_style(14.0, MUTED));
            let key_width = keycap_width(canvas, key, KEY_TEXT_SIZE);
            let key_left = left + TO_RIGHT_END - vec2(key_width, 0.0);
            draw_keycap(canvas, key, key_left, KEY_TEXT_SIZE, 1.0);
        }
    }))
}

/// Paragraphs under small headings. Each section is `(heading, paragraph)`.
pub fn text_sections(title: &'static str, sections: &'static [(&str, &str)]) -> Card {
    const HEADING_HEIGHT: f32 = 36.0;
    const LINE_HEIGHT: f32 = 20.0;

    Rc::new(move |canvas, column, _| {
        let style = TextStyle { tracking: 0.03, ..TextStyle::new(13.0, WHITE) };
        let paragraphs: Vec<Vec<String>> =
            sections.iter().map(|(_, text)| canvas.wrap(text, style, CONTENT_WIDTH)).collect();
        let content_height: f32 =
            paragraphs.iter().map(|lines| HEADING_HEIGHT + LINE_HEIGHT * lines.len() as f32).sum();

        let mut left =
            draw_frame(canvas, column, CardAnchor::Middle, content_height + EMPTY_HEIGHT, title);
        for ((heading, _), lines) in sections.iter().zip(paragraphs) {
            left.y += HEADING_HEIGHT;
            canvas.text(&heading.to_uppercase(), left, label_style(11.0, ICE));
            for line in lines {
                left.y += LINE_HEIGHT;
                canvas.text(&line, left, style);
            }
        }
    })
}
