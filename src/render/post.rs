//! From the drawn scene to the output: bloom, then a composite at the scene's own size.

use glam::Mat4;
use macroquad::texture::FilterMode;

use super::shader::Pass;
use super::targets::{bind_target, flush, send_queued};
use super::{DrawOptions, FrameContext, Output, Quality, distortion, quads};

/// How much of a level of the bloom's chain is the wider glow from the level below.
const WIDE_GLOW: f32 = 0.62;

/// `samples` gets the frame as it is before `gain` dims it.
pub fn draw(painter: &mut FrameContext<'_>, frame: DrawOptions<'_>, samples: &Output, gain: f32) {
    let targets = painter.targets;
    if painter.look.number("bloom_strength") > 0.0 {
        draw_bloom(painter);
    }
    samples.bind(Mat4::IDENTITY);
    painter.fullscreen_pass(Pass::Composite, &targets.scene.texture, 1.0);
    painter.look.set_number("global_gain", gain);
    match &targets.composite {
        Some(small) => {
            bind_target(small, Mat4::IDENTITY);
            draw_composite(painter, frame.quality);
            frame.output.aim_at_share(frame.width_fraction);
            // At exactly twice the size every texel is a clean square, and costs a third as much to read.
            let is_doubled = small.texture.size() * 2.0 == frame.output.size().as_vec2();
            small.texture.set_filter(if is_doubled {
                FilterMode::Nearest
            } else {
                FilterMode::Linear
            });
            painter.use_material(Pass::Copy);
            quads::draw_fullscreen(Some(&small.texture), 0.0);
        }
        None => {
            frame.output.aim_at_share(frame.width_fraction);
            draw_composite(painter, frame.quality);
        }
    }
    flush();
}

fn draw_bloom(painter: &mut FrameContext<'_>) {
    let targets = painter.targets;
    bind_target(&targets.bloom[0], Mat4::IDENTITY);
    painter.fullscreen_pass(Pass::Bloom, &targets.scene.texture, 1.0);
    painter.look.set_number("bloom_threshold", -1.0);
    for pair in targets.bloom.windows(2) {
        bind_target(&pair[1], Mat4::IDENTITY);
        painter.fullscreen_pass(Pass::Bloom, &pair[0].texture, 1.0);
    }
    for pair in targets.bloom.windows(2).rev() {
        bind_target(&pair[0], Mat4::IDENTITY);
        painter.fullscreen_pass(Pass::Bloom, &pair[1].texture, WIDE_GLOW);
    }
    bind_target(&targets.glow, Mat4::IDENTITY);
    painter.fullscreen_pass(Pass::Copy, &targets.bloom[0].texture, 1.0);
}

/// Most of the frame reads whole texels, at under half the cost of filtered reads without a GPU.
/// Only the parts that shimmer are drawn over it with filtered ones.
fn draw_composite(painter: &mut FrameContext<'_>, quality: Quality) {
    let (scene, look) = (&painter.targets.scene.texture, &painter.look);
    let (calm, shimmering) = match quality {
        Quality::Low => (Pass::Composite, None),
        Quality::Medium => (Pass::Composite, Some(Pass::CompositeDistorted)),
        Quality::High => (Pass::CompositeSmoothed, Some(Pass::CompositeSmoothedDistorted)),
    };
    if let Some(shimmering) = shimmering.filter(|_| distortion::is_everywhere(look)) {
        painter.use_material(shimmering);
        return quads::draw_fullscreen(Some(scene), 0.0);
    }
    // Smoothing would be lost on edges that a shock wave or a strong aberration tears apart.
    let is_jolted = shimmering.is_some() && distortion::has_strong_aberration(look);
    scene.set_filter(FilterMode::Nearest);
    painter.use_material(if is_jolted { Pass::CompositeDistorted } else { calm });
    quads::draw_fullscreen(Some(scene), 0.0);
    if shimmering.is_some() && !is_jolted {
        painter.use_material(Pass::CompositeDistorted);
        distortion::draw_shock_wave_region(look, scene);
    }
    // A texture's filter counts when the draw is sent, not when it is queued.
    send_queued();
    scene.set_filter(FilterMode::Linear);
    if let Some(shimmering) = shimmering {
        painter.use_material(shimmering);
        distortion::draw_haze_regions(look, scene);
    }
}
