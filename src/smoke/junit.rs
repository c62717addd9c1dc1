//! Formats smoke test results as JUnit XML, which CI services show as a table of tests.

use std::time::Duration;

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::SmokeResult;
use crate::content::reader::sanitize_for_terminal;

/// Returns a JUnit document with one test case for each result.
pub fn junit_xml(results: &[SmokeResult]) -> String {
    let mut suite = TestSuite::new("smoke");
    for result in results {
        let name = sanitize_for_terminal(&format!("{} ({})", result.name, result.pilot));
        let mut case = TestCase::new(name, junit_status(result));
        case.set_classname(sanitize_for_terminal(&result.name));
        case.set_time(Duration::from_secs_f64(result.seconds));
        suite.add_test_case(case);
    }
    Report::new("phasewing")
        .add_test_suite(suite)
        .to_string()
        .expect("writing to memory cannot fail")
}

fn junit_status(result: &SmokeResult) -> TestCaseStatus {
    if result.passed {
        return TestCaseStatus::success();
    }
    let explanation = result.explanation();
    let first_line = explanation.lines().next().unwrap_or_default();
    let mut status = TestCaseStatus::non_success(NonSuccessKind::Failure);
    status.set_message(first_line.trim()).set_description(&explanation);
    status
}
