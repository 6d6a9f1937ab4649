//! Gathering what a stat block says of a creature's abilities, from each place where it may be said.

use super::defences::Protection;
use super::passage::{Passage, items, sentences, split_outside_brackets};
use super::pieces::{Piece, pieces};
use crate::import::entry::Part;
use crate::import::field::Field;
use crate::import::value::Token::*;
use crate::import::value::{Side, VOCABULARY, is_nil, mentions, tokens};

/// The items and traits that are read of one creature, and the characters of its description.
const MOST_CLAIMS: usize = 100;
const LONGEST_ITEM: usize = 300;
pub const LONGEST_DESCRIPTION: usize = 8_000;

/// An item in a list of abilities, or a named trait.
pub struct Claim {
    pub name: Passage,
    /// The sentences of a trait.
    pub text: Vec<Passage>,
    /// The label that it was listed under, if it cannot be understood without it.
    pub label: Option<String>,
    pub among_defences: bool,
    pub is_trait: bool,
    /// It is a whole sentence, which may mention an ability without naming it as the creature's.
    pub is_sentence: bool,
}

#[derive(Default)]
pub struct Claims {
    pub listed: Vec<Claim>,
    pub description: Vec<Passage>,
    /// The characters of traits and descriptions that have been read.
    prose_read: usize,
    pub cut_short: bool,
}

impl Claims {
    /// `riders` are the words that came with the damage.
    pub fn gather(parts: &[Part], riders: &[String]) -> Self {
        let mut claims = Self::default();
        for rider in riders {
            claims.add_list(rider, Field::SpecialAttacks, "attack");
        }
        for part in parts {
            match part.field {
                Field::Trait => claims.add_trait(&part.label, &part.text),
                Field::MagicResistance => claims.add_magic_resistance(&part.text),
                field if field.is_special() => claims.add_special(&part.text, field, &part.label),
                _ => {}
            }
        }
        for part in parts.iter().filter(|part| part.field == Field::Description) {
            let description = claims.prose(&part.text);
            claims.description.extend(description);
        }
        claims
    }

    fn prose(&mut self, text: &str) -> Vec<Passage> {
        let end = text.floor_char_boundary(LONGEST_DESCRIPTION - self.prose_read);
        self.prose_read += end;
        self.cut_short |= end < text.len();
        sentences(&text[..end])
    }

    fn add(&mut self, claim: Claim) {
        if self.listed.len() == MOST_CLAIMS {
            self.cut_short = true;
        } else if !is_nil(&claim.name.tokens) {
            self.listed.push(claim);
        }
    }

    fn add_trait(&mut self, name: &str, text: &str) {
        let text = self.prose(text);
        self.add(Claim { text, is_trait: true, ..Claim::item(name) });
    }

    fn add_special(&mut self, text: &str, field: Field, label: &str) {
        let end = text.floor_char_boundary(LONGEST_DESCRIPTION);
        self.cut_short |= end < text.len();
        if matches!(field, Field::Immunities | Field::Resistances) {
            return self.add_list(&text[..end], field, label);
        }
        for piece in pieces(&text[..end]) {
            match piece {
                Piece::List(list) => self.add_list(&list, field, label),
                Piece::Trait(name, text) => self.add_trait(&name, &text),
                Piece::Sentence(sentence) => {
                    let text = self.prose(&sentence);
                    self.add(Claim { text, is_sentence: true, ..Claim::item(&sentence) });
                }
            }
        }
    }

    fn add_list(&mut self, text: &str, field: Field, label: &str) {
        let end = text.floor_char_boundary(LONGEST_DESCRIPTION);
        self.cut_short |= end < text.len();
        for clause in split_outside_brackets(&text[..end].replace('\n', " "), &[';']) {
            let mut protection = match field {
                Field::Immunities => Some(Protection::Immune),
                Field::Resistances => Some(Protection::Resistant),
                _ => None,
            };
            let is_own_field = protection.is_some();
            for item in items(clause).iter().flat_map(|item| joined_abilities(item)) {
                let mut claim = Claim::item(item);
                let own = Protection::that_goes_on(&claim.name.tokens);
                // In "immune to fire, poison" the poison is not a weapon.
                let carried = protection.filter(|_| own.is_none() && (is_own_field || goes_on_a_list(&claim.name)));
                protection = own.or(carried);
                if let Some(protection) = carried.filter(|_| !is_nil(&claim.name.tokens)) {
                    let thing = item.trim_start_matches("and ").trim_start_matches("or ");
                    let thing = thing.trim_start_matches("as well as ");
                    claim = Claim::item(&format!("{} {thing}", protection.lead()));
                }
                claim.among_defences = field == Field::SpecialDefences;
                let is_vague = VOCABULARY.vague.fits_tokens(claim.name.tokens.get(..1).unwrap_or_default());
                let is_attack =
                    VOCABULARY.ability(&claim.name.words).is_some_and(|(_, ability)| ability.side == Side::Attack);
                claim.label =
                    (is_vague || is_attack && claim.among_defences && protection.is_none()).then(|| label.into());
                self.add(claim);
            }
        }
    }

    fn add_magic_resistance(&mut self, text: &str) {
        let words = tokens(text);
        let text = text.replace('\n', " ");
        match words.as_slice() {
            _ if is_nil(&words) || mentions(&words[..1], &["standard", "normal"]) => {}
            [Number(0), ..] => {}
            _ if mentions(&words, &["immune"]) => self.add_list(&text, Field::SpecialDefences, "magic resistance"),
            _ => self.add(Claim { among_defences: true, ..Claim::item(&format!("magic resistance {text}")) }),
        }
    }
}

impl Claim {
    fn item(text: &str) -> Self {
        let name = Passage::new(&words_apart(&text[..text.floor_char_boundary(LONGEST_ITEM)]));
        Self { name, text: Vec::new(), label: None, among_defences: false, is_trait: false, is_sentence: false }
    }
}

/// The two abilities in `poison and paralysis`, or else the whole item.
fn joined_abilities(item: &str) -> Vec<&str> {
    let named = |text: &str| VOCABULARY.ability(&Passage::new(text).words).map(|found| found.0);
    match item.split_once(" and ").or(item.split_once(" & ")) {
        Some((first, second))
            if !VOCABULARY.protection.fits_tokens(&tokens(first))
                && named(first).zip(named(second)).is_some_and(|(a, b)| a != b) =>
        {
            vec![first, second]
        }
        _ => vec![item],
    }
}

/// Whether an item after "immune to fire" is one more thing that does no harm.
fn goes_on_a_list(item: &Passage) -> bool {
    let is_known = VOCABULARY.immunities.first_in(&item.words).is_some() || item.words.has("weapons");
    // A capital starts the name of another ability.
    let is_unknown_word = item.tokens.len() <= 2 + usize::from(item.text.starts_with("and "))
        && !item.text.starts_with(char::is_uppercase)
        && VOCABULARY.ability(&item.words).is_none();
    (is_known && item.tokens.len() <= 8 || is_unknown_word) && !VOCABULARY.ends_a_list.fits(&item.words)
}

/// A name that is written as a program's key, such as `FireBreath` or `rock_throwing`, with its words apart.
fn words_apart(text: &str) -> String {
    let mut apart = String::new();
    for letter in text.replace('_', " ").chars() {
        if letter.is_uppercase() && apart.ends_with(char::is_lowercase) {
            apart.push(' ');
        }
        apart.push(letter);
    }
    apart
}
