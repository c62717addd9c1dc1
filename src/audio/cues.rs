//! Which sound each event makes, where, and at what pitch.

use super::Sound;
use crate::content::format::{PickupKind, Team};
use crate::content::music::Chord;
use crate::sim::{Event, Outcome, Snapshot};

/// The pitch class that the sounds are made in.
const A: i32 = 9;
/// A chain climbs this many notes of the chord, and starts again.
const CLIMB: u32 = 6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SoundCue {
    pub sound: Sound,
    /// From -1 on the left to 1 on the right.
    pub pan: f32,
    pub pitch: CuePitch,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CuePitch {
    /// Semitones above the music's tonic.
    Tonic(i32),
    /// Notes up the chord that is sounding.
    Chord(u32),
}

impl SoundCue {
    pub fn centered(sound: Sound) -> Self {
        Self { sound, pan: 0.0, pitch: CuePitch::Tonic(0) }
    }

    /// How far its sound is moved from the pitch that it is made at.
    pub fn semitones(self, tonic: i32, chord: Chord) -> i32 {
        let nearest = |class: i32| (class - A + 6).rem_euclid(12) - 6;
        match self.pitch {
            CuePitch::Tonic(semitones) => nearest(tonic) + semitones,
            CuePitch::Chord(steps) => {
                let (steps, notes) = (steps as usize, chord.intervals.len().min(3));
                nearest(chord.root)
                    + chord.intervals[steps % notes]
                    + 12 * (steps / notes % 2) as i32
            }
        }
    }
}

/// Each sound comes once, however many events in the tick ask for it.
pub fn for_events(events: &[Event], before: &Snapshot, seen: &Snapshot) -> Vec<SoundCue> {
    let (tonic, climbing) = (CuePitch::Tonic(0), CuePitch::Chord(seen.chain % CLIMB));
    let mut cues: Vec<SoundCue> = Vec::new();
    for event in events {
        let (sound, pitch, source) = match *event {
            Event::Swapped { team } => {
                (Sound::Swap, CuePitch::Tonic(if team == Team::Ember { -5 } else { 0 }), None)
            }
            Event::Rolled => (Sound::Roll, tonic, None),
            Event::Fired => (Sound::Fire, tonic, None),
            Event::VolleyFired => (Sound::Volley, tonic, None),
            Event::ShipHit { .. } => (Sound::Hit, tonic, None),
            Event::Phased { id } => (Sound::Phase, climbing, Some(id)),
            Event::Deflected { id } => (Sound::Deflect, tonic, Some(id)),
            Event::Blocked { shot } => (Sound::Clink, tonic, Some(shot)),
            Event::PickedUp { id, kind: PickupKind::Shield, .. } => {
                (Sound::Repair, CuePitch::Chord(0), Some(id))
            }
            Event::PickedUp { id, .. } => (Sound::Pickup, climbing, Some(id)),
            Event::Bonus { .. } => (Sound::Bonus, climbing, None),
            Event::Damaged { id, double } => {
                (Sound::Damage, CuePitch::Tonic(if double { 7 } else { 0 }), Some(id))
            }
            Event::Destroyed { id, .. } => (Sound::Kill, climbing, Some(id)),
            Event::Aiming { id } => (Sound::Warning, tonic, Some(id)),
            Event::EnemyFired { id } => (Sound::EnemyFire, tonic, Some(id)),
            Event::Checkpoint { .. } => (Sound::Checkpoint, tonic, None),
            Event::PhaseBegan { .. } => (Sound::Alarm, tonic, None),
            Event::Ended { outcome: Outcome::Cleared } => (Sound::Fanfare, tonic, None),
            Event::Ended { .. } => (Sound::Defeat, tonic, None),
        };
        let thing = source.and_then(|id| seen.find(id).or(before.find(id)));
        let pan = thing.map_or(0.0, |thing| {
            ((thing.position.x - seen.ship.position.x) / 16.0).clamp(-0.8, 0.8) as f32
        });
        if cues.iter().all(|cue| cue.sound != sound) {
            cues.push(SoundCue { sound, pan, pitch });
        }
    }
    cues
}
