//! The tables that shape the ride: `[[bend]]` and `[[camera]]`. They change only
//! what the player sees, and never the result of a run.

use super::things::without_keys;
use super::{MAX_BEATS, Repeat, choice, thing_table};

/// The keys of a [`Repeat`] that mean nothing for a thing that can be mirrored, but not moved.
const NON_MIRROR_KEYS: &[&str] = &["dx", "dy", "turn", "swap_teams"];

thing_table! {
    /// Turns, climbs, dives or rolls the track, easing in and out. Bends that overlap add up, and
    /// what a bend has done stays until another undoes it.
    #[schemars(extend("required" = ["beat"]))]
    pub struct BendTable {
        /// The beat at which the ship enters the bend.
        #[schemars(range(min = 0, max = MAX_BEATS))]
        beat: f64,
        /// The beats that the ship takes to fly through the bend.
        #[schemars(range(min = 0.25, max = MAX_BEATS))]
        over: f64 = 4.0,
        /// How far the track turns in all, in degrees to the right.
        #[schemars(range(min = -720, max = 720))]
        turn: f64,
        /// How far the track rises in all. A negative value dives.
        #[schemars(range(min = -1000, max = 1000))]
        climb: f64,
        /// How far the track rolls in all, in degrees anticlockwise about the corridor's middle.
        #[schemars(range(min = -1440, max = 1440))]
        roll: f64,
        #[schemars(transform = without_keys(NON_MIRROR_KEYS))]
        repeat: Repeat,
    }
}

choice! {
    /// Where a camera move starts from.
    pub enum CameraShot {
        /// Behind the ship, as usual.
        Chase,
        /// Cuts to a low view of the ship from the front, and swings round behind it.
        Launch,
        /// Cuts to a fixed place beside the track, which the ship passes halfway through.
        Flyby,
    }
}

thing_table! {
    /// Moves the camera for a while, and then returns it. Moves that overlap add up.
    #[schemars(extend("required" = ["beat"]))]
    pub struct CameraTable {
        /// The beat at which the move starts.
        #[schemars(range(min = 0, max = MAX_BEATS))]
        beat: f64,
        /// The beats from the start of the move until the camera is back.
        #[schemars(range(min = 0.1, max = MAX_BEATS))]
        over: f64 = 4.0,
        /// The beats taken to ease into the move. At 0 it starts at full strength, on the beat.
        #[schemars(range(min = 0, max = 1024))]
        ease_in: f64 = 1.0,
        /// The beats taken to ease back. At 0 the camera cuts back.
        #[schemars(range(min = 0, max = 1024))]
        ease_out: f64 = 1.0,
        /// The shot that the other keys adjust. Use `launch` and `flyby` where nothing can hurt.
        shot: CameraShot,
        /// How far the camera moves to the right. It turns to keep the ship in view.
        #[schemars(range(min = -100, max = 100))]
        x: f64,
        /// How far the camera moves up.
        #[schemars(range(min = -100, max = 100))]
        y: f64,
        /// How far the camera drops back. It is usually 9 behind the ship.
        #[schemars(range(min = -5, max = 40))]
        back: f64,
        /// How far the camera circles the ship, in degrees to the right. At 180 it is in front.
        #[schemars(range(min = -360, max = 360))]
        orbit: f64,
        /// How much the picture is magnified. Below 1 the view widens.
        #[schemars(range(min = 0.5, max = 4))]
        zoom: f64 = 1.0,
        /// How far the camera rolls, in degrees anticlockwise.
        #[schemars(range(min = -360, max = 360))]
        roll: f64,
        /// How hard the camera shakes. At 1 it is as hard as when the ship is hit.
        #[schemars(range(min = 0, max = 2))]
        shake: f64,
        #[schemars(transform = without_keys(NON_MIRROR_KEYS))]
        repeat: Repeat,
    }
}
