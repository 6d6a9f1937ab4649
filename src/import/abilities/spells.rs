//! Lists of spells.

use super::passage::{Passage, split_outside_brackets};
use crate::import::value::Token::{self, *};
use crate::import::value::{VOCABULARY, in_figures, is_nil, mentions, spell, tokens};

/// Castings in one list, and of one spell.
const MOST: usize = 100;
const MOST_COPIES: i64 = 9;
const LEVELS: [&str; 15] = [
    "st", "nd", "rd", "th", "level", "rank", "lvl", "l", "first", "second", "third", "fourth", "fifth", "sixth", "and",
];

/// One name for each casting in a list such as `1st: sleep, magic missile (x2); 2nd: web`.
pub fn listed(text: &str) -> Vec<String> {
    let casting = |item: &str| {
        let item = in_figures(&tokens(item.rsplit_once(':').map_or(item, |(_, name)| name)));
        let is_level = |token: &&Token| !matches!(token, Word(_)) || token.is_any(&LEVELS);
        let (lead, rest) = item.split_at(item.iter().take_while(is_level).count());
        let is_name = |token: &&Token| matches!(token, Word(_) | Mark('\'' | '-'));
        let (name, tail) = rest.split_at(rest.iter().take_while(is_name).count());
        let copies = if let [Number(copies), Mark('*')] = lead { Some(*copies) } else { copies(tail) };
        let is_spell = !is_nil(name) && name.len() <= 7 && !VOCABULARY.vague.fits_tokens(name);
        let copies = if is_spell { copies.unwrap_or(1).clamp(1, MOST_COPIES) } else { 0 };
        std::iter::repeat_n(spell(name).replace("' ", "'"), copies as usize)
    };
    split_outside_brackets(text, &[',', ';', '\n']).into_iter().flat_map(casting).take(MOST).collect()
}

fn copies(tail: &[Token]) -> Option<i64> {
    match tail {
        [Aside(inner), ..] => copies(inner),
        [Mark('*'), Number(copies), ..] | [Number(copies)] | [Number(copies), Mark('*' | '/'), ..] => Some(*copies),
        _ => None,
    }
}

/// Whether a trait's name says that a list of spells follows, as `2nd level` does.
pub fn heads_a_list(name: &[Token]) -> bool {
    name.iter().any(|word| word.is_any(&["level"]))
        && name
            .iter()
            .all(|token| !matches!(token, Word(_)) || token.is_any(&LEVELS) || token.is_any(&["spell", "spells"]))
}

/// The list in an item such as `spells (sleep, web)` or `casts sleep`.
pub fn in_item(item: &str) -> Vec<String> {
    let (lead, list) = item.split_at(item.find([' ', ':', '(']).unwrap_or(0));
    let list = list.trim();
    match lead.to_lowercase().as_str() {
        "casts" if !list.contains("spell") => listed(list),
        "spells" | "spell" if list.starts_with([':', '(']) => listed(list.trim_matches([':', '(', ')'])),
        _ => Vec::new(),
    }
}

/// The spells that a sentence says the creature casts.
pub fn described(sentence: &Passage) -> Vec<String> {
    if VOCABULARY.spells.cast.fits(&sentence.words) { mentioned(sentence) } else { Vec::new() }
}

/// The spells that a passage names, in any way.
pub fn mentioned(passage: &Passage) -> Vec<String> {
    let words = passage.words.without(&VOCABULARY.spells.not_cast);
    VOCABULARY.spells.known.iter().filter(|name| words.has(name)).cloned().collect()
}

/// The spell that an item starts with. A single word, such as `web`, may well be no spell.
pub fn named(item: &Passage) -> Vec<String> {
    let starts = |name: &String| {
        let has_uses = VOCABULARY.spells.cast.fits(&item.words);
        item.text.to_lowercase().starts_with(name) && (name.contains(' ') || has_uses)
    };
    mentioned(item).into_iter().filter(starts).collect()
}

/// The level in `as a 9th-level caster`. That in `as the 4th level spell` is the spell's own.
pub fn caster_level(tokens: &[Token]) -> Option<i64> {
    (0..tokens.len()).find_map(|at| match &tokens[at..] {
        [Aside(inner), ..] => caster_level(inner),
        [Number(level @ 1..=36), rest @ ..] => {
            let (near, rest) = (&rest[..rest.len().min(3)], &rest[..rest.len().min(7)]);
            let follows_as = mentions(&tokens[at.saturating_sub(3)..at], &["as", "at"]);
            (follows_as && mentions(near, &["level"]) && !mentions(rest, &["spell", "spells"])).then_some(*level)
        }
        _ => None,
    })
}
