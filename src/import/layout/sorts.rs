//! Sharing out the paragraphs under a table that has several sorts of one creature.

use crate::import::entry::Entry;
use crate::import::value::Words;

const MOST_SORTS: usize = 20;
/// The words at the start of a paragraph that may name a sort.
const OPENING: usize = 5;

/// The word or words that tell each creature of a table from the others.
pub struct Sorts(Vec<String>);

impl Sorts {
    pub fn of(entries: &[Entry]) -> Option<Self> {
        let sort = |entry: &Entry| {
            let own = entry.name.rsplit(", ").find(|part| !entries.iter().all(|other| other.name.contains(part)));
            own.unwrap_or(&entry.name).to_lowercase()
        };
        (2..=MOST_SORTS).contains(&entries.len()).then(|| Self(entries.iter().map(sort).collect()))
    }

    /// The lines that are about one sort. A paragraph that opens with a sort's name starts its own part of the text.
    pub fn lines_about<'a>(&self, sort: usize, lines: &[&'a str]) -> Vec<&'a str> {
        let (mut owners, mut starts_a_paragraph) = (Vec::new(), true);
        let mut about = Vec::new();
        for line in lines {
            let named = if starts_a_paragraph { self.named_in(line) } else { Vec::new() };
            // Its name is no trait.
            let heading =
                line.split_once(':').filter(|(name, _)| !named.is_empty() && name.split(' ').count() <= OPENING);
            if !named.is_empty() {
                owners = named;
            }
            if owners.is_empty() || owners.contains(&sort) {
                about.push(heading.map_or(*line, |(_, text)| text.trim_start_matches(['*', '_', ' '])));
            }
            starts_a_paragraph = line.trim().is_empty();
        }
        about
    }

    fn named_in(&self, line: &str) -> Vec<usize> {
        let opening = line.split(':').next().unwrap_or_default().split(' ').take(OPENING).collect::<Vec<_>>();
        let words = Words::in_text(&opening.join(" "));
        (0..self.0.len()).filter(|at| words.has(&self.0[*at]) || words.has(&format!("{}s", self.0[*at]))).collect()
    }
}
