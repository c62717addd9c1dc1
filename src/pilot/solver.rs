//! Searches for a run without a hit, by flying the real rules.
//!
//! The autopilot's plans already hold every way through the obstacles. What they cannot foresee is
//! what depends on the flight itself: aimed shots, and which enemies survive. So after a hit the
//! search goes back a little, then further and further, and flies on in another style.

use glam::dvec2;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::Pilot;
use super::autopilot::{Autopilot, Style};
use crate::content::reader::{Problems, Report, Span};
use crate::content::{Level, Obstacle, Thing};
use crate::sim::{Event, Input, Outcome, Setup, Ship, Sim, What};

/// Seconds of obstacles planned at once. At least half of it always lies ahead.
const FORESIGHT: f64 = 240.0;
const TICKS_BETWEEN_SAVES: u32 = 60;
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
    Hit(What),
    Timeout,
}

impl Solution {
    pub fn is_route(&self) -> bool {
        self.ending == Ending::Cleared
    }

    /// How far it got, to a tenth of a beat.
    pub fn beat(&self, level: &Level) -> f64 {
        (level.track.beat_at(self.inputs.len() as u32) * 10.0).round() / 10.0
    }

    /// The lines of what it could not get past.
    pub fn blockers(&self, level: &Level) -> Report {
        let (mut problems, beat) = (Problems::default(), self.beat(level));
        let mut name = |span: Span, what: &str, help: &str| {
            problems.error(span, format!("no route found past beat {beat}: {what}"), help)
        };
        let widen = "leave a gap wider than the ship, which is 1 across, and time to reach it";
        match (self.ending, &level.boss) {
            (Ending::Hit(What::Obstacle(index)), _) => {
                // A wall is often several obstacles, and the one that was hit is only the nearest.
                let here = level.track.distance(level.track.beat_at(self.inputs.len() as u32));
                let is_abreast = |it: &&Thing<Obstacle>| {
                    it.spot.distance - BLOCKER_RANGE <= here && here <= it.end() + BLOCKER_RANGE
                };
                let struck = &level.obstacles[index as usize];
                for Thing { spot, .. } in
                    [struck].into_iter().chain(level.obstacles.iter().filter(is_abreast).take(MOST_BLOCKERS))
                {
                    name(spot.span, "this obstacle is in the way", widen);
                    spot.placed_by.into_iter().for_each(|span| name(span, "what is in the way is placed here", widen));
                }
            }
            (Ending::Hit(What::Enemy(index)), _) => {
                name(level.enemies[index as usize].spot.span, "this enemy is in the way", widen)
            }
            (Ending::Hit(What::EnemyShot(index)), _) => {
                name(level.enemies[index as usize].spot.span, "this enemy's shots hit", widen)
            }
            (Ending::Hit(What::PartShot(index)), Some(boss)) => {
                name(boss.parts[index as usize].span, "this part's shots hit", widen)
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
pub fn solve(setup: &Setup, mut progress: impl FnMut(f64)) -> Solution {
    let usual = Style { foresight: FORESIGHT, ..Style::default() };
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    let (mut sim, mut pilot) = (Sim::new(setup.clone()), Autopilot::new(usual));
    let mut inputs = Vec::new();
    let mut saves = std::collections::VecDeque::from([(sim.clone(), pilot.clone(), 0)]);
    let (mut furthest, mut furthest_hit_by) = (Vec::new(), None);
    let mut tries = 0;

    loop {
        let input = pilot.input(&sim);
        sim.step(input);
        inputs.push(input);
        let hit_by = sim.events().iter().find_map(|event| match event {
            Event::ShipHit { by } => Some(*by),
            _ => None,
        });
        if hit_by.is_none() && sim.outcome() == Some(Outcome::Cleared) {
            return Solution { inputs, ending: Ending::Cleared };
        }
        if hit_by.is_none() && sim.outcome().is_none() {
            if sim.now().tick.is_multiple_of(TICKS_BETWEEN_SAVES) {
                progress(sim.now().beat);
                if inputs.len() > furthest.len() + TICKS_BETWEEN_SAVES as usize {
                    (pilot.style, tries) = (Style { breaks_through: pilot.style.breaks_through, ..usual }, 0);
                }
                saves.push_back((sim.clone(), pilot.clone(), inputs.len()));
                if saves.len() > 60 {
                    saves.pop_front();
                }
            }
            continue;
        }

        if inputs.len() > furthest.len() {
            (furthest, furthest_hit_by) = (inputs.clone(), hit_by);
        }
        let Some(rewind) = REWINDS.get(tries) else {
            return Solution { inputs: furthest, ending: furthest_hit_by.map_or(Ending::Timeout, Ending::Hit) };
        };
        tries += 1;
        // Go back from the furthest point, not from this one, so that tries do not add up.
        let back_to = furthest.len().saturating_sub(rewind * TICKS_BETWEEN_SAVES as usize);
        saves.truncate(saves.partition_point(|(.., flown)| *flown <= back_to).max(1));
        let flown;
        (sim, pilot, flown) = saves[saves.len() - 1].clone();
        inputs.truncate(flown);

        let mut between = |least: f64, most: f64| random.random_range(least..most);
        let home = dvec2(between(Ship::LOWEST.x, Ship::HIGHEST.x), between(Ship::LOWEST.y, Ship::HIGHEST.y));
        let can_break = setup.level.obstacles.iter().any(|obstacle| obstacle.health.is_some());
        let style = Style { home, hunts: tries % 3 == 0, breaks_through: can_break && tries % 2 == 1, ..usual };
        pilot = if style.breaks_through == pilot.style.breaks_through { pilot } else { Autopilot::new(style) };
        pilot.style = style;
    }
}
