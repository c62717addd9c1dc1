//! Tests that a valid level file expands to the things that its keys describe.

use glam::{DVec2, dvec2};

use super::{FORMAT_1_SAMPLE, level_with, load_level_bytes, unwrap_level};
use crate::content::format::Team::{self, Ember, Ice};
use crate::content::{EnemyDef, Level, ObstacleDef, Placed};
use crate::testing::load_level_text;

/// Moving things are also described this many beats before their own, to cover their motion.
const MOTION_SAMPLE_BEATS: f64 = 0.7;

/// Describes a level with one line for each thing and boss part. It leaves out what comes from the
/// built-in enemy kinds and looks, because those may be tuned without changing the format.
fn describe_level(level: &Level) -> String {
    let mut text =
        format!("{}, {} beats at {}\n", level.name, level.length, level.track.tempo.starting_bpm());
    text += &describe_things("obstacle", &level.obstacles, describe_obstacle);
    text += &describe_things("enemy", &level.enemies, describe_enemy);
    text += &describe_things("pickup", &level.pickups, |pickup| format!("{:?}", pickup.kind));
    text += &describe_things("checkpoint", &level.checkpoints, |_| "gate".to_owned());
    text += &describe_things("scenery", &level.scenery, |scenery| {
        format!("{} {:.2} {}", scenery.scale, scenery.placement.angle, scenery.placement.mirrored)
    });
    text += &describe_things("cue", &level.cues, |cue| {
        format!("{:?} {} {}", cue.text, cue.duration_beats, cue.look.iter().count())
    });
    for part in level.boss.iter().flat_map(|boss| &boss.parts) {
        let team = part.team.name();
        let health = part.stats.health;
        text += &format!("part {} {team} {health} {:?}\n", part.offset, part.vulnerable_phase);
    }
    text
}

/// Writes a line for each thing: the noun, the thing's placement, and what `describe_details` adds.
fn describe_things<T>(
    noun: &str,
    things: &[Placed<T>],
    describe_details: impl Fn(&Placed<T>) -> String,
) -> String {
    let mut text = String::new();
    for thing in things {
        let placement = thing.placement;
        text += &format!(
            "{noun} {:.2} {:.2} {} {:.2} {}\n",
            placement.beat,
            placement.distance,
            placement.team.name(),
            placement.position,
            describe_details(thing)
        );
    }
    text
}

fn describe_obstacle(obstacle: &Placed<ObstacleDef>) -> String {
    let geometry = obstacle.geometry;
    let pose = obstacle.pose_at(obstacle.placement.beat - MOTION_SAMPLE_BEATS);
    let earlier_pose = format!("{:.2} {:.2} {:.2}", pose.center, pose.angle, pose.scale);
    format!(
        "{:?} {:.2} {:.2} {:?} earlier {earlier_pose}",
        geometry.shape, geometry.size, geometry.thickness, obstacle.health
    )
}

fn describe_enemy(enemy: &Placed<EnemyDef>) -> String {
    let earlier_beat = enemy.placement.beat - MOTION_SAMPLE_BEATS;
    let earlier_position = enemy.placement.position_at(&enemy.motion, earlier_beat);
    let shots = enemy.gun.as_ref().map(|gun| gun.count.0);
    format!("{} {} {shots:?} earlier {earlier_position:.2}", enemy.stats.health, enemy.hold_beats)
}

#[test]
fn the_format_1_sample_keeps_its_recorded_meaning() {
    let (level, warnings) =
        load_level_text(FORMAT_1_SAMPLE).unwrap_or_else(|report| panic!("{report}"));
    assert_eq!(warnings.to_string(), "");
    assert_eq!(describe_level(&level), include_str!("../../../tests/samples/levels/format-1.txt"));
}

/// Returns whether a line holds text that the player sees, in which case and digits do matter.
fn holds_display_text(line: &str) -> bool {
    line.starts_with("name =") || line.starts_with("text =")
}

/// Encodes `text` as UTF-16 with a byte order mark.
fn to_utf16(text: &str, unit_to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(unit_to_bytes).collect()
}

/// Converts a level's keys and names to upper case. TOML's `true` has to stay in lower case.
fn with_uppercase_names(text: &str) -> String {
    let convert_line = |line: &str| {
        if holds_display_text(line) {
            format!("{line}\n")
        } else {
            line.to_uppercase().replace("TRUE", "true") + "\n"
        }
    };
    text.lines().map(convert_line).collect()
}

/// Rewrites each integer in a level with a decimal point, such as `8.0` for `8`.
fn with_decimal_points(text: &str) -> String {
    let convert_word = |word: &str| match word.trim_end_matches(',').parse::<i32>() {
        Ok(number) => word.replace(&number.to_string(), &format!("{number}.0")),
        Err(_) => word.to_owned(),
    };
    let convert_line = |line: &str| {
        if holds_display_text(line) {
            format!("{line}\n")
        } else {
            line.split(' ').map(convert_word).collect::<Vec<_>>().join(" ") + "\n"
        }
    };
    text.lines().map(convert_line).collect()
}

#[test]
fn encoding_letter_case_and_number_style_do_not_change_a_level() {
    let sample = FORMAT_1_SAMPLE;
    let mixed_case =
        sample.replacen("[[obstacle]]", "[[Obstacle]]", 2).replacen("n.door", "n.Door", 1);
    let variants: [(&str, Vec<u8>); 7] = [
        ("a byte order mark", format!("\u{feff}{sample}").into()),
        ("CRLF", sample.replace('\n', "\r\n").into()),
        ("UTF-16 LE", to_utf16(sample, u16::to_le_bytes)),
        ("UTF-16 BE", to_utf16(sample, u16::to_be_bytes)),
        ("upper case", with_uppercase_names(sample).into()),
        ("mixed case", mixed_case.into()),
        ("8.0 for 8", with_decimal_points(sample).into()),
    ];
    let loaded_contents = |bytes: &[u8]| {
        let level = unwrap_level(load_level_bytes(bytes));
        (describe_level(&level), level.look, level.palettes, level.presets, level.track)
    };

    for (variant, bytes) in variants {
        assert_ne!(bytes, sample.as_bytes(), "{variant}");
        assert_eq!(loaded_contents(&bytes), loaded_contents(sample.as_bytes()), "{variant}");
    }
}

#[test]
fn an_obstacle_has_its_underside_at_its_y_and_its_near_face_at_its_beat() {
    let level = level_with("obstacle = [{ beat = 8, y = 1 }]");
    let obstacle = &level.obstacles[0];

    // By default a beat is 24 units long, and an obstacle is 2 wide, 10 high and 1 deep.
    assert_eq!(obstacle.placement.distance, 192.0);
    assert_eq!(obstacle.end_distance(), 193.0);
    assert_eq!(obstacle.placement.position, dvec2(0.0, 6.0));
    assert_eq!(obstacle.geometry.size.x, 2.0);
    assert_eq!(obstacle.placement.team, Team::Neutral);
}

/// Lists the beat, x and team of each obstacle.
fn obstacle_placements(level: &Level) -> Vec<(f64, f64, Team)> {
    let placements = level.obstacles.iter().map(|obstacle| obstacle.placement);
    placements.map(|placement| (placement.beat, placement.position.x, placement.team)).collect()
}

#[test]
fn a_repeat_moves_each_copy_and_then_mirrors_every_second_one() {
    let repeat = "{ count = 3, every = 2, dx = 1, mirror = true, swap_teams = true }";
    let level =
        level_with(&format!("obstacle = [{{ beat = 8, x = 4, team = 'ice', repeat = {repeat} }}]"));
    assert_eq!(
        obstacle_placements(&level),
        [(8.0, 4.0, Ice), (10.0, -5.0, Ember), (12.0, 6.0, Ice)]
    );
}

#[test]
fn nested_patterns_add_their_offsets_and_two_mirrors_or_swaps_cancel() {
    let level = level_with(
        "pattern.inner.obstacle = [{ beat = 1, x = 2, team = 'ice', slide = { x = 3 } }]
        pattern.outer.place = [
            { pattern = 'inner', beat = 2, x = 5, mirror = true, swap_teams = true },
        ]
        place = [
            { pattern = 'outer', beat = 10 },
            { pattern = 'outer', beat = 20, x = 1, mirror = true, swap_teams = true },
        ]",
    );
    assert_eq!(obstacle_placements(&level), [(13.0, 3.0, Ember), (23.0, -2.0, Ice)]);

    // After one beat, each has slid its full 3 units: the mirrored one left, and the other right.
    let x_a_beat_later: Vec<f64> = level
        .obstacles
        .iter()
        .map(|obstacle| obstacle.pose_at(obstacle.placement.beat + 1.0).center.x)
        .collect();
    assert_eq!(x_a_beat_later, [0.0, 1.0]);
}

/// Lists the beat and rounded position of each member of a formation of three at beat 8, y 5.
fn formation_members(formation_keys: &str) -> Vec<(f64, [f64; 2])> {
    let level = level_with(&format!(
        "enemy = [{{ beat = 8, y = 5, formation = {{ count = 3, {formation_keys} }} }}]"
    ));
    let placements = level.enemies.iter().map(|enemy| enemy.placement);
    placements.map(|placement| (placement.beat, placement.position.round().to_array())).collect()
}

#[test]
fn each_formation_shape_is_laid_out_around_its_position() {
    assert_eq!(
        formation_members("spacing = 2"),
        [(8.0, [-2.0, 5.0]), (8.0, [0.0, 5.0]), (8.0, [2.0, 5.0])]
    );
    assert_eq!(
        formation_members("shape = 'column', spacing = 2"),
        [(8.0, [0.0, 3.0]), (8.0, [0.0, 5.0]), (8.0, [0.0, 7.0])]
    );
    assert_eq!(
        formation_members("shape = 'trail', every = 1"),
        [(8.0, [0.0, 5.0]), (9.0, [0.0, 5.0]), (10.0, [0.0, 5.0])]
    );
    assert_eq!(
        formation_members("shape = 'vee', spacing = 2"),
        [(8.0, [0.0, 5.0]), (8.25, [-2.0, 5.0]), (8.25, [2.0, 5.0])]
    );
    assert_eq!(
        formation_members("shape = 'ring', spacing = 4"),
        [(8.0, [0.0, 9.0]), (8.0, [-3.0, 3.0]), (8.0, [3.0, 3.0])]
    );
}

#[test]
fn a_path_eases_between_its_points_and_waits_at_its_ends() {
    let level =
        level_with("enemy = [{ beat = 8, path = [{ beat = -4, x = -8 }, { beat = 0, y = 2 }] }]");
    let offsets = [-9.0, -2.0, 5.0].map(|beats| level.enemies[0].motion.offset_at(beats));
    assert_eq!(offsets, [dvec2(-8.0, 0.0), dvec2(-4.0, 1.0), DVec2::Y * 2.0]);
}

#[test]
fn obstacles_between_finds_a_deep_obstacle_that_starts_much_earlier() {
    let level = level_with(
        "obstacle = [{ beat = 4, depth = 500 }, { beat = 5 }, { beat = 20 }, { beat = 30 }]",
    );
    let indices: Vec<usize> =
        level.obstacles_between(400.0, 600.0).map(|(index, _)| index).collect();
    assert_eq!(indices, [0, 2]);
}
