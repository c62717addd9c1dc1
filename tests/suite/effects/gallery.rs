//! Tests of `phasewing gallery`, which shows one effect at a time with a slider for each parameter.

use super::capture::Capture;
use super::picture::{Picture, luma};
use crate::support::{GameWindow, Sandbox};

#[test]
fn a_wrong_name_or_value_is_refused_with_advice_on_what_is_allowed() {
    let sandbox = Sandbox::new();
    let cases = [
        ("disolve", "did you mean `dissolve`? The choices are: grid, hit-flash"),
        ("dissolve --set treshold=1", "The choices are: threshold, edge_width, edge_color"),
        ("dissolve --set edge_width=0.3", "a number from 0 to 0.2"),
        ("dissolve --set threshold=nan", "a number from 0 to 1"),
        ("dissolve --set edge_color=orange", "#rrggbb"),
        ("dissolve --set threshold", "NAME=VALUE"),
        ("uv-scroll --set scroll_speed=1", "two numbers"),
        ("palette-swap --set palette=lava", "ember, ice, neutral"),
        ("blend --set mode=burn", "mix, add, subtract, multiply"),
        ("grid --set global.time=1", "wind, light, ambient"),
        ("grid --theme nowhere", "midnight"),
    ];
    for (arguments, advice) in cases {
        let output = sandbox.run(&format!("gallery {arguments} --out x.png"));
        output.assert_status(2).assert_prints(advice);
    }
}

#[test]
fn compare_turns_the_effect_off_in_the_left_half_only() {
    let capture = Capture::new();
    let [effect_off, effect_on, comparison] = ["--set strength=0", "", "--compare"]
        .map(|options| capture.render(&format!("gallery fresnel {options}")));
    let left = comparison.positions_within(0.0..0.4, 0.0..0.8);
    let right = comparison.positions_within(0.6..1.0, 0.0..0.8);
    assert_eq!(comparison.equal_fraction(&effect_off, &left), 1.0);
    assert_eq!(comparison.equal_fraction(&effect_on, &right), 1.0);
    // The first assertion would prove nothing if the effect did not show on the left.
    assert!(effect_on.equal_fraction(&effect_off, &left) < 0.95);
}

#[test]
fn themes_differ_clearly_in_their_mean_colour() {
    let capture = Capture::new();
    // Normalising a colour discards its brightness, so the angle between two compares their hues.
    let hues = ["sunset", "midnight", "venom"].map(|theme| {
        let picture = capture.render(&format!("gallery grid --theme {theme}"));
        picture.mean_color(&Vec::from_iter(picture.positions())).normalize()
    });
    let [sunset, midnight, venom] = hues;
    for (a, b) in [(sunset, midnight), (midnight, venom), (venom, sunset)] {
        assert!(a.angle_between(b) > 0.3, "{hues:?}");
    }
}

/// Clicks at a position in pixels, slowly enough for the game to see the move, the press and the
/// release in separate frames.
fn click(window: &GameWindow<'_>, (x, y): (u32, u32)) {
    let id = &window.id;
    window.xdotool(&format!(
        "mousemove --window {id} {x} {y} sleep 0.2 mousedown 1 sleep 0.2 mouseup 1"
    ));
}

#[test]
fn a_slider_changes_the_picture_and_its_value_can_be_saved_as_a_theme() {
    /// This pixel is near the slider's low end, where the rim light covers the whole sphere.
    const RIM_POWER_SLIDER: (u32, u32) = (586, 148);
    const SAVE_THEME_BUTTON: (u32, u32) = (710, 357);
    const THEME_FILE: &str = "home/assets/themes/my-theme.toml";

    let capture = Capture::new();
    let mut window = capture.open_window("gallery fresnel --time 0 --size 800x400 --max-fps 20");
    let sphere_brightness = |window: &GameWindow<'_>| {
        let picture = Picture(window.screenshot());
        luma(picture.mean_color(&picture.positions_within(0.36..0.42, 0.45..0.55)))
    };
    let initial_brightness = sphere_brightness(&window);

    // Each click is repeated until it works, because a busy machine can miss one.
    window.wait_until("a wider rim", |window| {
        click(window, RIM_POWER_SLIDER);
        sphere_brightness(window) > initial_brightness + 0.2
    });
    window.wait_until("the theme's file", |window| {
        click(window, SAVE_THEME_BUTTON);
        capture.sandbox.path(THEME_FILE).exists()
    });
    let theme = capture.sandbox.read(THEME_FILE);
    assert!(theme.contains("[look.fresnel]\nrim_power = 0"), "{theme}");
    window.xdotool("key Escape");
    window.wait_for_exit().assert_status(0);

    // Rendering fails the test if the game cannot load the theme that it saved.
    let arguments = "gallery --theme my-theme --assets home --size 64x64";
    capture.display.render_image(&capture.sandbox, arguments);
}
