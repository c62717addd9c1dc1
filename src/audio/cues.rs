//! Chooses the sound effect for each event of the simulation, with its pitch and stereo position.

use super::Sound;
use crate::content::format::{PickupKind, Team};
use crate::content::music::{Chord, PITCH_CLASS_A};
use crate::sim::{Event, Outcome, Snapshot};

/// As the player's chain grows, sounds rise through this many notes of the chord and then repeat.
const ARPEGGIO_LENGTH: u32 = 6;
/// The arpeggio uses only the chord's triad, and leaves out any seventh.
const TRIAD_NOTES: usize = 3;
/// Musical intervals, in semitones.
const FOURTH: i32 = 5;
const FIFTH: i32 = 7;
/// The sideways distance from the ship, in world units, that corresponds to a pan of 1.
const FULL_PAN_DISTANCE: f64 = 16.0;
/// No sound is panned further than this, so that it is always heard in both ears.
const MAX_PAN: f64 = 0.8;

/// A request to play one sound effect.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SoundCue {
    pub sound: Sound,
    /// The stereo position, from -1 on the left to 1 on the right.
    pub pan: f32,
    pub pitch: CuePitch,
}

/// A sound effect's pitch relative to the music, so that it is in tune with any song.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CuePitch {
    /// This many semitones above the tonic of the song's key.
    AboveTonic(i32),
    /// This many notes up the chord that is playing, where 0 is its root.
    ChordNote(u32),
}

impl SoundCue {
    /// A cue in the middle of the stereo field, pitched at the tonic.
    pub fn centered(sound: Sound) -> Self {
        Self { sound, pan: 0.0, pitch: CuePitch::AboveTonic(0) }
    }

    /// Returns the semitones by which to transpose the sound, which is rendered in the key of A.
    /// `tonic` is the pitch class of the song's key.
    pub fn transposition(self, tonic: i32, chord: Chord) -> i32 {
        match self.pitch {
            CuePitch::AboveTonic(semitones) => shortest_interval_from_a(tonic) + semitones,
            CuePitch::ChordNote(index) => {
                let index = index as usize;
                let notes_per_octave = chord.intervals.len().min(TRIAD_NOTES);
                let interval = chord.intervals[index % notes_per_octave];
                // The arpeggio spans two octaves at most, even for a chord of only two notes.
                let octave = (index / notes_per_octave % 2) as i32;
                shortest_interval_from_a(chord.root) + interval + 12 * octave
            }
        }
    }
}

/// Returns the semitones, from -6 to 5, between an A and the nearest note of `pitch_class`.
fn shortest_interval_from_a(pitch_class: i32) -> i32 {
    (pitch_class - PITCH_CLASS_A + 6).rem_euclid(12) - 6
}

/// Returns the cues for one tick's events. A sound plays only once, however many events cause it.
pub fn for_events(events: &[Event], previous: &Snapshot, current: &Snapshot) -> Vec<SoundCue> {
    let mut cues: Vec<SoundCue> = Vec::new();
    for event in events {
        let (sound, pitch, source_id) = sound_for(event, current.chain);
        if cues.iter().all(|cue| cue.sound != sound) {
            let pan = source_id.and_then(|id| pan_towards(id, previous, current)).unwrap_or(0.0);
            cues.push(SoundCue { sound, pan, pitch });
        }
    }
    cues
}

/// Returns an event's sound, its pitch, and the id of the entity that it comes from, if any.
fn sound_for(event: &Event, chain: u32) -> (Sound, CuePitch, Option<u32>) {
    let tonic = CuePitch::AboveTonic(0);
    let arpeggio = CuePitch::ChordNote(chain % ARPEGGIO_LENGTH);
    match *event {
        Event::Swapped { team: Team::Ember } => (Sound::Swap, CuePitch::AboveTonic(-FOURTH), None),
        Event::Swapped { .. } => (Sound::Swap, tonic, None),
        Event::Rolled => (Sound::Roll, tonic, None),
        Event::Fired => (Sound::Fire, tonic, None),
        Event::VolleyFired => (Sound::Volley, tonic, None),
        Event::ShipHit { .. } => (Sound::ShipHit, tonic, None),
        Event::Phased { id } => (Sound::PassThrough, arpeggio, Some(id)),
        Event::Deflected { id } => (Sound::Deflect, tonic, Some(id)),
        Event::Blocked { shot } => (Sound::ShotBlocked, tonic, Some(shot)),
        Event::PickedUp { id, kind: PickupKind::Shield, .. } => {
            (Sound::Repair, CuePitch::ChordNote(0), Some(id))
        }
        Event::PickedUp { id, .. } => (Sound::Pickup, arpeggio, Some(id)),
        Event::VolleyLanded { .. } | Event::GunChanged { .. } | Event::FlagSet { .. } => {
            (Sound::Pickup, arpeggio, None)
        }
        Event::LinkBroken | Event::Vanished { .. } => (Sound::ShotBlocked, tonic, None),
        Event::Bonus { .. } => (Sound::Bonus, arpeggio, None),
        Event::Damaged { id, double: true } => {
            (Sound::EnemyHit, CuePitch::AboveTonic(FIFTH), Some(id))
        }
        Event::Damaged { id, .. } => (Sound::EnemyHit, tonic, Some(id)),
        Event::Destroyed { id, .. } => (Sound::Kill, arpeggio, Some(id)),
        Event::Aiming { id } | Event::Approaching { id } => (Sound::AimWarning, tonic, Some(id)),
        Event::EnemyFired { id } | Event::Rammed { id } | Event::BeamLit { id } => {
            (Sound::EnemyFire, tonic, Some(id))
        }
        Event::Checkpoint { .. } => (Sound::Checkpoint, tonic, None),
        Event::PhaseBegan { .. } => (Sound::BossAlarm, tonic, None),
        Event::Ended { outcome: Outcome::Cleared } => (Sound::Fanfare, tonic, None),
        Event::Ended { .. } => (Sound::Defeat, tonic, None),
    }
}

/// Returns the stereo position of an entity as heard from the ship.
fn pan_towards(id: u32, previous: &Snapshot, current: &Snapshot) -> Option<f32> {
    // An entity that was destroyed in this tick is only in the previous snapshot.
    let entity = current.find(id).or(previous.find(id))?;
    let offset = entity.position.x - current.ship.position.x;
    Some((offset / FULL_PAN_DISTANCE).clamp(-MAX_PAN, MAX_PAN) as f32)
}
