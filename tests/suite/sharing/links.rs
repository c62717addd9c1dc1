//! Links, as the command line makes and opens them.

use crate::support::{Sandbox, VirtualDisplay};

const SITE: &str = "https://example.org/phasewing/";
const LEVEL: &str = "name = 'Gems'\nlength = 600\npickup = [{ beat = 2, kind = 'gem' }]";

/// Returns the link to a run, and the run's report.
fn link_to_a_run() -> (String, serde_json::Value) {
    let sandbox = Sandbox::new();
    sandbox.write("gems.toml", LEVEL);
    let report = sandbox.run("sim gems.toml --record run.replay --json").json();
    let link = sandbox.run(&format!("link run.replay --site {SITE}")).assert_status(0).stdout;
    (link.trim().to_owned(), report)
}

#[test]
fn a_runs_link_verifies_on_another_machine_unless_it_is_cut_off() {
    let (link, report) = link_to_a_run();
    assert!(link.starts_with(&format!("{SITE}#run=")));
    let friend = Sandbox::new();
    let verified = friend.run(&format!("replay '{link}' --verify --json")).assert_status(0).json();
    assert_eq!(verified["checksum"], report["checksum"]);

    let cut = &link[..link.len() - 40];
    friend.run(&format!("replay '{cut}' --verify")).assert_status(1).assert_prints("cut off");
}

#[test]
fn a_runs_link_is_raced_in_a_window() {
    let (link, _) = link_to_a_run();
    let (friend, display) = (Sandbox::new(), VirtualDisplay::start());
    let mut window = display.open_window(&friend, &format!("play '{link}' --size 320x180"));
    window.choose_rows(&["Race the ghost"]);
    assert_eq!(window.screen_summary(), "Racing a ghost in Gems");
}

#[test]
fn the_first_sample_link_and_replay_with_a_levels_own_files_still_verify() {
    let sandbox = Sandbox::new();
    sandbox.copy_sample("replays/own-files.replay", "run.replay");
    let link = include_str!("../../samples/links/format-1.txt").trim();
    let of_link = sandbox.run(&format!("replay '{link}' --verify --json")).assert_status(0);
    let of_file = sandbox.run("replay run.replay --verify --json").assert_status(0);
    assert_eq!(of_link.json()["checksum"], of_file.json()["checksum"]);
    assert_eq!(of_link.json()["level"], "Embers");
}
