//! Tests of the meshes that a level's things are drawn with.

use glam::{Vec3, Vec3A, vec3};

use crate::sim::Input;
use crate::testing::{builtin_library, sim_for_level};
use crate::view::View;
use crate::view::scene::{MeshAnchor, MeshInstance, MeshSource};

/// Returns the meshes that are made from `model` at beat 3 of a level.
fn meshes_of(model: &str, level_body: &str) -> Vec<MeshInstance> {
    let mut sim = sim_for_level(&format!("name = 'Test'\nlength = 32\n{level_body}"));
    while sim.now().beat < 3.0 {
        sim.step(Input::default());
    }
    let library = builtin_library();
    let wanted = library.models.builtin_index(model);
    let view = View::frozen(library, sim.setup().level.clone(), sim.snapshot(), None);
    let mut meshes = view.scene(1.0, 1.0).meshes;
    meshes.retain(|instance| match instance.mesh {
        MeshSource::Model(model) | MeshSource::FittedModel { model, .. } => model == wanted,
        _ => false,
    });
    meshes
}

#[test]
fn an_obstacles_model_is_fitted_bent_and_mirrored_and_keeps_its_presets() {
    let table = "[[obstacle]]\nbeat = 5\nx = 4\nmodel = 'rock'\ndepth = 7\n";
    let meshes = meshes_of("rock", &format!("{table}repeat = {{ count = 2, mirror = true }}"));
    assert_eq!(meshes.len(), 2);
    for mesh in meshes {
        let expected_size = vec3(2.0, 10.0, 7.0);
        assert!(matches!(mesh.mesh, MeshSource::FittedModel { size, .. } if size == expected_size));
        assert_eq!((mesh.anchor, mesh.preset), (MeshAnchor::Bent, None));
        assert_eq!(mesh.transform.matrix3.determinant() < 0.0, mesh.transform.translation.x < 0.0);
    }
    // Writing the default preset counts as giving one.
    assert!(meshes_of("rock", &format!("{table}preset = 'panel'"))[0].preset.is_some());
}

#[test]
fn a_paths_angle_rolls_an_enemy_or_a_pickup() {
    for (table, model) in [("enemy", "drone"), ("pickup", "gem")] {
        let body = format!(
            "[[{table}]]\nbeat = 5\nkind = '{model}'\nx = 4\npath = [{{ beat = 0, angle = 90 }}]
             repeat = {{ count = 2, mirror = true }}"
        );
        let meshes = meshes_of(model, &body);
        assert_eq!(meshes.len(), 2);
        for mesh in meshes {
            let towards_middle = Vec3A::NEG_X * mesh.transform.translation.x.signum();
            assert!(mesh.transform.matrix3.y_axis.normalize().dot(towards_middle) > 0.99);
        }
    }
}

#[test]
fn scenery_is_drawn_in_its_pose_on_the_track_or_the_ground() {
    let table = "[[scenery]]\nbeat = 4\nmodel = 'rock'\nspin = 90\nslide = { x = 2 }\n";
    let mesh = meshes_of("rock", table)[0];
    assert_eq!(mesh.anchor, MeshAnchor::Track);
    assert!(mesh.transform.transform_point3(Vec3::X).abs_diff_eq(vec3(16.0, 0.0, -23.0), 1e-3));
    assert_eq!(meshes_of("rock", &format!("{table}grounded = true"))[0].anchor, MeshAnchor::Ground);
}
