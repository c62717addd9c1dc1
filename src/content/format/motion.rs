//! How things move. Time counts from the thing's own beat, so with `phase = 0` a sliding thing is
//! exactly where it was put when the ship arrives.

use super::table;

table! {
    /// Swings to and fro on a sine wave.
    pub struct Slide {
        /// How far it swings to each side.
        #[schemars(range(min = -100, max = 100))]
        x: f64,
        /// How far it swings up and down.
        #[schemars(range(min = -100, max = 100))]
        y: f64,
        /// Beats for one swing there and back.
        #[schemars(range(min = 0.5, max = 1024))]
        period: f64 = 4.0,
        /// How far through the swing it is at its own beat, in cycles.
        #[schemars(range(min = -1, max = 1))]
        phase: f64,
    }
}

table! {
    /// Circles its position, anticlockwise as the player sees it.
    pub struct Orbit {
        /// The circle's radius.
        #[schemars(range(min = 0, max = 100))]
        radius: f64 = 2.0,
        /// Beats for one circle.
        #[schemars(range(min = 0.5, max = 1024))]
        period: f64 = 4.0,
        /// Where on the circle it is at its own beat, in turns from the right.
        #[schemars(range(min = -1, max = 1))]
        phase: f64,
    }
}

table! {
    /// Swells and shrinks about its centre, in width and height.
    pub struct Pulse {
        /// The change of size each way, as a share of the stated size.
        #[schemars(range(min = 0, max = 0.9))]
        amount: f64 = 0.3,
        /// Beats for one pulse.
        #[schemars(range(min = 0.5, max = 1024))]
        period: f64 = 2.0,
        /// How far through the pulse it is at its own beat, in cycles.
        #[schemars(range(min = -1, max = 1))]
        phase: f64,
    }
}

table! {
    /// A point on a path. The thing eases from each point to the next, and waits at both ends.
    #[schemars(extend("required" = ["beat"]))]
    pub struct Waypoint {
        /// Beats after the thing's own beat; negative is before. Each is later than the last.
        #[schemars(range(min = -1024, max = 1024))]
        beat: f64,
        /// Added to the thing's x.
        #[schemars(range(min = -200, max = 200))]
        x: f64,
        /// Added to the thing's y.
        #[schemars(range(min = -200, max = 200))]
        y: f64,
    }
}
