//! Cards are the framed boxes beside a menu: the best scores, a run's result, the controls and the
//! credits. Each public function here returns a closure that draws one.

use std::rc::Rc;

use glam::{Vec2, Vec4, vec2};

use super::style::*;
use crate::content::tuning::Difficulty;
use crate::controls::{InputAction, InputDevice, Prompts};
use crate::profile::Score;
use crate::render::{Align, Canvas, TextStyle};
use crate::sim::RunReport;
use crate::view::smoothstep;

/// Draws a card. Its arguments are the canvas, the card's centre, and the seconds since the card's
/// page opened.
pub type Card = Rc<dyn Fn(&mut Canvas<'_>, Vec2, f32)>;

pub const CARD_WIDTH: f32 = 410.0;
const PADDING: f32 = 24.0;
const CONTENT_WIDTH: f32 = CARD_WIDTH - 2.0 * PADDING;
/// The offset from the left end of a line to its right end.
const TO_RIGHT_END: Vec2 = vec2(CONTENT_WIDTH, 0.0);
/// The height of a card with a title and no lines.
const EMPTY_HEIGHT: f32 = 62.0;
/// How much is cut off the frame's top right and bottom left corners.
const CORNER_CUT: f32 = 22.0;

/// The result's score counts up for this long, and then its rank appears.
const SCORE_COUNT_SECONDS: f32 = 0.9;
/// When the rank's letter has finished shrinking into its frame, in seconds.
const RANK_SETTLED_SECONDS: f32 = 1.15;
/// Each line of the result starts to fade in this long after the one above it.
const LINE_STAGGER_SECONDS: f32 = 0.09;
const LINE_FADE_SECONDS: f32 = 0.15;

/// Draws a card's frame and title, and returns the position of the title's left end.
fn draw_frame(canvas: &mut Canvas<'_>, center: Vec2, height: f32, title: &str) -> Vec2 {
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

fn body_style(size: f32, color: Vec4) -> TextStyle {
    TextStyle { tracking: 0.08, ..TextStyle::new(size, color) }
}

/// A table of `scores`, which are best first. There is no card if there are no scores.
pub fn best_scores(scores: Vec<Score>, difficulty: Difficulty) -> Option<Card> {
    const LINE_HEIGHT: f32 = 30.0;
    /// The card's bottom edge is this far below the centre that it is given, which keeps the card
    /// under the horizon of the level in the backdrop.
    const BOTTOM_OFFSET: f32 = 325.0;

    if scores.is_empty() {
        return None;
    }
    Some(Rc::new(move |canvas, center, _| {
        let height = EMPTY_HEIGHT + LINE_HEIGHT * scores.len() as f32;
        let center = center + vec2(0.0, BOTTOM_OFFSET - height / 2.0);
        let mut left =
            draw_frame(canvas, center, height, &format!("Best on {}", difficulty.name()));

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

/// A run's score and rank, and where its points came from. `note` is shown under the score.
pub fn run_result(report: RunReport, title: String, note: String) -> Card {
    const HEIGHT: f32 = 510.0;

    Rc::new(move |canvas, center, seconds_open| {
        let mut left = draw_frame(canvas, center, HEIGHT, &title);

        let counted_fraction = smoothstep(0.0, SCORE_COUNT_SECONDS, seconds_open);
        let score = format_thousands((report.score as f64 * f64::from(counted_fraction)) as u64);
        canvas.text_fitted(&score, left + vec2(0.0, 52.0), heading_style(44.0, ICE), 255.0);
        canvas.text(&note, left + vec2(0.0, 96.0), label_style(12.0, EMBER));
        if let Some(rank) = report.rank {
            let rank_center = left + TO_RIGHT_END + vec2(-42.0, 60.0);
            draw_rank(canvas, &format!("{rank:?}"), rank_center, seconds_open);
        }

        left.y += 116.0;
        left = draw_score_breakdown(canvas, &report, left, seconds_open);
        let divider_center = left + TO_RIGHT_END / 2.0 + vec2(0.0, 32.0);
        draw_faded_line(canvas, divider_center, vec2(CONTENT_WIDTH, 1.5), PINK);

        left.y += 64.0;
        let style = body_style(13.0, MUTED);
        canvas.text(&format!("BEST CHAIN {}", report.best_chain), left, style);
        let hits = format!("HITS TAKEN {}", report.hits);
        canvas.text(&hits, left + TO_RIGHT_END, style.aligned(Align::Right));
    })
}

/// Draws the rank's letter, which fades in at twice its size and shrinks into a frame.
fn draw_rank(canvas: &mut Canvas<'_>, letter: &str, center: Vec2, seconds_open: f32) {
    const TEXT_SIZE: f32 = 60.0;
    let progress = smoothstep(SCORE_COUNT_SECONDS, RANK_SETTLED_SECONDS, seconds_open);
    let style = heading_style(2.0 * TEXT_SIZE - TEXT_SIZE * progress, faded(EMBER, progress));
    canvas.outline(&slanted_rect(center, vec2(74.0, 84.0)), 2.0, faded(EMBER, 0.8));
    canvas.text(letter, center - vec2(7.0, 0.0), style.centered());
}

/// Draws a line for each source of points, starting one line below `left`. Returns the position
/// of the last line's left end.
fn draw_score_breakdown(
    canvas: &mut Canvas<'_>,
    report: &RunReport,
    mut left: Vec2,
    seconds_open: f32,
) -> Vec2 {
    const LINE_HEIGHT: f32 = 33.0;
    let points = report.breakdown;
    let lines = [
        ("ENEMIES", format!("{} / {}", report.kills, report.targets), points.enemies + points.boss),
        ("WALLS PHASED", report.phases.to_string(), points.phases),
        ("NEAR MISSES", report.near_misses.to_string(), points.near_misses),
        ("LATE SWAPS", String::new(), points.late_swaps),
        ("FORMATIONS", String::new(), points.formations),
        ("GEMS", String::new(), points.gems),
        ("WALLS BROKEN", String::new(), points.obstacles),
        ("SHIELDS LEFT", report.shield.to_string(), points.clear),
    ];
    for (index, (label, count, points)) in lines.into_iter().enumerate() {
        left.y += LINE_HEIGHT;
        let seconds_shown = seconds_open - LINE_STAGGER_SECONDS * index as f32;
        let full_opacity = if points == 0 { 0.45 } else { 1.0 };
        let opacity = smoothstep(0.0, LINE_FADE_SECONDS, seconds_shown) * full_opacity;

        let style = body_style(13.0, faded(MUTED, opacity));
        canvas.text(label, left, style);
        canvas.text(&count, left + vec2(235.0, 0.0), style.aligned(Align::Right));
        let points_style = heading_style(17.0, faded(WHITE, opacity)).aligned(Align::Right);
        canvas.text(&format_thousands(points), left + TO_RIGHT_END, points_style);
    }
    left
}

/// The key or button for each action, on the device that the player is using.
pub fn controls(prompts: Prompts) -> Card {
    const LINE_HEIGHT: f32 = 38.0;
    const KEY_TEXT_SIZE: f32 = 13.0;

    Rc::new(move |canvas, center, _| {
        let mut lines = vec![
            ("STEER", prompts.steering_label()),
            ("FIRE", prompts.button_label(InputAction::Fire)),
            ("SWAP TEAM", prompts.button_label(InputAction::Swap)),
            ("VOLLEY", prompts.button_label(InputAction::Volley)),
            ("ROLL", prompts.button_label(InputAction::Roll)),
        ];
        // A touch screen has no restart button.
        if prompts.device != InputDevice::Touch {
            lines.push(("RESTART", prompts.button_label(InputAction::Restart)));
        }

        let height = EMPTY_HEIGHT + LINE_HEIGHT * lines.len() as f32;
        let mut left = draw_frame(canvas, center, height, "Controls");
        for (action, key) in &lines {
            left.y += LINE_HEIGHT;
            canvas.text(action, left, body_style(14.0, MUTED));
            let key_width = keycap_width(canvas, key, KEY_TEXT_SIZE);
            let key_left = left + TO_RIGHT_END - vec2(key_width, 0.0);
            draw_keycap(canvas, key, key_left, KEY_TEXT_SIZE, 1.0);
        }
    })
}

/// Paragraphs under small headings. Each section is `(heading, paragraph)`.
pub fn text_sections(title: &'static str, sections: &'static [(&str, &str)]) -> Card {
    const HEADING_HEIGHT: f32 = 36.0;
    const LINE_HEIGHT: f32 = 20.0;

    Rc::new(move |canvas, center, _| {
        let style = TextStyle { tracking: 0.03, ..TextStyle::new(13.0, WHITE) };
        let paragraphs: Vec<Vec<String>> =
            sections.iter().map(|(_, text)| canvas.wrap(text, style, CONTENT_WIDTH)).collect();
        let content_height: f32 =
            paragraphs.iter().map(|lines| HEADING_HEIGHT + LINE_HEIGHT * lines.len() as f32).sum();

        let mut left = draw_frame(canvas, center, content_height + EMPTY_HEIGHT, title);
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
