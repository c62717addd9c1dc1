//! From the drawn scene to the output: bloom, then a composite at the scene's own size.

use glam::Mat4;
use macroquad::texture::FilterMode;

use super::shader::Pass;
use super::targets::{aim, flush, send_queued};
use super::{Frame, Output, Painter, Quality, distortion, quads};

/// How much of a level of the bloom's chain is the wider glow from the level below.
const WIDE_GLOW: f32 = 0.62;

/// `samples` gets the frame as it is before `gain` dims it.
pub fn draw(painter: &mut Painter<'_>, frame: Frame<'_>, samples: &Output, gain: f32) {
    let targets = painter.targets;
    if painter.look.number("bloom_strength") > 0.0 {
        draw_bloom(painter);
    }
    samples.aim(Mat4::IDENTITY);
    painter.filter(Pass::Composite, &targets.scene.texture, 1.0);
    painter.look.set_number("global_gain", gain);
    match &targets.composite {
        Some(small) => {
            aim(small, Mat4::IDENTITY);
            draw_composite(painter, frame.quality);
            frame.output.aim_at_share(frame.share);
            // At exactly twice the size every texel is a clean square, and costs a third as much to read.
            let is_doubled = small.texture.size() * 2.0 == frame.output.size().as_vec2();
            small.texture.set_filter(if is_doubled {
                FilterMode::Nearest
            } else {
                FilterMode::Linear
            });
            painter.begin(Pass::Copy);
            quads::cover(Some(&small.texture), 0.0);
        }
        None => {
            frame.output.aim_at_share(frame.share);
            draw_composite(painter, frame.quality);
        }
    }
    flush();
}

fn draw_bloom(painter: &mut Painter<'_>) {
    let targets = painter.targets;
    aim(&targets.bloom[0], Mat4::IDENTITY);
    painter.filter(Pass::Bloom, &targets.scene.texture, 1.0);
    painter.look.set_number("bloom_threshold", -1.0);
    for pair in targets.bloom.windows(2) {
        aim(&pair[1], Mat4::IDENTITY);
        painter.filter(Pass::Bloom, &pair[0].texture, 1.0);
    }
    for pair in targets.bloom.windows(2).rev() {
        aim(&pair[0], Mat4::IDENTITY);
        painter.filter(Pass::Bloom, &pair[1].texture, WIDE_GLOW);
    }
    aim(&targets.glow, Mat4::IDENTITY);
    painter.filter(Pass::Copy, &targets.bloom[0].texture, 1.0);
}

/// Most of the frame reads whole texels, at under half the cost of filtered reads without a GPU.
/// Only the parts that shimmer are drawn over it with filtered ones.
fn draw_composite(painter: &mut Painter<'_>, quality: Quality) {
    let (scene, look) = (&painter.targets.scene.texture, &painter.look);
    let (calm, shimmering) = match quality {
        Quality::Low => (Pass::Composite, None),
        Quality::Medium => (Pass::Composite, Some(Pass::CompositeDistorted)),
        Quality::High => (Pass::CompositeSmoothed, Some(Pass::CompositeSmoothedDistorted)),
    };
    if let Some(shimmering) = shimmering.filter(|_| distortion::is_everywhere(look)) {
        painter.begin(shimmering);
        return quads::cover(Some(scene), 0.0);
    }
    // Smoothing would be lost on edges that a shock wave or a strong aberration tears apart.
    let is_jolted = shimmering.is_some() && distortion::parts_colors(look);
    scene.set_filter(FilterMode::Nearest);
    painter.begin(if is_jolted { Pass::CompositeDistorted } else { calm });
    quads::cover(Some(scene), 0.0);
    if shimmering.is_some() && !is_jolted {
        painter.begin(Pass::CompositeDistorted);
        distortion::cover_shock(look, scene);
    }
    // A texture's filter counts when the draw is sent, not when it is queued.
    send_queued();
    scene.set_filter(FilterMode::Linear);
    if let Some(shimmering) = shimmering {
        painter.begin(shimmering);
        distortion::cover_shimmer(look, scene);
    }
}
