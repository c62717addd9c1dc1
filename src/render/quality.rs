//! The quality levels, and the resolution at which a scene is drawn.

use glam::UVec2;

/// A set of effects. Each needs slightly different materials.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Quality {
    /// No cast shadows, distortion or anti-aliasing.
    Low,
    /// Cast shadows and distortion, but no anti-aliasing.
    Medium,
    High,
}

impl Quality {
    pub const ALL: [Self; 3] = [Self::Low, Self::Medium, Self::High];

    /// The side of the shadow map in texels, or `None` if shadows are not cast.
    pub(super) fn shadow_map_size(self) -> Option<u32> {
        match self {
            Self::Low => None,
            Self::Medium => Some(320),
            Self::High => Some(448),
        }
    }
}

/// With fewer rows than this, distant threats would be too small to see.
const MIN_ROWS: u32 = 360;
/// The fewest rows when the player has chosen `medium`, so that it is still sharper than `low`.
const MIN_MEDIUM_ROWS: u32 = 540;

/// A quality level, and the resolution to draw it at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RenderSettings {
    pub quality: Quality,
    /// The scene's width and height, as a fraction of the output's.
    pub resolution_scale: f32,
    /// Scaling stops when the scene's shorter side is this many pixels.
    pub(super) min_rows: u32,
}

impl RenderSettings {
    pub(super) const fn new(quality: Quality, resolution_scale: f32) -> Self {
        Self { quality, resolution_scale, min_rows: MIN_ROWS }
    }

    /// The size at which to draw the scene for an output of `output_size`, in pixels.
    pub(super) fn scene_size(self, output_size: UVec2) -> UVec2 {
        let min_scale = self.min_rows as f32 / output_size.min_element() as f32;
        let scale = self.resolution_scale.max(min_scale).min(1.0);
        (output_size.as_vec2() * scale).round().as_uvec2().max(UVec2::ONE)
    }
}

/// The settings that a player gets by choosing a fixed quality.
impl From<Quality> for RenderSettings {
    fn from(quality: Quality) -> Self {
        match quality {
            Quality::Low => Self::new(quality, 0.5),
            Quality::Medium => Self { min_rows: MIN_MEDIUM_ROWS, ..Self::new(quality, 0.75) },
            Quality::High => Self::new(quality, 1.0),
        }
    }
}
