//! How many more foes the party can take on: by level, by encounter, and from one document to the next.

use super::attribution;
use super::phrases::{self, News, columns, encounter_columns, table_of};
use crate::balance::crossing::LogFoes;
use crate::balance::findings::{BookFindings, Findings, Selection};
use crate::balance::suite::EncounterSuite;
use crate::render::chart::{Axis, Group, Line};
use crate::render::{Block, Cell, Chart, Section, Table, capitalised};
use crate::study::Unit;
use crate::words::{self, Weight};

/// Foes are what a DM can act on, so a change in their log counts for this many times one in a chance.
const NEWSWORTHY: f64 = 2.0;
/// Two levels or encounters whose logs differ by this much are worth telling apart.
const UNEVEN: f64 = 0.1;
const AXIS: &str = "Foes, as a multiple of the book's";

pub fn section(findings: &Findings) -> Section {
    let suite = &findings.games[0].suite;
    if suite.is_module {
        return Section::new("");
    }
    let about = format!(
        "Each figure is the number of foes that beat the party {} of the time under the rules, over the number that \
         do so by the book. Multiply a module's foes by it to keep its danger as it was.",
        words::number(findings.plan.defeats * 100.0) + "%"
    );
    let by_encounter =
        (suite.tiers.len() > 1).then(|| table(findings, encounter_columns).caption("More foes, by encounter"));
    Section::new("How many more foes")
        .with(about)
        .with_all(overview(findings))
        .with_all(by_encounter)
        .with_all(findings.for_each_document("Each encounter at each level", |book| advice_table(book).into()))
}

/// A chart and a table, by level or by standard encounter.
pub fn overview(findings: &Findings) -> Vec<Block> {
    if findings.games[0].suite.is_module {
        return Vec::new();
    }
    vec![chart(&findings.documents().collect::<Vec<_>>()).into(), table(findings, columns).caption("More foes").into()]
}

/// Base games may differ in their encounters, so each is found by its heading.
fn table(findings: &Findings, columns: fn(&EncounterSuite) -> Vec<(String, Selection)>) -> Table {
    let headings: Vec<String> = columns(&findings.games[0].suite).into_iter().map(|column| column.0).collect();
    table_of(findings.documents(), headings.clone(), |book| {
        let own = columns(&book.game.suite);
        let cell = |heading: &String| {
            own.iter().find(|own| own.0 == *heading).map_or(Cell::Missing, |own| book.more_foes(own.1).cell())
        };
        headings.iter().map(cell).collect()
    })
}

pub fn chart(books: &[BookFindings]) -> Chart {
    let size = |book: &&BookFindings| book.more_foes(Selection::ALL).log.value.abs();
    let largest = books.iter().max_by(|a, b| size(a).total_cmp(&size(b))).expect("there is a document");
    let title =
        format!("Under {}, the party can take on {}", largest.title(), in_all(&largest.more_foes(Selection::ALL)));
    let axis = Axis::values(AXIS, Unit::Amount).covering([1.0]);
    let suite = &books[0].game.suite;
    if suite.tiers.len() == 1 {
        let group = |(at, (name, selection)): (usize, (String, Selection))| {
            let has_it =
                |book: &&BookFindings| book.game.suite.encounter_names().get(at) == suite.encounter_names().get(at);
            Group {
                name,
                values: books
                    .iter()
                    .map(|book| Some(book).filter(has_it).map(|book| book.more_foes(selection).estimate()))
                    .collect(),
            }
        };
        let groups = encounter_columns(suite).into_iter().enumerate().take(super::rooms::CHARTED).map(group).collect();
        return Chart::bars(title, axis, books.iter().map(|book| book.title().into()).collect(), groups);
    }
    let line = |book: &BookFindings| {
        let tiers = book.game.suite.tiers.iter().enumerate();
        let points = tiers.map(|(at, tier)| (tier.level.into(), book.more_foes(Selection::tier(at)).estimate()));
        Line { name: book.title().into(), points: points.collect() }
    };
    Chart::lines(title, "Party level", axis, books.iter().map(line).collect())
}

fn in_all(more: &LogFoes) -> String {
    if more.is_clear() { more.foes() } else { "about as many foes as by the book".into() }
}

/// Each standard encounter's foes by the book, and the number to use instead.
fn advice_table(book: BookFindings) -> Table {
    let suite = &book.game.suite;
    let mut table =
        Table::new(std::iter::once("Level".into()).chain(suite.encounter_names().into_iter().map(capitalised)));
    for (at, tier) in suite.tiers.iter().enumerate() {
        let cell = |(encounter, foes): (usize, &Vec<(String, f64)>)| {
            let times = book.more_foes(Selection::one(at, encounter)).estimate().value;
            let (name, count) = most_numerous(foes);
            format!(
                "{} for {}",
                words::creatures((count * times * 10.0).round() / 10.0, name),
                words::decimal(*count, 1)
            )
        };
        table.row(std::iter::once(tier.level.to_string()).chain(tier.foes.iter().enumerate().map(cell)));
    }
    table.caption(format!("{}: the foes to use, for the book's number", book.title()))
}

fn most_numerous(foes: &[(String, f64)]) -> &(String, f64) {
    foes.iter().max_by(|a, b| a.1.total_cmp(&b.1)).expect("an encounter has foes")
}

pub fn news(book: BookFindings) -> News {
    let more = book.more_foes(Selection::ALL);
    if !more.is_clear() {
        let text = match more.weight() {
            Weight::Nothing => "The party can take on just as many foes as by the book.".into(),
            _ => format!("The party can take on about as many foes as by the book ({}).", more.interval()),
        };
        return News { size: 0.0, text, detail: uneven(book).unwrap_or_default() };
    }
    let margin = if more.at_limit { String::new() } else { format!(" ({})", more.interval()) };
    let cause = attribution::cause(book, more.log.value, |change| change.more_foes.log.clone());
    let detail: Vec<String> = [advice(book, more.log.value), Some(cause), uneven(book)]
        .into_iter()
        .flatten()
        .filter(|text| !text.is_empty())
        .collect();
    News {
        size: NEWSWORTHY * more.log.value.abs(),
        text: format!("The party can take on {} than by the book{margin}.", more.foes())
            .replace("as many foes than", "as many foes as"),
        detail: detail.join(" "),
    }
}

/// An example in whole foes, from the middle level's encounter that is nearest to the overall change, which is a log.
fn advice(book: BookFindings, overall: f64) -> Option<String> {
    let suite = &book.game.suite;
    let tier = suite.tiers.len() / 2;
    let examples = suite.tiers[tier].foes.iter().enumerate().filter_map(|(at, foes)| {
        let (name, count) = most_numerous(foes);
        let (count, more) = (count.round(), book.more_foes(Selection::one(tier, at)));
        let instead = (count * more.estimate().value).round();
        // An example that goes the other way would contradict the sentence before it.
        let agrees = more.is_clear() && instead >= 1.0 && (instead - count) * overall > 0.0;
        agrees.then_some(((more.log.value - overall).abs(), at, name, count, instead))
    });
    let (_, at, name, count, instead) = examples.min_by(|a, b| a.0.total_cmp(&b.0))?;
    let place = match suite.is_module {
        true => format!("In “{}”", suite.encounter_names()[at]),
        false => format!("At level {}", suite.tiers[tier].level),
    };
    let module = if suite.is_module { "the module" } else { "a module" };
    Some(format!("{place}, put {} where {module} has {}.", words::creatures(instead, name), words::number(count)))
}

/// The levels, or failing that the encounters, where the change is largest and smallest, if they are far apart.
fn uneven(book: BookFindings) -> Option<String> {
    let suite = &book.game.suite;
    let levels = suite
        .tiers
        .iter()
        .enumerate()
        .map(|(at, tier)| (format!("at {}", phrases::level_list([tier.level])), Selection::tier(at)));
    // A room's name often starts with a number and a full stop.
    let place = |name: &str| if suite.is_module { format!("in “{name}”") } else { format!("against {name}") };
    let encounters =
        suite.encounter_names().into_iter().enumerate().map(|(at, name)| (place(name), Selection::encounter(at)));
    let range = |places: Vec<(String, Selection)>| {
        let mut all: Vec<(String, LogFoes)> =
            places.into_iter().map(|(place, selection)| (place, book.more_foes(selection))).collect();
        all.sort_by(|a, b| a.1.log.value.total_cmp(&b.1.log.value));
        let (least, most) = (all.first()?, all.last()?);
        (most.1.over(&least.1).log.estimate().low >= UNEVEN)
            .then(|| format!("from {} {} to {} {}", least.1.change(), least.0, most.1.change(), most.0))
    };
    let ranges: Vec<String> = [levels.collect(), encounters.collect()].into_iter().filter_map(range).collect();
    (!ranges.is_empty()).then(|| format!("The change in foes runs {}.", ranges.join(", and ")))
}

/// Several documents in order, and which of them cannot be told apart.
pub fn ranking(findings: &Findings) -> Vec<String> {
    let mut all: Vec<(&str, LogFoes)> =
        findings.documents().map(|book| (book.title(), book.more_foes(Selection::ALL))).collect();
    all.sort_by(|a, b| b.1.log.value.total_cmp(&a.1.log.value));
    let ranked: Vec<String> = all.iter().map(|(title, more)| format!("{title} ({})", more.change())).collect();
    let logs: Vec<_> = all.iter().map(|(title, more)| (*title, more.log.clone())).collect();
    vec![format!(
        "By the foes that the party can take on, the order is {}. {}",
        words::list(&ranked, ranked.len()),
        super::swing::which_differ(&logs)
    )]
}
