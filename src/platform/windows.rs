//! What the game asks of Windows itself: its console, its keyboard layout, and the window messages
//! that miniquad handles badly.

use std::cell::{Cell, RefCell};
use std::ffi::OsString;
use std::os::windows::ffi::OsStringExt;
use std::path::PathBuf;
use std::ptr::null_mut;

use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, WPARAM};
use windows_sys::Win32::Graphics::Gdi::WindowFromDC;
use windows_sys::Win32::Graphics::OpenGL::wglGetCurrentDC;
use windows_sys::Win32::System::Console::{FreeConsole, GetConsoleProcessList};
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{
    MAPVK_VK_TO_CHAR, MAPVK_VSC_TO_VK, MapVirtualKeyW, ReleaseCapture, SetCapture,
};
use windows_sys::Win32::UI::Shell::{DragFinish, DragQueryFileW, HDROP};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    CallWindowProcW, GWLP_WNDPROC, SetWindowLongPtrW, WM_DROPFILES, WM_LBUTTONDOWN, WM_LBUTTONUP,
    WM_MBUTTONDOWN, WM_MBUTTONUP, WM_RBUTTONDOWN, WM_RBUTTONUP, WNDPROC,
};

/// The scan codes of the keys of `controls::keyboard_layout::POSITIONS`.
#[rustfmt::skip]
const SCAN_CODES: [u32; 36] = [
    12, 13,
    16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27,
    30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 43,
    44, 45, 46, 47, 48, 49, 50, 51, 52, 53,
];
/// A mouse message has these bits set for the left, right and middle buttons, while they are down.
const HELD_BUTTONS_MASK: WPARAM = 0x01 | 0x02 | 0x10;

thread_local! {
    /// miniquad's handler of the window's messages.
    static NEXT_HANDLER: Cell<WNDPROC> = const { Cell::new(None) };
    static DROPPED_PATHS: RefCell<Vec<PathBuf>> = const { RefCell::new(Vec::new()) };
}

/// Closes the console if Windows has opened it only for the game, as it does for a double click.
///
/// The game has to be a console program, or a shell would neither wait for its commands nor see
/// their statuses. Its manifest asks for no console, but only Windows 11 24H2 and later obey that.
pub fn close_own_console() {
    let mut process_ids = [0; 2];
    // SAFETY: the list has room for as many ids as the call is told.
    unsafe {
        if GetConsoleProcessList(process_ids.as_mut_ptr(), process_ids.len() as u32) == 1 {
            FreeConsole();
        }
    }
}

pub fn character_at_position(index: usize) -> Option<char> {
    let scan_code = *SCAN_CODES.get(index)?;
    // SAFETY: both calls accept any number.
    let mapped =
        unsafe { MapVirtualKeyW(MapVirtualKeyW(scan_code, MAPVK_VSC_TO_VK), MAPVK_VK_TO_CHAR) };
    // The upper half only says whether the key is an accent that waits for a letter.
    char::from_u32((mapped as u16).into())
}

/// Puts the game's handler of window messages in front of miniquad's. Call it once the window is
/// open.
pub fn intercept_window_messages() {
    // SAFETY: the current OpenGL context is that of the game's window, which belongs to this
    // thread. The call returns the previous handler, or 0, and a `WNDPROC` can hold either.
    unsafe {
        let window = WindowFromDC(wglGetCurrentDC());
        let previous =
            SetWindowLongPtrW(window, GWLP_WNDPROC, handle_message as *const () as isize);
        NEXT_HANDLER.set(std::mem::transmute::<isize, WNDPROC>(previous));
    }
}

/// Returns the files and folders that have been dropped on the window since the last call.
pub fn take_dropped_paths() -> Vec<PathBuf> {
    DROPPED_PATHS.take()
}

unsafe extern "system" fn handle_message(
    window: HWND,
    message: u32,
    wparam: WPARAM,
    lparam: LPARAM,
) -> LRESULT {
    // SAFETY: Windows calls this with a valid window, and with the parameters of that message.
    unsafe {
        match message {
            // miniquad would read each file whole, and panic at a folder.
            WM_DROPFILES => {
                DROPPED_PATHS.set(take_paths_of(wparam as HDROP));
                return 0;
            }
            // Without the capture, a button that is released outside the window would stay down.
            WM_LBUTTONDOWN | WM_RBUTTONDOWN | WM_MBUTTONDOWN => {
                SetCapture(window);
            }
            WM_LBUTTONUP | WM_RBUTTONUP | WM_MBUTTONUP if wparam & HELD_BUTTONS_MASK == 0 => {
                ReleaseCapture();
            }
            _ => {}
        }
        CallWindowProcW(NEXT_HANDLER.get(), window, message, wparam, lparam)
    }
}

/// # Safety
/// `drop` must be the handle from a `WM_DROPFILES` message. It is freed.
unsafe fn take_paths_of(drop: HDROP) -> Vec<PathBuf> {
    // SAFETY: with no buffer, the call only counts. Each buffer has room for a path and its null.
    unsafe {
        let path_at = |index: u32| {
            let length = DragQueryFileW(drop, index, null_mut(), 0);
            let mut units = vec![0; length as usize + 1];
            DragQueryFileW(drop, index, units.as_mut_ptr(), length + 1);
            PathBuf::from(OsString::from_wide(&units[..length as usize]))
        };
        let paths = (0..DragQueryFileW(drop, u32::MAX, null_mut(), 0)).map(path_at).collect();
        DragFinish(drop);
        paths
    }
}
