//! The benchmark's heavy scene.

use glam::{Affine3A, Quat, Vec3, dvec3, vec3};

use crate::content::format::{Shade, Shape};
use crate::content::{Form, Library};
use crate::view::dice;
use crate::view::scene::{Burst, Camera, Figure, Scene, Solid};

const PARTICLES_IN_A_BURST: u32 = 100;

/// `objects` obstacles in rows that are all in sight, each with its own flash, dissolve and
/// palette, under `particles` particles.
pub fn stress_scene(
    library: &Library,
    objects: u32,
    particles: u32,
    seconds: f64,
    aspect: f32,
) -> Scene {
    let theme = &library.themes[library.themes.index("sunset")];
    let camera = Camera::looking_at(vec3(0.0, 42.0, 14.0), vec3(0.0, 0.0, -40.0), aspect);
    let mut scene = Scene::new(camera, theme.look.clone(), &theme.palettes, &library.presets);
    scene.set_clocks(seconds, seconds * 2.0);
    let phase = |seed: u32| (f64::from(dice(seed)) + seconds).fract() as f32;

    for index in 0..objects {
        let shape = [Shape::Box, Shape::Pyramid, Shape::Diamond][index as usize % 3];
        let place = vec3((index % 50) as f32 * 2.0 - 49.0, 1.0, (index / 50) as f32 * -2.6 - 22.0);
        let transform =
            Affine3A::from_rotation_translation(Quat::from_rotation_y(dice(index) * 6.0), place);
        let figure = Figure::Form(Form { shape, size: dvec3(1.2, 1.6, 1.2), thickness: 0.0 });
        scene.solids.push(Solid {
            preset: Some(library.presets.index(["panel", "hull"][index as usize % 2])),
            flash: phase(index).powi(8),
            dissolve: phase(!index) * 0.6,
            ..Solid::new(figure, transform, index as usize % scene.palettes.len())
        });
    }
    for index in 0..particles / PARTICLES_IN_A_BURST {
        let origin = vec3(dice(index) * 80.0 - 40.0, 14.0, dice(!index) * -70.0 - 20.0);
        let color =
            scene.color(index as usize % scene.palettes.len(), Shade::Glow).max(Vec3::splat(0.1));
        // Young enough that every one is still alive.
        let age = phase(index) * 0.39;
        scene.bursts.push(Burst {
            origin,
            color,
            count: PARTICLES_IN_A_BURST,
            seed: index * 19,
            age,
            force: 14.0,
            life: 1.0,
        });
    }
    scene
}
