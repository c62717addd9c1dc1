//! The corridor's cross-section as a lattice of places that the ship can be, one bit each.

use glam::{DVec2, IVec2, dvec2, ivec2};

use crate::sim::ShipState;

const COLUMNS: i32 = 121;
const ROWS: usize = 73;
const FULL_ROW: u128 = (1 << COLUMNS) - 1;
/// Cells that the ship can cross in one tick, on each axis, with the slowest tuning allowed.
pub const REACH: i32 = 2;
const CELL: DVec2 = dvec2(
    (ShipState::MAX_POSITION.x - ShipState::MIN_POSITION.x) / (COLUMNS - 1) as f64,
    (ShipState::MAX_POSITION.y - ShipState::MIN_POSITION.y) / (ROWS - 1) as f64,
);

pub fn cell_at(position: DVec2) -> IVec2 {
    ((position.clamp(ShipState::MIN_POSITION, ShipState::MAX_POSITION) - ShipState::MIN_POSITION)
        / CELL)
        .round()
        .as_ivec2()
}

pub fn position_of(cell: IVec2) -> DVec2 {
    ShipState::MIN_POSITION + cell.as_dvec2() * CELL
}

/// A set of cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cells([u128; ROWS]);

impl Cells {
    pub const ALL: Self = Self([FULL_ROW; ROWS]);
    pub const NONE: Self = Self([0; ROWS]);

    /// The cells where `gap` is positive. It must change no faster than position does, because
    /// each value settles all the cells within that distance along the row.
    pub fn where_clear(gap: impl Fn(DVec2) -> f64) -> Self {
        Self(std::array::from_fn(|row| {
            let (mut bits, mut column) = (0, 0);
            while column < COLUMNS {
                let gap = gap(position_of(ivec2(column, row as i32)));
                let run = ((gap.abs() / CELL.x).ceil() as i32).clamp(1, COLUMNS - column);
                if gap > 0.0 {
                    bits |= ((1 << run) - 1) << column;
                }
                column += run;
            }
            bits
        }))
    }

    pub fn remove_disc(&mut self, center: DVec2, radius: f64) {
        for row in cell_at(center - radius).y..=cell_at(center + radius).y {
            let rise = position_of(ivec2(0, row)).y - center.y;
            if rise.abs() < radius {
                let (half, middle) =
                    ((radius * radius - rise * rise).sqrt(), center.x - ShipState::MIN_POSITION.x);
                let first = (((middle - half) / CELL.x).ceil() as i32).clamp(0, COLUMNS);
                let end = (((middle + half) / CELL.x).floor() as i32)
                    .saturating_add(1)
                    .clamp(first, COLUMNS);
                self.0[row as usize] &= !((1 << end) - (1 << first));
            }
        }
    }

    pub fn contains(&self, cell: IVec2) -> bool {
        (0..COLUMNS).contains(&cell.x)
            && self.0.get(cell.y as usize).is_some_and(|row| row >> cell.x & 1 == 1)
    }

    pub fn and(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|row| self.0[row] & other.0[row]))
    }

    pub fn or(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|row| self.0[row] | other.0[row]))
    }

    fn not(&self) -> Self {
        Self(self.0.map(|row| !row & FULL_ROW))
    }

    /// The cells within one tick's flight of these.
    pub fn grown(&self) -> Self {
        let wide = self.0.map(|row| (row | row << 1 | row << 2 | row >> 1 | row >> 2) & FULL_ROW);
        let reach = REACH as usize;
        Self(std::array::from_fn(|row| {
            wide[row.saturating_sub(reach)..(row + reach + 1).min(ROWS)]
                .iter()
                .fold(0, |all, row| all | row)
        }))
    }

    /// Without the cells that are within one tick's flight of the set's edge.
    pub fn shrunk(&self) -> Self {
        self.not().grown().not()
    }

    pub fn nearest(&self, to: DVec2) -> Option<IVec2> {
        let column = cell_at(to).x;
        let in_rows = (0..).zip(&self.0).flat_map(|(row, bits)| {
            let (right, left) = (bits >> column, bits << (127 - column));
            let right = (right != 0).then(|| column + right.trailing_zeros() as i32);
            let left = (left != 0).then(|| column - left.leading_zeros() as i32);
            [left, right].into_iter().flatten().map(move |column| ivec2(column, row))
        });
        in_rows.min_by(|a, b| {
            position_of(*a).distance_squared(to).total_cmp(&position_of(*b).distance_squared(to))
        })
    }
}
