//! Draws a recorded song's loudness under each row of the map, so that its quiet and loud parts can
//! be seen beside what the level does in them.

use glam::dvec2;
use svg::node::element::Group;

use super::row::{self, MapRow};
use super::shapes::{group, polygon, text};
use crate::content::Level;
use crate::content::music::analysis::{FeatureFrame, mean};
use crate::content::music::{Recording, SongPlayhead};

pub const HEIGHT: f64 = 44.0;
const WAVE_HEIGHT: f64 = 38.0;
/// The outline has a point every this many pixels.
const STEP: f64 = 5.5;
const NAME_X: f64 = -12.0;

pub struct SongLane<'a> {
    recording: &'a Recording,
    playhead: SongPlayhead,
    /// The level that fills the lane's height.
    loudest: f32,
    end_beat: f64,
}

impl<'a> SongLane<'a> {
    /// Returns `None` if the level's music is a score.
    pub fn new(level: &'a Level, end_beat: f64) -> Option<Self> {
        let recording = level.music.recording()?;
        let levels = recording.features.frames.chunks(8).map(mean_level);
        let loudest = levels.fold(f32::MIN_POSITIVE, f32::max);
        Some(Self { recording, playhead: level.song_playhead()?, loudest, end_beat })
    }

    pub fn draw(&self, row: &MapRow, top: f64) -> Group {
        let middle = top + WAVE_HEIGHT / 2.0;
        let step_beats = row.beat_count * STEP / row::WIDTH;
        let beats =
            (0..=(row::WIDTH / STEP) as u32).map(|it| row.first_beat + f64::from(it) * step_beats);
        let point_at = |beat: f64| {
            let seconds =
                self.playhead.seconds_at(beat)..self.playhead.seconds_at(beat + step_beats);
            let level = mean_level(self.recording.features.frames_in(seconds)) / self.loudest;
            // The height is the power and not the amplitude, which shows more of the contrast.
            (row.x_of(beat), f64::from(level.min(1.0).powi(2)) * WAVE_HEIGHT / 2.0)
        };
        let points = Vec::from_iter(beats.take_while(|beat| *beat <= self.end_beat).map(point_at));
        let above = points.iter().map(|(x, size)| dvec2(*x, middle - size));
        let below = points.iter().rev().map(|(x, size)| dvec2(*x, middle + size));
        group("song")
            .add(text("SONG", NAME_X, middle + 4.0).set("class", "view"))
            .add(polygon(above.chain(below)))
    }
}

fn mean_level(frames: &[FeatureFrame]) -> f32 {
    mean(frames.iter().map(FeatureFrame::level))
}
