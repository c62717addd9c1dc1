//! The quality levels, and the choice among them from measured frame time.

use glam::UVec2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Quality {
    Low,
    Medium,
    High,
}

impl Quality {
    pub(super) fn scene_size(self, output: UVec2) -> UVec2 {
        let (share, least_rows) = match self {
            Self::Low => (0.5, 360.0),
            Self::Medium => (0.75, 540.0),
            Self::High => return output.max(UVec2::ONE),
        };
        let scale = f32::max(share, least_rows / output.min_element() as f32).min(1.0);
        (output.as_vec2() * scale).round().as_uvec2().max(UVec2::ONE)
    }

    /// The side of the shadow map; none if shadows are not cast.
    pub(super) fn shadow_size(self) -> Option<u32> {
        match self {
            Self::Low => None,
            Self::Medium => Some(320),
            Self::High => Some(448),
        }
    }
}

/// Frames that are looked at together, unless they take longer than this in all.
const WINDOW_FRAMES: usize = 45;
const WINDOW_SECONDS: f64 = 0.7;
/// A level is given up when its median frame is slower than this: about 45 a second.
const SLOWEST_FRAME: f64 = 0.022;

/// Starts high and steps down while frames are slow. It never steps back up: with vsync, a quick
/// frame says nothing about the time to spare, and the picture would pump.
pub struct QualityGovernor {
    quality: Quality,
    is_automatic: bool,
    frames: Vec<f64>,
}

impl QualityGovernor {
    /// With no `choice`, it is automatic.
    pub fn new(choice: Option<Quality>) -> Self {
        Self {
            quality: choice.unwrap_or(Quality::High),
            is_automatic: choice.is_none(),
            frames: Vec::new(),
        }
    }

    pub fn quality(&self) -> Quality {
        self.quality
    }

    pub fn record_frame(&mut self, frame_seconds: f64) {
        if !self.is_automatic {
            return;
        }
        self.frames.push(frame_seconds);
        // A few frames at least, so that compiling shaders or one stall decides nothing.
        let is_long = self.frames.len() >= 9 && self.frames.iter().sum::<f64>() > WINDOW_SECONDS;
        if is_long || self.frames.len() >= WINDOW_FRAMES {
            self.frames.sort_by(f64::total_cmp);
            if self.frames[self.frames.len() / 2] > SLOWEST_FRAME {
                self.quality =
                    if self.quality == Quality::High { Quality::Medium } else { Quality::Low };
            }
            self.frames.clear();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn settles_on(choice: Option<Quality>, frame: impl Fn(Quality, usize) -> f64) -> Quality {
        let mut governor = QualityGovernor::new(choice);
        (0..600).for_each(|number| governor.record_frame(frame(governor.quality(), number)));
        governor.quality()
    }

    #[test]
    fn it_settles_on_the_best_level_that_is_quick_enough() {
        assert_eq!(settles_on(None, |_, _| 0.0167), Quality::High);
        assert_eq!(
            settles_on(None, |quality, _| if quality == Quality::High { 0.03 } else { 0.018 }),
            Quality::Medium
        );
        assert_eq!(settles_on(None, |_, _| 0.05), Quality::Low);
    }

    #[test]
    fn stalls_and_the_players_choice_change_nothing() {
        assert_eq!(
            settles_on(None, |_, number| if number % 50 == 0 { 10.0 } else { 0.0167 }),
            Quality::High
        );
        assert_eq!(settles_on(Some(Quality::High), |_, _| 0.2), Quality::High);
    }
}
