//! What a document is worth, in terms that a DM knows.

use super::phrases::level_headings;
use crate::balance::findings::{Findings, Subject};
use crate::balance::plan::Yardstick;
use crate::balance::toll::Gauge;
use crate::balance::worth::Worth;
use crate::report::chart::{Axis, Group};
use crate::report::words::{self, Weight};
use crate::report::{Block, Cell, Chart, Section, Table, capitalised};
use crate::study::Unit;

pub fn section(findings: &Findings) -> Section {
    let (plan, several) = (findings.plan, findings.documents().count() > 1);
    let labels = several.then(|| "Rules".into()).into_iter().chain(["Yardstick".into()]);
    let mut table = Table::new(labels.chain(level_headings(&plan.key_levels)).chain(["Mean".into()]));
    for subject in findings.documents() {
        for (at, (yardstick, worths)) in plan.yardsticks.iter().zip(subject.worths()).enumerate() {
            let name = several.then(|| if at == 0 { subject.name() } else { "" });
            let labels = name.into_iter().chain([yardstick.name.as_str()]).map(Cell::from);
            table.row(labels.chain(worths.iter().copied().chain([Worth::mean(worths)]).map(cell)));
        }
    }
    let said = findings.documents().filter_map(|subject| {
        let sentence = sentence(findings, subject)?;
        Some(if several { format!("{}: {sentence}", subject.name()) } else { sentence })
    });
    Section::new("What it is worth")
        .with(
            "The bonus for the whole party that would move its chance of winning by the book as far as the document \
             does. A plus always helps the party, in armour class too. \
             \"Past\" marks a change that is beyond the largest bonus to make a clear difference.",
        )
        .with(Block::List(said.collect()))
        .with(chart(findings))
        .with(table)
}

pub fn sentence(findings: &Findings, subject: Subject) -> Option<String> {
    let means: Vec<_> = findings.plan.yardsticks.iter().zip(subject.worths().iter().map(|w| Worth::mean(w))).collect();
    let weight = subject.record().overall().weight(Gauge::Win);
    let size = |worth: &Worth| match *worth {
        Worth::About(estimate) if !estimate.covers(0.0) && estimate.value.abs() >= 0.05 => Some(estimate.value),
        Worth::Beyond(steps) => Some(steps),
        _ => None,
    };
    let clear: Vec<_> =
        means.iter().filter_map(|(yardstick, worth)| Some((*yardstick, *worth, size(worth)?))).collect();
    let Some(first) =
        clear.iter().find(|one| matches!(one.1, Worth::About(_))).or(clear.first()).filter(|_| weight == Weight::Clear)
    else {
        let slight = format!("On the whole, the change in the party's chance of winning is {}.", weight.words());
        return (!means.is_empty() && weight < Weight::Clear).then_some(slight);
    };
    // A yardstick that is outrun says little, unless they all are.
    let measured = clear.iter().any(|one| matches!(one.1, Worth::About(_)));
    let along = clear.iter().filter(|one| one.2 * first.2 > 0.0 && (!measured || matches!(one.1, Worth::About(_))));
    let phrases: Vec<String> = along.map(|&(yardstick, worth, steps)| phrase(yardstick, worth, steps)).collect();
    let how = |steps: f64| if steps > 0.0 { "good" } else { "bad" };
    // The first yardstick is the best known, and may serve at the lowest level though it is outrun later.
    let (yardstick, lowest) = (&findings.plan.yardsticks[0], subject.worths()[0][0]);
    let early = size(&lowest).filter(|_| matches!(lowest, Worth::About(_)) && !matches!(means[0].1, Worth::About(_)));
    let early = early.map_or(String::new(), |steps| {
        let level = findings.plan.key_levels[0];
        format!(" At level {level} it is as {} as {}.", how(steps), phrase(yardstick, lowest, steps))
    });
    Some(format!("On average it is as {} for the party as {}.{early}", how(first.2), phrases.join(", or ")))
}

fn phrase(yardstick: &Yardstick, worth: Worth, steps: f64) -> String {
    let size = words::decimal(steps.abs(), 1);
    let phrase = match (&yardstick.rule, steps > 0.0) {
        (Some(_), gains) => format!("{}{size} {}", if gains { "+" } else { "-" }, yardstick.name),
        (None, gains) => {
            let unit = if steps.abs() < 0.95 { "of a level" } else { "levels" };
            format!("{} {size} {unit}", if gains { "gaining" } else { "losing" })
        }
    };
    if matches!(worth, Worth::Beyond(_)) { phrase + " at least" } else { phrase }
}

fn cell(worth: Worth) -> Cell {
    match worth {
        Worth::About(estimate) => Cell::Difference(estimate, Unit::Amount),
        Worth::Beyond(steps) => {
            Cell::Number(format!("past {}{}", if steps > 0.0 { "+" } else { "" }, words::decimal(steps, 1)))
        }
        Worth::Unknown => Cell::Missing,
    }
}

/// In the last yardstick, which is the longest.
fn chart(findings: &Findings) -> Chart {
    let (levels, unit) = (&findings.plan.key_levels, findings.plan.yardsticks.last().map_or("", |last| &last.name));
    let worth = |subject: Subject, at: usize| match subject.worths().last()?[at] {
        Worth::About(estimate) => Some(estimate),
        _ => None,
    };
    let group = |(at, name)| Group { name, values: findings.documents().map(|subject| worth(subject, at)).collect() };
    let all = findings
        .documents()
        .flat_map(|s| levels.iter().enumerate().filter_map(move |(at, l)| Some((s, l, worth(s, at)?))));
    let largest = all.filter(|one| !one.2.covers(0.0)).max_by(|a, b| a.2.value.abs().total_cmp(&b.2.value.abs()));
    let title = largest.map(|(subject, level, worth)| {
        format!(
            "The largest change measured is {} {unit}, under {} at level {level}",
            words::signed(worth.value, Unit::Amount),
            subject.name()
        )
    });
    let groups = title.iter().flat_map(|_| level_headings(levels).enumerate().map(group)).collect();
    let axis = Axis::differences(capitalised(&format!("worth to the party, in {unit}")), Unit::Amount);
    Chart::bars(title.unwrap_or_default(), axis, findings.documents().map(|s| s.name().into()).collect(), groups)
}
