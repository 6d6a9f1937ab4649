//! The damage line, reconciled with the number of attacks.

use super::attack_count::{AttackCount, attack_count};
use super::damage_words::{WEAPON, gives_dice, is_affliction, is_power};
use super::pattern::Words;
use super::printed::Printed;
use super::rolls;
use super::sequence::{Sequence, Times, repeat, sequence};
use super::shorthand::{one_count_each, spell_out_per, take_out_powers};
use super::tokens::Token::{self, *};
use super::tokens::{anywhere, is_nil, mentions, spell, tokens};
use super::vocabulary::{Carrier, VOCABULARY};
use crate::import::block::Attack;
use crate::import::remarks::{Choice, Read, Readings};
use crate::import::roll::Roll;

#[derive(Debug, Default)]
pub struct Routine {
    pub attacks: Vec<Attack>,
    pub others: Vec<Vec<Attack>>,
    pub rate: Option<String>,
    /// A bonus on top of the printed THAC0.
    pub to_hit: Option<i64>,
    /// The whole attack bonus, where it is printed with the attack.
    pub bonus: Option<i64>,
    pub missile: Option<Roll>,
    /// Words such as the poison of `1d6 + poison`.
    pub riders: Vec<String>,
    /// The attack that the poison is printed with.
    pub poisoned: Option<Attack>,
    /// How many attacks the first routine has, if none of them deals damage.
    pub harmless: i64,
    /// No damage is printed, nor any effect in its place: only words such as `see below`.
    pub is_vague: bool,
}

/// Whether an attacks line holds the damage too, so that no damage line is needed.
pub fn gives_damage(text: &str) -> bool {
    let tokens = tokens(text);
    let only_a_count = matches!(tokens.as_slice(), [Number(1..)] | [Number(_), Mark('-'), Number(_)]);
    let names_an_effect =
        tokens.iter().any(|token| matches!(token, Aside(inner) if matches!(inner.first(), Some(Word(_)))))
            && (tokens.contains(&Mark('*'))
                || matches!(tokens.as_slice(), [Word(_), Aside(inner)] if VOCABULARY.vague.fits_tokens(inner))
                || anywhere(&tokens, &is_affliction)
                || is_power(&tokens));
    let only_counts =
        tokens.iter().all(|token| matches!(token, Number(1..)) || token.is_any(&["or"])) && !tokens.is_empty();
    !only_a_count
        && !only_counts
        && (is_nil(&tokens) || gives_dice(&tokens) || mentions(&tokens, &WEAPON) || names_an_effect)
}

/// An attacks line that holds the damage too. It may start with a rate, as in `3/2 rounds (1d8)`.
pub fn attacks_with_damage(printed: &Printed, readings: &mut Readings) -> Read<Routine> {
    let bracket = printed.tokens.iter().position(|token| matches!(token, Aside(_))).unwrap_or(0);
    let (pace, damage) = printed.tokens.split_at(bracket);
    let mut noted = readings.clone();
    match attack_count(&printed.with(pace.to_vec()), &mut noted) {
        Ok(rate) if rate.fraction.is_some() && gives_dice(damage) => {
            *readings = noted;
            routine(&printed.with(damage.to_vec()), &rate, readings)
        }
        _ => routine(&printed.with(one_count_each(&printed.tokens, readings)), &AttackCount::default(), readings),
    }
}

pub fn routine(printed: &Printed, count: &AttackCount, readings: &mut Readings) -> Read<Routine> {
    let mut routine = Routine { riders: count.riders.clone(), to_hit: count.to_hit, ..Routine::default() };
    if is_nil(&printed.tokens) || printed.tokens == [Number(0)] || count.groups == [0] && !count.has_others {
        return Ok(Routine { harmless: count.total(), ..routine });
    }
    let (line, powers) = take_out_powers(&spell_out_per(&printed.tokens));
    let by_hit_dice = line
        .iter()
        .any(|token| matches!(token, Aside(inner) if mentions(inner, &["hd"]) && !mentions(inner, &["per"])));
    // As in `1d6, 1d8, or 1d10`.
    let lists_choices = line.windows(2).any(|two| two[0] == Mark(',') && two[1].is_any(&["or"]))
        && line.iter().all(|token| token.is_any(&["or"]) || !matches!(token, Word(_) | Aside(_)));
    let mut choices: Vec<&[Token]> =
        line.split(|token| token.is_any(&["or"]) || (by_hit_dice || lists_choices) && *token == Mark(',')).collect();
    choices[0] = routine.give_roll_to_rider(choices[0], count, readings);
    if let (Some(power), [_, amount], []) = (&count.only_alternative, choices.as_slice(), powers.as_slice())
        && !amount.contains(&Mark('/'))
        && !mentions(amount, &WEAPON)
    {
        routine.riders.retain(|rider| rider != power);
        routine.riders.push(format!("{power} {}", spell(amount)));
        choices.pop();
    }
    routine.riders.extend(powers);
    let Some((place, mut first)) = routine.choose(&choices, count, readings)? else {
        let uncounted = if let [Number(count), Mark('*'), ..] = line.as_slice() { *count } else { 1 };
        let words = Words::of(&line);
        let is_vague = VOCABULARY.ability(&words).is_none()
            && !VOCABULARY.effects.fits(&words)
            && !is_power(&line)
            && !words.has("magic");
        return Ok(Routine {
            harmless: if count.groups.is_empty() { uncounted } else { count.total() },
            is_vague,
            ..routine
        });
    };
    if choices.len() > 1 || printed.by_hit_dice {
        let used = spell(choices[place].strip_suffix(&[Mark(',')]).unwrap_or(choices[place]));
        readings.note(Choice::AlternativeRoutine, format!("damage {printed} gives a choice; `{used}` is used"));
    }
    routine.riders.append(&mut first.riders);
    if let (true, None, Some([Attack::Dice(roll)])) =
        (count.ends_with_missile, &routine.missile, routine.others.last().map(Vec::as_slice))
    {
        routine.missile = Some(roll.clone());
    }
    routine.bonus = first.bonus;
    routine.place_riders(&first, readings);
    // The number of attacks that comes first belongs to the routine that comes first.
    let unsaid = AttackCount::default();
    let count = if place > 0 && count.has_others { &unsaid } else { count };
    routine.reconcile(first, printed, count, readings)?;
    if let Some(rounds) = count.rounds.filter(|rounds| *rounds > 1) {
        let rate = routine.rate.get_or_insert_with(|| format!("1/{rounds}"));
        readings.note(Choice::AttackCount, format!("the attacks are spread over {rounds} rounds: a rate of {rate}"));
    }
    for weapon in routine.attacks.iter().filter(|attack| matches!(attack, Attack::Weapon(_))) {
        let message = format!("`{weapon}` is played as {}; put in the real weapon's damage", weapon.damage());
        readings.note(Choice::WeaponNeeded, message);
    }
    Ok(routine)
}

/// Reads one routine. The number of attacks settles whether an `x 10` in it counts blows or multiplies damage.
fn counted_sequence(choice: &[Token], count: &AttackCount, readings: &mut Readings) -> Read<Sequence> {
    let fits = |times: &Times| {
        let read = sequence(choice, *times, &mut Readings::default());
        read.is_ok_and(|read| {
            read.has_multiplier
                && (read.attacks.len() as i64 == count.total() || read.attacks.len() == count.groups.len())
        })
    };
    sequence(choice, [Times::Attacks, Times::Damage].into_iter().find(fits).unwrap_or_default(), readings)
}

impl Routine {
    /// The first choice that has blows, and its place. A missile is passed over if there is anything else.
    fn choose(
        &mut self,
        choices: &[&[Token]],
        count: &AttackCount,
        readings: &mut Readings,
    ) -> Read<Option<(usize, Sequence)>> {
        let quietly = |choice: &[Token]| sequence(choice, Times::Unknown, &mut Readings::default()).unwrap_or_default();
        let is_missile = |choice: &[Token]| {
            VOCABULARY.missiles.fits_tokens(choice) && quietly(choice).attacks.windows(2).all(|two| two[0] == two[1])
        };
        let has_melee = choices.iter().any(|choice| !is_missile(choice) && !quietly(choice).attacks.is_empty());
        let mut used = None;
        for (place, choice) in choices.iter().enumerate().filter(|(_, choice)| !choice.is_empty()) {
            let may_be_used = used.is_none() && !(has_melee && is_missile(choice));
            let mut read = if may_be_used { counted_sequence(choice, count, readings)? } else { quietly(choice) };
            if read.attacks.is_empty() {
                self.harmless = if place == 0 && count.has_others { count.total() } else { self.harmless };
                self.riders.append(&mut read.riders);
                continue;
            }
            if is_missile(choice) && self.missile.is_none() && matches!(read.attacks[0], Attack::Dice(_)) {
                self.missile = Some(read.attacks[0].damage());
                self.riders.extend((read.attacks.len() > 1).then(|| format!("volley {}", read.attacks.len())));
            }
            if may_be_used {
                used = Some((place, read));
            } else {
                self.others.push(read.attacks);
            }
        }
        Ok(used)
    }

    /// The simulator plays poison on one attack, and other effects on all. This says where the text differs.
    fn place_riders(&mut self, first: &Sequence, readings: &mut Readings) {
        let carried =
            |wanted| first.carriers.iter().filter(move |(_, carrier)| *carrier == wanted).map(|(attack, _)| attack);
        self.poisoned = carried(Carrier::LastAttack).next_back().cloned();
        if carried(Carrier::LastAttack).count() > 1 {
            readings.note(Choice::SpecialPlayed, "the poison is printed for several attacks, but is played on one");
        }
        let is_trailing = !first.repeats && carried(Carrier::EachHit).eq(first.attacks.last());
        if (1..first.attacks.len()).contains(&carried(Carrier::EachHit).count()) && !is_trailing {
            readings.note(Choice::SpecialPlayed, "an effect that is printed for some attacks is played on all of them");
        }
    }

    /// Plays the attacks that deal no damage, since something comes with their hits.
    pub fn play_harmless(&mut self, readings: &mut Readings) -> Read<()> {
        readings.note(Choice::NoAttack, "its attacks are read as dealing no damage, and only having their effect");
        self.others.extend((!self.attacks.is_empty()).then(|| std::mem::take(&mut self.attacks)));
        repeat(&mut self.attacks, Attack::Dice(Roll::default()), self.harmless)
    }

    /// Gives a last, extra roll to the extra attack that is named, as in `1 bite + hug` with `1-8 + 2-16`.
    /// What is left is the damage of the counted attacks.
    fn give_roll_to_rider<'a>(
        &mut self,
        damage: &'a [Token],
        count: &AttackCount,
        readings: &mut Readings,
    ) -> &'a [Token] {
        let [rider] = self.riders.as_mut_slice() else { return damage };
        let name = tokens(rider);
        let counted = count.total();
        let is_extra = |at: usize| match damage[at] {
            Mark('+') => true,
            Mark('/' | ',') => sequence(&damage[..at], Times::Unknown, &mut Readings::default())
                .is_ok_and(|before| before.attacks.len() as i64 == counted),
            _ => false,
        };
        let extra = |at: usize| {
            let (roll, label) = rolls::sum(&damage[at + 1..], &mut Readings::default()).ok()?;
            let fits = label.is_empty() || label == name || matches!(label, [Aside(inner)] if *inner == name);
            (fits && !roll.is_flat() && is_extra(at)).then_some((at, roll))
        };
        let Some((at, roll)) = (1..damage.len()).rev().find_map(extra) else { return damage };
        let message = format!("`{}` is read as the damage of the {rider}", spell(&damage[at + 1..]));
        readings.note(Choice::SeveralValues, message);
        *rider = format!("{rider} {roll}");
        &damage[..at]
    }

    fn reconcile(
        &mut self,
        first: Sequence,
        printed: &Printed,
        count: &AttackCount,
        readings: &mut Readings,
    ) -> Read<()> {
        let (total, listed) = (count.total(), first.attacks.len());
        let counts_another = count.has_others && self.others.iter().any(|other| other.len() as i64 == total);
        let mut note = |message: String| readings.note(Choice::AttackCount, message);
        match (count.fraction, first.attacks.as_slice()) {
            (Some((1, 1)), [_]) => self.attacks = first.attacks,
            (Some((blows, rounds)), [_]) => {
                self.rate = Some(if rounds == 1 { blows.to_string() } else { format!("{blows}/{rounds}") });
                self.attacks = first.attacks;
            }
            (Some((blows, 2)), [_, _]) if blows % 2 == 1 => {
                note(format!("{blows}/2 is read as a rate of blows, each with the first damage of {printed}"));
                (self.rate, self.attacks) = (Some(format!("{blows}/2")), first.attacks[..1].to_vec());
            }
            _ if count.groups.is_empty() || total == listed as i64 || counts_another => self.attacks = first.attacks,
            (_, [Attack::Weapon(_)]) if count.groups.len() == 1 && total > 1 => {
                note(format!("{total} attacks by weapon are read as {total} blows a round with one weapon"));
                (self.rate, self.attacks) = (Some(total.to_string()), first.attacks);
            }
            _ if count.groups.len() == listed && total > 0 && !first.has_wordy_item && !first.repeats => {
                if !mentions(&printed.tokens, &["each"]) {
                    note(format!("damage {printed} is repeated to make {total} attacks"));
                }
                for (attack, times) in first.attacks.into_iter().zip(&count.groups) {
                    repeat(&mut self.attacks, attack, *times)?;
                }
            }
            (_, [only]) if total > 1 && !first.has_wordy_item => {
                note(format!("damage {printed} is repeated to make {total} attacks"));
                repeat(&mut self.attacks, only.clone(), total)?;
            }
            // The damage line lists every attack, though the attacks line says that some are choices.
            _ if count.has_others
                && self.others.is_empty()
                && total > 0
                && listed as i64 > total
                && count.in_all_choices == Some(listed as i64) =>
            {
                note(format!("the attacks are a choice, so only the first {total} of {printed} are used"));
                self.attacks = first.attacks[..total as usize].to_vec();
                self.others.push(first.attacks[total as usize..].to_vec());
            }
            _ if count.single => {
                note(format!("there is one attack, so only the first damage of {printed} is used"));
                self.attacks = first.attacks[..1].to_vec();
            }
            _ => {
                note(format!("the number of attacks is {total}, but damage {printed} makes {listed}; that is used"));
                self.attacks = first.attacks;
            }
        }
        Ok(())
    }
}
