//! Gives each section of a song its setting: its look, its scenery, its speed and its bends.
//!
//! The track climbs through the quiet sections and the build-ups, and dives to the ground when a
//! loud one begins.

use std::collections::BTreeMap;

use super::action::LAUNCH_SECONDS;
use super::deck::Deck;
use super::outline::{Outline, Section};
use super::plan::{DifficultyPlan, Mood, SongPlan};
use super::toml_text::{Place, list};
use crate::content::format::NameRef;

const SCENERY_BEATS: i64 = 8;
/// The tempo at which the plan's speeds apply. A faster song flies faster, by the square root.
const PLAN_BPM: f64 = 120.0;
/// The track climbs by at most this much for each unit that it goes forward, so that no crest hides
/// a wall.
const CLIMB_SLOPE: f64 = 0.13;
const MAX_HEIGHT: f64 = 130.0;
/// A build-up climbs at least to this height, so that there is something to dive from.
const DROP_HEIGHT: f64 = 80.0;
/// A smaller climb is not worth writing.
const MIN_CLIMB: f64 = 10.0;
const DIVE_SLOPE: f64 = 0.26;
const MIN_DIVE_SECONDS: f64 = 3.5;
/// The track leans into a turn by this fraction of the turn.
const LEAN: f64 = 0.36;
const MAX_TURN_DEGREES: f64 = 80.0;
/// A roll is left out if its phrase is shorter than this, since it would be too quick for comfort.
const MIN_ROLL_SECONDS: f64 = 4.5;

/// The patterns that set a level's scene.
#[derive(Default)]
pub struct Settings {
    pub first_theme: String,
    pub first_speed: f64,
    /// The text of a pattern for each section, and then of the bends that those share.
    pub patterns: Vec<String>,
}

pub fn pattern_name(section: &Section) -> String {
    format!("{}-setting", section.name)
}

pub struct SettingComposer<'a> {
    plan: &'a SongPlan,
    difficulty: &'a DifficultyPlan,
    outline: &'a Outline,
    /// The theme of each idea.
    themes: Vec<&'a str>,
    /// The track's height after the sections so far.
    height: f64,
    /// How many turns the track has taken. They go right, left, left and right, so that it never
    /// strays far from the sun.
    turn_count: usize,
    bank_patterns: BTreeMap<Mood, String>,
}

/// The inline tables of one section's pattern.
#[derive(Default)]
struct Tables {
    /// What the section's comment says that the track does.
    story: Vec<&'static str>,
    bends: Vec<String>,
    terrain: Vec<String>,
    cameras: Vec<String>,
    places: Vec<Place>,
}

impl<'a> SettingComposer<'a> {
    pub fn compose(
        plan: &'a SongPlan,
        difficulty: &'a DifficultyPlan,
        outline: &'a Outline,
        seed: u64,
    ) -> Settings {
        let mut deck = Deck::new(seed);
        let mut theme_of = |mood: Mood| {
            deck.deal(plan.mood(mood).themes.iter().map(NameRef::as_str)).unwrap_or_default()
        };
        let themes = outline.ideas.iter().map(|idea| theme_of(idea.mood)).collect();
        let mut composer = Self {
            plan,
            difficulty,
            outline,
            themes,
            height: 0.0,
            turn_count: if deck.flip_coin("first turn") { 0 } else { 2 },
            bank_patterns: BTreeMap::new(),
        };
        let mut patterns =
            Vec::from_iter((0..outline.sections.len()).map(|it| composer.pattern(it)));
        let first_speed = composer.speed_of(&outline.sections[0]);
        patterns.extend(composer.bank_patterns.into_values());
        Settings { first_theme: composer.themes[0].to_owned(), first_speed, patterns }
    }

    fn speed_of(&self, section: &Section) -> f64 {
        let pace = (self.outline.ideas[section.idea].bpm / PLAN_BPM).sqrt();
        (self.plan.mood(section.mood).speed * self.difficulty.speed * pace).round()
    }

    fn pattern(&mut self, index: usize) -> String {
        let sections = &self.outline.sections;
        let section = &sections[index];
        let previous = index.checked_sub(1).map(|index| &sections[index]);
        let is_drop = section.mood == Mood::Loud && previous.is_some_and(|it| it.mood < Mood::Loud);
        let is_build_up = section.mood < Mood::Loud
            && sections.get(index + 1).is_some_and(|next| next.mood == Mood::Loud);

        let mut tables = Tables::default();
        if is_drop {
            self.add_dive(section, &mut tables);
        } else if section.mood == Mood::Quiet || is_build_up {
            self.add_climb(section, &mut tables);
        }
        self.add_turns(section, is_build_up, &mut tables);

        let theme = self.themes[section.idea];
        let tile_count = (section.beats.end - section.beats.start) / SCENERY_BEATS;
        if let Some(scenery) = self.plan.scenery.get(theme).filter(|_| tile_count > 0) {
            let tiles = Place::new(0, scenery).repeated(tile_count, SCENERY_BEATS, Some("mirror"));
            tables.places.insert(0, tiles);
        }

        // A drop lands at once, and any other change takes a bar or two.
        let fade = if is_drop { 1 } else { self.outline.beats_per_bar };
        let speed = self.speed_of(section);
        let cue = (previous.filter(|it| self.themes[it.idea] != theme))
            .map(|_| format!("{{ beat = 0, theme = {theme:?}, over = {fade} }}"));
        let speed_change = (previous.filter(|it| self.speed_of(it) != speed))
            .map(|_| format!("{{ beat = 0, speed = {speed}, over = {} }}", 2 * fade));
        if previous.is_none() {
            let over = self.outline.beats_in(LAUNCH_SECONDS, 0);
            tables.cameras.push(format!("{{ beat = 0, over = {over}, shot = \"launch\" }}"));
        }

        let comment = match tables.story.as_slice() {
            [] => String::new(),
            story => format!("# The track {}.\n", story.join(", and ")),
        };
        let lists = [
            list("cue", cue.as_slice()),
            list("speed_change", speed_change.as_slice()),
            list("camera", &tables.cameras),
            list("bend", &tables.bends),
            list("terrain", &tables.terrain),
            list("place", &tables.places),
        ];
        format!("{comment}[pattern.{}]\n{}", pattern_name(section), lists.concat())
    }

    fn add_climb(&mut self, section: &Section, tables: &mut Tables) {
        let over = section.beats.end - section.beats.start;
        let distance = self.speed_of(section) * self.outline.seconds_of(&section.beats);
        let top = if section.mood == Mood::Quiet { MAX_HEIGHT } else { DROP_HEIGHT };
        let climb = (top - self.height).min(CLIMB_SLOPE * distance).round();
        if climb >= MIN_CLIMB {
            tables.story.push("climbs");
            tables.bends.push(format!("{{ beat = 0, over = {over}, climb = {climb} }}"));
            self.height += climb;
        }
    }

    fn add_dive(&mut self, section: &Section, tables: &mut Tables) {
        let kick =
            "{ beat = 0, over = 4, ease_in = 0.25, ease_out = 3.5, zoom = 0.85, shake = 0.3 }";
        tables.cameras.push(kick.to_owned());
        if self.height > 0.0 {
            let seconds = (self.height / DIVE_SLOPE / self.speed_of(section)).max(MIN_DIVE_SECONDS);
            let over = self.outline.beats_in(seconds, section.beats.start);
            tables.story.push("dives on the drop");
            tables.bends.push(format!("{{ beat = 0, over = {over}, climb = -{} }}", self.height));
            self.height = 0.0;
        }
    }

    /// Gives each whole phrase a banked turn, except that a build-up ends in a corkscrew.
    fn add_turns(&mut self, section: &Section, is_build_up: bool, tables: &mut Tables) {
        let over = self.outline.phrase_beats();
        for phrase in self.outline.phrases_of(section) {
            let beat = phrase.start - section.beats.start;
            if phrase.end - phrase.start < over {
                continue;
            }
            let has_time_to_roll = self.outline.seconds_of(&phrase) >= MIN_ROLL_SECONDS;
            if is_build_up && phrase.end == section.beats.end && beat > 0 && has_time_to_roll {
                let roll = if self.turn_count % 4 < 2 { 360 } else { -360 };
                tables.story.push("corkscrews through a tunnel that opens on the drop");
                tables.bends.push(format!("{{ beat = {beat}, over = {over}, roll = {roll} }}"));
                tables.terrain.push(format!(
                    "{{ beat = {beat}, over = {over}, shape = \"tunnel\", gap = 22, height = 26 }}"
                ));
            } else {
                let name = self.bank_pattern(section.mood);
                let mirror = matches!(self.turn_count % 4, 1 | 2);
                tables.places.push(Place { mirror, ..Place::new(beat, name) });
                self.turn_count += 1;
            }
        }
    }

    /// Returns the name of the pattern of a turn in this mood, and writes it if it is the first.
    fn bank_pattern(&mut self, mood: Mood) -> &'static str {
        let name = ["drift", "turn", "hard-turn"][mood as usize];
        let over = self.outline.phrase_beats();
        let fastest_bpm = self.outline.ideas.iter().map(|idea| idea.bpm).fold(0.0, f64::max);
        let seconds = over as f64 * 60.0 / fastest_bpm;
        let turn = (self.plan.mood(mood).turn_rate * seconds).min(MAX_TURN_DEGREES).round();
        let (lean, half) = ((turn * LEAN).round(), over / 2);
        let bends = [
            format!("{{ beat = 0, over = {over}, turn = {turn} }}"),
            format!("{{ beat = 0, over = {half}, roll = -{lean} }}"),
            format!("{{ beat = {half}, over = {half}, roll = {lean} }}"),
        ];
        let comment = "# A banked turn to the right, one phrase long. Mirrored, it turns left.";
        let text = || format!("{comment}\n[pattern.{name}]\n{}", list("bend", &bends));
        self.bank_patterns.entry(mood).or_insert_with(text);
        name
    }
}
