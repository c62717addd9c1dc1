//! Mixes any number of channels into two.

use std::f32::consts::FRAC_1_SQRT_2;

use symphonia::core::audio::{Channels, Position};

use super::StereoFrame;

const BOTH_SIDES: StereoFrame = [FRAC_1_SQRT_2; 2];
const CENTER: Position = Position::FRONT_CENTER
    .union(Position::REAR_CENTER)
    .union(Position::TOP_CENTER)
    .union(Position::LFE1);
const LEFT: Position = Position::REAR_LEFT
    .union(Position::SIDE_LEFT)
    .union(Position::FRONT_LEFT_CENTER)
    .union(Position::TOP_FRONT_LEFT)
    .union(Position::TOP_REAR_LEFT);

/// Returns how much of each channel goes to the left and to the right.
pub fn channel_gains(channels: &Channels) -> Vec<StereoFrame> {
    let mut gains: Vec<StereoFrame> = match channels {
        _ if channels.count() == 1 => vec![[1.0; 2]],
        Channels::Positioned(positions) if channels.count() > 2 => {
            positions.iter().map(gains_of_speaker).collect()
        }
        // Channels with no stated position are taken for pairs.
        _ => [[1.0, 0.0], [0.0, 1.0]].into_iter().cycle().take(channels.count()).collect(),
    };

    // Unrelated channels add up in power, so this keeps the mix about as loud as one of them.
    let power: f32 = gains.iter().map(|[left, _]| left * left).sum();
    for gain in gains.iter_mut().flatten() {
        *gain /= power.max(1.0).sqrt();
    }
    gains
}

fn gains_of_speaker(position: Position) -> StereoFrame {
    match position {
        Position::FRONT_LEFT => [1.0, 0.0],
        Position::FRONT_RIGHT => [0.0, 1.0],
        _ if CENTER.contains(position) => BOTH_SIDES,
        _ if LEFT.contains(position) => [FRAC_1_SQRT_2, 0.0],
        _ => [0.0, FRAC_1_SQRT_2],
    }
}

/// Replaces the contents of `out` with the mix of `samples`, which are interleaved.
pub fn mix_into(out: &mut Vec<StereoFrame>, samples: &[f32], gains: &[StereoFrame]) {
    out.clear();
    match gains.len() {
        0 => {}
        2 => out.extend_from_slice(samples.as_chunks().0),
        channel_count => out.extend(samples.chunks_exact(channel_count).map(|frame| {
            let mut mix = [0.0; 2];
            for (sample, [left, right]) in frame.iter().zip(gains) {
                mix = [mix[0] + sample * left, mix[1] + sample * right];
            }
            mix
        })),
    }
}
