//! Counts what is drawn, for `bench`.

use std::cell::Cell;

use macroquad::models::{Mesh, draw_mesh};

#[derive(Clone, Copy, Default)]
pub struct DrawCounts {
    /// The triangles that were handed to macroquad. It cuts short a draw call that is too large, so
    /// `bench` compares this with the number that it drew.
    pub queued_triangles: usize,
    /// The draw calls that went straight to the GPU, which macroquad knows nothing of.
    pub direct_calls: usize,
    /// The triangles in those calls.
    pub direct_triangles: usize,
}

thread_local! {
    static COUNTS: Cell<DrawCounts> = Cell::default();
}

/// Queues `mesh` with macroquad, and counts its triangles.
pub(super) fn draw_counted(mesh: &Mesh) {
    let mut counts = COUNTS.get();
    counts.queued_triangles += mesh.indices.len() / 3;
    COUNTS.set(counts);
    draw_mesh(mesh);
}

pub(super) fn count_direct_call(index_count: usize) {
    let mut counts = COUNTS.get();
    counts.direct_calls += 1;
    counts.direct_triangles += index_count / 3;
    COUNTS.set(counts);
}

/// Returns what has been drawn since the last call.
pub fn take_draw_counts() -> DrawCounts {
    COUNTS.take()
}
