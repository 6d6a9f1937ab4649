//! Excel and OpenDocument workbooks.

use super::sheet::{self, Row};
use super::{clean, prose};
use crate::creature::statblock::entry::Entry;
use crate::input::{Error, Result};
use calamine::{Data, Reader};
use std::io::Cursor;

/// By its first bytes, since exports are often named for a format that they are not in.
pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0")
}

/// The creatures on every sheet. One with no headings may have stat lines pasted into its cells.
pub fn entries(name: &str, bytes: &[u8]) -> Result<Vec<Entry>> {
    let unreadable =
        |cause| Error::new(format!("cannot read {name} as a workbook: {cause}")).help("save it as CSV or text");
    let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(unreadable)?;
    let mut entries = Vec::new();
    for name in workbook.sheet_names() {
        let range = workbook.worksheet_range(&name).map_err(unreadable)?;
        let top = range.start().map_or(1, |(row, _)| row as usize + 1);
        let rows = || range.rows().zip(top..).filter_map(|(cells, line)| Row::new(line, cells.iter().map(text)));
        entries.extend(sheet::entries(rows()).unwrap_or_else(|| pasted(rows())));
    }
    Ok(entries)
}

fn pasted(rows: impl Iterator<Item = Row>) -> Vec<Entry> {
    let (mut text, mut line) = (String::new(), 1);
    for row in rows {
        text += &"\n".repeat(row.line - line);
        text += &clean::one_line(&row.cells.join(" "));
        line = row.line;
    }
    prose::entries(&text)
}

fn text(cell: &Data) -> String {
    match cell {
        Data::DateTime(date) => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}")
        }
        other => other.to_string(),
    }
}
