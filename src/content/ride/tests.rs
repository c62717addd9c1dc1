//! Tests of the track's path and of the flight camera.

use glam::{DVec2, DVec3, dvec2};
use proptest::prelude::*;

use super::*;
use crate::content::Level;
use crate::testing::{load_level_text, seeded_config};

/// Loads a level in which a beat is 24 units long.
fn level_with(tables: &str) -> Level {
    let text = format!("name = 'Ride'\nlength = 64\n{tables}");
    load_level_text(&text).unwrap_or_else(|errors| panic!("{errors}")).0
}

fn frame_at_beat(level: &Level, beat: f64) -> TrackFrame {
    level.path.frame_at(level.track.distance_at(beat))
}

fn pose_at(level: &Level, beat: f64, roll_scale: f64) -> CameraPose {
    pose_with_ship_at(level, beat, roll_scale, dvec2(0.0, 3.0))
}

fn pose_with_ship_at(level: &Level, beat: f64, roll_scale: f64, ship: DVec2) -> CameraPose {
    let inputs = CameraInputs {
        beat,
        distance: level.track.distance_at(beat),
        ship,
        chase_position: chase_position(ship),
        field_of_view: DEFAULT_FIELD_OF_VIEW,
        roll_scale,
        frame_at: &|distance| level.path.frame_at(distance),
    };
    CameraPose::new(level, inputs)
}

#[track_caller]
fn assert_close(actual: f64, expected: f64) {
    assert!((actual - expected).abs() < 1e-6, "{actual} should be {expected}");
}

#[test]
fn a_level_with_no_bends_runs_straight_along_the_ground() {
    assert_eq!(level_with("").path.frame_at(100.0), TrackFrame::straight(100.0));
}

#[test]
fn overlapping_bends_add_up_and_their_totals_stay() {
    let level = level_with(
        "bend = [{ beat = 4, over = 8, turn = 40, climb = 30 },
                 { beat = 8, turn = 50, roll = 360 }]",
    );
    let frame = frame_at_beat(&level, 40.0);
    assert_close(frame.heading.to_degrees(), 90.0);
    assert_close(frame.position.y, 30.0);
    assert_close(frame.roll.to_degrees(), 360.0);
    // After a quarter turn to the right, the track runs along +x.
    let step = frame_at_beat(&level, 41.0).position - frame.position;
    assert!(step.abs_diff_eq(DVec3::X * 24.0, 1e-6), "{step}");
}

#[test]
fn mirroring_reverses_turns_and_rolls_but_not_climbs() {
    let level = level_with(
        "pattern.swoop.bend = [{ beat = 0, turn = 30, climb = 40, roll = 20 }]
        place = [{ pattern = 'swoop', beat = 8, mirror = true }]",
    );
    let frame = frame_at_beat(&level, 40.0);
    assert_close(frame.heading.to_degrees(), -30.0);
    assert_close(frame.roll.to_degrees(), -20.0);
    assert_close(frame.position.y, 40.0);
}

#[test]
fn a_level_that_dives_starts_in_the_air() {
    let level = level_with("bend = [{ beat = 8, climb = -50 }]");
    assert_close(frame_at_beat(&level, 0.0).position.y, 50.0);
    assert_close(frame_at_beat(&level, 12.0).position.y, 0.0);
}

#[test]
fn a_roll_on_the_ground_lifts_off_before_it_and_lands_after_it() {
    let level = level_with("bend = [{ beat = 16, over = 8, roll = 360 }]");
    let altitudes = [8.0, 16.0, 32.0].map(|beat| frame_at_beat(&level, beat).position.y);
    assert!(altitudes[0] == 0.0 && altitudes[1] > 10.0 && altitudes[2] < 1e-9, "{altitudes:?}");
}

#[test]
fn too_many_bends_at_once_are_refused() {
    let text = "name = 'Knot'\nlength = 8
        bend = [{ beat = 0, turn = 1, repeat = { count = 17, every = 0.1 } }]";
    let errors = load_level_text(text).unwrap_err().to_string();
    assert!(errors.contains("more than the limit of 16 bends overlap"), "{errors}");
}

#[test]
fn the_camera_leans_into_a_turn_unless_roll_is_off() {
    let level = level_with("bend = [{ beat = 4, over = 8, turn = 60 }]");
    let right_side_height = |roll_scale| (pose_at(&level, 8.0, roll_scale).rotation * DVec3::X).y;
    assert!(right_side_height(1.0) < -0.1);
    assert_close(right_side_height(0.0), 0.0);
}

#[test]
fn the_view_widens_in_a_dive() {
    let level = level_with("bend = [{ beat = 8, over = 8, climb = -80 }]");
    assert!(pose_at(&level, 12.0, 1.0).tan_half_fov > 1.2 * pose_at(&level, 0.0, 1.0).tan_half_fov);
}

#[test]
fn a_move_eases_in_holds_and_returns() {
    let level = level_with("camera = [{ beat = 8, over = 6, y = 4, zoom = 2 }]");
    let usual = pose_at(&level, 0.0, 1.0);
    let rises = [8.0, 8.5, 11.0, 14.0].map(|beat| pose_at(&level, beat, 1.0).eye.y - usual.eye.y);
    assert_eq!(rises, [0.0, 2.0, 4.0, 0.0]);
    assert_close(pose_at(&level, 11.0, 1.0).tan_half_fov, usual.tan_half_fov / 2.0);
}

#[test]
fn a_flyby_stands_still_in_the_world_and_watches_the_ship_pass() {
    let level = level_with(
        "bend = [{ beat = 4, over = 12, turn = 90 }]
        camera = [{ beat = 8, shot = 'flyby' }]",
    );
    for beat in [8.5, 10.0, 10.9] {
        let pose = pose_at(&level, beat, 1.0);
        assert!(pose.eye.abs_diff_eq(pose_at(&level, 8.0, 1.0).eye, 1e-9));
        let ship = frame_at_beat(&level, beat).to_world(dvec2(0.0, 3.0));
        assert_close((pose.rotation * DVec3::NEG_Z).dot((ship - pose.eye).normalize()), 1.0);
    }
}

#[test]
fn a_launch_starts_in_front_of_the_ship_and_ends_in_the_chase() {
    let level = level_with("camera = [{ beat = 0, over = 8, shot = 'launch' }]");
    assert!(pose_at(&level, 0.0, 1.0).track_eye.z < -3.0);
    let [last, chase] = [7.999, 8.0].map(|beat| pose_at(&level, beat, 1.0));
    assert!(last.track_eye.abs_diff_eq(chase.track_eye, 1e-3));
    assert!(last.rotation.abs_diff_eq(chase.rotation, 1e-3));
}

proptest! {
    #![proptest_config(seeded_config(48))]

    #[test]
    fn no_bend_or_zoom_takes_the_ship_out_of_the_narrowest_frame(
        (turn, climb, roll) in (-150.0..150.0f64, -80.0..80.0f64, -360.0..360.0f64),
        zoom in 0.5..4.0f64,
        ship in prop::sample::select(vec![[-11.5, 0.5], [11.5, 0.5], [-11.5, 9.5], [11.5, 9.5]]),
    ) {
        let level = level_with(&format!(
            "bend = [{{ beat = 2, over = 8, turn = {turn}, climb = {climb}, roll = {roll} }}]
            camera = [{{ beat = 4, zoom = {zoom} }}]"
        ));
        let ship = DVec2::from(ship);
        for beat in (0..48).map(|quarter| f64::from(quarter) / 4.0) {
            let pose = pose_with_ship_at(&level, beat, 1.0, ship);
            let from_eye = frame_at_beat(&level, beat).to_world(ship) - pose.eye;
            let seen = pose.rotation.inverse() * from_eye;
            let edges = dvec2(MIN_UNCROPPED_ASPECT, 1.0) * pose.tan_half_fov * -seen.z;
            prop_assert!(seen.truncate().abs().cmplt(edges).all(), "{seen} at beat {beat}");
        }
    }

    #[test]
    fn any_bends_give_an_unbroken_path_whose_corridor_stays_above_the_ground(
        bends in prop::collection::vec(
            (0.0..40.0f64, 2.0..12.0f64, -180.0..180.0f64, -40.0..40.0f64, -400.0..400.0f64),
            1..6,
        ),
    ) {
        const STEP: f64 = 0.5;
        let tables = bends.iter().map(|(beat, over, turn, climb, roll)| {
            format!("[[bend]]\nbeat={beat}\nover={over}\nturn={turn}\nclimb={climb}\nroll={roll}\n")
        });
        let level = level_with(&tables.collect::<String>());

        for index in 0..3000 {
            let distance = f64::from(index) * STEP;
            let [before, frame, after] =
                [-STEP, 0.0, STEP].map(|offset| level.path.frame_at(distance + offset));
            let direction = (after.position - before.position).normalize();
            prop_assert!(direction.dot(frame.rotation() * DVec3::NEG_Z) > 0.999, "at {distance}");
            for corner in [[-12.0, 0.0], [12.0, 0.0], [-12.0, 10.0], [12.0, 10.0]] {
                prop_assert!(frame.to_world(DVec2::from(corner)).y > -0.1, "at {distance}");
            }
        }
    }
}
