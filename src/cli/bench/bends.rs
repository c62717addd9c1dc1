//! Measures what bends cost, by drawing the same run on a straight track and on a winding one.

use std::sync::Arc;

use serde::Serialize;

use super::busiest_run::BusiestRun;
use super::timing::{WARM_UP_FRAMES, time_frames};
use crate::cli::options::CommandContext;
use crate::content::reader::SourceFile;
use crate::content::{Level, TICKS_PER_SECOND, load_level};
use crate::failure::Failure;
use crate::render::{DrawOptions, Output, Renderer};
use crate::replay::Playback;
use crate::view::View;

/// These are added to the level. The track never stops turning, and is always in the air, climbing,
/// diving or banking, which is the costliest that it gets.
const BENDS: &str = "
[[bend]]
beat = 0
over = 8
turn = 60
roll = 40
repeat = { count = 80, every = 8, mirror = true }

[[bend]]
beat = 0
over = 12
climb = 40
repeat = { count = 26, every = 24 }

[[bend]]
beat = 12
over = 12
climb = -40
repeat = { count = 26, every = 24 }
";

/// The median wall-clock times of a frame. `--json` prints these fields.
#[derive(Serialize)]
pub struct BendStats {
    straight_ms: f64,
    bent_ms: f64,
    times_straight: f64,
}

impl BendStats {
    pub fn summary(&self) -> String {
        let Self { straight_ms, bent_ms, times_straight } = self;
        format!(
            "A frame on a bent track: {bent_ms:.1} ms, which is {times_straight:.2} times the \
             {straight_ms:.1} ms on a straight one"
        )
    }
}

/// Times `frame_count` frames on each track, round the run's busiest tick. The two take turns frame
/// by frame, so that whatever else the machine is doing slows both alike.
pub async fn measure(
    context: &CommandContext,
    busiest_run: &BusiestRun,
    frame_count: u32,
) -> Result<BendStats, Failure> {
    let replay = &busiest_run.replay;
    let bent_text = format!("{}{BENDS}", replay.level.source.text);
    let (bent_level, _warnings) =
        load_level(&SourceFile::new("bent.toml", &bent_text), &replay.library)?;
    let levels: [Arc<Level>; 2] = [replay.level.clone(), Arc::new(bent_level)];

    let mut playback = Playback::new(replay.clone());
    let first_tick = busiest_run.busiest_tick.saturating_sub((WARM_UP_FRAMES + frame_count) / 2);
    while playback.tick() < first_tick && playback.step().is_some() {}
    let mut views =
        levels.map(|level| View::new(replay.library.clone(), level, playback.snapshot()));

    let window = &Output::Window;
    let mut renderer = Renderer::new(context.library.clone(), context.picture_quality())?;
    let times = time_frames("bending", 2 * frame_count, |frame_index| {
        let turn = frame_index as usize % views.len();
        if turn == 0
            && let Some(events) = playback.step()
        {
            views.iter_mut().for_each(|view| view.tick(playback.snapshot(), &events));
        }
        renderer.begin_frame(1.0 / TICKS_PER_SECOND);
        // The flash limiter would take the two pictures in turn for a strobe.
        let options = DrawOptions::still(window, context.picture_quality());
        renderer.draw(&views[turn].scene(1.0, window.aspect()), options);
    })
    .await;

    let first_turn = WARM_UP_FRAMES as usize % views.len();
    let [straight_ms, bent_ms] =
        [first_turn, 1 - first_turn].map(|first| times.wall_clock.every_other(first).median_ms());
    Ok(BendStats { straight_ms, bent_ms, times_straight: bent_ms / straight_ms })
}
