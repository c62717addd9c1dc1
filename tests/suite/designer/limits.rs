//! Files past each limit are refused with a line, in a process that may use 2 GB at most.

use std::process::Command;

use crate::support::{CommandOutput, Sandbox};

#[track_caller]
fn assert_refused(things: &str, words: &str) {
    let desk = Sandbox::new();
    desk.write("big.toml", format!("name = 'Big'\nlength = 100_000\n{things}"));
    let mut capped = Command::new("sh");
    capped.args([
        "-c",
        "ulimit -v 2000000 && exec \"$0\" check big.toml",
        env!("CARGO_BIN_EXE_phasewing"),
    ]);
    CommandOutput::from(capped.current_dir(desk.path("")).output().unwrap())
        .assert_status(1)
        .assert_prints(words)
        .assert_prints("big.toml:");
}

/// `depth` patterns, each of which holds `placement` of the next. The last holds `innermost`.
fn nested(depth: usize, placement: &str, innermost: &str) -> String {
    let place = |inner: usize| {
        format!(
            "place = [{}]\n",
            placement.replace('@', &format!("beat = 0, pattern = 'p{inner}'"))
        )
    };
    let patterns: String =
        (1..depth).map(|outer| format!("pattern.p{outer}.{}", place(outer + 1))).collect();
    format!("{}{patterns}pattern.p{depth} = {{ {innermost} }}", place(1))
}

#[test]
fn a_file_over_16_mib() {
    assert_refused(&"#".repeat(16 << 20), "16 MiB");
    Sandbox::new().run("check /dev/zero").assert_status(1).assert_prints("16 MiB");
}

#[test]
fn more_than_100_000_beats() {
    assert_refused("cue = [{ beat = 100_001 }]", "0 to 100000");
    assert_refused("cue = [{ beat = 8, repeat = { count = 3, every = 60_000 } }]", "100,000 beats");
}

#[test]
fn patterns_too_deep_or_in_a_cycle() {
    assert_refused(&nested(17, "{ @ }", ""), "16 deep");
    assert_refused(&nested(20_000, "{ @ }", ""), "16 deep");
    assert_refused(&nested(3, "{ @ }", "place = [{ beat = 1, pattern = 'p2' }]"), "p2 → p3 → p2");
}

#[test]
fn patterns_that_multiply() {
    let pickup = "pickup = [{ beat = 1 }]";
    assert_refused(&nested(16, "{ @, repeat = { count = 200_000 } }", pickup), "200,000 things");
    assert_refused(&nested(16, &"{ @ },".repeat(50), pickup), "200,000 things");
}

#[test]
fn multiplying_nothing_is_no_work() {
    let level = format!(
        "name = 'Big'\nlength = 8\n{}",
        nested(16, "{ @, repeat = { count = 200_000 } }", "")
    );
    Sandbox::new().write("big.toml", level).run("check big.toml").assert_status(0);
}

#[test]
fn more_than_200_000_things() {
    assert_refused(
        "cue = [{ beat = 1, repeat = { count = 200_000, every = 0.1 } }, { beat = 1 }]",
        "200,000 things",
    );
    assert_refused(&"[[obstacle]]\nbeat = 8\n".repeat(200_001), "200,000 things");
    assert_refused(&format!("enemy = [{}]", "{},".repeat(5_000_000)), "200,000 things");
    assert_refused(
        &format!("enemy = [{}]", "{beat=8,formation={count=64}},".repeat(4000)),
        "200,000 things",
    );
}

#[test]
fn more_than_5000_things_in_500_units() {
    assert_refused(
        "pickup = [{ beat = 8, repeat = { count = 5001, every = 0.004 } }]",
        "5,000 things",
    );
    assert_refused(
        "obstacle = [{ beat = 8, depth = 100_000, repeat = { count = 5001, every = 0.5 } }]",
        "5,000 things",
    );
}

#[test]
fn more_toml_than_any_level_needs() {
    assert_refused(&format!("a = [{}]", "1,".repeat(8_000_000)), "3,000,000 values");
    assert_refused(&format!("a = [{}]", "{a.a.a.a=1},".repeat(1_000_000)), "1,000,000 tables");
    assert_refused(&format!("a = {}", "[".repeat(100_000)), "error");
}
