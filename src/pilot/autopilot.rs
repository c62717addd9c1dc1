//! The autopilot. Its [`Planner`] says which moves are safe, and among those it flies towards
//! whatever is worth shooting or collecting.

use std::ops::Range;

use glam::{DVec2, IVec2, Vec3Swizzles, dvec2};

use super::grid::{CellSet, cell_at, cell_position, cells_in_reach};
use super::hazards::opposite_team_index;
use super::plan::PlanState;
use super::planner::{Planner, full_swap_cooldown};
use super::{Pilot, is_ready_next_tick};
use crate::content::tuning::Tuning;
use crate::content::{Level, START_HEIGHT, TICKS_PER_SECOND};
use crate::sim::{EntityKind, EntitySnapshot, Input, MAX_CHARGE, Sim, Snapshot};

/// The ship lines up with a gap this many ticks before reaching it.
const LINE_UP_TICKS: u32 = 36;
/// The ship swaps team this many ticks before reaching a wall.
const SWAP_EARLY_TICKS: usize = 14;
/// When deciding whether to swap, the two teams are compared over this many ticks.
const SWAP_LOOKAHEAD_TICKS: usize = 2 * SWAP_EARLY_TICKS;
/// The ship rolls when a shot that it cannot dodge is less than this many ticks away.
const ROLL_EARLY_TICKS: u32 = 8;
/// A volley is fired before the charge is full only if it has locked on to this many targets.
const MIN_LOCKS_FOR_EARLY_VOLLEY: usize = 4;
/// An enemy that is nearer than this is not chased.
const MIN_CHASE_DISTANCE: f64 = 14.0;
/// A pickup is flown towards while its distance ahead is in this range.
const PICKUP_CHASE_RANGE: Range<f64> = 0.0..50.0;
/// A rough figure for how fast a bolt closes on its target, in units a tick, for leading targets.
const BOLT_CLOSING_SPEED: f64 = 4.0;
/// A moving target is led by at most this many ticks of its motion.
const MAX_LEAD_TICKS: f64 = 15.0;

/// The autopilot's preferences. The solver varies them to find another way through a level.
#[derive(Clone, Copy, Debug)]
pub struct FlyingStyle {
    /// Where the ship flies when it has no target.
    pub rest_position: DVec2,
    /// Whether the ship goes after enemies and pickups. It always goes after a boss.
    pub chases_targets: bool,
    /// Whether the plans count on every breakable obstacle being shot away before it is reached.
    pub shoots_obstacles: bool,
    /// How far ahead obstacles are planned for.
    pub foresight_seconds: f64,
    /// How much room the ship prefers to have on each side, in ticks of flight.
    pub clearance_ticks: u32,
    /// Whether the plans may use both teams, or only the one that the ship is on.
    pub can_swap: bool,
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

impl Pilot for Autopilot {
    fn next_input(&mut self, sim: &Sim) -> Input {
        self.input_for_snapshot(sim, &sim.snapshot())
    }
}

impl Autopilot {
    pub fn new(style: FlyingStyle) -> Self {
        Self { style, planner: Planner::default() }
    }

    /// Returns the next input, taking the ship and the entities to be as they are in `snapshot`.
    /// The human-like pilot passes a snapshot that is late and inexact.
    pub(super) fn input_for_snapshot(&mut self, sim: &Sim, snapshot: &Snapshot) -> Input {
        self.planner.update(sim, snapshot, &self.style);

        let tuning = &sim.setup().level.tuning;
        let Snapshot { tick, ship, .. } = *snapshot;
        let state = PlanState::of_ship(&ship);
        let target = self.choose_target(snapshot, tuning);
        let desired_position = target
            .map_or(self.style.rest_position, |target| aim_position(target, &sim.setup().level));
        let goal_cell = self.choose_goal_cell(tick, desired_position, state.cell);

        // Shots do double damage to the opposite team, so a target of the ship's own invites a
        // swap.
        let target_shares_team =
            target.is_some_and(|target| target.kind.is_enemy_craft() && target.team == ship.team);
        let prefers_swap = self.prefers_swap(tick, state, target_shares_team);
        let cooldown = full_swap_cooldown(sim.setup());
        let next_move = self.choose_move(tick, state, goal_cell, prefers_swap, cooldown);

        let max_step = dvec2(tuning.ship.speed_across, tuning.ship.speed_up) / TICKS_PER_SECOND;
        let steering = (cell_position(next_move.to_cell) - ship.position) / max_step;
        Input {
            fire: should_fire(snapshot, tuning),
            swap: next_move.swap,
            volley: should_fire_volley(snapshot),
            roll: self.planner.is_cornered(tick, ROLL_EARLY_TICKS),
            ..Input::from_steering(steering)
        }
    }

    /// Returns the nearest entity that is worth lining up with, to shoot it or to collect it.
    fn choose_target<'a>(
        &self,
        snapshot: &'a Snapshot,
        tuning: &Tuning,
    ) -> Option<&'a EntitySnapshot> {
        let FlyingStyle { chases_targets, shoots_obstacles, .. } = self.style;
        let candidates = snapshot.entities.iter().filter(|entity| {
            let ahead = entity.position.z;
            let can_be_damaged = entity.health_fraction.is_some();
            match entity.kind {
                EntityKind::Part(_) => can_be_damaged,
                EntityKind::Obstacle(_) => shoots_obstacles && can_be_damaged && ahead > 0.0,
                EntityKind::Enemy(_) => {
                    chases_targets && (MIN_CHASE_DISTANCE..tuning.fire.range).contains(&ahead)
                }
                EntityKind::Pickup(_) => chases_targets && PICKUP_CHASE_RANGE.contains(&ahead),
                _ => false,
            }
        });
        let cost = |entity: &EntitySnapshot| {
            entity.position.z + entity.position.xy().distance(snapshot.ship.position)
        };
        candidates.min_by(|a, b| cost(a).total_cmp(&cost(b)))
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
    /// to reach its cell, or to do more damage when that is safe.
    fn prefers_swap(&self, tick: u32, state: PlanState, target_shares_team: bool) -> bool {
        let own_team_ticks = self.ticks_clear(tick, state.cell, state.team_index);
        let other_team_ticks =
            self.ticks_clear(tick, state.cell, opposite_team_index(state.team_index));

        let to_dodge = own_team_ticks < SWAP_EARLY_TICKS && other_team_ticks > own_team_ticks;
        let for_damage = target_shares_team && other_team_ticks == SWAP_LOOKAHEAD_TICKS;
        to_dodge || for_damage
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
            if swap && !is_ready_next_tick(state.swap_cooldown) {
                continue;
            }
            let next_state = if swap {
                let team_index = opposite_team_index(state.team_index);
                PlanState { team_index, swap_cooldown: full_swap_cooldown, ..state }
            } else {
                PlanState { swap_cooldown: state.swap_cooldown.saturating_sub(1), ..state }
            };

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

/// Returns where the ship should be to collect a pickup, or for its shots to meet a moving target.
fn aim_position(target: &EntitySnapshot, level: &Level) -> DVec2 {
    if let EntityKind::Pickup(index) = target.kind
        && let pickup = level.pickup(index as usize)
        && !pickup.motion.is_static()
    {
        return pickup.arrival_position();
    }
    let lead_ticks = (target.position.z / BOLT_CLOSING_SPEED).min(MAX_LEAD_TICKS);
    target.position.xy() + target.displacement.xy() * lead_ticks
}

fn should_fire(snapshot: &Snapshot, tuning: &Tuning) -> bool {
    let mut entities = snapshot.entities.iter();
    entities.any(|entity| entity.health_fraction.is_some() && entity.position.z < tuning.fire.range)
}

fn should_fire_volley(snapshot: &Snapshot) -> bool {
    let lock_count = snapshot.entities.iter().filter(|entity| entity.is_locked_on).count();
    let is_fully_charged = snapshot.ship.charge == MAX_CHARGE;
    lock_count >= MIN_LOCKS_FOR_EARLY_VOLLEY || (lock_count > 0 && is_fully_charged)
}
