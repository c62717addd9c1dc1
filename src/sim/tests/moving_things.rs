//! Tests of pickups that move, of obstacles that a path turns, and of obstacles that wear models.

use super::*;
use crate::pilot::{PilotKind, fly_to_end};

fn autopilot_report(level_body: &str) -> RunReport {
    let mut sim = sim_with(level_body);
    fly_to_end(&mut sim, &mut *PilotKind::Auto.create(0), |_| {});
    sim.report()
}

#[test]
fn a_pickup_is_where_its_motion_puts_it_also_in_a_cloned_run() {
    let mut sim = sim_with("pickup = [{ beat = 4, slide = { x = 6 } }]");
    sim.run_to_beat(IDLE, 2.0);
    let mut clone = sim.clone();
    clone.run_to_beat(IDLE, 3.0);
    assert!(clone.snapshot().entities[0].position.abs_diff_eq((-6.0, 3.0, 24.0).into(), 1e-9));
}

#[test]
fn the_autopilot_waits_where_a_pickup_will_be() {
    let path = "[{ beat = -0.25, x = -16 }, { beat = 0, ease = 'in' }]";
    let report =
        autopilot_report(&format!("pickup = [{{ beat = 8, kind = 'gem', x = 8, path = {path} }}]"));
    assert!(report.breakdown.gems > 0);
}

#[test]
fn the_autopilot_dodges_a_bar_that_a_path_swings_through_it() {
    let level = "[[obstacle]]\nbeat = 8\nx = 5\ny = -4\nwidth = 1\nheight = 14\ndepth = 24
                 path = [{ beat = 0.25 }, { beat = 0.75, angle = 180 }]";
    assert_eq!(sim_with(level).run_to_end(IDLE).hits, 1);
    assert_eq!(autopilot_report(level).hits, 0);
}

#[test]
fn a_blade_that_turns_through_the_ship_within_one_tick_hits_it() {
    // The blade is 24 degrees short of the ship in one tick, and 24 degrees past it in the next.
    let level = "[[obstacle]]\nbeat = 8\nx = 9\ny = 2.95\nwidth = 20\nheight = 0.1\ndepth = 24
                 path = [{ beat = 0.5, angle = -24 }, { beat = 0.53334, angle = 24 }]";
    assert_eq!(sim_with(level).run_to_end(IDLE).hits, 1);
}

#[test]
fn a_model_does_not_change_a_run() {
    let [plain, dressed] = ["", "model = 'palm'"].map(|model| {
        sim_with(&format!("[[obstacle]]\nbeat = 8\nx = 2\nwidth = 4\n{model}")).run_to_end(FIRE)
    });
    assert_eq!(dressed.hits, 1);
    assert_eq!(dressed.checksum, plain.checksum);
}
