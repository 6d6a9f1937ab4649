//! The lines that open a log, one for each creature.

use super::state::Fight;
use crate::creature::{Arm, Sheet, Situation};
use crate::formula::{Term, Word};
use crate::input::Result;
use crate::rules::{Ruleset, Scene};

impl Fight<'_> {
    pub(super) fn introduce(&self, who: usize) -> String {
        let (fighter, rules) = (&self.field.fighters[who], self.battle.rules);
        let (sheet, rank) = (&fighter.kind.sheet, if self.is_in_line(who) { "" } else { ", behind the line" });
        let mut parts = vec![self.battle.cache.or_fault(rolled_race(rules, sheet), String::new)];
        parts.push(format!("{} hp", fighter.hp));
        parts.extend(self.battle.cache.or_fault(gear(rules, sheet, fighter.hp), Vec::new));
        parts.extend(sheet.kit.iter().flat_map(|kit| &kit.items).map(ToString::to_string));
        parts.extend(sheet.spellbook.listed(rules));
        parts.retain(|part| !part.is_empty());
        format!("{} ({}{rank}): {}", self.battle.entrants[who].name, fighter.side.name(), parts.join(", "))
    }
}

/// The race of a rolled character, which explains much of its kit. It is empty for the game's usual race.
fn rolled_race(rules: &Ruleset, sheet: &Sheet) -> Result<String> {
    let race = Scene::new(rules, &sheet.subject, &sheet.subject, &[]).cell(rules.ids.race)?;
    let usual = rules.catalogue(rules.ids.race).names().next();
    let race = race.words().first().filter(|&race| sheet.models.is_some() && Some(race) != usual);
    Ok(race.map(Word::to_string).unwrap_or_default())
}

/// Its armour class against a blow from the front, then what it wears and wields, with their pluses.
fn gear(rules: &Ruleset, sheet: &Sheet, hp: i32) -> Result<Vec<String>> {
    let (ids, situation) = (&rules.ids, Situation { hp: [hp; 2], ..Situation::default() });
    let (known, blow) = (|role, fact| situation.fact(role, fact), Arm::printed(rules, Term::ZERO, false, 1));
    let mut scene = Scene::new(rules, &sheet.subject, &sheet.subject, &blow.given).knowing(&known);
    // A bonus that depends on the attack roll is no part of the usual figure.
    let ac = scene.number(ids.ac)? - scene.number(ids.defence_bonus).unwrap_or(0.0);
    let mut with_plus = |names: Vec<&str>, joint, cell| -> Result<String> {
        let plus = scene.number(cell)?;
        Ok(names.join(joint) + &if plus == 0.0 || names.is_empty() { String::new() } else { format!(" {plus:+}") })
    };
    let kit = sheet.kit.as_ref();
    let worn = [(kit.map(|kit| &kit.armour), ids.suit_plus), (kit.map(|kit| &kit.shield), ids.shield_plus)];
    let mut protection = Vec::new();
    for (name, plus) in worn {
        let name = name.and_then(Option::as_ref).filter(|name| name.folded() != "none");
        protection.extend(name.map(|name| with_plus(vec![name.text()], "", plus)).transpose()?);
    }
    let [melee, missile] = [&sheet.arms.melee[..], sheet.arms.missile.as_slice()]
        .map(|arms| arms.iter().map(|arm| arm.name.as_str()).collect());
    Ok(vec![
        format!("AC {}", Term::Number(ac)),
        protection.join(" and "),
        with_plus(melee, "/", ids.weapon_plus)?,
        with_plus(missile, "", ids.weapon_plus)?,
    ])
}
