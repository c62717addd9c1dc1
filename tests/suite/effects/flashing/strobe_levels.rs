//! Writes the text of levels that are built to strobe.
//!
//! Every level here runs at 60 beats a minute, so a beat is a second. Each opens with calm play,
//! so that a recording includes the moment at which the limiter first acts.

use std::fmt::Write;
use std::ops::Range;

use super::recorder::FRAMES_PER_SECOND;

/// How long each level is calm before it strobes.
pub const CALM_SECONDS: f64 = 0.25;

/// The opening of every level. It leaves a plain sky over plain ground, which cues then colour.
const PLAIN_LEVEL: &str = "
name = 'Strobe'
bpm = 60
speed = 1
length = 60
look.sky = { sun_size = 0, stars = 0, clouds = 0, skyline_height = 0, shade = 0 }
look.grid = { line_thickness = 0, halo = 0, reflection = 0, beat_strength = 0 }
look.mountains.height = 0
look.fog.density = 0
look.bloom.strength = 0
look.screen = { vignette = 0, grade = 0 }
";

/// The two colours between which a strobe alternates. It rests at the first.
pub type ColorPair = [&'static str; 2];

/// A part of the picture that a cue can colour by itself.
#[derive(Clone, Copy)]
pub enum Region {
    /// The top of the sky.
    Zenith,
    /// The band of sky between the zenith and the horizon.
    MiddleSky,
    /// The band of sky just above the ground.
    Horizon,
    Ground,
}

impl Region {
    pub const SKY: [Self; 3] = [Self::Zenith, Self::MiddleSky, Self::Horizon];
    pub const ALL: [Self; 4] = [Self::Zenith, Self::MiddleSky, Self::Horizon, Self::Ground];

    fn color_key(self) -> &'static str {
        match self {
            Self::Zenith => "look.sky.zenith_color",
            Self::MiddleSky => "look.sky.middle_color",
            Self::Horizon => "look.sky.horizon_color",
            Self::Ground => "look.grid.background_color",
        }
    }
}

/// How a strobe's changes of colour are timed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Timing {
    /// Every region changes in the same frame.
    AllAtOnce,
    /// Each region changes a quarter of a flash later than the one above it.
    Staggered,
    /// Every region fades from one colour to the other, and takes half a flash to do so.
    Gradual,
}

#[derive(Clone, Copy, Debug)]
pub struct Strobe {
    pub colors: ColorPair,
    pub timing: Timing,
    pub flashes_per_second: f64,
}

impl Strobe {
    /// The cues that make `regions` flash during the given `seconds` of a level.
    pub fn cues(&self, regions: &[Region], seconds: Range<f64>) -> String {
        let period = 1.0 / self.flashes_per_second;
        let count = ((seconds.end - seconds.start) / period).ceil();
        let fade = if self.timing == Timing::Gradual { period / 2.0 } else { 0.0 };
        let stagger = if self.timing == Timing::Staggered { period / 4.0 } else { 0.0 };
        // Cues fall just after a frame, so that rounding cannot decide which frame shows them.
        let first_beat = seconds.start + 0.1 / FRAMES_PER_SECOND as f64;
        let [resting_color, flash_color] = self.colors;

        let mut cues = String::new();
        for (index, region) in regions.iter().enumerate() {
            let flash_beat = first_beat + index as f64 * stagger;
            let rest_beat = flash_beat + period / 2.0;
            let key = region.color_key();
            for (beat, color) in [(flash_beat, flash_color), (rest_beat, resting_color)] {
                writeln!(cues, "[[cue]]\nbeat = {beat}\nover = {fade}\n{key} = '{color}'").unwrap();
                writeln!(cues, "repeat = {{ count = {count}, every = {period} }}").unwrap();
            }
        }
        cues
    }
}

/// A level whose sky and ground are all one `color`. Cues or obstacles can be appended to it.
pub fn plain_level(color: &str) -> String {
    let colors = Region::ALL.map(|region| format!("{} = '{color}'\n", region.color_key()));
    format!("{PLAIN_LEVEL}[[cue]]\nbeat = 0\nover = 0\n{}", colors.concat())
}

/// A level in which black bars slide across a background of the given `color`. They start from rest
/// and speed up until about six a second pass each spot. Every column of the picture then flashes
/// out of step with the next, while the mean brightness hardly changes.
pub fn sliding_bars_level(color: &str) -> String {
    let bars = "
        [palette.black]
        glow = '#000000'
        body = '#000000'
        core = '#000000'
        shadow = '#000000'

        [[obstacle]]
        beat = 30
        x = -200
        width = 8
        height = 60
        palette = 'black'
        preset = 'plain'
        slide = { x = 100, period = 6, phase = 0.25 }
        repeat = { count = 26, every = 0, dx = 16 }";
    plain_level(color) + bars
}
