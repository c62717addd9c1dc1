//! Asks X11 which keys are down. miniquad reports the release of `ц` and of `в` as the same unknown
//! key, and keeps its own connection to itself.

use std::ffi::{CStr, c_char, c_int, c_void};

const RTLD_LAZY: c_int = 1;
const RTLD_NOLOAD: c_int = 4;
/// X11 holds up to this many layouts at once.
const LAYOUTS: c_int = 4;

unsafe extern "C" {
    fn dlopen(library: *const c_char, flags: c_int) -> *mut c_void;
    fn dlsym(library: *mut c_void, name: *const c_char) -> *mut c_void;
}

type Display = *mut c_void;

struct Keyboard {
    display: Display,
    query_keymap: unsafe extern "C" fn(Display, *mut [u8; 32]) -> c_int,
    symbol_of: unsafe extern "C" fn(Display, u8, c_int, c_int) -> std::ffi::c_ulong,
    letter_of: unsafe extern "C" fn(u32) -> u32,
}

thread_local! {
    static KEYBOARD: Option<Keyboard> = Keyboard::connect();
}

/// What each key that is down types, in every layout. Nothing, if there is no window.
pub fn letters_down() -> Vec<char> {
    KEYBOARD.with(|keyboard| keyboard.as_ref().map(Keyboard::letters_down).unwrap_or_default())
}

impl Keyboard {
    fn connect() -> Option<Self> {
        // SAFETY: the types are those of Xlib.h, XKBlib.h and xkbcommon.h.
        unsafe {
            let open: unsafe extern "C" fn(*const c_char) -> Display =
                function(c"libX11.so.6", c"XOpenDisplay")?;
            Some(Self {
                query_keymap: function(c"libX11.so.6", c"XQueryKeymap")?,
                symbol_of: function(c"libX11.so.6", c"XkbKeycodeToKeysym")?,
                letter_of: function(c"libxkbcommon.so.0", c"xkb_keysym_to_utf32")?,
                display: Some(open(std::ptr::null())).filter(|display| !display.is_null())?,
            })
        }
    }

    fn letters_down(&self) -> Vec<char> {
        let mut bits = [0; 32];
        // SAFETY: the display is never closed, and only this thread uses it.
        let letter = |key, layout| unsafe {
            (self.letter_of)((self.symbol_of)(self.display, key, layout, 0) as u32)
        };
        // SAFETY: as above, and it fills exactly 32 bytes.
        unsafe { (self.query_keymap)(self.display, &mut bits) };
        let down = (0..=u8::MAX).filter(|key| bits[usize::from(key / 8)] & (1 << (key % 8)) != 0);
        down.flat_map(|key| {
            (0..LAYOUTS).filter_map(move |layout| char::from_u32(letter(key, layout)))
        })
        .collect()
    }
}

/// Only from a library that miniquad has loaded, so that the commands with no window need none.
///
/// # Safety
/// `F` is a pointer to a function of that name's type.
unsafe fn function<F>(library: &CStr, name: &CStr) -> Option<F> {
    unsafe {
        let library =
            Some(dlopen(library.as_ptr(), RTLD_LAZY | RTLD_NOLOAD)).filter(|it| !it.is_null())?;
        let address = dlsym(library, name.as_ptr());
        (!address.is_null()).then(|| std::mem::transmute_copy(&address))
    }
}
