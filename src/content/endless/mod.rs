//! Generates the level of endless mode from a seed.
//!
//! The track is a row of zones of equal length. Each zone gets a theme and scenery at random, and
//! is filled with "pieces": patterns from the track's `patterns.toml`. The result is the text of
//! an ordinary level, so checks, replays and maps need nothing special for it.
//!
//! The order of the random draws decides which level a seed gives. The classic track's must never
//! change, so a key that its plan leaves out draws nothing.

mod plan;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::AssetLibrary;
use super::reader::{DiagnosticReport, SourceFile};
pub use plan::EndlessPlan;
use plan::{DifficultyStep, ZoneBoss, ZoneSetting};

/// The level id that selects endless mode.
pub const ENDLESS_ID: &str = "endless";
/// Each of these folders has a `plan.toml`, and a `patterns.toml`. That is a level file that
/// defines patterns but places none: the generator appends the placements.
pub const ENDLESS_FOLDER: &str = "assets/format-2/endless";
const CLASSIC_FOLDER: &str = "assets/endless";

/// How long one zone's theme takes to fade into the next.
const THEME_FADE_BEATS: u32 = 6;
/// The length of the empty track at the start of each zone.
const LEAD_IN_BEATS: u32 = 6;
/// The upgrade gates stand this long before a zone's end, and have this much empty track before
/// them.
const GATES_BEFORE_END_BEATS: u32 = 2;
const GATES_LEAD_IN_BEATS: u32 = 5;
/// The gates stand side by side this far apart, with their centres at this height.
const GATE_SPACING: f64 = 8.0;
const GATE_HEIGHT: f64 = 4.5;
/// A boss is in its place this long after its stretch of the zone begins.
pub const BOSS_LEAD_IN_BEATS: u32 = 6;

/// One of endless mode's tracks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EndlessTrack {
    pub seed: u64,
    /// Whether it is the straight track of format 1.
    pub is_classic: bool,
}

impl EndlessTrack {
    /// Returns the text of the track's level.
    pub fn generate(self, library: &AssetLibrary) -> Result<SourceFile, DiagnosticReport> {
        let folder = if self.is_classic { CLASSIC_FOLDER } else { ENDLESS_FOLDER };
        let plan = EndlessPlan::read(&library.files.source(&format!("{folder}/plan.toml"))?)?;

        // The patterns come first in the text, so that an error in one is reported at its own line.
        let patterns = library.files.source(&format!("{folder}/patterns.toml"))?;
        let mut writer = LevelWriter {
            plan: &plan,
            text: patterns.text.to_string(),
            rng: Xoshiro256PlusPlus::seed_from_u64(self.seed),
            settings: ShuffleBag::new(&plan.place),
            bosses: ShuffleBag::new(&plan.boss),
        };
        for zone in 0..plan.zones.0 {
            writer.write_zone(zone);
        }
        Ok(SourceFile::new(&patterns.name, &writer.text))
    }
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
struct LevelWriter<'a> {
    plan: &'a EndlessPlan,
    text: String,
    rng: Xoshiro256PlusPlus,
    settings: ShuffleBag<'a, ZoneSetting>,
    bosses: ShuffleBag<'a, ZoneBoss>,
}

impl LevelWriter<'_> {
    /// Writes one zone. `zone` counts from 0.
    fn write_zone(&mut self, zone: u32) {
        let plan = self.plan;
        let step = &plan.step[(zone as usize).min(plan.step.len() - 1)];
        let start = zone * plan.zone_beats.0;
        let end = start + plan.zone_beats.0;

        self.write_setting(zone, step.speed);
        if let Some(reward) = &step.reward {
            self.place_pattern(reward, end - 1);
        }

        // The zone is laid out from its end: the gates, then any boss, and pieces in what is left.
        let mut free_end = end;
        if !plan.upgrades.is_empty() {
            self.write_upgrade_gates(end - GATES_BEFORE_END_BEATS);
            free_end -= GATES_BEFORE_END_BEATS + GATES_LEAD_IN_BEATS;
        }
        if !plan.boss.is_empty() && (zone + 1).is_multiple_of(plan.boss_every.0) {
            free_end = free_end.saturating_sub(plan.boss_beats.0).max(start);
            self.write_boss(free_end, &format!("boss-{}", zone + 1));
        }
        self.fill_with_pieces(step, start + LEAD_IN_BEATS, free_end);
    }

    /// Writes a zone's look, title, speed, scenery and bends.
    fn write_setting(&mut self, zone: u32, speed: f64) {
        let setting = self.settings.draw(&mut self.rng);
        let start = zone * self.plan.zone_beats.0;

        let theme = setting.theme.as_str();
        let fade = if zone == 0 { 0 } else { THEME_FADE_BEATS };
        self.text += &format!("\n[[cue]]\nbeat = {start}\ntheme = {theme:?}\nover = {fade}\n");
        self.text += &format!("\n[[cue]]\nbeat = {}\ntext = \"Zone {}\"\n", start + 1, zone + 1);
        if let Some(name) = &setting.name {
            self.text += &format!("title = {}\n", toml::Value::from(name.as_str()));
        }
        self.text += &format!("\n[[speed_change]]\nbeat = {start}\nspeed = {speed}\n");

        self.place_pattern(&setting.scenery, start);
        if !setting.rides.is_empty() {
            let ride = ShuffleBag::new(&setting.rides).draw(&mut self.rng);
            self.place_pattern(ride, start);
        }
    }

    /// Writes two or three gates side by side, each with another upgrade.
    fn write_upgrade_gates(&mut self, beat: u32) {
        let mut upgrades = ShuffleBag::new(&self.plan.upgrades);
        let count = self.rng.random_range(2..=3_u32).min(self.plan.upgrades.len() as u32);
        for index in 0..count {
            let kind = serde_json::json!(upgrades.draw(&mut self.rng));
            let x = GATE_SPACING * (f64::from(index) - f64::from(count - 1) / 2.0);
            self.text += &format!(
                "\n[[pickup]]\nbeat = {beat}\nkind = {kind}\ngate = true\n\
                 x = {x}\ny = {GATE_HEIGHT}\n"
            );
        }
    }

    /// Writes a boss whose stretch begins at `beat`, and which sets `flag` when it is destroyed.
    fn write_boss(&mut self, beat: u32, flag: &str) {
        let ZoneBoss { kind, team, y, attack, spoils } = self.bosses.draw(&mut self.rng);
        self.text += &format!(
            "\n[[enemy]]\nbeat = {}\nkind = {:?}\nteam = {:?}\ny = {y}\nsets = {flag:?}\n",
            beat + BOSS_LEAD_IN_BEATS,
            kind.as_str(),
            team.name(),
        );
        for (pattern, condition) in [(attack.as_str(), "unless"), (spoils.as_str(), "when")] {
            self.text += &format!(
                "\n[[place]]\npattern = {pattern:?}\nbeat = {beat}\n{condition} = {flag:?}\n"
            );
        }
    }

    /// Places pieces one after another from the beat `start`, until none fits before `end`.
    fn fill_with_pieces(&mut self, step: &DifficultyStep, start: u32, end: u32) {
        let mut pieces = ShuffleBag::new(&step.pieces);
        let mut escorts = ShuffleBag::new(&step.escorts);
        let mut beat = start;

        // A piece that is too long for the space left is skipped. Two bags' worth of skips is
        // enough for every piece to have been tried.
        let max_skips = 2 * step.pieces.len();
        let mut skips = 0;
        while skips < max_skips {
            let piece = pieces.draw(&mut self.rng);
            let next_beat = beat + self.plan.piece_beats(piece) + step.rest.0;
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
