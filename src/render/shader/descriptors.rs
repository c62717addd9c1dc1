//! Every material: its two shaders and its pipeline state.

use macroquad::miniquad::{
    BlendFactor, BlendState, BlendValue, Comparison, CullFace, Equation, PipelineParams,
};

pub struct MaterialDescriptor {
    pub vertex: &'static str,
    pub fragment: &'static str,
    pub defines: &'static [&'static str],
    depth: DepthMode,
    blend: BlendEquation,
}

#[derive(Clone, Copy, PartialEq)]
enum DepthMode {
    Ignored,
    /// And written: macroquad cannot do one without the other.
    Tested,
    /// Tested, with back faces left out.
    Solid,
}

/// How a premultiplied fragment joins what is there.
#[derive(Clone, Copy, PartialEq)]
enum BlendEquation {
    Replace,
    Over,
    Add,
    AddBehindSolids,
    Subtract,
    Multiply,
    /// By an alpha that is not premultiplied.
    Fade,
}

macro_rules! recipes {
    ($($pass:ident: $vertex:literal, $fragment:literal, $defines:expr, $depth:ident, $joining:ident;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Pass { $($pass,)* }

        pub const RECIPES: [MaterialDescriptor; [$(Pass::$pass),*].len()] = [$(MaterialDescriptor {
            vertex: $vertex,
            fragment: $fragment,
            defines: &$defines,
            depth: DepthMode::$depth,
            blend: BlendEquation::$joining,
        },)*];
    };
}

recipes! {
    Sky: "surface/sky.vert", "surface/sky.frag", [], Tested, Replace;
    Ground: "surface/ground.vert", "surface/ground.frag", [], Tested, Replace;
    Mountains: "surface/mountains.vert", "surface/mountains.frag", [], Solid, Replace;
    Caster: "surface/caster.vert", "surface/caster.frag", [], Tested, Replace;
    Bare: "surface/facet.vert", "surface/facet.frag", [], Solid, Replace;
    Shadowed: "surface/facet.vert", "surface/facet.frag", ["SHADOWED"], Solid, Replace;
    Grained: "surface/facet.vert", "surface/facet.frag", ["GRAINED"], Solid, Replace;
    GrainedShadowed: "surface/facet.vert", "surface/facet.frag", ["GRAINED", "SHADOWED"], Solid, Replace;
    Smooth: "surface/solid.vert", "surface/smooth.frag", [], Solid, Replace;
    Glass: "surface/solid.vert", "surface/glass.frag", [], Solid, Replace;
    Lattice: "surface/lattice.vert", "surface/lattice.frag", [], Solid, Over;
    Mix: "surface/solid.vert", "surface/blend.frag", [], Solid, Over;
    Add: "surface/solid.vert", "surface/blend.frag", [], Solid, Add;
    Subtract: "surface/solid.vert", "surface/blend.frag", [], Solid, Subtract;
    Multiply: "surface/solid.vert", "surface/blend.frag", [], Solid, Multiply;
    Decal: "surface/glow.vert", "surface/glow.frag", [], Ignored, AddBehindSolids;
    Glow: "surface/glow.vert", "surface/glow.frag", ["IN_THE_AIR"], Tested, Add;
    Sprite: "surface/sprite.vert", "surface/sprite.frag", [], Tested, Over;
    Particles: "surface/particle.vert", "surface/particle.frag", [], Tested, Add;
    Interface: "surface/interface.vert", "surface/interface.frag", [], Ignored, Over;
    Copy: "post/frame.vert", "post/copy.frag", [], Ignored, Replace;
    Bloom: "post/frame.vert", "post/bloom.frag", [], Ignored, Fade;
    Composite: "post/composite.vert", "post/composite.frag", [], Ignored, Replace;
    CompositeDistorted: "post/composite.vert", "post/composite.frag", ["DISTORT"], Ignored, Replace;
    CompositeSmoothed: "post/composite.vert", "post/composite.frag", ["ANTI_ALIAS"], Ignored, Replace;
    CompositeSmoothedDistorted: "post/composite.vert", "post/composite.frag", ["DISTORT", "ANTI_ALIAS"], Ignored, Replace;
}

impl MaterialDescriptor {
    pub fn pipeline(&self) -> PipelineParams {
        use BlendFactor::{One, OneMinusValue, Value};
        let rest = OneMinusValue(BlendValue::SourceAlpha);
        let over = BlendState::new(Equation::Add, One, rest);
        let color_blend = match self.blend {
            BlendEquation::Replace => None,
            BlendEquation::Over => Some(over),
            BlendEquation::Add => Some(BlendState::new(Equation::Add, One, One)),
            BlendEquation::AddBehindSolids => Some(BlendState::new(
                Equation::Add,
                OneMinusValue(BlendValue::DestinationAlpha),
                One,
            )),
            BlendEquation::Subtract => Some(BlendState::new(Equation::ReverseSubtract, One, One)),
            BlendEquation::Multiply => {
                Some(BlendState::new(Equation::Add, Value(BlendValue::DestinationColor), rest))
            }
            BlendEquation::Fade => {
                Some(BlendState::new(Equation::Add, Value(BlendValue::SourceAlpha), rest))
            }
        };
        PipelineParams {
            cull_face: if self.depth == DepthMode::Solid {
                CullFace::Back
            } else {
                CullFace::Nothing
            },
            depth_test: Comparison::LessOrEqual,
            depth_write: self.depth != DepthMode::Ignored,
            color_blend,
            // In the scene, alpha marks solids, which need anti-aliasing.
            alpha_blend: color_blend.map(|_| over),
            ..PipelineParams::default()
        }
    }
}
