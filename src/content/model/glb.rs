//! Reads a model in binary glTF 2.0: the triangles of its scene, where its nodes put them.
//!
//! The `gltf` crate's own readers panic on some damaged files. So only its types for the JSON are
//! used, and every index and offset is checked here.

use glam::{Mat4, Quat, Vec3};
use gltf_json::accessor::{ComponentType, GenericComponentType, Type};
use gltf_json::mesh::{Mode, Primitive, Semantic};
use gltf_json::validation::Checked::Valid;
use gltf_json::{Accessor, Index, Node, Root};

use super::import::{ImportedMesh, MAX_TRIANGLES, Material};

const SIGNATURE: &[u8] = b"glTF";
const VERSION: u32 = 2;
const HEADER_BYTES: usize = 12;
const DAMAGED: &str = "it is damaged or cut short";

impl ImportedMesh {
    pub fn from_glb(file: &[u8]) -> Result<Self, String> {
        let document = Document::read(file)?;
        let root = &document.root;
        let mut mesh = Self::default();
        mesh.materials = root.materials.iter().map(Material::from).collect();

        let scene = root.scene.and_then(|index| root.get(index)).or(root.scenes.first());
        let mut unvisited = Vec::new();
        unvisited.extend(scene.iter().flat_map(|it| &it.nodes).map(|it| (*it, Mat4::IDENTITY)));
        let mut is_visited = vec![false; root.nodes.len()];
        let mut primitive_count = 0;
        while let Some((index, parent_transform)) = unvisited.pop() {
            let node = root.get(index).ok_or(DAMAGED)?;
            // The nodes must form trees. A cycle would never end.
            if std::mem::replace(&mut is_visited[index.value()], true) {
                return Err(DAMAGED.to_owned());
            }
            let transform = parent_transform * local_transform(node);
            unvisited.extend(node.children.iter().flatten().map(|child| (*child, transform)));

            let Some(mesh_index) = node.mesh else { continue };
            for primitive in &root.get(mesh_index).ok_or(DAMAGED)?.primitives {
                // Empty primitives add no triangles, so they need a limit of their own.
                primitive_count += 1;
                if primitive_count > MAX_TRIANGLES {
                    mesh.check_room_for(primitive_count)?;
                }
                document.add_primitive(primitive, transform, &mut mesh)?;
            }
        }
        Ok(mesh)
    }
}

struct Document<'a> {
    root: Root,
    /// The file's one binary buffer.
    buffer: &'a [u8],
}

impl<'a> Document<'a> {
    fn read(file: &'a [u8]) -> Result<Self, String> {
        if !file.starts_with(SIGNATURE) {
            return Err("it is not binary glTF; export it with the format glTF Binary".to_owned());
        }
        if read_u32(file, SIGNATURE.len()).ok_or(DAMAGED)? != VERSION {
            return Err(format!("it is not version {VERSION} of glTF"));
        }
        let (json, rest) = file.get(HEADER_BYTES..).and_then(split_chunk).ok_or(DAMAGED)?;
        let root: Root = serde_json::from_slice(json).map_err(|_| DAMAGED)?;
        let is_compression = |name: &String| {
            ["draco", "meshopt", "quantization"].iter().any(|word| name.contains(word))
        };
        if root.extensions_required.iter().any(is_compression) {
            return Err("it is compressed; export it with Compression turned off".to_owned());
        }
        Ok(Self { root, buffer: split_chunk(rest).map_or(&[], |(buffer, _)| buffer) })
    }

    fn add_primitive(
        &self,
        primitive: &Primitive,
        transform: Mat4,
        mesh: &mut ImportedMesh,
    ) -> Result<(), String> {
        let Some(&positions) = primitive.attributes.get(&Valid(Semantic::Positions)) else {
            return Ok(());
        };
        let positions = self.elements(positions, Type::Vec3).ok_or(DAMAGED)?;
        let indices =
            primitive.indices.map(|index| self.elements(index, Type::Scalar).ok_or(DAMAGED));
        let indices = indices.transpose()?;
        let corner_count = indices.as_ref().unwrap_or(&positions).count;

        let (triangle_count, corners_of): (usize, fn(usize) -> [usize; 3]) = match primitive.mode {
            Valid(Mode::Triangles) => (corner_count / 3, |n| [3 * n, 3 * n + 1, 3 * n + 2]),
            Valid(Mode::TriangleStrip) => {
                (corner_count.saturating_sub(2), |n| [n, n + 1 + n % 2, n + 2 - n % 2])
            }
            Valid(Mode::TriangleFan) => (corner_count.saturating_sub(2), |n| [0, n + 1, n + 2]),
            // Points and lines have no surface to draw.
            _ => return Ok(()),
        };
        mesh.check_room_for(triangle_count)?;

        let point = |corner: usize| {
            let index = indices.as_ref().map_or(Some(corner), |indices| indices.index(corner))?;
            Some(transform.transform_point3(positions.point(index)?))
        };
        for triangle in 0..triangle_count {
            let [Some(a), Some(b), Some(c)] = corners_of(triangle).map(point) else {
                return Err(DAMAGED.to_owned());
            };
            // A mirror image is inside out until its corners are taken the other way round.
            let corners = if transform.determinant() < 0.0 { [a, c, b] } else { [a, b, c] };
            mesh.add(corners, primitive.material.map(|index| index.value()))?;
        }
        Ok(())
    }

    fn elements(&self, index: Index<Accessor>, expected_type: Type) -> Option<Elements<'a>> {
        let accessor = self.root.get(index).filter(|it| it.type_ == Valid(expected_type))?;
        let Valid(GenericComponentType(component)) = accessor.component_type else { return None };
        let view = self.root.get(accessor.buffer_view?)?;
        let size = component.size() * expected_type.multiplicity();
        let offset = |offset: Option<gltf_json::validation::USize64>| {
            usize::try_from(offset.map_or(0, |it| it.0)).ok()
        };
        let bytes = self.buffer.get(offset(view.byte_offset)?..)?;
        Some(Elements {
            bytes: bytes.get(offset(accessor.byte_offset)?..)?,
            count: usize::try_from(accessor.count.0).ok()?,
            stride: view.byte_stride.map_or(size, |stride| stride.0),
            size,
            component,
        })
    }
}

/// An array of points or of indices in the buffer.
struct Elements<'a> {
    bytes: &'a [u8],
    count: usize,
    /// The bytes from the start of one element to the start of the next.
    stride: usize,
    size: usize,
    component: ComponentType,
}

impl Elements<'_> {
    fn bytes_of(&self, element: usize) -> Option<&[u8]> {
        let start = element.checked_mul(self.stride).filter(|_| element < self.count)?;
        self.bytes.get(start..)?.get(..self.size)
    }

    fn index(&self, element: usize) -> Option<usize> {
        let high_first = self.bytes_of(element)?.iter().rev();
        Some(high_first.fold(0, |number, byte| number << u8::BITS | usize::from(*byte)))
    }

    fn point(&self, element: usize) -> Option<Vec3> {
        let bytes = self.bytes_of(element).filter(|_| self.component == ComponentType::F32)?;
        let &[x, y, z] = bytes.as_chunks().0 else { return None };
        Some([x, y, z].map(f32::from_le_bytes).into())
    }
}

impl From<&gltf_json::Material> for Material {
    fn from(material: &gltf_json::Material) -> Self {
        let surface = &material.pbr_metallic_roughness;
        let color = Vec3::from_slice(&surface.base_color_factor.0);
        Self {
            name: material.name.clone().unwrap_or_default(),
            // With a texture the colour is only a factor, and is usually white.
            color: surface.base_color_texture.is_none().then_some(color),
            emission: material.emissive_factor.0.into(),
        }
    }
}

fn local_transform(node: &Node) -> Mat4 {
    if let Some(matrix) = &node.matrix {
        return Mat4::from_cols_array(matrix);
    }
    Mat4::from_scale_rotation_translation(
        node.scale.map_or(Vec3::ONE, Vec3::from),
        node.rotation.map_or(Quat::IDENTITY, |rotation| Quat::from_array(rotation.0)),
        node.translation.unwrap_or_default().into(),
    )
}

/// Returns the data of the chunk that `bytes` start with, and what follows it. A chunk's header is
/// its length and its type.
fn split_chunk(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    bytes.get(2 * size_of::<u32>()..)?.split_at_checked(read_u32(bytes, 0)? as usize)
}

fn read_u32(bytes: &[u8], offset: usize) -> Option<u32> {
    Some(u32::from_le_bytes(*bytes.get(offset..)?.first_chunk()?))
}
