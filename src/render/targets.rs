//! Creates the render targets that the passes of a frame draw into.

use glam::UVec2;
use macroquad::texture::FilterMode;

use super::RenderSettings;
use super::render_target::{RenderTarget, new_color_target, new_depth_target};

/// The bloom chain starts at half the scene's size if the scene is no more than this many pixels
/// high. For a taller scene it starts at a quarter.
const MAX_HEIGHT_FOR_HALF_SIZE_BLOOM: u32 = 300;
/// A level of the bloom chain is halved again only if it is at least this many pixels high. Ending
/// at about the same size makes the glow equally wide at any resolution.
const MIN_BLOOM_HEIGHT_TO_HALVE: u32 = 36;

/// The targets for one size of output and one set of render settings.
pub struct RenderTargets {
    output_size: UVec2,
    settings: RenderSettings,
    /// The scene before post-processing. Its alpha is 1 on solid objects and 0 on the background,
    /// which tells the composite pass where there are edges to anti-alias.
    pub scene: RenderTarget,
    /// The shadow map, or `None` at a quality that casts no shadows.
    pub shadow_map: Option<RenderTarget>,
    /// The finished frame before it is scaled up to the output. It is `None` if the scene is drawn
    /// at full resolution, because the frame can then go straight to the output.
    pub composite: Option<RenderTarget>,
    /// A half-size copy of the scene so far, which glass refracts.
    pub backdrop: RenderTarget,
    /// The levels of the bloom chain, each half the size of the one before. The first ends up with
    /// the finished bloom.
    pub bloom_chain: Vec<RenderTarget>,
}

impl RenderTargets {
    pub fn new(output_size: UVec2, settings: RenderSettings) -> Self {
        let size = settings.scene_size(output_size);
        // At exactly twice the size, each texel becomes a clean square and needs no filtering.
        let upscale_filter =
            if size * 2 == output_size { FilterMode::Nearest } else { FilterMode::Linear };
        let shadow_map_size = settings.quality.shadow_map_size();

        Self {
            output_size,
            settings,
            scene: new_scene_target(size),
            shadow_map: shadow_map_size.map(|side| new_depth_target(UVec2::splat(side))),
            composite: (size != output_size).then(|| new_color_target(size, upscale_filter)),
            backdrop: new_color_target(size / 2, FilterMode::Linear),
            bloom_chain: bloom_chain_sizes(size)
                .map(|size| new_color_target(size, FilterMode::Linear))
                .collect(),
        }
    }

    /// Whether these targets were made for that size and those settings.
    pub fn matches(&self, output_size: UVec2, settings: RenderSettings) -> bool {
        self.output_size == output_size && self.settings == settings
    }
}

fn bloom_chain_sizes(scene_size: UVec2) -> impl Iterator<Item = UVec2> {
    let first_divisor = if scene_size.y <= MAX_HEIGHT_FOR_HALF_SIZE_BLOOM { 2 } else { 4 };
    std::iter::successors(Some(scene_size / first_divisor), |size| {
        (size.y >= MIN_BLOOM_HEIGHT_TO_HALVE).then(|| *size / 2)
    })
}

/// The composite reads this five times for each pixel, at whole texels, so it needs no filtering.
fn new_scene_target(size: UVec2) -> RenderTarget {
    let target = new_depth_target(size);
    target.texture.set_filter(FilterMode::Nearest);
    target
}
