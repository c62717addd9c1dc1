//! Helpers for what commands print and write: text, JSON, tables, progress bars and pictures.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde_json::{Value, json};

use crate::failure::Failure;
use crate::smoke::Frame;
use crate::storage::write_atomically;

/// Prints a line to standard output. A closed pipe, as in `phasewing schema | head`, is no error.
pub fn print(text: impl Display) -> Result<(), Failure> {
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::CannotRun(format!("cannot print: {error}")))
        }
        _ => Ok(()),
    }
}

/// Pretty-prints a JSON document to standard output.
pub fn print_json(document: &Value) -> Result<(), Failure> {
    print(format_args!("{document:#}"))
}

/// The JSON document for a command that stopped before it had a result.
pub fn failure_json(failure: &Failure) -> Value {
    match failure {
        Failure::InvalidFile(report) => {
            json!({ "error": "a file has errors", "diagnostics": report.diagnostics })
        }
        Failure::CheckFailed(message) | Failure::CannotRun(message) => json!({ "error": message }),
        Failure::AlreadyReported { .. } => json!({}),
    }
}

/// Shows a progress bar on standard error, if that is a terminal. The bar clears itself when it is
/// dropped.
pub fn progress_bar(activity: &'static str, steps: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}")
        .expect("the template is valid");
    ProgressBar::new(steps)
        .with_style(style)
        .with_message(activity)
        .with_finish(ProgressFinish::AndClear)
}

pub fn write_png(path: &Path, picture: &image::RgbImage) -> Result<(), Failure> {
    Ok(write_atomically(path, &Frame::from(picture).0)?)
}

/// Formats `rows` as lines of text, with the cells left-aligned in columns.
pub fn format_table<const COLUMNS: usize>(rows: &[[String; COLUMNS]]) -> String {
    let widths: [usize; COLUMNS] = std::array::from_fn(|column| {
        rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0)
    });
    let format_row = |row: &[String; COLUMNS]| {
        let cells: Vec<String> =
            row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}")).collect();
        cells.join("  ").trim_end().to_owned()
    };
    rows.iter().map(format_row).collect::<Vec<_>>().join("\n")
}
