//! Tests of sound in the running game, both with a private sound server and with no device at all.

use std::f64::consts::TAU;
use std::io::Read;
use std::ops::Range;
use std::process::{Child, Command, Stdio};

use super::*;
use crate::support::{GameWindow, VirtualDisplay};

const PLAY_COMMAND: &str = "play level.toml --autopilot --size 160x120 --quality low --max-fps 30";
const RECORDING_SECONDS: f64 = 2.0;

/// A PulseAudio server that discards what it plays, and listens only on a socket in the sandbox. It
/// is stopped when this is dropped.
struct SoundServer(Child);

impl SoundServer {
    fn start(sandbox: &Sandbox) -> Self {
        let socket = socket_path(sandbox);
        let process = isolate(&mut Command::new("pulseaudio"), sandbox)
            .args(["-n", "--daemonize=no", "--use-pid-file=no", "--exit-idle-time=-1"])
            .args(["--disable-shm", "--realtime=no", "--high-priority=no"])
            .arg("--load=module-null-sink norewinds=1")
            .arg(format!("--load=module-native-protocol-unix auth-anonymous=1 socket={socket}"))
            .stderr(Stdio::null())
            .spawn()
            .expect("scripts/test installs pulseaudio");
        Self(process)
    }
}

impl Drop for SoundServer {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

fn socket_path(sandbox: &Sandbox) -> String {
    sandbox.path("pulse.socket").display().to_string()
}

/// Keeps a program away from the user's own sound server, D-Bus session, display and settings.
fn isolate<'a>(command: &'a mut Command, sandbox: &Sandbox) -> &'a mut Command {
    let folders = ["HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"];
    let missing_bus = sandbox.path("no-bus");
    command
        .envs(folders.map(|variable| (variable, sandbox.path(""))))
        .env("DBUS_SESSION_BUS_ADDRESS", format!("unix:path={}", missing_bus.display()))
        .env("PULSE_SERVER", format!("unix:{}", socket_path(sandbox)))
        .env_remove("DISPLAY")
}

/// Records what the sound server is playing, as mono. The result is shorter than
/// [`RECORDING_SECONDS`] if the server is not running.
fn record_server_output(sandbox: &Sandbox) -> Vec<f64> {
    const BYTES_PER_FRAME: usize = 4;

    let mut recorder = isolate(&mut Command::new("parec"), sandbox)
        .args(["--device=null.monitor", "--latency-msec=100"])
        .args(["--format=s16le", "--rate=44100", "--channels=2"])
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let byte_count = BYTES_PER_FRAME * seconds_to_frames(RECORDING_SECONDS);
    let output = recorder.stdout.take().unwrap();
    let mut bytes = Vec::new();
    output.take(byte_count as u64).read_to_end(&mut bytes).unwrap();
    recorder.kill().ok();
    recorder.wait().unwrap();

    let (samples, _) = bytes.as_chunks();
    to_mono(&Vec::from_iter(samples.iter().copied().map(i16::from_le_bytes)))
}

/// Returns the power of a sound at one frequency, by the Goertzel algorithm.
fn power_at(samples: &[f64], hertz: f64) -> f64 {
    let coefficient = 2.0 * libm::cos(TAU * hertz / SAMPLE_RATE);
    let mut latest = 0.0;
    let mut previous = 0.0;
    for sample in samples {
        let next = sample + coefficient * latest - previous;
        previous = latest;
        latest = next;
    }
    latest * latest + previous * previous - coefficient * latest * previous
}

/// Measures the power at every semitone of three octaves, and returns the fraction of it that is on
/// the notes of A minor. Noise would score 7 in 12.
fn fraction_in_a_minor(samples: &[f64]) -> f64 {
    // Pitches are MIDI note numbers, and pitch classes are semitones above C.
    const PITCHES: Range<i32> = 57..93;
    const A_MINOR_PITCH_CLASSES: [i32; 7] = [9, 11, 0, 2, 4, 5, 7];
    const A4_PITCH: i32 = 69;
    const A4_HERTZ: f64 = 440.0;

    let power_of_pitch = |pitch: i32| {
        let hertz = A4_HERTZ * (f64::from(pitch - A4_PITCH) / 12.0).exp2();
        samples.chunks(seconds_to_frames(0.25)).map(|chunk| power_at(chunk, hertz)).sum::<f64>()
    };
    let pitches_in_key = PITCHES.filter(|pitch| A_MINOR_PITCH_CLASSES.contains(&(pitch % 12)));
    pitches_in_key.map(power_of_pitch).sum::<f64>() / PITCHES.map(power_of_pitch).sum::<f64>()
}

/// Waits until the server is playing music in A minor, which is the key of First Light.
#[track_caller]
fn wait_for_music(window: &mut GameWindow<'_>, sandbox: &Sandbox) {
    window.wait_until("First Light's music", |_| {
        let samples = record_server_output(sandbox);
        samples.len() == seconds_to_frames(RECORDING_SECONDS)
            && rms_decibels(&samples) > -32.0
            && fraction_in_a_minor(&samples) > 0.9
    });
}

#[test]
fn the_music_reaches_a_sound_server_and_returns_when_the_server_restarts() {
    let sandbox = Sandbox::new();
    let display = VirtualDisplay::start();
    sandbox.write("level.toml", "name = 'Long'\nlength = 4000\nmusic = 'first-light'");
    let socket = socket_path(&sandbox);
    sandbox.write("alsa.conf", format!("pcm.default {{ type pulse server \"unix:{socket}\" }}"));

    let server = SoundServer::start(&sandbox);
    let mut game = sandbox.command(PLAY_COMMAND);
    isolate(&mut game, &sandbox).env("ALSA_CONFIG_PATH", sandbox.path("alsa.conf"));
    let mut window = display.open_window_with(&mut game);
    wait_for_music(&mut window, &sandbox);

    // The game must keep drawing while it has no server.
    drop(server);
    for _ in 0..3 {
        let before = window.screenshot();
        window.wait_until("the game to go on", |window| window.screenshot() != before);
    }
    assert!(record_server_output(&sandbox).is_empty());

    let _server = SoundServer::start(&sandbox);
    wait_for_music(&mut window, &sandbox);
}

#[test]
fn a_missing_sound_device_is_reported_only_once() {
    let sandbox = Sandbox::new();
    // The level lasts long enough for the game to look for a device two more times.
    sandbox.write("level.toml", "name = 'Short'\nlength = 10");
    let display = VirtualDisplay::start();
    let output = display.run(&sandbox, &format!("{PLAY_COMMAND} --once")).assert_status(0);
    let lines = Vec::from_iter(output.stderr.lines());
    assert!(
        matches!(lines[..], ["note: no sound device was found, so the game is silent", _result]),
        "{lines:?}"
    );
}

#[test]
fn saving_a_levels_own_score_reloads_it() {
    let score = include_str!("../../samples/music/format-1.toml");
    let sandbox = Sandbox::new();
    let display = VirtualDisplay::start();
    sandbox.write("level.toml", "name = 'Long'\nlength = 4000\nmusic = 'tune.toml'");
    sandbox.write("tune.toml", score);
    let mut window = display.open_window(&sandbox, PLAY_COMMAND);

    sandbox.write("tune.toml", score.replace("Amaj7", "Hm"));
    window.wait_for_stderr("`Hm` is not a chord");
    sandbox.write("tune.toml", score);
    window.wait_for_stderr("reloaded the level");
}
