//! The tables that make an obstacle, an enemy, a pickup, scenery or a boss move.
//!
//! Time counts from the thing's own `beat`. With `phase = 0`, a sliding thing is therefore exactly
//! at its `x` and `y` when the ship arrives.

use super::{choice, table};

/// How fast a path may turn a thing between two points, in degrees a beat. Collisions are swept in
/// small steps, so the time that a tick takes grows with the speed of an obstacle's edge.
pub const MAX_PATH_TURN_RATE: f64 = 1440.0;

table! {
    /// Swings the thing to and fro on a sine wave.
    pub struct Slide {
        /// How far the thing swings to each side.
        #[schemars(range(min = -100, max = 100))]
        x: f64,
        /// How far the thing swings up and down.
        #[schemars(range(min = -100, max = 100))]
        y: f64,
        /// The beats for one swing there and back.
        #[schemars(range(min = 0.5, max = 1024))]
        period: f64 = 4.0,
        /// How far through the swing the thing is at its own `beat`, as a fraction of a cycle.
        #[schemars(range(min = -1, max = 1))]
        phase: f64,
    }
}

table! {
    /// Moves the thing in a circle round its position, anticlockwise as the player sees it.
    pub struct Orbit {
        /// The circle's radius.
        #[schemars(range(min = 0, max = 100))]
        radius: f64 = 2.0,
        /// The beats for one full circle.
        #[schemars(range(min = 0.5, max = 1024))]
        period: f64 = 4.0,
        /// Where the thing is at its own `beat`, as a fraction of a circle that starts on the
        /// right.
        #[schemars(range(min = -1, max = 1))]
        phase: f64,
    }
}

table! {
    /// Makes the obstacle swell and shrink about its centre, in width and height.
    pub struct Pulse {
        /// How much the size changes each way, as a fraction of the obstacle's normal size.
        #[schemars(range(min = 0, max = 0.9))]
        amount: f64 = 0.3,
        /// The beats for one pulse.
        #[schemars(range(min = 0.5, max = 1024))]
        period: f64 = 2.0,
        /// How far through the pulse the obstacle is at its own `beat`, as a fraction of a cycle.
        #[schemars(range(min = -1, max = 1))]
        phase: f64,
    }
}

choice! {
    /// How a thing's speed changes on its way from one point of a path to the next.
    pub enum Easing {
        /// Starts and ends at rest.
        Smooth,
        /// Keeps one speed.
        Linear,
        /// Starts at rest, and arrives at full speed.
        In,
        /// Starts at full speed, and comes to rest.
        Out,
        /// Flies on through both points without stopping, on a smooth curve.
        Curve,
    }
}

table! {
    /// A point on a path. The thing travels from each point to the next, and waits at both ends.
    #[schemars(extend("required" = ["beat"]))]
    pub struct Waypoint {
        /// When the thing is at this point, in beats after its own `beat`; negative is before. Each
        /// point must be later than the last.
        #[schemars(range(min = -1024, max = 1024))]
        beat: f64,
        /// The distance added to the thing's x.
        #[schemars(range(min = -200, max = 200))]
        x: f64,
        /// The distance added to the thing's y.
        #[schemars(range(min = -200, max = 200))]
        y: f64,
        /// The distance added to how far ahead of the ship an enemy or a boss is. An enemy with a
        /// `z` flies with the ship.
        #[schemars(range(min = -200, max = 200))]
        z: f64,
        /// The degrees added to the thing's rotation.
        #[schemars(range(min = -3600, max = 3600))]
        angle: f64,
        /// How the thing travels here from the point before: from rest to rest, at one speed,
        /// speeding up, slowing down, or on a curve that does not stop.
        ease: Easing,
    }
}
