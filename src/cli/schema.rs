//! `phasewing schema`

use super::options::CommandContext;
use super::output::print_json;
use crate::content::scenario::Scenario;
use crate::failure::Failure;

#[derive(clap::Args)]
pub struct Arguments {
    /// Print the schema of a scenario file instead
    #[arg(long)]
    scenario: bool,
}

pub fn run(arguments: &Arguments, context: &CommandContext) -> Result<(), Failure> {
    print_json(&if arguments.scenario {
        Scenario::schema()
    } else {
        context.library.schema_for_editors()
    })
}
