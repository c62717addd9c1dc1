//! The paths of the selection as curves in space: an enemy's flight, a boss part's keyframes, and
//! the path of a boss's centre.
//!
//! A position here is (x, y, distance ahead of the ship). A path's own beats count from its enemy's
//! `beat`, or from the start of its phase's loop.

mod points;

use std::ops::Range;
use std::sync::Arc;

use glam::{DMat2, DVec3, dvec2};

use super::body::Body;
use super::object_kind::{part_path, phase_path};
use super::session::Selection;
use super::{Draft, ObjectInstance, ObjectKind, TomlPath};
use crate::content::format::{Team, Waypoint};
use crate::content::{BossStance, EnemyDef, Level, Placed};
use crate::sim::{Moment, enemy_position};
pub use points::PathPoint;

const SAMPLES_PER_BEAT: f64 = 8.0;
const MAX_SAMPLES: f64 = 512.0;
/// A path that has no natural end is shown for at least this many beats.
const MIN_SHOWN_BEATS: f64 = 4.0;

/// What moves along a path.
#[derive(Clone)]
enum Mover {
    /// `ahead` is how far off it is now, which is where its path is shown unless it is a flyer.
    Enemy { enemy: Placed<EnemyDef>, ahead: f64 },
    /// The part with this index, or else the boss's centre.
    Boss { part: Option<usize>, stance: BossStance },
}

/// One array of waypoints, which need not be written yet, as one copy of its object flies it.
#[derive(Clone)]
pub struct MotionPath {
    pub array: TomlPath,
    pub team: Team,
    /// The beat of the level at which the path is at its own beat 0.
    pub origin_beat: f64,
    /// The path's own beats that its curve covers.
    pub beats: Range<f64>,
    /// The length of the loop that the points have to lie within, if there is one.
    loop_beats: Option<f64>,
    level: Arc<Level>,
    mover: Mover,
}

impl MotionPath {
    /// The paths of the selected object, if exactly one is selected. The first is the one that a
    /// new point goes into.
    pub fn of_selection(draft: &Draft, selection: &Selection, now: Moment) -> Vec<Self> {
        let Some(table) = selection.first().filter(|_| selection.len() == 1 && draft.is_valid)
        else {
            return Vec::new();
        };
        match ObjectKind::from_path(table) {
            Some(ObjectKind::Enemy) => Self::of_enemy(draft, table, now),
            Some(ObjectKind::BossPart | ObjectKind::BossPhase) => {
                Self::of_boss(draft, table, now).unwrap_or_default()
            }
            _ => Vec::new(),
        }
    }

    /// One path for each member of the formation that is nearest in time.
    fn of_enemy(draft: &Draft, table: &TomlPath, now: Moment) -> Vec<Self> {
        let beats_away = |it: &ObjectInstance| {
            let outside_stay = (it.start_beat - now.beat).max(now.beat - it.end_beat).max(0.0);
            [outside_stay, (it.placement.beat - now.beat).abs()]
        };
        let mut copies: Vec<&ObjectInstance> =
            draft.instances.iter().filter(|it| it.table == *table && it.is_on_branch).collect();
        copies.sort_by(|a, b| {
            let ([a_outside, a_gap], [b_outside, b_gap]) = (beats_away(a), beats_away(b));
            a_outside.total_cmp(&b_outside).then(a_gap.total_cmp(&b_gap))
        });
        let formation = copies.first().map(|nearest| nearest.placement.formation_id);
        copies.retain(|it| Some(it.placement.formation_id) == formation);

        let level = &draft.level;
        let path_of = |instance: &ObjectInstance| {
            let Some(Body::Enemy(enemy)) = &instance.body else { return None };
            let beats = match &enemy.flight {
                // Where it goes after its hold depends on the ship.
                Some(flight) if flight.rams => flight.lifetime_beats.start..enemy.hold_beats,
                Some(flight) => flight.lifetime_beats.clone(),
                None => {
                    instance.hitbox(level, now)?;
                    covering(&enemy.motion.path, -MIN_SHOWN_BEATS..enemy.hold_beats)
                }
            };
            let ahead = enemy_position(enemy, level, &level.tuning, now).z;
            Some(Self {
                array: table.key("path"),
                team: enemy.placement.team,
                origin_beat: enemy.placement.beat,
                beats,
                loop_beats: None,
                level: level.clone(),
                mover: Mover::Enemy { enemy: enemy.clone(), ahead },
            })
        };
        copies.into_iter().filter_map(path_of).collect()
    }

    /// A part has its keyframes. A phase has its centre's path, and those of its moving parts.
    fn of_boss(draft: &Draft, table: &TomlPath, now: Moment) -> Option<Vec<Self>> {
        let boss = draft.level.boss.as_ref()?;
        let stance = draft.phase.filter(|phase| phase.arrival.tick <= now.tick)?.stance;
        let phase = &boss.phases[stance.phase_index];
        let phase_table = phase_path(stance.phase_index);
        // `now` is a tick before the cursor, which must not put a lap's first beat in the last lap.
        let elapsed = draft.level.track.beat_at_tick(now.tick + 1) - stance.phase_start_beat;
        let lap_start = phase.loop_beats.map_or(0.0, |lap| (elapsed / lap).floor().max(0.0) * lap);

        let path_of = |part: Option<usize>| {
            let (array, motion) = match part {
                Some(part) => {
                    (phase_table.key("move").key(&boss.parts[part].name), &phase.moves[part])
                }
                None => (phase_table.key("path"), &phase.motion),
            };
            let unlooped = || covering(&motion.path, 0.0..elapsed.max(MIN_SHOWN_BEATS));
            Self {
                array,
                team: part.map_or(Team::Neutral, |part| boss.parts[part].team),
                origin_beat: stance.phase_start_beat + lap_start,
                beats: phase.loop_beats.map_or_else(unlooped, |lap| 0.0..lap),
                loop_beats: phase.loop_beats,
                level: draft.level.clone(),
                mover: Mover::Boss { part, stance },
            }
        };

        let mut parts = 0..boss.parts.len();
        if *table == phase_table {
            let moving = parts.filter(|&part| !phase.moves[part].path.is_empty());
            return Some([None].into_iter().chain(moving.map(Some)).map(path_of).collect());
        }
        let part = parts.find(|&part| part_path(&boss.parts[part].name) == *table)?;
        Some(vec![path_of(Some(part))])
    }

    /// Where the mover is at one of the path's own beats, with all of its motion added up.
    pub fn position_at(&self, beat: f64) -> DVec3 {
        let beat = self.origin_beat + beat;
        match &self.mover {
            Mover::Enemy { enemy, ahead } => match &enemy.flight {
                Some(flight) => flight.position_at(&enemy.placement, &enemy.motion, beat),
                None => enemy.placement.position_at(&enemy.motion, beat).extend(*ahead),
            },
            Mover::Boss { part, stance } => {
                let boss = self.level.boss.as_ref().expect("the path is of the level's boss");
                match *part {
                    Some(part) => stance.part_pose(&self.level, boss, part, beat).position,
                    None => stance.center_pose(&self.level, boss, beat).position,
                }
            }
        }
    }

    /// The positions along the curve, each with its beat, close enough to be joined straight.
    pub fn curve(&self) -> Vec<(f64, DVec3)> {
        let length = self.beats.end - self.beats.start;
        let steps = (length * SAMPLES_PER_BEAT).ceil().clamp(1.0, MAX_SAMPLES);
        let beat_of = |step: u32| self.beats.start + length * f64::from(step) / steps;
        (0..=steps as u32).map(beat_of).map(|beat| (beat, self.position_at(beat))).collect()
    }

    /// The matrix that turns a change in a waypoint's `x` and `y` into a movement on the track.
    fn axes_at(&self, beat: f64) -> DMat2 {
        match (&self.mover, &self.level.boss) {
            (Mover::Enemy { enemy, .. }, _) => {
                DMat2::from_diagonal(dvec2(enemy.placement.mirror_sign(), 1.0))
            }
            (Mover::Boss { part: Some(part), stance }, Some(boss)) => {
                let parent = stance.parent_pose(&self.level, boss, *part, self.origin_beat + beat);
                let x_axis = glam::DVec2::from_angle(parent.angle);
                DMat2::from_cols(x_axis, x_axis.perp())
            }
            _ => DMat2::IDENTITY,
        }
    }

    /// The waypoints as they were loaded. Those of a loop include the laps before and after it.
    fn waypoints(&self) -> &[Waypoint] {
        match (&self.mover, &self.level.boss) {
            (Mover::Enemy { enemy, .. }, _) => &enemy.motion.path,
            (Mover::Boss { part, stance }, Some(boss)) => {
                let phase = &boss.phases[stance.phase_index];
                &part.map_or(&phase.motion, |part| &phase.moves[part]).path
            }
            _ => &[],
        }
    }
}

/// Widens `beats` to hold all of the waypoints.
fn covering(waypoints: &[Waypoint], beats: Range<f64>) -> Range<f64> {
    waypoints.iter().fold(beats, |beats, it| beats.start.min(it.beat)..beats.end.max(it.beat))
}
