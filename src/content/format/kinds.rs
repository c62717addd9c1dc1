//! Enemy kinds and their guns.

use super::*;

table! {
    /// A kind of enemy.
    #[schemars(extend("required" = ["model"]))]
    pub struct EnemyKindTable {
        /// Which model.
        model: NameRef,
        /// The radius of the sphere that is hit. The model is scaled to it.
        #[schemars(range(min = 0.3, max = 20))]
        radius: f64 = 1.7,
        /// The damage that destroys it. A shot does 1, or 2 from the other team.
        #[schemars(range(min = 1, max = 10_000))]
        health: WholeNumber = WholeNumber(2),
        /// Points for destroying it, before the multiplier.
        #[schemars(range(min = 0, max = 1_000_000))]
        score: WholeNumber = WholeNumber(100),
        /// Beats for which it keeps ahead of the ship.
        #[schemars(range(min = 0, max = 256))]
        hold: f64,
        slide: Option<Slide>,
        orbit: Option<Orbit>,
        gun: Option<Gun>,
    }
}

choice! {
    pub enum GunAim {
        Ship,
        Ahead,
    }
}

choice! {
    pub enum BurstLayout {
        Row,
        Column,
        Ring,
        Scatter,
    }
}

choice! {
    pub enum ShotTeams {
        Own,
        Other,
        Alternate,
        Neutral,
    }
}

table! {
    /// Fires bursts of shots on the beat, each after a warning glow.
    pub struct Gun {
        /// Where a burst is centred: on the ship, or straight down the gun's own lane.
        aim: GunAim,
        /// How a burst's shots are laid out. `scatter` follows the run's seed.
        pattern: BurstLayout,
        /// Shots in a burst. 0 silences a kind's gun.
        #[schemars(range(min = 0, max = 64))]
        count: WholeNumber = WholeNumber(1),
        /// The gap between shots as they reach the ship, or the radius of a ring or scatter.
        #[schemars(range(min = 0, max = 50))]
        spacing: f64 = 3.0,
        /// Degrees that the layout turns with each burst.
        #[schemars(range(min = -360, max = 360))]
        turn: f64,
        /// Beats from one burst to the next.
        #[schemars(range(min = 0.25, max = 256))]
        every: f64 = 2.0,
        /// Beats by which the bursts are shifted.
        #[schemars(range(min = 0, max = 256))]
        offset: f64,
        /// How fast shots leave the gun, in units a second.
        #[schemars(range(min = 10, max = 120))]
        speed: f64 = 30.0,
        /// The shots' team: the gun's, the opposite, each in turn by burst, or neutral.
        teams: ShotTeams,
    }
}
