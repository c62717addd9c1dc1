//! Tests of how the `--quality` levels differ, and of how `auto` chooses between them.

use glam::Vec2;

use super::capture::{BLACK_GROUND, Capture};
use super::picture::{BLUE, CENTER, Picture, RED, fraction_where, luma, mean};

#[test]
fn high_quality_anti_aliases_the_edges_of_models() {
    // A full hit flash makes the model white, so a pixel's brightness is how much of it is covered.
    let white_on_black = format!("{BLACK_GROUND} flash_amount=1");
    let render =
        |options: &str| Capture::with_options(options).exhibit("hit-flash", &white_on_black);
    // Each pixel of the reference is the mean of 4×4 pixels of a larger picture.
    let supersampled = render("--size 1920x1080 --quality high");
    let reference = Picture(image::imageops::thumbnail(&supersampled.0, 480, 270));

    let [medium_error, high_error] = ["medium", "high"].map(|quality| {
        let picture = render(&format!("--size 480x270 --quality {quality}"));
        let around_model = picture.positions_within(0.3..0.7, 0.0..1.0);
        let squared_edge_errors = around_model
            .into_iter()
            .filter(|&position| (0.02..0.98).contains(&reference.color_at(position).y))
            .map(|position| picture.color_at(position).y - reference.color_at(position).y)
            .map(|error| error.powi(2));
        mean(squared_edge_errors).sqrt()
    });
    assert!(
        high_error < medium_error * 0.7,
        "the error along edges is {high_error} on high and {medium_error} on medium"
    );
}

#[test]
fn low_quality_blurs_the_scene_but_not_the_hud() {
    let [(low_with_hud, low_scene), (high_with_hud, high_scene)] = ["low", "high"].map(|quality| {
        let capture = Capture::with_options(&format!("--size 1280x720 --quality {quality}"));
        capture.sandbox.write("empty.toml", "name = 'Empty'\nlength = 8");
        let with_hud = capture.render("shot empty.toml --beat 2");
        let scene = capture.render("shot empty.toml --beat 2 --no-hud");
        (with_hud, scene)
    });
    let ground = high_with_hud.positions_within(0.1..0.4, 0.6..0.8);
    assert!(low_scene.roughness(&ground, Vec2::Y) < high_scene.roughness(&ground, Vec2::Y) * 0.9);

    // The brightest pixels of the HUD are opaque text, through which the scene does not show. They
    // match only if both qualities draw the HUD at full resolution.
    let mut hud_text = high_with_hud.differing_positions(&high_scene);
    hud_text.retain(|&position| luma(high_with_hud.color_at(position)) > 0.85);
    assert!(hud_text.len() > 300);
    let matching_fraction = fraction_where(&hud_text, |position| {
        low_with_hud.color_at(position).abs_diff_eq(high_with_hud.color_at(position), 0.03)
    });
    assert!(matching_fraction > 0.97);
}

/// This replacement for the composite pass shows the quality as a colour: red for high, green for
/// medium and blue for low.
///
/// With heat haze on screen, the game defines `DISTORT` at high and medium quality, and the loop
/// then makes every frame too slow. Its result goes into alpha so that the compiler keeps it.
const SLOW_COMPOSITE_SHADER: &str = "
varying vec4 v_uv_and_texel;
void main() {
    float busy_work = v_uv_and_texel.x;
#ifdef DISTORT
    for (int i = 0; i < 1000; i++) busy_work = sin(busy_work + v_uv_and_texel.y);
#endif
#if defined(ANTI_ALIAS)
    gl_FragColor = vec4(1.0, 0.0, 0.0, busy_work);
#elif defined(DISTORT)
    gl_FragColor = vec4(0.0, 1.0, 0.0, busy_work);
#else
    gl_FragColor = vec4(0.0, 0.0, 1.0, busy_work);
#endif
}";

#[test]
fn auto_quality_is_high_for_a_still_picture_and_drops_in_a_window_that_is_slow() {
    let capture = Capture::with_options("--size 240x135");
    capture.sandbox.write("mod/shaders/post/composite.frag", SLOW_COMPOSITE_SHADER);
    assert_eq!(capture.exhibit("heat-haze", "").color_at(CENTER), RED);

    let mut window = capture.open_window("gallery heat-haze --bare --assets mod --size 240x135");
    window
        .wait_until("low quality", |window| Picture(window.screenshot()).color_at(CENTER) == BLUE);
}
