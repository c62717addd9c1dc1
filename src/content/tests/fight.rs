//! Tests of what the keys of the fight mean once they are loaded: formats, flights, flags and
//! jointed bosses.

use std::sync::Arc;

use glam::{DVec3, dvec3};

use super::{builtin_library, level_text_with, level_with, load_level_text};
use crate::content::{BossStance, FlagSet, Level, RunHistory, is_in_view};

fn flyer_position(level: &Level, index: usize, beat: f64) -> DVec3 {
    let enemy = &level.enemies[index];
    enemy.flight.as_ref().unwrap().position_at(&enemy.placement, &enemy.motion, beat)
}

fn part_position(level: &Level, part: usize, beat: f64) -> DVec3 {
    let stance = BossStance { arrival_beat: -100.0, ..BossStance::default() };
    stance.part_pose(level, level.boss.as_ref().unwrap(), part, beat).position
}

#[test]
fn the_format_selects_the_tuning_and_the_kinds() {
    let [first, second] =
        [1, 2].map(|it| level_with(&format!("format = {it}\n[[enemy]]\nbeat = 8")));
    assert!(second.tuning.fire.range < first.tuning.fire.range);
    assert!(second.enemies[0].stats.health > first.enemies[0].stats.health);
    assert_eq!((first.par, second.par.is_some()), (None, true));
    assert_eq!(level_with("").tuning, first.tuning);
    assert_eq!(level_with("par = 1234").par, Some(1234));
}

#[test]
fn every_entrance_starts_and_ends_unseen_and_never_jumps() {
    const STEP_BEATS: f64 = 1.0 / 30.0;
    let library = builtin_library();
    for name in library.entrances.names() {
        for (format, x, y) in [(2, -11, 1), (2, 0, 3), (2, 11, 9), (1, -11, 9), (1, 11, 1)] {
            let enemy = format!("beat = 16, entrance = '{name}', x = {x}, y = {y}");
            let text = level_text_with(&format!("format = {format}\nenemy = [{{ {enemy} }}]"));
            let (level, warnings) = load_level_text(&text).unwrap();
            assert!(warnings.diagnostics.is_empty(), "{enemy}: {warnings}");

            let in_place = dvec3(x.into(), y.into(), level.tuning.enemy.hold_distance);
            assert_eq!(flyer_position(&level, 0, 16.0), in_place, "{enemy}");
            assert!(is_in_view(in_place));
            for step in 0..900 {
                let beat = 4.0 + f64::from(step) * STEP_BEATS;
                let [from, to] = [beat, beat + STEP_BEATS].map(|it| flyer_position(&level, 0, it));
                assert!(from.distance(to) < 4.0, "{enemy} jumps at beat {beat}");
            }
        }
    }
}

#[test]
fn an_outward_entrance_keeps_each_enemy_to_its_own_side() {
    let level = level_with(
        "enemy = [{ beat = 16, entrance = 'flank', formation = { count = 2, spacing = 8 } }]",
    );
    let [left, right] = [0, 1].map(|index| flyer_position(&level, index, 14.0));
    assert!(left.x < -12.0);
    assert_eq!(right, left * dvec3(-1.0, 1.0, 1.0));
}

#[test]
fn a_curve_passes_through_its_points_without_stopping() {
    let path_with = |ease: &str| {
        let points =
            [0, 1, 2].map(|it| format!("{{ beat = {it}, x = {}, ease = '{ease}' }}", 4 * it));
        let level = level_with(&format!("enemy = [{{ beat = 8, path = [{}] }}]", points.join(",")));
        level.enemies[0].motion.clone()
    };
    let speed_at_middle = |ease| (path_with(ease).offset_at(1.001).x - 4.0) / 0.001;
    assert_eq!(path_with("curve").offset_at(1.0).x, 4.0);
    assert!((speed_at_middle("curve") - 4.0).abs() < 0.05);
    assert!(speed_at_middle("smooth") < 0.05);
}

#[test]
fn a_thing_has_the_conditions_of_every_place_that_led_to_it() {
    let level = level_with(
        "pattern.inner.obstacle = [{ beat = 0, when = 'A' }]
        pattern.outer.place = [{ pattern = 'inner', beat = 0, when = 'b' }]
        place = [{ pattern = 'outer', beat = 16, unless = 'c' }]",
    );
    let holds_with = |names: &[&str]| {
        let names: Vec<String> = names.iter().map(|&name| name.to_owned()).collect();
        level.obstacles[0].placement.condition.holds(level.flags_named(&names).unwrap())
    };
    assert!(holds_with(&["a", "B"]));
    assert!(!holds_with(&["a"]) && !holds_with(&["b"]) && !holds_with(&["a", "b", "c"]));
}

#[test]
fn a_fork_bends_the_track_only_if_its_flag_was_set_in_time() {
    let level = Arc::new(level_with(
        "pickup = [{ beat = 8, sets = 'down' }]
        bend = [{ beat = 16, climb = -50, when = 'down' },
                { beat = 16, turn = 90, unless = 'down' }]",
    ));
    let frames_when_set_at = |beat: f64| {
        let flags_set = vec![(0, level.track.tick_at_beat(beat))];
        let flown = level.as_flown(&RunHistory { flags_set, ..RunHistory::default() });
        [0.0, 32.0].map(|beat| flown.path.frame_at(level.track.distance_at(beat)))
    };
    let ([start, dived], [other_start, turned]) =
        (frames_when_set_at(8.0), frames_when_set_at(17.0));
    assert_eq!(start.position, other_start.position, "the ground has to stay put");
    assert_eq!((dived.heading, dived.position.y), (0.0, 0.0));
    assert_eq!((turned.heading.to_degrees(), turned.position.y), (90.0, 50.0));
}

#[test]
fn a_phase_adds_its_cues_from_its_first_whole_beat_until_the_next_phase() {
    let level = Arc::new(level_with(
        "[boss]
        name = 'B'
        part = { a = { model = 'core' }, b = { model = 'core' } }
        phase = [
            { destroy = ['a'], loop = 4, cue = [{ beat = 1, text = 'first' }] },
            { destroy = ['b'], cue = [{ beat = 0, text = 'second' }] },
        ]",
    ));
    let phases_begun =
        [(0, 64.0), (1, 70.3)].map(|(it, beat)| (it, level.track.tick_at_beat(beat)));
    let history = RunHistory { phases_begun: phases_begun.to_vec(), ..RunHistory::default() };
    let flown = level.as_flown(&history);
    let cues: Vec<_> =
        flown.cues.iter().map(|cue| (cue.placement.beat, cue.text.as_deref().unwrap())).collect();
    assert_eq!(cues, [(65.0, "first"), (69.0, "first"), (71.0, "second")]);
    assert!(level.as_flown(&RunHistory::starting_with(FlagSet::default())).cues.is_empty());
}

#[test]
fn a_part_turns_with_its_parent_and_a_link_follows_where_it_was() {
    let level = level_with(
        "[boss]
        name = 'B'
        part.arm = { model = 'core', x = 4 }
        part.hand = { model = 'core', parent = 'arm', x = 3 }
        part.tail = { model = 'core', parent = 'hand', lag = 1.5 }
        [[boss.phase]]
        destroy = ['arm']
        loop = 8
        move.arm = [{ beat = 0 }, { beat = 2, angle = 90, z = -10 }]",
    );
    let [hand, tail] = [1, 2];
    let ahead = level.tuning.enemy.boss_distance;
    assert_eq!(part_position(&level, hand, 0.0), dvec3(7.0, 5.0, ahead));
    assert!(part_position(&level, hand, 2.0).abs_diff_eq(dvec3(4.0, 8.0, ahead - 10.0), 1e-9));
    assert_eq!(part_position(&level, tail, 2.5), part_position(&level, hand, 1.0));

    // The loop closes by itself, with no jump at the join.
    assert!(part_position(&level, hand, 7.999).abs_diff_eq(part_position(&level, hand, 0.0), 1e-3));
    assert_eq!(part_position(&level, hand, 10.0), part_position(&level, hand, 2.0));
}

#[test]
fn the_estimated_par_grows_with_what_there_is_to_score() {
    let par_of = |body: &str| level_with(&format!("format = 2\n{body}")).par.unwrap();
    let darts = |team| format!("enemy = [{{ beat = 8, team = '{team}', repeat.count = 30 }}]");
    assert!(par_of("") < par_of(&darts("neutral")));
    assert!(2 * par_of(&darts("neutral")) < par_of(&darts("ice")), "links multiply");
}
