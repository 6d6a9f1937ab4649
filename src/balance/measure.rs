//! The order in which a report is measured.

use super::attribution::attribute;
use super::context::{Depth, ReportContext};
use super::documents::{Book, by_base_game};
use super::encounter::lineup;
use super::findings::{Findings, Game, MemberSummary, ReportRequest};
use super::lethality::BookFigures;
use super::rooms_in_order::RoomsInOrder;
use super::suite::EncounterSuite;
use super::variation::Reference;
use super::worth::{Levelled, price};
use super::{gains, kept_figures, studies};
use crate::creature::{Kit, Side};
use crate::input::Result;
use crate::study::{Results, Setting, each};
use crate::words;
use std::sync::Arc;

/// Rough costs, for the progress bar: of a book's lethality, of each other part for a book, of a rule, and of a study.
const LETHALITY: u64 = 50;
const PART: u64 = 10;
const RULE: u64 = 2;
const STUDY: u64 = 15;

impl Findings {
    /// Measures what a request asks for. `early` is shown the findings so far: first the verdict, then more of them.
    pub fn of(context: &ReportContext, request: &ReportRequest, early: &(dyn Fn(&Self) + Sync)) -> Result<Self> {
        let mut context = context.clone();
        context.depth = request.depth;
        context.bestiary = request.module.as_ref().map(|module| module.bestiary.clone()).unwrap_or_default();
        let (context, plan) = (&context, &context.plan);
        let games: Vec<Arc<[Book]>> = by_base_game(&request.rules, context)?.into_iter().map(Arc::from).collect();
        let is_full = request.depth == Depth::Full;
        let details = |book: &Book| 3 * PART + RULE * book.parts.len() as u64;
        let books = games.iter().flat_map(|books| books.iter());
        let studies = (plan.choice_studies.len() + plan.rule_studies.len()) as u64 * STUDY;
        context.progress.expect(
            books.clone().count() as u64 * LETHALITY
                + if is_full { books.map(details).sum::<u64>() + studies } else { 0 },
        );
        let settings: Vec<Vec<Setting>> =
            games.iter().map(|books| books.iter().map(|book| context.setting(&book.rules)).collect()).collect();
        let measured =
            games.iter().zip(&settings).map(|(books, settings)| Game::measure(context, request, books, settings));
        let mut findings = Self {
            plan: plan.clone(),
            request: request.clone(),
            games: measured.collect::<Result<_>>()?,
            studies: Vec::new(),
            seed: context.seed,
            sampling: context.sampling,
            fights: context.fights(),
        };
        let parts: &[Part] = if is_full {
            &[Game::take_apart, Game::price, Game::find_gains, Game::campaign]
        } else {
            &[Game::find_gains]
        };
        for part in parts {
            early(&findings);
            findings.games.iter_mut().zip(&settings).try_for_each(|(game, settings)| part(game, context, settings))?;
            findings.fights = context.fights();
        }
        if is_full {
            early(&findings);
            // Someone who names a document is waiting to hear about it, and these studies are much of the work.
            let context = &if request.rules.is_empty() { context.clone() } else { context.rougher() };
            let books: Vec<&[Book]> = games.iter().map(|books| &books[..]).collect();
            let of_choices = plan.choice_studies.iter().map(|name| studies::of_choices(context, name, &books));
            let of_rules = plan.rule_studies.iter().map(|name| studies::of_rules(context, name, &books[0][0]));
            findings.studies =
                of_choices.chain(of_rules).inspect(|_| context.progress.advance(STUDY)).collect::<Result<_>>()?;
            findings.fights = context.fights();
        }
        Ok(findings)
    }
}

/// A part of a report that is measured once a game has its verdict. The settings are by book.
type Part = fn(&mut Game, &ReportContext, &[Setting]) -> Result<()>;

impl Game {
    fn measure(
        context: &ReportContext,
        request: &ReportRequest,
        books: &Arc<[Book]>,
        settings: &[Setting],
    ) -> Result<Self> {
        let levels = match request.depth {
            Depth::Full => &context.plan.levels[..],
            Depth::Quick => &context.plan.key_levels,
            Depth::Rough => &context.plan.key_levels[context.plan.key_levels.len() / 2..][..1],
        };
        let game = (!books[0].is_file).then(|| books[0].name());
        let suite =
            EncounterSuite::new(context, (game, settings), levels, request.party.as_ref(), request.module.as_ref())?;
        let figures = each(&Vec::from_iter(settings.iter().enumerate()), |&(book, setting)| {
            let figures = match game.filter(|_| book == 0) {
                Some(game) => kept_figures::of_game(context, game, setting, &suite),
                None => BookFigures::measure(context, setting, &suite),
            };
            figures.inspect(|_| context.progress.advance(LETHALITY))
        })?;
        let middle = &suite.tiers[suite.tiers.len() / 2];
        let members = |setting| {
            let party = lineup(setting, Side::Party, &middle.party)?;
            let summaries = party.members.iter().zip(&party.groups).map(|(member, (name, _))| MemberSummary {
                name: name.clone(),
                follower: member.follower,
                kit: member.typical().kit.as_ref().map(carried),
            });
            Ok(summaries.collect())
        };
        let in_order = settings.iter().zip(&figures).filter(|_| suite.is_module && middle.encounters.len() > 1);
        let rooms_in_order = each(&Vec::from_iter(in_order), |&(setting, figures)| {
            RoomsInOrder::measure(context, setting, middle, figures)
        })?;
        Ok(Self {
            books: books.clone(),
            figures,
            members: settings.iter().map(members).collect::<Result<_>>()?,
            rooms_in_order: rooms_in_order.into_iter().flatten().collect(),
            suite,
            attributions: Vec::new(),
            worths: Vec::new(),
            standings: Vec::new(),
            campaign: Results::default(),
        })
    }

    /// One book's encounters at some tiers, each at the size that is dangerous under that book.
    fn reference<'r>(
        &self,
        context: &ReportContext,
        settings: &[Setting<'r>],
        book: usize,
        tiers: &[usize],
    ) -> Result<Reference<'r>> {
        let series = tiers.iter().map(|&tier| self.suite.tiers[tier].series(context, &settings[book]));
        let series = series.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
        Ok(Reference::new(context, series, &self.figures[book].dangerous_scales(tiers)))
    }

    fn take_apart(&mut self, context: &ReportContext, settings: &[Setting]) -> Result<()> {
        let mut by_the_book = self.reference(context, settings, 0, &self.suite.key_tiers())?;
        // One document at a time, since each holds a set of compiled rules for each of its own.
        for (at, document) in self.books.iter().enumerate().skip(1) {
            let mut own = self.reference(context, settings, at, &self.suite.key_tiers())?;
            let found =
                attribute(context, (&self.books[0], &mut by_the_book), (document, &mut own), &self.figures[at])?;
            self.attributions.push(found);
            context.progress.advance(RULE * document.parts.len() as u64);
        }
        Ok(())
    }

    fn price(&mut self, context: &ReportContext, settings: &[Setting]) -> Result<()> {
        self.worths = each(&self.suite.key_tiers(), |&tier| {
            let levelled = Levelled { level: self.suite.tiers[tier].level, party: self.suite.standard_party.as_ref() };
            price(context, &self.books[0], settings, &mut self.reference(context, settings, 0, &[tier])?, levelled)
        })?;
        context.progress.advance(PART * settings.len() as u64);
        Ok(())
    }

    /// A DM's own party has no seat to swap: its members' own figures say who gains.
    fn find_gains(&mut self, context: &ReportContext, settings: &[Setting]) -> Result<()> {
        let mut standings =
            if self.suite.standard_party.is_some() { gains::options(context, settings)? } else { Vec::new() };
        if context.depth != Depth::Full {
            gains::keep_newcomers(&mut standings);
        }
        for (book, setting) in settings.iter().enumerate() {
            for tier in self.suite.key_tiers().into_iter().take(if standings.is_empty() { 0 } else { usize::MAX }) {
                let mut reference = self.reference(context, settings, book, &[tier])?;
                gains::measure(context, &mut standings, (book, setting), self.suite.tiers[tier].level, &mut reference)?;
            }
            context.progress.advance(if context.depth == Depth::Full { PART } else { 0 });
        }
        standings.retain(|standing| standing.strengths.iter().flatten().any(Option::is_some));
        self.standings = standings;
        Ok(())
    }

    fn campaign(&mut self, context: &ReportContext, settings: &[Setting]) -> Result<()> {
        let party = self.suite.standard_party.as_ref().unwrap_or(&context.plan.parties[0]);
        self.campaign = studies::campaign(context, &self.books, party)?;
        context.progress.advance(PART * settings.len() as u64);
        Ok(())
    }
}

/// A kit's arms and armour, in words.
pub(super) fn carried(kit: &Kit) -> String {
    let second = kit.second.as_ref().map(|second| format!("off-hand {second}"));
    let missile = kit.missile.as_ref().filter(|_| kit.missile != kit.weapon);
    let [weapon, shield, missile, armour] = [kit.weapon.as_ref(), kit.shield.as_ref(), missile, kit.armour.as_ref()]
        .map(|item| item.map(ToString::to_string));
    let items: Vec<String> =
        [weapon, second, shield, missile, armour].into_iter().flatten().filter(|item| item != "none").collect();
    if items.is_empty() { "nothing".into() } else { words::list(&items, items.len()) }
}
