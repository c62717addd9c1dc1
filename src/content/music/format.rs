//! The score format, as it is written. `docs/music.md` is its reference.

use std::collections::BTreeMap;

use crate::content::format::{Located, NameRef, WholeNumber, choice, table};

/// The newest version of the format.
const FORMAT_VERSION: u32 = 1;

table! {
    #[schemars(extend("required" = ["key", "body", "section"]))]
    pub struct ScoreFile {
        #[schemars(range(min = 1, max = FORMAT_VERSION))]
        format: WholeNumber = WholeNumber(1),
        #[schemars(range(min = 20, max = 400))]
        bpm: f64 = 120.0,
        key: NameRef,
        scale: Scale,
        #[schemars(range(min = -60, max = 12))]
        volume: f32,
        #[schemars(length(max = 256))]
        intro: Vec<NameRef>,
        #[schemars(length(min = 1, max = 256))]
        body: Vec<NameRef>,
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
    #[schemars(extend("required" = ["chords", "play"]))]
    pub struct SectionTable {
        #[schemars(range(min = 1, max = 64))]
        bars: WholeNumber = WholeNumber(8),
        #[schemars(length(min = 1, max = 4096))]
        chords: Located<String>,
        #[schemars(inner(range(min = -6, max = 6)))]
        filter: [f32; 2],
        #[schemars(length(max = 64))]
        play: Vec<NameRef>,
        #[schemars(length(max = 64))]
        fill: Vec<NameRef>,
    }
}

/// Declares a table with the keys that drums and synths share.
macro_rules! instrument {
    ($(#[$attribute:meta])* pub struct $name:ident { $($keys:tt)* }) => {
        table! {
            $(#[$attribute])*
            pub struct $name {
                $($keys)*
                #[schemars(range(min = -60, max = 12))]
                volume: f32,
                #[schemars(range(min = -1, max = 1))]
                pan: f32,
                space: Ambience,
                #[schemars(range(min = 0, max = 1000))]
                chain: WholeNumber,
                #[schemars(extend("maxProperties" = 64, "additionalProperties" = { "type": "string", "maxLength": 4096 }))]
                pattern: BTreeMap<String, Located<String>>,
            }
        }
    };
}

instrument! {
    #[schemars(extend("required" = ["sound"]))]
    pub struct Drum {
        sound: DrumSound,
        #[schemars(range(min = -12, max = 12))]
        tune: f32,
        #[schemars(range(min = 0.25, max = 8))]
        ring: f32 = 1.0,
    }
}

instrument! {
    pub struct Synth {
        wave: Wave,
        #[schemars(range(min = 1, max = 6))]
        octave: WholeNumber = WholeNumber(4),
        #[schemars(range(min = 0, max = 100))]
        detune: f32,
        #[schemars(range(min = 0, max = 1))]
        sub: f32,
        #[schemars(range(min = 0.001, max = 10))]
        attack: f32 = 0.003,
        #[schemars(range(min = 0.01, max = 10))]
        decay: f32 = 0.3,
        #[schemars(range(min = 0, max = 1))]
        sustain: f32 = 0.7,
        #[schemars(range(min = 0.01, max = 4))]
        release: f32 = 0.1,
        #[schemars(range(min = 40, max = 16000))]
        cutoff: f32 = 2000.0,
        #[schemars(range(min = 0, max = 6))]
        sweep: f32,
        #[schemars(range(min = 0, max = 1))]
        resonance: f32,
        #[schemars(range(min = 0, max = 1))]
        drive: f32,
        #[schemars(range(min = 0, max = 100))]
        vibrato: f32,
        #[schemars(range(min = 0, max = 1))]
        glide: f32,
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
    pub enum Wave {
        Saw,
        Square,
        Pulse,
        Bell,
        Noise,
    }
}

choice! {
    pub enum Ambience {
        Dry,
        Hall,
        Echo,
    }
}
