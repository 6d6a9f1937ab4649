//! Records whose keys are a stat block's labels, as in a JSON list or Obsidian's Fantasy Statblocks.

use super::fields::{self, add, attack};
use super::tree::{Content, Tree};
use crate::import::entry::{Entry, Role};
use crate::import::field::Field;
use crate::import::layout::columns::full_name;
use crate::import::remarks::{Cause, Choice, Problem, quote};
use crate::import::value::{VOCABULARY, Words, gives_damage};

/// Keys whose records hold more of the same creature's values. The last is YAML's, for values taken from another.
const GROUPS: [&str; 10] =
    ["stats", "statistics", "statblock", "attributes", "combat", "abilities", "scores", "data", "system", "<<"];
const VARIANTS: [&str; 5] = ["variants", "variations", "subtypes", "types", "sizes"];
/// Keys that are read of one record.
const MOST_KEYS: usize = 200;

/// The entries for a record that is a creature or a character, with those for its variants.
/// `key` is what it is kept under.
pub fn entries(key: &str, record: &Tree) -> Vec<Entry> {
    let own = entry(key, record);
    let variants = VARIANTS.iter().flat_map(|key| record.get(key)).flat_map(keyed_children);
    let mut found: Vec<Entry> = variants
        .map(|(key, record)| variant(key, record))
        .filter(|variant| core_fields(variant) > 0)
        .take(MOST_KEYS)
        .collect();
    for variant in &mut found {
        variant.name = full_name(&own.name, &variant.name);
        variant.inherit(&own.parts);
    }
    let is_named = record.has("name") && record.children().count() > 2;
    let least = if !found.is_empty() {
        3
    } else if is_named {
        1
    } else {
        2
    };
    if own.role != Role::Creature || own.not_read.is_some() && is_named || core_fields(&own) >= least {
        found.insert(0, own);
    }
    found
}

/// A variant with no other name is called by its type, such as Giant, which is then not its kind.
fn variant(key: &str, record: &Tree) -> Entry {
    let mut variant = entry(key, record);
    if let Some(name) = record.text("type variant subtype").filter(|_| variant.name.is_empty()) {
        variant.name = fields::entry_for(record, name).name;
        variant.parts.retain(|part| part.field != Field::Kind || part.text != name);
    }
    variant
}

pub fn keyed_children(tree: &Tree) -> impl Iterator<Item = (&str, &Tree)> {
    let keys = tree.entries().iter().map(|(key, _)| key.as_str()).chain(std::iter::repeat(""));
    keys.zip(tree.children())
}

fn core_fields(entry: &Entry) -> usize {
    entry.parts.iter().filter(|part| part.field.is_core()).count() + entry.problems.len()
}

fn entry(key: &str, record: &Tree) -> Entry {
    let mut entry = fields::entry_for(record, record.text("name monster creature title").unwrap_or(key));
    let groups = GROUPS.iter().flat_map(|group| record.get(group)).flat_map(Tree::entries);
    let mut values: Vec<&(String, Tree)> = record.entries().iter().chain(groups).take(MOST_KEYS).collect();
    // Beside a plainer key, `armour` is what is worn and `speed` is the weapon's.
    values.sort_by_key(|(key, _)| ["armor", "armour", "speed"].contains(&key.to_lowercase().as_str()));
    for (key, value) in values {
        let is_group = GROUPS.contains(&key.to_lowercase().as_str()) && !value.entries().is_empty();
        let may_be_an_id = key.len() < 2 || ["no", "num", "number"].contains(&key.to_lowercase().as_str());
        match Field::headed(key).filter(|_| !may_be_an_id) {
            Some(Field::Room) => entry.room = value.as_text().map(String::from),
            Some(field) if field.is_special() && !is_group => add_abilities(&mut entry, field, key, value),
            Some(field) if !is_group && (!entry.has(field) || field == Field::Description) => {
                add_value(&mut entry, field, key, value)
            }
            _ => {}
        }
    }
    fields::copy(&mut entry, record, &[(Field::Kind, "type", "category")]);
    if let Some(rate) = record.text("fly_speed flySpeed").filter(|rate| *rate != "0")
        && let Some(movement) = entry.parts.iter_mut().find(|part| part.field == Field::Move)
    {
        movement.text += &format!(", fly {rate}");
    }
    join_listed_attacks(&mut entry, record);
    if ["cr", "challenge_rating", "challengeRating"].iter().any(|key| record.text(key).is_some())
        && !entry.has(Field::Thac0)
        && !entry.has(Field::Morale)
    {
        return fields::not_read(entry, "a stat block for third edition or later, by its challenge rating");
    }
    let fights_as_printed = [Field::HitDice, Field::Damage, Field::Attacks].into_iter().any(|field| entry.has(field));
    if entry.has(Field::Class)
        && entry.has(Field::Level)
        && (entry.has(Field::STRENGTH) || entry.has(Field::HitPoints))
        && !fights_as_printed
    {
        entry.role = if record.is("follower", "true") { Role::Follower } else { Role::PlayerCharacter };
        entry.problems.clear();
        let gear = [
            (Field::Weapon, "weapon", "weapon"),
            (Field::Missile, "missile", "missile"),
            (Field::ArmourWorn, "armour", "armour armor"),
            (Field::Shield, "shield", "shield"),
        ];
        fields::copy(&mut entry, record, &gear);
        record
            .children_of("items")
            .filter_map(|item| item.as_text().or(item.text("name")))
            .for_each(|item| add(&mut entry, Field::Item, "items", item));
    } else if !entry.has(Field::Damage) && !entry.has(Field::Attacks) {
        add_actions(&mut entry, record);
    }
    entry
}

/// A list of attacks that each give their dice needs no list of damage. It does not say which are made together.
fn join_listed_attacks(entry: &mut Entry, record: &Tree) {
    let listed: Vec<&str> = record.children_of("attacks").take(MOST_KEYS).filter_map(Tree::as_text).collect();
    let has_dice = |attack: &&str| attack.split_once('(').is_some_and(|(_, inside)| gives_damage(inside));
    if !record.get("attacks").is_some_and(|attacks| attacks.entries().is_empty()) || !listed.iter().any(has_dice) {
        return;
    }
    let (missiles, blows): (Vec<&str>, Vec<&str>) =
        listed.iter().partition(|attack| VOCABULARY.missiles.fits(&Words::in_text(attack)));
    if blows.len() > 1 {
        entry.readings.note(Choice::AttackCount, "the attacks in its list are read as all made in each round");
    }
    // The +2 of `Weapon (+2)` is to hit, so the list of damage is needed.
    if blows.iter().any(|blow| Words::in_text(blow).has("weapon")) && entry.has(Field::Damage) {
        return;
    }
    let choices: Vec<String> = [blows.join(", ")].into_iter().chain(missiles.into_iter().map(String::from)).collect();
    entry.parts.retain(|part| !matches!(part.field, Field::Attacks | Field::Damage));
    add(entry, Field::Attacks, "attacks", choices.join(" or ").trim_start_matches(" or "));
}

/// A list of abilities may hold words, or traits with a name and a text.
fn add_abilities(entry: &mut Entry, field: Field, key: &str, value: &Tree) {
    if let Some(text) = value.as_text() {
        return add(entry, field, key, text);
    }
    let one = value.has("name").then_some(("", value));
    for (name, item) in keyed_children(value).filter(|_| one.is_none()).chain(one).take(MOST_KEYS) {
        match (item.text("name"), item.as_text(), item.entries()) {
            (Some(name), ..) => {
                add(entry, Field::Trait, name, item.text("desc description text effect").unwrap_or_default())
            }
            (_, Some(text), _)
                if name.is_empty() || value.entries().iter().filter(|(key, _)| key == name).count() > 1 =>
            {
                add(entry, field, key, text)
            }
            (_, Some("false"), _) => {}
            (_, Some(text), _) => add(entry, Field::Trait, name, text),
            (_, _, [(own, text)]) if name.is_empty() => add(entry, Field::Trait, own, &sentences(text)),
            _ if !name.is_empty() => add(entry, Field::Trait, name, &sentences(item)),
            _ => {}
        }
    }
}

/// All the text in a trait that is kept as a record of its details.
fn sentences(details: &Tree) -> String {
    details.as_text().map_or_else(|| details.children().map(sentences).collect::<Vec<_>>().join("\n\n"), String::from)
}

fn add_value(entry: &mut Entry, field: Field, key: &str, value: &Tree) {
    let is_empty = value.children().next().is_none() && value.as_text().is_none();
    match value_text(field, value) {
        Some(text) if text == "0" && field == Field::HitPoints => {}
        Some(text) => add(entry, field, key, &text),
        None if is_empty || matches!(field, Field::Other(_) | Field::Appearing | Field::Save) => {}
        None if field.is_core() => {
            entry.problems.push(Problem::new(
                Cause::NotAValue,
                format!("{} holds a list or a record of a shape that is not read", quote(key)),
            ));
        }
        None => entry.readings.note(Choice::LeftOut, format!("{} holds a list or a record; left out", quote(key))),
    }
}

/// A value as a book would print it.
fn value_text(field: Field, value: &Tree) -> Option<String> {
    if let Some(text) = value.as_text() {
        return Some(text.into());
    }
    let separator = match field {
        Field::Damage => "/",
        Field::Description => "\n\n",
        _ => ", ",
    };
    let each = |text: &dyn Fn(&Tree) -> Option<String>| {
        let texts: Vec<String> = value.children().take(MOST_KEYS).map(text).collect::<Option<_>>()?;
        (!texts.is_empty()).then(|| texts.join(separator))
    };
    let item = |item: &Tree| match field {
        _ if let Some(text) = item.as_text() => Some(text.into()),
        Field::Attacks | Field::Damage => listed_attack(item),
        Field::Spells => item.text("name").map(String::from).or_else(|| value_text(field, item)),
        _ => None,
    };
    match (&value.content, field) {
        (Content::List(_), _) | (_, Field::Spells) => each(&item),
        _ if let Some(text) = value.text("raw text") => Some(text.into()),
        (_, Field::Attacks | Field::Damage) => listed_attack(value).or_else(|| each(&listed_attack)),
        (_, Field::HitDice) => Some(fields::hit_dice(
            value.text("count number dice")?,
            value.text("die sides size"),
            value.number("modifier mod bonus"),
        )),
        (_, Field::ArmourClass) => value.text("descending base").map(String::from),
        (_, Field::HitPoints) => value.text("max average").map(String::from),
        (_, Field::Move) => {
            let flying =
                value.text("fly flying flight").filter(|rate| *rate != "0").map(|rate| format!(", fly {rate}"));
            Some(value.text("base walk land ground normal dungeon")?.to_string() + &flying.unwrap_or_default())
        }
        _ => None,
    }
}

fn listed_attack(one: &Tree) -> Option<String> {
    let damage = one.text("damage dmg dice")?;
    let effect = one.text("effect special").map_or(String::new(), |effect| format!(" + {effect}"));
    Some(attack(
        one.number("count number times").unwrap_or(1),
        one.text("name type").unwrap_or_default(),
        &format!("{damage}{effect}"),
    ))
}

/// Fantasy Statblocks lists each attack as an action, with its dice somewhere in a sentence.
fn add_actions(entry: &mut Entry, record: &Tree) {
    let action = |action: &Tree| {
        let words = action.text("damage_dice desc")?.replace(" + ", "+").replace(" - ", "-");
        let is_damage = |word: &&str| {
            word.split_once('d')
                .is_some_and(|(count, sides)| count.parse::<u8>().is_ok() && sides.starts_with(char::is_numeric))
                && !word.starts_with("1d20")
        };
        Some(attack(1, action.text("name")?, words.split([' ', '(', ')', ',', '.']).find(is_damage)?))
    };
    let attacks: Vec<String> = record.children_of("actions").take(MOST_KEYS).filter_map(action).collect();
    if !attacks.is_empty() {
        entry.readings.note(Choice::AttackCount, "each action that has dice is read as one attack a round");
        add(entry, Field::Attacks, "actions", &attacks.join(", "));
    }
}
