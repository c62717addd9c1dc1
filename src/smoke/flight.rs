//! Flies a run while watching its invariants.

use super::Mismatch;
use super::invariants::Invariants;
use crate::pilot::Pilot;
use crate::sim::{Input, Outcome, Setup, Sim, Start};

pub struct Flight {
    pub sim: Sim,
    pub inputs: Vec<Input>,
    /// The invariant that stopped it.
    pub broken: Option<Mismatch>,
}

impl Flight {
    /// Flies until the run ends or breaks an invariant, for `most_ticks` at most.
    pub fn fly(setup: &Setup, pilot: &mut dyn Pilot, most_ticks: usize) -> Self {
        let mut flight = Self { sim: Sim::new(setup.clone()), inputs: Vec::new(), broken: None };
        let mut invariants = Invariants::new(&flight.sim);
        while flight.sim.outcome().is_none()
            && flight.broken.is_none()
            && flight.inputs.len() < most_ticks
        {
            let input = pilot.input(&flight.sim);
            flight.sim.step(input);
            flight.inputs.push(input);
            flight.broken = invariants.check(&flight.sim).err();
        }
        flight
    }

    /// The flights of new ships, each from where the last was lost. A careless pilot is lost early,
    /// and would otherwise never try the rest of a level.
    pub fn relay<'a>(&self, pilot: &'a mut dyn Pilot) -> impl Iterator<Item = Self> + use<'a> {
        let mut next = self.sequel();
        std::iter::from_fn(move || {
            let flight = Self::fly(&next.take()?, pilot, usize::MAX);
            next = flight.sequel();
            Some(flight)
        })
    }

    fn sequel(&self) -> Option<Setup> {
        let (setup, beat) = (self.sim.setup(), self.sim.now().beat);
        let is_lost = self.sim.outcome() == Some(Outcome::Destroyed) && self.broken.is_none();
        let start = Start { beat, ..Start::default() };
        (is_lost && beat < setup.level.last_beat()).then(|| Setup { start, ..setup.clone() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pilot::PilotKind;
    use crate::testing::setup;

    #[test]
    fn a_relay_of_lost_ships_flies_every_tick_of_a_level() {
        let setup = setup(
            "name = 'Sealed'\nlength = 40\nobstacle = [{ beat = 4, width = 24, depth = 700 }]",
        );
        let pilot = &mut *PilotKind::Idle.hire(0);
        let first = Flight::fly(&setup, pilot, usize::MAX);
        let ticks = Vec::from_iter(first.relay(pilot).map(|it| it.inputs.len()));
        assert!(ticks.len() > 3, "{ticks:?}");
        assert_eq!(first.inputs.len() + ticks.iter().sum::<usize>(), 1200);
    }
}
