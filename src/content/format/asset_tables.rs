//! The files in `assets/` that define themes, colour sets, reactions and built-in names. They use
//! the same syntax as the matching tables of a level.

use std::collections::BTreeMap;

use super::{
    EnemyKindTable, EntranceTable, Located, LookTable, NameRef, Palette, SurfacePreset, table,
};

table! {
    /// A file in `assets/themes/`, which gives a look and palettes for levels to start from.
    pub struct ThemeFile {
        /// A theme to start from. If left out, every effect starts with its defaults.
        base: Option<NameRef>,
        look: LookTable,
        palette: BTreeMap<String, Located<Palette>>,
    }
}

table! {
    /// A file in `assets/colors/`, which gives the palettes for one choice of the colours option.
    pub struct ColorSetFile {
        palette: BTreeMap<String, Located<Palette>>,
    }
}

table! {
    /// How the look reacts to one gameplay event.
    pub struct ReactionTable {
        /// How long the parameters take to ease back.
        #[schemars(range(min = 0.05, max = 10))]
        seconds: f32 = 0.5,
        /// The parameters that the event sets at once.
        look: LookTable,
    }
}

table! {
    /// The file `assets/reactions.toml`, which has a key for each event that the look can react to.
    pub struct ReactionsFile {
        swap: ReactionTable,
        hit: ReactionTable,
        kill: ReactionTable,
        volley: ReactionTable,
        phase: ReactionTable,
        perfect: ReactionTable,
        link: ReactionTable,
        pickup: ReactionTable,
        checkpoint: ReactionTable,
        boss: ReactionTable,
        victory: ReactionTable,
    }
}

table! {
    /// A file of built-in enemy kinds, entrances, palettes or surface presets.
    pub struct DefinitionsFile {
        kind: BTreeMap<String, Located<EnemyKindTable>>,
        entrance: BTreeMap<String, Located<EntranceTable>>,
        palette: BTreeMap<String, Located<Palette>>,
        preset: BTreeMap<String, Located<SurfacePreset>>,
    }
}
