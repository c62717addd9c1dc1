//! Checks that the examples in the pages on testing, replays and events work as they are written.

use super::*;

fn read_page(name: &str) -> String {
    let path = repository_root().join("docs").join(name);
    std::fs::read_to_string(path).unwrap().replace("\r\n", "\n")
}

/// The contents of each fenced code block in `page` that is marked with `language`.
fn code_blocks<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    // Splitting at the fences gives prose and code in turn.
    let blocks = page.split("```").skip(1).step_by(2);
    blocks.filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

/// The arguments of each `phasewing` command in a page's shell examples.
fn example_commands(page: &str) -> impl Iterator<Item = &str> {
    let lines = code_blocks(page, "sh").flat_map(str::lines);
    lines.filter_map(|line| line.strip_prefix("phasewing "))
}

/// A sandbox that holds each TOML block of `page`, in the file that the block's first line names.
fn sandbox_with_examples(page: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    for block in code_blocks(page, "toml") {
        let file_name = block.lines().next().unwrap().strip_prefix("# ").unwrap();
        sandbox.write(file_name, block);
    }
    sandbox
}

#[test]
fn the_commands_that_need_no_window_pass() {
    let pages = ["scenarios.md", "testing.md", "replays.md", "events.md"].map(read_page);
    let sandbox = sandbox_with_examples(&pages[..2].concat());

    let mut passed = 0;
    for command in pages.iter().flat_map(|page| example_commands(page)) {
        let output = sandbox.run(command);
        if output.status == 0 {
            passed += 1;
        } else {
            output.assert_status(2).assert_prints("display");
        }
    }
    assert!(passed >= 5, "only {passed} commands passed");
}

#[test]
fn the_output_shown_is_what_smoke_prints() {
    let page = read_page("testing.md");
    let sandbox = sandbox_with_examples(&page);
    let scenario = "pack/swap-in-time.scenario.toml";
    sandbox.write(scenario, sandbox.read(scenario).replace("beat = 7\n", "beat = 9\n"));
    let output = sandbox.run(&format!("smoke {scenario} --failures failures")).assert_status(1);
    assert_eq!(output.stdout.replace('\\', "/"), code_blocks(&page, "text").next().unwrap());
}

#[test]
fn every_field_of_the_json_is_described() {
    let pages = read_page("testing.md") + &read_page("replays.md");
    let sandbox = sandbox_with_gate();
    sandbox.run("sim gate.toml --record run.replay").assert_status(0);
    let verified = sandbox.run("replay run.replay --verify --json").json();
    let smoke = sandbox.run("smoke gate.toml --json").json();
    for object in [&verified, &verified["breakdown"], &smoke, &smoke["cases"][0]] {
        for field in object.as_object().unwrap().keys() {
            assert!(pages.contains(&format!("`{field}`")), "{field}");
        }
    }
}
