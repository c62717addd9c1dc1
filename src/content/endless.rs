//! Endless mode: writes a level from a seed, out of a library of patterns.
//!
//! The result is the text of an ordinary level, so that checks, replays and maps need nothing special.

use std::collections::BTreeMap;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::AssetLibrary;
use super::format::{NameRef, WholeNumber, table};
use super::reader::{self, DiagnosticReport, SourceFile};

pub const ENDLESS_ID: &str = "endless";
/// A level with patterns, and nothing placed.
const PATTERNS_FILE: &str = "assets/endless/patterns.toml";
const PLAN_FILE: &str = "assets/endless/plan.toml";

table! {
    #[schemars(extend("required" = ["beats", "place", "step"]))]
    pub struct EndlessPlan {
        #[schemars(range(min = 1, max = 1000))]
        zones: WholeNumber = WholeNumber(1),
        #[schemars(range(min = 32, max = 1024))]
        zone_beats: WholeNumber = WholeNumber(96),
        beats: BTreeMap<String, PieceLength>,
        #[schemars(length(min = 1))]
        place: Vec<ZoneSetting>,
        #[schemars(length(min = 1))]
        step: Vec<DifficultyStep>,
    }
}

#[derive(
    Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize, schemars::JsonSchema,
)]
pub struct PieceLength(#[schemars(range(min = 1, max = 1024))] WholeNumber);

table! {
    #[schemars(extend("required" = ["theme", "scenery"]))]
    pub struct ZoneSetting {
        theme: NameRef,
        scenery: NameRef,
    }
}

table! {
    #[schemars(extend("required" = ["speed", "pieces"]))]
    pub struct DifficultyStep {
        speed: f64,
        #[schemars(range(min = 0, max = 64))]
        rest: WholeNumber,
        #[schemars(length(min = 1))]
        pieces: Vec<NameRef>,
        escorts: Vec<NameRef>,
        #[schemars(range(min = 0, max = 1))]
        escort_chance: f64,
        reward: Option<NameRef>,
    }
}

pub fn generate_endless_level(
    library: &AssetLibrary,
    seed: u64,
) -> Result<SourceFile, DiagnosticReport> {
    let schema = reader::schema_of::<EndlessPlan>(&serde_json::Value::Null);
    let plan = reader::read_file(
        &library.files.source(PLAN_FILE)?,
        &schema,
        |plan: EndlessPlan, problems| {
            for piece in plan
                .step
                .iter()
                .flat_map(|step| &step.pieces)
                .filter(|it| !plan.beats.contains_key(&***it))
            {
                problems.unknown_name(
                    piece.0.span,
                    "piece",
                    piece,
                    plan.beats.keys().map(String::as_str),
                );
            }
            plan
        },
    )?;
    // The patterns come first, so that an error in one is reported at its own line.
    let patterns = library.files.source(PATTERNS_FILE)?;
    let mut writer = LevelWriter {
        text: patterns.text.to_string(),
        random: Xoshiro256PlusPlus::seed_from_u64(seed),
    };
    let mut places = Deck::default();
    for zone in 0..plan.zones.0 {
        let place = writer.deal(&mut places, &plan.place);
        writer.zone(&plan, zone, place);
    }
    Ok(SourceFile::new(&patterns.name, &writer.text))
}

/// The choices not yet dealt, so that each comes up once before any comes again.
type Deck = Vec<usize>;

struct LevelWriter {
    text: String,
    random: Xoshiro256PlusPlus,
}

impl LevelWriter {
    fn deal<'a, T>(&mut self, deck: &mut Deck, choices: &'a [T]) -> &'a T {
        if deck.is_empty() {
            deck.extend(0..choices.len());
        }
        // Drawn as 32 bits, which is the same on every platform.
        &choices[deck.swap_remove(self.random.random_range(0..deck.len() as u32) as usize)]
    }

    fn place(&mut self, pattern: &str, beat: u32) {
        let [mirror, swap]: [bool; 2] = self.random.random();
        self.text += &format!(
            "\n[[place]]\npattern = {pattern:?}\nbeat = {beat}\nmirror = {mirror}\nswap_teams = {swap}\n"
        );
    }

    fn zone(&mut self, plan: &EndlessPlan, zone: u32, place: &ZoneSetting) {
        let step = &plan.step[(zone as usize).min(plan.step.len() - 1)];
        let (start, theme) = (zone * plan.zone_beats.0, &*place.theme);
        let (end, fade) = (start + plan.zone_beats.0, if zone == 0 { 0 } else { 6 });
        self.text += &format!("\n[[cue]]\nbeat = {start}\ntheme = {theme:?}\nover = {fade}\n");
        self.text += &format!("\n[[cue]]\nbeat = {}\ntext = \"Zone {}\"\n", start + 1, zone + 1);
        self.text += &format!("\n[[speed_change]]\nbeat = {start}\nspeed = {}\n", step.speed);
        self.place(&place.scenery, start);
        if let Some(reward) = &step.reward {
            self.place(reward, end - 1);
        }

        let (mut beat, mut pieces, mut escorts) = (start + 6, Deck::default(), Deck::default());
        // A piece too long for what is left is passed over, until each has been tried.
        let mut misfits = 0;
        while misfits < 2 * step.pieces.len() {
            let piece = self.deal(&mut pieces, &step.pieces);
            let next = beat + plan.beats[&**piece].0.0 + step.rest.0;
            if next >= end {
                misfits += 1;
                continue;
            }
            self.place(piece, beat);
            if !step.escorts.is_empty() && self.random.random_bool(step.escort_chance) {
                let escort = self.deal(&mut escorts, &step.escorts);
                self.place(escort, beat);
            }
            beat = next;
        }
    }
}
