//! A scenario's findings in a few sentences.

use super::findings::Topic;
use super::grid::{self, Case, Study};
use crate::report::data::Frame;
use crate::report::metric::subject;
use crate::report::words::{self, Weight};
use crate::study::{Results, StudyKind};
use indexmap::IndexMap;

/// The variants that get a sentence each.
const NAMED: usize = 3;

pub fn verdict(results: &Results) -> Vec<String> {
    sentences(&grid::studies(&Frame::new(std::slice::from_ref(results)), &results.variants))
}

pub(super) fn sentences(studies: &[Study]) -> Vec<String> {
    let mut kinds: IndexMap<StudyKind, (&Study, Vec<&Case>)> = IndexMap::new();
    for study in studies {
        kinds.entry(study.kind).or_insert((study, Vec::new())).1.extend(&study.cases);
    }
    let mut sentences = Vec::new();
    for (study, cases) in kinds.values() {
        // A second metric, while the verdict is still short.
        let metrics = if kinds.len() == 1 && study.variants.len() <= NAMED { 2 } else { 1 };
        for metric in study.headline().into_iter().take(metrics) {
            let named = if kinds.len() > 2 { 1 } else { NAMED };
            sentences.extend(on_topic(Topic { cases, metric, variants: study.variants }, named));
        }
    }
    sentences.into_iter().map(|sentence| sentence + ".").collect()
}

fn on_topic(topic: Topic, most: usize) -> Vec<String> {
    let ranked = topic.ranked();
    if ranked.is_empty() {
        return (0..topic.variants.len()).filter_map(|variant| topic.range(variant)).take(most).collect();
    }
    // One variant left over would take as many words to sum up as to name.
    let (named, rest) = ranked.split_at(if ranked.len() <= most + 1 { ranked.len() } else { most });
    let mut sentences: Vec<String> = named.iter().filter_map(|&variant| topic.change(variant)).collect();
    if let Some(weight) = rest.first().and_then(|&variant| topic.weight(variant)) {
        let names: Vec<&String> = rest.iter().map(|&variant| &topic.variants[variant]).collect();
        let size = if weight == Weight::Clear { "no larger".into() } else { topic.slightness(rest) };
        sentences.push(format!("Under {}, the change in {} is {size}", words::list(&names, 3), subject(topic.metric)));
    }
    sentences
}
