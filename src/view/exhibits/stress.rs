//! The benchmark's heavy scene.

use glam::{Affine3A, Quat, Vec3, dvec3, vec3};

use crate::content::format::{ObstacleShape, PaletteShade};
use crate::content::{AssetLibrary, ObstacleGeometry};
use crate::view::hash01;
use crate::view::scene::{Camera, MeshInstance, MeshSource, ParticleBurst, Scene};

const PARTICLES_PER_BURST: u32 = 100;

/// `objects` obstacles in rows that are all in sight, each with its own flash, dissolve and
/// palette, under `particles` particles.
pub fn stress_scene(
    library: &AssetLibrary,
    objects: u32,
    particles: u32,
    seconds: f64,
    aspect: f32,
) -> Scene {
    let theme = &library.themes[library.themes.builtin_index("sunset")];
    let camera = Camera::looking_at(vec3(0.0, 42.0, 14.0), vec3(0.0, 0.0, -40.0), aspect);
    let mut scene = Scene::new(camera, theme.look.clone(), &theme.palettes, &library.presets);
    scene.set_clocks(seconds, seconds * 2.0);
    let phase = |seed: u32| (f64::from(hash01(seed)) + seconds).fract() as f32;

    for index in 0..objects {
        let shape = [ObstacleShape::Box, ObstacleShape::Pyramid, ObstacleShape::Diamond]
            [index as usize % 3];
        let place = vec3((index % 50) as f32 * 2.0 - 49.0, 1.0, (index / 50) as f32 * -2.6 - 22.0);
        let transform =
            Affine3A::from_rotation_translation(Quat::from_rotation_y(hash01(index) * 6.0), place);
        let figure = MeshSource::Form(ObstacleGeometry {
            shape,
            size: dvec3(1.2, 1.6, 1.2),
            thickness: 0.0,
        });
        scene.meshes.push(MeshInstance {
            preset: Some(library.presets.builtin_index(["panel", "hull"][index as usize % 2])),
            flash: phase(index).powi(8),
            dissolve: phase(!index) * 0.6,
            ..MeshInstance::new(figure, transform, index as usize % scene.palettes.len())
        });
    }
    for index in 0..particles / PARTICLES_PER_BURST {
        let origin = vec3(hash01(index) * 80.0 - 40.0, 14.0, hash01(!index) * -70.0 - 20.0);
        let color = scene
            .color(index as usize % scene.palettes.len(), PaletteShade::Glow)
            .max(Vec3::splat(0.1));
        // Young enough that every one is still alive.
        let age = phase(index) * 0.39;
        scene.particle_bursts.push(ParticleBurst {
            origin,
            color,
            count: PARTICLES_PER_BURST,
            seed: index * 19,
            age,
            spread_scale: 14.0,
            lifetime_scale: 1.0,
        });
    }
    scene
}
