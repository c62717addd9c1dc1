//! Reads a model in Wavefront's OBJ format.

use std::cell::{Cell, RefCell};
use std::io::{self, BufRead, Read};
use std::path::Path;

use glam::Vec3;

use super::import::{ImportedMesh, Material, check_point};

/// The name of a library of materials that is in no file. See [`ImportedMesh::from_obj`].
const NAMES_LIBRARY: &str = "?";
/// A file that names a library over and over could otherwise have it parsed each time.
const MAX_LIBRARIES: usize = 8;

impl ImportedMesh {
    /// `read_library` returns the text of an MTL file that the model names, if there is one. An
    /// error comes with the offset in `text` of its line, if it is on one.
    pub fn from_obj(
        text: &str,
        read_library: impl FnMut(&str) -> Option<String>,
    ) -> Result<Self, (String, Option<usize>)> {
        // tobj drops the name of a material that no library defines. The name alone can choose a
        // shade, so a first library is made up, which has every name and nothing else.
        let names = text.lines().filter_map(|line| line.strip_prefix("usemtl "));
        let names = std::collections::BTreeSet::from_iter(names);
        let names_library = String::from_iter(names.iter().map(|name| format!("newmtl {name}\n")));
        let first_line = format!("mtllib {NAMES_LIBRARY}\n");

        let read_library = RefCell::new(read_library);
        let library_count = Cell::new(0);
        let load_library = |path: &Path| {
            library_count.set(library_count.get() + 1);
            let library = match library_count.get() {
                1 => Some(names_library.clone()),
                ..=MAX_LIBRARIES => read_library.borrow_mut()(&path.to_string_lossy()),
                _ => None,
            };
            tobj::load_mtl_buf(&mut library.unwrap_or_default().as_bytes())
        };

        let options =
            tobj::LoadOptions { ignore_points: true, ignore_lines: true, ..Default::default() };
        let mut reader = first_line.as_bytes().chain(io::Cursor::new(text));
        let (objects, materials) = tobj::load_obj_buf(&mut reader, &options, load_library)
            .map_err(|error| describe(error, text, &mut reader))?;

        let mut mesh = Self::default();
        mesh.materials = materials.unwrap_or_default().into_iter().map(Material::from).collect();
        for object in objects {
            mesh.add_object(&object.mesh).map_err(|reason| (reason, None))?;
        }
        Ok(mesh)
    }

    fn add_object(&mut self, object: &tobj::Mesh) -> Result<(), String> {
        let (points, _) = object.positions.as_chunks::<3>();
        let mut indices = object.indices.iter();
        // tobj lists no sizes if every face is a triangle.
        let sizes = object.face_arities.iter().copied().chain(std::iter::repeat(3));
        for size in sizes {
            let corners = indices.by_ref().take(size as usize);
            let corners =
                Vec::from_iter(corners.filter_map(|it| points.get(*it as usize)).copied());
            if corners.is_empty() {
                break;
            }
            self.check_room_for(corners.len().saturating_sub(2))?;
            corners.iter().try_for_each(|corner| check_point((*corner).into()))?;
            for triangle in triangulate(&corners) {
                self.add(triangle, object.material_id)?;
            }
        }
        Ok(())
    }
}

impl From<tobj::Material> for Material {
    fn from(material: tobj::Material) -> Self {
        Self {
            name: material.name,
            color: material.diffuse.map(Vec3::from),
            emission: material.emissive.unwrap_or_default().into(),
        }
    }
}

/// Words an error. tobj stops just after the line that it cannot read, which shows where that is.
fn describe(
    error: tobj::LoadError,
    text: &str,
    reader: &mut impl BufRead,
) -> (String, Option<usize>) {
    use tobj::LoadError::*;
    let is_bad_index =
        matches!(error, FaceVertexOutOfBounds | FaceTexCoordOutOfBounds | FaceNormalOutOfBounds);
    if is_bad_index {
        return ("it has a face with a corner that it does not list".to_owned(), None);
    }
    let read_bytes = text.len().saturating_sub(reader.fill_buf().map_or(0, <[u8]>::len));
    let line_start = text[..read_bytes].trim_end().rfind('\n').map_or(0, |index| index + 1);
    (format!("this line is not valid in an OBJ file ({error})"), Some(line_start))
}

/// Cuts a face, which may be concave, into triangles that face the same way as it does.
fn triangulate(corners: &[[f32; 3]]) -> Vec<[Vec3; 3]> {
    if let &[a, b, c] = corners {
        return vec![[a, b, c].map(Vec3::from)];
    }
    let precise = Vec::from_iter(corners.iter().map(|corner| corner.map(f64::from)));
    let mut flat = Vec::new();
    if !earcut::utils3d::project3d_to_2d(&precise, precise.len(), &mut flat) {
        return Vec::new();
    }
    let mut indices: Vec<usize> = Vec::new();
    earcut::Earcut::new().earcut(flat, &[], &mut indices);

    let in_file_order = |triangle: &[usize; 3]| {
        // Any three corners of a simple polygon that make one of its triangles turn its way.
        let mut triangle = *triangle;
        triangle.sort_unstable();
        triangle.map(|index| Vec3::from(corners[index]))
    };
    indices.as_chunks::<3>().0.iter().map(in_file_order).collect()
}
