//! `houserule completions`

use crate::input::{Error, Result};

#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_: Arguments, _: clap::Command) -> Result<()> {
    Err(Error::new("this command is not built yet"))
}
