//! Tests of which terrain a level loads, and of where its segments are laid.

use std::sync::Arc;

use proptest::prelude::*;

use super::*;
use crate::testing::{builtin_library, load_level_text, seeded_config, sim_for_level};

/// Returns the text of a level in which a beat is 24 units long.
fn level_text(tables: &str) -> String {
    format!("name = 'Terrain'\nlength = 64\n{tables}")
}

/// Returns the terrain that is drawn at the start of a level.
fn drawn_terrain(tables: &str) -> Vec<MeshInstance> {
    let text = level_text(tables);
    let level = Arc::new(load_level_text(&text).unwrap_or_else(|errors| panic!("{errors}")).0);
    let view = View::new(builtin_library(), level, sim_for_level(&text).snapshot());
    let mut meshes = view.scene(1.0, 1.0).meshes;
    meshes.retain(|instance| matches!(instance.mesh, MeshSource::Terrain(_)));
    meshes
}

fn near_and_far_z(instance: &MeshInstance) -> [f32; 2] {
    [0.0, -TerrainSegment::LENGTH].map(|z| instance.transform.transform_point3(Vec3::Z * z).z)
}

#[test]
fn segments_meet_exactly_and_cover_the_terrains_beats() {
    let drawn = drawn_terrain("terrain = [{ beat = 1.3, over = 7.1, shape = 'tunnel' }]");
    for pair in drawn.windows(2) {
        assert_eq!(near_and_far_z(&pair[0])[1], near_and_far_z(&pair[1])[0]);
    }
    assert!((near_and_far_z(&drawn[0])[0] + 1.3 * 24.0).abs() < 0.01);
    assert!((near_and_far_z(drawn.last().unwrap())[1] + 8.4 * 24.0).abs() < 0.01);
}

#[test]
fn long_terrain_is_drawn_from_behind_the_camera_until_it_has_dissolved() {
    let drawn = drawn_terrain("terrain = [{ beat = 0, over = 90000, shape = 'tunnel' }]");
    assert!(drawn.len() < 16);
    assert!(near_and_far_z(&drawn[0])[0] > 40.0);
    assert_eq!(drawn[0].dissolve, 0.0);
    assert!(drawn.last().unwrap().dissolve > 0.85);
}

#[test]
fn a_mirrored_pattern_swaps_the_side_and_an_offset_moves_nothing() {
    for (mirror, expected_sign) in [(false, -1.0), (true, 1.0)] {
        let drawn = drawn_terrain(&format!(
            "place = [{{ pattern = 'wall', beat = 2, x = 9, mirror = {mirror} }}]\n\
             pattern.wall.terrain = [{{ beat = 0, side = 'left' }}]"
        ));
        assert!(!drawn.is_empty());
        for instance in drawn {
            assert_eq!(instance.transform.transform_point3(Vec3::X).x, expected_sign);
        }
    }
}

#[test]
fn mistakes_and_too_much_terrain_are_refused() {
    for (keys, expected) in [
        ("gap = 13", "14"),
        ("shape = 'tunnel', side = 'left'", "only cliffs and hills"),
        ("preset = 'cheese'", "cheese"),
        ("over = 64, repeat = { count = 17, every = 1 }", "16 stretches of terrain overlap"),
        ("over = 0.25, repeat = { count = 65, every = 0.25 }", "64 stretches of terrain lie"),
    ] {
        let text = level_text(&format!("terrain = [{{ beat = 1, {keys} }}]"));
        let errors = load_level_text(&text).expect_err(keys).to_string();
        assert!(errors.contains(expected), "{errors}");
    }
}

proptest! {
    #![proptest_config(seeded_config(32))]

    #[test]
    fn the_index_finds_the_same_terrain_as_a_scan(
        stretches in prop::collection::vec((0..60u32, 1..40u32), 0..12),
        from in -200.0..2000.0,
        length in 0.0..500.0,
    ) {
        let tables: Vec<String> = stretches
            .iter()
            .map(|(beat, over)| format!("[[terrain]]\nbeat = {beat}\nover = {over}"))
            .collect();
        let level = load_level_text(&level_text(&tables.join("\n"))).unwrap().0;
        let to: f64 = from + length;
        let scanned = level.terrain.iter().filter(|terrain| {
            let distances = terrain.distances(&level.track);
            distances.start <= to && distances.end > from
        });
        prop_assert!(level.terrain_between(from, to).eq(scanned));
    }
}
