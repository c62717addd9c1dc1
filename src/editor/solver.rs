//! Runs the solver in the background, to show the designer whether the level can be flown.

use std::sync::Arc;

use glam::DVec2;

use super::search_job::SearchJob;
use crate::content::format::Team;
use crate::content::reader::DiagnosticReport;
use crate::content::{FlagSet, Level};
use crate::pilot::Solution;
use crate::sim::{RunSetup, Sim, StartPoint};

/// A search starts only once the level has gone unedited for this long.
const DEBOUNCE_SECONDS: f64 = 0.25;

/// The ship on one tick of a route.
#[derive(Clone, Copy)]
pub struct RoutePoint {
    pub position: DVec2,
    pub team: Team,
}

/// The solver's run through the level without a hit, or else its attempt that got furthest.
pub struct SolverRoute {
    /// One point for each tick, starting with tick 0.
    pub points: Vec<RoutePoint>,
    /// The beat that the solver could not get past, or `None` if it reached the end.
    pub stuck_beat: Option<f64>,
    /// An error for each object that blocked the solver.
    pub blockers: DiagnosticReport,
}

impl SolverRoute {
    pub(super) fn new(setup: RunSetup, solution: &Solution) -> Self {
        let level = setup.level.clone();

        let point_of =
            |sim: &Sim| RoutePoint { position: sim.ship().position, team: sim.ship().team };
        let mut sim = Sim::new(setup);
        let mut points = vec![point_of(&sim)];
        for input in &solution.inputs {
            sim.step(*input);
            points.push(point_of(&sim));
        }

        let stuck_beat = (!solution.found_route()).then(|| solution.furthest_beat(&level));
        Self { points, stuck_beat, blockers: solution.blocker_report(&level) }
    }
}

/// What a [`SearchJob`] reports.
pub(super) enum SolverMessage {
    ReachedBeat(f64),
    /// The search has ended, with no route only if it could not be run.
    Finished(Option<SolverRoute>),
}

#[derive(Default)]
enum SearchState {
    /// The last search has ended, or there has been none.
    #[default]
    Idle,
    /// The level has changed, and the search waits in case more edits follow.
    Debouncing { waited_seconds: f64 },
    /// Dropping the job cancels it.
    Running { job: Box<SearchJob>, reached_beat: f64 },
}

/// Searches the newest version of the level, and abandons the search of any older one.
#[derive(Default)]
pub struct BackgroundSolver {
    /// The version of the level that `state` is about.
    level: Option<Arc<Level>>,
    /// The flags that the search starts with.
    flags: FlagSet,
    state: SearchState,
    /// The result of the last search that finished. Until the next one does, it may belong to an
    /// older version of the level.
    pub last_route: Option<SolverRoute>,
}

impl BackgroundSolver {
    /// Restarts the search if the level or the flags in `setup` are new, and collects the search's
    /// progress. `elapsed_seconds` is the time since the last call.
    pub fn update(&mut self, setup: RunSetup, elapsed_seconds: f64) {
        let is_same_level = self.level.as_ref().is_some_and(|it| Arc::ptr_eq(it, &setup.level));
        if !is_same_level || self.flags != setup.start.flags {
            self.flags = setup.start.flags;
            self.level = Some(setup.level);
            self.state = SearchState::Debouncing { waited_seconds: 0.0 };
            return;
        }
        if let SearchState::Debouncing { waited_seconds } = &mut self.state {
            *waited_seconds += elapsed_seconds;
            if *waited_seconds >= DEBOUNCE_SECONDS {
                let job = Box::new(SearchJob::start(setup));
                self.state = SearchState::Running { job, reached_beat: 0.0 };
            }
        }
        self.receive_messages();
    }

    fn receive_messages(&mut self) {
        let SearchState::Running { job, reached_beat } = &mut self.state else { return };
        match job.poll() {
            Some(SolverMessage::ReachedBeat(beat)) => *reached_beat = beat,
            Some(SolverMessage::Finished(route)) => {
                self.last_route = route;
                self.state = SearchState::Idle;
            }
            None => {}
        }
    }

    /// The beat that the search has reached, or `None` if no search is running or about to.
    pub fn progress_beat(&self) -> Option<f64> {
        match self.state {
            SearchState::Idle => None,
            SearchState::Debouncing { .. } => Some(0.0),
            SearchState::Running { reached_beat, .. } => Some(reached_beat),
        }
    }

    /// The route, but only if it belongs to the current version of the level.
    pub fn current_route(&self) -> Option<&SolverRoute> {
        self.last_route.as_ref().filter(|_| matches!(self.state, SearchState::Idle))
    }

    /// The beat of the current version of the level that the solver could not get past, if any.
    pub fn stuck_beat(&self) -> Option<f64> {
        self.current_route()?.stuck_beat
    }

    /// A start at `beat` that lies on the last route, so that the ship is not inside a wall.
    /// Where there is no route, the ship starts in its default position.
    pub fn start_on_route(&self, level: &Level, beat: f64) -> StartPoint {
        let mut start = StartPoint { beat, ..StartPoint::default() };
        let Some(route) = &self.last_route else { return start };
        let tick = level.track.tick_at_beat(beat);
        if let Some(&RoutePoint { position, team }) = route.points.get(tick as usize) {
            (start.position, start.team) = (position, team);
        }
        start
    }
}
