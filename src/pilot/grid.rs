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
pub const CELL_SIZE: DVec2 = dvec2(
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
    fn from_rows(mut row_bits: impl FnMut(usize) -> u128) -> Self {
        // `array::from_fn` is several times slower than this in a build that is less optimised.
        let mut rows = [0; ROWS];
        for (row, bits) in rows.iter_mut().enumerate() {
            *bits = row_bits(row);
        }
        Self { rows }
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
                let run = run_from(column, distance);
                if distance > 0.0 {
                    bits |= run;
                }
                column += run.count_ones() as i32;
            }
            bits
        })
    }

    /// Does the same as an intersection with [`Self::outside`], for a shape that lies within
    /// `radius` of `center`. It looks only at the cells there that are still in the set.
    pub fn remove_shape(
        &mut self,
        center: DVec2,
        radius: f64,
        signed_distance: impl Fn(DVec2) -> f64,
    ) {
        // The slack keeps rounding from saving a cell that is exactly on the circle.
        for (row, chord) in chords(center, radius + 1e-6) {
            let bits = &mut self.rows[row as usize];
            let mut unknown = *bits & chord;
            while unknown != 0 {
                let column = unknown.trailing_zeros() as i32;
                let distance = signed_distance(cell_position(ivec2(column, row)));
                let run = run_from(column, distance);
                unknown &= !run;
                if distance <= 0.0 {
                    *bits &= !run;
                }
            }
        }
    }

    /// Removes the cells that lie in a circle, which is given in world units.
    pub fn remove_disc(&mut self, center: DVec2, radius: f64) {
        for (row, chord) in chords(center, radius) {
            self.rows[row as usize] &= !chord;
        }
    }

    pub fn of_cell(cell: IVec2) -> Self {
        Self::from_rows(|row| u128::from(row as i32 == cell.y) << cell.x)
    }

    pub fn remove(&mut self, cell: IVec2) {
        self.rows[cell.y as usize] &= !(1 << cell.x);
    }

    pub fn cells(&self) -> impl Iterator<Item = IVec2> {
        let rows = (0..).zip(self.rows).filter(|(_, bits)| *bits != 0);
        rows.flat_map(|(row, bits)| {
            (0..COLUMNS).filter(move |x| (bits >> x) & 1 == 1).map(move |x| ivec2(x, row))
        })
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

    pub fn complement(&self) -> Self {
        Self::from_rows(|row| !self.rows[row] & FULL_ROW)
    }

    /// Returns this set and every cell that is within one tick's flight of it.
    pub fn dilated(&self) -> Self {
        self.dilated_by(IVec2::splat(CELLS_PER_TICK))
    }

    /// Like [`Self::dilated`], for a flight of any number of cells on each axis.
    pub fn dilated_by(&self, reach: IVec2) -> Self {
        if *self == Self::FULL {
            return Self::FULL;
        }
        let mut rows = self.rows;
        for bits in &mut rows {
            for _ in 0..reach.x {
                *bits |= (*bits << 1 | *bits >> 1) & FULL_ROW;
            }
        }
        for _ in 0..reach.y {
            let mut below = 0;
            for row in 0..ROWS {
                let above = if row + 1 < ROWS { rows[row + 1] } else { 0 };
                (below, rows[row]) = (rows[row], below | rows[row] | above);
            }
        }
        Self { rows }
    }

    /// Returns this set moved to the right, or to the left if `columns` is negative.
    pub fn shifted(&self, columns: i32) -> Self {
        let (right, left) = (columns.max(0), (-columns).max(0));
        Self::from_rows(|row| (self.rows[row] << right >> left) & FULL_ROW)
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

/// Lists the rows that a circle crosses, each with the bits of the cells that are inside it.
fn chords(center: DVec2, radius: f64) -> impl Iterator<Item = (i32, u128)> {
    let center_from_left = center.x - ShipState::MIN_POSITION.x;
    (cell_at(center - radius).y..=cell_at(center + radius).y).filter_map(move |row| {
        let dy = cell_position(ivec2(0, row)).y - center.y;
        (dy.abs() < radius).then(|| {
            let half_chord = (radius * radius - dy * dy).sqrt();
            let leftmost = ((center_from_left - half_chord) / CELL_SIZE.x).ceil() as i32;
            let rightmost = ((center_from_left + half_chord) / CELL_SIZE.x).floor() as i32;
            let start = leftmost.clamp(0, COLUMNS);
            (row, column_mask(start, rightmost.saturating_add(1).clamp(start, COLUMNS)))
        })
    })
}

/// Returns the bits of the cells, from `column` on, that have to be on the same side of a surface
/// as that one, which is at `distance` from it.
fn run_from(column: i32, distance: f64) -> u128 {
    let cells_to_surface = (distance.abs() / CELL_SIZE.x).ceil() as i32;
    column_mask(column, column + cells_to_surface.clamp(1, COLUMNS - column))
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
