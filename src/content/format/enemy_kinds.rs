//! The `[kind.NAME]` table, which defines a kind of enemy.

use super::{Gun, NameRef, Orbit, Slide, WholeNumber, table};

table! {
    /// A kind of enemy, which `[[enemy]]` tables refer to by name.
    #[schemars(extend("required" = ["model"]))]
    pub struct EnemyKindTable {
        /// The model to draw: a built-in name, or an .obj, .glb or .toml file in the level's
        /// folder.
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
        /// The name of an entrance, by which the enemy flies in and out.
        entrance: Option<NameRef>,
        /// Makes the enemy fly with the ship, this far ahead of it.
        #[schemars(range(min = 8, max = 200))]
        ahead: Option<f64>,
        /// The beats for which the enemy flies ahead of the ship, before it leaves or is passed.
        #[schemars(range(min = 0, max = 256))]
        hold: f64,
        slide: Option<Slide>,
        orbit: Option<Orbit>,
        gun: Option<Gun>,
        /// If true, the enemy glows at the end of its `hold`, and then flies straight at the ship.
        ram: bool,
        /// If true, the enemy is behind a lattice that only shots of its own team pass.
        lattice: bool,
        /// Makes the enemy a mini-boss, which has a warning and a health bar under this name.
        #[schemars(length(min = 1, max = 60))]
        name: Option<String>,
    }
}
