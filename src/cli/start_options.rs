//! The options that start a run with flags set, or part-way through its boss.

use crate::content::{FlagSet, Level};
use crate::failure::Failure;
use crate::screens::FlightStart;

#[derive(clap::Args)]
pub struct FlagOptions {
    /// Start with this flag of the level set. Repeat it for more
    #[arg(long = "flag", value_name = "NAME")]
    names: Vec<String>,
}

impl FlagOptions {
    /// Returns the flags, or an error if the level lacks one of them.
    pub fn in_level(&self, level: &Level) -> Result<FlagSet, Failure> {
        level.flags_named(&self.names).map_err(Failure::CannotRun)
    }
}

#[derive(clap::Args)]
pub struct StartOptions {
    #[command(flatten)]
    flags: FlagOptions,
    /// Start at the boss, in this phase, counting from 1
    #[arg(long, value_name = "N", value_parser = parse_phase_number)]
    boss_phase: Option<usize>,
}

fn parse_phase_number(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|number| *number >= 1).ok_or("write a whole number, 1 or more")
}

impl StartOptions {
    pub fn is_any_given(&self) -> bool {
        !self.flags.names.is_empty() || self.boss_phase.is_some()
    }

    /// Returns the start that the options ask for. It is at `beat`, unless it is at the boss.
    pub fn start(&self, level: &Level, beat: f64) -> Result<FlightStart, Failure> {
        let flags = level.flag_names(self.flags.in_level(level)?);
        let Some(number) = self.boss_phase else {
            return Ok(FlightStart { beat, flags, boss_phase: 0 });
        };
        let problem = match level.boss.as_ref().map(|boss| boss.phases.len()) {
            None => "needs a boss, and the level has none".to_owned(),
            Some(count) if number > count => {
                format!("is past the boss's last phase, which is {count}")
            }
            Some(_) => {
                return Ok(FlightStart { beat: level.length, flags, boss_phase: number - 1 });
            }
        };
        Err(Failure::CannotRun(format!("--boss-phase {number} {problem}")))
    }
}
