//! The list of a creature's abilities as it is built, with a reading for each that is not played as printed.

use super::passage::Passage;
use crate::import::remarks::{Choice, Readings, quote};

/// Ends the text of an ability that is not played, so that it stays so whatever abilities the rules name.
pub const NOT_SIMULATED: &str = " (not simulated)";
const MOST: usize = 40;

#[derive(Debug, Default)]
pub struct Abilities {
    pub special: Vec<String>,
    pub kinds: Vec<String>,
    pub spells: Vec<String>,
    pub missile: Option<String>,
    /// One that is played comes with a hit, so a blow of no damage still matters.
    pub rides_on_a_hit: bool,
    /// One that is played can harm a foe.
    pub is_harmful: bool,
    /// One that is not played is named, and may be all that its attack does.
    pub names_one_not_played: bool,
}

pub struct AbilityList<'a> {
    pub found: Abilities,
    pub unplayed: Vec<String>,
    pub readings: &'a mut Readings,
}

impl AbilityList<'_> {
    pub fn add_kind(&mut self, kind: &str) {
        if !self.found.kinds.iter().any(|known| known == kind) {
            self.found.kinds.push(kind.into());
        }
    }

    pub fn play(&mut self, source: &Passage, forms: &[String]) {
        let new: Vec<&String> = forms.iter().filter(|form| !self.already_has(form)).collect();
        let is_as_printed =
            matches!(new.as_slice(), [only] if only.eq_ignore_ascii_case(source.text.trim_end_matches('%')));
        if !new.is_empty() && !is_as_printed && self.found.special.len() < MOST {
            let spelled: Vec<String> = new.iter().map(|form| format!("`{form}`")).collect();
            self.readings
                .note(Choice::SpecialPlayed, format!("{} is played as {}", quote(&source.text), spelled.join(", ")));
        }
        new.into_iter().for_each(|form| self.add(form.clone()));
    }

    /// Whether it has this ability, or one that leaves it nothing to do.
    fn already_has(&self, form: &str) -> bool {
        let covers = |known: &String| {
            known == form
                || form.contains("magic to hit") && known.contains("magic to hit")
                || form.strip_prefix("resists ").is_some_and(|what| known.strip_prefix("immune to ") == Some(what))
        };
        self.found.special.iter().any(covers)
    }

    pub fn keep(&mut self, text: String) {
        let is_new = !self.unplayed.iter().any(|kept| kept.eq_ignore_ascii_case(&text));
        if is_new && self.found.special.len() < MOST {
            self.unplayed.push(text.clone());
        }
        if is_new {
            self.add(format!("{text}{NOT_SIMULATED}"));
        }
    }

    pub fn add(&mut self, special: String) {
        if self.found.special.len() == MOST {
            self.readings.note(Choice::LeftOut, format!("only the first {MOST} special abilities are kept"));
        } else if !self.found.special.contains(&special) {
            self.found.special.push(special);
        }
    }
}
