//! Turns of phrase and cells that several sections share.

use crate::balance::crossing::LogFoes;
use crate::balance::fight_figures::Compared;
use crate::balance::findings::{BookFindings, Findings, Selection};
use crate::balance::suite::EncounterSuite;
use crate::render::{Cell, Table, capitalised};
use crate::study::Unit;
use crate::words::{self, Weight};

/// Above this, a share is said as a percentage.
const COMMON: f64 = 0.2;
/// Fewer more foes than this would not change a module.
const NOTICEABLE_FOES: f64 = 0.02;
/// The most characters of a rule's words that a sentence quotes.
const QUOTED: usize = 110;

/// One finding of a verdict.
pub struct News {
    /// How large it is, on a scale where a change of 10 points in a chance is 0.1.
    pub size: f64,
    /// The finding itself, in a sentence or two.
    pub text: String,
    /// What may follow for a DM: its cause, or what to do about it.
    pub detail: String,
}

impl News {
    pub fn new(size: f64, text: String) -> Self {
        Self { size, text, detail: String::new() }
    }
}

impl Compared {
    /// With its change, unless it is the base game's own.
    pub fn cell(&self, book: BookFindings) -> Cell {
        match book.is_base() {
            true => Cell::Figure(self.after, self.unit),
            false => Cell::Compared { value: self.after.value, delta: self.delta, unit: self.unit },
        }
    }

    /// `1 fight in 9, up from 1 in 14`, or `1 fight in 9, just as by the book`.
    pub fn odds_against_book(&self) -> String {
        let shares = [self.after.value, self.before];
        // Odds are too coarse to show a small change, and clumsy for what is common.
        let is_small = self.weight() == Weight::Clear && self.delta.value.abs() < self.before / 5.0;
        if is_small || shares[0].max(shares[1]) > COMMON {
            let [after, before] = shares.map(words::percent);
            return self.against_book(&format!("{after} of fights"), &before);
        }
        let [after, before] = shares.map(|share| words::one_in(share, self.fights));
        let in_fights = match after.strip_prefix("none in ") {
            Some(all) => format!("none of {all} fights"),
            None => after.replacen(" in ", " fight in ", 1),
        };
        self.against_book(&in_fights, &before)
    }

    pub fn against_book(&self, after: &str, before: &str) -> String {
        match self.weight() {
            Weight::Nothing => format!("{after}, just as by the book"),
            Weight::Clear => format!("{after}, {} from {before}", if self.delta.value > 0.0 { "up" } else { "down" }),
            slight => format!("{after}; the change is {}", slight.words()),
        }
    }
}

impl LogFoes {
    /// How much a ratio of foes matters.
    pub(super) fn weight(&self) -> Weight {
        match Weight::of(self.log.estimate(), 0.0, Unit::Amount) {
            Weight::Clear if self.log.value.abs() < NOTICEABLE_FOES => Weight::Tiny,
            weight => weight,
        }
    }

    pub(super) fn is_clear(&self) -> bool {
        self.weight() == Weight::Clear
    }

    /// `+35%` or `×2.6`.
    pub(super) fn change(&self) -> String {
        change(self.estimate().value, 0)
    }

    /// `35% more foes`, `2.6 times as many foes` or `12% fewer foes`.
    pub(super) fn foes(&self) -> String {
        let bound = if self.at_limit { "at least " } else { "" };
        match self.estimate().value {
            times @ 2.0.. => format!("{bound}{} times as many foes", words::decimal(times, 1)),
            times @ 1.0.. => format!("{bound}{}% more foes", words::decimal((times - 1.0) * 100.0, 0)),
            times => format!("{bound}{}% fewer foes", words::decimal((1.0 - times) * 100.0, 0)),
        }
    }

    /// `+31% to +39%`, with up to two more decimal places where the ends would read alike.
    pub(super) fn interval(&self) -> String {
        let estimate = self.estimate();
        let ends = |finer: usize| [change(estimate.low, finer), change(estimate.high, finer)];
        (0..=2).map(ends).find(|ends| ends[0] != ends[1]).unwrap_or_else(|| ends(0)).join(" to ")
    }

    pub(super) fn cell(&self) -> Cell {
        match self.at_limit {
            true => Cell::Number(format!("past {}", words::amount(self.estimate().value))),
            false => Cell::Figure(self.estimate(), Unit::Amount),
        }
    }
}

/// `finer` is the number of decimal places past the usual.
fn change(times: f64, finer: usize) -> String {
    let scale = 10f64.powi(finer as i32);
    match ((times - 1.0) * 100.0 * scale).round() / scale {
        100.0.. => format!("×{}", words::decimal(times, 1 + finer)),
        points => format!("{}{}%", if points > 0.0 { "+" } else { "" }, words::decimal(points, finer)),
    }
}

/// A row for each base game and document, with its title and then these cells.
pub fn by_book(
    findings: &Findings,
    headings: impl IntoIterator<Item = String>,
    cells: impl Fn(BookFindings) -> Vec<Cell>,
) -> Table {
    table_of(findings.books(), headings, cells)
}

/// A row for each of some books, with its title and then these cells.
pub fn table_of<'a>(
    books: impl IntoIterator<Item = BookFindings<'a>>,
    headings: impl IntoIterator<Item = String>,
    cells: impl Fn(BookFindings) -> Vec<Cell>,
) -> Table {
    let mut table = Table::new(std::iter::once("Rules".into()).chain(headings));
    books.into_iter().for_each(|book| table.row(std::iter::once(book.title().into()).chain(cells(book))));
    table
}

/// What a suite's figures are shown by, each with its heading: its levels, or its encounters if it has one level.
pub fn columns(suite: &EncounterSuite) -> Vec<(String, Selection)> {
    match suite.tiers.len() {
        1 => encounter_columns(suite),
        _ => suite
            .tiers
            .iter()
            .enumerate()
            .map(|(at, tier)| (format!("Level {}", tier.level), Selection::tier(at)))
            .collect(),
    }
}

pub fn encounter_columns(suite: &EncounterSuite) -> Vec<(String, Selection)> {
    let names = suite.encounter_names().into_iter().enumerate();
    names.map(|(at, name)| (capitalised(name), Selection::encounter(at))).collect()
}

/// `levels 1, 5 and 9`.
pub fn level_list(levels: impl IntoIterator<Item = u32>) -> String {
    let numbers: Vec<String> = levels.into_iter().map(|level| level.to_string()).collect();
    format!("level{} {}", if numbers.len() == 1 { "" } else { "s" }, words::list(&numbers, numbers.len()))
}

pub fn key_levels(suite: &EncounterSuite) -> Vec<u32> {
    suite.key_tiers().into_iter().map(|tier| suite.tiers[tier].level).collect()
}

/// `6 orcs and 1 ogre`, with each count multiplied and given to so many decimal places.
pub fn foes(entries: &[(String, f64)], times: f64, places: impl Fn(f64) -> usize) -> String {
    let entry = |(name, count): &(String, f64)| {
        let scale = 10f64.powi(places(count * times) as i32);
        let count = (count * times * scale).round() / scale;
        (count > 0.0).then(|| words::creatures(count, name))
    };
    let entries: Vec<String> = entries.iter().filter_map(entry).collect();
    if entries.is_empty() { "none".into() } else { words::list(&entries, 4) }
}

/// A rule's words in quotation marks, cut short if they are long.
pub fn quoted(text: &str) -> String {
    format!("“{}”", words::shortened(text, QUOTED))
}

pub fn small_print(fights: u64, seed: u64) -> String {
    format!("From {}. Seed {seed}, houserule {}.", words::counted(fights, "fight"), env!("CARGO_PKG_VERSION"))
}
