//! Tests of `phasewing smoke --html`, and of the script behind the GitHub action.

use super::*;
use crate::support::VirtualDisplay;

fn sandbox_with_a_failure() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("my pack/gate.toml", GATE_LEVEL.replace("'Gate'", "'<script>&'"));
    sandbox.write("my pack/a&b.scenario.toml", "level = 'gate.toml'\nexpect.hits = 0");
    sandbox
}

#[test]
fn the_page_has_each_levels_map_and_hits_and_each_failures_reason_events_and_frames() {
    let sandbox = sandbox_with_a_failure();
    VirtualDisplay::start().run(&sandbox, "smoke 'my pack' --html out/a.html").assert_status(1);
    let page = sandbox.read("out/a.html");
    for part in ["2 passed, 1 failed", "hits: expected 0, actual 1", "hit at beat 6.00, thing"] {
        assert!(page.contains(part), "{part}");
    }
    let count = |part: &str| page.matches(part).count();
    // The scenario and the level share a map, on which the script and the idle pilot are hit.
    assert_eq!((count("<details open>"), count("\"hit\""), count("\"hit expected\"")), (1, 1, 1));
    assert_eq!(count("src=\"data:image/png;base64,"), 2);
    assert_eq!((count("<script"), count("a&b"), count("src=\"")), (0, 0, 2));
    assert!(page.contains("&lt;script&gt;&amp;"));
}

#[test]
fn the_page_is_written_with_no_display_too() {
    let sandbox = sandbox_with_a_failure();
    sandbox.run("smoke 'my pack' --html a.html").assert_status(1).assert_prints("1 failed");
    assert!(sandbox.read("a.html").contains("With a display, frames are shown here."));
    sandbox.run("smoke 'my pack' --html 'my pack/gate.toml'").assert_status(2);
}

#[test]
#[cfg(target_os = "linux")]
fn the_actions_script_tests_the_paths_and_leaves_the_results() {
    let sandbox = sandbox_with_a_failure();
    let run = |paths: &str| {
        let script = repository_root().join("scripts/smoke-in-ci");
        let mut command = std::process::Command::new(script);
        command.current_dir(sandbox.path("")).env("PHASEWING", env!("CARGO_BIN_EXE_phasewing"));
        command.env("PHASEWING_HOME", sandbox.path("home")).env("SMOKE_PATHS", paths);
        command.env("GITHUB_STEP_SUMMARY", sandbox.path("summary.md"));
        command.env("SMOKE_SEEDS", "2").env("SMOKE_SOLVE", "true").status().unwrap().code()
    };
    assert_eq!(run("my pack/gate.toml\n"), Some(0));
    assert!(sandbox.read("summary.md").contains("5 passed, 0 failed"));

    assert_eq!(run("my pack/gate.toml\nmy pack/a&b.scenario.toml"), Some(1));
    assert!(sandbox.read("smoke-results/index.html").contains("data:image/png"));
    assert!(sandbox.read("smoke-results/junit.xml").contains("<failure"));
}
