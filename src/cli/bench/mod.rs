//! `phasewing bench` measures the speed of the renderer, the editor and the simulation.
//!
//! Each frame time is also given as a multiple of a baseline, a frame that only copies a texture to
//! the window. That ratio can be compared between machines, and the milliseconds cannot.

mod bends;
mod busiest_run;
mod frames;
mod gl_work;
mod scrub;
mod simulation;
mod songs;
mod timing;

use serde_json::json;

use super::options::CommandContext;
use super::output::{format_table, print, print_json};
use crate::app::{WindowOptions, with_window};
use crate::failure::Failure;
use crate::render::shader::driver_name;
use busiest_run::BusiestRun;
use frames::FrameStats;
use songs::StartStats;

#[derive(clap::Args)]
pub struct Arguments {
    /// Frames to time in each scene
    #[arg(long, value_name = "N", default_value_t = 120)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=100_000))]
    frames: u32,
    /// Measure instead how soon a song is flying, and in how much memory
    #[arg(long, conflicts_with = "frames")]
    songs: bool,
    /// Measure only the rules, replays and the solver, which needs no display
    #[arg(long, conflicts_with_all = ["frames", "songs"])]
    rules: bool,
    /// Print the figures as JSON
    #[arg(long)]
    pub json: bool,
}

pub fn run(arguments: Arguments, context: CommandContext) -> Result<(), Failure> {
    if arguments.songs {
        let stats = songs::measure(&context)?;
        if arguments.json {
            return print_json(&json!({ "starts": stats }));
        }
        let mut rows = vec![StartStats::TABLE_HEADER.map(String::from)];
        rows.extend(stats.iter().map(StartStats::table_row));
        return print(format_table(&rows));
    }
    if arguments.rules {
        let stats = simulation::measure(&context, &BusiestRun::find(&context)?)?;
        if arguments.json {
            return print_json(&json!({ "rules": stats }));
        }
        return print(format_table(&stats.table_rows()));
    }
    // With vsync, no frame could take less time than one refresh of the display.
    let window = WindowOptions { size: context.options.window_size, vsync: false };
    Err(with_window(window, measure_and_print(arguments, context)))
}

async fn measure_and_print(arguments: Arguments, context: CommandContext) -> Result<(), Failure> {
    let busiest_run = BusiestRun::find(&context)?;
    let scene_stats = frames::measure(&context, &busiest_run, arguments.frames).await?;
    let [baseline, ..] = &scene_stats;
    let scrub_stats =
        scrub::measure(&context, &busiest_run.level_id, arguments.frames, baseline.median_ms)
            .await?;
    let bend_stats = bends::measure(&context, &busiest_run, arguments.frames).await?;
    let simulation_stats = simulation::measure(&context, &busiest_run)?;

    let size = context.options.window_size;
    let quality = context.picture_quality();
    if arguments.json {
        return print_json(&json!({
            "driver": driver_name(),
            "size": size.to_array(),
            "quality": quality,
            "scenes": scene_stats,
            "scrub": scrub_stats,
            "bends": bend_stats,
            "rules": simulation_stats,
        }));
    }

    let mut scene_rows = vec![FrameStats::TABLE_HEADER.map(String::from)];
    scene_rows.extend(scene_stats.iter().map(FrameStats::table_row));
    print(format_args!("{}, {}x{}, {quality:?} quality\n", driver_name(), size.x, size.y))?;
    print(format_table(&scene_rows))?;
    let mut work_rows = vec![FrameStats::WORK_HEADER.map(String::from)];
    work_rows.extend(scene_stats.iter().filter_map(FrameStats::work_row));
    if work_rows.len() > 1 {
        print(format_args!("\n{}", format_table(&work_rows)))?;
    }
    print(format_args!("\n{}", scrub_stats.summary()))?;
    print(bend_stats.summary())?;
    print(format_args!("\n{}", format_table(&simulation_stats.table_rows())))
}
