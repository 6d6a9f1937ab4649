//! Stat blocks as DMs have them.
