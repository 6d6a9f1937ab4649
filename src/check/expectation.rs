//! Reading a scenario's `[[expect]]` tables into claims about single figures.

use super::Key;
use super::claim::{Claim, Other, Relation};
use super::survey::Survey;
use super::tolerance::{Leeway, find_metric, is_percentage};
use crate::input::{Error, Fields, Node, Result, same_name};
use crate::study::{Case, Figure, Unit};

pub const FIGURE: [&str; 3] = ["case", "variant", "metric"];
const BOUNDS: [(&str, Relation); 4] = [
    ("at_least", Relation::AtLeast),
    ("at_most", Relation::AtMost),
    ("above", Relation::Above),
    ("below", Relation::Below),
];

pub fn expectation_keys() -> Vec<&'static str> {
    [&["says", "within", "of"][..], &FIGURE, &BOUNDS.map(|bound| bound.0)].concat()
}

pub fn claims(survey: &Survey) -> Result<Vec<Claim>> {
    let each: Result<Vec<_>> = survey.scenario.expectations.iter().map(|node| read(node, survey)).collect();
    Ok(each?.concat())
}

fn read(node: &Node, survey: &Survey) -> Result<Vec<Claim>> {
    let fields = node.fields("expectation", &expectation_keys())?;
    let mut cases = fields.each("case", |name| cases_named(name, survey))?.concat();
    let metric = metric_in(fields.need("metric")?, &cases, survey)?;
    if cases.is_empty() {
        // By kind, so that a case whose builds are all forbidden is not passed over.
        let has = |case: &Case| survey.figures.keys().any(|key| key.case == case.name && key.metric == metric.metric);
        let is_empty =
            |case: &Case| case.kind == metric.study && survey.figures.keys().all(|key| key.case != case.name);
        cases = survey.cases.iter().filter(|case| has(case) || is_empty(case)).collect();
    }
    let variants = fields.each("variant", |name| variant_named(name, survey))?;
    let (says, tests) = (fields.read("says", Node::text)?.unwrap_or_default(), tests(&fields, metric.unit)?);
    let mut claims = Vec::new();
    for case in cases {
        let own: Vec<&str> = case.variants.iter().map(|&place| &*survey.scenario.variants[place].name).collect();
        for variant in if variants.is_empty() { &own } else { &variants } {
            let subject = Key::new(&case.name, variant, &metric.metric);
            for &(relation, bound) in &tests {
                let other = other(bound, &subject, case, metric.unit, survey)?;
                if other != Other::Figure(subject.clone()) {
                    let (says, place, subject) = (says.clone(), node.place.to_string(), subject.clone());
                    claims.push(Claim { says, place, subject, unit: metric.unit, relation, other });
                }
            }
        }
    }
    if claims.is_empty() { Err(node.error("this compares a figure only with itself")) } else { Ok(claims) }
}

/// Each relation, and what it is to.
fn tests<'n>(fields: &Fields<'n>, unit: Unit) -> Result<Vec<(Relation, &'n Node)>> {
    let mut tests: Vec<_> = BOUNDS.iter().filter_map(|&(key, relation)| Some((relation, fields.get(key)?))).collect();
    if fields.get("within").or(fields.get("of")).is_some() {
        tests.push((Relation::Within(Leeway::read(fields.need("within")?, unit)?), fields.need("of")?));
    }
    if tests.is_empty() {
        let help = "give `at_least`, `at_most`, `above`, `below`, or `within` and `of`";
        return Err(fields.place.error("this expects nothing").help(help));
    }
    Ok(tests)
}

/// A number; the name of a variant or a case; or a table of what differs from the subject.
fn other(node: &Node, subject: &Key, case: &Case, unit: Unit, survey: &Survey) -> Result<Other> {
    let [other_case, variant, metric] = if node.is_table() {
        let fields = node.fields("figure", &FIGURE)?;
        FIGURE.map(|key| fields.get(key))
    } else if node.number().is_ok() {
        return number(node, unit).map(Other::Number);
    } else {
        match (cases_named(node, survey), variant_named(node, survey)) {
            (Ok(_), Ok(name)) => {
                let help = format!("write {{ case = \"{name}\" }} or {{ variant = \"{name}\" }}");
                return Err(node.error(format!("`{name}` is both a case and a variant")).help(help));
            }
            (Ok(_), _) => [Some(node), None, None],
            (_, Ok(_)) => [None, Some(node), None],
            _ => {
                let variants = survey.scenario.variants.iter().map(|variant| &variant.name);
                let names = variants.chain(survey.scenario.studies.iter().map(|study| &study.name));
                return Err(Error::unknown("number, variant or case", &node.text()?, names).at(&node.place));
            }
        }
    };
    let case = other_case.map_or(Ok(case), |name| counterpart(case, name, survey))?;
    let variant = variant.map_or(Ok(&*subject.variant), |name| variant_named(name, survey))?;
    let metric = match metric.map(|name| metric_in(name, &[case], survey)).transpose()? {
        Some(figure) if figure.unit != unit => return Err(node.error("a share cannot be compared with an amount")),
        figure => figure.map_or(&subject.metric, |figure| &figure.metric),
    };
    Ok(Other::Figure(Key::new(&case.name, variant, metric)))
}

fn number(node: &Node, unit: Unit) -> Result<f64> {
    match (node.number()?, unit) {
        (share, Unit::Share) if !(0.0..=1.0).contains(&share) => {
            Err(node.error("this metric is a share, from 0 to 1").help("write 0.6 or \"60%\""))
        }
        (_, Unit::Amount) if is_percentage(node) => Err(node.error("this metric is an amount, not a percentage")),
        (number, _) => Ok(number),
    }
}

/// The case named; or, of the sweep named, the case with the same values as `own`.
fn counterpart<'s>(own: &Case, name: &Node, survey: &'s Survey) -> Result<&'s Case> {
    match &cases_named(name, survey)?[..] {
        [only] => Ok(only),
        several => several.iter().copied().find(|case| case.sweep == own.sweep).ok_or_else(|| {
            name.error(format!("no case of this sweep matches `{}`", own.name))
                .help(format!("name one of them, such as `{}`", several[0].name))
        }),
    }
}

/// One case, or all those of a sweep.
fn cases_named<'s>(node: &Node, survey: &'s Survey) -> Result<Vec<&'s Case>> {
    let name = node.text()?;
    let likenesses: [fn(&str, &str) -> bool; 2] = [|a, b| a == b, same_name];
    let found = likenesses.iter().map(|like| {
        survey.cases.iter().filter(|case| like(&case.name, &name) || like(&case.family, &name)).collect::<Vec<_>>()
    });
    let unknown = || Error::unknown("case", &name, survey.cases.iter().map(|case| &case.name)).at(&node.place);
    found.into_iter().find(|cases| !cases.is_empty()).ok_or_else(unknown)
}

fn variant_named<'s>(node: &Node, survey: &'s Survey) -> Result<&'s str> {
    let (name, names) = (node.text()?, survey.scenario.variants.iter().map(|variant| &*variant.name));
    let found = names.clone().find(|own| *own == name).or_else(|| names.clone().find(|own| same_name(own, &name)));
    found.ok_or_else(|| Error::unknown("variant", &name, names).at(&node.place))
}

/// A figure of the metric named, from studies of the same kind as `cases`, or from any if there are none.
fn metric_in<'s>(node: &Node, cases: &[&Case], survey: &'s Survey) -> Result<&'s Figure> {
    let is_alike = |figure: &&Figure| cases.is_empty() || cases.iter().any(|case| case.kind == figure.study);
    find_metric(&node.text()?, &survey.figures.values().filter(is_alike).collect::<Vec<_>>(), node)
}
