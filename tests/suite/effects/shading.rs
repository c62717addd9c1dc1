//! The stylised shading.

use glam::{Vec2, Vec3, vec2, vec3};

use super::capture::*;

const LEFT: Vec2 = vec2(-0.85, 0.0);
const RIGHT: Vec2 = vec2(0.85, 0.0);

#[test]
fn view_shading_is_flat_across_a_surface_and_brightest_into_the_light() {
    let studio = Capture::new();
    let lit = |settings: &str| {
        studio.exhibit("view-shading", &format!("matte.sheen=0 contrast=1 {settings}"))
    };
    let [into, across, away] =
        ["0,0,-1", "1,0,0", "0,0,1"].map(|light| lit(&format!("global.light={light}")));
    let [ahead, aside, behind] =
        [&into, &across, &away].map(|picture| luma(picture.color_at(CENTER)));
    assert!((aside / ahead - 0.5).abs() < 0.03 && behind < 0.01, "{ahead} {aside} {behind}");
    let slope = |picture: &Picture| {
        luma(picture.color_on_sphere(RIGHT * 0.8) - picture.color_on_sphere(LEFT * 0.8))
    };
    assert!(slope(&across) < slope(&lit("global.light=1,0,0 amount=0")) / 3.0);
}

#[test]
fn a_shadow_is_its_colour_laid_on_with_the_overlay_blend() {
    let studio = Capture::new();
    let shadows = |settings: &str| {
        let plain = "grid.line_thickness=0 grid.background_color=0.4,0.4,0.6 matte.sheen=0";
        studio.exhibit("colored-shadow", &format!("{plain} {settings}"))
    };
    let (none, cast) = (shadows("strength=0"), shadows("palette_tint=0 shadow_color=0.9,0.2,0.2"));
    let overlay = |base: Vec3| {
        let layer = vec3(0.9, 0.2, 0.2);
        Vec3::select(
            base.cmplt(Vec3::splat(0.5)),
            2.0 * base * layer,
            1.0 - 2.0 * (1.0 - base) * (1.0 - layer),
        )
    };
    let (ground, things): (Vec<_>, Vec<_>) = cast
        .differing_positions(&none)
        .into_iter()
        .partition(|at| is_near(none.color_at(*at), vec3(0.4, 0.4, 0.6)));
    for places in [&ground, &things] {
        let exact =
            fraction_where(places, |at| is_near(cast.color_at(at), overlay(none.color_at(at))));
        assert!(places.len() > 2000 && exact > 0.6, "{exact} of {}", places.len());
    }

    // Ice stands on the left and ember on the right, and each casts its own colour.
    let own = shadows("palette_tint=1");
    let side = |wanted: fn(&&Vec2) -> bool| {
        own.mean_color(&ground.iter().filter(wanted).copied().collect::<Vec<_>>())
    };
    let (left, right) = (side(|at| at.x < 0.3), side(|at| at.x > 0.66));
    assert!(left.z > left.x + 0.4 && right.x > right.z + 0.2, "{left} {right}");
}

#[test]
fn one_object_shadows_another() {
    let studio = Capture::new();
    let lit_from = |light: &str| {
        let settings =
            format!("{BLACK_GROUND} palette_tint=0 shadow_color=0,1,0 global.light={light}");
        let picture = studio.exhibit("colored-shadow", &settings);
        // The top of the sphere, which faces both lights.
        fraction_where(&picture.positions_within(0.485..0.515, 0.368..0.385), |at| {
            picture.color_at(at).x < 0.1 && picture.color_at(at).y > 0.4
        })
    };
    assert_eq!(lit_from("0,1,0.3"), 0.0);
    assert!(lit_from("0.4,0.88,-0.92") > 0.5);
}

#[test]
fn the_shadow_rim_is_the_ambient_colour_and_vanishes_on_the_lit_side() {
    let studio = Capture::new();
    for (light, shaded, lit) in [("1,0.3,0", LEFT, RIGHT), ("-1,0.3,0", RIGHT, LEFT)] {
        let [without, with] = [0, 2].map(|strength| {
            studio.exhibit(
                "shadow-rim",
                &format!("global.light={light} global.ambient=0,1,0 strength={strength}"),
            )
        });
        let added = |offset| with.color_on_sphere(offset) - without.color_on_sphere(offset);
        assert!(added(shaded).abs_diff_eq(Vec3::Y * 0.45, 0.05), "{}", added(shaded));
        assert_eq!([added(lit), added(Vec2::ZERO)], [Vec3::ZERO; 2]);
    }
}

#[test]
fn detail_fades_to_one_flat_colour_with_no_pop() {
    let studio = Capture::new();
    let towers = |near: u32, far: u32| {
        studio.exhibit("distance-detail", &format!("{BLACK_GROUND} near={near} far={far}"))
    };
    let (detailed, faded, flat) = (towers(4999, 5000), towers(100, 200), towers(0, 1));
    let all = flat.positions_where(is_lit);
    assert_eq!(fraction_where(&all, |at| flat.color_at(at) == flat.color_at(all[0])), 1.0);
    let (far, rest): (Vec<Vec2>, Vec<_>) = all.iter().partition(|at| (at.x - 0.5).abs() < 0.08);
    let near: Vec<_> = rest.into_iter().filter(|at| (at.x - 0.5).abs() > 0.35).collect();
    assert!(fraction_where(&far, |at| faded.color_at(at) == flat.color_at(at)) > 0.99);
    assert!(fraction_where(&near, |at| faded.color_at(at) == detailed.color_at(at)) > 0.99);
    assert!(fraction_where(&far, |at| detailed.color_at(at) == flat.color_at(at)) < 0.1);
    // Towers stand every 45 units, so a pair changes to the plain material between two of these.
    let steps = [200, 215, 230, 245].map(|far| towers(100, far));
    for pair in steps.windows(2) {
        assert!(
            fraction_where(&all, |at| pair[0].color_at(at).abs_diff_eq(pair[1].color_at(at), 0.16))
                > 0.995
        );
    }
}

#[test]
fn ambient_occlusion_darkens_creases_and_leaves_the_open_alone() {
    let studio = Capture::new();
    let [without, with] = [0, 1].map(|strength| {
        studio.exhibit("vertex-ao", &format!("{BLACK_GROUND} strength={strength}"))
    });
    let kept = |at: Vec2| luma(with.color_at(at)) / luma(without.color_at(at));
    let temple = without.positions_where(|color| luma(color) > 0.1);
    assert!(temple.iter().all(|at| kept(*at) <= 1.0));
    assert!(fraction_where(&temple, |at| kept(at) < 0.8) > 0.1);
    assert_eq!(kept(temple[0]), 1.0, "the tip of the roof");
}

#[test]
fn metal_mirrors_the_sky_and_matte_does_not() {
    let studio = Capture::new();
    let answer = |effect: &str, preset: &str| {
        let [red, green] = ["1,0,0", "0,1,0"].map(|color| {
            let sky = format!("sky.middle_color={color} sky.horizon_color={color}");
            studio
                .exhibit(effect, &format!("preset={preset} {sky}"))
                .color_on_sphere(vec2(0.0, -0.45))
        });
        green.y - red.y
    };
    assert!(answer("metal", "chrome") > 0.2);
    assert_eq!(answer("matte", "stone"), 0.0);
}

#[test]
fn presets_are_data_and_each_looks_its_own() {
    let studio = Capture::new();
    let names = ["cloth", "stone", "grass", "wood", "chrome", "gold"];
    let color = |name: &str| {
        let picture = studio.exhibit("matte", &format!("preset={name}"));
        picture.mean_color(&picture.positions_within(0.45..0.55, 0.35..0.5))
    };
    let colors = names.map(color);
    for (index, a) in colors.iter().enumerate() {
        assert!(
            colors[..index].iter().all(|b| a.distance(*b) > 0.08),
            "{}: {colors:?}",
            names[index]
        );
    }
    studio.desk.write(
        "mod/assets/presets.toml",
        "[preset.jade]\ntint = '#00ff00'\ntint_amount = 1\ngloss = 0",
    );
    let jade = color("jade");
    assert!(jade.y > 0.4 && jade.x < 0.1, "{jade}");
}
