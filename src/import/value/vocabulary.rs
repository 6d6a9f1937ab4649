//! The words that stat blocks use, as `vocabulary.toml` lists them.

use super::pattern::{Pattern, Words};
use serde::{Deserialize, Deserializer};
use std::sync::LazyLock;

pub static VOCABULARY: LazyLock<Vocabulary> =
    LazyLock::new(|| toml::from_str(include_str!("vocabulary.toml")).expect("the vocabulary is sound"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Vocabulary {
    pub powers: Pattern,
    pub follow_ups: Pattern,
    pub missiles: Pattern,
    pub not_hit_points: Pattern,
    pub vague: Pattern,
    pub unarmoured: Pattern,
    pub blades: Pattern,
    pub protection: Pattern,
    pub ends_a_list: Pattern,
    pub others: Pattern,
    pub exceptional: Pattern,
    pub effects: Pattern,
    pub lore: Pattern,
    pub roles: Pattern,
    pub parts: Pattern,
    pub magic_items: Pattern,
    pub shields: Pattern,
    pub classes: Names,
    pub kinds: Names,
    pub undead: Undead,
    pub immunities: Names,
    pub resistances: Names,
    pub spells: Spells,
    #[serde(rename = "ability")]
    pub abilities: Vec<Ability>,
}

impl Vocabulary {
    /// The first ability that some words name, with its place in the list.
    pub fn ability(&self, words: &Words) -> Option<(usize, &Ability)> {
        self.abilities.iter().enumerate().find(|(_, ability)| ability.named.fits(words))
    }

    /// The blows that carry what these words name, if it comes with a hit.
    pub fn carrier(&self, words: &Words) -> Option<Carrier> {
        self.ability(words)?.1.on
    }
}

/// The simulator's names for some things, each with the pattern for the ways in which it is printed.
pub struct Names(Vec<(String, Pattern)>);

impl Names {
    pub fn found_in<'a>(&'a self, words: &Words) -> Vec<&'a str> {
        self.0.iter().filter(|(_, pattern)| pattern.fits(words)).map(|(name, _)| name.as_str()).collect()
    }

    pub fn first_in(&self, words: &Words) -> Option<&str> {
        self.0.iter().find(|(_, pattern)| pattern.fits(words)).map(|(name, _)| name.as_str())
    }
}

impl<'de> Deserialize<'de> for Names {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let entry = |(name, pattern): (String, toml::Value)| Ok((name, pattern.try_into()?));
        let names: Result<_, toml::de::Error> =
            toml::Table::deserialize(deserializer)?.into_iter().map(entry).collect();
        names.map(Self).map_err(serde::de::Error::custom)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Undead {
    pub kinds: Vec<String>,
    pub named: Pattern,
    pub described: Vec<Pattern>,
    pub opening: Pattern,
    pub denied: Pattern,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spells {
    pub cast: Pattern,
    pub heading: Pattern,
    pub not_cast: Pattern,
    pub known: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ability {
    pub named: Pattern,
    #[serde(default)]
    pub described: Vec<Pattern>,
    pub about: Option<Pattern>,
    pub plays: Vec<Form>,
    #[serde(default)]
    pub also: Vec<Form>,
    pub on: Option<Carrier>,
    #[serde(default)]
    pub side: Side,
    /// Its form is the damage of a missile, not a special ability.
    #[serde(default)]
    pub missile: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Form {
    pub when: Option<Pattern>,
    /// It holds only if nothing is said of the ability but its name.
    #[serde(default)]
    pub bare: bool,
    /// As a bestiary spells it, with an amount to find named in braces.
    pub is: String,
}

/// The blows on which the simulator plays an ability that comes with a hit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
pub enum Carrier {
    #[serde(rename = "each hit")]
    EachHit,
    #[serde(rename = "last attack")]
    LastAttack,
}

/// Whether an ability is listed among the attacks or the defences. A gaze may be among either.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    #[default]
    Attack,
    Defence,
    Either,
}
