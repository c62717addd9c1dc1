//! Fills each phrase of a song with what there is to do: waves, walls, gates and gems.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::deck::Deck;
use super::outline::{Outline, Section};
use super::plan::{DifficultyPlan, Mood, PhraseKind, Repertoire, Tier};
use super::rhythm::Rhythm;
use super::toml_text::Place;
use crate::content::format::NameRef;
use crate::content::{BOSS_LEAD_IN_BEATS, FAIR_SECONDS};

/// A wave's enemies are in their places at this beat of its pattern.
const WAVE_ARRIVAL_BEATS: i64 = 2;
/// The time to steer from one kind of wall to another.
const REST_SECONDS: f64 = 0.8;
/// No gates are closer than this, which leaves a little more than the ship needs between swaps.
const MIN_GATE_SECONDS: f64 = 0.4;
const MIN_GEM_SECONDS: f64 = 0.22;
/// Nothing can hurt until the launch is over.
pub const LAUNCH_SECONDS: f64 = 3.0;
const MIN_CHECKPOINT_GAP_SECONDS: f64 = 20.0;
/// Above this tempo a piece goes by so much sooner that one from an easier tier is used.
const FAST_BPM: f64 = 148.0;
/// A boss takes three phrases. It needs a tempo that leaves time to beat it, and a song that has
/// had time to build up to it.
const BOSS_PHRASES: usize = 3;
const BOSS_MAX_BPM: f64 = 145.0;
const BOSS_EARLIEST_SECONDS: f64 = 60.0;
/// Whatever its kind, the boss is banned under this name.
const BOSS: &str = "boss";

/// What there is to do in a level.
#[derive(Default)]
pub struct Action {
    /// For each section, the patterns that are placed in it.
    pub places: Vec<Vec<Place>>,
    pub checkpoints: Vec<i64>,
    /// The text of each pattern that has been made for this song, by its name.
    pub patterns: BTreeMap<String, String>,
    /// The pieces that were chosen, each with the beats that it covers.
    pub pieces: Vec<(String, Range<i64>)>,
}

pub struct ActionComposer<'a> {
    repertoire: &'a Repertoire,
    difficulty: &'a DifficultyPlan,
    outline: &'a Outline,
    /// Returns whether a piece may be used.
    is_allowed: &'a dyn Fn(&str) -> bool,
    deck: Deck,
    /// What was dealt for each slot of each idea, which is used again when the idea returns.
    dealt: BTreeMap<String, Option<&'a str>>,
    /// The first beat at which another wall is fair.
    free_from: f64,
    action: Action,
}

/// The phrase that is being filled.
struct Phrase<'a> {
    section: &'a Section,
    /// Its position in its section, from 0.
    index: usize,
    beats: Range<i64>,
}

impl<'a> ActionComposer<'a> {
    pub fn compose(
        repertoire: &'a Repertoire,
        difficulty: &'a DifficultyPlan,
        outline: &'a Outline,
        is_allowed: &'a dyn Fn(&str) -> bool,
        seed: u64,
    ) -> Action {
        let mut composer = Self {
            repertoire,
            difficulty,
            outline,
            is_allowed,
            deck: Deck::new(seed),
            dealt: BTreeMap::new(),
            free_from: outline.tempo.beat_at(LAUNCH_SECONDS + FAIR_SECONDS),
            action: Action::default(),
        };
        let boss_beats = composer.boss_beats();
        for (number, section) in outline.sections.iter().enumerate() {
            composer.action.places.push(Vec::new());
            if !boss_beats.contains(&(section.beats.start - 1)) {
                composer.open_section(section, number);
            }
            for (index, beats) in outline.phrases_of(section).into_iter().enumerate() {
                let phrase = Phrase { section, index, beats };
                if !boss_beats.contains(&phrase.beats.start) {
                    composer.fill(&phrase);
                } else if phrase.beats.start == boss_beats.start {
                    composer.add_boss(&boss_beats);
                }
            }
        }
        composer.action
    }

    /// Adds the checkpoint and the pickup that a section may start with.
    fn open_section(&mut self, section: &Section, number: usize) {
        let start = section.beats.start;
        let since_checkpoint = self.action.checkpoints.last().copied().unwrap_or(0)..start;
        if self.outline.seconds_of(&since_checkpoint) >= MIN_CHECKPOINT_GAP_SECONDS {
            self.action.checkpoints.push(start);
            self.leave_clear(start as f64, FAIR_SECONDS);
        }
        let Some(previous) = number.checked_sub(1).map(|it| &self.outline.sections[it]) else {
            return;
        };
        let gift = if previous.mood == Mood::Loud { "gift-shield" } else { "gift-gun" };
        if previous.mood != section.mood || number % 2 == 1 {
            self.place(Place::new(start - 1, gift));
        }
    }

    fn fill(&mut self, phrase: &Phrase<'_>) {
        let Range { start, end } = phrase.beats;
        let kinds = &self.repertoire.plan.mood(phrase.section.mood).phrases;
        let middle = (start + self.outline.phrase_beats() / 2).min(end);
        let is_whole = end - start == self.outline.phrase_beats();
        let tier = self.tier_of(phrase.section);
        match kinds[phrase.index % kinds.len()] {
            kind if start == 0 || kind == PhraseKind::Glide => {
                self.add_gems(phrase, start..middle);
                self.free_from = self.free_from.max(middle as f64);
            }
            _ if !is_whole => {}
            PhraseKind::Wave => {
                if let Some(wave_end) = self.add_wave(phrase, start, tier) {
                    self.free_from = self.free_from.max(wave_end as f64);
                    // A player who clears the wave at once has these to go for.
                    self.add_gems(phrase, start + self.outline.beats_per_bar..wave_end);
                }
            }
            kind => {
                self.add_walls(phrase, tier);
                if kind == PhraseKind::Mixed {
                    self.add_wave(phrase, middle, &self.repertoire.plan.tier[0]);
                }
            }
        }
        self.add_gates(phrase);
    }

    fn tier_of(&self, section: &Section) -> &'a Tier {
        let tiers = &self.repertoire.plan.tier;
        let is_fast = self.outline.ideas[section.idea].bpm > FAST_BPM;
        let index = self.difficulty.tiers[section.mood as usize].saturating_sub(is_fast.into());
        &tiers[index.min(tiers.len() - 1)]
    }

    /// Places a wave that arrives at `beat`, and returns the beat at which it is over.
    fn add_wave(&mut self, phrase: &Phrase<'_>, beat: i64, tier: &'a Tier) -> Option<i64> {
        let start = beat - WAVE_ARRIVAL_BEATS;
        self.add_piece(phrase, "wave", &tier.waves, start)
    }

    /// The pieces of walls step in twos, so they would cut across a bar of three.
    fn add_walls(&mut self, phrase: &Phrase<'_>, tier: &'a Tier) {
        let start = phrase.beats.start.max((self.free_from / 2.0).ceil() as i64 * 2);
        if self.outline.beats_per_bar % 2 == 0
            && let Some(end) = self.add_piece(phrase, "walls", &tier.walls, start)
        {
            self.leave_clear(end as f64, REST_SECONDS);
        }
    }

    /// Places the one of `pieces` that this phrase of its idea always has, if it ends within the
    /// phrase. Returns the beat at which it does.
    fn add_piece(
        &mut self,
        phrase: &Phrase<'_>,
        slot: &str,
        pieces: &'a [NameRef],
        start: i64,
    ) -> Option<i64> {
        let Repertoire { plan, endless, .. } = self.repertoire;
        let idea = &self.outline.ideas[phrase.section.idea];
        let end_of = |piece: &str| start + i64::from(endless.piece_beats(piece));
        let is_allowed = self.is_allowed;
        let suits = |piece: &&str| {
            let max_bpm = plan.max_bpm.get(*piece).copied().unwrap_or(f64::INFINITY);
            is_allowed(piece) && idea.bpm <= max_bpm && end_of(piece) <= phrase.beats.end
        };

        let slot = format!("{} {slot} {}", idea.name, phrase.index);
        let piece = self.deal(&slot, pieces.iter().map(NameRef::as_str).filter(suits));
        let piece = piece.filter(suits)?;
        // Each return of an idea is the mirror image of the last, on the other team.
        let is_turned = phrase.section.repeats % 2 == 1;
        self.place(Place {
            mirror: self.deck.flip_coin(&format!("{slot} mirror")) != is_turned,
            swap_teams: self.deck.flip_coin(&format!("{slot} teams")) != is_turned,
            ..Place::new(start, piece)
        });
        self.action.pieces.push((piece.to_owned(), start..end_of(piece)));
        Some(end_of(piece))
    }

    /// Fills the whole bars that are left of a phrase with gates.
    fn add_gates(&mut self, phrase: &Phrase<'_>) {
        let bar = self.outline.beats_per_bar;
        let start = phrase.beats.start.max((self.free_from / bar as f64).ceil() as i64 * bar);
        let bar_count = (phrase.beats.end - start) / bar;
        if bar_count < 1 {
            return;
        }

        let plan = &self.repertoire.plan;
        let idea = &self.outline.ideas[phrase.section.idea];
        let mood = plan.mood(idea.mood);
        let [swap_gap, gap] = [mood.swap_seconds, mood.gate_seconds].map(|seconds| {
            (seconds * self.difficulty.gate_spacing).max(MIN_GATE_SECONDS) * idea.bpm / 60.0
        });
        let rhythm = Rhythm::strongest(&idea.accents, swap_gap, gap);
        let name = format!("{}-gates", idea.name);
        let is_allowed = self.is_allowed;
        let walls = plan.gates.iter().map(NameRef::as_str).filter(|wall| is_allowed(wall));
        let wall = self.deal(&name, walls).unwrap_or(plan.gates[0].as_str());
        let comment =
            format!("One bar of gates, on the beats that the {} hits hardest.", idea.name);
        self.define(&name, &comment, &rhythm.gates(wall));

        let alternating = rhythm.is_odd().then_some("swap_teams");
        self.place(Place::new(start, &name).repeated(bar_count, bar, alternating));
        let end = start + bar_count * bar;
        self.action.pieces.push((wall.to_owned(), start..end));
        self.leave_clear((end - bar) as f64 + rhythm.last_beat(), REST_SECONDS);
    }

    fn add_gems(&mut self, phrase: &Phrase<'_>, beats: Range<i64>) {
        let bar = self.outline.beats_per_bar;
        let idea = &self.outline.ideas[phrase.section.idea];
        // At the start, the first bar goes by while the camera is still coming round.
        let start = beats.start.max(bar);
        if beats.end - start >= bar {
            let rhythm = Rhythm::every_beat(&idea.accents, MIN_GEM_SECONDS * idea.bpm / 60.0);
            let name = format!("{}-gems", idea.name);
            let comment = format!("One bar of gems, on the notes of the {}.", idea.name);
            self.define(&name, &comment, &rhythm.gems(bar));
            self.place(Place::new(start, &name).repeated(
                (beats.end - start) / bar,
                bar,
                Some("mirror"),
            ));
        }
    }

    /// Returns the last run of loud phrases that can hold a boss. It is empty if there is none.
    fn boss_beats(&self) -> Range<i64> {
        let outline = self.outline;
        let suits = |section: &&Section| {
            section.mood == Mood::Loud && outline.ideas[section.idea].bpm <= BOSS_MAX_BPM
        };
        let phrases = outline.sections.iter().filter(suits).flat_map(|it| outline.phrases_of(it));
        let phrases = Vec::from_iter(phrases);
        let runs = phrases.windows(BOSS_PHRASES).map(|run| run[0].start..run[BOSS_PHRASES - 1].end);
        let fits = |beats: &Range<i64>| {
            beats.end - beats.start == i64::from(self.repertoire.endless.boss_beats.0) + 1
                && outline.seconds_of(&(0..beats.start)) >= BOSS_EARLIEST_SECONDS
                && (self.is_allowed)(BOSS)
        };
        runs.rev().find(fits).unwrap_or_default()
    }

    fn add_boss(&mut self, beats: &Range<i64>) {
        let bosses = &self.repertoire.endless.boss;
        let kind = self.deck.deal(bosses.iter().map(|boss| boss.kind.as_str()));
        let Some(boss) = bosses.iter().find(|boss| Some(boss.kind.as_str()) == kind) else {
            return;
        };
        let (kind, team, y) = (boss.kind.as_str(), boss.team.name(), boss.y);
        let body = format!(
            "enemy = [{{ beat = {BOSS_LEAD_IN_BEATS}, kind = {kind:?}, team = {team:?}, y = {y}, \
             sets = \"boss-down\" }}]\n\
             place = [\n    \
             {{ beat = 0, pattern = {:?}, unless = \"boss-down\" }},\n    \
             {{ beat = 0, pattern = {:?}, when = \"boss-down\" }},\n]\n",
            boss.attack.as_str(),
            boss.spoils.as_str(),
        );
        self.define(
            BOSS,
            "The song's climax. Once the boss is down, spoils replace its attack.",
            &body,
        );
        // Two beats early, the boss is in its place on the first beat of the second bar.
        self.place(Place::new(beats.start - 2, BOSS));
        self.action.pieces.push((BOSS.to_owned(), beats.clone()));
        self.free_from = beats.end as f64;
    }

    fn deal(&mut self, slot: &str, names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
        *self.dealt.entry(slot.to_owned()).or_insert_with(|| self.deck.deal(names))
    }

    fn define(&mut self, name: &str, comment: &str, body: &str) {
        let text = format!("# {comment}\n[pattern.{name}]\n{body}");
        self.action.patterns.insert(name.to_owned(), text);
    }

    fn place(&mut self, place: Place) {
        if let Some(places) = self.action.places.last_mut() {
            places.push(place);
        }
    }

    /// Keeps walls out of the `seconds` that follow `beat`.
    fn leave_clear(&mut self, beat: f64, seconds: f64) {
        self.free_from = self.free_from.max(self.outline.tempo.beat_after(beat, seconds));
    }
}

impl Action {
    /// Returns the pieces that could have stopped a ship at `beat`.
    pub fn pieces_near(&self, beat: f64) -> BTreeSet<String> {
        /// A wave's last shots are still in the air this long after its end.
        const LINGER_BEATS: i64 = 2;
        let is_near =
            |beats: &Range<i64>| (beats.start..=beats.end + LINGER_BEATS).contains(&(beat as i64));
        self.pieces
            .iter()
            .filter(|(_, beats)| is_near(beats))
            .map(|(name, _)| name.clone())
            .collect()
    }
}
