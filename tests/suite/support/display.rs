//! A private X server for each test, on which the game can open a real window.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Output, Stdio};

use image::RgbImage;

use super::{CommandOutput, GameWindow, Sandbox};

/// A running Xvfb server, which is stopped when this is dropped.
pub struct VirtualDisplay {
    server: Child,
    /// The value for `DISPLAY`, such as ":1".
    pub(super) name: String,
}

impl VirtualDisplay {
    pub fn start() -> Self {
        // With `-displayfd 1`, Xvfb picks a free display number and prints it once it is ready.
        let mut server = Command::new("Xvfb")
            .args(["-displayfd", "1"])
            .args(["-screen", "0", "1280x720x24"])
            .args(["-nolisten", "tcp", "-noreset"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("Xvfb is installed; scripts/test does that");
        let number = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { server, name: format!(":{number}") }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Runs the game on this display, and waits for it to exit.
    pub fn run(&self, sandbox: &Sandbox, arguments: &str) -> CommandOutput {
        sandbox.command(arguments).env("DISPLAY", &self.name).output().unwrap().into()
    }

    /// Like [`Self::run`], but in a shell that runs `script` first. In the script, `"$@"` is the
    /// game's command line.
    pub fn run_in_shell(&self, script: &str, sandbox: &Sandbox, arguments: &str) -> CommandOutput {
        let game = sandbox.command(arguments);
        let mut shell = Command::new("sh");
        shell
            .args(["-c", &format!("{script}; exec \"$@\""), "sh"])
            .arg(game.get_program())
            .args(game.get_args())
            .envs(game.get_envs().filter_map(|(name, value)| Some((name, value?))))
            .env("DISPLAY", &self.name)
            .current_dir(sandbox.path(""));
        shell.output().unwrap().into()
    }

    /// Sets the keyboard's layout, by the name that setxkbmap has for it, such as "fr".
    pub fn set_keyboard_layout(&self, layout: &str) {
        // xdotool's first key press replaces the server's layout, so it has to come first.
        self.run_tool("xdotool", &["key", "shift"]);
        self.run_tool("setxkbmap", &[layout]);
    }

    /// Runs a command that writes an image to the file named with `--out`, and loads that image.
    #[track_caller]
    pub fn render_image(&self, sandbox: &Sandbox, arguments: &str) -> RgbImage {
        self.run(sandbox, &format!("{arguments} --out picture.png")).assert_status(0);
        image::open(sandbox.path("picture.png")).unwrap().into_rgb8()
    }

    /// Starts the game, and returns once its window has the focus and shows a frame.
    pub fn open_window(&self, sandbox: &Sandbox, arguments: &str) -> GameWindow<'_> {
        self.open_window_with(&mut sandbox.command(arguments))
    }

    /// Like [`Self::open_window`], for a [`Sandbox::command`] that the test has changed.
    pub fn open_window_with(&self, command: &mut Command) -> GameWindow<'_> {
        GameWindow::open(self, command)
    }

    /// The X11 id of the game's window, if it is open yet.
    pub(super) fn find_game_window(&self) -> Option<String> {
        let search = ["search", "--onlyvisible", "--name", "^Phasewing$"];
        let output = self.tool_output("xdotool", &search);
        // When xdotool has merely found nothing, it exits with 1 and prints no error.
        if output.status.code() == Some(1) && output.stderr.is_empty() {
            return None;
        }
        assert_succeeded("xdotool", &search, &output);
        Some(String::from_utf8(output.stdout).unwrap().trim().to_owned())
    }

    /// Runs a program on this display and returns its standard output. The test fails if the
    /// program does.
    #[track_caller]
    pub(super) fn run_tool(&self, program: &str, arguments: &[&str]) -> Vec<u8> {
        let output = self.tool_output(program, arguments);
        assert_succeeded(program, arguments, &output);
        output.stdout
    }

    fn tool_output(&self, program: &str, arguments: &[&str]) -> Output {
        let output = Command::new(program).args(arguments).env("DISPLAY", &self.name).output();
        output.unwrap_or_else(|error| panic!("{program}: {error}; scripts/test installs it"))
    }
}

#[track_caller]
fn assert_succeeded(program: &str, arguments: &[&str], output: &Output) {
    assert!(
        output.status.success(),
        "`{program} {}` failed with {}:\n{}",
        arguments.join(" "),
        output.status,
        String::from_utf8_lossy(&output.stderr)
    );
}

impl Drop for VirtualDisplay {
    fn drop(&mut self) {
        // `Child::kill` would send SIGKILL, after which the server leaves its socket behind.
        self.tool_output("sh", &["-c", &format!("kill {}", self.server.id())]);
        self.server.wait().ok();
    }
}
