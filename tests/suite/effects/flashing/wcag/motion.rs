//! Sets aside the transitions that are only thin lines and edges moving across the picture.

use super::cells::{CELL_COUNT, COLUMNS, MarkedCells, ROWS};
use super::transitions::{Direction, FrameTransitions};

/// The side of a square patch, in cells. It is about 2°, and a patch is 6% of a field of view.
const PATCH_SIZE: usize = 10;
/// A patch changes as a whole if at least this many of its 100 cells do.
const MIN_AGREEING_CELLS: u32 = 90;
/// How far apart in time the cells of a patch may change. It is half a flash at four a second, so
/// the cells of a gradual flash may cross the threshold at any point of its rise or fall.
const MAX_SPREAD_SECONDS: f32 = 0.125;

/// Keeps each cell's transition only if the cell lies in a patch that changes the same way as a
/// whole. The transition is moved to the first frame in which that is so.
pub fn keep_whole_patches(
    frames: &[FrameTransitions],
    frames_per_second: usize,
) -> Vec<FrameTransitions> {
    let max_spread_frames = (MAX_SPREAD_SECONDS * frames_per_second as f32).ceil() as usize;
    // Each cell's latest transition, and the frame in which it was made.
    let mut latest = vec![None; CELL_COUNT];
    let mut latest_frame = vec![0; CELL_COUNT];
    // Each cell's latest transition that was kept. The next to be kept must oppose it.
    let mut latest_kept = vec![None; CELL_COUNT];

    let mut kept_frames = Vec::new();
    for (frame, transitions) in frames.iter().enumerate() {
        for cell in (0..CELL_COUNT).filter(|cell| transitions[*cell].is_some()) {
            latest[cell] = transitions[cell];
            latest_frame[cell] = frame;
        }

        let mut kept = vec![None; CELL_COUNT];
        for direction in [Some(Direction::Rise), Some(Direction::Fall)] {
            let has_just_changed = |cell: usize| {
                latest[cell] == direction && frame - latest_frame[cell] < max_spread_frames
            };
            for cell in cells_in_whole_patches(has_just_changed) {
                if latest_kept[cell] != direction {
                    latest_kept[cell] = direction;
                    kept[cell] = direction;
                }
            }
        }
        kept_frames.push(kept);
    }
    kept_frames
}

/// The cells that have changed and lie in a patch, at any position, that has changed as a whole.
fn cells_in_whole_patches(has_changed: impl Fn(usize) -> bool) -> Vec<usize> {
    let changed = MarkedCells::new(&has_changed);
    if changed.total() < MIN_AGREEING_CELLS {
        return Vec::new();
    }

    // Each whole patch is marked at its top left cell.
    let patch_corners = MarkedCells::new(|cell| {
        let left = cell % COLUMNS;
        let top = cell / COLUMNS;
        let fits_in_frame = left + PATCH_SIZE <= COLUMNS && top + PATCH_SIZE <= ROWS;
        fits_in_frame
            && changed.count_in(left..left + PATCH_SIZE, top..top + PATCH_SIZE)
                >= MIN_AGREEING_CELLS
    });

    // The columns or rows at which a patch can start if it is to cover the one at `index`.
    let starts_covering = |index: usize| (index + 1).saturating_sub(PATCH_SIZE)..index + 1;
    let is_in_whole_patch = |cell: usize| {
        patch_corners.count_in(starts_covering(cell % COLUMNS), starts_covering(cell / COLUMNS)) > 0
    };
    (0..CELL_COUNT).filter(|cell| has_changed(*cell) && is_in_whole_patch(*cell)).collect()
}
