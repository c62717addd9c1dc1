//! Plays a run while checking its invariants after every tick.

use super::Mismatch;
use super::hits::Hit;
use super::invariants::InvariantChecker;
use crate::pilot::Pilot;
use crate::sim::{Input, Outcome, RunSetup, Sim, StartPoint};

/// A run that has been played until it ended, broke an invariant or reached its tick limit.
pub struct CheckedRun {
    /// The simulation, as it stood when the run stopped.
    pub sim: Sim,
    /// The pilot's input in each tick.
    pub inputs: Vec<Input>,
    pub hits: Vec<Hit>,
    /// The broken invariant that stopped the run, if one did.
    pub violation: Option<Mismatch>,
}

impl CheckedRun {
    /// Lets `pilot` fly until the run ends or breaks an invariant, for at most `max_ticks`.
    pub fn fly(setup: &RunSetup, pilot: &mut dyn Pilot, max_ticks: usize) -> Self {
        let mut sim = Sim::new(setup.clone());
        let mut checker = InvariantChecker::new(&sim);
        let mut inputs = Vec::new();
        let mut hits = Vec::new();
        let mut violation = None;
        while sim.outcome().is_none() && violation.is_none() && inputs.len() < max_ticks {
            let input = pilot.next_input(&sim);
            sim.step(input);
            inputs.push(input);
            hits.extend(Hit::in_last_tick(&sim));
            violation = checker.check(&sim).err();
        }
        Self { sim, inputs, hits, violation }
    }

    /// The runs that follow this one, each with a new ship from the beat at which the previous ship
    /// was destroyed. A careless pilot is destroyed early, and would otherwise never test the rest
    /// of the level.
    pub fn respawned_runs<'a>(
        &self,
        pilot: &'a mut dyn Pilot,
    ) -> impl Iterator<Item = Self> + use<'a> {
        let mut next_setup = self.respawn_setup();
        std::iter::from_fn(move || {
            let run = Self::fly(&next_setup.take()?, pilot, usize::MAX);
            next_setup = run.respawn_setup();
            Some(run)
        })
    }

    /// The setup for a new ship, if this one was destroyed before the level's end and no invariant
    /// was broken.
    fn respawn_setup(&self) -> Option<RunSetup> {
        let setup = self.sim.setup();
        let beat = self.sim.now().beat;
        let should_respawn = self.sim.outcome() == Some(Outcome::Destroyed)
            && self.violation.is_none()
            && beat < setup.level.last_beat();
        let start = StartPoint { beat, ..StartPoint::default() };
        should_respawn.then(|| RunSetup { start, ..setup.clone() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pilot::PilotKind;
    use crate::testing::setup_for_level;

    #[test]
    fn respawned_runs_cover_every_tick_of_an_impassable_level() {
        let setup = setup_for_level(
            "name = 'Sealed'\nlength = 40\nobstacle = [{ beat = 4, width = 24, depth = 700 }]",
        );
        let pilot = &mut *PilotKind::Idle.create(0);
        let first_run = CheckedRun::fly(&setup, pilot, usize::MAX);
        let respawned_ticks: Vec<usize> =
            first_run.respawned_runs(pilot).map(|run| run.inputs.len()).collect();
        assert!(respawned_ticks.len() > 3, "{respawned_ticks:?}");
        // Forty beats at the default 120 bpm are 20 seconds, or 1,200 ticks.
        assert_eq!(first_run.inputs.len() + respawned_ticks.iter().sum::<usize>(), 1200);
    }
}
