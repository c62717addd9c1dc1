//! Proves that a level has no route, by following every place where the ship could be.
//!
//! Wherever it is simpler to, the proof favours the ship: it may swap in every tick, a roll speeds
//! it both ways, and only hazards that are sure to be there count. If even that ship is left with
//! nowhere to be, so is the real one.

use std::rc::Rc;

use glam::IVec2;

use super::fixed_hazards::{DamageBound, FixedHazard, Passing, fixed_hazards, passings};
use super::openings::{Openings, reach_in_cells};
use crate::content::tuning::{Tuning, seconds_to_ticks};
use crate::content::{RunHistory, TICKS_PER_SECOND};
use crate::pilot::grid::{CellSet, cell_at};
use crate::pilot::hazards::ClearCells;
use crate::pilot::route::Route;
use crate::pilot::upcoming::Upcoming;
use crate::sim::{EntityKind, Moment, RunSetup, Sim};

/// The rules test for a hit in small steps, and so can miss an overlap of up to this.
const MISSED_OVERLAP: f64 = 0.011;
/// An obstacle that began longer ago than this is a wall of the lane, and not what closes it.
const NEW_OBSTACLE_SECONDS: f64 = 0.25;

/// A place in a level that no run passes without a hit.
#[derive(Clone)]
pub struct Impasse {
    pub tick: u32,
    /// What fills the last places where the ship could be.
    pub blockers: Vec<EntityKind>,
    /// Whether there is a way through, which the ship cannot get to.
    pub has_opening: bool,
}

/// Returns `None` if it cannot be proved that `route` has no run without a hit.
pub fn find_impasse(setup: &RunSetup, route: Route) -> Option<Impasse> {
    let level = &*setup.level;
    let sim = Sim::new(setup.clone());
    let (start, ship) = (sim.now(), sim.ship());
    let damage_bound = DamageBound::new(level);
    let is_certain = |hazard: &Rc<FixedHazard>| {
        let unless = hazard.placement.condition.unless;
        unless.without(route.unset).is_empty()
            && !hazard.is_armed()
            && damage_bound.is_indestructible(hazard)
    };
    // With no flag set, nothing that waits for one is listed.
    let no_flags = RunHistory::default();
    let mut hazards = fixed_hazards(Upcoming::new(level, &no_flags), start.distance, f64::INFINITY);
    hazards.retain(is_certain);

    // A boss can be beaten at any time, so the run is sure to last only until it arrives.
    let ticks = start.tick..level.track.tick_at_beat(level.length);
    let moments = ticks.clone().map(|tick| Moment::at(level, tick));
    let mut places = Places::new(cell_at(ship.position), &level.tuning);
    let mut openings = Openings::new(-MISSED_OVERLAP);
    for (tick, passings) in ticks.skip(1).zip(passings(&hazards, moments)) {
        let can_be_hurt = tick > start.tick + ship.invulnerable_ticks;
        let passings = Vec::from_iter(passings.iter().filter(|_| can_be_hurt));
        let clear = openings.after_tick(&passings, places.longest_reach());
        let in_reach = places.advance(&clear);
        if places.is_empty() {
            let new_distance = level.track.speed_at(Moment::at(level, tick).beat)
                * (NEW_OBSTACLE_SECONDS + 1.0 / TICKS_PER_SECOND);
            let new_from = Moment::at(level, tick).distance - new_distance;
            let blockers = blockers_of(&in_reach, &passings, new_from);
            return Some(Impasse {
                tick,
                blockers,
                has_opening: clear.iter().any(|it| !it.is_empty()),
            });
        }
    }
    None
}

/// Returns the hazards that take any of the cells `in_reach`. Obstacles that start before the
/// distance `new_from` are left out, if there is anything else.
fn blockers_of(in_reach: &CellSet, passings: &[&Passing], new_from: f64) -> Vec<EntityKind> {
    let is_in_the_way = |passing: &&&Passing| {
        let slice = passing.widest_slice();
        let mut left = in_reach.clone();
        left.remove_shape(slice.center, slice.radius, |point| slice.gap(point));
        left != *in_reach
    };
    let mut hazards = Vec::from_iter(passings.iter().filter(is_in_the_way).map(|it| &it.hazard));
    if hazards.is_empty() {
        hazards.extend(passings.iter().map(|passing| &passing.hazard));
    }
    let is_new = |hazard: &&Rc<FixedHazard>| {
        hazard.start_distance() >= new_from || matches!(hazard.kind, EntityKind::Enemy(_))
    };
    if hazards.iter().any(is_new) {
        hazards.retain(is_new);
    }
    hazards.iter().map(|hazard| hazard.kind).collect()
}

/// Every cell that the ship could be in.
struct Places {
    /// The cells by the ticks since the last roll began. The last set is that of a ship which is
    /// ready to roll again.
    by_roll_age: Vec<CellSet>,
    /// How many cells it can cross in a tick, by the age that its roll has after that tick.
    reach_by_age: Vec<IVec2>,
    is_everywhere: bool,
}

impl Places {
    fn new(cell: IVec2, tuning: &Tuning) -> Self {
        let duration = seconds_to_ticks(tuning.roll.duration);
        let reach_at = |age: u32| {
            let share_left = f64::from(duration.saturating_sub(age)) / f64::from(duration.max(1));
            reach_in_cells(tuning, tuning.roll.speed * share_left)
        };
        let ages = 0..seconds_to_ticks(tuning.roll.cooldown).max(2);
        let reach_by_age = Vec::from_iter(ages.map(reach_at));
        let mut by_roll_age = vec![CellSet::EMPTY; reach_by_age.len() - 1];
        by_roll_age.push(CellSet::of_cell(cell));
        Self { by_roll_age, reach_by_age, is_everywhere: false }
    }

    fn longest_reach(&self) -> IVec2 {
        self.reach_by_age[0]
    }

    fn is_empty(&self) -> bool {
        self.by_roll_age.iter().all(CellSet::is_empty)
    }

    /// Moves on by a tick that ends in `clear`. Returns the cells that the ship could have reached
    /// if that tick had no hazards.
    fn advance(&mut self, [ice, ember]: &ClearCells) -> CellSet {
        let clear = ice.union(ember);
        if self.is_everywhere && clear == CellSet::FULL {
            return clear;
        }
        // Each roll gets a tick older. A ship that is ready can start one, or stay ready.
        let last = self.by_roll_age.len() - 1;
        self.by_roll_age.rotate_right(1);
        self.by_roll_age[last] = self.by_roll_age[last].union(&self.by_roll_age[0]);

        // Most ages have the same cells as the one before, and then have the same result.
        let mut in_reach = CellSet::EMPTY;
        let mut previous = (CellSet::EMPTY, IVec2::ZERO, CellSet::EMPTY);
        for (cells, &reach) in self.by_roll_age.iter_mut().zip(&self.reach_by_age) {
            if previous.1 != reach || previous.0 != *cells {
                let moved = cells.dilated_by(reach);
                in_reach = in_reach.union(&moved);
                previous = (cells.clone(), reach, moved.intersection(&clear));
            }
            cells.clone_from(&previous.2);
        }
        self.is_everywhere = self.by_roll_age.iter().all(|cells| *cells == CellSet::FULL);
        in_reach
    }
}
