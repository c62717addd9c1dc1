//! Tests of how the ground's grid is filtered. They compare the picture with each pixel's true
//! coverage, which is the fraction of the pixel that grid lines cover.

use glam::Vec2;

use super::capture::Capture;
use super::picture::{Picture, ROUNDING_TOLERANCE};

/// With these settings, a pixel's brightness is the coverage that the shader has computed.
const WHITE_ON_BLACK: &str = "grid_color=#ffffff background_color=#000000 glow_strength=1";

// These are the defaults of `grid_spacing`, `line_thickness` and `height`, in world units.
const LINE_SPACING: f64 = 2.5;
const LINE_HALF_WIDTH: f64 = 0.02;
const CAMERA_HEIGHT: f64 = 3.0;

/// The error is measured separately in bands of distance from the camera, so that a small error
/// nearby cannot hide a large one at the horizon. Each number is the far end of a band.
const BAND_ENDS: [f64; 5] = [10.0, 30.0, 100.0, 300.0, f64::INFINITY];
/// A row of pixels is cut into this many horizontal slices to compute its true coverage.
const SLICES_PER_ROW: u32 = 32;

/// The fraction of the interval `from..to`, along one axis of the ground, that lines cover.
fn line_coverage(from: f64, to: f64) -> f64 {
    let covered_length_up_to = |coordinate: f64| {
        // Lines are centred on multiples of the spacing. This shift makes them start there.
        let shifted = coordinate + LINE_HALF_WIDTH;
        let in_whole_cells = (shifted / LINE_SPACING).floor() * 2.0 * LINE_HALF_WIDTH;
        let in_last_cell = shifted.rem_euclid(LINE_SPACING).min(2.0 * LINE_HALF_WIDTH);
        in_whole_cells + in_last_cell
    };
    (covered_length_up_to(to) - covered_length_up_to(from)) / (to - from)
}

/// The camera of the `grid` exhibit, which looks along the track at the horizon.
struct GridCamera {
    width_pixels: u32,
    focal_length_pixels: f64,
    /// How far along the track the camera is.
    travel: f64,
}

impl GridCamera {
    fn new(width_pixels: u32, height_pixels: u32, travel: f64) -> Self {
        // The vertical field of view is 60°, and 1 / tan 30° is √3.
        let focal_length_pixels = f64::from(height_pixels) / 2.0 * 3f64.sqrt();
        Self { width_pixels, focal_length_pixels, travel }
    }

    /// How far ahead the ground is at a height in the picture.
    fn ground_distance(&self, pixels_below_horizon: f64) -> f64 {
        // The lower limit keeps the distance finite at the horizon itself.
        CAMERA_HEIGHT * self.focal_length_pixels / pixels_below_horizon.max(1e-3)
    }

    /// The true coverage of each pixel in a row, where row 0 is just below the horizon.
    ///
    /// A pixel shows a trapezium of ground. A thin slice of the pixel shows nearly a rectangle,
    /// whose coverage can be computed exactly, so this takes the mean over such slices.
    fn true_coverage(&self, row: u32) -> Vec<f64> {
        let slice_count = f64::from(SLICES_PER_ROW);
        let center_column = f64::from(self.width_pixels) / 2.0;
        let mut coverages = vec![0.0; self.width_pixels as usize];
        for slice in 0..SLICES_PER_ROW {
            let [far, middle, near] = [0.0, 0.5, 1.0].map(|fraction| {
                self.ground_distance(f64::from(row) + (f64::from(slice) + fraction) / slice_count)
            });
            // Crosswise lines run across the track, and lengthwise lines run along it.
            let crosswise = line_coverage(self.travel + near, self.travel + far);
            for (column, coverage) in (0..).zip(&mut coverages) {
                let left = (f64::from(column) - center_column) * middle / self.focal_length_pixels;
                let lengthwise = line_coverage(left, left + middle / self.focal_length_pixels);
                // The product is where lines cross, which would otherwise be counted twice.
                *coverage += (lengthwise + crosswise - lengthwise * crosswise) / slice_count;
            }
        }
        coverages
    }
}

/// The root mean square difference between `picture` and the true coverage, in each distance band.
fn rms_error_by_band(picture: &Picture, travel: f64) -> [f64; BAND_ENDS.len()] {
    let (width, height) = picture.0.dimensions();
    let camera = GridCamera::new(width, height, travel);
    let horizon_row = height / 2;

    let mut squared_error_sums = [0.0; BAND_ENDS.len()];
    let mut pixel_counts = [0.0; BAND_ENDS.len()];
    for row in 0..height / 2 {
        let distance = camera.ground_distance(f64::from(row) + 0.5);
        let band = BAND_ENDS.partition_point(|end| *end <= distance);
        for (column, coverage) in (0..).zip(camera.true_coverage(row)) {
            let error = f64::from(picture.pixel(column, horizon_row + row).y) - coverage;
            squared_error_sums[band] += error * error;
            pixel_counts[band] += 1.0;
        }
    }
    std::array::from_fn(|band| (squared_error_sums[band] / pixel_counts[band]).sqrt())
}

#[test]
fn the_grid_matches_true_coverage_at_every_distance_and_far_down_the_track() {
    let capture = Capture::with_options("--size 1280x720");
    // Large values would expose a loss of precision. The last is not a whole number of cells.
    for travel in [0.0, 1_000_000.0, 1_000_001.0] {
        let picture = capture.exhibit("grid", &format!("{WHITE_ON_BLACK} travel={travel}"));
        let errors = rms_error_by_band(&picture, travel);
        println!("travel {travel}: {errors:.4?}");
        assert!(errors.iter().all(|error| *error <= 0.010), "{errors:?} at travel {travel}");
    }
}

#[test]
fn the_grid_from_below_mirrors_the_grid_from_above() {
    let capture = Capture::new();
    let from_below = capture.exhibit("grid", "height=-3");
    let flipped = Picture(image::imageops::flip_vertical(&from_below.0));
    // The blue lines must be visible, because two empty pictures would match too.
    assert!(!flipped.positions_where(|color| color.z > 0.4).is_empty());
    assert_eq!(flipped.differing_positions(&capture.exhibit("grid", "height=3")), []);
}

#[test]
fn speed_blurs_the_crosswise_lines_and_keeps_their_mean_brightness() {
    let capture = Capture::new();
    let [still, fast] =
        [0, 400].map(|speed| capture.exhibit("grid", &format!("{WHITE_ON_BLACK} speed={speed}")));
    // This strip lies between two lengthwise lines, so it shows only crosswise ones.
    let strip = still.positions_within(0.52..0.55, 0.65..0.99);
    assert!(fast.roughness(&strip, Vec2::Y) < still.roughness(&strip, Vec2::Y) / 10.0);
    let mean_coverage = (2.0 * LINE_HALF_WIDTH / LINE_SPACING) as f32;
    assert!((fast.mean_color(&strip).y - mean_coverage).abs() < ROUNDING_TOLERANCE);
}
