//! Tables set out with bars, as Markdown has them and as web pages paste.

use super::sheet::{self, Row};
use super::wrapped;
use crate::import::entry::{Entry, MOST_ENTRIES};
use crate::import::field::Field;

/// Headings that a table of labels and values has only because Markdown needs some.
const FILLERS: [&str; 8] = ["stat", "stats", "statistic", "attribute", "property", "field", "value", "detail"];
/// Lines that may stand between a label and its value.
const FURTHEST_VALUE: usize = 3;

/// A table with a creature in each row.
pub struct Table {
    pub entries: Vec<Entry>,
    pub first_line: usize,
    pub last_line: usize,
}

pub fn has_margin(line: &str) -> bool {
    line.trim_start().starts_with('|')
}

fn is_barred(line: &str) -> bool {
    has_margin(line) || line.trim_end().ends_with('|')
}

/// Takes out the tables that have a creature in each row, and rewrites the rest as labelled lines.
/// Every line keeps its number.
pub fn rewrite(text: &str) -> (Vec<Table>, String) {
    let mut lines: Vec<String> = text.lines().map(|line| with_bars(line.trim_start_matches("> "))).collect();
    let tables = take_tables(&mut lines);
    let barred: Vec<bool> = lines.iter().map(|line| is_barred(line)).collect();
    for line in &mut lines {
        if let Some(labelled) = labelled_line(line) {
            *line = labelled;
        }
    }
    raise_values(&mut lines, &barred);
    wrapped::join(&mut lines);
    (tables, lines.join("\n"))
}

/// A table that was set in LaTeX has `&` for its bars.
fn with_bars(line: &str) -> String {
    match line.split_once("& ") {
        Some((first, _)) if first.trim().is_empty() || first.trim_end().ends_with(':') && is_label(first) => {
            format!("|{}|", line.replace('&', "|"))
        }
        _ => line.into(),
    }
}

fn cells(line: &str) -> Vec<&str> {
    let line = line.trim();
    let line = line.strip_prefix('|').unwrap_or(line);
    line.strip_suffix('|').unwrap_or(line).split('|').map(str::trim).collect()
}

fn take_tables(lines: &mut [String]) -> Vec<Table> {
    let (mut tables, mut at, mut found) = (Vec::new(), 0, 0);
    let row = |lines: &[String], at: usize| Row::new(at + 1, cells(&lines[at]).into_iter());
    while at < lines.len() && found <= MOST_ENTRIES {
        if !has_margin(&lines[at]) || !row(lines, at).is_some_and(|row| sheet::has_headings(&row)) {
            at += 1;
            continue;
        }
        let run = lines[at..].iter().take_while(|line| has_margin(line) || line.trim().is_empty()).count();
        let entries = sheet::across((at..at + run).filter_map(|at| row(lines, at))).unwrap_or_default();
        found += entries.len();
        let last_line = at + lines[at..at + run].iter().rposition(|line| has_margin(line)).unwrap_or(0) + 1;
        tables.push(Table { entries, first_line: at + 1, last_line });
        lines[at..at + run].iter_mut().for_each(String::clear);
        at += run;
    }
    tables
}

fn bare(cell: &str) -> &str {
    cell.trim_matches(['*', '_', ':', ' ', '\t'])
}

pub fn is_label(cell: &str) -> bool {
    let cell = bare(cell);
    cell.len() > 1 && !cell.contains(['(', '[', ':']) && Field::headed(cell).is_some_and(|field| field != Field::Title)
}

/// A row of a table with tabs for its bars and a colon after each label. `None` for any other line.
fn labelled_line(line: &str) -> Option<String> {
    let is_rule = line.contains("---") && line.chars().all(|letter| "-|: ".contains(letter));
    let mut cells = cells(line);
    if is_rule
        || line.contains('|')
            && cells.iter().all(|cell| cell.is_empty() || FILLERS.contains(&&*bare(cell).to_lowercase()))
    {
        return Some(String::new());
    } else if !(is_barred(line) || cells.len() > 1 && is_label(cells[0])) {
        return None;
    }
    if FILLERS.contains(&&*bare(cells[0]).to_lowercase()) {
        cells[0] = "";
    }
    let is_pair = cells.len() == 2
        && !cells[1].is_empty()
        && cells[0].starts_with(|first: char| first.is_alphabetic() || first == '*');
    let mut after_label = false;
    let written = cells.iter().enumerate().map(|(at, cell)| {
        let is_own_label = !after_label
            && (is_label(cell) && (at == 0 || at + 1 < cells.len())
                || at == 0 && is_pair && !cell.contains(char::is_numeric));
        after_label = is_own_label;
        if is_own_label { format!("{}:", bare(cell)) } else { cell.to_string() }
    });
    Some(written.collect::<Vec<_>>().join("\t").trim_end().into())
}

/// Moves each value that stands on a line of its own up beside its label.
fn raise_values(lines: &mut [String], barred: &[bool]) {
    let starts_with_label =
        |line: &str| is_label(line) || line.split_once(':').is_some_and(|(label, _)| is_label(label));
    let mut columns = 1;
    for at in 0..lines.len() {
        let has_colon = lines[at].trim_end_matches(['*', ' ']).ends_with(':');
        let Some(field) = Field::headed(bare(&lines[at])).filter(|_| is_label(&lines[at])) else { continue };
        let (mut values, mut last) = (Vec::new(), at);
        while let Some(next) = (last + 1..lines.len()).take(FURTHEST_VALUE).find(|next| !lines[*next].trim().is_empty())
        {
            let value = lines[next].trim();
            let is_number = value.starts_with(|first: char| first.is_numeric() || first == '-');
            // A creature to each column gives a line to each, and the armour classes show how many.
            let is_wanted = values.is_empty()
                || barred[next] && if field == Field::ArmourClass { is_number } else { values.len() < columns };
            let is_value =
                !starts_with_label(value) || values.is_empty() && bare(value).eq_ignore_ascii_case("special");
            let is_sure = barred[at] || barred[next] || next > at + 1 && (has_colon || is_number && field.is_core());
            if !is_wanted || !is_value || !is_sure || value.starts_with("# ") || field == Field::Description {
                break;
            }
            let value = std::mem::take(&mut lines[next]);
            values.push(if is_label(&value) { bare(&value) } else { value.trim() }.to_string());
            last = next;
        }
        if field == Field::ArmourClass {
            columns = values.len().max(1);
        }
        if !values.is_empty() {
            lines[at] = format!("{}:\t{}", bare(&lines[at]), values.join("\t"));
        }
    }
}
