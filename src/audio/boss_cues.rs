//! The sounds of a boss's entrance and death, which last for seconds.
//!
//! Each is a timetable that is read tick by tick. Nothing is scheduled ahead, so they keep in step
//! with the picture through a pause, a restart or a change of speed.

use super::Sound;
use super::cues::{CuePitch, SoundCue};
use crate::content::tuning::seconds_to_ticks;
use crate::content::{BOSS_ASSEMBLED_SECONDS, BOSS_BURST_SECONDS, BOSS_WARNING_SECONDS, Level};
use crate::sim::{Event, Outcome, Snapshot};

/// The fanfare comes this long after a boss's last hit, when the burst has died down.
pub const BOSS_FANFARE_SECONDS: f64 = BOSS_BURST_SECONDS + 1.4;

/// The times of the explosions that lead up to the burst, and their stereo positions. They come
/// faster and faster, and climb the chord.
const CRACKS: [(f64, f32); 6] =
    [(0.55, -0.5), (1.05, 0.5), (1.5, -0.3), (1.88, 0.6), (2.2, -0.6), (2.45, 0.3)];

/// Returns the cue that a boss's entrance has in the tick of `snapshot`, if it has one.
pub fn for_entrance(level: &Level, snapshot: &Snapshot) -> Option<SoundCue> {
    level.boss.as_ref().filter(|_| snapshot.outcome.is_none())?;
    match snapshot.history.phases_begun[..] {
        [] => {
            let ticks_to_go = level.track.tick_at_beat(level.length).checked_sub(snapshot.tick)?;
            let siren_times = [BOSS_WARNING_SECONDS, BOSS_WARNING_SECONDS / 2.0];
            let is_due = siren_times.map(seconds_to_ticks).contains(&ticks_to_go);
            is_due.then_some(SoundCue::centered(Sound::BossSiren))
        }
        [(0, arrival_tick), ..] if snapshot.tick == arrival_tick => {
            Some(SoundCue::untransposed(Sound::BossGather))
        }
        [(0, arrival_tick), ..] => {
            let is_whole = snapshot.tick == arrival_tick + seconds_to_ticks(BOSS_ASSEMBLED_SECONDS);
            is_whole.then_some(SoundCue::centered(Sound::BossImpact))
        }
        // A fight that is joined part-way has no entrance.
        _ => None,
    }
}

/// Returns the cues that are due `ticks_since_end` after the run ended with `snapshot`. There are
/// none unless it ended with a boss's defeat.
pub fn for_death(level: &Level, snapshot: &Snapshot, ticks_since_end: u32) -> Vec<SoundCue> {
    if !is_boss_beaten(level, snapshot) {
        return Vec::new();
    }
    let cracks = (0..).zip(CRACKS).map(|(note, (seconds, pan))| {
        (seconds, SoundCue { sound: Sound::Kill, pan, pitch: CuePitch::ChordNote(note) })
    });
    let timetable = [
        (0.0, SoundCue::centered(Sound::BossImpact)),
        (0.0, SoundCue::untransposed(Sound::BossRumble)),
        (BOSS_BURST_SECONDS, SoundCue::centered(Sound::BossBurst)),
        (BOSS_FANFARE_SECONDS, SoundCue::centered(Sound::Fanfare)),
    ];
    let is_due = |(seconds, _): &(f64, SoundCue)| seconds_to_ticks(*seconds) == ticks_since_end;
    timetable.into_iter().chain(cracks).filter(is_due).map(|(_, cue)| cue).collect()
}

/// Returns the cue of a mini-boss that has appeared or been destroyed between two snapshots.
pub fn for_mini_boss(
    level: &Level,
    events: &[Event],
    previous: &Snapshot,
    current: &Snapshot,
) -> Option<SoundCue> {
    let Some((craft, _)) = previous.mini_boss(level) else {
        return current.mini_boss(level).map(|_| SoundCue::centered(Sound::BossSiren));
    };
    let is_its_death =
        |event: &Event| matches!(*event, Event::Destroyed { id, .. } if id == craft.id);
    events.iter().any(is_its_death).then_some(SoundCue::centered(Sound::BossBurst))
}

pub fn is_boss_beaten(level: &Level, snapshot: &Snapshot) -> bool {
    level.boss.is_some() && snapshot.outcome == Some(Outcome::Cleared)
}
