//! A plan: for each of a span of ticks, every state from which the ship can fly the rest of the
//! span without a hit. Such a state is called *viable*.
//!
//! A plan is worked out backwards from its last tick, by dynamic programming. That is how the
//! autopilot avoids a dead end long before the end comes into sight.

use std::rc::Rc;

use glam::IVec2;

use super::grid::{CellSet, cell_at};
use super::hazards::{ClearCells, opposite_team_index, team_index};
use super::is_ready_next_tick;
use crate::sim::ShipState;

/// All that a plan knows about the ship at one tick.
#[derive(Clone, Copy, Debug)]
pub struct PlanState {
    pub cell: IVec2,
    pub team_index: usize,
    pub swap_cooldown: u32,
}

impl PlanState {
    pub fn of_ship(ship: &ShipState) -> Self {
        Self {
            cell: cell_at(ship.position),
            team_index: team_index(ship.team),
            swap_cooldown: ship.swap_cooldown,
        }
    }

    /// Returns the state one tick later, in the same cell, or `None` if it is too soon to swap.
    pub fn after_tick(self, swap: bool, full_swap_cooldown: u32) -> Option<Self> {
        if !swap {
            return Some(Self { swap_cooldown: self.swap_cooldown.saturating_sub(1), ..self });
        }
        let team_index = opposite_team_index(self.team_index);
        is_ready_next_tick(self.swap_cooldown).then_some(Self {
            team_index,
            swap_cooldown: full_swap_cooldown,
            ..self
        })
    }
}

/// The viable states of one tick.
#[derive(Clone)]
pub struct ViableStates {
    /// The viable cells, by team index and then by the ticks that are left of the swap's cooldown.
    cells: [Vec<Rc<CellSet>>; 2],
}

impl ViableStates {
    /// Returns every state that is in `cells`, if a swap's cooldown lasts `full_cooldown` ticks.
    pub fn within(cells: Rc<CellSet>, full_cooldown: u32) -> Self {
        let by_cooldown = vec![cells; full_cooldown as usize + 1];
        Self { cells: [by_cooldown.clone(), by_cooldown] }
    }

    pub fn contains(&self, state: PlanState) -> bool {
        self.cells[state.team_index][state.swap_cooldown as usize].contains(state.cell)
    }

    /// Returns the cells that are viable on at least one team, for a ship that is ready to swap.
    pub fn on_either_team(&self) -> CellSet {
        let [ice, ember] = &self.cells;
        ice[0].union(&ember[0])
    }

    /// Returns the states from which one of these can be reached in one tick. Given a team's index
    /// and the cells in which it may end the tick, `starts_of` returns those where it can start.
    pub fn one_tick_earlier(&self, starts_of: impl Fn(usize, &CellSet) -> CellSet) -> Self {
        let starts = [0, 1].map(|team| start_cells(&self.cells[team], |it| starts_of(team, it)));

        let cells = [0, 1].map(|team| {
            let without_swap = &starts[team];
            // A swap ends the tick on the opposite team, with the whole cooldown still to run.
            let full_cooldown = without_swap.len() - 1;
            let with_swap = &starts[opposite_team_index(team)][full_cooldown];
            let when_ready = reuse_if_equal(
                without_swap[0].union(with_swap),
                [Some(&without_swap[0]), Some(with_swap)],
            );

            let for_cooldown = |cooldown: usize| {
                if is_ready_next_tick(cooldown as u32) {
                    when_ready.clone()
                } else {
                    without_swap[cooldown - 1].clone()
                }
            };
            (0..without_swap.len()).map(for_cooldown).collect()
        });
        Self { cells }
    }
}

/// Applies `starts_of` to each of the `end_sets`.
fn start_cells(
    end_sets: &[Rc<CellSet>],
    starts_of: impl Fn(&CellSet) -> CellSet,
) -> Vec<Rc<CellSet>> {
    let mut start_sets: Vec<Rc<CellSet>> = Vec::with_capacity(end_sets.len());
    for (index, ends) in end_sets.iter().enumerate() {
        // Neighbouring sets are usually shared, and then their results can be too.
        let starts = match start_sets.last() {
            Some(previous) if Rc::ptr_eq(ends, &end_sets[index - 1]) => previous.clone(),
            previous => reuse_if_equal(starts_of(ends), [previous, Some(ends)]),
        };
        start_sets.push(starts);
    }
    start_sets
}

/// Returns a candidate that equals `cells`, so that the two share memory, or else a new `Rc`.
pub fn reuse_if_equal(cells: CellSet, candidates: [Option<&Rc<CellSet>>; 2]) -> Rc<CellSet> {
    match candidates.into_iter().flatten().find(|candidate| *candidate.as_ref() == cells) {
        Some(equal) => equal.clone(),
        None => Rc::new(cells),
    }
}

#[derive(Clone, Default)]
pub struct Plan {
    start_tick: u32,
    /// The clear cells of the tick after `start_tick`, and of each tick that follows.
    clear: Vec<ClearCells>,
    /// The viable states at `start_tick`, and at each later tick that the ship can survive to.
    viable: Vec<ViableStates>,
}

impl Plan {
    /// Plans for a ship that is in the state `start` at `start_tick`. The plan is the first of
    /// these that the ship can fly:
    ///
    /// 1. through all the ticks of `clear`, ending in `goal`;
    /// 2. through all the ticks of `clear`, ending anywhere;
    /// 3. through as many of the ticks as possible.
    pub fn new(
        start_tick: u32,
        clear: Vec<ClearCells>,
        goal: Option<&ViableStates>,
        start: PlanState,
        full_swap_cooldown: u32,
    ) -> Self {
        let anywhere = ViableStates::within(Rc::new(CellSet::FULL), full_swap_cooldown);
        let try_plan = |tick_count: usize, goal: &ViableStates| {
            let viable = plan_backwards(&clear[..tick_count], goal);
            viable[0].contains(start).then_some(viable)
        };
        let longest_plan = || {
            let lengths: Vec<usize> = (1..clear.len()).collect();
            let longest = lengths.partition_point(|length| try_plan(*length, &anywhere).is_some());
            plan_backwards(&clear[..longest], &anywhere)
        };

        let viable = goal
            .and_then(|goal| try_plan(clear.len(), goal))
            .or_else(|| try_plan(clear.len(), &anywhere))
            .unwrap_or_else(longest_plan);
        Self { start_tick, clear, viable }
    }

    pub fn start_tick(&self) -> u32 {
        self.start_tick
    }

    /// Returns the last tick whose hazards the plan has looked at.
    pub fn horizon_tick(&self) -> u32 {
        self.start_tick + self.clear.len() as u32
    }

    /// Returns the last tick that the plan can reach without a hit. It comes before
    /// [`Self::horizon_tick`] if a hit cannot be avoided.
    pub fn last_safe_tick(&self) -> u32 {
        self.start_tick + self.viable.len().saturating_sub(1) as u32
    }

    pub fn viable_at(&self, tick: u32) -> Option<&ViableStates> {
        self.viable.get(tick.checked_sub(self.start_tick)? as usize)
    }

    pub fn is_viable(&self, tick: u32, state: PlanState) -> bool {
        self.viable_at(tick).is_some_and(|viable| viable.contains(state))
    }

    /// Returns the clear cells of each planned tick that comes after `tick`.
    pub fn clear_after(&self, tick: u32) -> &[ClearCells] {
        self.clear.get((tick - self.start_tick) as usize..).unwrap_or_default()
    }
}

/// Returns the viable states before each of the ticks in `clear`, followed by `goal` itself.
fn plan_backwards(clear: &[ClearCells], goal: &ViableStates) -> Vec<ViableStates> {
    let mut viable = vec![goal.clone()];
    for clear_cells in clear.iter().rev() {
        // Both ends of a move have to be clear.
        let earlier = viable[viable.len() - 1].one_tick_earlier(|team, ends| {
            ends.intersection(&clear_cells[team]).dilated().intersection(&clear_cells[team])
        });
        viable.push(earlier);
    }
    viable.reverse();
    viable
}
