//! Who gains, and which choices have become the only good one or a trap.

use super::phrases;
use crate::balance::findings::{Findings, Game, Subject};
use crate::balance::gains::Standings;
use crate::balance::plan::Decision;
use crate::balance::toll::{Gauge, Toll};
use crate::report::chart::{Axis, Group};
use crate::report::words::{self, Weight};
use crate::report::{Block, Cell, Chart, Section, Table, capitalised};
use crate::study::Unit;

/// A lead or a lag in the chance of winning that would decide a player's choice, and one too small to tell gains apart.
const DECISIVE: f64 = 0.10;
const SLIGHT: f64 = 0.02;

pub fn section(findings: &Findings) -> Section {
    let about = format!(
        "Here {}, which shows fighting strength and nothing else. Each class has foes that make an even fight for it by \
         the book. In the other choices all meet the same foes, so they can be ranked: the only good choice is one that \
         now leads by {} points, and a trap one that now trails the middle of the field by as much.",
        findings.plan.gains.says,
        words::number(DECISIVE * 100.0),
    );
    let lists = findings.by_document(|subject| {
        let said = decisions(findings, subject.game).flat_map(|(decision, standings)| {
            let rest = [newcomers(subject, decision, standings), upsets(subject, decision, standings)].concat();
            std::iter::once(capitalised(&spread(subject, decision, standings)) + ".").chain(rest)
        });
        vec![Block::List(said.chain(kits(subject)).collect())]
    });
    let figures = |game: &Game| {
        let charts = decisions(findings, game).map(|(decision, standings)| chart(game, decision, standings));
        let tables = decisions(findings, game).map(|(decision, standings)| table(game, decision, standings));
        let tables = Section::new(format!("The figures for {}", game.books[0].name())).with_all(tables);
        match findings.games.len() {
            1 => charts.map(Block::from).chain([tables.folded()]).collect(),
            _ => {
                vec![Section::new(format!("On {}", game.books[0].name())).with_all(charts).with(tables.folded()).into()]
            }
        }
    };
    Section::new("Who gains").with(about).with_all(lists).with_all(findings.games.iter().flat_map::<Vec<_>, _>(figures))
}

/// For the verdict: the first decision's winners and losers, and every upset.
pub fn headline(findings: &Findings, subject: Subject) -> Option<String> {
    let (decision, standings) = decisions(findings, subject.game).next()?;
    let moved = changes(subject, standings).iter().any(|(_, toll)| toll.delta(Gauge::Win).value.abs() >= SLIGHT);
    let upsets =
        decisions(findings, subject.game).flat_map(|(decision, standings)| upsets(subject, decision, standings));
    let said: Vec<String> = moved
        .then(|| format!("Fighting alone, {}.", spread(subject, decision, standings)))
        .into_iter()
        .chain(upsets)
        .collect();
    (!said.is_empty()).then(|| said.join(" "))
}

fn decisions<'a>(findings: &'a Findings, game: &'a Game) -> impl Iterator<Item = (&'a Decision, &'a Standings)> {
    findings.plan.gains.choices.iter().zip(&game.details.standings)
}

/// The options that the book and the document both allow, from the one that gains most.
fn changes<'a>(subject: Subject, standings: &'a Standings) -> Vec<(&'a str, Toll)> {
    let both = standings.iter().filter_map(|(name, tolls)| Some((name.as_str(), tolls[0].and(tolls[subject.at])?)));
    let mut both: Vec<_> = both.collect();
    both.sort_by(|a, b| b.1.delta(Gauge::Win).value.total_cmp(&a.1.delta(Gauge::Win).value));
    both
}

fn spread(subject: Subject, decision: &Decision, standings: &Standings) -> String {
    let (changes, kind) = (changes(subject, standings), &decision.name);
    let (Some(top), Some(bottom)) = (changes.first(), changes.last()) else {
        return format!("no {kind} can be compared with the book's");
    };
    let change = |one: &(&str, Toll)| one.1.delta(Gauge::Win);
    let points = |one: &(&str, Toll)| words::difference(change(one).value, Unit::Share);
    let moves = |one: &(&str, Toll)| {
        if one.1.weight(Gauge::Win) == Weight::Clear { change(one).value.signum() as i8 } else { 0 }
    };
    let gap = change(top).minus(&change(bottom));
    match (moves(top), moves(bottom)) {
        _ if changes.iter().all(|one| one.1.is_unchanged()) => format!("every {kind} fares just as by the book"),
        (0, 0) => format!("no {kind} clearly gains or loses enough to notice"),
        (1, 1) | (-1, -1) if gap.covers(0.0) || gap.value < SLIGHT => {
            let mean = words::gap((change(top).value + change(bottom).value) / 2.0, Unit::Share);
            format!("every {kind} wins {} often, by about {mean} points", if moves(top) > 0 { "more" } else { "less" })
        }
        (1, 1) => format!(
            "every {kind} wins more often: {} gains most ({}) and {} least ({})",
            top.0,
            points(top),
            bottom.0,
            points(bottom)
        ),
        (-1, -1) => format!(
            "every {kind} wins less often: {} loses most ({}) and {} least ({})",
            bottom.0,
            points(bottom),
            top.0,
            points(top)
        ),
        (1, 0) => format!("the {kind} that gains most wins is {} ({}), and none clearly loses", top.0, points(top)),
        (0, _) => {
            format!("the {kind} that loses most wins is {} ({}), and none clearly gains", bottom.0, points(bottom))
        }
        _ => format!(
            "the {kind} that gains most wins is {} ({}), and {} loses most ({})",
            top.0,
            points(top),
            bottom.0,
            points(bottom)
        ),
    }
}

fn newcomers(subject: Subject, decision: &Decision, standings: &Standings) -> Vec<String> {
    let only = |has: usize, lacks: usize| {
        let options = standings.iter().filter(|(_, tolls)| tolls[has].is_some() && tolls[lacks].is_none());
        options.map(|option| &option.0).collect::<Vec<_>>()
    };
    let lists = [("New", only(subject.at, 0)), ("No longer allowed", only(0, subject.at))];
    let lists = lists.into_iter().filter(|list| !list.1.is_empty());
    lists.map(|(what, names)| format!("{what} as a {}: {}.", decision.name, words::list(&names, 12))).collect()
}

/// Choices that stand out under the document, and by at least half as much again as they do by the book.
fn upsets(subject: Subject, decision: &Decision, standings: &Standings) -> Vec<String> {
    let field = |book: usize| {
        let wins = standings.iter().filter_map(|(name, tolls)| Some((name.as_str(), tolls[book]?.value(Gauge::Win))));
        let mut wins: Vec<_> = wins.collect();
        wins.sort_by(|a, b| b.1.value.total_cmp(&a.1.value));
        wins
    };
    let (now, before) = (field(subject.at), field(0));
    if decision.own_foes || now.len() < 3 {
        return Vec::new();
    }
    // How far an option is ahead of the best of the others, and behind the middle one of them.
    let standing = |field: &[(&str, crate::stats::Estimate)], name: &str| {
        let own = field.iter().find(|one| one.0 == name)?.1;
        let others: Vec<_> = field.iter().filter(|one| one.0 != name).collect();
        Some([own.minus(&others.first()?.1), others[others.len() / 2].1.minus(&own)])
    };
    let stands_out = |name: &str, way: usize| {
        let earlier = standing(&before, name).map_or(0.0, |standing| standing[way].value);
        standing(&now, name).is_some_and(|now| now[way].value >= DECISIVE && now[way].low - earlier >= DECISIVE / 2.0)
    };
    let who = decision.says.as_ref().map_or(String::new(), |says| format!(" {says}"));
    let (best, wins) = (now[0], |one: &(&str, crate::stats::Estimate)| words::percent(one.1.value));
    let only = stands_out(best.0, 0).then(|| {
        let (name, next) = (capitalised(best.0), now[1]);
        format!(
            "{name} is now the only good {}{who}: it wins {}, and {} {}.",
            decision.name,
            wins(&best),
            next.0,
            wins(&next)
        )
    });
    let traps = now.iter().filter(|one| stands_out(one.0, 1)).map(|trap| {
        format!("{} is now a trap{who}: it wins {}, and {} {}.", capitalised(trap.0), wins(trap), best.0, wins(&best))
    });
    only.into_iter().chain(traps).collect()
}

/// Where the simulated player now picks other arms.
fn kits(subject: Subject) -> Vec<String> {
    let (kits, levels) = (&subject.game.details.kits, &subject.game.gauntlet.levels);
    let changed = kits[0].iter().zip(&kits[subject.at]).filter(|(before, after)| before.1 != after.1);
    let level = phrases::levels(&levels[levels.len() / 2..][..1]);
    changed
        .map(|((name, before), (_, after))| {
            format!("A typical {level} {name} now picks {after} (by the book: {before}).")
        })
        .collect()
}

fn chart(game: &Game, decision: &Decision, standings: &Standings) -> Chart {
    let books: Vec<Subject> = game.all().skip(usize::from(decision.own_foes)).collect();
    let read = |tolls: &[Option<Toll>], subject: &Subject| match decision.own_foes {
        true => Some(tolls[0].and(tolls[subject.at])?.delta(Gauge::Win)),
        false => Some(tolls[subject.at]?.value(Gauge::Win)),
    };
    let group = |(name, tolls): &(String, Vec<_>)| Group {
        name: name.clone(),
        values: books.iter().map(|s| read(tolls, s)).collect(),
    };
    let range = |subject: &Subject| {
        let changes = changes(*subject, standings);
        changes
            .first()
            .zip(changes.last())
            .map_or(0.0, |(top, bottom)| top.1.delta(Gauge::Win).value - bottom.1.delta(Gauge::Win).value)
    };
    let widest = game.all().skip(1).max_by(|a, b| range(a).total_cmp(&range(b))).expect("a game has a document");
    let moved = game.all().skip(1).any(|subject| {
        changes(subject, standings).iter().any(|one| !one.1.is_unchanged())
            || !newcomers(subject, decision, standings).is_empty()
    });
    let title = format!("Under {}, {}", widest.name(), spread(widest, decision, standings));
    let axis = match decision.own_foes {
        true => Axis::differences(format!("Fights won: change from {}", game.books[0].name()), Unit::Share),
        false => Axis::values(format!("Fights won {}", decision.says.as_deref().unwrap_or_default()), Unit::Share),
    };
    let groups = standings.iter().filter(|_| moved).map(group).collect();
    Chart::bars(title, axis, books.iter().map(|subject| subject.name().into()).collect(), groups)
}

fn table(game: &Game, decision: &Decision, standings: &Standings) -> Table {
    let mut table = Table::new(std::iter::once(capitalised(&decision.name)).chain(game.all().map(|s| s.name().into())));
    for (name, tolls) in standings {
        let cell = |(at, toll): (usize, &Option<Toll>)| {
            toll.map_or(Cell::Missing, |toll| toll.cell(Gauge::Win, at > 0 && tolls[0].is_some()))
        };
        table.row(std::iter::once(name.as_str().into()).chain(tolls.iter().enumerate().map(cell)));
    }
    table.caption("Fights won")
}
