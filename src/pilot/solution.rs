//! The solver's result, and the diagnostics that tell a level's designer what stopped it.

use std::sync::Arc;

use super::route::flag_setters;
use super::upcoming::Upcoming;
use crate::content::reader::{DiagnosticReport, Problems, Span};
use crate::content::{Condition, FlagSet, Level, Placement, RunHistory, Shooter};
use crate::sim::{EntityKind, Input, Moment};

/// Obstacles this near to where the ship was stopped, along the track, are reported too.
const BLOCKER_RANGE: f64 = 1.5;
const MAX_REPORTED_BLOCKERS: usize = 8;

const HELP_FOR_GAPS: &str =
    "leave a gap of 1.3 or more, or a team to swap to, and time to get there";
const HELP_FOR_GUNS: &str = "lower the gun's `count` or `speed`, or raise its `spacing` or `every`";
const HELP_FOR_BEAMS: &str = "lower the gun's `count` or the beam's `radius`, or raise its `beats`";
const HELP_FOR_STRIKES: &str = "leave room beside its keyframes, or give it a team to swap to";
const HELP_FOR_MISSED_FLAG: &str =
    "bring it within the ship's reach, or give an enemy less `health` or a longer `hold`";
const HELP_FOR_SET_FLAG: &str = "leave a way past it, if the player is meant to have a choice";
const HELP_FOR_SEAL: &str = "only the volley harms a `sealed` part: give its phase more walls, \
    shots or enemies of a team to charge it with, or lower the part's `health`";
const HELP_FOR_TIMEOUT: &str =
    "raise `time_limit`, or lower its parts' `health`, or bring them within reach";

/// The best run that the solver found.
pub struct Solution {
    /// The inputs of a run that clears the level without a hit. If none was found, they are those
    /// of the run that got furthest, up to and including the tick that stopped it.
    pub inputs: Vec<Input>,
    /// The flags that the run set, and the boss phases that it began.
    pub history: Arc<RunHistory>,
    pub(super) ending: AttemptEnding,
}

/// How one of the solver's attempts ended.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum AttemptEnding {
    /// The level was cleared without a hit, by the route that was asked for.
    Cleared,
    /// The ship was hit by this.
    Hit(EntityKind),
    /// The boss outlasted its time limit.
    Timeout,
    /// The last chance has gone to set this flag, which the route needs.
    MissedFlag(usize),
    /// The ship set this flag, which the route forbids.
    SetFlag(usize),
}

impl Solution {
    /// Returns whether the inputs clear the level without a hit.
    pub fn found_route(&self) -> bool {
        self.ending == AttemptEnding::Cleared
    }

    pub(super) fn is_better_than(&self, other: &Self) -> bool {
        self.found_route() || self.inputs.len() > other.inputs.len()
    }

    /// Returns the beat that the run reached, rounded to one decimal place.
    pub fn furthest_beat(&self, level: &Level) -> f64 {
        (self.last_moment(level).beat * 10.0).round() / 10.0
    }

    fn last_moment(&self, level: &Level) -> Moment {
        Moment::at(level, self.inputs.len() as u32)
    }

    /// Returns the result as a phrase, for people to read.
    pub fn summary(&self, level: &Level) -> String {
        if self.found_route() {
            "found a route without a hit".to_owned()
        } else {
            format!("no route found past beat {}", self.furthest_beat(level))
        }
    }

    /// Returns errors that point at the lines of the level that the solver could not get past. The
    /// report is empty if a route was found.
    pub fn blocker_report(&self, level: &Level) -> DiagnosticReport {
        let summary = self.summary(level);
        let mut problems = Problems::default();
        let mut report = |span: Span, reason: &str, help: &str| {
            problems.error(span, format!("{summary}: {reason}"), help)
        };

        match (self.ending, &level.boss) {
            (AttemptEnding::Hit(EntityKind::Obstacle(index)), _) => {
                for placement in self.blocking_obstacles(level, index as usize) {
                    report(placement.span, "this obstacle is in the way", HELP_FOR_GAPS);
                    if let Some(span) = placement.placed_by {
                        report(span, "what is in the way is placed here", HELP_FOR_GAPS);
                    }
                }
            }
            (AttemptEnding::Hit(kind), _) => {
                let (reason, help) = match kind {
                    EntityKind::EnemyShot(_) => ("this enemy's shots hit", HELP_FOR_GUNS),
                    EntityKind::PartShot(_) => ("this part's shots hit", HELP_FOR_GUNS),
                    EntityKind::Part(_) => ("this part strikes", HELP_FOR_STRIKES),
                    EntityKind::Wall(_) => ("the walls that this throws hit", HELP_FOR_GAPS),
                    EntityKind::Beam(_) => ("the beams that this fires hit", HELP_FOR_BEAMS),
                    _ => ("this enemy is in the way", HELP_FOR_GAPS),
                };
                report(kind.source_span(level).unwrap_or_default(), reason, help);
            }
            (AttemptEnding::MissedFlag(flag), _) => {
                let reason = format!("the solver could not set `{}` here", level.flags[flag]);
                for setter in flag_setters(level, flag) {
                    report(setter.placement.span, &reason, HELP_FOR_MISSED_FLAG);
                }
            }
            (AttemptEnding::SetFlag(flag), _) => {
                let reason = format!("the solver could not help setting `{}`", level.flags[flag]);
                for setter in flag_setters(level, flag) {
                    report(setter.placement.span, &reason, HELP_FOR_SET_FLAG);
                }
            }
            (AttemptEnding::Timeout, Some(boss)) => {
                let phase_index = self.history.phases_begun.last().map(|&(index, _)| index);
                let is_sealed =
                    boss.parts.iter().any(|it| it.sealed && it.vulnerable_phase == phase_index);
                let help = if is_sealed { HELP_FOR_SEAL } else { HELP_FOR_TIMEOUT };
                report(boss.span, "the boss outlasts its time limit", help);
            }
            _ => {}
        }
        problems.into_report(&level.source)
    }

    /// Returns whether the run was stopped by an obstacle that one of `flags` would take away.
    pub fn is_stopped_by_door(&self, level: &Level, flags: FlagSet) -> bool {
        matches!(self.ending, AttemptEnding::Hit(EntityKind::Obstacle(_)))
            && self.blocker_condition(level).unless.intersects(flags)
    }

    /// Returns what the things that stopped the run need of the flags in order to be there.
    pub(super) fn blocker_condition(&self, level: &Level) -> Condition {
        use EntityKind::{Beam, Enemy, EnemyShot, Obstacle, Wall};
        match self.ending {
            AttemptEnding::Hit(Obstacle(index)) => {
                let blockers = self.blocking_obstacles(level, index as usize);
                blockers.iter().fold(Condition::default(), |all, it| all.and(it.condition))
            }
            AttemptEnding::Hit(
                Enemy(index)
                | EnemyShot(index)
                | Wall(Shooter::Enemy(index))
                | Beam(Shooter::Enemy(index)),
            ) => level.enemy(index as usize).placement.condition,
            _ => Condition::default(),
        }
    }

    /// Returns the obstacles that are level with the ship at the end of the run, and the one that
    /// it hit. A wall is often built from several obstacles, and the one hit is only the nearest.
    fn blocking_obstacles(&self, level: &Level, hit_index: usize) -> Vec<Placement> {
        let distance = self.last_moment(level).distance;
        let mut placements: Vec<Placement> = Upcoming::new(level, &self.history)
            .obstacles(distance - BLOCKER_RANGE, distance + BLOCKER_RANGE)
            .take(MAX_REPORTED_BLOCKERS)
            .map(|(_, obstacle)| obstacle.placement)
            .collect();
        placements.push(level.obstacle(hit_index).placement);
        placements
    }
}
