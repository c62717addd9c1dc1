//! The autopilot. Its [`Planner`] says which moves are safe, and among those it flies towards
//! whatever is worth shooting or collecting.

use glam::{DVec2, IVec2, dvec2};

use super::Pilot;
use super::grid::{CellSet, cell_at, cell_position, cells_in_reach};
use super::hazards::opposite_team_index;
use super::perception::Perception;
use super::plan::PlanState;
use super::planner::{Planner, full_swap_cooldown};
use super::route::Route;
use super::targets::Tactics;
use super::walls::wants_perfect_swap;
use crate::content::{START_HEIGHT, TICKS_PER_SECOND};
use crate::sim::{Input, Sim, Snapshot};

/// The ship lines up with a gap this many ticks before reaching it.
const LINE_UP_TICKS: u32 = 36;
/// The ship swaps team this many ticks before reaching a wall.
const SWAP_EARLY_TICKS: usize = 14;
/// When deciding whether to swap, the two teams are compared over this many ticks.
const SWAP_LOOKAHEAD_TICKS: usize = 2 * SWAP_EARLY_TICKS;
/// The ship rolls when a shot that it cannot dodge is less than this many ticks away.
const ROLL_EARLY_TICKS: u32 = 8;

/// The autopilot's preferences. The solver varies them to find another way through a level.
#[derive(Clone, Copy, Debug)]
pub struct FlyingStyle {
    /// Where the ship flies when it has no target.
    pub rest_position: DVec2,
    /// Whether the ship goes after enemies and pickups. It always goes after a boss, and after
    /// what its route needs.
    pub chases_targets: bool,
    /// Whether the plans count on every breakable obstacle being shot away before it is reached.
    pub shoots_obstacles: bool,
    /// How far ahead obstacles are planned for.
    pub foresight_seconds: f64,
    /// How much room the ship prefers to have on each side, in ticks of flight.
    pub clearance_ticks: u32,
    /// Whether the plans may use both teams, or only the one that the ship is on.
    pub can_swap: bool,
    /// The flags that the ship tries to set, and to leave unset.
    pub route: Route,
}

impl Default for FlyingStyle {
    fn default() -> Self {
        Self {
            rest_position: dvec2(0.0, START_HEIGHT),
            chases_targets: true,
            shoots_obstacles: false,
            foresight_seconds: 20.0,
            clearance_ticks: 3,
            can_swap: true,
            route: Route::default(),
        }
    }
}

/// A pilot that plays as well as it can. It remembers its plans, so each run needs its own.
#[derive(Clone, Default)]
pub struct Autopilot {
    pub style: FlyingStyle,
    planner: Planner,
}

/// One tick's move on the planning grid.
struct GridMove {
    to_cell: IVec2,
    swap: bool,
}

/// A reason to swap team, other than to dodge.
#[derive(Clone, Copy)]
enum SwapWish {
    None,
    /// The other team would do better against the target.
    ForTarget,
    /// A swap in this tick would be a perfect one.
    OnTheBeat,
}

impl Pilot for Autopilot {
    fn next_input(&mut self, sim: &Sim) -> Input {
        self.input_for(sim, &Perception::exact(sim))
    }
}

impl Autopilot {
    pub fn new(style: FlyingStyle) -> Self {
        Self { style, planner: Planner::default() }
    }

    /// Returns the next input, taking the run to be as it is in `perception`. The human-like pilot
    /// passes one that is late and inexact.
    pub(super) fn input_for(&mut self, sim: &Sim, perception: &Perception) -> Input {
        self.planner.update(sim, perception, &self.style);

        let level = &*sim.setup().level;
        let Snapshot { tick, ship, .. } = perception.snapshot;
        let state = PlanState::of_ship(&ship);
        let tactics = Tactics::new(level, perception, &self.style, self.planner.route());
        let target = tactics.choose_target();
        let desired_position = target.map_or(self.style.rest_position, |target| target.position);
        let goal_cell = self.choose_goal_cell(tick, desired_position, state.cell);

        let wish = match wants_perfect_swap(level, &perception.snapshot) {
            Some(true) => SwapWish::OnTheBeat,
            None if tactics.best_team(target) == Some(ship.team.opposite()) => SwapWish::ForTarget,
            _ => SwapWish::None,
        };
        let prefers_swap = self.prefers_swap(tick, state, wish);
        let cooldown = full_swap_cooldown(sim.setup());
        let next_move = self.choose_move(tick, state, goal_cell, prefers_swap, cooldown);

        let speeds = &level.tuning.ship;
        let max_step = dvec2(speeds.speed_across, speeds.speed_up) / TICKS_PER_SECOND;
        let steering = (cell_position(next_move.to_cell) - ship.position) / max_step;
        Input {
            fire: tactics.should_fire(target),
            swap: next_move.swap,
            volley: tactics.should_fire_volley(),
            roll: self.planner.is_cornered(tick, ROLL_EARLY_TICKS) || tactics.should_show_roll(),
            ..Input::from_steering(steering)
        }
    }

    /// Returns the cell to head for: the nearest to `desired_position` that stays safe for a
    /// while, with room to spare if there is any.
    fn choose_goal_cell(&self, tick: u32, desired_position: DVec2, current_cell: IVec2) -> IVec2 {
        let plan = self.planner.near_plan();
        let mut safe_cells = CellSet::FULL;
        for viable in (1..=LINE_UP_TICKS).map_while(|ahead| plan.viable_at(tick + ahead)) {
            let still_safe = safe_cells.intersection(&viable.on_either_team());
            if still_safe.is_empty() {
                break;
            }
            safe_cells = still_safe;
        }

        for _ in 0..self.style.clearance_ticks {
            let inner_cells = safe_cells.eroded();
            if inner_cells.is_empty() {
                break;
            }
            safe_cells = inner_cells;
        }

        let desired_cell = cell_at(desired_position);
        if safe_cells.nearest_to(desired_position) == Some(desired_cell) {
            return desired_cell;
        }
        // Leaning towards where the ship already is keeps it from dithering between two gaps.
        let halfway = desired_position.lerp(cell_position(current_cell), 0.5);
        safe_cells.nearest_to(halfway).unwrap_or(current_cell)
    }

    /// Returns whether the ship would rather be on the other team: to pass a hazard that is about
    /// to reach its cell, or for its `wish` when that is safe.
    fn prefers_swap(&self, tick: u32, state: PlanState, wish: SwapWish) -> bool {
        let own_team_ticks = self.ticks_clear(tick, state.cell, state.team_index);
        let other_team_ticks =
            self.ticks_clear(tick, state.cell, opposite_team_index(state.team_index));

        let to_dodge = own_team_ticks < SWAP_EARLY_TICKS && other_team_ticks > own_team_ticks;
        let grants_wish = match wish {
            SwapWish::None => false,
            SwapWish::ForTarget => other_team_ticks == SWAP_LOOKAHEAD_TICKS,
            SwapWish::OnTheBeat => other_team_ticks >= SWAP_EARLY_TICKS,
        };
        to_dodge || grants_wish
    }

    /// Returns for how many of the next [`SWAP_LOOKAHEAD_TICKS`] a cell stays clear for one team.
    /// Ticks past the end of the plan count as clear, even after a hazard. That raises the count of
    /// both teams alike, and the counts are there to compare the teams.
    fn ticks_clear(&self, tick: u32, cell: IVec2, team_index: usize) -> usize {
        let coming = self.planner.near_plan().clear_after(tick).iter().take(SWAP_LOOKAHEAD_TICKS);
        let ticks_from_first_hazard =
            coming.skip_while(|clear| clear[team_index].contains(cell)).count();
        SWAP_LOOKAHEAD_TICKS - ticks_from_first_hazard
    }

    /// Returns the safe move that ends nearest to `goal_cell`. It follows `prefers_swap` unless
    /// only the other choice is safe. If no move is safe, the ship heads straight for the goal.
    fn choose_move(
        &self,
        tick: u32,
        state: PlanState,
        goal_cell: IVec2,
        prefers_swap: bool,
        full_swap_cooldown: u32,
    ) -> GridMove {
        let plan = self.planner.near_plan();
        let unsafe_move = GridMove { to_cell: goal_cell, swap: false };
        let Some(clear) = plan.clear_after(tick).first() else { return unsafe_move };

        for swap in [prefers_swap, !prefers_swap] {
            let Some(next_state) = state.after_tick(swap, full_swap_cooldown) else { continue };
            let clear_cells = &clear[next_state.team_index];
            let is_safe = |&cell: &IVec2| {
                clear_cells.contains(state.cell)
                    && clear_cells.contains(cell)
                    && plan.is_viable(tick + 1, PlanState { cell, ..next_state })
            };
            let safe_cells = cells_in_reach(state.cell).filter(is_safe);
            if let Some(to_cell) = safe_cells.min_by_key(|cell| cell.distance_squared(goal_cell)) {
                return GridMove { to_cell, swap };
            }
        }
        unsafe_move
    }
}
