//! Works out where a boss and each of its parts is at a given beat.
//!
//! Within one phase that is a function of the beat alone. So a part can follow where its parent
//! was, the rules can warn of a strike that is still to come, and the editor can scrub.

use glam::{DVec2, DVec3, Vec3Swizzles, dvec2};

use super::{BOSS_ENTRY_SECONDS, BossDef, BossPhaseDef, Level, Motion, TrackTimeline};

/// The time over which the boss blends from one phase's motion into the next.
pub const PHASE_BLEND_SECONDS: f64 = 1.5;
/// The boss flies in from this far beyond its resting place.
const ENTRY_DISTANCE: f64 = 240.0;

/// The transform of the boss's centre, or of one part.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BossPose {
    /// The x, y and distance ahead of the ship.
    pub position: DVec3,
    /// The rotation about the track's direction, in radians anticlockwise.
    pub angle: f64,
}

/// How a fight stands: all that the boss's pose depends on, apart from the beat.
#[derive(Clone, Copy, Debug, Default)]
pub struct BossStance {
    /// The index in [`BossDef::phases`].
    pub phase_index: usize,
    /// The beat at which the boss began to fly in.
    pub arrival_beat: f64,
    /// The beat that the phase's motion is timed from.
    pub phase_start_beat: f64,
    /// The centre's rotation at that beat, in radians.
    pub phase_start_angle: f64,
    /// Where the last phase left the centre, relative to where this phase's motion starts. It is
    /// blended away, so that the boss does not jump when the phase changes.
    pub blend_offset: DVec2,
}

impl BossStance {
    /// Returns the stance of a boss that arrives in `tick`, in the given phase. One that is joined
    /// part-way has no entrance, and is in its place at once.
    pub fn on_arrival(level: &Level, phase_index: usize, tick: u32) -> Self {
        let skipped_seconds = if phase_index > 0 { BOSS_ENTRY_SECONDS } else { 0.0 };
        let arrival_beat =
            level.track.tempo.beat_after(level.track.beat_at_tick(tick), -skipped_seconds);
        Self { phase_index, arrival_beat, ..Self::default() }
    }

    /// Returns how far the centre is from its resting place, in x and y.
    pub fn center_offset(&self, level: &Level, boss: &BossDef, beat: f64) -> DVec2 {
        let phase = &boss.phases[self.phase_index];
        let phase_beats = beat - self.phase_start_beat;
        let blend = Self::blend_left(&level.track, self.phase_start_beat, beat);
        let leftover_offset = self.blend_offset * blend * blend * (3.0 - 2.0 * blend);
        phase.looped_offset(&phase.motion, phase_beats) + leftover_offset
    }

    /// Returns the fraction of the blend between phases that is still to come at `beat`.
    pub fn blend_left(track: &TrackTimeline, phase_start_beat: f64, beat: f64) -> f64 {
        1.0 - (track.tempo.seconds_between(phase_start_beat, beat) / PHASE_BLEND_SECONDS)
            .clamp(0.0, 1.0)
    }

    /// Returns the centre's pose. At first the boss flies in from afar, slowing along a cubic
    /// curve.
    pub fn center_pose(&self, level: &Level, boss: &BossDef, beat: f64) -> BossPose {
        let phase = &boss.phases[self.phase_index];
        let phase_beats = beat - self.phase_start_beat;
        let path_beats = phase.looped(phase_beats);

        let fight_seconds = level.track.tempo.seconds_between(self.arrival_beat, beat);
        let entry_left = 1.0 - (fight_seconds / BOSS_ENTRY_SECONDS).clamp(0.0, 1.0);
        let ahead = level.tuning.enemy.boss_distance
            + ENTRY_DISTANCE * entry_left * entry_left * entry_left
            + phase.motion.depth_at(path_beats);
        BossPose {
            position: (dvec2(0.0, boss.height) + self.center_offset(level, boss, beat))
                .extend(ahead),
            angle: self.phase_start_angle
                + phase.spin * phase_beats
                + phase.motion.angle_at(path_beats),
        }
    }

    /// Returns the pose that a part hangs from: its parent's, as it was the part's lag ago.
    pub fn parent_pose(&self, level: &Level, boss: &BossDef, part: usize, beat: f64) -> BossPose {
        let part = &boss.parts[part];
        match part.parent {
            Some(parent) => self.part_pose(level, boss, parent, beat - part.lag_beats),
            None => self.center_pose(level, boss, beat - part.lag_beats),
        }
    }

    /// Returns a part's pose, whether or not it, or its parent, has been destroyed.
    pub fn part_pose(&self, level: &Level, boss: &BossDef, part: usize, beat: f64) -> BossPose {
        let phase = &boss.phases[self.phase_index];
        let keyframes = &phase.moves[part];
        let path_beats = phase.looped(beat - self.phase_start_beat);
        let moved = keyframes.offset_at(path_beats).extend(keyframes.depth_at(path_beats));
        let offset = boss.parts[part].offset + moved;

        let parent = self.parent_pose(level, boss, part, beat);
        let rotated_offset = DVec2::from_angle(parent.angle).rotate(offset.xy());
        BossPose {
            position: parent.position + rotated_offset.extend(offset.z),
            angle: parent.angle + keyframes.angle_at(path_beats),
        }
    }
}

impl BossPhaseDef {
    /// Returns the beat of the phase's paths that is reached `phase_beats` after its start.
    fn looped(&self, phase_beats: f64) -> f64 {
        self.loop_beats.map_or(phase_beats, |length| phase_beats.rem_euclid(length))
    }

    /// A slide and an orbit have periods of their own, and would jump if they were looped too.
    fn looped_offset(&self, motion: &Motion, phase_beats: f64) -> DVec2 {
        motion.swing_from(motion.path_offset_at(self.looped(phase_beats)), phase_beats)
    }
}
