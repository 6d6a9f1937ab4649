//! Choosing the form in which an ability is played, from all that is said of it.

use super::amounts::{self, Body};
use super::passage::Passage;
use crate::import::value::{Ability, Form};

const MOST_SENTENCES: usize = 4;

/// All that a stat block says of one ability.
pub struct Evidence<'a> {
    /// The items and traits that name it.
    pub own: Vec<&'a Passage>,
    /// Sentences of the description that are about it.
    pub described: Vec<&'a Passage>,
    pub name: &'a Passage,
    pub body: Body,
}

impl Evidence<'_> {
    /// The ability as a bestiary spells it. It is empty if an amount or a kind that it needs is not given.
    pub fn played(&self, ability: &Ability) -> Vec<String> {
        let Some(main) = ability.plays.iter().find_map(|form| self.filled(form)) else { return Vec::new() };
        std::iter::once(main).chain(ability.also.iter().filter_map(|form| self.detail(form))).collect()
    }

    fn filled(&self, form: &Form) -> Option<String> {
        let fits = |passage: &&&Passage| form.when.as_ref().is_some_and(|when| when.fits(&passage.words));
        let mut all = self.own.iter().chain(&self.described).chain([&self.name]);
        let is_bare = || self.own.iter().chain(&self.described).all(|passage| passage.tokens.len() == 1);
        if form.when.is_some() && all.find(fits).is_none() || form.bare && !is_bare() {
            return None;
        }
        self.fill(form, self.own.iter().chain(self.described.iter().filter(fits)).copied())
    }

    /// A further string, whose amount must stand in the passage that calls for it.
    fn detail(&self, form: &Form) -> Option<String> {
        let fits = |passage: &&Passage| form.when.as_ref().is_none_or(|when| when.fits(&passage.words));
        // A long account covers all the sorts of an ability, not only this creature's.
        let described = if self.described.len() <= MOST_SENTENCES { self.described.as_slice() } else { &[] };
        let mut calling = self.own.iter().chain(described).copied().filter(fits).peekable();
        calling.peek()?;
        self.fill(form, calling)
    }

    fn fill<'p>(&self, form: &Form, mut passages: impl Iterator<Item = &'p Passage>) -> Option<String> {
        let Some((name, amount)) = form.is.split_once('{') else { return Some(form.is.clone()) };
        let amount = amount.trim_end_matches('}');
        let printed = passages.find_map(|passage| amounts::find(amount, &passage.tokens, self.body));
        let value = printed.or_else(|| amounts::by_default(amount, self.body))?;
        Some(format!("{name}{value}").trim_end().into())
    }
}
