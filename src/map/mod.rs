//! Draws a level as an SVG picture, for `phasewing map`.
//!
//! Beats run from left to right, and wrap into rows like lines of text. Each row shows the corridor
//! twice: from above and from the side. Lengths are in SVG pixels unless they say otherwise, and
//! most colours come from the classes in `style.css`. A level with bends also gets a picture of its
//! track above the rows. Flags, bends, camera moves, the tempo and the song are in lanes under
//! each row. `ride.css`
//! styles those additions.

mod forks;
mod header;
mod hits;
mod labels;
mod lanes;
mod obstacles;
mod route;
mod row;
mod shapes;
mod song;
mod symbols;
mod thinner;
mod track_shape;

use svg::node::element::{Style, Title};
use svg::{Document, Node};

use crate::content::RunHistory;
use crate::content::reader::sanitize_for_terminal;
use crate::pilot::Solution;
use crate::sim::RunSetup;
pub use hits::HitMark;
use lanes::Lanes;
use route::SolverRoute;
use row::MapRow;
use song::SongLane;
use symbols::Tooltips;

const LEFT_MARGIN: f64 = 76.0;
const RIGHT_MARGIN: f64 = 36.0;
const BOTTOM_MARGIN: f64 = 12.0;
const PAGE_WIDTH: f64 = row::WIDTH + LEFT_MARGIN + RIGHT_MARGIN;
const BACKGROUND_COLOR: &str = "#080314";

/// A row holds this many beats, or a multiple of it if the level would otherwise need more than
/// [`MAX_ROWS`].
const MIN_BEATS_PER_ROW: f64 = 32.0;
const MAX_ROWS: f64 = 40.0;
/// A boss takes up this many beats on the map, however long its fight lasts.
const BOSS_BEATS: f64 = 8.0;

/// Returns the text of the SVG file. With a `solution`, it also shows the solver's route, and
/// the forks which that takes. Without one, it shows the forks of a run that sets no flag.
pub fn render_svg(setup: &RunSetup, solution: Option<&Solution>, hits: &[HitMark]) -> String {
    let level = &*setup.level;
    let end_beat = level.length + if level.boss.is_some() { BOSS_BEATS } else { 0.0 };
    let beats_per_row = (end_beat / MAX_ROWS / MIN_BEATS_PER_ROW).ceil() * MIN_BEATS_PER_ROW;
    let row_count = (end_beat / beats_per_row).ceil();
    let beats_per_pixel = beats_per_row / row::WIDTH;

    // The boss fight is not drawn, so neither is what its phases add.
    let history = solution.map_or_else(RunHistory::default, |solution| RunHistory {
        phases_begun: Vec::new(),
        ..RunHistory::clone(&solution.history)
    });
    let flown = setup.level.as_flown(&history);
    let is_bent = !flown.bends.is_empty();
    let lanes = Lanes::new(level, &flown, end_beat, beats_per_pixel);
    let song = SongLane::new(level, end_beat);
    let lanes_height = lanes.height() + if song.is_some() { song::HEIGHT } else { 0.0 };
    let row_height = row::HEIGHT + lanes_height;
    let rows_top = header::HEIGHT + if is_bent { track_shape::HEIGHT } else { 0.0 };
    let page_height = rows_top + row_count * row_height + BOTTOM_MARGIN;

    let route =
        solution.map(|solution| SolverRoute::trace(setup, solution, end_beat, beats_per_pixel));
    let tooltips = Tooltips::new(level);

    let mut page = Document::new()
        .set("viewBox", (0, 0, PAGE_WIDTH, page_height))
        .add(Title::new(sanitize_for_terminal(&level.name)))
        .add(Style::new(include_str!("style.css")))
        .add(header::fill_definitions())
        .add(shapes::rectangle(0.0, 0.0, PAGE_WIDTH, page_height).set("fill", BACKGROUND_COLOR))
        .add(header::draw(level, solution));
    if lanes_height > 0.0 {
        page.append(Style::new(include_str!("ride.css")));
    }
    if is_bent {
        let panels = shapes::translated_group(LEFT_MARGIN, header::HEIGHT);
        page.append(panels.add(track_shape::draw(&flown, end_beat)));
    }

    for index in (0..row_count as u32).map(f64::from) {
        let row = MapRow { first_beat: index * beats_per_row, beat_count: beats_per_row };

        // A nested `<svg>` element clips whatever runs on into the next row. It is one pixel wider
        // than the row, to hold the corridor's border.
        let mut clipped = Document::new()
            .set("width", row::WIDTH + 1.0)
            .set("height", row::HEIGHT)
            .add(row.draw_grid(end_beat))
            .add(symbols::draw(level, &history, &tooltips, &row));
        for route_part in route.iter().flat_map(|route| route.draw(&row)) {
            clipped.append(route_part);
        }

        for mark in hits::draw(hits, &row, end_beat) {
            clipped.append(mark);
        }

        let top = rows_top + index * row_height;
        let mut row_group = shapes::translated_group(LEFT_MARGIN, top);
        if lanes.height() > 0.0 {
            row_group.append(lanes.draw(&tooltips, &row));
        }
        if let Some(song) = &song {
            row_group.append(song.draw(&row, lanes.bottom()));
        }
        page.append(row_group.add(clipped).add(labels::draw(&flown, &row)));
    }
    page.to_string()
}
