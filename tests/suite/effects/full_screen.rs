//! Tests of the effects that cover the whole frame: fog, heat haze, bloom, and the `screen` effect
//! with its vignette, colour grade, chromatic aberration and scanlines.

use glam::{Vec2, Vec3, vec2};

use super::capture::{BLACK_GROUND, Capture};
use super::picture::{BLACK, BLUE, CENTER, Picture, RED, WHITE, is_near};

#[test]
fn fog_thickens_with_distance_and_thins_with_height() {
    let capture = Capture::new();
    // The fog is green, so the green channel measures how thick it is.
    let render =
        |settings: &str| capture.exhibit("fog", &format!("{BLACK_GROUND} color=0,1,0 {settings}"));
    let no_fog = render("density=0");
    let tall_fog = render("density=0.02 height=500");
    let low_fog = render("density=0.02 height=2");

    // These samples run along the ground from the bottom of the picture to the horizon.
    let thickness = [0.99, 0.7, 0.55, 0.447].map(|y| tall_fog.color_at(vec2(0.5, y)).y);
    assert!(thickness.is_sorted() && thickness[0] < 0.1 && thickness[3] > 0.98, "{thickness:?}");
    assert_eq!(no_fog.color_at(vec2(0.5, 0.55)), BLACK);

    // The tops of the posts beside the track are in this region, and stand out of a low fog.
    let above_horizon = no_fog.positions_within(0.0..1.0, 0.0..0.4);
    let added_green = |picture: &Picture| {
        picture.mean_color(&above_horizon).y - no_fog.mean_color(&above_horizon).y
    };
    assert!(added_green(&low_fog) > 0.0);
    assert!(added_green(&low_fog) < added_green(&tall_fog) / 2.0);
}

/// The minimum and maximum of each channel among the pixels that are at most `radius_pixels` from
/// `center` along each axis.
fn color_bounds_around(picture: &Picture, center: Vec2, radius_pixels: i32) -> (Vec3, Vec3) {
    let mut min = WHITE;
    let mut max = BLACK;
    for y in -radius_pixels..=radius_pixels {
        for x in -radius_pixels..=radius_pixels {
            let color = picture.color_at(center + vec2(x as f32, y as f32) / picture.size());
            min = min.min(color);
            max = max.max(color);
        }
    }
    (min, max)
}

#[test]
fn heat_haze_ripples_the_frame_by_no_more_than_its_amount() {
    /// An `amount` of 0.01 is that fraction of the picture's height, which is just under this.
    const MAX_SHIFT_PIXELS: i32 = 3;

    let capture = Capture::new();
    let no_haze = capture.exhibit("heat-haze", "amount=0");
    let [haze, later_haze] =
        [0.0, 0.2].map(|seconds| capture.exhibit_at(seconds, "heat-haze", "amount=0.01"));
    assert!(haze.differing_positions(&no_haze).len() > 5000);
    assert!(haze.differing_positions(&later_haze).len() > 5000);

    // Each pixel is a blend of nearby pixels of the undistorted frame, so it lies in their range.
    for position in no_haze.positions_within(0.02..0.98, 0.03..0.97) {
        let (min, max) = color_bounds_around(&no_haze, position, MAX_SHIFT_PIXELS);
        let color = haze.color_at(position);
        assert!(is_near(color.clamp(min, max), color), "at {position}");
    }
}

#[test]
fn bloom_spreads_only_light_above_its_threshold_and_darkens_nothing() {
    let capture = Capture::new();
    let render = |settings: &str| capture.exhibit("bloom", &format!("{BLACK_GROUND} {settings}"));
    let no_bloom = render("strength=0");
    let bloom = render("strength=3 threshold=0.3");

    let added_light = |position| bloom.color_at(position) - no_bloom.color_at(position);
    assert!(no_bloom.positions().all(|position| added_light(position).min_element() >= 0.0));

    let changed = bloom.differing_positions(&no_bloom);
    let newly_lit = changed.iter().filter(|position| no_bloom.color_at(**position) == BLACK);
    assert!(newly_lit.count() > 3000);

    assert_eq!(render("strength=3 threshold=1").differing_positions(&no_bloom), []);
}

#[test]
fn vignette_grade_aberration_and_scanlines_each_work_alone() {
    const TOP_LEFT: Vec2 = Vec2::ZERO;

    let capture = Capture::new();
    let render_with_only = |settings: &str| {
        let grey_ground = "grid.background_color=0.25,0.25,0.25 grid.grid_color=1,1,1";
        let all_off = "vignette=0 grade=0 aberration=0 scanlines=0";
        capture.exhibit("screen", &format!("{grey_ground} {all_off} {settings}"))
    };
    let plain = render_with_only("");

    let vignette = render_with_only("vignette=1 vignette_color=1,0,0");
    assert!(is_near(vignette.color_at(TOP_LEFT), RED));
    assert_eq!(vignette.color_at(CENTER), plain.color_at(CENTER));

    // The grade's smoothstep curve maps the background's 0.25 to 5/32. The result then selects a
    // colour between `grade_color` and white.
    let graded = render_with_only("grade=1 grade_color=0,0,0.5");
    assert!(is_near(graded.color_at(TOP_LEFT), (BLUE * 0.5).lerp(WHITE, 5.0 / 32.0)));

    // Aberration separates red and blue near the picture's edges, and leaves green where it is.
    let aberration = render_with_only("aberration=1");
    let fringes = aberration.differing_positions(&plain);
    assert!(fringes.len() > 1000);
    assert!(fringes.iter().all(|position| position.distance(CENTER) > 0.1));
    let has_same_green = |position| aberration.color_at(position).y == plain.color_at(position).y;
    assert!(fringes.into_iter().all(has_same_green));

    // At full strength, scanlines turn every third row black.
    let scanlines = render_with_only("scanlines=1");
    assert_eq!((0..30).filter(|row| scanlines.pixel(0, *row) == BLACK).count(), 10);
}
