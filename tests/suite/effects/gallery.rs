//! The gallery's command line and its panels.

use super::studio::*;
use crate::support::Desk;

#[test]
fn a_wrong_name_or_value_is_refused_with_the_choices() {
    let desk = Desk::new();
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
        desk.run(&format!("gallery {arguments} --out x.png")).exits(2).says(advice);
    }
}

#[test]
fn a_comparison_is_off_on_the_left_and_on_on_the_right() {
    let studio = Studio::new();
    let [off, on, both] = ["--set strength=0", "", "--compare"]
        .map(|it| studio.picture(&format!("gallery fresnel {it}")));
    let (left, right) = (both.within(0.0..0.4, 0.0..0.8), both.within(0.6..1.0, 0.0..0.8));
    assert_eq!(share(&left, |at| both.at(at) == off.at(at)), 1.0);
    assert_eq!(share(&right, |at| both.at(at) == on.at(at)), 1.0);
    assert!(share(&left, |at| on.at(at) == off.at(at)) < 0.95);
}

#[test]
fn the_themes_are_far_apart_in_colour() {
    let studio = Studio::new();
    let hues = ["sunset", "midnight", "venom"].map(|theme| {
        let picture = studio.picture(&format!("gallery grid --theme {theme}"));
        picture.mean(&Vec::from_iter(picture.places())).normalize()
    });
    for index in 0..3 {
        assert!(hues[index].angle_between(hues[(index + 1) % 3]) > 0.3, "{hues:?}");
    }
}

#[test]
fn a_slider_changes_the_exhibit_and_is_saved_in_a_theme() {
    let studio = Studio::new();
    let mut window =
        studio.display.open(&studio.desk, "gallery fresnel --time 0 --size 800x400 --max-fps 20");
    let brightness = |picture| {
        let picture = Picture(picture);
        luma(picture.mean(&picture.within(0.36..0.42, 0.45..0.55)))
    };
    let before = brightness(window.picture());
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
        brightness(window.picture()) > before + 0.2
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
    window.finish().exits(0);
    studio.display.picture(&studio.desk, "gallery --theme my-theme --assets home --size 64x64");
}
