//! The diagnostics that tell a level's designer what stopped the solver, and what to change.

use super::route::flag_setters;
use super::solution::{AttemptEnding, Solution};
use crate::content::reader::{DiagnosticReport, Problems, Span};
use crate::content::{Condition, FlagSet, Level, Placement, Shooter};
use crate::sim::EntityKind;

const MAX_REPORTED_BLOCKERS: usize = 8;

const HELP_FOR_GAPS: &str =
    "leave a gap of 1.1 or more, or a team to swap to, and time to get there";
const HELP_FOR_DISTANCE: &str = "there is a gap, but even with a roll the ship cannot get to it \
    from where it has to be just before: move the gaps nearer, or this one to a later beat";
const HELP_FOR_DOORS: &str =
    "lower its `health`, give the ship a longer clear line of fire at it, or leave a way round";
const HELP_FOR_ENEMIES: &str =
    "lower its `health` or its `radius`, or move it so that there is a way round";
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

impl Solution {
    /// Returns errors that point at the lines of the level that the solver could not get past. The
    /// report is empty if a route was found.
    pub fn blocker_report(&self, level: &Level) -> DiagnosticReport {
        let summary = self.summary(level);
        let mut problems = Problems::default();
        let mut report = |span: Span, reason: &str, help: &str| {
            problems.error(span, format!("{summary}: {reason}"), help)
        };

        let is_out_of_reach = self.impasse.as_ref().is_some_and(|impasse| impasse.has_opening);
        for thing in self.things_in_the_way(level) {
            let (reason, help) = match thing {
                EntityKind::Enemy(_) => ("this enemy is in the way", HELP_FOR_ENEMIES),
                _ if can_be_shot(thing, level) => ("this is not shot away in time", HELP_FOR_DOORS),
                _ if is_out_of_reach => ("the way past this is out of reach", HELP_FOR_DISTANCE),
                _ => ("this obstacle is in the way", HELP_FOR_GAPS),
            };
            let Some(placement) = placement_of(thing, level) else { continue };
            report(placement.span, reason, help);
            if let Some(span) = placement.placed_by {
                report(span, "what is in the way is placed here", help);
            }
        }

        match (self.ending, &level.boss) {
            _ if self.impasse.is_some() => {}
            (AttemptEnding::Hit(EntityKind::Obstacle(_) | EntityKind::Enemy(_)), _) => {}
            (AttemptEnding::Hit(kind), _) => {
                let (reason, help) = match kind {
                    EntityKind::PartShot(_) => ("this part's shots hit", HELP_FOR_GUNS),
                    EntityKind::Part(_) => ("this part strikes", HELP_FOR_STRIKES),
                    EntityKind::Wall(_) => ("the walls that this throws hit", HELP_FOR_GAPS),
                    EntityKind::Beam(_) => ("the beams that this fires hit", HELP_FOR_BEAMS),
                    _ => ("this enemy's shots hit", HELP_FOR_GUNS),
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
        self.blockers(level).into_iter().any(|thing| {
            matches!(thing, EntityKind::Obstacle(index)
                if level.obstacle(index as usize).placement.condition.unless.intersects(flags))
        })
    }

    /// Returns what the things that stopped the run need of the flags in order to be there.
    pub(super) fn blocker_condition(&self, level: &Level) -> Condition {
        use EntityKind::{Beam, EnemyShot, Wall};
        if let AttemptEnding::Hit(
            EnemyShot(index) | Wall(Shooter::Enemy(index)) | Beam(Shooter::Enemy(index)),
        ) = self.ending
        {
            return level.enemy(index as usize).placement.condition;
        }
        let placements = self.blockers(level).into_iter().filter_map(|it| placement_of(it, level));
        placements.fold(Condition::default(), |all, it| all.and(it.condition))
    }

    /// Returns the obstacles and enemies that stopped the run, if it was any of those.
    fn blockers(&self, level: &Level) -> Vec<EntityKind> {
        match (&self.impasse, self.ending) {
            (Some(impasse), _) => impasse.blockers.clone(),
            (None, AttemptEnding::Hit(hit)) if placement_of(hit, level).is_some() => {
                let others = self.things_at_end.iter().copied().filter(|thing| *thing != hit);
                [hit].into_iter().chain(others).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Returns the blockers to report. Where a gap has a door or an enemy in it, that is what is in
    /// the way, and the walls round it are as their designer meant them.
    fn things_in_the_way(&self, level: &Level) -> Vec<EntityKind> {
        let mut things = self.blockers(level);
        if things.iter().any(|thing| can_be_shot(*thing, level)) {
            things.retain(|thing| can_be_shot(*thing, level));
        }
        things.truncate(MAX_REPORTED_BLOCKERS);
        things
    }
}

fn placement_of(thing: EntityKind, level: &Level) -> Option<Placement> {
    match thing {
        EntityKind::Obstacle(index) => Some(level.obstacle(index as usize).placement),
        EntityKind::Enemy(index) => Some(level.enemy(index as usize).placement),
        _ => None,
    }
}

fn can_be_shot(thing: EntityKind, level: &Level) -> bool {
    match thing {
        EntityKind::Obstacle(index) => level.obstacle(index as usize).health.is_some(),
        _ => true,
    }
}
