//! The gallery's command line and its panels.

use super::capture::*;
use crate::support::Sandbox;

#[test]
fn a_wrong_name_or_value_is_refused_with_the_choices() {
    let desk = Sandbox::new();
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
        desk.run(&format!("gallery {arguments} --out x.png"))
            .assert_status(2)
            .assert_prints(advice);
    }
}

#[test]
fn a_comparison_is_off_on_the_left_and_on_on_the_right() {
    let studio = Capture::new();
    let [off, on, both] = ["--set strength=0", "", "--compare"]
        .map(|it| studio.picture(&format!("gallery fresnel {it}")));
    let (left, right) =
        (both.positions_within(0.0..0.4, 0.0..0.8), both.positions_within(0.6..1.0, 0.0..0.8));
    assert_eq!(fraction_where(&left, |at| both.color_at(at) == off.color_at(at)), 1.0);
    assert_eq!(fraction_where(&right, |at| both.color_at(at) == on.color_at(at)), 1.0);
    assert!(fraction_where(&left, |at| on.color_at(at) == off.color_at(at)) < 0.95);
}

#[test]
fn the_themes_are_far_apart_in_colour() {
    let studio = Capture::new();
    let hues = ["sunset", "midnight", "venom"].map(|theme| {
        let picture = studio.picture(&format!("gallery grid --theme {theme}"));
        picture.mean_color(&Vec::from_iter(picture.positions())).normalize()
    });
    for index in 0..3 {
        assert!(hues[index].angle_between(hues[(index + 1) % 3]) > 0.3, "{hues:?}");
    }
}

#[test]
fn a_slider_changes_the_exhibit_and_is_saved_in_a_theme() {
    let studio = Capture::new();
    let mut window = studio
        .display
        .open_window(&studio.desk, "gallery fresnel --time 0 --size 800x400 --max-fps 20");
    let brightness = |picture| {
        let picture = Picture(picture);
        luma(picture.mean_color(&picture.positions_within(0.36..0.42, 0.45..0.55)))
    };
    let before = brightness(window.screenshot());
    // Near the left end of the `rim_power` slider, where the rim covers the whole sphere.
    let click = |x: u32, y: u32| {
        format!(
            "mousemove --window {} {x} {y} sleep 0.2 mousedown 1 sleep 0.2 mouseup 1",
            window.id
        )
    };
    let [slider, save] = [click(586, 148), click(710, 357)];
    window.wait_until("a wider rim", |window| {
        window.xdotool(&slider);
        brightness(window.screenshot()) > before + 0.2
    });
    let file = "home/assets/themes/my-theme.toml";
    window.wait_until("the theme's file", |window| {
        window.xdotool(&save);
        studio.desk.path(file).exists()
    });
    assert!(
        studio.desk.read(file).contains("[look.fresnel]\nrim_power = 0"),
        "{}",
        studio.desk.read(file)
    );
    window.xdotool("key Escape");
    window.wait_for_exit().assert_status(0);
    studio
        .display
        .render_image(&studio.desk, "gallery --theme my-theme --assets home --size 64x64");
}
