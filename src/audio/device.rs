//! Runs the mixer on the system's sound device.
//!
//! The mixer lives on a thread of its own, so that neither rendering the sound effects nor waiting
//! for a device can delay a frame.

use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::time::{Duration, Instant};

use kira::backend::cpal::cpal::traits::{DeviceTrait, HostTrait};
use kira::backend::cpal::cpal::{self, BufferSize, StreamConfig};
use kira::backend::cpal::{CpalBackend, CpalBackendSettings};

use super::mixer::Mixer;
use super::{MixerCommand, Volumes};
use crate::platform::print_error;

/// How many commands can wait for the thread. More are dropped, as they would play too late.
const QUEUE_CAPACITY: usize = 128;
/// A device that plays nothing for this long is reopened. While there is no device, the thread
/// looks for one this often.
const STALL_TIMEOUT: Duration = Duration::from_secs(2);
/// The buffer size to ask for, which is about 20 ms. A sound server's default can be far longer.
const BUFFER_FRAMES: u32 = 1024;

/// The handle to the audio thread. The thread ends when this is dropped.
pub struct AudioDevice {
    commands: SyncSender<(MixerCommand, Volumes)>,
}

impl AudioDevice {
    pub fn start() -> Self {
        let (commands, receiver) = sync_channel(QUEUE_CAPACITY);
        std::thread::spawn(move || run_audio_thread(&receiver));
        Self { commands }
    }

    /// Queues a command without blocking, or drops it if the queue is full.
    pub fn send(&self, command: MixerCommand, volumes: Volumes) {
        self.commands.try_send((command, volumes)).ok();
    }
}

/// Passes commands to the mixer, and reopens the device whenever it stops playing.
fn run_audio_thread(commands: &Receiver<(MixerCommand, Volumes)>) {
    let connect = || {
        let mixer = open_default_device();
        // Opening can be slow, so the commands that arrived meanwhile are out of date.
        commands.try_iter().for_each(drop);
        mixer
    };
    let mut mixer = connect();
    let mut seconds_played = 0.0;
    let mut last_progress = Instant::now();
    if mixer.is_none() {
        print_error("note: no sound device was found, so the game is silent");
    }

    for (command, volumes) in commands {
        if let Some(mixer) = &mut mixer {
            mixer.execute(command, volumes);
            if mixer.seconds_played() != seconds_played {
                seconds_played = mixer.seconds_played();
                last_progress = Instant::now();
            }
        }
        if last_progress.elapsed() > STALL_TIMEOUT {
            // The old stream is closed first, because some devices cannot be opened twice.
            drop(mixer);
            mixer = connect();
            seconds_played = 0.0;
            last_progress = Instant::now();
        }
    }
}

fn open_default_device() -> Option<Mixer<CpalBackend>> {
    // ALSA prints eight lines to the terminal when it finds no device. This guard captures them.
    #[cfg(target_os = "linux")]
    let _alsa_log = alsa::Output::local_error_handler();
    let device = cpal::default_host().default_output_device()?;
    let default_config = device.default_output_config().ok()?.config();
    let low_latency_config =
        StreamConfig { buffer_size: BufferSize::Fixed(BUFFER_FRAMES), ..default_config };

    // When kira is given no device, it tracks the system's default by opening that twice a second.
    // ALSA's default device tracks it already, so on Linux kira is given the device.
    let device = cfg!(target_os = "linux").then_some(device);
    [low_latency_config, default_config].into_iter().find_map(|config| {
        let settings = CpalBackendSettings { device: device.clone(), config: Some(config) };
        Mixer::new(settings, config.sample_rate)
    })
}
