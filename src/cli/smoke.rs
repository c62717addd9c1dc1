//! `phasewing smoke`

use std::path::PathBuf;

use rayon::prelude::*;
use serde_json::json;

use super::options::{CommandContext, check_extension, check_not_overwriting};
use super::output::{format_table, print, print_json, progress_bar};
use crate::content::reader::sanitize_for_terminal;
use crate::failure::Failure;
use crate::sim::Outcome;
use crate::smoke::{SmokeResult, find_cases, junit_xml};
use crate::storage::{DataFolder, write_atomically};

#[derive(clap::Args)]
pub struct Arguments {
    /// Levels, *.scenario.toml files, or folders of them. With none, every built-in level
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Add this many runs of random input for each level, with seeds counting up from --seed
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u32).range(..=100_000))]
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
    arguments
        .paths
        .iter()
        .try_for_each(|path| check_not_overwriting(path, arguments.junit.as_deref()))?;
    check_extension("xml", arguments.junit.as_deref())?;
    let cases =
        find_cases(&arguments.paths, arguments.seeds, options.seed, options.difficulty, library)?;
    let failures =
        arguments.failures.clone().unwrap_or_else(|| DataFolder::locate().failures_folder());
    let bar = progress_bar("playing", cases.len() as u64);
    let results: Vec<SmokeResult> =
        cases.par_iter().map(|case| case.run(library, &failures)).inspect(|_| bar.inc(1)).collect();
    drop(bar);

    if let Some(path) = &arguments.junit {
        write_atomically(path, junit_xml(&results).as_bytes())?;
    }
    let failed = results.iter().filter(|result| !result.passed).count();
    let passed = results.len() - failed;
    if arguments.json {
        print_json(&json!({ "passed": passed, "failed": failed, "cases": results }))?;
    } else {
        let header =
            ["", "test", "pilot", "outcome", "beat", "score", "hits", "kills"].map(String::from);
        let is_routine = |result: &SmokeResult| result.passed && result.pilot.starts_with("random");
        let rows =
            results.chunk_by(|a, b| is_routine(a) && is_routine(b) && a.name == b.name).map(row);
        print(format_table(&[header].into_iter().chain(rows).collect::<Vec<_>>()))?;
        for result in results.iter().filter(|result| !result.passed) {
            print(format_args!(
                "\n{}\n{}",
                sanitize_for_terminal(&format!("FAILED {} ({})", result.name, result.pilot)),
                result.explanation()
            ))?;
        }
        print(format_args!("\n{passed} passed, {failed} failed"))?;
    }
    Failure::unless_passed(failed == 0)
}

/// One run, or any number of a level's random runs that passed.
fn row(results: &[SmokeResult]) -> [String; 8] {
    let (result, is_alone) = (&results[0], results.len() == 1);
    let pilot = if is_alone { result.pilot.clone() } else { format!("{} random", results.len()) };
    let [outcome, beat, score, hits, kills] =
        result.run.as_ref().filter(|_| is_alone).map_or_else(Default::default, |run| {
            let outcome = run.outcome.map_or("stopped", Outcome::name).to_owned();
            [
                outcome,
                format!("{:.1}", run.beat),
                run.score.to_string(),
                run.hits.to_string(),
                run.kills.to_string(),
            ]
        });
    let verdict = if result.passed { "ok" } else { "FAIL" };
    [
        verdict.to_owned(),
        sanitize_for_terminal(&result.name),
        pilot,
        outcome,
        beat,
        score,
        hits,
        kills,
    ]
}
