//! What the words around the dice of an attack mean.

use super::pattern::Words;
use super::period::ROUNDS;
use super::tokens::Token::{self, *};
use super::tokens::mentions;
use super::vocabulary::VOCABULARY;

pub const WEAPON: [&str; 4] = ["weapon", "weapons", "wpn", "weap"];
pub const POINTS: [&str; 7] = ["hp", "point", "points", "pt", "pts", "damage", "each"];

/// Whether a word names something that a hit brings besides damage.
pub fn is_affliction(token: &Token) -> bool {
    token.is_any(&["drain", "disease", "save"])
        || matches!(token, Word(_)) && VOCABULARY.carrier(&Words::of(std::slice::from_ref(token))).is_some()
}

/// Whether an attack's name is that of a breath, a gaze or the like.
pub fn is_power(name: &[Token]) -> bool {
    let words: Vec<Token> = name.iter().filter(|token| matches!(token, Word(_))).cloned().collect();
    VOCABULARY.powers.fits_tokens(&words) || matches!(words.as_slice(), [only] if only.is_any(&["magic"]))
}

pub fn is_follow_up(name: &[Token]) -> bool {
    !name.is_empty() && VOCABULARY.follow_ups.fits_tokens(name)
}

/// The name in `2d6 hug` or `2-12 (hug)`.
pub fn label_after_dice(tokens: &[Token]) -> &[Token] {
    let roll = |token: &&Token| token.is_numeric() || **token == Mark('-');
    match &tokens[tokens.iter().take_while(roll).count()..] {
        _ if !tokens.first().is_some_and(Token::is_numeric) => &[],
        [Aside(label)] if label.len() <= 2 && !mentions(label, &["or"]) => label,
        label if label.iter().all(|token| matches!(token, Word(_))) => label,
        _ => &[],
    }
}

/// Whether what follows a number shows that it is not the hit points of one blow.
pub fn is_other_measure(after: &[Token]) -> bool {
    let is_filler = |token: &&Token| token.is_any(&POINTS) || token.is_any(&["of"]) || **token == Mark('.');
    let unit = &after[after.iter().take_while(is_filler).count()..];
    is_per_round(unit)
        || matches!(after, [Mark('\'' | '′'), ..])
        || matches!(unit, [Word(_), ..])
            && VOCABULARY.not_hit_points.fits_tokens(&unit[..1])
            && !mentions(unit, &["bonus"])
}

pub fn is_per_round(after: &[Token]) -> bool {
    after
        .windows(2)
        .take(3)
        .take_while(|two| two[0] != Mark('+'))
        .any(|two| two[0].is_any(&["per", "a", "each"]) && two[1].is_any(&ROUNDS))
}

/// Whether what follows the dice is a bonus to hit, a pace, or whom they hurt.
pub fn is_not_damage(tokens: &[Token]) -> bool {
    match tokens {
        [Mark('+' | '-'), Number(_), to, hit, ..] if to.is_any(&["to"]) && hit.is_any(&["hit"]) => true,
        [Mark('+'), Number(_), per, unit, ..] if per.is_any(&["per"]) && !unit.is_any(&ROUNDS) => true,
        [at, Mark('+' | '-'), Number(_), ..] if at.is_any(&["at"]) => true,
        [Mark('*'), Word(word), ..] => word == "hd",
        [first, ..] => first.is_any(&["to", "every", "vs", "versus", "against"]),
        [] => false,
    }
}

/// How many of the first tokens are the name of an attack.
pub fn length_of_name(tokens: &[Token]) -> usize {
    let is_named = |at: &usize| match &tokens[*at..] {
        [Word(_) | Mark(':' | '@' | '\'' | '"' | '='), ..] => true,
        [Mark('-'), Word(_), ..] => *at > 0,
        [Aside(inner), ..] => !gives_dice(inner),
        _ => false,
    };
    (0..tokens.len()).take_while(is_named).count()
}

/// Whether there is damage here, and not only a distance or a bonus.
pub fn gives_dice(tokens: &[Token]) -> bool {
    let range = tokens.windows(3).any(|three| matches!(three, [Number(_), Mark('-'), Number(_)]));
    let flat = matches!(tokens, [Number(_)] | [Number(_), Mark('+'), Word(_), ..])
        || matches!(tokens, [Number(_), unit, ..] if unit.is_any(&POINTS))
        || matches!(tokens, [Number(_), or, Number(_), ..] if or.is_any(&["or"]));
    let inside = |token: &Token| match token {
        Aside(inner) => gives_dice(inner),
        token => matches!(token, Dice(..) | BrokenDice),
    };
    range || flat || tokens.iter().any(inside)
}
