//! What a pilot knows of the run in one tick.

use crate::sim::{Forecast, Sim, Snapshot};

/// The state of a run, and where its entities are going. The forecast is only ever asked about the
/// entities in the snapshot, so a pilot cannot foresee one that it has not noticed.
#[derive(Clone)]
pub struct Perception {
    pub snapshot: Snapshot,
    pub forecast: Forecast,
}

impl Perception {
    /// Returns the perception of a pilot that notices everything at once.
    pub fn exact(sim: &Sim) -> Self {
        Self { snapshot: sim.snapshot(), forecast: sim.forecast() }
    }
}
