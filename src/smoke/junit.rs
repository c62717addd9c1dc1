//! The results as JUnit XML, which CI services show as a table of tests.

use std::time::Duration;

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::SmokeResult;
use crate::content::reader::sanitize_for_terminal;

pub fn junit_xml(results: &[SmokeResult]) -> String {
    let mut suite = TestSuite::new("smoke");
    for result in results {
        let mut status = TestCaseStatus::success();
        if !result.passed {
            let explanation = result.explanation();
            status = TestCaseStatus::non_success(NonSuccessKind::Failure);
            status
                .set_message(explanation.lines().next().unwrap_or_default().trim())
                .set_description(&explanation);
        }
        let mut case = TestCase::new(
            sanitize_for_terminal(&format!("{} ({})", result.name, result.pilot)),
            status,
        );
        case.set_classname(sanitize_for_terminal(&result.name))
            .set_time(Duration::from_secs_f64(result.seconds));
        suite.add_test_case(case);
    }
    Report::new("phasewing")
        .add_test_suite(suite)
        .to_string()
        .expect("writing to memory cannot fail")
}
