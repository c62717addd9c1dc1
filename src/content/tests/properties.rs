//! Property tests: no input makes the loader panic, and every level that it accepts can be played.

use std::cell::Cell;
use std::sync::Arc;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{TestCaseResult, TestRunner};

use super::{FORMAT_1_SAMPLE, arbitrary_levels, errors_or_warnings, load_level_bytes};
use crate::content::format::WholeNumber;
use crate::pilot::{PilotKind, fly_to_end};
use crate::sim::{Outcome, Sim};
use crate::testing::{load_level_text, seeded_config, setup_for_level};

/// Pieces of TOML syntax, extreme values and awkward characters to build malformed files from.
const FRAGMENTS: [&str; 24] = [
    "",
    "\n",
    "\r",
    "[",
    "]]",
    "{",
    "}",
    ",",
    ".",
    "=",
    "\"",
    "'''",
    "\\",
    "-",
    "nan",
    "1e999",
    "99999",
    "0",
    "É",
    "\u{1b}",
    "\u{feff}",
    "𝄞",
    "[[boss.phase]]",
    "1979-05-27",
];

/// Asserts that `bytes` either load or give at least one error, and that the diagnostics are safe
/// to print on a terminal.
fn assert_loads_or_fails_cleanly(bytes: &[u8]) {
    let result = load_level_bytes(bytes);
    if let Err(report) = &result {
        assert!(report.errors().count() > 0);
    }
    let printed = errors_or_warnings(result).to_string();
    let is_unsafe = |character: char| character.is_control() && character != '\n';
    assert!(!printed.contains(is_unsafe), "{printed:?}");
}

proptest! {
    #![proptest_config(seeded_config(600))]

    /// The prefixes lead the bytes into the UTF-16 decoder, and into a TOML string.
    #[test]
    fn random_bytes_do_not_panic(
        prefix in select(vec![&b""[..], b"\xff\xfe", b"name = '"]),
        rest: Vec<u8>,
    ) {
        assert_loads_or_fails_cleanly(&[prefix, &rest].concat());
    }

    #[test]
    fn random_toml_fragments_do_not_panic(
        fragments in prop::collection::vec(select(&FRAGMENTS), 0..12),
    ) {
        assert_loads_or_fails_cleanly(fragments.concat().as_bytes());
    }

    /// Each edit replaces a few bytes of a valid level with a fragment.
    #[test]
    fn typos_in_a_valid_level_do_not_panic(
        edits in prop::collection::vec((any::<Index>(), 0..6usize, select(&FRAGMENTS)), 1..3),
    ) {
        let mut text = FORMAT_1_SAMPLE.to_owned();
        for (position, length, fragment) in edits {
            let start = text.floor_char_boundary(position.index(text.len()));
            let end = text.floor_char_boundary(start + length);
            text.replace_range(start..end, fragment);
        }
        assert_loads_or_fails_cleanly(text.as_bytes());
    }

    /// Copying whole lines over others usually leaves valid TOML, so this reaches the later checks.
    #[test]
    fn misplaced_lines_in_a_valid_level_do_not_panic(
        copies in prop::collection::vec(any::<[Index; 2]>(), 1..6),
    ) {
        let mut lines: Vec<&str> = FORMAT_1_SAMPLE.lines().collect();
        for [from, to] in copies {
            *to.get_mut(&mut lines) = *from.get(&lines);
        }
        assert_loads_or_fails_cleanly(lines.join("\n").as_bytes());
    }
}

#[test]
fn every_accepted_level_runs_to_its_end() {
    const CASES: u32 = 48;
    let pilots = prop_oneof![4 => Just(PilotKind::Random), 1 => Just(PilotKind::Auto)];
    let cases = (arbitrary_levels::level_texts(), pilots);

    let accepted = Cell::new(0);
    let result = TestRunner::new(seeded_config(CASES)).run(&cases, |(text, pilot)| {
        if let Err(report) = load_level_text(&text) {
            // A generated level follows every rule of the format, but may be too large.
            prop_assert!(report.errors().all(|error| error.message.contains("limit")), "{report}");
            return Ok(());
        }
        accepted.set(accepted.get() + 1);
        check_runs_to_its_end(&text, pilot)
    });

    result.unwrap_or_else(|failure| panic!("{failure}"));
    assert!(accepted.get() > CASES / 2, "only {} were accepted", accepted.get());
}

/// Flies a level, and checks that the run reaches the end with every position finite.
fn check_runs_to_its_end(level_text: &str, pilot: PilotKind) -> TestCaseResult {
    const TICKS_BETWEEN_CHECKS: u32 = 16;

    // The ship gets so many shields that it cannot be destroyed before the level ends.
    let mut setup = setup_for_level(level_text);
    Arc::make_mut(&mut Arc::make_mut(&mut setup.level).tuning).normal.shield = WholeNumber(10_000);

    let mut sim = Sim::new(setup.clone());
    let mut all_finite = true;
    fly_to_end(&mut sim, &mut *pilot.create(0), |sim| {
        if sim.now().tick.is_multiple_of(TICKS_BETWEEN_CHECKS) {
            all_finite &= sim.snapshot().entities.iter().all(|entity| entity.position.is_finite());
        }
    });

    prop_assert!(all_finite && sim.ship().position.is_finite());
    prop_assert!(matches!(sim.outcome(), Some(Outcome::Cleared | Outcome::Timeout)));
    prop_assert!(sim.now().beat >= setup.level.length - 1e-6);
    prop_assert!(!crate::map::render_svg(&setup, None, &[]).contains("NaN"));
    Ok(())
}
