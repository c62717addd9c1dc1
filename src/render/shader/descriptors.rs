//! Which shaders and which pipeline state each pass draws with.

use macroquad::miniquad::{
    BlendFactor, BlendState, BlendValue, Comparison, CullFace, Equation, PipelineParams,
    UniformType,
};

use super::program::ProgramFiles;
use crate::render::Quality;

/// Declares an enum, and an `ALL` array of its variants in order.
macro_rules! listed_enum {
    ($(#[$doc:meta])* pub enum $name:ident { $($(#[$variant_doc:meta])* $variant:ident,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name { $($(#[$variant_doc])* $variant,)* }

        impl $name {
            pub const ALL: [Self; [$(Self::$variant),*].len()] = [$(Self::$variant),*];
        }
    };
}

listed_enum! {
    /// Something that is drawn with a macroquad material of its own. Slots for those are scarce, so
    /// a few passes draw two kinds of thing, and a uniform says which.
    pub enum Pass {
        Sky,
        Ground,
        Mountains,
        /// The corridor's own floor, where the track is in the air.
        Ribbon,
        ShadowCaster,
        /// Flat opaque faces, shaded at their vertices.
        PlainFacet,
        /// The same with a grain texture and, at qualities that have them, cast shadows.
        DetailedFacet,
        /// Opaque surfaces that have to be shaded at each pixel.
        Smooth,
        Glass,
        TeamWall,
        /// Transparent meshes that mix with what is behind them, or add to it.
        BlendMixOrAdd,
        BlendSubtract,
        BlendMultiply,
        /// Light on the ground.
        Decal,
        /// Light in the air: glows and particles.
        Glow,
        Sprite,
        /// The passes of the bloom, and plain copies.
        Bloom,
        Composite,
        /// The composite with heat haze, shock waves and strong chromatic aberration.
        DistortedComposite,
    }
}

listed_enum! {
    /// Something that is drawn straight to the GPU, after the scene.
    pub enum DirectPass {
        Blit,
        Interface,
        FlashTransitions,
        FlashTransitionTiles,
        FlashConcurrency,
        FlashHistory,
        FlashingTiles,
        FlashingFields,
        FlashAlarm,
        FlashSmoothing,
        ApplyFlashLimit,
    }
}

#[derive(Clone, Copy, PartialEq)]
enum DepthMode {
    Ignored,
    /// Depth is tested and also written, because macroquad cannot do one without the other.
    Tested,
    /// As `Tested`, and back faces are culled.
    Solid,
}

/// How a fragment, whose colour is premultiplied by its alpha, is combined with the target.
#[derive(Clone, Copy, PartialEq)]
enum BlendEquation {
    Replace,
    Over,
    /// As `Over`, but it clears the target's alpha, which marks the pixel as having no solid.
    OverAsBackground,
    Add,
    /// Adds only where the target's alpha is 0, which in the scene is where there is no solid.
    AddBehindSolids,
    Subtract,
    Multiply,
    /// As `Over`, for a colour that is not premultiplied.
    StraightAlpha,
}

impl Pass {
    pub fn is_used_at(self, quality: Quality) -> bool {
        MaterialDescriptor::of(self, quality).is_some()
    }
}

/// Everything that is needed to make a material.
#[derive(Clone, Copy, PartialEq)]
pub struct MaterialDescriptor {
    pub program: ProgramFiles,
    depth: DepthMode,
    blend: BlendEquation,
}

impl MaterialDescriptor {
    /// The material for `pass` at `quality`, or `None` if that quality leaves the pass out.
    pub fn of(pass: Pass, quality: Quality) -> Option<Self> {
        use BlendEquation::*;
        use DepthMode::*;

        let (vertex, fragment, depth, blend) = match pass {
            Pass::ShadowCaster | Pass::DistortedComposite if quality == Quality::Low => {
                return None;
            }
            Pass::Sky => ("surface/sky.vert", "surface/sky.frag", Tested, Replace),
            Pass::Ground => ("surface/ground.vert", "surface/ground.frag", Tested, Replace),
            Pass::Mountains => ("surface/mountains.vert", "surface/mountains.frag", Solid, Replace),
            Pass::Ribbon => {
                ("surface/ribbon.vert", "surface/ribbon.frag", Tested, OverAsBackground)
            }
            Pass::ShadowCaster => ("surface/caster.vert", "surface/caster.frag", Tested, Replace),
            Pass::PlainFacet | Pass::DetailedFacet => {
                ("surface/facet.vert", "surface/facet.frag", Solid, Replace)
            }
            Pass::Smooth => ("surface/solid.vert", "surface/smooth.frag", Solid, Replace),
            Pass::Glass => ("surface/solid.vert", "surface/glass.frag", Solid, Replace),
            Pass::TeamWall => ("surface/lattice.vert", "surface/lattice.frag", Solid, Over),
            Pass::BlendMixOrAdd => ("surface/solid.vert", "surface/blend.frag", Solid, Over),
            Pass::BlendSubtract => ("surface/solid.vert", "surface/blend.frag", Solid, Subtract),
            Pass::BlendMultiply => ("surface/solid.vert", "surface/blend.frag", Solid, Multiply),
            Pass::Decal => ("surface/decal.vert", "surface/decal.frag", Ignored, AddBehindSolids),
            Pass::Glow => ("surface/glow.vert", "surface/glow.frag", Tested, Add),
            Pass::Sprite => ("surface/sprite.vert", "surface/sprite.frag", Tested, Over),
            Pass::Bloom => (FULLSCREEN_VERTEX, "post/bloom.frag", Ignored, StraightAlpha),
            Pass::Composite | Pass::DistortedComposite => {
                ("post/composite.vert", "post/composite.frag", Ignored, Replace)
            }
        };
        let defines: &[&str] = match (pass, quality) {
            (Pass::DetailedFacet, Quality::Low) => &["GRAINED"],
            (Pass::DetailedFacet, _) => &["GRAINED", "SHADOWED"],
            (Pass::Ribbon, Quality::Medium | Quality::High) => &["SHADOWED"],
            (Pass::Composite, Quality::High) => &["ANTI_ALIAS"],
            (Pass::DistortedComposite, Quality::High) => &["DISTORT", "ANTI_ALIAS"],
            (Pass::DistortedComposite, _) => &["DISTORT"],
            _ => &[],
        };
        Some(Self { program: ProgramFiles { vertex, fragment, defines }, depth, blend })
    }

    /// Every material that `quality` draws with.
    pub fn all_for(quality: Quality) -> impl Iterator<Item = Self> {
        Pass::ALL.into_iter().filter_map(move |pass| Self::of(pass, quality))
    }

    pub fn pipeline_params(&self) -> PipelineParams {
        pipeline_params(self.depth, self.blend)
    }
}

/// Everything that is needed to make the pipeline of a [`DirectPass`].
pub struct DirectDescriptor {
    pub program: ProgramFiles,
    pub textures: &'static [&'static str],
    pub uniforms: &'static [(&'static str, UniformType)],
    blend: BlendEquation,
}

impl DirectDescriptor {
    pub fn pipeline_params(&self) -> PipelineParams {
        pipeline_params(DepthMode::Ignored, self.blend)
    }

    /// How many floats its uniforms hold between them.
    pub fn uniform_float_count(&self) -> usize {
        self.uniforms.iter().map(|(_, kind)| kind.size() / size_of::<f32>()).sum()
    }
}

const FULLSCREEN_VERTEX: &str = "post/fullscreen.vert";
/// As [`FULLSCREEN_VERTEX`], but it draws nothing unless the flash limiter's alarm is on.
const DURING_ALARM_VERTEX: &str = "flash-limiter/during-alarm.vert";

/// The uniforms of `flash-limiter/clock.glsl`.
const FLASH_CLOCK_UNIFORMS: [(&str, UniformType); 4] = [
    ("ElapsedSeconds", UniformType::Float1),
    ("ElapsedFineTicks", UniformType::Float1),
    ("ElapsedCoarseTicks", UniformType::Float1),
    ("Dither", UniformType::Float1),
];

impl DirectPass {
    pub fn descriptor(self) -> DirectDescriptor {
        let files = |vertex, fragment| ProgramFiles { vertex, fragment, defines: &[] };
        let flash_analysis = |fragment, textures| DirectDescriptor {
            program: files(FULLSCREEN_VERTEX, fragment),
            textures,
            uniforms: &FLASH_CLOCK_UNIFORMS,
            blend: BlendEquation::Replace,
        };
        match self {
            Self::Blit => DirectDescriptor {
                program: files(FULLSCREEN_VERTEX, "post/copy.frag"),
                textures: &["Texture"],
                uniforms: &[],
                blend: BlendEquation::Replace,
            },
            Self::Interface => DirectDescriptor {
                program: files("surface/interface.vert", "surface/interface.frag"),
                textures: &["Texture"],
                uniforms: &[("Projection", UniformType::Mat4)],
                blend: BlendEquation::Over,
            },
            Self::FlashTransitions => {
                flash_analysis("flash-limiter/transitions.frag", &["Samples", "Transitions"])
            }
            Self::FlashTransitionTiles => {
                flash_analysis("flash-limiter/transition-tiles.frag", &["Transitions"])
            }
            Self::FlashConcurrency => flash_analysis("flash-limiter/concurrency.frag", &["Tiles"]),
            Self::FlashHistory => flash_analysis(
                "flash-limiter/history.frag",
                &["Transitions", "Concurrency", "History"],
            ),
            Self::FlashingTiles => {
                flash_analysis("flash-limiter/flashing-tiles.frag", &["History"])
            }
            Self::FlashingFields => {
                flash_analysis("flash-limiter/flashing-fields.frag", &["Tiles"])
            }
            Self::FlashAlarm => flash_analysis("flash-limiter/alarm.frag", &["Fields", "Alarm"]),
            Self::FlashSmoothing => DirectDescriptor {
                program: files(DURING_ALARM_VERTEX, "flash-limiter/smoothing.frag"),
                textures: &["Alarm", "History", "Samples", "PreviousSamples", "Smoothing"],
                uniforms: &FLASH_CLOCK_UNIFORMS,
                blend: BlendEquation::Replace,
            },
            Self::ApplyFlashLimit => DirectDescriptor {
                program: files(DURING_ALARM_VERTEX, "flash-limiter/apply.frag"),
                textures: &["Alarm", "Smoothing"],
                uniforms: &[],
                blend: BlendEquation::Over,
            },
        }
    }
}

fn pipeline_params(depth: DepthMode, blend: BlendEquation) -> PipelineParams {
    use BlendFactor::{One, OneMinusValue, Value, Zero};
    use BlendValue::{DestinationAlpha, DestinationColor, SourceAlpha};

    let sum = |source, target| BlendState::new(Equation::Add, source, target);
    let over = sum(One, OneMinusValue(SourceAlpha));
    let color_blend = match blend {
        BlendEquation::Replace => None,
        BlendEquation::Over | BlendEquation::OverAsBackground => Some(over),
        BlendEquation::Add => Some(sum(One, One)),
        BlendEquation::AddBehindSolids => Some(sum(OneMinusValue(DestinationAlpha), One)),
        BlendEquation::Subtract => Some(BlendState::new(Equation::ReverseSubtract, One, One)),
        BlendEquation::Multiply => Some(sum(Value(DestinationColor), OneMinusValue(SourceAlpha))),
        BlendEquation::StraightAlpha => Some(sum(Value(SourceAlpha), OneMinusValue(SourceAlpha))),
    };
    // Whatever happens to the colour, the scene's alpha records how solid each pixel is.
    let alpha_blend = if blend == BlendEquation::OverAsBackground { sum(Zero, Zero) } else { over };
    PipelineParams {
        cull_face: if depth == DepthMode::Solid { CullFace::Back } else { CullFace::Nothing },
        depth_test: Comparison::LessOrEqual,
        depth_write: depth != DepthMode::Ignored,
        color_blend,
        alpha_blend: color_blend.map(|_| alpha_blend),
        ..PipelineParams::default()
    }
}
