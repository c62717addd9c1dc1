//! The player's choices about the picture. None of them can change a run.

use super::scene::Scene;
use crate::content::effects::param;
use crate::content::format::table;
use crate::content::{AssetLibrary, Level};

table! {
    pub struct Comfort {
        /// Vertical, in degrees, before speed widens it.
        #[schemars(range(min = 46, max = 86))]
        field_of_view: f64 = 58.0,
        #[schemars(range(min = 0, max = 1))]
        shake: f64 = 1.0,
        #[schemars(range(min = 0, max = 1))]
        camera_roll: f64 = 1.0,
        #[schemars(range(min = 0, max = 1))]
        grid_contrast: f64 = 1.0,
        reduced_flashing: bool,
        /// The name of a file in `assets/colors`. Any other leaves the level's own palettes.
        colors: String = "standard".to_owned(),
    }
}

impl Comfort {
    /// Before anything is drawn, since things take their colours from the scene.
    pub(super) fn apply_before_drawing(
        &self,
        scene: &mut Scene,
        level: &Level,
        library: &AssetLibrary,
    ) {
        for (name, palette) in
            library.color_sets.get(&self.colors).into_iter().flat_map(|set| set.iter())
        {
            if let Some(index) = level.palettes.get_index_of(name) {
                scene.palettes[index] = palette.shade_colors();
            }
        }
        let (look, contrast) = (&mut scene.look, self.grid_contrast as f32);
        let calm = if self.reduced_flashing { 0.4 } else { 1.0 };
        let lines =
            look.read(param::GRID_BACKGROUND_COLOR).lerp(look.read(param::GRID_COLOR), contrast);
        look.write(param::GRID_COLOR, lines);
        look.write(
            param::GRID_BEAT_STRENGTH,
            look.read(param::GRID_BEAT_STRENGTH) * contrast * calm,
        );
    }

    /// Once everything has been drawn.
    pub(super) fn apply_after_drawing(&self, scene: &mut Scene) {
        if self.reduced_flashing {
            scene.meshes.iter_mut().for_each(|solid| solid.flash *= 0.3);
            scene.glows.iter_mut().for_each(|glow| glow.strength *= 0.6);
            for (key, share) in [(param::SCREEN_ABERRATION, 0.0), (param::BLOOM_STRENGTH, 0.6)] {
                scene.look.write(key, scene.look.read(key) * share);
            }
        }
    }
}
