//! The top of a level file.

use std::collections::BTreeMap;

use super::*;
use crate::content::music::DEFAULT_TRACK;

/// Declares a table that holds things, as both a level and a pattern do. serde's `flatten` would
/// lose the positions that errors are reported at.
macro_rules! table_of_things {
    ($(#[$attribute:meta])* pub struct $name:ident { $($keys:tt)* }) => {
        table! {
            $(#[$attribute])*
            pub struct $name {
                $($keys)*
                /// Walls, pillars and gates.
                obstacle: Vec<Located<ObstacleTable>>,
                /// Craft to shoot.
                enemy: Vec<Located<EnemyTable>>,
                /// Shields, charge and gems.
                pickup: Vec<Located<PickupTable>>,
                /// Places to go on from.
                checkpoint: Vec<Located<CheckpointTable>>,
                /// Models beside the track.
                scenery: Vec<Located<SceneryTable>>,
                /// Changes of forward speed.
                speed_change: Vec<Located<SpeedChangeTable>>,
                /// Text and changes of look.
                cue: Vec<Located<CueTable>>,
                /// Patterns laid on the track.
                place: Vec<Located<PlaceTable>>,
            }
        }
    };
}

table_of_things! {
    /// A Phasewing level.
    #[schemars(title = "Phasewing level", extend("required" = ["name", "length"]))]
    pub struct LevelFile {
        /// The version of the format that the file is written in.
        #[schemars(range(min = 1, max = FORMAT_VERSION))]
        format: WholeNumber = WholeNumber(1),
        /// Shown to the player.
        #[schemars(length(min = 1, max = 200))]
        name: String,
        /// Beats a minute.
        #[schemars(range(min = 20, max = 400))]
        bpm: f64 = 120.0,
        /// Forward speed at the start, in units a second.
        #[schemars(range(min = 1, max = 400))]
        speed: f64 = 48.0,
        /// Beats from the start to the end, or to the boss.
        #[schemars(range(min = 1, max = MAX_BEATS))]
        length: f64 = MAX_BEATS,
        /// The look and palettes to start from.
        theme: NameRef = NameRef::new("sunset"),
        /// A built-in track, or an `.ogg`, `.wav` or score file in the level's folder.
        #[schemars(length(min = 1, max = 200))]
        music: Located<String> = Located::without_span(DEFAULT_TRACK.to_owned()),
        /// The beat of the music that is heard at the level's beat 0.
        #[schemars(range(min = -1000, max = MAX_BEATS))]
        music_offset: f64,
        /// The key of an `.ogg` or `.wav` file, such as `F#`, for the sound effects to play in. A if left out.
        music_key: Option<NameRef>,
        /// Any parameter of any effect, over the theme's.
        look: LookTable,
        /// The level's own enemy kinds, by name.
        kind: BTreeMap<String, Located<EnemyKindTable>>,
        /// The level's own palettes, by name.
        palette: BTreeMap<String, Located<Palette>>,
        /// The level's own surface presets, by name.
        preset: BTreeMap<String, Located<SurfacePreset>>,
        /// Groups of things to place, by name.
        pattern: BTreeMap<String, Located<PatternTable>>,
        boss: Option<Located<BossTable>>,
    }
}

table_of_things! {
    /// A group of things, with beats counted from its own start.
    pub struct PatternTable {}
}

impl LevelFile {
    /// Takes the things at the top of the file, which are laid out as a pattern placed at beat 0.
    pub fn take_top_level_pattern(&mut self) -> PatternTable {
        use std::mem::take;
        PatternTable {
            obstacle: take(&mut self.obstacle),
            enemy: take(&mut self.enemy),
            pickup: take(&mut self.pickup),
            checkpoint: take(&mut self.checkpoint),
            scenery: take(&mut self.scenery),
            speed_change: take(&mut self.speed_change),
            cue: take(&mut self.cue),
            place: take(&mut self.place),
        }
    }
}
