//! The solver, which searches for a run that clears a level without a hit. It flies the autopilot
//! through the real rules, and backtracks when that fails.
//!
//! The autopilot's plans already hold every way through the obstacles. What they cannot foresee is
//! what depends on the flight itself: aimed shots, and which enemies survive. So after a hit the
//! search rewinds to a saved state, and flies on from there in another style. If that fails
//! at a thing that depends on a flag, it starts again and takes the other side of that fork.

use std::collections::VecDeque;

use glam::dvec2;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::Pilot;
use super::autopilot::{Autopilot, FlyingStyle};
use super::route::Route;
use super::solution::{AttemptEnding, Solution};
use crate::content::TICKS_PER_SECOND;
use crate::sim::{EntityKind, Event, Input, Outcome, RunSetup, ShipState, Sim};

/// The foresight of the second search, which is made if the first is stopped by an obstacle. Plans
/// are renewed when half used, so at least half of this always lies ahead.
const LONG_FORESIGHT_SECONDS: f64 = 240.0;
/// The search saves its state once a second.
const SAVE_INTERVAL_TICKS: usize = TICKS_PER_SECOND as usize;
/// The number of saved states that are kept, which is enough for the longest rewind.
const MAX_SAVED_STATES: usize = 24;
/// How far to rewind for each successive retry at one place. After the last, the search gives up.
const REWIND_SECONDS: [usize; 12] = [1, 2, 4, 2, 3, 6, 3, 4, 10, 5, 7, 20];
/// How many times the solver starts again, to take the other side of a fork.
const MAX_DETOURS: usize = 4;

/// Searches for a run through a level, by any route. `on_progress` is called now and then with the
/// beat that has been reached.
pub fn solve(setup: &RunSetup, on_progress: impl FnMut(f64)) -> Solution {
    solve_route(setup, Route::default(), on_progress)
}

/// Does the same as [`solve`], but accepts only a run that keeps to `route`.
pub fn solve_route(setup: &RunSetup, route: Route, mut on_progress: impl FnMut(f64)) -> Solution {
    let mut solver = Solver::new(setup.clone(), route);
    loop {
        if let Some(solution) = solver.advance() {
            return solution;
        }
        on_progress(solver.beat());
    }
}

/// All the searches that [`solve`] makes, run a little at a time.
pub struct Solver {
    setup: RunSetup,
    route: Route,
    search: Search,
    /// The result of the first search on this route, while the far-sighted one is running.
    near_sighted_result: Option<Solution>,
    /// The best result on the routes before this one.
    best: Option<Solution>,
    detour_count: usize,
}

impl Solver {
    pub fn new(setup: RunSetup, route: Route) -> Self {
        let search = Search::new(&setup, FlyingStyle { route, ..FlyingStyle::default() });
        Self { setup, route, search, near_sighted_result: None, best: None, detour_count: 0 }
    }

    /// Returns the beat that the ship is at. It goes back whenever the search does.
    pub fn beat(&self) -> f64 {
        self.search.beat()
    }

    /// Flies for up to a second of the level. Returns the result once there is no more to try.
    pub fn advance(&mut self) -> Option<Solution> {
        let result = self.advance_on_route()?;
        if let Some(best) = self.best.take().filter(|best| !result.is_better_than(best)) {
            return Some(best);
        }
        let detour = self.route.round(result.blocker_condition(&self.setup.level));
        let Some(detour) = detour.filter(|_| self.detour_count < MAX_DETOURS) else {
            return Some(result);
        };
        let detour_count = self.detour_count + 1;
        *self = Self { best: Some(result), detour_count, ..Self::new(self.setup.clone(), detour) };
        None
    }

    fn advance_on_route(&mut self) -> Option<Solution> {
        let result = self.search.advance()?;
        if let Some(first) = self.near_sighted_result.take() {
            return Some(if result.is_better_than(&first) { result } else { first });
        }
        if !matches!(result.ending, AttemptEnding::Hit(EntityKind::Obstacle(_))) {
            return Some(result);
        }

        // The ship may have flown into a dead end that is longer than its foresight. A much longer
        // plan is too slow to rebuild whenever an obstacle is shot away, so it assumes that all
        // will be.
        let far_sighted = FlyingStyle {
            route: self.route,
            foresight_seconds: LONG_FORESIGHT_SECONDS,
            shoots_obstacles: has_breakable_obstacles(&self.setup),
            ..FlyingStyle::default()
        };
        self.search = Search::new(&self.setup, far_sighted);
        self.near_sighted_result = Some(result);
        None
    }
}

fn has_breakable_obstacles(setup: &RunSetup) -> bool {
    let mut obstacles = setup.level.thing_lists().flat_map(|lists| lists.obstacles);
    obstacles.any(|obstacle| obstacle.health.is_some())
}

/// A point that the search can rewind to.
#[derive(Clone)]
struct SavedState {
    sim: Sim,
    pilot: Autopilot,
    /// How many inputs had been sent when the state was saved.
    input_count: usize,
}

/// One backtracking search through a level, which can be run a little at a time.
pub struct Search {
    sim: Sim,
    pilot: Autopilot,
    /// The inputs that have led to the present state of `sim`.
    inputs: Vec<Input>,
    /// The style that the pilot starts with, and returns to once it is past a difficult place.
    base_style: FlyingStyle,
    /// Each flag that the route needs, with the last beat at which it can be set.
    flag_deadlines: Vec<(usize, f64)>,
    /// The latest saved states, oldest first. There is always at least one.
    saved_states: VecDeque<SavedState>,
    /// The failed attempt that got furthest.
    best_failure: Option<Solution>,
    /// How many times the search has rewound at the present difficult place.
    retries: usize,
    /// The source of the retries' resting positions. Its seed is fixed, so searches are repeatable.
    rng: Xoshiro256PlusPlus,
}

impl Search {
    /// Starts the search that [`solve`] makes first, so whatever this finds, that does too.
    pub fn start(setup: &RunSetup) -> Self {
        Self::new(setup, FlyingStyle::default())
    }

    fn new(setup: &RunSetup, base_style: FlyingStyle) -> Self {
        let mut search = Self {
            sim: Sim::new(setup.clone()),
            pilot: Autopilot::new(base_style),
            inputs: Vec::new(),
            base_style,
            flag_deadlines: base_style.route.deadlines(&setup.level),
            saved_states: VecDeque::new(),
            best_failure: None,
            retries: 0,
            rng: Xoshiro256PlusPlus::seed_from_u64(0),
        };
        search.save_state();
        search
    }

    /// Returns the beat that the ship is at. It goes back whenever the search does.
    pub fn beat(&self) -> f64 {
        self.sim.now().beat
    }

    /// Flies for up to a second of the level. Returns the result once the search is over.
    pub fn advance(&mut self) -> Option<Solution> {
        let ending = self.fly_to_next_save()?;
        let history = self.sim.history().clone();
        let attempt = Solution { inputs: self.inputs.clone(), history, ending };
        if attempt.found_route() {
            return Some(attempt);
        }

        let best_failure = match self.best_failure.take() {
            Some(best) if best.inputs.len() >= attempt.inputs.len() => best,
            _ => attempt,
        };
        let Some(seconds) = REWIND_SECONDS.get(self.retries) else { return Some(best_failure) };

        // Rewinding from the furthest point, and not from this one, keeps rewinds from adding up.
        self.rewind_to(best_failure.inputs.len().saturating_sub(seconds * SAVE_INTERVAL_TICKS));
        self.best_failure = Some(best_failure);
        self.retries += 1;
        self.vary_style();
        None
    }

    /// Flies on until it is time to save the state, or until the attempt ends, which it returns.
    fn fly_to_next_save(&mut self) -> Option<AttemptEnding> {
        loop {
            let input = self.pilot.next_input(&self.sim);
            self.sim.step(input);
            self.inputs.push(input);
            if let Some(ending) = self.attempt_ending() {
                return Some(ending);
            }
            if (self.sim.now().tick as usize).is_multiple_of(SAVE_INTERVAL_TICKS) {
                self.reset_retries_if_past_failure();
                self.save_state();
                return None;
            }
        }
    }

    /// Goes back to the base style, with a full set of retries, once the ship is more than a second
    /// past the furthest failure. `shoots_obstacles` is kept, as the pilot's plans depend on it.
    fn reset_retries_if_past_failure(&mut self) {
        let failure_length = self.best_failure.as_ref().map_or(0, |best| best.inputs.len());
        if self.inputs.len() > failure_length + SAVE_INTERVAL_TICKS {
            let shoots_obstacles = self.pilot.style.shoots_obstacles;
            self.pilot.style = FlyingStyle { shoots_obstacles, ..self.base_style };
            self.retries = 0;
        }
    }

    fn save_state(&mut self) {
        self.saved_states.push_back(SavedState {
            sim: self.sim.clone(),
            pilot: self.pilot.clone(),
            input_count: self.inputs.len(),
        });
        if self.saved_states.len() > MAX_SAVED_STATES {
            self.saved_states.pop_front();
        }
    }

    /// Restores the latest state that was saved within the first `input_count` inputs, or the
    /// oldest state if none is that old. Later states are dropped.
    fn rewind_to(&mut self, input_count: usize) {
        let kept = self.saved_states.partition_point(|saved| saved.input_count <= input_count);
        let kept = kept.max(1);
        self.saved_states.truncate(kept);

        let saved = self.saved_states[kept - 1].clone();
        self.sim = saved.sim;
        self.pilot = saved.pilot;
        self.inputs.truncate(saved.input_count);
    }

    /// Gives the pilot another style for a retry. It rests at a random position, chases targets
    /// in every third retry, and shoots its way through obstacles in every second.
    fn vary_style(&mut self) {
        let x = self.rng.random_range(ShipState::MIN_POSITION.x..ShipState::MAX_POSITION.x);
        let y = self.rng.random_range(ShipState::MIN_POSITION.y..ShipState::MAX_POSITION.y);
        let tries_shooting = self.retries % 2 == 1 && has_breakable_obstacles(self.sim.setup());
        let style = FlyingStyle {
            rest_position: dvec2(x, y),
            chases_targets: self.retries.is_multiple_of(3),
            shoots_obstacles: self.base_style.shoots_obstacles || tries_shooting,
            ..self.base_style
        };

        // The pilot's plans depend on `shoots_obstacles`, so they are dropped if that changes.
        if style.shoots_obstacles == self.pilot.style.shoots_obstacles {
            self.pilot.style = style;
        } else {
            self.pilot = Autopilot::new(style);
        }
    }

    /// Returns how the attempt ended in the last tick, or `None` if it goes on.
    fn attempt_ending(&self) -> Option<AttemptEnding> {
        for event in self.sim.events() {
            if let Event::ShipHit { by } = event {
                return Some(AttemptEnding::Hit(*by));
            }
        }
        // The ship cannot be destroyed without a hit, so any other end is a timeout.
        let outcome = self.sim.outcome();
        if matches!(outcome, Some(Outcome::Timeout | Outcome::Destroyed)) {
            return Some(AttemptEnding::Timeout);
        }

        let flags = self.sim.history().flags();
        if let Some(flag) = flags.iter().find(|&flag| self.base_style.route.unset.contains(flag)) {
            return Some(AttemptEnding::SetFlag(flag));
        }
        for &(flag, deadline) in &self.flag_deadlines {
            if !flags.contains(flag) && (outcome.is_some() || self.sim.now().beat > deadline) {
                return Some(AttemptEnding::MissedFlag(flag));
            }
        }
        outcome.map(|_| AttemptEnding::Cleared)
    }
}
