//! Finding words and phrases in printed text.

use super::tokens::Token::{self, *};
use super::tokens::tokens;
use serde::Deserialize;
use std::fmt::Write;

/// Text as its lower-case words and numbers, each with a space on both sides.
#[derive(Debug, Clone)]
pub struct Words(String);

impl Words {
    pub fn of(tokens: &[Token]) -> Self {
        let mut words = Self(" ".into());
        words.add(tokens);
        words
    }

    pub fn in_text(text: &str) -> Self {
        Self::of(&tokens(text))
    }

    fn add(&mut self, tokens: &[Token]) {
        for token in tokens {
            match token {
                Word(word) => self.0.extend([word, " "]),
                Number(number) => _ = write!(self.0, "{number} "),
                Dice(..) => self.0 += "dice ",
                Mark('%') => self.0 += "% ",
                Aside(inner) => self.add(inner),
                Mark(_) | BrokenDice => {}
            }
        }
    }

    pub fn has(&self, phrase: &str) -> bool {
        self.0.contains(&format!(" {phrase} "))
    }

    /// These words with a pattern's phrases taken out.
    pub fn without(&self, pattern: &Pattern) -> Self {
        let phrases = pattern.0.iter().flat_map(|group| &group.phrases);
        Self(phrases.fold(self.0.clone(), |words, phrase| words.replace(phrase, " - ")))
    }
}

/// A test of some words, in the notation that `vocabulary.toml` explains.
#[derive(Deserialize)]
#[serde(from = "String")]
pub struct Pattern(Vec<Group>);

struct Group {
    wanted: bool,
    /// With the spaces around them that `Words` has. One that may go on has none after it.
    phrases: Vec<String>,
}

impl From<String> for Pattern {
    fn from(text: String) -> Self {
        let phrase = |phrase: &str| match phrase.split_once('*') {
            Some((start, _)) => format!(" {start}"),
            None => format!(" {phrase} "),
        };
        let group = |group: &str| Group {
            wanted: !group.starts_with('!'),
            phrases: group.trim_start_matches('!').split('|').map(phrase).collect(),
        };
        Self(text.split(" & ").map(group).collect())
    }
}

impl Pattern {
    pub fn fits(&self, words: &Words) -> bool {
        self.0.iter().all(|group| group.phrases.iter().any(|phrase| words.0.contains(phrase)) == group.wanted)
    }

    pub fn fits_tokens(&self, tokens: &[Token]) -> bool {
        self.fits(&Words::of(tokens))
    }
}
