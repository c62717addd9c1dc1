//! Why a command did not pass, and the exit status that says so.

use std::fmt;

use crate::content::reader::{DiagnosticReport, sanitize_for_terminal};
pub use crate::platform::print_error;
use crate::storage::{FileError, LoadError};

/// The exit status when the command ran, and what it checked failed.
const EXIT_CHECK_FAILED: u8 = 1;
/// The exit status when the command could not run.
const EXIT_CANNOT_RUN: u8 = 2;

/// The error type of every command.
#[derive(Debug)]
pub enum Failure {
    /// A level or another data file has errors.
    InvalidFile(DiagnosticReport),
    /// The command ran, and what it checked failed for this reason.
    CheckFailed(String),
    /// The command could not run for this reason, such as a missing file or no display.
    CannotRun(String),
    /// The command has already printed what went wrong, so only the exit status is left to set.
    AlreadyReported { could_run: bool },
}

impl Failure {
    pub fn exit_status(&self) -> u8 {
        match self {
            Self::CannotRun(_) | Self::AlreadyReported { could_run: false } => EXIT_CANNOT_RUN,
            _ => EXIT_CHECK_FAILED,
        }
    }

    /// The result of a command that has run and has already printed its findings.
    pub fn unless_passed(has_passed: bool) -> Result<(), Self> {
        if has_passed { Ok(()) } else { Err(Self::AlreadyReported { could_run: true }) }
    }

    /// Prints the failure to standard error, unless that has been done, and returns the exit
    /// status.
    pub fn report(&self) -> u8 {
        if !matches!(self, Self::AlreadyReported { .. }) {
            print_error(self);
        }
        self.exit_status()
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::InvalidFile(report) => report.fmt(formatter),
            Self::CheckFailed(message) | Self::CannotRun(message) => {
                write!(formatter, "error: {}", sanitize_for_terminal(message))
            }
            Self::AlreadyReported { .. } => Ok(()),
        }
    }
}

impl From<DiagnosticReport> for Failure {
    fn from(report: DiagnosticReport) -> Self {
        Self::InvalidFile(report)
    }
}

impl From<FileError> for Failure {
    fn from(error: FileError) -> Self {
        Self::CannotRun(error.to_string())
    }
}

impl From<LoadError> for Failure {
    fn from(error: LoadError) -> Self {
        match error {
            LoadError::Unreadable(message) => Self::CannotRun(message),
            LoadError::Invalid(report) => Self::InvalidFile(report),
        }
    }
}
