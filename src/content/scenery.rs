//! Scenery: the decorative models beside the track, and where each one is at a given beat.

use glam::DVec2;

use super::format::Pulse;
use super::{Motion, Placed};

/// The definition of a decorative model, which nothing collides with.
#[derive(Debug, PartialEq)]
pub struct SceneryDef {
    /// An index into [`super::Level::models`].
    pub model: usize,
    pub scale: f64,
    /// How far the model's top is above its base, before it is scaled.
    pub model_height: f64,
    /// The rate of rotation about the model's vertical axis, in radians per beat.
    pub spin: f64,
    pub motion: Motion,
    pub pulse: Option<Pulse>,
    /// Whether the model stands on the ground below the track, and not on the track's own floor.
    pub grounded: bool,
    /// An index into [`super::Level::presets`], or `None` if the model keeps its own presets.
    pub preset: Option<usize>,
    /// An index into [`super::Level::palettes`].
    pub palette: usize,
}

/// The transform of a piece of scenery at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SceneryPose {
    /// The position of the model's origin. For grounded scenery, y is measured from the ground.
    pub base: DVec2,
    /// The rotation about the vertical axis, in radians. A mirrored model is flipped before it.
    pub yaw: f64,
    pub scale: f64,
}

impl Placed<SceneryDef> {
    /// Returns the scenery's pose at the given beat of the level.
    pub fn pose_at(&self, beat: f64) -> SceneryPose {
        let elapsed_beats = beat - self.placement.beat;
        let swell = self.pulse.as_ref().map_or(1.0, |pulse| pulse.scale_at(elapsed_beats));
        SceneryPose {
            base: self.placement.position_at(&self.motion, beat),
            yaw: self.placement.angle_at(&self.motion, self.spin, beat),
            scale: self.scale * swell,
        }
    }
}
