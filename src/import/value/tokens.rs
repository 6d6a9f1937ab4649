//! The words, numbers and dice in a value.

use std::iter::Peekable;
use std::str::Chars;

/// Past every limit, yet small enough that sums and products cannot overflow.
const HUGE: i64 = 100_000_000;
const DEEPEST: usize = 4;
const NUMBERS: [&str; 12] =
    ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];

#[derive(Debug, Clone, PartialEq)]
pub enum Token {
    Number(i64),
    Dice(i64, i64),
    /// The likes of `1d` and `4d6zz`.
    BrokenDice,
    /// In lower case.
    Word(String),
    /// `x` and `×` are `*`, and `plus` is `+`.
    Mark(char),
    /// What is inside brackets.
    Aside(Vec<Token>),
}

use Token::*;

impl Token {
    pub fn is_any(&self, words: &[&str]) -> bool {
        matches!(self, Word(word) if words.contains(&word.as_str()))
    }

    pub fn is_numeric(&self) -> bool {
        matches!(self, Number(_) | Dice(..) | BrokenDice)
    }
}

pub fn tokens(text: &str) -> Vec<Token> {
    let text = text.to_lowercase().replace('½', " 1/2").replace('¼', " 1/4").replace('⅛', " 1/8").replace('⁄', "/");
    until_closed(&mut text.replace("-ft", " ft").chars().peekable(), 0)
}

fn until_closed(letters: &mut Peekable<Chars>, depth: usize) -> Vec<Token> {
    let mut found = Vec::new();
    while let Some(&next) = letters.peek() {
        if next.is_ascii_digit() {
            let count = number(letters);
            found.push(if starts_dice(letters, true) { dice(count, letters) } else { Number(count) });
        } else if starts_dice(letters, false) {
            found.push(dice(1, letters));
        } else if next.is_alphabetic() {
            found.push(match word(letters) {
                word if word == "x" => Mark('*'),
                word if word == "plus" => Mark('+'),
                word => Word(word),
            });
        } else {
            letters.next();
            match next {
                '(' | '[' if depth < DEEPEST => found.push(Aside(until_closed(letters, depth + 1))),
                ')' | ']' if depth > 0 => break,
                space if space.is_whitespace() => {}
                mark => found.push(Mark(mark)),
            }
        }
    }
    found
}

fn number(letters: &mut Peekable<Chars>) -> i64 {
    let digits = std::iter::from_fn(|| letters.next_if(char::is_ascii_digit)?.to_digit(10));
    digits.fold(0, |number, digit| (number * 10 + i64::from(digit)).min(HUGE))
}

fn word(letters: &mut Peekable<Chars>) -> String {
    std::iter::from_fn(|| letters.next_if(|letter| letter.is_alphabetic())).collect()
}

fn starts_dice(letters: &Peekable<Chars>, counted: bool) -> bool {
    let mut ahead = letters.clone();
    let (first, second) = (ahead.next(), ahead.next().unwrap_or(' '));
    first == Some('d') && (second.is_ascii_digit() || second == '%' || counted && !second.is_alphabetic())
}

fn dice(count: i64, letters: &mut Peekable<Chars>) -> Token {
    letters.next();
    let percentile = letters.next_if_eq(&'%').is_some() || letters.clone().take(2).eq("00".chars());
    let sides = number(letters).max(if percentile { 100 } else { 0 });
    let ends_well = matches!(word(&mut letters.clone()).as_str(), "" | "x" | "hp") && letters.peek() != Some(&'!');
    if count > 0 && sides > 1 && ends_well { Dice(count, sides) } else { BrokenDice }
}

pub fn spelled_number(word: &str) -> Option<i64> {
    NUMBERS.iter().zip(1..).find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|(_, number)| number)
}

/// With `two` and `twice` as 2.
pub fn in_figures(tokens: &[Token]) -> Vec<Token> {
    let figure = |(at, token): (usize, &Token)| match token {
        // As in `two-handed`.
        Word(_) if matches!(&tokens[at + 1..], [Mark('-'), Word(word), ..] if word.ends_with("ed")) => token.clone(),
        Word(word) if word == "once" => Number(1),
        Word(word) if word == "twice" => Number(2),
        Word(word) if let Some(number) = spelled_number(word) => Number(number),
        Aside(inner) => Aside(in_figures(inner)),
        other => other.clone(),
    };
    tokens.iter().enumerate().map(figure).collect()
}

/// Whether any token fits, inside brackets or out.
pub fn anywhere(tokens: &[Token], fits: &impl Fn(&Token) -> bool) -> bool {
    tokens.iter().any(|token| if let Aside(inner) = token { anywhere(inner, fits) } else { fits(token) })
}

pub fn mentions(tokens: &[Token], words: &[&str]) -> bool {
    anywhere(tokens, &|token| token.is_any(words))
}

pub fn has_numbers(tokens: &[Token]) -> bool {
    anywhere(tokens, &Token::is_numeric)
}

/// Whether the value says that there is none.
pub fn is_nil(tokens: &[Token]) -> bool {
    match tokens {
        [only] | [only, Aside(_)] if only.is_any(&["nil", "none", "na", "no", "null", "nan"]) => true,
        [n, Mark('/' | '.'), a] => n.is_any(&["n"]) && a.is_any(&["a"]),
        _ => tokens.iter().all(|token| *token == Mark('-')),
    }
}

/// The first whole number outside brackets, with its sign, and what follows it.
pub fn first_number(tokens: &[Token]) -> Option<(i64, &[Token])> {
    let at = tokens.iter().position(Token::is_numeric)?;
    match (&tokens[..at], &tokens[at..]) {
        (_, [Number(_), Mark('.'), Number(1..), ..]) => None,
        ([.., Mark('-')], [Number(number), rest @ ..]) => Some((-number, rest)),
        (_, [Number(number), rest @ ..]) => Some((*number, rest)),
        _ => None,
    }
}

/// The tokens as plain text again.
pub fn spell(tokens: &[Token]) -> String {
    let mut text = String::new();
    for token in tokens {
        let tight = matches!(token, Mark(mark) if !matches!(mark, '+' | '*')) || text.ends_with(['-', '/', '+']);
        text += if tight || text.is_empty() { "" } else { " " };
        text += &match token {
            Number(number) => number.to_string(),
            Dice(count, sides) => format!("{count}d{sides}"),
            BrokenDice => "?".into(),
            Word(word) => word.clone(),
            Mark('*') => "x".into(),
            Mark(mark) => mark.to_string(),
            Aside(inner) => format!("({})", spell(inner)),
        };
    }
    text
}
