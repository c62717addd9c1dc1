//! The solver's second search. It goes back from where the quick one failed, and flies on by
//! planned courses. Each time that it fails too, it goes back again, to a different point.

use std::collections::VecDeque;

use glam::IVec2;

use super::course_planner::CoursePlanner;
use crate::content::tuning::seconds_to_ticks;
use crate::pilot::grid::cell_at;
use crate::pilot::quick_search::QuickSearch;
use crate::pilot::route::Route;
use crate::pilot::solution::{AttemptEnding, Referee, Solution};
use crate::sim::{Input, RunSetup, Sim};

/// A course is flown for this many ticks, and then planned again.
const TICKS_PER_PLAN: u32 = 20;
/// How far to go back for each successive retry at one place. After the last, the search gives up.
const REWIND_SECONDS: [f64; 12] = [3.0, 2.0, 5.0, 1.5, 3.5, 8.0, 2.5, 4.0, 15.0, 6.0, 30.0, 90.0];
/// The search goes back this long before the ship entered a dead end, for time to turn away.
const TURNING_SECONDS: f64 = 3.0;
/// A failure is at a new place if it is this much further on than the last.
const NEW_PLACE_SECONDS: f64 = 0.5;
/// Going back flies the inputs again from a saved state. These bound the time and memory of that.
const SAVE_INTERVAL_TICKS: usize = 600;
const MAX_SAVED_STATES: usize = 40;

pub struct PreciseSearch {
    route: Route,
    run: RewindableRun,
    planner: CoursePlanner,
    /// The attempt that got furthest.
    best_failure: Solution,
    /// How many times the search has gone back at the present difficult place.
    retries: usize,
    /// The autopilot fights far better, so it is given a boss until it fails.
    boss_fight: Option<QuickSearch>,
}

impl PreciseSearch {
    /// Goes on from a run that has failed on `route`.
    pub fn after(failure: Solution, setup: &RunSetup, route: Route) -> Self {
        let mut search = Self {
            route,
            run: RewindableRun::new(Sim::new(setup.clone())),
            planner: CoursePlanner::new(route, Referee::new(route, &setup.level)),
            best_failure: failure.clone(),
            retries: 0,
            boss_fight: None,
        };
        search.retry_after(failure);
        search
    }

    /// Returns the beat that the ship is at. It goes back whenever the search does.
    pub fn beat(&self) -> f64 {
        self.boss_fight.as_ref().map_or(self.run.sim.now().beat, QuickSearch::beat)
    }

    /// Flies for up to a second of the level. Returns the result once the search is over.
    pub fn advance(&mut self) -> Option<Solution> {
        let attempt = match &mut self.boss_fight {
            Some(search) => search.advance()?,
            None => self.fly_one_plan()?,
        };
        self.boss_fight = None;
        if matches!(attempt.ending, AttemptEnding::Cleared | AttemptEnding::Timeout) {
            return Some(attempt);
        }
        self.retry_after(attempt)
    }

    /// Returns the attempt if it has ended.
    fn fly_one_plan(&mut self) -> Option<Solution> {
        let Self { run, planner, .. } = self;
        let is_past_failure = run.inputs.len() > self.best_failure.inputs.len();
        if is_past_failure && run.sim.now().beat >= run.sim.setup().level.length {
            let search = QuickSearch::resume(run.sim.clone(), run.inputs.clone(), self.route);
            self.boss_fight = Some(search);
            return None;
        }

        planner.plan(&run.sim);
        let ending = (0..TICKS_PER_PLAN).find_map(|_| {
            run.step(planner.next_input());
            planner.referee.ending_of(&run.sim)
        })?;
        Some(Solution::new(&run.sim, run.inputs.clone(), ending))
    }

    /// Goes back to try again, or returns the best attempt if it is time to give up.
    fn retry_after(&mut self, failure: Solution) -> Option<Solution> {
        let ticks = |seconds: f64| seconds_to_ticks(seconds) as usize;
        self.run.follow(&failure.inputs);
        if failure.inputs.len() > self.best_failure.inputs.len() + ticks(NEW_PLACE_SECONDS) {
            self.retries = 0;
        }
        if failure.is_better_than(&self.best_failure) {
            self.best_failure = failure;
        }
        let Some(&seconds) = REWIND_SECONDS.get(self.retries) else {
            return Some(self.best_failure.clone());
        };
        self.retries += 1;

        self.planner.start_afresh();
        let dead_ends = self.planner.dead_ends(&self.run.sim);
        let cells_backwards = (0..self.run.sim.now().tick).rev().zip(self.run.cells.iter().rev());
        let doomed_ticks =
            cells_backwards.take_while(|(tick, cell)| dead_ends.is_doomed(*tick, **cell)).count();
        let back = ticks(seconds).max(doomed_ticks + ticks(TURNING_SECONDS.min(seconds)));
        self.run.rewind_to(self.run.inputs.len().saturating_sub(back));
        None
    }
}

/// A run that can be taken back to any earlier tick.
struct RewindableRun {
    sim: Sim,
    inputs: Vec<Input>,
    /// The cell that the ship was in before each of the inputs.
    cells: Vec<IVec2>,
    /// The latest saved states, oldest first, each with the number of inputs that led to it.
    saved: VecDeque<(usize, Sim)>,
}

impl RewindableRun {
    fn new(sim: Sim) -> Self {
        Self { sim, inputs: Vec::new(), cells: Vec::new(), saved: VecDeque::new() }
    }

    fn step(&mut self, input: Input) {
        self.cells.push(cell_at(self.sim.ship().position));
        self.inputs.push(input);
        self.sim.step(input);
        if self.inputs.len().is_multiple_of(SAVE_INTERVAL_TICKS) {
            self.saved.push_back((self.inputs.len(), self.sim.clone()));
            if self.saved.len() > MAX_SAVED_STATES {
                self.saved.pop_front();
            }
        }
    }

    /// Flies the rest of `inputs`, which start with those that have been flown so far.
    fn follow(&mut self, inputs: &[Input]) {
        inputs[self.inputs.len()..].iter().for_each(|input| self.step(*input));
    }

    fn rewind_to(&mut self, input_count: usize) {
        self.saved.retain(|(count, _)| *count <= input_count);
        let from_start = || (0, Sim::new(self.sim.setup().clone()));
        let (saved_count, sim) = self.saved.back().cloned().unwrap_or_else(from_start);
        let to_fly_again = self.inputs[saved_count..input_count].to_vec();
        self.sim = sim;
        self.inputs.truncate(saved_count);
        self.cells.truncate(saved_count);
        to_fly_again.into_iter().for_each(|input| self.step(input));
    }
}
