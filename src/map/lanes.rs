//! The lanes under each row of the map, in which flags, bends, camera moves and tempos are bars.

use std::ops::Range;

use svg::Node;
use svg::node::element::Group;

use super::forks::flag_stretches;
use super::row::{self, MapRow};
use super::shapes::{rectangle, text, text_width, truncate_to_width};
use super::symbols::Tooltips;
use crate::content::format::CameraShot;
use crate::content::reader::Span;
use crate::content::ride::{BendDef, CameraMoveDef};
use crate::content::{Level, Placed};

/// The first lane starts this far below the top of the row.
const TOP: f64 = 246.0;
const LANE_HEIGHT: f64 = 19.0;
const BAR_HEIGHT: f64 = 16.0;
const BAR_CORNER_RADIUS: u32 = 3;
const MIN_BAR_WIDTH: f64 = 1.0;
/// A caption starts this far into its bar, and its baseline is this far below the bar's top.
const CAPTION_INSET: f64 = 5.0;
const CAPTION_BASELINE: f64 = 12.0;
/// A narrower bar than this has only its tooltip.
const MIN_CAPTIONED_WIDTH: f64 = 32.0;
/// The lanes' names end at this x coordinate, in the left margin.
const NAME_X: f64 = -12.0;

/// One bend, camera move or use of a flag.
struct Bar {
    beats: Range<f64>,
    span: Span,
    caption: String,
}

/// The bars of one kind, each with its lane. Bars that overlap are in different lanes.
struct LaneGroup {
    /// What the bars stand for, which is also their CSS class.
    name: &'static str,
    bars: Vec<(Bar, usize)>,
    lane_count: usize,
}

impl LaneGroup {
    /// `bars` must be in order of beat.
    fn new(name: &'static str, bars: impl Iterator<Item = Bar>, end_beat: f64) -> Self {
        let mut lane_ends: Vec<f64> = Vec::new();
        let mut placed_bars = Vec::new();
        for mut bar in bars.filter(|bar| bar.beats.start < end_beat) {
            bar.beats.end = bar.beats.end.min(end_beat);
            let lane =
                lane_ends.iter().position(|&end| end <= bar.beats.start).unwrap_or_else(|| {
                    lane_ends.push(0.0);
                    lane_ends.len() - 1
                });
            lane_ends[lane] = bar.beats.end;
            placed_bars.push((bar, lane));
        }
        Self { name, bars: placed_bars, lane_count: lane_ends.len() }
    }

    fn height(&self) -> f64 {
        self.lane_count as f64 * LANE_HEIGHT
    }

    fn draw(&self, parent: &mut Group, tooltips: &Tooltips, row: &MapRow, top: f64) {
        if self.lane_count > 0 {
            let name = text(&self.name.to_uppercase(), NAME_X, top + CAPTION_BASELINE);
            parent.append(name.set("class", "view"));
        }
        for (bar, lane) in &self.bars {
            let left = row.x_of(bar.beats.start).max(0.0);
            let width = row.x_of(bar.beats.end).min(row::WIDTH) - left;
            if width <= 0.0 {
                continue;
            }
            let y = top + *lane as f64 * LANE_HEIGHT;
            let description = format!("{} ({})", self.name, bar.caption);
            let mut symbol =
                tooltips.new_symbol(self.name, &description, bar.beats.start, bar.span);
            let shape = rectangle(left, y, width.max(MIN_BAR_WIDTH), BAR_HEIGHT);
            symbol.append(shape.set("rx", BAR_CORNER_RADIUS));
            if width >= MIN_CAPTIONED_WIDTH {
                let caption = truncate_to_width(&bar.caption, width - CAPTION_INSET);
                symbol.append(text(&caption, left + CAPTION_INSET, y + CAPTION_BASELINE));
            }
            parent.append(symbol);
        }
    }
}

/// The lanes of flags, of bends, of camera moves and of the tempo.
pub struct Lanes([LaneGroup; 4]);

impl Lanes {
    /// The flags are those of the whole `level`, and the rest is that of the route `flown`.
    pub fn new(level: &Level, flown: &Level, end_beat: f64, beats_per_pixel: f64) -> Self {
        // A flag's name is all that its bar has to say, so the bar is long enough to hold it.
        let flag_bars = flag_stretches(level).into_iter().map(|stretch| {
            let Range { start, end } = stretch.beats;
            let caption_beats =
                (text_width(&stretch.caption) + 2.0 * CAPTION_INSET) * beats_per_pixel;
            let beats = start..end.max(start + caption_beats);
            Bar { beats, span: stretch.span, caption: stretch.caption }
        });
        // Camera moves are left off the map of a straight track, to keep it short.
        let camera_moves = if flown.bends.is_empty() { &[][..] } else { &flown.camera_moves.all };
        Self([
            LaneGroup::new("flag", flag_bars, end_beat),
            LaneGroup::new("bend", flown.bends.iter().map(bend_bar), end_beat),
            LaneGroup::new("camera", camera_moves.iter().map(camera_bar), end_beat),
            LaneGroup::new("tempo", tempo_bars(level, end_beat), end_beat),
        ])
    }

    /// The height that the lanes add to each row.
    pub fn height(&self) -> f64 {
        self.0.iter().map(LaneGroup::height).sum()
    }

    /// The y coordinate in a row at which the lanes end.
    pub fn bottom(&self) -> f64 {
        TOP + self.height()
    }

    pub fn draw(&self, tooltips: &Tooltips, row: &MapRow) -> Group {
        let mut lanes = Group::new();
        let mut top = TOP;
        for group in &self.0 {
            group.draw(&mut lanes, tooltips, row, top);
            top += group.height();
        }
        lanes
    }
}

/// A bar runs from each change of tempo to the next.
fn tempo_bars(level: &Level, end_beat: f64) -> impl Iterator<Item = Bar> {
    let changes = level.track.tempo.changes();
    let ends = changes.iter().skip(1).map(|next| next.beat).chain([end_beat]);
    changes.iter().zip(ends).zip(&level.tempo_change_spans).map(|((change, end), span)| Bar {
        beats: change.beat..end,
        span: *span,
        caption: format!("{} bpm", change.bpm),
    })
}

fn bend_bar(bend: &Placed<BendDef>) -> Bar {
    let sign = bend.placement.mirror_sign();
    let turn = bend.turn.to_degrees() * sign;
    let caption = join_amounts([
        (if turn < 0.0 { "left" } else { "right" }, turn.abs(), "°"),
        (if bend.climb < 0.0 { "dive" } else { "climb" }, bend.climb.abs(), ""),
        ("roll", bend.roll.to_degrees() * sign, "°"),
    ]);
    Bar { beats: bend.placement.beats(bend.duration_beats), span: bend.placement.span, caption }
}

fn camera_bar(camera_move: &Placed<CameraMoveDef>) -> Bar {
    let placement = &camera_move.placement;
    let sign = placement.mirror_sign();
    let amounts = join_amounts([
        ("x", camera_move.offset.x * sign, ""),
        ("y", camera_move.offset.y, ""),
        ("back", camera_move.offset.z, ""),
        ("orbit", camera_move.orbit.to_degrees() * sign, "°"),
        ("zoom", if camera_move.zoom == 1.0 { 0.0 } else { camera_move.zoom }, "×"),
        ("roll", camera_move.roll.to_degrees() * sign, "°"),
        ("shake", camera_move.shake, ""),
    ]);
    let shot = match camera_move.shot {
        CameraShot::Chase => "",
        CameraShot::Launch => "launch",
        CameraShot::Flyby => "flyby",
    };
    let separator = if shot.is_empty() || amounts.is_empty() { "" } else { ", " };
    let caption = format!("{shot}{separator}{amounts}");
    Bar { beats: placement.beats(camera_move.duration_beats), span: placement.span, caption }
}

/// Lists each name with its amount and unit, except where the amount is zero.
fn join_amounts<const N: usize>(amounts: [(&str, f64, &str); N]) -> String {
    let parts: Vec<String> = amounts
        .into_iter()
        .filter(|(_, amount, _)| *amount != 0.0)
        .map(|(name, amount, unit)| format!("{name} {}{unit}", (amount * 100.0).round() / 100.0))
        .collect();
    parts.join(", ")
}

#[cfg(test)]
mod tests {
    use crate::map::render_svg;
    use crate::testing::setup_for_level;

    fn map_of(body: &str) -> String {
        render_svg(&setup_for_level(&format!("name = 'Test'\nlength = 64\n{body}")), None, &[])
    }

    #[test]
    fn bends_and_moves_are_marked_in_each_row_that_they_reach() {
        let map = map_of(
            "bend = [{ beat = 8, turn = 40, repeat = { count = 2, every = 22, mirror = true } }]\n\
             camera = [{ beat = 24, over = 8, shot = 'flyby', zoom = 2 }]",
        );
        assert_eq!(map.matches("bend (right 40°) at beat 8, line 3").count(), 1);
        assert_eq!(map.matches("bend (left 40°) at beat 30, line 3").count(), 2);
        assert_eq!(map.matches("camera (flyby, zoom 2×) at beat 24, line 4").count(), 1);
    }

    #[test]
    fn a_straight_level_has_no_lanes_and_no_picture_of_its_track() {
        let straight = map_of("");
        assert_eq!(map_of("camera = [{ beat = 8, zoom = 2 }]"), straight);
        assert!(!straight.contains("ROUTE"));
        assert!(map_of("bend = [{ beat = 8, turn = 1 }]").contains("ROUTE"));
    }
}
