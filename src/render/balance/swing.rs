//! Whether the game gets swingier, and which documents differ from each other in that.

use super::phrases::{News, by_book};
use crate::balance::fight_figures::Compared;
use crate::balance::findings::{BookFindings, Findings};
use crate::balance::swing::SwingMeasure;
use crate::render::{Block, Cell, Section, metric_label, metric_subject};
use crate::stats::Measurement;
use crate::study::Unit;
use crate::words::{self, Weight};

/// A measure must move by this part of itself for the game to be called swingier or steadier.
const NOTICEABLE: f64 = 0.05;

pub fn section(findings: &Findings) -> Section {
    let headings = SwingMeasure::ALL.map(|measure| metric_label(measure.name()));
    let table = by_book(findings, headings, |book| {
        SwingMeasure::ALL
            .map(|measure| compared(book, measure).map_or(Cell::Missing, |figure| figure.cell(book)))
            .into()
    });
    let verdicts = findings.documents().map(|book| format!("{} {}.", book.title(), verdict(&moves(book))));
    Section::new("Swing")
        .with(
            "Each set of rules is measured against the foes that are dangerous under it, so that a stronger party does \
             not pass for a steadier game. A sudden fall takes a character from over half its hit points to down in \
             one round. An easy fight has two thirds of those foes. The spread is the standard deviation of the \
             share of hit points that the party loses.",
        )
        .with(table)
        .with(Block::List(verdicts.chain(differences(findings)).collect()))
}

pub fn compared(book: BookFindings, measure: SwingMeasure) -> Option<Compared> {
    let ((after, fights), (before, _)) = book.swing(measure).zip(book.base().swing(measure))?;
    let compared = Compared::new(&after, &before, Unit::Share, fights);
    // A standard deviation is shown as a share, but is not a count of fights.
    Some(if measure == SwingMeasure::Spread { Compared { after: after.estimate(), ..compared } } else { compared })
}

/// The measures that clearly move by enough to notice.
fn moves(book: BookFindings) -> Vec<(SwingMeasure, Compared)> {
    let all = SwingMeasure::ALL.into_iter().filter_map(|measure| Some((measure, compared(book, measure)?)));
    all.filter(|(_, figure)| figure.weight() == Weight::Clear && figure.delta.value.abs() >= NOTICEABLE * figure.before)
        .collect()
}

fn verdict(moves: &[(SwingMeasure, Compared)]) -> &'static str {
    match moves.iter().filter(|one| one.1.delta.value > 0.0).count() {
        _ if moves.is_empty() => "does not clearly change the swing",
        0 => "makes the game steadier",
        rises if rises == moves.len() => "makes the game swingier",
        _ => "makes the game swingier in one way and steadier in another",
    }
}

pub fn news(book: BookFindings) -> Option<News> {
    let moves = moves(book);
    let size = moves.iter().map(|one| one.1.delta.value.abs()).reduce(f64::max)?;
    let said = |(measure, figure): &(SwingMeasure, Compared)| {
        let [before, after] = [figure.before, figure.after.value].map(words::percent);
        format!("{} goes from {before} to {after}", metric_subject(measure.name()))
    };
    let said: Vec<String> = moves.iter().map(said).collect();
    Some(News::new(size, format!("It {}: at equal danger, {}.", verdict(&moves), words::list(&said, 3))))
}

/// For each measure, the documents in the order of their changes, and which cannot be told apart.
fn differences(findings: &Findings) -> Vec<String> {
    let said = |measure: SwingMeasure| {
        let change = |book: BookFindings| Some(book.swing(measure)?.0 - &book.base().swing(measure)?.0);
        let mut all: Vec<(&str, Measurement)> =
            findings.documents().filter_map(|book| Some((book.title(), change(book)?))).collect();
        all.sort_by(|a, b| b.1.value.total_cmp(&a.1.value));
        (all.len() > 1).then(|| {
            format!(
                "The change in {} is highest under {}, and lowest under {}. {}",
                metric_subject(measure.name()),
                all[0].0,
                all[all.len() - 1].0,
                which_differ(&all)
            )
        })
    };
    SwingMeasure::ALL.into_iter().filter_map(said).collect()
}

/// A sentence on which of some named figures clearly differ from each other.
pub fn which_differ(all: &[(&str, Measurement)]) -> String {
    let pairs = all.iter().enumerate().flat_map(|(at, one)| all[at + 1..].iter().map(move |other| (one, other)));
    let alike = pairs.clone().filter(|(one, other)| (one.1.clone() - &other.1).estimate().covers(0.0));
    let alike: Vec<String> = alike.map(|(one, other)| format!("{} from {}", one.0, other.0)).collect();
    match alike.len() {
        0 if all.len() == 2 => "They clearly differ.".into(),
        0 => "Each clearly differs from every other.".into(),
        count if count == pairs.count() => "No two of them clearly differ.".into(),
        _ => format!("All clearly differ, except {}.", words::list(&alike, 6)),
    }
}
