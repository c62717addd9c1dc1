//! Shows any moment of a level without flying there, for the editor and the map.
//!
//! A real boss phase begins when the one before it is won. In a preview, whichever phase is chosen
//! begins at the level's `length`, with the boss already in its place.

use super::components::BossFight;
use super::systems::{boss, boss_motion};
use super::{Moment, RunSetup, Sim, Snapshot};
use crate::content::{BOSS_ENTRY_SECONDS, BossDef, BossStance, Level};

/// One phase of a boss fight, timed as if the fight began with it.
#[derive(Clone, Copy, Debug)]
pub struct PhasePreview {
    /// The first tick of the fight.
    pub arrival: Moment,
    pub stance: BossStance,
    /// The beat of the level that the beats of the phase's things count from.
    pub delay_beats: f64,
}

impl PhasePreview {
    /// Returns `None` if the level has no boss, or the boss has no such phase.
    pub fn new(level: &Level, phase_index: usize) -> Option<Self> {
        let boss = level.boss.as_ref().filter(|boss| phase_index < boss.phases.len())?;
        let mut arrival = Moment::at(level, level.track.tick_at_beat(level.length));
        // Rounding can leave that tick a hair short of the beat, and then the boss waits a tick.
        if arrival.beat < level.length {
            arrival = Moment::at(level, arrival.tick + 1);
        }
        let mut stance = boss_motion::starting_stance(None, phase_index, level, boss, arrival);
        stance.arrival_beat = level.track.tempo.beat_after(arrival.beat, -BOSS_ENTRY_SECONDS);
        Some(Self { arrival, stance, delay_beats: level.track.first_whole_beat_from(arrival.tick) })
    }

    /// Returns whether a part has outlived the earlier phases.
    pub fn has_part(&self, boss: &BossDef, part_index: usize) -> bool {
        boss.last_phase_of(part_index).is_none_or(|last| last >= self.stance.phase_index)
    }
}

impl Sim {
    /// Returns what can be seen at the start of `setup`, if nothing has been shot or fired. Motion
    /// depends on the beat alone, so no tick is simulated.
    pub fn preview(setup: RunSetup) -> Snapshot {
        let mut sim = Self::new(setup);
        let now = sim.now();
        let Self { setup, world, score, history, spawner, events, .. } = &mut sim;
        let level = &*setup.level;

        let phase = PhasePreview::new(level, setup.start.boss_phase);
        if let Some(phase) = phase.filter(|phase| phase.arrival.tick <= now.tick) {
            boss::spawn_when_due(world, setup, phase.arrival, history, score, events);
            for fight in world.query_mut::<&mut BossFight>() {
                fight.stance = phase.stance;
            }
            // Posing the tick before as well gives each part its true displacement.
            boss_motion::pose_parts(world, level, Moment::at(level, now.tick.saturating_sub(1)));
            boss_motion::pose_parts(world, level, now);
            boss::swap_part_teams(world, level, now);
            spawner.spawn_due(world, setup, now, history, score, events);
        }
        sim.snapshot()
    }
}
