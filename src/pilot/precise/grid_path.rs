//! Finds a path through the open cells of the grid, with its swaps, for given rolls.

use std::rc::Rc;

use glam::{DVec2, IVec2, ivec2};

use crate::content::format::Team;
use crate::pilot::grid::{CELL_SIZE, CellSet, cell_position, cells_in_reach};
use crate::pilot::hazards::{ClearCells, team_index};
use crate::pilot::plan::{PlanState, ViableStates};

/// Where the ship would like to be in one tick, and on which team. Neutral means either.
#[derive(Clone, Copy)]
pub struct Wish {
    pub position: DVec2,
    pub team: Team,
}

/// Every way from one state through a span of ticks. Step `n` is the tick that follows `n` others.
pub struct GridPaths {
    start: PlanState,
    /// The cells in which each step may end.
    clear: Vec<ClearCells>,
    /// How many columns a roll carries the ship in each step.
    shifts: Vec<i32>,
    /// The states from which the rest can be flown, before each step and after the last.
    viable: Vec<ViableStates>,
    swap_cooldown: u32,
}

impl GridPaths {
    /// `drifts` are in world units, and the paths end in `goal`. If there is none, the error is the
    /// last step from which no state could go on, if there is such a step.
    pub fn new(
        start: PlanState,
        clear: Vec<ClearCells>,
        drifts: &[f64],
        goal: Rc<CellSet>,
        swap_cooldown: u32,
    ) -> Result<Self, Option<usize>> {
        // Rounding the total, and not each step, keeps the errors from adding up.
        let mut total = 0.0_f64;
        let shifts = Vec::from_iter(drifts.iter().map(|drift| {
            let before = total.round();
            total += drift / CELL_SIZE.x;
            (total.round() - before) as i32
        }));

        let mut viable = vec![ViableStates::within(goal, swap_cooldown)];
        for (step, (clear, &shift)) in clear.iter().zip(&shifts).enumerate().rev() {
            let earlier = viable[viable.len() - 1].one_tick_earlier(|team, ends| {
                let starts = ends.intersection(&clear[team]).dilated();
                if shift == 0 { starts } else { starts.shifted(-shift) }
            });
            if earlier.on_either_team().is_empty() {
                return Err(Some(step));
            }
            viable.push(earlier);
        }
        viable.reverse();
        if !viable[0].contains(start) {
            return Err(None);
        }
        Ok(Self { start, clear, shifts, viable, swap_cooldown })
    }

    /// Returns the state after each step of the path that keeps nearest to the wishes.
    pub fn nearest_to(&self, wish_in_step: impl Fn(usize) -> Wish) -> Vec<PlanState> {
        let mut state = self.start;
        let next_state = |step: usize| {
            let Wish { position, team } = wish_in_step(step);
            let wants_swap = team != Team::Neutral && team_index(team) != state.team_index;
            let distance = |cell: &IVec2| cell_position(*cell).distance_squared(position);
            let best_move = |swap: bool| {
                let next = state.after_tick(swap, self.swap_cooldown)?;
                let is_viable = |&cell: &IVec2| {
                    self.clear[step][next.team_index].contains(cell)
                        && self.viable[step + 1].contains(PlanState { cell, ..next })
                };
                let cells = cells_in_reach(state.cell + ivec2(self.shifts[step], 0));
                let cell =
                    cells.filter(is_viable).min_by(|a, b| distance(a).total_cmp(&distance(b)));
                cell.map(|cell| PlanState { cell, ..next })
            };
            let next = best_move(wants_swap).or_else(|| best_move(!wants_swap));
            state = next.expect("a viable state has a viable move");
            state
        };
        (0..self.clear.len()).map(next_state).collect()
    }
}
