//! From the drawn scene to the output: bloom, then one composite pass.

use glam::Mat4;

use super::shader::Pass;
use super::targets::{aim, flush};
use super::{Frame, Output, Painter, Quality};

/// `samples` gets the frame as it is before `gain` dims it.
pub fn draw(painter: &mut Painter<'_>, frame: Frame<'_>, samples: &Output, gain: f32) {
    let targets = painter.targets;
    if painter.look.number("bloom_strength") > 0.0 {
        aim(&targets.bloom[0], Mat4::IDENTITY);
        painter.filter(Pass::BloomFirst, &targets.scene.texture, 1.0);
        for pair in targets.bloom.windows(2) {
            aim(&pair[1], Mat4::IDENTITY);
            painter.filter(Pass::BloomDown, &pair[0].texture, 1.0);
        }
        for pair in targets.bloom.windows(2).rev() {
            aim(&pair[0], Mat4::IDENTITY);
            painter.filter(Pass::BloomUp, &pair[1].texture, 1.0);
        }
    }
    samples.aim(Mat4::IDENTITY);
    painter.filter(Pass::CompositeLow, &targets.scene.texture, 1.0);
    painter.look.set_number("global_gain", gain);
    let composite = match frame.quality {
        Quality::Low => Pass::CompositeLow,
        Quality::Medium => Pass::CompositeMedium,
        Quality::High => Pass::CompositeHigh,
    };
    frame.output.aim(Mat4::IDENTITY);
    painter.filter(composite, &targets.scene.texture, frame.share);
    flush();
}
