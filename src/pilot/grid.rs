//! The grid that the autopilot plans on. It covers the corridor's cross-section, and each cell is
//! a position that the ship's centre can be at. A set of cells is stored as a bitmap.

use glam::{DVec2, IVec2, dvec2, ivec2};

use crate::sim::ShipState;

const COLUMNS: i32 = 121;
const ROWS: usize = 73;
/// The bits of a row in which every cell is set.
const FULL_ROW: u128 = (1 << COLUMNS) - 1;
/// How many cells the ship can cross in one tick, on each axis, with the slowest tuning allowed.
pub const CELLS_PER_TICK: i32 = 2;
/// The distance between neighbouring cells, in world units.
const CELL_SIZE: DVec2 = dvec2(
    (ShipState::MAX_POSITION.x - ShipState::MIN_POSITION.x) / (COLUMNS - 1) as f64,
    (ShipState::MAX_POSITION.y - ShipState::MIN_POSITION.y) / (ROWS - 1) as f64,
);

/// Returns the column and row of the cell that is nearest to `position`.
pub fn cell_at(position: DVec2) -> IVec2 {
    let from_corner = ShipState::clamp_position(position) - ShipState::MIN_POSITION;
    (from_corner / CELL_SIZE).round().as_ivec2()
}

pub fn cell_position(cell: IVec2) -> DVec2 {
    ShipState::MIN_POSITION + cell.as_dvec2() * CELL_SIZE
}

/// Returns the cells that the ship can fly to from `cell` in one tick. Near an edge, some of them
/// lie outside the grid.
pub fn cells_in_reach(cell: IVec2) -> impl Iterator<Item = IVec2> {
    let steps = || -CELLS_PER_TICK..=CELLS_PER_TICK;
    steps().flat_map(move |x| steps().map(move |y| cell + ivec2(x, y)))
}

/// A set of cells. Bit `x` of row `y` is set if the cell (x, y) is in the set.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CellSet {
    rows: [u128; ROWS],
}

impl CellSet {
    pub const FULL: Self = Self { rows: [FULL_ROW; ROWS] };
    pub const EMPTY: Self = Self { rows: [0; ROWS] };

    /// Builds a set from a function that returns the bits of each row.
    fn from_rows(row_bits: impl FnMut(usize) -> u128) -> Self {
        Self { rows: std::array::from_fn(row_bits) }
    }

    /// Returns the cells that are outside a shape, given the shape's signed distance function.
    ///
    /// One sample settles all the cells within that distance along its row, so the function must
    /// change no faster than position does.
    pub fn outside(signed_distance: impl Fn(DVec2) -> f64) -> Self {
        Self::from_rows(|row| {
            let mut bits = 0;
            let mut column = 0;
            while column < COLUMNS {
                let distance = signed_distance(cell_position(ivec2(column, row as i32)));
                let cells_to_surface = (distance.abs() / CELL_SIZE.x).ceil() as i32;
                let run_length = cells_to_surface.clamp(1, COLUMNS - column);
                if distance > 0.0 {
                    bits |= column_mask(column, column + run_length);
                }
                column += run_length;
            }
            bits
        })
    }

    /// Removes the cells that lie in a circle, which is given in world units.
    pub fn remove_disc(&mut self, center: DVec2, radius: f64) {
        let center_from_left = center.x - ShipState::MIN_POSITION.x;
        for row in cell_at(center - radius).y..=cell_at(center + radius).y {
            let dy = cell_position(ivec2(0, row)).y - center.y;
            if dy.abs() < radius {
                let half_chord = (radius * radius - dy * dy).sqrt();
                let leftmost = ((center_from_left - half_chord) / CELL_SIZE.x).ceil() as i32;
                let rightmost = ((center_from_left + half_chord) / CELL_SIZE.x).floor() as i32;
                let start = leftmost.clamp(0, COLUMNS);
                let end = rightmost.saturating_add(1).clamp(start, COLUMNS);
                self.rows[row as usize] &= !column_mask(start, end);
            }
        }
    }

    pub fn contains(&self, cell: IVec2) -> bool {
        (0..COLUMNS).contains(&cell.x)
            && self.rows.get(cell.y as usize).is_some_and(|bits| (bits >> cell.x) & 1 == 1)
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::EMPTY
    }

    pub fn intersection(&self, other: &Self) -> Self {
        Self::from_rows(|row| self.rows[row] & other.rows[row])
    }

    pub fn union(&self, other: &Self) -> Self {
        Self::from_rows(|row| self.rows[row] | other.rows[row])
    }

    fn complement(&self) -> Self {
        Self::from_rows(|row| !self.rows[row] & FULL_ROW)
    }

    /// Returns this set and every cell that is within one tick's flight of it.
    pub fn dilated(&self) -> Self {
        // The shifts below are written out for speed, and reach two cells to each side.
        const _: () = assert!(CELLS_PER_TICK == 2);
        let widened_rows =
            self.rows.map(|bits| (bits | bits << 1 | bits << 2 | bits >> 1 | bits >> 2) & FULL_ROW);

        let reach = CELLS_PER_TICK as usize;
        Self::from_rows(|row| {
            let rows_in_reach = row.saturating_sub(reach)..(row + reach + 1).min(ROWS);
            widened_rows[rows_in_reach].iter().fold(0, |union, bits| union | bits)
        })
    }

    /// Returns this set without the cells that are within one tick's flight of a cell outside it.
    pub fn eroded(&self) -> Self {
        self.complement().dilated().complement()
    }

    /// Returns the cell of this set that is nearest to `position`, or `None` if the set is empty.
    pub fn nearest_to(&self, position: DVec2) -> Option<IVec2> {
        let column = cell_at(position).x;
        let candidates = (0..).zip(&self.rows).flat_map(|(row, &bits)| {
            nearest_columns(bits, column).map(move |found| ivec2(found, row))
        });
        let distance_squared = |cell: &IVec2| cell_position(*cell).distance_squared(position);
        candidates.min_by(|a, b| distance_squared(a).total_cmp(&distance_squared(b)))
    }
}

/// Returns the bits of the columns from `start` up to, but not including, `end`.
fn column_mask(start: i32, end: i32) -> u128 {
    (1 << end) - (1 << start)
}

/// Returns the nearest set column of a row at or left of `column`, then the nearest at or right of
/// it. Either may be missing.
fn nearest_columns(bits: u128, column: i32) -> impl Iterator<Item = i32> {
    const HIGHEST_BIT: i32 = u128::BITS as i32 - 1;
    let left_bits = bits << (HIGHEST_BIT - column);
    let right_bits = bits >> column;
    let left = (left_bits != 0).then(|| column - left_bits.leading_zeros() as i32);
    let right = (right_bits != 0).then(|| column + right_bits.trailing_zeros() as i32);
    [left, right].into_iter().flatten()
}
