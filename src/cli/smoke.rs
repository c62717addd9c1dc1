//! `phasewing smoke` plays levels and scenario files as tests, and prints the results.

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;

use rayon::prelude::*;
use serde_json::json;

use super::options::{CommandContext, check_output_path};
use super::output::{format_table, print, print_json, progress_bar};
use crate::app::{WindowOptions, with_window};
use crate::content::reader::sanitize_for_terminal;
use crate::failure::{Failure, print_error};
use crate::smoke::{
    LevelPilots, PictureChecker, SmokeCase, SmokeResult, StillCamera, TABLE_HEADER,
    add_failure_frames, find_cases, html_page, junit_xml,
};
use crate::storage::{DataFolder, write_atomically};

#[derive(clap::Args)]
pub struct Arguments {
    /// Levels, *.scenario.toml files, or folders or zips of them. With none, every built-in level
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Add this many runs of random input for each level, with seeds counting up from --seed
    #[arg(long, value_name = "N", default_value_t = 0)]
    #[arg(value_parser = clap::value_parser!(u32).range(..=100_000))]
    seeds: u32,
    /// Also require a run without a hit through each level
    #[arg(long)]
    solve: bool,
    /// Write the scenarios' pictures, and do not compare them
    #[arg(long)]
    update_pictures: bool,
    /// Write the results as one page, with each level's map and each failure's events and pictures
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Where failures leave replays and pictures [default: replays/failures in the game's folder]
    #[arg(long, value_name = "DIR")]
    failures: Option<PathBuf>,
    /// Print the results as JSON
    #[arg(long)]
    pub json: bool,
}

pub fn run(arguments: Arguments, context: CommandContext) -> Result<(), Failure> {
    check_output_path(arguments.junit.as_deref(), "xml", &arguments.paths)?;
    check_output_path(arguments.html.as_deref(), "html", &arguments.paths)?;
    let tests = Tests::play(arguments, context)?;
    let has_pictures = tests.cases.iter().any(SmokeCase::has_pictures);
    let has_failure_to_show = tests.arguments.html.is_some() && tests.failures().next().is_some();
    if !has_pictures && !has_failure_to_show {
        return tests.report();
    }

    // An open window never hands control back, so the report is made in there. If none opens, the
    // tests are still here to report without their pictures.
    let tests = Rc::new(RefCell::new(tests));
    let in_window = tests.clone();
    let no_window = with_window(WindowOptions::OFFSCREEN, async move {
        let mut tests = in_window.borrow_mut();
        tests.draw()?;
        tests.report()
    });
    let Failure::CannotRun(reason) = &no_window else { return Err(no_window) };
    let tests = &mut *tests.borrow_mut();
    for (case, result) in tests.cases.iter().zip(&mut tests.results) {
        PictureChecker::refuse(case, result, reason.split(';').next().unwrap_or(reason));
    }
    match tests.report() {
        Err(Failure::AlreadyReported { .. }) if has_pictures => {
            print_error(&no_window);
            Err(Failure::AlreadyReported { could_run: false })
        }
        result => result,
    }
}

/// The cases that have been played, each with its result.
struct Tests {
    arguments: Arguments,
    context: CommandContext,
    failures_folder: PathBuf,
    cases: Vec<SmokeCase>,
    results: Vec<SmokeResult>,
}

impl Tests {
    fn play(arguments: Arguments, context: CommandContext) -> Result<Self, Failure> {
        let pilots = LevelPilots {
            seed: context.options.seed,
            difficulty: context.options.difficulty,
            random_runs: arguments.seeds,
            has_solver: arguments.solve,
        };
        let library = &context.library;
        let cases = find_cases(&arguments.paths, pilots, library)?;
        let failures_folder =
            arguments.failures.clone().unwrap_or_else(|| DataFolder::locate().failures_folder());

        let bar = progress_bar("playing", cases.len() as u64);
        let results = cases.par_iter().map(|case| case.run(library, &failures_folder));
        let results = results.inspect(|_| bar.inc(1)).collect();
        Ok(Self { arguments, context, failures_folder, cases, results })
    }

    fn failures(&self) -> impl Iterator<Item = &SmokeResult> {
        self.results.iter().filter(|result| !result.passed)
    }

    /// Checks the pictures, and draws the frames for the page. A window must be open.
    fn draw(&mut self) -> Result<(), Failure> {
        let library = &self.context.library;
        let mut camera = StillCamera::new(library)?;
        let updates = self.arguments.update_pictures;
        let checker = PictureChecker { library, failures_folder: &self.failures_folder, updates };
        let cases = self.cases.iter().zip(&mut self.results).filter(|(it, _)| it.has_pictures());
        let cases = Vec::from_iter(cases);
        for (case, result) in
            progress_bar("drawing", cases.len() as u64).wrap_iter(cases.into_iter())
        {
            checker.check(case, result, &mut camera);
        }
        if self.arguments.html.is_some() {
            add_failure_frames(&mut self.results, library, &mut camera);
        }
        Ok(())
    }

    fn report(&self) -> Result<(), Failure> {
        let Self { arguments, results, .. } = self;
        if let Some(path) = &arguments.junit {
            write_atomically(path, junit_xml(results).as_bytes())?;
        }
        if let Some(path) = &arguments.html {
            let page = html_page(&self.cases, results, &self.context.library);
            write_atomically(path, page.as_bytes())?;
        }

        let failed = self.failures().count();
        let passed = results.len() - failed;
        if arguments.json {
            print_json(&json!({ "passed": passed, "failed": failed, "cases": results }))?;
            return Failure::unless_passed(failed == 0);
        }
        let mut rows = vec![TABLE_HEADER.map(String::from)];
        rows.extend(SmokeResult::table_rows(results));
        print(format_table(&rows))?;
        for result in self.failures() {
            let heading = format!("FAILED {} ({})", result.name, result.pilot);
            print(format_args!("\n{}\n{}", sanitize_for_terminal(&heading), result.explanation()))?;
        }
        print(format_args!("\n{passed} passed, {failed} failed"))?;
        Failure::unless_passed(failed == 0)
    }
}
