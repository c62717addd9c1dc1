//! The exhibits for effects that draw or alter a particular thing, such as the ground's grid, the
//! sky, a hit flash or a burst of particles.

use glam::{Affine3A, Vec3, vec3};

use super::builder::{ExhibitBuilder, Pose};
use super::{BuildFn, SUBJECT_POSITION};
use crate::content::TICKS_PER_SECOND;
use crate::content::effects::param;
use crate::content::format::{ObstacleShape, PaletteShade, Team};
use crate::view::entity_animation::HIT_FLASH_SECONDS;
use crate::view::scene::{BlendSettings, MeshStyle, ParticleBurst, SceneTrack, Sprite, SpriteIcon};

/// Returns the function that builds the exhibit for `effect`, if it is in this module.
pub fn find_exhibit(effect: &str) -> Option<BuildFn> {
    Some(match effect {
        "grid" => grid,
        "hit-flash" => hit_flash,
        "dissolve" => dissolve,
        "palette-swap" => palette_swap,
        "fresnel" => fresnel,
        "outline" => outline,
        "uv-scroll" => uv_scroll,
        "sway" => sway,
        "triplanar" => triplanar,
        "particles" => particles,
        "sky" => sky,
        "mountains" => mountains,
        "refraction" => refraction,
        "blend" => blend,
        _ => return None,
    })
}

/// Flies level over the empty grid, at the height and speed that the effect's parameters give.
fn grid(builder: &mut ExhibitBuilder<'_>) {
    let look = &builder.scene.look;
    let eye = Vec3::Y * look.read(param::GRID_HEIGHT);
    let speed = look.read(param::GRID_SPEED);
    let start_distance = look.read(param::GRID_TRAVEL);
    builder.scene.track =
        SceneTrack::straight(f64::from(start_distance) + f64::from(speed) * builder.seconds);
    builder.scene.frame.distance_per_tick = speed / TICKS_PER_SECOND as f32;
    builder.set_camera(eye, eye - Vec3::Z);
}

/// Shows three enemies, of which only the middle one flashes, though all share one draw call.
fn hit_flash(builder: &mut ExhibitBuilder<'_>) {
    const PERIOD_SECONDS: f64 = 0.8;

    // The hit comes halfway through each period.
    let periods_since_hit = (builder.sawtooth_wave(PERIOD_SECONDS) - 0.5).rem_euclid(1.0);
    let seconds_since_hit = periods_since_hit * PERIOD_SECONDS as f32;
    let animated_flash = (1.0 - seconds_since_hit / HIT_FLASH_SECONDS).max(0.0);
    builder.set_default(param::HIT_FLASH_AMOUNT, animated_flash);
    let flash = builder.scene.look.read(param::HIT_FLASH_AMOUNT);

    let pose = Pose::at(SUBJECT_POSITION).with_scale(3.4).with_yaw(0.15);
    builder.add_model("gunner", "ember", pose).flash = flash;
    for side in [-1.0, 1.0] {
        let pose = Pose::at(vec3(side * 8.5, 3.0, -3.0)).with_scale(1.8).with_yaw(-side * 0.3);
        builder.add_model("gunner", "ember", pose);
    }
}

/// Shows a model and two boxes that dissolve away and then return.
fn dissolve(builder: &mut ExhibitBuilder<'_>) {
    let triangle_wave = 1.0 - (builder.sawtooth_wave(5.0) * 2.0 - 1.0).abs();
    builder.set_default(param::DISSOLVE_THRESHOLD, triangle_wave);
    let threshold = builder.scene.look.read(param::DISSOLVE_THRESHOLD);

    let pose = Pose::at(SUBJECT_POSITION + Vec3::Y * 0.6).with_scale(3.3).with_yaw(0.2);
    builder.add_model("core", "ice", pose).dissolve = threshold;
    for side in [-1.0, 1.0] {
        let size = vec3(3.0, 6.0, 3.0);
        let base = Pose::at(vec3(side * 7.5, 0.0, -1.5));
        let post = builder.add_obstacle(ObstacleShape::Box, size, "panel", "neutral", base);
        post.dissolve = threshold;
    }
}

/// Shows three models in the palette that the effect's parameter names.
fn palette_swap(builder: &mut ExhibitBuilder<'_>) {
    let palette = builder.scene.look.read(param::PALETTE_SWAP_PALETTE);
    let yaw = 0.25 * builder.sine_wave(9.0);
    // Without this tint, the rim would keep one colour whatever the palette.
    builder.set_default(param::FRESNEL_PALETTE_TINT, 1.0);

    let ship_pose = Pose::at(vec3(0.0, 2.4, 1.0)).with_scale(2.5).with_yaw(yaw);
    let ship = builder.add_model("ship", &palette, ship_pose);
    ship.transform *= Affine3A::from_rotation_x(0.7);
    let left_pose = Pose::at(vec3(-7.5, 3.0, -1.0)).with_scale(2.2).with_yaw(0.4 + yaw);
    builder.add_model("gunner", &palette, left_pose);
    let right_pose = Pose::at(vec3(7.5, 3.0, -1.0)).with_scale(2.2).with_yaw(yaw - 0.4);
    builder.add_model("spinner", &palette, right_pose);
}

/// Shows the rim on a sphere, a box and a ring.
fn fresnel(builder: &mut ExhibitBuilder<'_>) {
    builder.set_default(param::SHADOW_RIM_STRENGTH, 0.0);
    builder.add_sphere("plain", "neutral", SUBJECT_POSITION, 2.9);
    let box_base = Pose::at(vec3(-7.2, 0.0, -1.5));
    builder.add_obstacle(ObstacleShape::Box, vec3(3.4, 6.0, 3.4), "panel", "neutral", box_base);
    let ring_base = Pose::at(vec3(7.2, 0.2, -1.5)).with_yaw(-0.2);
    builder.add_obstacle(ObstacleShape::Ring, vec3(5.6, 5.6, 1.4), "panel", "neutral", ring_base);

    let nearness = builder.scene.look.read(param::FRESNEL_NEARNESS);
    for mesh in &mut builder.scene.meshes {
        mesh.nearness = nearness;
    }
}

/// Shows every sprite against a bright background, where it needs its outline most. That is the
/// sun, or a pale wall if there is no sky.
fn outline(builder: &mut ExhibitBuilder<'_>) {
    const FIRST_SPRITE_X: f32 = -4.8;
    const SPRITE_SPACING: f32 = 3.2;

    builder.set_camera(vec3(0.0, 2.0, 11.0), vec3(0.0, 4.2, 0.0));
    builder.set_default(param::SKY_SUN_SIZE, 0.66);
    builder.set_default(param::SKY_SUN_HEIGHT, 0.08);
    builder.set_default(param::MOUNTAINS_HEIGHT, 0.0);
    if !builder.scene.has_sky {
        let size = vec3(18.0, 9.0, 0.5);
        let base = Pose::at(vec3(0.0, 0.0, -2.0));
        let wall = builder.add_obstacle(ObstacleShape::Box, size, "plain", "white", base);
        // A steady hit flash makes the wall paler.
        wall.flash = 0.5;
    }

    let icons = [
        (SpriteIcon::Orb, "ice"),
        (SpriteIcon::Star, "ember"),
        (SpriteIcon::Cross, "neutral"),
        (SpriteIcon::LockOn, "white"),
    ];
    for (index, (icon, palette_name)) in icons.into_iter().enumerate() {
        let palette = builder.palette_index(palette_name);
        builder.scene.sprites.push(Sprite {
            icon,
            center: vec3(FIRST_SPRITE_X + index as f32 * SPRITE_SPACING, 4.6, 0.0),
            radius: 1.1,
            angle: 0.0,
            palette,
            opacity: 1.0,
            outline_scale: 1.0,
        });
    }
}

/// Shows a wall of each team, because their textures scroll.
fn uv_scroll(builder: &mut ExhibitBuilder<'_>) {
    for (team, x) in [(Team::Ice, -5.2), (Team::Ember, 5.2)] {
        let size = vec3(9.5, 7.5, 0.3);
        let base = Pose::at(vec3(x, 0.0, 0.0));
        let wall = builder.add_obstacle(ObstacleShape::Box, size, "panel", team.name(), base);
        wall.style = MeshStyle::TeamWall { team, friendliness: 0.0 };
    }
}

/// Shows two models that bend in the wind.
fn sway(builder: &mut ExhibitBuilder<'_>) {
    builder.set_camera(vec3(0.0, 3.0, 16.5), vec3(0.0, 7.0, 0.0));
    builder.set_default(param::MOUNTAINS_HEIGHT, 0.0);
    builder.add_model("palm", "neutral", Pose::at(vec3(-5.0, 0.0, 0.0)));
    builder.add_model("banner", "neutral", Pose::at(vec3(6.0, 0.0, 0.0)).with_scale(1.1));
}

/// Shows one stone texture projected on to curved, upright and sloping faces.
fn triplanar(builder: &mut ExhibitBuilder<'_>) {
    builder.disable_fresnel_rim();
    builder.set_light_direction(vec3(0.5, 0.7, 0.3));
    builder.set_default(param::VIEW_SHADING_CONTRAST, 0.0);

    let yaw = 0.5 + 0.3 * builder.sine_wave(12.0);
    builder.add_sphere("stone", "white", SUBJECT_POSITION, 2.9);
    let box_base = Pose::at(vec3(-7.5, 0.0, -1.5)).with_yaw(yaw);
    builder.add_obstacle(ObstacleShape::Box, vec3(3.6, 7.0, 3.6), "stone", "white", box_base);
    let pyramid_base = Pose::at(vec3(7.5, 0.0, -1.5)).with_yaw(yaw);
    builder.add_obstacle(ObstacleShape::Pyramid, Vec3::splat(6.0), "stone", "white", pyramid_base);
}

/// Shows a fountain of staggered bursts, so that particles of every age are visible at once.
fn particles(builder: &mut ExhibitBuilder<'_>) {
    const BURST_COUNT: u32 = 12;
    const PARTICLES_PER_BURST: u32 = 50;

    // Particles are blended additively, so they would not show against the sun.
    builder.set_default(param::SKY_SUN_SIZE, 0.0);
    let lifetime = builder.scene.look.read(param::PARTICLES_LIFETIME);
    for index in 0..BURST_COUNT {
        let head_start = index as f32 / BURST_COUNT as f32;
        let life_fraction = (builder.sawtooth_wave(f64::from(lifetime)) + head_start).fract();
        let palette = builder.palette_index(if index % 2 == 0 { "ice" } else { "ember" });
        let color = builder.scene.color(palette, PaletteShade::Glow);
        builder.scene.particle_bursts.push(ParticleBurst {
            origin: vec3(0.0, 4.0, 0.0),
            color,
            count: PARTICLES_PER_BURST,
            seed: index * PARTICLES_PER_BURST,
            age: life_fraction * lifetime,
            spread_scale: 14.0,
            lifetime_scale: 1.0,
            hollowness: 0.0,
        });
    }
}

/// Looks up at the sky, with no mountains in the way.
fn sky(builder: &mut ExhibitBuilder<'_>) {
    builder.set_default(param::MOUNTAINS_HEIGHT, 0.0);
    builder.set_camera(vec3(0.0, 3.0, 0.0), vec3(0.0, 5.5, -10.0));
}

/// Flies down the track, so that the mountains scroll past.
fn mountains(builder: &mut ExhibitBuilder<'_>) {
    const UNITS_PER_SECOND: f64 = 30.0;

    builder.scene.track = SceneTrack::straight(builder.seconds * UNITS_PER_SECOND);
    builder.set_camera(vec3(0.0, 14.0, 0.0), vec3(0.0, 14.0, -10.0));
}

/// Shows a glass ball that drifts from side to side in front of a busy scene.
fn refraction(builder: &mut ExhibitBuilder<'_>) {
    builder.add_sample_track();
    let center = vec3(0.8 * builder.sine_wave(7.0), 5.0, 2.5);
    builder.add_sphere("glass", "white", center, 2.0);
}

/// Shows blended objects over dark and pale slabs, which each blend mode changes differently.
fn blend(builder: &mut ExhibitBuilder<'_>) {
    /// The slabs are lightened by steady hit flashes of these strengths, from left to right.
    const SLAB_FLASHES: [f32; 11] = [0.0, 0.3, 0.0, 0.55, 0.0, 0.3, 0.0, 0.55, 0.0, 0.3, 0.0];
    const MIDDLE_SLAB: f32 = (SLAB_FLASHES.len() / 2) as f32;
    const SLAB_SPACING: f32 = 2.3;
    const SLAB_SIZE: Vec3 = vec3(2.0, 6.5, 0.5);

    for (index, flash) in SLAB_FLASHES.into_iter().enumerate() {
        let base = Pose::at(vec3((index as f32 - MIDDLE_SLAB) * SLAB_SPACING, 0.0, -4.5));
        builder.add_obstacle(ObstacleShape::Box, SLAB_SIZE, "plain", "neutral", base).flash = flash;
    }

    let style = MeshStyle::Blend(BlendSettings::from_look(&builder.scene.look));
    let yaw = 0.6 + 0.4 * builder.sine_wave(9.0);
    builder.add_sphere("plain", "ice", SUBJECT_POSITION, 2.3).style = style;
    let left_pose = Pose::at(vec3(-5.8, 3.4, 0.0)).with_scale(2.4).with_yaw(yaw);
    builder.add_model("gunner", "ember", left_pose).style = style;
    let right_pose = Pose::at(vec3(5.8, 3.4, 0.0)).with_scale(2.3).with_yaw(-yaw);
    builder.add_model("core", "neutral", right_pose).style = style;
}
