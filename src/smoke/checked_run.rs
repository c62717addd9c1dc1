//! Flies a run while watching its invariants.

use super::Mismatch;
use super::invariants::Invariants;
use crate::pilot::Pilot;
use crate::sim::{Input, Outcome, RunSetup, Sim, StartPoint};

pub struct CheckedRun {
    pub sim: Sim,
    pub inputs: Vec<Input>,
    /// The invariant that stopped it.
    pub violation: Option<Mismatch>,
}

impl CheckedRun {
    /// Flies until the run ends or breaks an invariant, for `most_ticks` at most.
    pub fn fly(setup: &RunSetup, pilot: &mut dyn Pilot, most_ticks: usize) -> Self {
        let mut flight = Self { sim: Sim::new(setup.clone()), inputs: Vec::new(), violation: None };
        let mut invariants = Invariants::new(&flight.sim);
        while flight.sim.outcome().is_none()
            && flight.violation.is_none()
            && flight.inputs.len() < most_ticks
        {
            let input = pilot.next_input(&flight.sim);
            flight.sim.step(input);
            flight.inputs.push(input);
            flight.violation = invariants.check(&flight.sim).err();
        }
        flight
    }

    /// The flights of new ships, each from where the last was lost. A careless pilot is lost early,
    /// and would otherwise never try the rest of a level.
    pub fn respawned_runs<'a>(
        &self,
        pilot: &'a mut dyn Pilot,
    ) -> impl Iterator<Item = Self> + use<'a> {
        let mut next = self.respawn_setup();
        std::iter::from_fn(move || {
            let flight = Self::fly(&next.take()?, pilot, usize::MAX);
            next = flight.respawn_setup();
            Some(flight)
        })
    }

    fn respawn_setup(&self) -> Option<RunSetup> {
        let (setup, beat) = (self.sim.setup(), self.sim.now().beat);
        let is_lost = self.sim.outcome() == Some(Outcome::Destroyed) && self.violation.is_none();
        let start = StartPoint { beat, ..StartPoint::default() };
        (is_lost && beat < setup.level.last_beat()).then(|| RunSetup { start, ..setup.clone() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pilot::PilotKind;
    use crate::testing::setup_for_level;

    #[test]
    fn a_relay_of_lost_ships_flies_every_tick_of_a_level() {
        let setup = setup_for_level(
            "name = 'Sealed'\nlength = 40\nobstacle = [{ beat = 4, width = 24, depth = 700 }]",
        );
        let pilot = &mut *PilotKind::Idle.create(0);
        let first = CheckedRun::fly(&setup, pilot, usize::MAX);
        let ticks = Vec::from_iter(first.respawned_runs(pilot).map(|it| it.inputs.len()));
        assert!(ticks.len() > 3, "{ticks:?}");
        assert_eq!(first.inputs.len() + ticks.iter().sum::<usize>(), 1200);
    }
}
