//! `phasewing music`

use std::io::Cursor;
use std::path::PathBuf;

use hound::{SampleFormat, WavSpec, WavWriter};

use super::options::{
    CommandContext, check_extension, check_not_overwriting, check_start_beat, parse_non_negative,
};
use super::output::progress_bar;
use crate::audio::{MusicState, OfflineMixer, SAMPLE_RATE, Volumes};
use crate::failure::{Failure, print_error};
use crate::pilot::{Autopilot, Pilot};
use crate::sim::{RunSetup, Sim, StartPoint};
use crate::storage::write_atomically;

const MAX_SECONDS: f64 = 1800.0;
/// Unless told otherwise, it stops here even if the run goes on.
const USUAL_SECONDS: f64 = 600.0;
/// After a run, the sound goes on for this long, and fades out over it.
const TAIL_TICKS: u32 = 120;

#[derive(clap::Args)]
pub struct Arguments {
    /// A level file, or a built-in level's id
    level: PathBuf,
    /// The WAV file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Its length [default: the whole run, up to 600]
    #[arg(long, value_name = "S", value_parser = seconds)]
    seconds: Option<f64>,
    /// Start at this beat
    #[arg(long, value_name = "BEAT", value_parser = parse_non_negative, default_value_t = 0.0)]
    from: f64,
    /// Leave out the sound effects
    #[arg(long)]
    no_effects: bool,
}

fn seconds(text: &str) -> Result<f64, String> {
    let seconds = text.parse().ok().filter(|seconds| *seconds > 0.0 && *seconds <= MAX_SECONDS);
    seconds.ok_or_else(|| format!("write a number above 0, up to {MAX_SECONDS}"))
}

pub fn run(arguments: &Arguments, context: &CommandContext) -> Result<(), Failure> {
    let Arguments { level: name, out, seconds, from, no_effects } = arguments;
    check_not_overwriting(name, Some(out))?;
    check_extension("wav", Some(out))?;
    let setup = context.load_setup(name)?;
    let level = setup.level.clone();
    context
        .find_level(name)
        .music_file(&level)
        .map_or(Ok(()), |song| check_not_overwriting(&song, Some(out)))?;
    let mut sim = Sim::new(RunSetup {
        start: StartPoint { beat: check_start_beat(*from, &level)?, ..StartPoint::default() },
        ..setup
    });

    let length = 2 * (seconds.unwrap_or(USUAL_SECONDS) * f64::from(SAMPLE_RATE)).round() as usize;
    let bar = progress_bar(
        "mixing",
        seconds.unwrap_or(level.track.beats_to_seconds(level.last_beat() - from).min(USUAL_SECONDS))
            as u64,
    );
    let mut studio = OfflineMixer::new(Volumes {
        effects: if *no_effects { 0.0 } else { 1.0 },
        ..Volumes::default()
    });
    let (mut autopilot, mut seen, mut samples, mut tail) =
        (Autopilot::default(), sim.snapshot(), Vec::new(), TAIL_TICKS);
    while samples.len() < length && tail > 0 {
        studio.sync_music(MusicState::for_run(&level, &seen, 0.0, 1.0));
        let gain = f32::from(i16::MAX) * tail as f32 / TAIL_TICKS as f32;
        samples.extend(studio.render_tick().iter().map(|sample| (sample * gain).round() as i16));
        if sim.outcome().is_none() {
            sim.step(autopilot.next_input(&sim));
            let before = std::mem::replace(&mut seen, sim.snapshot());
            studio.play_events(sim.events(), &before, &seen);
        } else if seconds.is_none() {
            tail -= 1;
        }
        bar.set_position(samples.len() as u64 / 2 / u64::from(SAMPLE_RATE));
    }
    drop(bar);
    if seconds.is_none() && sim.outcome().is_none() {
        print_error(format_args!(
            "note: the run goes on past {USUAL_SECONDS} seconds; --seconds takes up to {MAX_SECONDS}"
        ));
    }
    samples.truncate(length);
    Ok(write_atomically(
        out,
        &wav(&samples).map_err(|error| Failure::CannotRun(error.to_string()))?,
    )?)
}

fn wav(samples: &[i16]) -> hound::Result<Vec<u8>> {
    let spec = WavSpec {
        channels: 2,
        sample_rate: SAMPLE_RATE,
        bits_per_sample: 16,
        sample_format: SampleFormat::Int,
    };
    let mut bytes = Cursor::new(Vec::new());
    let mut file = WavWriter::new(&mut bytes, spec)?;
    for chunk in samples.chunks(1 << 16) {
        let mut writer = file.get_i16_writer(chunk.len() as u32);
        chunk.iter().for_each(|sample| writer.write_sample(*sample));
        writer.flush()?;
    }
    file.finalize()?;
    Ok(bytes.into_inner())
}
