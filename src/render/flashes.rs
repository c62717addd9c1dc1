//! Holds the flash limit of WCAG 2.3.1, whatever a level asks for, by dimming the frame.
//!
//! A flash is a rise and a fall of 0.1 in relative luminance. In no window a third of the frame wide
//! and high may more than a quarter of the pixels flash together more than three times a second. This
//! watches a sample of each frame's pixels as they would be undimmed, and acts after two and a half flashes.

use glam::UVec2;
use image::RgbImage;

pub const SAMPLES: UVec2 = UVec2::new(96, 54);
/// A change of this much is half a flash.
const SWING: f32 = 0.1;
/// A pixel is restless after this many swings within this many seconds.
const SWINGS: usize = 5;
const RESTLESS_SECONDS: f64 = 0.9;
/// Swings in the same direction and this close in time are together.
const TOGETHER_SECONDS: f64 = 0.045;
const MOST_SHARE: f32 = 0.22;
/// What the frame's colours can be multiplied by. At the last, even white has a luminance under 0.1.
const GAINS: [f32; 6] = [1.0, 0.85, 0.7, 0.55, 0.43, 0.33];
/// The dimming outlasts its cause by this long, and then lifts by this much a second.
const HOLD_SECONDS: f64 = 1.5;
const RECOVERY: f64 = 0.2;

#[derive(Clone, Copy)]
struct Pixel {
    /// The darkest and brightest that it has been since it last turned.
    range: [f32; 2],
    is_rising: Option<bool>,
    /// The size of the swing before the one under way.
    last_swing: f32,
    /// When it swung, latest first.
    times: [f64; SWINGS],
}

impl Pixel {
    fn see(&mut self, luminance: f32, now: f64) {
        self.range = [self.range[0].min(luminance), self.range[1].max(luminance)];
        let [darkest, brightest] = self.range;
        let has_risen = match self.is_rising {
            Some(is_rising) if (luminance - if is_rising { brightest } else { darkest }).abs() >= SWING => !is_rising,
            None if brightest - darkest >= SWING => luminance == brightest,
            _ => return,
        };
        self.last_swing = brightest - darkest;
        self.range = if has_risen { [darkest, luminance] } else { [luminance, brightest] };
        self.is_rising = Some(has_risen);
        self.times.rotate_right(1);
        self.times[0] = now;
    }

    /// The size of its swings if it is restless and has just swung that way; otherwise 0.
    fn flashing(&self, is_rising: bool, now: f64) -> f32 {
        let is_fresh = self.is_rising == Some(is_rising) && now - self.times[0] <= TOGETHER_SECONDS;
        if is_fresh && now - self.times[SWINGS - 1] <= RESTLESS_SECONDS { self.last_swing } else { 0.0 }
    }
}

pub struct FlashLimit {
    pixels: Vec<Pixel>,
    /// From sRGB's bytes to light.
    linear: [f32; 256],
    now: f64,
    held_until: f64,
    gain: f32,
}

impl FlashLimit {
    pub fn new() -> Self {
        let unseen = Pixel { range: [f32::MAX, f32::MIN], is_rising: None, last_swing: 0.0, times: [f64::MIN; SWINGS] };
        Self {
            pixels: vec![unseen; (SAMPLES.x * SAMPLES.y) as usize],
            linear: std::array::from_fn(|byte| to_linear(byte as f32 / 255.0)),
            now: 0.0,
            held_until: 0.0,
            gain: 1.0,
        }
    }

    /// What the next frame's colours are to be multiplied by.
    pub fn gain(&self) -> f32 {
        self.gain
    }

    /// `samples` are of a frame that was on screen for `seconds`.
    pub fn see(&mut self, samples: &RgbImage, seconds: f64) {
        for (pixel, color) in self.pixels.iter_mut().zip(samples.pixels()) {
            let [red, green, blue] = color.0.map(|byte| self.linear[usize::from(byte)]);
            // Saturated red is dark, yet the worst colour to flash, so it counts for more than its luminance.
            let redness = if green + blue < 0.1 * red { 1.6 * (red - green - blue) } else { 0.0 };
            pixel.see((0.2126 * red + 0.7152 * green + 0.0722 * blue).max(redness), self.now);
        }
        let is_safe =
            |gain: &f32| [true, false].iter().all(|it| self.worst_share(*it, SWING / to_linear(*gain)) <= MOST_SHARE);
        let needed = GAINS.into_iter().find(is_safe).unwrap_or(GAINS[GAINS.len() - 1]);
        if needed < 1.0 && needed <= self.gain {
            (self.gain, self.held_until) = (needed, self.now + HOLD_SECONDS);
        } else if self.now > self.held_until {
            self.gain = (self.gain + (RECOVERY * seconds) as f32).min(needed);
        }
        self.now += seconds;
    }

    /// The largest share of any window that is flashing that way by at least `least`.
    fn worst_share(&self, is_rising: bool, least: f32) -> f32 {
        // Windows are tried on a lattice of blocks, six to a side.
        const BLOCKS: usize = 18;
        let (width, height) = (SAMPLES.x as usize, SAMPLES.y as usize);
        let mut counts = [[0.0; BLOCKS]; BLOCKS];
        for (index, pixel) in self.pixels.iter().enumerate() {
            if pixel.flashing(is_rising, self.now) >= least {
                counts[index / width * BLOCKS / height][index % width * BLOCKS / width] += 1.0;
            }
        }
        let windows = counts.windows(BLOCKS / 3).flat_map(|rows| {
            (0..=BLOCKS - BLOCKS / 3).map(|left| rows.iter().flat_map(|row| &row[left..left + BLOCKS / 3]).sum::<f32>())
        });
        windows.fold(0.0, f32::max) * 9.0 / self.pixels.len() as f32
    }
}

fn to_linear(srgb: f32) -> f32 {
    if srgb <= 0.04045 { srgb / 12.92 } else { ((srgb + 0.055) / 1.055).powf(2.4) }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The gain after each frame, when the left `width` samples blink `rate` times a second for `blinking` seconds.
    fn gains(color: [u8; 3], width: u32, rate: f64, frame_rate: f64, blinking: f64) -> Vec<f32> {
        let mut limit = FlashLimit::new();
        let frames = (0..(8.0 * frame_rate) as u32).map(|frame| {
            let time = f64::from(frame) / frame_rate;
            let is_lit = time < blinking && (time * rate).fract() >= 0.5;
            let samples =
                RgbImage::from_fn(SAMPLES.x, SAMPLES.y, |x, _| if is_lit && x < width { color } else { [0; 3] }.into());
            limit.see(&samples, 1.0 / frame_rate);
            limit.gain()
        });
        frames.collect()
    }

    fn lowest(gains: &[f32]) -> f32 {
        gains.iter().copied().fold(1.0, f32::min)
    }

    #[test]
    fn a_strobe_is_dimmed_before_its_fourth_flash_at_any_frame_rate_and_then_released() {
        for frame_rate in [20.0, 60.0, 144.0] {
            let gains = gains([255; 3], 96, 5.0, frame_rate, 2.0);
            let (third_flash_ends, strobe_ends) = ((0.6 * frame_rate) as usize, (2.0 * frame_rate) as usize);
            assert!(
                gains[third_flash_ends..strobe_ends].iter().all(|gain| to_linear(*gain) < SWING),
                "at {frame_rate}"
            );
            assert_eq!(gains.last(), Some(&1.0));
        }
    }

    #[test]
    fn slow_small_and_faint_blinking_is_left_alone() {
        for (color, width, rate) in [([255; 3], 96, 2.0), ([255; 3], 6, 10.0), ([80; 3], 96, 10.0)] {
            assert_eq!(lowest(&gains(color, width, rate, 60.0, 8.0)), 1.0, "{color:?}, {width} wide, at {rate}");
        }
    }

    #[test]
    fn it_dims_no_more_than_it_must_and_counts_dark_red() {
        assert_eq!(lowest(&gains([100; 3], 96, 10.0, 60.0, 2.0)), 0.85);
        assert!(lowest(&gains([130, 0, 0], 96, 10.0, 60.0, 2.0)) < 0.7);
    }
}
