//! Replays and smoke tests.
