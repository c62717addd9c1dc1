//! The game running in a real window, which a test drives with xdotool and watches through
//! screenshots and the game's output.

use std::io::{BufRead, BufReader};
use std::process::{Child, ChildStderr, Command, Output, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use image::RgbImage;
use tempfile::NamedTempFile;

use super::{CommandOutput, VirtualDisplay};

/// This is far longer than anything takes on a busy machine. It only turns a hang into a failure.
const TIMEOUT: Duration = Duration::from_secs(90);
const POLL_INTERVAL: Duration = Duration::from_millis(50);
/// The game has handled an input by the time it has drawn this many more frames. One frame may
/// have been under way when the input was sent, the next reads it, and the third is a margin.
const FRAMES_TO_HANDLE_INPUT: usize = 3;

/// A running game, which is killed when this is dropped.
pub struct GameWindow<'a> {
    /// The window's X11 id, for xdotool commands that need one.
    pub id: String,
    display: &'a VirtualDisplay,
    process: Child,
    /// The lines of standard error that the test has not read yet.
    stderr_lines: Receiver<String>,
    /// The lines of standard error that have been read, for failure messages.
    stderr_so_far: String,
    /// The game's standard output, to which it writes the screen's summary in every frame.
    screen_trace: NamedTempFile,
    opened_at: Instant,
}

impl<'a> GameWindow<'a> {
    pub(super) fn open(display: &'a VirtualDisplay, command: &mut Command) -> Self {
        let screen_trace = NamedTempFile::new().unwrap();
        let mut process = command
            .env("DISPLAY", &display.name)
            .env("PHASEWING_TRACE_SCREEN", "1")
            .stdout(screen_trace.reopen().unwrap())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut window = Self {
            id: String::new(),
            display,
            stderr_lines: read_lines_in_background(process.stderr.take().unwrap()),
            stderr_so_far: String::new(),
            process,
            screen_trace,
            opened_at: Instant::now(),
        };

        window.wait_until("a window", |window| {
            let Some(id) = display.find_game_window() else { return false };
            window.id = id;
            true
        });
        window.focus();
        window.wait_until("a first frame", |window| {
            window.screenshot().pixels().any(|pixel| pixel.0 != [0; 3])
        });
        window
    }

    /// Runs one or more xdotool commands, such as `key x` or `keydown Left sleep 0.5 keyup Left`.
    /// The test fails if xdotool does.
    #[track_caller]
    pub fn xdotool(&self, commands: &str) {
        self.display.run_tool("xdotool", &commands.split_whitespace().collect::<Vec<_>>());
    }

    /// Presses the space-separated `keys` one at a time, with a pause after each as a person would.
    #[track_caller]
    pub fn press_keys(&self, keys: &str) {
        for key in keys.split(' ') {
            self.xdotool(&format!("key {key} sleep 0.25"));
        }
    }

    pub fn process_id(&self) -> u32 {
        self.process.id()
    }

    pub fn time_since_opened(&self) -> Duration {
        self.opened_at.elapsed()
    }

    pub fn focus(&self) {
        self.xdotool(&format!("windowfocus --sync {}", self.id));
    }

    /// Gives the focus to the display's root window.
    pub fn lose_focus(&self) {
        let root = self.display.run_tool("xdotool", &["search", "--maxdepth", "0", "--name", ""]);
        self.xdotool(&format!("windowfocus --sync {}", String::from_utf8(root).unwrap()));
    }

    /// Asks the window to close, as its close button would.
    #[cfg(target_os = "linux")]
    pub fn request_close(&self) {
        super::x11::X11Client::connect(&self.display.name).request_close(self.id.parse().unwrap());
    }

    /// Drops a file on the window, as a file manager would.
    #[cfg(target_os = "linux")]
    pub fn drop_file(&mut self, path: &std::path::Path) {
        let client = super::x11::X11Client::connect(&self.display.name);
        let id = self.id.parse().unwrap();
        self.wait_until("the window to take drops", |_| client.drop_proxy(id).is_some());
        client.drop_file(id, path);
    }

    /// Drops a file on a window of Wine's, which takes drops itself and names no proxy.
    #[cfg(target_os = "linux")]
    pub fn drop_file_on_wine(&self, path: &std::path::Path) {
        let client = super::x11::X11Client::connect(&self.display.name);
        client.drop_file(self.id.parse().unwrap(), path);
    }

    pub fn screenshot(&self) -> RgbImage {
        // If the window has gone, ImageMagick's `import` waits for a click on another for ever.
        let seconds = TIMEOUT.as_secs().to_string();
        let png = self.display.run_tool(
            "timeout",
            &[&seconds, "import", "-silent", "-window", &self.id, "-quality", "10", "png24:-"],
        );
        image::load_from_memory(&png).unwrap().into_rgb8()
    }

    /// Waits until the game has handled all input so far, and returns its own description of the
    /// screen, such as "OPTIONS: SOUND" or "Flying First Light".
    #[track_caller]
    pub fn screen_summary(&mut self) -> String {
        let frames_needed = self.summary_of_each_frame().len() + FRAMES_TO_HANDLE_INPUT;
        self.wait_until("more frames", |window| {
            window.summary_of_each_frame().len() >= frames_needed
        });
        self.summary_of_each_frame().pop().unwrap()
    }

    fn summary_of_each_frame(&self) -> Vec<String> {
        let trace = std::fs::read(self.screen_trace.path()).unwrap();
        // A last line with no line end is still being written, and is left out.
        let trace = String::from_utf8_lossy(&trace);
        let whole_lines = trace.split_inclusive('\n').filter_map(|line| line.strip_suffix('\n'));
        whole_lines.map(str::to_owned).collect()
    }

    /// Waits until the summary of the screen contains `text`.
    #[track_caller]
    pub fn wait_for_screen(&mut self, text: &str) {
        self.wait_until(text, |window| window.screen_summary().contains(text));
    }

    /// Sends the game a signal, such as `TERM`, and returns the signal that then ends it, if any.
    #[cfg(unix)]
    pub fn end_with_signal(mut self, name: &str) -> Option<i32> {
        self.display.run_tool("sh", &["-c", &format!("kill -{name} {}", self.process.id())]);
        self.wait_until("the game to end", |window| window.process.try_wait().unwrap().is_some());
        std::os::unix::process::ExitStatusExt::signal(&self.process.wait().unwrap())
    }

    /// Waits for the next line of standard error that contains `text`, and returns that line.
    #[track_caller]
    pub fn wait_for_stderr(&mut self, text: &str) -> String {
        while let Ok(line) = self.stderr_lines.recv_timeout(TIMEOUT) {
            self.stderr_so_far += &format!("{line}\n");
            if line.contains(text) {
                return line;
            }
        }
        panic!("the game never printed `{text}`, only:\n{}", self.stderr_so_far);
    }

    /// Whether `text` is in the part of standard error that [`Self::wait_until`] has read.
    pub fn has_printed(&self, text: &str) -> bool {
        self.stderr_so_far.contains(text)
    }

    /// Polls until `condition` is true. `description` completes "timed out waiting for".
    #[track_caller]
    pub fn wait_until(&mut self, description: &str, mut condition: impl FnMut(&mut Self) -> bool) {
        let started = Instant::now();
        while !condition(self) {
            self.stderr_so_far.extend(self.stderr_lines.try_iter().map(|line| line + "\n"));
            assert!(
                started.elapsed() < TIMEOUT,
                "timed out waiting for {description}; the game printed:\n{}",
                self.stderr_so_far
            );
            std::thread::sleep(POLL_INTERVAL);
        }
    }

    /// Waits for the game to exit by itself. The result has its status and all of its standard
    /// error, but not its standard output.
    #[track_caller]
    pub fn wait_for_exit(mut self) -> CommandOutput {
        self.wait_until("the game to exit", |window| window.process.try_wait().unwrap().is_some());
        self.stderr_so_far.extend(self.stderr_lines.iter().map(|line| line + "\n"));
        let status = self.process.wait().unwrap();
        let stderr = self.stderr_so_far.clone().into_bytes();
        Output { status, stdout: Vec::new(), stderr }.into()
    }
}

impl Drop for GameWindow<'_> {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

fn read_lines_in_background(stream: ChildStderr) -> Receiver<String> {
    let (sender, receiver) = channel();
    std::thread::spawn(move || {
        BufReader::new(stream).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
    });
    receiver
}
