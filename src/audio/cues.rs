//! Chooses the sound effect for each event of the simulation, with its pitch and stereo position.

use super::{Sound, boss_cues};
use crate::content::format::{PickupKind, Team};
use crate::content::music::{Chord, PITCH_CLASS_A};
use crate::content::{Level, Shooter};
use crate::sim::{BonusKind, EntityKind, Event, MAX_CHARGE, MAX_GUN_LEVEL, Outcome, Snapshot};

/// As the player's chain grows, sounds rise through this many notes of the chord and then repeat.
const ARPEGGIO_LENGTH: u32 = 6;
/// The arpeggio uses only the chord's triad, and leaves out any seventh.
const TRIAD_NOTES: usize = 3;
/// Musical intervals, in semitones.
const FOURTH: i32 = 5;
const FIFTH: i32 = 7;
/// The notes of a volley's landings, in semitones above the tonic. The chord may change under the
/// run, so it keeps to the tonic, fourth and fifth, which suit any chord of a major or minor key.
const VOLLEY_RUN: [i32; MAX_CHARGE as usize] = [-17, -12, -7, -5, 0, 5, 7, 12];
/// The sound of a shot at each level of the gun.
const SHOTS: [Sound; MAX_GUN_LEVEL as usize + 1] =
    [Sound::Fire, Sound::FireTwin, Sound::FireSpread, Sound::FirePiercing];
/// In each pair, the first sound takes the place of the second if one tick calls for both.
const REPLACEMENTS: [(Sound, Sound); 4] = [
    (Sound::GunUp, Sound::Pickup),
    (Sound::PerfectSwap, Sound::PassThrough),
    (Sound::VolleyLanding, Sound::EnemyHit),
    (Sound::TimeBonus, Sound::Bonus),
];
/// An enemy behind the ship cannot be seen, so its side is exaggerated by this factor.
const APPROACH_PAN_FACTOR: f64 = 2.5;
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
    /// As it was rendered. Transposing would also change its length, which some sounds must keep.
    Untransposed,
}

impl SoundCue {
    /// A cue in the middle of the stereo field, pitched at the tonic.
    pub fn centered(sound: Sound) -> Self {
        Self { sound, pan: 0.0, pitch: CuePitch::AboveTonic(0) }
    }

    /// A cue in the middle of the stereo field that lasts as long in any key.
    pub fn untransposed(sound: Sound) -> Self {
        Self { pitch: CuePitch::Untransposed, ..Self::centered(sound) }
    }

    /// Returns the semitones by which to transpose the sound, which is rendered in the key of A.
    /// `tonic` is the pitch class of the song's key.
    pub fn transposition(self, tonic: i32, chord: Chord) -> i32 {
        match self.pitch {
            CuePitch::Untransposed => 0,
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

/// Returns the cues for one tick of a run, given its events and the snapshots from before and after
/// it. A sound plays only once, however many events cause it.
pub fn for_tick(
    level: &Level,
    events: &[Event],
    previous: &Snapshot,
    current: &Snapshot,
) -> Vec<SoundCue> {
    let tick = Tick { level, previous, current };
    let mut cues = boss_cues::for_death(level, current, 0);
    cues.extend(boss_cues::for_entrance(level, current));
    cues.extend(boss_cues::for_mini_boss(level, events, previous, current));
    for cue in events.iter().filter_map(|event| tick.cue_for(*event)) {
        if cues.iter().all(|earlier| earlier.sound != cue.sound) {
            cues.push(cue);
        }
    }
    for (sound, replaced) in REPLACEMENTS {
        if cues.iter().any(|cue| cue.sound == sound) {
            cues.retain(|cue| cue.sound != replaced);
        }
    }
    cues
}

/// What an event's sound can depend on, apart from the event.
struct Tick<'a> {
    level: &'a Level,
    previous: &'a Snapshot,
    current: &'a Snapshot,
}

impl Tick<'_> {
    fn cue_for(&self, event: Event) -> Option<SoundCue> {
        let (sound, pitch, source_id) = self.sound_for(event)?;
        let factor = if sound == Sound::Approach { APPROACH_PAN_FACTOR } else { 1.0 };
        let offset = source_id.and_then(|id| self.offset_from_ship(id)).unwrap_or(0.0);
        let pan = (factor * offset / FULL_PAN_DISTANCE).clamp(-MAX_PAN, MAX_PAN) as f32;
        Some(SoundCue { sound, pan, pitch })
    }

    /// Returns an event's sound, its pitch, and the id of the entity that it comes from, if any.
    fn sound_for(&self, event: Event) -> Option<(Sound, CuePitch, Option<u32>)> {
        let tonic = CuePitch::AboveTonic(0);
        let arpeggio = CuePitch::ChordNote(self.current.chain % ARPEGGIO_LENGTH);
        Some(match event {
            Event::Swapped { team: Team::Ember } => {
                (Sound::Swap, CuePitch::AboveTonic(-FOURTH), None)
            }
            Event::Swapped { .. } => (Sound::Swap, tonic, None),
            Event::Rolled => (Sound::Roll, tonic, None),
            Event::Fired => (SHOTS[self.previous.ship.gun_level as usize], tonic, None),
            Event::VolleyFired => (Sound::Volley, tonic, None),
            Event::VolleyLanded { index } => {
                let note = VOLLEY_RUN[index as usize % VOLLEY_RUN.len()];
                (Sound::VolleyLanding, CuePitch::AboveTonic(note), None)
            }
            Event::ShipHit { .. } => (Sound::ShipHit, tonic, None),
            Event::Phased { id } => (Sound::PassThrough, arpeggio, Some(id)),
            Event::Deflected { id } => (Sound::Deflect, tonic, Some(id)),
            Event::Blocked { shot } => (Sound::ShotBlocked, tonic, Some(shot)),
            Event::PickedUp { id, kind: PickupKind::Shield, .. } => {
                (Sound::Repair, CuePitch::ChordNote(0), Some(id))
            }
            Event::PickedUp { id, .. }
                if self.current.ship.upgrades != self.previous.ship.upgrades =>
            {
                (Sound::GunUp, tonic, Some(id))
            }
            Event::PickedUp { id, .. } => (Sound::Pickup, arpeggio, Some(id)),
            Event::GunChanged { level } if level > self.previous.ship.gun_level => {
                (Sound::GunUp, tonic, None)
            }
            Event::GunChanged { .. } => (Sound::GunDown, tonic, None),
            Event::FlagSet { by, .. } => (Sound::Flag, tonic, Some(by)),
            Event::LinkBroken => (Sound::LinkBroken, tonic, None),
            Event::Bonus { kind: BonusKind::Link, .. } => (Sound::Link, tonic, None),
            Event::Bonus { kind: BonusKind::PerfectSwap, .. } => (Sound::PerfectSwap, tonic, None),
            Event::Bonus { kind: BonusKind::BossTime, .. } => (Sound::TimeBonus, tonic, None),
            Event::Bonus { .. } => (Sound::Bonus, arpeggio, None),
            Event::Damaged { id, double: true } => {
                (Sound::EnemyHit, CuePitch::AboveTonic(FIFTH), Some(id))
            }
            Event::Damaged { id, .. } => (Sound::EnemyHit, tonic, Some(id)),
            Event::Destroyed { id, .. } => (Sound::Kill, arpeggio, Some(id)),
            Event::Aiming { id } => (Sound::AimWarning, tonic, Some(id)),
            Event::Approaching { id } => (Sound::Approach, tonic, Some(id)),
            Event::Rammed { id } => (Sound::Ram, tonic, Some(id)),
            Event::EnemyFired { id } => (self.sound_of_gun(id), tonic, Some(id)),
            Event::BeamLit { id } => (Sound::BeamLit, tonic, Some(id)),
            Event::Checkpoint { .. } | Event::LessonPassed => (Sound::Checkpoint, tonic, None),
            Event::LessonBegan { .. } => return None,
            // Things vanish in crowds, and the flag or the phase that takes them away has a sound.
            Event::Vanished { .. } => return None,
            // A boss's entrance and its death are in `boss_cues`, and so is the fanfare after it.
            Event::PhaseBegan { index: 0 } => return None,
            Event::Ended { .. } if boss_cues::is_boss_beaten(self.level, self.current) => {
                return None;
            }
            Event::PhaseBegan { .. } => (Sound::BossAlarm, tonic, None),
            Event::Ended { outcome: Outcome::Cleared } => (Sound::Fanfare, tonic, None),
            Event::Ended { .. } => (Sound::Defeat, tonic, None),
        })
    }

    /// Returns the sound of whatever the craft with this id fires.
    fn sound_of_gun(&self, id: u32) -> Sound {
        // A gun fires before a phase can end, so the phase is that of the tick before.
        let phase = self.previous.history.phases_begun.last().map_or(0, |(phase, _)| *phase as u32);
        let shooter = self.previous.find(id).and_then(|craft| match craft.kind {
            EntityKind::Enemy(index) => Some(Shooter::Enemy(index)),
            EntityKind::Part(part) => Some(Shooter::Part { part, phase }),
            _ => None,
        });
        match shooter.and_then(|shooter| self.level.gun_of(shooter)) {
            Some(gun) if gun.beam.is_some() => Sound::BeamGuide,
            Some(gun) if gun.wall.is_some() => Sound::WallThrown,
            _ => Sound::EnemyFire,
        }
    }

    /// Returns how far an entity is to the right of the ship.
    fn offset_from_ship(&self, id: u32) -> Option<f64> {
        // An entity that was destroyed in this tick is only in the previous snapshot.
        let entity = self.current.find(id).or(self.previous.find(id))?;
        Some(entity.position.x - self.current.ship.position.x)
    }
}
