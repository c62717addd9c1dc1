//! The gameplay tests that `phasewing smoke` runs: levels flown by the built-in pilots, and
//! scenario files flown from their scripted inputs.
//!
//! [`find_cases`] turns paths into [`SmokeCase`]s, and running a case gives a [`SmokeResult`].

mod case;
mod checked_run;
mod discover;
mod hits;
mod invariants;
mod junit;
mod result;

pub use checked_run::CheckedRun;
pub use discover::{check_scenario, files_to_test, find_cases};
pub use hits::describe_hits;
pub use junit::junit_xml;
pub use result::{Mismatch, SmokeResult};

use case::{CaseKind, RunnableCase, SmokeCase};
