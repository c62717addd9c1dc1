//! Tests that `check` refuses a level that exceeds any limit, points at a line, and does so
//! without using more than 2 GB of memory.

use std::process::Command;

use crate::support::{CommandOutput, Sandbox};

/// Checks a level with the given body under a memory limit, and asserts that it is refused with an
/// error that contains `expected_text`.
#[track_caller]
fn assert_refused(body: &str, expected_text: &str) {
    let sandbox = Sandbox::new();
    sandbox.write("big.toml", format!("name = 'Big'\nlength = 100_000\n{body}"));

    // `ulimit -v` counts in KiB. The argument after the script becomes its `$0`.
    let script = "ulimit -v 2000000 && exec \"$0\" check big.toml";
    let output = Command::new("sh")
        .args(["-c", script, env!("CARGO_BIN_EXE_phasewing")])
        .current_dir(sandbox.path(""))
        .output()
        .unwrap();

    CommandOutput::from(output)
        .assert_status(1)
        .assert_prints(expected_text)
        .assert_prints("big.toml:");
}

/// Returns the body of a level that places the pattern `p1`, which places `p2`, and so on to
/// `depth`. The last pattern holds the keys in `innermost`.
///
/// `place_tables` is the contents of each `place` list, with `@` for the keys that name the next
/// pattern and its beat.
fn nested_patterns(depth: usize, place_tables: &str, innermost: &str) -> String {
    let place_line = |inner: usize| {
        let tables = place_tables.replace('@', &format!("beat = 0, pattern = 'p{inner}'"));
        format!("place = [{tables}]\n")
    };

    let mut body = place_line(1);
    for outer in 1..depth {
        body += &format!("pattern.p{outer}.{}", place_line(outer + 1));
    }
    body + &format!("pattern.p{depth} = {{ {innermost} }}")
}

#[test]
fn a_file_over_16_mib_is_refused() {
    assert_refused(&"#".repeat(16 * 1024 * 1024), "16 MiB");
    Sandbox::new().run("check /dev/zero").assert_status(1).assert_prints("16 MiB");
}

#[test]
fn a_thing_after_beat_100_000_is_refused() {
    assert_refused("cue = [{ beat = 100_001 }]", "0 to 100000");
    assert_refused("cue = [{ beat = 8, repeat = { count = 3, every = 60_000 } }]", "100,000 beats");
}

#[test]
fn patterns_nested_too_deeply_or_in_a_cycle_are_refused() {
    assert_refused(&nested_patterns(17, "{ @ }", ""), "16 deep");
    assert_refused(&nested_patterns(20_000, "{ @ }", ""), "16 deep");

    let back_to_p2 = "place = [{ beat = 1, pattern = 'p2' }]";
    assert_refused(&nested_patterns(3, "{ @ }", back_to_p2), "p2 → p3 → p2");
}

#[test]
fn nested_patterns_that_multiply_past_the_limit_are_refused() {
    let pickup = "pickup = [{ beat = 1 }]";
    let repeated = nested_patterns(16, "{ @, repeat = { count = 200_000 } }", pickup);
    assert_refused(&repeated, "200,000 things");

    let placed_50_times = nested_patterns(16, &"{ @ },".repeat(50), pickup);
    assert_refused(&placed_50_times, "200,000 things");
}

/// This would never finish if the loader visited each placement.
#[test]
fn an_empty_pattern_can_be_placed_any_number_of_times() {
    let body = nested_patterns(16, "{ @, repeat = { count = 200_000 } }", "");
    let level = format!("name = 'Big'\nlength = 8\n{body}");
    Sandbox::new().write("big.toml", level).run("check big.toml").assert_status(0);
}

#[test]
fn more_than_200_000_things_are_refused() {
    let bodies = [
        "cue = [{ beat = 1, repeat = { count = 200_000, every = 0.1 } }, { beat = 1 }]".to_owned(),
        "[[obstacle]]\nbeat = 8\n".repeat(200_001),
        format!("enemy = [{}]", "{},".repeat(5_000_000)),
        format!("enemy = [{}]", "{beat=8,formation={count=64}},".repeat(4000)),
    ];
    for body in bodies {
        assert_refused(&body, "200,000 things");
    }
}

#[test]
fn more_than_5000_things_in_500_units_are_refused() {
    let close_together = "pickup = [{ beat = 8, repeat = { count = 5001, every = 0.004 } }]";
    assert_refused(close_together, "5,000 things");

    let long_and_overlapping =
        "obstacle = [{ beat = 8, depth = 100_000, repeat = { count = 5001, every = 0.5 } }]";
    assert_refused(long_and_overlapping, "5,000 things");
}

#[test]
fn too_many_toml_values_tables_or_brackets_are_refused() {
    assert_refused(&format!("a = [{}]", "1,".repeat(8_000_000)), "3,000,000 values");
    assert_refused(&format!("a = [{}]", "{a.a.a.a=1},".repeat(1_000_000)), "1,000,000 tables");
    assert_refused(&format!("a = {}", "[".repeat(100_000)), "error");
}
