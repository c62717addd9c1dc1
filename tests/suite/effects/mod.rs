//! The effects on real pixels, each against its definition, and the machinery round them.

/// Like `assert!`, but returns the failure, so that a test can also demand that a check fails.
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err(format!($($message)+));
        }
    };
}

mod capture;
mod docs;
mod essential;
mod flashing;
mod full_screen;
mod gallery;
mod gl_calls;
mod grid;
mod in_flight;
mod object_effects;
mod quality;
mod shading;
mod tooling;
