//! `phasewing schema` prints the JSON Schema of a level or a scenario file.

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
    let schema =
        if arguments.scenario { Scenario::schema() } else { context.library.schema_for_editors() };
    print_json(&schema)
}
