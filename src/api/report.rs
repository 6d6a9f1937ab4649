//! An answer that is one page, made of several sets of results.

use super::json::{page_as_html, results_as_json};
use crate::balance::Findings;
use crate::render::{Page, metric_label};
use crate::study::{Figure, Results};
use crate::words::{self, Weight};
use serde::Serialize;

/// The metrics of each fight that are put into words.
const FIGHT_METRICS: [&str; 4] = ["win", "wipe", "any_death", "rounds"];

#[derive(Serialize)]
pub struct Report {
    /// What its files are called.
    pub name: String,
    #[serde(serialize_with = "page_as_html")]
    pub page: Page,
    /// The page, or a shorter one where it is too long for a terminal.
    #[serde(skip)]
    pub summary: Page,
    /// The verdict as a chat message.
    pub chat: Option<String>,
    /// A page for the players, as HTML.
    pub handout: Option<String>,
    /// A scenario file that plays the report's encounters as ordinary fights.
    pub replay: Option<String>,
    /// The figures of those fights.
    pub fights: Vec<FightFigure>,
    #[serde(rename = "data", serialize_with = "results_as_json")]
    pub results: Vec<Results>,
}

impl Report {
    /// A report of one short page.
    pub(super) fn of(name: &str, page: Page, results: Vec<Results>) -> Self {
        let summary = page.clone();
        Self { name: name.into(), page, summary, chat: None, handout: None, replay: None, fights: Vec::new(), results }
    }
}

/// A figure of one fight under one set of rules, in the words that a page would use.
#[derive(Debug, Serialize)]
pub struct FightFigure {
    pub case: String,
    pub variant: String,
    /// What a page calls that set of rules.
    pub title: String,
    pub label: String,
    pub value: String,
    pub margin: String,
    /// From the base game. A question mark follows one that is too close to call.
    pub change: Option<String>,
}

impl FightFigure {
    /// Those of the fights that can be replayed, by metric.
    pub(super) fn all(results: &[Results], findings: &Findings) -> Vec<Self> {
        let cases = findings.replayed_cases();
        let figures = results.iter().flat_map(|results| &results.figures).filter(|figure| cases.contains(&figure.case));
        let of_metric = |metric| figures.clone().filter(move |figure| figure.metric == metric);
        FIGHT_METRICS.into_iter().flat_map(of_metric).map(|figure| Self::of(figure, findings)).collect()
    }

    fn of(figure: &Figure, findings: &Findings) -> Self {
        let book = findings.games.iter().flat_map(|game| &*game.books).find(|book| book.name() == figure.variant);
        let Figure { estimate, unit, .. } = *figure;
        let doubt = |delta| if Weight::of(delta, 0.0, unit) == Weight::Noise { "?" } else { "" };
        Self {
            case: figure.case.clone(),
            variant: figure.variant.clone(),
            title: book.map_or(&figure.variant, |book| &book.title).clone(),
            label: metric_label(&figure.metric),
            value: words::value(estimate.value, unit),
            margin: format!("±{}", words::gap(estimate.margin(), unit)),
            change: figure.delta.map(|delta| format!("{}{}", words::signed(delta.value, unit), doubt(delta))),
        }
    }
}
