//! Asks an X11 window to close, as a window manager does. Debian 12's xdotool can only destroy one.

use std::ffi::{CString, c_char, c_int, c_long, c_ulong, c_void};

const CLIENT_MESSAGE: c_int = 33;

#[repr(C)]
#[derive(Default)]
struct ClientMessage {
    kind: c_int,
    serial: c_ulong,
    was_sent: c_int,
    display: usize,
    window: c_ulong,
    subject: c_ulong,
    bits: c_int,
    /// Five, and then padding to the size of an `XEvent`.
    data: [c_ulong; 17],
}

// By its whole name, because the short one comes only with the headers.
#[link(name = "libX11.so.6", modifiers = "+verbatim")]
unsafe extern "C" {
    fn XOpenDisplay(name: *const c_char) -> *mut c_void;
    fn XInternAtom(display: *mut c_void, name: *const c_char, only_if_known: c_int) -> c_ulong;
    fn XSendEvent(
        display: *mut c_void,
        to: c_ulong,
        spread: c_int,
        mask: c_long,
        event: &ClientMessage,
    ) -> c_int;
    fn XCloseDisplay(display: *mut c_void) -> c_int;
}

pub fn ask_to_close(display: &str, window: c_ulong) {
    let name = CString::new(display).unwrap();
    // SAFETY: the types are those of Xlib.h, and the connection is used only here, while it is open.
    unsafe {
        let display = XOpenDisplay(name.as_ptr());
        assert!(!display.is_null(), "cannot open {name:?}");
        let [subject, delete] =
            [c"WM_PROTOCOLS", c"WM_DELETE_WINDOW"].map(|it| XInternAtom(display, it.as_ptr(), 0));
        let mut message = ClientMessage {
            kind: CLIENT_MESSAGE,
            window,
            subject,
            bits: 32,
            ..ClientMessage::default()
        };
        message.data[0] = delete;
        XSendEvent(display, window, 0, 0, &message);
        XCloseDisplay(display);
    }
}
