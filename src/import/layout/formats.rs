//! Telling a file's format by its first bytes, since exports are often named for a format that they are not in.

use crate::input::{Error, Result, limits};
use std::io::{Cursor, Read};

const PASTE: &str = "copy the stat blocks from it into a text file";
/// The first bytes of a format that is not read, its name, and what to do.
const NOT_READ: [(&[u8], &str, &str); 9] = [
    (b"%PDF", "a PDF", PASTE),
    (b"{\\rtf", "an RTF document", "save it as plain text"),
    (b"\x89PNG", "a picture", "type the stat blocks into a text file"),
    (b"\xff\xd8\xff", "a picture", "type the stat blocks into a text file"),
    (b"SQLite format", "an SQLite database", "export its table as CSV"),
    (b"PAR1", "a Parquet file", "export it as CSV"),
    (b"\x1f\x8b", "a gzip archive", "unpack it"),
    (b"7z\xbc\xaf", "a 7-Zip archive", "unpack it"),
    (b"Rar!", "a RAR archive", "unpack it"),
];
/// The last bytes of a LevelDB table, in which Foundry VTT keeps its compendiums.
const LEVEL_DB: &[u8] = b"\x57\xfb\x80\x8b\x24\x75\x47\xdb";

pub enum Format {
    Text,
    Workbook,
    /// The XML inside a Fantasy Grounds module.
    Module(Vec<u8>),
}

pub fn of(name: &str, bytes: &[u8]) -> Result<Format> {
    let not_read = |what: &str, help: &str| Err(Error::new(format!("{name} is {what}, which is not read")).help(help));
    if let Some((_, what, help)) = NOT_READ.iter().find(|(start, ..)| bytes.starts_with(start)) {
        return not_read(what, help);
    } else if bytes.ends_with(LEVEL_DB) {
        return not_read("a LevelDB table, such as a Foundry VTT compendium", "use Export Data on each actor");
    } else if !bytes.starts_with(b"PK\x03\x04") {
        return Ok(if bytes.starts_with(b"\xd0\xcf\x11\xe0") { Format::Workbook } else { Format::Text });
    }
    let Ok(mut archive) = zip::ZipArchive::new(Cursor::new(bytes)) else { return Ok(Format::Workbook) };
    refuse_if_too_large(name, &mut archive)?;
    let is_text_document = part(bytes, "mimetype").is_some_and(|kind| kind.ends_with(b"opendocument.text"));
    if archive.index_for_name("word/document.xml").is_some() || is_text_document {
        not_read("a word processor's document", "save it as plain text")
    } else if archive.index_for_name("definition.xml").is_some() {
        Ok(Format::Module(
            ["db.xml", "common.xml", "client.xml"].iter().find_map(|file| part(bytes, file)).unwrap_or_default(),
        ))
    } else if ["[Content_Types].xml", "xl/workbook.xml", "content.xml"]
        .iter()
        .any(|file| archive.index_for_name(file).is_some())
    {
        Ok(Format::Workbook)
    } else {
        not_read("a zip archive", "unpack it")
    }
}

/// What to say of text in which no stat block was found.
pub fn nothing_found(text: &str) -> &'static str {
    if is_web_page(text) {
        "it is a web page's HTML, which is not read; copy the stat blocks from the browser into a text file"
    } else if ["var ", "const ", "let ", "export "].iter().any(|word| opening(text).starts_with(word)) {
        "it is JavaScript, which is not read; save its list alone, as JSON"
    } else {
        "no stat block found: it needs labels or column headings such as AC, HD and Damage"
    }
}

pub fn is_web_page(text: &str) -> bool {
    ["<!doctype html", "<html"].iter().any(|tag| opening(text).starts_with(tag))
}

fn opening(text: &str) -> String {
    text.trim_start().chars().take(20).collect::<String>().to_lowercase()
}

/// One file inside a zip archive.
pub fn part(bytes: &[u8], file: &str) -> Option<Vec<u8>> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).ok()?;
    let mut part = Vec::new();
    archive.by_name(file).ok()?.take(limits::WORKBOOK_BYTES).read_to_end(&mut part).ok()?;
    Some(part)
}

/// A small zip can hold gigabytes, whatever its own index says.
fn refuse_if_too_large(name: &str, archive: &mut zip::ZipArchive<Cursor<&[u8]>>) -> Result<()> {
    let mut room = limits::WORKBOOK_BYTES;
    for part in 0..archive.len() {
        let Ok(part) = archive.by_index(part) else { continue };
        let size = std::io::copy(&mut part.take(room + 1), &mut std::io::sink()).unwrap_or(0);
        room = room.checked_sub(size).ok_or_else(|| {
            Error::new(format!("unzipped, {name} is larger than the limit of {} MB", limits::WORKBOOK_BYTES >> 20))
                .help("save the monsters' sheet as CSV")
        })?;
    }
    Ok(())
}
