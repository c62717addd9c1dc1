//! The solver's result, and the diagnostics that tell a level's designer what stopped it.

use crate::content::reader::{DiagnosticReport, Problems, Span};
use crate::content::{Level, Placement};
use crate::sim::{EntityKind, Input, Moment};

/// Obstacles this near to where the ship was stopped, along the track, are reported too.
const BLOCKER_RANGE: f64 = 1.5;
const MAX_REPORTED_BLOCKERS: usize = 8;

const HELP_FOR_GAPS: &str =
    "leave a gap of 1.3 or more, or a team to swap to, and time to get there";
const HELP_FOR_GUNS: &str = "lower the gun's `count` or `speed`, or raise its `spacing` or `every`";
const HELP_FOR_TIMEOUT: &str =
    "raise `time_limit`, or lower its parts' `health`, or bring them within reach";

/// The best run that the solver found.
pub struct Solution {
    /// The inputs of a run that clears the level without a hit. If none was found, they are those
    /// of the run that got furthest, up to and including the tick that stopped it.
    pub inputs: Vec<Input>,
    pub(super) ending: AttemptEnding,
}

/// How one of the solver's attempts ended.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum AttemptEnding {
    /// The level was cleared without a hit.
    Cleared,
    /// The ship was hit by this.
    Hit(EntityKind),
    /// The boss outlasted its time limit.
    Timeout,
}

impl Solution {
    /// Returns whether the inputs clear the level without a hit.
    pub fn found_route(&self) -> bool {
        self.ending == AttemptEnding::Cleared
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
            (AttemptEnding::Hit(EntityKind::Enemy(index)), _) => {
                let span = level.enemy(index as usize).placement.span;
                report(span, "this enemy is in the way", HELP_FOR_GAPS);
            }
            (AttemptEnding::Hit(EntityKind::EnemyShot(index)), _) => {
                let span = level.enemy(index as usize).placement.span;
                report(span, "this enemy's shots hit", HELP_FOR_GUNS);
            }
            (AttemptEnding::Hit(EntityKind::PartShot(index)), Some(boss)) => {
                report(boss.parts[index as usize].span, "this part's shots hit", HELP_FOR_GUNS);
            }
            (AttemptEnding::Timeout, Some(boss)) => {
                report(boss.span, "the boss outlasts its time limit", HELP_FOR_TIMEOUT);
            }
            _ => {}
        }
        problems.into_report(&level.source)
    }

    /// Returns the obstacles that are level with the ship at the end of the run, and the one that
    /// it hit. A wall is often built from several obstacles, and the one hit is only the nearest.
    fn blocking_obstacles(&self, level: &Level, hit_index: usize) -> Vec<Placement> {
        let distance = self.last_moment(level).distance;
        let mut placements: Vec<Placement> = level
            .obstacles_between(distance - BLOCKER_RANGE, distance + BLOCKER_RANGE)
            .take(MAX_REPORTED_BLOCKERS)
            .map(|(_, obstacle)| obstacle.placement)
            .collect();
        placements.push(level.obstacle(hit_index).placement);
        placements
    }
}
