//! Plans the next few seconds of a run: it tries tactics until one gives inputs that the real rules
//! fly without a hit.

use std::collections::VecDeque;
use std::rc::Rc;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::dead_ends::DeadEnds;
use super::fixed_hazards::{DamageBound, FixedHazard};
use super::openings::Openings;
use super::outlook::Outlook;
use super::tactic::{Tactic, Trouble};
use crate::pilot::grid::{CellSet, cell_at};
use crate::pilot::planner::last_tick;
use crate::pilot::random_position;
use crate::pilot::route::Route;
use crate::pilot::solution::{AttemptEnding, Referee};
use crate::pilot::upcoming::{Upcoming, UpcomingKey};
use crate::sim::{EntityKind, Input, Sim};

/// A course reaches this far ahead. That is time to cross the corridor and then shoot a door.
const HORIZON_TICKS: u32 = 170;
/// A course that has met trouble is lengthened by this much at a time, so that each piece of
/// trouble is mended by itself.
const GROWTH_TICKS: u32 = 30;
/// A hit from a thing that moves is left to a later plan if it is further off than this. The shot
/// may not have been fired yet.
const DODGE_TICKS: u32 = 45;
const ATTEMPTS_FOR_EACH_GROWTH: usize = 16;
/// A gap has to leave this much room, for the rounding of the steering.
const MIN_GAP: f64 = 0.006;
/// A hazard is taken to be too tough once the ship has flown into it this many times while
/// shooting at it, in one failed run.
const SURVIVALS_OF_A_TOUGH_HAZARD: usize = 12;
/// A retry often crosses the place where a flag is set, so the maps of both sides are kept.
const MAX_DEAD_END_MAPS: usize = 4;

#[derive(Default)]
struct Course {
    tactic: Tactic,
    /// The inputs that have yet to be sent.
    inputs: VecDeque<Input>,
    /// The tick up to which it has been planned, and the last one in which it takes no hit.
    planned_until: u32,
    safe_until: u32,
}

pub struct CoursePlanner {
    route: Route,
    pub referee: Referee,
    course: Course,
    openings: Openings,
    dead_ends: VecDeque<(UpcomingKey, Rc<DeadEnds>)>,
    /// A hazard for each time that it has stopped a course which counted on shooting it.
    survivors: Vec<EntityKind>,
    /// The hazards that the map of dead ends takes to be solid, although they can be damaged.
    too_tough: Vec<EntityKind>,
    /// The seed is fixed, so that searches are repeatable.
    rng: Xoshiro256PlusPlus,
}

impl CoursePlanner {
    pub fn new(route: Route, referee: Referee) -> Self {
        Self {
            route,
            referee,
            course: Course::default(),
            openings: Openings::new(MIN_GAP),
            dead_ends: VecDeque::new(),
            survivors: Vec::new(),
            too_tough: Vec::new(),
            rng: Xoshiro256PlusPlus::seed_from_u64(0),
        }
    }

    /// Where the course has run out, the ship flies straight on.
    pub fn next_input(&mut self) -> Input {
        self.course.inputs.pop_front().unwrap_or_default()
    }

    /// Drops the course and starts to prefer another place, after a run has failed.
    pub fn start_afresh(&mut self) {
        let rest_position = Some(random_position(&mut self.rng));
        let fires_freely = self.route.unset.is_empty();
        let tactic = Tactic { rest_position, fires_freely, ..Tactic::default() };
        self.course = Course { tactic, ..Course::default() };

        for survivor in &self.survivors {
            let count = self.survivors.iter().filter(|other| *other == survivor).count();
            if count >= SURVIVALS_OF_A_TOUGH_HAZARD && !self.too_tough.contains(survivor) {
                self.too_tough.push(*survivor);
                self.dead_ends.clear();
            }
        }
        self.survivors.clear();
    }

    pub fn dead_ends(&mut self, sim: &Sim) -> Rc<DeadEnds> {
        let (upcoming, now) = (Upcoming::new(&sim.setup().level, sim.history()), sim.now());
        let is_current =
            |(key, map): &&(_, Rc<DeadEnds>)| *key == upcoming.key() && map.covers(now.tick);
        if let Some((_, map)) = self.dead_ends.iter().find(is_current) {
            return map.clone();
        }

        let damage_bound = DamageBound::new(upcoming.level);
        let flags_to_set = self.route.made_flyable(upcoming, now).set;
        let is_solid = |hazard: &FixedHazard| {
            (damage_bound.is_indestructible(hazard) || self.too_tough.contains(&hazard.kind))
                && !hazard.placement.condition.unless.intersects(flags_to_set)
        };
        let map = Rc::new(DeadEnds::new(upcoming, now.tick, &mut self.openings, is_solid));
        self.dead_ends.truncate(MAX_DEAD_END_MAPS - 1);
        self.dead_ends.push_front((upcoming.key(), map.clone()));
        map
    }

    /// Replaces the course with one that reaches further, if one can be found.
    pub fn plan(&mut self, sim: &Sim) {
        let now = sim.now().tick;
        let horizon = (now + HORIZON_TICKS).min(last_tick(sim.setup())).max(now + 1);
        let outlook = Outlook::new(sim, self.route, horizon);
        self.course.tactic.rolls.retain(|roll| roll.tick >= now);
        self.course.tactic.may_miss_gates = false;
        if self.course.safe_until <= now + DODGE_TICKS {
            self.course.planned_until = self.course.safe_until.max(now);
        }

        // The tactic that has worked so far usually goes on working.
        if self.try_tactic(&outlook, self.course.tactic.clone(), horizon).is_ok() {
            return;
        }
        while self.course.planned_until < horizon {
            let end_tick = (self.course.planned_until + GROWTH_TICKS).min(horizon);
            if !self.grow_to(&outlook, end_tick) {
                return;
            }
        }
    }

    /// Tries tactics until one gives a course as far as `end_tick`, and returns whether one did.
    fn grow_to(&mut self, outlook: &Outlook<'_>, end_tick: u32) -> bool {
        let (base, old_end) = (self.course.tactic.clone(), self.course.planned_until);
        let Err(first_trouble) = self.try_tactic(outlook, base.clone(), end_tick) else {
            return true;
        };
        let (sim, tick) = (outlook.sim, first_trouble.unwrap_or(old_end));
        let mut breakables = outlook.breakables_between(tick.min(old_end), end_tick);
        breakables.sort_by_key(|hazard| (self.too_tough.contains(&hazard.kind), hazard.health));
        let roll_ready_tick = sim.now().tick + sim.ship().roll_cooldown.saturating_sub(1);
        let trouble = Trouble { tick, breakables: &breakables, roll_ready_tick };

        (0..ATTEMPTS_FOR_EACH_GROWTH).any(|attempt| {
            let tactic = base.varied(attempt, &trouble, &sim.setup().level.tuning, &mut self.rng);
            self.try_tactic(outlook, tactic, end_tick).is_ok()
        })
    }

    /// Takes on the course that a tactic gives, if that is safe as far as `end_tick`, or for longer
    /// than the present one. The error is the tick of the trouble, if that is known.
    fn try_tactic(
        &mut self,
        outlook: &Outlook<'_>,
        mut tactic: Tactic,
        end_tick: u32,
    ) -> Result<(), Option<u32>> {
        let (now, cell) = (outlook.sim.now().tick, cell_at(outlook.sim.ship().position));
        // A ship that is in a dead end already flies on, to find out what really stops it.
        let dead_ends = self.dead_ends(outlook.sim);
        let goal = dead_ends.hopeful_cells(end_tick).filter(|_| !dead_ends.is_doomed(now, cell));
        let goal = goal.cloned().unwrap_or_else(|| Rc::new(CellSet::FULL));
        let inputs = outlook.inputs_for(&mut tactic, end_tick, goal, &mut self.openings)?;

        let mut sim = outlook.sim.clone();
        let ending = inputs.iter().find_map(|input| {
            sim.step(*input);
            self.referee.ending_of(&sim)
        });
        let failure = ending.filter(|ending| *ending != AttemptEnding::Cleared);
        let safe_until = if failure.is_some() { sim.now().tick - 1 } else { end_tick };
        let is_good = match failure {
            None => true,
            Some(AttemptEnding::Hit(kind)) if tactic.targets.contains(&kind) => {
                self.survivors.push(kind);
                false
            }
            Some(AttemptEnding::Hit(kind)) => {
                !outlook.is_fixed(kind) && safe_until > now + DODGE_TICKS
            }
            Some(_) => false,
        };

        if is_good || safe_until > self.course.safe_until {
            let planned_until = if is_good { end_tick } else { safe_until };
            self.course = Course { tactic, inputs: inputs.into(), planned_until, safe_until };
        }
        if is_good { Ok(()) } else { Err(Some(safe_until)) }
    }
}
