//! Tests of the five effects that the player needs in order to see what is happening: the grid, the
//! hit flash, the dissolve, the palette swap and the fresnel rim.
//!
//! Each effect has a check, which must pass at both medium and low quality. The check must also
//! fail when the effect is cut out of its shader, which proves that it measures that effect.

use glam::{Vec2, vec2, vec3};

use super::capture::{BLACK_GROUND, Capture};
use super::picture::{
    BLUE, CENTER, EMBER_GLOW, GREEN, ICE_GLOW, Picture, RED, fraction_where, is_near, is_not_black,
};

type CheckResult = Result<(), String>;
type Check = fn(&Capture) -> CheckResult;

/// Like `assert!`, but returns an `Err` instead of panicking, so that a test can expect a failure.
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        let is_met: bool = $condition;
        if !is_met {
            return Err(format!($($message)+));
        }
    };
}

/// Asserts that `check` passes, and that it fails once `effect_code` in the file `shader` has been
/// replaced with `disabled_code`.
fn assert_passes_only_with_effect(
    check: Check,
    shader: &str,
    effect_code: &str,
    disabled_code: &str,
) {
    let capture = Capture::new();
    check(&capture).unwrap();
    capture.patch_asset(&format!("shaders/{shader}"), effect_code, disabled_code);
    assert!(check(&capture).is_err(), "the check passes without the effect");
}

#[test]
fn grid_lines_keep_their_world_positions_as_the_camera_moves() {
    assert_passes_only_with_effect(
        check_grid,
        "surface/ground.vert",
        "global_grid_origin * inverse_depth",
        "0.0",
    );
}

#[test]
fn a_hit_flash_mixes_only_one_enemy_towards_the_flash_colour() {
    assert_passes_only_with_effect(
        check_hit_flash,
        "lib/hit-flash.glsl",
        "mix(color, hit_flash_color * alpha, amount)",
        "color",
    );
}

#[test]
fn the_dissolved_fraction_of_an_object_follows_the_threshold() {
    assert_passes_only_with_effect(
        check_dissolve,
        "lib/dissolve.glsl",
        " - mix(-NOISE_STEP, 1.0 + NOISE_STEP, threshold)",
        " + 1.0",
    );
}

#[test]
fn a_model_takes_its_colours_from_the_chosen_palette() {
    assert_passes_only_with_effect(
        check_palette_swap,
        "lib/palette-swap.glsl",
        "vec2(shade_u, palette_v)",
        "vec2(shade_u, 0.0)",
    );
}

#[test]
fn the_rim_light_follows_the_fresnel_formula() {
    assert_passes_only_with_effect(
        check_fresnel,
        "lib/fresnel.glsl",
        " * intensity * ",
        " * 0.0 * ",
    );
}

#[test]
fn low_quality_keeps_every_essential_effect() {
    let capture = Capture::with_options("--size 960x540 --quality low");
    for check in [check_grid, check_hit_flash, check_dissolve, check_palette_swap, check_fresnel] {
        check(&capture).unwrap();
    }
}

/// Checks that points on and between the lines have the right colours, from two camera positions.
fn check_grid(capture: &Capture) -> CheckResult {
    // Each sample is a point on the ground, as its x and its distance along the track, and the
    // colour expected there. A line runs through each multiple of 4 in both directions.
    let samples = [(2.0, 8.0, RED), (2.0, 10.0, BLUE), (4.0, 10.0, RED), (0.0, 14.0, RED)];
    let settings = "grid_color=1,0,0 background_color=0,0,1 line_thickness=0.4 grid_spacing=4";
    for travel in [0.0, 2.0] {
        let picture = capture.exhibit("grid", &format!("{settings} travel={travel}"));
        for (x, distance, expected) in samples {
            let actual = picture.color_at(project_ground_point(x, distance - travel));
            require!(
                is_near(actual, expected),
                "the ground at ({x}, {distance}) is {actual} with the camera at {travel}"
            );
        }
    }
    Ok(())
}

/// The position in a 16:9 picture of the `grid` exhibit at which a point on the ground appears.
/// `depth` is how far the point is ahead of the camera, which looks at the horizon.
fn project_ground_point(x: f32, depth: f32) -> Vec2 {
    const CAMERA_HEIGHT: f32 = 3.0;
    // This is 1 / (2 tan 30°): the focal length, in picture heights, for a 60° field of view.
    let focal_length = 0.75f32.sqrt();
    CENTER + vec2(x * 9.0 / 16.0, CAMERA_HEIGHT) / depth * focal_length
}

/// Checks that the middle one of three enemies changes colour in proportion to the flash.
fn check_hit_flash(capture: &Capture) -> CheckResult {
    let flash_color = vec3(0.2, 1.0, 0.6);
    let [no_flash, half_flash, full_flash] = [0.0, 0.5, 1.0].map(|amount| {
        capture.exhibit("hit-flash", &format!("flash_color=#33ff99 flash_amount={amount}"))
    });
    let center_color = full_flash.color_at(CENTER);
    require!(is_near(center_color, flash_color), "a full flash has the colour {center_color}");

    let enemy = full_flash.differing_positions(&no_flash);
    let flashed_fraction =
        fraction_where(&enemy, |position| is_near(full_flash.color_at(position), flash_color));
    require!(flashed_fraction > 0.75, "part of the enemy keeps its colour");

    let halfway_fraction = fraction_where(&enemy, |position| {
        let expected = no_flash.color_at(position).lerp(full_flash.color_at(position), 0.5);
        half_flash.color_at(position).abs_diff_eq(expected, 0.03)
    });
    require!(halfway_fraction > 0.85, "a half flash mixes only {halfway_fraction} of it halfway");

    let is_only_in_middle = enemy.iter().all(|position| (position.x - CENTER.x).abs() < 0.22);
    require!(is_only_in_middle, "the enemies at the sides flash too");
    Ok(())
}

/// Checks that objects go from whole to invisible as the threshold rises, with a glowing edge
/// around the holes in between.
fn check_dissolve(capture: &Capture) -> CheckResult {
    let render = |threshold: f32| {
        let settings = "edge_color=0,1,0 edge_width=0.15 noise_size=6";
        capture.exhibit("dissolve", &format!("{BLACK_GROUND} {settings} threshold={threshold}"))
    };
    let visible_area = |picture: &Picture| picture.positions_where(is_not_black).len() as f32;
    let edge_area =
        |picture: &Picture| picture.positions_where(|color| is_near(color, GREEN)).len() as f32;

    let whole = render(0.0);
    let whole_area = visible_area(&whole);
    require!(whole_area > 5000.0, "only {whole_area} pixels are visible at a threshold of 0");
    require!(edge_area(&whole) == 0.0, "there is a glowing edge at a threshold of 0");

    let mut previous_fraction = 0.0;
    for threshold in [0.3, 0.7] {
        let picture = render(threshold);
        let dissolved_fraction = 1.0 - visible_area(&picture) / whole_area;
        // The fraction may fall short of the threshold, because a hole in one part of a model can
        // reveal another part behind it.
        let is_near_threshold = (-0.2..0.05).contains(&(dissolved_fraction - threshold));
        require!(
            dissolved_fraction > previous_fraction && is_near_threshold,
            "{dissolved_fraction} of the area has dissolved at a threshold of {threshold}"
        );
        let edge_fraction = edge_area(&picture) / whole_area;
        require!((0.03..0.25).contains(&edge_fraction), "the edge is {edge_fraction} of the area");
        previous_fraction = dissolved_fraction;
    }

    require!(visible_area(&render(1.0)) == 0.0, "something is left at a threshold of 1");
    Ok(())
}

/// Checks that the same panels of a model glow in the colour of whichever palette is chosen.
fn check_palette_swap(capture: &Capture) -> CheckResult {
    let [ice, ember] =
        ["ice", "ember"].map(|name| capture.exhibit("palette-swap", &format!("palette={name}")));
    let panels = ice.positions_where(|color| color == ICE_GLOW);
    require!(panels.len() > 100, "only {} pixels have ice's glow colour", panels.len());
    require!(
        fraction_where(&panels, |position| is_near(ember.color_at(position), EMBER_GLOW)) > 0.98,
        "the panels that glow with the ice palette do not glow with the ember palette"
    );
    require!(
        ember.positions_where(|color| color == ICE_GLOW).is_empty(),
        "ice's glow colour shows with the ember palette"
    );
    Ok(())
}

/// Checks that the light added across a sphere is `(1 - dot(normal, view)) ^ rim_power`.
fn check_fresnel(capture: &Capture) -> CheckResult {
    const RIM_GREEN: f32 = 0.8;
    /// The default of the `far_strength` parameter, which scales the rim at a `nearness` of 0.
    const FAR_STRENGTH: f32 = 0.4;

    let without_rim = capture.exhibit("fresnel", "strength=0");
    for (power, nearness, gain) in [(1.0, 1.0, 1.0), (3.0, 1.0, 1.0), (1.0, 0.0, FAR_STRENGTH)] {
        let settings = format!("rim_color=0,{RIM_GREEN},0 rim_power={power} nearness={nearness}");
        let with_rim = capture.exhibit("fresnel", &settings);
        for radius in [0.0f32, 0.5, 0.7, 0.9] {
            let offset = vec2(radius, 0.0);
            let added = with_rim.color_on_sphere(offset) - without_rim.color_on_sphere(offset);
            let normal_dot_view = (1.0 - radius * radius).sqrt();
            let expected = GREEN * RIM_GREEN * gain * libm::powf(1.0 - normal_dot_view, power);
            require!(
                added.abs_diff_eq(expected, 0.035),
                "the rim adds {added}, not {expected}, at radius {radius} with power {power}"
            );
        }
    }
    Ok(())
}
