//! `houserule compare`

use crate::input::{Error, Result};

#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_: Arguments, _: &crate::rules::Library) -> Result<()> {
    Err(Error::new("this command is not built yet"))
}
