//! Tests of how a fight is shown: hits, wrecks, shots, and a boss's entrance and death.

use glam::{Vec2, Vec3};

use super::Run;
use crate::content::Look;
use crate::content::effects::param;
use crate::content::format::PaletteShade;
use crate::sim::{Event, Outcome};
use crate::testing::builtin_library;
use crate::view::scene::Scene;

/// The core is in the ship's line of fire, and the wing above it can never be destroyed.
const BOSS: &str = "
    length = 4
    [boss]
    name = 'Target'
    y = 3
    part.core = { model = 'core', radius = 6, health = 60 }
    part.wing = { model = 'wings', y = 8, behind = 8 }
    [[boss.phase]]
    destroy = ['core']
    gun.wing = { aim = 'ahead', every = 0.5 }";

fn is_kill(event: &Event) -> bool {
    matches!(event, Event::Destroyed { .. })
}

#[test]
fn a_wreck_flashes_and_then_burns_ahead_of_the_ship_for_over_half_a_second() {
    // At this speed, anything that stood still would be far behind the ship after half a second.
    let mut run = Run::new("length = 9\nspeed = 120\nenemy = [{ beat = 4, y = 3 }]");
    run.is_firing = false;
    run.wait(3.6);
    run.is_firing = true;
    run.fly_until(is_kill);
    let at_kill = run.shards();
    assert!(at_kill.len() >= 6 && at_kill.iter().all(|shard| shard.flash == 1.0));

    run.wait(0.55);
    let burning = run.shards();
    assert_eq!(burning.len(), at_kill.len());
    for (shard, before) in burning.iter().zip(at_kill) {
        assert!((0.2..0.9).contains(&shard.dissolve) && shard.flash == 0.0, "{shard:?}");
        assert!(shard.transform.translation.z < -8.0, "{shard:?} has been left behind");
        let [axis, axis_before] = [shard, &before].map(|mesh| mesh.transform.matrix3);
        assert!(!axis.abs_diff_eq(axis_before, 0.3), "{shard:?} has not tumbled");
    }
    run.wait(0.6);
    assert!(run.shards().is_empty());
}

#[test]
fn a_hit_knocks_a_hull_back_and_it_recovers() {
    let mut run = Run::new("length = 20\nenemy = [{ beat = 4, y = 3, kind = 'mine', hold = 12 }]");
    run.is_firing = false;
    run.wait(6.0);
    let distance = |run: &Run| -run.whole_model("mine").unwrap().transform.translation.z;
    let at_rest = distance(&run);

    run.is_firing = true;
    run.tick();
    run.is_firing = false;
    run.fly_until(|event| matches!(event, Event::Damaged { .. }));
    assert!(distance(&run) > at_rest + 0.5);
    run.wait(0.3);
    assert!((distance(&run) - at_rest).abs() < 0.01);
}

#[test]
fn steady_fire_flashes_a_large_hull_but_no_more_than_three_times_a_second() {
    let mut run = Run::new(BOSS);
    run.wait(6.5);
    let mut flashes = Vec::new();
    for _ in 0..120 {
        run.tick();
        flashes.push(run.whole_model("core").unwrap().flash);
    }
    let count = flashes.windows(2).filter(|pair| pair[1] > pair[0]).count();
    assert!((4..=6).contains(&count), "{count} flashes in two seconds");
}

/// Shoots five craft, one after another at one spot, and returns whether each wreck flashed.
fn flashes_of_a_trail(radius: f64, gap_ticks: u32) -> Vec<bool> {
    let mut run = Run::new(&format!(
        "length = 20
        speed = 10
        kind.craft = {{ model = 'drone', radius = {radius}, health = 1 }}
        enemy = [{{ beat = 4, y = 3, kind = 'craft', repeat = {{ count = 5, every = 0.1 }} }}]"
    ));
    let mut flashes = Vec::new();
    for tick in 0..180 {
        run.is_firing = tick % gap_ticks == 0;
        run.tick();
        if run.sim.events().iter().any(is_kill) {
            flashes.push(run.shards().iter().any(|shard| shard.flash == 1.0));
        }
    }
    flashes
}

#[test]
fn only_the_first_of_many_large_wrecks_at_one_spot_flash() {
    assert_eq!(flashes_of_a_trail(6.0, 18), [true, true, false, false, false]);
    assert_eq!(flashes_of_a_trail(6.0, 30), [true; 5]);
    assert_eq!(flashes_of_a_trail(1.0, 18), [true; 5]);
}

#[test]
fn an_enemy_is_gone_as_soon_as_the_ship_has_passed_it() {
    let mut run = Run::new("length = 9\nspeed = 20\nenemy = [{ beat = 4, x = 6, y = 3 }]");
    run.is_firing = false;
    run.wait(4.0);
    assert_eq!(run.whole_model("drone").unwrap().dissolve, 0.0);
    run.wait(0.2);
    assert!(run.whole_model("drone").is_none_or(|mesh| mesh.dissolve == 1.0));
}

#[test]
fn a_boss_is_announced_and_then_assembles_from_shards() {
    let mut run = Run::new(BOSS);
    run.wait(1.0);
    assert!(run.view.boss_warning(1.0).is_none());
    run.wait(2.0);
    let warning = run.view.boss_warning(1.0).unwrap();
    assert_eq!((warning.boss_name, warning.opacity), ("Target", 1.0));

    run.wait(2.0);
    assert!(run.shards().len() > 20 && run.whole_model("wings").is_none());
    run.wait(1.5);
    assert!(run.shards().is_empty() && run.whole_model("wings").is_some());
    assert!(run.view.boss_warning(1.0).is_none());
}

#[test]
fn a_boss_can_arrive_whole_from_ahead_from_above_or_from_below() {
    let height_on_arrival = |arrival: &str| {
        let mut run = Run::new(&BOSS.replace("y = 3", &format!("y = 3\narrival = '{arrival}'")));
        run.wait(5.0);
        assert!(run.shards().is_empty(), "{arrival}");
        run.whole_model("wings").unwrap().transform.translation.y
    };
    let [rising, level, dropping] = ["rise", "whole", "drop"].map(height_on_arrival);
    assert!(rising + 10.0 < level && level + 10.0 < dropping, "{rising} {level} {dropping}");
}

#[test]
fn each_kind_of_death_leaves_the_pieces_elsewhere_and_all_burn_away() {
    let poses = ["burst", "topple", "unravel", "fall", "spin", "implode"].map(|death| {
        let mut run = Run::new(&BOSS.replace("y = 3", &format!("y = 3\ndeath = '{death}'")));
        run.fly_until(|event| matches!(event, Event::Ended { outcome: Outcome::Cleared }));
        run.wait(2.0);
        let pose = Vec::from_iter(run.shards().iter().map(|shard| shard.transform));
        run.wait(2.7);
        assert!(pose.len() > 20 && run.shards().is_empty(), "{death}");
        pose
    });
    assert!((1..poses.len()).all(|index| !poses[..index].contains(&poses[index])));
}

#[test]
fn the_world_takes_on_the_victory_theme_only_after_the_burst() {
    let mut run = Run::new(&BOSS.replace("y = 3", "y = 3\nvictory_theme = 'venom'"));
    let sky_of = |look: &Look| look.get("sky_zenith_color").unwrap().clone();
    let venom_sky = sky_of(&builtin_library().themes["venom"].look);
    run.fly_until(|event| matches!(event, Event::Ended { outcome: Outcome::Cleared }));
    assert_ne!(sky_of(&run.scene().look), venom_sky);
    run.wait(6.0);
    assert_eq!(sky_of(&run.scene().look), venom_sky);
}

#[test]
fn the_ship_is_outlined_only_in_a_crowd() {
    let crowding = |x: f64| {
        let mut run = Run::new(&format!(
            "length = 32\nenemy = [{{ beat = 4, ahead = 14, hold = 16, x = {x}, y = 1, \
             formation = {{ shape = 'ring', count = 8, spacing = 1 }} }}]"
        ));
        run.is_firing = false;
        run.wait(8.0);
        run.view.ship_outline(&run.scene(), 1.0, 16.0 / 9.0).crowding
    };
    assert_eq!([crowding(0.0), crowding(12.0)], [1.0, 0.0]);
}

#[test]
fn a_beaten_boss_loses_its_shots_and_burns_for_four_seconds_before_the_result() {
    let mut run = Run::new(BOSS);
    run.fly_until(|event| matches!(event, Event::Ended { outcome: Outcome::Cleared }));
    assert!(run.sim.snapshot().entities.iter().any(|entity| entity.kind.is_enemy_shot()));
    assert!(run.shots().is_empty() && run.whole_model("wings").is_none());

    run.wait(3.6);
    assert_eq!(run.view.seconds_since_end(), 0.0);
    run.wait(0.5);
    assert!(run.shards().len() > 20);
    // The result card comes after this, at the soonest.
    while run.view.seconds_since_end() < 1.0 {
        run.tick();
    }
    assert!(run.shards().is_empty());
}

#[test]
fn a_boss_that_outlasts_its_time_limit_stays_whole() {
    let mut run = Run::new(&BOSS.replace("y = 3", "y = 3\ntime_limit = 4"));
    run.is_firing = false;
    run.fly_until(|event| matches!(event, Event::Ended { outcome: Outcome::Timeout }));
    run.wait(1.0);
    assert!(run.whole_model("wings").is_some() && run.view.seconds_since_end() > 0.9);
}

#[test]
fn a_label_gives_way_to_the_ship_and_to_shots() {
    let mut run = Run::new(BOSS);
    run.wait(8.0);
    let scene = run.scene();
    let half_size = Vec2::new(0.05, 0.015);
    for point in [scene.frame.ship_position, run.shots()[0].center] {
        let in_frame = scene.project(point).unwrap();
        assert_eq!(scene.label_opacity(Vec2::new(in_frame.x, 1.0 - in_frame.y), half_size), 0.0);
    }
    assert_eq!(scene.label_opacity(Vec2::new(0.2, 0.5), half_size), 1.0);
}

/// Returns the scene of a neutral enemy's shot, the shot's palette, and its two colours.
fn neutral_shot_scene(theme: &str, color_set: &str) -> (Scene, usize, [Vec3; 2]) {
    let mut run = Run::new(&format!(
        "length = 20\ntheme = '{theme}'\nenemy = [{{ beat = 4, x = 8, kind = 'lancer' }}]"
    ));
    run.view.comfort.colors = color_set.to_owned();
    run.is_firing = false;
    run.fly_until(|event| matches!(event, Event::EnemyFired { .. }));
    let (scene, palette) = (run.scene(), run.shots()[0].palette);
    let colors = [PaletteShade::Glow, PaletteShade::Core].map(|shade| scene.color(palette, shade));
    (scene, palette, colors)
}

#[test]
fn nothing_in_any_theme_has_the_colour_of_neutral_shots() {
    /// This is a distance in RGB. The two teams' colours are 1.4 apart.
    const MIN_DISTANCE: f32 = 0.3;

    for theme in builtin_library().themes.names() {
        let (scene, shot_palette, [shot_color, _]) = neutral_shot_scene(theme, "standard");
        let mut others = scene.palettes.clone();
        others.remove(shot_palette);
        let grid = [param::GRID_COLOR, param::GRID_BEAT_COLOR].map(|key| scene.look.read(key));
        for color in others.iter().flatten().map(|color| color.0).chain(grid) {
            assert!(color.distance(shot_color) > MIN_DISTANCE, "{theme} has {color}");
        }
    }
}

#[test]
fn in_each_colour_blind_set_only_neutral_shots_are_darker_inside_than_at_the_edge() {
    for color_set in ["red-green", "blue-yellow", "light-dark"] {
        let (scene, shot_palette, [border, core]) = neutral_shot_scene("sunset", color_set);
        assert!(border.min_element() > 0.9 && core.max_element() < 0.1, "{color_set}");
        for palette in (0..scene.palettes.len()).filter(|palette| *palette != shot_palette) {
            let brightness = |shade| scene.color(palette, shade).element_sum();
            assert!(brightness(PaletteShade::Core) >= brightness(PaletteShade::Glow));
        }
    }
}
