//! Measures a sequence of frames against WCAG 2.3.1, "Three Flashes or Below Threshold".
//!
//! This module is written from the standard's definitions. It must share no code or constant with
//! the game's flash limiter, because it is what judges the limiter.
//!
//! # The standard
//!
//! A *transition* is a large enough change between a peak and the valley next to it, and a *flash*
//! is two opposing transitions. General flashes (in luminance) and red flashes are counted
//! separately. Content fails if it flashes more than three times in any one second, and "the
//! combined area of flashes occurring concurrently" is more than a quarter of any 10° field of
//! view. The standard estimates that field as a third of the screen's width and of its height.
//!
//! # How it is read here
//!
//! The frame is divided into cells about 0.2° wide, and each cell's peaks and valleys are followed
//! through time, so a change counts however many frames it takes. A cell is averaged in linear
//! light, which gives the standard's exemption for balanced patterns finer than 0.1°.
//!
//! The standard does not say when movement is flashing. Grid lines, rings and edges sweep over most
//! of some field of view more than three times a second in nearly every stage, so if every cell's
//! transitions counted, ordinary flight would fail. But they cross the cells one after another,
//! which is taken here not to be concurrent. There are two tests of that, and frames must pass
//! both:
//!
//! 1. [`FlashReport::flashing_area`]. A cell's transition counts if nine tenths of some 2° patch
//!    around it change the same way within an eighth of a second. Cells with seven or more such
//!    transitions in a second add up, whether or not they are in step or next to each other. This
//!    catches gradual and staggered flashes, and moving bars wider than about 2°. With 1° patches,
//!    ordinary stages fail.
//! 2. [`FlashReport::sudden_flashes`]. A field of view makes a transition whenever more than a
//!    quarter of its cells, in any pattern, change the same way in a single frame. This catches
//!    stripes and checkerboards that blink, and flashes that keep moving to other cells.
//!
//! So what goes uncounted is a pattern finer than 2° that changes under a quarter of a field of
//! view in each frame. That is more lenient than an analyser that counts every pixel by itself.

mod cells;
mod motion;
mod tests;
mod transitions;

use std::collections::VecDeque;

use glam::Vec3;
use image::RgbImage;

pub use cells::srgb_to_linear;
pub use transitions::{FlashKind, relative_luminance};

use cells::{CELL_COUNT, COLUMNS, MarkedCells, ROWS, cell_colors};
use transitions::{Direction, FrameTransitions, find_transitions};

/// The size of a 10° field of view, in cells.
const FIELD_COLUMNS: usize = COLUMNS / 3;
const FIELD_ROWS: usize = ROWS / 3;

/// The most flashes that the standard allows in one second.
const MAX_FLASHES: usize = 3;
/// The largest fraction of a field of view that may flash more often than that.
const MAX_FLASHING_AREA: f32 = 0.25;

/// The worst flashing of each kind in a sequence of frames.
#[derive(Debug)]
pub struct Analysis {
    pub general: FlashReport,
    pub red: FlashReport,
}

impl Analysis {
    pub fn passes(&self) -> bool {
        self.general.passes() && self.red.passes()
    }

    pub fn report(&self, kind: FlashKind) -> &FlashReport {
        match kind {
            FlashKind::General => &self.general,
            FlashKind::Red => &self.red,
        }
    }
}

/// The worst flashing of one kind, by each of the two tests that the module's comment describes.
#[derive(Debug)]
pub struct FlashReport {
    /// The largest fraction of any field of view that flashed more than three times in a second.
    pub flashing_area: f32,
    /// The first frame in which the flashing area was that large.
    pub worst_frame: usize,
    /// The most flashes in one second in any field of view, counting only single-frame changes.
    pub sudden_flashes: f32,
}

impl FlashReport {
    pub fn passes(&self) -> bool {
        self.flashing_area_passes() && self.sudden_flashes <= MAX_FLASHES as f32
    }

    pub fn flashing_area_passes(&self) -> bool {
        self.flashing_area <= MAX_FLASHING_AREA
    }
}

/// Measures `frames`, whose size must be a whole multiple of 160×90.
pub fn analyze(frames: &[RgbImage], frames_per_second: usize) -> Analysis {
    let frames: Vec<Vec<Vec3>> = frames.iter().map(cell_colors).collect();
    let report = |kind| {
        let transitions = find_transitions(&frames, kind);
        let patch_transitions = motion::keep_whole_patches(&transitions, frames_per_second);
        let (flashing_area, worst_frame) =
            largest_flashing_area(&patch_transitions, frames_per_second);
        let sudden_flashes = most_sudden_flashes(&transitions, frames_per_second);
        FlashReport { flashing_area, worst_frame, sudden_flashes }
    };
    Analysis { general: report(FlashKind::General), red: report(FlashKind::Red) }
}

/// Returns [`FlashReport::flashing_area`] and [`FlashReport::worst_frame`].
fn largest_flashing_area(frames: &[FrameTransitions], frames_per_second: usize) -> (f32, usize) {
    let mut largest_area = 0.0;
    let mut worst_frame = 0;
    // How many transitions each cell has made in the last second.
    let mut counts = vec![0; CELL_COUNT];
    for (frame, transitions) in frames.iter().enumerate() {
        for (count, transition) in counts.iter_mut().zip(transitions) {
            *count += usize::from(transition.is_some());
        }
        if let Some(second_ago) = frame.checked_sub(frames_per_second) {
            for (count, transition) in counts.iter_mut().zip(&frames[second_ago]) {
                *count -= usize::from(transition.is_some());
            }
        }

        let areas = area_in_each_field(|cell| counts[cell] > 2 * MAX_FLASHES);
        let area = areas.into_iter().fold(0.0, f32::max);
        if area > largest_area {
            largest_area = area;
            worst_frame = frame;
        }
    }
    (largest_area, worst_frame)
}

/// Returns [`FlashReport::sudden_flashes`].
fn most_sudden_flashes(frames: &[FrameTransitions], frames_per_second: usize) -> f32 {
    #[derive(Clone, Default)]
    struct FieldHistory {
        last_direction: Option<Direction>,
        /// The frames in which the field made its last second of transitions.
        recent_frames: VecDeque<usize>,
    }

    let mut fields = Vec::new();
    let mut most_transitions = 0;
    for (frame, transitions) in frames.iter().enumerate() {
        for direction in [Some(Direction::Rise), Some(Direction::Fall)] {
            let areas = area_in_each_field(|cell| transitions[cell] == direction);
            fields.resize(areas.len(), FieldHistory::default());
            for (field, area) in fields.iter_mut().zip(areas) {
                if area > MAX_FLASHING_AREA && field.last_direction != direction {
                    field.last_direction = direction;
                    field.recent_frames.retain(|earlier| frame - earlier < frames_per_second);
                    field.recent_frames.push_back(frame);
                    most_transitions = most_transitions.max(field.recent_frames.len());
                }
            }
        }
    }
    most_transitions as f32 / 2.0
}

/// For every position of a field of view on the frame, the fraction of its cells that are marked.
fn area_in_each_field(is_marked: impl Fn(usize) -> bool) -> Vec<f32> {
    let marked = MarkedCells::new(is_marked);
    let mut areas = Vec::new();
    for top in 0..=ROWS - FIELD_ROWS {
        for left in 0..=COLUMNS - FIELD_COLUMNS {
            let count = marked.count_in(left..left + FIELD_COLUMNS, top..top + FIELD_ROWS);
            areas.push(count as f32 / (FIELD_COLUMNS * FIELD_ROWS) as f32);
        }
    }
    areas
}
