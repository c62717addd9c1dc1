//! The description of one frame that is handed to the renderer: a camera, shader parameters and
//! lists of things to draw. It is plain data, and holds no GPU resources.
//!
//! Things are placed in *track space*, as if the track were straight: +x is right, +y is up from
//! its floor, and +z points back along it. The ship is at z = 0. The renderer bends them onto the
//! track.
//!
//! That takes them to *scene space*, which the camera is in. It has the world's axes, with the
//! ground at y = 0, but its origin moves along under the ship, so that coordinates stay small. On a
//! straight track the two spaces are the same.

mod camera;
mod mesh;
mod quads;
mod shards;
mod terrain;
mod track;

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Vec2, Vec3};

pub use camera::Camera;
pub use mesh::{BlendMode, BlendSettings, MeshAnchor, MeshInstance, MeshSource, MeshStyle};
pub use quads::{Glow, GlowQuad, GlowShape, ParticleBurst, Sprite, SpriteIcon};
pub use shards::{Shard, shard_centers};
pub use terrain::{TerrainPart, TerrainSegment};
pub use track::{SceneTrack, TrackCurve};

use crate::content::effects::param;
use crate::content::format::{Color, Palette, PaletteShade, SHADE_COUNT, SurfacePreset};
use crate::content::model::Model;
use crate::content::surface_shader::SurfaceShader;
use crate::content::{Catalog, Look};

/// Shaders get the time as an `f32`, so it wraps round to 0 here, before it loses precision.
pub const TIME_WRAP_SECONDS: f64 = 600.0;
/// The beat that shaders get wraps round to 0 here, for the same reason.
const BEAT_WRAP: f64 = 64.0;

/// Everything that the renderer needs to draw one frame.
#[derive(Clone, Debug)]
pub struct Scene {
    pub camera: Camera,
    /// The camera's position in track space.
    pub track_eye: Vec3,
    pub frame: FrameState,
    /// The value of every shader parameter that a level or a theme can set.
    pub look: Look,
    /// The colours of each palette. Every `palette` field in the scene is an index into this.
    pub palettes: Vec<[Color; SHADE_COUNT]>,
    /// The materials that meshes can use. Every `preset` field in the scene is an index into this.
    pub presets: Vec<SurfacePreset>,
    /// The level's own shaders, by the index of the preset that each colours.
    pub surface_shaders: BTreeMap<usize, Arc<SurfaceShader>>,
    /// Every `model` field in the scene is an index into this.
    pub models: Arc<Catalog<Arc<Model>>>,
    pub track: SceneTrack,
    pub has_sky: bool,
    pub has_ground: bool,
    pub meshes: Vec<MeshInstance>,
    /// The glows that are in the air.
    pub glows: Vec<Glow>,
    /// The glows that lie on the floor, under everything else.
    pub decals: Vec<Glow>,
    pub sprites: Vec<Sprite>,
    pub particle_bursts: Vec<ParticleBurst>,
}

impl Scene {
    /// Returns a scene with nothing in it but the sky and the ground.
    pub fn new(
        camera: Camera,
        look: Look,
        palettes: &Catalog<Palette>,
        presets: &Catalog<SurfacePreset>,
        models: &Arc<Catalog<Arc<Model>>>,
    ) -> Self {
        Self {
            camera,
            track_eye: camera.eye,
            frame: FrameState::default(),
            look,
            palettes: palettes.values().map(Palette::shade_colors).collect(),
            presets: presets.values().cloned().collect(),
            surface_shaders: BTreeMap::new(),
            models: models.clone(),
            track: SceneTrack::straight(0.0),
            has_sky: true,
            has_ground: true,
            meshes: Vec::new(),
            glows: Vec::new(),
            decals: Vec::new(),
            sprites: Vec::new(),
            particle_bursts: Vec::new(),
        }
    }

    /// Sets the time and the beat that animate the shaders.
    pub fn set_clocks(&mut self, seconds: f64, beat: f64) {
        self.frame.seconds = seconds.rem_euclid(TIME_WRAP_SECONDS) as f32;
        self.frame.beat = beat.rem_euclid(BEAT_WRAP) as f32;
    }

    /// Takes `fraction` of the light out of the sky, the sun and the fog.
    pub fn dim_backdrop(&mut self, fraction: f32) {
        self.dim_sun(fraction);
        for color in [param::SKY_MIDDLE_COLOR, param::SKY_HORIZON_COLOR, param::FOG_COLOR] {
            self.look.write(color, dimmed(self.look.read(color), fraction));
        }
    }

    pub fn dim_sun(&mut self, fraction: f32) {
        for color in [param::SKY_SUN_TOP_COLOR, param::SKY_SUN_BOTTOM_COLOR] {
            self.look.write(color, dimmed(self.look.read(color), fraction));
        }
    }

    /// Returns where a point of track space is in the frame, as [`Camera::project`] does.
    pub fn project(&self, point: Vec3) -> Option<Vec2> {
        self.camera.project(self.track.curve.to_scene(point))
    }

    /// Returns a pixel's size at a point of track space, as [`Camera::pixel_size_at`] does.
    pub fn pixel_size_at(&self, point: Vec3) -> f32 {
        self.camera.pixel_size_at(self.track.curve.to_scene(point))
    }

    /// Returns the opacity for a short label at a point of the frame, where (0, 0) is the top left
    /// and (1, 1) is the bottom right. The label gives way to the ship and to any shot behind it.
    /// `half_size` is half of its width and height, as fractions of the frame's height.
    pub fn label_opacity(&self, position: Vec2, half_size: Vec2) -> f32 {
        /// A label is fully opaque this far from everything, in the same units.
        const FADE_DISTANCE: f32 = 0.025;
        const SHIP_RADIUS: f32 = 1.2;

        let shots = self.sprites.iter().filter(|sprite| sprite.icon != SpriteIcon::LockOn);
        let bodies = shots.map(|shot| (shot.center, shot.radius));
        let gaps = bodies.chain([(self.frame.ship_position, SHIP_RADIUS)]).filter_map(|body| {
            let (center, radius) = body;
            let in_frame = self.project(center)?;
            let offset = Vec2::new(in_frame.x, 1.0 - in_frame.y) - position;
            let outside = (offset * Vec2::new(self.camera.aspect, 1.0)).abs() - half_size;
            let radius = radius / self.pixel_size_at(center) / Camera::REFERENCE_HEIGHT_PIXELS;
            Some(outside.max(Vec2::ZERO).length() - radius)
        });
        super::smoothstep(0.0, FADE_DISTANCE, gaps.fold(f32::MAX, f32::min))
    }

    /// Returns how far along the track `z` is from the camera, which is what things are sorted by.
    pub fn depth_at(&self, z: f32) -> f32 {
        (self.track_eye.z - z).abs()
    }

    /// Returns one colour of the palette with the index `palette`.
    pub fn color(&self, palette: usize, shade: PaletteShade) -> Vec3 {
        self.palettes[palette][shade as usize].0
    }
}

/// Returns `color` with `fraction` of its light taken out. Dimming turns yellow to brown, so a warm
/// colour loses more of its green than of the rest. It turns white to grey, so any other colour
/// keeps more of its blue.
fn dimmed(color: Vec3, fraction: f32) -> Vec3 {
    const WARM_EXPONENTS: Vec3 = Vec3::new(0.75, 2.4, 0.75);
    const COOL_EXPONENTS: Vec3 = Vec3::new(1.5, 1.6, 0.8);

    let warmth = super::smoothstep(0.1, 0.4, color.x - color.z)
        * super::smoothstep(-0.05, 0.05, color.x - color.y);
    let exponents = COOL_EXPONENTS.lerp(WARM_EXPONENTS, warmth).to_array();
    color * Vec3::from(exponents.map(|power| libm::powf(1.0 - fraction, power)))
}

/// The shader inputs that come from the state of the game. No level or theme can set them.
#[derive(Clone, Copy, Debug)]
pub struct FrameState {
    /// The game time, wrapped at [`TIME_WRAP_SECONDS`].
    pub seconds: f32,
    /// The beat of the music, wrapped at [`BEAT_WRAP`].
    pub beat: f32,
    pub ship_position: Vec3,
    /// How far the ship flies in one tick. The grid is blurred along the track by this much.
    pub distance_per_tick: f32,
    /// Multiplies the ranges of fog and detail. It grows with speed, so that threats show in time.
    pub range_scale: f32,
    pub exhaust: Option<ExhaustHaze>,
    pub shock_wave: Option<ShockWave>,
}

impl Default for FrameState {
    fn default() -> Self {
        Self {
            seconds: 0.0,
            beat: 0.0,
            ship_position: Vec3::ZERO,
            distance_per_tick: 0.0,
            range_scale: 1.0,
            exhaust: None,
            shock_wave: None,
        }
    }
}

/// The patch of the frame that shimmers behind the ship's engines.
#[derive(Clone, Copy, Debug)]
pub struct ExhaustHaze {
    /// The centre in the frame, where (0, 0) is the bottom left and (1, 1) is the top right.
    pub center: Vec2,
    /// The radius, as a fraction of the frame's height.
    pub radius: f32,
}

/// A ring of distortion that spreads across the frame from an explosion.
#[derive(Clone, Copy, Debug)]
pub struct ShockWave {
    /// The centre in the frame, where (0, 0) is the bottom left and (1, 1) is the top right.
    pub center: Vec2,
    /// How far the wave has spread, from 0 when it starts to 1 when it has died out.
    pub progress: f32,
}
