//! The frame as CSV and Parquet.

use super::frame::{SWEEP, frames};
use crate::input::{Error, Result};
use crate::render::{numeric, one_line};
use crate::study::Results;
use polars::prelude::{Column, CsvWriter, DataFrame, ParquetReader, ParquetWriter, PolarsError, SerReader, SerWriter};
use std::fs::File;
use std::path::Path;

/// The columns that come before the metrics in a file of raw rows.
pub const RAW_KEY_COLUMNS: [&str; 4] = ["case", "variant", "sample", "party"];

/// The text of the CSV file, a part at a time.
pub fn csv(all: &[Results]) -> impl Iterator<Item = Result<String>> {
    frames(all).enumerate().map(|(nth, frame)| csv_lines(&frame, nth == 0))
}

fn csv_lines(frame: &DataFrame, has_header: bool) -> Result<String> {
    let guarded = |column: &Column| match column.str() {
        Ok(texts) => {
            let texts: Vec<Option<String>> = texts.iter().map(|text| text.map(inert)).collect();
            Column::new(one_line(column.name()).into(), texts)
        }
        Err(_) => column.clone(),
    };
    let mut frame = DataFrame::new(frame.height(), frame.columns().iter().map(guarded).collect()).map_err(failed)?;
    let mut bytes = Vec::new();
    CsvWriter::new(&mut bytes).include_header(has_header).n_threads(1).finish(&mut frame).map_err(failed)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

pub fn parquet(all: &[Results]) -> Result<Vec<u8>> {
    let (mut frames, mut bytes) = (frames(all).peekable(), Vec::new());
    let schema = frames.peek().expect("there is always a frame").schema().clone();
    let mut writer = ParquetWriter::new(&mut bytes).set_parallel(false).batched(&schema).map_err(failed)?;
    frames.try_for_each(|frame| writer.write_batch(&frame)).map_err(failed)?;
    writer.finish().map_err(failed)?;
    drop(writer);
    Ok(bytes)
}

/// Whether a CSV file's first line is one that [`csv`] writes.
pub fn is_own_header(line: &str) -> bool {
    let header = ::csv::Reader::from_reader(line.as_bytes()).headers().cloned();
    header.is_ok_and(|names| are_own_columns(names.iter().collect()))
}

/// Whether a file has the columns that [`parquet`] writes, or those of raw rows.
pub fn is_own_parquet(path: &Path) -> bool {
    let schema = File::open(path).ok().and_then(|file| ParquetReader::new(file).schema().ok());
    let names: Vec<&str> = schema.iter().flat_map(|schema| schema.iter_names()).map(|name| name.as_str()).collect();
    names.starts_with(&RAW_KEY_COLUMNS) || are_own_columns(names)
}

fn are_own_columns(mut names: Vec<&str>) -> bool {
    names.retain(|name| *name != "scenario" && !name.starts_with(SWEEP));
    frames(&[]).all(|empty| empty.columns().iter().map(|column| column.name().as_str()).eq(names.iter().copied()))
}

/// Puts an apostrophe before text that a spreadsheet would run as a formula.
fn inert(text: &str) -> String {
    let text = one_line(text);
    let formula = text.trim_start().starts_with(['=', '+', '-', '@']) && numeric(&text).is_none();
    if formula { format!("'{text}") } else { text }
}

pub(super) fn failed(cause: PolarsError) -> Error {
    Error::new(format!("cannot make the data file: {cause}"))
}
