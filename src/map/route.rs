//! The solver's run, as a line in the ship's colour.

use glam::{DVec2, dvec2};
use svg::node::element::{Group, Polyline};

use super::row::{MapRow, PROJECTIONS};
use super::shapes::{circle, group, points};
use crate::content::format::Team;
use crate::pilot::Solution;
use crate::sim::{RunSetup, Sim};

#[derive(Clone, Copy)]
struct Point {
    beat: f64,
    position: DVec2,
    team: Team,
}

pub struct SolverRoute {
    points: Vec<Point>,
    /// Where it was stopped, if it was.
    stop: Option<Point>,
}

impl SolverRoute {
    /// Keeps a point every few pixels, up to the beat `end`. A boss fight is left out.
    pub fn fly(setup: &RunSetup, solution: &Solution, end: f64, beats_a_pixel: f64) -> Self {
        let point = |sim: &Sim| Point {
            beat: sim.now().beat,
            position: sim.ship().position,
            team: sim.ship().team,
        };
        let mut sim = Sim::new(setup.clone());
        let mut points = vec![point(&sim)];
        for input in &solution.inputs {
            sim.step(*input);
            let (now, last) = (point(&sim), points[points.len() - 1]);
            if now.beat <= setup.level.length
                && (now.team != last.team || now.beat - last.beat >= 2.0 * beats_a_pixel)
            {
                points.push(now);
            }
        }
        let stop = Point { beat: sim.now().beat.min(end - 12.0 * beats_a_pixel), ..point(&sim) };
        Self { points, stop: (!solution.found_route()).then_some(stop) }
    }

    pub fn draw(&self, row: &MapRow) -> Vec<Group> {
        let index = |beat: f64| self.points.partition_point(|point| point.beat < beat);
        let shown = index(row.first).saturating_sub(1)
            ..(index(row.first + row.beats) + 1).min(self.points.len());
        let mut drawn = Vec::new();
        for view in PROJECTIONS {
            let at = |point: &Point| dvec2(row.x(point.beat), view.y(point.position));
            let mut legs = self.points[shown.clone()].chunk_by(|a, b| a.team == b.team).peekable();
            let mut swaps = Vec::new();
            while let Some(leg) = legs.next() {
                let next = legs.peek().map(|next| &next[0]);
                let line = Polyline::new().set("points", points(leg.iter().chain(next).map(at)));
                let lines = ["route halo", "route"].map(|class| line.clone().set("class", class));
                drawn.push(lines.into_iter().fold(group(leg[0].team.name()), Group::add));
                swaps.extend(next.map(|next| {
                    group(next.team.name()).add(circle(at(next), 3.0).set("class", "swap"))
                }));
            }
            drawn.extend(swaps);
            let stop = self.stop.filter(|stop| row.shows(stop.beat, stop.beat));
            drawn.extend(stop.map(|stop| group("stop").add(circle(at(&stop), 10.0))));
        }
        drawn
    }
}
