//! The exhibits of the grid and the kit.

use glam::{Affine3A, Vec3, vec3};

use super::{MIDDLE, Stage};
use crate::content::format::{Shade, Shape, Team};
use crate::view::scene::{Blend, Burst, Finish, Icon, Sprite};

/// Says whether `effect` is one of these.
pub fn arrange(effect: &str, stage: &mut Stage<'_>) -> bool {
    match effect {
        "grid" => grid(stage),
        "hit-flash" => hit_flash(stage),
        "dissolve" => dissolve(stage),
        "palette-swap" => palette_swap(stage),
        "fresnel" => fresnel(stage),
        "outline" => outline(stage),
        "uv-scroll" => uv_scroll(stage),
        "sway" => sway(stage),
        "triplanar" => triplanar(stage),
        "particles" => particles(stage),
        "sky" => sky(stage),
        "mountains" => mountains(stage),
        "refraction" => refraction(stage),
        "blend" => blend(stage),
        _ => return false,
    }
    true
}

fn grid(stage: &mut Stage<'_>) {
    let look = &stage.scene.look;
    let (eye, speed) = (Vec3::Y * look.number("grid_height"), look.number("grid_speed"));
    stage.scene.distance = f64::from(look.number("grid_travel")) + f64::from(speed) * stage.seconds;
    stage.scene.look.set_number("global_blur", speed / 60.0);
    stage.look_from(eye, eye - Vec3::Z);
}

/// Only the middle one is hit. All three share one draw call.
fn hit_flash(stage: &mut Stage<'_>) {
    let flash = stage.suggest_number(
        "hit_flash_amount",
        (1.0 - (stage.cycle(0.8) - 0.5).rem_euclid(1.0) * 0.8 / 0.15).max(0.0),
    );
    stage.model("gunner", "ember", MIDDLE, 3.4, 0.15).flash = flash;
    for side in [-1.0, 1.0] {
        stage.model("gunner", "ember", vec3(side * 8.5, 3.0, -3.0), 1.8, -side * 0.3);
    }
}

fn dissolve(stage: &mut Stage<'_>) {
    let threshold =
        stage.suggest_number("dissolve_threshold", 1.0 - (stage.cycle(5.0) * 2.0 - 1.0).abs());
    stage.model("core", "ice", MIDDLE + Vec3::Y * 0.6, 3.3, 0.2).dissolve = threshold;
    for side in [-1.0, 1.0] {
        stage
            .obstacle(Shape::Box, vec3(3.0, 6.0, 3.0), "neutral", vec3(side * 7.5, 0.0, -1.5), 0.0)
            .dissolve = threshold;
    }
}

fn palette_swap(stage: &mut Stage<'_>) {
    let palette = stage.scene.look.name("palette_swap_palette").to_owned();
    let turn = 0.25 * stage.wave(9.0);
    // The default rim is one colour whatever the palette.
    stage.suggest_number("fresnel_palette_tint", 1.0);
    stage.model("ship", &palette, vec3(0.0, 2.4, 1.0), 2.5, turn).transform *=
        Affine3A::from_rotation_x(0.7);
    stage.model("gunner", &palette, vec3(-7.5, 3.0, -1.0), 2.2, 0.4 + turn);
    stage.model("spinner", &palette, vec3(7.5, 3.0, -1.0), 2.2, turn - 0.4);
}

fn fresnel(stage: &mut Stage<'_>) {
    let nearness = stage.scene.look.number("fresnel_nearness");
    stage.suggest_number("shadow_rim_strength", 0.0);
    stage.sphere("plain", "neutral", MIDDLE, 2.9).nearness = nearness;
    stage
        .obstacle(Shape::Box, vec3(3.4, 6.0, 3.4), "neutral", vec3(-7.2, 0.0, -1.5), 0.0)
        .nearness = nearness;
    stage
        .obstacle(Shape::Ring, vec3(5.6, 5.6, 1.4), "neutral", vec3(7.2, 0.2, -1.5), -0.2)
        .nearness = nearness;
}

/// In front of the sun, or of a pale wall where there is no sky.
fn outline(stage: &mut Stage<'_>) {
    stage.look_from(vec3(0.0, 2.0, 11.0), vec3(0.0, 4.2, 0.0));
    for (key, number) in
        [("sky_sun_size", 0.66), ("sky_sun_height", 0.08), ("mountains_height", 0.0)]
    {
        stage.suggest_number(key, number);
    }
    if !stage.scene.has_sky {
        stage.block(Shape::Box, vec3(18.0, 9.0, 0.5), "white", vec3(0.0, 0.0, -2.0), 0.0).flash =
            0.5;
    }
    let icons = [
        (Icon::Orb, "ice"),
        (Icon::Star, "ember"),
        (Icon::Cross, "neutral"),
        (Icon::Lock, "white"),
    ];
    for (index, (icon, palette)) in icons.into_iter().enumerate() {
        let (center, palette) =
            (vec3(index as f32 * 3.2 - 4.8, 4.6, 0.0), stage.theme.palettes.index(palette));
        stage.scene.sprites.push(Sprite {
            icon,
            center,
            radius: 1.1,
            angle: 0.0,
            palette,
            opacity: 1.0,
            outline: 1.0,
        });
    }
}

fn uv_scroll(stage: &mut Stage<'_>) {
    for (team, x) in [(Team::Ice, -5.2), (Team::Ember, 5.2)] {
        let wall =
            stage.obstacle(Shape::Box, vec3(9.5, 7.5, 0.3), team.name(), vec3(x, 0.0, 0.0), 0.0);
        wall.finish = Finish::Lattice { team, friendly: 0.0 };
    }
}

fn sway(stage: &mut Stage<'_>) {
    stage.look_from(vec3(0.0, 3.0, 16.5), vec3(0.0, 7.0, 0.0));
    stage.suggest_number("mountains_height", 0.0);
    stage.model("palm", "neutral", vec3(-5.0, 0.0, 0.0), 1.0, 0.0);
    stage.model("banner", "neutral", vec3(6.0, 0.0, 0.0), 1.1, 0.0);
}

fn triplanar(stage: &mut Stage<'_>) {
    let (stone, turn) = (Some(stage.library.presets.index("stone")), 0.5 + 0.3 * stage.wave(12.0));
    stage.without_rim();
    stage.light_from(vec3(0.5, 0.7, 0.3));
    stage.suggest_number("view_shading_contrast", 0.0);
    stage.sphere("stone", "white", MIDDLE, 2.9);
    stage.obstacle(Shape::Box, vec3(3.6, 7.0, 3.6), "white", vec3(-7.5, 0.0, -1.5), turn).preset =
        stone;
    stage
        .obstacle(Shape::Pyramid, vec3(6.0, 6.0, 6.0), "white", vec3(7.5, 0.0, -1.5), turn)
        .preset = stone;
}

/// A fountain of overlapping bursts, so that every age is on show at any time.
fn particles(stage: &mut Stage<'_>) {
    const BURSTS: u32 = 12;
    // Added light would not show against the sun.
    stage.suggest_number("sky_sun_size", 0.0);
    let lifetime = stage.scene.look.number("particles_lifetime");
    for index in 0..BURSTS {
        let age =
            (stage.cycle(f64::from(lifetime)) + index as f32 / BURSTS as f32).fract() * lifetime;
        let color = stage
            .scene
            .color(stage.theme.palettes.index(["ice", "ember"][index as usize % 2]), Shade::Glow);
        stage.scene.bursts.push(Burst {
            origin: vec3(0.0, 4.0, 0.0),
            color,
            count: 50,
            seed: index * 50,
            age,
            force: 14.0,
            life: 1.0,
        });
    }
}

fn sky(stage: &mut Stage<'_>) {
    stage.suggest_number("mountains_height", 0.0);
    stage.look_from(vec3(0.0, 3.0, 0.0), vec3(0.0, 5.5, -10.0));
}

fn mountains(stage: &mut Stage<'_>) {
    stage.scene.distance = stage.seconds * 30.0;
    stage.look_from(vec3(0.0, 14.0, 0.0), vec3(0.0, 14.0, -10.0));
}

fn refraction(stage: &mut Stage<'_>) {
    stage.avenue();
    stage.sphere("glass", "white", vec3(0.8 * stage.wave(7.0), 5.0, 2.5), 2.0);
}

/// Over slabs from dark to pale, which each of the four modes changes in its own way.
fn blend(stage: &mut Stage<'_>) {
    let (finish, turn) =
        (Finish::Blend(Blend::from_look(&stage.scene.look)), 0.6 + 0.4 * stage.wave(9.0));
    for (slab, flash) in (0u8..).zip([0.0, 0.3, 0.0, 0.55, 0.0, 0.3, 0.0, 0.55, 0.0, 0.3, 0.0]) {
        let at = vec3((f32::from(slab) - 5.0) * 2.3, 0.0, -4.5);
        stage.block(Shape::Box, vec3(2.0, 6.5, 0.5), "neutral", at, 0.0).flash = flash;
    }
    stage.sphere("plain", "ice", MIDDLE, 2.3).finish = finish;
    stage.model("gunner", "ember", vec3(-5.8, 3.4, 0.0), 2.4, turn).finish = finish;
    stage.model("core", "neutral", vec3(5.8, 3.4, 0.0), 2.3, -turn).finish = finish;
}
