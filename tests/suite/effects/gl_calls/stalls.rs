//! Finds the calls in a trace that make the CPU wait for the GPU.
//!
//! Some calls wait by their nature. A write to a buffer also waits on many drivers, if a draw that
//! reads the buffer may not have finished. Calling `glBufferData` first avoids that, because it
//! "orphans" the buffer: the draw keeps the old storage, and the write goes to new storage.

use std::collections::{HashMap, HashSet};
use std::fmt;

use super::trace::GlCall;

/// Functions that cannot return until the GPU has caught up.
const WAITING_FUNCTIONS: [&str; 9] = [
    "glReadPixels",
    "glReadnPixels",
    "glGetTexImage",
    "glGetTextureImage",
    "glGetCompressedTexImage",
    "glGetBufferSubData",
    "glFinish",
    "glClientWaitSync",
    "glXWaitGL",
];

const VERTEX_TARGET: &str = "GL_ARRAY_BUFFER";
const ELEMENT_TARGET: &str = "GL_ELEMENT_ARRAY_BUFFER";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StallKind {
    /// The call reads something back from the GPU, or waits for it outright.
    Wait,
    /// The call writes to a buffer that an earlier draw in the same frame used.
    BufferRewrite,
}

pub struct Stall<'a> {
    pub kind: StallKind,
    /// The frame that the call is in, counting from 0.
    pub frame: usize,
    call: GlCall<'a>,
}

impl fmt::Display for Stall<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let problem = match self.kind {
            StallKind::Wait => "waits for the GPU",
            StallKind::BufferRewrite => "rewrites a buffer that it has drawn from",
        };
        write!(formatter, "frame {} {problem}, in call {}", self.frame, self.call.line)
    }
}

pub fn find_stalls<'a>(calls: &[GlCall<'a>]) -> Vec<Stall<'a>> {
    let mut state = GlState::default();
    let mut frame = 0;
    let mut stalls = Vec::new();
    for &call in calls {
        if let Some(kind) = state.stall_caused_by(call) {
            stalls.push(Stall { kind, frame, call });
        }
        state.apply(call);
        if call.ends_frame() {
            frame += 1;
        }
    }
    stalls
}

/// OpenGL's number for a buffer.
type BufferId = u32;

/// The bindings that OpenGL keeps in a vertex array object.
#[derive(Default)]
struct VertexArray {
    element_buffer: Option<BufferId>,
    /// The buffer that each attribute reads, by the attribute's index. It is the one that was bound
    /// when the attribute's pointer was set, and not the one that is bound at the draw.
    attribute_buffers: HashMap<u32, BufferId>,
    enabled_attributes: HashSet<u32>,
}

/// As much of OpenGL's state as decides which buffers a draw reads.
#[derive(Default)]
struct GlState<'a> {
    /// The buffer that is bound to each target, except the element buffer.
    bound_buffers: HashMap<&'a str, BufferId>,
    vertex_arrays: HashMap<u32, VertexArray>,
    bound_vertex_array: u32,
    /// The buffers that this frame has drawn from, and has not orphaned since.
    buffers_in_use: HashSet<BufferId>,
}

impl<'a> GlState<'a> {
    fn stall_caused_by(&self, call: GlCall<'a>) -> Option<StallKind> {
        let is_mapping = matches!(call.function, "glMapBuffer" | "glMapBufferRange");
        let maps_with = |flag: &str| is_mapping && call.argument("access").contains(flag);
        if WAITING_FUNCTIONS.contains(&call.function) || maps_with("READ") {
            return Some(StallKind::Wait);
        }

        let is_write = call.function == "glBufferSubData"
            || (maps_with("WRITE") && !maps_with("INVALIDATE_BUFFER"));
        if !is_write {
            return None;
        }
        let buffer = self.bound_buffer(call.argument("target"))?;
        self.buffers_in_use.contains(&buffer).then_some(StallKind::BufferRewrite)
    }

    fn apply(&mut self, call: GlCall<'a>) {
        match call.function {
            "glBindBuffer" => {
                let buffer = call.number_argument("buffer");
                match call.argument("target") {
                    ELEMENT_TARGET => self.vertex_array_mut().element_buffer = Some(buffer),
                    target => {
                        self.bound_buffers.insert(target, buffer);
                    }
                }
            }
            "glBindVertexArray" => self.bound_vertex_array = call.number_argument("array"),
            "glVertexAttribPointer" | "glVertexAttribIPointer" => {
                if let Some(buffer) = self.bound_buffer(VERTEX_TARGET) {
                    let index = call.number_argument("index");
                    self.vertex_array_mut().attribute_buffers.insert(index, buffer);
                }
            }
            "glEnableVertexAttribArray" => {
                self.vertex_array_mut().enabled_attributes.insert(call.number_argument("index"));
            }
            "glDisableVertexAttribArray" => {
                self.vertex_array_mut().enabled_attributes.remove(&call.number_argument("index"));
            }
            "glBufferData" => {
                if let Some(orphaned) = self.bound_buffer(call.argument("target")) {
                    self.buffers_in_use.remove(&orphaned);
                }
            }
            _ if call.is_draw() => self.record_draw(call),
            _ if call.ends_frame() => self.buffers_in_use.clear(),
            _ => {}
        }
    }

    fn record_draw(&mut self, draw: GlCall<'a>) {
        let Some(vertex_array) = self.vertex_arrays.get(&self.bound_vertex_array) else { return };
        for index in &vertex_array.enabled_attributes {
            self.buffers_in_use.extend(vertex_array.attribute_buffers.get(index));
        }
        if draw.is_indexed_draw() {
            self.buffers_in_use.extend(vertex_array.element_buffer);
        }
    }

    fn bound_buffer(&self, target: &str) -> Option<BufferId> {
        match target {
            ELEMENT_TARGET => self.vertex_arrays.get(&self.bound_vertex_array)?.element_buffer,
            _ => self.bound_buffers.get(target).copied(),
        }
    }

    fn vertex_array_mut(&mut self) -> &mut VertexArray {
        self.vertex_arrays.entry(self.bound_vertex_array).or_default()
    }
}
