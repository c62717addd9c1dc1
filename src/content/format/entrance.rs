//! The `[entrance.NAME]` table: a way for enemies to fly to their place ahead of the ship, and to
//! leave again.

use super::{Located, table};

/// The name that an enemy gives as its `entrance` to do without the one that its kind has.
pub const NO_ENTRANCE: &str = "none";

table! {
    /// A way for an enemy to fly in and out. It follows one smooth curve through the points of
    /// `arrive`, its own place, and the points of `leave`.
    #[schemars(extend("required" = ["arrive", "leave"]))]
    pub struct EntranceTable {
        /// The points on the way in, whose beats are negative. The first should be out of view.
        #[schemars(length(min = 1, max = 32))]
        arrive: Vec<Located<EntrancePoint>>,
        /// The points on the way out, whose beats count from the end of the enemy's `hold`. The
        /// last should be out of view.
        #[schemars(length(min = 1, max = 32))]
        leave: Vec<Located<EntrancePoint>>,
        /// The `hold` of an enemy that has none.
        #[schemars(range(min = 0, max = 256))]
        hold: f64 = 4.0,
        /// If true, x is flipped for an enemy on the left, so that each keeps to its own side.
        outward: bool,
    }
}

table! {
    /// A point of an entrance.
    #[schemars(extend("required" = ["beat"]))]
    pub struct EntrancePoint {
        /// When the enemy is at this point. Each point must be later than the last.
        #[schemars(range(min = -64, max = 64))]
        beat: f64,
        /// The distance added to the enemy's x.
        #[schemars(range(min = -200, max = 200))]
        x: f64,
        /// The distance added to the enemy's y.
        #[schemars(range(min = -200, max = 200))]
        y: f64,
        /// How far ahead of the ship the point is; negative is behind. If left out, it is as far
        /// as the enemy's own place.
        #[schemars(range(min = -200, max = 400))]
        ahead: Option<f64>,
    }
}
