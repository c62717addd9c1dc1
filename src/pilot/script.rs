//! A pilot that follows a scenario's inputs.

use std::collections::VecDeque;

use super::Pilot;
use crate::content::scenario::{InputTable, Scenario, ScenarioButton};
use crate::sim::{Input, Sim};

pub struct ScriptedPilot {
    coming: VecDeque<InputTable>,
    held: Input,
}

impl ScriptedPilot {
    pub fn new(scenario: &Scenario) -> Self {
        Self {
            coming: scenario.file.input.iter().map(|input| input.value.clone()).collect(),
            held: Input::default(),
        }
    }
}

impl Pilot for ScriptedPilot {
    fn next_input(&mut self, sim: &Sim) -> Input {
        let mut presses = Vec::new();
        while let Some(due) = self
            .coming
            .pop_front_if(|next| sim.setup().level.track.tick_at_beat(next.beat) <= sim.now().tick)
        {
            self.held.steer =
                due.steer.map_or(self.held.steer, |steer| Input::from_steering(steer.into()).steer);
            self.held.fire = due.fire.unwrap_or(self.held.fire);
            presses.extend(due.press);
        }
        let [swap, volley, roll] =
            [ScenarioButton::Swap, ScenarioButton::Volley, ScenarioButton::Roll]
                .map(|press| presses.contains(&press));
        Input { swap, volley, roll, ..self.held }
    }
}
