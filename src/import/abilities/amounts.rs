//! The amounts that abilities have: dice, chances, distances and rates.

use crate::import::roll::Roll;
use crate::import::value::Token::{self, *};
use crate::import::value::{FLYING, VOCABULARY, anywhere, in_figures, leading_roll, mentions};

const POINTS: [&str; 5] = ["hp", "point", "points", "pts", "damage"];
/// Chances in 6 that are no better than any creature's.
const USUAL_SURPRISE: i64 = 2;

/// What an amount may depend on, besides its text.
#[derive(Clone, Copy)]
pub struct Body {
    pub hit_dice: i64,
    /// Only a dragon's breath is as strong as its hit points.
    pub dragon_hp: Option<i64>,
}

/// The amount that a form in the vocabulary names in braces, if the text gives it.
pub fn find(amount: &str, tokens: &[Token], body: Body) -> Option<String> {
    let tokens = in_figures(tokens);
    let number = |find: &dyn Fn(&[Token]) -> Option<i64>, most| {
        search(&tokens, &|_, from| find(from)).filter(|number| (1..=most).contains(number)).map(|n| n.to_string())
    };
    match amount {
        "dice" | "dice or hp" => damage(&tokens, body).map(|roll| roll.to_string()),
        "both claws" => both_claws(&tokens, body).map(|roll| roll.to_string()),
        "points a round" => points_a_round(&tokens).map(|rate| rate.to_string()),
        "modifier" => search(&tokens, &modifier).map(|modifier| modifier.to_string()),
        "number" => number(&leading_number, 100),
        "per cent" => number(&per_cent, 100).or_else(|| number(&last_number, 100)),
        "penalty" => {
            search(&tokens, &modifier_anywhere).filter(|number| *number < 0).map(|number| (-number).to_string())
        }
        "bonus" => search(&tokens, &modifier_anywhere).filter(|number| *number > 0).map(|number| number.to_string()),
        "flying rate" => number(&flying_rate, 100),
        "feet" => number(&feet, 1_000),
        "chances in 6" => {
            number(&|from| chances_in_six(from).filter(|chances| *chances > USUAL_SURPRISE), 6).or_else(|| {
                number(&last_number, 6).filter(|_| tokens.len() == 2 && !anywhere(&tokens, &|mark| *mark == Mark('-')))
            })
        }
        _ => None,
    }
}

/// The amount that holds where the text gives none. It is empty if the simulator works it out.
pub fn by_default(amount: &str, body: Body) -> Option<String> {
    match amount {
        "dice or hp" => body.dragon_hp.map(|_| String::new()),
        "hp" => body.dragon_hp.map(|hp| hp.to_string()),
        _ => None,
    }
}

/// The first place, inside brackets or out, where `find` finds something. It is given the token before that place too.
fn search<T>(tokens: &[Token], find: &impl Fn(Option<&Token>, &[Token]) -> Option<T>) -> Option<T> {
    (0..tokens.len()).find_map(|at| match &tokens[at] {
        Aside(inner) => search(inner, find),
        _ => find(tokens[..at].last(), &tokens[at..]),
    })
}

fn damage(tokens: &[Token], body: Body) -> Option<Roll> {
    // As in `hug 2-16` or `breath 22`.
    let is_terse = tokens.len() <= 8;
    let dice = search(tokens, &|before, from| {
        let (roll, rest) = leading_roll(from).filter(|(roll, _)| before != Some(&Mark('-')) && !roll.is_flat())?;
        let is_a_chance = before.is_some_and(|word| word.is_any(&["on", "a", "of", "in", "to"]))
            && !rest.first().is_some_and(|unit| unit.is_any(&POINTS));
        let near = &rest[..rest.len().min(6)];
        let is_per_die = near.windows(2).any(|two| two[0].is_any(&["per"]) && two[1].is_any(&["hd", "hit"]))
            && mentions(near, &["hd", "die"]);
        match rest.first() {
            _ if is_a_chance => None,
            _ if is_per_die => roll.repeated(body.hit_dice),
            Some(Mark('\'' | '"' | '%')) => None,
            Some(unit @ Word(_))
                if unit.is_any(&["times", "in", "on", "hd"]) || VOCABULARY.not_hit_points.fits_tokens(&rest[..1]) =>
            {
                None
            }
            _ => (is_terse || matches!(from, [Dice(..), ..]) || mentions(near, &POINTS)).then_some(roll),
        }
    });
    let flat = search(tokens, &|before, from| match from {
        _ if before == Some(&Mark('-')) => None,
        [Number(points @ 1..=999)] if tokens.len() <= 3 && matches!(before, Some(Word(_))) => Some(*points),
        _ => points(from),
    });
    dice.or(flat.map(Roll::flat))
}

fn both_claws(tokens: &[Token], body: Body) -> Option<Roll> {
    let is_for_one = mentions(tokens, &["each", "claws"]) || tokens.contains(&Mark('/'));
    damage(tokens, body)?.repeated(if is_for_one { 2 } else { 1 })
}

fn points(tokens: &[Token]) -> Option<i64> {
    match tokens {
        [Number(points @ 1..=999), unit, ..]
            if unit.is_any(&POINTS) || unit.is_any(&["hit"]) && !mentions(tokens, &["dice", "die"]) =>
        {
            Some(*points)
        }
        _ => None,
    }
}

fn points_a_round(tokens: &[Token]) -> Option<i64> {
    let slower = |_: Option<&Token>, from: &[Token]| {
        let [each, next, ..] = from else { return None };
        let is_each = each.is_any(&["per", "a", "an", "each", "every"]) || *each == Mark('/');
        let is_long = mentions(&from[1..from.len().min(3)], &["turn", "turns", "hour", "hours", "day", "days", "week"]);
        let is_counted = next.is_numeric() || next.is_any(&["other", "second", "third"]);
        (is_each && is_long || each.is_any(&["every", "per"]) && is_counted).then_some(())
    };
    let is_slower = search(tokens, &slower).is_some();
    let whole = |find: fn(&[Token]) -> Option<i64>| {
        search(tokens, &move |before, from| find(from).filter(|_| before != Some(&Mark('-'))))
    };
    let bare = |from: &[Token]| match from {
        [Number(rate)] | [Number(rate), Mark('/'), Word(_), ..] => Some(*rate),
        [Number(rate), per, ..] if per.is_any(&["per", "a"]) => Some(*rate),
        _ => None,
    };
    whole(points).or_else(|| whole(bare)).filter(|rate| (1..=100).contains(rate) && !is_slower)
}

fn modifier(before: Option<&Token>, from: &[Token]) -> Option<i64> {
    match from {
        _ if !before
            .is_none_or(|word| word.is_any(&["at", "a", "save", "saves", "poison", "with"]) || *word == Mark(',')) =>
        {
            None
        }
        [_, _, to, hit, ..] if to.is_any(&["to"]) && hit.is_any(&["hit", "attack", "attacks"]) => None,
        [Mark('+'), Number(bonus @ 1..=10), ..] => Some(*bonus),
        [Mark('-'), Number(penalty @ 1..=10), ..] => Some(-penalty),
        _ => None,
    }
}

fn leading_number(tokens: &[Token]) -> Option<i64> {
    if let [Number(number), ..] = tokens { Some(*number) } else { None }
}

fn last_number(tokens: &[Token]) -> Option<i64> {
    leading_number(tokens).filter(|_| tokens.len() == 1)
}

fn per_cent(tokens: &[Token]) -> Option<i64> {
    leading_number(tokens).filter(|_| tokens.get(1) == Some(&Mark('%')))
}

fn feet(tokens: &[Token]) -> Option<i64> {
    let unit = tokens.get(1)?;
    let is_width = tokens.get(2).is_some_and(|word| word.is_any(&["wide", "high", "across"]));
    leading_number(tokens).filter(|_| !is_width && (*unit == Mark('\'') || unit.is_any(&["ft", "feet", "foot"])))
}

/// A number with a sign, which the end of a range is not.
fn modifier_anywhere(before: Option<&Token>, from: &[Token]) -> Option<i64> {
    modifier(None, from).filter(|_| !before.is_some_and(Token::is_numeric))
}

/// The rate in `flight 18`, `flies 18"` or `flying 180' (60')`. Feet alone may be for a turn or for a round.
fn flying_rate(tokens: &[Token]) -> Option<i64> {
    let [word, rest @ ..] = tokens else { return None };
    match rest.strip_prefix(&[Mark(':')]).unwrap_or(rest) {
        _ if !word.is_any(&FLYING) => None,
        [Number(rate), Mark('\''), Aside(third), ..] if leading_number(third) == Some(rate / 3) => Some(rate / 10),
        [Number(rate)] | [Number(rate), Mark('"'), ..] => Some(*rate),
        [Aside(inner)] => last_number(inner),
        _ => None,
    }
}

/// The nearest chances in 6 to those that are printed, on whatever die.
fn chances_in_six(tokens: &[Token]) -> Option<i64> {
    let die = |token: &Token| if let Dice(1, sides) = token { Some(*sides) } else { None };
    let (chances, sides) = match tokens {
        [Number(1), Mark('-'), Number(chances), word, Number(sides @ 2..), ..] if word.is_any(&["in"]) => {
            (*chances, *sides)
        }
        [Number(1), Mark('-'), Number(chances), rest @ ..] => {
            (*chances, rest.iter().take(4).find_map(die).unwrap_or(6))
        }
        [Number(chances), word, Number(sides @ 2..), ..]
        | [Number(chances), Mark('-'), word, Mark('-'), Number(sides @ 2..), ..]
            if word.is_any(&["in"]) =>
        {
            (*chances, *sides)
        }
        [Number(chances), Mark('%'), ..] => (*chances, 100),
        _ => return None,
    };
    Some((chances * 6 + sides / 2) / sides)
}
