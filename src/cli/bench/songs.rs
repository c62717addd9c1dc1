//! Measures how soon a song is flying, and the memory that takes, for an MP3 of four minutes and
//! for one of forty. Each is timed as a player would meet it: in a new process, from `play` to the
//! first frame of the flight.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use serde::Serialize;

use crate::cli::options::CommandContext;
use crate::failure::Failure;
use crate::storage::{FileError, write_new};

/// Two quiet bars of First Light and two loud ones, at 125 bpm, 48 kHz and 128 kbit/s. A bar is a
/// whole number of frames and no frame depends on the last, so each half can be repeated.
const BARS: &[u8] = include_bytes!("bars.mp3");
const HALF_SECONDS: f64 = 3.84;
/// The song is made of this many quiet halves, then this many loud ones, and so on.
const HALVES_IN_TURN: [usize; 2] = [4, 8];
const BASELINE_LEVEL: &str = "first-light";

/// The measurements of one start. `--json` prints these fields.
#[derive(Serialize)]
pub struct StartStats {
    what: String,
    seconds: f64,
    /// The peak of the process's resident memory. Only Linux says what that is.
    peak_mb: Option<f64>,
    /// The time divided by that of starting a built-in stage.
    times_baseline: f64,
}

impl StartStats {
    pub const TABLE_HEADER: [&str; 4] = ["flying", "after s", "peak MB", "× baseline"];

    pub fn table_row(&self) -> [String; 4] {
        [
            self.what.clone(),
            format!("{:.2}", self.seconds),
            self.peak_mb.map_or("?".to_owned(), |megabytes| format!("{megabytes:.0}")),
            format!("{:.2}", self.times_baseline),
        ]
    }
}

pub fn measure(context: &CommandContext) -> Result<Vec<StartStats>, Failure> {
    let folder = tempfile::tempdir().map_err(FileError::writing(&std::env::temp_dir()))?;
    let start = |level: &Path| time_start(level, folder.path(), context);
    // The first start fills the driver's cache of shaders, so it is not counted.
    start(BASELINE_LEVEL.as_ref())?;
    let (baseline_seconds, peak_mb) = start(BASELINE_LEVEL.as_ref())?;
    let what = format!("{BASELINE_LEVEL} (baseline)");
    let mut stats =
        vec![StartStats { what, seconds: baseline_seconds, peak_mb, times_baseline: 1.0 }];

    for minutes in [4, 40] {
        let path = folder.path().join(format!("{minutes}.mp3"));
        write_new(&path, &song_of(f64::from(minutes) * 60.0))?;
        let (seconds, peak_mb) = start(&path)?;
        let what = format!("an MP3 of {minutes} minutes");
        stats.push(StartStats {
            what,
            seconds,
            peak_mb,
            times_baseline: seconds / baseline_seconds,
        });
    }
    Ok(stats)
}

fn song_of(seconds: f64) -> Vec<u8> {
    let halves = BARS.chunks(BARS.len() / 2).zip(HALVES_IN_TURN);
    let in_turn = halves.flat_map(|(half, count)| std::iter::repeat_n(half, count)).cycle();
    Vec::from_iter(in_turn.take((seconds / HALF_SECONDS).ceil() as usize)).concat()
}

/// Returns the seconds until `play` has drawn its first frame of flight, and its memory by then.
fn time_start(
    level: &Path,
    home: &Path,
    context: &CommandContext,
) -> Result<(f64, Option<f64>), Failure> {
    let cannot_run =
        |error: std::io::Error| Failure::CannotRun(format!("cannot start the game: {error}"));
    let size = context.options.window_size;
    let started = Instant::now();
    let mut game = Command::new(std::env::current_exe().map_err(cannot_run)?)
        .arg("play")
        .arg(level)
        .args(["--size", &format!("{}x{}", size.x, size.y)])
        .env("PHASEWING_HOME", home)
        .env("PHASEWING_TRACE_SCREEN", "1")
        .stdout(Stdio::piped())
        .spawn()
        .map_err(cannot_run)?;

    // The game describes its screen once a frame. The pipe stays open until the game has been
    // ended.
    let mut lines = game.stdout.take().map(|output| BufReader::new(output).lines());
    let has_drawn = lines.as_mut().and_then(Iterator::next).is_some();
    let measured = (started.elapsed().as_secs_f64(), peak_megabytes(game.id()));
    game.kill().and_then(|()| game.wait()).map_err(cannot_run)?;
    if has_drawn { Ok(measured) } else { Err(Failure::AlreadyReported { could_run: false }) }
}

fn peak_megabytes(process_id: u32) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process_id}/status")).ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    let kibibytes: f64 = line.split_whitespace().next()?.parse().ok()?;
    Some(kibibytes * 1024.0 / 1e6)
}
