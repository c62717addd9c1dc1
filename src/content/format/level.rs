//! The top level of a level file, and the patterns that it can define.

use std::collections::BTreeMap;

use super::{
    BossTable, EnemyKindTable, EntranceTable, FORMAT_VERSION, FollowTable, LessonTable, Located,
    LookTable, MAX_BEATS, MAX_BPM, MIN_BPM, NameRef, Palette, SurfacePreset, TempoChangeTable,
    WholeNumber, table_of_things,
};
use crate::content::music::DEFAULT_TRACK;

table_of_things! {
    /// A Phasewing level.
    #[schemars(title = "Phasewing level", extend("required" = ["name", "length"]))]
    pub struct LevelFile {
        /// The version of the format, which selects the figures and the scoring. New levels should
        /// say 2.
        #[schemars(range(min = 1, max = FORMAT_VERSION))]
        format: WholeNumber = WholeNumber(1),
        /// The name that is shown to the player.
        #[schemars(length(min = 1, max = 200))]
        name: String,
        /// Who made the level. It is shown in lists, as are the next two.
        #[schemars(length(min = 1, max = 200))]
        author: Option<String>,
        /// Who made its music.
        #[schemars(length(min = 1, max = 200))]
        artist: Option<String>,
        /// A sentence or two about it.
        #[schemars(length(min = 1, max = 1000))]
        about: Option<String>,
        /// The tempo at the start, in beats a minute.
        #[schemars(range(min = MIN_BPM, max = MAX_BPM))]
        bpm: f64 = 120.0,
        /// The forward speed at the start, in units a second.
        #[schemars(range(min = 1, max = 400))]
        speed: f64 = 48.0,
        /// The beats from the start to the end of the level, or to the arrival of its boss.
        #[schemars(range(min = 1, max = MAX_BEATS))]
        length: f64 = MAX_BEATS,
        /// The score that earns rank S. If left out, a level of format 2 has an estimate.
        #[schemars(range(min = 1, max = 1_000_000_000))]
        par: Option<WholeNumber>,
        /// Whether the score and the gauges are shown. Titles and captions always are.
        hud: bool = true,
        /// The theme, which gives the look and palettes that the level starts from. It is a
        /// built-in name, or a .toml file in the level's folder.
        theme: NameRef = NameRef::new("sunset"),
        /// The name of a built-in track, or of a song or a score file in the level's folder.
        #[schemars(length(min = 1, max = 200))]
        music: Located<String> = Located::without_span(DEFAULT_TRACK.to_owned()),
        /// The beat of the music that is heard at the level's beat 0.
        #[schemars(range(min = -1000, max = MAX_BEATS))]
        music_offset: Located<f64>,
        /// The time in the music that is heard at the level's beat 0, in place of `music_offset`.
        #[schemars(range(min = -600, max = 3600))]
        music_offset_seconds: Option<f64>,
        /// Two of the level's beats. When a song reaches the second, it goes back to the first.
        #[schemars(inner(range(min = -1000, max = MAX_BEATS)))]
        music_loop: Option<Located<[f64; 2]>>,
        /// The musical key of a song, such as `F#`, for the sound effects to play in. If left out,
        /// the key is A.
        music_key: Option<NameRef>,
        /// Changes of tempo.
        #[schemars(length(max = 10_000))]
        tempo_change: Vec<Located<TempoChangeTable>>,
        /// Values for any parameters of the visual effects, which replace the theme's.
        look: LookTable,
        /// Values for any parameters of the visual effects, which follow the music.
        follow: FollowTable,
        /// The level's own enemy kinds, by name.
        kind: BTreeMap<String, Located<EnemyKindTable>>,
        /// The level's own entrances, by name.
        entrance: BTreeMap<String, Located<EntranceTable>>,
        /// The level's own palettes, by name.
        palette: BTreeMap<String, Located<Palette>>,
        /// The level's own surface presets, by name.
        preset: BTreeMap<String, Located<SurfacePreset>>,
        /// Reusable groups of things, by name. A `place` puts one on the track.
        pattern: BTreeMap<String, Located<PatternTable>>,
        boss: Option<Located<BossTable>>,
        /// Lessons, which follow one another from the level's `length` in place of a boss.
        #[schemars(length(max = 32))]
        lesson: Vec<Located<LessonTable>>,
    }
}

table_of_things! {
    /// A reusable group of things, with beats counted from its own start.
    pub struct PatternTable {}
}
