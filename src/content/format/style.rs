//! The `[palette.NAME]` and `[preset.NAME]` tables, which give models their colours and materials.

use glam::Vec3;

use super::{Color, NameRef, choice, table};

choice! {
    /// One of the colours of a palette. A model's parts name shades instead of colours, so that one
    /// model can be drawn with any palette.
    pub enum PaletteShade {
        Body,
        Dark,
        Light,
        Trim,
        Glow,
        Core,
        Rim,
        Shadow,
    }
}

/// The number of variants of [`PaletteShade`].
pub const SHADE_COUNT: usize = 8;
/// How many palettes a level may have, including the built-in ones. Each is a row of the palette
/// texture, and a vertex stores its row in one byte.
pub const MAX_PALETTES: usize = 72;
/// How many surface presets a level may have, including the built-in ones. All of them must fit in
/// the vertex uniforms that WebGL1 guarantees.
pub const MAX_PRESETS: usize = 32;

table! {
    /// The colours that a model is drawn with. Any that are left out are worked out from `glow`.
    #[schemars(extend("required" = ["glow"]))]
    pub struct Palette {
        /// The colour of neon panels, which ignore lighting.
        glow: Color,
        /// The colour of the main surface.
        body: Option<Color>,
        /// The colour of recesses.
        dark: Option<Color>,
        /// The colour of raised panels.
        light: Option<Color>,
        /// The colour of bright details, which are lit like the main surface.
        trim: Option<Color>,
        /// The colour of the hot centre of lights and shots, which ignores lighting.
        core: Option<Color>,
        /// The colour of the fresnel rim and of the dissolve's edge.
        rim: Option<Color>,
        /// The colour that tints shadows. It uses the overlay blend, so mid grey changes nothing.
        shadow: Option<Color>,
    }
}

impl Palette {
    /// Returns every colour, in the order of [`PaletteShade`]. A colour that the palette leaves out
    /// is a darker or a paler version of `glow`.
    pub fn shade_colors(&self) -> [Color; SHADE_COUNT] {
        let glow = self.glow.0;
        let or_derived = |color: Option<Color>, derived: Vec3| color.unwrap_or(Color(derived));
        [
            or_derived(self.body, glow * 0.25),
            or_derived(self.dark, glow * 0.08),
            or_derived(self.light, glow * 0.5),
            or_derived(self.trim, glow.lerp(Vec3::ONE, 0.5) * 0.8),
            self.glow,
            or_derived(self.core, glow.lerp(Vec3::ONE, 0.8)),
            or_derived(self.rim, glow),
            or_derived(self.shadow, glow * 0.55 + 0.12),
        ]
    }
}

choice! {
    /// One of the surface shaders that presets are based on.
    pub enum MasterSurface {
        Matte,
        Metal,
        Glass,
    }
}

choice! {
    /// One of the generated surface textures. The variants are in the order of the channels of the
    /// detail texture that holds them.
    pub enum GrainTexture {
        Rock,
        Weave,
        Wood,
        Panels,
    }
}

table! {
    /// A named material: one of the surface shaders, with values for its settings.
    pub struct SurfacePreset {
        /// The shader that draws the surface.
        master: MasterSurface,
        /// A generated texture, which is projected onto the surface along all three axes.
        grain: GrainTexture,
        /// How strongly the grain shows.
        #[schemars(range(min = 0, max = 1))]
        grain_strength: f32,
        /// The size of one tile of grain, in world units.
        #[schemars(range(min = 0.1, max = 100))]
        grain_size: f32 = 4.0,
        /// A colour that is mixed into the palette's lit colours.
        tint: Color = Color(Vec3::ONE),
        /// How much of `tint` is mixed in.
        #[schemars(range(min = 0, max = 1))]
        tint_amount: f32,
        /// How much of the sky a metal mirrors, or how much sheen a matte surface has.
        #[schemars(range(min = 0, max = 1))]
        gloss: f32,
        /// A .glsl file in the level's folder, whose function `surface` colours the preset.
        shader: Option<NameRef>,
    }
}
