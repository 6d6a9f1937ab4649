//! A module's rooms: how each goes, who dies there, how many foes to use, and where the party must rest.

use super::phrases;
use crate::balance::fight_figures::Compared;
use crate::balance::findings::{BookFindings, Findings, Selection};
use crate::render::{Block, Cell, Section, Table, capitalised};
use crate::study::{FightMetric, Unit};
use crate::words;

/// The most rooms that a chart shows.
pub const CHARTED: usize = 12;
/// A rest is named if at least this share of the parties that win the room need it.
const LIKELY: f64 = 0.5;
const KEY: &str = "A count such as 1.4 means one foe, and a second in four fights of ten. The party plans each room \
                   afresh under each set of rules.";

pub fn section(findings: &Findings) -> Section {
    let chart =
        findings.games[0].suite.is_module.then(|| super::more_foes::chart(&findings.documents().collect::<Vec<_>>()));
    Section::new("Room by room").with_all(blocks(findings)).with_all(chart)
}

pub fn blocks(findings: &Findings) -> Vec<Block> {
    if !findings.games[0].suite.is_module {
        return Vec::new();
    }
    findings.by_document(|book| {
        let fresh: Vec<Block> = vec![rooms(book).into(), deaths(book).into(), Block::SmallPrint(KEY.into())];
        [fresh, in_order(book)].concat()
    })
}

/// The places of the rooms, the one in which most characters die first.
fn by_danger(book: BookFindings) -> Vec<usize> {
    let danger = |at: usize| {
        [FightMetric::Deaths, FightMetric::Defeat]
            .map(|metric| book.figures().encounters[0][at].as_set.get(metric).value)
    };
    let mut rooms: Vec<usize> = (0..book.figures().encounters[0].len()).collect();
    rooms.sort_by(|&a, &b| danger(b).partial_cmp(&danger(a)).unwrap_or(std::cmp::Ordering::Equal));
    rooms
}

/// A sentence on a module's deadliest room.
pub fn deadliest(book: BookFindings) -> Option<String> {
    let suite = Some(&book.game.suite).filter(|suite| suite.is_module)?;
    let rooms = by_danger(book);
    let name = suite.encounter_names()[rooms[0]];
    let [wins, deaths] =
        [FightMetric::Win, FightMetric::AnyDeath].map(|metric| book.compared(Selection::encounter(rooms[0]), metric));
    Some(format!(
        "{} {name}, the party wins {}. Someone dies in {}.",
        if rooms.len() > 1 { "In the deadliest room," } else { "In" },
        wins.against_book(&format!("{} of fights", words::percent(wins.after.value)), &words::percent(wins.before)),
        deaths.odds_against_book()
    ))
}

fn rooms(book: BookFindings) -> Table {
    let tier = &book.game.suite.tiers[0];
    let mut table = Table::new(["Room", "Party wins", "More foes", "The module has", "Use instead"]);
    for at in by_danger(book) {
        let more = book.more_foes(Selection::encounter(at));
        let is_fractional = tier.foes[at].iter().any(|entry| entry.1.fract() > 0.0);
        let written = phrases::foes(&tier.foes[at], 1.0, |_| 2);
        let instead =
            phrases::foes(&tier.foes[at], more.estimate().value, |count| usize::from(count < 3.0 || is_fractional));
        let instead = if more.is_clear() && instead != written { instead } else { "the same".into() };
        table.row([
            capitalised(&tier.encounters[at].name).into(),
            book.compared(Selection::encounter(at), FightMetric::Win).cell(book),
            more.cell(),
            written.into(),
            instead.into(),
        ]);
    }
    table.caption("Each room met fresh, the deadliest first")
}

fn deaths(book: BookFindings) -> Table {
    let members = &book.game.members[book.at];
    let mut table =
        Table::new(std::iter::once("Room".into()).chain(members.iter().map(|member| capitalised(&member.name))));
    for at in by_danger(book) {
        let [own, base] = [book, book.base()].map(|book| &book.figures().encounters[0][at].as_set);
        let cell = |member: usize| {
            Compared::new(&own.members[member].dies, &base.members[member].dies, Unit::Share, own.fights).cell(book)
        };
        table.row(
            std::iter::once(capitalised(book.game.suite.encounter_names()[at]).into())
                .chain((0..members.len()).map(cell)),
        );
    }
    table.caption("Each member's chance of death")
}

fn in_order(book: BookFindings) -> Vec<Block> {
    let Some((own, base)) = book.rooms_in_order().zip(book.base().rooms_in_order()) else { return Vec::new() };
    let names = book.game.suite.encounter_names();
    let share = |own_share, base_share| Compared::new(own_share, base_share, Unit::Share, own.parties);
    let mut table = Table::new(["Room", "Parties that win it and all before", "Of those, must then rest"]);
    for (at, name) in names.iter().enumerate() {
        let rests = match (own.rest_after(at), base.rest_after(at)) {
            _ if at + 1 == names.len() => Cell::Missing,
            (Some(after), Some(before)) => Compared::new(&after, &before, Unit::Share, own.parties).cell(book),
            (after, _) => after.map_or(Cell::Missing, |after| Cell::Figure(after.share(own.parties), Unit::Share)),
        };
        table.row([capitalised(name).into(), share(&own.cleared[at], &base.cleared[at]).cell(book), rests]);
    }
    let likely = (0..names.len()).filter(|&at| own.rest_after(at).is_some_and(|rests| rests.value >= LIKELY));
    let rests = match likely.map(|at| names[at]).collect::<Vec<_>>() {
        rooms if rooms.is_empty() => "No one room usually forces a rest".into(),
        rooms => format!("The party usually has to rest after {}", words::list(&rooms, 8)),
    };
    let last = names.len() - 1;
    let said = |compared: Compared| {
        compared.against_book(&words::percent(compared.after.value), &words::percent(compared.before))
    };
    let text = format!(
        "{rests}. The chance of clearing every room is {}. The chance of losing a character on the way is {}.",
        said(share(&own.cleared[last], &base.cleared[last])),
        said(share(&own.any_death, &base.any_death)),
    );
    vec![table.caption("The rooms in order, with wounds and spells carried over").into(), text.into()]
}
