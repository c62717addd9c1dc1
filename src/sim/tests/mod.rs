//! The rules, tried on small levels. At their 120 beats a minute a beat is 30 ticks, and the ship
//! starts at x 0, y 3 on ice.

mod bosses;
mod collisions;
mod determinism;
mod flight;
mod guns;
mod scoring;
mod teams;
mod weapons;

use glam::dvec2;

use super::*;
use crate::content::tuning::seconds_to_ticks;
use crate::testing::{builtin_library, seeded_config, setup_for_level};

const IDLE: Input = Input { steer: [0, 0], fire: false, swap: false, volley: false, roll: false };
const FIRE: Input = Input { fire: true, ..IDLE };
const SWAP: Input = Input { swap: true, ..IDLE };
const VOLLEY: Input = Input { volley: true, ..IDLE };
const ROLL: Input = Input { roll: true, ..IDLE };

fn tuning() -> Arc<Tuning> {
    builtin_library().tuning.clone()
}

/// A level of 32 beats that holds `things`.
fn level(things: &str) -> RunSetup {
    setup_for_level(&format!("name = 'Test'\nlength = 32\n{things}"))
}

fn start(things: &str) -> Sim {
    Sim::new(level(things))
}

impl Sim {
    /// Holds `input` for `ticks`, and returns what happened.
    fn hold(&mut self, input: Input, ticks: u32) -> Vec<Event> {
        let step = |_| {
            self.step(input);
            self.events.clone()
        };
        (0..ticks).flat_map(step).collect()
    }

    fn hold_until(&mut self, input: Input, beat: f64) -> Vec<Event> {
        self.hold(input, self.setup.level.track.tick_at_beat(beat) - self.now.tick)
    }

    /// Holds `input` until the first event that `is_wanted`, and returns that.
    fn hold_for(&mut self, input: Input, is_wanted: impl Fn(&Event) -> bool) -> Option<Event> {
        while self.outcome.is_none() {
            self.step(input);
            if let Some(event) = self.events.iter().find(|event| is_wanted(event)) {
                return Some(*event);
            }
        }
        None
    }

    fn finish(mut self, input: Input) -> RunReport {
        self.hold_for(input, |_| false);
        self.report()
    }
}

fn is_hit(event: &Event) -> bool {
    matches!(event, Event::ShipHit { .. })
}
