//! Tests of the effects that draw or alter one kind of object, such as sprites, particles, glass or
//! the sky. Those that the player cannot do without are tested in `essential.rs`.

use glam::{Vec2, vec2};

use super::capture::{BLACK_GROUND, Capture};
use super::picture::{
    BLACK, CENTER, GREEN, ICE_GLOW, Picture, WHITE, centroid, fraction_where, is_near,
    is_not_black, luma,
};

#[test]
fn an_outline_has_the_requested_thickness_and_lies_outside_the_sprite() {
    /// The orb is the leftmost of the exhibit's sprites, and the only one to the left of this.
    const ORB_MAX_X: f32 = 0.355;
    /// This is `RADIUS_TEXELS` of the game's sprite atlas.
    const ORB_RADIUS_TEXELS: f32 = 22.0;

    let capture = Capture::new();
    let [no_outline, thin, thick] = [0, 3, 6].map(|texels| {
        capture.exhibit("outline", &format!("outline_color=0,1,0 thickness={texels}"))
    });
    let outline = |picture: &Picture| picture.positions_where(|color| is_near(color, GREEN));
    assert!(outline(&no_outline).is_empty());
    assert!(outline(&thin).len() > 300);

    let orb = no_outline.positions_where(|color| color == ICE_GLOW);
    let is_unchanged = |position| is_near(thick.color_at(position), no_outline.color_at(position));
    assert_eq!(fraction_where(&orb, is_unchanged), 1.0);

    let width_at_orb = |positions: &[Vec2]| {
        let xs = positions.iter().map(|position| position.x).filter(|x| *x < ORB_MAX_X);
        xs.clone().fold(0.0, f32::max) - xs.fold(1.0, f32::min)
    };
    // Edges are anti-aliased. Both colour tests accept a pixel that is at least about half covered.
    let sprite = no_outline.positions_where(|color| color.x < 0.35 && color.z > 0.8);
    for (picture, expected_texels) in [(&thin, 3.0), (&thick, 6.0)] {
        let border = picture.positions_where(|color| color.z < 0.4 && color.y > 0.8);
        let texels = (width_at_orb(&border) / width_at_orb(&sprite) - 1.0) * ORB_RADIUS_TEXELS;
        assert!((texels - expected_texels).abs() < 1.0, "{texels} texels, not {expected_texels}");
    }
}

#[test]
fn a_scrolling_texture_moves_by_speed_times_time_and_repeats() {
    let capture = Capture::new();
    let render = |seconds, tiles_per_second: &str| {
        capture.exhibit_at(seconds, "uv-scroll", &format!("scroll_speed={tiles_per_second}"))
    };
    let start = render(0.0, "0.25,0");
    let moved = render(1.0, "0.25,0");
    assert!(moved.differing_positions(&start).len() > 3000);

    let twice_the_speed_for_half_the_time = render(0.5, "0.5,0");
    assert_eq!(twice_the_speed_for_half_the_time.differing_positions(&moved), []);
    let moved_one_whole_tile = render(4.0, "0.25,0");
    assert_eq!(moved_one_whole_tile.differing_positions(&start), []);
    let moved_vertically = render(1.0, "0,0.25");
    assert!(moved_vertically.differing_positions(&moved).len() > 3000);
}

/// The mean x coordinates of the two parts of the palm tree in the `sway` exhibit.
#[derive(Debug)]
struct PalmPosition {
    /// The base is the lowest few rows of the trunk.
    base_x: f32,
    /// The top is all the rest of the tree.
    top_x: f32,
}

fn measure_palm(capture: &Capture, settings: &str) -> PalmPosition {
    /// The exhibit's other object, a banner, is to the right of this.
    const PALM_MAX_X: f32 = 0.54;
    const BASE_HEIGHT: f32 = 0.015;

    let picture = capture.exhibit_at(2.4, "sway", &format!("{BLACK_GROUND} {settings}"));
    let mut palm = picture.positions_where(is_not_black);
    palm.retain(|position| position.x < PALM_MAX_X);
    let bottom = palm.iter().map(|position| position.y).fold(0.0, f32::max);
    let (base, top): (Vec<_>, Vec<_>) =
        palm.iter().partition(|position| position.y > bottom - BASE_HEIGHT);
    PalmPosition { base_x: centroid(&base).x, top_x: centroid(&top).x }
}

#[test]
fn sway_bends_the_top_of_a_tree_downwind_and_keeps_its_base_still() {
    let capture = Capture::new();
    let upright = measure_palm(&capture, "wind_strength=0");
    let [blown_left, blown_right] = [-1, 1]
        .map(|wind_x| measure_palm(&capture, &format!("wind_strength=0.2 global.wind={wind_x},0")));
    for blown in [&blown_left, &blown_right] {
        assert!((blown.base_x - upright.base_x).abs() < 0.002, "{upright:?} {blown:?}");
    }
    assert!(blown_left.top_x < upright.top_x - 0.02, "{upright:?} {blown_left:?}");
    assert!(blown_right.top_x > upright.top_x + 0.02, "{upright:?} {blown_right:?}");
}

#[test]
fn a_triplanar_texture_covers_every_side_without_stretching() {
    let capture = Capture::new();
    let [untextured, coarse, fine] = ["strength=0", "scale=0.2", "scale=1"]
        .map(|settings| capture.exhibit("triplanar", settings));
    let sphere_front = untextured.positions_within(0.47..0.53, 0.45..0.55);
    let sphere_top = untextured.positions_within(0.48..0.52, 0.3..0.34);
    let sphere_right = untextured.positions_within(0.59..0.61, 0.45..0.53);
    for region in [sphere_front, sphere_top, sphere_right] {
        let [horizontal, vertical] =
            [Vec2::X, Vec2::Y].map(|direction| fine.roughness(&region, direction));
        assert!(horizontal.min(vertical) > 0.004, "{horizontal} {vertical}");
        // A stretched texture would be much rougher in one direction than in the other.
        assert!((0.4..2.5).contains(&(horizontal / vertical)), "{horizontal} {vertical}");
        assert!(untextured.roughness(&region, Vec2::X) < horizontal / 3.0);
        assert!(coarse.roughness(&region, Vec2::X) < horizontal);
    }
}

#[test]
fn particles_spread_evenly_and_fall_under_gravity() {
    let capture = Capture::new();
    let particle_positions = |settings: &str| {
        let picture = capture.exhibit("particles", &format!("{BLACK_GROUND} {settings}"));
        picture.positions_where(is_not_black)
    };
    let [narrow, wide, falling] =
        ["spread=0.5 gravity=0", "spread=1 gravity=0", "spread=1 gravity=20"]
            .map(particle_positions);
    let [narrow_radius, wide_radius] = [&narrow, &wide].map(|positions| {
        positions.iter().map(|position| (position.x - CENTER.x).abs()).fold(0.0, f32::max)
    });
    assert!((wide_radius / narrow_radius - 2.0).abs() < 0.3, "{wide_radius} {narrow_radius}");
    assert!(centroid(&wide).distance(centroid(&narrow)) < 0.02);
    assert!(centroid(&falling).y > centroid(&wide).y + 0.05);
}

#[test]
fn the_sky_has_a_striped_sun_of_the_requested_size_and_stars() {
    let capture = Capture::new();
    // These settings put a green sun where the camera looks, with nothing in front of it.
    let green_sun = "sun_top_color=0,1,0 sun_bottom_color=0,1,0 clouds=0 skyline_height=0 \
        sun_height=0.25 sun_size=0.2";
    let [plain, with_stripes_and_stars] = ["stripes=0 stars=0", "stripes=6 stars=1"]
        .map(|settings| capture.exhibit("sky", &format!("{green_sun} {settings}")));

    let sun = plain.positions_where(|color| is_near(color, GREEN));
    let radius_pixels = (sun.len() as f32 / std::f32::consts::PI).sqrt();
    // Half of the picture's height spans tan 30°, which is 1 / √3. An angle as small as the sun's
    // radius is close to its tangent.
    let radius_radians = radius_pixels / (plain.size().y / 2.0) / 3f32.sqrt();
    assert!((radius_radians - 0.2).abs() < 0.015, "{radius_radians}");
    assert!(centroid(&sun).distance(CENTER) < 0.01);

    let gap_fraction =
        fraction_where(&sun, |position| !is_near(with_stripes_and_stars.color_at(position), GREEN));
    assert!((0.15..0.6).contains(&gap_fraction), "{gap_fraction}");

    let above_sun = plain.positions_within(0.0..1.0, 0.0..0.25);
    let star_pixels = above_sun.into_iter().filter(|&position| {
        luma(with_stripes_and_stars.color_at(position) - plain.color_at(position)) > 0.2
    });
    assert!((20..1000).contains(&star_pixels.count()));
}

#[test]
fn mountains_rise_with_their_height_parameter_and_leave_the_track_clear() {
    let capture = Capture::new();
    let [no_mountains, low, high] =
        [0, 40, 120].map(|height| capture.exhibit("mountains", &format!("height={height}")));
    let [low_mountains, high_mountains] =
        [low, high].map(|picture| picture.differing_positions(&no_mountains));
    // A higher summit has a smaller y, and the horizon is in the middle of the picture.
    let summit_y =
        |positions: &[Vec2]| positions.iter().map(|position| position.y).fold(1.0, f32::min);
    assert!(summit_y(&high_mountains) < summit_y(&low_mountains) - 0.1);
    assert!(summit_y(&low_mountains) < CENTER.y);
    assert!(high_mountains.iter().all(|position| (position.x - CENTER.x).abs() > 0.03));
}

#[test]
fn glass_refracts_and_blurs_the_scene_behind_it() {
    let capture = Capture::new();
    let render =
        |settings: &str| capture.exhibit("refraction", &format!("fresnel.strength=0 {settings}"));
    let clear = render("strength=0 frost=0");
    let refracted = render("strength=0.2 frost=0");
    let glass_ball = refracted.differing_positions(&clear);
    let ball_center = centroid(&glass_ball);
    assert!(glass_ball.len() > 2000);
    assert!(glass_ball.iter().all(|position| position.distance(ball_center) < 0.4));

    let frosted = render("strength=0 frost=1");
    assert!(frosted.roughness(&glass_ball, Vec2::X) < clear.roughness(&glass_ball, Vec2::X) * 0.7);

    // The glass must show the scene as it is drawn, so it turns red when the ground does.
    let over_red = render("strength=0.2 frost=0 grid.background_color=1,0,0");
    assert!(over_red.mean_color(&glass_ball).x > refracted.mean_color(&glass_ball).x + 0.3);
}

#[test]
fn each_blend_mode_follows_its_formula() {
    let capture = Capture::new();
    let center_color = |settings: &str| capture.exhibit("blend", settings).color_at(CENTER);
    // The exhibit blends a sphere, which is the source, over a wall, which is the destination.
    let destination = center_color("opacity=0");
    let source = center_color("mode=mix opacity=1");
    // The modes can be told apart only if the two colours differ and the wall is not too dark.
    assert!(!is_near(destination, source));
    assert!(destination.min_element() > 0.2);

    let cases = [
        ("mode=mix", destination.lerp(source, 0.5)),
        ("mode=add", destination + source * 0.5),
        ("mode=subtract", destination - source * 0.5),
        ("mode=multiply", destination.lerp(destination * source, 0.5)),
        // Both the back and the front of the sphere are blended, unless there is a depth pass.
        ("mode=mix two_sided=1", destination.lerp(source, 0.75)),
        ("mode=mix two_sided=1 depth_pass=1", destination.lerp(source, 0.5)),
    ];
    for (settings, expected) in cases {
        let actual = center_color(&format!("{settings} opacity=0.5"));
        assert!(
            is_near(actual, expected.clamp(BLACK, WHITE)),
            "{settings}: {actual}, not {expected}"
        );
    }

    // The light comes from above, so a lit sphere is brighter at the top.
    let lit = capture.exhibit("blend", "mode=mix opacity=1 lit=1 fresnel.strength=0");
    let [top, bottom] = [-0.6, 0.6].map(|y| luma(lit.color_on_sphere(vec2(0.0, y))));
    assert!(top > bottom + 0.05);
}
