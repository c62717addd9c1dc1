//! The functions that the game imports from the web page. `web/page/imports.js` implements them.
//!
//! Bytes are passed to the page as an address and a length. A function whose result is bytes
//! returns only their length, and the page keeps them until `copy_result` fetches them.

#![warn(dead_code, unused_imports)]

use serde::de::DeserializeOwned;

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// Returns the time of the current animation frame, counted from when the page was opened.
    pub safe fn frame_seconds() -> f64;
    pub safe fn unix_milliseconds() -> f64;
    /// Returns how far the player's time zone was behind UTC at the given time.
    pub safe fn minutes_behind_utc(unix_milliseconds: f64) -> i32;
    /// Returns how long it will be until sound that is mixed now is heard.
    pub safe fn sound_delay_seconds() -> f64;
    pub safe fn rumble(pad: usize, strength: f32, milliseconds: u32);
    /// Opens the browser's file dialog. The chosen files arrive as if they had been dropped.
    pub safe fn choose_files();
    /// Says whether F5 and shortcuts such as Ctrl+S go to the game, and not to the browser.
    pub safe fn claim_shortcuts(is_claimed: bool);
    /// Returns the code point that a key types, or 0 if that is not known.
    pub safe fn character_at_position(index: usize) -> u32;

    safe fn show_text(target: u32, text: *const u8, length: usize);
    safe fn read_file(path: *const u8, path_length: usize, start: usize, max_bytes: usize)
    -> usize;
    // Each of these two returns NaN if there is no such file.
    safe fn file_time(path: *const u8, path_length: usize) -> f64;
    safe fn file_size(path: *const u8, path_length: usize) -> f64;
    safe fn remove_file(path: *const u8, path_length: usize);
    safe fn download_file(name: *const u8, name_length: usize, bytes: *const u8, byte_count: usize);
    safe fn page_address() -> usize;
    safe fn draw_glyph(code_point: u32, pixels_per_em: f32) -> usize;
    /// The result is an error message, which is empty on success.
    safe fn write_file(
        path: *const u8,
        path_length: usize,
        bytes: *const u8,
        byte_count: usize,
    ) -> usize;
    // The result of each of these three is a JSON array.
    safe fn list_files() -> usize;
    safe fn take_events() -> usize;
    safe fn take_pad_events() -> usize;

    unsafe fn copy_result(destination: *mut u8, length: usize);
}

/// Fetches the result of the latest call, given the length that it returned.
fn fetch_bytes(length: usize) -> Vec<u8> {
    let mut bytes = vec![0; length];
    // SAFETY: the page writes at most `length` bytes, and keeps no pointer.
    unsafe { copy_result(bytes.as_mut_ptr(), length) };
    bytes
}

fn fetch_json_array<T: DeserializeOwned>(length: usize) -> Vec<T> {
    serde_json::from_slice(&fetch_bytes(length)).expect("the page and the game are built together")
}

/// Where the page shows a piece of text. The order must match `TEXT_TARGETS` in `imports.js`.
pub enum TextTarget {
    /// A hidden description of the current screen, for a screen reader.
    ScreenSummary,
    /// A message for a screen reader and the browser's console.
    Notice,
    /// A dialog over the game, which stays until the player dismisses it.
    ErrorDialog,
    /// A message that replaces the game, when the game cannot go on.
    FatalError,
    /// The clipboard, or a dialog to copy the text from if the browser does not allow that.
    Clipboard,
}

pub fn show(target: TextTarget, text: &str) {
    show_text(target as u32, text.as_ptr(), text.len());
}

/// Returns when a file was written, in Unix milliseconds, or `None` if there is no such file.
pub fn modified_time(path: &str) -> Option<f64> {
    let time = file_time(path.as_ptr(), path.len());
    (!time.is_nan()).then_some(time)
}

pub fn exists(path: &str) -> bool {
    modified_time(path).is_some()
}

pub fn size(path: &str) -> Option<usize> {
    let size = file_size(path.as_ptr(), path.len());
    (!size.is_nan()).then_some(size as usize)
}

/// Returns up to `max_bytes` of a file from `start` on, or `None` if there is no such file.
pub fn read(path: &str, start: usize, max_bytes: usize) -> Option<Vec<u8>> {
    exists(path).then(|| fetch_bytes(read_file(path.as_ptr(), path.len(), start, max_bytes)))
}

pub fn remove(path: &str) {
    remove_file(path.as_ptr(), path.len());
}

/// Has the browser save a file among the player's downloads.
pub fn download(name: &str, bytes: &[u8]) {
    download_file(name.as_ptr(), name.len(), bytes.as_ptr(), bytes.len());
}

pub fn address() -> String {
    String::from_utf8_lossy(&fetch_bytes(page_address())).into_owned()
}

/// Draws a character in the system's fonts. The result is five little-endian `f32`s, which are the
/// bitmap's width, height, left and top and the glyph's advance, and then a byte for each pixel.
pub fn glyph(character: char, pixels_per_em: f32) -> Vec<u8> {
    fetch_bytes(draw_glyph(character.into(), pixels_per_em))
}

/// Saves a file. If the browser's storage refuses it, the error says why, and the page keeps the
/// file in memory until it is closed.
pub fn write(path: &str, bytes: &[u8]) -> Result<(), String> {
    let error = fetch_bytes(write_file(path.as_ptr(), path.len(), bytes.as_ptr(), bytes.len()));
    if error.is_empty() { Ok(()) } else { Err(String::from_utf8_lossy(&error).into_owned()) }
}

/// Returns the path of every file that the page has, whether saved or dropped.
pub fn all_paths() -> Vec<String> {
    fetch_json_array(list_files())
}

/// Returns the page's events since the last call, such as dropped files and changes of focus.
pub fn events<T: DeserializeOwned>() -> Vec<T> {
    fetch_json_array(take_events())
}

/// Returns the gamepads' events since the last call.
pub fn pad_events<T: DeserializeOwned>() -> Vec<T> {
    fetch_json_array(take_pad_events())
}
