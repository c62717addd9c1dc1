//! The commands for level designers.
