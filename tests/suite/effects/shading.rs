//! Tests of the effects that light and shade surfaces, and of material presets.
//!
//! The setting `global.light` is the direction towards the light. Its axes point right, up and
//! towards the camera.

use glam::{Vec2, Vec3, vec2, vec3};

use super::capture::{BLACK_GROUND, Capture};
use super::picture::{BLACK, CENTER, GREEN, Picture, fraction_where, is_near, is_not_black, luma};

// These are offsets for `Picture::color_on_sphere`, just inside the sphere's outline.
const SPHERE_LEFT: Vec2 = vec2(-0.85, 0.0);
const SPHERE_RIGHT: Vec2 = vec2(0.85, 0.0);

#[test]
fn view_shading_is_flat_across_a_surface_and_brightest_when_looking_towards_the_light() {
    let capture = Capture::new();
    let render = |settings: &str| {
        capture.exhibit("view-shading", &format!("matte.sheen=0 contrast=1 {settings}"))
    };
    let [light_ahead, light_beside, light_behind] =
        ["0,0,-1", "1,0,0", "0,0,1"].map(|light| render(&format!("global.light={light}")));
    let brightnesses =
        [&light_ahead, &light_beside, &light_behind].map(|picture| luma(picture.color_at(CENTER)));
    let [ahead, beside, behind] = brightnesses;
    assert!((beside / ahead - 0.5).abs() < 0.03, "{brightnesses:?}");
    assert!(behind < 0.01, "{brightnesses:?}");

    let right_minus_left = |picture: &Picture| {
        let right = picture.color_on_sphere(SPHERE_RIGHT * 0.8);
        let left = picture.color_on_sphere(SPHERE_LEFT * 0.8);
        luma(right - left)
    };
    let shaded_by_normal = render("global.light=1,0,0 amount=0");
    assert!(right_minus_left(&light_beside) < right_minus_left(&shaded_by_normal) / 3.0);
}

/// The overlay blend mode of image editors, which multiplies the dark channels of `base` by `layer`
/// and screens the light ones.
fn overlay_blend(base: Vec3, layer: Vec3) -> Vec3 {
    let multiplied = 2.0 * base * layer;
    let screened = 1.0 - 2.0 * (1.0 - base) * (1.0 - layer);
    Vec3::select(base.cmplt(Vec3::splat(0.5)), multiplied, screened)
}

#[test]
fn a_shadow_applies_its_colour_with_the_overlay_blend() {
    let capture = Capture::new();
    let ground_color = vec3(0.4, 0.4, 0.6);
    let shadow_color = vec3(0.9, 0.2, 0.2);
    let render = |settings: &str| {
        let plain_surfaces =
            "grid.line_thickness=0 grid.background_color=0.4,0.4,0.6 matte.sheen=0";
        capture.exhibit("colored-shadow", &format!("{plain_surfaces} {settings}"))
    };
    let no_shadows = render("strength=0");
    let red_shadows = render("palette_tint=0 shadow_color=0.9,0.2,0.2");
    let (shadowed_ground, shadowed_objects): (Vec<_>, Vec<_>) = red_shadows
        .differing_positions(&no_shadows)
        .into_iter()
        .partition(|&position| is_near(no_shadows.color_at(position), ground_color));
    for region in [&shadowed_ground, &shadowed_objects] {
        let matching_fraction = fraction_where(region, |position| {
            let expected = overlay_blend(no_shadows.color_at(position), shadow_color);
            is_near(red_shadows.color_at(position), expected)
        });
        assert!(region.len() > 2000, "only {} pixels are in shadow", region.len());
        // Pixels on a shadow's soft edge get only part of the blend.
        assert!(matching_fraction > 0.6, "{matching_fraction} of {}", region.len());
    }

    // With `palette_tint`, each object's shadow has the colour of its own palette. The box on the
    // left has the blue ice palette, and the pyramid on the right has the orange ember one.
    let tinted_shadows = render("palette_tint=1");
    let mean_shadow_color = |is_in_region: fn(&Vec2) -> bool| {
        let region: Vec<Vec2> = shadowed_ground.iter().copied().filter(is_in_region).collect();
        tinted_shadows.mean_color(&region)
    };
    let left = mean_shadow_color(|position| position.x < 0.3);
    let right = mean_shadow_color(|position| position.x > 0.66);
    assert!(left.z > left.x + 0.4, "the left shadow is not blue: {left}");
    assert!(right.x > right.z + 0.2, "the right shadow is not orange: {right}");
}

#[test]
fn one_object_casts_a_shadow_on_another() {
    let capture = Capture::new();
    let shadowed_fraction = |light: &str| {
        let settings =
            format!("{BLACK_GROUND} palette_tint=0 shadow_color=0,1,0 global.light={light}");
        let picture = capture.exhibit("colored-shadow", &settings);
        // The top of the sphere faces both lights, so only a cast shadow can turn it green.
        let sphere_top = picture.positions_within(0.485..0.515, 0.368..0.385);
        fraction_where(&sphere_top, |position| {
            let color = picture.color_at(position);
            color.x < 0.1 && color.y > 0.4
        })
    };
    let from_overhead = "0,1,0.3";
    let from_behind_the_ring = "0.4,0.88,-0.92";
    assert_eq!(shadowed_fraction(from_overhead), 0.0);
    assert!(shadowed_fraction(from_behind_the_ring) > 0.5);
}

#[test]
fn the_shadow_rim_has_the_ambient_colour_and_shows_only_on_the_shaded_side() {
    /// This is `strength * (1 - dot(normal, view)) ^ power` at the sampled points, where the dot
    /// product is 0.53. The strength and the power are both 2.
    const EXPECTED_INTENSITY: f32 = 0.45;

    let capture = Capture::new();
    let cases = [("1,0.3,0", SPHERE_LEFT, SPHERE_RIGHT), ("-1,0.3,0", SPHERE_RIGHT, SPHERE_LEFT)];
    for (light, shaded_side, lit_side) in cases {
        let [without_rim, with_rim] = [0, 2].map(|strength| {
            let settings = format!("global.light={light} global.ambient=0,1,0 strength={strength}");
            capture.exhibit("shadow-rim", &settings)
        });
        let added_light =
            |offset| with_rim.color_on_sphere(offset) - without_rim.color_on_sphere(offset);
        let rim = added_light(shaded_side);
        assert!(rim.abs_diff_eq(GREEN * EXPECTED_INTENSITY, 0.05), "{rim}");
        assert_eq!(added_light(lit_side), BLACK);
        assert_eq!(added_light(Vec2::ZERO), BLACK);
    }
}

#[test]
fn distant_objects_fade_to_one_flat_colour_without_popping() {
    let capture = Capture::new();
    let render = |near: u32, far: u32| {
        capture.exhibit("distance-detail", &format!("{BLACK_GROUND} near={near} far={far}"))
    };
    let all_detailed = render(4999, 5000);
    let fading = render(100, 200);
    let all_flat = render(0, 1);

    let towers = all_flat.positions_where(is_not_black);
    let flat_color = all_flat.color_at(towers[0]);
    assert_eq!(fraction_where(&towers, |position| all_flat.color_at(position) == flat_color), 1.0);

    // The two rows of towers converge, so the further a tower is, the nearer it is to the middle.
    let (far_towers, mut near_towers): (Vec<Vec2>, Vec<Vec2>) =
        towers.iter().partition(|position| (position.x - CENTER.x).abs() < 0.08);
    near_towers.retain(|position| (position.x - CENTER.x).abs() > 0.35);
    assert!(fading.equal_fraction(&all_flat, &far_towers) > 0.99);
    assert!(fading.equal_fraction(&all_detailed, &near_towers) > 0.99);
    assert!(all_detailed.equal_fraction(&all_flat, &far_towers) < 0.1);

    // Beyond `far`, an object is drawn with a cheaper shader, and the switch must not show. Towers
    // stand every 45 units, so some must switch between two of these pictures.
    let pictures = [200, 215, 230, 245].map(|far| render(100, far));
    for pair in pictures.windows(2) {
        let similar_fraction = fraction_where(&towers, |position| {
            pair[0].color_at(position).abs_diff_eq(pair[1].color_at(position), 0.16)
        });
        assert!(similar_fraction > 0.995);
    }
}

#[test]
fn ambient_occlusion_darkens_creases_but_not_exposed_surfaces() {
    let capture = Capture::new();
    let [without_occlusion, with_occlusion] = [0, 1].map(|strength| {
        capture.exhibit("vertex-ao", &format!("{BLACK_GROUND} strength={strength}"))
    });
    let brightness_ratio = |position: Vec2| {
        luma(with_occlusion.color_at(position)) / luma(without_occlusion.color_at(position))
    };
    let temple = without_occlusion.positions_where(|color| luma(color) > 0.1);
    assert!(temple.iter().all(|&position| brightness_ratio(position) <= 1.0));
    assert!(fraction_where(&temple, |position| brightness_ratio(position) < 0.8) > 0.1);
    // Positions are listed from the top of the picture down.
    let roof_tip = temple[0];
    assert_eq!(brightness_ratio(roof_tip), 1.0);
}

#[test]
fn metal_reflects_the_sky_and_matte_does_not() {
    let capture = Capture::new();
    // This measures how much greener the top of the sphere is under a green sky than a red one.
    let reflected_green = |effect: &str, preset: &str| {
        let [under_red_sky, under_green_sky] = ["1,0,0", "0,1,0"].map(|color| {
            let sky = format!("sky.middle_color={color} sky.horizon_color={color}");
            let picture = capture.exhibit(effect, &format!("preset={preset} {sky}"));
            picture.color_on_sphere(vec2(0.0, -0.45))
        });
        under_green_sky.y - under_red_sky.y
    };
    assert!(reflected_green("metal", "chrome") > 0.2);
    assert_eq!(reflected_green("matte", "stone"), 0.0);
}

/// A preset is a named material, such as stone or gold, that is defined in `assets/presets.toml`.
#[test]
fn built_in_presets_look_different_and_a_file_can_add_another() {
    let capture = Capture::new();
    let sphere_color = |preset: &str| {
        let picture = capture.exhibit("matte", &format!("preset={preset}"));
        picture.mean_color(&picture.positions_within(0.45..0.55, 0.35..0.5))
    };
    let presets = ["cloth", "stone", "grass", "wood", "chrome", "gold"];
    let colors = presets.map(sphere_color);
    for (index, color) in colors.iter().enumerate() {
        let is_distinct = colors[..index].iter().all(|earlier| color.distance(*earlier) > 0.08);
        assert!(is_distinct, "{} looks like an earlier preset: {colors:?}", presets[index]);
    }

    let jade_preset = "[preset.jade]\ntint = '#00ff00'\ntint_amount = 1\ngloss = 0";
    capture.sandbox.write("mod/assets/presets.toml", jade_preset);
    let jade = sphere_color("jade");
    assert!(jade.y > 0.4 && jade.x < 0.1, "{jade}");
}
