//! Tests of the warnings about bends and camera moves, at 120 beats a minute and a speed of 48.

use crate::content::reader::Diagnostic;
use crate::testing::load_level_text;

/// Returns the warnings of a level of 64 beats. `body` starts on line 3.
fn warnings(body: &str) -> Vec<Diagnostic> {
    let text = format!("name = 'Test'\nlength = 64\n{body}");
    load_level_text(&text).unwrap_or_else(|errors| panic!("{errors}")).1.diagnostics
}

#[track_caller]
fn assert_silent(body: &str) {
    let found = warnings(body);
    assert!(found.is_empty(), "{body}\n{found:#?}");
}

/// Asserts that exactly one warning has `message` in it, on `line`, and returns its help.
#[track_caller]
fn help_of(body: &str, line: usize, message: &str) -> String {
    let all = warnings(body);
    let found: Vec<_> = all.iter().filter(|warning| warning.message.contains(message)).collect();
    assert!(found.len() == 1 && found[0].line == line, "{body}\n{all:#?}");
    found[0].help.clone()
}

/// Returns the number that follows `prefix` in `help`.
#[track_caller]
fn number_after(help: &str, prefix: &str) -> f64 {
    let (_, rest) = help.split_once(prefix).unwrap_or_else(|| panic!("{help}"));
    rest.split([' ', ',', ':']).next().unwrap().parse().unwrap()
}

fn low_obstacle(beat: f64) -> String {
    format!("obstacle = [{{ beat = {beat}, height = 1, width = 4, depth = 1 }}]")
}

#[test]
fn the_documented_bends_and_shots_are_comfortable() {
    assert_silent("bend = [{ beat = 8, over = 8, turn = 90 }]");
    assert_silent("bend = [{ beat = 8, over = 12, climb = -60 }]");
    assert_silent("bend = [{ beat = 8, over = 8, roll = 360 }]");
    assert_silent("camera = [{ beat = 0, over = 8, shot = 'launch' }]");
    assert_silent("camera = [{ beat = 8, shot = 'flyby' }]");
}

#[test]
fn gentle_bends_hide_nothing_anywhere_in_the_corridor() {
    let threats = "enemy = [{ beat = 6, y = 5, formation = { shape = 'row', count = 7 }, \
                   repeat = { count = 60, every = 0.5 } }]\n\
                   obstacle = [{ beat = 6, x = 11, width = 2, height = 4, \
                   repeat = { count = 60, every = 0.5, mirror = true } }]";
    for keys in ["over = 8, turn = 90", "over = 12, climb = -60", "over = 8, turn = -40, roll = 20"]
    {
        assert_silent(&format!("bend = [{{ beat = 12, {keys} }}]\n{threats}"));
    }
}

#[test]
fn a_crest_hides_a_low_obstacle_but_not_a_tall_one_or_one_outside_the_corridor() {
    let bend = "bend = [{ beat = 16, over = 8, climb = -70 }]";
    let help = help_of(&format!("{bend}\n{}", low_obstacle(19.0)), 3, "this bend hides");
    assert!(help.starts_with("the obstacle on line 4, at beat 19, is behind the track's floor"));
    assert!(help.contains("`climb`"), "{help}");
    assert_silent(&format!("{bend}\n{}", low_obstacle(number_after(&help, "beats 16 to "))));
    assert_silent(&format!("{bend}\n{}", low_obstacle(16.0)));

    let gentler = "bend = [{ beat = 16, over = 8, climb = -35 }]";
    help_of(&format!("{gentler}\n{}", low_obstacle(19.0)), 3, "this bend hides");
    assert_silent(&format!("{gentler}\nobstacle = [{{ beat = 19, height = 10 }}]"));
    assert_silent(&format!("{bend}\nobstacle = [{{ beat = 19, x = 20, height = 1, spin = 1 }}]"));
}

#[test]
fn a_twist_hides_what_is_in_a_corner() {
    let bend = "bend = [{ beat = 16, over = 8, roll = 360 }]";
    let corner = "obstacle = [{ beat = 22, x = -10, width = 2, height = 2 }]";
    let help = help_of(&format!("{bend}\n{corner}"), 3, "this bend hides");
    assert!(help.contains("floor") && help.contains("`roll`"), "{help}");
    assert_silent(&format!("{bend}\nenemy = [{{ beat = 22, y = 5 }}]"));
}

#[test]
fn only_a_near_wall_on_the_inside_of_a_turn_hides_what_is_round_it() {
    let level = |terrain_keys: &str| {
        format!(
            "bend = [{{ beat = 16, over = 16, turn = 180 }}]\n\
             enemy = [{{ beat = 26, x = 6 }}]\n\
             terrain = [{{ beat = 8, over = 32, {terrain_keys} }}]\n\
             speed = 110"
        )
    };
    for keys in ["shape = 'tunnel'", "shape = 'cliffs'", "side = 'right'"] {
        let help = help_of(&level(keys), 3, "this bend hides");
        assert!(help.contains("behind a wall") && help.contains("`turn`"), "{help}");
    }
    for keys in ["shape = 'tunnel', gap = 40", "side = 'left'", "height = 2", "shape = 'mesa'"] {
        assert_silent(&level(keys));
    }
}

#[test]
fn the_lift_before_a_roll_is_blamed_on_the_roll() {
    let roll = "{ beat = 32, over = 16, roll = 360 }";
    let obstacle = "obstacle = [{ beat = 32, height = 0.2, depth = 1 }]";
    let help = help_of(&format!("bend = [{roll}]\n{obstacle}"), 3, "this bend hides");
    let climb = number_after(&help, "`climb` by ");
    assert_silent(&format!(
        "bend = [{roll}, {{ beat = 4, over = 16, climb = {climb} }}]\n{obstacle}"
    ));
}

#[test]
fn a_hairpin_is_blamed_once_and_its_harmless_neighbours_never() {
    let body = "[[bend]]\nbeat = 0\nover = 64\nturn = 20\n\
                [[bend]]\nbeat = 16\nturn = 180\nrepeat = { count = 3, every = 12 }\n\
                [[camera]]\nbeat = 0\nover = 64\nzoom = 1.05\n\
                [[enemy]]\nbeat = 20\nrepeat = { count = 3, every = 12 }";
    let help = help_of(body, 7, "hides");
    assert!(help.starts_with("the enemy on line 15, at beat 20, is out of the frame"), "{help}");
}

#[test]
fn a_move_that_looks_away_hides_a_threat_only_in_its_last_moments() {
    let level = |beat: f64, obstacle_keys: &str| {
        format!(
            "camera = [{{ beat = {beat}, orbit = 180, ease_in = 0, ease_out = 0 }}]\n\
             obstacle = [{{ beat = 20, {obstacle_keys} }}]"
        )
    };
    let help = help_of(&level(14.0, ""), 3, "this camera move hides");
    assert!(help.contains("behind the camera") && help.ends_with("beats 17 to 20"), "{help}");
    assert_silent(&level(13.0, ""));
    assert_silent(&level(20.0, ""));

    let hoop = "shape = 'ring', y = -15, width = 40, height = 40, thickness";
    assert_silent(&level(14.0, &format!("{hoop} = 2")));
    help_of(&level(14.0, &format!("{hoop} = 10")), 3, "this camera move hides");
}

#[test]
fn a_threat_that_a_straight_track_would_not_show_is_not_blamed_on_a_move() {
    let zoom = "camera = [{ beat = 16, over = 8, zoom = 4 }]";
    let enemy = |y| format!("enemy = [{{ beat = 22, y = {y}, slide = {{ x = 1 }} }}]");
    help_of(&format!("{zoom}\n{}", enemy(12)), 3, "this camera move hides");
    assert_silent(&format!("{zoom}\n{}", enemy(70)));
}

#[test]
fn the_boss_has_to_be_in_sight_after_its_entrance() {
    let boss = "[boss]\nname = 'B'\npart.a = { model = 'drone' }\nphase = [{ destroy = ['a'] }]";
    let camera =
        |beat| format!("camera = [{{ beat = {beat}, orbit = 120, ease_in = 0, ease_out = 0 }}]");
    assert_silent(&format!("{}\n{boss}", camera(64)));
    let help = help_of(&format!("{}\n{boss}", camera(100)), 3, "this camera move hides");
    assert!(help.starts_with("the boss on line 4, at beat 64,"), "{help}");
}

#[test]
fn a_shot_may_not_play_while_a_threat_arrives_holds_or_is_passed() {
    for shot in ["launch", "flyby"] {
        let camera = format!("camera = [{{ beat = 16, over = 8, shot = '{shot}' }}]");
        for threat in [
            "obstacle = [{ beat = 26 }]",
            "obstacle = [{ beat = 8, depth = 300 }]",
            "enemy = [{ beat = 8, hold = 32 }]",
        ] {
            let body = format!("{camera}\n{threat}");
            assert!(help_of(&body, 3, "while a threat arrives").contains("on line 4"));
            assert_eq!(warnings(&body).len(), 1);
        }
        assert_silent(&format!("{camera}\nobstacle = [{{ beat = 15 }}, {{ beat = 27 }}]"));
    }
}

#[test]
fn a_fast_bend_is_comfortable_over_the_advised_beats() {
    for (keys, message) in [
        ("turn = 90", "the track turns"),
        ("turn = -720, roll = 10", "the track turns"),
        ("climb = 30", "the track pitches"),
        ("climb = -400", "the track pitches"),
        ("roll = 360", "the track rolls"),
    ] {
        let bend = |over| format!("bend = [{{ beat = 8, over = {over}, {keys} }}]");
        let help = help_of(&bend(2.0), 3, message);
        assert_silent(&bend(number_after(&help, "raise `over` to ")));
    }
}

#[test]
fn overlapping_bends_are_judged_by_their_sum() {
    let bends =
        |turn| format!("bend = [{{ beat = 8, turn = 70 }},\n{{ beat = 8, turn = {turn} }}]");
    assert!(help_of(&bends(40), 3, "the track turns").contains("overlap"));
    assert_silent(&bends(-100));
}

#[test]
fn a_fast_camera_move_is_comfortable_with_the_advised_easing_or_as_a_cut() {
    for (keys, message) in [
        ("orbit = 170", "the camera turns"),
        ("y = 60", "the camera pitches"),
        ("roll = 360", "the camera rolls"),
    ] {
        let camera = |ease: f64| {
            let over = 2.0 * ease + 1.0;
            format!(
                "camera = [{{ beat = 8, over = {over}, \
                 ease_in = {ease}, ease_out = {ease}, {keys} }}]"
            )
        };
        let help = help_of(&camera(0.5), 3, message);
        assert_silent(&camera(number_after(&help, "`ease_out` ")));
        assert_silent(&camera(0.0));
    }

    let launch = |over| format!("camera = [{{ beat = 0, over = {over}, shot = 'launch' }}]");
    let help = help_of(&launch(2.0), 3, "the camera turns");
    assert_silent(&launch(number_after(&help, "raise `over` to ")));
}

#[test]
fn a_cut_during_another_moves_easing_is_not_a_turn() {
    assert_silent(
        "camera = [{ beat = 8, over = 16, ease_in = 8, x = 4 }, \
         { beat = 9.1, over = 2, ease_in = 0, ease_out = 0, orbit = 120, roll = 120 }]",
    );
}

#[test]
fn pointless_bends_and_moves_are_reported() {
    for (table, keys) in [("bend", "turn = 1"), ("camera", "shake = 1")] {
        help_of(&format!("{table} = [{{ beat = 8 }}]"), 3, "does nothing");
        help_of(&format!("{table} = [{{ beat = 65, {keys} }}]"), 3, "past the level's end");
        let repeated =
            format!("{table} = [{{ beat = 8, {keys}, repeat = {{ count = 2, every = 0 }} }}]");
        help_of(&repeated, 3, "its own copy");
        let side_by_side = format!(
            "pattern.a.{table} = [{{ beat = 0, {keys} }}]\n\
             place = [{{ beat = 8, pattern = 'a' }},\n{{ beat = 8, x = 5, pattern = 'a' }}]"
        );
        help_of(&side_by_side, 5, "its own copy");
    }
}
