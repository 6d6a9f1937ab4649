//! Scenario files, and the five kinds of study that they run.

mod results;

pub use results::{Figure, Firing, Note, NoteKind, Results, StudyKind, Unit};
