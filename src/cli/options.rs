//! Options that several commands share.

use crate::input::{Node, Result};
use crate::study::{Sampling, Scenario};
use clap::{Args, ValueEnum};
use std::path::PathBuf;

#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Sampling")]
pub struct SamplingOptions {
    /// The same seed gives the same results [default: the scenario's, or 1]
    #[arg(long)]
    pub seed: Option<u64>,
    /// Samples of each case, such as 50000, 1M or 1,000,000
    #[arg(long, value_name = "N", value_parser = samples)]
    samples: Option<Sampling>,
    /// Sample until every share is known to within this, such as 0.005 or 0.5%
    #[arg(long, value_name = "SHARE", value_parser = precision, conflicts_with = "samples")]
    precision: Option<Sampling>,
}

fn samples(text: &str) -> Result<Sampling> {
    Sampling::samples(text)
}

fn precision(text: &str) -> Result<Sampling, String> {
    Node::argument(text).and_then(|node| Sampling::precision(&node)).map_err(|error| error.message().into())
}

impl SamplingOptions {
    pub fn sampling(&self) -> Option<Sampling> {
        self.samples.or(self.precision)
    }

    pub fn apply(&self, scenario: &mut Scenario) {
        scenario.seed = self.seed.unwrap_or(scenario.seed);
        self.sampling().into_iter().for_each(|sampling| scenario.resample(sampling));
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Markdown,
    Json,
    Csv,
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Output")]
pub struct OutputOptions {
    /// What to print
    #[arg(long, value_enum, ignore_case = true, default_value = "text")]
    pub format: Format,
    /// Also write HTML, Markdown, SVG charts, CSV, JSON and Parquet to this folder
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Write the charts as PNG too
    #[arg(long)]
    pub png: bool,
}

/// For commands whose results are not figures.
#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum ListFormat {
    Text,
    Json,
}
