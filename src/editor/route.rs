//! Runs the solver in the background, on the latest level only.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, TryRecvError, channel};

use glam::DVec2;

use crate::content::format::Team;
use crate::content::reader::DiagnosticReport;
use crate::content::{Level, TrackTimeline};
use crate::pilot::try_solve;
use crate::sim::{RunSetup, Sim, StartPoint};

/// A level has to stay as it is for this long before it is searched.
const SETTLE_SECONDS: f64 = 0.25;

/// A run without a hit, or the one that got furthest.
pub struct Route {
    /// The ship at each tick.
    pub points: Vec<(DVec2, Team)>,
    /// The beat that it could not get past.
    pub stuck: Option<f64>,
    pub blockers: DiagnosticReport,
}

impl Route {
    fn find<E>(setup: RunSetup, progress: impl FnMut(f64) -> Result<(), E>) -> Option<Self> {
        let (solution, level) = (try_solve(&setup, progress).ok()?, setup.level.clone());
        let mut sim = Sim::new(setup);
        let mut points = vec![(sim.ship().position, sim.ship().team)];
        for input in &solution.inputs {
            sim.step(*input);
            points.push((sim.ship().position, sim.ship().team));
        }
        let stuck = (!solution.found_route()).then(|| solution.furthest_beat(&level));
        Some(Self { points, stuck, blockers: solution.blocker_report(&level) })
    }

    /// A start at `beat` from where the route is then, so that it is not inside a wall.
    pub fn start_at(route: Option<&Self>, beat: f64, track: &TrackTimeline) -> StartPoint {
        let usual = StartPoint { beat, ..StartPoint::default() };
        let point = route.and_then(|route| route.points.get(track.tick_at_beat(beat) as usize));
        point.map_or(usual, |&(position, team)| StartPoint { beat, position, team })
    }
}

enum News {
    Reached(f64),
    Found(Route),
}

#[derive(Default)]
pub struct Scout {
    level: Option<Arc<Level>>,
    settled: f64,
    /// Dropping it calls the search off.
    news: Option<Receiver<News>>,
    /// The last that was found. While a search is on, it is of an earlier level.
    pub route: Option<Route>,
    /// The beat that the search has reached, while one is on.
    pub searching: Option<f64>,
}

impl Scout {
    /// `seconds` have passed since the last call.
    pub fn follow(&mut self, setup: RunSetup, seconds: f64) {
        if !self.level.as_ref().is_some_and(|level| Arc::ptr_eq(level, &setup.level)) {
            (self.level, self.settled, self.news, self.searching) =
                (Some(setup.level), 0.0, None, Some(0.0));
            return;
        }
        self.settled += seconds;
        if self.searching.is_some() && self.news.is_none() && self.settled >= SETTLE_SECONDS {
            let (sender, news) = channel();
            self.news = Some(news);
            let search = move || {
                let route =
                    Route::find(setup, |beat| sender.send(News::Reached(beat)).map_err(drop));
                route.map(|route| sender.send(News::Found(route)).is_ok())
            };
            // With no thread the sender is dropped, and the search ends with no route.
            std::thread::Builder::new().name("solver".to_owned()).spawn(search).ok();
        }
        while let Some(news) = &self.news {
            match news.try_recv() {
                Ok(News::Reached(beat)) => self.searching = Some(beat),
                Ok(News::Found(route)) => {
                    (self.route, self.news, self.searching) = (Some(route), None, None)
                }
                Err(TryRecvError::Disconnected) => {
                    (self.route, self.news, self.searching) = (None, None, None)
                }
                Err(TryRecvError::Empty) => break,
            }
        }
    }

    /// The route, unless it is of an earlier level.
    pub fn verdict(&self) -> Option<&Route> {
        self.route.as_ref().filter(|_| self.searching.is_none())
    }
}
