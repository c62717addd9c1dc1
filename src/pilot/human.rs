//! The autopilot under a person's limits, as a yardstick for how hard a level is.
//!
//! It sees new things late, and only a few of those on screen. It misjudges where it is, the more
//! so the faster it steers, and its swaps come unevenly late. The limits are guesses, not
//! measurements of people.

use std::collections::VecDeque;

use glam::{DVec2, Vec3Swizzles, dvec2};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::Pilot;
use super::autopilot::{Autopilot, Style};
use crate::content::tuning::seconds_to_ticks;
use crate::sim::{EntitySnapshot, Input, ShipState, Sim, Snapshot};

/// 250 ms.
const LATE_TICKS: usize = 15;
/// The two seconds for which a threat is sure to be visible, less the time taken to see it.
const FORESIGHT: f64 = 1.75;
/// The nearest shots that it can keep track of.
const MOST_SHOTS: usize = 12;
/// The camera is this far behind the ship, and sees this far to each side for each unit ahead.
const CAMERA_BEHIND: f64 = 9.0;
const HALF_VIEW: DVec2 = dvec2(0.98, 0.55);
/// The most that is added to its error in a tick: always, and on top of that at full steering.
const TREMOR: f64 = 0.05;
const OVERSHOOT: f64 = 0.24;
/// The share of its error that it notices and corrects in a tick.
const CORRECTION: f64 = 0.05;
const LATEST_SWAP_TICKS: u32 = 9;

pub struct Human {
    mind: Autopilot,
    random: Xoshiro256PlusPlus,
    /// What was on screen in the last few ticks, oldest first.
    sights: VecDeque<Vec<EntitySnapshot>>,
    /// Where the ship is, less where it is believed to be.
    error: DVec2,
    /// Ticks until a swap that has been decided on is pressed.
    swap_in: Option<u32>,
}

impl Human {
    pub fn new(seed: u64) -> Self {
        Self {
            mind: Autopilot::new(Style { foresight: FORESIGHT, room: 5, ..Style::default() }),
            random: Xoshiro256PlusPlus::seed_from_u64(!seed),
            sights: VecDeque::new(),
            error: DVec2::ZERO,
            swap_in: None,
        }
    }

    /// The present as it is believed to be: what was seen a moment ago, carried on in straight lines.
    fn believe(&mut self, sim: &Sim) -> Snapshot {
        let mut seen = sim.snapshot();
        self.sights.push_back(noticed(&seen));
        self.sights.drain(..self.sights.len().saturating_sub(LATE_TICKS + 1));
        let age = (self.sights.len() - 1) as f64;
        seen.entities = self.sights[0]
            .iter()
            .map(|it| EntitySnapshot { position: it.position + it.displacement * age, ..*it })
            .collect();
        seen.ship.position = (seen.ship.position - self.error)
            .clamp(ShipState::MIN_POSITION, ShipState::MAX_POSITION);
        if self.swap_in.is_some() {
            seen.ship.team = seen.ship.team.opposite();
            seen.ship.swap_cooldown = seconds_to_ticks(sim.setup().tuning.ship.swap_cooldown);
        }
        seen
    }
}

/// In order of `id`, as in the snapshot.
fn noticed(seen: &Snapshot) -> Vec<EntitySnapshot> {
    let is_on_screen = |thing: &&EntitySnapshot| {
        let reach = HALF_VIEW * (thing.position.z + CAMERA_BEHIND) + thing.radius;
        thing.radius == 0.0 || (thing.position.xy() - seen.ship.position).abs().cmple(reach).all()
    };
    let (mut shots, mut things): (Vec<EntitySnapshot>, Vec<EntitySnapshot>) =
        seen.entities.iter().filter(is_on_screen).partition(|thing| thing.kind.is_enemy_shot());
    let urgency = |shot: &EntitySnapshot| {
        shot.position.z + 2.0 * shot.position.xy().distance(seen.ship.position)
    };
    shots.retain(|shot| shot.position.z > 0.0);
    shots.sort_by(|a, b| urgency(a).total_cmp(&urgency(b)));
    things.extend(shots.into_iter().take(MOST_SHOTS));
    things.sort_by_key(|thing| thing.id);
    things
}

impl Pilot for Human {
    fn next_input(&mut self, sim: &Sim) -> Input {
        let believed = self.believe(sim);
        let meant = self.mind.answer(sim, &believed);
        let slip = dvec2(self.random.random_range(-1.0..1.0), self.random.random_range(-1.0..1.0));
        self.error = self.error * (1.0 - CORRECTION)
            + slip * (meant.steer_vector().abs() * OVERSHOOT + TREMOR);

        if meant.swap {
            self.swap_in = Some(self.random.random_range(0..=LATEST_SWAP_TICKS));
        }
        let swap = self.swap_in == Some(0);
        self.swap_in = self.swap_in.and_then(|left| left.checked_sub(1));
        Input { swap, ..meant }
    }
}
