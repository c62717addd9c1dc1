//! Checks the analyser on synthetic frames, on each side of each of the standard's thresholds.

use image::{Rgb, RgbImage};

use super::cells::{COLUMNS, ROWS};
use super::{Analysis, analyze};

const FRAMES_PER_SECOND: usize = 60;

/// An 8-bit sRGB colour.
type Color = [u8; 3];

const BLACK: Color = [0; 3];
const WHITE: Color = [255; 3];
const RED: Color = [255, 0, 0];

/// Analyses two seconds of frames with one pixel for each cell. `paint` is given a frame's number
/// and a pixel's x and y.
fn analyze_painted(paint: impl Fn(u32, u32, u32) -> Color) -> Analysis {
    analyze(&paint_frames(1, paint), FRAMES_PER_SECOND)
}

fn paint_frames(cell_size: u32, paint: impl Fn(u32, u32, u32) -> Color) -> Vec<RgbImage> {
    let width = COLUMNS as u32 * cell_size;
    let height = ROWS as u32 * cell_size;
    (0..2 * FRAMES_PER_SECOND as u32)
        .map(|frame| RgbImage::from_fn(width, height, |x, y| Rgb(paint(frame, x, y))))
        .collect()
}

/// Shows each of the two `colors` in turn, and repeats every `period` frames.
fn alternate(colors: [Color; 2], period: u32, frame: u32) -> Color {
    colors[usize::from(frame % period >= period / 2)]
}

/// Analyses a screen that alternates between two colours ten times a second.
fn analyze_strobe(colors: [Color; 2]) -> Analysis {
    analyze_painted(|frame, _, _| alternate(colors, 6, frame))
}

#[test]
fn three_flashes_a_second_pass_and_more_fail() {
    for (period, passes) in [(60, true), (20, true), (18, false), (6, false), (2, false)] {
        let analysis = analyze_painted(|frame, _, _| alternate([BLACK, WHITE], period, frame));
        let message = format!("a flash every {period} frames: {analysis:?}");
        assert_eq!(analysis.passes(), passes, "{message}");
        assert_eq!(analysis.general.flashing_area_passes(), passes, "{message}");
        assert_eq!(analysis.general.sudden_flashes <= 3.0, passes, "{message}");
    }
}

#[test]
fn the_length_of_a_second_follows_the_frame_rate() {
    let frames = paint_frames(1, |frame, _, _| alternate([BLACK, WHITE], 10, frame));
    assert!(analyze(&frames, 30).passes());
    assert!(!analyze(&frames, 60).passes());
}

#[test]
fn a_short_burst_fails_at_its_seventh_transition() {
    let analyze_burst = |transitions: u32| {
        analyze_painted(|frame, _, _| {
            alternate([BLACK, WHITE], 2, frame.clamp(50, 50 + transitions))
        })
    };
    assert!(analyze_burst(6).passes());

    let analysis = analyze_burst(7);
    assert!(!analysis.passes());
    assert_eq!(analysis.general.worst_frame, 57);
}

#[test]
fn a_change_of_under_a_tenth_in_luminance_passes() {
    // The relative luminances of these greys are 0.098 and 0.102.
    assert!(analyze_strobe([BLACK, [88; 3]]).passes());
    assert!(!analyze_strobe([BLACK, [90; 3]]).passes());
}

#[test]
fn flashing_between_two_very_bright_colours_passes() {
    // The relative luminances of these greys are 0.807 and 0.791.
    assert!(analyze_strobe([[232; 3], WHITE]).passes());
    assert!(!analyze_strobe([[230; 3], WHITE]).passes());
}

#[test]
fn a_quarter_of_a_field_of_view_may_flash_wherever_it_is() {
    // A field has 53×30 cells, so a quarter of it lies between 19×20 and 20×20.
    for (left, top) in [(0, 0), (45, 22), (140, 70)] {
        for (width, passes) in [(19, true), (20, false)] {
            let analysis = analyze_painted(|frame, x, y| {
                let is_inside = (left..left + width).contains(&x) && (top..top + 20).contains(&y);
                if is_inside { alternate([BLACK, WHITE], 6, frame) } else { BLACK }
            });
            let message = format!("{width} wide at {left}, {top}: {analysis:?}");
            assert_eq!(analysis.passes(), passes, "{message}");
            assert_eq!(analysis.general.flashing_area_passes(), passes, "{message}");
        }
    }
}

#[test]
fn gradual_flashes_fail_though_each_step_is_small() {
    // Five flashes a second. No step changes the luminance by more than 0.04.
    let analysis = analyze_painted(|frame, _, _| [100 + 8 * (frame % 12).abs_diff(6) as u8; 3]);
    assert!(!analysis.passes(), "{analysis:?}");
}

#[test]
fn a_fade_in_many_large_steps_is_one_transition() {
    let analysis = analyze_painted(|frame, _, _| [(frame * 8).min(255) as u8; 3]);
    assert!(analysis.passes() && analysis.general.sudden_flashes == 0.5, "{analysis:?}");
}

#[test]
fn gradual_flashes_fail_though_neighbouring_cells_cross_the_threshold_in_different_frames() {
    let analysis =
        analyze_painted(|frame, x, _| [100 + 8 * ((frame + x % 5) % 14).abs_diff(7) as u8; 3]);
    // Only the very first transition is sudden, so it is the patches that catch this.
    assert!(!analysis.passes() && analysis.general.sudden_flashes == 0.5, "{analysis:?}");
}

#[test]
fn small_areas_that_flash_out_of_step_add_up() {
    // A row of separate squares, each a frame ahead of the last. Each is 9% of a field of view.
    let analyze_squares = |count: u32| {
        analyze_painted(|frame, x, y| {
            let square = x / 13;
            let is_inside = square < count && x % 13 < 12 && y < 12;
            if is_inside { alternate([BLACK, WHITE], 10, frame + square) } else { BLACK }
        })
    };
    assert!(analyze_squares(2).passes());

    let analysis = analyze_squares(3);
    assert!(!analysis.passes() && analysis.general.sudden_flashes == 0.0, "{analysis:?}");
}

#[test]
fn flashes_that_move_about_are_counted_as_sudden_flashes() {
    // Three sets of columns take turns to flash. Each set flashes only twice a second.
    let analysis = analyze_painted(|frame, x, _| {
        if x % 3 == frame / 10 % 3 { alternate([BLACK, WHITE], 10, frame) } else { BLACK }
    });
    assert_eq!(analysis.general.flashing_area, 0.0);
    assert_eq!(analysis.general.sudden_flashes, 6.0);
}

#[test]
fn a_fine_checkerboard_may_flash_and_a_coarse_one_may_not() {
    for (square_size, passes) in [(1, true), (2, false)] {
        let frames = paint_frames(2, |frame, x, y| {
            alternate([BLACK, WHITE], 2, frame + x / square_size + y / square_size)
        });
        let analysis = analyze(&frames, FRAMES_PER_SECOND);
        assert_eq!(analysis.passes(), passes, "squares of {square_size} pixels: {analysis:?}");
    }
}

#[test]
fn thin_lines_may_sweep_across_the_picture_and_wide_bars_may_not() {
    // In both cases, five pass each cell in a second.
    for (width, passes) in [(2, true), (12, false)] {
        let analysis =
            analyze_painted(|frame, x, _| if (x + 2 * frame) % 24 < width { WHITE } else { BLACK });
        assert_eq!(analysis.passes(), passes, "{width} cells wide: {analysis:?}");
    }
}

#[test]
fn red_flashes_fail_with_no_change_in_luminance() {
    let analysis = analyze_strobe([RED, [127; 3]]);
    assert!(analysis.general.passes() && !analysis.red.passes(), "{analysis:?}");
}

#[test]
fn a_small_change_in_redness_passes() {
    // These have a redness of 19.6 and 20.7.
    assert!(analyze_strobe([BLACK, [70, 0, 0]]).passes());
    assert!(!analyze_strobe([BLACK, [72, 0, 0]]).passes());
}

#[test]
fn only_a_saturated_red_makes_red_flashes() {
    // Red makes up 0.79 of the first colour's light, and 0.81 of the second's.
    assert!(analyze_strobe([BLACK, [255, 0, 140]]).red.passes());
    assert!(!analyze_strobe([BLACK, [255, 0, 133]]).red.passes());
}
