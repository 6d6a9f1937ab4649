//! Finding the creatures in a file, and the labelled parts of each.

mod clean;
mod columns;
mod delimited;
mod extent;
mod formats;
mod heading;
mod html_tables;
mod labels;
mod merged;
mod prose;
mod records;
mod sheet;
mod sorts;
mod surroundings;
mod tables;
mod workbook;
mod wrapped;

use super::entry::Entry;
use super::remarks::{Cause, Problem};
use crate::input::{self, Result, fold};
use formats::Format;
use html_tables::Barred;
use std::collections::HashSet;
use surroundings::Placed;

/// At least one entry. Where nothing is found, that entry says why.
pub fn file_entries(name: &str, bytes: &[u8]) -> Result<Vec<Entry>> {
    Ok(match formats::of(name, bytes)? {
        Format::Workbook => or_nothing_found(workbook::entries(name, bytes)?, ""),
        Format::Module(xml) => text_entries(name, &input::decode(name, &xml)?),
        Format::Text => text_entries(name, &input::decode(name, bytes)?),
    })
}

pub fn text_entries(name: &str, text: &str) -> Vec<Entry> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let entries = records::entries(name, &text)
        .or_else(|| note_entries(&text))
        .or_else(|| html_entries(&text))
        .or_else(|| delimited::entries(&text));
    or_nothing_found(entries.unwrap_or_else(|| document_entries(&text)), &text)
}

/// Whether the text labels at least two of the things that a fight needs.
pub fn has_statistics(text: &str) -> bool {
    let text = clean::plain(&text[..text.floor_char_boundary(4_000)]);
    let mut core = labels::find(&text).map(|label| label.field).filter(|field| field.is_core());
    core.next().is_some_and(|first| core.any(|other| other != first))
}

fn or_nothing_found(mut entries: Vec<Entry>, text: &str) -> Vec<Entry> {
    if entries.is_empty() {
        let not_read = Some(Problem::new(Cause::Missing, formats::nothing_found(text)));
        entries.push(Entry { line: 1, not_read, ..Entry::default() });
    }
    entries
}

/// A note with YAML in it may have other stat blocks in its prose.
fn note_entries(text: &str) -> Option<Vec<Entry>> {
    let (mut entries, rest) = records::in_note(text)?;
    let names: HashSet<String> = entries.iter().map(|entry| fold(&entry.name)).collect();
    entries.extend(document_entries(&rest).into_iter().filter(|entry| !names.contains(&fold(&entry.name))));
    entries.sort_by_key(|entry| entry.line);
    Some(entries)
}

/// A whole web page is not read, since its menus and scripts would be taken for prose.
fn html_entries(text: &str) -> Option<Vec<Entry>> {
    let has_own_line = text.lines().any(|line| line.trim_start().starts_with("<table"));
    let barred = Barred::of(text).filter(|_| has_own_line && !formats::is_web_page(text))?;
    let mut entries = document_entries(&barred.text);
    entries.iter_mut().for_each(|entry| entry.line = barred.source_line(entry.line));
    Some(entries).filter(|entries| !entries.is_empty())
}

/// The creatures in running text, and in any tables among it.
fn document_entries(text: &str) -> Vec<Entry> {
    let (tables, text) = tables::rewrite(&clean::plain(text));
    let lines: Vec<&str> = text.lines().collect();
    let mut placed = prose::blocks(&text);
    let mut read_to = 0;
    for mut table in tables {
        let mut name_line = table.first_line;
        // A table of one creature may leave its name to the heading above it.
        if let [only] = table.entries.as_mut_slice()
            && only.name.is_empty()
            && let Some(before) = lines.get(read_to..table.first_line - 1)
        {
            let (name, lines_back) = heading::naming_text(&(before.join("\n") + "\n"));
            heading::read(&name, true, only);
            name_line = name_line.saturating_sub(lines_back).max(1);
        }
        read_to = table.last_line;
        let is_described = name_line < table.first_line;
        placed.push(Placed {
            entries: table.entries,
            name_line,
            first_line: table.first_line,
            last_line: table.last_line,
            is_described,
        });
    }
    placed.sort_by_key(|one| one.first_line);
    surroundings::attach(&text, placed)
}
