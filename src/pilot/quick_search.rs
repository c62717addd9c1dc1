//! The solver's first search. It flies the autopilot through the real rules, and backtracks when
//! that fails.
//!
//! The autopilot's plans already hold every roomy way through the obstacles. What they cannot
//! foresee is what depends on the flight itself: aimed shots, and which enemies survive. So after a
//! hit the search rewinds to a saved state, and flies on from there in another style.

use std::collections::VecDeque;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::autopilot::{Autopilot, FlyingStyle};
use super::route::Route;
use super::solution::{AttemptEnding, Referee, Solution};
use super::{Pilot, random_position};
use crate::content::TICKS_PER_SECOND;
use crate::sim::{EntityKind, Input, RunSetup, Sim};

/// The search saves its state once a second.
const SAVE_INTERVAL_TICKS: usize = TICKS_PER_SECOND as usize;
/// The number of saved states that are kept, which is enough for the longest rewind.
const MAX_SAVED_STATES: usize = 24;
/// How far to rewind for each successive retry at one place. After the last, the search gives up.
const REWIND_SECONDS: [usize; 12] = [1, 2, 4, 2, 3, 6, 3, 4, 10, 5, 7, 20];

/// The plans have seen an obstacle coming, so another style seldom helps, unless it is to shoot it.
const RETRIES_AT_AN_OBSTACLE: usize = 4;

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
pub struct QuickSearch {
    sim: Sim,
    pilot: Autopilot,
    /// The inputs that have led to the present state of `sim`.
    inputs: Vec<Input>,
    /// The style that the pilot starts with, and returns to once it is past a difficult place.
    base_style: FlyingStyle,
    referee: Referee,
    /// The latest saved states, oldest first. There is always at least one.
    saved_states: VecDeque<SavedState>,
    /// The failed attempt that got furthest.
    best_failure: Option<Solution>,
    /// How many times the search has rewound at the present difficult place.
    retries: usize,
    /// The source of the retries' resting positions. Its seed is fixed, so searches are repeatable.
    rng: Xoshiro256PlusPlus,
}

impl QuickSearch {
    /// Starts the search that the solver makes first, so whatever this finds, that does too.
    pub fn start(setup: &RunSetup) -> Self {
        Self::resume(Sim::new(setup.clone()), Vec::new(), Route::default())
    }

    /// Searches on from a run that has been flown so far with `inputs`.
    pub(super) fn resume(sim: Sim, inputs: Vec<Input>, route: Route) -> Self {
        let base_style = FlyingStyle { route, ..FlyingStyle::default() };
        let mut search = Self {
            referee: Referee::new(route, &sim.setup().level),
            sim,
            pilot: Autopilot::new(base_style),
            inputs,
            base_style,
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
        let attempt = Solution::new(&self.sim, self.inputs.clone(), ending);
        if attempt.found_route() {
            return Some(attempt);
        }

        let best_failure = match self.best_failure.take() {
            Some(best) if best.inputs.len() >= attempt.inputs.len() => best,
            _ => attempt,
        };
        let is_at_obstacle =
            matches!(best_failure.ending, AttemptEnding::Hit(EntityKind::Obstacle(_)));
        let rewinds = &REWIND_SECONDS
            [..if is_at_obstacle { RETRIES_AT_AN_OBSTACLE } else { REWIND_SECONDS.len() }];
        let Some(seconds) = rewinds.get(self.retries) else { return Some(best_failure) };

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
            if let Some(ending) = self.referee.ending_of(&self.sim) {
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
        let tries_shooting = self.retries % 2 == 1 && has_breakable_obstacles(self.sim.setup());
        let style = FlyingStyle {
            rest_position: random_position(&mut self.rng),
            chases_targets: self.retries.is_multiple_of(3),
            shoots_obstacles: tries_shooting,
            ..self.base_style
        };

        // The pilot's plans depend on `shoots_obstacles`, so they are dropped if that changes.
        if style.shoots_obstacles == self.pilot.style.shoots_obstacles {
            self.pilot.style = style;
        } else {
            self.pilot = Autopilot::new(style);
        }
    }
}
