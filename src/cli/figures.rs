//! Printing and saving the answers that hold figures.

use super::observer::CommandObserver;
use super::options::{Format, OutputOptions, RunOutputOptions};
use super::terminal::{note, print, print_parts};
use crate::api::{Answer, Report, Request, ScenarioRun};
use crate::export::{self, Batch, Disk, OutputFolder, RawFile};
use crate::input::{Error, Result};
use crate::render::{self, Page};
use crate::study::Results;
use std::sync::Arc;

/// Answers a request for figures, prints them, and writes their files. The folder is checked first.
pub fn show(request: &Request, options: OutputOptions) -> Result<()> {
    show_run(request, RunOutputOptions { output: options, raw: false })
}

/// As [`show`], for a request whose every sample can be written too.
pub fn show_run(request: &Request, RunOutputOptions { output, raw }: RunOutputOptions) -> Result<()> {
    let OutputOptions { format, out, png } = output;
    if png && out.is_none() {
        return Err(Error::new("`--png` needs `--out`, to say where the charts go"));
    }
    let folder = out.map(|path| OutputFolder { path, png });
    if let Some(folder) = &folder {
        let other_endings: &[&str] = match request {
            Request::Report(_) | Request::Compare(_) => &[OutputFolder::HANDOUT, OutputFolder::REPLAY],
            _ if raw => &[OutputFolder::RAW],
            _ => &[],
        };
        request.report_names(Arc::new(Disk))?.iter().try_for_each(|name| folder.check(name, other_endings))?;
    }
    let observer = CommandObserver::new(folder.as_ref().filter(|_| raw));
    let answer = crate::answer(request, Arc::new(Disk), &observer)?;
    let raw_files = observer.into_raw_files();
    if raw && raw_files.is_empty() {
        note("note: every figure is exact, so there are no samples for `--raw` to write");
    }
    match answer {
        Answer::Runs { runs } => show_runs(runs, raw_files, format, folder.as_ref()),
        Answer::Report(report) => show_report(&report, format, folder.as_ref()),
        _ => unreachable!("this request gives figures"),
    }
}

fn show_runs(
    runs: Vec<ScenarioRun>,
    raw_files: Vec<RawFile>,
    format: Format,
    folder: Option<&OutputFolder>,
) -> Result<()> {
    let prints_pages = matches!(format, Format::Text | Format::Markdown);
    let pages: Vec<Page> = runs.iter().filter(|_| prints_pages || folder.is_some()).map(ScenarioRun::page).collect();
    if let Some(folder) = folder {
        let mut batch = Batch::default();
        for (run, page) in runs.iter().zip(&pages) {
            folder.add_report(&mut batch, &run.name, page, std::slice::from_ref(&run.results))?;
        }
        raw_files.into_iter().try_for_each(|file| batch.replace_raw(file))?;
        note(&write(batch)?);
    }
    let results: Vec<Results> = runs.into_iter().map(|run| run.results).collect();
    if !prints_pages {
        results.iter().flat_map(render::note_lines).for_each(|line| note(&line));
    }
    print_as(format, &pages, &results)
}

fn show_report(report: &Report, format: Format, folder: Option<&OutputFolder>) -> Result<()> {
    let save = |folder: &OutputFolder| {
        let mut batch = Batch::default();
        folder.add_report(&mut batch, &report.name, &report.page, &report.results)?;
        for (ending, text) in [(OutputFolder::HANDOUT, &report.handout), (OutputFolder::REPLAY, &report.replay)] {
            text.iter().for_each(|text| folder.add_text(&mut batch, &report.name, ending, text));
        }
        write(batch)
    };
    let written = folder.map(save).transpose()?;
    let page = if format == Format::Text { &report.summary } else { &report.page };
    print_as(format, std::slice::from_ref(page), &report.results)?;
    written.iter().for_each(|written| note(written));
    Ok(())
}

fn print_as(format: Format, pages: &[Page], results: &[Results]) -> Result<()> {
    let each = |render: fn(&Page) -> String| print(&pages.iter().map(render).collect::<Vec<_>>().join("\n"));
    match format {
        Format::Text => each(render::terminal),
        Format::Markdown => each(|page| render::markdown(page, None)),
        Format::Json => print_parts(render::json(results).map(Ok)),
        Format::Csv => print_parts(export::csv(results)),
    }
}

/// Gives the note that says what was written.
fn write(batch: Batch) -> Result<String> {
    let written = batch.write()?;
    Ok(format!("wrote {} and {} other files", written[0].display(), written.len() - 1))
}
