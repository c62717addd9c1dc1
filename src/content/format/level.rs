//! The top level of a level file, and the patterns that it can define.

use std::collections::BTreeMap;

use super::{
    BendTable, BossTable, CameraTable, CheckpointTable, CueTable, EnemyKindTable, EnemyTable,
    FORMAT_VERSION, Located, LookTable, MAX_BEATS, NameRef, ObstacleTable, Palette, PickupTable,
    PlaceTable, SceneryTable, SpeedChangeTable, SurfacePreset, TerrainTable, WholeNumber, table,
};
use crate::content::music::DEFAULT_TRACK;

/// Declares a table that has the given keys, followed by the lists of things that levels and
/// patterns both hold. Sharing those lists with serde's `flatten` would lose the spans that errors
/// are reported at.
macro_rules! table_of_things {
    ($(#[$attribute:meta])* pub struct $name:ident { $($keys:tt)* }) => {
        table! {
            $(#[$attribute])*
            pub struct $name {
                $($keys)*
                /// Walls, pillars and gates.
                obstacle: Vec<Located<ObstacleTable>>,
                /// Enemy craft to shoot.
                enemy: Vec<Located<EnemyTable>>,
                /// Shields, volley charge and gems to collect.
                pickup: Vec<Located<PickupTable>>,
                /// Gates from which the player can continue after losing.
                checkpoint: Vec<Located<CheckpointTable>>,
                /// Decorative models beside the track.
                scenery: Vec<Located<SceneryTable>>,
                /// Tunnels, cliffs and other land that follows the track.
                terrain: Vec<Located<TerrainTable>>,
                /// Changes of forward speed.
                speed_change: Vec<Located<SpeedChangeTable>>,
                /// Lines of text and changes of look.
                cue: Vec<Located<CueTable>>,
                /// Turns, climbs, dives and rolls of the track.
                bend: Vec<Located<BendTable>>,
                /// Moves of the camera.
                camera: Vec<Located<CameraTable>>,
                /// Copies of patterns to put on the track.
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
        /// The name that is shown to the player.
        #[schemars(length(min = 1, max = 200))]
        name: String,
        /// The tempo, in beats a minute.
        #[schemars(range(min = 20, max = 400))]
        bpm: f64 = 120.0,
        /// The forward speed at the start, in units a second.
        #[schemars(range(min = 1, max = 400))]
        speed: f64 = 48.0,
        /// The beats from the start to the end of the level, or to the arrival of its boss.
        #[schemars(range(min = 1, max = MAX_BEATS))]
        length: f64 = MAX_BEATS,
        /// The theme, which gives the look and palettes that the level starts from.
        theme: NameRef = NameRef::new("sunset"),
        /// The name of a built-in track, or of an `.ogg`, `.wav` or score file in the level's
        /// folder.
        #[schemars(length(min = 1, max = 200))]
        music: Located<String> = Located::without_span(DEFAULT_TRACK.to_owned()),
        /// The beat of the music that is heard at the level's beat 0.
        #[schemars(range(min = -1000, max = MAX_BEATS))]
        music_offset: f64,
        /// The musical key of an `.ogg` or `.wav` file, such as `F#`, for the sound effects to play
        /// in. If left out, the key is A.
        music_key: Option<NameRef>,
        /// Values for any parameters of the visual effects, which replace the theme's.
        look: LookTable,
        /// The level's own enemy kinds, by name.
        kind: BTreeMap<String, Located<EnemyKindTable>>,
        /// The level's own palettes, by name.
        palette: BTreeMap<String, Located<Palette>>,
        /// The level's own surface presets, by name.
        preset: BTreeMap<String, Located<SurfacePreset>>,
        /// Reusable groups of things, by name. A `place` puts one on the track.
        pattern: BTreeMap<String, Located<PatternTable>>,
        boss: Option<Located<BossTable>>,
    }
}

table_of_things! {
    /// A reusable group of things, with beats counted from its own start.
    pub struct PatternTable {}
}

impl LevelFile {
    /// Moves the things that are not in any pattern into a pattern of their own, so that they can
    /// be expanded in the same way as the rest.
    pub fn take_top_level_pattern(&mut self) -> PatternTable {
        use std::mem::take;
        PatternTable {
            obstacle: take(&mut self.obstacle),
            enemy: take(&mut self.enemy),
            pickup: take(&mut self.pickup),
            checkpoint: take(&mut self.checkpoint),
            scenery: take(&mut self.scenery),
            terrain: take(&mut self.terrain),
            speed_change: take(&mut self.speed_change),
            cue: take(&mut self.cue),
            bend: take(&mut self.bend),
            camera: take(&mut self.camera),
            place: take(&mut self.place),
        }
    }
}
