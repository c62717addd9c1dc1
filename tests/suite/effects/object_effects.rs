//! The effects on single things.

use glam::{Vec2, Vec3, vec2};

use super::capture::*;

#[test]
fn an_outline_is_as_thick_as_asked_and_lies_outside_the_sprite() {
    let studio = Capture::new();
    let [none, thin, thick] = [0, 3, 6].map(|texels| {
        studio.exhibit("outline", &format!("outline_color=0,1,0 thickness={texels}"))
    });
    let outline = |picture: &Picture| picture.positions_where(|color| is_near(color, Vec3::Y));
    assert!(outline(&none).is_empty() && outline(&thin).len() > 300);
    // The orb is on the left, and has a radius of 22 texels.
    let cyan = none.positions_where(|color| color == Vec3::new(0.0, 229.0, 255.0) / 255.0);
    assert_eq!(fraction_where(&cyan, |at| is_near(thick.color_at(at), none.color_at(at))), 1.0);
    let width = |places: &[Vec2]| {
        let orb = places.iter().map(|at| at.x).filter(|x| *x < 0.355);
        orb.clone().fold(0.0, f32::max) - orb.fold(1.0, f32::min)
    };
    for (picture, texels) in [(&thin, 3.0), (&thick, 6.0)] {
        // Both borders are taken where a pixel is half covered.
        let (inner, outer) = (
            none.positions_where(|it| it.x < 0.35 && it.z > 0.8),
            picture.positions_where(|it| it.z < 0.4 && it.y > 0.8),
        );
        let measured = (width(&outer) / width(&inner) - 1.0) * 22.0;
        assert!((measured - texels).abs() < 1.0, "{measured} texels, not {texels}");
    }
}

#[test]
fn a_scrolled_texture_moves_by_speed_times_time_and_repeats() {
    let studio = Capture::new();
    let at = |seconds, speed: &str| {
        studio.exhibit_at(seconds, "uv-scroll", &format!("scroll_speed={speed}"))
    };
    let (start, moved) = (at(0.0, "0.25,0"), at(1.0, "0.25,0"));
    assert!(moved.differing_positions(&start).len() > 3000);
    assert_eq!(at(0.5, "0.5,0").differing_positions(&moved), []);
    assert_eq!(at(4.0, "0.25,0").differing_positions(&start), []);
    assert!(at(1.0, "0,0.25").differing_positions(&moved).len() > 3000);
}

#[test]
fn sway_moves_the_top_along_the_wind_and_leaves_the_base() {
    let studio = Capture::new();
    let palm = |settings: &str| {
        let lit = studio
            .exhibit_at(2.4, "sway", &format!("{BLACK_GROUND} {settings}"))
            .positions_where(is_lit);
        let palm: Vec<Vec2> = lit.into_iter().filter(|at| at.x < 0.54).collect();
        let foot = palm.iter().map(|at| at.y).fold(0.0, f32::max);
        let (base, crown): (Vec<_>, Vec<_>) = palm.iter().partition(|at| at.y > foot - 0.015);
        (centroid(&base).x, centroid(&crown).x)
    };
    let (base, crown) = palm("wind_strength=0");
    let [left, right] =
        [-1, 1].map(|wind| palm(&format!("wind_strength=0.2 global.wind={wind},0")));
    assert!(
        (left.0 - base).abs() < 0.002 && (right.0 - base).abs() < 0.002,
        "{base} {left:?} {right:?}"
    );
    assert!(left.1 < crown - 0.02 && right.1 > crown + 0.02, "{crown} {left:?} {right:?}");
}

#[test]
fn triplanar_grain_covers_every_side_without_stretching() {
    let studio = Capture::new();
    let [plain, coarse, fine] =
        ["strength=0", "scale=0.2", "scale=1"].map(|set| studio.exhibit("triplanar", set));
    // The sphere's front, top and right.
    for (across, down) in
        [(0.47..0.53, 0.45..0.55), (0.48..0.52, 0.3..0.34), (0.59..0.61, 0.45..0.53)]
    {
        let patch = plain.positions_within(across, down);
        let [sideways, upwards] =
            [Vec2::X, Vec2::Y].map(|direction| fine.roughness(&patch, direction));
        assert!(
            sideways.min(upwards) > 0.004 && (0.4..2.5).contains(&(sideways / upwards)),
            "{sideways} {upwards}"
        );
        assert!(plain.roughness(&patch, Vec2::X) < sideways / 3.0);
        assert!(coarse.roughness(&patch, Vec2::X) < sideways);
    }
}

#[test]
fn particles_spread_evenly_and_fall() {
    let studio = Capture::new();
    let cloud = |settings: &str| {
        studio.exhibit("particles", &format!("{BLACK_GROUND} {settings}")).positions_where(is_lit)
    };
    let [tight, wide, falling] =
        ["spread=0.5 gravity=0", "spread=1 gravity=0", "spread=1 gravity=20"].map(cloud);
    let reach = |places: &[Vec2]| places.iter().map(|at| (at.x - 0.5).abs()).fold(0.0, f32::max);
    assert!((reach(&wide) / reach(&tight) - 2.0).abs() < 0.3, "{} {}", reach(&wide), reach(&tight));
    assert!(centroid(&wide).distance(centroid(&tight)) < 0.02);
    assert!(centroid(&falling).y > centroid(&wide).y + 0.05);
}

#[test]
fn the_sun_has_its_size_and_stripes_and_the_stars_come_out() {
    let studio = Capture::new();
    let clear = "sun_top_color=0,1,0 sun_bottom_color=0,1,0 clouds=0 skyline_height=0 \
        sun_height=0.25 sun_size=0.2";
    let [whole, striped] = ["stripes=0 stars=0", "stripes=6 stars=1"]
        .map(|set| studio.exhibit("sky", &format!("{clear} {set}")));
    let sun = |picture: &Picture| picture.positions_where(|color| is_near(color, Vec3::Y));
    // The camera looks straight at it, from a frame whose half height is tan 30°.
    let radius = (sun(&whole).len() as f32 / std::f32::consts::PI).sqrt() / 135.0 / 3f32.sqrt();
    assert!(
        (radius - 0.2).abs() < 0.015 && centroid(&sun(&whole)).distance(CENTER) < 0.01,
        "{radius}"
    );
    let gaps = fraction_where(&sun(&whole), |at| !is_near(striped.color_at(at), Vec3::Y));
    assert!((0.15..0.6).contains(&gaps), "{gaps}");
    let stars = whole
        .positions_within(0.0..1.0, 0.0..0.25)
        .into_iter()
        .filter(|at| luma(striped.color_at(*at) - whole.color_at(*at)) > 0.2);
    assert!((20..1000).contains(&stars.count()));
}

#[test]
fn mountains_rise_with_their_height_and_leave_the_track_clear() {
    let studio = Capture::new();
    let [none, low, high] =
        [0, 40, 120].map(|height| studio.exhibit("mountains", &format!("height={height}")));
    let [low, high] = [low, high].map(|picture| picture.differing_positions(&none));
    let summit = |places: &[Vec2]| places.iter().map(|at| at.y).fold(1.0, f32::min);
    assert!(summit(&high) < summit(&low) - 0.1 && summit(&low) < 0.5);
    assert!(high.iter().all(|at| (at.x - 0.5).abs() > 0.03));
}

#[test]
fn glass_shows_this_frames_scene_bent_and_frosted() {
    let studio = Capture::new();
    let glass =
        |settings: &str| studio.exhibit("refraction", &format!("fresnel.strength=0 {settings}"));
    let (clear, bent) = (glass("strength=0 frost=0"), glass("strength=0.2 frost=0"));
    let lens = bent.differing_positions(&clear);
    assert!(lens.len() > 2000 && lens.iter().all(|at| at.distance(centroid(&lens)) < 0.4));
    let frosted = glass("strength=0 frost=1");
    assert!(frosted.roughness(&lens, Vec2::X) < clear.roughness(&lens, Vec2::X) * 0.7);
    let over_red = glass("strength=0.2 frost=0 grid.background_color=1,0,0");
    assert!(over_red.mean_color(&lens).x > bent.mean_color(&lens).x + 0.3);
}

#[test]
fn each_blend_mode_is_its_formula() {
    let studio = Capture::new();
    let middle = |settings: &str| studio.exhibit("blend", settings).color_at(CENTER);
    let (wall, own) = (middle("opacity=0"), middle("mode=mix opacity=1"));
    assert!(!is_near(wall, own) && wall.min_element() > 0.2);
    let cases = [
        ("mode=mix", wall.lerp(own, 0.5)),
        ("mode=add", wall + own * 0.5),
        ("mode=subtract", wall - own * 0.5),
        ("mode=multiply", wall.lerp(wall * own, 0.5)),
        ("mode=mix two_sided=1", wall.lerp(own, 0.75)),
        ("mode=mix two_sided=1 depth_pass=1", wall.lerp(own, 0.5)),
    ];
    for (settings, expected) in cases {
        let found = middle(&format!("{settings} opacity=0.5"));
        assert!(
            is_near(found, expected.clamp(Vec3::ZERO, Vec3::ONE)),
            "{settings}: {found}, not {expected}"
        );
    }
    let lit = studio.exhibit("blend", "mode=mix opacity=1 lit=1 fresnel.strength=0");
    assert!(
        luma(lit.color_on_sphere(vec2(0.0, -0.6)))
            > luma(lit.color_on_sphere(vec2(0.0, 0.6))) + 0.05
    );
}
