//! Compares the frames that a scenario's `[[picture]]` tables ask for with the stored ones.
//!
//! Two renderers disagree about single pixels all along every edge, but hardly at all about the
//! mean colour of a small square. A missing thing or effect changes that mean where it should be.
//! So the measure is the worst square, and not an average over the frame, in which a small obstacle
//! would be lost.

use std::path::Path;
use std::sync::Arc;

use glam::IVec3;
use image::{ImageFormat, Rgb, RgbImage};
use serde::Serialize;

use super::still_camera::{FRAME_SIZE, Frame};
use super::{Mismatch, SmokeCase, SmokeResult, StillCamera};
use crate::content::AssetLibrary;
use crate::content::reader::sanitize_for_terminal;
use crate::content::scenario::PictureTable;
use crate::replay::Replay;
use crate::storage::{read_at_most, split_at_zip, write_atomically};

/// The side of a square, in pixels. Squares overlap by half, so no spot falls between them.
const SQUARE_SIDE: u32 = 8;
/// No PNG of the right size is larger than this.
const MAX_PNG_BYTES: usize = 4 << 20;

/// What `smoke --json` says of one picture. Its field names must never change.
#[derive(Serialize)]
pub struct PictureResult {
    file: String,
    beat: f64,
    /// The difference of the worst square, out of 255, or `None` if nothing was compared.
    difference: Option<f64>,
    /// The stored picture, the new one and their difference, which a failure leaves.
    left: Vec<String>,
}

impl PictureResult {
    pub(super) fn where_to_look(&self) -> Option<String> {
        let line = format!("  compare: {}", self.left.join(", "));
        (!self.left.is_empty()).then(|| sanitize_for_terminal(&line))
    }
}

pub struct PictureChecker<'a> {
    pub library: &'a Arc<AssetLibrary>,
    pub failures_folder: &'a Path,
    /// Whether each frame replaces the stored one, and is not compared with it.
    pub updates: bool,
}

impl PictureChecker<'_> {
    /// Adds the verdict on a case's pictures to its result.
    pub fn check(&self, case: &SmokeCase, result: &mut SmokeResult, camera: &mut StillCamera) {
        let (Some(scenario), Some(flown)) = (case.scenario(), &result.flown) else { return };
        let replay = flown.to_replay(self.library);
        for table in &scenario.file.picture {
            let path = Path::new(&case.name).with_file_name("").join(&table.file.value);
            let file = path.display().to_string();
            let picture = PictureResult { file, beat: table.beat, difference: None, left: vec![] };
            result.pictures.push(picture);
            if let Err([expected, actual]) = self.check_one(table, &path, &replay, camera, result) {
                let what = format!("the picture at beat {}", table.beat);
                result.mismatches.push(Mismatch::new(what, expected, actual));
            }
        }
        if result.passed && !result.mismatches.is_empty() {
            result.passed = false;
            result.leave_replay(0.0, self.library, self.failures_folder);
        }
    }

    /// Fails a case whose pictures cannot be drawn, for this `reason`.
    pub fn refuse(case: &SmokeCase, result: &mut SmokeResult, reason: &str) {
        if case.has_pictures() {
            result.passed = false;
            let expected = "a display to draw them on, as with `xvfb-run phasewing smoke`";
            result.mismatches.push(Mismatch::new("its pictures", expected, reason));
        }
    }

    /// The error is what was expected, and what was found.
    fn check_one(
        &self,
        table: &PictureTable,
        path: &Path,
        replay: &Arc<Replay>,
        camera: &mut StillCamera,
        result: &mut SmokeResult,
    ) -> Result<(), [String; 2]> {
        let tick = replay.level.track.tick_at_beat(table.beat);
        if tick > replay.last_tick() {
            let actual = format!("its end at beat {:.2}", replay.report.beat);
            return Err(["a run that lasts".to_owned(), actual]);
        }
        let drawn = camera.take(replay, tick, table.hud).map_err(|report| {
            let errors =
                report.errors().map(|it| format!("{}:{}: {}", it.file, it.line, it.message));
            ["shaders that compile".to_owned(), Vec::from_iter(errors).join("; ")]
        })?;
        if self.updates {
            return store(path, &drawn).map_err(|reason| ["a file to write".to_owned(), reason]);
        }

        let stored = load(path).map_err(|reason| {
            ["a stored picture, which `smoke --update-pictures` writes".to_owned(), reason]
        })?;
        let (difference, [x, y]) = worst_square(&stored, &drawn);
        let stem = format!("{}-{}", result.file_stem(), result.pictures.len());
        let picture = result.pictures.last_mut().expect("the caller has added it");
        picture.difference = Some(difference);
        if difference <= table.tolerance {
            return Ok(());
        }

        let images =
            [("stored", &stored), ("drawn", &drawn), ("difference", &mark(&stored, &drawn))];
        for (name, image) in images {
            let left = self.failures_folder.join(format!("{stem}-{name}.png"));
            let frame = Frame::from(image);
            if write_atomically(&left, &frame.0).is_ok() {
                picture.left.push(left.display().to_string());
            }
            result.frames.push((format!("Beat {}: {name}", table.beat), frame));
        }
        let expected = format!("{} to within {}", table.file.value, table.tolerance);
        Err([expected, format!("a difference of {difference} at pixel {x}, {y}")])
    }
}

fn load(path: &Path) -> Result<RgbImage, String> {
    let bytes = read_at_most(path, MAX_PNG_BYTES).map_err(|error| error.to_string())?;
    let reader = || image::io::Reader::with_format(std::io::Cursor::new(&bytes), ImageFormat::Png);
    let damaged = |_| format!("{} is not a PNG file, or is damaged", path.display());
    // The size is read first, so that a huge picture is never decoded.
    let (width, height) = reader().into_dimensions().map_err(damaged)?;
    if (width, height) != FRAME_SIZE.into() {
        let wanted = format!("{}x{}", FRAME_SIZE.x, FRAME_SIZE.y);
        return Err(format!("{} is {width}x{height}, and not {wanted}", path.display()));
    }
    Ok(reader().decode().map_err(damaged)?.into_rgb8())
}

fn store(path: &Path, picture: &RgbImage) -> Result<(), String> {
    if split_at_zip(path).is_some() {
        return Err("it is in a zip; update the pack's folder, and pack it again".to_owned());
    }
    write_atomically(path, &Frame::from(picture).0).map_err(|error| error.to_string())
}

fn difference_at(first: &RgbImage, second: &RgbImage, x: u32, y: u32) -> IVec3 {
    let color = |picture: &RgbImage| IVec3::from(picture.get_pixel(x, y).0.map(i32::from));
    color(first) - color(second)
}

/// Returns the largest difference between the mean colours of two squares, in any channel and to
/// one decimal place, with the pixel at their centre.
fn worst_square(first: &RgbImage, second: &RgbImage) -> (f64, [u32; 2]) {
    let starts = |length: u32| (0..=length - SQUARE_SIDE).step_by(SQUARE_SIDE as usize / 2);
    let mut worst = (0, [0, 0]);
    for top in starts(first.height()) {
        for left in starts(first.width()) {
            let pixels = (0..SQUARE_SIDE.pow(2)).map(|it| (it % SQUARE_SIDE, it / SQUARE_SIDE));
            let sum: IVec3 =
                pixels.map(|(x, y)| difference_at(first, second, left + x, top + y)).sum();
            worst =
                worst.max((sum.abs().max_element(), [left, top].map(|it| it + SQUARE_SIDE / 2)));
        }
    }
    let mean = f64::from(worst.0) / f64::from(SQUARE_SIDE.pow(2));
    ((mean * 10.0).round() / 10.0, worst.1)
}

/// Returns a dim, grey copy of the stored picture, which is bright wherever the other differs.
fn mark(stored: &RgbImage, drawn: &RgbImage) -> RgbImage {
    const GAIN: i32 = 4;
    RgbImage::from_fn(stored.width(), stored.height(), |x, y| {
        let grey = stored.get_pixel(x, y).0.into_iter().max().unwrap_or_default() / 4;
        let amount = (difference_at(stored, drawn, x, y).abs().max_element() * GAIN).min(255) as u8;
        Rgb([grey.max(amount), grey.max(amount), grey.saturating_sub(amount)])
    })
}
