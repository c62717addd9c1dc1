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

mod core_five;
mod gallery;
mod grid;
mod kit;
mod manual;
mod play;
mod quality;
mod screen;
mod shading;
mod studio;
mod workflow;
