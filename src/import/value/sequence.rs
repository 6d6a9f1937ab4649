//! The attacks of one routine, each written like `1-6 (x4)`, `2 x claw (1d3)` or `2-7 + paralysis`.

use super::damage_words::{
    POINTS, WEAPON, gives_dice, is_affliction, is_follow_up, is_not_damage, is_other_measure, is_per_round, is_power,
    label_after_dice, length_of_name,
};
use super::pattern::Words;
use super::period::ROUNDS;
use super::rolls;
use super::shorthand::without_count;
use super::tokens::Token::{self, *};
use super::tokens::{anywhere, has_numbers, mentions, spell};
use super::vocabulary::{Carrier, VOCABULARY};
use crate::import::block::Attack;
use crate::import::remarks::{Cause, Choice, Problem, Read, Readings};
use crate::import::roll::Roll;
use crate::input::limits;

/// What the `x 10` of `1d4 x 10` does.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Times {
    /// It counts attacks, unless it is a round number with no brackets.
    #[default]
    Unknown,
    Attacks,
    Damage,
}

/// The attacks of one routine, and the words that ride on them.
#[derive(Debug, Default)]
pub struct Sequence {
    pub attacks: Vec<Attack>,
    pub riders: Vec<String>,
    /// The attacks for which a rider that comes with a hit is printed.
    pub carriers: Vec<(Attack, Carrier)>,
    /// An item was only words, so it may be an attack that deals no damage.
    pub has_wordy_item: bool,
    /// An item said how many times it is made.
    pub repeats: bool,
    /// An item had a number to multiply by after its dice.
    pub has_multiplier: bool,
    /// The attack bonus of `maul +2 (1d6)`.
    pub bonus: Option<i64>,
    times: Times,
    /// The items just before that were only a name, as in `claw/claw/bite (1d3/1d3/1d6)`.
    bare_names: usize,
}

pub fn sequence(tokens: &[Token], times: Times, readings: &mut Readings) -> Read<Sequence> {
    let mut sequence = Sequence { times, ..Sequence::default() };
    if let [Aside(inner)] = tokens {
        return self::sequence(inner, times, readings);
    }
    let separates = |token: &Token| matches!(token, Mark('/' | ',' | '&' | ';')) || token.is_any(&["and"]);
    for item in tokens.split(separates).filter(|item| !item.is_empty()) {
        let (attacks, riders) = (sequence.attacks.len(), sequence.riders.len());
        let mut rest = item;
        while !rest.is_empty() {
            rest = sequence.read_item(rest, readings)?;
        }
        sequence.bare_names =
            if matches!(item, [Word(_)]) && attacks == sequence.attacks.len() { sequence.bare_names + 1 } else { 0 };
        let added = sequence.riders.get(riders..).unwrap_or_default();
        for carrier in added.iter().filter_map(|rider| VOCABULARY.carrier(&Words::in_text(rider))) {
            sequence.carriers.extend(sequence.attacks[attacks..].iter().map(|attack| (attack.clone(), carrier)));
        }
    }
    Ok(sequence)
}

impl Sequence {
    /// Reads an attack, and gives what is left if another is added to it, as in `1d6 + 2 x 1d4`.
    fn read_item<'a>(&mut self, item: &'a [Token], readings: &mut Readings) -> Read<&'a [Token]> {
        let (count, counted) = match item {
            [Number(count), Mark('*'), rest @ ..] if !matches!(rest, [Number(_)]) => (Some(*count), rest),
            [Number(count), name @ Word(_), ..]
                if !name.is_any(&POINTS) && !name.is_any(&["to"]) && !is_other_measure(&item[1..]) =>
            {
                (Some(*count), &item[1..])
            }
            _ => (None, item),
        };
        let (name, rest) = counted.split_at(length_of_name(counted));
        let rest = self.after_bonus(name, rest);
        // The number in `energy drain 1` counts levels.
        let is_amount = matches!(rest, [Number(_)]) && name.last().is_some_and(is_affliction);
        let is_blow = !is_amount
            && !self.only_describes(name, count)
            && !self.is_no_blow(name)
            && !self.is_no_blow(label_after_dice(rest));
        let (attacks, count, rest) = match rest {
            [Aside(inner), rest @ ..] if gives_dice(inner) && is_blow => {
                let (attacks, count) = self.read_bracketed(inner, name, count, readings)?;
                (attacks, count, rest)
            }
            [first, ..] if first.is_numeric() && is_blow => match rolls::term(rest, readings)? {
                (_, after) if is_other_measure(after) && (!is_per_round(after) || !self.attacks.is_empty()) => {
                    return self.read_effect(item, name, count);
                }
                (roll, after) => (vec![Attack::Dice(roll)], count, after),
            },
            _ if mentions(name, &WEAPON) && !is_power(name) => {
                (vec![Attack::Weapon(weapon_bonus(name, readings))], count, rest)
            }
            [Mark('-' | '+'), next, ..] if next.is_numeric() && is_blow && !matches!(rest.get(2), Some(Word(_))) => {
                return Err(rolls::broken());
            }
            _ => return self.read_effect(item, name, count),
        };
        self.read_tail(attacks, count.unwrap_or(1), rest, readings)
    }

    /// Reads an item that deals no damage. A named attack whose effect comes with a hit is a blow of no damage.
    fn read_effect<'a>(&mut self, item: &'a [Token], name: &[Token], count: Option<i64>) -> Read<&'a [Token]> {
        let effect = match without_count(item) {
            [Word(_), .., Aside(effect)] if !is_power(name) && VOCABULARY.carrier(&Words::of(effect)).is_some() => {
                self.push(vec![Attack::Dice(Roll::default())], count.unwrap_or(1))?;
                effect
            }
            effect => {
                self.has_wordy_item = true;
                effect
            }
        };
        self.riders.extend(effect.split(|token| *token == Mark('+')).filter(|_| !has_numbers(effect)).map(spell));
        self.riders.extend(has_numbers(effect).then(|| spell(effect)));
        Ok(&[])
    }

    /// Passes over the `+2 melee` of `maul +2 melee (1d6+3)`.
    fn after_bonus<'a>(&mut self, name: &[Token], rest: &'a [Token]) -> &'a [Token] {
        let [Mark(sign @ ('+' | '-')), Number(bonus @ ..=30), after @ ..] = rest else { return rest };
        let after = &after[after.iter().take_while(|token| matches!(token, Word(_))).count()..];
        if name.is_empty() || !matches!(after, [Aside(inner), ..] if gives_dice(inner)) {
            return rest;
        }
        self.bonus.get_or_insert(if *sign == '+' { *bonus } else { -bonus });
        after
    }

    /// What follows an item's dice: more damage, a count, riders and remarks.
    fn read_tail<'a>(
        &mut self,
        mut attacks: Vec<Attack>,
        mut count: i64,
        mut rest: &'a [Token],
        readings: &mut Readings,
    ) -> Read<&'a [Token]> {
        while let [next, after @ ..] = rest {
            rest = match (next, after) {
                _ if is_not_damage(rest) => {
                    readings.note(Choice::LeftOut, format!("in the damage, `{}` is not used", spell(rest)));
                    &[]
                }
                (Mark('+'), [Number(1..), Mark('*') | Word(_), ..])
                    if gives_dice(&after[1..]) && !is_other_measure(&after[1..]) =>
                {
                    self.push(attacks, count)?;
                    return Ok(after);
                }
                (Mark('+' | '-'), _) => self.read_addition(&mut attacks, rest, readings)?,
                (Mark('*'), [Number(factor), after @ ..]) => {
                    self.multiply(&mut attacks, &mut count, *factor, false, readings)?;
                    after
                }
                (Aside(inner), _) => {
                    if !self.attacks.is_empty() && matches!(after, [Mark('+'), Number(_), ..]) {
                        let message = format!("`{}` is added to the one attack before it", spell(after));
                        readings.note(Choice::SeveralValues, message);
                    }
                    match inner.as_slice() {
                        [Mark('*'), Number(factor)]
                        | [Mark('*'), Number(factor), Word(_)]
                        | [Number(factor), Mark('*')] => {
                            self.multiply(&mut attacks, &mut count, *factor, true, readings)?;
                        }
                        inner => self.read_remark(inner, readings),
                    }
                    after
                }
                (Word(word), _) if word == "with" => {
                    self.riders.push(spell(after));
                    &[]
                }
                (Word(_), _) => {
                    self.read_remark(std::slice::from_ref(next), readings);
                    after
                }
                (Mark('.'), []) | (Mark('*'), [] | [Word(_), ..]) => after,
                _ => return Err(rolls::broken()),
            };
        }
        self.push(attacks, count)?;
        Ok(&[])
    }

    /// Reads what a plus or a minus adds to some attacks, which is damage or else a rider.
    fn read_addition<'a>(
        &mut self,
        attacks: &mut [Attack],
        signed: &'a [Token],
        readings: &mut Readings,
    ) -> Read<&'a [Token]> {
        let is_rider = |after: &[Token]| {
            let label = &after[..after.iter().take_while(|token| **token != Mark('+')).count()];
            is_other_measure(after)
                || after.first().is_some_and(is_affliction)
                || is_follow_up(label)
                || is_power(label)
        };
        match rolls::addition(signed, readings)? {
            Some((_, [condition, ..])) if condition.is_any(&["vs", "versus", "against", "if", "when"]) => {
                readings.note(Choice::LeftOut, format!("in the damage, `{}` is not used", spell(signed)));
                Ok(&[])
            }
            // The 1 of `1d4+1 poison` belongs to the dice.
            Some((more, after)) if !is_rider(after) || more.is_flat() && !is_other_measure(after) => {
                if !more.is_flat() {
                    let message = format!("`{}` is added to every hit of the attack before it", spell(signed));
                    readings.note(Choice::SeveralValues, message);
                }
                change(attacks, |roll| Some(roll.plus(more.clone())))?;
                Ok(after)
            }
            _ if signed[0] == Mark('-') => Err(rolls::broken()),
            _ => {
                self.riders.extend(riders_in(&signed[1..]));
                Ok(&[])
            }
        }
    }

    fn multiply(
        &mut self,
        attacks: &mut [Attack],
        count: &mut i64,
        factor: i64,
        bracketed: bool,
        readings: &mut Readings,
    ) -> Read<()> {
        self.has_multiplier = true;
        let is_round = factor > 0 && factor % 10 == 0;
        let is_damage = self.times == Times::Damage || self.times == Times::Unknown && is_round && !bracketed;
        if self.times == Times::Unknown && is_round || is_damage && bracketed {
            let what = if is_damage { "multiplying the damage" } else { "the number of attacks" };
            readings.note(Choice::AttackCount, format!("`x {factor}` is read as {what}"));
        }
        if is_damage {
            return change(attacks, |roll| roll.times(factor));
        }
        *count = count.saturating_mul(factor);
        Ok(())
    }

    /// Whether words after an attack go on about it, as in `1d6, poison for 2d4 turns`.
    fn only_describes(&self, name: &[Token], count: Option<i64>) -> bool {
        !self.attacks.is_empty() && count.is_none() && (name.len() > 2 || name.iter().any(is_affliction))
    }

    fn is_no_blow(&self, name: &[Token]) -> bool {
        is_power(name) || !self.attacks.is_empty() && is_follow_up(name)
    }

    /// The attacks in the brackets of `bite (1d6 + poison)`, and how many times they are made.
    fn read_bracketed(
        &mut self,
        inner: &[Token],
        name: &[Token],
        count: Option<i64>,
        readings: &mut Readings,
    ) -> Read<(Vec<Attack>, Option<i64>)> {
        let mut first = inner.split(|token| token.is_any(&["or"])).next().unwrap_or_default();
        if first.len() < inner.len() {
            readings.note(Choice::AlternativeRoutine, format!("of `{}`, the first is used", spell(inner)));
        }
        if let [Mark(sign @ ('+' | '-')), Number(bonus @ ..=30), Mark(','), damage @ ..] = first {
            self.bonus.get_or_insert(if *sign == '+' { *bonus } else { -bonus });
            first = damage;
        }
        let times = if count.is_some() && !name.is_empty() { Times::Damage } else { self.times };
        let mut read = sequence(first, times, readings)?;
        let listed = read.attacks.len();
        let names_each = listed > 1 && self.bare_names + 1 == listed;
        if names_each {
            self.riders.truncate(self.riders.len().saturating_sub(self.bare_names));
        }
        self.riders.append(&mut read.riders);
        let is_singular = matches!(name, [.., Word(word)] if !word.ends_with('s')) && count.unwrap_or(1) == 1;
        if listed == 0 && self.riders.last().is_some_and(|rider| VOCABULARY.carrier(&Words::in_text(rider)).is_some()) {
            read.attacks.push(Attack::Dice(Roll::default()));
        } else if listed > 1 && (names_each || count == Some(listed as i64)) {
            return Ok((read.attacks, None));
        } else if listed > 1 && (count.is_some() || is_singular && !read.repeats) {
            readings.note(
                Choice::SeveralValues,
                format!("`{}` gives several damages for one attack; the first is used", spell(inner)),
            );
            read.attacks.truncate(1);
        }
        Ok((read.attacks, count))
    }

    /// Words after the dice mostly name the claw or the weapon, and change nothing.
    fn read_remark(&mut self, remark: &[Token], readings: &mut Readings) {
        if anywhere(remark, &is_affliction) || is_follow_up(remark) && gives_dice(remark) {
            self.riders.push(spell(remark.strip_prefix(&[Mark('+')]).unwrap_or(remark)));
        } else if mentions(remark, &["or"]) {
            readings.note(Choice::AlternativeRoutine, format!("in the damage, `{}` is not used", spell(remark)));
        } else if has_numbers(remark) || mentions(remark, &ROUNDS) || mentions(remark, &["double", "hd", "level"]) {
            readings.note(Choice::LeftOut, format!("in the damage, `{}` is not used", spell(remark)));
        }
    }

    fn push(&mut self, attacks: Vec<Attack>, count: i64) -> Read<()> {
        self.repeats |= count != 1;
        attacks.into_iter().try_for_each(|attack| repeat(&mut self.attacks, attack, count))
    }
}

pub fn repeat(attacks: &mut Vec<Attack>, attack: Attack, times: i64) -> Read<()> {
    if times > (limits::BLOWS - attacks.len()) as i64 {
        return Err(Problem::new(Cause::TooLarge, format!("the limit is {} attacks", limits::BLOWS)));
    }
    if rolls::within_limits(attack.damage())?.highest() < 0 {
        return Err(Problem::expected("damage that is not below 0"));
    }
    attacks.extend(std::iter::repeat_n(attack, times as usize));
    Ok(())
}

/// The riders that plus signs part. The plus of `hug 2d6+1` parts none.
fn riders_in(tokens: &[Token]) -> Vec<String> {
    let is_break =
        |at: &usize| tokens[*at] == Mark('+') && !tokens.get(at + 1).is_some_and(|next| matches!(next, Number(_)));
    let mut start = 0;
    let ends = (0..tokens.len()).filter(is_break).chain([tokens.len()]);
    ends.map(|end| spell(&tokens[std::mem::replace(&mut start, end + 1)..end])).collect()
}

/// The bonus in the brackets of `by weapon (+2 damage)` or `weapon (by weapon +1)`.
fn weapon_bonus(name: &[Token], readings: &mut Readings) -> Roll {
    let Some(Aside(inner)) = name.iter().rfind(|token| matches!(token, Aside(inner) if has_numbers(inner))) else {
        return Roll::default();
    };
    let signed = &inner[inner.iter().take_while(|token| matches!(token, Word(_))).count()..];
    let bonus = match signed {
        _ if mentions(inner, &["hit", "attack", "attacks"]) && !mentions(inner, &["damage", "dmg"])
            || mentions(inner, &["vs", "if", "when", "against"]) =>
        {
            0
        }
        [Mark('+'), Number(bonus), ..] => *bonus,
        [Mark('-'), Number(penalty), ..] => -penalty,
        _ => 0,
    };
    let what = if bonus == 0 { "is not used".into() } else { format!("is read as {bonus:+} damage") };
    readings.note(Choice::WeaponNeeded, format!("in the damage, `{}` {what}", spell(inner)));
    Roll::flat(bonus)
}

fn change(attacks: &mut [Attack], change: impl Fn(Roll) -> Option<Roll>) -> Read<()> {
    for Attack::Dice(roll) | Attack::Weapon(roll) in attacks {
        *roll = rolls::within_limits(change(roll.clone()).ok_or_else(rolls::broken)?)?;
    }
    Ok(())
}
