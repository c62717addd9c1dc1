//! Draws the solver's run on the map, as a line in the colour of the ship's team.

use glam::{DVec2, dvec2};
use svg::node::element::{Circle, Group, Polyline};

use super::row::{MapRow, PROJECTIONS};
use super::shapes::{circle, group, points_attribute};
use crate::content::format::Team;
use crate::pilot::Solution;
use crate::sim::{RunSetup, Sim};

/// The least horizontal distance between the line's points, except at a swap of team.
const POINT_SPACING: f64 = 2.0;
const SWAP_MARKER_RADIUS: f64 = 3.0;
const STOP_MARKER_RADIUS: f64 = 10.0;
/// The stop marker stays this far from the end of the map, so that all of it is visible.
const STOP_MARKER_MARGIN: f64 = 12.0;

/// Where the ship was at one beat, and on which team.
#[derive(Clone, Copy)]
struct RoutePoint {
    beat: f64,
    position: DVec2,
    team: Team,
}

impl RoutePoint {
    fn from_sim(sim: &Sim) -> Self {
        Self { beat: sim.now().beat, position: sim.ship().position, team: sim.ship().team }
    }
}

/// The path that the ship takes in the solver's run.
pub struct SolverRoute {
    points: Vec<RoutePoint>,
    /// The furthest point that the solver reached, if it found no route to the end.
    stopped_at: Option<RoutePoint>,
}

impl SolverRoute {
    /// Simulates the solution's inputs, keeping a point every few pixels and at each swap. A boss
    /// fight is left out. `end_beat` is the last beat on the map.
    pub fn trace(
        setup: &RunSetup,
        solution: &Solution,
        end_beat: f64,
        beats_per_pixel: f64,
    ) -> Self {
        let mut sim = Sim::new(setup.clone());
        let mut points = vec![RoutePoint::from_sim(&sim)];
        for &input in &solution.inputs {
            sim.step(input);
            let point = RoutePoint::from_sim(&sim);
            let previous = points[points.len() - 1];
            let has_swapped = point.team != previous.team;
            let is_far_enough = point.beat - previous.beat >= POINT_SPACING * beats_per_pixel;
            if point.beat <= setup.level.length && (has_swapped || is_far_enough) {
                points.push(point);
            }
        }

        let mut last_point = RoutePoint::from_sim(&sim);
        last_point.beat = last_point.beat.min(end_beat - STOP_MARKER_MARGIN * beats_per_pixel);
        Self { points, stopped_at: (!solution.found_route()).then_some(last_point) }
    }

    /// Draws the part of the route that is in `row`, in both projections.
    pub fn draw(&self, row: &MapRow) -> Vec<Group> {
        let mut elements = Vec::new();
        for projection in PROJECTIONS {
            let to_pixels =
                |point: &RoutePoint| dvec2(row.x_of(point.beat), projection.y_of(point.position));

            // A segment is a stretch flown on one team. Its line runs on to the start of the next.
            let mut segments = self.points_in(row).chunk_by(|a, b| a.team == b.team).peekable();
            let mut swap_markers = Vec::new();
            while let Some(segment) = segments.next() {
                let swap_point = segments.peek().map(|next_segment| &next_segment[0]);
                let pixels = segment.iter().chain(swap_point).map(to_pixels);
                elements.push(glowing_line(pixels, segment[0].team));
                if let Some(point) = swap_point {
                    swap_markers.push(group(point.team.name()).add(swap_marker(to_pixels(point))));
                }
            }
            // The markers are added after the lines, so that they are drawn on top.
            elements.extend(swap_markers);

            if let Some(stop) = &self.stopped_at
                && row.overlaps(stop.beat, stop.beat)
            {
                elements.push(group("stop").add(circle(to_pixels(stop), STOP_MARKER_RADIUS)));
            }
        }
        elements
    }

    /// The points in `row`, with one more at each end so that the line reaches the row's edges.
    fn points_in(&self, row: &MapRow) -> &[RoutePoint] {
        let first_index_from = |beat: f64| self.points.partition_point(|point| point.beat < beat);
        let start = first_index_from(row.first_beat).saturating_sub(1);
        let end = (first_index_from(row.first_beat + row.beat_count) + 1).min(self.points.len());
        &self.points[start..end]
    }
}

/// A thin line in the team's colour, on top of a wide, faint copy of itself.
fn glowing_line(pixels: impl Iterator<Item = DVec2>, team: Team) -> Group {
    let line = Polyline::new().set("points", points_attribute(pixels));
    group(team.name()).add(line.clone().set("class", "route halo")).add(line.set("class", "route"))
}

/// The dot that marks where the ship swaps team.
pub fn swap_marker(center: DVec2) -> Circle {
    circle(center, SWAP_MARKER_RADIUS).set("class", "swap")
}
