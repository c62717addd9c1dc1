use std::cell::Cell;
use std::sync::Arc;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::TestRunner;

use super::{SAMPLE, generator};
use crate::content::format::WholeNumber;
use crate::content::load_level;
use crate::content::reader::SourceFile;
use crate::pilot::{PilotKind, fly_to_end};
use crate::sim::{Outcome, Sim};
use crate::testing::{builtin_library, load_level_text, seeded_config, setup_for_level};

const SCRAPS: [&str; 24] = [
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

/// Reading must end in a level or in errors, and either way in words that are safe to print.
fn read(bytes: &[u8]) {
    let loaded = SourceFile::decode("level.toml", bytes)
        .and_then(|source| load_level(&source, &builtin_library()));
    assert!(loaded.as_ref().err().is_none_or(|report| report.errors().count() > 0));
    let words = loaded.map_or_else(|errors| errors, |(_, warnings)| warnings).to_string();
    assert!(
        !words.contains(|character: char| character.is_control() && character != '\n'),
        "{words:?}"
    );
}

proptest! {
    #![proptest_config(seeded_config(600))]

    #[test]
    fn no_bytes_panic_the_loader(start in select(vec![&b""[..], b"\xff\xfe", b"name = '"]), rest: Vec<u8>) {
        read(&[start, &rest].concat());
    }

    #[test]
    fn no_text_panics_the_loader(scraps in prop::collection::vec(select(&SCRAPS), 0..12)) {
        read(scraps.concat().as_bytes());
    }

    #[test]
    fn no_slip_of_the_keys_panics_the_loader(
        edits in prop::collection::vec((any::<Index>(), 0..6usize, select(&SCRAPS)), 1..3),
    ) {
        let mut text = SAMPLE.to_owned();
        for (place, length, scrap) in edits {
            let start = text.floor_char_boundary(place.index(text.len()));
            text.replace_range(start..text.floor_char_boundary(start + length), scrap);
        }
        read(text.as_bytes());
    }

    /// Most of these are still TOML, and so reach the later checks.
    #[test]
    fn no_muddle_of_lines_panics_the_loader(copies in prop::collection::vec(any::<[Index; 2]>(), 1..6)) {
        let mut lines = Vec::from_iter(SAMPLE.lines());
        for [from, to] in copies {
            *to.get_mut(&mut lines) = *from.get(&lines);
        }
        read(lines.join("\n").as_bytes());
    }
}

#[test]
fn every_accepted_level_runs_to_its_end() {
    const CASES: u32 = 48;
    let accepted = Cell::new(0);
    let pilots = prop_oneof![4 => Just(PilotKind::Random), 1 => Just(PilotKind::Auto)];
    let result = TestRunner::new(seeded_config(CASES)).run(
        &(generator::levels(), pilots),
        |(text, pilot)| {
            if let Err(report) = load_level_text(&text) {
                prop_assert!(
                    report.errors().all(|error| error.message.contains("limit")),
                    "{report}"
                );
                return Ok(());
            }
            accepted.set(accepted.get() + 1);
            // With shields to spare, no run ends before the level does.
            let mut setup = setup_for_level(&text);
            Arc::make_mut(&mut setup.tuning).normal.shield = WholeNumber(10_000);
            let (mut sim, mut is_finite) = (Sim::new(setup.clone()), true);
            fly_to_end(&mut sim, &mut *pilot.create(0), |sim| {
                if sim.now().tick.is_multiple_of(16) {
                    is_finite &=
                        sim.snapshot().entities.iter().all(|thing| thing.position.is_finite());
                }
            });
            prop_assert!(is_finite && sim.ship().position.is_finite());
            prop_assert!(matches!(sim.outcome(), Some(Outcome::Cleared | Outcome::Timeout)));
            prop_assert!(sim.now().beat >= setup.level.length - 1e-6);
            prop_assert!(!crate::map::render_svg(&setup, None).contains("NaN"));
            Ok(())
        },
    );
    result.unwrap_or_else(|failure| panic!("{failure}"));
    assert!(accepted.get() > CASES / 2, "only {} were accepted", accepted.get());
}
