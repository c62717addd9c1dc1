//! The options that several commands share, the checks on their values, and the context that they
//! give each command.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::{UVec2, uvec2};

use same_file::is_same_file;

use crate::content::reader::sanitize_for_terminal;
use crate::content::tuning::Difficulty;
use crate::content::{AssetLibrary, Level};
use crate::failure::{Failure, print_error};
use crate::profile::QualityChoice;
use crate::render::Quality;
use crate::replay::Recorder;
use crate::replay::link::{Link, is_link};
use crate::screens::{LaunchOptions, SettingOverrides};
use crate::sim::{Input, RunSetup, StartPoint};
use crate::storage::{AssetSource, LevelRef, write_atomically};

/// The allowed width and height of a window or a picture, in pixels.
const SIDE_RANGE: std::ops::RangeInclusive<u32> = 16..=8192;
/// The extensions of formats that the game reads or writes, or that a user might expect it to
/// write.
const KNOWN_EXTENSIONS: [&str; 21] = [
    "zip", "obj", "mtl", "glb", "glsl", "toml", "replay", "png", "svg", "wav", "ogg", "jpg",
    "jpeg", "gif", "webp", "mp4", "mp3", "flac", "m4a", "aif", "aiff",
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
    #[arg(long, global = true, value_name = "WxH", value_parser = parse_size)]
    #[arg(default_value = "1280x720")]
    size: UVec2,
    /// `auto` follows the frame time [default: the saved option in a window; high in a picture]
    #[arg(long, global = true, value_enum, ignore_case = true)]
    quality: Option<QualityChoice>,
    /// The most frames to draw each second
    #[arg(long, global = true, value_name = "N", default_value_t = 250)]
    #[arg(value_parser = clap::value_parser!(u32).range(10..=1000))]
    max_fps: u32,
    /// Lay DIR/assets, DIR/levels and DIR/shaders over the built-in files, and watch them
    #[arg(long, global = true, value_name = "DIR")]
    assets: Option<PathBuf>,
}

/// Parses a size in pixels, such as `1280x720`.
fn parse_size(text: &str) -> Result<UVec2, String> {
    let parse_side = |text: &str| text.trim().parse().ok().filter(|side| SIDE_RANGE.contains(side));
    let size = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some(uvec2(parse_side(width)?, parse_side(height)?)));
    size.ok_or_else(|| {
        let (min, max) = SIDE_RANGE.into_inner();
        format!("write it as 1280x720, with each side from {min} to {max}")
    })
}

/// Parses a finite number that is 0 or more, such as a beat or a time.
pub fn parse_non_negative(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|number: &f64| number.is_finite() && *number >= 0.0)
        .ok_or("write a number, 0 or more")
}

/// Checks that the beat given as `--from` is within the level.
pub fn check_start_beat(start_beat: f64, level: &Level) -> Result<(), Failure> {
    if start_beat > level.length {
        return Err(Failure::CannotRun(format!(
            "--from {start_beat} is past the level's length, which is {}",
            level.length
        )));
    }
    Ok(())
}

/// Checks the path that a command will write to, if it has one. The path must not be one of the
/// command's `inputs`, and must suit a file in the format of `extension`.
pub fn check_output_path(
    output: Option<&Path>,
    extension: &str,
    inputs: &[impl AsRef<Path>],
) -> Result<(), Failure> {
    for input in inputs {
        check_not_overwriting(input.as_ref(), output)?;
    }
    check_extension(extension, output)
}

/// Refuses to write a command's result over a file that the command reads.
pub fn check_not_overwriting(input: &Path, output: Option<&Path>) -> Result<(), Failure> {
    // The comparison opens both files, which could block for ever on a pipe.
    let is_same = |output: &Path| {
        input.is_file() && output.is_file() && is_same_file(input, output).unwrap_or(false)
    };
    match output {
        Some(output) if is_same(output) => Err(Failure::CannotRun(format!(
            "{} is the file being read; name another to write to",
            input.display()
        ))),
        _ => Ok(()),
    }
}

/// Refuses an output path whose extension is that of a known format other than `extension`.
///
/// This also protects levels. In `smoke --junit *.toml` the user has left out the report's name,
/// and the first level would otherwise be overwritten.
pub fn check_extension(extension: &str, output: Option<&Path>) -> Result<(), Failure> {
    let Some(path) = output else { return Ok(()) };
    let given_extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    if given_extension != extension && KNOWN_EXTENSIONS.contains(&&*given_extension) {
        return Err(Failure::CannotRun(format!(
            "this writes a .{extension} file, so {} is the wrong name for it",
            path.display()
        )));
    }
    Ok(())
}

/// What every command starts with: the global options, and the assets that they select.
pub struct CommandContext {
    pub options: LaunchOptions,
    pub library: Arc<AssetLibrary>,
}

impl CommandContext {
    /// Loads the assets, with any `--assets` folder laid over the built-in ones.
    pub fn new(global_options: GlobalOptions) -> Result<Self, Failure> {
        let GlobalOptions { seed, difficulty, size, quality, max_fps, assets } = global_options;
        let assets = AssetSource { overlay_folder: assets };
        let library = assets.load()?;
        if let Some(folder) = &assets.overlay_folder
            && assets.overlay_files().is_empty()
        {
            print_error(sanitize_for_terminal(&format!(
                "note: {} has no data files in an assets, levels or shaders folder, \
                 so --assets changes nothing yet",
                folder.display()
            )));
        }

        let options = LaunchOptions {
            assets,
            seed,
            difficulty: difficulty.unwrap_or_default(),
            window_size: size,
            max_fps,
            overrides: SettingOverrides { difficulty, quality },
        };
        Ok(Self { options, library })
    }

    /// Works out whether a `LEVEL` argument names a file, a built-in level or endless mode.
    pub fn find_level(&self, path_or_id: &Path) -> LevelRef {
        LevelRef::resolve(path_or_id, Path::new(""), self.options.seed, &self.library)
    }

    /// Reads an argument as a link, unless it is not one or is also the name of a file.
    pub fn read_link(&self, argument: &Path) -> Result<Option<Link>, Failure> {
        let text = argument.to_str().filter(|text| is_link(text) && !argument.exists());
        text.map(|text| Link::read(text, &self.library)).transpose().map_err(Failure::CheckFailed)
    }

    /// The setup for a run from the start of `level`, with the options' seed and difficulty.
    pub fn setup(&self, level: Arc<Level>) -> RunSetup {
        self.options.run_setup(level, StartPoint::default())
    }

    /// Loads the level that a `LEVEL` argument names, and returns its [`Self::setup`].
    pub fn load_setup(&self, path_or_id: &Path) -> Result<RunSetup, Failure> {
        let (level, _warnings) = self.find_level(path_or_id).load(&self.library)?;
        Ok(self.setup(level))
    }

    /// The quality for a command that renders pictures: high, unless `--quality` fixes another.
    pub fn picture_quality(&self) -> Quality {
        let choice = self.options.overrides.quality;
        choice.and_then(QualityChoice::fixed_quality).unwrap_or(Quality::High)
    }

    /// Records the run that `inputs` give, and saves it as a replay file at `path`.
    pub fn save_replay(
        &self,
        path: &Path,
        setup: &RunSetup,
        inputs: &[Input],
    ) -> Result<(), Failure> {
        let file =
            Recorder::record_inputs(setup, inputs, &self.library).map_err(Failure::CannotRun)?;
        Ok(write_atomically(path, &file)?)
    }
}
