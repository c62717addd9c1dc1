//! Why a command did not pass, and the exit status that says so.

use std::fmt;

use crate::content::reader::{Report, printable};
pub use crate::platform::tell;
use crate::storage::{FileError, LoadError};

#[derive(Debug)]
pub enum Failure {
    /// A file has errors.
    Invalid(Report),
    /// What was checked failed, for this reason.
    Failed(String),
    /// The command could not run.
    Unable(String),
    /// The command has already said what went wrong.
    Reported { could_run: bool },
}

impl Failure {
    pub fn status(&self) -> u8 {
        match self {
            Self::Unable(_) | Self::Reported { could_run: false } => 2,
            _ => 1,
        }
    }

    pub fn unless(has_passed: bool) -> Result<(), Self> {
        if has_passed { Ok(()) } else { Err(Self::Reported { could_run: true }) }
    }

    /// Tells the user, and returns the exit status.
    pub fn announce(&self) -> u8 {
        if !matches!(self, Self::Reported { .. }) {
            tell(self);
        }
        self.status()
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Invalid(report) => report.fmt(out),
            Self::Failed(message) | Self::Unable(message) => {
                write!(out, "error: {}", printable(message))
            }
            Self::Reported { .. } => Ok(()),
        }
    }
}

impl From<Report> for Failure {
    fn from(report: Report) -> Self {
        Self::Invalid(report)
    }
}

impl From<FileError> for Failure {
    fn from(error: FileError) -> Self {
        Self::Unable(error.to_string())
    }
}

impl From<LoadError> for Failure {
    fn from(error: LoadError) -> Self {
        match error {
            LoadError::Unreadable(message) => Self::Unable(message),
            LoadError::Invalid(report) => Self::Invalid(report),
        }
    }
}
