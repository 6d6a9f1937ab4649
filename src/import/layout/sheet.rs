//! Rows and columns: a creature in each row, or in each column.

use super::clean::{self, one_line};
use super::columns::full_name;
use crate::import::entry::{Entry, MOST_ENTRIES};
use crate::import::field::Field;
use crate::import::remarks::{Cause, Choice, Problem, quote};

/// How far down the headings may be, and how many rows a sheet on its side may have.
pub const TOP_ROWS: usize = 100;
/// Columns past these are not read.
pub const WIDEST: usize = 1_000;

#[derive(Debug, Clone)]
pub struct Row {
    pub line: usize,
    pub cells: Vec<String>,
}

impl Row {
    /// A row, unless it is empty or only a rule under the headings.
    pub fn new<S: AsRef<str>>(line: usize, cells: impl Iterator<Item = S>) -> Option<Self> {
        let cells: Vec<String> = cells.take(WIDEST).map(|cell| clean::cell(cell.as_ref())).collect();
        cells.iter().any(|cell| cell.contains(char::is_alphanumeric)).then_some(Self { line, cells })
    }
}

/// The creatures in some rows, if these have headings across the top or down the side.
pub fn entries(rows: impl Iterator<Item = Row>) -> Option<Vec<Entry>> {
    let mut top = Vec::new();
    across(rows.inspect(|row| top.extend((top.len() < TOP_ROWS).then(|| row.clone())))).or_else(|| on_its_side(&top))
}

/// The creatures in some rows, if these have headings across the top.
pub fn across(mut rows: impl Iterator<Item = Row>) -> Option<Vec<Entry>> {
    let headings = rows.by_ref().take(TOP_ROWS).find_map(|row| Headings::of(&row))?;
    Some(headings.read_all(rows))
}

pub fn has_headings(row: &Row) -> bool {
    Headings::of(row).is_some()
}

/// A sheet with its labels down the first column and the names across the top.
fn on_its_side(rows: &[Row]) -> Option<Vec<Entry>> {
    let is_labelled = |row: &Row| row.cells.len() > 1 && Field::headed(&row.cells[0]).is_some();
    let first = rows.iter().position(is_labelled)?;
    let named = rows.iter().any(|row| Field::headed(&row.cells[0]) == Some(Field::Name));
    let rows = &rows[if named { first } else { first.saturating_sub(1) }..];
    let column = |at: usize| Row {
        line: rows[0].line,
        cells: rows.iter().map(|row| row.cells.get(at).cloned().unwrap_or_default()).collect(),
    };
    let width = rows.iter().map(|row| row.cells.len()).max()?;
    let filled = (1..width).map(column).filter(|row| row.cells.iter().any(|cell| !cell.is_empty()));
    Some(Headings::of(&column(0))?.read_all(filled))
}

/// A heading that may be over the count, or over the numbers of the rows.
fn may_number_rows(heading: &str) -> bool {
    ["#", "no", "num", "number"].contains(&heading.trim_end_matches('.').to_lowercase().as_str())
}

struct Headings {
    columns: Vec<(Option<Field>, String)>,
    name: Option<usize>,
}

impl Headings {
    fn of(row: &Row) -> Option<Self> {
        let mut columns: Vec<_> = row.cells.iter().map(|cell| (Field::headed(cell), one_line(cell))).collect();
        let find = |wanted| columns.iter().position(|(field, _)| *field == wanted);
        let core =
            [Field::ArmourClass, Field::AscendingAc, Field::HitDice, Field::HitPoints, Field::Thac0, Field::Damage];
        // `AC: <tab> 5 <tab> HD: <tab> 2` has labels, but it has their values too.
        let has_values = row.cells.iter().any(|cell| cell.starts_with(|first: char| first.is_numeric()));
        if core.into_iter().filter(|field| find(Some(*field)).is_some()).count() < 2 || has_values {
            return None;
        }
        let may_name =
            |field: &Option<Field>| matches!(field, None | Some(Field::Race | Field::Class | Field::Description));
        let unknown = columns.iter().position(|(field, label)| may_name(field) && !label.eq_ignore_ascii_case("id"));
        let name = find(Some(Field::Name))
            .or(find(Some(Field::Title)))
            .or(find(Some(Field::Kind)).into_iter().chain(unknown).min());
        // Beside a plainer heading, Armour is what is worn, D is Dexterity and Speed is the weapon's.
        let is_vague = |label: &str| {
            ["armor", "armour", "d", "speed"].contains(&label.to_lowercase().as_str()) || may_number_rows(label)
        };
        let plain: Vec<_> = columns.iter().filter(|(_, label)| !is_vague(label)).map(|(field, _)| *field).collect();
        for (field, _) in columns.iter_mut().filter(|(field, label)| is_vague(label) && plain.contains(field)) {
            *field = Some(Field::Other(0));
        }
        Some(Self { columns, name })
    }

    fn read_all(mut self, rows: impl Iterator<Item = Row>) -> Vec<Entry> {
        let (mut entries, mut start) = (Vec::new(), 0);
        for row in rows {
            match Self::of(&row) {
                Some(repeated) => {
                    self.settle_counts(&mut entries[start..]);
                    (self, start) = (repeated, entries.len());
                }
                None if entries.len() > MOST_ENTRIES => break,
                None => {
                    let mut entry = self.read(&row);
                    // A room is often named only on its first row.
                    let previous = entries[start..].last().and_then(|previous: &Entry| previous.room.clone());
                    entry.room = entry
                        .part(Field::Room)
                        .map(|part| one_line(&part.text[..part.text.floor_char_boundary(60)]))
                        .or(previous);
                    entries.push(entry);
                }
            }
        }
        self.settle_counts(&mut entries[start..]);
        entries
    }

    /// Before the names, a column such as `No.` numbers the rows if it keeps rising. The DM is told either way.
    fn settle_counts(&self, entries: &mut [Entry]) {
        let mut before_names = self.columns.iter().take(self.name.unwrap_or(0));
        let doubtful = before_names.find(|(field, label)| *field == Some(Field::Count) && may_number_rows(label));
        let Some((_, label)) = doubtful else { return };
        let numbers: Vec<u32> =
            entries.iter().filter_map(|entry| entry.part(Field::Count)?.text.parse().ok()).collect();
        let rises = |most| numbers.windows(2).all(|two| two[0] < two[1] && two[1] - two[0] <= most);
        let numbers_rows = numbers.len() > 1 && rises(1) || numbers.len() > 4 && rises(u32::MAX);
        let reading = if numbers_rows {
            "the row's number; head it Count if it is how many there are"
        } else {
            "how many there are"
        };
        for entry in entries.iter_mut().filter(|entry| entry.part(Field::Count).is_some()) {
            entry.parts.retain(|part| !numbers_rows || part.field != Field::Count);
            entry.readings.note(Choice::Count, format!("the column {} is read as {reading}", quote(label)));
        }
    }

    fn read(&self, row: &Row) -> Entry {
        let mut entry = Entry { line: row.line, ..Entry::default() };
        for ((field, label), cell) in self.columns.iter().zip(&row.cells).filter(|(_, cell)| !cell.is_empty()) {
            let unused = || format!("the column {} is not used", quote(label));
            let Some(field) = *field else {
                // The likes of HD bonus would change the numbers, so the DM is told.
                if label.split([' ', '_']).next().and_then(Field::headed).is_some_and(Field::is_core) {
                    entry.readings.note(Choice::LeftOut, unused());
                }
                continue;
            };
            match entry.parts.iter_mut().find(|part| part.field == field) {
                Some(_) if cell == "-" => {}
                Some(earlier) if field == Field::Damage && label.contains(char::is_numeric) => {
                    earlier.text += &format!("/{cell}")
                }
                Some(earlier) if field.is_special() => earlier.text += &format!("; {cell}"),
                Some(earlier) if field.is_core() && earlier.label == *label && earlier.text != *cell => {
                    entry.problems.push(Problem::new(Cause::Ambiguous, format!("the two {label} columns differ")));
                }
                Some(_) if field.is_core() => entry.readings.note(Choice::LeftOut, unused()),
                Some(_) => {}
                None => entry.add(field, label, cell),
            }
        }
        let title = entry.part(Field::Title).map_or(String::new(), |part| one_line(&part.text));
        let name = self.name.and_then(|at| row.cells.get(at)).map_or(String::new(), |name| one_line(name));
        entry.set_name(&full_name(&title, &name));
        if ["total", "totals"].contains(&name.to_lowercase().as_str()) {
            entry.not_read = Some(Problem::new(Cause::NotRead, "it is a row of totals"));
        }
        if row.cells.iter().skip(self.columns.len()).any(|cell| !cell.is_empty()) {
            let message =
                "the row has more cells than there are headings; put quotes around any that hold the separator";
            entry.problems.push(Problem::new(Cause::Ambiguous, message));
        }
        entry
    }
}
