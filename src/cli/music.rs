//! `phasewing music` renders the sound of an autopilot run to a WAV file.

use std::io::Cursor;
use std::path::PathBuf;

use hound::{SampleFormat, WavSpec, WavWriter};

use super::options::{
    CommandContext, check_not_overwriting, check_output_path, check_start_beat, parse_non_negative,
};
use super::output::progress_bar;
use super::start_options::FlagOptions;
use crate::audio::{
    BOSS_FANFARE_SECONDS, MusicState, OfflineMixer, SAMPLE_RATE, Volumes, is_boss_beaten,
};
use crate::content::tuning::seconds_to_ticks;
use crate::failure::{Failure, print_error};
use crate::pilot::{Autopilot, Pilot};
use crate::sim::{RunSetup, Sim, StartPoint};
use crate::storage::write_atomically;

/// The largest value that `--seconds` takes.
const MAX_SECONDS: f64 = 1800.0;
/// Without `--seconds`, the recording stops at this length even if the run goes on.
const DEFAULT_MAX_SECONDS: f64 = 600.0;
/// Without `--seconds`, the sound fades out over this many ticks after the run has ended, or
/// after its boss has died.
const FADE_OUT_TICKS: u32 = 120;
/// The samples are interleaved stereo.
const CHANNELS: usize = 2;
/// The WAV writer buffers this many samples at a time.
const SAMPLES_PER_WRITE: usize = 1 << 16;

#[derive(clap::Args)]
pub struct Arguments {
    /// A level file, or a built-in level's id
    level: PathBuf,
    /// The WAV file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Its length [default: the whole run, up to 600]
    #[arg(long, value_name = "S", value_parser = parse_seconds)]
    seconds: Option<f64>,
    /// Start at this beat
    #[arg(long, value_name = "BEAT", value_parser = parse_non_negative, default_value_t = 0.0)]
    from: f64,
    #[command(flatten)]
    flags: FlagOptions,
    /// Leave out the sound effects
    #[arg(long)]
    no_effects: bool,
}

fn parse_seconds(text: &str) -> Result<f64, String> {
    let seconds = text.parse().ok().filter(|seconds| *seconds > 0.0 && *seconds <= MAX_SECONDS);
    seconds.ok_or_else(|| format!("write a number above 0, up to {MAX_SECONDS}"))
}

pub fn run(arguments: &Arguments, context: &CommandContext) -> Result<(), Failure> {
    check_output_path(Some(&arguments.out), "wav", &[&arguments.level])?;
    let setup = context.load_setup(&arguments.level)?;
    // A level's own music may be a WAV file too, which must not be overwritten either.
    if let Some(music_file) = context.find_level(&arguments.level).music_file(&setup.level) {
        check_not_overwriting(&music_file, Some(&arguments.out))?;
    }
    check_start_beat(arguments.from, &setup.level)?;

    let flags = arguments.flags.in_level(&setup.level)?;
    let start = StartPoint { beat: arguments.from, flags, ..StartPoint::default() };
    let mut sim = Sim::new(RunSetup { start, ..setup });
    let samples = render_run(&mut sim, arguments);
    if arguments.seconds.is_none() && sim.outcome().is_none() {
        print_error(format_args!(
            "note: the run goes on past {DEFAULT_MAX_SECONDS} seconds; \
             --seconds takes up to {MAX_SECONDS}"
        ));
    }

    let wav = encode_wav(&samples).map_err(|error| Failure::CannotRun(error.to_string()))?;
    Ok(write_atomically(&arguments.out, &wav)?)
}

/// Has the autopilot fly `sim`, and returns the sound of that run.
fn render_run(sim: &mut Sim, arguments: &Arguments) -> Vec<i16> {
    let level = sim.setup().level.clone();
    let max_seconds = arguments.seconds.unwrap_or(DEFAULT_MAX_SECONDS);
    let max_samples = CHANNELS * (max_seconds * f64::from(SAMPLE_RATE)).round() as usize;
    let run_seconds = level.track.tempo.seconds_between(arguments.from, level.last_beat());
    let expected_seconds = arguments.seconds.unwrap_or(run_seconds.min(DEFAULT_MAX_SECONDS));
    let bar = progress_bar("mixing", expected_seconds as u64);

    let effects_volume = if arguments.no_effects { 0.0 } else { 1.0 };
    let mut mixer = OfflineMixer::new(Volumes { effects: effects_volume, ..Volumes::default() });
    let mut autopilot = Autopilot::default();
    let mut snapshot = sim.snapshot();
    let mut samples = Vec::new();
    let mut fade_ticks_left = FADE_OUT_TICKS;
    let mut ticks_since_end = 0;

    // The music is mixed from the start of each tick, at normal speed.
    let tick_fraction = 0.0;
    let playback_speed = 1.0;
    while samples.len() < max_samples && fade_ticks_left > 0 {
        mixer.sync_music(MusicState::for_run(&level, &snapshot, tick_fraction, playback_speed));
        let gain = f32::from(i16::MAX) * fade_ticks_left as f32 / FADE_OUT_TICKS as f32;
        samples.extend(mixer.render_tick().iter().map(|sample| (sample * gain).round() as i16));

        if sim.outcome().is_none() {
            sim.step(autopilot.next_input(sim));
            let previous_snapshot = std::mem::replace(&mut snapshot, sim.snapshot());
            mixer.play_events(&level, sim.events(), &previous_snapshot, &snapshot);
        } else {
            ticks_since_end += 1;
            mixer.play_ending(&level, &snapshot, ticks_since_end);
            let is_boss_dying = is_boss_beaten(&level, &snapshot)
                && ticks_since_end <= seconds_to_ticks(BOSS_FANFARE_SECONDS);
            if arguments.seconds.is_none() && !is_boss_dying {
                fade_ticks_left -= 1;
            }
        }
        bar.set_position((samples.len() / CHANNELS) as u64 / u64::from(SAMPLE_RATE));
    }
    samples.truncate(max_samples);
    samples
}

/// Returns the bytes of a 16-bit WAV file.
fn encode_wav(samples: &[i16]) -> hound::Result<Vec<u8>> {
    let spec = WavSpec {
        channels: CHANNELS as u16,
        sample_rate: SAMPLE_RATE,
        bits_per_sample: 16,
        sample_format: SampleFormat::Int,
    };
    let mut bytes = Cursor::new(Vec::new());
    let mut wav_writer = WavWriter::new(&mut bytes, spec)?;
    for chunk in samples.chunks(SAMPLES_PER_WRITE) {
        let mut chunk_writer = wav_writer.get_i16_writer(chunk.len() as u32);
        for &sample in chunk {
            chunk_writer.write_sample(sample);
        }
        chunk_writer.flush()?;
    }
    wav_writer.finalize()?;
    Ok(bytes.into_inner())
}
