//! Asks an X11 window to close, as a window manager does when its close button is clicked.
//! Debian 12's xdotool cannot do this: it can only destroy a window.

use std::ffi::{CString, c_char, c_int, c_long, c_ulong, c_void};

/// Xlib's event type `ClientMessage`.
const CLIENT_MESSAGE: c_int = 33;

/// Xlib's `XClientMessageEvent`, with its field names.
#[repr(C)]
#[derive(Default)]
struct XClientMessageEvent {
    event_type: c_int,
    serial: c_ulong,
    send_event: c_int,
    display: usize,
    window: c_ulong,
    message_type: c_ulong,
    /// The number of bits in each item of `data`.
    format: c_int,
    /// Only the first five items are data. The rest pad the struct to the size of an `XEvent`.
    data: [c_ulong; 17],
}

// The library is linked by its full file name, because `libX11.so` is installed only with the
// development headers.
#[link(name = "libX11.so.6", modifiers = "+verbatim")]
unsafe extern "C" {
    fn XOpenDisplay(name: *const c_char) -> *mut c_void;
    fn XInternAtom(display: *mut c_void, name: *const c_char, only_if_exists: c_int) -> c_ulong;
    fn XSendEvent(
        display: *mut c_void,
        window: c_ulong,
        propagate: c_int,
        event_mask: c_long,
        event: &XClientMessageEvent,
    ) -> c_int;
    fn XCloseDisplay(display: *mut c_void) -> c_int;
}

/// Sends `WM_DELETE_WINDOW` to `window`, on a display with a name such as ":1".
pub fn send_close_request(display_name: &str, window: c_ulong) {
    let display_name = CString::new(display_name).unwrap();
    // SAFETY: the declarations match Xlib.h, and the connection is used only while it is open.
    unsafe {
        let display = XOpenDisplay(display_name.as_ptr());
        assert!(!display.is_null(), "cannot open {display_name:?}");
        let mut event = XClientMessageEvent {
            event_type: CLIENT_MESSAGE,
            window,
            message_type: XInternAtom(display, c"WM_PROTOCOLS".as_ptr(), 0),
            format: 32,
            ..XClientMessageEvent::default()
        };
        event.data[0] = XInternAtom(display, c"WM_DELETE_WINDOW".as_ptr(), 0);
        XSendEvent(display, window, 0, 0, &event);
        XCloseDisplay(display);
    }
}
