//! A level as an SVG picture, from above and from the side. Beats run from left to right, in rows.

mod header;
mod route;
mod row;
mod shapes;
mod symbols;

use svg::Document;
use svg::node::element::{Style, Title};

use crate::content::reader::sanitize_for_terminal;
use crate::pilot::Solution;
use crate::sim::RunSetup;
use route::SolverRoute;
use row::MapRow;

const MARGIN: f64 = 76.0;
const PAGE_WIDTH: f64 = row::WIDTH + MARGIN + 36.0;
/// A row holds a multiple of this many beats, and more of them only to keep within `MOST_ROWS`.
const BEATS_IN_A_ROW: f64 = 32.0;
const MOST_ROWS: f64 = 40.0;
/// The room that a boss is given, however long its fight lasts.
const BOSS_BEATS: f64 = 8.0;

pub fn render_svg(setup: &RunSetup, solution: Option<&Solution>) -> String {
    let level = &*setup.level;
    let end = level.length + if level.boss.is_some() { BOSS_BEATS } else { 0.0 };
    let beats = (end / MOST_ROWS / BEATS_IN_A_ROW).ceil() * BEATS_IN_A_ROW;
    let rows = (end / beats).ceil();
    let height = header::HEIGHT + rows * row::HEIGHT + 12.0;
    let route = solution.map(|solution| SolverRoute::fly(setup, solution, end, beats / row::WIDTH));
    let lines = symbols::Lines::of(level);

    let page = Document::new()
        .set("viewBox", (0, 0, PAGE_WIDTH, height))
        .add(Title::new(sanitize_for_terminal(&level.name)))
        .add(Style::new(include_str!("style.css")))
        .add(header::paints())
        .add(shapes::rectangle(0.0, 0.0, PAGE_WIDTH, height).set("fill", "#080314"))
        .add(header::draw(level, solution));
    let rows = (0..rows as u32).map(f64::from).map(|index| {
        let row = MapRow { first: index * beats, beats };
        // A picture inside a picture cuts off whatever runs on into the next row.
        let mut window = Document::new().set("width", row::WIDTH + 1.0).set("height", row::HEIGHT);
        window = window.add(row.ruler(end)).add(symbols::draw(level, &lines, &row));
        if let Some(route) = &route {
            window = route.draw(&row).into_iter().fold(window, Document::add);
        }
        shapes::moved(MARGIN, header::HEIGHT + index * row::HEIGHT)
            .add(window)
            .add(row.labels(level))
    });
    rows.fold(page, Document::add).to_string()
}
