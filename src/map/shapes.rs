//! Constructors for SVG elements. They round coordinates to a tenth of a pixel, to keep files
//! small.

use glam::DVec2;
use svg::node::element::{Circle, Group, Line, Polygon, Polyline, Rectangle, Text};

use crate::content::reader::sanitize_for_terminal;

/// The approximate mean width of a character at the default font size, in pixels.
const CHARACTER_WIDTH: f64 = 6.6;

fn round_to_tenth(pixels: f64) -> f64 {
    (pixels * 10.0).round() / 10.0
}

/// An empty group with a CSS class.
pub fn group(class: &str) -> Group {
    Group::new().set("class", class)
}

/// An empty group whose origin is at `x`, `y`.
pub fn translated_group(x: f64, y: f64) -> Group {
    let transform = format!("translate({} {})", round_to_tenth(x), round_to_tenth(y));
    Group::new().set("transform", transform)
}

pub fn rectangle(x: f64, y: f64, width: f64, height: f64) -> Rectangle {
    Rectangle::new()
        .set("x", round_to_tenth(x))
        .set("y", round_to_tenth(y))
        .set("width", round_to_tenth(width))
        .set("height", round_to_tenth(height))
}

pub fn circle(center: DVec2, radius: f64) -> Circle {
    Circle::new()
        .set("cx", round_to_tenth(center.x))
        .set("cy", round_to_tenth(center.y))
        .set("r", round_to_tenth(radius))
}

pub fn line(from: DVec2, to: DVec2) -> Line {
    Line::new()
        .set("x1", round_to_tenth(from.x))
        .set("y1", round_to_tenth(from.y))
        .set("x2", round_to_tenth(to.x))
        .set("y2", round_to_tenth(to.y))
}

/// The value of the `points` attribute of a polygon or a polyline.
pub fn points_attribute(points: impl IntoIterator<Item = DVec2>) -> String {
    let pairs: Vec<String> = points
        .into_iter()
        .map(|point| format!("{},{}", round_to_tenth(point.x), round_to_tenth(point.y)))
        .collect();
    pairs.join(" ")
}

pub fn polyline(points: impl IntoIterator<Item = DVec2>, class: &str) -> Polyline {
    Polyline::new().set("points", points_attribute(points)).set("class", class)
}

pub fn polygon(corners: impl IntoIterator<Item = DVec2>) -> Polygon {
    Polygon::new().set("points", points_attribute(corners))
}

/// A text element. The svg crate escapes markup, and this also gets rid of the control characters
/// that XML cannot hold at all.
pub fn text(content: &str, x: f64, baseline: f64) -> Text {
    Text::new(sanitize_for_terminal(content))
        .set("x", round_to_tenth(x))
        .set("y", round_to_tenth(baseline))
}

/// An estimate of the width of `content` at the default font size, in pixels.
pub fn text_width(content: &str) -> f64 {
    content.chars().count() as f64 * CHARACTER_WIDTH
}

/// Cuts `content` short with an ellipsis if it is wider than `max_width` at the default font size.
pub fn truncate_to_width(content: &str, max_width: f64) -> String {
    let max_characters = (max_width / CHARACTER_WIDTH) as usize;
    if content.chars().count() <= max_characters {
        return content.to_owned();
    }
    content.chars().take(max_characters.saturating_sub(1)).chain(['…']).collect()
}
