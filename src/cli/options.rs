//! The options that several commands share.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::{UVec2, uvec2};

use crate::content::reader::sanitize_for_terminal;
use crate::content::tuning::Difficulty;
use crate::content::{AssetLibrary, Level};
use crate::failure::{Failure, print_error};
use crate::profile::QualityChoice;
use crate::render::Quality;
use crate::replay::Recorder;
use crate::screens::{LaunchOptions, SettingOverrides};
use crate::sim::{Input, RunSetup, StartPoint};
use crate::storage::{AssetSource, LevelRef, write_atomically};

const SIDES: std::ops::RangeInclusive<u32> = 16..=8192;
/// Those that the game reads or writes, and those that people hope it writes.
const FORMATS: [&str; 13] = [
    "toml", "replay", "png", "svg", "wav", "ogg", "jpg", "jpeg", "gif", "webp", "mp4", "mp3",
    "flac",
];

#[derive(clap::Args)]
#[command(next_help_heading = "Where they apply")]
pub struct GlobalOptions {
    /// The run's seed
    #[arg(long, global = true, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Shields, and the speed of enemy shots [default: normal; in the menus, the saved option]
    #[arg(long, global = true, value_enum, ignore_case = true)]
    difficulty: Option<Difficulty>,
    /// The size of the window or picture
    #[arg(long, global = true, value_name = "WxH", value_parser = size, default_value = "1280x720")]
    size: UVec2,
    /// `auto` follows the frame time [default: the saved option in a window; high in a picture]
    #[arg(long, global = true, value_enum, ignore_case = true)]
    quality: Option<QualityChoice>,
    /// The most frames to draw each second
    #[arg(long, global = true, value_name = "N", default_value_t = 250, value_parser = clap::value_parser!(u32).range(10..=1000))]
    max_fps: u32,
    /// Lay DIR/assets, DIR/levels and DIR/shaders over the built-in files, and watch them
    #[arg(long, global = true, value_name = "DIR")]
    assets: Option<PathBuf>,
}

fn size(text: &str) -> Result<UVec2, String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| SIDES.contains(side));
    let size = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some(uvec2(side(width)?, side(height)?)));
    size.ok_or_else(|| {
        format!("write it as 1280x720, with each side from {} to {}", SIDES.start(), SIDES.end())
    })
}

/// Parses a beat or a time.
pub fn parse_non_negative(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|number: &f64| number.is_finite() && *number >= 0.0)
        .ok_or("write a number, 0 or more")
}

/// The beat given as `--from`, unless the level is shorter.
pub fn check_start_beat(from: f64, level: &Level) -> Result<f64, Failure> {
    if from > level.length {
        return Err(Failure::CannotRun(format!(
            "--from {from} is past the level's length, which is {}",
            level.length
        )));
    }
    Ok(from)
}

/// What every command starts from.
pub struct CommandContext {
    pub options: LaunchOptions,
    pub library: Arc<AssetLibrary>,
}

impl CommandContext {
    pub fn new(shared: GlobalOptions) -> Result<Self, Failure> {
        let GlobalOptions { seed, difficulty, size, quality, max_fps, assets } = shared;
        let (overrides, difficulty) =
            (SettingOverrides { difficulty, quality }, difficulty.unwrap_or_default());
        let assets = AssetSource { overlay_folder: assets };
        let library = assets.load()?;
        if let Some(folder) =
            assets.overlay_folder.as_ref().filter(|_| assets.overlay_files().is_empty())
        {
            let note = format!(
                "{} has no data files in an assets, levels or shaders folder",
                folder.display()
            );
            print_error(format_args!(
                "note: {}, so --assets changes nothing yet",
                sanitize_for_terminal(&note)
            ));
        }
        Ok(Self {
            library,
            options: LaunchOptions {
                assets,
                seed,
                difficulty,
                window_size: size,
                max_fps,
                overrides,
            },
        })
    }

    pub fn find_level(&self, level: &Path) -> LevelRef {
        LevelRef::resolve(level, Path::new(""), self.options.seed, &self.library)
    }

    pub fn setup(&self, level: Arc<Level>) -> RunSetup {
        self.options.run_setup(level, &self.library, StartPoint::default())
    }

    /// A whole run of a level, named by its path or id.
    pub fn load_setup(&self, level: &Path) -> Result<RunSetup, Failure> {
        Ok(self.setup(self.find_level(level).load(&self.library)?.0))
    }

    pub fn picture_quality(&self) -> Quality {
        self.options
            .overrides
            .quality
            .and_then(QualityChoice::fixed_quality)
            .unwrap_or(Quality::High)
    }

    pub fn save_replay(
        &self,
        path: &Path,
        setup: &RunSetup,
        inputs: &[Input],
    ) -> Result<(), Failure> {
        Ok(write_atomically(
            path,
            &Recorder::record_inputs(setup, inputs, &self.library).map_err(Failure::CannotRun)?,
        )?)
    }
}

/// Refuses to write a command's result over the file that it reads.
pub fn check_not_overwriting(input: &Path, output: Option<&Path>) -> Result<(), Failure> {
    match (input.canonicalize(), output.map(Path::canonicalize)) {
        (Ok(read), Some(Ok(written))) if read == written => Err(Failure::CannotRun(format!(
            "{} is the file being read; name another to write to",
            input.display()
        ))),
        _ => Ok(()),
    }
}

/// Refuses a name that promises another format than `extension`. It also saves the first level in
/// `smoke --junit *.toml`, where the report's name has been forgotten.
pub fn check_extension(extension: &str, output: Option<&Path>) -> Result<(), Failure> {
    let promised =
        output.and_then(Path::extension).unwrap_or_default().to_string_lossy().to_lowercase();
    match output {
        Some(path) if promised != extension && FORMATS.contains(&&*promised) => {
            Err(Failure::CannotRun(format!(
                "this writes a .{extension} file, so {} is the wrong name for it",
                path.display()
            )))
        }
        _ => Ok(()),
    }
}
