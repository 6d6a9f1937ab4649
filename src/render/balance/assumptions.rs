//! What was assumed, what was left out, and how to repeat the run.

use crate::balance::findings::{BookFindings, Findings};
use crate::render::{Block, Section, note_lines, note_paragraphs};
use crate::rules::warnings;
use crate::study::{Note, NoteKind, Results, Sampling};
use crate::words;
use indexmap::IndexSet;

pub fn section(findings: &Findings) -> Section {
    let tactics = findings.books().flat_map(|book| &book.book().rules.tactics).map(|tactic| tactic.says.clone());
    let tactics: IndexSet<String> = tactics.filter(|says| !says.is_empty()).collect();
    let readings = findings.documents().map(|book| {
        Section::new(format!("How {} was read", book.title())).with(Block::List(readings(book))).appendix()
    });
    Section::new("What was assumed")
        .with(Block::List(methods(findings)))
        .with(Section::new("What each member carries").with(Block::List(kits(findings))).appendix())
        .with(Section::new("The rules' own tactics").with(Block::List(tactics.into_iter().collect())).appendix())
        .with_all(readings)
        .with(Section::new("What was not simulated").with(Block::List(omissions(findings))).appendix())
        .with(format!("{} The HTML page and the data files have every figure, reading and omission. This command repeats the run:", findings.small_print()))
        .with(Block::Preformatted(command(findings)))
}

fn methods(findings: &Findings) -> Vec<String> {
    let parties = findings.games.iter().map(|game| {
        let names: Vec<&String> = game.members[0].iter().map(|member| &member.name).collect();
        words::list(&names, names.len())
    });
    let parties = Vec::from_iter(parties.collect::<IndexSet<String>>()).join("; or, where that is not allowed, ");
    let imported = findings.request.module.as_ref().filter(|module| module.is_imported).map(|_| {
        let distances: Vec<String> = findings.plan.room.iter().map(|ground| ground.distance.to_string()).collect();
        format!("Stat blocks give no ground, so the sides start {} feet apart, at random.", distances.join(", "))
    });
    let all = [
        format!("The party is: {parties}. It starts each encounter fresh."),
        "What a character is not given is rolled or chosen by the rules being played. A new party is rolled every few \
         dozen fights, and every margin includes the luck of who was rolled."
            .into(),
        "A document and its base game meet the same luck. About 1 in 20 differences that are only noise will still look clear.".into(),
        "Players weigh each turn's options, but in the standard encounters and in counting foes they keep to one plan, \
         whatever the rules, for where to stand, whom to strike and when to run."
            .into(),
        "Nobody parleys, scouts or avoids a fight, and there are no traps or terrain.".into(),
    ];
    all.into_iter().chain(imported).collect()
}

fn kits(findings: &Findings) -> Vec<String> {
    let kits = findings.books().flat_map(|book| {
        let members = book.game.members[book.at].iter();
        members.filter_map(move |member| {
            Some(format!("Under {}, {}: {}.", book.title(), member.name, member.kit.as_ref()?))
        })
    });
    kits.collect()
}

fn readings(book: BookFindings) -> Vec<String> {
    book.book()
        .rules
        .house_rules()
        .filter_map(|(_, rule)| Some(format!("{}: {}", rule.id, rule.reading.as_ref()?)))
        .collect()
}

/// Every note on the rules, the party and the foes.
pub fn notes(findings: &Findings) -> Vec<Note> {
    let mut notes = IndexSet::new();
    let mut add = |kind, book: Option<BookFindings>, texts: &mut dyn Iterator<Item = String>| {
        notes.extend(texts.map(|text| Note { kind, case: None, variant: book.map(|book| book.name().into()), text }));
    };
    add(NoteKind::Skipped, None, &mut findings.request.party.iter().flat_map(|party| party.notes.clone()));
    if let Some(module) = &findings.request.module {
        add(NoteKind::Skipped, None, &mut module.skipped.iter().cloned());
        add(NoteKind::Build, None, &mut module.guesses.iter().cloned());
    }
    for book in findings.books() {
        add(NoteKind::Warning, Some(book), &mut warnings(&book.book().rules).iter().map(ToString::to_string));
        for (kind, text) in &book.figures().remarks {
            add(*kind, Some(book), &mut std::iter::once(text.clone()));
        }
        add(
            NoteKind::NotSimulated,
            Some(book),
            &mut book.book().table_talk.iter().map(|(id, why)| format!("{id} is table talk. {why}")),
        );
        add(NoteKind::Reading, Some(book), &mut readings(book).into_iter());
    }
    notes.into_iter().collect()
}

/// Results that hold only some of the notes.
fn noted(findings: &Findings, wanted: impl Fn(&Note) -> bool) -> Results {
    let notes = notes(findings).into_iter().filter(wanted).collect();
    Results { notes, variants: findings.books().map(|book| book.name().into()).collect(), ..Results::default() }
}

/// What must be said beside the verdict: warnings, and whatever of a DM's own party or module was not played as written.
pub fn cautions(findings: &Findings) -> Vec<String> {
    let is_own = findings.request.party.is_some() || findings.request.module.is_some();
    let is_of_creature =
        |note: &Note| findings.books().any(|book| book.figures().remarks.contains(&(note.kind, note.text.clone())));
    note_paragraphs(&noted(findings, |note| match note.kind {
        NoteKind::Warning | NoteKind::Skipped | NoteKind::Capped => true,
        NoteKind::Build => is_own,
        NoteKind::NotSimulated => is_own && is_of_creature(note),
        _ => false,
    }))
}

fn omissions(findings: &Findings) -> Vec<String> {
    let mut said: IndexSet<String> =
        note_lines(&noted(findings, |note| note.kind == NoteKind::NotSimulated)).into_iter().collect();
    let kinds = [NoteKind::Forbidden, NoteKind::NotSimulated, NoteKind::Capped, NoteKind::Imprecise];
    for results in findings.studies.iter().chain(findings.games.iter().map(|game| &game.campaign)) {
        let notes = results.notes.iter().filter(|note| kinds.contains(&note.kind)).cloned().collect();
        said.extend(note_lines(&Results { notes, variants: results.variants.clone(), ..Results::default() }));
    }
    said.into_iter().collect()
}

fn command(findings: &Findings) -> String {
    let quoted = |typed: &String| match typed.chars().all(|c| c.is_alphanumeric() || "-_./:".contains(c)) {
        true => typed.clone(),
        false => format!("'{}'", typed.replace('\'', r"'\''")),
    };
    let request = &findings.request;
    let options = [
        request.party.as_ref().map(|party| format!("--party {}", quoted(&party.path))),
        request.module.as_ref().map(|module| format!("--module {}", quoted(&module.path))),
        Some(format!("--seed {}", findings.seed)),
        findings.sampling.map(|sampling| match sampling {
            Sampling::Samples(samples) => format!("--samples {samples}"),
            Sampling::Precision(precision) => format!("--precision {precision}"),
        }),
    ];
    let words = ["houserule report".into()].into_iter().chain(request.rules.iter().map(quoted));
    words.chain(options.into_iter().flatten()).collect::<Vec<_>>().join(" ")
}
