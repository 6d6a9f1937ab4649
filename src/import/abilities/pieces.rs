//! Telling what stands under a label such as Special: a list, named traits, or sentences.

use super::passage::{sentences, split_outside_brackets};
use crate::import::value::{VOCABULARY, Words, tokens};

const LONGEST_NAME: usize = 4;
/// Fewer words than this are an item of a list, whatever their punctuation.
const SHORTEST_SENTENCE: usize = 10;
/// A list has fewer words than this between its commas, on average.
const SHORTEST_CLAUSE: usize = 5;

pub enum Piece {
    List(String),
    /// A name and its text, as in `Hug: If both paws hit, it squeezes.`
    Trait(String, String),
    Sentence(String),
}

pub fn pieces(text: &str) -> Vec<Piece> {
    text.split("\n\n").flat_map(in_paragraph).collect()
}

fn in_paragraph(text: &str) -> Vec<Piece> {
    let all = sentences(text);
    let is_prose = text.trim_end().ends_with('.') || all.len() > 1;
    let mut found = Vec::new();
    for sentence in all.into_iter().map(|sentence| sentence.text) {
        let words = sentence.split_whitespace().count();
        let clauses = split_outside_brackets(&sentence, &[',', ';']).len();
        let is_long = words >= SHORTEST_SENTENCE && words >= SHORTEST_CLAUSE * clauses;
        match (named(&sentence).filter(|_| is_prose || is_long), found.last_mut()) {
            (Some((name, text)), _) => found.push(Piece::Trait(name.into(), text.into())),
            (None, Some(Piece::Trait(_, text))) => text.extend([". ", &sentence]),
            _ if is_prose && is_long && !sentence.contains(';') && !starts_with_an_ability(&sentence) => {
                found.push(Piece::Sentence(sentence))
            }
            _ => found.push(Piece::List(sentence)),
        }
    }
    found
}

fn starts_with_an_ability(sentence: &str) -> bool {
    let opening: Vec<&str> = sentence.split(' ').take(2).collect();
    VOCABULARY.ability(&Words::in_text(&opening.join(" "))).is_some()
}

fn named(sentence: &str) -> Option<(&str, &str)> {
    let (name, text) = sentence.split_once(": ")?;
    let bare = name.split('(').next()?;
    let is_name = name.starts_with(char::is_uppercase)
        && bare.split_whitespace().count() <= LONGEST_NAME
        && !bare.contains([',', ';'])
        && name.contains('(') == name.contains(')')
        && !["spell", "spells"].contains(&name.to_lowercase().as_str());
    // In `Poison: save or die; immune to cold`, the semicolon parts two items.
    let starts_a_defence =
        |clause: &str| VOCABULARY.protection.fits_tokens(tokens(clause).get(..1).unwrap_or_default());
    (is_name && !text.split(';').skip(1).any(starts_a_defence)).then_some((name, text))
}
