//! The grid against the true share of each pixel that its lines cover.

use super::capture::*;

const WHITE_ON_BLACK: &str = "grid_color=#ffffff background_color=#000000 glow_strength=1";
const SPACING: f64 = 2.5;
const THICKNESS: f64 = 0.02;
const HEIGHT: f64 = 3.0;
/// Where each band of distance ends.
const BANDS: [f64; 5] = [10.0, 30.0, 100.0, 300.0, f64::INFINITY];
const SLICES: u32 = 32;

/// The share of `from..to` that is on a line.
fn on_lines(from: f64, to: f64) -> f64 {
    let before = |at: f64| {
        let at = at + THICKNESS;
        (at / SPACING).floor() * 2.0 * THICKNESS + at.rem_euclid(SPACING).min(2.0 * THICKNESS)
    };
    (before(to) - before(from)) / (to - from)
}

/// The root mean square error in each band. Each pixel is cut into slices so thin that their
/// patches of ground are rectangles, whose coverage is exact.
fn errors(picture: &Picture, travel: f64) -> [f64; 5] {
    let (width, height) = picture.0.dimensions();
    let focal = f64::from(height) / 2.0 * 3f64.sqrt();
    let distance = |rows_down: f64| HEIGHT * focal / rows_down.max(1e-3);
    let mut sums = [(0.0, 0.0); 5];
    for row in 0..height / 2 {
        let mut truth = vec![0.0; width as usize];
        for slice in 0..SLICES {
            let [far, middle, near] = [0.0, 0.5, 1.0].map(|part| {
                distance(f64::from(row) + (f64::from(slice) + part) / f64::from(SLICES))
            });
            let across = on_lines(travel + near, travel + far);
            for (column, truth) in (0..).zip(&mut truth) {
                let left = (f64::from(column) - f64::from(width) / 2.0) * middle / focal;
                let along = on_lines(left, left + middle / focal);
                *truth += (along + across - along * across) / f64::from(SLICES);
            }
        }
        let (squares, count) =
            &mut sums[BANDS.partition_point(|end| *end <= distance(f64::from(row) + 0.5))];
        for (column, truth) in (0..).zip(truth) {
            let error = f64::from(picture.pixel(column, height / 2 + row).y) - truth;
            (*squares, *count) = (*squares + error * error, *count + 1.0);
        }
    }
    sums.map(|(squares, count)| (squares / count).sqrt())
}

#[test]
fn it_is_within_a_hundredth_of_true_coverage_at_any_distance_and_far_down_the_track() {
    let studio = Capture::with_options("--size 1280x720");
    // The last is not a whole number of cells.
    for travel in [0.0, 1_000_000.0, 1_000_001.0] {
        let errors =
            errors(&studio.exhibit("grid", &format!("{WHITE_ON_BLACK} travel={travel}")), travel);
        println!("travel {travel}: {errors:.4?}");
        assert!(errors.iter().all(|error| *error <= 0.010), "{errors:?} at travel {travel}");
    }
}

#[test]
fn it_is_the_same_from_below() {
    let studio = Capture::new();
    let below = Picture(image::imageops::flip_vertical(&studio.exhibit("grid", "height=-3").0));
    assert!(!below.positions_where(|color| color.z > 0.4).is_empty());
    assert_eq!(below.differing_positions(&studio.exhibit("grid", "height=3")), []);
}

#[test]
fn speed_blurs_the_cross_lines_and_keeps_their_light() {
    let studio = Capture::new();
    let [still, fast] =
        [0, 400].map(|speed| studio.exhibit("grid", &format!("{WHITE_ON_BLACK} speed={speed}")));
    let lane = still.positions_within(0.52..0.55, 0.65..0.99);
    assert!(fast.roughness(&lane, glam::Vec2::Y) < still.roughness(&lane, glam::Vec2::Y) / 10.0);
    assert!(
        (fast.mean_color(&lane).y - (2.0 * THICKNESS / SPACING) as f32).abs() < ROUNDING_TOLERANCE
    );
}
