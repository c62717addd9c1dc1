//! `phasewing smoke` plays levels and scenario files as tests, and prints the results.

use std::path::PathBuf;

use rayon::prelude::*;
use serde_json::json;

use super::options::{CommandContext, check_output_path};
use super::output::{format_table, print, print_json, progress_bar};
use crate::content::reader::sanitize_for_terminal;
use crate::failure::Failure;
use crate::sim::Outcome;
use crate::smoke::{SmokeResult, find_cases, junit_xml};
use crate::storage::{DataFolder, write_atomically};

const TABLE_HEADER: [&str; 8] = ["", "test", "pilot", "outcome", "beat", "score", "hits", "kills"];

#[derive(clap::Args)]
pub struct Arguments {
    /// Levels, *.scenario.toml files, or folders or zips of them. With none, every built-in level
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Add this many runs of random input for each level, with seeds counting up from --seed
    #[arg(long, value_name = "N", default_value_t = 0)]
    #[arg(value_parser = clap::value_parser!(u32).range(..=100_000))]
    seeds: u32,
    /// Write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Where to leave the replays of failures [default: replays/failures in the game's own folder]
    #[arg(long, value_name = "DIR")]
    failures: Option<PathBuf>,
    /// Print the results as JSON
    #[arg(long)]
    pub json: bool,
}

pub fn run(arguments: &Arguments, context: &CommandContext) -> Result<(), Failure> {
    let CommandContext { library, options } = context;
    check_output_path(arguments.junit.as_deref(), "xml", &arguments.paths)?;
    let cases =
        find_cases(&arguments.paths, arguments.seeds, options.seed, options.difficulty, library)?;
    let failures_folder =
        arguments.failures.clone().unwrap_or_else(|| DataFolder::locate().failures_folder());

    let bar = progress_bar("playing", cases.len() as u64);
    let results: Vec<SmokeResult> = cases
        .par_iter()
        .map(|case| case.run(library, &failures_folder))
        .inspect(|_| bar.inc(1))
        .collect();
    drop(bar);

    if let Some(path) = &arguments.junit {
        write_atomically(path, junit_xml(&results).as_bytes())?;
    }

    let failed = results.iter().filter(|result| !result.passed).count();
    let passed = results.len() - failed;
    if arguments.json {
        print_json(&json!({ "passed": passed, "failed": failed, "cases": results }))?;
    } else {
        print(results_table(&results))?;
        for result in results.iter().filter(|result| !result.passed) {
            let heading = format!("FAILED {} ({})", result.name, result.pilot);
            print(format_args!("\n{}\n{}", sanitize_for_terminal(&heading), result.explanation()))?;
        }
        print(format_args!("\n{passed} passed, {failed} failed"))?;
    }
    Failure::unless_passed(failed == 0)
}

/// A table with a row for each result, except that a level's consecutive random runs share one row
/// if they passed.
fn results_table(results: &[SmokeResult]) -> String {
    let is_passed_random_run =
        |result: &SmokeResult| result.passed && result.pilot.starts_with("random");
    let groups = results
        .chunk_by(|a, b| is_passed_random_run(a) && is_passed_random_run(b) && a.name == b.name);

    let mut rows = vec![TABLE_HEADER.map(String::from)];
    rows.extend(groups.map(table_row));
    format_table(&rows)
}

/// The row for one result, or for several random runs. A shared row has no figures.
fn table_row(group: &[SmokeResult]) -> [String; TABLE_HEADER.len()] {
    let first = &group[0];
    let is_shared = group.len() > 1;
    let status = if first.passed { "ok" } else { "FAIL" };
    let pilot = if is_shared { format!("{} random", group.len()) } else { first.pilot.clone() };
    let [outcome, beat, score, hits, kills] = match &first.run {
        Some(run) if !is_shared => [
            run.outcome.map_or("stopped", Outcome::name).to_owned(),
            format!("{:.1}", run.beat),
            run.score.to_string(),
            run.hits.to_string(),
            run.kills.to_string(),
        ],
        _ => Default::default(),
    };
    [
        status.to_owned(),
        sanitize_for_terminal(&first.name),
        pilot,
        outcome,
        beat,
        score,
        hits,
        kills,
    ]
}
