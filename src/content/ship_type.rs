//! The ships that a player can fly. All handle alike, and each has a cannon of its own.
//!
//! The standard ship is part of the rules of every format. A tuning file can add others.

use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::format::{WholeNumber, table};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ShipType {
    /// The name that menus show. Settings, replays and unlocks refer to the ship by it.
    pub name: String,
    /// A sentence about its cannon, for the menus.
    pub about: String,
    /// The name of the model to draw.
    pub model: String,
    /// The cannon at each level of the gun, from the lowest.
    pub gun: [CannonLevel; 4],
}

table! {
    /// What the cannon fires at one level of the gun.
    pub struct CannonLevel {
        /// The name that the HUD shows.
        name: String,
        /// For each barrel: its offset to the right, and how far its bolts go to the right for
        /// each unit that they go forwards.
        #[schemars(length(min = 1, max = 8))]
        barrels: Vec<[f64; 2]> = vec![[0.0, 0.0]],
        /// The damage of each bolt.
        #[schemars(range(min = 1, max = 20))]
        damage: WholeNumber = WholeNumber(1),
        /// The time between shots, as a multiple of the tuning's `fire.interval`.
        #[schemars(range(min = 1, max = 10))]
        delay: f64 = 1.0,
        /// Whether each bolt can damage three craft.
        pierces: bool,
    }
}

impl CannonLevel {
    /// Returns the slope of the barrel that points furthest outwards.
    pub fn widest_slope(&self) -> f64 {
        self.barrels.iter().map(|[_, slope]| slope.abs()).fold(0.0, f64::max)
    }
}

impl ShipType {
    pub fn standard() -> &'static Self {
        static STANDARD: LazyLock<ShipType> = LazyLock::new(|| {
            let spread = [[-0.6, 0.0], [0.6, 0.0], [-1.0, -0.2], [1.0, 0.2]];
            let level = |name: &str, barrels: &[[f64; 2]]| CannonLevel {
                name: name.to_owned(),
                barrels: barrels.to_vec(),
                ..CannonLevel::default()
            };
            ShipType {
                name: "Phasewing".to_owned(),
                about: "A quick gun that grows into a twin, and then a spread.".to_owned(),
                model: "ship".to_owned(),
                gun: [
                    level("Gun", &[[0.0, 0.0]]),
                    level("Twin", &spread[..2]),
                    level("Spread", &spread),
                    CannonLevel { pierces: true, ..level("Piercing", &spread) },
                ],
            }
        });
        &STANDARD
    }
}
