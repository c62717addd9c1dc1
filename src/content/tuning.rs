//! Reads a tuning file, which holds the gameplay numbers that a level cannot change. Each version
//! of the level format has one, and a rule whose table or key a file leaves out does not apply.
//!
//! Times are in seconds, distances in world units, and speeds in world units per second. The
//! ranges here keep the promises that levels are built on: steering never gets slower, a swap can
//! be repeated within 0.35 s, and every enemy shot is telegraphed for at least 0.5 s.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::format::{WholeNumber, choice};
use super::reader::{self, DiagnosticReport, NO_LOOK, SourceFile};
use super::{ShipType, TICKS_PER_SECOND};

/// How many kills of one team in a row make a link.
pub const KILLS_PER_LINK: u32 = 3;

choice! {
    /// The difficulty sets how many shields the ship has, and how fast enemy shots fly.
    #[cfg_attr(not(target_family = "wasm"), derive(clap::ValueEnum))]
    pub enum Difficulty {
        Normal,
        Easy,
        Hard,
    }
}

impl Difficulty {
    /// Returns the name that files and the command line use.
    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Normal => "normal",
            Self::Hard => "hard",
        }
    }
}

/// Declares a table of the tuning file. Each key is written here as `key: Type = min..=max` with
/// the range that the file's value must lie in. It is required unless its type is an `Option`.
macro_rules! tuning_table {
    (
        $(#[$table_attribute:meta])*
        pub struct $name:ident {
            $($(#[$key_attribute:meta])* $key:ident: $key_type:ty = $min:literal..=$max:literal,)*
        }
    ) => {
        $(#[$table_attribute])*
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
        #[serde(deny_unknown_fields)]
        pub struct $name {
            $(
                $(#[$key_attribute])*
                #[schemars(range(min = $min, max = $max))]
                pub $key: $key_type,
            )*
        }
    };
}

tuning_table! {
    /// How the player's ship handles.
    pub struct ShipTuning {
        /// The sideways speed at full steering.
        speed_across: f64 = 23..=46,
        /// The vertical speed at full steering.
        speed_up: f64 = 15..=30,
        /// The shortest time from one swap of team to the next.
        swap_cooldown: f64 = 0.05..=0.35,
        /// How long the ship is invulnerable after a hit.
        grace: f64 = 0.1..=3,
        /// A pickup is collected within this distance of the ship's centre.
        pickup_reach: f64 = 0.5..=5,
    }
}

tuning_table! {
    /// The barrel roll, which dodges sideways and deflects shots.
    pub struct RollTuning {
        duration: f64 = 0.1..=1,
        /// The sideways speed that is added to steering. It falls to zero over the roll.
        speed: f64 = 0..=100,
        /// The shortest time from the start of one roll to the start of the next.
        cooldown: f64 = 0.1..=10,
        /// Shots are deflected within this distance of the ship's centre.
        reach: f64 = 0.5..=5,
    }
}

tuning_table! {
    /// The ship's main gun.
    pub struct FireTuning {
        /// The time between shots while fire is held.
        interval: f64 = 0.05..=1,
        /// A shot's speed relative to the ship.
        speed: f64 = 50..=400,
        /// How far ahead of the ship a shot can fly, and the volley can pick a target.
        range: f64 = 30..=230,
        /// A shot's collision radius.
        radius: f64 = 0.1..=2,
        /// Aim assist bends a shot towards a craft whose edge is this near the shot's line.
        assist_width: f64 = 0..=10,
        /// How fast aim assist moves a shot sideways.
        assist_speed: f64 = 0..=50,
    }
}

tuning_table! {
    /// The volley of homing missiles, and the charge that it needs.
    pub struct VolleyTuning {
        speed: f64 = 50..=400,
        /// The damage of each missile. It is doubled against the opposite team.
        damage: WholeNumber = 1..=100,
        /// The charge gained by flying through an obstacle of the ship's team.
        wall_charge: WholeNumber = 0..=8,
        /// The charge gained by touching a shot or a craft of the ship's team.
        touch_charge: WholeNumber = 0..=8,
        /// The missiles land one by one, in time with the music, this many beats apart.
        rhythm: Option<f64> = 0.125..=1,
    }
}

tuning_table! {
    /// How enemies and bosses keep their distance and fire.
    pub struct EnemyTuning {
        /// How far ahead of the ship an enemy with a `hold` flies.
        hold_distance: f64 = 15..=75,
        /// How far ahead of the ship a boss flies.
        boss_distance: f64 = 15..=75,
        /// How long a gun glows as a warning before each burst.
        telegraph: f64 = 0.55..=3,
        /// A gun does not fire if its shot would reach the ship in less than this time.
        least_flight: f64 = 0.55..=2,
        /// A gun that is too near for `least_flight` slows its shots, down to this speed, before it
        /// holds its fire. The difficulty then changes `least_flight` as it does their speed.
        slowest_shot: Option<f64> = 5..=60,
        /// A gun does not fire from further ahead of the ship than this distance.
        furthest_fire: f64 = 40..=230,
        /// An enemy shot's collision radius.
        shot_radius: f64 = 0.1..=2,
    }
}

tuning_table! {
    /// The score multiplier, and the points that each feat earns.
    pub struct ScoreTuning {
        /// How many kills, phases and near misses raise the multiplier by one.
        chain_step: Option<WholeNumber> = 1..=100,
        /// The highest that the multiplier can go.
        top_multiplier: WholeNumber = 1..=100,
        /// The points for "phasing": flying through an obstacle of the ship's team.
        phase: WholeNumber = 0..=100_000,
        /// The points for swapping team just before phasing.
        late_swap: WholeNumber = 0..=100_000,
        /// A swap counts as late if the ship phases within this time of it.
        late_swap_window: f64 = 0..=1,
        /// The points for passing close to a danger without being hit.
        near_miss: WholeNumber = 0..=100_000,
        /// The widest gap that counts as a near miss.
        near_miss_margin: f64 = 0..=3,
        /// The points for destroying every enemy in a formation.
        formation: WholeNumber = 0..=100_000,
        /// The points for collecting a gem.
        gem: WholeNumber = 0..=100_000,
        /// The points for destroying an obstacle.
        obstacle: WholeNumber = 0..=100_000,
        /// The points for each shield that is left when the level is cleared.
        shield_left: WholeNumber = 0..=100_000,
    }
}

tuning_table! {
    /// Links: three kills of one team in a row. They raise the multiplier.
    pub struct LinkTuning {
        /// The points for making a link.
        points: WholeNumber = 0..=100_000,
        /// How many links raise the multiplier by one.
        step: WholeNumber = 1..=100,
        /// How far a hit lowers the multiplier.
        lost_on_hit: WholeNumber = 0..=100,
    }
}

tuning_table! {
    /// Perfect swaps: those that fall on a beat, and then take the ship through a wall.
    pub struct PerfectSwapTuning {
        /// The points, in place of those for a late swap.
        points: WholeNumber = 0..=100_000,
        /// How far the swap may be from the beat.
        window: f64 = 0.01..=0.2,
        /// The ship has to reach the wall within this many beats of the swap.
        reach_beats: f64 = 0.25..=16,
        /// The volley charge that it gives, on top of the wall's.
        charge: WholeNumber = 0..=8,
    }
}

tuning_table! {
    /// The rules by which a faster kill always beats a slower one. Nothing that an enemy fires is
    /// worth points, and once a boss has arrived only the boss is, and the multiplier cannot rise.
    pub struct QuickKillTuning {
        /// The points for each unit of damage to a boss.
        boss_damage: WholeNumber = 0..=1000,
        /// The bonus for beating a boss at once. It falls steadily to nothing at the time limit.
        boss_time: WholeNumber = 0..=1_000_000,
    }
}

tuning_table! {
    /// The par of a level that does not state one.
    pub struct ParTuning {
        /// The fraction of what a faultless run would score, without its bonuses for daring.
        share: f64 = 0.1..=2,
    }
}

tuning_table! {
    /// What a cleared run must achieve to earn a rank.
    pub struct RankTuning {
        /// The greatest number of hits that the ship may take.
        most_hits: WholeNumber = 0..=1000,
        /// The smallest fraction of the targets that must be destroyed.
        least_kill_share: f64 = 0..=1,
    }
}

tuning_table! {
    /// The numbers that depend on the [`Difficulty`].
    pub struct DifficultyTuning {
        /// The number of shields that the ship starts with.
        shield: WholeNumber = 1..=9,
        /// The factor that multiplies the speed of enemy shots.
        shot_speed: f64 = 0.5..=2,
    }
}

/// The whole tuning file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Tuning {
    pub ship: ShipTuning,
    pub roll: RollTuning,
    pub fire: FireTuning,
    pub volley: VolleyTuning,
    pub enemy: EnemyTuning,
    pub score: ScoreTuning,
    pub link: Option<LinkTuning>,
    pub perfect_swap: Option<PerfectSwapTuning>,
    pub quick_kill: Option<QuickKillTuning>,
    pub par: Option<ParTuning>,
    /// The requirements of ranks S, A and B in a level that has no par, in that order. Any other
    /// cleared run ranks C.
    pub ranks: Option<[RankTuning; 3]>,
    pub easy: DifficultyTuning,
    pub normal: DifficultyTuning,
    pub hard: DifficultyTuning,
    /// The ships that can be flown besides the standard one.
    #[serde(default)]
    #[schemars(length(max = 16))]
    pub other_ship: Vec<ShipType>,
}

impl Tuning {
    pub fn read(source: &SourceFile) -> Result<Self, DiagnosticReport> {
        let schema = reader::schema_of::<Self>(&NO_LOOK);
        reader::read_file(source, &schema, |tuning, _| tuning)
    }

    /// Returns the factor that multiplies points, after a chain of this length and this many links.
    pub fn multiplier(&self, chain: u32, links: u32) -> u32 {
        let by_chain = self.score.chain_step.map_or(0, |step| chain / step.0);
        let by_links = self.link.as_ref().map_or(0, |link| links / link.step.0);
        (1 + by_chain + by_links).min(self.score.top_multiplier.0)
    }

    /// Lists the ships that can be flown, starting with the standard one.
    pub fn ship_types(&self) -> impl Iterator<Item = &ShipType> {
        [ShipType::standard()].into_iter().chain(&self.other_ship)
    }

    /// Returns the ship with this index in [`Self::ship_types`], or else the standard one.
    pub fn ship_type(&self, index: usize) -> &ShipType {
        self.ship_types().nth(index).unwrap_or(ShipType::standard())
    }

    /// Returns the index of the ship with this name, or else that of the standard one.
    pub fn ship_index(&self, name: &str) -> usize {
        self.ship_types().position(|ship| ship.name.eq_ignore_ascii_case(name)).unwrap_or(0)
    }

    pub fn for_difficulty(&self, difficulty: Difficulty) -> &DifficultyTuning {
        match difficulty {
            Difficulty::Easy => &self.easy,
            Difficulty::Normal => &self.normal,
            Difficulty::Hard => &self.hard,
        }
    }
}

/// Converts a duration to the nearest whole number of ticks.
pub fn seconds_to_ticks(seconds: f64) -> u32 {
    (seconds * TICKS_PER_SECOND).round() as u32
}
