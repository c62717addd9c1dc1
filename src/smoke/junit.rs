//! The results as JUnit XML, which CI services show as a table of tests.

use std::time::Duration;

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::CaseResult;
use crate::content::reader::printable;

pub fn junit(results: &[CaseResult]) -> String {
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
        let mut case =
            TestCase::new(printable(&format!("{} ({})", result.name, result.pilot)), status);
        case.set_classname(printable(&result.name))
            .set_time(Duration::from_secs_f64(result.seconds));
        suite.add_test_case(case);
    }
    Report::new("phasewing")
        .add_test_suite(suite)
        .to_string()
        .expect("writing to memory cannot fail")
}
