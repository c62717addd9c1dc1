//! Plays the Windows build under Wine. `scripts/test-windows` builds it, and runs these.

use std::process::Command;

use crate::support::{CommandOutput, GameWindow, Sandbox, VirtualDisplay, repository_root};

const ONE_PILLAR: &str = "name = 'One'\r\nlength = 24\r\n\r\n[[obstacle]]\r\nbeat = 8\r\n";

struct Wine {
    sandbox: Sandbox,
    display: VirtualDisplay,
}

impl Wine {
    fn start() -> Self {
        Self { sandbox: Sandbox::new(), display: VirtualDisplay::start() }
    }

    fn command(&self, arguments: &str) -> Command {
        let native = self.sandbox.command(arguments);
        let mut command = Command::new("wine");
        command
            .arg(std::env::var_os("PHASEWING_EXE").expect("scripts/test-windows sets this"))
            .args(native.get_args())
            .envs(native.get_envs().filter_map(|(name, value)| Some((name, value?))))
            .env("DISPLAY", self.display.name())
            .current_dir(self.sandbox.path(""));
        command
    }

    fn run(&self, arguments: &str) -> CommandOutput {
        self.command(arguments).output().unwrap().into()
    }

    fn open_window(&self, arguments: &str) -> GameWindow<'_> {
        self.display.open_window_with(&mut self.command(&format!("{arguments} --quality low")))
    }

    fn copy_sample(&self, sample: &str, name: &str) {
        let path = repository_root().join("tests/samples").join(sample);
        self.sandbox.write(name, std::fs::read(path).unwrap());
    }
}

impl Drop for Wine {
    /// The next test needs a Wine that has not seen this display.
    fn drop(&mut self) {
        for flag in ["--kill", "--wait"] {
            Command::new("wineserver").arg(flag).status().ok();
        }
    }
}

#[test]
#[ignore = "scripts/test-windows runs this"]
fn replays_pass_between_linux_and_windows_and_real_keys_fly_the_ship() {
    let wine = Wine::start();
    wine.sandbox.run("sim eclipse --record linux.replay").assert_status(0);
    wine.run("replay linux.replay --verify").assert_status(0).assert_prints("verified");
    wine.run("check missing.toml").assert_status(2);

    // The wall destroys a ship that does not steer, and the gate one that does not swap.
    let level = "name = 'Keys'\nlength = 24\nobstacle = [\
        { beat = 14, x = -5, width = 14, depth = 60 },\
        { beat = 19, width = 24, depth = 80, team = 'ember' }]";
    wine.sandbox.write("keys.toml", level);
    let mut window = wine.open_window("play keys.toml --size 320x240");
    window.wait_for_screen("Flying Keys");
    window.xdotool("key x keydown d");
    window.wait_for_screen("CLEARED");
    window.xdotool("keyup d");
    window.choose_rows(&["Quit"]);
    window.wait_for_exit().assert_status(0);
    let run = wine.sandbox.run("replay home/replays/last.replay --verify --json").assert_status(0);
    assert_eq!(run.json()["hits"], 0);
}

#[test]
#[ignore = "scripts/test-windows runs this"]
fn on_a_french_keyboard_shortcuts_and_prompts_follow_the_letters() {
    let wine = Wine::start();
    wine.display.set_keyboard_layout("fr");
    wine.sandbox.write("level.toml", ONE_PILLAR);
    let mut window = wine.open_window("edit level.toml");
    window.wait_for_screen("Editor");

    // By position these would be Ctrl+Q, which leaves, and Ctrl+W, which does nothing.
    window.press_keys("ctrl+a Prior Prior ctrl+z ctrl+s");
    window.wait_for_stderr("Saved level.toml");
    assert_eq!(wine.sandbox.read("level.toml"), ONE_PILLAR.replace("= 8", "= 8.5"));
    window.press_keys("ctrl+q");
    window.wait_for_exit().assert_status(0);

    let mut window = wine.open_window("--size 320x240");
    window.choose_rows(&["Options", "Controls", "Keys and buttons"]);
    assert_eq!(window.screen_summary(), "BUTTONS: LEFT LEFT / Q");
}

#[test]
#[ignore = "scripts/test-windows runs this"]
fn a_pack_a_song_and_a_folder_are_opened_when_they_are_dropped() {
    let wine = Wine::start();
    wine.copy_sample("packs/format-1.zip", "pack.zip");
    wine.copy_sample("music/clicks.mp3", "Größe.mp3");
    wine.sandbox.write("folder/one.toml", ONE_PILLAR);
    wine.run("check pack.zip").assert_status(0);

    let mut window = wine.open_window("--size 320x240");
    window.wait_for_screen("PHASEWING");
    // The same folder is dropped twice, because miniquad cannot tell that from one drop.
    for _ in 0..2 {
        window.drop_file_on_wine(&wine.sandbox.path("folder"));
        window.wait_for_screen("FOLDER: ONE");
        window.xdotool("key Escape");
        window.wait_for_screen("PHASEWING");
    }
    window.drop_file_on_wine(&wine.sandbox.path("pack.zip"));
    window.wait_until("the pack", |window| !window.screen_summary().contains("PHASEWING"));
    window.press_keys("Return Return");
    window.wait_for_screen("Flying");
    window.drop_file_on_wine(&wine.sandbox.path("Größe.mp3"));
    window.wait_for_screen("Flying Clicks");
}
