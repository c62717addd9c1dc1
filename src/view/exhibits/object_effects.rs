//! The exhibits of the grid and the kit.

use glam::{Affine3A, Vec3, vec3};

use super::{ExhibitBuilder, SUBJECT_POSITION};
use crate::content::TICKS_PER_SECOND;
use crate::content::effects::param;
use crate::content::format::{ObstacleShape, PaletteShade, Team};
use crate::view::scene::{BlendSettings, MeshStyle, ParticleBurst, Sprite, SpriteIcon};

/// Says whether `effect` is one of these.
pub fn build_exhibit(effect: &str, stage: &mut ExhibitBuilder<'_>) -> bool {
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

fn grid(stage: &mut ExhibitBuilder<'_>) {
    let look = &stage.scene.look;
    let (eye, speed) = (Vec3::Y * look.read(param::GRID_HEIGHT), look.read(param::GRID_SPEED));
    stage.scene.distance =
        f64::from(look.read(param::GRID_TRAVEL)) + f64::from(speed) * stage.seconds;
    stage.scene.frame.distance_per_tick = speed / TICKS_PER_SECOND as f32;
    stage.set_camera(eye, eye - Vec3::Z);
}

/// Only the middle one is hit. All three share one draw call.
fn hit_flash(stage: &mut ExhibitBuilder<'_>) {
    let flash = stage.set_default(
        param::HIT_FLASH_AMOUNT,
        (1.0 - (stage.sawtooth(0.8) - 0.5).rem_euclid(1.0) * 0.8 / 0.15).max(0.0),
    );
    stage.add_model("gunner", "ember", SUBJECT_POSITION, 3.4, 0.15).flash = flash;
    for side in [-1.0, 1.0] {
        stage.add_model("gunner", "ember", vec3(side * 8.5, 3.0, -3.0), 1.8, -side * 0.3);
    }
}

fn dissolve(stage: &mut ExhibitBuilder<'_>) {
    let threshold =
        stage.set_default(param::DISSOLVE_THRESHOLD, 1.0 - (stage.sawtooth(5.0) * 2.0 - 1.0).abs());
    stage.add_model("core", "ice", SUBJECT_POSITION + Vec3::Y * 0.6, 3.3, 0.2).dissolve = threshold;
    for side in [-1.0, 1.0] {
        stage
            .add_obstacle(
                ObstacleShape::Box,
                vec3(3.0, 6.0, 3.0),
                "neutral",
                vec3(side * 7.5, 0.0, -1.5),
                0.0,
            )
            .dissolve = threshold;
    }
}

fn palette_swap(stage: &mut ExhibitBuilder<'_>) {
    let palette = stage.scene.look.read(param::PALETTE_SWAP_PALETTE);
    let turn = 0.25 * stage.sine_wave(9.0);
    // The default rim is one colour whatever the palette.
    stage.set_default(param::FRESNEL_PALETTE_TINT, 1.0);
    stage.add_model("ship", &palette, vec3(0.0, 2.4, 1.0), 2.5, turn).transform *=
        Affine3A::from_rotation_x(0.7);
    stage.add_model("gunner", &palette, vec3(-7.5, 3.0, -1.0), 2.2, 0.4 + turn);
    stage.add_model("spinner", &palette, vec3(7.5, 3.0, -1.0), 2.2, turn - 0.4);
}

fn fresnel(stage: &mut ExhibitBuilder<'_>) {
    let nearness = stage.scene.look.read(param::FRESNEL_NEARNESS);
    stage.set_default(param::SHADOW_RIM_STRENGTH, 0.0);
    stage.add_sphere("plain", "neutral", SUBJECT_POSITION, 2.9).nearness = nearness;
    stage
        .add_obstacle(
            ObstacleShape::Box,
            vec3(3.4, 6.0, 3.4),
            "neutral",
            vec3(-7.2, 0.0, -1.5),
            0.0,
        )
        .nearness = nearness;
    stage
        .add_obstacle(
            ObstacleShape::Ring,
            vec3(5.6, 5.6, 1.4),
            "neutral",
            vec3(7.2, 0.2, -1.5),
            -0.2,
        )
        .nearness = nearness;
}

/// In front of the sun, or of a pale wall where there is no sky.
fn outline(stage: &mut ExhibitBuilder<'_>) {
    stage.set_camera(vec3(0.0, 2.0, 11.0), vec3(0.0, 4.2, 0.0));
    stage.set_default(param::SKY_SUN_SIZE, 0.66);
    stage.set_default(param::SKY_SUN_HEIGHT, 0.08);
    stage.set_default(param::MOUNTAINS_HEIGHT, 0.0);
    if !stage.scene.has_sky {
        stage
            .add_plain_obstacle(
                ObstacleShape::Box,
                vec3(18.0, 9.0, 0.5),
                "white",
                vec3(0.0, 0.0, -2.0),
                0.0,
            )
            .flash = 0.5;
    }
    let icons = [
        (SpriteIcon::Orb, "ice"),
        (SpriteIcon::Star, "ember"),
        (SpriteIcon::Cross, "neutral"),
        (SpriteIcon::LockOn, "white"),
    ];
    for (index, (icon, palette)) in icons.into_iter().enumerate() {
        let (center, palette) =
            (vec3(index as f32 * 3.2 - 4.8, 4.6, 0.0), stage.theme.palettes.builtin_index(palette));
        stage.scene.sprites.push(Sprite {
            icon,
            center,
            radius: 1.1,
            angle: 0.0,
            palette,
            opacity: 1.0,
            outline_scale: 1.0,
        });
    }
}

fn uv_scroll(stage: &mut ExhibitBuilder<'_>) {
    for (team, x) in [(Team::Ice, -5.2), (Team::Ember, 5.2)] {
        let wall = stage.add_obstacle(
            ObstacleShape::Box,
            vec3(9.5, 7.5, 0.3),
            team.name(),
            vec3(x, 0.0, 0.0),
            0.0,
        );
        wall.style = MeshStyle::TeamWall { team, friendliness: 0.0 };
    }
}

fn sway(stage: &mut ExhibitBuilder<'_>) {
    stage.set_camera(vec3(0.0, 3.0, 16.5), vec3(0.0, 7.0, 0.0));
    stage.set_default(param::MOUNTAINS_HEIGHT, 0.0);
    stage.add_model("palm", "neutral", vec3(-5.0, 0.0, 0.0), 1.0, 0.0);
    stage.add_model("banner", "neutral", vec3(6.0, 0.0, 0.0), 1.1, 0.0);
}

fn triplanar(stage: &mut ExhibitBuilder<'_>) {
    let (stone, turn) =
        (Some(stage.library.presets.builtin_index("stone")), 0.5 + 0.3 * stage.sine_wave(12.0));
    stage.disable_fresnel_rim();
    stage.set_light_direction(vec3(0.5, 0.7, 0.3));
    stage.set_default(param::VIEW_SHADING_CONTRAST, 0.0);
    stage.add_sphere("stone", "white", SUBJECT_POSITION, 2.9);
    stage
        .add_obstacle(ObstacleShape::Box, vec3(3.6, 7.0, 3.6), "white", vec3(-7.5, 0.0, -1.5), turn)
        .preset = stone;
    stage
        .add_obstacle(
            ObstacleShape::Pyramid,
            vec3(6.0, 6.0, 6.0),
            "white",
            vec3(7.5, 0.0, -1.5),
            turn,
        )
        .preset = stone;
}

/// A fountain of overlapping bursts, so that every age is on show at any time.
fn particles(stage: &mut ExhibitBuilder<'_>) {
    const BURSTS: u32 = 12;
    // Added light would not show against the sun.
    stage.set_default(param::SKY_SUN_SIZE, 0.0);
    let lifetime = stage.scene.look.read(param::PARTICLES_LIFETIME);
    for index in 0..BURSTS {
        let age =
            (stage.sawtooth(f64::from(lifetime)) + index as f32 / BURSTS as f32).fract() * lifetime;
        let color = stage.scene.color(
            stage.theme.palettes.builtin_index(["ice", "ember"][index as usize % 2]),
            PaletteShade::Glow,
        );
        stage.scene.particle_bursts.push(ParticleBurst {
            origin: vec3(0.0, 4.0, 0.0),
            color,
            count: 50,
            seed: index * 50,
            age,
            spread_scale: 14.0,
            lifetime_scale: 1.0,
        });
    }
}

fn sky(stage: &mut ExhibitBuilder<'_>) {
    stage.set_default(param::MOUNTAINS_HEIGHT, 0.0);
    stage.set_camera(vec3(0.0, 3.0, 0.0), vec3(0.0, 5.5, -10.0));
}

fn mountains(stage: &mut ExhibitBuilder<'_>) {
    stage.scene.distance = stage.seconds * 30.0;
    stage.set_camera(vec3(0.0, 14.0, 0.0), vec3(0.0, 14.0, -10.0));
}

fn refraction(stage: &mut ExhibitBuilder<'_>) {
    stage.add_sample_track();
    stage.add_sphere("glass", "white", vec3(0.8 * stage.sine_wave(7.0), 5.0, 2.5), 2.0);
}

/// Over slabs from dark to pale, which each of the four modes changes in its own way.
fn blend(stage: &mut ExhibitBuilder<'_>) {
    let (finish, turn) = (
        MeshStyle::Blend(BlendSettings::from_look(&stage.scene.look)),
        0.6 + 0.4 * stage.sine_wave(9.0),
    );
    for (slab, flash) in (0u8..).zip([0.0, 0.3, 0.0, 0.55, 0.0, 0.3, 0.0, 0.55, 0.0, 0.3, 0.0]) {
        let at = vec3((f32::from(slab) - 5.0) * 2.3, 0.0, -4.5);
        stage
            .add_plain_obstacle(ObstacleShape::Box, vec3(2.0, 6.5, 0.5), "neutral", at, 0.0)
            .flash = flash;
    }
    stage.add_sphere("plain", "ice", SUBJECT_POSITION, 2.3).style = finish;
    stage.add_model("gunner", "ember", vec3(-5.8, 3.4, 0.0), 2.4, turn).style = finish;
    stage.add_model("core", "neutral", vec3(5.8, 3.4, 0.0), 2.3, -turn).style = finish;
}
