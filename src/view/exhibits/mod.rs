//! The gallery's exhibits: a small scene for each effect, made from the time and the look alone.

mod object_effects;
mod shading;
mod stress;

use glam::{Affine3A, Quat, Vec3, vec3};

pub use stress::stress_scene;

use super::scene::{Camera, MeshInstance, MeshSource, Scene};
use crate::content::effects::param::{self, Param, ParamType};
use crate::content::format::ObstacleShape;
use crate::content::{AssetLibrary, Look, ObstacleGeometry, Theme};

/// The parameters that turn off each effect that lies over a whole scene.
const SCENE_WIDE_EFFECTS: [(&str, &[Param<f32>]); 4] = [
    ("fog", &[param::FOG_DENSITY]),
    ("bloom", &[param::BLOOM_STRENGTH]),
    ("heat-haze", &[param::HEAT_HAZE_AMOUNT]),
    (
        "screen",
        &[
            param::SCREEN_VIGNETTE,
            param::SCREEN_GRADE,
            param::SCREEN_ABERRATION,
            param::SCREEN_SCANLINES,
        ],
    ),
];

/// Where most exhibits have their subject.
const SUBJECT_POSITION: Vec3 = vec3(0.0, 3.0, 0.0);

#[derive(Clone)]
pub struct Exhibit {
    /// An effect's id.
    pub effect: String,
    /// The look to start from, and the palettes.
    pub theme: Theme,
    /// Values that hold, even where the exhibit would animate them.
    pub overrides: Look,
    /// Leaves out the sky, the fog, and every effect over the whole frame but the one shown.
    pub is_bare: bool,
}

impl Exhibit {
    /// With `is_on` false, the effect is turned off, for comparison.
    pub fn scene(&self, library: &AssetLibrary, seconds: f64, aspect: f32, is_on: bool) -> Scene {
        let mut held = self.overrides.clone();
        for parameter in
            library.effects.get(&self.effect).iter().flat_map(|effect| &effect.parameters)
        {
            if let Some(off) = parameter.off.clone().filter(|_| !is_on) {
                held.set(&parameter.key, off);
            }
        }
        let mut look = self.theme.look.clone();
        // In play the haze keeps to the engines and the horizon. Over everything, it is one exhibit's.
        look.write(param::HEAT_HAZE_EVERYWHERE, f32::from(self.effect == "heat-haze"));
        for (_, keys) in
            SCENE_WIDE_EFFECTS.iter().filter(|(id, _)| self.is_bare && *id != self.effect)
        {
            keys.iter().for_each(|key| look.write(*key, 0.0));
        }
        look.overlay(&held);

        let camera = Camera::looking_at(vec3(0.0, 4.2, 11.0), SUBJECT_POSITION, aspect);
        let mut scene = Scene::new(camera, look, &self.theme.palettes, &library.presets);
        scene.has_sky = !self.is_bare || ["sky", "mountains"].contains(&self.effect.as_str());
        scene.set_clocks(seconds, seconds * 2.0);
        // There is no ship for things to make way for.
        scene.frame.ship_position = Vec3::Z * 1000.0;
        let mut stage =
            ExhibitBuilder { scene, library, theme: &self.theme, overrides: &held, seconds };
        if !object_effects::build_exhibit(&self.effect, &mut stage)
            && !shading::build_exhibit(&self.effect, &mut stage)
        {
            stage.add_sample_track();
        }
        // A narrow frame loses nothing at its sides. The grid's camera is the same in any frame.
        if self.effect != "grid" {
            stage.scene.camera.tan_half_fov *= (16.0 / 9.0 / aspect).max(1.0);
        }
        stage.scene
    }
}

struct ExhibitBuilder<'a> {
    scene: Scene,
    library: &'a AssetLibrary,
    theme: &'a Theme,
    overrides: &'a Look,
    seconds: f64,
}

impl ExhibitBuilder<'_> {
    /// Gives a parameter the value that suits the exhibit, unless the user has overridden it.
    /// Returns the value that the parameter then has.
    fn set_default<T: ParamType + Copy>(&mut self, param: Param<T>, value: T) -> T {
        if self.overrides.get(param.key).is_none() {
            self.scene.look.write(param, value);
        }
        self.scene.look.read(param)
    }

    fn set_light_direction(&mut self, direction: Vec3) {
        self.set_default(param::GLOBAL_LIGHT, direction);
    }

    /// From 0 to 1, again every `period` seconds.
    fn sawtooth(&self, period: f64) -> f32 {
        (self.seconds / period).rem_euclid(1.0) as f32
    }

    /// From -1 to 1 and back, starting at 0.
    fn sine_wave(&self, period: f64) -> f32 {
        (self.sawtooth(period) * std::f32::consts::TAU).sin()
    }

    fn set_camera(&mut self, eye: Vec3, target: Vec3) {
        self.scene.camera = Camera::looking_at(eye, target, self.scene.camera.aspect);
    }

    fn add_mesh(
        &mut self,
        figure: MeshSource,
        palette: &str,
        at: Vec3,
        scale: f32,
        turn: f32,
    ) -> &mut MeshInstance {
        let transform = Affine3A::from_scale_rotation_translation(
            Vec3::splat(scale),
            Quat::from_rotation_y(turn),
            at,
        );
        self.scene.meshes.push_mut(MeshInstance::new(
            figure,
            transform,
            self.theme.palettes.builtin_index(palette),
        ))
    }

    fn add_model(
        &mut self,
        name: &str,
        palette: &str,
        at: Vec3,
        scale: f32,
        turn: f32,
    ) -> &mut MeshInstance {
        self.add_mesh(
            MeshSource::Model(self.library.models.builtin_index(name)),
            palette,
            at,
            scale,
            turn,
        )
    }

    fn add_sphere(
        &mut self,
        preset: &str,
        palette: &str,
        at: Vec3,
        radius: f32,
    ) -> &mut MeshInstance {
        let preset = Some(self.library.presets.builtin_index(preset));
        let solid = self.add_mesh(MeshSource::Sphere, palette, at, radius, 0.0);
        solid.preset = preset;
        solid
    }

    /// `at` is the middle of its underside.
    fn add_obstacle(
        &mut self,
        shape: ObstacleShape,
        size: Vec3,
        palette: &str,
        at: Vec3,
        turn: f32,
    ) -> &mut MeshInstance {
        let form = ObstacleGeometry {
            shape,
            size: size.as_dvec3(),
            thickness: f64::from(size.x.min(size.y)) / 7.0,
        };
        let preset = Some(self.library.presets.builtin_index("panel"));
        let solid =
            self.add_mesh(MeshSource::Form(form), palette, at + Vec3::Y * size.y / 2.0, 1.0, turn);
        solid.preset = preset;
        solid
    }

    /// An obstacle with no grain, where the light on it is what matters.
    fn add_plain_obstacle(
        &mut self,
        shape: ObstacleShape,
        size: Vec3,
        palette: &str,
        at: Vec3,
        turn: f32,
    ) -> &mut MeshInstance {
        let preset = Some(self.library.presets.builtin_index("plain"));
        let solid = self.add_obstacle(shape, size, palette, at, turn);
        solid.preset = preset;
        solid
    }

    /// Takes away the fresnel rim where it would hide what an exhibit is about.
    fn disable_fresnel_rim(&mut self) {
        self.set_default(param::FRESNEL_STRENGTH, 0.0);
    }

    /// A stretch of track, for the effects that lie over a whole scene.
    fn add_sample_track(&mut self) {
        self.set_camera(vec3(0.0, 5.0, 9.0), vec3(0.0, 4.4, 0.0));
        for row in 0..9 {
            for side in [-1.0, 1.0] {
                let z = -14.0 - 26.0 * row as f32;
                self.add_obstacle(
                    ObstacleShape::Box,
                    vec3(2.5, 9.0, 2.5),
                    "neutral",
                    vec3(side * 11.0, 0.0, z),
                    0.0,
                );
            }
        }
        self.add_model("ship", "ice", vec3(-2.2, 2.9, 2.5), 1.15, -0.3).transform *=
            Affine3A::from_rotation_z(-0.3);
        self.add_model("gunner", "ember", vec3(4.6, 4.6, -5.0), 2.0, -0.2);
    }
}
