//! Movement rates, on the scale where a human has 12: 12", 120' a turn or 40' a round.

use super::printed::Printed;
use super::tokens::Token::{self, *};
use super::tokens::{first_number, has_numbers, is_nil, mentions};
use crate::import::remarks::{Choice, Problem, Read, Readings};

pub const FLYING: [&str; 6] = ["f", "fl", "fly", "flying", "flight", "flies"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    Inches,
    Feet,
    /// Feet a turn, with a third of that in brackets for a round.
    FeetAndThird,
    Unmarked,
}

#[derive(Debug, Clone, Copy)]
pub struct PrintedMove {
    pub rate: i64,
    pub unit: Unit,
    flying: Option<i64>,
    /// Only a slash shows that the second rate is for flying.
    flying_is_a_guess: bool,
}

pub fn printed_move(printed: &Printed) -> Read<Option<PrintedMove>> {
    if is_nil(&printed.tokens) {
        return Ok(None);
    }
    let found = first_number(&printed.tokens).filter(|(rate, _)| (0..=1_000).contains(rate));
    let (rate, rest) = found.ok_or_else(|| Problem::expected("a rate such as 12, 12\" or 120' (40')"))?;
    let is_a_third = |token: &_| matches!(token, Aside(inner) if first_number(inner).is_some_and(|n| n.0 * 3 == rate));
    let is_feet = rest.first().is_some_and(|unit| matches!(unit, Mark('\'' | '′')) || unit.is_any(&["ft", "feet"]));
    let unit = match rest {
        [Mark('"' | '″'), ..] | [Mark('\''), Mark('\''), ..] => Unit::Inches,
        _ if (is_feet || rate % 30 == 0) && rest.iter().take(3).any(is_a_third) => Unit::FeetAndThird,
        _ if is_feet => Unit::Feet,
        _ => Unit::Unmarked,
    };
    let named = flying(&printed.tokens);
    let flying = named.or(faster_second(&printed.tokens)).filter(|rate| (1..=1_000).contains(rate));
    Ok(Some(PrintedMove { rate, unit, flying, flying_is_a_guess: named.is_none() }))
}

/// The 18 of `6/18`, which is first edition's way to print flying, without its inch marks.
fn faster_second(tokens: &[Token]) -> Option<i64> {
    let bare: Vec<&Token> = tokens.iter().filter(|token| **token != Mark('\'') && !token.is_any(&["ft"])).collect();
    if let [Number(first), Mark('/'), Number(second)] = bare[..] {
        Some(*second).filter(|_| second > first)
    } else {
        None
    }
}

/// The rate in `Fl 24`, `180' (60') flying`, or first edition's `6"/18"`.
fn flying(tokens: &[Token]) -> Option<i64> {
    if let [Number(_), Mark('"'), Mark('/'), Number(rate), ..] = tokens {
        return Some(*rate);
    }
    let is_label = |token: &Token| match token {
        Aside(inner) => !has_numbers(inner) && mentions(inner, &FLYING[1..]),
        word => word.is_any(&FLYING),
    };
    let Some(at) = tokens.iter().position(is_label) else {
        return tokens.iter().find_map(|token| if let Aside(inner) = token { flying(inner) } else { None });
    };
    let last_number =
        |tokens: &[Token]| tokens.iter().rev().find_map(|token| if let Number(n) = token { Some(*n) } else { None });
    match &tokens[at + 1..] {
        [Number(rate), ..] | [Mark(':' | '.'), Number(rate), ..] if matches!(tokens[at], Word(_)) => Some(*rate),
        _ => last_number(&tokens[..at]),
    }
}

impl PrintedMove {
    /// The rate, and the flying rate. Games with ascending armour class print `feet_a_round`.
    pub fn scaled(self, feet_a_round: bool, readings: &mut Readings) -> (i64, Option<i64>) {
        let (tenths, unit) = match self.unit {
            Unit::FeetAndThird if !feet_a_round => (1, None),
            Unit::Feet | Unit::FeetAndThird if feet_a_round => (3, Some("feet a round")),
            Unit::Unmarked if feet_a_round && self.rate >= 20 && self.rate % 10 == 0 => (3, Some("feet a round")),
            Unit::Feet => (1, Some("feet a turn")),
            Unit::Unmarked if self.rate >= 60 => (1, Some("feet a turn")),
            _ => (10, None),
        };
        let scale = |rate: i64| (rate * tenths + 5) / 10;
        if let Some(unit) = unit {
            let message = format!("move {} is read as {unit}: {}, where a human has 12", self.rate, scale(self.rate));
            readings.note(Choice::MoveScale, message);
        }
        if let Some(rate) = self.flying.filter(|_| self.flying_is_a_guess) {
            readings.note(Choice::MoveScale, format!("the second move, {rate}, is read as flying"));
        }
        (scale(self.rate), self.flying.map(scale).filter(|rate| *rate > 0))
    }
}
