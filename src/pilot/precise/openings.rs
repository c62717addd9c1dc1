//! Works out which cells of the grid have any room in them for the ship.

use std::collections::HashMap;
use std::rc::Rc;

use glam::{DVec2, IVec2, dvec2};

use super::fixed_hazards::{Passing, Slice, SliceKey};
use crate::content::TICKS_PER_SECOND;
use crate::content::format::Team;
use crate::content::tuning::Tuning;
use crate::pilot::grid::{CELL_SIZE, CellSet, cell_position};
use crate::pilot::hazards::{ClearCells, SHIP_TEAMS};
use crate::sim::ShipState;

/// A cell is searched for room down to parts of this half-width, and is then taken to have some.
const FINEST_HALF_WIDTH: f64 = 0.004;
/// Only this many instants of a tick are looked at. Leaving one out can only open more cells.
const MAX_INSTANTS: usize = 6;
/// The cache is emptied once its keys hold this many slices.
const MAX_CACHED_SLICES: usize = 20_000;

/// Returns how many cells the ship can cross in a tick, with a roll that adds `dash_speed`.
pub fn reach_in_cells(tuning: &Tuning, dash_speed: f64) -> IVec2 {
    /// The grid fits the usual speeds exactly, and rounding must not add a cell to those.
    const SLACK: f64 = 1e-9;
    let speed = dvec2(tuning.ship.speed_across + dash_speed, tuning.ship.speed_up);
    (speed / TICKS_PER_SECOND / CELL_SIZE - SLACK).ceil().as_ivec2()
}

pub struct Openings {
    /// A point has room if its gap to every hazard is at least this.
    min_gap: f64,
    full: Rc<CellSet>,
    cache: HashMap<Vec<SliceKey>, Rc<CellSet>>,
    cached_slice_count: usize,
}

impl Openings {
    pub fn new(min_gap: f64) -> Self {
        Self { min_gap, full: Rc::new(CellSet::FULL), cache: HashMap::new(), cached_slice_count: 0 }
    }

    /// Returns, for each team, the cells in which a ship may be able to end a tick without a hit.
    /// It cannot in any other. `reach` is how many cells it can cross in the tick.
    pub fn after_tick(&mut self, passings: &[&Passing], reach: IVec2) -> ClearCells {
        SHIP_TEAMS.map(|team| {
            let is_hostile = |passing: &&&Passing| passing.hazard.placement.team != team;
            let hostile = Vec::from_iter(passings.iter().filter(is_hostile).copied());
            let mut cells = self.at_instant(&hostile, 1.0);

            // The tick before has looked at the start of this one, but perhaps for the other team.
            let has_team = hostile.iter().any(|it| it.hazard.placement.team != Team::Neutral);
            let mut earlier = Vec::from_iter(has_team.then_some(0.0));
            earlier.extend(hostile.iter().filter_map(|passing| passing.time_of_widest()));
            earlier.dedup();
            for time in earlier.into_iter().take(MAX_INSTANTS) {
                let reach_since = (reach.as_dvec2() * (1.0 - time)).ceil().as_ivec2();
                let then = self.at_instant(&hostile, time).dilated_by(reach_since);
                cells = Rc::new(cells.intersection(&then));
            }
            cells
        })
    }

    fn at_instant(&mut self, passings: &[&Passing], time: f64) -> Rc<CellSet> {
        if passings.is_empty() {
            return self.full.clone();
        }
        let slices = Vec::from_iter(passings.iter().map(|passing| passing.slice_at(time)));
        if self.cached_slice_count > MAX_CACHED_SLICES {
            self.cache.clear();
            self.cached_slice_count = 0;
        }
        let cached =
            self.cache.entry(slices.iter().map(Slice::key).collect()).or_insert_with(|| {
                self.cached_slice_count += slices.len();
                Rc::new(cells_with_room(&slices, self.min_gap))
            });
        cached.clone()
    }
}

fn cells_with_room(slices: &[Slice], min_gap: f64) -> CellSet {
    let with_gap_at_center = |gap: f64| {
        let mut cells = CellSet::FULL;
        for slice in slices {
            cells.remove_shape(slice.center, slice.radius + gap, |point| slice.gap(point) - gap);
        }
        cells
    };
    let mut open = with_gap_at_center(min_gap - CELL_SIZE.length() / 2.0);

    // A cell beside one that surely has room leads nowhere new. Any other is in a narrow gap, or in
    // a crack that only looks like one.
    let doubtful = open.intersection(&with_gap_at_center(min_gap).dilated().complement());
    let spare_room = |point: DVec2| {
        slices.iter().map(|slice| slice.gap(point)).fold(f64::MAX, f64::min) - min_gap
    };
    for cell in doubtful.cells() {
        if !has_room(cell_position(cell), CELL_SIZE / 2.0, &spare_room) {
            open.remove(cell);
        }
    }
    open
}

/// Searches a rectangle by quarters. `spare_room` changes no faster than position does, so one
/// sample can rule out all of a quarter.
fn has_room(center: DVec2, half_size: DVec2, spare_room: &impl Fn(DVec2) -> f64) -> bool {
    const CORNERS: [DVec2; 4] =
        [dvec2(-1.0, -1.0), dvec2(1.0, -1.0), dvec2(-1.0, 1.0), dvec2(1.0, 1.0)];

    let at_center = spare_room(ShipState::clamp_position(center));
    if at_center + half_size.length() < 0.0 {
        return false;
    }
    let quarter = half_size / 2.0;
    at_center >= 0.0
        || half_size.x < FINEST_HALF_WIDTH
        || CORNERS.iter().any(|corner| has_room(center + *corner * quarter, quarter, spare_room))
}
