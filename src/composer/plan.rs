//! Reads the plan that says what the levels of songs are made from.

use std::collections::BTreeMap;

use super::definitions::Definitions;
use crate::content::format::{NameRef, choice, table};
use crate::content::reader::{self, DiagnosticReport, NO_LOOK};
use crate::content::tuning::Difficulty;
use crate::content::{AssetLibrary, ENDLESS_FOLDER, EndlessPlan};

const FOLDER: &str = "assets/format-2/songs";

choice! {
    /// How much is going on in a section, compared with the rest of its song.
    #[derive(PartialOrd, Ord)]
    pub enum Mood {
        Quiet,
        Steady,
        Loud,
    }
}

choice! {
    /// What fills a phrase of four bars.
    pub enum PhraseKind {
        /// Gems on the notes, and then a few gates.
        Glide,
        /// A wave that arrives on the first beat, and gates once it has gone.
        Wave,
        /// A run of walls to steer through, and then gates.
        Walls,
        /// The same, with a wave that does not shoot over the gates.
        Mixed,
    }
}

table! {
    #[schemars(extend("required" = [
        "quiet", "steady", "loud", "easy", "normal", "hard", "tier", "gates"
    ]))]
    pub struct SongPlan {
        quiet: MoodPlan,
        steady: MoodPlan,
        loud: MoodPlan,
        easy: DifficultyPlan,
        normal: DifficultyPlan,
        hard: DifficultyPlan,
        /// The pieces of endless mode, from the easiest to the hardest.
        #[schemars(length(min = 1))]
        tier: Vec<Tier>,
        /// Patterns of a single wall, which the ship can pass by a swap alone.
        #[schemars(length(min = 1))]
        gates: Vec<NameRef>,
        /// The fastest tempo for each piece that cannot be flown at every tempo.
        max_bpm: BTreeMap<String, f64>,
        /// For each theme, a pattern of scenery that is eight beats long.
        scenery: BTreeMap<String, NameRef>,
    }
}

table! {
    #[schemars(extend("required" = ["themes", "phrases"]))]
    pub struct MoodPlan {
        /// The forward speed at 120 bpm.
        #[schemars(range(min = 10, max = 200))]
        speed: f64 = 48.0,
        /// The least time between two gates of opposite teams.
        #[schemars(range(min = 0.4, max = 10))]
        swap_seconds: f64 = 1.0,
        /// The least time between any two gates.
        #[schemars(range(min = 0.4, max = 10))]
        gate_seconds: f64 = 1.0,
        /// How fast the track turns, in degrees a second.
        #[schemars(range(min = 0, max = 30))]
        turn_rate: f64,
        #[schemars(length(min = 1))]
        themes: Vec<NameRef>,
        /// What a section's phrases are, in turn.
        #[schemars(length(min = 1))]
        phrases: Vec<PhraseKind>,
    }
}

table! {
    pub struct DifficultyPlan {
        /// Multiplies each mood's `speed`.
        #[schemars(range(min = 0.5, max = 2))]
        speed: f64 = 1.0,
        /// Multiplies each mood's `swap_seconds` and `gate_seconds`.
        #[schemars(range(min = 0.25, max = 4))]
        gate_spacing: f64 = 1.0,
        /// The indices of the tiers of the quiet, the steady and the loud sections.
        tiers: [usize; 3],
    }
}

table! {
    pub struct Tier {
        /// Patterns of enemies, which are in their places at the pattern's beat 2.
        waves: Vec<NameRef>,
        /// Patterns of walls.
        walls: Vec<NameRef>,
    }
}

impl SongPlan {
    pub fn mood(&self, mood: Mood) -> &MoodPlan {
        match mood {
            Mood::Quiet => &self.quiet,
            Mood::Steady => &self.steady,
            Mood::Loud => &self.loud,
        }
    }

    pub fn difficulty(&self, difficulty: Difficulty) -> &DifficultyPlan {
        match difficulty {
            Difficulty::Easy => &self.easy,
            Difficulty::Normal => &self.normal,
            Difficulty::Hard => &self.hard,
        }
    }
}

/// All of the data that a level is composed from.
pub struct Repertoire {
    pub plan: SongPlan,
    /// This gives the pieces' lengths, and the bosses.
    pub endless: EndlessPlan,
    pub definitions: Definitions,
}

impl Repertoire {
    pub fn load(library: &AssetLibrary) -> Result<Self, DiagnosticReport> {
        let source = |folder: &str, name: &str| library.files.source(&format!("{folder}/{name}"));
        let endless = EndlessPlan::read(&source(ENDLESS_FOLDER, "plan.toml")?)?;
        let schema = reader::schema_of::<SongPlan>(&NO_LOOK);
        let plan = reader::read_file(
            &source(FOLDER, "plan.toml")?,
            &schema,
            |plan: SongPlan, problems| {
                for piece in plan.tier.iter().flat_map(|tier| tier.waves.iter().chain(&tier.walls))
                {
                    if !endless.beats.contains_key(piece.as_str()) {
                        let choices = endless.beats.keys().map(String::as_str);
                        problems.unknown_name(piece.span(), "piece", piece, choices);
                    }
                }
                plan
            },
        )?;

        let mut definitions = Definitions::default();
        for folder in [ENDLESS_FOLDER, FOLDER] {
            definitions.add_file(&source(folder, "patterns.toml")?.text);
        }
        Ok(Self { plan, endless, definitions })
    }
}
