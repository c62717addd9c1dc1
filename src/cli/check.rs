//! `phasewing check`

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::options::{CommandContext, check_extension, check_not_overwriting};
use super::output::{print, print_json, progress_bar};
use crate::content::reader::{DiagnosticReport, sanitize_for_terminal};
use crate::content::scenario::is_scenario;
use crate::failure::{Failure, print_error};
use crate::pilot::solve;
use crate::smoke::check_scenario;
use crate::storage::LoadError;

#[derive(clap::Args)]
pub struct Arguments {
    /// Level files, built-in levels' ids, or scenario files
    #[arg(required = true, value_name = "LEVEL")]
    levels: Vec<PathBuf>,
    /// Also search for a run without a hit
    #[arg(long)]
    solve: bool,
    /// Save the run that --solve finds, or the one that got furthest, as a replay
    #[arg(long, value_name = "FILE", requires = "solve")]
    record: Option<PathBuf>,
    /// Print the findings as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Default)]
struct Findings {
    /// 0, 1 or 2, as the exit status.
    status: u8,
    report: DiagnosticReport,
    verdict: String,
    /// What the search found, if there was one.
    solution: Value,
}

impl From<LoadError> for Findings {
    fn from(error: LoadError) -> Self {
        match error {
            LoadError::Unreadable(verdict) => Self { status: 2, verdict, ..Self::default() },
            LoadError::Invalid(report) => {
                let verdict = counted(report.errors().count() + report.omitted, "error");
                Self { status: 1, report, verdict, solution: Value::Null }
            }
        }
    }
}

pub fn run(arguments: &Arguments, context: &CommandContext) -> Result<(), Failure> {
    if arguments.record.is_some() && arguments.levels.len() > 1 {
        return Err(Failure::CannotRun("--record saves one run, so name one level".to_owned()));
    }
    check_not_overwriting(&arguments.levels[0], arguments.record.as_deref())?;
    check_extension("replay", arguments.record.as_deref())?;
    let (mut worst, mut documents) = (0, Vec::new());
    for path in &arguments.levels {
        let Findings { status, report, verdict, solution } = check(path, arguments, context)?;
        worst = worst.max(status);
        if arguments.json {
            let DiagnosticReport { diagnostics, omitted } = report;
            documents.push(json!({
                "level": path.to_string_lossy(),
                "ok": status == 0,
                "summary": verdict,
                "diagnostics": diagnostics,
                "omitted": omitted,
                "solution": solution,
            }));
            continue;
        }
        if !report.diagnostics.is_empty() {
            print_error(format_args!("{report}\n"));
        }
        match status {
            2 => print_error(Failure::CannotRun(verdict)),
            _ => print(sanitize_for_terminal(&format!("{}: {verdict}", path.display())))?,
        }
    }
    if arguments.json {
        print_json(&json!({ "ok": worst == 0, "levels": documents }))?;
    }
    if worst == 0 { Ok(()) } else { Err(Failure::AlreadyReported { could_run: worst == 1 }) }
}

fn check(
    path: &Path,
    arguments: &Arguments,
    context: &CommandContext,
) -> Result<Findings, Failure> {
    // `check pack/*.toml` names a pack's scenarios too. They have no route to record.
    if is_scenario(path) && arguments.record.is_none() {
        let valid =
            |()| Findings { verdict: "ok; `smoke` plays it".to_owned(), ..Findings::default() };
        return Ok(check_scenario(path, &context.library).map_or_else(Findings::from, valid));
    }
    let (level, mut report) = match context.find_level(path).load(&context.library) {
        Ok(loaded) => loaded,
        Err(error) => return Ok(error.into()),
    };
    let verdict = match report.diagnostics.len() + report.omitted {
        0 => "ok".to_owned(),
        warnings => format!("ok, with {}", counted(warnings, "warning")),
    };
    if !arguments.solve {
        return Ok(Findings { report, verdict, ..Findings::default() });
    }

    let (setup, bar) =
        (context.setup(level.clone()), progress_bar("solving", level.last_beat() as u64));
    let solution = solve(&setup, |beat| bar.set_position(beat as u64));
    if let Some(path) = &arguments.record {
        context.save_replay(path, &setup, &solution.inputs)?;
    }
    let beat = solution.furthest_beat(&level);
    let lines = solution.blocker_report(&level);
    let mut blocking_lines: Vec<usize> = lines.diagnostics.iter().map(|it| it.line).collect();
    blocking_lines.dedup();
    report.diagnostics.extend(lines.diagnostics);
    let verdict = match solution.found_route() {
        true => format!("{verdict}; {}", solution.summary(&level)),
        false => solution.summary(&level),
    };
    let found = json!({ "found": solution.found_route(), "beat": beat, "blocked_by_lines": blocking_lines });
    Ok(Findings { status: u8::from(!solution.found_route()), report, verdict, solution: found })
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
