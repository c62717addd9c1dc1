//! A scene with any number of obstacles and particles, which the frame benchmark draws to measure
//! the renderer under load.

use glam::{Affine3A, Quat, Vec3, dvec3, vec3};

use super::BEATS_PER_SECOND;
use crate::content::format::{ObstacleShape, PaletteShade};
use crate::content::{AssetLibrary, ObstacleGeometry};
use crate::view::hash01;
use crate::view::scene::{Camera, MeshInstance, MeshSource, ParticleBurst, Scene};

const SHAPES: [ObstacleShape; 3] =
    [ObstacleShape::Box, ObstacleShape::Pyramid, ObstacleShape::Diamond];
const PRESETS: [&str; 2] = ["panel", "hull"];
const OBSTACLES_PER_ROW: u32 = 50;
const FIRST_OBSTACLE_POSITION: Vec3 = vec3(-49.0, 1.0, -22.0);
const COLUMN_SPACING: f32 = 2.0;
const ROW_SPACING: f32 = 2.6;
const MAX_YAW_RADIANS: f32 = 6.0;
const MAX_DISSOLVE: f32 = 0.6;

const PARTICLES_PER_BURST: u32 = 100;
/// With the default lifetime, no particle dies younger than this, so all of them are drawn.
const MAX_BURST_AGE_SECONDS: f32 = 0.39;
/// The seeds of consecutive bursts differ by this arbitrary step, so the bursts look different.
const BURST_SEED_STEP: u32 = 19;

/// Builds rows of obstacles, seen from above, under a cloud of particles. The obstacles differ in
/// flash, dissolve and palette, to check that such differences do not cost extra draw calls.
pub fn stress_scene(
    library: &AssetLibrary,
    obstacle_count: u32,
    particle_count: u32,
    seconds: f64,
    aspect: f32,
) -> Scene {
    let theme = &library.themes[library.themes.builtin_index("sunset")];
    let camera = Camera::looking_at(vec3(0.0, 42.0, 14.0), vec3(0.0, 0.0, -40.0), aspect);
    let mut scene =
        Scene::new(camera, theme.look.clone(), &theme.palettes, &library.presets, &library.models);
    scene.set_clocks(seconds, seconds * BEATS_PER_SECOND);
    for index in 0..obstacle_count {
        add_obstacle(&mut scene, library, index, seconds);
    }
    for index in 0..particle_count / PARTICLES_PER_BURST {
        add_particle_burst(&mut scene, index, seconds);
    }
    scene
}

fn add_obstacle(scene: &mut Scene, library: &AssetLibrary, index: u32, seconds: f64) {
    let column = (index % OBSTACLES_PER_ROW) as f32;
    let row = (index / OBSTACLES_PER_ROW) as f32;
    let position = FIRST_OBSTACLE_POSITION + vec3(column * COLUMN_SPACING, 0.0, -row * ROW_SPACING);
    let rotation = Quat::from_rotation_y(hash01(index) * MAX_YAW_RADIANS);
    let transform = Affine3A::from_rotation_translation(rotation, position);

    let shape = SHAPES[index as usize % SHAPES.len()];
    let geometry = ObstacleGeometry { shape, size: dvec3(1.2, 1.6, 1.2), thickness: 0.0 };
    let palette = index as usize % scene.palettes.len();
    scene.meshes.push(MeshInstance {
        preset: Some(library.presets.builtin_index(PRESETS[index as usize % PRESETS.len()])),
        // The high power turns the steady ramp into a brief flash.
        flash: looping_ramp(index, seconds).powi(8),
        dissolve: looping_ramp(second_seed(index), seconds) * MAX_DISSOLVE,
        ..MeshInstance::new(MeshSource::Obstacle(geometry), transform, palette)
    });
}

fn add_particle_burst(scene: &mut Scene, index: u32, seconds: f64) {
    /// Particles are blended additively, so black ones would be invisible.
    const DARKEST_COLOR: Vec3 = Vec3::splat(0.1);

    let palette = index as usize % scene.palettes.len();
    let color = scene.color(palette, PaletteShade::Glow).max(DARKEST_COLOR);
    scene.particle_bursts.push(ParticleBurst {
        origin: vec3(hash01(index) * 80.0 - 40.0, 14.0, hash01(second_seed(index)) * -70.0 - 20.0),
        color,
        count: PARTICLES_PER_BURST,
        seed: index * BURST_SEED_STEP,
        age: looping_ramp(index, seconds) * MAX_BURST_AGE_SECONDS,
        spread_scale: 14.0,
        lifetime_scale: 1.0,
        hollowness: 0.0,
    });
}

/// Returns a value that rises from 0 to 1 once a second, with a phase that `seed` picks at random.
fn looping_ramp(seed: u32, seconds: f64) -> f32 {
    (f64::from(hash01(seed)) + seconds).fract() as f32
}

/// Returns another seed for the object with this index, for a second independent random number.
fn second_seed(index: u32) -> u32 {
    !index
}
