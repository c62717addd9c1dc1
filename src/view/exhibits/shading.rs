//! The exhibits for the effects that light and shade surfaces. Most of them turn off the fresnel
//! rim and the other kinds of shading, which would hide the one on show.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{Quat, Vec3, vec3};

use super::builder::{ExhibitBuilder, Pose};
use super::{BuildFn, SUBJECT_POSITION};
use crate::content::effects::param::{self, Param};
use crate::content::format::ObstacleShape;

/// Returns the function that builds the exhibit for `effect`, if it is in this module.
pub fn find_exhibit(effect: &str) -> Option<BuildFn> {
    Some(match effect {
        "view-shading" => view_shading,
        "colored-shadow" => colored_shadow,
        "shadow-rim" => shadow_rim,
        "distance-detail" => distance_detail,
        "vertex-ao" => vertex_ambient_occlusion,
        "matte" => matte,
        "metal" => metal,
        _ => return None,
    })
}

/// Orbits the camera, so that it looks towards, across and away from the light in turn.
fn view_shading(builder: &mut ExhibitBuilder<'_>) {
    let orbit = Quat::from_rotation_y(TAU * builder.sawtooth_wave(12.0));
    builder.set_camera(orbit * vec3(0.0, 4.5, 13.0), SUBJECT_POSITION);
    builder.disable_fresnel_rim();
    builder.set_default(param::COLORED_SHADOW_STRENGTH, 0.0);
    builder.set_default(param::SHADOW_RIM_STRENGTH, 0.0);

    builder.add_sphere("plain", "white", SUBJECT_POSITION, 2.9);
    for (palette, x) in [("ice", -6.0), ("ember", 6.0)] {
        let base = Pose::at(vec3(x, 0.0, 0.0)).with_yaw(0.6);
        builder.add_obstacle(ObstacleShape::Pyramid, Vec3::splat(4.0), "plain", palette, base);
    }
}

/// Shows objects that cast shadows on the ground and on each other, under a moving light.
fn colored_shadow(builder: &mut ExhibitBuilder<'_>) {
    builder.set_camera(vec3(0.0, 6.5, 12.0), vec3(0.0, 2.2, 0.0));
    builder.set_light_direction(vec3(0.35 + 0.2 * builder.sine_wave(10.0), 0.75, -0.5));
    // Shadows use the overlay blend, which does nothing to black, so the ground is made paler.
    builder.set_default(param::GRID_BACKGROUND_COLOR, vec3(0.42, 0.3, 0.56));
    builder.set_default(param::GRID_REFLECTION, 0.0);
    builder.disable_fresnel_rim();
    builder.set_default(param::VIEW_SHADING_CONTRAST, 0.0);
    builder.set_default(param::SHADOW_RIM_STRENGTH, 0.0);

    builder.add_sphere("plain", "white", vec3(0.0, 2.2, 0.5), 2.2);
    let ring_base = Pose::at(vec3(1.8, 4.0, -3.0));
    builder.add_obstacle(ObstacleShape::Ring, vec3(4.5, 4.5, 0.8), "plain", "neutral", ring_base);
    let box_base = Pose::at(vec3(-7.0, 0.0, -2.0)).with_yaw(0.3);
    builder.add_obstacle(ObstacleShape::Box, vec3(3.0, 5.0, 2.0), "plain", "ice", box_base);
    let pyramid_size = vec3(4.5, 6.0, 4.5);
    let pyramid_base = Pose::at(vec3(8.0, 0.0, -2.0)).with_yaw(0.3);
    builder.add_obstacle(ObstacleShape::Pyramid, pyramid_size, "plain", "ember", pyramid_base);
}

/// Lights the objects from the right, so that each turns both a lit and a dark side to the camera.
fn shadow_rim(builder: &mut ExhibitBuilder<'_>) {
    builder.set_light_direction(vec3(1.0, 0.3, 0.0));
    builder.disable_fresnel_rim();

    builder.add_sphere("plain", "white", SUBJECT_POSITION, 2.9);
    let pillar_base = Pose::at(vec3(-7.5, 0.0, -5.0));
    builder.add_obstacle(ObstacleShape::Pillar, vec3(3.4, 6.0, 3.4), "plain", "white", pillar_base);
    let rock_yaw = 0.4 * builder.sine_wave(12.0);
    let rock_pose = Pose::at(vec3(9.0, 0.0, -6.0)).with_scale(0.55).with_yaw(rock_yaw);
    builder.add_model("rock", "white", rock_pose);
}

/// Flies between two endless rows of towers, which gain detail as they come closer.
fn distance_detail(builder: &mut ExhibitBuilder<'_>) {
    const TOWERS_PER_SIDE: u32 = 10;
    const TOWER_SPACING: f32 = 45.0;
    const FIRST_TOWER_DISTANCE: f32 = 30.0;

    builder.set_camera(vec3(0.0, 14.0, 9.0), vec3(0.0, 14.0, 0.0));
    // The towers move by one spacing in each period, so the animation loops without a jump.
    let scroll = builder.sawtooth_wave(3.0) * TOWER_SPACING;
    for index in 0..TOWERS_PER_SIDE {
        let z = scroll - TOWER_SPACING * index as f32 - FIRST_TOWER_DISTANCE;
        for side in [-1.0, 1.0] {
            builder.add_model("tower", "neutral", Pose::at(vec3(side * 48.0, 0.0, z)));
        }
    }
}

/// Shows an untextured building with many corners, under nearly flat light.
fn vertex_ambient_occlusion(builder: &mut ExhibitBuilder<'_>) {
    builder.set_camera(vec3(0.0, 5.0, 13.0), SUBJECT_POSITION);
    builder.set_light_direction(vec3(0.3, 0.7, 0.65));
    builder.disable_fresnel_rim();
    builder.set_default(param::COLORED_SHADOW_STRENGTH, 0.0);
    builder.set_default(param::SHADOW_RIM_STRENGTH, 0.0);
    builder.set_default(param::VIEW_SHADING_CONTRAST, 0.1);

    let plain_preset = builder.preset_index("plain");
    let pose = Pose::at(Vec3::ZERO).with_scale(0.55).with_yaw(0.3 * builder.sine_wave(12.0));
    builder.add_model("temple", "ice", pose).preset = Some(plain_preset);
}

fn matte(builder: &mut ExhibitBuilder<'_>) {
    compare_presets(builder, param::MATTE_PRESET, &["cloth", "wood", "grass", "panel"]);
}

fn metal(builder: &mut ExhibitBuilder<'_>) {
    compare_presets(builder, param::METAL_PRESET, &["gold", "hull"]);
}

/// Shows a large sphere in the material that `preset_param` names, with a small sphere beside it
/// for each of `other_presets`. The small ones alternate left and right, working outwards.
fn compare_presets(
    builder: &mut ExhibitBuilder<'_>,
    preset_param: Param<Arc<str>>,
    other_presets: &[&str],
) {
    const INNERMOST_X: f32 = 4.7;
    const SPACING: f32 = 3.6;

    builder.set_light_direction(vec3(0.6, 0.65, 0.1));
    builder.disable_fresnel_rim();
    builder.set_default(param::VIEW_SHADING_CONTRAST, 0.0);

    let main_preset = builder.scene.look.read(preset_param);
    builder.add_sphere(&main_preset, "white", SUBJECT_POSITION, 2.6);
    for (index, preset) in other_presets.iter().enumerate() {
        let side = if index % 2 == 0 { -1.0 } else { 1.0 };
        let x = side * (INNERMOST_X + SPACING * (index / 2) as f32);
        builder.add_sphere(preset, "white", vec3(x, 1.8, 0.0), 1.6);
    }
}
