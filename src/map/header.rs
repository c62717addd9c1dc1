//! The top of the map: a sunset banner with the level's name and statistics, and the legend.

use glam::{DVec2, dvec2};
use svg::Node;
use svg::node::element::{Definitions, Group, LinearGradient, Pattern, Stop};

use super::route::swap_marker;
use super::shapes::{
    circle, group, line, rectangle, text, text_width, translated_group, truncate_to_width,
};
use super::symbols::{craft_icon, pickup_icon};
use super::{BACKGROUND_COLOR, LEFT_MARGIN, PAGE_WIDTH, RIGHT_MARGIN};
use crate::content::Level;
use crate::content::format::PickupKind;
use crate::pilot::Solution;

pub const HEIGHT: f64 = 176.0;

const NAME_BASELINE: f64 = 66.0;
/// The name is cut short at this width, as measured at the default font size. It is drawn about
/// three times as large.
const MAX_NAME_WIDTH: f64 = 330.0;
const STATISTICS_BASELINE: f64 = 96.0;
/// A middle dot between two em spaces.
const STATISTICS_SEPARATOR: &str = "\u{2003}·\u{2003}";

const HORIZON_Y: f64 = 124.0;
const HORIZON_THICKNESS: f64 = 1.5;
const SUN_CENTER: DVec2 = dvec2(PAGE_WIDTH - 170.0, HORIZON_Y - 18.0);
const SUN_RADIUS: f64 = 84.0;
/// The bands of sky that cross the sun, each as its top, its height and the sky's colour there.
const SUN_BANDS: [(f64, f64, &str); 5] = [
    (68.0, 1.5, "rgb(33, 11, 70)"),
    (80.0, 2.5, "rgb(42, 11, 77)"),
    (92.0, 3.5, "rgb(51, 11, 84)"),
    (104.0, 4.5, "rgb(60, 11, 91)"),
    (116.0, 5.5, "rgb(69, 11, 98)"),
];

/// The ember team's stripes repeat at this distance, of which the bright part is `STRIPE_WIDTH`.
const STRIPE_PERIOD: f64 = 6.0;
const STRIPE_WIDTH: f64 = 3.5;

const LEGEND_LEFT: f64 = LEFT_MARGIN + 5.0;
const LEGEND_BASELINE: f64 = HORIZON_Y + 32.0;
/// The centre of a legend entry's icon, relative to the entry's origin on the baseline.
const ICON_CENTER: DVec2 = dvec2(0.0, -4.0);
const WALL_ICON_SIZE: DVec2 = dvec2(8.0, 16.0);
const CRAFT_ICON_SIZE: f64 = 7.0;
const ROUTE_ICON_HALF_LENGTH: DVec2 = dvec2(9.0, 0.0);
/// An entry's caption starts this far to the right of its icon's centre.
const CAPTION_OFFSET: f64 = 15.0;
/// An entry is this much wider than its caption, for its icon and the gap to the next entry.
const ENTRY_PADDING: f64 = 46.0;

/// The gradients and the pattern that the page refers to by id. The ember team's walls are striped,
/// so that the teams can be told apart in greyscale too.
pub fn fill_definitions() -> Definitions {
    let stripes = Pattern::new()
        .set("id", "stripes")
        .set("width", STRIPE_PERIOD)
        .set("height", STRIPE_PERIOD)
        .set("patternUnits", "userSpaceOnUse")
        .set("patternTransform", "rotate(-30)")
        .add(rectangle(0.0, 0.0, STRIPE_PERIOD, STRIPE_PERIOD).set("fill", "#5c2608"))
        .add(rectangle(0.0, 0.0, STRIPE_PERIOD, STRIPE_WIDTH).set("fill", "#ff9f1c"));
    Definitions::new()
        .add(vertical_gradient("sky", [BACKGROUND_COLOR, "#190740", "#4a0f63"]))
        .add(vertical_gradient("sun", ["#ffe08a", "#ff5c8a", "#ff2a8d"]))
        .add(stripes)
}

/// `colors` are those at the top, the middle and the bottom.
fn vertical_gradient(id: &str, colors: [&str; 3]) -> LinearGradient {
    let mut gradient = LinearGradient::new().set("id", id).set("x2", 0).set("y2", 1);
    for (offset, color) in [0.0, 0.5, 1.0].into_iter().zip(colors) {
        gradient.append(Stop::new().set("offset", offset).set("stop-color", color));
    }
    gradient
}

pub fn draw(level: &Level, solution: Option<&Solution>) -> Group {
    let name = truncate_to_width(&level.name, MAX_NAME_WIDTH);
    let statistics = describe_level(level, solution);
    Group::new()
        .add(draw_sunset())
        .add(text(&name, LEFT_MARGIN, NAME_BASELINE).set("class", "name"))
        .add(text(&statistics, LEFT_MARGIN, STATISTICS_BASELINE).set("class", "about"))
        .add(draw_legend())
}

/// One line with the level's length, what is in it, and what the solver found.
fn describe_level(level: &Level, solution: Option<&Solution>) -> String {
    let seconds = level.track.tempo.seconds_at(level.length).round() as u64;
    let tempo = &level.track.tempo;
    let at = if tempo.changes().is_empty() { "at" } else { "from" };
    let mut statistics = vec![
        format!("{} beats {at} {} bpm", level.length, tempo.starting_bpm()),
        format!("{}:{:02}", seconds / 60, seconds % 60),
        format!("obstacles: {}", level.obstacles.len()),
        format!("enemies: {}", level.enemies.len()),
    ];
    statistics.extend(level.par.map(|par| format!("par: {par}")));
    statistics.extend(solution.map(|solution| solution.summary(level)));
    statistics.join(STATISTICS_SEPARATOR)
}

fn draw_sunset() -> Group {
    let mut sunset = Group::new()
        .add(rectangle(0.0, 0.0, PAGE_WIDTH, HORIZON_Y).set("fill", "url(#sky)"))
        .add(circle(SUN_CENTER, SUN_RADIUS).set("fill", "url(#sun)"));
    for (top, height, color) in SUN_BANDS {
        let band = rectangle(SUN_CENTER.x - SUN_RADIUS, top, 2.0 * SUN_RADIUS, height);
        sunset.append(band.set("fill", color));
    }

    // The ground hides the part of the sun that is below the horizon.
    let ground = rectangle(0.0, HORIZON_Y, PAGE_WIDTH, SUN_RADIUS).set("fill", BACKGROUND_COLOR);
    let horizon = rectangle(0.0, HORIZON_Y, PAGE_WIDTH, HORIZON_THICKNESS).set("fill", "#ff2bd6");
    sunset.add(ground).add(horizon)
}

fn draw_legend() -> Group {
    let mut legend = Group::new();
    let mut x = LEGEND_LEFT;
    for (icon, caption) in legend_entries() {
        let entry = translated_group(x, LEGEND_BASELINE);
        legend.append(entry.add(icon).add(text(caption, CAPTION_OFFSET, 0.0)));
        x += text_width(caption) + ENTRY_PADDING;
    }

    let hint = "Point at a thing for its line in the file";
    legend.add(text(hint, PAGE_WIDTH - RIGHT_MARGIN, LEGEND_BASELINE).set("text-anchor", "end"))
}

/// Each icon of the legend, with its caption.
fn legend_entries() -> [(Group, &'static str); 13] {
    let wall = |team: &str, class: &str| {
        let corner = ICON_CENTER - WALL_ICON_SIZE / 2.0;
        let shape = rectangle(corner.x, corner.y, WALL_ICON_SIZE.x, WALL_ICON_SIZE.y);
        group(team).add(shape.set("class", class))
    };
    let enemy = |is_armed| group("neutral").add(craft_icon(ICON_CENTER, CRAFT_ICON_SIZE, is_armed));
    let pickup = |kind| group("prize").add(pickup_icon(ICON_CENTER, kind));
    let route = line(ICON_CENTER - ROUTE_ICON_HALF_LENGTH, ICON_CENTER + ROUTE_ICON_HALF_LENGTH);
    [
        (wall("ice", "solid wall"), "ice"),
        (wall("ember", "solid wall"), "ember"),
        (wall("neutral", "solid wall"), "neutral"),
        (wall("neutral", "hollow"), "opening"),
        (wall("neutral", "reach"), "moves or holds"),
        (enemy(false), "enemy"),
        (enemy(true), "armed"),
        (pickup(PickupKind::Shield), "shield"),
        (pickup(PickupKind::Charge), "charge"),
        (pickup(PickupKind::Gun), "gun"),
        (pickup(PickupKind::Gem), "gem"),
        (group("ice").add(route.set("class", "route")), "route"),
        (group("ember").add(swap_marker(ICON_CENTER)), "swap"),
    ]
}
