//! Runs one search for a route in a browser, which has one thread, by doing a little in each frame.

use super::solver::{SolverMessage, SolverRoute};
use crate::pilot::{Route, Solver};
use crate::sim::RunSetup;

/// A step flies a second of the level, and takes a few milliseconds.
const STEPS_PER_FRAME: usize = 2;

pub(super) struct SearchJob {
    setup: RunSetup,
    solver: Solver,
}

impl SearchJob {
    pub fn start(setup: RunSetup) -> Self {
        Self { solver: Solver::new(setup.clone(), Route::default()), setup }
    }

    pub fn poll(&mut self) -> Option<SolverMessage> {
        let solution = (0..STEPS_PER_FRAME).find_map(|_| self.solver.advance());
        Some(match solution {
            Some(it) => SolverMessage::Finished(Some(SolverRoute::new(self.setup.clone(), &it))),
            None => SolverMessage::ReachedBeat(self.solver.beat()),
        })
    }
}
