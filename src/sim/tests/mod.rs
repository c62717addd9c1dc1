//! Tests of the rules, on small levels that are written inline.
//!
//! Unless a level says otherwise it runs at 120 beats a minute, so a beat is 30 ticks. The ship
//! starts at x 0, y 3, on the ice team, with three shields.

mod bosses;
mod collisions;
mod determinism;
mod enemy_weapons;
mod flight;
mod lessons;
mod moving_things;
mod quick_kill;
mod scoring;
mod ship_weapons;
mod ships;
mod teams;

use std::sync::Arc;

use glam::{DVec2, dvec2};

use super::*;
use crate::content::format::Team;
use crate::content::tuning::{Difficulty, Tuning, seconds_to_ticks};
use crate::testing::{builtin_library, seeded_config, setup_for_level, sim_for_level};

const IDLE: Input = Input { steer: [0, 0], fire: false, swap: false, volley: false, roll: false };
const FIRE: Input = Input { fire: true, ..IDLE };
const SWAP: Input = Input { swap: true, ..IDLE };
const VOLLEY: Input = Input { volley: true, ..IDLE };
const ROLL: Input = Input { roll: true, ..IDLE };

/// Returns an input that only steers. Each axis runs from -1 to 1.
fn steer(right: f64, up: f64) -> Input {
    Input::from_steering(dvec2(right, up))
}

fn builtin_tuning() -> Arc<Tuning> {
    builtin_library().rules_of_format(1).tuning.clone()
}

/// Returns the setup for a level of 32 beats. `level_body` is the rest of the level's TOML.
fn setup_with(level_body: &str) -> RunSetup {
    setup_for_level(&format!("name = 'Test'\nlength = 32\n{level_body}"))
}

/// Starts a run of the level that [`setup_with`] makes.
fn sim_with(level_body: &str) -> Sim {
    Sim::new(setup_with(level_body))
}

impl Sim {
    /// Steps `tick_count` times with the same input, and returns the events of all those ticks.
    fn run_ticks(&mut self, input: Input, tick_count: u32) -> Vec<Event> {
        let mut events = Vec::new();
        for _ in 0..tick_count {
            self.step(input);
            events.extend_from_slice(self.events());
        }
        events
    }

    /// Steps with the same input until `beat`, and returns the events on the way.
    fn run_to_beat(&mut self, input: Input, beat: f64) -> Vec<Event> {
        self.run_ticks(input, self.setup.level.track.tick_at_beat(beat) - self.now().tick)
    }

    /// Steps with the same input until an event matches, and returns it. It returns `None` if the
    /// run ends first.
    fn run_to_event(&mut self, input: Input, is_match: impl Fn(&Event) -> bool) -> Option<Event> {
        while self.outcome.is_none() {
            self.step(input);
            if let Some(event) = self.events.iter().find(|event| is_match(event)) {
                return Some(*event);
            }
        }
        None
    }

    /// Steps with the same input until the run ends, and returns its report.
    fn run_to_end(mut self, input: Input) -> RunReport {
        while self.outcome.is_none() {
            self.step(input);
        }
        self.report()
    }
}

fn is_ship_hit(event: &Event) -> bool {
    matches!(event, Event::ShipHit { .. })
}

fn is_destroyed(event: &Event) -> bool {
    matches!(event, Event::Destroyed { .. })
}
