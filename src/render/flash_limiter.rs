//! Holds the flash limit of WCAG 2.3.1, whatever a level asks for, by dimming the frame.
//!
//! A flash is a rise and a fall of 0.1 in relative luminance. In no window a third of the frame wide
//! and high may more than a quarter of the pixels flash together more than three times a second. This
//! watches a sample of each frame's pixels as they would be undimmed, and acts after two and a half flashes.
//!
//! A bright edge that sweeps by also makes pixels rise and fall, but one after another. So a pixel's
//! swing counts only if a good part of some window round it swings the same way at the same moment.
//! Each window's mean is watched too, for a flash that comes on too gradually for that. It counts
//! only where as large a part of the window has swung lately: a small bright light also moves a mean.

use glam::UVec2;
use image::RgbImage;

pub const SAMPLES: UVec2 = UVec2::new(96, 54);
/// The frame is this many blocks each way. A window is a square of blocks, and is tried at every block.
const BLOCKS: usize = 18;
const WINDOW: usize = BLOCKS / 3;
const PLACES: usize = BLOCKS - WINDOW + 1;

/// A change of this much is half a flash.
const SWING: f32 = 0.1;
/// This many swings within this many seconds are too many.
const SWINGS: usize = 5;
const WITHIN_SECONDS: f64 = 0.9;
/// The same moment: a little under a frame at 60 a second.
const MOMENT_SECONDS: f64 = 0.014;
const MOST_SHARE: f32 = 0.22;
/// What the frame's colours can be multiplied by. At the last, even white has a luminance under 0.1.
const GAINS: [f32; 6] = [1.0, 0.85, 0.7, 0.55, 0.43, 0.33];
/// The dimming outlasts its cause by this long, and then lifts by this much a second.
const HOLD_SECONDS: f64 = 1.5;
const RECOVERY: f64 = 0.2;

/// The luminance of a pixel or of a window, over time.
#[derive(Clone, Copy)]
struct Signal {
    /// The darkest and brightest that it has been since it last turned.
    range: [f32; 2],
    /// Whether its latest swing was a rise, and when it was.
    latest: Option<(bool, f64)>,
    /// The size of the swing before that.
    size: f32,
    /// When it swung in a way that counts, latest first.
    counted: [f64; SWINGS],
}

impl Signal {
    const UNSEEN: Self =
        Self { range: [f32::MAX, f32::MIN], latest: None, size: 0.0, counted: [f64::MIN; SWINGS] };

    fn see(&mut self, luminance: f32, now: f64) {
        self.range = [self.range[0].min(luminance), self.range[1].max(luminance)];
        let [darkest, brightest] = self.range;
        let rises = match self.latest {
            Some((rose, _))
                if (luminance - if rose { brightest } else { darkest }).abs() >= SWING =>
            {
                !rose
            }
            None if brightest - darkest >= SWING => luminance == brightest,
            _ => return,
        };
        self.range = if rises { [darkest, luminance] } else { [luminance, brightest] };
        (self.latest, self.size) = (Some((rises, now)), brightest - darkest);
    }

    fn has_just_swung(&self, rises: bool, now: f64) -> bool {
        self.latest.is_some_and(|(rose, time)| rose == rises && now - time <= MOMENT_SECONDS)
    }

    fn has_swung_lately(&self, now: f64) -> bool {
        self.latest.is_some_and(|(_, time)| now - time <= WITHIN_SECONDS)
    }

    fn count_latest(&mut self) {
        if let Some((_, time)) = self.latest.filter(|(_, time)| *time != self.counted[0]) {
            self.counted.rotate_right(1);
            self.counted[0] = time;
        }
    }

    /// Whether it has just made one swing too many, of at least that size.
    fn is_flashing(&self, least: f32, now: f64) -> bool {
        now - self.counted[0] <= MOMENT_SECONDS
            && now - self.counted[SWINGS - 1] <= WITHIN_SECONDS
            && self.size >= least
    }
}

pub struct FlashLimiter {
    pixels: Vec<Signal>,
    windows: Vec<Signal>,
    /// From sRGB's bytes to light.
    linear: [f32; 256],
    now: f64,
    held_until: f64,
    gain: f32,
}

impl FlashLimiter {
    pub fn new() -> Self {
        Self {
            pixels: vec![Signal::UNSEEN; (SAMPLES.x * SAMPLES.y) as usize],
            windows: vec![Signal::UNSEEN; PLACES * PLACES],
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
        let luminances: Vec<f32> = samples.pixels().map(|color| self.luminance(color.0)).collect();
        for (pixel, luminance) in self.pixels.iter_mut().zip(&luminances) {
            pixel.see(*luminance, self.now);
        }
        let restless = window_means(
            self.pixels.iter().map(|pixel| f32::from(pixel.has_swung_lately(self.now))),
        );
        for ((window, mean), restless) in
            self.windows.iter_mut().zip(window_means(luminances)).zip(restless)
        {
            window.see(mean, self.now);
            if restless > MOST_SHARE {
                window.count_latest();
            }
        }
        self.count_crowds(true);
        self.count_crowds(false);

        let needed =
            GAINS.into_iter().find(|gain| self.is_safe_at(*gain)).unwrap_or(GAINS[GAINS.len() - 1]);
        if needed < 1.0 && needed <= self.gain {
            (self.gain, self.held_until) = (needed, self.now + HOLD_SECONDS);
        } else if self.now > self.held_until {
            self.gain = (self.gain + (RECOVERY * seconds) as f32).min(needed);
        }
        self.now += seconds;
    }

    /// Saturated red is dark, yet the worst colour to flash, so it counts for more than its luminance.
    fn luminance(&self, color: [u8; 3]) -> f32 {
        let [red, green, blue] = color.map(|byte| self.linear[usize::from(byte)]);
        let redness = if green + blue < 0.1 * red { 1.6 * (red - green - blue) } else { 0.0 };
        (0.2126 * red + 0.7152 * green + 0.0722 * blue).max(redness)
    }

    /// Counts the swings of the pixels that have just gone that way in a crowd.
    fn count_crowds(&mut self, rises: bool) {
        let shares = window_means(
            self.pixels.iter().map(|pixel| f32::from(pixel.has_just_swung(rises, self.now))),
        );
        let mut is_crowded = [[false; BLOCKS]; BLOCKS];
        for place in (0..shares.len()).filter(|place| shares[*place] > MOST_SHARE) {
            is_crowded[place / PLACES..][..WINDOW]
                .iter_mut()
                .for_each(|row| row[place % PLACES..][..WINDOW].fill(true));
        }
        for (index, pixel) in self.pixels.iter_mut().enumerate() {
            let (row, column) = block_of(index);
            if is_crowded[row][column] && pixel.has_just_swung(rises, self.now) {
                pixel.count_latest();
            }
        }
    }

    fn is_safe_at(&self, gain: f32) -> bool {
        let is_flashing = |signal: &Signal| signal.is_flashing(SWING / to_linear(gain), self.now);
        let shares = window_means(self.pixels.iter().map(|pixel| f32::from(is_flashing(pixel))));
        shares.iter().all(|share| *share <= MOST_SHARE) && !self.windows.iter().any(is_flashing)
    }
}

/// The row and column of the block that a sample is in.
fn block_of(index: usize) -> (usize, usize) {
    let (width, height) = (SAMPLES.x as usize, SAMPLES.y as usize);
    (index / width * BLOCKS / height, index % width * BLOCKS / width)
}

/// The mean of one value for each sample, in each window, row by row.
fn window_means(values: impl IntoIterator<Item = f32>) -> Vec<f32> {
    let mut blocks = [[0.0; BLOCKS]; BLOCKS];
    for (index, value) in values.into_iter().enumerate() {
        let (row, column) = block_of(index);
        blocks[row][column] += value * 9.0 / (SAMPLES.x * SAMPLES.y) as f32;
    }
    let in_rows = |rows: &[[f32; BLOCKS]], left: usize| {
        rows.iter().flat_map(|row| &row[left..][..WINDOW]).sum()
    };
    blocks
        .windows(WINDOW)
        .flat_map(|rows| (0..PLACES).map(move |left| in_rows(rows, left)))
        .collect()
}

fn to_linear(srgb: f32) -> f32 {
    if srgb <= 0.04045 { srgb / 12.92 } else { ((srgb + 0.055) / 1.055).powf(2.4) }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The gain after each frame, when the left `width` samples blink `rate` times a second for `blinking` seconds.
    fn gains(color: [u8; 3], width: u32, rate: f64, frame_rate: f64, blinking: f64) -> Vec<f32> {
        let mut limit = FlashLimiter::new();
        let frames = (0..(8.0 * frame_rate) as u32).map(|frame| {
            let time = f64::from(frame) / frame_rate;
            let is_lit = time < blinking && (time * rate).fract() >= 0.5;
            let samples = RgbImage::from_fn(SAMPLES.x, SAMPLES.y, |x, _| {
                if is_lit && x < width { color } else { [0; 3] }.into()
            });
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
            let (third_flash_ends, strobe_ends) =
                ((0.6 * frame_rate) as usize, (2.0 * frame_rate) as usize);
            assert!(
                gains[third_flash_ends..strobe_ends].iter().all(|gain| to_linear(*gain) < SWING),
                "at {frame_rate}"
            );
            assert_eq!(gains.last(), Some(&1.0));
        }
    }

    #[test]
    fn slow_small_and_faint_blinking_is_left_alone() {
        for (color, width, rate) in [([255; 3], 96, 2.0), ([255; 3], 6, 10.0), ([80; 3], 96, 10.0)]
        {
            assert_eq!(
                lowest(&gains(color, width, rate, 60.0, 8.0)),
                1.0,
                "{color:?}, {width} wide, at {rate}"
            );
        }
    }

    fn gain_after_a_second(grey: impl Fn(u32, u32, u32) -> u32) -> f32 {
        let mut limit = FlashLimiter::new();
        for frame in 0..60 {
            limit.see(
                &RgbImage::from_fn(SAMPLES.x, SAMPLES.y, |x, y| {
                    [grey(x, y, frame) as u8; 3].into()
                }),
                1.0 / 60.0,
            );
        }
        limit.gain()
    }

    #[test]
    fn moving_lines_are_no_flash_but_inverting_checks_and_a_gradual_throb_are() {
        assert_eq!(
            gain_after_a_second(|_, y, frame| if (y + frame) % 9 < 2 { 255 } else { 0 }),
            1.0
        );
        assert_eq!(gain_after_a_second(|x, y, frame| (x + y + frame / 4) % 2 * 255), 0.33);
        assert!(gain_after_a_second(|x, _, frame| ((frame + x % 6) % 16).abs_diff(8) * 30) < 0.6);
    }

    #[test]
    fn it_dims_no_more_than_it_must_and_counts_dark_red() {
        assert_eq!(lowest(&gains([100; 3], 96, 10.0, 60.0, 2.0)), 0.85);
        assert!(lowest(&gains([130, 0, 0], 96, 10.0, 60.0, 2.0)) < 0.7);
    }
}
