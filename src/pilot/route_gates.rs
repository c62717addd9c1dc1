//! Keeps a plan to its route. A *gate* is a ring, an arch, a wall or a pickup that sets a flag when
//! the ship flies through it. The plan is told that only the cells inside it are clear, or only
//! those outside it, and then finds its way there as it does to any gap.

use std::rc::Rc;

use glam::Vec3Swizzles;

use super::grid::CellSet;
use super::hazards::{
    ClearCells, SAFETY_MARGIN, cells_touching, distance_across, opposite_team_index,
    remove_obstacle, team_index,
};
use super::moving_hazards::remove_swept_sphere;
use super::route::Route;
use super::upcoming::Upcoming;
use crate::content::format::{ObstacleShape, Team};
use crate::content::{FlagSet, ObstacleDef, ObstacleGeometry, PickupDef, Placed, Placement};
use crate::sim::{Moment, pickup_position};

/// The ship's centre passes at least this far inside, or outside, the reach of a pickup.
const PICKUP_MARGIN: f64 = 0.4;

pub struct Gate {
    /// The flag that the ship is to set here. It is empty if the ship is to keep away.
    pub earns: FlagSet,
    thing: GateThing,
}

enum GateThing {
    Obstacle(Placed<ObstacleDef>),
    Pickup { pickup: Placed<PickupDef>, reach: f64 },
}

/// Returns the gates that matter to `route` between the first and the last of the `moments`. Those
/// to keep away from come first.
pub fn gates_on_route(route: Route, upcoming: Upcoming<'_>, moments: &[Moment]) -> Vec<Gate> {
    if route == Route::default() {
        return Vec::new();
    }
    let (from, to) = (moments[0].distance, moments[moments.len() - 1].distance);
    let reach = upcoming.level.tuning.ship.pickup_reach;
    let obstacles = (upcoming.obstacles(from, to).map(|(_, obstacle)| obstacle))
        .filter(|obstacle| has_opening(obstacle) || obstacle.placement.team != Team::Neutral)
        .map(|obstacle| (obstacle.placement.sets, GateThing::Obstacle(obstacle)));
    let pickups = (upcoming.pickups(from - reach, to))
        .map(|pickup| (pickup.placement.sets, GateThing::Pickup { pickup, reach }));

    let mut gates: Vec<Gate> = obstacles
        .chain(pickups)
        .filter(|(sets, _)| sets.intersects(route.set | route.unset))
        .map(|(sets, thing)| Gate { earns: sets.without(route.unset), thing })
        .collect();
    gates.sort_by_key(|gate| !gate.earns.is_empty());
    gates
}

impl Gate {
    /// Removes the cells that would take the ship off its route. `clear[step]` covers the flight
    /// from `moments[step]` to the next moment.
    pub fn restrict(&self, clear: &mut [ClearCells], moments: &[Moment]) {
        let mut plan = PlanCells { clear, moments };
        match (&self.thing, !self.earns.is_empty()) {
            (GateThing::Obstacle(obstacle), true) if has_opening(obstacle) => {
                plan.pass_opening(obstacle, Side::Inside);
            }
            (GateThing::Obstacle(wall), true) => plan.phase_through(wall),
            (GateThing::Obstacle(obstacle), false) => plan.miss_obstacle(obstacle),
            (GateThing::Pickup { pickup, reach }, true) => plan.collect(pickup, *reach),
            (GateThing::Pickup { pickup, reach }, false) => plan.miss_pickup(pickup, *reach),
        }
    }
}

fn has_opening(obstacle: &ObstacleDef) -> bool {
    matches!(obstacle.geometry.shape, ObstacleShape::Arch | ObstacleShape::Ring)
}

#[derive(Clone, Copy)]
enum Side {
    Inside,
    Outside,
}

struct PlanCells<'a> {
    clear: &'a mut [ClearCells],
    moments: &'a [Moment],
}

impl PlanCells<'_> {
    /// Returns the step in which the ship reaches a distance along the track, if the plan has it.
    fn step_at(&self, distance: f64) -> Option<usize> {
        let end = self.moments.partition_point(|moment| moment.distance < distance);
        end.checked_sub(1).filter(|&step| step < self.clear.len())
    }

    fn keep_only(&mut self, step: usize, allowed: &CellSet) {
        for cells in &mut self.clear[step] {
            *cells = Rc::new(cells.intersection(allowed));
        }
    }

    fn pass_opening(&mut self, obstacle: &Placed<ObstacleDef>, side: Side) {
        let Some(step) = self.step_at(obstacle.placement.distance) else { return };
        let pose = obstacle.pose_at(self.moments[step + 1].beat);
        // The outline is made deep, so that the distance to its faces is never the nearest.
        let extent = obstacle.geometry.size.max_element();
        let size = obstacle.geometry.size.with_z(extent);
        let outline = ObstacleGeometry { size, thickness: extent, ..obstacle.geometry };
        let sign = match side {
            Side::Inside => -1.0,
            Side::Outside => 1.0,
        };
        let depth_on_side = |point| sign * distance_across(&outline, pose, point);
        self.keep_only(step, &CellSet::outside(|point| depth_on_side(point) - SAFETY_MARGIN));
    }

    fn phase_through(&mut self, wall: &Placed<ObstacleDef>) {
        let middle = (wall.placement.distance + wall.end_distance()) / 2.0;
        let Some(step) = self.step_at(middle) else { return };
        let pose = wall.pose_at(self.moments[step + 1].beat);
        self.keep_only(step, &cells_touching(&wall.geometry, pose));
        let other_team = opposite_team_index(team_index(wall.placement.team));
        self.clear[step][other_team] = Rc::new(CellSet::EMPTY);
    }

    fn miss_obstacle(&mut self, obstacle: &Placed<ObstacleDef>) {
        let placement = Placement { team: Team::Neutral, ..obstacle.placement };
        remove_obstacle(self.clear, self.moments, &Placed { placement, ..obstacle.clone() });
        if has_opening(obstacle) {
            self.pass_opening(obstacle, Side::Outside);
        }
    }

    fn collect(&mut self, pickup: &Placed<PickupDef>, reach: f64) {
        let Some(step) = self.step_at(pickup.placement.distance) else { return };
        let center = pickup_position(pickup, self.moments[step + 1]).xy();
        let radius = reach - PICKUP_MARGIN;
        self.keep_only(step, &CellSet::outside(|point| radius - point.distance(center)));
    }

    fn miss_pickup(&mut self, pickup: &Placed<PickupDef>, reach: f64) {
        let radius = reach + PICKUP_MARGIN;
        for (clear_cells, ends) in self.clear.iter_mut().zip(self.moments.windows(2)) {
            let [from, to] = [ends[0], ends[1]].map(|moment| pickup_position(pickup, moment));
            if to.z < radius && from.z > -radius {
                for cells in clear_cells {
                    remove_swept_sphere(Rc::make_mut(cells), from, to, radius);
                }
            }
        }
    }
}
