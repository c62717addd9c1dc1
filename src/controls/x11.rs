//! Asks the X11 server which keys are down.
//!
//! On a non-Latin layout, miniquad reports the release of `ц` and of `в` as the same unknown key,
//! so the game cannot tell which one is still held. miniquad does not share its connection to the
//! server, so this module opens its own.

use std::ffi::{CStr, c_char, c_int, c_ulong, c_void};
use std::ptr::NonNull;

use crate::platform::loaded_library::find_function;

const XLIB: &CStr = c"libX11.so.6";
const XKBCOMMON: &CStr = c"libxkbcommon.so.0";

/// X11 can have this many keyboard layouts loaded at once.
const MAX_LAYOUTS: c_int = 4;
/// The shift level of a key that is pressed with no modifiers.
const UNSHIFTED: c_int = 0;

/// A pointer to Xlib's opaque `Display`, which is a connection to the server.
type Display = NonNull<c_void>;
/// One bit for each of the 256 key codes, which is set if that key is down.
type Keymap = [u8; 32];

thread_local! {
    static CONNECTION: Option<X11Connection> = X11Connection::open();
}

/// Returns the letters that the held keys type, in every loaded layout. The list is empty if the
/// game has no window.
pub fn letters_down() -> Vec<char> {
    CONNECTION.with(|connection| match connection {
        Some(connection) => connection.letters_down(),
        None => Vec::new(),
    })
}

/// An open display, and the functions that read its keyboard. The display is never closed, and only
/// the thread that opened it uses it.
struct X11Connection {
    display: Display,
    query_keymap: unsafe extern "C" fn(Display, *mut Keymap) -> c_int,
    keycode_to_keysym: unsafe extern "C" fn(Display, u8, c_int, c_int) -> c_ulong,
    keysym_to_utf32: unsafe extern "C" fn(u32) -> u32,
}

impl X11Connection {
    fn open() -> Option<Self> {
        // SAFETY: the functions' types are those in Xlib.h, XKBlib.h and xkbcommon.h. A null name
        // is allowed, and opens the display that the `DISPLAY` variable names.
        unsafe {
            let open_display: unsafe extern "C" fn(*const c_char) -> Option<Display> =
                find_function(XLIB, c"XOpenDisplay")?;
            Some(Self {
                query_keymap: find_function(XLIB, c"XQueryKeymap")?,
                keycode_to_keysym: find_function(XLIB, c"XkbKeycodeToKeysym")?,
                keysym_to_utf32: find_function(XKBCOMMON, c"xkb_keysym_to_utf32")?,
                display: open_display(std::ptr::null())?,
            })
        }
    }

    fn letters_down(&self) -> Vec<char> {
        let mut keymap = Keymap::default();
        // SAFETY: the display is open, and the call fills exactly the 32 bytes of a `Keymap`.
        unsafe { (self.query_keymap)(self.display, &mut keymap) };
        let is_down = |keycode: &u8| keymap[usize::from(keycode / 8)] & (1 << (keycode % 8)) != 0;

        let mut letters = Vec::new();
        for keycode in (0..=u8::MAX).filter(is_down) {
            letters.extend((0..MAX_LAYOUTS).filter_map(|layout| self.letter_of(keycode, layout)));
        }
        letters
    }

    fn letter_of(&self, keycode: u8, layout: c_int) -> Option<char> {
        // SAFETY: the display is open, and both functions accept any number.
        let code_point = unsafe {
            let keysym = (self.keycode_to_keysym)(self.display, keycode, layout, UNSHIFTED);
            (self.keysym_to_utf32)(keysym as u32)
        };
        char::from_u32(code_point)
    }
}
