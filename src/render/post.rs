//! Post-processing: bloom, and then one composite pass with every other full-screen effect.

use super::distortion;
use super::frame_context::FrameContext;
use super::gpu::Surface;
use super::render_target::RenderTarget;
use super::shader::{DrawUniforms, Pass};
use crate::content::effects::param;

/// On the way back up the bloom chain, this much of each level is the wider glow from the one
/// below.
const WIDE_GLOW_OPACITY: f32 = 0.62;

/// Queues the finished frame. It goes to `destination` if the scene is drawn at full resolution,
/// and otherwise to the composite target. `samples` gets a small copy for the flash limiter.
pub fn draw(context: &FrameContext<'_>, destination: Surface, samples: &RenderTarget) {
    let targets = context.targets;
    if context.scene.look.read(param::BLOOM_STRENGTH) > 0.0 {
        draw_bloom(context);
    }

    Surface::from(samples).bind();
    context.fullscreen_pass(Pass::Composite, &targets.scene.texture, DrawUniforms::default());

    targets.composite.as_ref().map_or(destination, Surface::from).bind();
    draw_composite(context);
}

fn draw_bloom(context: &FrameContext<'_>) {
    let targets = context.targets;
    let chain = &targets.bloom_chain;
    let blur = |source: &RenderTarget, target: &RenderTarget, draw: DrawUniforms| {
        Surface::from(target).bind();
        context.fullscreen_pass(Pass::Bloom, &source.texture, draw);
    };

    let bright_pass = DrawUniforms { is_bright_pass: true, ..DrawUniforms::default() };
    blur(&targets.scene, &chain[0], bright_pass);
    for levels in chain.windows(2) {
        blur(&levels[0], &levels[1], DrawUniforms::default());
    }
    let mixing = DrawUniforms { opacity: WIDE_GLOW_OPACITY, ..DrawUniforms::default() };
    for levels in chain.windows(2).rev() {
        blur(&levels[1], &levels[0], mixing);
    }
}

/// The distorting material costs more. So the frame is drawn without distortion first, and only the
/// regions that move are drawn again with it.
fn draw_composite(context: &FrameContext<'_>) {
    let scene = context.scene;
    let source = &context.targets.scene.texture;
    let can_distort = Pass::DistortedComposite.is_used_at(context.quality);
    let is_all_distorted = can_distort && distortion::covers_the_frame(&scene.look);

    let pass = if is_all_distorted { Pass::DistortedComposite } else { Pass::Composite };
    context.fullscreen_pass(pass, source, DrawUniforms::default());
    if can_distort && !is_all_distorted {
        context.use_material(Pass::DistortedComposite);
        distortion::draw_shock_wave_region(scene, source);
        distortion::draw_haze_regions(scene, source);
    }
}
