//! Times the editor's answer to a jump of its cursor.

use std::time::Instant;

use cpu_time::ProcessTime;
use macroquad::window::next_frame;
use serde::Serialize;

use super::frames::{WARM_UP_FRAMES, percentile_ms, wait_for_gpu};
use crate::cli::options::CommandContext;
use crate::cli::output::progress_bar;
use crate::content::TICKS_PER_SECOND;
use crate::editor_ui::{Editor, OpenedLevel};
use crate::failure::Failure;
use crate::render::QualityGovernor;
use crate::screens::{Game, Screen};
use crate::storage::FileError;

/// Steps of this share of the level, wrapping round, go both ways and cover it evenly.
const GOLDEN_RATIO_STEP: f64 = 0.618_033_988_75;

#[derive(Serialize)]
pub struct ScrubStats {
    level: String,
    /// With its boss's time limit.
    level_seconds: f64,
    /// From the jump to the finished frame, with the picture, the plan and the panels.
    median_ms: f64,
    worst_ms: f64,
    /// The median over all threads.
    processor_ms: f64,
    times_baseline: f64,
}

impl ScrubStats {
    pub fn summary(&self) -> String {
        let Self { level, level_seconds, median_ms, worst_ms, processor_ms, times_baseline } = self;
        format!(
            "scrubbing {level} ({level_seconds:.0} s) in the editor: median {median_ms:.1} ms, worst {worst_ms:.1} ms, \
             processor {processor_ms:.1} ms, {times_baseline:.2} × baseline"
        )
    }
}

pub async fn measure(
    context: &CommandContext,
    id: &str,
    jumps: u32,
    baseline_ms: f64,
) -> Result<ScrubStats, Failure> {
    let level = context.load_setup(id.as_ref())?.level;
    let folder = tempfile::tempdir().map_err(FileError::writing(&std::env::temp_dir()))?;
    let mut game = Game::new(context.options.clone(), context.library.clone())?;
    game.governor = QualityGovernor::new(Some(context.picture_quality()), context.options.max_fps);
    let opened =
        OpenedLevel::new(&folder.path().join("level.toml"), &level.source.text, &context.library)?;
    let mut editor = Editor::new(&game, opened);

    let (mut times, mut processor_times) = (Vec::new(), Vec::new());
    for number in progress_bar("scrubbing", u64::from(WARM_UP_FRAMES + jumps))
        .wrap_iter(0..WARM_UP_FRAMES + jumps)
    {
        let (started, process) = (Instant::now(), ProcessTime::now());
        editor.seek((f64::from(number) * GOLDEN_RATIO_STEP).fract() * level.last_beat());
        // No time passes for the editor, so its solver, which has a figure of its own, never starts.
        editor.update(&mut game, 0.0);
        game.renderer.begin_frame(1.0 / TICKS_PER_SECOND);
        editor.draw(&mut game);
        next_frame().await;
        wait_for_gpu();
        if number >= WARM_UP_FRAMES {
            times.push(started.elapsed());
            processor_times.push(process.elapsed());
        }
    }
    let median_ms = percentile_ms(&mut times, 0.5);
    Ok(ScrubStats {
        level: id.to_owned(),
        level_seconds: level.track.beats_to_seconds(level.last_beat()),
        median_ms,
        worst_ms: percentile_ms(&mut times, 1.0),
        processor_ms: percentile_ms(&mut processor_times, 0.5),
        times_baseline: median_ms / baseline_ms,
    })
}
