//! All that the game asks of the page. `web/page/imports.js` is the other end.
//!
//! Bytes go out as an address and a length. A function that answers with bytes returns their
//! number, and holds them until they are taken.

#![warn(dead_code, unused_imports)]

use serde::de::DeserializeOwned;

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    pub safe fn frame_seconds() -> f64;
    pub safe fn unix_milliseconds() -> f64;
    pub safe fn minutes_behind_utc(unix_milliseconds: f64) -> i32;
    /// Until sound that is made now is heard.
    pub safe fn sound_delay_seconds() -> f64;
    pub safe fn rumble(pad: usize, strength: f32, milliseconds: u32);
    /// Those that are chosen arrive as if they had been dropped.
    pub safe fn choose_files();

    safe fn show_text(place: u32, text: *const u8, length: usize);
    safe fn read_file(path: *const u8, length: usize, most_bytes: usize) -> usize;
    /// NaN if there is no such file.
    safe fn file_time(path: *const u8, length: usize) -> f64;
    safe fn write_file(path: *const u8, length: usize, bytes: *const u8, count: usize) -> usize;
    safe fn list_files() -> usize;
    safe fn take_events() -> usize;
    safe fn take_pad_events() -> usize;
    unsafe fn take_answer(into: *mut u8, length: usize);
}

fn answer(length: usize) -> Vec<u8> {
    let mut bytes = vec![0; length];
    // SAFETY: the page writes at most `length` bytes, and keeps no pointer.
    unsafe { take_answer(bytes.as_mut_ptr(), length) };
    bytes
}

fn list<T: DeserializeOwned>(length: usize) -> Vec<T> {
    serde_json::from_slice(&answer(length)).expect("the page and the game are built together")
}

pub enum Place {
    /// What is on the screen, for a screen reader.
    Summary,
    /// For a screen reader and the console.
    News,
    /// Over the game, until it is dismissed.
    Problem,
    /// In place of the game, which cannot go on.
    Fault,
}

pub fn show(place: Place, text: &str) {
    show_text(place as u32, text.as_ptr(), text.len());
}

/// In milliseconds of Unix time; none if there is no such file.
pub fn written(path: &str) -> Option<f64> {
    Some(file_time(path.as_ptr(), path.len())).filter(|time| !time.is_nan())
}

pub fn read(path: &str, most_bytes: usize) -> Option<Vec<u8>> {
    written(path).map(|_| answer(read_file(path.as_ptr(), path.len(), most_bytes)))
}

/// The error says why the file will not outlast the page.
pub fn write(path: &str, bytes: &[u8]) -> Result<(), String> {
    let why = answer(write_file(path.as_ptr(), path.len(), bytes.as_ptr(), bytes.len()));
    if why.is_empty() { Ok(()) } else { Err(String::from_utf8_lossy(&why).into_owned()) }
}

pub fn paths() -> Vec<String> {
    list(list_files())
}

/// What has happened to the page since the last call.
pub fn events<T: DeserializeOwned>() -> Vec<T> {
    list(take_events())
}

/// What has happened to the gamepads since the last call.
pub fn pad_events<T: DeserializeOwned>() -> Vec<T> {
    list(take_pad_events())
}
