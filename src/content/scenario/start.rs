//! A scenario's `[start]` table, for a run that does not begin as a new one would.

use crate::content::format::{MAX_BEATS, Team, WholeNumber, table};
use crate::content::reader::{Problems, Span};
use crate::content::{Level, START_HEIGHT};

table! {
    /// Where the run starts, and with what.
    pub struct StartTable {
        /// The beat at which the run starts. After 0, the ship is briefly safe, as at a checkpoint.
        #[schemars(range(min = 0, max = 2.0 * MAX_BEATS))]
        beat: f64,
        /// The ship's place across the corridor.
        #[schemars(range(min = -12, max = 12))]
        x: f64,
        /// The ship's height.
        #[schemars(range(min = 0, max = 10))]
        y: f64 = START_HEIGHT,
        team: Team = Team::Ice,
        /// The flags that are already set.
        flags: Vec<String>,
        /// The phase that the boss starts in, counting from 1.
        #[schemars(range(min = 1, max = 1000))]
        boss_phase: WholeNumber = WholeNumber(1),
        /// The name of the ship, if it is not the standard one.
        ship: Option<String>,
        /// The level of the gun.
        #[schemars(range(min = 0, max = 3))]
        gun: WholeNumber,
    }
}

impl StartTable {
    pub(super) fn check_against(&self, level: &Level, span: Span, problems: &mut Problems) {
        if self.beat > level.last_beat() {
            let help = format!("the level ends at beat {}", level.last_beat());
            problems.error(span, "the run starts past the level's end", help);
        }
        if self.team == Team::Neutral {
            problems.error(span, "the ship cannot be neutral", "make its `team` ice or ember");
        }
        if let Err(help) = level.flags_named(&self.flags) {
            problems.error(span, "the run starts with a flag that the level lacks", help);
        }
        let phase_count = level.boss.as_ref().map_or(1, |boss| boss.phases.len());
        if self.boss_phase.0 as usize > phase_count {
            let help = match level.boss {
                Some(_) => format!("make `boss_phase` at most {phase_count}"),
                None => "it has no boss, so remove `boss_phase`".to_owned(),
            };
            problems.error(span, "the level has no such phase", help);
        }
        let ships = || level.tuning.ship_types().map(|ship| ship.name.as_str());
        if let Some(name) = &self.ship
            && !ships().any(|ship| ship.eq_ignore_ascii_case(name))
        {
            problems.unknown_name(span, "ship", name, ships());
        }
    }
}
