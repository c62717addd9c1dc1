//! Tests of hostile conditions: many restarts and resizes, a full disk, and folders that cannot be
//! written.

use super::{SHORT_LEVEL, SMALL_WINDOW};
use crate::support::{Sandbox, VirtualDisplay};

/// This reads `/proc` and talks to X11 directly, so it is for Linux only.
#[cfg(target_os = "linux")]
#[test]
fn restarts_and_resizes_leak_no_memory_and_closing_the_window_saves_the_run() {
    use super::{LAST_REPLAY, LONG_LEVEL, verify_replay};

    /// Leaking one render target for each resize, or one recorder for each restart, would exceed
    /// this many times over.
    const MAX_GROWTH_MB: u64 = 25;

    let sandbox = Sandbox::new();
    let display = VirtualDisplay::start();
    sandbox.write("long.toml", LONG_LEVEL);
    let window = display.open_window(&sandbox, &format!("play long.toml {SMALL_WINDOW}"));

    // The first rounds let caches and the allocator reach their working size.
    window.xdotool(&resize_and_restart_commands(&window.id, 30));
    let before = resident_megabytes(window.process_id());
    window.xdotool(&resize_and_restart_commands(&window.id, 200));
    let after = resident_megabytes(window.process_id());
    assert!(after < before + MAX_GROWTH_MB, "from {before} MB to {after} MB");

    window.xdotool("sleep 1");
    window.request_close();
    window.wait_for_exit().assert_status(0);
    let run = verify_replay(&sandbox, LAST_REPLAY);
    assert!(run["outcome"].is_null() && run["ticks"].as_u64() > Some(12), "{run}");
}

/// The xdotool commands that, in each round, resize a window three times and then restart the run.
#[cfg(target_os = "linux")]
fn resize_and_restart_commands(window_id: &str, rounds: u32) -> String {
    let mut commands = String::new();
    for round in 0..rounds {
        for resize in 3 * round..3 * (round + 1) {
            // The two periods are prime, so no size comes twice.
            let width = 200 + resize % 97;
            let height = 150 + resize % 61;
            commands += &format!("windowsize {window_id} {width} {height} sleep 0.012 ");
        }
        commands += "key --delay 0 r ";
    }
    commands
}

#[cfg(target_os = "linux")]
fn resident_megabytes(process_id: u32) -> u64 {
    let status = std::fs::read_to_string(format!("/proc/{process_id}/status")).unwrap();
    let (_, after_key) = status.split_once("VmRSS:").unwrap();
    let kilobytes: u64 = after_key.split_whitespace().next().unwrap().parse().unwrap();
    kilobytes / 1024
}

/// A file size limit of 0 stands in for a full disk. Writing past the limit raises SIGXFSZ.
#[test]
fn a_full_disk_or_a_kill_while_saving_leaves_the_old_save_intact() {
    let sandbox = Sandbox::new();
    let display = VirtualDisplay::start();
    let progress = "[level.tutorial]\ncleared = true\n";
    sandbox.write("home/progress.toml", progress).write("short.toml", SHORT_LEVEL);
    let play = format!("play short.toml --once {SMALL_WINDOW}");
    let count_files_in_home = || {
        let entries = sandbox.path("home").read_dir().unwrap();
        entries.filter(|entry| entry.as_ref().unwrap().path().is_file()).count()
    };

    // With the signal ignored, the write fails with an error.
    display
        .run_in_shell("trap '' XFSZ; ulimit -f 0", &sandbox, &play)
        .assert_status(0)
        .assert_prints("cannot write");
    assert_eq!(sandbox.read("home/progress.toml"), progress);
    assert_eq!(count_files_in_home(), 1);

    // Otherwise the signal kills the game at the first byte that it writes, and the temporary file
    // that it had begun is left behind. The shell then prints the signal's name.
    let script = concat!(
        "export MESA_SHADER_CACHE_DISABLE=true; ulimit -c 0; ulimit -f 0; ",
        "\"$@\"; kill -l $?; exit"
    );
    display.run_in_shell(script, &sandbox, &play).assert_prints("XFSZ");
    assert_eq!(sandbox.read("home/progress.toml"), progress);
    assert_eq!(count_files_in_home(), 2);
}

/// Permissions would not stop a test that runs as root. Instead, the data folder's path leads
/// through a file, and the working folder is deleted.
#[test]
fn the_game_runs_where_nothing_can_be_written() {
    let sandbox = Sandbox::new();
    let display = VirtualDisplay::start();
    sandbox.write("игры/short.toml", SHORT_LEVEL);
    let script = "export PHASEWING_HOME=$PWD/игры/short.toml/ü; mkdir gone; cd gone; rmdir ../gone";
    let level_path = sandbox.path("игры/short.toml");
    let play = format!("play '{}' --once {SMALL_WINDOW}", level_path.display());
    display
        .run_in_shell(script, &sandbox, &play)
        .assert_status(0)
        .assert_prints("cleared")
        .assert_prints("cannot write");
}
