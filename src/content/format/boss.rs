//! A boss, its parts and its phases.

use std::collections::BTreeMap;

use super::*;

table! {
    /// Arrives at the level's `length` and flies ahead of the ship. The level ends when it falls.
    #[schemars(extend("required" = ["name", "part", "phase"]))]
    pub struct BossTable {
        /// Shown over its health bar.
        #[schemars(length(min = 1, max = 60))]
        name: String,
        /// Beats allowed. After them the run ends as `timeout`.
        #[schemars(range(min = 1, max = 4096))]
        time_limit: f64 = 160.0,
        /// Its centre, up.
        #[schemars(range(min = 0, max = 20))]
        y: f64 = 5.0,
        /// Its parts, by name.
        #[schemars(extend("maxProperties" = 32))]
        part: BTreeMap<String, Located<BossPartTable>>,
        /// Its phases, in order.
        #[schemars(length(min = 1, max = 16))]
        phase: Vec<Located<BossPhaseTable>>,
    }
}

table! {
    /// One part of a boss. It stops shots unharmed until a phase names it in `destroy`.
    #[schemars(extend("required" = ["model"]))]
    pub struct BossPartTable {
        /// Which model.
        model: NameRef,
        /// Its centre, across from the boss's.
        #[schemars(range(min = -30, max = 30))]
        x: f64,
        /// Its centre, up from the boss's.
        #[schemars(range(min = -30, max = 30))]
        y: f64,
        /// How far it sits behind the boss's centre; negative is nearer the player.
        #[schemars(range(min = -15, max = 30))]
        behind: f64,
        /// The radius of the sphere that is hit. The model is scaled to it.
        #[schemars(range(min = 0.3, max = 20))]
        radius: f64 = 2.0,
        /// Whose it is.
        team: Team,
        /// The damage that destroys it.
        #[schemars(range(min = 1, max = 10_000))]
        health: WholeNumber = WholeNumber(40),
        /// Points for destroying it, before the multiplier.
        #[schemars(range(min = 0, max = 1_000_000))]
        score: WholeNumber = WholeNumber(1000),
        /// Only the other team's fire harms it, so the player has to swap.
        armored: bool,
    }
}

table! {
    /// One phase of a boss.
    #[schemars(extend("required" = ["destroy"]))]
    pub struct BossPhaseTable {
        /// The parts that can be harmed. The phase ends when all are destroyed.
        #[schemars(length(min = 1, max = 32))]
        destroy: Vec<NameRef>,
        /// A line shown as it starts.
        #[schemars(length(min = 1, max = 120))]
        text: Option<String>,
        slide: Option<Slide>,
        orbit: Option<Orbit>,
        /// Degrees that the parts turn about the boss's centre each beat.
        #[schemars(range(min = -90, max = 90))]
        spin: f64,
        /// Beats after which every part swaps team, again and again.
        #[schemars(range(min = 2, max = 256))]
        swap_every: Option<f64>,
        /// The guns that fire in this phase, by the name of the part that carries each.
        gun: BTreeMap<String, Located<Gun>>,
    }
}
