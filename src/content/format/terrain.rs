//! The `[[terrain]]` table, which lines a stretch of track with a tunnel or with land.

use super::things::without_keys;
use super::{MAX_BEATS, NameRef, Repeat, choice, thing_table};

choice! {
    /// The kind of terrain.
    pub enum TerrainShape {
        /// Canyon walls, which reach 120 below the floor.
        Cliffs,
        /// A tube all round the corridor.
        Tunnel,
        /// Rolling land beside the track.
        Hills,
        /// A table of land under the floor, which shows where the track is off the ground.
        Mesa,
    }
}

choice! {
    /// Which side of the track has the terrain.
    pub enum TerrainSide {
        Both,
        Left,
        Right,
    }
}

thing_table! {
    /// A tunnel or land that follows the track. Nothing collides with it.
    #[schemars(extend("required" = ["beat"]))]
    pub struct TerrainTable {
        /// The beat at which the ship reaches the terrain.
        #[schemars(range(min = 0, max = MAX_BEATS))]
        beat: f64,
        /// The beats that the ship takes to pass it.
        #[schemars(range(min = 0.25, max = MAX_BEATS))]
        over: f64 = 4.0,
        /// The kind of terrain.
        shape: TerrainShape,
        /// The side of the track that cliffs or hills are on.
        side: TerrainSide,
        /// The distance from the track's middle to the walls, or to a mesa's edges.
        #[schemars(range(min = 14, max = 200))]
        gap: Option<f64>,
        /// The height of the top or the roof above the floor, or how far down a mesa reaches.
        #[schemars(range(min = 2, max = 1000))]
        height: Option<f64>,
        /// How uneven the surface is.
        #[schemars(range(min = 0, max = 1))]
        roughness: f64 = 0.5,
        /// The palette that colours the terrain.
        palette: NameRef = NameRef::new("scenery"),
        /// The surface preset that it is drawn with.
        preset: Option<NameRef>,
        #[schemars(transform = without_keys(&["dx", "dy", "turn", "swap_teams"]))]
        repeat: Repeat,
    }
}
