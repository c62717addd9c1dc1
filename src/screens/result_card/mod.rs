//! The card that shows a run's result, after a flight and at the end of a replay.

mod wording;

use std::rc::Rc;

use glam::{Vec2, vec2};

use super::card_area::CardAnchor;
use super::cards::{CONTENT_WIDTH, Card, TO_RIGHT_END, body_style, draw_frame};
use super::medal_list::{self, MedalLine};
use super::par_meter::{MARKED_RANKS, draw_par_meter, mark_offset};
use super::style::*;
use crate::render::{Align, Canvas, TextStyle};
use crate::sim::RunReport;
use crate::view::smoothstep;
use wording::{BreakdownLine, PointsLeft};

const HEIGHT: f32 = 510.0;
/// The lines of the breakdown are this far apart, unless there are too many for that.
const MAX_LINE_HEIGHT: f32 = 33.0;
/// The line under the breakdown is this far below the title.
const DIVIDER_Y: f32 = 412.0;
const MEDALS_Y: f32 = 492.0;

/// The result's score counts up for this long, and then its rank appears.
const SCORE_COUNT_SECONDS: f32 = 0.9;
/// When the rank's letter has finished shrinking into its frame, in seconds.
const RANK_SETTLED_SECONDS: f32 = 1.15;
/// Each line of the result starts to fade in this long after the one above it.
const LINE_STAGGER_SECONDS: f32 = 0.09;
const LINE_FADE_SECONDS: f32 = 0.15;

/// A run's score and rank, and where its points came from. `note` is shown under the score. If the
/// level has a par, the card also says what the next rank needs and where the most points were
/// left. Any `medals` are listed at its foot.
pub fn run_result(report: RunReport, title: String, note: String, medals: Vec<MedalLine>) -> Card {
    let lines = wording::breakdown(&report);

    Rc::new(move |canvas, column, seconds_open| {
        let height = HEIGHT + medal_list::LINE_HEIGHT * medals.len() as f32;
        let origin = draw_frame(canvas, column, CardAnchor::Middle, height, &title);
        let below_title = |y: f32| origin + vec2(0.0, y);
        medal_list::draw_lines(canvas, &medals, below_title(MEDALS_Y));

        let counted_fraction = smoothstep(0.0, SCORE_COUNT_SECONDS, seconds_open);
        let score = (report.score as f64 * f64::from(counted_fraction)) as u64;
        let style = heading_style(44.0, ICE);
        canvas.text_fitted(&format_thousands(score), below_title(52.0), style, 255.0);
        canvas.text_fitted(&note, below_title(96.0), label_style(12.0, EMBER), 270.0);
        if let Some(rank) = report.rank {
            let rank_center = origin + TO_RIGHT_END + vec2(-42.0, 60.0);
            draw_rank(canvas, &format!("{rank:?}"), rank_center, seconds_open);
        }

        let divider_center = below_title(DIVIDER_Y) + TO_RIGHT_END / 2.0;
        draw_faded_line(canvas, divider_center, vec2(CONTENT_WIDTH, 1.5), PINK);
        let Some(par) = report.par else {
            draw_breakdown(canvas, &lines, below_title(116.0), DIVIDER_Y - 148.0, seconds_open);
            draw_chain_and_hits(canvas, &report, below_title(DIVIDER_Y + 32.0));
            return;
        };
        draw_par(canvas, score, par, below_title(134.0));
        let opacity = smoothstep(SCORE_COUNT_SECONDS, RANK_SETTLED_SECONDS, seconds_open);
        let next_rank = wording::next_rank(&report, par);
        canvas.text_fitted(&next_rank, below_title(158.0), sentence_style(opacity), CONTENT_WIDTH);

        draw_breakdown(canvas, &lines, below_title(168.0), DIVIDER_Y - 188.0, seconds_open);
        let footer = below_title(DIVIDER_Y + 22.0);
        match wording::most_points_left(&report) {
            Some(points_left) => draw_points_left(canvas, &points_left, footer, opacity),
            None => {
                let left = footer + vec2(0.0, 10.0);
                canvas.text(&format!("HITS TAKEN {}", report.hits), left, body_style(13.0, MUTED));
            }
        }
    })
}

fn sentence_style(opacity: f32) -> TextStyle {
    TextStyle { tracking: 0.03, ..TextStyle::new(13.0, faded(WHITE, opacity)) }
}

/// Draws the rank's letter, which fades in at twice its size and shrinks into a frame.
fn draw_rank(canvas: &mut Canvas<'_>, letter: &str, center: Vec2, seconds_open: f32) {
    const TEXT_SIZE: f32 = 60.0;
    let progress = smoothstep(SCORE_COUNT_SECONDS, RANK_SETTLED_SECONDS, seconds_open);
    let style = heading_style(2.0 * TEXT_SIZE - TEXT_SIZE * progress, faded(EMBER, progress));
    canvas.outline(&slanted_rect(center, vec2(74.0, 84.0)), 2.0, faded(EMBER, 0.8));
    canvas.text(letter, center - vec2(7.0, 0.0), style.centered());
}

/// Draws the score's bar against par, with the letter of each rank over its mark.
fn draw_par(canvas: &mut Canvas<'_>, score: u64, par: u64, left: Vec2) {
    const SIZE: Vec2 = vec2(CONTENT_WIDTH - 6.0, 6.0);
    let center = left + vec2(SIZE.x / 2.0, 0.0);
    draw_par_meter(canvas, center, SIZE, score, par, ICE);

    let to_labels = vec2(0.0, -16.0);
    let label = format!("PAR {}", format_thousands(par));
    canvas.text_fitted(&label, left + to_labels, label_style(11.0, MUTED), SIZE.x / 2.0 - 20.0);
    for rank in MARKED_RANKS {
        let color = if score >= rank.score_needed(par) { EMBER } else { MUTED };
        let position = center + to_labels + vec2(mark_offset(rank, par, SIZE.x), 0.0);
        canvas.text(&format!("{rank:?}"), position, heading_style(13.0, color).centered());
    }
}

/// Draws `lines`, starting one line below `left`. The last is at most `height` below it.
fn draw_breakdown(
    canvas: &mut Canvas<'_>,
    lines: &[BreakdownLine],
    mut left: Vec2,
    height: f32,
    seconds_open: f32,
) {
    let line_height = (height / lines.len().max(1) as f32).min(MAX_LINE_HEIGHT);
    let points_size = (line_height * 0.7).min(17.0);
    for (index, BreakdownLine { label, count, points }) in lines.iter().enumerate() {
        left.y += line_height;
        let seconds_shown = seconds_open - LINE_STAGGER_SECONDS * index as f32;
        let full_opacity = if *points == 0 { 0.45 } else { 1.0 };
        let opacity = smoothstep(0.0, LINE_FADE_SECONDS, seconds_shown) * full_opacity;

        let style = body_style(13.0, faded(MUTED, opacity));
        canvas.text(label, left, style);
        canvas.text(count, left + vec2(235.0, 0.0), style.aligned(Align::Right));
        let points_style = heading_style(points_size, faded(WHITE, opacity)).aligned(Align::Right);
        canvas.text(&format_thousands(*points), left + TO_RIGHT_END, points_style);
    }
}

fn draw_chain_and_hits(canvas: &mut Canvas<'_>, report: &RunReport, left: Vec2) {
    let style = body_style(13.0, MUTED);
    canvas.text(&format!("BEST CHAIN {}", report.best_chain), left, style);
    let hits = format!("HITS TAKEN {}", report.hits);
    canvas.text(&hits, left + TO_RIGHT_END, style.aligned(Align::Right));
}

fn draw_points_left(canvas: &mut Canvas<'_>, points_left: &PointsLeft, left: Vec2, opacity: f32) {
    let color = faded(EMBER, opacity);
    canvas.text("MOST POINTS MISSED", left, label_style(11.0, color));
    let style = heading_style(17.0, color).aligned(Align::Right);
    canvas.text(&format_thousands(points_left.points), left + TO_RIGHT_END, style);
    let reason_left = left + vec2(0.0, 22.0);
    canvas.text_fitted(points_left.reason, reason_left, sentence_style(opacity), CONTENT_WIDTH);
}
