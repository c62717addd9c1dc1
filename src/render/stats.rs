//! Counts the triangles and draw calls that the renderer makes, for the `bench` command to report.

use std::cell::Cell;

use macroquad::models::{Mesh, draw_mesh};

/// Running totals, which [`take_draw_counts`] resets.
#[derive(Clone, Copy, Default)]
pub struct DrawCounts {
    /// The triangles that were handed to macroquad. It cuts short a draw call that is too large, so
    /// `bench` checks this against the number that macroquad really drew.
    pub queued_triangles: usize,
    /// The draw calls that went straight to the GPU, which macroquad knows nothing of.
    pub direct_calls: usize,
    /// The triangles in those direct draw calls.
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

/// Counts a draw call of `index_count` indices that bypassed macroquad.
pub(super) fn count_direct_call(index_count: usize) {
    let mut counts = COUNTS.get();
    counts.direct_calls += 1;
    counts.direct_triangles += index_count / 3;
    COUNTS.set(counts);
}

/// Returns the counts since the last call, and starts them again from zero.
pub fn take_draw_counts() -> DrawCounts {
    COUNTS.take()
}
