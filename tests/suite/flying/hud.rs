//! Tests that the HUD shows a part for each rule that a level has, and for no other.

use std::ops::Range;

use crate::support::{Sandbox, VirtualDisplay};

const BOSS_LEVEL: &str = r#"
name = "Boss"
length = 8
[boss]
name = "Boss"
part.core = { model = "core", radius = 2, health = 900 }
phase = [{ destroy = ["core"] }]
"#;

/// A part's name, and the columns and rows of a 960 by 720 picture that it alone is drawn in.
type Part = (&'static str, Range<u32>, Range<u32>);

const PARTS: [Part; 5] = [
    ("par", 40..160, 88..93),
    ("time bonus", 752..785, 28..36),
    ("link slots", 808..830, 55..75),
    ("perfect swaps", 255..320, 650..690),
    ("gun", 635..710, 675..690),
];

/// Returns the names of the parts that the HUD has at `beat` of a level.
fn parts_shown(display: &VirtualDisplay, level: &str, beat: u32) -> Vec<&'static str> {
    let sandbox = Sandbox::new();
    sandbox.write("level.toml", level);
    let shot = format!("shot level.toml --beat {beat} --pilot idle --quality low --size 960x720");
    let with_hud = display.render_image(&sandbox, &shot);
    let without_hud = display.render_image(&sandbox, &format!("{shot} --no-hud"));
    let is_drawn = |(_, columns, rows): &Part| {
        let is_changed = |x, y| with_hud.get_pixel(x, y) != without_hud.get_pixel(x, y);
        columns.clone().any(|x| rows.clone().any(|y| is_changed(x, y)))
    };
    PARTS.into_iter().filter(is_drawn).map(|(name, ..)| name).collect()
}

#[test]
fn the_hud_has_a_part_for_each_rule_of_the_level_and_for_no_other() {
    let display = VirtualDisplay::start();
    let with_gun = format!("format = 2\npickup = [{{ beat = 6, kind = 'gun' }}]\n{BOSS_LEVEL}");
    assert_eq!(parts_shown(&display, &with_gun, 1), ["par", "link slots", "perfect swaps", "gun"]);

    // Links stop while the boss is there, and this level has no gun to pick up.
    let without_gun = format!("format = 2\n{BOSS_LEVEL}");
    assert_eq!(parts_shown(&display, &without_gun, 16), ["par", "time bonus", "perfect swaps"]);
    assert!(parts_shown(&display, BOSS_LEVEL, 16).is_empty());
}
