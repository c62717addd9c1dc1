//! The running game, with a sound server of its own, and with none.

use std::io::Read;
use std::process::{Child, Command, Stdio};

use super::*;
use crate::support::{GameWindow, VirtualDisplay};

const PLAY: &str = "play level.toml --autopilot --size 160x120 --quality low --max-fps 30";

/// A PulseAudio that plays into nothing, and is reached only by a socket on the desk.
struct Server(Child);

fn socket(desk: &Sandbox) -> String {
    desk.path("pulse.socket").display().to_string()
}

/// Keeps a program away from the user's own sound server, bus and settings.
fn confine<'a>(command: &'a mut Command, desk: &Sandbox) -> &'a mut Command {
    command.envs(["HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"].map(|name| (name, desk.path(""))));
    command.env("DBUS_SESSION_BUS_ADDRESS", format!("unix:path={}", desk.path("no-bus").display()));
    command.env("PULSE_SERVER", format!("unix:{}", socket(desk))).env_remove("DISPLAY")
}

impl Server {
    fn start(desk: &Sandbox) -> Self {
        let mut server = Command::new("pulseaudio");
        server.args([
            "-n",
            "--daemonize=no",
            "--use-pid-file=no",
            "--exit-idle-time=-1",
            "--disable-shm",
        ]);
        server.args(["--realtime=no", "--high-priority=no", "--load=module-null-sink norewinds=1"]);
        server.arg(format!(
            "--load=module-native-protocol-unix auth-anonymous=1 socket={}",
            socket(desk)
        ));
        Self(
            confine(&mut server, desk)
                .stderr(Stdio::null())
                .spawn()
                .expect("scripts/test installs pulseaudio"),
        )
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

/// Two seconds of what the server plays; less if it is not up.
fn record(desk: &Sandbox) -> Vec<f64> {
    let mut parec = Command::new("parec");
    parec.args([
        "--device=null.monitor",
        "--format=s16le",
        "--rate=44100",
        "--channels=2",
        "--latency-msec=100",
    ]);
    let mut parec =
        confine(&mut parec, desk).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut bytes = Vec::new();
    parec.stdout.take().unwrap().take(4 * frames(2.0) as u64).read_to_end(&mut bytes).unwrap();
    parec.kill().ok();
    parec.wait().unwrap();
    mono(&Vec::from_iter(bytes.as_chunks().0.iter().map(|sample| i16::from_le_bytes(*sample))))
}

/// The share of the power at three octaves of pitches that is on the notes of A minor. Noise has 7 in 12.
fn share_in_a_minor(sound: &[f64]) -> f64 {
    // Goertzel's algorithm.
    let power = |pitch: i32| {
        let factor = 2.0
            * libm::cos(
                std::f64::consts::TAU * 440.0 * (f64::from(pitch - 69) / 12.0).exp2() / RATE,
            );
        let of_stretch = |stretch: &[f64]| {
            let (last, before) = stretch
                .iter()
                .fold((0.0, 0.0), |(last, before), it| (it + factor * last - before, last));
            last * last + before * before - factor * last * before
        };
        sound.chunks(frames(0.25)).map(of_stretch).sum::<f64>()
    };
    let in_key = (57..93).filter(|pitch| [9, 11, 0, 2, 4, 5, 7].contains(&(pitch % 12)));
    in_key.map(power).sum::<f64>() / (57..93).map(power).sum::<f64>()
}

#[track_caller]
fn wait_for_music(window: &mut GameWindow<'_>, desk: &Sandbox) {
    window.wait_until("First Light's music", |_| {
        let sound = record(desk);
        sound.len() == frames(2.0) && level(&sound) > -32.0 && share_in_a_minor(&sound) > 0.9
    });
}

#[test]
fn the_music_reaches_a_sound_server_and_returns_when_that_is_restarted() {
    let (desk, display) = (Sandbox::new(), VirtualDisplay::start());
    desk.write("level.toml", "name = 'Long'\nlength = 4000\nmusic = 'first-light'");
    desk.write(
        "alsa.conf",
        format!("pcm.default {{ type pulse server \"unix:{}\" }}", socket(&desk)),
    );
    let server = Server::start(&desk);
    let mut window = display.open_window_with(
        confine(&mut desk.command(PLAY), &desk).env("ALSA_CONFIG_PATH", desk.path("alsa.conf")),
    );
    wait_for_music(&mut window, &desk);

    drop(server);
    for _ in 0..3 {
        let before = window.screenshot();
        window.wait_until("the game to go on", |window| window.screenshot() != before);
    }
    assert!(record(&desk).is_empty());
    let _server = Server::start(&desk);
    wait_for_music(&mut window, &desk);
}

#[test]
fn with_no_device_there_is_one_notice() {
    let desk = Sandbox::new();
    // Long enough for the game to look for a device twice more.
    desk.write("level.toml", "name = 'Short'\nlength = 10");
    let ran = VirtualDisplay::start().run(&desk, &format!("{PLAY} --once")).assert_status(0);
    let lines = Vec::from_iter(ran.stderr.lines());
    assert!(
        matches!(lines[..], ["note: no sound device was found, so the game is silent", _result]),
        "{lines:?}"
    );
}

#[test]
fn saving_a_levels_own_score_reloads_it() {
    let (desk, display, score) = (
        Sandbox::new(),
        VirtualDisplay::start(),
        include_str!("../../samples/music/format-1.toml"),
    );
    desk.write("level.toml", "name = 'Long'\nlength = 4000\nmusic = 'tune.toml'")
        .write("tune.toml", score);
    let mut window = display.open_window(&desk, PLAY);
    desk.write("tune.toml", score.replace("Amaj7", "Hm"));
    window.wait_for_stderr("`Hm` is not a chord");
    desk.write("tune.toml", score);
    window.wait_for_stderr("reloaded the level");
}
