//! Operations that callers submit: commands and built-in kinds.
