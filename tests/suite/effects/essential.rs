//! The five effects by which the game is read. Each check also runs on `low`, and must fail with
//! its effect taken out of the shaders.

use glam::{Vec3, vec2, vec3};

use super::capture::*;

type Check = fn(&Capture) -> CheckResult;

fn holds_only_with_the_effect(check: Check, file: &str, from: &str, to: &str) {
    let studio = Capture::new();
    check(&studio).unwrap();
    studio.patch_asset(&format!("shaders/{file}"), from, to);
    assert!(check(&studio).is_err(), "the check passes without the effect");
}

#[test]
fn the_grid_stands_still_in_the_world() {
    holds_only_with_the_effect(grid, "surface/ground.vert", "global_offset * inverse_depth", "0.0");
}

#[test]
fn a_flash_mixes_one_craft_towards_the_flash_colour() {
    holds_only_with_the_effect(
        hit_flash,
        "lib/hit-flash.glsl",
        "mix(color, hit_flash_color * alpha, amount)",
        "color",
    );
}

#[test]
fn the_dissolved_share_is_the_threshold() {
    holds_only_with_the_effect(
        dissolve,
        "lib/dissolve.glsl",
        " - mix(-NOISE_STEP, 1.0 + NOISE_STEP, threshold)",
        " + 1.0",
    );
}

#[test]
fn each_shade_is_one_texel_of_the_chosen_palette() {
    holds_only_with_the_effect(
        palette_swap,
        "lib/palette-swap.glsl",
        "vec2(shade_u, palette_v)",
        "vec2(shade_u, 0.0)",
    );
}

#[test]
fn the_rim_is_one_minus_facing_to_a_power() {
    holds_only_with_the_effect(fresnel, "lib/fresnel.glsl", " * intensity * ", " * 0.0 * ");
}

#[test]
fn low_quality_keeps_all_five() {
    let studio = Capture::with_options("--size 960x540 --quality low");
    for check in [grid, hit_flash, dissolve, palette_swap, fresnel] {
        check(&studio).unwrap();
    }
}

fn grid(studio: &Capture) -> CheckResult {
    for travel in [0.0, 2.0] {
        let settings = "grid_color=1,0,0 background_color=0,0,1 line_thickness=0.4 grid_spacing=4";
        let picture = studio.exhibit("grid", &format!("{settings} travel={travel}"));
        // The camera is 3 high and level, and sees 30° each way from the horizon.
        let ground = |x: f32, along: f32| {
            picture.color_at(CENTER + vec2(x * 9.0 / 16.0, 3.0) / (along - travel) * 0.75f32.sqrt())
        };
        for (x, along, color) in
            [(2.0, 8.0, Vec3::X), (2.0, 10.0, Vec3::Z), (4.0, 10.0, Vec3::X), (0.0, 14.0, Vec3::X)]
        {
            require!(
                is_near(ground(x, along), color),
                "{} at {x}, {along} after {travel}",
                ground(x, along)
            );
        }
    }
    Ok(())
}

fn hit_flash(studio: &Capture) -> CheckResult {
    let color = vec3(0.2, 1.0, 0.6);
    let [none, half, full] = [0.0, 0.5, 1.0].map(|amount| {
        studio.exhibit("hit-flash", &format!("flash_color=#33ff99 flash_amount={amount}"))
    });
    require!(is_near(full.color_at(CENTER), color), "a flash of 1 is {}", full.color_at(CENTER));
    let craft = full.differing_positions(&none);
    require!(
        fraction_where(&craft, |at| is_near(full.color_at(at), color)) > 0.75,
        "part of the craft keeps its colour"
    );
    let halfway = fraction_where(&craft, |at| {
        half.color_at(at).abs_diff_eq(none.color_at(at).lerp(full.color_at(at), 0.5), 0.03)
    });
    require!(halfway > 0.85, "only {halfway} of a flash of 0.5 is halfway");
    require!(craft.iter().all(|at| (at.x - 0.5).abs() < 0.22), "its neighbours flash too");
    Ok(())
}

fn dissolve(studio: &Capture) -> CheckResult {
    let at = |threshold: f32| {
        let settings = "edge_color=0,1,0 edge_width=0.15 noise_size=6";
        studio.exhibit("dissolve", &format!("{BLACK_GROUND} {settings} threshold={threshold}"))
    };
    let band =
        |picture: &Picture| picture.positions_where(|color| is_near(color, Vec3::Y)).len() as f32;
    let whole = at(0.0);
    let area = whole.positions_where(is_lit).len() as f32;
    require!(area > 5000.0 && band(&whole) == 0.0, "at 0 it is not whole and plain");
    let mut last = 0.0;
    for threshold in [0.3, 0.7] {
        let picture = at(threshold);
        let gone = 1.0 - picture.positions_where(is_lit).len() as f32 / area;
        // Less than the threshold, where one part of a model shows through another.
        require!(
            gone > last && (-0.2..0.05).contains(&(gone - threshold)),
            "{gone} is gone at {threshold}"
        );
        require!(
            (0.03..0.25).contains(&(band(&picture) / area)),
            "the band is {}",
            band(&picture) / area
        );
        last = gone;
    }
    require!(at(1.0).positions_where(is_lit).is_empty(), "something is left at 1");
    Ok(())
}

fn palette_swap(studio: &Capture) -> CheckResult {
    let (cyan, amber) = (vec3(0.0, 229.0, 255.0) / 255.0, vec3(255.0, 159.0, 28.0) / 255.0);
    let [ice, ember] =
        ["ice", "ember"].map(|name| studio.exhibit("palette-swap", &format!("palette={name}")));
    let panels = ice.positions_where(|color| color == cyan);
    require!(panels.len() > 100, "{} pixels have ice's glow", panels.len());
    require!(
        fraction_where(&panels, |at| is_near(ember.color_at(at), amber)) > 0.98,
        "the same panels do not have ember's"
    );
    require!(ember.positions_where(|color| color == cyan).is_empty(), "some of ice is left");
    Ok(())
}

fn fresnel(studio: &Capture) -> CheckResult {
    let without = studio.exhibit("fresnel", "strength=0");
    for (power, nearness, gain) in [(1.0, 1.0, 1.0), (3.0, 1.0, 1.0), (1.0, 0.0, 0.4)] {
        let with = studio.exhibit(
            "fresnel",
            &format!("rim_color=0,0.8,0 rim_power={power} nearness={nearness}"),
        );
        for offset in [0.0f32, 0.5, 0.7, 0.9] {
            let added = with.color_on_sphere(vec2(offset, 0.0))
                - without.color_on_sphere(vec2(offset, 0.0));
            let expected =
                Vec3::Y * 0.8 * gain * libm::powf(1.0 - (1.0 - offset * offset).sqrt(), power);
            require!(
                added.abs_diff_eq(expected, 0.035),
                "{added}, not {expected}, at {offset} with power {power}"
            );
        }
    }
    Ok(())
}
