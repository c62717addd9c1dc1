//! The dialog in which the player taps along to a click, to find their audio offset.
//!
//! Nothing in it moves in time with the click, or the player would tap to the picture instead.

use glam::vec2;

use crate::audio::MusicState;
use crate::controls::{InputDevice, MenuCommand, Prompts};
use crate::profile::MAX_AUDIO_OFFSET_MS;
use crate::render::Canvas;
use crate::screens::Game;
use crate::screens::style::*;

const BPM: f64 = 90.0;
const SECONDS_PER_BEAT: f64 = 60.0 / BPM;
/// A tap is taken to be for the click before it, unless the next is this near. Sound is far more
/// often late than early, and this leaves room for the largest offset.
const MAX_EARLY_SECONDS: f64 = SECONDS_PER_BEAT - MAX_AUDIO_OFFSET_MS / 1000.0;
const TAP_COUNT: usize = 12;
/// If the middle half of the taps are spread more widely than this, the oldest is dropped, and the
/// player goes on until they are steady.
const MAX_SPREAD_SECONDS: f64 = 0.08;
/// The result stays this long before the dialog closes, so that a last tap does not reopen it.
const RESULT_SECONDS: f64 = 2.0;
const SCALE_WIDTH: f32 = 600.0;

#[derive(Default)]
pub struct Calibration {
    seconds: f64,
    /// How late each of the latest taps was, in seconds.
    taps: Vec<f64>,
    /// The offset that was found in milliseconds, and the time at which it was.
    result: Option<(f64, f64)>,
}

impl Calibration {
    /// Handles this frame's input. Returns the dialog if it is still open.
    pub fn update(mut self, game: &mut Game, frame_seconds: f64) -> Option<Self> {
        self.seconds += frame_seconds;
        let commands = game.controls.menu_commands();
        if commands.contains(&MenuCommand::Back) {
            return None;
        }
        if let Some((_, found_at)) = self.result {
            return (self.seconds < found_at + RESULT_SECONDS).then_some(self);
        }

        if commands.iter().any(|it| matches!(it, MenuCommand::Confirm | MenuCommand::Click))
            // The tap came at some time in the frame that has just gone by.
            && let Some(offset_ms) = self.tap(self.seconds - frame_seconds / 2.0)
        {
            self.result = Some((offset_ms, self.seconds));
            game.change_settings(move |settings| settings.sound.offset_ms = offset_ms);
        }
        let beat = self.seconds / SECONDS_PER_BEAT;
        game.audio.interrupt_music(MusicState::for_metronome(&game.library, BPM, beat));
        Some(self)
    }

    /// Returns the offset in milliseconds, once there are enough taps that agree.
    fn tap(&mut self, seconds: f64) -> Option<f64> {
        self.taps.push((seconds + MAX_EARLY_SECONDS) % SECONDS_PER_BEAT - MAX_EARLY_SECONDS);
        if self.taps.len() < TAP_COUNT {
            return None;
        }
        let mut sorted = self.taps.clone();
        sorted.sort_by(f64::total_cmp);
        let middle = &sorted[TAP_COUNT / 4..TAP_COUNT * 3 / 4];
        if middle[middle.len() - 1] - middle[0] > MAX_SPREAD_SECONDS {
            self.taps.remove(0);
            return None;
        }
        Some((1000.0 * middle.iter().sum::<f64>() / middle.len() as f64).round() + 0.0)
    }

    pub fn summary(&self) -> String {
        match self.result {
            Some((offset_ms, _)) => format!("Your audio offset is {offset_ms:+} ms"),
            None => format!("Tap along: {} of {TAP_COUNT}", self.taps.len()),
        }
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, prompts: &Prompts) {
        dim_screen(canvas, 0.92);
        let center = canvas.size() / 2.0;
        let title = self.summary().to_uppercase();
        let width = canvas.size().x - 2.0 * MARGIN;
        let (title_size, title_offset) =
            if canvas.is_small() { (20.0, 84.0) } else { (32.0, 130.0) };
        let style = heading_style(title_size, PINK).centered();
        canvas.text_wrapped(&title, center - vec2(0.0, title_offset), style, width);
        if self.result.is_none() {
            let how = match prompts.device {
                InputDevice::Touch => "LISTEN, AND TAP THE SCREEN ON EACH CLICK",
                InputDevice::Pad => "LISTEN, AND PRESS A ON EACH CLICK",
                _ => "LISTEN, AND PRESS ENTER ON EACH CLICK",
            };
            let style = label_style(14.0, WHITE).centered();
            canvas.text_wrapped(how, center - vec2(0.0, title_offset * 0.5), style, width);
        }

        // Each tap is a mark on a scale from early to late.
        let scale_width = SCALE_WIDTH.min(width);
        let position_of = |seconds: f64| {
            let fraction = ((seconds + MAX_EARLY_SECONDS) / SECONDS_PER_BEAT) as f32;
            center + vec2((fraction - 0.5) * scale_width, 30.0)
        };
        canvas.polygon(&slanted_rect(center + vec2(0.0, 30.0), vec2(scale_width, 3.0)), MUTED);
        for milliseconds in [-100, 0, 100, 200, 300, 400] {
            let position = position_of(f64::from(milliseconds) / 1000.0);
            canvas.polygon(&slanted_rect(position, vec2(2.0, 16.0)), MUTED);
            let label =
                format!("{milliseconds}{}", if scale_width < SCALE_WIDTH { "" } else { " MS" });
            canvas.text(&label, position + vec2(0.0, 56.0), label_style(12.0, MUTED).centered());
        }
        for tap in &self.taps {
            canvas.polygon(&slanted_rect(position_of(*tap), vec2(4.0, 48.0)), faded(ICE, 0.7));
        }
        if let Some((offset_ms, _)) = self.result {
            canvas.polygon(&slanted_rect(position_of(offset_ms / 1000.0), vec2(6.0, 76.0)), PINK);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Taps each beat this late, give or take `wobble`, and returns the first result.
    fn result_of_taps(late_seconds: f64, wobble: f64) -> Option<f64> {
        let mut calibration = Calibration::default();
        (1..40).find_map(|beat| {
            let error = [0.0, 1.0, -1.0, 0.5, -0.5, 0.0][beat % 6] * wobble;
            calibration.tap(beat as f64 * SECONDS_PER_BEAT + late_seconds + error)
        })
    }

    #[test]
    fn steady_taps_give_their_delay_and_random_ones_give_nothing() {
        assert_eq!(result_of_taps(0.18, 0.03), Some(180.0));
        assert_eq!(result_of_taps(0.46, 0.03), Some(460.0));
        assert_eq!(result_of_taps(-0.06, 0.03), Some(-60.0));
        assert_eq!(result_of_taps(0.18, 0.25), None);
    }
}
