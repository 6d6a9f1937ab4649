//! From an entry's labelled text to a creature.

use super::abilities::{self, Abilities, Known};
use super::block::{HitDice, Skipped, StatBlock};
use super::conventions::Conventions;
use super::entry::{Entry, Part};
use super::field::Field;
use super::reader::Reader;
use super::remarks::{Choice, Problem};
use super::roll::Roll;
use super::value::{self, Armour, Classes, Dice, Points, Routine};

pub fn creature(entry: &Entry, conventions: &Conventions) -> Result<StatBlock, Skipped> {
    let mut reader = Reader::new(entry);
    let block = reader.stat_block(conventions);
    reader.finish(block)
}

impl Reader<'_> {
    fn stat_block(&mut self, conventions: &Conventions) -> Option<StatBlock> {
        // All are read before any is given up on, so that every problem is named at once.
        let classes = self.classes();
        let armour = self.armour(conventions);
        let body = self.body(&classes);
        let mut routine = self.routine(&classes);
        let pivot = armour.map_or(20, |armour| armour.pivot);
        let printed_thac0 = self.thac0(pivot);
        let dice = body.as_ref().map(|(dice, _)| dice);
        let mut abilities = self.abilities(armour, dice, routine.as_mut());
        let (armour, (dice, mut hp_listed), routine) = (armour?, body?, routine?);
        let thac0 = self.with_bonuses(printed_thac0, armour, &dice, &routine);
        let count = self.count(&mut hp_listed);
        let movement = self.read(Field::Move, |text, _| value::printed_move(text)).flatten();
        let movement = movement.map(|rate| rate.scaled(conventions.feet_a_round, &mut self.readings));
        let is_listed = abilities.special.iter().any(|special| special.starts_with("flight"));
        abilities.special.extend(
            movement.and_then(|(_, flying)| flying).filter(|_| !is_listed).map(|rate| format!("flight {rate}")),
        );
        let morale = self.read(Field::Morale, |text, _| value::printed_morale(text)).flatten();
        let on_dice = morale.map(|morale| morale.read(conventions.morale, &mut self.readings));
        let (class, level) = self.played_class(classes).unzip();
        Some(StatBlock {
            name: self.name(),
            line: self.entry.line,
            room: self.entry.room.clone(),
            count,
            ac: armour.class,
            hd: dice.hd,
            hd_max: dice.most,
            hp: dice.roll?,
            hp_listed,
            thac0,
            thac0_derived: false,
            attacks: routine.attacks,
            attacks_alt: routine.others,
            rate: routine.rate,
            poisoned: routine.poisoned,
            missile: routine.missile.map(|roll| roll.to_string()).or(abilities.missile),
            size: self.read(Field::Size, value::size).flatten(),
            movement: movement.map(|(rate, _)| rate),
            morale: morale.map(|morale| morale.rating),
            morale_2d6: on_dice.and_then(|(on_2d6, _)| on_2d6),
            morale_2d10: on_dice.map(|(_, on_2d10)| on_2d10),
            xp: self.read(Field::Xp, value::experience).flatten(),
            save_level: self.printed(Field::Save).and_then(|save| value::save_level(&save)).filter(|_| class.is_none()),
            class,
            level,
            kind: abilities.kinds,
            spells: abilities.spells,
            special: abilities.special,
            readings: std::mem::take(&mut self.readings.0),
        })
    }

    /// Reads the abilities, which settle what becomes of attacks that deal no damage.
    fn abilities(&mut self, armour: Option<Armour>, dice: Option<&Dice>, routine: Option<&mut Routine>) -> Abilities {
        let mut riders = routine.as_ref().map_or(Vec::new(), |routine| routine.riders.clone());
        let ascending = armour.is_some_and(|armour| armour.converted);
        riders.extend(self.printed(Field::ArmourClass).and_then(|printed| value::weapon_mark(&printed, ascending)));
        let is_mindless = self
            .entry
            .part(Field::INTELLIGENCE)
            .is_some_and(|part| value::mentions(&value::tokens(&part.text), &["non"]));
        riders.extend(is_mindless.then(|| "non-intelligent".into()));
        let known = Known {
            riders: &riders,
            hit_dice: if let Some(HitDice::Whole { dice, .. }) = dice.and_then(|dice| dice.hd) { dice } else { 1 },
            hp: dice.and_then(|dice| dice.roll.as_ref()).map_or(1, |roll| (roll.lowest() + roll.highest()) / 2).max(1),
        };
        let abilities = abilities::read(self.entry, &known, &mut self.readings);
        match routine {
            Some(routine) if routine.harmless > 0 && abilities.rides_on_a_hit => {
                self.problems.extend(routine.play_harmless(&mut self.readings).err());
            }
            Some(routine) if routine.is_vague && !abilities.is_harmful => {
                let part = self.entry.part(Field::Damage).or(self.entry.part(Field::Attacks));
                // `Special` points to an ability, but `see below` may point to dice.
                let is_an_ability = |part: &Part| value::mentions(&value::tokens(&part.text), &["special"]);
                if abilities.names_one_not_played && part.is_some_and(is_an_ability) {
                    let message = "its attack is only an ability that is not simulated, so it harms nobody";
                    self.readings.note(Choice::NoAttack, message);
                } else {
                    let problem = Problem::expected("damage such as 1d6, 2-8 or by weapon");
                    self.problems.extend(part.map(|part| problem.about(&part.label, &part.text)));
                }
            }
            Some(routine) if routine.attacks.is_empty() => {
                self.readings.note(Choice::NoAttack, "it has no attack that deals damage");
            }
            _ => {}
        }
        abilities
    }

    /// The class and level that it saves, casts and turns as.
    fn played_class(&mut self, classes: Classes) -> Option<(String, i64)> {
        let level = classes.levels.first().copied().filter(|level| *level > 0)?;
        let class = classes.names.first()?.clone();
        let others = if classes.names.len() > 1 { ", the first of its classes" } else { "" };
        let message = format!("it is played as a level {level} {class}{others}, with the figures that are printed");
        self.readings.note(Choice::ClassLevel, message);
        Some((class, level))
    }

    fn name(&mut self) -> String {
        if !self.entry.name.is_empty() {
            return self.entry.name.clone();
        }
        self.readings.note(Choice::Name, "no name is printed, so it is called Monster");
        "Monster".into()
    }

    fn armour(&mut self, conventions: &Conventions) -> Option<Armour> {
        if self.entry.has(Field::ArmourClass) {
            self.read(Field::ArmourClass, |text, notes| {
                Ok(value::printed_armour(text, notes)?.read(conventions.armour, notes))
            })
        } else if self.entry.has(Field::AscendingAc) {
            self.read(Field::AscendingAc, |text, notes| value::ascending_armour(text, conventions.armour, notes))
        } else {
            self.missing("AC")
        }
    }

    /// The Hit Dice, with a roll for hit points, and any hit points that are listed.
    fn body(&mut self, classes: &Classes) -> Option<(Dice, Vec<i64>)> {
        let problems = self.problems.len();
        let in_words = self
            .printed(Field::HitDice)
            .filter(|dice| !value::has_numbers(&dice.tokens) && !value::is_nil(&dice.tokens));
        let dice = match in_words.filter(|_| self.entry.has(Field::HitPoints)) {
            Some(words) => {
                self.readings.note(Choice::LeftOut, format!("HD {words} is not a number; left out"));
                None
            }
            None => self.read(Field::HitDice, value::hit_dice).flatten(),
        };
        let points = self.read(Field::HitPoints, |printed, notes| value::hit_points(&printed.tokens, notes)).flatten();
        if self.problems.len() > problems {
            return None;
        }
        let mut dice = dice.unwrap_or_default();
        let mut listed = std::mem::take(&mut dice.listed);
        match points {
            Some(Points::Listed(points)) => listed = points,
            Some(Points::Rolled(roll)) => (dice.roll, listed) = (Some(roll), Vec::new()),
            None => {}
        }
        let Some(roll) = dice.roll.take().or(listed.first().copied().map(Roll::flat)) else {
            return self.missing("HD");
        };
        dice.hd = dice.hd.or_else(|| self.unprinted_hit_dice(&roll, classes));
        Some((Dice { roll: Some(roll), ..dice }, listed))
    }

    fn unprinted_hit_dice(&mut self, hp: &Roll, classes: &Classes) -> Option<HitDice> {
        if let Some(&dice) = classes.levels.first() {
            if classes.names.is_empty() {
                self.readings.note(Choice::ClassLevel, format!("level {dice} is played as {dice} Hit Dice"));
            }
            return Some(if dice == 0 { HitDice::UnderOne } else { HitDice::Whole { dice, bonus: 0 } });
        }
        if hp.highest() < 8 {
            return Some(HitDice::UnderOne);
        }
        self.readings.note(Choice::HdUnknown, "hit points are printed, but no Hit Dice");
        None
    }

    fn thac0(&mut self, pivot: i64) -> Option<i64> {
        let printed = self.read(Field::Thac0, |text, notes| value::thac0(text, pivot, notes)).flatten();
        printed.or_else(|| self.read(Field::AttackBonus, |text, notes| value::attack_bonus(text, pivot, notes))?)
    }

    /// The THAC0, with any bonus that is printed beside the attacks or the Hit Dice.
    fn with_bonuses(&mut self, thac0: Option<i64>, armour: Armour, dice: &Dice, routine: &Routine) -> Option<i64> {
        let thac0 = match routine.bonus.or(dice.attack_bonus) {
            Some(bonus) if thac0.is_none() && armour.converted => {
                let thac0 = armour.pivot - bonus;
                self.readings.note(Choice::Ascending, format!("attack bonus {bonus:+} is read as THAC0 {thac0}"));
                Some(thac0)
            }
            Some(bonus) if thac0 != Some(armour.pivot - bonus) => {
                self.readings
                    .note(Choice::ToHitBonus, format!("the {bonus:+} beside its attack or Hit Dice is not used"));
                thac0
            }
            _ => thac0,
        };
        routine.to_hit.map_or(thac0, |bonus| self.with_bonus(thac0, bonus))
    }

    /// A bonus printed with the attacks. An attack bonus printed on its own already holds it.
    fn with_bonus(&mut self, thac0: Option<i64>, bonus: i64) -> Option<i64> {
        let descending = self.entry.part(Field::Thac0).is_some_and(|part| !part.text.starts_with('+'));
        let Some(printed) = thac0.filter(|_| descending) else {
            let message = format!("{bonus:+} to hit is not used, as no THAC0 is printed; give one that includes it");
            self.readings.note(Choice::ToHitBonus, message);
            return thac0;
        };
        let message = format!("with {bonus:+} to hit, THAC0 {printed} is played as {}", printed - bonus);
        self.readings.note(Choice::ToHitBonus, message);
        Some(printed - bonus)
    }

    /// How many there are. One hit point total is for each of them.
    fn count(&mut self, listed: &mut Vec<i64>) -> Option<usize> {
        let count = self.read(Field::Count, value::count);
        let exact = |part: &&Part| part.text.parse().is_ok_and(|number: usize| number != count.unwrap_or(1));
        let counts = |part: &&Part| part.field == Field::Count || part.field == Field::Appearing && count.is_none();
        for part in self.entry.parts.iter().filter(counts).skip(self.entry.has(Field::Count).into()).filter(exact) {
            self.readings.note(Choice::Count, format!("{} {} is not used as the count", part.label, part.text));
        }
        match (count, listed.as_slice()) {
            (Some(count), [each]) => *listed = vec![*each; count],
            (_, [] | [_]) => {}
            (_, all) => {
                if let Some(count) = count.filter(|count| *count != all.len()) {
                    let message = format!("{count} are named but {} have hit points; those are used", all.len());
                    self.readings.note(Choice::Count, message);
                }
                return Some(all.len());
            }
        }
        count
    }
}
