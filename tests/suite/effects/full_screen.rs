//! The effects over a whole frame.

use glam::{Vec2, Vec3, vec2};

use super::capture::*;

#[test]
fn fog_thickens_with_distance_and_thins_with_height() {
    let studio = Capture::new();
    let fog =
        |settings: &str| studio.exhibit("fog", &format!("{BLACK_GROUND} color=0,1,0 {settings}"));
    let (clear, deep, shallow) =
        (fog("density=0"), fog("density=0.02 height=500"), fog("density=0.02 height=2"));
    let ground = [0.99, 0.7, 0.55, 0.447].map(|down| deep.color_at(vec2(0.5, down)).y);
    assert!(ground.is_sorted() && ground[0] < 0.1 && ground[3] > 0.98, "{ground:?}");
    assert_eq!(clear.color_at(vec2(0.5, 0.55)), Vec3::ZERO);
    let pillars = clear.positions_within(0.0..1.0, 0.0..0.4);
    let gain = |picture: &Picture| picture.mean_color(&pillars).y - clear.mean_color(&pillars).y;
    assert!(gain(&shallow) > 0.0 && gain(&shallow) < gain(&deep) / 2.0);
}

#[test]
fn heat_haze_ripples_the_frame_by_no_more_than_its_amount() {
    let studio = Capture::new();
    let still = studio.exhibit("heat-haze", "amount=0");
    let [now, later] =
        [0.0, 0.2].map(|seconds| studio.exhibit_at(seconds, "heat-haze", "amount=0.01"));
    assert!(
        now.differing_positions(&still).len() > 5000
            && now.differing_positions(&later).len() > 5000
    );
    // 0.01 of the height is under three pixels, so each pixel lies between the extremes that near
    // it.
    for place in still.positions_within(0.02..0.98, 0.03..0.97) {
        let around = (0..49).map(|index| {
            still.color_at(
                place + (vec2((index % 7) as f32, (index / 7) as f32) - 3.0) / still.size(),
            )
        });
        let (least, most) =
            around.fold((Vec3::ONE, Vec3::ZERO), |(least, most), it| (least.min(it), most.max(it)));
        assert!(is_near(now.color_at(place).clamp(least, most), now.color_at(place)), "at {place}");
    }
}

#[test]
fn bloom_spreads_only_what_is_above_its_threshold_and_darkens_nothing() {
    let studio = Capture::new();
    let bloom = |settings: &str| studio.exhibit("bloom", &format!("{BLACK_GROUND} {settings}"));
    let (none, glowing) = (bloom("strength=0"), bloom("strength=3 threshold=0.3"));
    assert!(
        none.positions().all(|at| (glowing.color_at(at) - none.color_at(at)).min_element() >= 0.0)
    );
    assert!(
        glowing.differing_positions(&none).iter().filter(|at| !is_lit(none.color_at(**at))).count()
            > 3000
    );
    assert_eq!(bloom("strength=3 threshold=1").differing_positions(&none), []);
}

#[test]
fn each_screen_effect_does_its_own_part() {
    let studio = Capture::new();
    let screen = |setting: &str| {
        let grey = "grid.background_color=0.25,0.25,0.25 grid.grid_color=1,1,1";
        studio.exhibit(
            "screen",
            &format!("{grey} vignette=0 grade=0 aberration=0 scanlines=0 {setting}"),
        )
    };
    let (plain, corner) = (screen(""), Vec2::ZERO);

    let vignette = screen("vignette=1 vignette_color=1,0,0");
    assert!(
        is_near(vignette.color_at(corner), Vec3::X)
            && vignette.color_at(CENTER) == plain.color_at(CENTER)
    );

    // An S-curve takes a quarter to 5/32, and black is lifted to the grade's colour.
    let graded = screen("grade=1 grade_color=0,0,0.5");
    assert!(is_near(graded.color_at(corner), (Vec3::Z * 0.5).lerp(Vec3::ONE, 5.0 / 32.0)));

    let parted = screen("aberration=1");
    let fringes = parted.differing_positions(&plain);
    assert!(fringes.len() > 1000 && fringes.iter().all(|at| at.distance(CENTER) > 0.1));
    assert!(fringes.iter().all(|at| parted.color_at(*at).y == plain.color_at(*at).y));

    let lined = screen("scanlines=1");
    assert_eq!((0..30).filter(|row| !is_lit(lined.pixel(0, *row))).count(), 10);
}
