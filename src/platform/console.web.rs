//! Words for the user, outside the picture.

use std::fmt::Display;

use super::page::{self, Place};

pub fn tell(message: impl Display) {
    page::show(Place::News, &message.to_string());
}

/// Says what is on the screen to a screen reader.
pub fn announce(summary: impl FnOnce() -> String) {
    page::show(Place::Summary, &summary());
}
