//! The gameplay tests that `phasewing smoke` runs: levels flown by the built-in pilots, and
//! scenario files flown from their scripted inputs.
//!
//! [`find_cases`] turns paths into [`SmokeCase`]s, and running a case gives a [`SmokeResult`]. That
//! needs no display. A [`StillCamera`] then draws whatever frames are wanted, if there is one.

mod case;
mod checked_run;
mod discover;
mod expectations;
mod hits;
mod html;
mod invariants;
mod junit;
mod pictures;
mod result;
mod scenario_writer;
mod still_camera;
mod test_files;

pub use case::SmokeCase;
pub use checked_run::CheckedRun;
pub use discover::{LevelPilots, check_scenario, find_cases};
pub use hits::describe_hits;
pub use html::{add_failure_frames, html_page};
pub use junit::junit_xml;
pub use pictures::PictureChecker;
pub use result::{Mismatch, SmokeResult, TABLE_HEADER};
pub use scenario_writer::write_scenario;
pub use still_camera::{Frame, StillCamera};
pub use test_files::files_to_test;

use case::{CaseKind, RunnableCase};
