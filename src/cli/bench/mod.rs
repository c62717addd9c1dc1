//! `phasewing bench`. Frame times are given beside a baseline from the same run, because the ratio
//! carries between machines and the milliseconds do not.

mod frames;
mod scrub;
mod simulation;

use serde_json::json;

use super::options::CommandContext;
use super::output::{format_table, print, print_json};
use crate::app::{WindowOptions, with_window};
use crate::failure::Failure;
use crate::render::shader::driver_name;

#[derive(clap::Args)]
pub struct Arguments {
    /// Frames to time in each scene
    #[arg(long, value_name = "N", default_value_t = 120, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    frames: u32,
    /// Print the figures as JSON
    #[arg(long)]
    pub json: bool,
}

pub fn run(arguments: Arguments, context: CommandContext) -> Result<(), Failure> {
    Err(with_window(
        WindowOptions { size: context.options.window_size, vsync: false },
        async move {
            let busiest = simulation::BusiestRun::find(&context)?;
            let scenes = frames::measure(&context, &busiest, arguments.frames).await?;
            let scrub =
                scrub::measure(&context, &busiest.id, arguments.frames, scenes[0].median_ms)
                    .await?;
            let rules = simulation::measure(&context, &busiest)?;
            let (size, quality) = (context.options.window_size, context.picture_quality());
            if arguments.json {
                let size = size.to_array();
                return print_json(
                    &json!({ "driver": driver_name(), "size": size, "quality": quality, "scenes": scenes, "scrub": scrub, "rules": rules }),
                );
            }
            print(format_args!("{}, {}x{}, {quality:?} quality\n", driver_name(), size.x, size.y))?;
            let header = frames::FrameStats::HEADER.map(String::from);
            print(format_table(
                &[header]
                    .into_iter()
                    .chain(scenes.iter().map(frames::FrameStats::table_row))
                    .collect::<Vec<_>>(),
            ))?;
            print(format_args!("\n{}", scrub.summary()))?;
            print(format_args!("\n{}", format_table(&rules.table_rows())))
        },
    ))
}
