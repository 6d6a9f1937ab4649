//! What users type: files, names and TOML, and the errors that point back at them.

mod error;
mod files;
pub mod limits;
mod names;
mod node;

pub use error::{Error, Fault, Place, Result, Source};
pub use files::{decode, read_bytes, read_source, write_whole};
pub use names::{digest, fold, plain_punctuation, same_name, singulars, suggest};
pub use node::{Content, Fields, Node, count_of};
