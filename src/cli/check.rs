//! `phasewing check` finds the mistakes in levels and scenarios, and can search for a route.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::check_routes::{SolvedRoutes, asks_for_several_runs};
use super::options::{CommandContext, check_output_path};
use super::output::{print, print_json};
use crate::content::reader::{DiagnosticReport, sanitize_for_terminal};
use crate::content::scenario::is_scenario;
use crate::failure::{Failure, print_error};
use crate::smoke::{check_scenario, files_to_test};
use crate::storage::{LevelRef, ListedLevel, LoadError, is_pack_file};

#[derive(clap::Args)]
pub struct Arguments {
    /// Level files, built-in levels' ids, scenario files, or packs of them as folders or zips
    #[arg(required = true, value_name = "LEVEL")]
    levels: Vec<PathBuf>,
    /// Also search for a run without a hit
    #[arg(long)]
    solve: bool,
    /// Make --solve take this route: a flag to set, `no:FLAG` to leave one unset, several of
    /// those with commas between, or `all` for both sides of every fork. It can be repeated
    #[arg(long = "route", value_name = "FLAGS", requires = "solve")]
    routes: Vec<String>,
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
    /// Lines to print under the summary, about the forks that the solver has flown.
    details: Vec<String>,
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
        print(sanitize_for_terminal(&format!("{}: {}", path.display(), self.summary)))?;
        self.details.iter().try_for_each(|line| print(sanitize_for_terminal(&format!("  {line}"))))
    }
}

/// Checks `paths` as `phasewing check` does with no options.
pub fn check_plainly(paths: Vec<PathBuf>, context: &CommandContext) -> Result<(), Failure> {
    run(
        &Arguments { levels: paths, solve: false, routes: Vec::new(), record: None, json: false },
        context,
    )
}

pub fn run(arguments: &Arguments, context: &CommandContext) -> Result<(), Failure> {
    // Each file comes with the reason why it cannot be checked, if it is a pack that has one.
    let mut files: Vec<(PathBuf, Option<LoadError>)> = Vec::new();
    for path in &arguments.levels {
        // A folder can have the name of a built-in level, which has always meant the level here.
        let is_built_in = !matches!(context.find_level(path), LevelRef::File(_));
        match if is_built_in { Ok(vec![path.clone()]) } else { files_to_test(path) } {
            Ok(found) => files.extend(found.into_iter().map(|file| (file, None))),
            Err(error) => files.push((path.clone(), Some(error))),
        }
    }
    if arguments.record.is_some() && files.len() > 1 {
        return Err(Failure::CannotRun("--record saves one run, so name one level".to_owned()));
    }
    if arguments.record.is_some() && asks_for_several_runs(&arguments.routes) {
        return Err(Failure::CannotRun("--record saves one run, so name one route".to_owned()));
    }
    check_output_path(arguments.record.as_deref(), "replay", &arguments.levels)?;

    let mut worst_status = CheckStatus::Passed;
    let mut levels_json = Vec::new();
    for (path, error) in files {
        let findings = match error {
            Some(error) => error.into(),
            None => check_file(&path, arguments, context)?,
        };
        worst_status = worst_status.max(findings.status);
        if arguments.json {
            levels_json.push(findings.to_json(&path));
        } else {
            findings.print(&path)?;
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

/// A problem with the file is a finding. The errors are a `--route` that the level does not have,
/// and a failure to save the solver's replay.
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

    // For the same reason it names the pack's other TOML files, which its levels check.
    if path.is_file()
        && arguments.levels.len() > 1
        && ListedLevel::read(path).is_none()
        && !is_scenario(path)
    {
        let pack = is_pack_file(path).then(|| files_to_test(&path.with_file_name(".")));
        return Ok(match pack {
            Some(Err(error)) => error.into(),
            _ => Findings { summary: "not a level".to_owned(), ..Findings::default() },
        });
    }

    let (level, warnings) = match context.find_level(path).load(&context.library) {
        Ok(loaded) => loaded,
        Err(error) => return Ok(error.into()),
    };
    // A player gets the plain preset in place of a refused shader, but its designer must be told.
    if warnings.errors().next().is_some() {
        return Ok(LoadError::Invalid(warnings).into());
    }
    let summary = match warnings.diagnostics.len() + warnings.omitted {
        0 => "ok".to_owned(),
        count => format!("ok, with {}", pluralize(count, "warning")),
    };
    let mut findings = Findings { report: warnings, summary, ..Findings::default() };

    if arguments.solve {
        let setup = context.setup(level);
        let solved = SolvedRoutes::search(&setup, &arguments.routes).map_err(|message| {
            Failure::CannotRun(format!("--route for {}: {message}", path.display()))
        })?;
        if let Some(replay_path) = &arguments.record {
            context.save_replay(replay_path, &setup, &solved.main_solution().inputs)?;
        }
        add_solutions(&mut findings, &solved);
    }
    Ok(findings)
}

/// Adds what the solver found to the findings for a valid level.
fn add_solutions(findings: &mut Findings, solved: &SolvedRoutes<'_>) {
    findings.report.diagnostics.extend(solved.blockers());
    findings.solution_json = solved.to_json();
    findings.details = solved.details();
    if solved.are_all_found() {
        findings.summary = format!("{}; {}", findings.summary, solved.summary());
    } else {
        findings.status = CheckStatus::Failed;
        findings.summary = solved.summary();
    }
}

/// Writes a count with its noun, such as "1 error" or "2 errors".
fn pluralize(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
