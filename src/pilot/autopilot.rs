//! Flies towards what is worth shooting or collecting, by moves that its plans allow.
//!
//! It keeps two plans. The far one knows the level's obstacles well ahead. The near one adds the
//! enemies and shots in sight, and ends where the far one can take over.

use std::collections::BTreeSet;
use std::rc::Rc;

use glam::{DVec2, IVec2, Vec3Swizzles, dvec2, ivec2};

use super::Pilot;
use super::cells::{Cells, REACH, cell_at, position_of};
use super::hazards::{among_obstacles, remove_craft_and_shots, side};
use super::plan::{Plan, State};
use crate::content::format::Team;
use crate::content::tuning::seconds_to_ticks;
use crate::content::{START_HEIGHT, TICKS_PER_SECOND};
use crate::sim::{EntityKind, EntitySnapshot, Event, Input, MAX_CHARGE, Sim, Snapshot};

const NEAR_TICKS: usize = 100;
/// The near plan is made again this often, and whenever a shot is fired.
const NEAR_LIFETIME: u32 = 15;
/// It lines up with a gap this many ticks early, and swaps this many before a wall.
const LINE_UP_TICKS: u32 = 36;
const SWAP_EARLY_TICKS: usize = 14;

/// Its tastes. The solver varies them to find another way through.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    /// Where it flies when there is nothing to go for.
    pub home: DVec2,
    /// Whether it goes for enemies and pickups.
    pub hunts: bool,
    /// Whether it counts on shooting its way through obstacles that can be broken.
    pub breaks_through: bool,
    /// Seconds of obstacles that it plans for.
    pub foresight: f64,
    /// The room that it likes to have on each side, in ticks of flight.
    pub room: u32,
    /// Whether it plans to be on either team, or only on the one that it starts on.
    pub swaps: bool,
}

impl Default for Style {
    fn default() -> Self {
        Self {
            home: dvec2(0.0, START_HEIGHT),
            hunts: true,
            breaks_through: false,
            foresight: 20.0,
            room: 3,
            swaps: true,
        }
    }
}

#[derive(Clone, Default)]
pub struct Autopilot {
    pub style: Style,
    far: Rc<Plan>,
    /// The obstacles that the far plan leaves out.
    broken: BTreeSet<usize>,
    near: Rc<Plan>,
    /// The id of the latest shot that the near plan knows of.
    newest_shot: u32,
}

impl Pilot for Autopilot {
    fn next_input(&mut self, sim: &Sim) -> Input {
        self.answer(sim, &sim.snapshot())
    }
}

impl Autopilot {
    pub fn new(style: Style) -> Self {
        Self { style, ..Self::default() }
    }

    /// The input for a run that it takes to be as in `seen`.
    pub(super) fn answer(&mut self, sim: &Sim, seen: &Snapshot) -> Input {
        let (ship, tuning) = (&seen.ship, &sim.setup().tuning);
        let state = State {
            cell: cell_at(ship.position),
            side: side(ship.team),
            swap_wait: ship.swap_cooldown as usize,
        };
        self.plan(sim, seen, state);

        let target = self.target(sim, seen);
        let wish = target.map_or(self.style.home, lead);
        let goal = self.goal(seen.tick, wish, state.cell);
        let wants_swap = self.wants_swap(
            seen.tick,
            state,
            target.filter(|it| it.kind.is_enemy_craft()),
            ship.team,
        );
        let (cell, swap) = self.choose(
            seen.tick,
            state,
            goal,
            wants_swap,
            seconds_to_ticks(tuning.ship.swap_cooldown) as usize,
        );

        let full_step = dvec2(tuning.ship.speed_across, tuning.ship.speed_up) / TICKS_PER_SECOND;
        let locks = seen.entities.iter().filter(|thing| thing.is_locked_on).count() as u32;
        let is_cornered = self.near.last() < seen.tick + 8 && self.near.last() < self.far.last();
        Input {
            fire: seen.entities.iter().any(|thing| {
                thing.health_fraction.is_some() && thing.position.z < tuning.fire.range
            }),
            swap,
            volley: locks >= 4 || (locks > 0 && ship.charge == MAX_CHARGE),
            roll: is_cornered,
            ..Input::from_steering((position_of(cell) - ship.position) / full_step)
        }
    }

    fn plan(&mut self, sim: &Sim, seen: &Snapshot, state: State) {
        let (level, tick) = (&sim.setup().level, seen.tick);
        let cooldown = seconds_to_ticks(sim.setup().tuning.ship.swap_cooldown) as usize;
        let happened = |test: fn(&Event) -> bool| sim.events().iter().any(test);

        let end = level.track.tick_at_beat(level.last_beat());
        let (foresight, planned) =
            (seconds_to_ticks(self.style.foresight), self.far.first + self.far.clear.len() as u32);
        let broken = self.broken_obstacles(sim, seen);
        // A plan that stops short of what it looked at has met something that cannot be avoided.
        let is_spent = tick >= self.far.last()
            && seen.ship.invulnerable_ticks == 0
            && tick >= self.far.first + NEAR_LIFETIME;
        let has_new_gap = !self.style.breaks_through && !broken.is_subset(&self.broken);
        let is_stale = planned < end.min(tick + foresight / 2) || has_new_gap;
        let far_changes =
            is_stale || is_spent || happened(|event| matches!(event, Event::ShipHit { .. }));
        if far_changes {
            let is_gone = |index: usize| {
                broken.contains(&index)
                    || (self.style.breaks_through && level.obstacles[index].health.is_some())
            };
            let mut clear =
                among_obstacles(level, tick, foresight.min(end.saturating_sub(tick)), is_gone);
            let safe =
                clear.iter_mut().take(seen.ship.invulnerable_ticks.saturating_sub(1) as usize);
            safe.for_each(|clear| *clear = [Rc::new(Cells::ALL), Rc::new(Cells::ALL)]);
            if !self.style.swaps {
                let nowhere = Rc::new(Cells::NONE);
                clear.iter_mut().for_each(|clear| clear[1 - state.side] = nowhere.clone());
            }
            self.far = Rc::new(Plan::new(tick, clear, None, state, cooldown));
            self.broken = broken;
        }

        // A shot shows which way it is going in the tick after it is fired.
        let newest_shot = seen
            .entities
            .iter()
            .rfind(|it| it.kind.is_enemy_shot() && it.displacement.z != 0.0)
            .map_or(0, |it| it.id);
        let has_new_shot = std::mem::replace(&mut self.newest_shot, newest_shot) < newest_shot;
        let is_due = tick >= self.near.first + NEAR_LIFETIME || !self.near.allows(tick, state);
        if far_changes || is_due || has_new_shot {
            let mut clear: Vec<_> =
                self.far.clear_after(tick).iter().take(NEAR_TICKS).cloned().collect();
            remove_craft_and_shots(&mut clear, sim, seen);
            let goal = self.far.viable_at(tick + clear.len() as u32);
            self.near = Rc::new(Plan::new(tick, clear, goal, state, cooldown));
        }
    }

    /// The obstacles in sight that have been shot away.
    fn broken_obstacles(&self, sim: &Sim, seen: &Snapshot) -> BTreeSet<usize> {
        let (level, now) = (&sim.setup().level, sim.now());
        if !sim.events().iter().any(|event| matches!(event, Event::Destroyed { .. })) {
            return self.broken.clone();
        }
        let index_at =
            |distance: f64| level.obstacles.partition_point(|it| it.placement.distance <= distance);
        let in_range =
            index_at(now.distance)..index_at(now.distance + sim.setup().tuning.fire.range + 10.0);
        let is_there = |index: usize| {
            seen.entities.iter().any(|thing| thing.kind == EntityKind::Obstacle(index as u32))
        };
        in_range
            .filter(|index| level.obstacles[*index].health.is_some() && !is_there(*index))
            .collect()
    }

    /// The nearest thing worth lining up with.
    fn target<'a>(&self, sim: &Sim, seen: &'a Snapshot) -> Option<&'a EntitySnapshot> {
        let range = sim.setup().tuning.fire.range;
        let worth_it = seen.entities.iter().filter(|thing| match thing.kind {
            EntityKind::Part(_) => thing.health_fraction.is_some(),
            EntityKind::Obstacle(_) => {
                self.style.breaks_through
                    && thing.health_fraction.is_some()
                    && thing.position.z > 0.0
            }
            EntityKind::Enemy(_) => self.style.hunts && (14.0..range).contains(&thing.position.z),
            EntityKind::Pickup(_) => self.style.hunts && (0.0..50.0).contains(&thing.position.z),
            _ => false,
        });
        let effort = |thing: &EntitySnapshot| {
            thing.position.z + thing.position.xy().distance(seen.ship.position)
        };
        worth_it.min_by(|a, b| effort(a).total_cmp(&effort(b)))
    }

    /// The place nearest `wish` that stays safe for a while, with room to spare where there is any.
    fn goal(&self, tick: u32, wish: DVec2, here: IVec2) -> IVec2 {
        let mut lasting = Cells::ALL;
        for viable in (1..=LINE_UP_TICKS).map_while(|ahead| self.near.viable_at(tick + ahead)) {
            let narrower = lasting.and(&viable[0][0].or(&viable[1][0]));
            if narrower == Cells::NONE {
                break;
            }
            lasting = narrower;
        }
        for _ in 0..self.style.room {
            let roomy = lasting.shrunk();
            if roomy != Cells::NONE {
                lasting = roomy;
            }
        }
        // Leaning towards where it is keeps it from dithering between two gaps.
        let nearest = lasting.nearest(wish);
        if nearest == Some(cell_at(wish)) {
            nearest
        } else {
            lasting.nearest(wish.lerp(position_of(here), 0.5))
        }
        .unwrap_or(here)
    }

    fn wants_swap(
        &self,
        tick: u32,
        state: State,
        target: Option<&EntitySnapshot>,
        team: Team,
    ) -> bool {
        let clear_for = |side: usize| {
            let coming = self.near.clear_after(tick).iter().take(2 * SWAP_EARLY_TICKS);
            2 * SWAP_EARLY_TICKS
                - coming.skip_while(|clear| clear[side].contains(state.cell)).count()
        };
        let (own, other) = (clear_for(state.side), clear_for(1 - state.side));
        let for_damage =
            target.is_some_and(|target| target.team == team) && other == 2 * SWAP_EARLY_TICKS;
        for_damage || (own < SWAP_EARLY_TICKS && other > own)
    }

    /// The allowed move that ends nearest `goal`, and whether it needs a swap.
    fn choose(
        &self,
        tick: u32,
        state: State,
        goal: IVec2,
        wants_swap: bool,
        cooldown: usize,
    ) -> (IVec2, bool) {
        let steps = || {
            (-REACH..=REACH).flat_map(|x| (-REACH..=REACH).map(move |y| state.cell + ivec2(x, y)))
        };
        let clear = self.near.clear_after(tick).first();
        for swap in
            [wants_swap, !wants_swap].into_iter().filter(|swap| !swap || state.swap_wait <= 1)
        {
            let (side, swap_wait) = if swap {
                (1 - state.side, cooldown)
            } else {
                (state.side, state.swap_wait.saturating_sub(1))
            };
            let allowed = steps().filter(|cell| {
                clear.is_some_and(|clear| {
                    clear[side].contains(state.cell) && clear[side].contains(*cell)
                }) && self.near.allows(tick + 1, State { cell: *cell, side, swap_wait })
            });
            if let Some(cell) = allowed.min_by_key(|cell| cell.distance_squared(goal)) {
                return (cell, swap);
            }
        }
        (goal, false)
    }
}

/// Where to be for a shot to meet a moving target.
fn lead(target: &EntitySnapshot) -> DVec2 {
    target.position.xy() + target.displacement.xy() * (target.position.z / 4.0).min(15.0)
}
