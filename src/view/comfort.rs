//! The player's comfort and accessibility options, and how they alter a scene. They change only
//! the picture, never the result of a run.

use super::scene::Scene;
use crate::content::effects::param;
use crate::content::format::table;
use crate::content::ride::DEFAULT_FIELD_OF_VIEW;
use crate::content::{AssetLibrary, Level};

/// The choice of colours that leaves each level its own palettes.
pub const STANDARD_COLORS: &str = "standard";

// With reduced flashing, the strength of each of these effects is multiplied by its factor.
const REDUCED_BEAT_LINE_FACTOR: f32 = 0.4;
const REDUCED_HIT_FLASH_FACTOR: f32 = 0.3;
const REDUCED_GLOW_FACTOR: f32 = 0.6;
const REDUCED_BLOOM_FACTOR: f32 = 0.6;

table! {
    /// The options that make the picture easier to watch.
    pub struct Comfort {
        /// The vertical field of view in degrees, before speed widens it.
        #[schemars(range(min = 46, max = 86))]
        field_of_view: f64 = DEFAULT_FIELD_OF_VIEW,
        /// How strongly an impact shakes the camera. At 0, it does not freeze the picture either.
        #[schemars(range(min = 0, max = 1))]
        shake: f64 = 1.0,
        /// How much the camera rolls when the ship or the track banks. At 0 the horizon stays
        /// level.
        #[schemars(range(min = 0, max = 1))]
        camera_roll: f64 = 1.0,
        /// Shows every track straight and on the ground, without its bends.
        flat_track: bool,
        /// How much the lines on the ground stand out from it.
        #[schemars(range(min = 0, max = 1))]
        grid_contrast: f64 = 1.0,
        /// Dims flashes, glows, bloom and the lines that mark the beat, and turns off chromatic
        /// aberration.
        reduced_flashing: bool,
        /// The name of a colour set in `assets/colors`. If there is no such set, the level keeps
        /// its own palettes.
        colors: String = STANDARD_COLORS.to_owned(),
    }
}

impl Comfort {
    /// Returns how far a look may follow the music, from 0 to 1.
    pub(super) fn music_amount(&self) -> f32 {
        if self.reduced_flashing { 0.3 } else { 1.0 }
    }

    /// Adjusts the scene's palettes and grid. This must come before anything is added to the scene,
    /// because glows copy their colours from it.
    pub(super) fn apply_before_drawing(
        &self,
        scene: &mut Scene,
        level: &Level,
        library: &AssetLibrary,
    ) {
        if let Some(color_set) = library.color_sets.get(&self.colors) {
            for (name, palette) in color_set.iter() {
                if let Some(index) = level.palettes.get_index_of(name) {
                    scene.palettes[index] = palette.shade_colors();
                }
            }
        }

        let look = &mut scene.look;
        let contrast = self.grid_contrast as f32;
        let ground_color = look.read(param::GRID_BACKGROUND_COLOR);
        let line_color = look.read(param::GRID_COLOR);
        look.write(param::GRID_COLOR, ground_color.lerp(line_color, contrast));

        let beat_line_factor = if self.reduced_flashing { REDUCED_BEAT_LINE_FACTOR } else { 1.0 };
        let beat_line_strength = look.read(param::GRID_BEAT_STRENGTH);
        look.write(param::GRID_BEAT_STRENGTH, beat_line_strength * contrast * beat_line_factor);
    }

    /// Dims the flashes of a finished scene, if the player has asked for reduced flashing.
    pub(super) fn apply_after_drawing(&self, scene: &mut Scene) {
        if !self.reduced_flashing {
            return;
        }
        for mesh in &mut scene.meshes {
            mesh.flash *= REDUCED_HIT_FLASH_FACTOR;
        }
        for glow in &mut scene.glows {
            glow.strength *= REDUCED_GLOW_FACTOR;
        }
        let bloom_strength = scene.look.read(param::BLOOM_STRENGTH);
        scene.look.write(param::BLOOM_STRENGTH, bloom_strength * REDUCED_BLOOM_FACTOR);
        scene.look.write(param::SCREEN_ABERRATION, 0.0);
    }
}
