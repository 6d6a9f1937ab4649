//! How often each house rule came into play.

use super::tables;
use crate::report::page::Section;
use crate::report::table::Cell;
use crate::report::words;
use crate::study::{Firing, Results};
use indexmap::IndexMap;

pub fn section(results: &Results) -> Section {
    let mut rules: IndexMap<(&str, &str), Vec<&Firing>> = IndexMap::new();
    for firing in &results.firings {
        rules.entry((&firing.variant, &firing.rule)).or_default().push(firing);
    }
    let several_cases = results.firings.iter().any(|firing| firing.case != results.firings[0].case);
    let rows = rules.iter().map(|(&(variant, rule), firings)| {
        let rates = || firings.iter().map(|firing| firing.per_fight);
        let (least, most) = (rates().fold(f64::INFINITY, f64::min), rates().fold(0.0, f64::max));
        let [low, high] = [least, most].map(words::amount);
        let busiest = firings.iter().find(|firing| most > 0.0 && firing.per_fight == most);
        let rate = Cell::Number(if low == high { low } else { format!("{low} to {high}") });
        vec![variant.into(), rule.into(), rate, busiest.map_or("", |firing| &firing.case).into()]
    });
    let headings = ["Variant", "Rule", "Times per fight"].into_iter().chain(several_cases.then_some("Most often in"));
    Section::new("Rules in play").with(tables::capped(headings.map(String::from).collect(), rows, rules.len()))
}
