//! Writes the text of a song's level: its timing, its outline, and the patterns that those use.

use super::action::{Action, LAUNCH_SECONDS};
use super::definitions::Definitions;
use super::job::SongRequest;
use super::outline::{Outline, Section};
use super::plan::Mood;
use super::setting::{Settings, pattern_name};
use super::toml_text::{Place, clock_time, list, quoted};
use crate::content::format::FORMAT_VERSION;
use crate::content::music::analysis::SongAnalysis;

/// The level format allows this many characters in a cue's title, and in its text.
const MAX_TITLE_CHARS: usize = 60;
const MAX_TEXT_CHARS: usize = 120;

const FOLLOW: &str = "\
# The grid flares on each kick drum, and the glow swells with the song.
follow.kick.grid.halo = 1
follow.kick.grid.line_thickness = 0.11
follow.loudness.bloom.strength = 1.3
";

pub struct LevelWriter<'a> {
    pub request: &'a SongRequest,
    pub title: &'a str,
    pub artist: Option<&'a str>,
    pub analysis: &'a SongAnalysis,
    /// The level's `music_offset`.
    pub offset: f64,
    pub outline: &'a Outline,
    pub action: &'a Action,
    pub settings: &'a Settings,
}

impl LevelWriter<'_> {
    pub fn write(&self, definitions: &Definitions) -> String {
        let mut paragraphs = vec![self.header(), self.timing(), FOLLOW.to_owned()];
        paragraphs.extend([self.title_card(), self.places()]);
        paragraphs.extend(self.tempo_changes());
        paragraphs.push("# ---- This song's own rhythms\n".to_owned());
        paragraphs.extend(self.action.patterns.values().cloned());
        paragraphs.push("# ---- Each section's look, speed and bends\n".to_owned());
        paragraphs.extend(self.settings.patterns.iter().cloned());

        let own_text = paragraphs.join("\n");
        let heading =
            "# ---- Waves, walls and scenery that suit any song. Add your own beside them.";
        format!("{own_text}\n{heading}\n\n{}\n", definitions.used_by(&own_text))
    }

    fn header(&self) -> String {
        let SongRequest { difficulty, seed, .. } = self.request;
        let artist = self.artist.map(|it| format!("artist = {}\n", quoted(it, MAX_TEXT_CHARS)));
        format!(
            "# A level that follows its song, made for --difficulty {} with --seed {seed}.\n\
             # It is yours to change, here or against the waveform in `phasewing edit`.\n\n\
             format = {FORMAT_VERSION}\nname = {}\n{}length = {}\nspeed = {}\ntheme = {:?}\n",
            difficulty.name(),
            quoted(self.title, MAX_TITLE_CHARS),
            artist.unwrap_or_default(),
            self.outline.length(),
            self.settings.first_speed,
            self.settings.first_theme,
        )
    }

    fn timing(&self) -> String {
        let SongAnalysis { has_beat, beats_per_bar, key, .. } = self.analysis;
        let (tonic, mode) = (key.tonic_name(), if key.is_minor { "minor" } else { "major" });
        let comment = if *has_beat {
            format!(
                "The song has {beats_per_bar} beats to the bar, and sounds like {tonic} {mode}."
            )
        } else {
            "No steady beat was found, so `bpm` is only a ruler.".to_owned()
        };
        format!(
            "# {comment}\nmusic = {}\nbpm = {}\nmusic_offset = {}\nmusic_key = {tonic:?}\n",
            toml::Value::from(self.request.music_name.as_str()),
            self.outline.tempo.starting_bpm(),
            self.offset,
        )
    }

    fn title_card(&self) -> String {
        let title = quoted(self.title, MAX_TITLE_CHARS);
        let artist = self.artist.map(|it| format!(", text = {}", quoted(it, MAX_TEXT_CHARS)));
        let over = self.outline.beats_in(LAUNCH_SECONDS, 0);
        let cue =
            format!("{{ beat = 1, over = {over}, title = {title}{} }}", artist.unwrap_or_default());
        let checkpoints = self.action.checkpoints.iter().map(|beat| format!("{{ beat = {beat} }}"));
        list("cue", &[cue]) + &list("checkpoint", &Vec::from_iter(checkpoints))
    }

    fn places(&self) -> String {
        let describe = |(section, places): (&Section, &Vec<Place>)| {
            let setting = Place::new(section.beats.start, &pattern_name(section));
            let mut places = Vec::from_iter(places);
            places.sort_by_key(|place| place.beat);
            let lines: String = [&setting]
                .into_iter()
                .chain(places)
                .map(|place| format!("    {place},\n"))
                .collect();
            format!("    # {}\n{lines}", self.describe(section))
        };
        let sections = self.outline.sections.iter().zip(&self.action.places).map(describe);
        let comment =
            "# The song, section by section. A wave is placed two beats before it arrives.";
        format!("{comment}\nplace = [\n{}]\n", Vec::from_iter(sections).join("\n"))
    }

    fn describe(&self, section: &Section) -> String {
        let time = clock_time(self.outline.seconds_of(&(0..section.beats.start)));
        let bars = (section.beats.end - section.beats.start) / self.outline.beats_per_bar;
        let mood = match section.mood {
            Mood::Quiet => "quiet",
            Mood::Steady => "steady",
            Mood::Loud => "loud",
        };
        let name = &self.outline.ideas[section.idea].name;
        let again = if section.repeats > 0 { " again" } else { "" };
        format!("{time}  The {name}{again}: {bars} bars, {mood} ({:.0} dB).", section.decibels)
    }

    fn tempo_changes(&self) -> impl Iterator<Item = String> {
        let changes = self.outline.tempo.changes().iter();
        changes.map(|it| format!("[[tempo_change]]\nbeat = {}\nbpm = {}\n", it.beat, it.bpm))
    }
}
