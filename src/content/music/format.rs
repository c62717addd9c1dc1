//! Declares the tables and keys of a score file. `docs/music.md` is the format's reference.

use std::collections::BTreeMap;

use crate::content::format::{Located, NameRef, WholeNumber, choice, table};

/// The newest version of the format.
const FORMAT_VERSION: u32 = 1;

table! {
    /// The top level of a score file.
    #[schemars(extend("required" = ["key", "body", "section"]))]
    pub struct ScoreFile {
        /// The version of the format that the file is written in.
        #[schemars(range(min = 1, max = FORMAT_VERSION))]
        format: WholeNumber = WholeNumber(1),
        /// The tempo that the score is written for. Only the title screen plays it at this tempo.
        #[schemars(range(min = 20, max = 400))]
        bpm: f64 = 120.0,
        /// The tonic of the key, such as "F#".
        key: NameRef,
        scale: Scale,
        /// Decibels that are added to every instrument's volume.
        #[schemars(range(min = -60, max = 12))]
        volume: f32,
        /// The names of the sections that play once, at the start.
        #[schemars(length(max = 256))]
        intro: Vec<NameRef>,
        /// The names of the sections that loop after the intro.
        #[schemars(length(min = 1, max = 256))]
        body: Vec<NameRef>,
        /// The names of the sections that loop once a boss arrives.
        #[schemars(length(max = 256))]
        boss: Vec<NameRef>,
        #[schemars(extend("maxProperties" = 16))]
        drum: BTreeMap<String, Located<Drum>>,
        #[schemars(extend("maxProperties" = 16))]
        synth: BTreeMap<String, Located<Synth>>,
        #[schemars(extend("maxProperties" = 64))]
        section: BTreeMap<String, Located<SectionTable>>,
    }
}

table! {
    /// A `[section.NAME]` table: a part of the song, such as a verse.
    #[schemars(extend("required" = ["chords", "play"]))]
    pub struct SectionTable {
        /// The length of the section, in bars of four beats.
        #[schemars(range(min = 1, max = 64))]
        bars: WholeNumber = WholeNumber(8),
        /// The chord progression, which repeats until the section ends.
        #[schemars(length(min = 1, max = 4096))]
        chords: Located<String>,
        /// The octaves added to every synth's cutoff, at the section's start and at its end.
        #[schemars(inner(range(min = -6, max = 6)))]
        filter: [f32; 2],
        /// The patterns that loop, each named as `instrument.pattern`.
        #[schemars(length(max = 64))]
        play: Vec<NameRef>,
        /// Patterns that play once at the end, in place of their instruments' looping patterns.
        #[schemars(length(max = 64))]
        fill: Vec<NameRef>,
    }
}

/// Declares an instrument's table, and adds the keys that drums and synths have in common.
macro_rules! instrument {
    ($(#[$attribute:meta])* pub struct $name:ident { $($keys:tt)* }) => {
        table! {
            $(#[$attribute])*
            pub struct $name {
                $($keys)*
                /// The instrument's volume, in decibels.
                #[schemars(range(min = -60, max = 12))]
                volume: f32,
                /// The stereo position, from -1 on the left to 1 on the right.
                #[schemars(range(min = -1, max = 1))]
                pan: f32,
                space: Ambience,
                /// The instrument is silent while the player's scoring chain is shorter than this.
                #[schemars(range(min = 0, max = 1000))]
                chain: WholeNumber,
                /// The instrument's patterns by name, each in the notation for bars and steps.
                #[schemars(extend(
                    "maxProperties" = 64,
                    "additionalProperties" = { "type": "string", "maxLength": 4096 }
                ))]
                pattern: BTreeMap<String, Located<String>>,
            }
        }
    };
}

instrument! {
    /// A `[drum.NAME]` table.
    #[schemars(extend("required" = ["sound"]))]
    pub struct Drum {
        sound: DrumSound,
        /// Semitones by which the drum is transposed.
        #[schemars(range(min = -12, max = 12))]
        tune: f32,
        /// A multiplier for the length of the sound.
        #[schemars(range(min = 0.25, max = 8))]
        ring: f32 = 1.0,
    }
}

instrument! {
    /// A `[synth.NAME]` table.
    pub struct Synth {
        wave: Wave,
        /// Chords and degrees are played around the tonic in this octave.
        #[schemars(range(min = 1, max = 6))]
        octave: WholeNumber = WholeNumber(4),
        /// Above 0, this adds two oscillators, detuned by about this many cents each way.
        #[schemars(range(min = 0, max = 100))]
        detune: f32,
        /// The level of a sine one octave below the note.
        #[schemars(range(min = 0, max = 1))]
        sub: f32,
        /// The seconds that a note takes to reach full volume.
        #[schemars(range(min = 0.001, max = 10))]
        attack: f32 = 0.003,
        /// The seconds that a note then takes to fall to `sustain`.
        #[schemars(range(min = 0.01, max = 10))]
        decay: f32 = 0.3,
        /// The volume of a held note, as a fraction of its peak.
        #[schemars(range(min = 0, max = 1))]
        sustain: f32 = 0.7,
        /// The seconds that a note takes to die away once it ends.
        #[schemars(range(min = 0.01, max = 4))]
        release: f32 = 0.1,
        /// The cutoff of the low-pass filter, in hertz.
        #[schemars(range(min = 40, max = 16000))]
        cutoff: f32 = 2000.0,
        /// The octaves by which the filter opens during the attack. It closes during the decay.
        #[schemars(range(min = 0, max = 6))]
        sweep: f32,
        /// How much the filter boosts the frequencies at its cutoff.
        #[schemars(range(min = 0, max = 1))]
        resonance: f32,
        /// The amount of distortion.
        #[schemars(range(min = 0, max = 1))]
        drive: f32,
        /// The depth of the vibrato, in cents.
        #[schemars(range(min = 0, max = 100))]
        vibrato: f32,
        /// The seconds that a note takes to slide from the one before, if no rest separates them.
        #[schemars(range(min = 0, max = 1))]
        glide: f32,
        /// The fraction by which each kick drum turns the synth down.
        #[schemars(range(min = 0, max = 1))]
        duck: f32,
    }
}

choice! {
    pub enum Scale {
        Minor,
        Major,
        Dorian,
        Phrygian,
        Lydian,
        Mixolydian,
    }
}

choice! {
    pub enum DrumSound {
        Kick,
        Snare,
        Clap,
        Tom,
        Hat,
        Crash,
    }
}

choice! {
    /// The waveform of a synth's oscillators.
    pub enum Wave {
        Saw,
        Square,
        Pulse,
        Bell,
        Noise,
    }
}

choice! {
    /// The effects on an instrument: `dry` has none, `hall` has reverb, and `echo` has a delay
    /// as well as reverb.
    #[schemars(rename = "Space")]
    pub enum Ambience {
        Dry,
        Hall,
        Echo,
    }
}
