//! The headline studies, each summed up from its scenario.

use crate::balance::findings::{BookFindings, Findings};
use crate::render::{Section, overview};
use crate::study::{Results, StudyKind};
use crate::words;

/// Whether a study belongs with characters, days and careers.
pub fn is_of_characters(results: &Results) -> bool {
    results.figures.iter().any(|figure| figure.study == StudyKind::Chargen)
}

pub fn section(findings: &Findings) -> Section {
    let studies: Vec<&Results> =
        findings.studies.iter().filter(|results| !results.figures.is_empty() && !is_of_characters(results)).collect();
    let titles: Vec<String> = studies.iter().map(|results| results.title.to_lowercase()).collect();
    Section::new(crate::render::capitalised(&words::list(&titles, titles.len())))
        .with_all(studies.into_iter().map(|results| summary(findings, results)))
}

pub fn summary(findings: &Findings, results: &Results) -> Section {
    let is_run = |name: &&str| results.variants.iter().any(|variant| variant == name);
    let same: Vec<&str> = findings.documents().filter(|book| !is_run(&book.name())).map(BookFindings::title).collect();
    let scope = match findings.books().any(|book| is_run(&book.name())) {
        false => format!(" These rules are laid over {}.", findings.games[0].books[0].title),
        true if same.is_empty() => String::new(),
        true => format!(
            " Left out, because each of their attacks here is as in their base game: {}.",
            words::list(&same, same.len())
        ),
    };
    Section::new(&results.title)
        .with(format!("{}{scope}", results.about))
        .with_all(overview(&titled(findings, results)))
}

/// The results with each document's title in place of its name, as in the rest of the report.
fn titled(findings: &Findings, results: &Results) -> Results {
    let mut results = results.clone();
    let of_figures = results.figures.iter_mut().map(|figure| &mut figure.variant);
    for name in results.variants.iter_mut().chain(of_figures) {
        let title = findings.books().find(|book| book.name() == name.as_str()).map(BookFindings::title);
        if let Some(title) = title {
            *name = title.to_string();
        }
    }
    results
}
