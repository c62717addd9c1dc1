//! The textures that the passes of a frame draw into.

use glam::UVec2;
use macroquad::texture::{FilterMode, RenderTarget};

use super::RenderSettings;
use super::gpu::{new_color_target, new_depth_target, with_backend};

/// In a scene with more rows than this, bloom starts at a quarter of the size, and otherwise at half.
const QUARTER_SIZE_BLOOM_ROWS: u32 = 300;
/// The bloom chain ends with its first level of fewer rows than this. Ending at about the same size
/// makes the glow equally wide at any resolution.
const LAST_BLOOM_ROWS: u32 = 36;

pub struct RenderTargets {
    output_size: UVec2,
    settings: RenderSettings,
    /// The scene before post-processing. Its alpha is 1 on solids, whose edges need anti-aliasing.
    pub scene: RenderTarget,
    /// The shadow map, at qualities that cast shadows.
    pub shadows: Option<RenderTarget>,
    /// The finished frame, when it is smaller than the output and has yet to be scaled up.
    pub composite: Option<RenderTarget>,
    /// A half-size copy of the scene so far, which glass refracts.
    pub backdrop: RenderTarget,
    /// The levels of the bloom chain, each half the size of the one before.
    pub bloom_chain: Vec<RenderTarget>,
    /// The finished bloom, enlarged so that the composite can read it without filtering.
    pub bloom: RenderTarget,
}

impl RenderTargets {
    pub fn new(output_size: UVec2, settings: RenderSettings) -> Self {
        let size = settings.scene_size(output_size);
        let first_bloom_size = if size.y > QUARTER_SIZE_BLOOM_ROWS { size / 4 } else { size / 2 };
        let bloom_sizes = std::iter::successors(Some(first_bloom_size), |size| {
            (size.y >= LAST_BLOOM_ROWS).then(|| *size / 2)
        });
        // Scaled to exactly twice its size, every texel is a clean square and needs no filtering.
        let upscale_filter =
            if size * 2 == output_size { FilterMode::Nearest } else { FilterMode::Linear };
        let shadow_map_size = settings.quality.shadow_map_size();

        Self {
            output_size,
            settings,
            scene: new_scene_target(size),
            shadows: shadow_map_size.map(|side| new_depth_target(UVec2::splat(side))),
            composite: (size != output_size).then(|| new_color_target(size, upscale_filter)),
            backdrop: new_color_target(size / 2, FilterMode::Linear),
            bloom_chain: bloom_sizes
                .map(|size| new_color_target(size, FilterMode::Linear))
                .collect(),
            bloom: new_color_target(size / 2, FilterMode::Nearest),
        }
    }

    /// Whether these targets were made for that size and those settings.
    pub fn matches(&self, output_size: UVec2, settings: RenderSettings) -> bool {
        self.output_size == output_size && self.settings == settings
    }
}

/// Some passes read the scene with filtering and others without, which is much cheaper on a software
/// renderer. A texture's filter cannot change between the draw calls of one flush, so the scene is
/// filtered when it is minified and not when it is magnified. Passes into smaller targets then get
/// filtering by themselves, and the composite chooses with a level-of-detail bias.
fn new_scene_target(size: UVec2) -> RenderTarget {
    let target = new_depth_target(size);
    let texture = target.texture.raw_miniquad_id();
    with_backend(|backend| backend.texture_set_mag_filter(texture, FilterMode::Nearest));
    target
}
