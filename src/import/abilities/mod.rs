//! A creature's kinds, abilities and spells: those the simulator plays, in its spelling, and the rest as printed.

mod amounts;
mod claims;
mod defences;
mod forms;
mod kinds;
mod list;
mod passage;
mod pieces;
mod spells;

pub use list::{Abilities, NOT_SIMULATED};
pub use spells::listed as listed_spells;

use super::entry::Entry;
use super::field::Field;
use super::remarks::{Choice, Readings, quote};
use super::value::{Ability, Side, VOCABULARY, Words};
use amounts::Body;
use claims::{Claim, Claims};
use forms::Evidence;
use list::AbilityList;
use passage::Passage;
use std::collections::HashSet;

/// What is already known of the creature.
pub struct Known<'a> {
    /// The words that came with its damage, or with its armour class.
    pub riders: &'a [String],
    pub hit_dice: i64,
    pub hp: i64,
}

pub fn read(entry: &Entry, known: &Known, readings: &mut Readings) -> Abilities {
    let claims = Claims::gather(&entry.parts, known.riders);
    let mut list = AbilityList { found: Abilities::default(), unplayed: Vec::new(), readings };
    list.read_kinds(entry, &claims);
    let as_its_hit_points = |claim: &Claim| claim.text.iter().any(|sentence| sentence.words.has("current hit points"));
    let is_dragon = list.found.kinds.iter().any(|kind| kind == "dragon") || claims.listed.iter().any(as_its_hit_points);
    let body = Body { hit_dice: known.hit_dice, dragon_hp: is_dragon.then_some(known.hp) };
    list.read_claims(&claims, &Passage::new(&entry.name), body);
    for part in entry.parts.iter().filter(|part| part.field == Field::Spells) {
        match spells::listed(&part.text) {
            none if none.is_empty() && part.text.contains(char::is_numeric) => {
                list.keep(format!("spells {}", part.text))
            }
            listed => list.found.spells.extend(listed),
        }
    }
    if list.found.kinds.iter().any(|kind| kinds::is_undead(kind)) {
        list.add("undead".into());
    }
    if list.found.special.is_empty() && entry.part(Field::HitDice).is_some_and(|part| part.text.contains('*')) {
        list.keep("abilities starred on its Hit Dice".into());
    }
    if entry.has_starred_name && !list.found.special.iter().any(|special| special.contains("magic to hit")) {
        list.keep("the defence against ordinary weapons that is starred on its name".into());
    }
    if claims.cut_short {
        list.readings.note(Choice::LeftOut, "the text about its abilities is too long, so the end is not read");
    }
    if !list.unplayed.is_empty() {
        list.readings.note(Choice::SpecialNotSimulated, format!("not simulated: {}", list.unplayed.join("; ")));
    }
    list.found
}

impl AbilityList<'_> {
    fn read_kinds(&mut self, entry: &Entry, claims: &Claims) {
        let typed = entry.part(Field::Kind).filter(|part| part.text != entry.name);
        let listed = claims.listed.iter().filter_map(listed_kind);
        let printed = typed.and_then(|part| VOCABULARY.kinds.first_in(&Words::in_text(&part.text)));
        printed.into_iter().chain(listed).for_each(|kind| self.add_kind(kind));
        let prose = || claims.listed.iter().flat_map(|claim| &claim.text).chain(&claims.description);
        let is_undead = |found: &Abilities| found.kinds.iter().any(|kind| kinds::is_undead(kind));
        // Where a file lists kinds or traits, a creature that it does not call undead is not.
        let opening = claims.description.first().filter(|sentence| VOCABULARY.undead.opening.fits(&sentence.words));
        let called_undead = opening.or_else(|| prose().find(|sentence| kinds::says_undead(sentence)));
        let has_traits = claims.listed.iter().any(|claim| claim.is_trait) && called_undead.is_none();
        let is_living =
            prose().any(kinds::denies_undead) || !is_undead(&self.found) && (printed.is_some() || has_traits);
        let named = kinds::of_name(&entry.name).filter(|kind| !(is_living && kinds::is_undead(kind)));
        if let Some(kind) = named.filter(|kind| !self.found.kinds.iter().any(|known| known == kind)) {
            self.readings.note(Choice::Kind, format!("by its name, its kind is taken to be {kind}"));
            self.add_kind(kind);
        }
        if let Some(sentence) = called_undead
            && !is_living
            && !is_undead(&self.found)
        {
            self.readings.note(Choice::Kind, format!("by {}, it is undead", quote(&sentence.text)));
            self.add_kind("undead");
        }
    }

    fn read_claims(&mut self, claims: &Claims, name: &Passage, body: Body) {
        let named: Vec<Option<usize>> = claims.listed.iter().map(named_ability).collect();
        // A trait that names no known ability may still describe one.
        let unnamed = claims.listed.iter().zip(&named).filter(|(claim, named)| named.is_none() && !is_lore(claim));
        let prose: Vec<&Passage> = unnamed.flat_map(|(claim, _)| &claim.text).chain(&claims.description).collect();
        let played = |(place, ability): (usize, &Ability)| {
            let own = claims.listed.iter().zip(&named).filter(|(_, named)| **named == Some(place));
            let own: Vec<&Passage> =
                own.flat_map(|(claim, _)| std::iter::once(&claim.name).chain(&claim.text)).collect();
            let shown = prose.iter().copied().find(|sentence| describes(sentence, ability));
            let source = own.first().copied().or(shown)?;
            let is_about = |sentence: &&Passage| {
                ability.about.as_ref().is_some_and(|about| about.fits(&sentence.words))
                    && !VOCABULARY.protection.fits(&sentence.words)
            };
            let mut seen = HashSet::new();
            let about = shown.into_iter().chain(prose.iter().copied().filter(is_about));
            let described = about.filter(|sentence| seen.insert(&sentence.text)).collect();
            let forms = Evidence { own, described, name, body }.played(ability);
            (!forms.is_empty()).then_some((source, forms))
        };
        let played: Vec<_> = VOCABULARY.abilities.iter().enumerate().map(played).collect();
        for (claim, named) in claims.listed.iter().zip(&named) {
            match named.and_then(|place| Some((&VOCABULARY.abilities[place], played[place].as_ref()?))) {
                Some((ability, (source, forms))) => self.play_ability(ability, source, forms),
                None => {
                    let shows = |(ability, played): (&Ability, &Option<_>)| {
                        played.is_some() && claim.text.iter().any(|sentence| describes(sentence, ability))
                    };
                    let shows_one = VOCABULARY.abilities.iter().zip(&played).any(shows);
                    self.read_other_claim(claim, shows_one);
                }
            }
        }
        for (ability, played) in VOCABULARY.abilities.iter().zip(&played) {
            played.iter().for_each(|(source, forms)| self.play_ability(ability, source, forms));
        }
        claims.description.iter().for_each(|sentence| _ = self.read_sentence(sentence));
    }

    /// Reads a claim that is not one of the vocabulary's abilities: a kind, a defence, spells, or something not played.
    fn read_other_claim(&mut self, claim: &Claim, shows_an_ability: bool) {
        if listed_kind(claim).is_some() || is_lore(claim) {
            return;
        }
        let listed = match &claim.text {
            text if spells::heads_a_list(&claim.name.tokens) => {
                text.iter().flat_map(|list| spells::listed(&list.text)).collect()
            }
            _ => spells::in_item(&claim.name.text),
        };
        let mut is_played = shows_an_ability || !listed.is_empty();
        self.found.spells.extend(listed);
        if !is_played && !claim.among_defences && !claim.is_sentence {
            is_played = self.play_spells(&claim.name, spells::named(&claim.name));
        }
        if VOCABULARY.spells.heading.fits(&claim.name.words) && !claim.is_sentence {
            for passage in std::iter::once(&claim.name).chain(&claim.text) {
                is_played |= self.play_spells(passage, spells::mentioned(passage));
            }
        }
        for sentence in &claim.text {
            is_played |= self.read_sentence(sentence);
        }
        // A trait's text is more exact than its name, as in "Fire immunity: unharmed by non-magical fire".
        if claim.text.is_empty() {
            let defences = defences::read(&claim.name);
            is_played |= !defences.is_empty();
            self.play(&claim.name, &defences);
        } else if !is_played && claim.name.tokens.len() <= 2 && VOCABULARY.protection.fits(&claim.name.words) {
            // As in "Immunities: fire and cold".
            let whole = Passage::new(&format!("{} {}", claim.name.text, claim.text[0].text));
            is_played = !VOCABULARY.protection.fits(&claim.text[0].words) && self.read_sentence(&whole);
        }
        self.found.names_one_not_played |= !is_played && claim.label.is_none() && !claim.among_defences;
        if !is_played {
            self.keep(
                claim.label.as_ref().map_or(claim.name.text.clone(), |label| format!("{label}: {}", claim.name.text)),
            );
        }
    }

    /// Plays the defences and spells in a sentence, and says whether there were any.
    fn read_sentence(&mut self, sentence: &Passage) -> bool {
        let subject = sentence.tokens.iter().take_while(|word| {
            !VOCABULARY.protection.fits_tokens(std::slice::from_ref(word)) && !word.is_any(&["only", "half"])
        });
        let subject: Vec<_> = subject.cloned().collect();
        // Clerics are named in the stock sentence that says how undead are turned.
        if VOCABULARY.others.fits_tokens(&subject) && !sentence.words.has("turned") || sentence.words.has("not immune")
        {
            return false;
        }
        let defences = defences::read(sentence);
        self.play(sentence, &defences);
        self.play_spells(sentence, spells::described(sentence)) || !defences.is_empty()
    }

    /// Gives it one casting of each spell that it lacks, and says whether there were any spells.
    fn play_spells(&mut self, source: &Passage, mut spells: Vec<String>) -> bool {
        let any = !spells.is_empty();
        spells.retain(|spell| !self.found.spells.contains(spell));
        if !spells.is_empty() {
            let message = format!("{} is played as one casting of {}", quote(&source.text), spells.join(", "));
            self.readings.note(Choice::SpecialPlayed, message);
            let has_level = self.found.special.iter().any(|special| special.starts_with("caster level"));
            let level = spells::caster_level(&source.tokens).filter(|_| !has_level);
            self.play(source, level.map(|level| format!("caster level {level}")).as_slice());
        }
        self.found.spells.extend(spells);
        any
    }

    fn play_ability(&mut self, ability: &Ability, source: &Passage, forms: &[String]) {
        self.found.rides_on_a_hit |= ability.on.is_some();
        self.found.is_harmful |= ability.side != Side::Defence;
        if ability.missile {
            self.found.missile = forms.first().cloned();
        } else {
            self.play(source, forms);
        }
    }
}

/// The place in the vocabulary of the ability that a claim names.
fn named_ability(claim: &Claim) -> Option<usize> {
    let (place, ability) = VOCABULARY.ability(&claim.name.words).filter(|_| !claim.is_sentence)?;
    let is_protection = VOCABULARY.protection.fits(&claim.name.words) && !claim.name.words.has("magic");
    (!is_protection && (ability.side != Side::Attack || !claim.among_defences)).then_some(place)
}

/// The kind that a claim names with no other word, such as `undead`.
fn listed_kind(claim: &Claim) -> Option<&'static str> {
    let is_undead = !claim.is_sentence
        && claim.name.words.has("undead")
        && claim.name.tokens[0].is_any(&["undead"])
        && !claim.name.words.has("control");
    VOCABULARY
        .kinds
        .first_in(&claim.name.words)
        .filter(|kind| is_undead || claim.name.text.eq_ignore_ascii_case(kind) && !claim.among_defences)
}

fn is_lore(claim: &Claim) -> bool {
    claim.is_trait
        && VOCABULARY.lore.fits(&claim.name.words)
        && !claim.name.words.has("spells")
        && !VOCABULARY.protection.fits(&claim.name.words)
}

fn describes(sentence: &Passage, ability: &Ability) -> bool {
    ability.described.iter().any(|pattern| pattern.fits(&sentence.words))
        && !VOCABULARY.exceptional.fits(&sentence.words)
        && (ability.side == Side::Defence || !VOCABULARY.protection.fits(&sentence.words))
}
