//! What each quality level keeps, and how `auto` chooses.

use glam::{Vec2, Vec3};

use super::capture::*;

#[test]
fn high_smooths_the_edges_of_solids() {
    let white_craft = format!("{BLACK_GROUND} flash_amount=1");
    let craft = |options: &str| Capture::with_options(options).exhibit("hit-flash", &white_craft);
    // The truth is the mean of sixteen samples in each pixel.
    let fine = craft("--size 1920x1080 --quality high");
    let truth = Picture(image::imageops::thumbnail(&fine.0, 480, 270));
    let [jagged, smooth] = ["medium", "high"].map(|quality| {
        let picture = craft(&format!("--size 480x270 --quality {quality}"));
        let edges = picture
            .positions_within(0.3..0.7, 0.0..1.0)
            .into_iter()
            .filter(|at| (0.02..0.98).contains(&truth.color_at(*at).y));
        mean(edges.map(|at| (picture.color_at(at).y - truth.color_at(at).y).powi(2))).sqrt()
    });
    assert!(
        smooth < jagged * 0.7,
        "the error along edges is {smooth} on high and {jagged} on medium"
    );
}

#[test]
fn low_draws_a_softer_scene_under_the_same_hud() {
    let [(low, low_scene), (high, high_scene)] = ["low", "high"].map(|quality| {
        let studio = Capture::with_options(&format!("--size 1280x720 --quality {quality}"));
        studio.desk.write("empty.toml", "name = 'Empty'\nlength = 8");
        (
            studio.picture("shot empty.toml --beat 2"),
            studio.picture("shot empty.toml --beat 2 --no-hud"),
        )
    });
    let ground = high.positions_within(0.1..0.4, 0.6..0.8);
    assert!(low_scene.roughness(&ground, Vec2::Y) < high_scene.roughness(&ground, Vec2::Y) * 0.9);
    // What the HUD covers wholly is the same to the pixel, which a scaled HUD could not be.
    let lettering: Vec<Vec2> = high
        .differing_positions(&high_scene)
        .into_iter()
        .filter(|at| luma(high.color_at(*at)) > 0.85)
        .collect();
    assert!(lettering.len() > 300);
    assert!(
        fraction_where(&lettering, |at| low.color_at(at).abs_diff_eq(high.color_at(at), 0.03))
            > 0.97
    );
}

/// Under a haze that covers the frame: red on high and green on medium, both far too slowly for any
/// machine to keep. Blue on low.
const SLOW_COMPOSITE: &str = "
varying vec4 v_place;
void main() {
    float waste = v_place.x;
#ifdef DISTORT
    for (int turn = 0; turn < 1000; turn++) waste = sin(waste + v_place.y);
#endif
#if defined(ANTI_ALIAS)
    gl_FragColor = vec4(1.0, 0.0, 0.0, waste);
#elif defined(DISTORT)
    gl_FragColor = vec4(0.0, 1.0, 0.0, waste);
#else
    gl_FragColor = vec4(0.0, 0.0, 1.0, waste);
#endif
}";

#[test]
fn auto_steps_down_while_frames_are_slow_and_is_high_in_a_picture() {
    let studio = Capture::with_options("--size 240x135");
    studio.desk.write("mod/shaders/post/composite.frag", SLOW_COMPOSITE);
    assert_eq!(studio.exhibit("heat-haze", "").color_at(CENTER), Vec3::X);
    let mut window = studio
        .display
        .open_window(&studio.desk, "gallery heat-haze --bare --assets mod --size 240x135");
    window.wait_until("low quality", |window| {
        Picture(window.screenshot()).color_at(CENTER) == Vec3::Z
    });
}
