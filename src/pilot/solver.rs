//! The solver, which searches for a run that clears a level without a hit.
//!
//! It has three methods, and goes on to a slower one only when it has to:
//!
//! 1. [`QuickSearch`] flies the autopilot, and is enough for most levels. If it fails at a thing
//!    that depends on a flag, it is tried again on the other side of that fork.
//! 2. [`find_impasse`] tries to prove that there is no route, so that no time is spent on one.
//! 3. [`PreciseSearch`] goes on from each quick search that has failed.

use super::precise::{PreciseSearch, find_impasse};
use super::quick_search::QuickSearch;
use super::route::Route;
use super::solution::{AttemptEnding, Solution};
use crate::sim::{RunSetup, Sim};

/// How many routes are tried: the one that was asked for, and its detours round forks.
const MAX_ROUTES: usize = 6;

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

enum Search {
    Quick(Box<QuickSearch>),
    Precise(Box<PreciseSearch>),
}

impl Search {
    fn quick(setup: &RunSetup, route: Route) -> Self {
        Self::Quick(Box::new(QuickSearch::resume(Sim::new(setup.clone()), Vec::new(), route)))
    }
}

/// All the searches that [`solve`] makes, run a little at a time.
pub struct Solver {
    setup: RunSetup,
    search: Search,
    /// The route of the present search.
    route: Route,
    /// Every route that has had a quick search, starting with the one that was asked for.
    tried_routes: Vec<Route>,
    /// The quick searches that have failed, and that a precise one has yet to go on from.
    quick_failures: Vec<(Route, Solution)>,
    best_failure: Option<Solution>,
}

impl Solver {
    pub fn new(setup: RunSetup, route: Route) -> Self {
        Self {
            search: Search::quick(&setup, route),
            setup,
            route,
            tried_routes: vec![route],
            quick_failures: Vec::new(),
            best_failure: None,
        }
    }

    /// Returns the beat that the ship is at. It goes back whenever the search does.
    pub fn beat(&self) -> f64 {
        match &self.search {
            Search::Quick(search) => search.beat(),
            Search::Precise(search) => search.beat(),
        }
    }

    /// Flies for up to a second of the level. Returns the result once there is no more to try.
    pub fn advance(&mut self) -> Option<Solution> {
        let result = match &mut self.search {
            Search::Quick(search) => search.advance()?,
            Search::Precise(search) => search.advance()?,
        };
        if result.found_route() {
            return Some(result);
        }
        if self.best_failure.is_none()
            && let Some(impasse) = find_impasse(&self.setup, self.route)
        {
            return Some(result.with_impasse(impasse));
        }

        let detour = self.route.round(result.blocker_condition(&self.setup.level));
        // Flying more precisely does a boss no more harm.
        if matches!(self.search, Search::Quick(_)) && result.ending != AttemptEnding::Timeout {
            self.quick_failures.push((self.route, result.clone()));
            self.quick_failures.sort_by_key(|(_, failure)| failure.inputs.len());
        }
        if self.best_failure.as_ref().is_none_or(|best| result.is_better_than(best)) {
            self.best_failure = Some(result);
        }

        let is_new = |route: &Route| !self.tried_routes.contains(route);
        if let Some(route) = detour.filter(is_new).filter(|_| self.tried_routes.len() < MAX_ROUTES)
        {
            self.tried_routes.push(route);
            (self.route, self.search) = (route, Search::quick(&self.setup, route));
        } else if let Some((route, failure)) = self.quick_failures.pop() {
            let search = PreciseSearch::after(failure, &self.setup, route);
            (self.route, self.search) = (route, Search::Precise(Box::new(search)));
        } else {
            return self.best_failure.take();
        }
        None
    }
}
