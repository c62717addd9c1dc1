//! The governor, run against a model of a GPU and a display.

use proptest::prelude::*;

use super::*;

const UNCAPPED_FPS: u32 = 1000;

/// A GPU's time for a frame is in step with the pixels drawn, and is rounded up to whole refreshes.
fn frame_seconds(full_size_ms: f64, refresh_rate: f64, settings: RenderSettings) -> f64 {
    let scale = f64::from(settings.resolution_scale);
    let work = full_size_ms / 1000.0 * scale * scale;
    (work * refresh_rate).ceil() / refresh_rate
}

/// The time of each change of settings, and the step that it changed to.
type Changes = Vec<(f64, usize)>;

/// Draws frames for `seconds`. `frame_time` gets the time so far and the settings in use.
fn run(
    governor: &mut QualityGovernor,
    seconds: f64,
    frame_time: impl Fn(f64, RenderSettings) -> f64,
) -> Changes {
    let mut changes = Vec::new();
    let mut now = 0.0;
    while now < seconds {
        let step_before = governor.step;
        let elapsed = frame_time(now, governor.settings());
        governor.record_frame(elapsed);
        now += elapsed;
        if governor.step != step_before {
            changes.push((now, governor.step));
        }
    }
    changes
}

fn automatic() -> QualityGovernor {
    QualityGovernor::new(None, UNCAPPED_FPS)
}

/// The fraction of the time from `from` to `to` that was spent at `step`.
fn fraction_at(changes: &Changes, step: usize, from: f64, to: f64) -> f64 {
    let starts = std::iter::once((0.0, 0)).chain(changes.iter().copied());
    let ends = changes.iter().map(|(time, _)| *time).chain([to]);
    let spans = starts.zip(ends).filter(|((_, held), _)| *held == step);
    spans.map(|((start, _), end)| (end.min(to) - start.max(from)).max(0.0)).sum::<f64>()
        / (to - from)
}

#[test]
fn a_gpu_that_keeps_up_is_never_disturbed() {
    for refresh_rate in [60.0, 144.0] {
        let changes =
            run(&mut automatic(), 120.0, |_, settings| frame_seconds(5.0, refresh_rate, settings));
        assert_eq!(changes, []);
    }
}

#[test]
fn a_slow_gpu_is_lowered_one_small_step_at_a_time() {
    let changes = run(&mut automatic(), 3.5, |_, settings| frame_seconds(30.0, 60.0, settings));
    let steps: Vec<usize> = changes.iter().map(|(_, step)| *step).collect();
    assert_eq!(steps, [1, 2, 3, 4]);
    for pair in LADDER.windows(2) {
        assert!((0.85..1.0).contains(&(pair[1].resolution_scale / pair[0].resolution_scale)));
    }
}

#[test]
fn a_30_hz_display_gets_the_best_picture_back_and_keeps_it() {
    let changes = run(&mut automatic(), 600.0, |_, settings| frame_seconds(5.0, 30.0, settings));
    let (time, step) = *changes.last().unwrap();
    assert_eq!(step, 0);
    assert!(time < 8.0, "{changes:?}");
}

#[test]
fn it_aims_for_60_hz_again_when_the_display_does() {
    let changes = run(&mut automatic(), 200.0, |now, settings| match now {
        ..20.0 => frame_seconds(5.0, 30.0, settings),
        ..30.0 => frame_seconds(5.0, 60.0, settings),
        _ => frame_seconds(22.0, 60.0, settings),
    });
    assert!(fraction_at(&changes, 2, 40.0, 200.0) > 0.95, "{changes:?}");
}

#[test]
fn a_fast_display_is_held_once_its_rate_has_been_seen() {
    let changes = run(&mut automatic(), 200.0, |now, settings| {
        frame_seconds(if now < 5.0 { 3.0 } else { 9.0 }, 144.0, settings)
    });
    assert!(fraction_at(&changes, 2, 10.0, 200.0) > 0.95, "{changes:?}");
}

#[test]
fn it_climbs_back_to_the_best_picture_when_the_load_passes() {
    let mut governor = automatic();
    run(&mut governor, 10.0, |_, settings| frame_seconds(60.0, 60.0, settings));
    assert_eq!(governor.settings().quality, Quality::Low);
    run(&mut governor, 30.0, |_, settings| frame_seconds(5.0, 60.0, settings));
    assert_eq!(governor.settings(), Quality::High.into());
}

#[test]
fn a_load_that_comes_and_goes_does_not_make_the_picture_pump() {
    let changes = run(&mut automatic(), 900.0, |now, settings| {
        frame_seconds(if now % 20.0 < 10.0 { 15.0 } else { 22.0 }, 60.0, settings)
    });
    let late_changes = changes.iter().filter(|(time, _)| *time > 300.0).count();
    assert!(late_changes <= 12, "{changes:?}");
}

#[test]
fn stalls_a_frame_cap_and_the_players_choice_change_nothing() {
    // After each second of smooth frames comes a single frame that takes ten seconds.
    let stall_every_second =
        |now: f64, _| if (0.99..2.0).contains(&(now % 11.0)) { 10.0 } else { 1.0 / 60.0 };
    assert_eq!(run(&mut automatic(), 600.0, stall_every_second), []);

    assert_eq!(run(&mut QualityGovernor::new(None, 20), 60.0, |_, _| 0.045), []);

    let mut fixed = QualityGovernor::new(Some(Quality::High), UNCAPPED_FPS);
    run(&mut fixed, 60.0, |_, _| 0.2);
    assert_eq!(fixed.settings(), Quality::High.into());
}

proptest! {
    #![proptest_config(crate::testing::seeded_config(64))]

    #[test]
    fn any_steady_gpu_settles_on_the_best_step_at_its_best_rate(
        full_size_ms in 1.0..130.0f64,
        refresh_rate in prop::sample::select(vec![30.0, 50.0, 60.0]),
    ) {
        let time_at = |settings| frame_seconds(full_size_ms, refresh_rate, settings);
        let quickest = time_at(LADDER[CHEAPEST_STEP]);
        let best_step = LADDER.iter().position(|step| time_at(*step) == quickest).unwrap();

        let changes = run(&mut automatic(), 320.0, |_, settings| time_at(settings));
        prop_assert!(fraction_at(&changes, best_step, 20.0, 320.0) > 0.97, "{changes:?}");
    }
}
