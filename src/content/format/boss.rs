//! The `[boss]` table, with its parts and its phases.

use std::collections::BTreeMap;

use super::things::without_keys;
use super::{
    Gun, Located, NameRef, Orbit, Slide, Team, Waypoint, WholeNumber, choice, table,
    table_of_things,
};

choice! {
    /// How a boss is seen to arrive.
    pub enum BossArrival {
        Shards,
        Whirl,
        Whole,
        Drop,
        Rise,
    }
}

choice! {
    /// How a boss is seen to die.
    pub enum BossDeathStyle {
        Burst,
        Topple,
        Unravel,
        Fall,
        Spin,
        Implode,
    }
}

table! {
    /// A boss arrives at the level's `length` and flies ahead of the ship. Defeating it ends the
    /// level.
    #[schemars(extend("required" = ["name", "part", "phase"]))]
    pub struct BossTable {
        /// The name that is shown over the boss's health bar.
        #[schemars(length(min = 1, max = 60))]
        name: String,
        /// The beats that the fight may last. After them the run ends as `timeout`.
        #[schemars(range(min = 1, max = 4096))]
        time_limit: f64 = 160.0,
        /// The height of the boss's centre.
        #[schemars(range(min = 0, max = 20))]
        y: f64 = 5.0,
        /// How it is seen to arrive: as shards that close up or whirl together, or whole, from
        /// ahead, from above or out of the ground.
        arrival: BossArrival,
        /// What its body does before it bursts. Like `arrival`, this never changes a run.
        death: BossDeathStyle,
        /// A theme whose look the world takes on when the body bursts.
        victory_theme: Option<NameRef>,
        /// The boss's parts, by name.
        #[schemars(extend("maxProperties" = 32))]
        part: BTreeMap<String, Located<BossPartTable>>,
        /// The phases of the fight, in order.
        #[schemars(length(min = 1, max = 16))]
        phase: Vec<Located<BossPhaseTable>>,
    }
}

table! {
    /// One part of a boss. It blocks shots and takes no damage until a phase names it in `destroy`.
    #[schemars(extend("required" = ["model"]))]
    pub struct BossPartTable {
        /// The model to draw: a built-in name, or an .obj, .glb or .toml file in the level's
        /// folder.
        model: NameRef,
        /// The part that this one hangs from, and moves and turns with. If left out, it hangs from
        /// the boss's centre.
        parent: Option<NameRef>,
        /// Makes the part follow where its parent was this many beats ago, like a link of a chain.
        #[schemars(range(min = 0, max = 16))]
        lag: f64,
        /// How far the part is to the right of its parent.
        #[schemars(range(min = -30, max = 30))]
        x: f64,
        /// How far the part is above its parent.
        #[schemars(range(min = -30, max = 30))]
        y: f64,
        /// How far the part is behind its parent. A negative value is nearer the player.
        #[schemars(range(min = -15, max = 30))]
        behind: f64,
        /// The radius of the collision sphere. The model is scaled to fit it.
        #[schemars(range(min = 0.3, max = 20))]
        radius: f64 = 2.0,
        /// The part's team.
        team: Team,
        /// The damage that destroys the part.
        #[schemars(range(min = 1, max = 10_000))]
        health: WholeNumber = WholeNumber(40),
        /// The points for destroying the part, before the multiplier.
        #[schemars(range(min = 0, max = 1_000_000))]
        score: WholeNumber = WholeNumber(1000),
        /// If true, only the opposite team's shots harm the part, so the player has to swap.
        armored: bool,
        /// If true, only the volley harms the part, so the player has to gather charge.
        sealed: bool,
    }
}

/// The points that one part moves through. It is a type of its own only to limit their number.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
pub struct PartPath(#[schemars(length(max = 256))] pub Vec<Located<Waypoint>>);

table_of_things! {
    /// One phase of a boss fight. Its paths and its things are timed from its first whole beat.
    #[schemars(extend("required" = ["destroy"]))]
    #[schemars(transform = without_keys(&["checkpoint", "speed_change"]))]
    pub struct BossPhaseTable {
        /// The parts that can be harmed. The phase ends when all are destroyed.
        #[schemars(length(min = 1, max = 32))]
        destroy: Vec<NameRef>,
        /// A line of text to show when the phase starts.
        #[schemars(length(min = 1, max = 120))]
        text: Option<String>,
        slide: Option<Slide>,
        orbit: Option<Orbit>,
        /// How fast the parts circle the boss's centre, in degrees a beat.
        #[schemars(range(min = -90, max = 90))]
        spin: f64,
        /// Makes every part swap team each time this many beats have passed.
        #[schemars(range(min = 2, max = 256))]
        swap_every: Option<f64>,
        /// The guns that fire in this phase, by the name of the part that carries each.
        gun: BTreeMap<String, Located<Gun>>,
        /// The points that the boss's centre moves through.
        #[schemars(length(max = 256))]
        path: Vec<Located<Waypoint>>,
        /// The keyframes of the parts that move, by the name of each: points that it moves through,
        /// relative to its place on its parent.
        r#move: BTreeMap<String, Located<PartPath>>,
        /// The beats after which the phase's paths, keyframes and things start again. If left out,
        /// they happen once.
        #[schemars(range(min = 1, max = 1024))]
        r#loop: Option<f64>,
    }
}
