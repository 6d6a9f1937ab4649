//! `houserule new`

use crate::input::{Error, Result};

#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_: Arguments) -> Result<()> {
    Err(Error::new("this command is not built yet"))
}
