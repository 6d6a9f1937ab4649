//! Characters and monsters: how they are described, built and read from stat blocks.

pub mod statblock;
