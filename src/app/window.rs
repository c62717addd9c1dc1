//! Opens the window and its OpenGL context. miniquad allows only one of these in a process.

use std::any::Any;
use std::panic::{self, AssertUnwindSafe};

use glam::UVec2;
use macroquad::conf::Conf;
use macroquad::miniquad::conf::{Icon, Platform};

use crate::failure::Failure;
use crate::render::{MAX_DRAW_INDICES, MAX_DRAW_VERTICES};

/// The window's class on Linux. The desktop entry in `packaging/` gives the same name, which is how
/// a launcher matches the window to its icon.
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
    /// A tiny window, for a command that shows nothing and needs only an OpenGL context.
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

/// Opens a window, runs `work`, and exits the process with the status that `work`'s result gives.
///
/// The result cannot be returned, because on macOS the event loop never hands control back. This
/// function returns only if the window could not be opened, or was closed before `work` finished.
pub fn with_window(
    options: WindowOptions,
    work: impl Future<Output = Result<(), Failure>> + 'static,
) -> Failure {
    let config = window_config(&options);
    // miniquad panics if it cannot open a window. That is not a bug in the game, so panics are
    // silenced until the window is open, and this one is reported as an ordinary error.
    let original_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));

    let work_then_exit = async move {
        panic::set_hook(original_hook);
        #[cfg(windows)]
        {
            crate::platform::windows::intercept_window_messages();
            // miniquad turns on the input method editor, which would take the steering keys as the
            // start of a word to compose.
            macroquad::miniquad::window::set_ime_enabled(false);
        }
        let exit_status = work.await.map_or_else(|failure| failure.report(), |()| 0);
        std::process::exit(exit_status.into());
    };
    let run_event_loop = || macroquad::Window::from_config(config, work_then_exit);
    Failure::CannotRun(match panic::catch_unwind(AssertUnwindSafe(run_event_loop)) {
        Ok(()) => "the window was closed before the work was done".to_owned(),
        Err(payload) => describe_display_panic(&*payload),
    })
}

/// Turns the payload of a panic in miniquad into an error message for the user.
fn describe_display_panic(payload: &(dyn Any + Send)) -> String {
    let message = payload
        .downcast_ref::<String>()
        .map(String::as_str)
        .or(payload.downcast_ref::<&str>().copied())
        .unwrap_or_default();
    if message.contains("XOpenDisplay") {
        "no display was found; this command needs one, such as a desktop or xvfb-run".to_owned()
    } else {
        format!("the display could not be used: {message}")
    }
}
