//! Plays cues through kira, on whatever device there is.

use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use kira::effect::compressor::CompressorBuilder;
use kira::effect::reverb::ReverbBuilder;
use kira::sound::static_sound::StaticSoundData;
use kira::track::MainTrackBuilder;
use kira::{AudioManager, AudioManagerSettings, Frame, Semitones};

use super::Cue;
use super::sounds::{SAMPLE_RATE, render_all};
use crate::failure::tell;

/// With no device, it looks for one again this often.
const RETRY: Duration = Duration::from_secs(3);

/// Returns when the sender is dropped.
pub fn serve(cues: &Receiver<(Cue, f32)>) {
    let mut manager = open();
    if manager.is_none() {
        tell("note: no sound device was found, so the game is silent");
    }
    let sounds: Vec<StaticSoundData> = render_all().map(sound_data).collect();
    let mut tried = Instant::now();
    for (cue, volume) in cues {
        manager.take_if(|manager| manager.backend_mut().pop_error().is_some());
        if manager.is_none() && tried.elapsed() > RETRY {
            (manager, tried) = (open(), Instant::now());
        }
        if let Some(manager) = &mut manager {
            let sound = sounds[cue.sound as usize].panning(cue.pan).playback_rate(Semitones(f64::from(cue.semitones)));
            // It fails only when too many are playing for one more to be heard.
            manager.play(sound.volume(40.0 * volume.max(0.01).log10())).ok();
        }
    }
}

fn open() -> Option<AudioManager> {
    // ALSA writes eight lines to the terminal when it finds no device.
    #[cfg(target_os = "linux")]
    let _log = alsa::Output::local_error_handler();
    let limiter = CompressorBuilder::new().threshold(-9.0).ratio(12.0).attack_duration(Duration::from_millis(1));
    let main_track_builder =
        MainTrackBuilder::new().with_effect(ReverbBuilder::new().feedback(0.8).mix(0.12)).with_effect(limiter);
    AudioManager::new(AudioManagerSettings { main_track_builder, ..AudioManagerSettings::default() }).ok()
}

fn sound_data(samples: Vec<f32>) -> StaticSoundData {
    let frames = samples.into_iter().map(Frame::from_mono).collect();
    StaticSoundData { sample_rate: SAMPLE_RATE, frames, settings: Default::default(), slice: None }
}
