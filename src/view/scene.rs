//! One frame as a list of things to draw, in the renderer's terms but with none of its machinery.
//!
//! x is right, y is up and z points at the camera; z = 0 is abreast of the ship.

use glam::{Affine3A, Mat4, Quat, Vec2, Vec3, Vec4, vec2};

use crate::content::effects::param::{self, Param};
use crate::content::format::{Color, Palette, PaletteShade, SHADE_COUNT, SurfacePreset, Team};
use crate::content::{Catalog, Look, ObstacleGeometry};

/// Shaders count in 32-bit floats, so their clocks start again before they lose precision.
pub const TIME_WRAP_SECONDS: f64 = 600.0;
const BEAT_WRAP: f64 = 64.0;

/// What the game tells the shaders about the present frame. No level or theme can set these.
#[derive(Clone, Copy, Debug)]
pub struct FrameState {
    /// Game time, wrapped at [`TIME_WRAP_SECONDS`].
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
    /// From 0 at the bottom left of the frame to 1 at the top right.
    pub center: Vec2,
    /// In heights of the frame.
    pub radius: f32,
}

/// A ring of distortion that spreads across the frame from a blast.
#[derive(Clone, Copy, Debug)]
pub struct ShockWave {
    /// From 0 at the bottom left of the frame to 1 at the top right.
    pub center: Vec2,
    /// From 0 when it starts to 1 when it has died out.
    pub progress: f32,
}

#[derive(Clone, Debug)]
pub struct Scene {
    pub camera: Camera,
    pub frame: FrameState,
    /// The value of every parameter that a level or a theme can set.
    pub look: Look,
    pub palettes: Vec<[Color; SHADE_COUNT]>,
    pub presets: Vec<SurfacePreset>,
    /// Along the track.
    pub distance: f64,
    pub has_sky: bool,
    pub has_ground: bool,
    pub meshes: Vec<MeshInstance>,
    /// Light in the air.
    pub glows: Vec<Glow>,
    /// Light on the ground, under everything else.
    pub decals: Vec<Glow>,
    pub sprites: Vec<Sprite>,
    pub particle_bursts: Vec<ParticleBurst>,
}

impl Scene {
    pub fn new(
        camera: Camera,
        look: Look,
        palettes: &Catalog<Palette>,
        presets: &Catalog<SurfacePreset>,
    ) -> Self {
        Self {
            camera,
            frame: FrameState::default(),
            look,
            palettes: palettes.values().map(Palette::shade_colors).collect(),
            presets: presets.values().cloned().collect(),
            distance: 0.0,
            has_sky: true,
            has_ground: true,
            meshes: Vec::new(),
            glows: Vec::new(),
            decals: Vec::new(),
            sprites: Vec::new(),
            particle_bursts: Vec::new(),
        }
    }

    pub fn set_clocks(&mut self, seconds: f64, beat: f64) {
        self.frame.seconds = seconds.rem_euclid(TIME_WRAP_SECONDS) as f32;
        self.frame.beat = beat.rem_euclid(BEAT_WRAP) as f32;
    }

    pub fn color(&self, palette: usize, shade: PaletteShade) -> Vec3 {
        self.palettes[palette][shade as usize].0
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Camera {
    pub eye: Vec3,
    pub rotation: Quat,
    /// The tangent of half the vertical field of view.
    pub tan_half_fov: f32,
    /// Width over height.
    pub aspect: f32,
}

impl Camera {
    /// Depth has 16 bits, and most of them go just past the near plane, so it is far out.
    pub const NEAR: f32 = 1.5;

    /// With a 60° vertical field of view.
    pub fn looking_at(eye: Vec3, target: Vec3, aspect: f32) -> Self {
        let rotation = Quat::from_mat4(&Mat4::look_at_rh(eye, target, Vec3::Y)).inverse();
        Self { eye, rotation, tan_half_fov: 30f32.to_radians().tan(), aspect }
    }

    /// The ray through the middle of the frame, and what takes it to the right and top edges.
    pub fn view_rays(&self) -> [Vec3; 3] {
        [Vec3::NEG_Z, Vec3::X * self.tan_half_fov * self.aspect, Vec3::Y * self.tan_half_fov]
            .map(|ray| self.rotation * ray)
    }

    /// To OpenGL's clip space, with no far limit.
    pub fn view_projection(&self) -> Mat4 {
        let projection = Mat4::from_cols(
            Vec4::X / (self.tan_half_fov * self.aspect),
            Vec4::Y / self.tan_half_fov,
            -Vec4::Z - Vec4::W,
            Vec4::Z * -2.0 * Self::NEAR,
        );
        projection * Mat4::from_rotation_translation(self.rotation, self.eye).inverse()
    }

    /// Where a point is in the frame, from 0 at the bottom left to 1 at the top right.
    pub fn project(&self, point: Vec3) -> Option<Vec2> {
        let clip = self.view_projection() * point.extend(1.0);
        (clip.w > Self::NEAR).then(|| vec2(clip.x, clip.y) / clip.w * 0.5 + 0.5)
    }

    /// The world size, at `point`, of one pixel of a frame 720 high.
    pub fn pixel_size_at(&self, point: Vec3) -> f32 {
        self.eye.distance(point) * self.tan_half_fov / 360.0
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MeshSource {
    /// By its index in the library.
    Model(usize),
    Form(ObstacleGeometry),
    /// Of radius 1.
    Sphere,
}

#[derive(Clone, Copy, Debug)]
pub struct MeshInstance {
    pub mesh: MeshSource,
    pub transform: Affine3A,
    pub palette: usize,
    /// Stands in for a model's own presets.
    pub preset: Option<usize>,
    pub style: MeshStyle,
    /// The strength of the hit-flash, from 0 to 1.
    pub flash: f32,
    /// How much of it has dissolved away, from 0 to 1.
    pub dissolve: f32,
    /// How bright its fresnel rim is, from 0 for a distant threat to 1 for one at the ship.
    pub nearness: f32,
    /// Whether it dissolves where it comes between the camera and the ship.
    pub dissolves_behind_ship: bool,
}

impl MeshInstance {
    pub fn new(figure: MeshSource, transform: Affine3A, palette: usize) -> Self {
        Self {
            mesh: figure,
            transform,
            palette,
            preset: None,
            style: MeshStyle::Surface,
            flash: 0.0,
            dissolve: 0.0,
            nearness: 1.0,
            dissolves_behind_ship: false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MeshStyle {
    /// Whichever master its preset names.
    Surface,
    /// A team's wall. `friendly` runs from 0 to 1 as it becomes the ship's team's.
    TeamWall {
        team: Team,
        friendliness: f32,
    },
    Blend(BlendSettings),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BlendSettings {
    pub mode: BlendMode,
    pub opacity: f32,
    pub lit: bool,
    pub two_sided: bool,
    pub depth_prepass: bool,
}

impl BlendSettings {
    /// As the `blend` effect's parameters have it.
    pub fn from_look(look: &Look) -> Self {
        let is_on = |switch: Param<f32>| look.read(switch) >= 0.5;
        Self {
            mode: match &*look.read(param::BLEND_MODE) {
                "add" => BlendMode::Add,
                "subtract" => BlendMode::Subtract,
                "multiply" => BlendMode::Multiply,
                _ => BlendMode::Mix,
            },
            opacity: look.read(param::BLEND_OPACITY),
            lit: is_on(param::BLEND_LIT),
            two_sided: is_on(param::BLEND_TWO_SIDED),
            depth_prepass: is_on(param::BLEND_DEPTH_PASS),
        }
    }

    pub fn unlit(mode: BlendMode, opacity: f32) -> Self {
        Self { mode, opacity, lit: false, two_sided: false, depth_prepass: false }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlendMode {
    Mix,
    Add,
    Subtract,
    Multiply,
}

/// A flat patch of added light, spanning `center` ± each axis.
#[derive(Clone, Copy, Debug)]
pub struct Glow {
    pub center: Vec3,
    pub axes: [Vec3; 2],
    pub shape: GlowShape,
    pub color: Vec3,
    pub strength: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GlowShape {
    Disc,
    /// Its band is this share of the radius wide.
    Ring(f32),
    /// Even along the first axis.
    Line,
    /// A disc broken up by a texture that scrolls along the first axis.
    Flame,
}

impl Glow {
    /// A disc that faces the camera.
    pub fn disc(center: Vec3, radius: f32, color: Vec3, strength: f32, camera: &Camera) -> Self {
        let axes = [Vec3::X, Vec3::Y].map(|axis| camera.rotation * axis * radius);
        Self { center, axes, shape: GlowShape::Disc, color, strength }
    }

    /// A streak between two points that faces the camera.
    pub fn streak(
        [from, to]: [Vec3; 2],
        radius: f32,
        color: Vec3,
        strength: f32,
        camera: &Camera,
    ) -> Self {
        let center = (from + to) / 2.0;
        let side = (to - from).cross(center - camera.eye).normalize_or_zero();
        Self {
            center,
            axes: [(to - from) / 2.0, side * radius],
            shape: GlowShape::Disc,
            color,
            strength,
        }
    }

    /// A disc lying on the ground.
    pub fn ground_disc(center: Vec3, radii: Vec2, color: Vec3, strength: f32) -> Self {
        let axes = [Vec3::X * radii.x, Vec3::Z * radii.y];
        Self { center: center.with_y(0.0), axes, shape: GlowShape::Disc, color, strength }
    }

    pub fn with_shape(self, profile: GlowShape) -> Self {
        Self { shape: profile, ..self }
    }
}

/// In the order of the sprite atlas.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpriteIcon {
    Orb,
    Star,
    Cross,
    LockOn,
}

#[derive(Clone, Copy, Debug)]
pub struct Sprite {
    pub icon: SpriteIcon,
    pub center: Vec3,
    pub radius: f32,
    pub angle: f32,
    pub palette: usize,
    pub opacity: f32,
    /// Multiplies the outline's thickness.
    pub outline_scale: f32,
}

/// Particles that began together. Each takes one seed, counting up from `seed`.
#[derive(Clone, Copy, Debug)]
pub struct ParticleBurst {
    pub origin: Vec3,
    pub color: Vec3,
    pub count: u32,
    pub seed: u32,
    /// Seconds.
    pub age: f32,
    /// These multiply the `particles` effect's spread and lifetime.
    pub spread_scale: f32,
    pub lifetime_scale: f32,
}
