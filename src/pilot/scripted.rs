//! Pilots that play back inputs: those that are written in a scenario file, or those of a run.

use std::collections::VecDeque;

use super::Pilot;
use crate::content::scenario::{InputTable, Scenario, ScenarioButton};
use crate::sim::{Input, Sim};

pub struct ScriptedPilot {
    /// The scenario's inputs that have not been sent yet, earliest first.
    pending: VecDeque<InputTable>,
    /// The steering and the fire button, which are held until a later input changes them.
    held: Input,
}

impl ScriptedPilot {
    pub fn new(scenario: &Scenario) -> Self {
        Self {
            pending: scenario.file.input.iter().map(|input| input.value.clone()).collect(),
            held: Input::default(),
        }
    }
}

impl Pilot for ScriptedPilot {
    fn next_input(&mut self, sim: &Sim) -> Input {
        let track = &sim.setup().level.track;
        let is_due = |input: &mut InputTable| track.tick_at_beat(input.beat) <= sim.now().tick;

        let mut pressed = Vec::new();
        while let Some(input) = self.pending.pop_front_if(is_due) {
            if let Some(steer) = input.steer {
                self.held.steer = Input::from_steering(steer.into()).steer;
            }
            if let Some(fire) = input.fire {
                self.held.fire = fire;
            }
            pressed.extend(input.press);
        }
        Input {
            swap: pressed.contains(&ScenarioButton::Swap),
            volley: pressed.contains(&ScenarioButton::Volley),
            roll: pressed.contains(&ScenarioButton::Roll),
            ..self.held
        }
    }
}

/// Sends one input for each tick, and touches nothing once they have run out.
pub struct RecordedPilot<'a>(pub std::slice::Iter<'a, Input>);

impl Pilot for RecordedPilot<'_> {
    fn next_input(&mut self, _: &Sim) -> Input {
        self.0.next().copied().unwrap_or_default()
    }
}
