//! Searches for a run without a hit, by flying the real rules.
//!
//! The autopilot's plans already hold every way through the obstacles. What they cannot foresee is
//! what depends on the flight itself: aimed shots, and which enemies survive. So after a hit the
//! search goes back a little, then further and further, and flies on in another style.

use std::convert::Infallible;

use glam::dvec2;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::Pilot;
use super::autopilot::{Autopilot, Style};
use crate::content::reader::{DiagnosticReport, Problems, Span};
use crate::content::{Level, Placed};
use crate::sim::{EntityKind, Event, Input, Outcome, RunSetup, ShipState, Sim};

/// Seconds of obstacles planned at once, when the autopilot's usual foresight has met a dead end.
/// At least half of it always lies ahead.
const FAR_FORESIGHT: f64 = 240.0;
const TICKS_BETWEEN_SAVES: u32 = 60;
/// Enough for the longest rewind.
const MOST_SAVES: usize = 24;
/// Seconds to go back for each further try at one place. After the last, the search gives up.
const REWINDS: [usize; 12] = [1, 2, 4, 2, 3, 6, 3, 4, 10, 5, 7, 20];

/// Things this near what stopped a search, along the track, are named with it.
const BLOCKER_RANGE: f64 = 1.5;
const MOST_BLOCKERS: usize = 8;

pub struct Solution {
    /// A run that clears the level without a hit. Failing that, the run that got furthest, up to
    /// and including the tick that ended it.
    pub inputs: Vec<Input>,
    ending: Ending,
}

#[derive(Clone, Copy, PartialEq)]
enum Ending {
    Cleared,
    Hit(EntityKind),
    Timeout,
}

impl Solution {
    pub fn found_route(&self) -> bool {
        self.ending == Ending::Cleared
    }

    /// How far it got, to a tenth of a beat.
    pub fn furthest_beat(&self, level: &Level) -> f64 {
        (level.track.beat_at_tick(self.inputs.len() as u32) * 10.0).round() / 10.0
    }

    pub fn summary(&self, level: &Level) -> String {
        match self.ending {
            Ending::Cleared => "found a route without a hit".to_owned(),
            _ => format!("no route found past beat {}", self.furthest_beat(level)),
        }
    }

    /// The lines of what it could not get past.
    pub fn blocker_report(&self, level: &Level) -> DiagnosticReport {
        let (mut problems, verdict) = (Problems::default(), self.summary(level));
        let mut name = |span: Span, what: &str, help: &str| {
            problems.error(span, format!("{verdict}: {what}"), help)
        };
        let widen = "leave a gap of 1.3 or more, or a team to swap to, and time to get there";
        let thin_out = "lower the gun's `count` or `speed`, or raise its `spacing` or `every`";
        match (self.ending, &level.boss) {
            (Ending::Hit(EntityKind::Obstacle(index)), _) => {
                // A wall is often several obstacles, and the one that was hit is only the nearest.
                let here =
                    level.track.distance_at(level.track.beat_at_tick(self.inputs.len() as u32));
                let abreast = level.obstacles_between(here - BLOCKER_RANGE, here + BLOCKER_RANGE);
                let struck = &level.obstacles[index as usize];
                for Placed { placement: spot, .. } in
                    abreast.map(|(_, it)| it).take(MOST_BLOCKERS).chain([struck])
                {
                    name(spot.span, "this obstacle is in the way", widen);
                    spot.placed_by
                        .into_iter()
                        .for_each(|span| name(span, "what is in the way is placed here", widen));
                }
            }
            (Ending::Hit(EntityKind::Enemy(index)), _) => name(
                level.enemies[index as usize].placement.span,
                "this enemy is in the way",
                widen,
            ),
            (Ending::Hit(EntityKind::EnemyShot(index)), _) => name(
                level.enemies[index as usize].placement.span,
                "this enemy's shots hit",
                thin_out,
            ),
            (Ending::Hit(EntityKind::PartShot(index)), Some(boss)) => {
                name(boss.parts[index as usize].span, "this part's shots hit", thin_out)
            }
            (Ending::Timeout, Some(boss)) => {
                name(
                    boss.span,
                    "the boss outlasts its time limit",
                    "raise `time_limit`, or lower its parts' `health`, or bring them within reach",
                );
            }
            _ => {}
        }
        problems.into_report(&level.source)
    }
}

/// `progress` is told the beat reached, now and then.
pub fn solve(setup: &RunSetup, mut progress: impl FnMut(f64)) -> Solution {
    let Ok(solution) = try_solve(setup, |beat| {
        progress(beat);
        Ok::<(), Infallible>(())
    });
    solution
}

/// As [`solve`], until `progress` fails.
pub fn try_solve<E>(
    setup: &RunSetup,
    mut progress: impl FnMut(f64) -> Result<(), E>,
) -> Result<Solution, E> {
    let can_break = setup.level.obstacles.iter().any(|obstacle| obstacle.health.is_some());
    let first = search(setup, Style::default(), can_break, &mut progress)?;
    if !matches!(first.ending, Ending::Hit(EntityKind::Obstacle(_))) {
        return Ok(first);
    }
    // So long a plan is too dear to make again for each obstacle that is shot away.
    let far_sighted =
        Style { foresight: FAR_FORESIGHT, breaks_through: can_break, ..Style::default() };
    let second = search(setup, far_sighted, can_break, &mut progress)?;
    Ok(if second.found_route() || second.inputs.len() > first.inputs.len() {
        second
    } else {
        first
    })
}

fn search<E>(
    setup: &RunSetup,
    usual: Style,
    can_break: bool,
    progress: &mut impl FnMut(f64) -> Result<(), E>,
) -> Result<Solution, E> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    let (mut sim, mut pilot) = (Sim::new(setup.clone()), Autopilot::new(usual));
    let mut inputs = Vec::new();
    let mut saves = std::collections::VecDeque::from([(sim.clone(), pilot.clone(), 0)]);
    let (mut furthest, mut furthest_hit_by) = (Vec::new(), None);
    let mut tries = 0;

    loop {
        let input = pilot.next_input(&sim);
        sim.step(input);
        inputs.push(input);
        let hit_by = sim.events().iter().find_map(|event| match event {
            Event::ShipHit { by } => Some(*by),
            _ => None,
        });
        if hit_by.is_none() && sim.outcome() == Some(Outcome::Cleared) {
            return Ok(Solution { inputs, ending: Ending::Cleared });
        }
        if hit_by.is_none() && sim.outcome().is_none() {
            if sim.now().tick.is_multiple_of(TICKS_BETWEEN_SAVES) {
                progress(sim.now().beat)?;
                if inputs.len() > furthest.len() + TICKS_BETWEEN_SAVES as usize {
                    (pilot.style, tries) =
                        (Style { breaks_through: pilot.style.breaks_through, ..usual }, 0);
                }
                saves.push_back((sim.clone(), pilot.clone(), inputs.len()));
                if saves.len() > MOST_SAVES {
                    saves.pop_front();
                }
            }
            continue;
        }

        if inputs.len() > furthest.len() {
            (furthest, furthest_hit_by) = (inputs.clone(), hit_by);
        }
        let Some(rewind) = REWINDS.get(tries) else {
            return Ok(Solution {
                inputs: furthest,
                ending: furthest_hit_by.map_or(Ending::Timeout, Ending::Hit),
            });
        };
        tries += 1;
        // Go back from the furthest point, not from this one, so that tries do not add up.
        let back_to = furthest.len().saturating_sub(rewind * TICKS_BETWEEN_SAVES as usize);
        saves.truncate(saves.partition_point(|(.., flown)| *flown <= back_to).max(1));
        let flown;
        (sim, pilot, flown) = saves[saves.len() - 1].clone();
        inputs.truncate(flown);

        let mut between = |least: f64, most: f64| random.random_range(least..most);
        let home = dvec2(
            between(ShipState::MIN_POSITION.x, ShipState::MAX_POSITION.x),
            between(ShipState::MIN_POSITION.y, ShipState::MAX_POSITION.y),
        );
        let breaks_through = usual.breaks_through || (can_break && tries % 2 == 1);
        let style = Style { home, hunts: tries % 3 == 0, breaks_through, ..usual };
        pilot = if style.breaks_through == pilot.style.breaks_through {
            pilot
        } else {
            Autopilot::new(style)
        };
        pilot.style = style;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pilot::{PilotKind, fly_to_end};
    use crate::testing::setup_for_level;

    /// Solves a level, and holds a route to its word by flying it again.
    fn solved(things: &str) -> (Solution, RunSetup) {
        let setup = setup_for_level(&format!("name = 'Test'\n{things}"));
        let solution = solve(&setup, |_| {});
        let mut sim = Sim::new(setup.clone());
        solution.inputs.iter().for_each(|input| sim.step(*input));
        assert_eq!(
            solution.found_route(),
            sim.outcome() == Some(Outcome::Cleared) && sim.score().hits == 0
        );
        (solution, setup)
    }

    /// The furthest beat and the lines to blame.
    fn stopped(things: &str) -> (f64, Vec<usize>) {
        let (solution, RunSetup { level, .. }) = solved(things);
        assert!(!solution.found_route());
        (
            solution.furthest_beat(&level),
            solution.blocker_report(&level).diagnostics.iter().map(|it| it.line).collect(),
        )
    }

    /// The ship starts in the wide branch, which is shut `seconds` after the two part.
    fn fork(side: f64, seconds: f64) -> String {
        let (divider, dead_end) = (5.0 * side, -3.5 * side);
        let (depth, beat) = (48.0 * seconds + 1.0, 8.0 + 2.0 * seconds);
        format!(
            "length = {}\nobstacle = [{{ beat = 8, x = {divider}, width = 1, depth = {depth} }},
                {{ beat = {beat}, x = {dead_end}, width = 17 }}]",
            beat + 2.0
        )
    }

    #[test]
    fn it_takes_the_branch_of_a_fork_that_is_not_a_dead_end() {
        for (side, seconds) in [(1.0, 5.0), (-1.0, 5.0), (1.0, 90.0)] {
            assert!(solved(&fork(side, seconds)).0.found_route(), "{side} {seconds}");
        }
    }

    #[test]
    fn the_longest_fork_is_past_the_autopilot() {
        let mut sim = Sim::new(setup_for_level(&format!("name = 'Test'\n{}", fork(1.0, 90.0))));
        fly_to_end(&mut sim, &mut *PilotKind::Auto.create(0), |_| {});
        assert!(sim.score().hits > 0);
    }

    #[test]
    fn it_finds_a_gap_of_1_3_wherever_that_is() {
        for gap in [-9.37, 0.1, 3.05, 11.35] {
            let [left, right] =
                [gap - 15.65, gap + 15.65].map(|x| format!("{{ beat = 6, x = {x}, width = 30 }}"));
            assert!(
                solved(&format!("length = 8\nobstacle = [{left}, {right}]")).0.found_route(),
                "{gap}"
            );
        }
    }

    #[test]
    fn it_swaps_waits_for_openings_and_shoots_its_way_through() {
        for obstacle in [
            "beat = 6, width = 24, team = 'ember', repeat = { count = 12, every = 0.7, swap_teams = true }",
            "beat = 6, width = 24, depth = 2, slide = { x = 6, phase = 0.25 }",
            "beat = 6, width = 24, health = 8, repeat = { count = 3, every = 4 }",
        ] {
            assert!(
                solved(&format!("length = 16\nobstacle = [{{ {obstacle} }}]")).0.found_route(),
                "{obstacle}"
            );
        }
    }

    #[test]
    fn a_wall_is_named_with_all_its_pieces_and_its_placement() {
        let level = "length = 32
            [[obstacle]]\nbeat = 8
            [[pattern.shut.obstacle]]\nbeat = 1\nx = -6\nwidth = 12
            [[pattern.shut.obstacle]]\nbeat = 1\nx = 6\nwidth = 12
            [[place]]\npattern = 'shut'\nbeat = 20";
        assert_eq!(stopped(level), (21.0, vec![5, 9, 13]));
    }

    #[test]
    fn gaps_too_far_apart_stop_it_at_the_second() {
        let level = "length = 12\n[[obstacle]]\nbeat = 8\nx = 2\nwidth = 20\n[[obstacle]]\nbeat = 8.5\nx = -2\nwidth = 20";
        assert_eq!(stopped(level), (8.5, vec![7]));
    }

    #[test]
    fn a_boss_that_outlasts_its_time_is_named() {
        let level = "length = 2\n[boss]\nname = 'B'\ntime_limit = 10
            part.a = { model = 'core', health = 9000 }\nphase = [{ destroy = ['a'] }]";
        assert_eq!(stopped(level), (12.0, vec![3]));
    }
}
