//! Armour class and THAC0, descending or ascending.

use super::printed::Printed;
use super::tokens::Token::{self, *};
use super::tokens::{first_number, has_numbers, is_nil, mentions, spell};
use super::vocabulary::VOCABULARY;
use crate::import::remarks::{Cause, Choice, Problem, Read, Readings};

#[derive(Debug, Clone, Copy)]
pub struct Armour {
    /// Descending.
    pub class: i64,
    /// Descending plus ascending AC, and THAC0 plus attack bonus: 19 or 20, by the game.
    pub pivot: i64,
    /// Only an ascending class was printed.
    pub converted: bool,
}

/// How a file prints its armour classes.
#[derive(Debug, Clone, Copy)]
pub struct ArmourScale {
    /// The lowest number that is taken to be ascending.
    pub ascending_from: i64,
    /// As in `Armour`, if the file prints both kinds of class anywhere. A lone ascending class always has 20.
    pub pivot: Option<i64>,
}

/// An armour class before it is known which way it runs.
#[derive(Debug, Clone, Copy)]
pub enum PrintedArmour {
    /// Descending and ascending side by side, as in `5 [14]`.
    Both {
        class: i64,
        pivot: i64,
    },
    Alone(i64),
}

pub fn printed_armour(printed: &Printed, readings: &mut Readings) -> Read<PrintedArmour> {
    if !has_numbers(&printed.tokens) && VOCABULARY.unarmoured.fits_tokens(&printed.tokens) {
        readings.note(Choice::SeveralAc, format!("AC {printed} is played as 10, for no armour; put in the real one"));
        return Ok(PrintedArmour::Alone(10));
    }
    let (first, rest) = armour_number(printed)?;
    let both = match rest {
        [Aside(other), rest @ ..] => Some((other, rest)),
        [Mark('/'), rest @ .., Aside(other)] if !has_numbers(rest) => Some((other, rest)),
        _ => None,
    };
    let both = both.and_then(|(other, rest)| match first_number(other)? {
        // `10 (9)` is more likely with and without a shield.
        (other, []) if matches!(first + other, 19 | 20) && (first.max(other) > 10 || printed.text.contains('[')) => {
            Some((PrintedArmour::Both { class: first.min(other), pivot: first + other }, rest))
        }
        _ => None,
    });
    let (armour, rest) = both.unwrap_or((PrintedArmour::Alone(first), rest));
    if has_numbers(rest) || printed.by_hit_dice {
        readings.note(Choice::SeveralAc, format!("AC {printed} gives several; the first, {first}, is used"));
    }
    Ok(armour)
}

impl PrintedArmour {
    pub fn read(self, scale: ArmourScale, readings: &mut Readings) -> Armour {
        let pivot = scale.pivot.unwrap_or(20);
        match self {
            Self::Both { class, pivot } => Armour { class, pivot, converted: false },
            Self::Alone(class) if class >= scale.ascending_from => descend(class, 20, readings),
            Self::Alone(class) => {
                if class > 10 || scale.ascending_from < 10 {
                    readings
                        .note(Choice::Ascending, format!("AC {class} is read as descending, where lower is better"));
                }
                Armour { class, pivot, converted: false }
            }
        }
    }
}

pub fn ascending_armour(printed: &Printed, scale: ArmourScale, readings: &mut Readings) -> Read<Armour> {
    Ok(descend(armour_number(printed)?.0, scale.pivot.unwrap_or(19), readings))
}

/// The weapon that a mark after an armour class calls for, in words. Only Basic Fantasy, which ascends, uses letters.
pub fn weapon_mark(printed: &Printed, ascending: bool) -> Option<String> {
    printed.tokens.iter().find_map(|token| match token {
        Mark('‡') => Some("magic to hit 1".into()),
        Mark('†') => Some("silver or magic to hit".into()),
        Aside(inner) => match inner.as_slice() {
            [mark] if ascending && mark.is_any(&["m"]) => Some("magic to hit 1".into()),
            [mark] if ascending && mark.is_any(&["s"]) => Some("silver or magic to hit".into()),
            words => mentions(words, &["hit", "harmed", "immune"]).then(|| spell(words)),
        },
        _ => None,
    })
}

fn armour_number<'a>(printed: &'a Printed) -> Read<(i64, &'a [Token])> {
    // After more than a short name for the part, the number belongs to a sentence.
    let early = |(_, rest): &(i64, &[_])| printed.tokens.len() - rest.len() <= 4 && *rest != [Mark('-')];
    let found = first_number(&printed.tokens).filter(early).filter(|(class, _)| (-20..=40).contains(class));
    found.ok_or_else(|| Problem::expected("an armour class such as 6 or -2"))
}

fn descend(ascending: i64, pivot: i64, readings: &mut Readings) -> Armour {
    let class = pivot - ascending;
    readings.note(Choice::Ascending, format!("AC {ascending} is read as ascending: {pivot} - {ascending} = {class}"));
    Armour { class, pivot, converted: true }
}

pub fn thac0(printed: &Printed, pivot: i64, readings: &mut Readings) -> Read<Option<i64>> {
    if is_nil(&printed.tokens) {
        return Ok(None);
    }
    if let [Mark('+'), ..] = printed.tokens.as_slice() {
        return attack_bonus(printed, pivot, readings);
    }
    if !printed.tokens.iter().any(Token::is_numeric) {
        readings.note(Choice::LeftOut, format!("THAC0 {printed} is not a number; left to the game's table"));
        return Ok(None);
    }
    let found = first_number(&printed.tokens).filter(|(thac0, _)| (-20..=30).contains(thac0));
    let (first, rest) = found.ok_or_else(|| Problem::expected("a number from -20 to 30"))?;
    let with_bonus = matches!(rest, [Aside(inner)] if matches!(inner.as_slice(), [Mark(_), Number(_)] | [Number(0)]));
    if printed.by_hit_dice || has_numbers(rest) && !with_bonus {
        readings.note(Choice::SeveralValues, format!("THAC0 {printed} gives several; the first, {first}, is used"));
    }
    Ok(Some(first))
}

pub fn attack_bonus(printed: &Printed, pivot: i64, readings: &mut Readings) -> Read<Option<i64>> {
    if is_nil(&printed.tokens) {
        return Ok(None);
    }
    let (bonus, _) = first_number(&printed.tokens).ok_or_else(|| Problem::expected("a bonus such as +3"))?;
    if bonus.abs() > 30 {
        return Err(Problem::new(Cause::TooLarge, "the limit is +30"));
    }
    readings.note(Choice::Ascending, format!("attack bonus {bonus:+} is read as THAC0 {}", pivot - bonus));
    Ok(Some(pivot - bonus))
}
