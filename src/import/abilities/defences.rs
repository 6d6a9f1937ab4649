//! Immunities, resistances, and the weapons that are needed to hit.

use super::passage::Passage;
use crate::import::value::Token::{self, *};
use crate::import::value::{VOCABULARY, Words, anywhere, mentions};

const IMMUNE: [&str; 7] = ["immune", "immunity", "immunities", "unaffected", "unharmed", "impervious", "invulnerable"];
const RESISTANT: [&str; 4] = ["resistant", "resistance", "resists", "resist"];
const HARMED: [&str; 13] = [
    "hit", "harm", "harmed", "damage", "damaged", "struck", "hurt", "injure", "injured", "wound", "wounded", "affect",
    "affected",
];
const DEALS: [&str; 10] = ["do", "does", "deal", "deals", "inflict", "inflicts", "cause", "causes", "has", "have"];
const SAVES: [&str; 3] = ["save", "saves", "saving"];
/// Words at which a list of what does no harm ends.
const EXCEPTIONS: [&str; 12] =
    ["but", "except", "though", "although", "while", "only", "take", "takes", "suffer", "suffers", "can", "save"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Protection {
    Immune,
    Resistant,
}

impl Protection {
    pub fn lead(self) -> &'static str {
        match self {
            Self::Immune => "immune to",
            Self::Resistant => "resistant to",
        }
    }

    /// This protection against each thing that some tokens name.
    fn against(self, things: &[Token]) -> Vec<String> {
        let words = Words::of(things);
        match self {
            Self::Immune if matches!(things, [all] | [_, all] if all.is_any(&["spells", "magic"]) && things[0].is_any(&["to", "magic"])) =>
            {
                vec!["immune to spells".into()]
            }
            Self::Immune => {
                let blunt = VOCABULARY.blades.fits(&words).then(|| "blunt to hit".into());
                spelled("immune to", VOCABULARY.immunities.found_in(&words)).into_iter().chain(blunt).collect()
            }
            Self::Resistant => spelled("resists", VOCABULARY.resistances.found_in(&words)),
        }
    }

    /// The protection that the last words of a list item give to the items after it.
    pub fn that_goes_on(tokens: &[Token]) -> Option<Self> {
        (0..tokens.len())
            .rev()
            .find_map(|at| Self::at(&tokens[at..]))
            .filter(|(_, rest)| !matches!(rest, [] | [Aside(_)]))
            .map(|found| found.0)
    }

    /// The protection that some tokens start with, and what follows the words for it.
    fn at(tokens: &[Token]) -> Option<(Self, &[Token])> {
        let is = |word: &Token, one| word.is_any(&[one]);
        Some(match tokens {
            [word, rest @ ..] if word.is_any(&IMMUNE) => (Self::Immune, rest),
            [word, rest @ ..] if word.is_any(&RESISTANT) => (Self::Resistant, rest),
            [not, harmed, by, rest @ ..] if is(not, "not") && harmed.is_any(&HARMED) && is(by, "by") => {
                (Self::Immune, rest)
            }
            [not, be, harmed, by, rest @ ..]
                if not.is_any(&["not", "cannot"]) && is(be, "be") && harmed.is_any(&HARMED) && is(by, "by") =>
            {
                (Self::Immune, rest)
            }
            // As in `cannot be charmed`.
            [not, be, rest @ ..] if is(not, "cannot") && is(be, "be") && is_done_to_it(rest) => (Self::Immune, rest),
            [no, damage, rest @ ..] if is(no, "no") && is(damage, "damage") => (Self::Immune, rest),
            [half, between, damage, rest @ ..]
                if is(half, "half") && (is(between, "normal") || *between == Mark('-')) && is(damage, "damage") =>
            {
                (Self::Resistant, rest)
            }
            [Number(1), Mark('/'), Number(2), damage, rest @ ..] if is(damage, "damage") => (Self::Resistant, rest),
            [half, damage, rest @ ..] if is(half, "half") && is(damage, "damage") => (Self::Resistant, rest),
            _ => return None,
        })
    }
}

fn is_done_to_it(tokens: &[Token]) -> bool {
    matches!(tokens, [Word(word), ..] if word.ends_with("ed") && VOCABULARY.immunities.first_in(&Words::of(&tokens[..1])).is_some())
}

/// The defences that a passage gives, as a bestiary spells them.
pub fn read(passage: &Passage) -> Vec<String> {
    let tokens = passage.tokens.as_slice();
    let mut found: Vec<String> = weapon_needed(passage).into_iter().collect();
    for at in 0..tokens.len() {
        let Some((protection, rest)) = Protection::at(&tokens[at..]) else { continue };
        // A chance of resisting, or half damage on a save, is not a resistance.
        let is_a_chance = tokens.contains(&Mark('%'))
            || mentions(&tokens[..at], &SAVES)
            || mentions(&tokens[at.saturating_sub(2)..at], &["for"]);
        let is_dealt = mentions(&tokens[at.saturating_sub(3)..at], &DEALS[..8]);
        if protection == Protection::Resistant && is_a_chance || is_dealt {
            continue;
        }
        let ends = |end: &usize| {
            rest[*end].is_any(&EXCEPTIONS) || rest[*end] == Mark(';') || Protection::at(&rest[*end..]).is_some()
        };
        let against = match rest {
            // As in `fire immunity`.
            [Aside(list)] if at == 0 => list,
            [] | [Aside(_)] | [Mark('.')] if at <= 4 => &tokens[..at],
            [_, own, ..] if own.is_any(&["this", "these", "its", "their", "the"]) && !mentions(rest, &["effects"]) => {
                continue;
            }
            _ => &rest[..(0..rest.len()).find(ends).unwrap_or(rest.len())],
        };
        found.extend(protection.against(against));
    }
    let clauses = tokens.split(|token| *token == Mark(';') || token.is_any(&["but", "while", "although", "though"]));
    found.extend(clauses.flat_map(with_the_attack_first));
    found
}

/// The defences in a clause such as `cold does not harm it` or `edged weapons do only half damage`.
fn with_the_attack_first(clause: &[Token]) -> Vec<String> {
    // `Its poison does not harm elves` is about an attack of its own.
    let is_own =
        |attack: &[Token]| mentions(attack, &["the", "this", "these", "its", "their", "it", "they", "s", "breath"]);
    let found = (1..clause.len()).filter(|at| clause[*at].is_any(&DEALS)).find_map(|at| {
        let after = &clause[at + 1..];
        let protection = match &after[after
            .iter()
            .take_while(|word| word.is_any(&["only", "it", "them", "one"]) || **word == Mark('-'))
            .count()..]
        {
            [not, harm, ..] if not.is_any(&["not"]) && harm.is_any(&HARMED) => Protection::Immune,
            [no, effect, ..] if no.is_any(&["no"]) && effect.is_any(&["effect", "harm"]) => Protection::Immune,
            after => Protection::at(after).filter(|_| mentions(&after[..after.len().min(4)], &["damage"]))?.0,
        };
        // The clause may start after an `and` that ends another.
        let is_break = |two: &[Token]| two[0] == Mark(',') && two[1].is_any(&["and"]);
        let start = clause[..at].windows(2).rposition(is_break).filter(|start| is_own(&clause[..*start]));
        Some((protection, &clause[start.unwrap_or(0)..at]))
    });
    match found {
        Some((Protection::Resistant, _)) if mentions(clause, &SAVES) => Vec::new(),
        Some((protection, attack)) if !is_own(attack) && !clause.contains(&Mark('%')) => protection.against(attack),
        _ => Vec::new(),
    }
}

fn spelled(lead: &str, things: Vec<&str>) -> Vec<String> {
    things.into_iter().map(|thing| format!("{lead} {thing}")).collect()
}

fn weapon_needed(passage: &Passage) -> Option<String> {
    // What follows is about some other attack.
    let end = passage.tokens.iter().position(|word| word.is_any(&["take", "takes", "but", "which", "half"]));
    let mut tokens = passage.tokens[..end.unwrap_or(passage.tokens.len())].to_vec();
    // The plus may be in brackets, as in `magic to hit (2)`.
    if let Some(Aside(plus)) =
        tokens.pop_if(|last| matches!(last, Aside(inner) if matches!(inner.last(), Some(Number(_)))))
    {
        tokens.extend(plus);
    }
    let tokens = tokens.as_slice();
    let (words, has) = (Words::of(tokens), |any: &[&str]| mentions(tokens, any));
    let arms = ["weapon", "weapons", "better", "magic", "magical", "silver", "silvered", "enchanted"];
    let is_arms = |word: &Token| word.is_any(&arms);
    let says_to_hit =
        |at: usize| tokens[at].is_any(&["to"]) && tokens.get(at + 1).is_some_and(|word| word.is_any(&HARMED));
    let to_hit = (0..tokens.len()).any(|at| says_to_hit(at) && tokens[at.saturating_sub(4)..at].iter().any(is_arms));
    let only_by = has(&["only"])
        && has(&HARMED)
        && (has(&["weapon", "weapons", "silver", "attacks"]) || words.has("by magic") || words.has("or magic"));
    let required = has(&["needed", "required", "requires", "need", "needs"]) && has(&["weapon", "weapons"]);
    let mundane = [
        "normal weapons",
        "non magical weapons",
        "nonmagical weapons",
        "mundane weapons",
        "ordinary weapons",
        "non silver weapons",
        "non magic weapons",
        "mundane damage",
        "normal attacks",
        "non magical attacks",
    ];
    let is_immune = (0..tokens.len()).any(|at| matches!(Protection::at(&tokens[at..]), Some((Protection::Immune, _))));
    let below_a_plus = has(&["weapons"]) && (anywhere(tokens, &|mark| *mark == Mark('<')) || words.has("less than"));
    let immune =
        is_immune && (below_a_plus || mundane.iter().any(|weapons| words.has(weapons))) && !has(&["including"]);
    // As in `+2 or better weapon`.
    let is_terse = tokens.len() <= 8 && words.has("or better") && has(&["weapon", "weapons"]);
    let gives_a_bonus = has(&["bonus", "wizards"])
        || words.has("to hit with")
        || words.has("with weapons")
        || words.has("unable to harm");
    if !(to_hit || only_by || required || immune || is_terse) || gives_a_bonus || has(&["non"]) && !immune {
        return None;
    }
    let numbers = || tokens.iter().filter_map(|token| if let Number(number) = token { Some(*number) } else { None });
    match signed(tokens).or(numbers().next().filter(|_| to_hit && tokens.len() < 10)) {
        _ if has(&["silver", "silvered"]) => Some("silver or magic to hit".into()),
        Some(plus @ 1..=6) => Some(format!("magic to hit {plus}")),
        None if immune || has(&["magic", "magical", "enchanted"]) => Some("magic to hit 1".into()),
        _ => None,
    }
}

/// The first number with a plus before it, inside brackets or out.
fn signed(tokens: &[Token]) -> Option<i64> {
    (0..tokens.len()).find_map(|at| match &tokens[at..] {
        [Mark('+'), Number(plus), ..] => Some(*plus),
        [Aside(inner), ..] => signed(inner),
        _ => None,
    })
}
