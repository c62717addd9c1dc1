//! Finds functions in the libraries that miniquad has loaded on Linux. They are not linked, because
//! commands that open no window must run without them.

use std::ffi::{CStr, c_char, c_int, c_void};
use std::ptr::NonNull;

/// Looks up a function in a shared library. Returns `None` unless the library is already loaded.
///
/// # Safety
/// `F` must be a function pointer with that function's signature.
pub unsafe fn find_function<F>(library: &CStr, name: &CStr) -> Option<F> {
    // These are declared in dlfcn.h.
    const RTLD_LAZY: c_int = 1;
    const RTLD_NOLOAD: c_int = 4;
    unsafe extern "C" {
        fn dlopen(library: *const c_char, flags: c_int) -> *mut c_void;
        fn dlsym(library: *mut c_void, name: *const c_char) -> *mut c_void;
    }

    // SAFETY: both names end in a null byte, and the caller guarantees the type of the function.
    unsafe {
        let handle = NonNull::new(dlopen(library.as_ptr(), RTLD_LAZY | RTLD_NOLOAD))?;
        let address = NonNull::new(dlsym(handle.as_ptr(), name.as_ptr()))?;
        Some(std::mem::transmute_copy(&address))
    }
}
