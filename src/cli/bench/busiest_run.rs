//! Chooses the workload for the benchmarks, by letting the autopilot fly every built-in level.

use std::sync::Arc;

use crate::cli::options::CommandContext;
use crate::failure::Failure;
use crate::pilot::{PilotKind, fly_to_end};
use crate::replay::{Recorder, Replay};
use crate::sim::Sim;

/// The autopilot's run of the built-in level that has the most entities on average.
pub struct BusiestRun {
    pub level_id: String,
    pub replay: Arc<Replay>,
    /// The same replay, encoded as a file.
    pub replay_bytes: Vec<u8>,
    /// The tick of the run that has the most entities.
    pub busiest_tick: u32,
    mean_entity_count: f64,
}

impl BusiestRun {
    pub fn find(context: &CommandContext) -> Result<Self, Failure> {
        let mut runs = Vec::new();
        for level_id in context.library.level_ids() {
            runs.push(Self::record(level_id, context)?);
        }
        runs.into_iter()
            .max_by(|a, b| a.mean_entity_count.total_cmp(&b.mean_entity_count))
            .ok_or_else(|| Failure::CannotRun("there are no built-in levels".to_owned()))
    }

    /// Records the autopilot's run of one level, and counts the entities in each tick.
    fn record(level_id: String, context: &CommandContext) -> Result<Self, Failure> {
        let setup = context.load_setup(level_id.as_ref())?;
        let mut sim = Sim::new(setup.clone());
        let pilot_seed = 0;
        let mut autopilot = PilotKind::Auto.create(pilot_seed);
        let mut entity_counts = Vec::new();
        let inputs = fly_to_end(&mut sim, &mut *autopilot, |sim| {
            entity_counts.push(sim.snapshot().entities.len())
        });

        let replay_bytes = Recorder::record_inputs(&setup, &inputs, &context.library)
            .map_err(Failure::CannotRun)?;
        let replay = Replay::read(&replay_bytes, &context.library).map_err(Failure::CheckFailed)?;

        let busiest_tick = (0..entity_counts.len()).max_by_key(|&tick| entity_counts[tick]);
        let total_entity_count: usize = entity_counts.iter().sum();
        Ok(Self {
            level_id,
            replay: Arc::new(replay),
            replay_bytes,
            busiest_tick: busiest_tick.unwrap_or(0) as u32,
            mean_entity_count: total_entity_count as f64 / entity_counts.len() as f64,
        })
    }
}
