//! The one table of results: a row for each case, variant and metric.

use crate::study::{Figure, Results, StudyKind, Unit};
use indexmap::IndexSet;
use polars::prelude::{Column, DataFrame};

const STUDIES: [(StudyKind, &str); 5] = [
    (StudyKind::Attack, "attack"),
    (StudyKind::Fight, "fight"),
    (StudyKind::Chargen, "chargen"),
    (StudyKind::Day, "day"),
    (StudyKind::Career, "career"),
];
const UNITS: [(Unit, &str); 2] = [(Unit::Share, "share"), (Unit::Amount, "amount")];
/// Each swept name has a column of its own, with this prefix.
pub(super) const SWEEP: &str = "sweep.";

/// The rows in one frame. A large sweep has hundreds of thousands, and is written a frame at a time.
const MOST_ROWS: usize = 1 << 15;

/// The table in parts, of which there is at least one.
pub(super) fn frames(all: &[Results]) -> impl Iterator<Item = DataFrame> {
    let rows = all.iter().flat_map(|results| results.figures.iter().map(|figure| (results.title.as_str(), figure)));
    let rows: Vec<_> = rows.collect();
    let swept: IndexSet<&String> = rows.iter().flat_map(|row| &row.1.sweep).map(|(name, _)| name).collect();
    (0..rows.len().max(1)).step_by(MOST_ROWS).map(move |first| {
        let (titles, figures): (Vec<&str>, Vec<_>) = rows[first..].iter().take(MOST_ROWS).copied().unzip();
        let scenario = (all.len() > 1).then(|| Column::new("scenario".into(), titles));
        let columns = scenario.into_iter().chain(columns(&figures, &swept)).collect();
        DataFrame::new(figures.len(), columns).expect("the columns have one length and different names")
    })
}

fn columns(figures: &[&Figure], swept: &IndexSet<&String>) -> Vec<Column> {
    let text = |name: &str, read: &dyn Fn(&Figure) -> Option<&str>| {
        Column::new(name.into(), figures.iter().map(|figure| read(figure)).collect::<Vec<_>>())
    };
    let number = |name: &str, read: fn(&Figure) -> Option<f64>| {
        Column::new(name.into(), figures.iter().map(|figure| read(figure)).collect::<Vec<_>>())
    };
    let mut columns = vec![
        text("case", &|f| Some(&f.case)),
        text("variant", &|f| Some(&f.variant)),
        text("metric", &|f| Some(&f.metric)),
        number("value", |f| Some(f.estimate.value)),
        number("low", |f| Some(f.estimate.low)),
        number("high", |f| Some(f.estimate.high)),
        Column::new("samples".into(), figures.iter().map(|f| f.samples).collect::<Vec<_>>()),
        number("delta", |f| Some(f.delta?.value)),
        number("delta_low", |f| Some(f.delta?.low)),
        number("delta_high", |f| Some(f.delta?.high)),
        text("study", &|f| name_of(&STUDIES, f.study)),
        text("unit", &|f| name_of(&UNITS, f.unit)),
        text("family", &|f| Some(&f.family)),
    ];
    for name in swept {
        columns.push(text(&format!("{SWEEP}{name}"), &|f| Some(&f.sweep.iter().find(|pair| pair.0 == **name)?.1)));
    }
    columns
}

fn name_of<T: PartialEq>(names: &[(T, &'static str)], value: T) -> Option<&'static str> {
    names.iter().find(|known| known.0 == value).map(|known| known.1)
}
