//! Which sound each event makes, where, and at what pitch.

use super::{Cue, Sound};
use crate::content::format::Team;
use crate::sim::{Event, Outcome, Snapshot};

/// Kills, phases and pickups climb the minor pentatonic scale as the chain grows.
const SCALE: [f32; 8] = [0.0, 3.0, 5.0, 7.0, 10.0, 12.0, 15.0, 17.0];

/// Each sound comes once, however many events in the tick ask for it.
pub fn of(events: &[Event], before: &Snapshot, seen: &Snapshot) -> Vec<Cue> {
    let in_key = SCALE[seen.chain as usize % SCALE.len()];
    let mut cues: Vec<Cue> = Vec::new();
    for event in events {
        let (sound, semitones, source) = match *event {
            Event::Swapped { team } => (Sound::Swap, if team == Team::Ember { -5.0 } else { 0.0 }, None),
            Event::Rolled => (Sound::Roll, 0.0, None),
            Event::Fired => (Sound::Fire, 0.0, None),
            Event::VolleyFired => (Sound::Volley, 0.0, None),
            Event::ShipHit { .. } => (Sound::Hit, 0.0, None),
            Event::Phased { .. } => (Sound::Phase, in_key, None),
            Event::Deflected { id } | Event::Blocked { shot: id } => (Sound::Clink, 0.0, Some(id)),
            Event::PickedUp { .. } | Event::Bonus { .. } => (Sound::Prize, in_key, None),
            Event::Damaged { id, double } => (Sound::Damage, if double { 7.0 } else { 0.0 }, Some(id)),
            Event::Destroyed { id, .. } => (Sound::Kill, in_key, Some(id)),
            Event::Aiming { id } => (Sound::Warning, 0.0, Some(id)),
            Event::EnemyFired { id } => (Sound::EnemyFire, 0.0, Some(id)),
            Event::Checkpoint { .. } => (Sound::Fanfare, -5.0, None),
            Event::PhaseBegan { .. } => (Sound::Alarm, 0.0, None),
            Event::Ended { outcome: Outcome::Cleared } => (Sound::Fanfare, 0.0, None),
            Event::Ended { .. } => (Sound::Defeat, 0.0, None),
        };
        let thing = source.and_then(|id| seen.find(id).or(before.find(id)));
        let pan = thing.map_or(0.0, |thing| ((thing.position.x - seen.ship.position.x) / 16.0).clamp(-0.8, 0.8) as f32);
        if cues.iter().all(|cue| cue.sound != sound) {
            cues.push(Cue { sound, pan, semitones });
        }
    }
    cues
}
