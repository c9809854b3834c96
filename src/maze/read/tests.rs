//! The reader on tidy, untidy and broken input.
