//! Tests that collision shapes are exact, and that nothing tunnels through the ship.

use proptest::prelude::*;

use super::*;

/// Flies at the highest speed past one wall of the smallest size, which stands at `beat` and `x`,
/// and returns how many hits the ship takes.
fn hits_from_thinnest_wall(bpm: f64, beat: f64, x: f64) -> u32 {
    let setup = setup_for_level(&format!(
        "name = 'Thin'
        bpm = {bpm}
        speed = 400
        length = 100000
        obstacle = [{{ beat = {beat}, x = {x}, width = 0.1, depth = 0.1 }}]"
    ));
    let track = &setup.level.track;
    let start_beat = track.tempo.beat_after(beat, -4.0).max(0.0);
    let end_beat = track.tempo.beat_after(beat, 0.5);

    let start = StartPoint { beat: start_beat, ..StartPoint::default() };
    let mut sim = Sim::new(RunSetup { start, ..setup });
    sim.run_to_beat(IDLE, end_beat);
    sim.score.hits
}

proptest! {
    #![proptest_config(seeded_config(128))]

    #[test]
    fn the_thinnest_wall_hits_at_the_highest_speed(bpm in 20.0..400.0, beat in 1.0..30.0) {
        prop_assert_eq!(hits_from_thinnest_wall(bpm, beat, 0.0), 1);
    }

    /// These beats are from 2 to 83 hours into the level. The ship's radius is 0.5 and the wall's
    /// half-width is 0.05, so the two just touch when the wall is at x 0.55.
    #[test]
    fn collisions_are_exact_to_a_thousandth_after_hours_of_track(
        bpm in 20.0..400.0,
        beat in 50_000.0..99_990.0,
    ) {
        let hits = [0.0, 0.549, 0.551].map(|x| hits_from_thinnest_wall(bpm, beat, x));
        prop_assert_eq!(hits, [1, 1, 0]);
    }

    #[test]
    fn a_box_is_exactly_its_stated_size(
        x in -6.0..6.0,
        y in -2.0..5.0,
        width in 0.1..9.0,
        height in 0.1..6.0,
    ) {
        // A box's x is its centre and its y is its base. The ship is a circle of radius 0.5 at y 3.
        let outside_x = f64::abs(x) - width / 2.0;
        let outside_y = f64::max(y - 3.0, 3.0 - (y + height));
        let gap = dvec2(outside_x, outside_y).max(DVec2::ZERO).length() - 0.5;
        prop_assume!(gap.abs() > 1e-3);

        let mut sim = sim_with(&format!(
            "obstacle = [{{ beat = 1, x = {x}, y = {y}, width = {width}, height = {height} }}]"
        ));
        sim.run_to_beat(IDLE, 2.0);
        prop_assert_eq!(sim.score.hits, u32::from(gap < 0.0));
    }

    #[test]
    fn the_smallest_enemy_hits_at_the_highest_speed(beat in 1.0..2.0) {
        let mut sim = sim_with(&format!(
            "speed = 400
            kind.speck = {{ model = 'drone', radius = 0.3 }}
            enemy = [{{ beat = {beat}, kind = 'speck' }}]"
        ));
        sim.run_to_beat(IDLE, 3.0);
        prop_assert_eq!(sim.score.hits, 1);
    }

    #[test]
    fn a_threat_is_spawned_at_least_two_seconds_before_it_arrives(
        speed in 1.0..400.0,
        later_speed in 1.0..400.0,
    ) {
        let mut sim = sim_with(&format!(
            "speed = {speed}
            speed_change = [{{ beat = 9, speed = {later_speed}, over = 0 }}]
            obstacle = [{{ beat = 12 }}]
            enemy = [{{ beat = 12 }}]"
        ));
        sim.run_to_beat(IDLE, 8.0);
        prop_assert_eq!(sim.snapshot().entities.len(), 2);
    }
}

#[test]
fn the_thinnest_wall_hits_after_three_hours_flown_tick_by_tick() {
    let sim = sim_for_level(
        "name = 'Long'
        speed = 400
        length = 21610
        [[obstacle]]
        beat = 21600.37
        width = 24
        depth = 0.1
        repeat = { count = 3, every = 2.013 }",
    );
    let report = sim.run_to_end(IDLE);
    assert_eq!(report.hits, 3);
    assert_eq!(report.ticks, 648_132);
}

#[test]
fn a_thin_bar_that_crosses_the_ship_within_one_tick_hits() {
    let sim = sim_with(
        "[[obstacle]]
        beat = 8
        width = 0.1
        depth = 50
        path = [{ beat = 1.005, x = -8 }, { beat = 1.025, x = 8 }]",
    );
    assert_eq!(sim.run_to_end(IDLE).hits, 1);
}
