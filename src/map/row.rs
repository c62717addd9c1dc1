//! One row of the map: how beats and corridor positions map to its pixels, and its background grid.

use glam::{DVec2, dvec2};
use svg::Node;
use svg::node::element::Group;

use super::shapes::{line, rectangle, text};
use crate::content::{CORRIDOR_HALF_WIDTH, CORRIDOR_HEIGHT};

pub const WIDTH: f64 = 1408.0;
pub const HEIGHT: f64 = 258.0;
/// The scale across and up the corridor.
pub const PIXELS_PER_UNIT: f64 = 5.0;

/// A full row has this many vertical grid lines, however many beats it holds.
const GRID_LINES: u32 = 32;
/// One grid line in this many is a bar line, which is brighter and has its beat written above it.
const GRID_LINES_PER_BAR: u32 = 4;

// These three are measured down from the top of the row.
const BEAT_NUMBER_BASELINE: f64 = 33.0;
const ABOVE_VIEW_TOP: f64 = 40.0;
const SIDE_VIEW_TOP: f64 = 170.0;

/// A symbol may reach this far to either side of its beat.
const SYMBOL_OVERHANG: f64 = 16.0;
const CORRIDOR_CORNER_RADIUS: u32 = 3;

/// The direction from which the corridor is seen. The ship flies towards the right of the page.
#[derive(Clone, Copy, PartialEq)]
pub enum Projection {
    /// The corridor is seen from above, so the ship's right is down the page.
    Above,
    /// The corridor is seen from the side, so up is up the page.
    Side,
}

pub const PROJECTIONS: [Projection; 2] = [Projection::Above, Projection::Side];

impl Projection {
    /// The y coordinates of the corridor's two edges in a row.
    pub fn top_and_bottom(self) -> [f64; 2] {
        match self {
            Self::Above => {
                [ABOVE_VIEW_TOP, ABOVE_VIEW_TOP + 2.0 * CORRIDOR_HALF_WIDTH * PIXELS_PER_UNIT]
            }
            Self::Side => [SIDE_VIEW_TOP, SIDE_VIEW_TOP + CORRIDOR_HEIGHT * PIXELS_PER_UNIT],
        }
    }

    /// The y coordinate in a row of a position in the corridor's cross-section. A position outside
    /// the corridor is drawn at its edge.
    pub fn y_of(self, position: DVec2) -> f64 {
        let [top, bottom] = self.top_and_bottom();
        let units_from_top = match self {
            Self::Above => position.x + CORRIDOR_HALF_WIDTH,
            Self::Side => CORRIDOR_HEIGHT - position.y,
        };
        (top + units_from_top * PIXELS_PER_UNIT).clamp(top, bottom)
    }
}

/// The range of beats that one row of the map shows.
pub struct MapRow {
    pub first_beat: f64,
    pub beat_count: f64,
}

impl MapRow {
    /// The x coordinate of `beat`. It is outside `0..WIDTH` for a beat of another row.
    pub fn x_of(&self, beat: f64) -> f64 {
        (beat - self.first_beat) / self.beat_count * WIDTH
    }

    pub fn contains(&self, beat: f64) -> bool {
        (0.0..WIDTH).contains(&self.x_of(beat))
    }

    /// Whether any part of a symbol that spans these beats could be visible in the row.
    pub fn overlaps(&self, from_beat: f64, to_beat: f64) -> bool {
        self.x_of(to_beat) >= -SYMBOL_OVERHANG && self.x_of(from_beat) <= WIDTH + SYMBOL_OVERHANG
    }

    /// The number of beats between two grid lines.
    pub fn grid_spacing(&self) -> f64 {
        self.beat_count / f64::from(GRID_LINES)
    }

    /// The beat of each grid line, from left to right.
    pub fn grid_beats(&self) -> impl Iterator<Item = f64> {
        (0..GRID_LINES).map(|index| self.first_beat + f64::from(index) * self.grid_spacing())
    }

    /// Adds a vertical line at `beat` across the corridor, in both projections.
    pub fn add_vertical_lines(&self, parent: &mut Group, beat: f64, class: &str) {
        let x = self.x_of(beat);
        for projection in PROJECTIONS {
            let [top, bottom] = projection.top_and_bottom();
            parent.append(line(dvec2(x, top), dvec2(x, bottom)).set("class", class));
        }
    }

    /// Draws the corridor's background, the grid lines and the beat numbers, as far as `end_beat`.
    pub fn draw_grid(&self, end_beat: f64) -> Group {
        let mut grid = Group::new();
        for projection in PROJECTIONS {
            let [top, bottom] = projection.top_and_bottom();
            // Starting half a pixel in keeps the left border from being clipped.
            let corridor = rectangle(0.5, top, self.x_of(end_beat).min(WIDTH), bottom - top);
            grid.append(corridor.set("rx", CORRIDOR_CORNER_RADIUS).set("class", "corridor"));
        }

        for (index, beat) in (0..).zip(self.grid_beats()).take_while(|&(_, beat)| beat < end_beat) {
            if index % GRID_LINES_PER_BAR == 0 {
                self.add_vertical_lines(&mut grid, beat, "bar");
                let number = text(&beat.to_string(), self.x_of(beat), BEAT_NUMBER_BASELINE);
                grid.append(number.set("class", "number"));
            } else {
                self.add_vertical_lines(&mut grid, beat, "beat");
            }
        }
        grid
    }
}
