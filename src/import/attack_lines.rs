//! An entry's routine, from its attacks line, its damage line, or both.

use super::field::Field;
use super::reader::Reader;
use super::remarks::Choice;
use super::value::{self, Classes, Printed, Routine};

impl Reader<'_> {
    pub fn routine(&mut self, classes: &Classes) -> Option<Routine> {
        let attacks = self.entry.part(Field::Attacks).filter(|part| value::gives_damage(&part.text));
        // Where both lines have dice, the attacks line is the fuller.
        let names_its_dice = attacks.is_some_and(|part| part.text.contains('*') && part.text.contains('('));
        let is_blank = self.printed(Field::Damage).is_some_and(|damage| value::is_nil(&damage.tokens))
            && attacks.is_some_and(|part| part.text.contains('('));
        if self.entry.has(Field::Damage) && !names_its_dice && !is_blank {
            self.routine_from_both_lines()
        } else if attacks.is_some() || classes.names.is_empty() && self.has_only_a_special_attack() {
            self.read(Field::Attacks, value::attacks_with_damage)
        } else if classes.names.is_empty() {
            self.missing("Damage")
        } else {
            let count = self.read(Field::Attacks, value::attack_count).unwrap_or_default();
            value::routine(&Printed::new("by weapon", Field::Damage).ok()?, &count, &mut self.readings).ok()
        }
    }

    fn has_only_a_special_attack(&self) -> bool {
        self.entry.part(Field::Attacks).is_some_and(|part| part.text.eq_ignore_ascii_case("special"))
    }

    fn routine_from_both_lines(&mut self) -> Option<Routine> {
        let (attacks, damage) = (self.printed(Field::Attacks), self.printed(Field::Damage));
        let paired = attacks
            .as_ref()
            .zip(damage)
            .and_then(|(attacks, damage)| value::pair_by_name(&attacks.tokens, &damage.tokens));
        if let Some(paired) = paired {
            paired.readings.0.into_iter().for_each(|reading| self.readings.note(reading.code, reading.message));
            let mut routine = self.read(Field::Damage, |text, notes| {
                value::routine(&text.with(paired.tokens), &Default::default(), notes)
            })?;
            routine.is_vague &= paired.riders.is_empty();
            routine.riders.extend(paired.riders);
            return Some(routine);
        }
        // Slashes part sizes, not attacks, where the Hit Dice have as many and the count does not explain them.
        let sizes = self.printed(Field::HitDice).map_or(1, |dice| value::sizes(&dice));
        let first = |printed: &Printed| value::first_size(&printed.tokens, sizes);
        let is_sized = |printed: &Printed| first(printed).is_some() && (sizes > 2 || printed.text.contains(" / "));
        let count = self.read(Field::Attacks, |text, notes| match first(text).filter(|_| is_sized(text)) {
            Some(first) => value::attack_count(&text.with(first), notes),
            None => value::attack_count(text, notes),
        });
        let count = count.unwrap_or_default();
        let by_size = attacks.is_some_and(|attacks| is_sized(&attacks))
            || count.total() != sizes as i64 && count.groups.len() != sizes;
        self.read(Field::Damage, |text, notes| match first(text).filter(|_| by_size) {
            Some(first) => {
                notes.note(Choice::SeveralValues, format!("damage {text} is for {sizes} sizes; the first is used"));
                value::routine(&text.with(first), &count, notes)
            }
            None => value::routine(text, &count, notes),
        })
    }
}
