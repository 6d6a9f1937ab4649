//! A printed value, checked for damage and cut into tokens.

use super::dates;
use super::tokens::{Token, mentions, tokens};
use crate::import::field::Field;
use crate::import::remarks::{Cause, Problem, Read, quote};
use std::fmt;

const LONGEST: usize = 1_000;

pub struct Printed<'a> {
    pub text: &'a str,
    pub tokens: Vec<Token>,
    /// It is a list such as `4 HD: 17`, `5 HD: 15`, and the tokens are those of the first value.
    pub by_hit_dice: bool,
}

impl<'a> Printed<'a> {
    /// The same value with its tokens rewritten.
    pub fn with(&self, tokens: Vec<Token>) -> Self {
        Self { tokens, ..*self }
    }

    pub fn new(text: &'a str, field: Field) -> Read<Self> {
        if text.len() > LONGEST {
            return Err(Problem::new(Cause::TooLarge, format!("longer than the limit of {LONGEST} characters")));
        }
        if text.starts_with('#') && !text.contains(char::is_lowercase) {
            return Err(Problem::new(Cause::NotAValue, "this is a spreadsheet's error, not a value"));
        }
        // A table sets a value that holds for several columns between dashes.
        let spread = text.strip_prefix("- ").and_then(|inner| inner.strip_suffix(" -"));
        let mut all = tokens(spread.unwrap_or(text));
        if matches!(all.as_slice(), [Token::Word(label), value, ..] if value.is_numeric() && Field::labelled(label) == Some(field) && field == Field::HitDice)
        {
            all.remove(0);
        }
        // No date has spaces around its slashes.
        if !text.contains(" / ") {
            dates::refuse(&all, field)?;
        }
        let first_line = text.lines().next().unwrap_or_default();
        Ok(match first_line.split_once(':').filter(|(which, _)| mentions(&tokens(which), &["hd", "dice"])) {
            Some((_, first)) => Self { text, tokens: tokens(first), by_hit_dice: true },
            None => Self { text, tokens: all, by_hit_dice: false },
        })
    }
}

impl fmt::Display for Printed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&quote(self.text))
    }
}
