//! `houserule schema`

use super::output;
use crate::input::Result;
use crate::rules::Library;
use crate::schema::{self, Section};
use crate::study::Variant;

#[derive(clap::Args)]
pub struct Arguments {
    /// The kind of file
    #[arg(value_enum, ignore_case = true)]
    kind: Kind,
    /// The rules whose cells and columns are offered [default: the default game]
    #[arg(long, short)]
    rules: Option<String>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    Rules,
    Scenario,
    Bestiary,
}

pub fn run(arguments: Arguments, library: &Library) -> Result<()> {
    let rules = Variant::typed(&arguments.rules.map_or_else(Library::default_game, Ok)?).choice.compile(library)?;
    let file = match arguments.kind {
        Kind::Rules => Section::RuleFile,
        Kind::Scenario => Section::Scenario,
        Kind::Bestiary => Section::Bestiary,
    };
    output::print(&format!("{:#}", schema::json(file, &rules)?))
}
