//! The values that the renderer gives to materials, and the names by which shaders declare them.
//!
//! A shader can read three kinds of uniform:
//!
//! - Parameters that levels and themes set, such as `bloom_strength`. They come from the [`Look`].
//! - The globals that the game sets each frame, such as `global_eye`. They are documented in
//!   `effects.toml`.
//! - The renderer's own inputs, such as `PresetTints`. These start with a capital letter, so they
//!   can never clash with a parameter.

use std::f64::consts::TAU;

use glam::{DVec2, Vec2, Vec3, Vec3Swizzles, Vec4, vec3, vec4};
use macroquad::material::Material;
use macroquad::texture::Texture2D;

use super::uniforms::UniformLayout;
use crate::content::effects::param;
use crate::content::format::{MAX_PRESETS, MasterSurface};
use crate::content::{Look, ParameterValue};
use crate::render::targets::RenderTargets;
use crate::render::textures::Textures;
use crate::view::scene::{FrameState, Scene};

/// How many channels the grain texture has. Each holds one kind of surface detail, such as rock.
pub const GRAIN_CHANNELS: u8 = 4;

/// How quickly the wind's phase changes from side to side, so that neighbours sway out of step.
pub const SWAY_RADIANS_PER_UNIT_X: f32 = 0.2;

/// The shader gets the ship's exhaust as the x and y of its centre, and its radius.
const EXHAUST_WITH_NO_RADIUS: Vec3 = vec3(0.0, 0.0, 0.0);
/// The shader gets a shock wave as the x and y of its centre, and its progress from 0 to 1.
const FINISHED_SHOCK_WAVE: Vec3 = vec3(0.0, 0.0, 1.0);

/// The uniforms that are the same for every draw call of a scene.
#[derive(Default)]
pub struct FrameUniforms {
    state: FrameState,
    /// The camera's position.
    eye: Vec3,
    /// The ray through the centre of the frame, and the offsets from it to the right and top edges.
    view_rays: [Vec3; 3],
    /// The direction towards the light, of length 1.
    pub light_direction: Vec3,
    /// The size of the scene's target in pixels.
    scene_size: Vec2,
    /// The x and z of the scene's origin in the world, modulo the size of the grid's cells.
    grid_origin: Vec2,
    /// The wind's phase at the scene's origin, in radians.
    sway_origin_phase: f32,
    ship_position: Vec3,
    /// The direction that the ship flies in.
    track_direction: Vec3,
    /// The x and z of that direction over the ground, of length 1.
    heading: Vec2,
    /// The tint of each surface preset (a named material), with the strength of the tint in `w`.
    preset_tints: [Vec4; MAX_PRESETS],
    /// The channel, strength and repeats per world unit of each preset's grain, and then its gloss.
    /// A preset that is metal has [`GRAIN_CHANNELS`] added to its channel.
    preset_grains: [Vec4; MAX_PRESETS],
}

impl FrameUniforms {
    pub fn new(scene: &Scene, scene_size: Vec2) -> Self {
        // The remainder is taken in 64 bits, which keeps the grid exact however far the ship flies.
        let grid_spacing = f64::from(scene.look.read(param::GRID_SPACING));
        let grid_origin = scene.track.origin.xz().rem_euclid(DVec2::splat(grid_spacing)).as_vec2();
        let light = scene.look.read(param::GLOBAL_LIGHT);
        let mut uniforms = Self {
            state: scene.frame,
            eye: scene.camera.eye,
            view_rays: scene.camera.view_rays(),
            light_direction: light.try_normalize().unwrap_or(Vec3::Y),
            scene_size,
            grid_origin,
            sway_origin_phase: (scene.track.origin.x * f64::from(SWAY_RADIANS_PER_UNIT_X) % TAU)
                as f32,
            ship_position: scene.track.curve.to_scene(scene.frame.ship_position),
            track_direction: scene.track.forward(),
            heading: (scene.track.heading() * Vec3::NEG_Z).xz(),
            ..Self::default()
        };
        for (index, preset) in scene.presets.iter().enumerate() {
            // A preset's `master` is the base material that it varies: matte, metal or glass.
            let metal_offset =
                if preset.master == MasterSurface::Metal { GRAIN_CHANNELS } else { 0 };
            let channel = f32::from(preset.grain as u8 + metal_offset);
            uniforms.preset_tints[index] = preset.tint.0.extend(preset.tint_amount);
            uniforms.preset_grains[index] =
                vec4(channel, preset.grain_strength, 1.0 / preset.grain_size, preset.gloss);
        }
        uniforms
    }
}

/// The uniforms that differ between the draw calls of one material.
#[derive(Clone, Copy)]
pub struct DrawUniforms {
    /// The size of one texel of a post-processing pass's source, in texture coordinates.
    pub texel_size: Vec2,
    /// How much of a bloom pass's result replaces what its target holds.
    pub opacity: f32,
    /// Whether a bloom pass keeps only what is brighter than the threshold.
    pub is_bright_pass: bool,
    /// Whether blended meshes add to what is behind them, in place of covering it.
    pub is_additive: bool,
    /// Whether the glow material is drawing particles, and not glows.
    pub is_particles: bool,
}

impl Default for DrawUniforms {
    fn default() -> Self {
        Self {
            texel_size: Vec2::ONE,
            opacity: 1.0,
            is_bright_pass: false,
            is_additive: false,
            is_particles: false,
        }
    }
}

/// The value of one of the renderer's uniforms, in any of the types that they have.
#[derive(Clone, Copy)]
pub enum UniformValue<'a> {
    Float(f32),
    Vec2(Vec2),
    Vec3(Vec3),
    Vec4Array(&'a [Vec4]),
}

/// Returns the value of the uniform called `name`, or `None` if the renderer does not supply it.
pub fn renderer_uniform<'a>(
    name: &str,
    frame: &'a FrameUniforms,
    draw: &DrawUniforms,
) -> Option<UniformValue<'a>> {
    use UniformValue::{Float, Vec2, Vec3, Vec4Array};

    // The `global_` names are the released keys of `effects.toml`, which users' shaders rely on.
    // The field beside each says what it holds, and `shaders/lib/globals.glsl` explains the rest.
    let state = &frame.state;
    Some(match name {
        "global_time" => Float(state.seconds),
        "global_beat" => Float(state.beat),
        "global_player" => Vec3(frame.ship_position),
        "global_track" => Vec3(frame.track_direction),
        "global_heading" => Vec2(frame.heading),
        "global_blur" => Float(state.distance_per_tick),
        "global_reach" => Float(state.range_scale),
        // GLSL has no `Option`, so an absent effect is sent as one that distorts nothing.
        "global_exhaust" => Vec3(
            state.exhaust.map_or(EXHAUST_WITH_NO_RADIUS, |haze| haze.center.extend(haze.radius)),
        ),
        "global_shock" => Vec3(
            state.shock_wave.map_or(FINISHED_SHOCK_WAVE, |wave| wave.center.extend(wave.progress)),
        ),
        "global_eye" => Vec3(frame.eye),
        "global_forward" => Vec3(frame.view_rays[0]),
        "global_right" => Vec3(frame.view_rays[1]),
        "global_up" => Vec3(frame.view_rays[2]),
        "global_light" => Vec3(frame.light_direction),
        "global_size" => Vec2(frame.scene_size),
        "global_grid_origin" => Vec2(frame.grid_origin),
        "global_offset" => Float(-frame.grid_origin.y),
        "global_texel" => Vec2(draw.texel_size),
        "PresetTints" => Vec4Array(&frame.preset_tints),
        "PresetGrains" => Vec4Array(&frame.preset_grains),
        "SwayOriginPhase" => Float(frame.sway_origin_phase),
        "Opacity" => Float(draw.opacity),
        "IsBrightPass" => Float(draw.is_bright_pass.into()),
        "IsAdditive" => Float(draw.is_additive.into()),
        "IsParticles" => Float(draw.is_particles.into()),
        _ => return None,
    })
}

type TextureGetter = for<'a> fn(&'a Textures, &'a RenderTargets) -> &'a Texture2D;

/// Returns a function that fetches the texture called `name`, or `None` if no texture has that
/// name. That lets a name be checked before any texture exists.
pub fn texture_getter(name: &str) -> Option<TextureGetter> {
    Some(match name {
        "Noise" => |textures, _| &textures.noise,
        "Grain" => |textures, _| &textures.grain,
        "Sprites" => |textures, _| &textures.sprites,
        "Palettes" => |textures, _| &textures.palettes,
        "Shadows" => |textures, targets| {
            targets.shadow_map.as_ref().map_or(&textures.no_shadows, |target| &target.texture)
        },
        "Backdrop" => |_, targets| &targets.backdrop.texture,
        "Bloom" => |_, targets| &targets.bloom_chain[0].texture,
        _ => return None,
    })
}

/// Everything that a material may read.
pub struct MaterialInputs<'a> {
    pub look: &'a Look,
    pub frame: &'a FrameUniforms,
    pub draw: DrawUniforms,
    pub textures: &'a Textures,
    pub targets: &'a RenderTargets,
}

impl MaterialInputs<'_> {
    /// Sets every uniform and texture of `material` that `layout` lists.
    pub(super) fn upload(&self, layout: &UniformLayout, material: &Material) {
        for name in &layout.look_parameters {
            match self.look.get(name) {
                Some(ParameterValue::Number(value)) => material.set_uniform(name, *value),
                Some(ParameterValue::Vec2(value)) => material.set_uniform(name, *value),
                Some(ParameterValue::Vec3(value)) => material.set_uniform(name, *value),
                Some(ParameterValue::Name(_)) | None => {}
            }
        }
        for name in &layout.renderer_uniforms {
            match renderer_uniform(name, self.frame, &self.draw) {
                Some(UniformValue::Float(value)) => material.set_uniform(name, value),
                Some(UniformValue::Vec2(value)) => material.set_uniform(name, value),
                Some(UniformValue::Vec3(value)) => material.set_uniform(name, value),
                Some(UniformValue::Vec4Array(values)) => material.set_uniform_array(name, values),
                None => {}
            }
        }
        for name in &layout.textures {
            if let Some(get_texture) = texture_getter(name) {
                material.set_texture(name, get_texture(self.textures, self.targets).clone());
            }
        }
    }
}
