//! Runs the solver for `check --solve`, once for each `--route`, and says which forks it has flown.

use serde_json::{Value, json};

use super::output::progress_bar;
use crate::content::Level;
use crate::content::reader::Diagnostic;
use crate::pilot::{Route, Solution, solve_route};
use crate::sim::RunSetup;

/// The `--route` that asks for both sides of every fork.
const ALL_ROUTES: &str = "all";

pub fn asks_for_several_runs(route_names: &[String]) -> bool {
    route_names.len() > 1 || route_names.iter().any(|name| name == ALL_ROUTES)
}

/// The solver's runs through one level.
pub struct SolvedRoutes<'a> {
    level: &'a Level,
    /// Each route that was searched for, and the result. There is at least one.
    runs: Vec<(Route, Solution)>,
    /// The sides that `all` found to end at a door which their flag opens. They are not forks.
    shut: Vec<Route>,
}

impl<'a> SolvedRoutes<'a> {
    /// Searches for each of the named routes, or for any route if none is named. The error is a
    /// message about a name that does not fit the level.
    pub fn search(setup: &'a RunSetup, route_names: &[String]) -> Result<Self, String> {
        let level = &*setup.level;
        let mut routes = Vec::new();
        for name in route_names.iter().filter(|name| *name != ALL_ROUTES) {
            routes.push(Route::parse(name, level)?);
        }
        let wants_all = routes.len() < route_names.len();
        if routes.is_empty() {
            routes.push(Route::default());
        }

        let mut solved = Self { level, runs: Vec::new(), shut: Vec::new() };
        for route in routes {
            solved.add_run(setup, route);
        }
        // If there is no way through at all, every fork would only fail at the same place.
        if wants_all && solved.runs.iter().any(|(_, solution)| solution.found_route()) {
            for side in Route::sides_of_forks(level) {
                let is_tried = solved.runs.iter().any(|(route, _)| *route == side);
                if !is_tried && !solved.has_flown(side) {
                    solved.add_run(setup, side);
                    let is_shut = |(_, run): &mut (Route, Solution)| {
                        run.is_stopped_by_door(level, side.unset)
                    };
                    solved.shut.extend(solved.runs.pop_if(is_shut).map(|(side, _)| side));
                }
            }
        }
        Ok(solved)
    }

    fn add_run(&mut self, setup: &RunSetup, route: Route) {
        let bar = progress_bar("solving", self.level.last_beat() as u64);
        self.runs.push((route, solve_route(setup, route, |beat| bar.set_position(beat as u64))));
    }

    fn has_flown(&self, route: Route) -> bool {
        let mut solutions = self.runs.iter().map(|(_, solution)| solution);
        solutions.any(|it| it.found_route() && route.is_kept_by(it.history.flags()))
    }

    /// Returns the names of the sides of forks that no run without a hit has taken.
    fn sides_not_flown(&self) -> Vec<String> {
        let is_left = |side: &Route| !self.has_flown(*side) && !self.shut.contains(side);
        let sides = Route::sides_of_forks(self.level).filter(is_left);
        sides.map(|side| side.name(self.level)).collect()
    }

    pub fn are_all_found(&self) -> bool {
        self.main_solution().found_route()
    }

    /// Returns the first run that failed, or else the first run.
    fn main_run(&self) -> &(Route, Solution) {
        self.runs.iter().find(|(_, solution)| !solution.found_route()).unwrap_or(&self.runs[0])
    }

    pub fn main_solution(&self) -> &Solution {
        &self.main_run().1
    }

    /// Returns errors that point at the lines that stopped any of the runs.
    pub fn blockers(&self) -> impl Iterator<Item = Diagnostic> {
        self.runs.iter().flat_map(|(_, solution)| solution.blocker_report(self.level).diagnostics)
    }

    /// Returns the verdict as a phrase.
    pub fn summary(&self) -> String {
        let (route, solution) = self.main_run();
        if self.are_all_found() && self.runs.len() > 1 {
            format!("found {} routes without a hit", self.runs.len())
        } else if *route == Route::default() {
            solution.verdict(self.level)
        } else {
            let name = route.name(self.level);
            format!("{} for `{name}`{}", solution.summary(self.level), solution.certainty())
        }
    }

    /// Returns a line for each run, and one for the forks that are left. A level without flags
    /// needs none.
    pub fn details(&self) -> Vec<String> {
        if self.level.flags.is_empty() {
            return Vec::new();
        }
        let mut lines: Vec<String> = self.runs.iter().map(|run| self.describe_run(run)).collect();
        let shut = self.shut.iter().map(|side| side.name(self.level));
        lines.extend(shut.map(|name| format!("{name}: ends at a door that the flag opens")));
        lines.push(match self.sides_not_flown().as_slice() {
            [] => "both sides of every fork were flown".to_owned(),
            sides => format!("not flown: {}; --route asks for each", sides.join(", ")),
        });
        lines
    }

    fn describe_run(&self, (route, solution): &(Route, Solution)) -> String {
        let name = self.route_name(*route).unwrap_or_else(|| "any route".to_owned());
        match self.level.flag_names(solution.history.flags()).as_slice() {
            _ if !solution.found_route() => format!("{name}: {}", solution.summary(self.level)),
            [] => format!("{name}: flown, setting no flag"),
            flags => format!("{name}: flown, setting {}", flags.join(", ")),
        }
    }

    fn route_name(&self, route: Route) -> Option<String> {
        (route != Route::default()).then(|| route.name(self.level))
    }

    pub fn to_json(&self) -> Value {
        let mut document = self.run_json(self.main_run());
        document["not_flown"] = self.sides_not_flown().into();
        document["runs"] = self.runs.iter().map(|run| self.run_json(run)).collect();
        document
    }

    fn run_json(&self, (route, solution): &(Route, Solution)) -> Value {
        let blockers = solution.blocker_report(self.level).diagnostics;
        let mut blocking_lines: Vec<usize> = blockers.iter().map(|blocker| blocker.line).collect();
        blocking_lines.dedup();
        json!({
            "route": self.route_name(*route),
            "found": solution.found_route(),
            "proved_impossible": solution.is_proved_impossible(),
            "beat": solution.furthest_beat(self.level),
            "blocked_by_lines": blocking_lines,
            "flags": self.level.flag_names(solution.history.flags()),
        })
    }
}
