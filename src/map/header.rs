//! The top of the page: the level's name, its figures and the legend.

use glam::dvec2;
use svg::Node;
use svg::node::element::{Definitions, Group, LinearGradient, Pattern, Stop};

use super::shapes::{circle, group, line, moved, rectangle, shortened, text, width_of};
use super::{MARGIN, PAGE_WIDTH, symbols};
use crate::content::Level;
use crate::content::format::PickupKind;
use crate::pilot::Solution;

pub const HEIGHT: f64 = 176.0;
const HORIZON: f64 = 124.0;
const SUN_RADIUS: f64 = 84.0;

/// The fills that the page refers to by id. Ember has stripes, so that teams differ in greyscale too.
pub fn paints() -> Definitions {
    let downwards = |id: &str, colors: [&str; 3]| {
        let stops = [0.0, 0.5, 1.0].into_iter().zip(colors);
        let stops =
            stops.map(|(offset, color)| Stop::new().set("offset", offset).set("stop-color", color));
        stops.fold(
            LinearGradient::new().set("id", id).set("x2", 0).set("y2", 1),
            LinearGradient::add,
        )
    };
    let stripes = Pattern::new()
        .set("id", "stripes")
        .set("width", 6)
        .set("height", 6)
        .set("patternUnits", "userSpaceOnUse")
        .set("patternTransform", "rotate(-30)")
        .add(rectangle(0.0, 0.0, 6.0, 6.0).set("fill", "#5c2608"))
        .add(rectangle(0.0, 0.0, 6.0, 3.5).set("fill", "#ff9f1c"));
    Definitions::new()
        .add(downwards("sky", ["#080314", "#190740", "#4a0f63"]))
        .add(downwards("sun", ["#ffe08a", "#ff5c8a", "#ff2a8d"]))
        .add(stripes)
}

pub fn draw(level: &Level, solution: Option<&Solution>) -> Group {
    let seconds = level.track.beats_to_seconds(level.length).round() as u64;
    let mut about = vec![
        format!("{} beats at {} bpm", level.length, level.track.bpm()),
        format!("{}:{:02}", seconds / 60, seconds % 60),
        format!("obstacles: {}", level.obstacles.len()),
        format!("enemies: {}", level.enemies.len()),
    ];
    about.extend(solution.map(|solution| solution.summary(level)));
    Group::new()
        .add(sunset())
        .add(text(&shortened(&level.name, 330.0), MARGIN, 66.0).set("class", "name"))
        .add(text(&about.join("\u{2003}·\u{2003}"), MARGIN, 96.0).set("class", "about"))
        .add(legend())
}

fn sunset() -> Group {
    let center = dvec2(PAGE_WIDTH - 170.0, HORIZON - 18.0);
    let mut picture = Group::new()
        .add(rectangle(0.0, 0.0, PAGE_WIDTH, HORIZON).set("fill", "url(#sky)"))
        .add(circle(center, SUN_RADIUS).set("fill", "url(#sun)"));
    for gap in (1..=5).map(f64::from) {
        let stripe =
            rectangle(center.x - SUN_RADIUS, 56.0 + 12.0 * gap, 2.0 * SUN_RADIUS, gap + 0.5);
        picture.append(
            stripe.set("fill", format!("rgb({}, 11, {})", 24.0 + 9.0 * gap, 63.0 + 7.0 * gap)),
        );
    }
    picture
        .add(rectangle(0.0, HORIZON, PAGE_WIDTH, SUN_RADIUS).set("fill", "#080314"))
        .add(rectangle(0.0, HORIZON, PAGE_WIDTH, 1.5).set("fill", "#ff2bd6"))
}

fn legend() -> Group {
    let middle = dvec2(0.0, -4.0);
    let wall = |team: &str, class: &str| {
        group(team).add(rectangle(-4.0, -12.0, 8.0, 16.0).set("class", class))
    };
    let route = group("ice").add(line(dvec2(-9.0, -4.0), dvec2(9.0, -4.0)).set("class", "route"));
    let entries = [
        (wall("ice", "solid wall"), "ice"),
        (wall("ember", "solid wall"), "ember"),
        (wall("neutral", "solid wall"), "neutral"),
        (wall("neutral", "hollow"), "opening"),
        (wall("neutral", "reach"), "moves or holds"),
        (group("neutral").add(symbols::craft(middle, 7.0, false)), "enemy"),
        (group("neutral").add(symbols::craft(middle, 7.0, true)), "armed"),
        (group("prize").add(symbols::pickup(middle, PickupKind::Shield)), "shield"),
        (group("prize").add(symbols::pickup(middle, PickupKind::Charge)), "charge"),
        (group("prize").add(symbols::pickup(middle, PickupKind::Gem)), "gem"),
        (route, "route"),
        (group("ember").add(circle(middle, 3.0).set("class", "swap")), "swap"),
    ];
    let (mut legend, mut x) = (Group::new(), MARGIN + 5.0);
    for (sign, name) in entries {
        legend.append(moved(x, HORIZON + 32.0).add(sign).add(text(name, 15.0, 0.0)));
        x += width_of(name) + 46.0;
    }
    let hint = text("Point at a thing for its line in the file", PAGE_WIDTH - 36.0, HORIZON + 32.0);
    legend.add(hint.set("text-anchor", "end"))
}
