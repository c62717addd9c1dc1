//! A record of what was visible in each tick of a run, which plays back without the simulation.
//! It keeps a replay watchable after the rules have changed and its inputs give a different run.
//!
//! Each frame holds only what changed. Most entities fly straight, so the decoder moves each one
//! on by its latest displacement, and the encoder writes a correction only when that prediction
//! has drifted (dead reckoning).
//!
//! The encoder takes snapshots apart, and the decoder builds them, without `..`. So a new field in
//! a snapshot does not compile until someone decides how a replay deals with it.

mod decoder;
mod encoder;
mod quantize;
mod validation;

pub use decoder::DecoderState;
pub use encoder::FrameEncoder;
pub use validation::are_frames_valid;
