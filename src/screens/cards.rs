//! The panels that stand beside a menu: best scores, a run's result, and the controls.

use std::rc::Rc;

use glam::{Vec2, vec2};

use super::menu::Card;
use super::style::*;
use crate::content::tuning::Difficulty;
use crate::controls::{InputAction, InputDevice, Prompts};
use crate::profile::Score;
use crate::render::{Align, Canvas, TextStyle};
use crate::sim::RunReport;
use crate::view::smoothstep;

const PADDING: f32 = 24.0;
/// From a panel's left margin to its right one.
const ACROSS: Vec2 = vec2(CARD_WIDTH - 2.0 * PADDING, 0.0);

/// Draws the panel and its title, and returns the left end of the title.
fn panel(canvas: &mut Canvas<'_>, center: Vec2, height: f32, title: &str) -> Vec2 {
    let (from, to) =
        (center - vec2(CARD_WIDTH, height) / 2.0, center + vec2(CARD_WIDTH, height) / 2.0);
    let corners = [
        from,
        vec2(to.x - 22.0, from.y),
        vec2(to.x, from.y + 22.0),
        to,
        vec2(from.x + 22.0, to.y),
        vec2(from.x, to.y - 22.0),
    ];
    canvas.polygon(&corners, faded(NIGHT, 0.84));
    canvas.outline(&corners, 1.5, faded(PINK, 0.7));
    let pen = from + vec2(PADDING, 28.0);
    canvas.text_fitted(&title.to_uppercase(), pen, label_style(12.0, PINK), ACROSS.x);
    pen
}

fn plain(size: f32, color: glam::Vec4) -> TextStyle {
    TextStyle { tracking: 0.08, ..TextStyle::new(size, color) }
}

/// It sits low, under the horizon of the level that flies behind it.
pub fn best_scores(scores: Vec<Score>, difficulty: Difficulty) -> Option<Card> {
    (!scores.is_empty()).then(|| -> Card {
        Rc::new(move |canvas, center, _| {
            let height = 62.0 + 30.0 * scores.len() as f32;
            let mut pen = panel(
                canvas,
                center + vec2(0.0, 325.0 - height / 2.0),
                height,
                &format!("Best on {}", difficulty.name()),
            );
            for (place, score) in scores.iter().enumerate() {
                pen.y += 30.0;
                let color = if place == 0 { WHITE } else { MUTED };
                canvas.text(score.rank.as_deref().unwrap_or("-"), pen, heading_style(17.0, EMBER));
                canvas.text_fitted(&score.name, pen + vec2(30.0, 0.0), plain(14.0, color), 130.0);
                if score.speed < 1.0 {
                    canvas.text(
                        &format!("{:.0}%", score.speed * 100.0),
                        pen + vec2(172.0, 0.0),
                        plain(11.0, MUTED),
                    );
                }
                canvas.text(
                    &format_thousands(score.points),
                    pen + ACROSS,
                    heading_style(17.0, color).aligned(Align::Right),
                );
            }
        })
    })
}

/// `note` stands under the score, which counts up as the lines appear.
pub fn run_result(report: RunReport, title: String, note: String) -> Card {
    Rc::new(move |canvas, center, age| {
        let points = report.breakdown;
        let lines = [
            (
                "ENEMIES",
                format!("{} / {}", report.kills, report.targets),
                points.enemies + points.boss,
            ),
            ("WALLS PHASED", report.phases.to_string(), points.phases),
            ("NEAR MISSES", report.near_misses.to_string(), points.near_misses),
            ("LATE SWAPS", String::new(), points.late_swaps),
            ("FORMATIONS", String::new(), points.formations),
            ("GEMS", String::new(), points.gems),
            ("WALLS BROKEN", String::new(), points.obstacles),
            ("SHIELDS LEFT", report.shield.to_string(), points.clear),
        ];
        let mut pen = panel(canvas, center, 510.0, &title);
        let counted = (report.score as f64 * f64::from(smoothstep(0.0, 0.9, age))) as u64;
        canvas.text_fitted(
            &format_thousands(counted),
            pen + vec2(0.0, 52.0),
            heading_style(44.0, ICE),
            255.0,
        );
        canvas.text(&note, pen + vec2(0.0, 96.0), label_style(12.0, EMBER));
        if let Some(rank) = report.rank {
            let (landed, at) = (smoothstep(0.9, 1.15, age), pen + ACROSS + vec2(-42.0, 60.0));
            canvas.outline(&slanted_rect(at, vec2(74.0, 84.0)), 2.0, faded(EMBER, 0.8));
            canvas.text(
                &format!("{rank:?}"),
                at - vec2(7.0, 0.0),
                heading_style(120.0 - 60.0 * landed, faded(EMBER, landed)).centered(),
            );
        }
        pen.y += 116.0;
        for (index, (name, count, points)) in lines.into_iter().enumerate() {
            let opacity = smoothstep(0.0, 0.15, age - 0.09 * index as f32)
                * if points == 0 { 0.45 } else { 1.0 };
            pen.y += 33.0;
            canvas.text(name, pen, plain(13.0, faded(MUTED, opacity)));
            canvas.text(
                &count,
                pen + vec2(235.0, 0.0),
                plain(13.0, faded(MUTED, opacity)).aligned(Align::Right),
            );
            canvas.text(
                &format_thousands(points),
                pen + ACROSS,
                heading_style(17.0, faded(WHITE, opacity)).aligned(Align::Right),
            );
        }
        draw_faded_line(canvas, pen + ACROSS / 2.0 + vec2(0.0, 32.0), vec2(ACROSS.x, 1.5), PINK);
        pen.y += 64.0;
        canvas.text(&format!("BEST CHAIN {}", report.best_chain), pen, plain(13.0, MUTED));
        canvas.text(
            &format!("HITS TAKEN {}", report.hits),
            pen + ACROSS,
            plain(13.0, MUTED).aligned(Align::Right),
        );
    })
}

pub fn controls(prompts: Prompts) -> Card {
    Rc::new(move |canvas, center, _| {
        let lines = [
            (prompts.steering_label(), "STEER"),
            (prompts.button_label(InputAction::Fire), "FIRE"),
            (prompts.button_label(InputAction::Swap), "SWAP TEAM"),
            (prompts.button_label(InputAction::Volley), "VOLLEY"),
            (prompts.button_label(InputAction::Roll), "ROLL"),
            (prompts.button_label(InputAction::Restart), "RESTART"),
        ];
        // A touch screen has no button for the last.
        let lines = &lines[..lines.len() - usize::from(prompts.device == InputDevice::Touch)];
        let mut pen = panel(canvas, center, 62.0 + 38.0 * lines.len() as f32, "Controls");
        for (key, text) in lines {
            pen.y += 38.0;
            canvas.text(text, pen, plain(14.0, MUTED));
            let width = keycap_width(canvas, key, 13.0);
            draw_keycap(canvas, key, pen + ACROSS - vec2(width, 0.0), 13.0, 1.0);
        }
    })
}

/// Lines of text, each under a small heading.
pub fn facts(title: &'static str, facts: &'static [(&str, &str)]) -> Card {
    Rc::new(move |canvas, center, _| {
        let style = TextStyle { tracking: 0.03, ..TextStyle::new(13.0, WHITE) };
        let wrapped: Vec<Vec<String>> =
            facts.iter().map(|(_, text)| canvas.wrap(text, style, ACROSS.x)).collect();
        let height: f32 = wrapped.iter().map(|lines| 36.0 + 20.0 * lines.len() as f32).sum();
        let mut pen = panel(canvas, center, height + 62.0, title);
        for ((name, _), lines) in facts.iter().zip(wrapped) {
            pen.y += 36.0;
            canvas.text(&name.to_uppercase(), pen, label_style(11.0, ICE));
            for line in lines {
                pen.y += 20.0;
                canvas.text(&line, pen, style);
            }
        }
    })
}
