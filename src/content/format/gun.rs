//! The guns that enemies and boss parts carry, and the walls and beams that a gun can fire.

use super::{ObstacleShape, WholeNumber, choice, table};

choice! {
    /// Where a gun centres its bursts.
    pub enum GunAim {
        /// On the ship.
        Ship,
        /// Straight down the track from the gun, wherever the ship is.
        Ahead,
        /// On the middle of the corridor.
        Middle,
    }
}

choice! {
    /// How the shots of one burst are arranged as they reach the ship.
    pub enum BurstLayout {
        Row,
        Column,
        Ring,
        Scatter,
    }
}

choice! {
    /// Which team a gun's shots are on.
    pub enum ShotTeams {
        /// The team of the craft that carries the gun.
        Own,
        /// The team opposite to the craft's.
        Other,
        /// Each team in turn, changing with every burst.
        Alternate,
        /// Neither team, so the shots harm the ship whichever team it is on.
        Neutral,
    }
}

table! {
    /// Fires bursts of shots on the beat, each after a warning glow.
    pub struct Gun {
        /// Where a burst is centred: on the ship, straight down the track from the gun, or on the
        /// middle of the corridor.
        aim: GunAim,
        /// How the shots of a burst are laid out. `scatter` is random, and depends on the run's
        /// seed.
        pattern: BurstLayout,
        /// The number of shots in a burst. Use 0 to switch off the gun that an enemy's kind has.
        #[schemars(range(min = 0, max = 64))]
        count: WholeNumber = WholeNumber(1),
        /// The gap between shots as they reach the ship, or the radius of a ring or scatter.
        #[schemars(range(min = 0, max = 50))]
        spacing: f64 = 3.0,
        /// The degrees by which the layout rotates from one burst to the next.
        #[schemars(range(min = -360, max = 360))]
        turn: f64,
        /// The beats from one burst to the next.
        #[schemars(range(min = 0.25, max = 256))]
        every: f64 = 2.0,
        /// The beats by which every burst is delayed.
        #[schemars(range(min = 0, max = 256))]
        offset: f64,
        /// How fast shots leave the gun, in units a second.
        #[schemars(range(min = 10, max = 120))]
        speed: f64 = 30.0,
        /// The shots' team: the craft's own, the opposite one, each in turn from burst to burst, or
        /// neutral.
        teams: ShotTeams,
        wall: Option<ThrownWall>,
        beam: Option<BeamSweep>,
    }
}

table! {
    /// Makes a gun throw walls in place of shots. Each grows to its full size on the way, and the
    /// ship passes through one of its own team.
    pub struct ThrownWall {
        /// The shape, as for an obstacle.
        shape: ObstacleShape,
        /// The size across the track.
        #[schemars(range(min = 1, max = 60))]
        width: f64 = 24.0,
        /// The size from bottom to top.
        #[schemars(range(min = 1, max = 60))]
        height: f64 = 10.0,
    }
}

table! {
    /// Makes a gun fire beams in place of shots. Each shows a harmless guide line, and then sweeps
    /// across the place that the gun aimed at. It stops if its craft is destroyed.
    pub struct BeamSweep {
        /// How far the beam sweeps to the right, in all. Every second burst sweeps back.
        #[schemars(range(min = -60, max = 60))]
        x: f64 = 24.0,
        /// How far the beam sweeps upwards, in all.
        #[schemars(range(min = -60, max = 60))]
        y: f64,
        /// The beats for which the beam is lit.
        #[schemars(range(min = 0.5, max = 64))]
        beats: f64 = 2.0,
        /// Half of the beam's thickness.
        #[schemars(range(min = 0.2, max = 5))]
        radius: f64 = 0.9,
        /// How fast the beams of one burst turn about their centre, in degrees a beat.
        #[schemars(range(min = -180, max = 180))]
        spin: f64,
    }
}
