//! Setting house rules against their base game, and rating monsters.

use super::answer::Answer;
use super::context::{Context, Unmetered};
use super::options::Sampling;
use super::report::{FightFigure, Report};
use crate::balance::{Depth, Findings, Module, RateRequest, Ratings, ReportContext, ReportRequest};
use crate::input::{Files, Result};
use crate::render::{self, slug};
use crate::rules::Reference;
use crate::study::{PartyFile, Variant};
use indexmap::IndexSet;
use serde::{Deserialize, Serialize};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

pub(super) const RATINGS_NAME: &str = "ratings";

/// A request for the balance report, or for its verdict alone.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Comparison {
    /// Rule files, bundled documents or `document:rule`. With none, the bundled documents are measured.
    pub rules: Vec<String>,
    /// A party file, in place of the standard party.
    pub party: Option<PathBuf>,
    /// A module, in place of the standard encounters.
    pub module: Option<PathBuf>,
    pub sampling: Sampling,
    /// The folder that the replay will be run from, as [`Files::identify`] would name it. With none, the replay
    /// names files as this request does.
    pub replay_folder: Option<PathBuf>,
}

pub(super) fn report_context<'a>(sampling: &Sampling, context: &'a Context) -> Result<ReportContext<'a>> {
    ReportContext::new(&context.library, sampling.seed, sampling.amount()?, context.observer)
}

impl Comparison {
    pub(super) fn answer(&self, depth: Depth, context: &Context) -> Result<Answer> {
        let Context { library, observer } = context;
        let request = self.request(depth, context)?;
        let name = self.name(depth, context)?;
        let send_early = |findings: &Findings| {
            if observer.wants_early_answers() {
                observer.early_answer(&Answer::Report(report(&name, findings, depth).into()));
            }
        };
        if depth == Depth::Quick && observer.wants_early_answers() {
            let unmetered = Unmetered(*observer);
            let rough = ReportContext::new(library, self.sampling.seed, None, &unmetered)?;
            send_early(&Findings::of(&rough, &ReportRequest { depth: Depth::Rough, ..request.clone() }, &|_| ())?);
        }
        let findings = Findings::of(&report_context(&self.sampling, context)?, &request, &send_early)?;
        let replay = findings.scenario(&|path| self.locate(path, context.files()));
        let handout = render::handout_html(&findings.handout());
        Ok(Answer::Report(
            Report { handout: Some(handout), replay: Some(replay), ..report(&name, &findings, depth) }.into(),
        ))
    }

    /// What the answer's files are called.
    pub(super) fn name(&self, depth: Depth, context: &Context) -> Result<String> {
        let document = |rules: &str| {
            let reference = Reference::typed(rules);
            context.library.document(reference.split().map_or(rules, |split| split.0), &reference.place)
        };
        let documents: Vec<_> = self.rules.iter().map(|rules| document(rules)).collect::<Result<_>>()?;
        // A game that is named beside rules that stand on it is only their baseline.
        let is_baseline = |game| {
            documents
                .iter()
                .any(|other| other.chain().iter().rev().skip(1).any(|below| below.game && Arc::ptr_eq(below, game)))
        };
        let named = self.rules.iter().zip(&documents).filter(|(_, document)| !is_baseline(document));
        let names: IndexSet<String> = named.map(|(rules, _)| Variant::typed(rules).name).collect();
        let stem = Vec::from_iter(names).join(" ");
        Ok(slug(&if depth == Depth::Full { stem } else { format!("compare {stem}") }))
    }

    fn request(&self, depth: Depth, context: &Context) -> Result<ReportRequest> {
        Ok(ReportRequest {
            rules: self.rules.clone(),
            party: self.party.as_ref().map(|path| PartyFile::open(path, &context.library)).transpose()?,
            module: self.module.as_ref().map(|path| Module::open(path, &context.library)).transpose()?,
            depth,
        })
    }

    /// The path by which the replay finds a file of the request.
    fn locate(&self, path: &str, files: &dyn Files) -> String {
        let Some((folder, file)) = self.replay_folder.as_ref().zip(files.identify(Path::new(path))) else {
            return path.into();
        };
        let shared = folder.components().zip(file.components()).take_while(|(a, b)| a == b).count();
        // On Windows, paths on different drives share nothing, and the whole path is kept.
        let upward = folder.components().skip(shared).filter(|_| shared > 0).map(|_| Component::ParentDir);
        upward.chain(file.components().skip(shared)).collect::<PathBuf>().to_string_lossy().replace('\\', "/")
    }
}

fn report(name: &str, findings: &Findings, depth: Depth) -> Report {
    let results = findings.results();
    let (page, summary) = match depth {
        Depth::Full => (findings.page(), findings.summary()),
        Depth::Rough | Depth::Quick => (findings.comparison(), findings.comparison()),
    };
    let fights = FightFigure::all(&results, findings);
    Report { summary, chat: Some(findings.chat()), fights, ..Report::of(name, page, results) }
}

/// A request for the strength of each monster in a bestiary.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rate {
    /// A file, or the name of a bundled game.
    pub bestiary: String,
    /// Each is set beside its base game.
    pub rules: Vec<String>,
    pub sampling: Sampling,
}

impl Rate {
    pub(super) fn answer(&self, context: &Context) -> Result<Answer> {
        let request = RateRequest { bestiary: self.bestiary.clone(), rules: self.rules.clone() };
        let ratings = Ratings::measure(&report_context(&self.sampling, context)?, &request)?;
        Ok(Answer::Report(Report::of(RATINGS_NAME, ratings.page(), vec![ratings.results()]).into()))
    }
}
