//! A level as an SVG picture, from above and from the side.
//!
//! The whole track is drawn once, as one long strip, and each row of the page is a window on it.

mod strip;

use svg::Document;
use svg::node::element::{Definitions, Rectangle, Style, Text, Title, Use};

use crate::content::reader::printable;
use crate::pilot::Solution;
use crate::sim::Setup;
use strip::{ABOVE, HEIGHT, SIDE};

const ROW_WIDTH: f64 = 1536.0;
const LEFT: f64 = 64.0;
const TOP: f64 = 84.0;
const BEATS_IN_A_ROW: f64 = 64.0;
const MOST_ROWS: f64 = 24.0;

const STYLE: &str = "
text { font: 11px sans-serif; fill: #c4b5ea }
.name { font: bold 24px sans-serif; fill: #fff }
.corridor { fill: #170a33 }
.beat { stroke: #2b1a55 }
.bar { stroke: #47308a }
.ice { fill: #00e5ff; stroke: #00e5ff }
.ember { fill: #ff9f1c; stroke: #ff9f1c }
.neutral { fill: #e04cff; stroke: #e04cff }
.prize { fill: #7dff8a; stroke: #7dff8a }
.mark { fill: #fff; stroke: #fff }
.thing { fill-opacity: 0.6 }
.hollow { fill-opacity: 0.08 }
.moving { stroke-dasharray: 3 2 }
.route { fill: none; stroke-width: 2; stroke-linejoin: round }
";

pub fn draw(setup: &Setup, solution: Option<&Solution>) -> String {
    let level = &setup.level;
    let end = solution.map_or(0.0, |found| found.beat(level)).max(level.length)
        + if level.boss.is_some() { 8.0 } else { 1.0 };
    let beats_in_a_row = (end / 8.0).ceil().min(BEATS_IN_A_ROW / 8.0).max((end / MOST_ROWS / 8.0).ceil()) * 8.0;
    let rows = (end / beats_in_a_row).ceil();
    let (width, height) = (LEFT + ROW_WIDTH + 24.0, TOP + rows * HEIGHT);

    let route = match solution {
        Some(found) if found.is_route() => "The line is a route without a hit, in the ship's colour.".to_owned(),
        Some(found) => format!("No route found past beat {}.", found.beat(level)),
        None => String::new(),
    };
    let about = format!(
        "{} beats at {} a minute. {route} Point at a thing for its line in the file.",
        level.length,
        level.track.bpm()
    );
    let mut page = Document::new()
        .set("viewBox", (0, 0, width, height))
        .set("xmlns:xlink", "http://www.w3.org/1999/xlink")
        .add(Title::new(printable(&level.name)))
        .add(Style::new(STYLE))
        .add(Rectangle::new().set("width", width).set("height", height).set("fill", "#0a0418"))
        .add(text(&level.name, LEFT, 36.0).set("class", "name"))
        .add(text(&about, LEFT, 58.0))
        .add(Definitions::new().add(strip::draw(setup, solution, end, ROW_WIDTH / beats_in_a_row).set("id", "track")));
    let legend = [("ice", "ice"), ("ember", "ember"), ("neutral", "neutral"), ("prize", "pickup")];
    for (index, (class, name)) in legend.into_iter().enumerate() {
        let x = width - 330.0 + 80.0 * index as f64;
        page = page.add(strip::rectangle(x, 49.0, 10.0, 10.0).set("class", class)).add(text(name, x + 16.0, 58.0));
    }
    for row in (0..rows as u32).map(f64::from) {
        let top = TOP + row * HEIGHT;
        let window = Document::new().set("x", LEFT).set("y", top).set("width", ROW_WIDTH).set("height", HEIGHT);
        page = page
            .add(
                window
                    .set("viewBox", (row * ROW_WIDTH, 0, ROW_WIDTH, HEIGHT))
                    .add(Use::new().set("xlink:href", "#track")),
            )
            .add(text("above", 16.0, top + ABOVE.middle() + 4.0))
            .add(text("side", 16.0, top + SIDE.middle() + 4.0));
    }
    page.to_string()
}

/// The svg crate escapes markup; this also takes out what XML cannot hold at all.
fn text(words: &str, x: f64, y: f64) -> Text {
    Text::new(printable(words)).set("x", x).set("y", y)
}
