//! Actors of Foundry VTT, in its systems for Old-School Essentials, Basic Fantasy and AD&D.

use super::fields::{self, add, attack, copy, copy_unless_zero};
use super::gear::{self, Class, Thing, Use};
use super::tree::Tree;
use crate::import::entry::{Entry, Role};
use crate::import::field::{Field, SCORES};
use crate::import::layout::clean;
use crate::import::remarks::{Choice, quote};
use crate::import::value::{VOCABULARY, Words};
use crate::input::limits;

/// Foundry keeps a system's own data under `system`, and kept it under `data` before version 10.
fn system(document: &Tree) -> Option<&Tree> {
    document.get("system").or(document.get("data")).filter(|system| !system.entries().is_empty())
}

/// Whether a record is one of Foundry's actors or items.
pub fn is_document(record: &Tree) -> bool {
    record.has("name")
        && record.has("type")
        && system(record).is_some()
        && ["items", "img", "_id"].iter().any(|key| record.has(key))
}

/// An entry for an actor that can fight.
pub fn actor(actor: &Tree) -> Option<Entry> {
    let (data, sort) = (system(actor)?, actor.text("type")?);
    if !["character", "monster", "npc", "creature"].contains(&sort) {
        return None;
    }
    let mut entry = fields::entry_for(actor, actor.text("name").unwrap_or_default());
    let items: Vec<Item> = actor.children_of("items").filter_map(Item::of).collect();
    let read_monster = if data.has("thac0") && data.has("hp") {
        old_school_essentials
    } else if data.has("armorClass") && data.has("hitPoints") {
        basic_fantasy
    } else if data.has("attributes.thaco") || data.has("attributes.thac0") {
        advanced
    } else {
        let name = actor
            .text("_stats.systemId flags.exportSource.system")
            .map_or("another system".into(), |id| format!("the system {}", quote(id)));
        return Some(fields::not_read(entry, &format!("a Foundry VTT actor for {name}")));
    };
    if sort == "character" || items.iter().any(|item| item.sort == "class") && !data.has("hitdice") && !data.has("hd") {
        character(&mut entry, data, &items);
        return Some(entry);
    }
    read_monster(&mut entry, data, &items);
    for item in items.iter().filter(|item| ["ability", "feature"].contains(&item.sort)) {
        add(&mut entry, Field::Trait, item.name, item.data.text("description").unwrap_or_default());
    }
    let spells = items.iter().filter(|item| item.sort == "spell");
    gear::add_spells(&mut entry, spells.map(|spell| (spell.name, spell.castings().max(1))));
    copy(&mut entry, data, &[(Field::Description, "biography", "details.biography biography details.description")]);
    Some(entry)
}

struct Item<'a> {
    name: &'a str,
    sort: &'a str,
    data: &'a Tree,
}

impl<'a> Item<'a> {
    fn of(item: &'a Tree) -> Option<Self> {
        Some(Self { name: item.text("name")?, sort: item.text("type")?, data: system(item).unwrap_or(item) })
    }

    fn castings(&self) -> i32 {
        self.data.number("memorized prepared").unwrap_or(0)
    }

    fn is_missile(&self) -> bool {
        self.data.is("missile", "true") && !self.data.is("melee", "true")
            || self.data.is("attack.type", "ranged")
            || self.data.text("range").is_some_and(|range| range.contains('/'))
                && VOCABULARY.missiles.fits(&Words::in_text(self.name))
    }

    fn as_attack(&self) -> String {
        let damage = self.data.text("damage damage.normal").filter(|damage| *damage != "-").unwrap_or("0");
        attack(self.data.number("counter.max").unwrap_or(1), self.name, damage)
    }

    /// The system `ars` keeps a record for each level gained, in place of a level.
    fn as_class(&self) -> Class<'a> {
        let level = self.data.number("level").unwrap_or(self.data.children_of("advancement").count() as i32);
        Class { name: self.name, level, is_active: !self.data.is("active", "false") }
    }

    fn as_thing(&self) -> Option<Thing<'a>> {
        let used = match self.sort {
            "weapon" if self.is_missile() => Use::Missile,
            "weapon" => Use::Melee,
            "armor" => Use::Worn,
            "item" | "potion" | "equipment" => Use::Carried,
            _ => return None,
        };
        let is_equipped = self.data.is("equipped", "true") || self.data.is("location.state", "equipped");
        Some(Thing {
            name: self.name,
            used,
            is_equipped,
            plus: self.data.number("bonus bonusAb attack.magicBonus protection.modifier magicBonus").unwrap_or(0),
        })
    }
}

fn weapons<'a>(items: &'a [Item]) -> impl Iterator<Item = &'a Item<'a>> {
    items.iter().filter(|item| item.sort == "weapon")
}

fn add_move_in_tenths(entry: &mut Entry, tenths: Option<i64>) {
    tenths.into_iter().for_each(|tenths| add(entry, Field::Move, "movement", &format!("{}\"", (tenths + 5) / 10)));
}

fn old_school_essentials(entry: &mut Entry, data: &Tree, items: &[Item]) {
    entry.is_basic = true;
    // A world keeps up only the kind of armour class that it uses, and leaves the other at 0.
    match (data.number("ac"), data.number("aac")) {
        (Some(0) | None, Some(ascending @ 1..)) => add(entry, Field::AscendingAc, "AAC", &ascending.to_string()),
        _ => copy(entry, data, &[(Field::ArmourClass, "AC", "ac")]),
    }
    copy(entry, data, &[(Field::HitDice, "HD", "hp.hd"), (Field::Thac0, "THAC0", "thac0")]);
    copy_unless_zero(
        entry,
        data,
        &[
            (Field::HitPoints, "hp", "hp.max"),
            (Field::Morale, "morale", "details.morale"),
            (Field::Xp, "XP", "details.xp"),
        ],
    );
    add_move_in_tenths(entry, data.number("movement.base").map(i64::from));
    // Weapons of one colour are one routine, and one with no colour stands alone.
    let mut routines: Vec<(&str, Vec<String>)> = Vec::new();
    for weapon in weapons(items).take(limits::BLOWS) {
        let colour = weapon.data.text("pattern").filter(|colour| *colour != "transparent").unwrap_or_default();
        match routines.iter_mut().find(|(own, _)| own.eq_ignore_ascii_case(colour) && !colour.is_empty()) {
            Some((_, attacks)) => attacks.push(weapon.as_attack()),
            None => routines.push((colour, vec![weapon.as_attack()])),
        }
        if let Some(bonus) = weapon.data.number("bonus").filter(|bonus| *bonus != 0) {
            entry.readings.note(Choice::ToHitBonus, format!("the {bonus:+} of its {} is not used", weapon.name));
        }
        if let Some(save) = weapon.data.text("save").filter(|_| items.iter().all(|item| item.sort != "ability")) {
            add(entry, Field::SpecialAttacks, "save", &format!("save vs {save}"));
        }
    }
    let routines: Vec<String> = routines.iter().map(|(_, attacks)| attacks.join(", ")).collect();
    add(entry, Field::Attacks, "attacks", &routines.join(" or "));
    copy(entry, data, &[(Field::Attacks, "attacks", "attacks")]);
}

fn basic_fantasy(entry: &mut Entry, data: &Tree, items: &[Item]) {
    entry.is_basic = true;
    copy(entry, data, &[(Field::ArmourClass, "AC", "armorClass")]);
    if let Some(count) = data.text("hitDice.number") {
        add(
            entry,
            Field::HitDice,
            "HD",
            &fields::hit_dice(count, data.text("hitDice.size"), data.number("hitDice.mod")),
        );
    }
    copy_unless_zero(
        entry,
        data,
        &[(Field::HitPoints, "hp", "hitPoints.max"), (Field::Morale, "morale", "morale"), (Field::Xp, "XP", "xp")],
    );
    match data.number("move") {
        Some(feet) => add_move_in_tenths(entry, Some(i64::from(feet) * 3)),
        None => copy(entry, data, &[(Field::Move, "movement", "move")]),
    }
    // The system has no place for a number of attacks, so its bestiaries print the book's two lines in the biography.
    for line in clean::without_tags(data.text("biography").unwrap_or_default()).lines() {
        if let Some((label, value)) = line.split_once(':')
            && let Some(field @ (Field::Attacks | Field::Damage)) = Field::headed(label)
        {
            add(entry, field, label.trim(), value);
        }
    }
    if !entry.has(Field::Damage) {
        add_weapons_once_each(entry, items);
    }
}

/// The systems `ars` and `adnd2e`.
fn advanced(entry: &mut Entry, data: &Tree, items: &[Item]) {
    if let Some(count) = data.text("hd.count") {
        add(entry, Field::HitDice, "HD", &fields::hit_dice(count, data.text("hd.dieType"), data.number("hd.bonus")));
    }
    let listed = |one: &Tree| {
        attack(
            one.number("count").unwrap_or(1),
            one.text("name").unwrap_or_default(),
            one.text("damage").unwrap_or("0"),
        )
    };
    let (missiles, blows): (Vec<&Tree>, Vec<&Tree>) =
        data.children_of("attacks").partition(|one| one.is("type", "ranged"));
    let blows = Some(blows.into_iter().map(listed).collect::<Vec<_>>().join(", ")).filter(|blows| !blows.is_empty());
    add(
        entry,
        Field::Attacks,
        "attacks",
        &blows.into_iter().chain(missiles.into_iter().map(listed)).collect::<Vec<_>>().join(" or "),
    );
    data.children_of("attacks").for_each(|one| copy(entry, one, &[(Field::SpecialAttacks, "special", "special")]));
    let printed = [
        (Field::ArmourClass, "AC", "attributes.ac"),
        (Field::HitDice, "HD", "hitdice"),
        (Field::Thac0, "THAC0", "attributes.thaco attributes.thac0"),
        (Field::Attacks, "attacks", "numberAttacks"),
        (Field::Damage, "damage", "damage"),
        (Field::Move, "movement", "attributes.movement.text attributes.movement attributes.movement.land"),
        (Field::Size, "size", "attributes.size details.size"),
        (Field::Kind, "type", "details.type"),
        (Field::SpecialAttacks, "special attacks", "specialAttacks details.specialAttacks"),
        (Field::SpecialDefences, "special defences", "specialDefenses details.specialDefenses"),
        (Field::MagicResistance, "magic resistance", "magicresist details.magicResistance"),
    ];
    copy(entry, data, &printed);
    copy_unless_zero(
        entry,
        data,
        &[
            (Field::HitPoints, "hp", "hd.fixedHp attributes.hp.max"),
            (Field::Morale, "morale", "morale details.morale"),
            (Field::Xp, "XP", "xp details.xpValue"),
        ],
    );
    if !entry.has(Field::Damage) && !data.has("attacks") {
        add_weapons_once_each(entry, items);
    }
}

fn add_weapons_once_each(entry: &mut Entry, items: &[Item]) {
    let attacks: Vec<String> = weapons(items).map(Item::as_attack).collect();
    if entry.has(Field::Attacks) {
        let damage = |weapon: &Item| Some(format!("{} {}", weapon.data.text("damage damage.normal")?, weapon.name));
        add(entry, Field::Damage, "damage", &weapons(items).filter_map(damage).collect::<Vec<_>>().join(", "));
    } else if !attacks.is_empty() {
        entry.readings.note(Choice::AttackCount, "the export gives no number of attacks; each weapon is read as one");
        add(entry, Field::Attacks, "attacks", &attacks.join(", "));
    }
}

fn character(entry: &mut Entry, data: &Tree, items: &[Item]) {
    entry.role = if data.is("retainer.enabled", "true") { Role::Follower } else { Role::PlayerCharacter };

    let classes: Vec<Class> = items.iter().filter(|item| item.sort == "class").map(Item::as_class).collect();
    gear::add_classes(entry, &classes);
    if classes.is_empty() {
        copy(
            entry,
            data,
            &[(Field::Class, "class", "details.class class"), (Field::Level, "level", "details.level level")],
        );
    }
    items.iter().filter(|item| item.sort == "race").for_each(|race| add(entry, Field::Race, "race", race.name));
    copy(entry, data, &[(Field::Race, "race", "race details.race")]);
    copy_unless_zero(entry, data, &[(Field::HitPoints, "hp", "hp.max hitPoints.max attributes.hp.max")]);
    for (place, [name, _]) in SCORES.into_iter().enumerate() {
        let score = data.number(&format!("scores.{name} abilities.{name} abilities.{name}.score"));
        gear::add_score(entry, place, score, data.number("abilities.str.percent abilities.str.exceptional"));
    }
    gear::add_things(entry, &items.iter().filter_map(Item::as_thing).collect::<Vec<_>>());
    let slots = data.children_of("spellInfo.memorization").flat_map(Tree::children).flat_map(Tree::children);
    let spells = items.iter().filter(|item| item.sort == "spell").map(|spell| (spell.name, spell.castings()));
    gear::add_spells(entry, spells.chain(slots.filter_map(|slot| Some((slot.text("name")?, 1)))));
}
