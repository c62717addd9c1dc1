//! Generates the level of endless mode from a seed.
//!
//! The track is a row of zones of equal length. Each zone gets a theme and scenery at random, and
//! is filled with "pieces": hand-made patterns from `assets/endless/patterns.toml`. The result is
//! the text of an ordinary level, so checks, replays and maps need nothing special for it.
//!
//! The order of the random draws decides which level a seed gives.

use std::collections::BTreeMap;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::AssetLibrary;
use super::format::{NameRef, WholeNumber, table};
use super::reader::{self, DiagnosticReport, NO_LOOK, SourceFile};

/// The level id that selects endless mode.
pub const ENDLESS_ID: &str = "endless";
/// A level file that defines patterns but places none. The generator appends the placements.
const PATTERNS_FILE: &str = "assets/endless/patterns.toml";
const PLAN_FILE: &str = "assets/endless/plan.toml";

/// How long one zone's theme takes to fade into the next.
const THEME_FADE_BEATS: u32 = 6;
/// The length of the empty track at the start of each zone.
const LEAD_IN_BEATS: u32 = 6;

table! {
    /// The plan file, which says how the patterns are put together.
    #[schemars(extend("required" = ["beats", "place", "step"]))]
    pub struct EndlessPlan {
        /// How many zones the level has.
        #[schemars(range(min = 1, max = 1000))]
        zones: WholeNumber = WholeNumber(1),
        /// The length of each zone, in beats.
        #[schemars(range(min = 32, max = 1024))]
        zone_beats: WholeNumber = WholeNumber(96),
        /// The length of each piece, keyed by the name of its pattern.
        beats: BTreeMap<String, PieceLength>,
        /// The settings that a zone can be given.
        #[schemars(length(min = 1))]
        place: Vec<ZoneSetting>,
        /// The difficulty of each zone in turn. The last step also serves all later zones.
        #[schemars(length(min = 1))]
        step: Vec<DifficultyStep>,
    }
}

/// The number of beats from the start of a piece to the last thing in it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PieceLength(#[schemars(range(min = 1, max = 1024))] WholeNumber);

table! {
    /// What a zone looks like.
    #[schemars(extend("required" = ["theme", "scenery"]))]
    pub struct ZoneSetting {
        theme: NameRef,
        /// The pattern that lines the zone with scenery.
        scenery: NameRef,
    }
}

table! {
    /// How hard a zone is, and what it holds.
    #[schemars(extend("required" = ["speed", "pieces"]))]
    pub struct DifficultyStep {
        /// The forward speed, in units a second.
        speed: f64,
        /// The number of empty beats after each piece.
        #[schemars(range(min = 0, max = 64))]
        rest: WholeNumber,
        /// The patterns that the zone is filled with.
        #[schemars(length(min = 1))]
        pieces: Vec<NameRef>,
        /// Patterns of enemies, one of which may be placed at the same beat as a piece.
        escorts: Vec<NameRef>,
        /// The probability that a piece gets an escort.
        #[schemars(range(min = 0, max = 1))]
        escort_chance: f64,
        /// A pattern to place on the zone's last beat, such as a pickup.
        reward: Option<NameRef>,
    }
}

impl EndlessPlan {
    fn read(source: &SourceFile) -> Result<Self, DiagnosticReport> {
        let schema = reader::schema_of::<Self>(&NO_LOOK);
        reader::read_file(source, &schema, |plan: Self, problems| {
            for piece in plan.step.iter().flat_map(|step| &step.pieces) {
                if !plan.beats.contains_key(piece.as_str()) {
                    let choices = plan.beats.keys().map(String::as_str);
                    problems.unknown_name(piece.span(), "piece", piece, choices);
                }
            }
            plan
        })
    }

    fn piece_beats(&self, piece: &str) -> u32 {
        let PieceLength(WholeNumber(beats)) = self.beats[piece];
        beats
    }
}

/// Returns the text of the endless level for `seed`.
pub fn generate_endless_level(
    library: &AssetLibrary,
    seed: u64,
) -> Result<SourceFile, DiagnosticReport> {
    let plan = EndlessPlan::read(&library.files.source(PLAN_FILE)?)?;

    // The patterns come first in the text, so that an error in one is reported at its own line.
    let patterns = library.files.source(PATTERNS_FILE)?;
    let mut writer = LevelWriter {
        text: patterns.text.to_string(),
        rng: Xoshiro256PlusPlus::seed_from_u64(seed),
    };

    let mut settings = ShuffleBag::new(&plan.place);
    for zone in 0..plan.zones.0 {
        let setting = settings.draw(&mut writer.rng);
        writer.write_zone(&plan, zone, setting);
    }
    Ok(SourceFile::new(&patterns.name, &writer.text))
}

/// Draws items at random, so that each comes up once before any comes up again.
struct ShuffleBag<'a, T> {
    items: &'a [T],
    /// The items that have not been drawn since the bag was last refilled.
    remaining: Vec<&'a T>,
}

impl<'a, T> ShuffleBag<'a, T> {
    fn new(items: &'a [T]) -> Self {
        Self { items, remaining: Vec::new() }
    }

    fn draw(&mut self, rng: &mut Xoshiro256PlusPlus) -> &'a T {
        if self.remaining.is_empty() {
            self.remaining.extend(self.items);
        }
        // The index is drawn as a `u32`, which unlike `usize` is the same on every platform.
        let index = rng.random_range(0..self.remaining.len() as u32);
        self.remaining.swap_remove(index as usize)
    }
}

/// Appends TOML tables to the text of a level.
struct LevelWriter {
    text: String,
    rng: Xoshiro256PlusPlus,
}

impl LevelWriter {
    /// Writes one zone. `zone` counts from 0.
    fn write_zone(&mut self, plan: &EndlessPlan, zone: u32, setting: &ZoneSetting) {
        let step = &plan.step[(zone as usize).min(plan.step.len() - 1)];
        let start = zone * plan.zone_beats.0;
        let end = start + plan.zone_beats.0;

        let theme = setting.theme.as_str();
        let fade = if zone == 0 { 0 } else { THEME_FADE_BEATS };
        self.text += &format!("\n[[cue]]\nbeat = {start}\ntheme = {theme:?}\nover = {fade}\n");
        self.text += &format!("\n[[cue]]\nbeat = {}\ntext = \"Zone {}\"\n", start + 1, zone + 1);
        self.text += &format!("\n[[speed_change]]\nbeat = {start}\nspeed = {}\n", step.speed);

        self.place_pattern(&setting.scenery, start);
        if let Some(reward) = &step.reward {
            self.place_pattern(reward, end - 1);
        }
        self.fill_with_pieces(plan, step, start + LEAD_IN_BEATS, end);
    }

    /// Places pieces one after another from the beat `start`, until none fits before `end`.
    fn fill_with_pieces(
        &mut self,
        plan: &EndlessPlan,
        step: &DifficultyStep,
        start: u32,
        end: u32,
    ) {
        let mut pieces = ShuffleBag::new(&step.pieces);
        let mut escorts = ShuffleBag::new(&step.escorts);
        let mut beat = start;

        // A piece that is too long for the space left is skipped. Two bags' worth of skips is
        // enough for every piece to have been tried.
        let max_skips = 2 * step.pieces.len();
        let mut skips = 0;
        while skips < max_skips {
            let piece = pieces.draw(&mut self.rng);
            let next_beat = beat + plan.piece_beats(piece) + step.rest.0;
            if next_beat >= end {
                skips += 1;
                continue;
            }

            self.place_pattern(piece, beat);
            if !step.escorts.is_empty() && self.rng.random_bool(step.escort_chance) {
                let escort = escorts.draw(&mut self.rng);
                self.place_pattern(escort, beat);
            }
            beat = next_beat;
        }
    }

    /// Writes a `[[place]]` table that mirrors the pattern and swaps its teams at random.
    fn place_pattern(&mut self, pattern: &str, beat: u32) {
        let [mirror, swap_teams]: [bool; 2] = self.rng.random();
        self.text += &format!(
            "\n[[place]]\npattern = {pattern:?}\nbeat = {beat}\n\
             mirror = {mirror}\nswap_teams = {swap_teams}\n"
        );
    }
}
