//! The tables that tie a level to its music: changes of tempo, and looks that follow the sound.

use super::{LookTable, MAX_BEATS, table};
use crate::content::music::MusicSignal;

pub const MIN_BPM: f64 = 20.0;
pub const MAX_BPM: f64 = 400.0;

table! {
    /// Changes the tempo from a beat onwards.
    #[schemars(extend("required" = ["beat", "bpm"]))]
    pub struct TempoChangeTable {
        /// The first beat that is at the new tempo.
        #[schemars(range(min = 0, max = MAX_BEATS))]
        beat: f64,
        /// The new tempo, in beats a minute.
        #[schemars(range(min = MIN_BPM, max = MAX_BPM))]
        bpm: f64 = 120.0,
    }
}

table! {
    /// Looks that the level's own is pulled towards, as far as a part of the music is strong.
    pub struct FollowTable {
        /// The look at each hit of the kick drum, from which it falls back.
        kick: LookTable,
        /// The look while the low notes are at their loudest.
        bass: LookTable,
        /// The look while the voices and the chords are at their loudest.
        mid: LookTable,
        /// The look while the cymbals and other high sounds are at their loudest.
        treble: LookTable,
        /// The look while the whole song is at its loudest.
        loudness: LookTable,
    }
}

impl FollowTable {
    /// Lists the looks in the order in which they are applied. The kick is last, so that it shows
    /// over any other that sets the same parameter.
    pub fn by_signal(&self) -> [(MusicSignal, &LookTable); 5] {
        [
            (MusicSignal::Loudness, &self.loudness),
            (MusicSignal::Bass, &self.bass),
            (MusicSignal::Mid, &self.mid),
            (MusicSignal::Treble, &self.treble),
            (MusicSignal::Kick, &self.kick),
        ]
    }
}
