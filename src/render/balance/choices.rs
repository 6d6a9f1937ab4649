//! What the players chose differently under a document, and which of its options they passed over.

use crate::balance::findings::{BookFindings, Findings};
use crate::render::{Block, Section};
use crate::rules::{Action, marks};
use crate::words;
use std::collections::BTreeSet;

/// An option chosen less often than this in a fight was not worth using.
const SELDOM: f64 = 0.01;
/// A change is named if it is so many uses in a fight, and this part of the larger figure.
const LEAST_CHANGE: f64 = 0.15;
const LEAST_PART: f64 = 0.4;
const MOST_NAMED: usize = 6;

pub fn section(findings: &Findings) -> Section {
    let blocks = |book: BookFindings| {
        let said: Vec<String> = changes(book).into_iter().chain(passed_over(book)).collect();
        vec![if said.is_empty() {
            "They use their spells, actions and missiles much as by the book.".into()
        } else {
            Block::List(said)
        }]
    };
    Section::new("What the players chose").with_all(findings.by_document(blocks))
}

fn changes(book: BookFindings) -> Vec<String> {
    let uses = [book.base(), book].map(|book| &book.figures().option_use);
    let options: BTreeSet<&str> = uses.iter().flat_map(|uses| uses.options()).collect();
    let mut changes: Vec<_> =
        options.into_iter().map(|option| (option, uses.map(|uses| uses.per_fight(option).unwrap_or(0.0)))).collect();
    let size = |&(_, [before, after]): &(&str, [f64; 2])| (after - before).abs();
    changes.retain(|change| size(change) >= LEAST_CHANGE.max(LEAST_PART * change.1[0].max(change.1[1])));
    changes.sort_by(|a, b| size(b).total_cmp(&size(a)));
    let said = |(option, times): (&str, [f64; 2])| {
        let [before, after] = times.map(|times| words::decimal(times, 1));
        match (before.as_str(), after.as_str()) {
            (_, "0.0") => format!("The party hardly uses {option}, against {before} turns of a fight by the book."),
            ("0.0", _) => {
                format!("The party uses {option} in about {after} turns of a fight, and hardly at all by the book.")
            }
            _ => format!("The party uses {option} in about {after} turns of a fight, against {before} by the book."),
        }
    };
    changes.into_iter().take(MOST_NAMED).map(said).collect()
}

/// Sentences on the document's own spells and actions that the party left alone.
pub fn passed_over(book: BookFindings) -> Vec<String> {
    let [old, new] = [book.base(), book].map(|book| &book.book().rules.actions);
    let is_for_fights = |action: &&Action| action.default && action.when.expr.needed_condition() != Some(marks::PEACE);
    let own = new.iter().filter(is_for_fights).filter(|action| old.iter().all(|old| old.name != action.name));
    let uses = &book.figures().option_use;
    let named = |is_so: fn(Option<f64>) -> bool| {
        let names: Vec<&str> =
            own.clone().map(|action| action.name.text()).filter(|name| is_so(uses.per_fight(name))).collect();
        (!names.is_empty()).then(|| words::list(&names, MOST_NAMED))
    };
    let unused = named(|times| times.is_some_and(|times| times < SELDOM))
        .map(|names| format!("The players had {names}, but hardly ever found that worth a turn."));
    let lacking = named(|times| times.is_none())
        .map(|names| format!("Nobody in the party had {names}: none of them could, or they prepared other spells."));
    unused.into_iter().chain(lacking).collect()
}
