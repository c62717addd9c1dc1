//! A private X server, and the game in a real window on it, driven by xdotool.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use image::RgbImage;

use super::{CommandOutput, Sandbox};

/// Far more than anything takes on a busy machine. It only turns a hang into a failure.
const TIMEOUT: Duration = Duration::from_secs(90);

pub struct VirtualDisplay {
    server: Child,
    name: String,
}

impl VirtualDisplay {
    pub fn start() -> Self {
        let mut server = Command::new("Xvfb")
            .args([
                "-displayfd",
                "1",
                "-screen",
                "0",
                "1280x720x24",
                "-nolisten",
                "tcp",
                "-noreset",
            ])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("Xvfb is installed; scripts/test does that");
        let number = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { server, name: format!(":{number}") }
    }

    pub fn run(&self, desk: &Sandbox, line: &str) -> CommandOutput {
        desk.command(line).env("DISPLAY", &self.name).output().unwrap().into()
    }

    /// As [`Self::run`], in a shell that has first run `preamble`.
    pub fn run_in_shell(&self, preamble: &str, desk: &Sandbox, line: &str) -> CommandOutput {
        let (game, mut shell) = (desk.command(line), Command::new("sh"));
        shell
            .args(["-c", &format!("{preamble}; exec \"$@\""), "sh"])
            .arg(game.get_program())
            .args(game.get_args());
        shell
            .envs(game.get_envs().filter_map(|(name, value)| Some((name, value?))))
            .env("DISPLAY", &self.name);
        shell.current_dir(desk.path("")).output().unwrap().into()
    }

    /// A keyboard layout, as setxkbmap names it.
    pub fn set_keyboard_layout(&self, layout: &str) {
        // The first key from xdotool replaces the server's layout with its own.
        self.tool("xdotool", &["key", "shift"]);
        self.tool("setxkbmap", &[layout]);
    }

    /// The picture that `line` writes when it is given `--out`.
    #[track_caller]
    pub fn render_image(&self, desk: &Sandbox, line: &str) -> RgbImage {
        self.run(desk, &format!("{line} --out picture.png")).assert_status(0);
        image::open(desk.path("picture.png")).unwrap().into_rgb8()
    }

    /// Returns once the window has the focus and shows a frame.
    pub fn open_window(&self, desk: &Sandbox, line: &str) -> GameWindow<'_> {
        self.open_window_with(&mut desk.command(line))
    }

    pub fn open_window_with(&self, command: &mut Command) -> GameWindow<'_> {
        let mut game = command.env("DISPLAY", &self.name).stderr(Stdio::piped()).spawn().unwrap();
        let (stream, (sender, lines)) = (BufReader::new(game.stderr.take().unwrap()), channel());
        std::thread::spawn(move || {
            stream.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        let mut window = GameWindow {
            display: self,
            game,
            id: String::new(),
            lines,
            heard: String::new(),
            opened: Instant::now(),
        };
        window.wait_until("a window", |window| {
            let found = self.tool("xdotool", &["search", "--onlyvisible", "--name", "^Phasewing$"]);
            window.id = String::from_utf8(found).unwrap().trim().to_owned();
            !window.id.is_empty()
        });
        window.xdotool(&format!("windowfocus --sync {}", window.id));
        window.wait_until("a first frame", |window| {
            window.screenshot().pixels().any(|pixel| pixel.0 != [0; 3])
        });
        window
    }

    fn tool(&self, program: &str, arguments: &[&str]) -> Vec<u8> {
        let output = Command::new(program).args(arguments).env("DISPLAY", &self.name).output();
        output.unwrap_or_else(|error| panic!("{program}: {error}; scripts/test installs it")).stdout
    }
}

impl Drop for VirtualDisplay {
    fn drop(&mut self) {
        // Asked to end, the server removes its socket. Killed, it would not.
        self.tool("sh", &["-c", &format!("kill {}", self.server.id())]);
        self.server.wait().ok();
    }
}

pub struct GameWindow<'a> {
    display: &'a VirtualDisplay,
    game: Child,
    pub id: String,
    lines: Receiver<String>,
    heard: String,
    opened: Instant,
}

impl GameWindow<'_> {
    /// One or more of xdotool's commands, such as `key x` or `keydown Left sleep 0.5 keyup Left`.
    pub fn xdotool(&self, commands: &str) {
        self.display.tool("xdotool", &commands.split_whitespace().collect::<Vec<_>>());
    }

    /// One at a time, as a person would press them.
    pub fn press_keys(&self, keys: &str) {
        keys.split(' ').for_each(|key| self.xdotool(&format!("key {key} sleep 0.25")));
    }

    pub fn process_id(&self) -> u32 {
        self.game.id()
    }

    pub fn time_since_opened(&self) -> Duration {
        self.opened.elapsed()
    }

    pub fn lose_focus(&self) {
        let root = self.display.tool("xdotool", &["search", "--maxdepth", "0", "--name", ""]);
        self.xdotool(&format!("windowfocus --sync {}", String::from_utf8(root).unwrap()));
    }

    /// As its close button would.
    #[cfg(target_os = "linux")]
    pub fn request_close(&self) {
        super::close_window::ask_to_close(&self.display.name, self.id.parse().unwrap());
    }

    pub fn screenshot(&self) -> RgbImage {
        // If the window has gone, `import` waits for a click on another.
        let patience = TIMEOUT.as_secs().to_string();
        let png = self.display.tool(
            "timeout",
            &[&patience, "import", "-silent", "-window", &self.id, "-quality", "10", "png24:-"],
        );
        image::load_from_memory(&png).unwrap().into_rgb8()
    }

    /// The next line on standard error that holds `text`.
    #[track_caller]
    pub fn wait_for_stderr(&mut self, text: &str) -> String {
        while let Ok(line) = self.lines.recv_timeout(TIMEOUT) {
            self.heard += &format!("{line}\n");
            if line.contains(text) {
                return line;
            }
        }
        panic!("the game never said `{text}`, only:\n{}", self.heard);
    }

    #[track_caller]
    pub fn wait_until(&mut self, what: &str, mut is_so: impl FnMut(&mut Self) -> bool) {
        let started = Instant::now();
        while !is_so(self) {
            self.heard.extend(self.lines.try_iter().map(|line| line + "\n"));
            assert!(
                started.elapsed() < TIMEOUT,
                "waited in vain for {what}; the game said:\n{}",
                self.heard
            );
            std::thread::sleep(Duration::from_millis(50));
        }
    }

    /// Waits for the game to end by itself.
    #[track_caller]
    pub fn wait_for_exit(mut self) -> CommandOutput {
        self.wait_until("the game to end", |window| window.game.try_wait().unwrap().is_some());
        self.heard.extend(self.lines.iter().map(|line| line + "\n"));
        let (status, stderr) = (self.game.wait().unwrap(), self.heard.clone().into_bytes());
        std::process::Output { status, stdout: Vec::new(), stderr }.into()
    }
}

impl Drop for GameWindow<'_> {
    fn drop(&mut self) {
        self.game.kill().ok();
        self.game.wait().ok();
    }
}
