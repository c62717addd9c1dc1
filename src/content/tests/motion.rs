//! Tests of eased and turning paths, of pickups and scenery that move, and of their warnings.

use glam::dvec2;

use super::{errors_or_warnings, level_text_with, level_with};
use crate::testing::load_level_text;

fn warnings_of(body: &str) -> String {
    let result = load_level_text(&level_text_with(body));
    assert!(result.is_ok(), "{}", errors_or_warnings(result));
    errors_or_warnings(result).to_string()
}

#[test]
fn a_waypoint_eases_the_way_to_it_in_position_and_angle() {
    let quarter_way = [("smooth", 0.15625), ("linear", 0.25), ("in", 0.0625), ("out", 0.4375)];
    for (ease, fraction) in quarter_way {
        let path = format!("[{{ beat = 0 }}, {{ beat = 4, x = 8, angle = 80, ease = '{ease}' }}]");
        let level = level_with(&format!("obstacle = [{{ beat = 8, path = {path} }}]"));
        let pose = level.obstacles[0].pose_at(9.0);
        assert_eq!(pose.center.x, 8.0 * fraction, "{ease}");
        assert_eq!(pose.angle, f64::to_radians(80.0 * fraction), "{ease}");
    }
}

#[test]
fn a_paths_angle_adds_to_angle_and_spin_and_is_mirrored() {
    let level = level_with(
        "[[obstacle]]\nbeat = 8\nangle = 10\nspin = 5\npath = [{ beat = 0, angle = 30 }]
         repeat = { count = 2, every = 0, mirror = true }",
    );
    for (obstacle, degrees) in level.obstacles.iter().zip([50.0, -50.0]) {
        assert!((obstacle.pose_at(10.0).angle.to_degrees() - degrees).abs() < 1e-9);
    }
}

#[test]
fn a_turn_that_is_exactly_on_the_limit_is_accepted() {
    level_with("obstacle = [{ beat = 8, path = [{ beat = 0.2 }, { beat = 0.3, angle = 144 }] }]");
}

#[test]
fn scenery_slides_spins_and_pulses_as_a_mirror_image_on_both_sides() {
    let level = level_with(
        "[[scenery]]\nbeat = 8\nmodel = 'rock'\nscale = 2\nboth_sides = true\nspin = 90
         slide = { x = 3, y = 1 }\npulse = { amount = 0.5, period = 4 }",
    );
    for (scenery, side) in level.scenery.iter().zip([1.0, -1.0]) {
        let pose = scenery.pose_at(9.0);
        assert_eq!(pose.base, dvec2(21.0 * side, 1.0));
        assert_eq!(pose.yaw, f64::to_radians(90.0 * side));
        assert_eq!(pose.scale, 3.0);
    }
}

#[test]
fn warnings_go_by_where_a_thing_is_as_the_ship_arrives() {
    let cases = [
        ("pickup = [{ beat = 8, x = 30, path = [{ beat = 0, x = -30 }] }]", false),
        ("pickup = [{ beat = 8, orbit = { radius = 30 } }]", true),
        ("scenery = [{ beat = 8, model = 'rock', x = 0, orbit = { radius = 30 } }]", false),
        ("scenery = [{ beat = 8, model = 'rock', path = [{ beat = 0, x = -18 }] }]", true),
    ];
    for (body, is_warned) in cases {
        assert_eq!(warnings_of(body).contains("the corridor"), is_warned, "{body}");
    }
}

#[test]
fn the_track_can_pass_over_grounded_scenery() {
    let cases =
        [("grounded = true", false), ("grounded = true, scale = 3", true), ("scale = 1", true)];
    for (keys, is_warned) in cases {
        let body = format!(
            "bend = [{{ beat = 0, over = 16, climb = 30 }}]
             scenery = [{{ beat = 32, model = 'rock', x = 0, {keys} }}]"
        );
        assert_eq!(warnings_of(&body).contains("stands in the corridor"), is_warned, "{keys}");
    }
}
