//! Why a command did not pass, and the exit status that says so.

use std::fmt;

use crate::content::reader::{DiagnosticReport, sanitize_for_terminal};
pub use crate::platform::print_error;
use crate::storage::{FileError, LoadError};

#[derive(Debug)]
pub enum Failure {
    /// A file has errors.
    InvalidFile(DiagnosticReport),
    /// What was checked failed, for this reason.
    CheckFailed(String),
    /// The command could not run.
    CannotRun(String),
    /// The command has already said what went wrong.
    AlreadyReported { could_run: bool },
}

impl Failure {
    pub fn exit_status(&self) -> u8 {
        match self {
            Self::CannotRun(_) | Self::AlreadyReported { could_run: false } => 2,
            _ => 1,
        }
    }

    pub fn unless_passed(has_passed: bool) -> Result<(), Self> {
        if has_passed { Ok(()) } else { Err(Self::AlreadyReported { could_run: true }) }
    }

    /// Tells the user, and returns the exit status.
    pub fn report(&self) -> u8 {
        if !matches!(self, Self::AlreadyReported { .. }) {
            print_error(self);
        }
        self.exit_status()
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::InvalidFile(report) => report.fmt(out),
            Self::CheckFailed(message) | Self::CannotRun(message) => {
                write!(out, "error: {}", sanitize_for_terminal(message))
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
