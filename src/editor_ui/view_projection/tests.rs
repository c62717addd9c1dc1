//! Tests that the pointer and the outlines agree with the game's picture on a bent track.

use egui_macroquad::egui::vec2;
use glam::{Vec3, dvec3, vec3};

use super::*;
use crate::editor::tests::open_session;
use crate::sim::Sim;
use crate::testing::setup_for_level;
use crate::view::View;
use crate::view::scene::Scene;

const VIEW_RECT: Rect = Rect { min: pos2(100.0, 40.0), max: pos2(900.0, 440.0) };
const CURSOR_BEAT: f64 = 8.0;
const OBJECTS: &str = "name = 'Bent'
length = 64
obstacle = [
    { beat = 10, x = 6, y = 2, width = 3, height = 3 },
    { beat = 8, x = -9, y = 0, width = 2, height = 2, depth = 110 },
]
pickup = [{ beat = 9, x = 2, y = 8 }]
";
const RIDES: [&str; 4] = [
    "",
    "bend = [{ beat = 4, over = 12, turn = 90 }]",
    "bend = [{ beat = 4, over = 12, turn = -40, climb = -60, roll = 200 }]",
    "bend = [{ beat = 4, over = 12, turn = 60 }]
camera = [{ beat = 4, over = 8, orbit = -25, y = 6, back = 12, roll = 30, zoom = 0.8 }]",
];

/// Calls `check` for each ride, from the flight camera and from two places of the free camera.
fn for_each_view(check: impl Fn(&Draft, &Scene, &ViewProjection)) {
    let aspect = VIEW_RECT.aspect_ratio();
    let free_camera = |eye: Vec3| Some(Camera::looking_at(eye, vec3(0.0, 5.0, -40.0), aspect));
    for ride in RIDES {
        for camera in
            [None, free_camera(vec3(0.0, 12.0, 30.0)), free_camera(vec3(90.0, 60.0, -40.0))]
        {
            let text = format!("{OBJECTS}{ride}");
            let draft = open_session(&text).draft;
            let mut setup = setup_for_level(&text);
            setup.start.beat = CURSOR_BEAT;
            let sim = Sim::new(setup);
            let view =
                View::frozen(draft.library.clone(), draft.level.clone(), sim.snapshot(), camera);
            let scene = view.scene(1.0, aspect);
            let projection = ViewProjection {
                rect: VIEW_RECT,
                camera: scene.camera,
                track: TrackSpace::new(scene.track.curve.clone()),
                now: sim.now(),
                cursor_beat: CURSOR_BEAT,
            };
            check(&draft, &scene, &projection);
        }
    }
}

/// Where the game itself draws a position.
fn drawn_at(scene: &Scene, position: DVec3) -> Pos2 {
    let fraction = scene.project(position.as_vec3() * vec3(1.0, 1.0, -1.0)).unwrap();
    VIEW_RECT.lerp_inside(vec2(fraction.x, 1.0 - fraction.y))
}

#[test]
fn a_click_picks_what_is_drawn_under_it_and_not_what_is_beside_it() {
    for_each_view(|draft, scene, projection| {
        for instance in &draft.instances {
            let Some(hitbox) = projection.hitbox(draft, instance) else { continue };
            let is_picked_at = |position: DVec3| {
                let hits = projection.instances_at(draft, drawn_at(scene, position));
                hits.iter().any(|hit| hit.table == instance.table)
            };
            for depth in [0.1, 0.5, 0.95] {
                assert!(
                    is_picked_at(hitbox.point(DVec3::Z * depth)),
                    "{instance:?} {}",
                    draft.text
                );
            }
            assert!(!is_picked_at(hitbox.point(DVec3::ZERO) + DVec3::Y * 12.0), "{}", draft.text);
        }
    });
}

#[test]
fn placing_and_dragging_find_the_position_that_is_drawn_under_the_pointer() {
    for_each_view(|draft, scene, projection| {
        let block = draft.instances.iter().find(|instance| instance.placement.beat == 10.0);
        for (dragged, beat) in [(None, CURSOR_BEAT), (block, 10.0)] {
            let position = dvec3(-4.0, 7.0, projection.distance_ahead(draft, beat));
            let point = drawn_at(scene, position);
            assert!(projection.project(position).unwrap().distance(point) < 0.1);

            let found = projection.unproject(draft, point, dragged).unwrap();
            let error = dvec2(found.x.unwrap() - position.x, found.y.unwrap() - position.y);
            assert!(error.length() < 0.05, "{error} {}", draft.text);
        }
    });
}

#[test]
fn a_long_line_follows_the_track_even_if_it_starts_behind_the_camera() {
    for_each_view(|draft, scene, projection| {
        let at = |z: f64| dvec3(-9.0, 2.0, z);
        let segments = projection.project_line(at(-50.0), at(1e6), None);
        assert!(segments.len() < 1000);
        for z in [21.0, 55.0, 101.0] {
            let point = drawn_at(scene, at(z));
            let passes_point = |&[from, to]: &[Pos2; 2]| {
                let along = (point - from).dot(to - from) / (to - from).length_sq();
                from.lerp(to, along.clamp(0.0, 1.0)).distance(point) < 1.0
            };
            assert!(segments.iter().any(passes_point), "{z} {}", draft.text);
        }
    });
}
