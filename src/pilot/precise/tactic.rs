//! The choices that a path on the grid cannot make for itself: when to roll, and what to shoot.
//! The search finds them by trial.

use std::rc::Rc;

use glam::DVec2;
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

use super::fixed_hazards::FixedHazard;
use crate::content::TICKS_PER_SECOND;
use crate::content::tuning::{Tuning, seconds_to_ticks};
use crate::pilot::random_position;
use crate::sim::{EntityKind, ShipState};

/// A roll is tried within this many ticks before and after the trouble that it is meant to mend.
const ROLL_TICKS_BEFORE: u32 = 45;
const ROLL_TICKS_AFTER: u32 = 20;
/// The values that [`Tactic::aim_inset`] is tried with. The last means the centre of any target.
const AIM_INSETS: [f64; 4] = [0.4, 0.8, 1.6, 100.0];
/// This many tactics have to fail before one may leave out a gate of the route.
const ATTEMPTS_TO_REACH_A_GATE: usize = 10;
const MAX_LEAD_TICKS: u32 = 70;

#[derive(Clone, Copy)]
pub struct Roll {
    /// The button is pressed in the tick after this one.
    pub tick: u32,
    /// -1 for left, and 1 for right.
    pub direction: f64,
}

#[derive(Clone)]
pub struct Tactic {
    pub rolls: Vec<Roll>,
    /// The hazards that the path goes through, counting on having shot them by then.
    pub targets: Vec<EntityKind>,
    /// The ship aims this far towards a target's centre from where it would meet it.
    pub aim_inset: f64,
    /// Whether it aims from the place of the last gap before a target, so that it can fire through
    /// that gap long before it gets there.
    pub aims_through_gap: bool,
    /// It turns to the next target this many ticks before it reaches one.
    pub lead_ticks: u32,
    pub uses_volley: bool,
    /// Whether it fires with no target, which clears enemies but may set a flag.
    pub fires_freely: bool,
    /// Whether the path may miss a gate of the route that it cannot reach. Another gate may set the
    /// same flag.
    pub may_miss_gates: bool,
    /// Where it flies when nothing draws it. With none, it stays where it is.
    pub rest_position: Option<DVec2>,
}

impl Default for Tactic {
    fn default() -> Self {
        Self {
            rolls: Vec::new(),
            targets: Vec::new(),
            aim_inset: AIM_INSETS[2],
            aims_through_gap: false,
            lead_ticks: 0,
            uses_volley: true,
            fires_freely: true,
            may_miss_gates: false,
            rest_position: None,
        }
    }
}

/// What is known about why the last course failed.
pub struct Trouble<'a> {
    pub tick: u32,
    /// The hazards round there that can be shot, weakest first.
    pub breakables: &'a [Rc<FixedHazard>],
    /// The first tick in which a roll could be started.
    pub roll_ready_tick: u32,
}

impl Tactic {
    /// Returns another tactic to try. The first attempts are the likeliest, and the rest random.
    pub fn varied(
        &self,
        attempt: usize,
        trouble: &Trouble<'_>,
        tuning: &Tuning,
        rng: &mut Xoshiro256PlusPlus,
    ) -> Self {
        let mut tactic = self.clone();
        let breakables = trouble.breakables.iter();
        if attempt < 2
            && let Some(weakest) = trouble.breakables.first()
        {
            let chosen = breakables.filter(|it| attempt == 1 || it.health == weakest.health);
            tactic.targets.extend(chosen.map(|hazard| hazard.kind));
            return tactic;
        }

        tactic.targets.retain(|_| rng.random_bool(0.9));
        tactic.targets.extend(breakables.filter(|_| rng.random_bool(0.6)).map(|it| it.kind));
        if !tactic.targets.is_empty() {
            tactic.aim_inset = AIM_INSETS[rng.random_range(0..AIM_INSETS.len())];
            tactic.lead_ticks = rng.random_range(0..MAX_LEAD_TICKS) * rng.random_range(0..2);
            tactic.aims_through_gap = rng.random();
            tactic.uses_volley = rng.random_bool(0.7);
        }
        tactic.may_miss_gates = attempt >= ATTEMPTS_TO_REACH_A_GATE;
        tactic.fires_freely ^= rng.random_bool(0.1);
        if rng.random_bool(0.4) {
            tactic.rest_position = Some(random_position(rng));
        }
        if rng.random_bool(if trouble.breakables.is_empty() { 0.8 } else { 0.3 }) {
            let earliest = trouble.tick.saturating_sub(ROLL_TICKS_BEFORE);
            let tick = rng.random_range(earliest..trouble.tick + ROLL_TICKS_AFTER);
            let direction = if attempt.is_multiple_of(2) { 1.0 } else { -1.0 };
            tactic.add_roll(Roll { tick: tick.max(trouble.roll_ready_tick), direction }, tuning);
        }
        tactic
    }

    /// Adds a roll in place of any that is too near it.
    fn add_roll(&mut self, roll: Roll, tuning: &Tuning) {
        let cooldown = seconds_to_ticks(tuning.roll.cooldown);
        self.rolls.retain(|other| other.tick.abs_diff(roll.tick) >= cooldown);
        self.rolls.push(roll);
    }

    /// Returns how far rolls carry the ship to the right in each of `count` ticks after `now`. It
    /// is 0 exactly when the ship is not rolling.
    pub fn drifts(&self, now: u32, ship: &ShipState, count: usize, tuning: &Tuning) -> Vec<f64> {
        let duration = seconds_to_ticks(tuning.roll.duration);
        let (mut ticks_left, mut direction) = (ship.roll_ticks_left, ship.roll_direction);
        let drift_after = |tick: u32| {
            ticks_left = ticks_left.saturating_sub(1);
            if let Some(roll) = self.roll_after(tick) {
                (ticks_left, direction) = (duration, roll.direction);
            }
            let share_left = f64::from(ticks_left) / f64::from(duration);
            direction * tuning.roll.speed * share_left / TICKS_PER_SECOND
        };
        (now..now + count as u32).map(drift_after).collect()
    }

    pub fn roll_after(&self, tick: u32) -> Option<Roll> {
        self.rolls.iter().find(|roll| roll.tick == tick).copied()
    }
}
