//! Flying, in a real window and with none.
