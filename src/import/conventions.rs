//! What is settled once for a whole file: the morale scale, the direction of AC, and the unit of movement.

use super::entry::Entry;
use super::field::Field;
use super::remarks::{Read, Readings};
use super::value::{self, ArmourScale, Printed, PrintedArmour, PrintedMorale, PrintedMove, Scale, Unit};

const FEWEST_IN_A_BOOK: usize = 10;

#[derive(Debug, Clone, Copy)]
pub struct Conventions {
    pub armour: ArmourScale,
    pub morale: Scale,
    pub feet_a_round: bool,
}

/// A file's conventions. A DM's notes may mix books, so blocks that are plainly Basic are settled apart.
pub struct FileConventions {
    basic: Conventions,
    others: Conventions,
}

impl FileConventions {
    pub fn settle(entries: &[Entry]) -> Self {
        let (basic, others): (Vec<Signs>, Vec<Signs>) =
            entries.iter().filter(|entry| entry.not_read.is_none()).map(Signs::of).partition(|signs| signs.is_basic);
        let armour = armour_scale(basic.iter().chain(&others).filter_map(|signs| signs.armour));
        let of_basic = Conventions {
            armour,
            morale: if basic.iter().any(Signs::shows_2d10) { Scale::TwoD10 } else { Scale::TwoD6 },
            feet_a_round: moves_in_feet_a_round(&basic),
        };
        let morale = match morale_scale(&others) {
            Scale::ProbablyTwoD10 if !basic.is_empty() => of_basic.morale,
            scale => scale,
        };
        Self {
            basic: of_basic,
            others: Conventions { armour, morale, feet_a_round: of_basic.feet_a_round && others.len() < basic.len() },
        }
    }

    pub fn of(&self, entry: &Entry) -> &Conventions {
        if Signs::of(entry).is_basic { &self.basic } else { &self.others }
    }
}

/// What one entry shows of the game that it was written for.
struct Signs {
    armour: Option<PrintedArmour>,
    morale: Option<PrintedMorale>,
    movement: Option<PrintedMove>,
    has_ascending_armour: bool,
    has_thac0: bool,
    has_size: bool,
    is_basic: bool,
}

impl Signs {
    fn of(entry: &Entry) -> Self {
        let armour =
            read(entry, Field::ArmourClass, |text| value::printed_armour(text, &mut Readings::default()).map(Some));
        let movement = read(entry, Field::Move, value::printed_move);
        let has_ascending_armour = entry.has(Field::AscendingAc)
            || matches!(armour, Some(PrintedArmour::Both { .. } | PrintedArmour::Alone(11..)));
        let is_starred = entry.part(Field::HitDice).is_some_and(|part| part.text.contains('*'));
        Self {
            armour,
            morale: read(entry, Field::Morale, value::printed_morale),
            movement,
            has_ascending_armour,
            has_thac0: entry.has(Field::Thac0),
            has_size: entry.has(Field::Size),
            // Only Basic and its heirs print a saving throw, stars on Hit Dice, two rates in feet or an ascending AC.
            is_basic: entry.is_basic
                || entry.has(Field::Save)
                || is_starred
                || has_ascending_armour
                || movement.is_some_and(|rate| rate.unit == Unit::FeetAndThird),
        }
    }

    fn shows_2d10(&self) -> bool {
        self.morale.is_some_and(PrintedMorale::shows_2d10)
    }
}

fn read<T>(entry: &Entry, field: Field, read: impl Fn(&Printed) -> Read<Option<T>>) -> Option<T> {
    read(&Printed::new(&entry.part(field)?.text, field).ok()?).ok()?
}

fn armour_scale(printed: impl Iterator<Item = PrintedArmour>) -> ArmourScale {
    let (mut high, mut low, mut pivot) = (0, 0, None);
    for armour in printed {
        match armour {
            PrintedArmour::Both { pivot: own, .. } => pivot = pivot.or(Some(own)),
            PrintedArmour::Alone(11..) => high += 1,
            PrintedArmour::Alone(..9) => low += 1,
            PrintedArmour::Alone(_) => {}
        }
    }
    // Either kind of file may have a creature that is a little easier to hit than a man with no armour.
    let ascending_from = if high > low {
        7
    } else if low > 2 * high {
        13
    } else {
        11
    };
    ArmourScale { ascending_from, pivot }
}

/// The scale of blocks that are not plainly Basic.
fn morale_scale(all: &[Signs]) -> Scale {
    let rated = || all.iter().filter(|signs| signs.morale.is_some());
    let moves_as_advanced = |signs: &Signs| {
        signs.movement.is_some_and(|rate| rate.unit == Unit::Inches || rate.unit == Unit::Unmarked && rate.rate < 30)
    };
    let is_low = |signs: &Signs| signs.morale.is_some_and(|morale| morale.may_be_on_2d6() && morale.rating <= 10);
    if rated().any(|signs| signs.shows_2d10() || signs.has_thac0 && signs.has_size) {
        Scale::TwoD10
    } else if rated().any(is_low) && !rated().any(|signs| signs.has_thac0 || moves_as_advanced(signs)) {
        Scale::TwoD6
    } else {
        Scale::ProbablyTwoD10
    }
}

fn moves_in_feet_a_round(basic: &[Signs]) -> bool {
    let rates = || basic.iter().filter_map(|signs| Some((signs.movement?, signs.has_ascending_armour)));
    // A few slow creatures show nothing, but a whole book of them does.
    let is_a_book = rates().count() >= FEWEST_IN_A_BOOK;
    let is_short = |(rate, ascending): &(PrintedMove, bool)| {
        (*ascending || is_a_book && rate.unit == Unit::Feet && rate.rate % 30 != 0)
            && (20..=80).contains(&rate.rate)
            && matches!(rate.unit, Unit::Feet | Unit::Unmarked)
            && rate.rate % 10 == 0
    };
    let is_long = |(rate, _): &(PrintedMove, bool)| rate.unit == Unit::FeetAndThird || rate.rate > 80;
    let lone_crawler = rates().all(|(rate, ascending)| ascending && rate.unit == Unit::Feet && rate.rate < 20);
    rates().filter(is_short).count() > rates().filter(is_long).count() || lone_crawler
}
