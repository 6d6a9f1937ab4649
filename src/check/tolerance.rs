//! How far a figure may move.

use super::survey::Survey;
use crate::input::{Error, Node, Result, fold, same_name};
use crate::study::{Figure, Unit};
use rustc_hash::FxHashMap;

const USUAL: f64 = 0.01;
/// An amount's tolerance for each unit of a share's: a proportion of its size, and the least.
/// At these rates an amount in a fight needs about as many samples as a share does.
const AMOUNT_PROPORTION: f64 = 2.0;
const AMOUNT_LEAST: f64 = 3.0;
/// A larger share with no `%` was probably meant as points.
const LARGEST_BARE_SHARE: f64 = 0.25;
/// Values that differ by less than this differ only by rounding.
pub const ROUNDING: f64 = 1e-6;

/// A distance from a value: a proportion of it, but no less than `least`.
#[derive(Debug, Clone, Copy)]
pub struct Leeway {
    proportion: f64,
    least: f64,
}

impl Leeway {
    /// `"2%"` is two points of a share, or a fiftieth of an amount.
    pub fn read(node: &Node, unit: Unit) -> Result<Self> {
        match (node.number()?, unit, is_percentage(node)) {
            (..0.0, ..) => Err(node.error("this cannot be negative")),
            (size, Unit::Share, false) if size > LARGEST_BARE_SHARE => Err(node
                .error(format!("as a share, {size} is {} points", size * 100.0))
                .help(format!("write points with a percent sign, as in \"{size}%\""))),
            (proportion, Unit::Amount, true) => Ok(Self { proportion, least: 0.0 }),
            (least, ..) => Ok(Self { proportion: 0.0, least }),
        }
    }

    pub fn around(self, value: f64) -> f64 {
        self.least.max(self.proportion * value.abs())
    }
}

pub fn is_percentage(node: &Node) -> bool {
    node.text().is_ok_and(|text| text.ends_with('%'))
}

pub struct Tolerance {
    shares: Leeway,
    amounts: Leeway,
    metrics: FxHashMap<String, Leeway>,
}

impl Tolerance {
    /// The scenario's `tolerance`: one number, or a table of `shares`, `amounts` and metrics.
    pub fn read(survey: &Survey) -> Result<Self> {
        let given = match &survey.scenario.tolerance {
            Some(table) if table.is_table() => table.leaves()?,
            number => number.iter().map(|number| ("shares".to_string(), number)).collect(),
        };
        let named = |name| given.iter().find(|(key, _)| same_name(key, name)).map(|(_, node)| *node);
        let points = named("shares").map_or(Ok(USUAL), |node| Leeway::read(node, Unit::Share).map(|own| own.least))?;
        let mut amounts = Leeway { proportion: AMOUNT_PROPORTION * points, least: AMOUNT_LEAST * points };
        if let Some(node) = named("amounts") {
            let own = Leeway::read(node, Unit::Amount)?;
            amounts = if is_percentage(node) { Leeway { least: amounts.least, ..own } } else { own };
        }
        let mut metrics = FxHashMap::default();
        for (name, node) in given.iter().filter(|(key, _)| !same_name(key, "shares") && !same_name(key, "amounts")) {
            let figure = find_metric(name, &survey.watched().map(|(_, figure)| figure).collect::<Vec<_>>(), node)?;
            metrics.insert(figure.metric.clone(), Leeway::read(node, figure.unit)?);
        }
        Ok(Self { shares: Leeway { proportion: 0.0, least: points }, amounts, metrics })
    }

    pub fn of(&self, figure: &Figure) -> Leeway {
        let usual = if figure.unit == Unit::Share { self.shares } else { self.amounts };
        self.metrics.get(&figure.metric).copied().unwrap_or(usual)
    }
}

/// A figure of the metric that `node` names.
pub fn find_metric<'f>(name: &str, among: &[&'f Figure], node: &Node) -> Result<&'f Figure> {
    let folded = fold(name);
    let exact = among.iter().find(|figure| figure.metric == name);
    exact.or_else(|| among.iter().find(|figure| fold(&figure.metric) == folded)).copied().ok_or_else(|| {
        let known: indexmap::IndexSet<_> = among.iter().map(|figure| &figure.metric).collect();
        let listing = "`houserule run SCENARIO --format csv` shows the metrics there are";
        let nearest = crate::input::suggest(name, known).filter(|help| !help.contains("houserule list"));
        Error::new(format!("unknown metric `{name}`")).help(nearest.unwrap_or(listing.into())).at(&node.place)
    })
}
