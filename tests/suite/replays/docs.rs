//! The examples in the pages on testing and replays work as they are written.

use super::*;

fn page(name: &str) -> String {
    std::fs::read_to_string(repository_root().join("docs").join(name))
        .unwrap()
        .replace("\r\n", "\n")
}

fn blocks<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    page.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

/// Each TOML block of the page on testing starts with a comment that names its file.
fn desk_with_examples(testing: &str) -> Sandbox {
    let desk = Sandbox::new();
    for block in blocks(testing, "toml") {
        desk.write(block.lines().next().unwrap().strip_prefix("# ").unwrap(), block);
    }
    desk
}

#[test]
fn the_commands_that_need_no_window_pass() {
    let pages = ["testing.md", "replays.md"].map(page);
    let desk = desk_with_examples(&pages[0]);
    let lines = pages
        .iter()
        .flat_map(|page| blocks(page, "sh").chain(blocks(page, "yaml")))
        .flat_map(str::lines);
    let commands = lines
        .filter_map(|line| line.trim_start_matches("      - run: ").strip_prefix("phasewing "));
    let statuses = Vec::from_iter(commands.map(|command| match desk.run(command) {
        ran if ran.status == 0 => 0,
        ran => ran.assert_status(2).assert_prints("display").status,
    }));
    assert!(statuses.iter().filter(|status| **status == 0).count() >= 5, "{statuses:?}");
}

#[test]
fn the_output_shown_is_what_smoke_prints() {
    let testing = page("testing.md");
    let desk = desk_with_examples(&testing);
    let scenario = "pack/swap-in-time.scenario.toml";
    desk.write(scenario, desk.read(scenario).replace("beat = 7\n", "beat = 9\n"));
    let ran = desk.run(&format!("smoke {scenario} --failures failures")).assert_status(1);
    assert_eq!(ran.stdout.replace('\\', "/"), blocks(&testing, "text").next().unwrap());
}

#[test]
fn every_field_of_the_json_is_described() {
    let (desk, pages) = (desk_with_gate(), page("testing.md") + &page("replays.md"));
    desk.run("sim gate.toml --record run.replay").assert_status(0);
    let [verified, smoke] = ["replay run.replay --verify --json", "smoke gate.toml --json"]
        .map(|it| desk.run(it).json());
    for object in [&verified, &verified["breakdown"], &smoke, &smoke["cases"][0]] {
        for field in object.as_object().unwrap().keys() {
            assert!(pages.contains(&format!("`{field}`")), "{field}");
        }
    }
}
