//! Makes a level from a song for `new --song` and `play SONG`, with a progress bar.

use super::options::CommandContext;
use super::output::progress_bar;
use crate::composer::{ComposedLevel, SongJob, SongRequest};
use crate::failure::{Failure, print_error};
use crate::screens::NO_BEAT_NOTE;

pub fn compose(request: SongRequest, context: &CommandContext) -> Result<ComposedLevel, Failure> {
    let mut job = SongJob::start(request, context.library.clone())?;
    let bar = progress_bar(job.activity(), 100);
    loop {
        if let Some(composed) = job.advance()? {
            drop(bar);
            if !composed.has_beat {
                print_error(format_args!("note: {NO_BEAT_NOTE}"));
            }
            return Ok(composed);
        }
        bar.set_message(job.activity());
        bar.set_position((100.0 * job.progress()) as u64);
    }
}
