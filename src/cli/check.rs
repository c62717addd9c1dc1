//! `phasewing check` finds the mistakes in levels and scenarios, and can search for a route.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::options::{CommandContext, check_output_path};
use super::output::{print, print_json, progress_bar};
use crate::content::Level;
use crate::content::reader::{DiagnosticReport, sanitize_for_terminal};
use crate::content::scenario::is_scenario;
use crate::failure::{Failure, print_error};
use crate::pilot::{Solution, solve};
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

/// How the check of a file went, from best to worst. The worst of all decides the exit status.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum CheckStatus {
    #[default]
    Passed,
    /// The file has errors, or the solver found no route.
    Failed,
    /// The file could not be read, so nothing was checked.
    Unreadable,
}

/// What the check of one file found.
#[derive(Default)]
struct Findings {
    status: CheckStatus,
    /// The errors and warnings, including the lines that blocked the solver.
    report: DiagnosticReport,
    /// One line for the user, such as "ok, with 2 warnings".
    summary: String,
    /// What the solver found, for `--json`. It is null if the solver was not run.
    solution_json: Value,
}

impl From<LoadError> for Findings {
    fn from(error: LoadError) -> Self {
        match error {
            LoadError::Unreadable(summary) => {
                Self { status: CheckStatus::Unreadable, summary, ..Self::default() }
            }
            LoadError::Invalid(report) => {
                let summary = pluralize(report.errors().count() + report.omitted, "error");
                Self { status: CheckStatus::Failed, report, summary, ..Self::default() }
            }
        }
    }
}

impl Findings {
    fn to_json(&self, path: &Path) -> Value {
        json!({
            "level": path.to_string_lossy(),
            "ok": self.status == CheckStatus::Passed,
            "summary": self.summary,
            "diagnostics": self.report.diagnostics,
            "omitted": self.report.omitted,
            "solution": self.solution_json,
        })
    }

    fn print(self, path: &Path) -> Result<(), Failure> {
        if !self.report.diagnostics.is_empty() {
            print_error(format_args!("{}\n", self.report));
        }
        if self.status == CheckStatus::Unreadable {
            print_error(Failure::CannotRun(self.summary));
            return Ok(());
        }
        print(sanitize_for_terminal(&format!("{}: {}", path.display(), self.summary)))
    }
}

pub fn run(arguments: &Arguments, context: &CommandContext) -> Result<(), Failure> {
    if arguments.record.is_some() && arguments.levels.len() > 1 {
        return Err(Failure::CannotRun("--record saves one run, so name one level".to_owned()));
    }
    check_output_path(arguments.record.as_deref(), "replay", &arguments.levels)?;

    let mut worst_status = CheckStatus::Passed;
    let mut levels_json = Vec::new();
    for path in &arguments.levels {
        let findings = check_file(path, arguments, context)?;
        worst_status = worst_status.max(findings.status);
        if arguments.json {
            levels_json.push(findings.to_json(path));
        } else {
            findings.print(path)?;
        }
    }
    if arguments.json {
        print_json(&json!({ "ok": worst_status == CheckStatus::Passed, "levels": levels_json }))?;
    }

    match worst_status {
        CheckStatus::Passed => Ok(()),
        CheckStatus::Failed => Err(Failure::AlreadyReported { could_run: true }),
        CheckStatus::Unreadable => Err(Failure::AlreadyReported { could_run: false }),
    }
}

/// A problem with the file is a finding. The only error is a failure to save the solver's replay.
fn check_file(
    path: &Path,
    arguments: &Arguments,
    context: &CommandContext,
) -> Result<Findings, Failure> {
    // `check pack/*.toml` names a pack's scenarios as well as its levels. With `--record` the file
    // has to be a level, because a scenario has no route to record.
    if is_scenario(path) && arguments.record.is_none() {
        return Ok(match check_scenario(path, &context.library) {
            Ok(()) => {
                Findings { summary: "ok; `smoke` plays it".to_owned(), ..Findings::default() }
            }
            Err(error) => error.into(),
        });
    }

    let (level, warnings) = match context.find_level(path).load(&context.library) {
        Ok(loaded) => loaded,
        Err(error) => return Ok(error.into()),
    };
    let summary = match warnings.diagnostics.len() + warnings.omitted {
        0 => "ok".to_owned(),
        count => format!("ok, with {}", pluralize(count, "warning")),
    };
    let mut findings = Findings { report: warnings, summary, ..Findings::default() };

    if arguments.solve {
        let setup = context.setup(level.clone());
        let bar = progress_bar("solving", level.last_beat() as u64);
        let solution = solve(&setup, |beat| bar.set_position(beat as u64));
        if let Some(replay_path) = &arguments.record {
            context.save_replay(replay_path, &setup, &solution.inputs)?;
        }
        add_solution(&mut findings, &solution, &level);
    }
    Ok(findings)
}

/// Adds what the solver found to the findings for a valid level.
fn add_solution(findings: &mut Findings, solution: &Solution, level: &Level) {
    let blockers = solution.blocker_report(level).diagnostics;
    let mut blocking_lines: Vec<usize> = blockers.iter().map(|blocker| blocker.line).collect();
    blocking_lines.dedup();
    findings.report.diagnostics.extend(blockers);
    findings.solution_json = json!({
        "found": solution.found_route(),
        "beat": solution.furthest_beat(level),
        "blocked_by_lines": blocking_lines,
    });

    if solution.found_route() {
        findings.summary = format!("{}; {}", findings.summary, solution.summary(level));
    } else {
        findings.status = CheckStatus::Failed;
        findings.summary = solution.summary(level);
    }
}

/// Writes a count with its noun, such as "1 error" or "2 errors".
fn pluralize(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
