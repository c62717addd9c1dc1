//! A pilot that imitates a person, as a measure of how hard a level is.
//!
//! It is the autopilot with handicaps. It notices things late, and keeps track of only a few
//! shots. It misjudges its own position, more so the harder it steers, and it presses swap late by
//! a random amount. The figures are guesses, not measurements of people.

use std::collections::VecDeque;

use glam::{DVec2, Vec3Swizzles, dvec2};
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

use super::autopilot::{Autopilot, FlyingStyle};
use super::perception::Perception;
use super::planner::full_swap_cooldown;
use super::{Pilot, pilot_rng};
use crate::sim::{EntityKind, EntitySnapshot, Input, ShipState, Sim, Snapshot};

/// The pilot's reaction time, which is 250 ms.
const REACTION_TICKS: usize = 15;
/// The two seconds for which a threat is sure to be visible, less the reaction time.
const FORESIGHT_SECONDS: f64 = 1.75;
/// The room that the pilot prefers on each side, in ticks of flight. It is more than the
/// autopilot's, to allow for the pilot's own error.
const CLEARANCE_TICKS: u32 = 5;
/// The pilot keeps track of only this many shots: the most urgent ones.
const MAX_TRACKED_SHOTS: usize = 12;
/// When shots are ranked by urgency, distance to the side counts this many times distance ahead.
const SIDEWAYS_DISTANCE_WEIGHT: f64 = 2.0;
/// The pilot's view is that of a camera this far behind the ship.
const CAMERA_DISTANCE: f64 = 9.0;
/// The tangents of half of that camera's horizontal and vertical fields of view.
const TAN_HALF_FOV: DVec2 = dvec2(0.98, 0.55);
/// The most that the error in position can grow by in a tick without steering, in world units.
const RESTING_ERROR: f64 = 0.05;
/// The most that full steering adds to [`RESTING_ERROR`].
const STEERING_ERROR: f64 = 0.24;
/// The fraction of the error in position that the pilot notices and corrects in each tick.
const ERROR_CORRECTION: f64 = 0.05;
/// The longest delay between deciding to swap and pressing the button.
const MAX_SWAP_DELAY_TICKS: u32 = 9;

pub struct HumanLikePilot {
    autopilot: Autopilot,
    rng: Xoshiro256PlusPlus,
    /// What the pilot noticed in each of the last few ticks, oldest first.
    noticed_history: VecDeque<Perception>,
    /// The ship's true position minus the position that the pilot believes it to have.
    position_error: DVec2,
    /// The ticks until swap is pressed, if the pilot has decided to swap.
    pending_swap_ticks: Option<u32>,
}

impl HumanLikePilot {
    pub fn new(seed: u64) -> Self {
        let style = FlyingStyle {
            foresight_seconds: FORESIGHT_SECONDS,
            clearance_ticks: CLEARANCE_TICKS,
            ..FlyingStyle::default()
        };
        Self {
            autopilot: Autopilot::new(style),
            rng: pilot_rng(seed),
            noticed_history: VecDeque::new(),
            position_error: DVec2::ZERO,
            pending_swap_ticks: None,
        }
    }

    /// Returns the run as the pilot believes it to be. The entities, their courses and the flags
    /// are those that it noticed one reaction time ago. The entities are carried forward in
    /// straight lines.
    fn perceive(&mut self, sim: &Sim) -> Perception {
        let mut present = Perception::exact(sim);
        present.snapshot.entities = noticed_entities(&present.snapshot);
        let mut snapshot = present.snapshot.clone();
        self.noticed_history.push_back(present);
        if self.noticed_history.len() > REACTION_TICKS + 1 {
            self.noticed_history.pop_front();
        }

        let age_ticks = (self.noticed_history.len() - 1) as f64;
        let Perception { snapshot: noticed, forecast } = self.noticed_history[0].clone();
        snapshot.entities = noticed.entities;
        snapshot.history = noticed.history;
        for entity in &mut snapshot.entities {
            entity.position += entity.displacement * age_ticks;
        }

        let ship = &mut snapshot.ship;
        ship.position = ShipState::clamp_position(ship.position - self.position_error);
        // A pilot who has decided to swap plans as if the swap had already happened.
        if self.pending_swap_ticks.is_some() {
            ship.team = ship.team.opposite();
            ship.swap_cooldown = full_swap_cooldown(sim.setup());
        }
        Perception { snapshot, forecast }
    }

    /// Corrects some of the error in position, and adds a random amount that grows with `steering`.
    fn update_position_error(&mut self, steering: DVec2) {
        let noise = dvec2(self.rng.random_range(-1.0..1.0), self.rng.random_range(-1.0..1.0));
        let new_error = noise * (steering.abs() * STEERING_ERROR + RESTING_ERROR);
        self.position_error = self.position_error * (1.0 - ERROR_CORRECTION) + new_error;
    }

    /// Returns whether swap is pressed in this tick, a random delay after it was wanted.
    fn delay_swap(&mut self, wants_swap: bool) -> bool {
        if wants_swap {
            self.pending_swap_ticks = Some(self.rng.random_range(0..=MAX_SWAP_DELAY_TICKS));
        }
        let is_due = self.pending_swap_ticks == Some(0);
        self.pending_swap_ticks = self.pending_swap_ticks.and_then(|ticks| ticks.checked_sub(1));
        is_due
    }
}

impl Pilot for HumanLikePilot {
    fn next_input(&mut self, sim: &Sim) -> Input {
        let perceived = self.perceive(sim);
        let intended = self.autopilot.input_for(sim, &perceived);
        self.update_position_error(intended.steer_vector());
        Input { swap: self.delay_swap(intended.swap), ..intended }
    }
}

/// Returns the entities that are on screen, leaving out all but the most urgent enemy shots. They
/// are sorted by id, as in a snapshot.
fn noticed_entities(snapshot: &Snapshot) -> Vec<EntitySnapshot> {
    let ship_position = snapshot.ship.position;
    let on_screen = snapshot.entities.iter().filter(|entity| is_on_screen(entity, ship_position));
    let (mut shots, mut noticed): (Vec<EntitySnapshot>, Vec<EntitySnapshot>) =
        on_screen.partition(|entity| entity.kind.is_enemy_shot());

    let weighted_distance = |shot: &EntitySnapshot| {
        shot.position.z + SIDEWAYS_DISTANCE_WEIGHT * shot.position.xy().distance(ship_position)
    };
    shots.retain(|shot| shot.position.z > 0.0);
    shots.sort_by(|a, b| weighted_distance(a).total_cmp(&weighted_distance(b)));

    noticed.extend(shots.into_iter().take(MAX_TRACKED_SHOTS));
    noticed.sort_by_key(|entity| entity.id);
    noticed
}

/// Returns whether an entity is in the pilot's view. A snapshot does not give the size of an
/// obstacle, a pickup, a thrown wall or a beam, so those always count as being in view.
fn is_on_screen(entity: &EntitySnapshot, ship_position: DVec2) -> bool {
    use EntityKind::{Beam, Obstacle, Pickup, Wall};
    if matches!(entity.kind, Obstacle(_) | Pickup(_) | Wall(_) | Beam(_)) {
        return true;
    }
    let max_offset = TAN_HALF_FOV * (entity.position.z + CAMERA_DISTANCE) + entity.radius;
    (entity.position.xy() - ship_position).abs().cmple(max_offset).all()
}
