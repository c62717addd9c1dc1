//! Keeps the autopilot's two plans up to date.
//!
//! The far plan knows only the obstacles and the route, but looks many seconds ahead and is seldom
//! rebuilt. The near plan adds the craft and the attacks that are in sight, is rebuilt often, and
//! ends in a state from which the far plan can take over.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::autopilot::FlyingStyle;
use super::grid::CellSet;
use super::hazards::{all_clear, clear_of_obstacles, moments_from, opposite_team_index};
use super::moving_hazards::remove_moving_hazards;
use super::perception::Perception;
use super::plan::{Plan, PlanState};
use super::route::Route;
use super::route_gates::gates_on_route;
use super::upcoming::{Upcoming, UpcomingKey};
use crate::content::FlagSet;
use crate::content::tuning::seconds_to_ticks;
use crate::sim::{EntityKind, Event, RunSetup, Sim, Snapshot};

/// How far ahead the near plan looks.
const NEAR_PLAN_TICKS: usize = 100;
/// The near plan is rebuilt at least this often. A far plan that has found no safe way is retried
/// at most this often.
const REPLAN_INTERVAL_TICKS: u32 = 15;
/// Destroyed obstacles are looked for this far beyond the range of the ship's shots.
const DESTROYED_SEARCH_MARGIN: f64 = 10.0;

/// The plans are behind `Rc` so that the solver can clone a planner cheaply.
#[derive(Clone, Default)]
pub struct Planner {
    far_plan: Rc<Plan>,
    /// The indices of the obstacles that the far plan leaves out, as they have been destroyed.
    destroyed_obstacles: BTreeSet<usize>,
    /// What the obstacles of the far plan depend on, or `None` before there is a plan.
    upcoming_key: Option<UpcomingKey>,
    /// The route of the pilot's style, with all else that it takes to fly it.
    route: Route,
    near_plan: Rc<Plan>,
    /// The highest id among the enemy shots that were in flight at the last update.
    newest_shot_id: u32,
    /// The ids of the beams, thrown walls and rams that were under way at the last update.
    attack_ids: Vec<u32>,
}

impl Planner {
    pub fn near_plan(&self) -> &Plan {
        &self.near_plan
    }

    pub fn route(&self) -> Route {
        self.route
    }

    /// Returns whether an enemy or a shot is sure to hit the ship within `ticks` of `now_tick`,
    /// where the obstacles alone would have left a way.
    pub fn is_cornered(&self, now_tick: u32, ticks: u32) -> bool {
        let last_safe_tick = self.near_plan.last_safe_tick();
        last_safe_tick < now_tick + ticks && last_safe_tick < self.far_plan.last_safe_tick()
    }

    /// Rebuilds whichever plans are out of date.
    pub fn update(&mut self, sim: &Sim, perception: &Perception, style: &FlyingStyle) {
        let Perception { snapshot, forecast } = perception;
        let upcoming = Upcoming::new(&sim.setup().level, &snapshot.history);
        let has_new_track = self.upcoming_key.replace(upcoming.key()) != self.upcoming_key;
        if has_new_track {
            self.route = style.route.made_flyable(upcoming, sim.now());
        }

        let destroyed_obstacles = self.find_destroyed_obstacles(sim, snapshot);
        let has_new_gap =
            !style.shoots_obstacles && !destroyed_obstacles.is_subset(&self.destroyed_obstacles);
        let rebuilds_far_plan =
            has_new_track || has_new_gap || self.is_far_plan_stale(sim, snapshot, style);
        if rebuilds_far_plan {
            self.destroyed_obstacles = destroyed_obstacles;
            self.rebuild_far_plan(sim.setup(), snapshot, style);
        }

        let newest_shot_id = newest_moving_shot_id(snapshot);
        let has_new_attack = newest_shot_id > self.newest_shot_id
            || forecast.attack_ids().any(|id| self.attack_ids.binary_search(&id).is_err());
        self.newest_shot_id = newest_shot_id;
        self.attack_ids = forecast.attack_ids().collect();
        if rebuilds_far_plan || has_new_attack || self.is_near_plan_stale(snapshot) {
            self.rebuild_near_plan(sim.setup(), perception);
        }
    }

    fn is_far_plan_stale(&self, sim: &Sim, snapshot: &Snapshot, style: &FlyingStyle) -> bool {
        let tick = snapshot.tick;
        let half_foresight = seconds_to_ticks(style.foresight_seconds) / 2;
        let is_running_out =
            self.far_plan.horizon_tick() < last_tick(sim.setup()).min(tick + half_foresight);
        // A plan that ends early has met a hit that it cannot avoid, and says nothing of what
        // follows.
        let is_past_safe_end = tick >= self.far_plan.last_safe_tick()
            && snapshot.ship.invulnerable_ticks == 0
            && tick >= self.far_plan.start_tick() + REPLAN_INTERVAL_TICKS;
        let was_hit = sim.events().iter().any(|event| matches!(event, Event::ShipHit { .. }));
        is_running_out || is_past_safe_end || was_hit
    }

    fn is_near_plan_stale(&self, snapshot: &Snapshot) -> bool {
        let is_old = snapshot.tick >= self.near_plan.start_tick() + REPLAN_INTERVAL_TICKS;
        is_old || !self.near_plan.is_viable(snapshot.tick, PlanState::of_ship(&snapshot.ship))
    }

    fn rebuild_far_plan(&mut self, setup: &RunSetup, snapshot: &Snapshot, style: &FlyingStyle) {
        let Snapshot { tick, ship, .. } = *snapshot;
        let ticks_left = last_tick(setup).saturating_sub(tick);
        let tick_count = seconds_to_ticks(style.foresight_seconds).min(ticks_left);
        let is_ignored = |index: usize| {
            self.destroyed_obstacles.contains(&index)
                || (style.shoots_obstacles && setup.level.obstacle(index).health.is_some())
        };
        let upcoming = Upcoming::new(&setup.level, &snapshot.history);
        let moments = moments_from(&setup.level, tick, tick_count);
        let mut clear = clear_of_obstacles(upcoming, &moments, is_ignored);

        // The ship can fly through anything while it is invulnerable.
        let safe_ticks = ship.invulnerable_ticks.saturating_sub(1) as usize;
        for clear_cells in clear.iter_mut().take(safe_ticks) {
            *clear_cells = all_clear();
        }

        // A pilot that may not swap is told that no cell is ever clear on the other team.
        let start = PlanState::of_ship(&ship);
        if !style.can_swap {
            let no_cells = Rc::new(CellSet::EMPTY);
            for clear_cells in &mut clear {
                clear_cells[opposite_team_index(start.team_index)] = no_cells.clone();
            }
        }

        let plan_through = |clear| Plan::new(tick, clear, None, start, full_swap_cooldown(setup));
        let mut plan = plan_through(clear);

        // The plan takes in each gate of the route, unless that would cost the ship a hit.
        let mut earned_flags = FlagSet::default();
        for gate in gates_on_route(self.route, upcoming, &moments) {
            if gate.earns.intersects(earned_flags) {
                continue;
            }
            let mut clear = plan.clear_after(tick).to_vec();
            gate.restrict(&mut clear, &moments);
            let with_gate = plan_through(clear);
            if with_gate.last_safe_tick() >= plan.last_safe_tick() {
                plan = with_gate;
                earned_flags |= gate.earns;
            }
        }
        self.far_plan = Rc::new(plan);
    }

    fn rebuild_near_plan(&mut self, setup: &RunSetup, perception: &Perception) {
        let Snapshot { tick, ship, .. } = perception.snapshot;
        let mut clear: Vec<_> =
            self.far_plan.clear_after(tick).iter().take(NEAR_PLAN_TICKS).cloned().collect();
        remove_moving_hazards(&mut clear, &setup.level, perception);

        let goal = self.far_plan.viable_at(tick + clear.len() as u32);
        let start = PlanState::of_ship(&ship);
        self.near_plan = Rc::new(Plan::new(tick, clear, goal, start, full_swap_cooldown(setup)));
    }

    /// Returns the indices of the obstacles ahead that the ship has destroyed. They are searched
    /// for only in a tick in which something was destroyed.
    fn find_destroyed_obstacles(&self, sim: &Sim, snapshot: &Snapshot) -> BTreeSet<usize> {
        if !sim.events().iter().any(|event| matches!(event, Event::Destroyed { .. })) {
            return self.destroyed_obstacles.clone();
        }

        let level = &sim.setup().level;
        let ship_distance = sim.now().distance;
        let search_end = ship_distance + level.tuning.fire.range + DESTROYED_SEARCH_MARGIN;
        let is_present = |index: usize| {
            snapshot.entities.iter().any(|entity| entity.kind == EntityKind::Obstacle(index as u32))
        };
        Upcoming::new(level, &snapshot.history)
            .obstacles(ship_distance, search_end)
            .filter(|(_, obstacle)| obstacle.placement.distance > ship_distance)
            .filter(|(index, obstacle)| obstacle.health.is_some() && !is_present(*index))
            .map(|(index, _)| index)
            .collect()
    }
}

/// Returns the highest id of an enemy shot that has moved, or 0 if there is none. A shot first
/// moves, and so shows its direction, in the tick after it is fired.
fn newest_moving_shot_id(snapshot: &Snapshot) -> u32 {
    let mut entities = snapshot.entities.iter();
    let shot = entities.rfind(|entity| entity.kind.is_enemy_shot() && entity.displacement.z != 0.0);
    shot.map_or(0, |shot| shot.id)
}

/// Returns the latest tick at which the run can end.
pub fn last_tick(setup: &RunSetup) -> u32 {
    setup.level.track.tick_at_beat(setup.level.last_beat())
}

/// Returns the ticks that must pass between one swap and the next.
pub fn full_swap_cooldown(setup: &RunSetup) -> u32 {
    seconds_to_ticks(setup.level.tuning.ship.swap_cooldown)
}
