use std::fmt::Write;

use glam::{DVec2, dvec2};

use super::{SAMPLE, level_with};
use crate::content::format::Team::{self, Ember, Ice};
use crate::content::reader::SourceFile;
use crate::content::{Level, Placed, load_level};
use crate::testing::{builtin_library, load_level_text};

fn spots<T>(things: &[Placed<T>]) -> Vec<(f64, f64, Team)> {
    things
        .iter()
        .map(|it| (it.placement.beat, it.placement.position.x, it.placement.team))
        .collect()
}

/// What a level means, without the built-in kinds and looks, which may be tuned.
fn listing(level: &Level) -> String {
    fn list<T>(
        out: &mut String,
        name: &str,
        things: &[Placed<T>],
        detail: impl Fn(&Placed<T>) -> String,
    ) {
        for thing in things {
            let spot = thing.placement;
            let (beat, distance, team) = (spot.beat, spot.distance, spot.team.name());
            writeln!(
                out,
                "{name} {beat:.2} {distance:.2} {team} {:.2} {}",
                spot.position,
                detail(thing)
            )
            .unwrap();
        }
    }
    let mut out = format!("{}, {} beats at {}\n", level.name, level.length, level.track.bpm());
    list(&mut out, "obstacle", &level.obstacles, |it| {
        let (form, pose) = (it.geometry, it.pose_at(it.placement.beat - 0.7));
        let earlier = format!("{:.2} {:.2} {:.2}", pose.center, pose.angle, pose.scale);
        format!(
            "{:?} {:.2} {:.2} {:?} earlier {earlier}",
            form.shape, form.size, form.thickness, it.health
        )
    });
    list(&mut out, "enemy", &level.enemies, |it| {
        let (earlier, shots) = (
            it.placement.position_at(&it.motion, it.placement.beat - 0.7),
            it.gun.as_ref().map(|gun| gun.count.0),
        );
        format!("{} {} {shots:?} earlier {earlier:.2}", it.stats.health, it.hold_beats)
    });
    list(&mut out, "pickup", &level.pickups, |it| format!("{:?}", it.definition));
    list(&mut out, "checkpoint", &level.checkpoints, |_| "gate".to_owned());
    list(&mut out, "scenery", &level.scenery, |it| {
        format!("{} {:.2} {}", it.scale, it.placement.angle, it.placement.mirrored)
    });
    list(&mut out, "cue", &level.cues, |it| {
        format!("{:?} {} {}", it.text, it.duration_beats, it.look.iter().count())
    });
    for part in level.boss.iter().flat_map(|boss| &boss.parts) {
        writeln!(
            out,
            "part {} {} {} {:?}",
            part.offset,
            part.team.name(),
            part.stats.health,
            part.vulnerable_phase
        )
        .unwrap();
    }
    out
}

#[test]
fn the_sample_of_format_1_means_what_it_always_has() {
    let (level, warnings) = load_level_text(SAMPLE).unwrap_or_else(|report| panic!("{report}"));
    assert_eq!(warnings.to_string(), "");
    assert_eq!(listing(&level), include_str!("../../../tests/samples/levels/format-1.txt"));
}

#[test]
fn a_file_as_people_type_it_is_the_same_level() {
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{SAMPLE}").encode_utf16().flat_map(bytes).collect()
    };
    let is_words = |line: &str| line.starts_with("name =") || line.starts_with("text =");
    let capitals = SAMPLE.lines().map(|line| match is_words(line) {
        true => format!("{line}\n"),
        false => line.to_uppercase().replace("TRUE", "true") + "\n",
    });
    let with_points = SAMPLE.lines().map(|line| {
        let words = line.split(' ').map(|word| match word.trim_end_matches(',').parse::<i32>() {
            Ok(number) if !is_words(line) => {
                word.replace(&number.to_string(), &format!("{number}.0"))
            }
            _ => word.to_owned(),
        });
        Vec::from_iter(words).join(" ") + "\n"
    });
    let forms: [(&str, Vec<u8>); 7] = [
        ("a byte order mark", format!("\u{feff}{SAMPLE}").into()),
        ("CRLF", SAMPLE.replace('\n', "\r\n").into()),
        ("UTF-16 LE", utf16(u16::to_le_bytes)),
        ("UTF-16 BE", utf16(u16::to_be_bytes)),
        ("capitals", capitals.collect::<String>().into()),
        (
            "capitals here and there",
            SAMPLE
                .replacen("[[obstacle]]", "[[Obstacle]]", 2)
                .replacen("n.door", "n.Door", 1)
                .into(),
        ),
        ("8.0 for 8", with_points.collect::<String>().into()),
    ];
    let meaning = |bytes: &[u8]| {
        let loaded = SourceFile::decode("level.toml", bytes)
            .and_then(|source| load_level(&source, &builtin_library()));
        let (level, _) = loaded.unwrap_or_else(|report| panic!("{report}"));
        (listing(&level), level.look, level.palettes, level.presets, level.track)
    };
    for (form, bytes) in forms {
        assert_ne!(bytes, SAMPLE.as_bytes(), "{form}");
        assert_eq!(meaning(&bytes), meaning(SAMPLE.as_bytes()), "{form}");
    }
}

#[test]
fn an_obstacle_stands_on_its_y_with_its_near_face_on_its_beat() {
    let level = level_with("obstacle = [{ beat = 8, y = 1 }]");
    let obstacle = &level.obstacles[0];
    assert_eq!(
        (obstacle.placement.distance, obstacle.end_distance(), obstacle.placement.position),
        (192.0, 193.0, dvec2(0.0, 6.0))
    );
    assert_eq!((obstacle.geometry.size.x, obstacle.placement.team), (2.0, Team::Neutral));
}

#[test]
fn a_repeat_steps_and_then_flips_every_second_copy() {
    let repeat = "{ count = 3, every = 2, dx = 1, mirror = true, swap_teams = true }";
    let level =
        level_with(&format!("obstacle = [{{ beat = 8, x = 4, team = 'ice', repeat = {repeat} }}]"));
    assert_eq!(spots(&level.obstacles), [(8.0, 4.0, Ice), (10.0, -5.0, Ember), (12.0, 6.0, Ice)]);
}

#[test]
fn nested_patterns_add_offsets_and_cancel_flips() {
    let level = level_with(
        "pattern.inner.obstacle = [{ beat = 1, x = 2, team = 'ice', slide = { x = 3 } }]
        pattern.outer.place = [{ pattern = 'inner', beat = 2, x = 5, mirror = true, swap_teams = true }]
        place = [{ pattern = 'outer', beat = 10 }, { pattern = 'outer', beat = 20, x = 1, mirror = true, swap_teams = true }]",
    );
    assert_eq!(spots(&level.obstacles), [(13.0, 3.0, Ember), (23.0, -2.0, Ice)]);
    let a_beat_later =
        level.obstacles.iter().map(|it| it.pose_at(it.placement.beat + 1.0).center.x);
    assert_eq!(Vec::from_iter(a_beat_later), [0.0, 1.0]);
}

#[test]
fn formations_lie_round_their_position() {
    let members = |shape: &str| {
        let level = level_with(&format!(
            "enemy = [{{ beat = 8, y = 5, formation = {{ count = 3, {shape} }} }}]"
        ));
        Vec::from_iter(
            level
                .enemies
                .iter()
                .map(|it| (it.placement.beat, it.placement.position.round().to_array())),
        )
    };
    assert_eq!(members("spacing = 2"), [(8.0, [-2.0, 5.0]), (8.0, [0.0, 5.0]), (8.0, [2.0, 5.0])]);
    assert_eq!(
        members("shape = 'column', spacing = 2"),
        [(8.0, [0.0, 3.0]), (8.0, [0.0, 5.0]), (8.0, [0.0, 7.0])]
    );
    assert_eq!(
        members("shape = 'trail', every = 1"),
        [(8.0, [0.0, 5.0]), (9.0, [0.0, 5.0]), (10.0, [0.0, 5.0])]
    );
    assert_eq!(
        members("shape = 'vee', spacing = 2"),
        [(8.0, [0.0, 5.0]), (8.25, [-2.0, 5.0]), (8.25, [2.0, 5.0])]
    );
    assert_eq!(
        members("shape = 'ring', spacing = 4"),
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
fn a_deep_obstacle_is_found_long_after_its_beat() {
    let level = level_with(
        "obstacle = [{ beat = 4, depth = 500 }, { beat = 5 }, { beat = 20 }, { beat = 30 }]",
    );
    assert_eq!(
        Vec::from_iter(level.obstacles_between(400.0, 600.0).map(|(index, _)| index)),
        [0, 2]
    );
}
