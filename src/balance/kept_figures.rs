//! A bundled game's own figures, kept from one comparison to the next. The workbench asks for them at every edit.

use super::context::{Depth, ReportContext};
use super::lethality::BookFigures;
use super::suite::EncounterSuite;
use crate::input::Result;
use crate::study::{Sampling, Setting};
use std::collections::VecDeque;
use std::sync::Mutex;

/// A rough and a sharp set for each of two games.
const MOST_KEPT: usize = 4;

/// All that the figures of a bundled game's standard party depend on.
#[derive(PartialEq)]
struct Question {
    game: String,
    party: String,
    encounters: Vec<String>,
    seed: u64,
    sampling: Option<Sampling>,
    depth: Depth,
}

/// Each question with its figures, and the fights that were played for them.
static KEPT: Mutex<VecDeque<(Question, BookFigures, u64)>> = Mutex::new(VecDeque::new());

/// The figures of the bundled `game`, whose setting this is.
pub(super) fn of_game(
    context: &ReportContext,
    game: &str,
    setting: &Setting,
    suite: &EncounterSuite,
) -> Result<BookFigures> {
    let Some(party) = suite.standard_party.as_ref().filter(|_| !suite.is_module && context.depth != Depth::Full) else {
        return BookFigures::measure(context, setting, suite);
    };
    let question = Question {
        game: game.into(),
        party: party.to_string(),
        encounters: suite.encounter_names().into_iter().map(String::from).collect(),
        seed: context.seed,
        sampling: context.sampling,
        depth: context.depth,
    };
    let kept = || KEPT.lock().expect("no panic holds the lock");
    if let Some((_, figures, fights)) = kept().iter().find(|kept| kept.0 == question) {
        context.count(*fights);
        return Ok(figures.clone());
    }
    let apart = context.counted_apart();
    let figures = BookFigures::measure(&apart, setting, suite)?;
    context.count(apart.fights());
    let mut kept = kept();
    kept.push_front((question, figures.clone(), apart.fights()));
    kept.truncate(MOST_KEPT);
    Ok(figures)
}
