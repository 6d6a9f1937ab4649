//! `houserule rules`

use super::options::ListFormat;
use super::output;
use crate::input::{Error, Result};
use crate::rules::{Choice, Document, Library, Reference, Rule, RuleKind, warnings};
use crate::study::dry_run;
use serde_json::{Map, Value, json};

#[derive(clap::Args)]
pub struct Arguments {
    /// Bundled documents or rule files; `document:rule` for one rule
    #[arg(required = true, value_name = "RULES")]
    documents: Vec<String>,
    #[arg(long, value_enum, ignore_case = true, default_value = "text")]
    format: ListFormat,
}

pub fn run(arguments: Arguments, library: &Library) -> Result<()> {
    let (mut texts, mut values) = (Vec::new(), Vec::new());
    for reference in arguments.documents.iter().map(|name| Reference::typed(name)) {
        let (name, id) = reference.split().map_or((&*reference.text, None), |(name, id)| (name, Some(id)));
        let document = library.document(name, &reference.place)?;
        let unknown = |id| Error::unknown("rule", id, document.rules.iter().map(|rule| &rule.id));
        let rules = match id {
            Some(id) => std::slice::from_ref(&document.rules[document.position(id).ok_or_else(|| unknown(id))?]),
            None => &document.rules,
        };
        let warnings = check(name, &document, library)?;
        warnings.iter().for_each(|warning| output::note(&format!("warning: {warning}")));
        output::note(&format!("{}: no errors", document.source.name));
        let game = document.base().name.clone();
        let heading = format!("{} ({}, on {game})\n{}", document.title, document.name, wrapped(&document.about, ""));
        texts.push(
            [heading.trim_end().into()].into_iter().chain(rules.iter().map(describe)).collect::<Vec<_>>().join("\n\n"),
        );
        values.push(json!({
            "name": document.name,
            "title": document.title,
            "game": game,
            "rules": rules.iter().map(as_json).collect::<Vec<_>>(),
            "warnings": warnings,
        }));
    }
    match arguments.format {
        ListFormat::Text => output::print(&output::harmless(&texts.join("\n\n"))),
        ListFormat::Json => {
            output::print(&format!("{:#}", if values.len() == 1 { values.swap_remove(0) } else { values.into() }))
        }
    }
}

/// Tries the document as it stands, and then with each rule that is off until named.
fn check(name: &str, document: &Document, library: &Library) -> Result<Vec<String>> {
    let whole = Choice::of(Reference::typed(name));
    let rules = whole.compile(library)?;
    dry_run(&rules)?;
    for rule in document.rules.iter().filter(|rule| !rule.default && rule.kind != RuleKind::TableTalk) {
        dry_run(&Choice { with: vec![Reference::typed(&rule.id)], ..whole.clone() }.compile(library)?)?;
    }
    Ok(warnings(&rules))
}

fn as_json(rule: &Rule) -> Value {
    let parameters = rule.parameters.iter().map(|(name, value)| (name.clone(), json!(value.text().ok())));
    json!({
        "id": rule.id,
        "kind": rule.kind.name(),
        "default": rule.default,
        "says": rule.says,
        "reading": rule.reading,
        "parameters": parameters.collect::<Map<_, _>>(),
    })
}

fn wrapped(text: &str, indent: &str) -> String {
    textwrap::fill(text, textwrap::Options::new(100).initial_indent(indent).subsequent_indent(indent))
}

fn describe(rule: &Rule) -> String {
    let mut lines =
        vec![format!("{}  [{}{}]", rule.id, rule.kind.name(), if rule.default { "" } else { ", off until named" })];
    lines.extend((!rule.says.is_empty()).then(|| wrapped(&rule.says, "  ")));
    lines.extend(rule.reading.iter().map(|reading| wrapped(&format!("Reading: {reading}"), "  ")));
    lines.extend(
        rule.parameters
            .iter()
            .map(|(name, value)| format!("  Parameter: {name} = {}", value.text().unwrap_or_default())),
    );
    lines.extend(rule.needs.iter().map(|need| format!("  Needs: {}", need.text().unwrap_or_default())));
    lines.join("\n")
}
