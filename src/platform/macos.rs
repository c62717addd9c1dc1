//! Asks macOS what its keyboard layout puts on a key.

use std::ffi::c_void;

/// macOS's codes for the keys of `controls::keyboard_layout::POSITIONS`, from Carbon's Events.h.
#[rustfmt::skip]
const VIRTUAL_KEYS: [u16; 36] = [
    27, 24,
    12, 13, 14, 15, 17, 16, 32, 34, 31, 35, 33, 30,
    0, 1, 2, 3, 5, 4, 38, 40, 37, 41, 39, 42,
    6, 7, 8, 9, 11, 45, 46, 43, 47, 44,
];
/// This asks `UCKeyTranslate` for the character that is shown on a key.
const KEY_ACTION_DISPLAY: u16 = 3;
/// With this option, an accent's key gives the accent, and does not wait for a letter.
const NO_DEAD_KEYS: u32 = 1;

#[link(name = "Carbon", kind = "framework")]
unsafe extern "C" {
    static kTISPropertyUnicodeKeyLayoutData: *const c_void;
    fn TISCopyCurrentASCIICapableKeyboardLayoutInputSource() -> *const c_void;
    fn TISGetInputSourceProperty(source: *const c_void, key: *const c_void) -> *const c_void;
    fn LMGetKbdType() -> u8;
    fn UCKeyTranslate(
        layout: *const u8,
        virtual_key: u16,
        action: u16,
        modifiers: u32,
        keyboard_type: u32,
        options: u32,
        dead_key_state: *mut u32,
        max_length: usize,
        length: *mut usize,
        text: *mut u16,
    ) -> i32;
}

#[link(name = "CoreFoundation", kind = "framework")]
unsafe extern "C" {
    fn CFDataGetBytePtr(data: *const c_void) -> *const u8;
    fn CFRelease(object: *const c_void);
}

/// Call this only on the main thread, which is where the game's frames run.
pub fn character_at_position(index: usize) -> Option<char> {
    let virtual_key = *VIRTUAL_KEYS.get(index)?;
    let (mut dead_key_state, mut length, mut text) = (0, 0, [0; 4]);
    // SAFETY: each pointer is checked for null before it is used. The layout belongs to the source,
    // which is released last, and at most `text.len()` units are written.
    unsafe {
        let source = TISCopyCurrentASCIICapableKeyboardLayoutInputSource();
        if source.is_null() {
            return None;
        }
        let layout = TISGetInputSourceProperty(source, kTISPropertyUnicodeKeyLayoutData);
        if !layout.is_null() {
            UCKeyTranslate(
                CFDataGetBytePtr(layout),
                virtual_key,
                KEY_ACTION_DISPLAY,
                0,
                LMGetKbdType().into(),
                NO_DEAD_KEYS,
                &mut dead_key_state,
                text.len(),
                &mut length,
                text.as_mut_ptr(),
            );
        }
        CFRelease(source);
    }
    char::from_u32(text[0].into()).filter(|_| length == 1)
}
