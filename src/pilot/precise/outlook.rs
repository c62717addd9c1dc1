//! What lies in the next few seconds of a run, and the inputs that a tactic comes to there.

use std::rc::Rc;

use glam::{DVec2, IVec2, dvec2};

use super::fixed_hazards::{FixedHazard, Passing, fixed_hazards, passings};
use super::grid_path::{GridPaths, Wish};
use super::openings::Openings;
use super::relaxation::{Chain, Step};
use super::tactic::Tactic;
use crate::content::TICKS_PER_SECOND;
use crate::content::format::Team;
use crate::pilot::autopilot::FlyingStyle;
use crate::pilot::grid::{CELLS_PER_TICK, CellSet, cell_position};
use crate::pilot::hazards::{ClearCells, SHIP_TEAMS, all_clear, moments_from};
use crate::pilot::moving_hazards::remove_moving_hazards;
use crate::pilot::perception::Perception;
use crate::pilot::plan::{PlanState, reuse_if_equal};
use crate::pilot::planner::full_swap_cooldown;
use crate::pilot::route::Route;
use crate::pilot::route_gates::{Gate, gates_on_route};
use crate::pilot::targets::Tactics;
use crate::pilot::upcoming::Upcoming;
use crate::sim::{EntityKind, Input, Moment, Sim};

/// A path counts as going through a target if it comes this near.
const TARGET_GAP: f64 = 0.15;
/// A volley is fired in this many ticks before a target is reached.
const VOLLEY_TICKS: usize = 50;

pub struct Outlook<'a> {
    pub sim: &'a Sim,
    moments: Vec<Moment>,
    hazards: Vec<Rc<FixedHazard>>,
    /// What the ship passes in each step. Step 0 is the coming tick.
    passings: Vec<Vec<Passing>>,
    /// The cells that the hazards which move leave clear in each step, with the autopilot's margin.
    clear_of_moving: Vec<ClearCells>,
    /// The same for a ship that is rolling, which shots cannot hit.
    clear_when_rolling: Vec<ClearCells>,
    gates: Vec<Gate>,
    /// What the autopilot would go after for the sake of the route, a boss or a better gun.
    chase: Option<Wish>,
    must_fire: bool,
    wants_volley: bool,
}

/// Where a path goes through a target.
struct Meeting {
    kind: EntityKind,
    step: usize,
    aim: Wish,
}

impl<'a> Outlook<'a> {
    pub fn new(sim: &'a Sim, route: Route, horizon_tick: u32) -> Self {
        let (level, now) = (&*sim.setup().level, sim.now());
        let upcoming = Upcoming::new(level, sim.history());
        let route = route.made_flyable(upcoming, now);
        let moments = moments_from(level, now.tick, horizon_tick - now.tick);
        let mut perception = Perception::exact(sim);

        let style = FlyingStyle { route, chases_targets: false, ..FlyingStyle::default() };
        let tactics = Tactics::new(level, &perception, &style, route);
        let target = tactics.choose_target();
        let chase = target.map(|it| Wish { position: it.position, team: it.team });
        let must_fire = target.is_some() && tactics.should_fire(target);
        let wants_volley = target.is_some() && tactics.should_fire_volley();

        // Everything this near has appeared, so whatever is missing has been destroyed.
        let Perception { snapshot, forecast } = &mut perception;
        let attacks = Vec::from_iter(forecast.attack_ids());
        let is_in_place = |kind: EntityKind| {
            snapshot.entities.iter().any(|it| it.kind == kind && !attacks.contains(&it.id))
        };
        let mut hazards =
            fixed_hazards(upcoming, now.distance, moments[moments.len() - 1].distance);
        hazards.retain(|hazard| {
            (hazard.health.is_none() || is_in_place(hazard.kind))
                && !hazard.placement.condition.unless.intersects(route.set)
        });

        let is_fixed = |kind: EntityKind| hazards.iter().any(|hazard| hazard.kind == kind);
        snapshot
            .entities
            .retain(|it| !matches!(it.kind, EntityKind::Enemy(_)) || !is_fixed(it.kind));
        let clear_of = |perception: &Perception| {
            let mut clear = vec![all_clear(); moments.len() - 1];
            remove_moving_hazards(&mut clear, level, perception);
            clear
        };
        let clear_of_moving = clear_of(&perception);
        perception.snapshot.entities.retain(|entity| !entity.kind.is_enemy_shot());

        Self {
            sim,
            passings: passings(&hazards, moments.iter().copied()).collect(),
            clear_of_moving,
            clear_when_rolling: clear_of(&perception),
            gates: gates_on_route(route, upcoming, &moments),
            moments,
            hazards,
            chase,
            must_fire,
            wants_volley,
        }
    }

    pub fn is_fixed(&self, kind: EntityKind) -> bool {
        matches!(kind, EntityKind::Obstacle(_)) || self.hazards.iter().any(|it| it.kind == kind)
    }

    /// Returns the hazards that can be shot, from a little before one tick up to another.
    pub fn breakables_between(&self, first_tick: u32, last_tick: u32) -> Vec<Rc<FixedHazard>> {
        const LEAD_TICKS: u32 = 30;
        let level = &self.sim.setup().level;
        let [from, to] = [first_tick.saturating_sub(LEAD_TICKS), last_tick]
            .map(|tick| Moment::at(level, tick).distance);
        let is_between = |it: &FixedHazard| it.end_distance() >= from && it.start_distance() <= to;
        self.hazards.iter().filter(|it| it.health.is_some() && is_between(it)).cloned().collect()
    }

    /// Returns inputs that follow `tactic` up to `end_tick`, and end in `goal`. It takes out of the
    /// tactic the targets that they do not meet. The error is the tick of the trouble, if known.
    pub fn inputs_for(
        &self,
        tactic: &mut Tactic,
        end_tick: u32,
        goal: Rc<CellSet>,
        openings: &mut Openings,
    ) -> Result<Vec<Input>, Option<u32>> {
        let (now, ship) = (self.sim.now().tick, self.sim.ship());
        let tuning = &self.sim.setup().level.tuning;
        let drifts = tactic.drifts(now, &ship, (end_tick - now) as usize, tuning);
        let tick_of = |step: usize| now + step as u32;
        let paths = self.paths(tactic, &drifts, goal, openings).map_err(|it| it.map(tick_of))?;

        // The first path shows where the targets are met, and the second lines up with them early.
        let position = tactic.rest_position.unwrap_or(ship.position);
        let idle = self.chase.unwrap_or(Wish { position, team: Team::Neutral });
        let meetings = self.meetings(&paths.nearest_to(|_| idle), tactic);
        let states = paths.nearest_to(|step| {
            let is_ahead = |meeting: &&Meeting| meeting.step > step + tactic.lead_ticks as usize;
            let last_ahead = meetings.last().filter(|meeting| meeting.step > step);
            meetings.iter().find(is_ahead).or(last_ahead).map_or(idle, |meeting| meeting.aim)
        });
        let meetings = self.meetings(&states, tactic);
        tactic.targets = meetings.iter().map(|meeting| meeting.kind).collect();

        let step_of = |(step, state): (usize, &PlanState)| Step {
            hazards: self.hostile(step, state).filter(|it| !is_target(it, tactic)).collect(),
            drift: drifts[step],
            roll_direction: tactic.roll_after(tick_of(step)).map(|roll| roll.direction),
        };
        let cells = states.iter().map(|state| cell_position(state.cell));
        let mut chain = Chain {
            points: [ship.position].into_iter().chain(cells).collect(),
            steps: states.iter().enumerate().map(step_of).collect(),
            max_move: dvec2(tuning.ship.speed_across, tuning.ship.speed_up) / TICKS_PER_SECOND,
        };
        chain.relax().map_err(tick_of)?;

        let mut team_index = PlanState::of_ship(&ship).team_index;
        let mut inputs = chain.steering();
        for (step, (input, state)) in inputs.iter_mut().zip(&states).enumerate() {
            let next_meeting = meetings.iter().find(|meeting| meeting.step > step);
            let is_enemy_near = next_meeting.is_some_and(|meeting| {
                meeting.kind.is_enemy_craft() && meeting.step < step + VOLLEY_TICKS
            });
            input.fire = tactic.fires_freely || self.must_fire || next_meeting.is_some();
            input.volley =
                (tactic.uses_volley && is_enemy_near) || (step == 0 && self.wants_volley);
            input.swap = std::mem::replace(&mut team_index, state.team_index) != state.team_index;
            input.roll = chain.steps[step].roll_direction.is_some();
        }
        Ok(inputs)
    }

    fn paths(
        &self,
        tactic: &Tactic,
        drifts: &[f64],
        goal: Rc<CellSet>,
        openings: &mut Openings,
    ) -> Result<GridPaths, Option<usize>> {
        let moving_in = |step: usize| match drifts.get(step) {
            Some(0.0) | None => self.clear_of_moving.get(step),
            Some(_) => self.clear_when_rolling.get(step),
        };
        let mut clear = Vec::from_iter((0..drifts.len()).map(|step| {
            let solid = self.passings[step].iter().filter(|passing| !is_target(passing, tactic));
            let mut cells =
                openings.after_tick(&Vec::from_iter(solid), IVec2::splat(CELLS_PER_TICK));
            // A step ends where the next starts, and both have to keep clear of what moves.
            for moving in [moving_in(step), moving_in(step + 1)].into_iter().flatten() {
                for (cells, moving) in cells.iter_mut().zip(moving) {
                    *cells = reuse_if_equal(cells.intersection(moving), [Some(cells), None]);
                }
            }
            cells
        }));

        let start = PlanState::of_ship(&self.sim.ship());
        let cooldown = full_swap_cooldown(self.sim.setup());
        let through = |clear| GridPaths::new(start, clear, drifts, goal.clone(), cooldown);
        let mut paths = through(clear.clone())?;
        for gate in &self.gates {
            let mut with_gate = clear.clone();
            gate.restrict(&mut with_gate, &self.moments[..=drifts.len()]);
            match through(with_gate.clone()) {
                Ok(paths_with_gate) => (paths, clear) = (paths_with_gate, with_gate),
                Err(_) if tactic.may_miss_gates => {}
                Err(trouble) => return Err(trouble),
            }
        }
        Ok(paths)
    }

    fn hostile(&self, step: usize, state: &PlanState) -> impl Iterator<Item = &Passing> + use<'_> {
        let team = SHIP_TEAMS[state.team_index];
        self.passings[step].iter().filter(move |passing| passing.hazard.placement.team != team)
    }

    /// Returns where a path first meets each of the tactic's targets, in order.
    fn meetings(&self, states: &[PlanState], tactic: &Tactic) -> Vec<Meeting> {
        let mut meetings: Vec<Meeting> = Vec::new();
        for (step, state) in states.iter().enumerate() {
            let position: DVec2 = cell_position(state.cell);
            for passing in self.hostile(step, state).filter(|passing| is_target(passing, tactic)) {
                let (kind, team) = (passing.hazard.kind, passing.hazard.team_against());
                let slice = passing.widest_slice();
                if slice.gap(position) < TARGET_GAP && meetings.iter().all(|it| it.kind != kind) {
                    let inwards = (slice.center - position).clamp_length_max(tactic.aim_inset);
                    let through_gap = self.last_gap_in_line(&states[..step], passing, tactic);
                    let aim = Wish { position: through_gap.unwrap_or(position + inwards), team };
                    meetings.push(Meeting { kind, step, aim });
                }
            }
        }
        meetings
    }

    /// Returns the last place where a path passes something and is in line with `target`, if the
    /// tactic aims from such a place.
    fn last_gap_in_line(
        &self,
        states: &[PlanState],
        target: &Passing,
        tactic: &Tactic,
    ) -> Option<DVec2> {
        let (target_start, target) = (target.hazard.start_distance(), target.widest_slice());
        let is_in_gap = |step: &usize| {
            let mut passings = self.passings[*step].iter();
            passings.any(|it| {
                it.hazard.health.is_none()
                    && it.is_at_hazard()
                    && it.hazard.end_distance() < target_start
            })
        };
        let steps = (0..states.len()).rev().filter(|_| tactic.aims_through_gap).filter(is_in_gap);
        steps.map(|step| cell_position(states[step].cell)).find(|it| target.gap(*it) < 0.0)
    }
}

fn is_target(passing: &Passing, tactic: &Tactic) -> bool {
    tactic.targets.contains(&passing.hazard.kind)
}
