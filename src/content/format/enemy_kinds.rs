//! The `[kind.NAME]` table, which defines a kind of enemy, and the guns that craft carry.

use super::{NameRef, Orbit, Slide, WholeNumber, choice, table};

table! {
    /// A kind of enemy, which `[[enemy]]` tables refer to by name.
    #[schemars(extend("required" = ["model"]))]
    pub struct EnemyKindTable {
        /// The name of the model to draw.
        model: NameRef,
        /// The radius of the collision sphere. The model is scaled to fit it.
        #[schemars(range(min = 0.3, max = 20))]
        radius: f64 = 1.7,
        /// The damage that destroys the enemy. A shot does 1, or 2 if it is from the opposite team.
        #[schemars(range(min = 1, max = 10_000))]
        health: WholeNumber = WholeNumber(2),
        /// The points for destroying the enemy, before the multiplier.
        #[schemars(range(min = 0, max = 1_000_000))]
        score: WholeNumber = WholeNumber(100),
        /// The beats for which the enemy flies ahead of the ship before the ship passes it.
        #[schemars(range(min = 0, max = 256))]
        hold: f64,
        slide: Option<Slide>,
        orbit: Option<Orbit>,
        gun: Option<Gun>,
    }
}

choice! {
    /// Where a gun centres its bursts.
    pub enum GunAim {
        /// On the ship.
        Ship,
        /// Straight down the track from the gun, wherever the ship is.
        Ahead,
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
        /// Where a burst is centred: on the ship, or straight down the track from the gun.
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
    }
}
