//! The toolkit that exhibits are written with: it places the camera, sets parameters, adds objects
//! by name and provides waves to animate them with.

use std::f32::consts::TAU;

use glam::{Affine3A, Quat, Vec3, vec3};

use crate::content::effects::param::{self, Param, ParamType};
use crate::content::format::ObstacleShape;
use crate::content::{AssetLibrary, Look, ObstacleGeometry, Theme};
use crate::view::scene::{Camera, MeshInstance, MeshSource, Scene};

/// The band of an arch or a ring is as thick as its shorter side divided by this.
const OBSTACLE_SIZE_PER_THICKNESS: f64 = 7.0;

/// Where an object stands in an exhibit.
#[derive(Clone, Copy)]
pub struct Pose {
    position: Vec3,
    yaw_radians: f32,
    scale: f32,
}

impl Pose {
    /// Returns a pose with no rotation or scaling.
    pub fn at(position: Vec3) -> Self {
        Self { position, yaw_radians: 0.0, scale: 1.0 }
    }

    pub fn with_yaw(self, yaw_radians: f32) -> Self {
        Self { yaw_radians, ..self }
    }

    pub fn with_scale(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    fn transform(self) -> Affine3A {
        let rotation = Quat::from_rotation_y(self.yaw_radians);
        Affine3A::from_scale_rotation_translation(Vec3::splat(self.scale), rotation, self.position)
    }
}

/// An exhibit's scene while it is being built. Each method that adds one mesh returns it, so that
/// the caller can adjust it.
pub struct ExhibitBuilder<'a> {
    pub scene: Scene,
    pub library: &'a AssetLibrary,
    pub theme: &'a Theme,
    /// The parameter values that the exhibit must leave as they are.
    pub overrides: &'a Look,
    /// The time that the scene shows.
    pub seconds: f64,
}

impl ExhibitBuilder<'_> {
    /// Gives a parameter the value that suits the exhibit, unless the user has overridden it.
    pub fn set_default<T: ParamType>(&mut self, param: Param<T>, value: T) {
        if self.overrides.get(param.key).is_none() {
            self.scene.look.write(param, value);
        }
    }

    /// Sets the direction towards the light, unless the user has overridden it.
    pub fn set_light_direction(&mut self, direction: Vec3) {
        self.set_default(param::GLOBAL_LIGHT, direction);
    }

    /// Removes the fresnel rim, for exhibits in which its glow would hide the effect on show.
    pub fn disable_fresnel_rim(&mut self) {
        self.set_default(param::FRESNEL_STRENGTH, 0.0);
    }

    pub fn set_camera(&mut self, eye: Vec3, target: Vec3) {
        self.scene.camera = Camera::looking_at(eye, target, self.scene.camera.aspect);
    }

    /// Returns a value that rises from 0 to 1 over each period, and then jumps back.
    pub fn sawtooth_wave(&self, period_seconds: f64) -> f32 {
        (self.seconds / period_seconds).rem_euclid(1.0) as f32
    }

    /// Returns a value that starts at 0 and swings between -1 and 1.
    pub fn sine_wave(&self, period_seconds: f64) -> f32 {
        (self.sawtooth_wave(period_seconds) * TAU).sin()
    }

    pub fn palette_index(&self, name: &str) -> usize {
        self.theme.palettes.builtin_index(name)
    }

    pub fn preset_index(&self, name: &str) -> usize {
        self.library.presets.builtin_index(name)
    }

    pub fn add_model(&mut self, model: &str, palette: &str, pose: Pose) -> &mut MeshInstance {
        let source = MeshSource::Model(self.library.models.builtin_index(model));
        self.add_mesh(source, None, palette, pose)
    }

    pub fn add_sphere(
        &mut self,
        preset: &str,
        palette: &str,
        center: Vec3,
        radius: f32,
    ) -> &mut MeshInstance {
        let pose = Pose::at(center).with_scale(radius);
        self.add_mesh(MeshSource::Sphere, Some(preset), palette, pose)
    }

    /// Adds an obstacle with the middle of its underside at the position of `base`.
    pub fn add_obstacle(
        &mut self,
        shape: ObstacleShape,
        size: Vec3,
        preset: &str,
        palette: &str,
        base: Pose,
    ) -> &mut MeshInstance {
        let thickness = f64::from(size.x.min(size.y)) / OBSTACLE_SIZE_PER_THICKNESS;
        let geometry = ObstacleGeometry { shape, size: size.as_dvec3(), thickness };
        let center = Pose { position: base.position + Vec3::Y * size.y / 2.0, ..base };
        self.add_mesh(MeshSource::Obstacle(geometry), Some(preset), palette, center)
    }

    fn add_mesh(
        &mut self,
        source: MeshSource,
        preset: Option<&str>,
        palette: &str,
        pose: Pose,
    ) -> &mut MeshInstance {
        let mesh = MeshInstance {
            preset: preset.map(|name| self.preset_index(name)),
            ..MeshInstance::new(source, pose.transform(), self.palette_index(palette))
        };
        self.scene.meshes.push_mut(mesh)
    }

    /// Adds a typical moment of play, and points the camera at it: the ship and an enemy between
    /// two rows of posts. It is the exhibit for the effects that cover a whole scene.
    pub fn add_sample_track(&mut self) {
        const POSTS_PER_SIDE: u32 = 9;
        const FIRST_POST_Z: f32 = -14.0;
        const POST_SPACING: f32 = 26.0;
        const POST_SIZE: Vec3 = vec3(2.5, 9.0, 2.5);

        self.set_camera(vec3(0.0, 5.0, 9.0), vec3(0.0, 4.4, 0.0));
        for index in 0..POSTS_PER_SIDE {
            let z = FIRST_POST_Z - POST_SPACING * index as f32;
            for side in [-1.0, 1.0] {
                let base = Pose::at(vec3(side * 11.0, 0.0, z));
                self.add_obstacle(ObstacleShape::Box, POST_SIZE, "panel", "neutral", base);
            }
        }

        let ship_pose = Pose::at(vec3(-2.2, 2.9, 2.5)).with_scale(1.15).with_yaw(-0.3);
        let ship = self.add_model("ship", "ice", ship_pose);
        ship.transform *= Affine3A::from_rotation_z(-0.3);
        let enemy_pose = Pose::at(vec3(4.6, 4.6, -5.0)).with_scale(2.0).with_yaw(-0.2);
        self.add_model("gunner", "ember", enemy_pose);
    }
}
