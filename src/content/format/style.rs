//! Palettes, surface presets and themes.

use std::collections::BTreeMap;

use glam::Vec3;

use super::*;

choice! {
    /// A place in a palette's strip. Models carry these in place of colours.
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

/// The number of [`Shade`]s.
pub const SHADE_COUNT: usize = 8;
/// Palettes in one level, built-in ones included. A vertex names its row in one byte.
pub const MAX_PALETTES: usize = 64;
/// Presets in one level, built-in ones included. They must fit WebGL1's vertex uniforms.
pub const MAX_PRESETS: usize = 32;

table! {
    /// The colours that a model's shades pick from. Those left out are worked out from `glow`.
    #[schemars(extend("required" = ["glow"]))]
    pub struct Palette {
        /// Unlit neon panels.
        glow: Color,
        /// The main surface.
        body: Option<Color>,
        /// Recesses.
        dark: Option<Color>,
        /// Raised panels.
        light: Option<Color>,
        /// Bright, lit details.
        trim: Option<Color>,
        /// The unlit hot centre of lights and shots.
        core: Option<Color>,
        /// The fresnel rim and the dissolve's edge.
        rim: Option<Color>,
        /// Laid over shadows with the overlay blend, where mid grey changes nothing.
        shadow: Option<Color>,
    }
}

impl Palette {
    /// The colours in [`Shade`] order.
    pub fn shade_colors(&self) -> [Color; SHADE_COUNT] {
        let glow = self.glow.0;
        let or = |color: Option<Color>, derived: Vec3| color.unwrap_or(Color(derived));
        [
            or(self.body, glow * 0.25),
            or(self.dark, glow * 0.08),
            or(self.light, glow * 0.5),
            or(self.trim, glow.lerp(Vec3::ONE, 0.5) * 0.8),
            self.glow,
            or(self.core, glow.lerp(Vec3::ONE, 0.8)),
            or(self.rim, glow),
            or(self.shadow, glow * 0.55 + 0.12),
        ]
    }
}

choice! {
    pub enum MasterSurface {
        Matte,
        Metal,
        Glass,
    }
}

choice! {
    /// The channels of the detail texture, in order.
    pub enum GrainTexture {
        Rock,
        Weave,
        Wood,
        Panels,
    }
}

table! {
    /// A named setting of one of the master surfaces.
    pub struct SurfacePreset {
        /// The shader that draws it.
        master: MasterSurface,
        /// A generated texture, projected along three axes.
        grain: GrainTexture,
        /// How strongly the grain shows.
        #[schemars(range(min = 0, max = 1))]
        grain_strength: f32,
        /// The size of one tile of grain, in world units.
        #[schemars(range(min = 0.1, max = 100))]
        grain_size: f32 = 4.0,
        /// A colour of its own, mixed over the palette's lit shades.
        tint: Color = Color(Vec3::ONE),
        /// How much of `tint` is mixed in.
        #[schemars(range(min = 0, max = 1))]
        tint_amount: f32,
        /// How much of the sky a metal mirrors, or how much sheen a matte surface has.
        #[schemars(range(min = 0, max = 1))]
        gloss: f32,
    }
}

table! {
    /// A theme file: a look and palettes, with the syntax that they have in a level.
    pub struct ThemeFile {
        /// A theme to start from. Left out, the effects' own defaults.
        base: Option<NameRef>,
        look: LookTable,
        palette: BTreeMap<String, Located<Palette>>,
    }
}

table! {
    /// One choice of the player's colours option.
    pub struct ColorSetFile {
        palette: BTreeMap<String, Located<Palette>>,
    }
}

table! {
    /// How the look answers one event in play.
    pub struct ReactionTable {
        /// How long the parameters take to ease back.
        #[schemars(range(min = 0.05, max = 10))]
        seconds: f32 = 0.5,
        look: LookTable,
    }
}

table! {
    /// The events that a look can answer.
    pub struct ReactionsFile {
        swap: ReactionTable,
        hit: ReactionTable,
        kill: ReactionTable,
        volley: ReactionTable,
        phase: ReactionTable,
        pickup: ReactionTable,
        checkpoint: ReactionTable,
        boss: ReactionTable,
    }
}

table! {
    /// A file of built-in definitions, with the syntax that they have in a level.
    pub struct DefinitionsFile {
        kind: BTreeMap<String, Located<EnemyKindTable>>,
        palette: BTreeMap<String, Located<Palette>>,
        preset: BTreeMap<String, Located<SurfacePreset>>,
    }
}
