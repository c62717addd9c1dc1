//! The system that takes a level through its lessons, each of which lasts until it is passed.

use std::sync::Arc;

use super::despawn::vanish_phase_things;
use crate::content::format::{LessonGoal, PickupKind};
use crate::content::{Level, RunHistory};
use crate::sim::components::{LessonProgress, Shield};
use crate::sim::world::World;
use crate::sim::{BonusKind, Event, Moment, RunSetup, Score};

/// A lesson goes on for this long once it is passed, so that the player sees their deed land.
const BEATS_AFTER_PASSING: f64 = 3.0;

/// Begins the first lesson when the ship reaches the level's `length`. From then on it counts this
/// tick's events towards the lesson's goal, and moves on once that is met or the time is up.
pub fn advance_lessons(
    world: &mut World,
    setup: &RunSetup,
    now: Moment,
    history: &mut Arc<RunHistory>,
    score: &Score,
    events: &mut Vec<Event>,
) {
    let level = &*setup.level;
    if level.lessons.is_empty() || now.beat < level.length {
        return;
    }
    let next_index = match world.query_mut::<&mut LessonProgress>().into_iter().next() {
        None => 0,
        Some(progress) => {
            let lesson = &level.lessons[progress.index];
            if progress.count < lesson.count {
                count_towards(lesson.goal, progress, score, events);
                if progress.count >= lesson.count {
                    events.push(Event::LessonPassed);
                    progress.end_beat = progress.end_beat.min(now.beat + BEATS_AFTER_PASSING);
                }
            }
            if now.beat < progress.end_beat {
                return;
            }
            progress.index + 1
        }
    };

    vanish_phase_things(world, events);
    let progress = LessonProgress {
        index: next_index,
        count: 0,
        end_beat: level.track.first_whole_beat_from(now.tick)
            + level.lessons.get(next_index).map_or(0.0, |lesson| lesson.time_limit),
        walls_before: score.obstacles_phased,
    };
    if next_index == 0 {
        world.spawn((progress,));
    }
    for stored in world.query_mut::<&mut LessonProgress>() {
        *stored = progress;
    }
    if next_index < level.lessons.len() {
        let shield = world.query_ship::<&mut Shield>();
        shield.remaining = shield.remaining.max(setup.starting_shield());
        Arc::make_mut(history).phases_begun.push((next_index, now.tick));
        events.push(Event::LessonBegan { index: next_index as u32 });
    }
}

fn count_towards(
    goal: Option<LessonGoal>,
    progress: &mut LessonProgress,
    score: &Score,
    events: &[Event],
) {
    match goal {
        // The event of phasing does not say whether it was a wall.
        Some(LessonGoal::Walls) => progress.count = score.obstacles_phased - progress.walls_before,
        Some(goal) => progress.count += events.iter().filter(|it| meets(goal, it)).count() as u32,
        None => {}
    }
}

fn meets(goal: LessonGoal, event: &Event) -> bool {
    matches!(
        (goal, event),
        (LessonGoal::Gems, Event::PickedUp { kind: PickupKind::Gem, .. })
            | (LessonGoal::Kills, Event::Destroyed { .. })
            | (LessonGoal::Links, Event::Bonus { kind: BonusKind::Link, .. })
            | (LessonGoal::PerfectSwaps, Event::Bonus { kind: BonusKind::PerfectSwap, .. })
            | (LessonGoal::Volleys, Event::VolleyFired)
            | (LessonGoal::Rolls, Event::Rolled)
    )
}

/// Returns how many times the goal of the current lesson has been met.
pub fn goal_count(world: &World) -> u32 {
    world.query::<&LessonProgress>().iter().next().map_or(0, |progress| progress.count)
}

/// Returns whether the level has lessons, and the last of them has ended.
pub fn are_over(world: &mut World, level: &Level) -> bool {
    let mut progress = world.query_mut::<&LessonProgress>().into_iter();
    progress.any(|progress| progress.index == level.lessons.len())
}
