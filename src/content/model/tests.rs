use std::sync::Arc;

use glam::{Vec3, vec3};

use super::*;
use crate::testing::{builtin_library, load_level_with_files};

// Blender exported one scene as both: a dark cube of side 2 on the ground, and above it a mirrored
// cube that gives off light.
const GLB: &[u8] = include_bytes!("../../../tests/samples/models/blender.glb");
const OBJ: &str = include_str!("../../../tests/samples/models/blender.obj");
const MTL: &str = include_str!("../../../tests/samples/models/blender.mtl");

const SQUARE: &str = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n";

/// Loads the first of `files` as the model of a level's scenery.
fn load(files: &[(&str, &[u8])]) -> Result<Arc<Model>, String> {
    let name = files[0].0;
    let text = format!(
        "name = 'M'\nlength = 8\nscenery = [{{ beat = 2, x = 30, model = '{name}' }}]\n\
         [preset.lava]\n"
    );
    let (level, _) = load_level_with_files(&text, files).map_err(|it| it.to_string())?;
    Ok(level.models[name].clone())
}

fn load_obj(text: &str) -> Result<Arc<Model>, String> {
    load(&[("m.obj", text.as_bytes())])
}

fn blender_models() -> [Arc<Model>; 2] {
    let obj = [("blender.obj", OBJ.as_bytes()), ("blender.mtl", MTL.as_bytes())];
    [load(&[("blender.glb", GLB)]).unwrap(), load(&obj).unwrap()]
}

#[test]
fn blenders_two_formats_give_one_model() {
    let [glb, obj] = blender_models();
    assert!(glb.bounds[0].abs_diff_eq(obj.bounds[0], 1e-4), "{glb:?}");
    assert!(glb.bounds[1].abs_diff_eq(obj.bounds[1], 1e-4));
    // Blender's z is the game's y.
    assert!(glb.bounds[0].y.abs() < 1e-4);
    for model in [glb, obj] {
        let mut shades = Vec::from_iter(model.parts.iter().map(|part| part.shade as u8));
        shades.sort_unstable();
        assert_eq!(shades, [PaletteShade::Dark as u8, PaletteShade::Glow as u8]);
    }
}

#[test]
fn a_cube_has_six_faces_that_point_outwards_even_if_it_is_mirrored() {
    for model in blender_models() {
        for part in &model.parts {
            assert_eq!((part.points.len(), part.faces.len()), (8, 6));
            let center = part.points.iter().sum::<Vec3>() / 8.0;
            for face in &part.faces {
                assert!(face.normal.dot(part.points[face.corners[0]] - center) > 0.0);
                assert_eq!(face.creases, [true; 4]);
            }
        }
    }
}

#[test]
fn the_words_of_a_materials_name_choose_its_shade_and_preset() {
    let model = load_obj(&format!("{SQUARE}usemtl Wing_Trim.001 Lava\nf 1 2 3 4")).unwrap();
    assert_eq!(model.parts[0].shade, PaletteShade::Trim);
    assert_eq!(model.parts[0].preset, builtin_library().presets.len());

    // "Lightning" is not the word "light".
    let model = load_obj(&format!("{SQUARE}usemtl Lightning\nf 1 2 3 4")).unwrap();
    assert_eq!(model.parts[0].shade, PaletteShade::Body);
}

#[test]
fn a_sheet_can_be_seen_from_both_sides() {
    let model = load_obj(&format!("{SQUARE}f 1 2 3 4")).unwrap();
    let normals = Vec::from_iter(model.parts[0].faces.iter().map(|face| face.normal));
    assert_eq!(normals, [Vec3::Z, -Vec3::Z]);
}

#[test]
fn a_concave_face_keeps_its_notch() {
    let ell = "v 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nv 2 0 0\nf 1 2 3 4 5 6";
    let model = load_obj(ell).unwrap();
    let part = &model.parts[0];
    let area = |face: &ModelFace| {
        let corner = |index: usize| part.points[face.corners[index % face.corners.len()]];
        (0..face.corners.len()).map(|it| corner(it).cross(corner(it + 1)).z / 2.0).sum::<f32>()
    };
    let front = part.faces.iter().filter(|face| face.normal.z > 0.0);
    assert_eq!(front.map(area).sum::<f32>(), 3.0);
}

#[test]
fn an_obj_file_from_a_windows_editor_is_the_same_model() {
    let clean = format!("{SQUARE}usemtl glow\nf 1 2 3 4\n");
    let saved = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    assert_eq!(load_obj(&saved).unwrap(), load_obj(&clean).unwrap());
}

#[test]
fn a_craft_is_fitted_to_its_radius_whatever_its_size_and_origin() {
    let fitted = |scale: f32, offset: f32| {
        let points = [vec3(0.0, 0.0, 0.0), vec3(2.0, 0.0, 0.0), vec3(0.0, 2.0, 1.0)];
        let lines = points
            .map(|it| it * scale + offset)
            .map(|it| format!("v {} {} {}\n", it.x, it.y, it.z));
        load_obj(&(lines.concat() + "f 1 2 3")).unwrap().fitted_as_craft().bounds
    };
    let (small, large) = (fitted(0.01, 0.0), fitted(500.0, 70.0));
    assert!(small[0].abs_diff_eq(large[0], 1e-4) && small[1].abs_diff_eq(large[1], 1e-4));
    assert!((large[1].length() - CRAFT_REACH).abs() < 1e-4);
}

#[test]
fn the_games_own_format_is_read_from_a_levels_folder() {
    let text = b"[[part]]\npoints = [[1, 0, 0], [2, 0, 0], [1, 1, 0], [1, 0, 1]]\nmirror = true";
    let model = load(&[("m.toml", text)]).unwrap();
    assert_eq!(model.bounds, [vec3(-2.0, 0.0, 0.0), vec3(2.0, 1.0, 1.0)]);
}

#[test]
fn a_bad_model_is_refused_with_its_cause() {
    let too_many = format!("{SQUARE}{}", "f 1 2 3\n".repeat(10_001));
    let too_far = "v 0 0 0\nv 1 0 0\nv 0 1e30 0\nf 1 2 3";
    let copies = "[[part]]\npoints = [[1, 0, 0]]\naround_y = 16\naround_z = 16\nmirror = true";
    let cases: [(&str, &[u8], &str); 9] = [
        ("m.obj", b"v 0 0 0\nv 1 0 0\nv 0 one 0\nf 1 2 3", "m.obj:3:"),
        ("m.obj", b"v 0 0 0\nf 1 2 3", "a corner that it does not list"),
        ("m.obj", SQUARE.as_bytes(), "no faces"),
        ("m.obj", too_many.as_bytes(), "10,000 triangles"),
        ("m.obj", too_far.as_bytes(), "100,000 units"),
        ("m.glb", b"{ \"asset\": {} }", "glTF Binary"),
        ("m.glb", &GLB[..GLB.len() - 100], "cut short"),
        ("m.toml", copies.as_bytes(), "256 parts"),
        ("m.fbx", b"", ".obj or .glb or .toml"),
    ];
    for (name, bytes, expected) in cases {
        let error = load(&[(name, bytes)]).unwrap_err();
        assert!(error.contains(expected), "{expected}: {error}");
    }
}

#[test]
fn a_file_that_is_named_without_its_extension_is_pointed_out() {
    let text = "name = 'M'\nlength = 8\nscenery = [{ beat = 2, model = 'fin' }]";
    let report = load_level_with_files(text, &[("fin.glb", GLB)]).map(drop).unwrap_err();
    assert!(report.to_string().contains("did you mean `fin.glb`?"), "{report}");
}
