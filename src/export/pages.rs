//! A page, its charts and its data, as files in a folder.

use super::batch::Batch;
use super::ownership::{WITH_PNG, check_replaceable, is_own, signed};
use super::png::png;
use super::raw::RawFile;
use super::tabular;
use crate::input::Result;
use crate::render::{self, Page};
use crate::study::Results;
use std::path::PathBuf;

/// What follows a report's name in the name of each of its files.
const ENDINGS: [&str; 5] = [".html", ".md", ".csv", ".json", ".parquet"];

/// The folder that reports are written to.
pub struct OutputFolder {
    pub path: PathBuf,
    /// Whether each chart is written as a PNG too.
    pub png: bool,
}

impl OutputFolder {
    pub const HANDOUT: &str = "-handout.html";
    pub const REPLAY: &str = ".scenario.toml";
    pub const RAW: &str = "-raw.parquet";

    /// Refuses, before any work is done, if a report of this name could not be written.
    pub fn check(&self, name: &str, other_endings: &[&str]) -> Result<()> {
        let mut paths: Vec<_> = ENDINGS.iter().chain(other_endings).map(|ending| self.file(name, ending)).collect();
        // How many charts there will be is not yet known, so these are the first and those numbered straight on.
        for extension in self.chart_extensions() {
            let chart = |index| self.chart(name, index, extension);
            paths.push(chart(0));
            paths.extend((1..).map(chart).take_while(|path| path.exists()));
        }
        paths.iter().try_for_each(|path| check_replaceable(path))
    }

    /// Adds a report's files to the batch, the HTML first, and has an earlier run's other charts removed.
    pub fn add_report<'a>(&self, batch: &mut Batch<'a>, name: &str, page: &Page, results: &'a [Results]) -> Result<()> {
        let [html, markdown, csv, json, parquet] = ENDINGS;
        let linked = render::markdown(page, Some(&charts_folder(name)));
        self.add_text(batch, name, html, &render::html(page));
        self.add_text(batch, name, markdown, &(linked + if self.png { WITH_PNG } else { "" }));
        batch.replace_in_parts(self.file(name, csv), tabular::csv(results));
        batch.replace_in_parts(self.file(name, json), render::json(results).map(Ok));
        batch.replace(self.file(name, parquet), tabular::parquet(results)?);
        for (index, chart) in page.charts().into_iter().enumerate() {
            batch.replace(self.chart(name, index, "svg"), chart.svg(&page.variants));
            if self.png {
                batch.replace(self.chart(name, index, "png"), png(chart, &page.variants)?);
            }
        }
        for extension in ["svg", "png"] {
            let earlier = (0..).map(|index| self.chart(name, index, extension)).take_while(|path| path.exists());
            earlier.filter(|path| is_own(path)).for_each(|path| batch.remove(path));
        }
        Ok(())
    }

    /// Adds a page or a scenario to the batch.
    pub fn add_text(&self, batch: &mut Batch, name: &str, ending: &str, text: &str) {
        let path = self.file(name, ending);
        let text = signed(&path, text);
        batch.replace(path, text);
    }

    /// Starts the file of a run's raw rows.
    pub fn raw_file(&self, name: &str, metrics: &[String]) -> Result<RawFile> {
        RawFile::new(self.file(name, Self::RAW), metrics)
    }

    fn file(&self, name: &str, ending: &str) -> PathBuf {
        self.path.join(format!("{name}{ending}"))
    }

    fn chart(&self, name: &str, index: usize, extension: &str) -> PathBuf {
        self.path.join(render::chart_file(&charts_folder(name), index, extension))
    }

    fn chart_extensions(&self) -> &[&str] {
        if self.png { &["svg", "png"] } else { &["svg"] }
    }
}

fn charts_folder(name: &str) -> String {
    format!("{name}-charts")
}
