//! Tests of a scenario's `[[picture]]`, on the level and the stored frames in `tests/pictures`.
//!
//! After a change that is meant to alter the picture, write those again with
//! `phasewing smoke tests/pictures --update-pictures`.

use super::capture::Capture;
use crate::support::{CommandOutput, repository_root};

const SMOKE: &str = "smoke effects.scenario.toml --assets mod --failures failures";

fn capture_with_pictures() -> Capture {
    let capture = Capture::new();
    for file in repository_root().join("tests/pictures").read_dir().unwrap().flatten() {
        capture
            .sandbox
            .write(file.file_name().to_str().unwrap(), std::fs::read(file.path()).unwrap());
    }
    capture
}

/// Prints the differences, which `docs/scenarios.md` gives, and returns the exit status.
fn status_of(what: &str, output: CommandOutput) -> i32 {
    let pictures = output.json()["cases"][0]["pictures"].as_array().unwrap().clone();
    let differences = pictures.iter().map(|picture| picture["difference"].as_f64().unwrap());
    println!("{what}: {:?}", Vec::from_iter(differences));
    output.status
}

#[test]
fn the_stored_pictures_pass_on_two_software_renderers() {
    let capture = capture_with_pictures();
    for renderer in ["llvmpipe", "softpipe"] {
        let choice = format!("export GALLIUM_DRIVER={renderer}");
        let run =
            |arguments: &str| capture.display.run_in_shell(&choice, &capture.sandbox, arguments);
        run("shaders check").assert_prints(renderer);
        assert_eq!(status_of(renderer, run(&format!("{SMOKE} --json"))), 0);
    }
}

#[test]
fn taking_out_any_of_the_five_core_effects_fails_a_picture() {
    let effects = [
        ("grid", "vec2 footprint, float width) {", "vec2 footprint, float width) { width = 0.0;"),
        ("hit-flash", "mix(color, hit_flash_color * alpha, amount)", "color"),
        ("dissolve", " - mix(-NOISE_STEP, 1.0 + NOISE_STEP, threshold)", " + 1.0"),
        ("palette-swap", "vec2(shade_u, palette_v)", "vec2(shade_u, 0.0)"),
        ("fresnel", " * intensity * ", " * 0.0 * "),
    ];
    for (effect, code, replacement) in effects {
        let capture = capture_with_pictures();
        capture.patch_asset(&format!("shaders/lib/{effect}.glsl"), code, replacement);
        assert_eq!(status_of(effect, capture.run(&format!("{SMOKE} --json"))), 1, "{effect}");
    }
}

#[test]
fn one_small_missing_obstacle_fails_and_leaves_both_pictures_and_their_difference() {
    let capture = capture_with_pictures();
    let level = capture.sandbox.read("effects.toml");
    capture.sandbox.write("effects.toml", level.replace("{ beat = 12, x = 8,", "# "));
    let output = capture.run(&format!("{SMOKE} --json"));
    let left = output.json()["cases"][0]["pictures"][1]["left"].clone();
    assert_eq!(status_of("an obstacle", output), 1);

    let open = |index: usize| image::open(capture.sandbox.path(left[index].as_str().unwrap()));
    let [stored, drawn, difference] = [0, 1, 2].map(|index| open(index).unwrap().into_rgb8());
    assert!(stored == image::open(capture.sandbox.path("hit.png")).unwrap().into_rgb8());
    assert!(drawn != stored);
    let marked = difference.enumerate_pixels().filter(|(.., pixel)| pixel[0] > 200);
    assert!(
        marked.clone().count() > 10 && marked.into_iter().all(|(x, ..)| (320..420).contains(&x))
    );

    capture.run(&format!("{SMOKE} --update-pictures")).assert_status(0);
    capture.run(SMOKE).assert_status(0);
}

#[test]
fn a_picture_is_the_same_whatever_is_drawn_before_it_and_whatever_the_options() {
    let capture = capture_with_pictures();
    capture.run(&format!("{SMOKE} --update-pictures")).assert_status(0);
    let scenario = capture.sandbox.read("effects.scenario.toml");
    let alone =
        scenario.replace("{ beat = 8,", "# ").replace("\"hit.png\"", "\"hit.png\", tolerance = 0");
    capture.sandbox.write("effects.scenario.toml", alone);
    capture.run(&format!("{SMOKE} --quality low --size 100x100")).assert_status(0);
}

#[test]
fn a_missing_picture_or_display_says_what_is_needed() {
    let capture = capture_with_pictures();
    let without_display = capture.sandbox.run("smoke .").assert_status(2);
    without_display.assert_prints("xvfb-run").assert_prints("2 passed, 1 failed");

    std::fs::remove_file(capture.sandbox.path("hit.png")).unwrap();
    capture.run(SMOKE).assert_status(1).assert_prints("--update-pictures");
    assert!(!capture.sandbox.path("hit.png").exists());
}

#[test]
fn a_pack_holds_its_scenarios_pictures() {
    let capture = capture_with_pictures();
    capture.run("pack . --out pack.zip").assert_status(0);
    capture.run("smoke pack.zip").assert_status(0);
}
