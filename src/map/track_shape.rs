//! The panels that show the shape of a bent track: its route from above, and its height and roll
//! from beat to beat.

use glam::{DVec2, dvec2};
use svg::Node;
use svg::node::element::Group;

use super::row;
use super::shapes::{circle, line, polygon, polyline, rectangle, text, translated_group};
use crate::content::Level;
use crate::content::ride::TrackFrame;

pub const HEIGHT: f64 = 316.0;

/// A panel's heading has its baseline this far above the panel.
const HEADING_GAP: f64 = 7.0;
const PANEL_CORNER_RADIUS: u32 = 3;
const PANELS_TOP: f64 = 24.0;

const ROUTE_SIZE: DVec2 = dvec2(520.0, 264.0);
/// The route keeps this far from the edges of its panel, which leaves room for the beat numbers.
const ROUTE_PADDING: f64 = 30.0;
const MILESTONE_RADIUS: f64 = 2.5;
const MILESTONE_NUMBER_OFFSET: DVec2 = dvec2(4.0, -6.0);
/// A beat number is left out if it would come closer than this to an earlier one.
const MIN_NUMBER_SPACING: f64 = 26.0;
/// The ruler starts here, and is a power of ten long, at most this many pixels.
const RULER_START: DVec2 = dvec2(10.0, ROUTE_SIZE.y - 10.0);
const MAX_RULER_LENGTH: f64 = 200.0;
const RULER_CAPTION_OFFSET: DVec2 = dvec2(6.0, 4.0);

const PROFILE_LEFT: f64 = ROUTE_SIZE.x + 64.0;
const PROFILE_SIZE: DVec2 = dvec2(row::WIDTH - PROFILE_LEFT, 118.0);
const ROLL_TOP: f64 = PANELS_TOP + ROUTE_SIZE.y - PROFILE_SIZE.y;
const PROFILE_PADDING: f64 = 8.0;
/// A profile spans at least this many units or degrees, so that a slight change looks slight.
const MIN_PROFILE_RANGE: f64 = 20.0;
/// The numbers of a profile's scale end at this offset from the heights that they name.
const SCALE_OFFSET: DVec2 = dvec2(-6.0, 3.5);
const BEAT_NUMBER_BASELINE: f64 = PANELS_TOP + ROUTE_SIZE.y + 16.0;

/// The track is sampled at this many steps, which is about two for each pixel of a profile.
const STEP_COUNT: u32 = 1600;
/// Beats are numbered at a power of two, no less than a bar, that gives at most this many numbers.
const MAX_MILESTONES: f64 = 16.0;
const BEATS_PER_BAR: u32 = 4;

pub fn draw(level: &Level, end_beat: f64) -> Group {
    let frame_at = |beat: f64| level.path.frame_at(level.track.distance_at(beat));
    let frames: Vec<TrackFrame> = (0..=STEP_COUNT)
        .map(|step| frame_at(end_beat * f64::from(step) / f64::from(STEP_COUNT)))
        .collect();
    let spacing =
        ((end_beat / MAX_MILESTONES).ceil() as u32).next_power_of_two().max(BEATS_PER_BAR);
    let milestones: Vec<f64> =
        (0..=end_beat as u32).step_by(spacing as usize).map(f64::from).collect();
    let milestone_xs: Vec<f64> =
        milestones.iter().map(|beat| beat / end_beat * PROFILE_SIZE.x).collect();

    let route = draw_route(&frames, milestones.iter().map(|&beat| (beat, frame_at(beat))));

    let (height_panel, mut outline) =
        draw_profile("HEIGHT", "", frames.iter().map(|frame| frame.position.y), &milestone_xs);
    let ground_y = PROFILE_SIZE.y - PROFILE_PADDING;
    outline.extend([dvec2(PROFILE_SIZE.x, ground_y), dvec2(0.0, ground_y)]);
    let height = height_panel.add(polygon(outline).set("class", "height"));

    let rolls = frames.iter().map(|frame| frame.roll.to_degrees());
    let (roll_panel, curve) = draw_profile("ROLL, ANTICLOCKWISE", "°", rolls, &milestone_xs);
    let roll = roll_panel.add(polyline(curve, "roll"));

    let mut panels = Group::new()
        .add(translated_group(0.0, PANELS_TOP).add(route))
        .add(translated_group(PROFILE_LEFT, PANELS_TOP).add(height))
        .add(translated_group(PROFILE_LEFT, ROLL_TOP).add(roll));
    for (beat, x) in milestones.iter().zip(milestone_xs) {
        let number = text(&beat.to_string(), PROFILE_LEFT + x, BEAT_NUMBER_BASELINE);
        panels.append(number.set("class", "number").set("text-anchor", "middle"));
    }
    panels
}

fn draw_panel(heading: &str, size: DVec2) -> Group {
    let background = rectangle(0.0, 0.0, size.x, size.y).set("rx", PANEL_CORNER_RADIUS);
    Group::new()
        .add(text(heading, 0.0, -HEADING_GAP).set("class", "heading"))
        .add(background.set("class", "corridor"))
}

/// As in the rows, the ship sets off towards the right of the page, and its right is down the page.
fn seen_from_above(frame: &TrackFrame) -> DVec2 {
    dvec2(-frame.position.z, frame.position.x)
}

fn draw_route(frames: &[TrackFrame], milestones: impl Iterator<Item = (f64, TrackFrame)>) -> Group {
    let points = frames.iter().map(seen_from_above);
    let min = points.clone().fold(DVec2::MAX, DVec2::min);
    let max = points.clone().fold(DVec2::MIN, DVec2::max);
    let room = ROUTE_SIZE - 2.0 * ROUTE_PADDING;
    let pixels_per_unit = (room / (max - min).max(DVec2::ONE)).min_element();
    let to_panel = |point: DVec2| (point - min.midpoint(max)) * pixels_per_unit + ROUTE_SIZE / 2.0;

    let mut panel =
        draw_panel("ROUTE FROM ABOVE", ROUTE_SIZE).add(polyline(points.map(to_panel), "track"));
    let mut numbered: Vec<DVec2> = Vec::new();
    for (beat, frame) in milestones {
        let center = to_panel(seen_from_above(&frame));
        if numbered.iter().all(|other| other.distance(center) >= MIN_NUMBER_SPACING) {
            numbered.push(center);
            let start = center + MILESTONE_NUMBER_OFFSET;
            panel.append(circle(center, MILESTONE_RADIUS).set("class", "milestone"));
            panel.append(text(&beat.to_string(), start.x, start.y).set("class", "number"));
        }
    }

    let ruler_units = libm::exp10(libm::log10(MAX_RULER_LENGTH / pixels_per_unit).floor());
    let ruler_end = RULER_START + DVec2::X * ruler_units * pixels_per_unit;
    let caption_start = ruler_end + RULER_CAPTION_OFFSET;
    panel.add(line(RULER_START, ruler_end).set("class", "ruler")).add(text(
        &format!("{ruler_units} units"),
        caption_start.x,
        caption_start.y,
    ))
}

/// Returns a panel with a scale for `values`, and the points of their curve in it. The scale always
/// includes zero.
fn draw_profile(
    heading: &str,
    unit: &str,
    values: impl Iterator<Item = f64> + Clone,
    milestone_xs: &[f64],
) -> (Group, Vec<DVec2>) {
    let min = values.clone().fold(0.0, f64::min);
    let max = values.clone().fold(min + MIN_PROFILE_RANGE, f64::max).max(0.0);
    let room = PROFILE_SIZE.y - 2.0 * PROFILE_PADDING;
    let y_of = |value: f64| PROFILE_PADDING + (max - value) / (max - min) * room;

    let mut panel = draw_panel(heading, PROFILE_SIZE);
    for &x in milestone_xs {
        panel.append(line(dvec2(x, 0.0), dvec2(x, PROFILE_SIZE.y)).set("class", "beat"));
    }
    panel.append(line(dvec2(0.0, y_of(0.0)), dvec2(PROFILE_SIZE.x, y_of(0.0))).set("class", "bar"));
    for value in [min, max] {
        let number = format!("{}{unit}", value.round() as i64);
        panel.append(
            text(&number, SCALE_OFFSET.x, y_of(value) + SCALE_OFFSET.y).set("class", "scale"),
        );
    }

    let step_width = PROFILE_SIZE.x / f64::from(STEP_COUNT);
    let curve =
        (0..).zip(values).map(|(step, value)| dvec2(f64::from(step) * step_width, y_of(value)));
    (panel, curve.collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::setup_for_level;

    /// Returns the points of the shape that has `class`, for a level with one bend in its middle.
    fn points_of(bend_keys: &str, class: &str) -> Vec<DVec2> {
        let text = format!("name = 'Test'\nlength = 32\nbend = [{{ beat = 12, {bend_keys} }}]");
        let svg = draw(&setup_for_level(&text).level, 32.0).to_string();
        let (_, rest) = svg.split_once(&format!("class=\"{class}\" points=\"")).unwrap();
        let pairs = rest.split('"').next().unwrap().split(' ');
        let point = |(x, y): (&str, &str)| dvec2(x.parse().unwrap(), y.parse().unwrap());
        pairs.map(|pair| point(pair.split_once(',').unwrap())).collect()
    }

    #[test]
    fn a_right_turn_goes_down_the_page_and_stays_in_its_panel() {
        let route = points_of("turn = 90", "track");
        assert!(route[100].x > route[0].x && route[100].y == route[0].y);
        assert!(route[1600].y > route[1500].y && route[1600].x == route[1500].x);
        assert!(route.iter().all(|&point| point == point.clamp(DVec2::ZERO, ROUTE_SIZE)));
    }

    #[test]
    fn a_dive_falls_and_an_anticlockwise_roll_rises() {
        let [top, bottom] = [PROFILE_PADDING, PROFILE_SIZE.y - PROFILE_PADDING];
        let heights = points_of("climb = -60", "height");
        assert_eq!([heights[0].y, heights[1600].y], [top, bottom]);
        let rolls = points_of("roll = 360", "roll");
        assert_eq!([rolls[0].y, rolls[1600].y], [bottom, top]);
    }
}
