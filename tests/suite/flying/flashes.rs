//! The flash limit, measured on every pixel of rendered frames.

use crate::support::*;

const WIDTH: usize = 240;
const HEIGHT: usize = 135;

/// The most flashes in any second in any window a third of the frame each way. It counts half a
/// flash whenever more than a quarter of the window's pixels swing one way in the same frame, and
/// the last time that they did so it was the other way.
fn most_flashes(desk: &Sandbox, display: &VirtualDisplay, line: &str, frames: usize) -> f64 {
    display
        .run(desk, &format!("shot {line} --frames {frames} --size {WIDTH}x{HEIGHT} --out frames"))
        .assert_status(0);
    let light = |byte: u8| match f64::from(byte) / 255.0 {
        srgb if srgb <= 0.04045 => srgb / 12.92,
        srgb => libm::pow((srgb + 0.055) / 1.055, 2.4),
    };
    let light: Vec<f64> = (0..=255).map(light).collect();
    // For each pixel: its extremes since it last swung, and the frame and direction of that swing.
    let mut pixels = vec![(f64::MAX, f64::MIN, None); WIDTH * HEIGHT];
    let mut windows: Vec<Vec<(usize, bool)>> = vec![Vec::new(); WIDTH * HEIGHT];
    let mut most = 0;
    for frame in 0..frames {
        let picture =
            image::open(desk.path(&format!("frames/{frame:05}.png"))).unwrap().into_rgb8();
        for ((darkest, brightest, last), color) in pixels.iter_mut().zip(picture.pixels()) {
            let [red, green, blue] = color.0.map(|byte| light[usize::from(byte)]);
            let luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue;
            (*darkest, *brightest) = (darkest.min(luminance), brightest.max(luminance));
            for (rises, change) in [(true, luminance - *darkest), (false, *brightest - luminance)] {
                if change >= 0.1 && last.is_none_or(|(_, rose)| rose != rises) {
                    (*darkest, *brightest, *last) = (luminance, luminance, Some((frame, rises)));
                }
            }
        }
        for rises in [true, false] {
            let counts = in_each_window(pixels.iter().map(|pixel| pixel.2 == Some((frame, rises))));
            for (swings, count) in windows.iter_mut().zip(counts) {
                if count * 4 > WIDTH * HEIGHT / 9
                    && swings.last().is_none_or(|(_, rose)| *rose != rises)
                {
                    swings.push((frame, rises));
                    most =
                        most.max(swings.iter().filter(|(earlier, _)| frame - earlier < 60).count());
                }
            }
        }
    }
    most as f64 / 2.0
}

fn in_each_window(marks: impl Iterator<Item = bool>) -> Vec<usize> {
    let mut sums = vec![[0; WIDTH + 1]; HEIGHT + 1];
    for (index, is_marked) in marks.enumerate() {
        let (x, y) = (index % WIDTH, index / WIDTH);
        sums[y + 1][x + 1] = usize::from(is_marked) + sums[y][x + 1] + sums[y + 1][x] - sums[y][x];
    }
    let (wide, high) = (WIDTH / 3, HEIGHT / 3);
    let corners = (0..=HEIGHT - high).flat_map(|y| (0..=WIDTH - wide).map(move |x| (x, y)));
    corners
        .map(|(x, y)| sums[y + high][x + wide] + sums[y][x] - sums[y][x + wide] - sums[y + high][x])
        .collect()
}

#[test]
fn a_level_built_to_strobe_is_held_to_the_limit_and_would_break_it_otherwise() {
    let (desk, display) = (Sandbox::new(), VirtualDisplay::start());
    for (every, color) in [(0.125, "#ffffff"), (0.5, "#909090")] {
        let cue = |beat: f64, color: &str| {
            let sky = format!(
                "zenith_color = \"{color}\", middle_color = \"{color}\", horizon_color = \"{color}\""
            );
            format!(
                "[[cue]]\nbeat = {beat}\nover = 0\nrepeat = {{ count = 32, every = {every} }}\nlook.sky = {{ {sky} }}\nlook.grid.background_color = \"{color}\"\n"
            )
        };
        desk.write(
            "strobe.toml",
            format!(
                "name = \"Strobe\"\nlength = 32\n{}{}",
                cue(1.0, color),
                cue(1.0 + every / 2.0, "#000000")
            ),
        );
        let flashes = most_flashes(&desk, &display, "strobe.toml --beat 0.8", 90);
        assert!(flashes <= 3.0, "{flashes} at one flash every {every} beats");
    }
    desk.write(
        "unlimited/shaders/lib/flash-limit.glsl",
        "vec3 limit_flashes(vec3 color, float gain) { return color; }",
    );
    assert!(most_flashes(&desk, &display, "strobe.toml --beat 0.8 --assets unlimited", 90) >= 4.0);
}

#[test]
fn the_fastest_swapping_among_walls_is_within_the_limit() {
    let (desk, display) = (Sandbox::new(), VirtualDisplay::start());
    let walls = "obstacle = [{ beat = 2, width = 24, team = \"ember\", repeat = { count = 16, every = 0.3, swap_teams = true } }]";
    desk.write("swaps.toml", format!("name = \"Swaps\"\nlength = 8\n{walls}"));
    assert_eq!(desk.run("sim swaps.toml --json").assert_status(0).json()["phases"], 16);
    let flashes = most_flashes(&desk, &display, "swaps.toml --beat 2", 120);
    assert!(flashes <= 3.0, "{flashes}");
}

#[test]
fn the_stages_busiest_moments_are_not_dimmed() {
    let (desk, display) = (Sandbox::new(), VirtualDisplay::start());
    desk.write(
        "marked/shaders/lib/flash-limit.glsl",
        "vec3 limit_flashes(vec3 color, float gain) { return gain < 1.0 ? vec3(0.0) : color; }",
    );
    for moment in ["first-light --beat 50", "gridlock --beat 176"] {
        let size = format!("--size {WIDTH}x{HEIGHT} --quality low");
        display
            .run(
                &desk,
                &format!("shot {moment} --frames 120 {size} --no-hud --assets marked --out frames"),
            )
            .assert_status(0);
        // Dimming holds for 90 frames, so these two would show any.
        for frame in ["frames/00060.png", "frames/00119.png"] {
            assert!(
                image::open(desk.path(frame)).unwrap().into_rgb8().iter().any(|byte| *byte > 0),
                "{moment}"
            );
        }
    }
}

#[test]
fn the_last_bosss_death_is_within_the_limit() {
    let (desk, display) = (Sandbox::new(), VirtualDisplay::start());
    let end = desk.run("sim eclipse --record run.replay --json").assert_status(0).json()["beat"]
        .as_f64()
        .unwrap();
    let flashes = most_flashes(&desk, &display, &format!("run.replay --beat {}", end - 2.0), 150);
    assert!(flashes <= 3.0, "{flashes}");
}
