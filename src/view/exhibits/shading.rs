//! The exhibits of the stylised shading. None has a fresnel rim, which would hide it.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{Quat, Vec3, vec3};

use super::{ExhibitBuilder, SUBJECT_POSITION};
use crate::content::effects::param::{self, Param};
use crate::content::format::ObstacleShape;

/// Says whether `effect` is one of these.
pub fn build_exhibit(effect: &str, stage: &mut ExhibitBuilder<'_>) -> bool {
    match effect {
        "view-shading" => view_shading(stage),
        "colored-shadow" => colored_shadow(stage),
        "shadow-rim" => shadow_rim(stage),
        "distance-detail" => {
            distance_detail(stage);
            return true;
        }
        "vertex-ao" => vertex_ao(stage),
        "matte" => presets(stage, param::MATTE_PRESET, &["cloth", "wood", "grass", "panel"]),
        "metal" => presets(stage, param::METAL_PRESET, &["gold", "hull"]),
        _ => return false,
    }
    stage.disable_fresnel_rim();
    true
}

/// The camera circles, so that it looks towards, across and away from the light.
fn view_shading(stage: &mut ExhibitBuilder<'_>) {
    stage.set_camera(
        Quat::from_rotation_y(TAU * stage.sawtooth(12.0)) * vec3(0.0, 4.5, 13.0),
        SUBJECT_POSITION,
    );
    stage.set_default(param::COLORED_SHADOW_STRENGTH, 0.0);
    stage.set_default(param::SHADOW_RIM_STRENGTH, 0.0);
    stage.add_sphere("plain", "white", SUBJECT_POSITION, 2.9);
    for side in [-1.0, 1.0] {
        stage.add_plain_obstacle(
            ObstacleShape::Pyramid,
            Vec3::splat(4.0),
            if side < 0.0 { "ice" } else { "ember" },
            vec3(side * 6.0, 0.0, 0.0),
            0.6,
        );
    }
}

fn colored_shadow(stage: &mut ExhibitBuilder<'_>) {
    stage.set_camera(vec3(0.0, 6.5, 12.0), vec3(0.0, 2.2, 0.0));
    stage.set_light_direction(vec3(0.35 + 0.2 * stage.sine_wave(10.0), 0.75, -0.5));
    // An overlay shows nothing on black.
    stage.set_default(param::GRID_BACKGROUND_COLOR, vec3(0.42, 0.3, 0.56));
    stage.set_default(param::GRID_REFLECTION, 0.0);
    stage.set_default(param::VIEW_SHADING_CONTRAST, 0.0);
    stage.set_default(param::SHADOW_RIM_STRENGTH, 0.0);
    stage.add_sphere("plain", "white", vec3(0.0, 2.2, 0.5), 2.2);
    stage.add_plain_obstacle(
        ObstacleShape::Ring,
        vec3(4.5, 4.5, 0.8),
        "neutral",
        vec3(1.8, 4.0, -3.0),
        0.0,
    );
    stage.add_plain_obstacle(
        ObstacleShape::Box,
        vec3(3.0, 5.0, 2.0),
        "ice",
        vec3(-7.0, 0.0, -2.0),
        0.3,
    );
    stage.add_plain_obstacle(
        ObstacleShape::Pyramid,
        vec3(4.5, 6.0, 4.5),
        "ember",
        vec3(8.0, 0.0, -2.0),
        0.3,
    );
}

/// Lit from the right.
fn shadow_rim(stage: &mut ExhibitBuilder<'_>) {
    stage.set_light_direction(vec3(1.0, 0.3, 0.0));
    stage.add_sphere("plain", "white", SUBJECT_POSITION, 2.9);
    stage.add_plain_obstacle(
        ObstacleShape::Pillar,
        vec3(3.4, 6.0, 3.4),
        "white",
        vec3(-7.5, 0.0, -5.0),
        0.0,
    );
    stage.add_model("rock", "white", vec3(9.0, 0.0, -6.0), 0.55, 0.4 * stage.sine_wave(12.0));
}

fn distance_detail(stage: &mut ExhibitBuilder<'_>) {
    stage.set_camera(vec3(0.0, 14.0, 9.0), vec3(0.0, 14.0, 0.0));
    let flown = stage.sawtooth(3.0) * 45.0;
    for row in 0..10 {
        for side in [-1.0, 1.0] {
            stage.add_model(
                "tower",
                "neutral",
                vec3(side * 48.0, 0.0, flown - 45.0 * row as f32 - 30.0),
                1.0,
                0.0,
            );
        }
    }
}

fn vertex_ao(stage: &mut ExhibitBuilder<'_>) {
    stage.set_light_direction(vec3(0.3, 0.7, 0.65));
    stage.set_default(param::COLORED_SHADOW_STRENGTH, 0.0);
    stage.set_default(param::SHADOW_RIM_STRENGTH, 0.0);
    stage.set_default(param::VIEW_SHADING_CONTRAST, 0.1);
    stage.set_camera(vec3(0.0, 5.0, 13.0), SUBJECT_POSITION);
    let plain = Some(stage.library.presets.builtin_index("plain"));
    stage.add_model("temple", "ice", Vec3::ZERO, 0.55, 0.3 * stage.sine_wave(12.0)).preset = plain;
}

/// The preset that `subject` names, between some `others`.
fn presets(stage: &mut ExhibitBuilder<'_>, subject: Param<Arc<str>>, others: &[&str]) {
    stage.set_light_direction(vec3(0.6, 0.65, 0.1));
    stage.set_default(param::VIEW_SHADING_CONTRAST, 0.0);
    let chosen = stage.scene.look.read(subject);
    stage.add_sphere(&chosen, "white", SUBJECT_POSITION, 2.6);
    for (index, preset) in others.iter().enumerate() {
        let (side, rank) = (if index % 2 == 0 { -1.0 } else { 1.0 }, (index / 2) as f32);
        stage.add_sphere(preset, "white", vec3(side * (4.7 + 3.6 * rank), 1.8, 0.0), 1.6);
    }
}
