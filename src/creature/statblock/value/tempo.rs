//! The number of attacks: `3`, `3/2`, `2 claws/1 bite`, `2 or 1`.

use super::printed::Printed;
use super::specials::is_affliction;
use super::tokens::Token::{self, *};
use super::tokens::{is_nil, spell};
use crate::creature::statblock::remarks::{Cause, Choice, Problem, Read, Readings};
use crate::input::limits;

#[derive(Debug, Default)]
pub struct Tempo {
    /// How many of each attack in the first routine. Empty if that is not said.
    pub groups: Vec<i64>,
    /// Only two numbers and a slash, which may be blows and rounds.
    pub fraction: Option<(i64, i64)>,
    pub has_others: bool,
    /// It is a plain 1, so a second damage cannot be a second attack.
    pub single: bool,
    pub riders: Vec<String>,
}

pub fn tempo(printed: &Printed, readings: &mut Readings) -> Read<Tempo> {
    let first = printed.tokens.split(|token| token.is_any(&["or"])).next().unwrap_or_default();
    let mut tempo = Tempo { has_others: first.len() < printed.tokens.len(), ..Tempo::default() };
    let lowest = match first {
        _ if is_nil(first) => return Ok(tempo),
        [Number(blows @ 1..), Mark('/'), Number(rounds @ 1..), rest @ ..]
            if rest.iter().all(|token| matches!(token, Aside(_))) =>
        {
            tempo.fraction = Some((*blows, *rounds));
            tempo.groups = vec![*blows, *rounds];
            None
        }
        [Number(_), Mark('.'), Number(_), ..] => {
            return Err(Problem::expected("a whole number, or a rate such as 3/2"));
        }
        [Number(low), Mark('-'), Number(_), ..] => Some(*low),
        [Dice(..), ..] => Some(super::rolls::sum(first, readings)?.0.lowest().max(1)),
        _ => {
            let separates = |token: &Token| matches!(token, Mark('/' | ',' | '+' | '&')) || token.is_any(&["and"]);
            let mut added = false;
            for group in first.split_inclusive(separates) {
                tempo.read_group(&group[..group.len() - usize::from(group.last().is_some_and(separates))], added);
                added = group.last() == Some(&Mark('+'));
            }
            None
        }
    };
    tempo.single = !tempo.has_others && tempo.groups == [1] && first.first() == Some(&Number(1));
    if let Some(lowest) = lowest {
        readings.note(Choice::AttackCount, format!("the number of attacks varies: {printed}"));
        (tempo.groups, tempo.has_others) = (vec![lowest], true);
    } else if tempo.groups.is_empty() {
        readings.note(Choice::AttackCount, format!("attacks {printed} is not a number; one for each damage is used"));
    }
    if tempo.groups.iter().sum::<i64>() > limits::BLOWS as i64 {
        return Err(Problem::new(Cause::TooLarge, format!("the limit is {} attacks", limits::BLOWS)));
    }
    Ok(tempo)
}

impl Tempo {
    /// After a plus sign, a bare number is a bonus and a bare word is something that comes with a hit.
    fn read_group(&mut self, group: &[Token], added: bool) {
        match group {
            [] => {}
            [Number(_)] if added => {}
            [Number(count), ..] => self.groups.push(*count),
            [first, ..] if added || is_affliction(first) || first.is_any(&["special", "gaze", "breath", "spells"]) => {
                self.riders.push(spell(group));
            }
            [first, ..] if first.is_any(&["see", "varies", "variable", "round", "rd", "per", "as"]) => {}
            [.., Mark('*') | Word(_), Number(count)] => self.groups.push(*count),
            _ => self.groups.push(1),
        }
    }
}
