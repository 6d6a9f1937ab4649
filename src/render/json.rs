//! Results as JSON, a row to a line, with the rule firings and the notes.

use crate::study::{Figure, Firing, Note, Results, StudyKind, Unit};
use indexmap::IndexMap;
use serde::{Serialize, Serializer};
use std::iter::once;

#[derive(Serialize)]
struct Line<'a> {
    case: &'a str,
    variant: &'a str,
    metric: &'a str,
    value: f64,
    low: f64,
    high: f64,
    samples: u64,
    delta: Option<f64>,
    delta_low: Option<f64>,
    delta_high: Option<f64>,
    study: StudyKind,
    unit: Unit,
    family: &'a str,
    sweep: IndexMap<&'a str, &'a str>,
}

/// An item with the title of its scenario, where there are several.
#[derive(Serialize)]
struct Titled<'a, T> {
    #[serde(skip_serializing_if = "Option::is_none")]
    scenario: Option<&'a str>,
    #[serde(flatten)]
    item: T,
}

/// Results in the shape of their JSON file.
#[derive(Serialize)]
pub struct ResultsJson<'a> {
    title: String,
    seed: Option<u64>,
    version: &'static str,
    #[serde(serialize_with = "serialise_lines")]
    results: &'a [Results],
    rules: Vec<Titled<'a, &'a Firing>>,
    notes: Vec<Titled<'a, &'a Note>>,
}

impl<'a> ResultsJson<'a> {
    pub fn of(all: &'a [Results]) -> Self {
        let titles: Vec<&str> = all.iter().map(|results| results.title.as_str()).collect();
        Self {
            title: titles.join("; "),
            seed: all.first().map(|first| first.seed).filter(|&seed| all.iter().all(|other| other.seed == seed)),
            version: env!("CARGO_PKG_VERSION"),
            results: all,
            rules: titled(all, |results| &results.firings).collect(),
            notes: titled(all, |results| &results.notes).collect(),
        }
    }
}

/// The text of the JSON file, a part at a time.
pub fn json(all: &[Results]) -> impl Iterator<Item = String> {
    let ResultsJson { title, seed, version, results, rules, notes } = ResultsJson::of(all);
    let opening = format!(
        "{{\n  \"title\": {},\n  \"seed\": {},\n  \"version\": {}",
        compact(title),
        compact(seed),
        compact(version)
    );
    once(opening)
        .chain(array("results", lines(results)))
        .chain(array("rules", rules.into_iter()))
        .chain(array("notes", notes.into_iter()))
        .chain(once("\n}\n".into()))
}

/// The rows are made one at a time, since a large sweep has hundreds of thousands.
fn lines(all: &[Results]) -> impl Iterator<Item = Titled<'_, Line<'_>>> {
    titled(all, |results| &results.figures).map(line)
}

fn serialise_lines<S: Serializer>(all: &[Results], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(lines(all))
}

fn line<'a>(Titled { scenario, item }: Titled<'a, &'a Figure>) -> Titled<'a, Line<'a>> {
    let Figure { study, ref case, ref family, ref sweep, ref variant, ref metric, unit, estimate, samples, delta } =
        *item;
    let item = Line {
        case,
        variant,
        metric,
        value: estimate.value,
        low: estimate.low,
        high: estimate.high,
        samples,
        delta: delta.map(|delta| delta.value),
        delta_low: delta.map(|delta| delta.low),
        delta_high: delta.map(|delta| delta.high),
        study,
        unit,
        family,
        sweep: sweep.iter().map(|(name, value)| (name.as_str(), value.as_str())).collect(),
    };
    Titled { scenario, item }
}

fn titled<'a, T: 'a>(all: &'a [Results], items: fn(&Results) -> &[T]) -> impl Iterator<Item = Titled<'a, &'a T>> {
    all.iter().flat_map(move |results| {
        let scenario = (all.len() > 1).then_some(results.title.as_str());
        items(results).iter().map(move |item| Titled { scenario, item })
    })
}

fn array(name: &str, items: impl Iterator<Item = impl Serialize>) -> impl Iterator<Item = String> {
    let mut items = items.peekable();
    let closing = if items.peek().is_none() { "]" } else { "\n  ]" };
    let items =
        items.enumerate().map(|(nth, item)| format!("{}\n    {}", if nth == 0 { "" } else { "," }, compact(item)));
    once(format!(",\n  \"{name}\": [")).chain(items).chain(once(closing.into()))
}

fn compact(value: impl Serialize) -> String {
    serde_json::to_string(&value).expect("every key is a string")
}
