//! Measures scrubbing in the editor: how long it takes to draw a frame after the cursor has jumped
//! to another beat of the level.

use serde::Serialize;

use super::timing::time_frames;
use crate::cli::options::CommandContext;
use crate::content::TICKS_PER_SECOND;
use crate::editor_ui::{Editor, OpenedLevel};
use crate::failure::Failure;
use crate::render::QualityGovernor;
use crate::screens::{Game, Screen};
use crate::storage::FileError;

/// The cursor advances by this fraction of the level in each jump, and wraps round at the end. With
/// the golden ratio, it jumps both forwards and backwards and covers the level evenly.
const GOLDEN_RATIO_STEP: f64 = 0.618_033_988_75;

/// The measurements of scrubbing through one level. `--json` prints these fields.
#[derive(Serialize)]
pub struct ScrubStats {
    #[serde(rename = "level")]
    level_id: String,
    /// The length of the level, including the time limit of its boss fight.
    level_seconds: f64,
    /// The median wall-clock time from a jump until the whole editor has been redrawn.
    median_ms: f64,
    /// The wall-clock time of the slowest jump.
    worst_ms: f64,
    /// The median CPU time of a jump, summed over all threads.
    #[serde(rename = "processor_ms")]
    cpu_ms: f64,
    /// The median time of a jump divided by the median frame time of the baseline scene.
    #[serde(rename = "times_baseline")]
    ratio_to_baseline: f64,
}

impl ScrubStats {
    pub fn summary(&self) -> String {
        let Self { level_id, level_seconds, median_ms, worst_ms, cpu_ms, ratio_to_baseline } = self;
        format!(
            "scrubbing {level_id} ({level_seconds:.0} s) in the editor: \
             median {median_ms:.1} ms, worst {worst_ms:.1} ms, \
             processor {cpu_ms:.1} ms, {ratio_to_baseline:.2} × baseline"
        )
    }
}

/// Opens a built-in level in the editor, and times `jump_count` jumps of its cursor.
pub async fn measure(
    context: &CommandContext,
    level_id: &str,
    jump_count: u32,
    baseline_ms: f64,
) -> Result<ScrubStats, Failure> {
    let level = context.load_setup(level_id.as_ref())?.level;
    // The editor needs a path for its document, and a built-in level has none.
    let temp_folder = tempfile::tempdir().map_err(FileError::writing(&std::env::temp_dir()))?;
    let level_path = temp_folder.path().join("level.toml");

    let mut game = Game::new(context.options.clone(), context.library.clone())?;
    // The quality is fixed, so that the player's saved settings cannot change the result.
    game.governor = QualityGovernor::new(Some(context.picture_quality()), context.options.max_fps);
    let opened_level = OpenedLevel::new(&level_path, &level.source.text, &context.library)?;
    let mut editor = Editor::new(&game, opened_level);

    let times = time_frames("scrubbing", jump_count, |jump_index| {
        let level_fraction = (f64::from(jump_index) * GOLDEN_RATIO_STEP).fract();
        editor.seek(level_fraction * level.last_beat());
        // The editor starts its background solver after a delay. No time is allowed to pass here,
        // so the solver never competes for the CPU. It is measured separately.
        editor.update(&mut game, 0.0);
        game.renderer.begin_frame(1.0 / TICKS_PER_SECOND);
        editor.draw(&mut game);
    })
    .await;

    let median_ms = times.wall_clock.median_ms();
    Ok(ScrubStats {
        level_id: level_id.to_owned(),
        level_seconds: level.track.tempo.seconds_at(level.last_beat()),
        median_ms,
        worst_ms: times.wall_clock.quantile_ms(1.0),
        cpu_ms: times.process_cpu.median_ms(),
        ratio_to_baseline: median_ms / baseline_ms,
    })
}
