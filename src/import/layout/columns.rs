//! One labelled block that holds several creatures side by side.

use super::heading;
use crate::import::entry::Entry;
use crate::import::field::Field;
use crate::import::remarks::{Cause, Choice, Problem};

/// The cells of a line that is set out with tabs, or else with runs of spaces.
pub fn cells(line: &str) -> Vec<&str> {
    let line = line.trim();
    if line.contains('\t') {
        line.split('\t').map(str::trim).collect()
    } else {
        line.split("  ").map(str::trim).filter(|cell| !cell.is_empty()).collect()
    }
}

/// An entry for each column, if there are columns. Their names are in the last line before them.
pub fn split(entry: &Entry, before: &str) -> Option<Vec<Entry>> {
    let width = |field| entry.part(field).filter(|part| !part.text.contains('\n')).map(|part| cells(&part.text).len());
    let mut lines = before.lines().rev().map(str::trim).filter(|line| !line.is_empty()).peekable();
    // A value that all the columns share may be printed once, so the names show how many there are.
    let named = lines.peek().filter(|line| line.contains('\t')).map(|line| cells(line).len());
    let named = named.filter(|_| [Field::ArmourClass, Field::HitDice, Field::Damage].map(width).contains(&named));
    let width = width(Field::ArmourClass).min(width(Field::HitDice)).filter(|width| *width > 1).or(named)?;
    let names = entry.part(Field::Name).map(|part| cells(&part.text));
    let names = names.or_else(|| lines.next_if(|line| cells(line).len() >= width).map(cells)).unwrap_or_default();
    let above = || heading::naming_text(&(lines.rev().collect::<Vec<_>>().join("\n") + "\n")).0;
    let title = if names.len() > width { names[0].into() } else { above() };
    let title = heading::without_emphasis(title.trim_start_matches(['#', ' ']));
    let names = &names[names.len().saturating_sub(width)..];
    let column = |at: usize| {
        let kind = names.get(at).map_or((at + 1).to_string(), |name| heading::without_emphasis(name));
        let mut column = Entry { name: full_name(&title, &kind), line: entry.line, ..Entry::default() };
        for part in entry.parts.iter().filter(|part| part.field != Field::Name) {
            let message = format!("{} does not have one value for each of {width} columns", part.label);
            match cells(&part.text).as_slice() {
                [] => {}
                [shared] => column.add(part.field, &part.label, shared),
                all if all.len() == width => column.add(part.field, &part.label, all[at]),
                _ if part.field.is_core() => column.problems.push(Problem::new(Cause::Ambiguous, message)),
                _ => column.readings.note(Choice::LeftOut, format!("{message}; left out")),
            }
        }
        column
    };
    Some((0..width).map(column).collect())
}

/// A kind under its title, as a bestiary's index gives it.
pub fn full_name(title: &str, kind: &str) -> String {
    match (title, kind) {
        (only, "") => only.into(),
        _ if kind.to_lowercase().contains(&title.to_lowercase()) => kind.into(),
        _ => format!("{title}, {kind}"),
    }
}
