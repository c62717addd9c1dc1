//! Hit shapes are exact, and nothing tunnels.

use proptest::prelude::*;

use super::*;

/// The hits from one wall of the least depth, met at the highest speed.
fn hits_from_thinnest_wall(bpm: f64, beat: f64, x: f64) -> u32 {
    let wall = format!("obstacle = [{{ beat = {beat}, x = {x}, width = 0.1, depth = 0.1 }}]");
    let setup = setup_for_level(&format!(
        "name = 'Thin'\nbpm = {bpm}\nspeed = 400\nlength = 100000\n{wall}"
    ));
    let track = &setup.level.track;
    let (from, until) =
        ((beat - track.seconds_to_beats(4.0)).max(0.0), beat + track.seconds_to_beats(0.5));
    let mut sim =
        Sim::new(RunSetup { start: StartPoint { beat: from, ..StartPoint::default() }, ..setup });
    sim.hold_until(IDLE, until);
    sim.score.hits
}

proptest! {
    #![proptest_config(seeded_config(128))]

    #[test]
    fn the_thinnest_wall_at_the_highest_speed_hits(bpm in 20.0..400.0, beat in 1.0..30.0) {
        prop_assert_eq!(hits_from_thinnest_wall(bpm, beat, 0.0), 1);
    }

    /// From 2 to 83 hours in. The ship's edge is at 0.5 and the wall's is 0.05 from its centre.
    #[test]
    fn hours_into_a_level_it_is_still_hit_or_missed_by_a_thousandth(bpm in 20.0..400.0, beat in 50_000.0..99_990.0) {
        prop_assert_eq!([0.0, 0.549, 0.551].map(|x| hits_from_thinnest_wall(bpm, beat, x)), [1, 1, 0]);
    }

    #[test]
    fn a_box_is_exactly_its_stated_size(x in -6.0..6.0, y in -2.0..5.0, width in 0.1..9.0, height in 0.1..6.0) {
        let past = dvec2(f64::abs(x) - width / 2.0, f64::max(y - 3.0, 3.0 - (y + height)));
        let gap = past.max(DVec2::ZERO).length() - 0.5;
        prop_assume!(gap.abs() > 1e-3);
        let mut sim = start(&format!("obstacle = [{{ beat = 1, x = {x}, y = {y}, width = {width}, height = {height} }}]"));
        sim.hold_until(IDLE, 2.0);
        prop_assert_eq!(sim.score.hits, u32::from(gap < 0.0));
    }

    #[test]
    fn the_smallest_craft_at_the_highest_speed_hits(beat in 1.0..2.0) {
        let speck = "kind.speck = { model = 'drone', radius = 0.3 }";
        let mut sim = start(&format!("speed = 400\n{speck}\nenemy = [{{ beat = {beat}, kind = 'speck' }}]"));
        sim.hold_until(IDLE, 3.0);
        prop_assert_eq!(sim.score.hits, 1);
    }

    #[test]
    fn a_threat_is_in_sight_two_seconds_ahead(speed in 1.0..400.0, later_speed in 1.0..400.0) {
        let speeds = format!("speed = {speed}\nspeed_change = [{{ beat = 9, speed = {later_speed}, over = 0 }}]");
        let mut sim = start(&format!("{speeds}\nobstacle = [{{ beat = 12 }}]\nenemy = [{{ beat = 12 }}]"));
        sim.hold_until(IDLE, 8.0);
        prop_assert_eq!(sim.snapshot().entities.len(), 2);
    }
}

#[test]
fn the_thinnest_wall_hits_after_three_hours_flown_tick_by_tick() {
    let walls = "obstacle = [{ beat = 21600.37, width = 24, depth = 0.1, repeat = { count = 3, every = 2.013 } }]";
    let run =
        Sim::new(setup_for_level(&format!("name = 'Long'\nspeed = 400\nlength = 21610\n{walls}")))
            .finish(IDLE);
    assert_eq!((run.hits, run.ticks), (3, 648_132));
}

#[test]
fn a_thin_bar_that_crosses_the_ship_within_one_tick_hits() {
    let path = "path = [{ beat = 1.005, x = -8 }, { beat = 1.025, x = 8 }]";
    assert_eq!(
        start(&format!("obstacle = [{{ beat = 8, width = 0.1, depth = 50, {path} }}]"))
            .finish(IDLE)
            .hits,
        1
    );
}
