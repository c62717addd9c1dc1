//! Counts what is handed to macroquad, which cuts a draw short when it is too large. `bench` compares
//! this count with what was drawn.

use std::cell::Cell;

use macroquad::models::{Mesh, draw_mesh};

thread_local! {
    static TRIANGLES: Cell<usize> = const { Cell::new(0) };
}

pub(super) fn draw_counted(mesh: &Mesh) {
    TRIANGLES.set(TRIANGLES.get() + mesh.indices.len() / 3);
    draw_mesh(mesh);
}

/// The triangles sent since this was last asked.
pub fn take_triangle_count() -> usize {
    TRIANGLES.take()
}
