//! Runs the mixer on the sound device, from a thread of its own, so that neither making sounds nor
//! waiting for a device ever holds up a frame.

use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::time::{Duration, Instant};

use kira::backend::cpal::cpal::traits::{DeviceTrait, HostTrait};
use kira::backend::cpal::cpal::{self, BufferSize, StreamConfig};
use kira::backend::cpal::{CpalBackend, CpalBackendSettings};

use super::mixer::Mixer;
use super::{MixerCommand, Volumes};
use crate::failure::print_error;

/// Orders that wait for the thread. Any more are dropped: they would be too late to mean anything.
const QUEUE: usize = 128;
/// A device that takes no sound for this long has gone. With none, it looks for one this often.
const PATIENCE: Duration = Duration::from_secs(2);
/// About 20 ms. Left to choose, a sound server can take many times that.
const BUFFER_FRAMES: u32 = 1024;

pub struct AudioDevice(SyncSender<(MixerCommand, Volumes)>);

impl AudioDevice {
    pub fn start() -> Self {
        let (sender, receiver) = sync_channel(QUEUE);
        std::thread::spawn(move || serve(&receiver));
        Self(sender)
    }

    pub fn send(&self, order: MixerCommand, volumes: Volumes) {
        self.0.try_send((order, volumes)).ok();
    }
}

/// Returns when the sender is dropped.
fn serve(orders: &Receiver<(MixerCommand, Volumes)>) {
    let reopen = || {
        let mixer = open();
        // Whatever came meanwhile is stale.
        orders.try_iter().for_each(drop);
        (mixer, 0.0, Instant::now())
    };
    let (mut mixer, mut played, mut alive_at) = reopen();
    if mixer.is_none() {
        print_error("note: no sound device was found, so the game is silent");
    }
    for (order, volumes) in orders {
        if let Some(mixer) = &mut mixer {
            mixer.execute(order, volumes);
            if std::mem::replace(&mut played, mixer.seconds_played()) != played {
                alive_at = Instant::now();
            }
        }
        if alive_at.elapsed() > PATIENCE {
            // Some devices can be open only once.
            drop(mixer);
            (mixer, played, alive_at) = reopen();
        }
    }
}

fn open() -> Option<Mixer<CpalBackend>> {
    // ALSA writes eight lines to the terminal when it finds no device.
    #[cfg(target_os = "linux")]
    let _log = alsa::Output::local_error_handler();
    let device = cpal::default_host().default_output_device()?;
    let usual = device.default_output_config().ok()?.config();
    // Given no device, kira follows the system's default by opening it twice a second. ALSA's follows by itself.
    let device = cfg!(target_os = "linux").then_some(device);
    let configs = [StreamConfig { buffer_size: BufferSize::Fixed(BUFFER_FRAMES), ..usual }, usual];
    configs.into_iter().find_map(|config| {
        Mixer::new(CpalBackendSettings { device: device.clone(), config: Some(config) })
    })
}
