//! Checks the stall finder on small traces. Their calls leave out arguments that it never reads.

use super::stalls::StallKind::{BufferRewrite, Wait};
use super::stalls::{StallKind, find_stalls};
use super::trace::parse_dump;

/// Every trace starts with these calls, which put vertices in buffer 1 and indices in buffer 2.
const SET_UP: [&str; 4] = [
    BIND_BUFFER_1,
    POINT_ATTRIBUTE,
    "glEnableVertexAttribArray(index = 0)",
    "glBindBuffer(target = GL_ELEMENT_ARRAY_BUFFER, buffer = 2)",
];

const BIND_BUFFER_1: &str = "glBindBuffer(target = GL_ARRAY_BUFFER, buffer = 1)";
const BIND_BUFFER_3: &str = "glBindBuffer(target = GL_ARRAY_BUFFER, buffer = 3)";
const POINT_ATTRIBUTE: &str = "glVertexAttribPointer(index = 0, size = 3, pointer = NULL)";
const WRITE_VERTICES: &str = "glBufferSubData(target = GL_ARRAY_BUFFER, data = blob(48))";
const WRITE_INDICES: &str = "glBufferSubData(target = GL_ELEMENT_ARRAY_BUFFER, data = blob(6))";
const ORPHAN_VERTICES: &str = "glBufferData(target = GL_ARRAY_BUFFER, size = 48, data = NULL)";
const DRAW: &str = "glDrawElementsInstanced(mode = GL_TRIANGLES, count = 3)";
const END_FRAME: &str = "glXSwapBuffers(dpy = 0x1, drawable = 2)";

/// The dump of [`SET_UP`] followed by `calls`.
fn dump_of(calls: &[&str]) -> String {
    let calls = SET_UP.iter().chain(calls);
    calls.enumerate().map(|(number, call)| format!("{number} {call}\n")).collect()
}

fn stalls_in(calls: &[&str]) -> Vec<StallKind> {
    find_stalls(&parse_dump(&dump_of(calls))).iter().map(|stall| stall.kind).collect()
}

#[test]
fn reading_back_and_waiting_are_stalls() {
    for call in [
        "glReadPixels(x = 0, y = 0, pixels = 0x1)",
        "glGetTexImage(target = GL_TEXTURE_2D)",
        "glGetBufferSubDataARB(target = GL_ARRAY_BUFFER)",
        "glFinish()",
        "glClientWaitSync(sync = 0x1, timeout = 100) = GL_CONDITION_SATISFIED",
        "glMapBuffer(target = GL_PIXEL_PACK_BUFFER, access = GL_READ_ONLY) = 0x1",
        "glMapBufferRange(target = GL_ARRAY_BUFFER, access = GL_MAP_READ_BIT) = 0x1",
    ] {
        assert_eq!(stalls_in(&[call]), [Wait], "{call}");
    }
    assert_eq!(stalls_in(&["glFlush()", "glReadBuffer(mode = GL_BACK)"]), []);
}

#[test]
fn a_buffer_may_be_written_before_a_draw_but_not_after_it() {
    assert_eq!(stalls_in(&[WRITE_VERTICES, WRITE_VERTICES, WRITE_INDICES, DRAW, DRAW]), []);
    assert_eq!(stalls_in(&[DRAW, WRITE_VERTICES]), [BufferRewrite]);
    assert_eq!(stalls_in(&[DRAW, WRITE_INDICES]), [BufferRewrite]);
}

#[test]
fn a_buffer_may_be_written_again_in_the_next_frame() {
    assert_eq!(stalls_in(&[DRAW, END_FRAME, WRITE_VERTICES]), []);
    assert_eq!(stalls_in(&[DRAW, END_FRAME, DRAW, WRITE_VERTICES]), [BufferRewrite]);
}

#[test]
fn orphaning_frees_one_buffer_until_its_next_draw() {
    assert_eq!(stalls_in(&[DRAW, ORPHAN_VERTICES, WRITE_VERTICES]), []);
    assert_eq!(stalls_in(&[DRAW, ORPHAN_VERTICES, WRITE_INDICES]), [BufferRewrite]);
    assert_eq!(stalls_in(&[DRAW, ORPHAN_VERTICES, DRAW, WRITE_VERTICES]), [BufferRewrite]);
}

#[test]
fn a_draw_reads_the_buffer_that_its_attributes_point_at() {
    assert_eq!(stalls_in(&[BIND_BUFFER_3, DRAW, WRITE_VERTICES]), []);
    assert_eq!(stalls_in(&[BIND_BUFFER_3, DRAW, BIND_BUFFER_1, WRITE_VERTICES]), [BufferRewrite]);
    assert_eq!(stalls_in(&[BIND_BUFFER_3, POINT_ATTRIBUTE, DRAW, WRITE_VERTICES]), [BufferRewrite]);
}

#[test]
fn a_draw_does_not_read_disabled_attributes_or_unused_indices() {
    assert_eq!(stalls_in(&["glDisableVertexAttribArray(index = 0)", DRAW, WRITE_VERTICES]), []);
    assert_eq!(stalls_in(&["glDrawArrays(mode = GL_TRIANGLES)", WRITE_INDICES]), []);
}

#[test]
fn each_vertex_array_has_its_own_bindings() {
    let [bind_first, bind_second] =
        ["glBindVertexArray(array = 0)", "glBindVertexArray(array = 1)"];
    assert_eq!(stalls_in(&[bind_second, DRAW, bind_first, WRITE_VERTICES, WRITE_INDICES]), []);
    assert_eq!(stalls_in(&[bind_second, bind_first, DRAW, WRITE_INDICES]), [BufferRewrite]);
}

#[test]
fn mapping_a_buffer_for_writing_is_a_write_unless_it_discards_the_buffer() {
    let map = |access: &str| {
        format!("glMapBufferRange(target = GL_ARRAY_BUFFER, access = {access}) = 0x1")
    };
    assert_eq!(stalls_in(&[DRAW, &map("GL_MAP_WRITE_BIT")]), [BufferRewrite]);
    assert_eq!(stalls_in(&[DRAW, &map("GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT")]), []);
}

#[test]
fn a_stall_names_its_frame_and_its_call() {
    let dump = format!("// A comment\n\n{}", dump_of(&[END_FRAME, END_FRAME, "glFinish()"]));
    let stalls = find_stalls(&parse_dump(&dump));
    assert_eq!(stalls[0].to_string(), "frame 2 waits for the GPU, in call 6 glFinish()");
}
