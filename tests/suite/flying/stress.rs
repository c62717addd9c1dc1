//! A window, a disk and a folder that are treated roughly.

use super::SMALL_WINDOW;
use crate::support::*;

const SHORT: &str = "name = \"Short\"\nlength = 1";

/// A leak of one of the smallest window's targets, or of a run's recorder, would pass this many times over.
const MOST_GROWTH_MB: u64 = 25;

#[cfg(target_os = "linux")]
#[test]
fn restarts_and_resizes_leave_memory_flat_and_closing_the_window_keeps_the_run() {
    let (desk, display) = (Sandbox::new(), VirtualDisplay::start());
    desk.write("long.toml", "name = \"Long\"\nlength = 1000");
    let window = display.open_window(&desk, &format!("play long.toml {SMALL_WINDOW}"));
    let megabytes_after = |restarts: u32| {
        let resize = |step: u32| {
            format!("windowsize {} {} {} sleep 0.012", window.id, 200 + step % 97, 150 + step % 61)
        };
        let round = |round: u32| {
            [0, 1, 2].map(|step| resize(3 * round + step)).join(" ") + " key --delay 0 r "
        };
        window.xdotool(&(0..restarts).map(round).collect::<String>());
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", window.process_id())).unwrap();
        status
            .split("VmRSS:")
            .nth(1)
            .unwrap()
            .split_whitespace()
            .next()
            .unwrap()
            .parse::<u64>()
            .unwrap()
            / 1024
    };
    let (warm, worn) = (megabytes_after(30), megabytes_after(200));
    assert!(worn < warm + MOST_GROWTH_MB, "from {warm} MB to {worn} MB");

    window.xdotool("sleep 1");
    window.request_close();
    window.wait_for_exit().assert_status(0);
    let run = desk.run("replay home/replays/last.replay --verify --json").assert_status(0).json();
    assert!(run["outcome"].is_null() && run["ticks"].as_u64() > Some(12), "{run}");
}

#[test]
fn a_full_disk_or_a_kill_while_saving_leaves_the_old_save_whole() {
    let (desk, display) = (Sandbox::new(), VirtualDisplay::start());
    let (progress, line) =
        ("[level.tutorial]\ncleared = true\n", format!("play short.toml --once {SMALL_WINDOW}"));
    desk.write("home/progress.toml", progress).write("short.toml", SHORT);
    let files = || {
        desk.path("home")
            .read_dir()
            .unwrap()
            .filter(|it| it.as_ref().unwrap().path().is_file())
            .count()
    };
    display
        .run_in_shell("trap '' XFSZ; ulimit -f 0", &desk, &line)
        .assert_status(0)
        .assert_prints("cannot write");
    assert_eq!((desk.read("home/progress.toml"), files()), (progress.into(), 1));

    // Untrapped, the signal kills it at the first byte that it writes. The second file is the one that it had begun.
    let killed =
        "export MESA_SHADER_CACHE_DISABLE=true; ulimit -c 0; ulimit -f 0; \"$@\"; kill -l $?; exit";
    display.run_in_shell(killed, &desk, &line).assert_prints("XFSZ");
    assert_eq!((desk.read("home/progress.toml"), files()), (progress.into(), 2));
}

/// Permissions do not stop root, so the game's folder is put under a file, and the working one is removed.
#[test]
fn it_runs_where_nothing_can_be_written() {
    let (desk, display) = (Sandbox::new(), VirtualDisplay::start());
    desk.write("игры/short.toml", SHORT);
    let preamble =
        "export PHASEWING_HOME=$PWD/игры/short.toml/ü; mkdir gone; cd gone; rmdir ../gone";
    let line = format!("play '{}' --once {SMALL_WINDOW}", desk.path("игры/short.toml").display());
    display
        .run_in_shell(preamble, &desk, &line)
        .assert_status(0)
        .assert_prints("cleared")
        .assert_prints("cannot write");
}
