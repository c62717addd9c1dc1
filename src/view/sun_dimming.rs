//! Dims the sun while flyers are about. They come in high, across its disc, where an ember craft
//! would be yellow on yellow.

use super::scene::Scene;
use super::{SECONDS_PER_TICK, View, smoothstep};

/// The sun loses this fraction of its light.
const DIMMING: f32 = 0.38;
/// It dims quickly, and recovers slowly enough not to pulse from one wave to the next.
const DIM_SECONDS: f32 = 0.6;
const RECOVER_SECONDS: f32 = 5.0;

impl View {
    fn has_flyers(&self) -> bool {
        self.entity_animations.values().any(|animation| animation.attitude.is_some())
    }

    /// Advances by one tick.
    pub(super) fn update_sun_dimming(&mut self) {
        let rate = if self.has_flyers() { 1.0 / DIM_SECONDS } else { -1.0 / RECOVER_SECONDS };
        self.sun_dimming = (self.sun_dimming + rate * SECONDS_PER_TICK as f32).clamp(0.0, 1.0);
    }

    pub(super) fn dim_sun(&self, scene: &mut Scene) {
        if self.sun_dimming > 0.0 {
            scene.dim_sun(DIMMING * smoothstep(0.0, 1.0, self.sun_dimming));
        }
    }
}
