//! SVG's shapes, to a tenth of a pixel.

use glam::DVec2;
use svg::node::element::{Circle, Group, Line, Polygon, Rectangle, Text};

use crate::content::reader::sanitize_for_terminal;

/// About the mean width of a letter of the usual text, in pixels.
const LETTER: f64 = 6.6;

fn tidy(pixels: f64) -> f64 {
    (pixels * 10.0).round() / 10.0
}

pub fn group(class: &str) -> Group {
    Group::new().set("class", class)
}

pub fn moved(x: f64, y: f64) -> Group {
    Group::new().set("transform", format!("translate({} {})", tidy(x), tidy(y)))
}

pub fn rectangle(x: f64, y: f64, width: f64, height: f64) -> Rectangle {
    Rectangle::new()
        .set("x", tidy(x))
        .set("y", tidy(y))
        .set("width", tidy(width))
        .set("height", tidy(height))
}

pub fn circle(center: DVec2, radius: f64) -> Circle {
    Circle::new().set("cx", tidy(center.x)).set("cy", tidy(center.y)).set("r", tidy(radius))
}

pub fn line(from: DVec2, to: DVec2) -> Line {
    Line::new()
        .set("x1", tidy(from.x))
        .set("y1", tidy(from.y))
        .set("x2", tidy(to.x))
        .set("y2", tidy(to.y))
}

pub fn points(points: impl IntoIterator<Item = DVec2>) -> String {
    Vec::from_iter(points.into_iter().map(|point| format!("{},{}", tidy(point.x), tidy(point.y))))
        .join(" ")
}

pub fn polygon(corners: impl IntoIterator<Item = DVec2>) -> Polygon {
    Polygon::new().set("points", points(corners))
}

/// The svg crate escapes markup; this also takes out what XML cannot hold at all.
pub fn text(words: &str, x: f64, y: f64) -> Text {
    Text::new(sanitize_for_terminal(words)).set("x", tidy(x)).set("y", tidy(y))
}

pub fn width_of(words: &str) -> f64 {
    words.chars().count() as f64 * LETTER
}

/// As much of `words` as fits in `room` pixels of the usual text.
pub fn shortened(words: &str, room: f64) -> String {
    let letters = (room / LETTER) as usize;
    match words.char_indices().nth(letters) {
        Some(_) => words.chars().take(letters.saturating_sub(1)).chain(['…']).collect(),
        None => words.to_owned(),
    }
}
