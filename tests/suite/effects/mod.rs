//! Each effect, on rendered pixels, and the workflow for shaders.
