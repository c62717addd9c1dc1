//! Opens the one window that a process can have.

use std::panic::{self, AssertUnwindSafe};

use glam::UVec2;
use macroquad::conf::Conf;
use macroquad::miniquad::conf::{Icon, Platform};

use crate::failure::Failure;
use crate::render::{MAX_DRAW_INDICES, MAX_DRAW_VERTICES};

/// The desktop entry names the same, which is how a launcher knows the window for its own.
const WINDOW_CLASS: &str = "phasewing";
const ICON: Icon = Icon {
    small: *include_bytes!("../../packaging/icon-16.rgba"),
    medium: *include_bytes!("../../packaging/icon-32.rgba"),
    big: *include_bytes!("../../packaging/icon-64.rgba"),
};

pub struct WindowOptions {
    pub size: UVec2,
    pub vsync: bool,
}

impl WindowOptions {
    /// For a command that draws only into pictures, and needs a window just for its OpenGL.
    pub const OFFSCREEN: Self = Self { size: UVec2::splat(64), vsync: false };
}

pub(super) fn window_config(options: &WindowOptions) -> Conf {
    Conf {
        miniquad_conf: macroquad::miniquad::conf::Conf {
            window_title: "Phasewing".to_owned(),
            window_width: options.size.x as i32,
            window_height: options.size.y as i32,
            high_dpi: true,
            sample_count: 0,
            icon: Some(ICON),
            platform: Platform {
                swap_interval: Some(options.vsync.into()),
                linux_wm_class: WINDOW_CLASS,
                ..Platform::default()
            },
            ..Default::default()
        },
        update_on: None,
        draw_call_vertex_capacity: MAX_DRAW_VERTICES,
        draw_call_index_capacity: MAX_DRAW_INDICES,
        ..Conf::default()
    }
}

/// Runs `work` with a window, then ends the process with its status, because on macOS the event
/// loop never returns. So this returns only if no window can be opened.
pub fn with_window(
    options: WindowOptions,
    work: impl Future<Output = Result<(), Failure>> + 'static,
) -> Failure {
    let conf = window_config(&options);
    // miniquad panics if it cannot open a window. Until one is open, that is no fault of ours to show.
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let opened = async move {
        panic::set_hook(usual_hook);
        if cfg!(windows) {
            // miniquad turns the input method on, which would make words of the keys that steer.
            macroquad::miniquad::window::set_ime_enabled(false);
        }
        let status = work.await.map_or_else(|failure| failure.report(), |()| 0);
        std::process::exit(status.into());
    };
    let Err(cause) =
        panic::catch_unwind(AssertUnwindSafe(|| macroquad::Window::from_config(conf, opened)))
    else {
        return Failure::CannotRun("the window was closed before the work was done".to_owned());
    };
    let cause = cause
        .downcast_ref::<String>()
        .map(String::as_str)
        .or(cause.downcast_ref::<&str>().copied())
        .unwrap_or_default();
    Failure::CannotRun(if cause.contains("XOpenDisplay") {
        "no display was found; this command needs one, such as a desktop or xvfb-run".to_owned()
    } else {
        format!("the display could not be used: {cause}")
    })
}
