//! Counts what a frame asks of the GPU. Unlike a time, these figures are the same on any driver, so
//! they say something of the cost on a machine that is not at hand.

use std::ffi::{CString, c_char};
use std::sync::atomic::{AtomicUsize, Ordering};

use macroquad::miniquad::gl;
use serde::Serialize;

/// The kind of query that counts the fragments that pass the depth test and are not discarded.
const GL_SAMPLES_PASSED: u32 = 0x8914;
const BYTES_PER_FLOAT: u32 = 4;
/// The only texture that is written in flight, the palettes, has this many bytes to a texel.
const BYTES_PER_TEXEL: u32 = 4;

type GlFunction = unsafe extern "C" fn();
type GetProcAddress = unsafe extern "C" fn(*const c_char) -> Option<GlFunction>;

static CALLS: AtomicUsize = AtomicUsize::new(0);
static BYTES: AtomicUsize = AtomicUsize::new(0);

/// `--json` prints these fields.
#[derive(Clone, Copy, Serialize)]
pub struct GlWork {
    /// A pixel counts once for each time that it is drawn to, in any target.
    pub pixels_shaded: u64,
    /// The bytes of vertices, indices, textures and uniforms that are sent.
    pub bytes_uploaded: usize,
    pub gl_calls: usize,
}

/// Defines `counting_version`, which returns a stand-in for one of the listed OpenGL functions.
/// The stand-in counts the call and the bytes after any `=>`, and then calls the real function.
macro_rules! counted_functions {
    ($($name:ident($($argument:ident: $type:ty),*) $(=> $bytes:expr)?;)*) => {
        fn counting_version(name: &str, real: GlFunction) -> Option<GlFunction> {
            $(if name == stringify!($name) {
                type Function = unsafe extern "C" fn($($type),*);
                static REAL: std::sync::OnceLock<Function> = std::sync::OnceLock::new();
                unsafe extern "C" fn counting($($argument: $type),*) {
                    CALLS.fetch_add(1, Ordering::Relaxed);
                    $(BYTES.fetch_add($bytes as usize, Ordering::Relaxed);)?
                    if let Some(real) = REAL.get() {
                        // SAFETY: miniquad has passed arguments that are valid for this function.
                        unsafe { real($($argument),*) };
                    }
                }
                // SAFETY: the list gives each function's parameters, as gl.h has them.
                unsafe {
                    REAL.get_or_init(|| std::mem::transmute::<GlFunction, Function>(real));
                    return Some(std::mem::transmute::<Function, GlFunction>(counting));
                }
            })*
            None
        }
    };
}

// These are all the functions that miniquad draws with. A test checks that with apitrace.
counted_functions! {
    glActiveTexture(unit: u32);
    glBindBuffer(target: u32, buffer: u32);
    glBindFramebuffer(target: u32, framebuffer: u32);
    glBindTexture(target: u32, texture: u32);
    glBlendEquationSeparate(color: u32, alpha: u32);
    glBlendFunc(source: u32, target: u32);
    glBlendFuncSeparate(source: u32, target: u32, source_alpha: u32, target_alpha: u32);
    glBufferSubData(target: u32, offset: isize, size: isize, data: *const u8) => size;
    glClear(mask: u32);
    glClearColor(red: f32, green: f32, blue: f32, alpha: f32);
    glClearDepthf(depth: f32);
    glColorMask(red: u8, green: u8, blue: u8, alpha: u8);
    glCullFace(face: u32);
    glDepthFunc(comparison: u32);
    glDisable(capability: u32);
    glDisableVertexAttribArray(index: u32);
    glDrawElementsInstanced(mode: u32, count: u32, kind: u32, first: *const u8, instances: u32);
    glEnable(capability: u32);
    glEnableVertexAttribArray(index: u32);
    glFrontFace(winding: u32);
    glPixelStorei(name: u32, value: i32);
    glScissor(left: i32, bottom: i32, width: u32, height: u32);
    glTexParameteri(target: u32, name: u32, value: i32);
    glTexSubImage2D(
        target: u32, level: i32, left: i32, bottom: i32, width: u32, height: u32, format: u32,
        kind: u32, data: *const u8
    ) => width * height * BYTES_PER_TEXEL;
    glUniform1fv(place: i32, count: u32, data: *const f32) => count * BYTES_PER_FLOAT;
    glUniform1i(place: i32, value: i32) => BYTES_PER_FLOAT;
    glUniform2fv(place: i32, count: u32, data: *const f32) => count * 2 * BYTES_PER_FLOAT;
    glUniform3fv(place: i32, count: u32, data: *const f32) => count * 3 * BYTES_PER_FLOAT;
    glUniform4fv(place: i32, count: u32, data: *const f32) => count * 4 * BYTES_PER_FLOAT;
    glUniformMatrix4fv(place: i32, count: u32, transpose: u8, data: *const f32)
        => count * 16 * BYTES_PER_FLOAT;
    glUseProgram(program: u32);
    glVertexAttribDivisor(index: u32, divisor: u32);
    glVertexAttribPointer(
        index: u32, size: i32, kind: u32, normalized: u8, stride: i32, offset: *const u8
    );
    glViewport(left: i32, bottom: i32, width: u32, height: u32);
}

/// Counts the work of `frame`, which draws and presents one. It is known only on Linux, and
/// elsewhere `frame` is not run.
pub async fn count(frame: impl Future<Output = ()>) -> Option<GlWork> {
    let get_proc_address: GetProcAddress = cfg_select! {
        // SAFETY: that is the function's type in glx.h.
        target_os = "linux" => unsafe {
            crate::platform::loaded_library::find_function(c"libGL.so.1", c"glXGetProcAddress")?
        },
        _ => None?,
    };
    // SAFETY: the name ends in a null byte.
    let real_version = |name: &str| unsafe { get_proc_address(CString::new(name).ok()?.as_ptr()) };
    gl::load_gl_funcs(|name| {
        real_version(name).map(|real| counting_version(name, real).unwrap_or(real))
    });

    let (mut query, mut pixels_shaded) = (0, 0);
    // SAFETY: the benchmark runs on the window's thread, where the OpenGL context is current. Each
    // pointer is to the one value that the call writes or reads.
    unsafe {
        gl::glGenQueries(1, &mut query);
        gl::glBeginQuery(GL_SAMPLES_PASSED, query);
        frame.await;
        gl::glEndQuery(GL_SAMPLES_PASSED);
        gl::glGetQueryObjectui64v(query, gl::GL_QUERY_RESULT, &mut pixels_shaded);
        gl::glDeleteQueries(1, &query);
    }
    gl::load_gl_funcs(real_version);
    Some(GlWork {
        pixels_shaded,
        bytes_uploaded: BYTES.swap(0, Ordering::Relaxed),
        gl_calls: CALLS.swap(0, Ordering::Relaxed),
    })
}
