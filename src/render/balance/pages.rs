//! The pages of a report and of a comparison.

use super::phrases::level_list;
use super::{
    assumptions, attribution, campaign, choices, gains, lethality, more_foes, rooms, studies, swing, verdict, worth,
};
use crate::balance::findings::{BookFindings, Findings, Game, Selection};
use crate::render::{Block, Page, Section};
use crate::study::FightMetric;
use crate::words;

impl Findings {
    /// The whole report.
    pub fn page(&self) -> Page {
        self.opening()
            .with(Section::new("The verdict").with_all(verdict::blocks(self)))
            .with(rooms::section(self))
            .with(more_foes::section(self))
            .with(lethality::section(self))
            .with(swing::section(self))
            .with(attribution::section(self))
            .with(worth::section(self))
            .with(gains::section(self))
            .with(choices::section(self))
            .with(studies::section(self))
            .with(campaign::section(self))
            .with(assumptions::section(self))
    }

    /// The verdict alone, with a module's rooms.
    pub fn summary(&self) -> Page {
        self.closed(verdict::blocks(self).into_iter().chain(self.headed("Room by room", rooms::blocks(self))))
    }

    /// The verdict, and the figures by level, by room or by character.
    pub fn comparison(&self) -> Page {
        let figures = [
            self.headed("Room by room", rooms::blocks(self)),
            self.headed("How many more foes", more_foes::overview(self)),
            self.headed("Who gains", gains::members(self)),
        ]
        .concat();
        let passed_over = self.documents().flat_map(choices::passed_over).map(Block::from);
        self.closed(verdict::blocks(self).into_iter().chain(passed_over).chain(figures))
    }

    /// With several documents the blocks get a heading, so that they do not read as part of the last one's verdict.
    fn headed(&self, title: &str, blocks: Vec<Block>) -> Vec<Block> {
        if self.documents().count() > 1 { vec![Section::new(title).with_all(blocks).into()] } else { blocks }
    }

    fn closed(&self, blocks: impl Iterator<Item = Block>) -> Page {
        blocks.fold(self.opening(), Page::with).with(Block::SmallPrint(self.small_print()))
    }

    fn opening(&self) -> Page {
        Page { variants: self.titles(), ..Page::new(self.title()) }.with(self.introduction())
    }

    pub(super) fn titles(&self) -> Vec<String> {
        self.books().map(|book| book.title().into()).collect()
    }

    fn title(&self) -> String {
        match self.documents().collect::<Vec<_>>()[..] {
            [one] => format!("{} against {}", one.title(), one.base().title()),
            ref all => format!("{} sets of house rules, side by side", all.len()),
        }
    }

    fn introduction(&self) -> String {
        let suite = &self.games[0].suite;
        let party = match &self.request.party {
            Some(party) => party.title.clone().unwrap_or("Your party".into()),
            None => format!("A party of four, at {},", level_list(suite.tiers.iter().map(|tier| tier.level))),
        };
        let names = suite.encounter_names();
        let met = match &self.request.module {
            Some(module) => format!("the {} of {}.", words::counted(names.len() as u64, "room"), module.title),
            None => format!(
                "{}. These are hard fights, set so that by the book it fails to win about {}.",
                words::list(&names, names.len()),
                words::one_in(
                    self.games[0]
                        .all()
                        .next()
                        .expect("a game has its book")
                        .compared(Selection::ALL, FightMetric::Defeat)
                        .before,
                    0
                )
            ),
        };
        let against = |game: &Game| {
            let titles: Vec<&str> = game.all().skip(1).map(BookFindings::title).collect();
            format!("{} against {}", words::list(&titles, titles.len()), game.books[0].title)
        };
        let bases = match &self.games[..] {
            [_] => String::new(),
            games => format!(
                " Each document is set against its own base game: {}.",
                games.iter().map(against).collect::<Vec<_>>().join("; ")
            ),
        };
        format!("{party} meets {met}{bases}")
    }

    pub(super) fn small_print(&self) -> String {
        super::phrases::small_print(self.fights, self.seed)
    }

    /// A subsection for each document; or, if there is only one, just its blocks.
    pub(super) fn by_document(&self, blocks: impl Fn(BookFindings) -> Vec<Block>) -> Vec<Block> {
        match self.documents().collect::<Vec<_>>()[..] {
            [one] => blocks(one),
            ref all => all.iter().map(|&one| Section::new(one.title()).with_all(blocks(one)).into()).collect(),
        }
    }

    /// Blocks on each document: in full if there is only one, and otherwise as an appendix.
    pub(super) fn for_each_document(&self, title: &str, block: impl Fn(BookFindings) -> Block) -> Vec<Block> {
        let blocks: Vec<Block> = self.documents().map(block).collect();
        if blocks.len() == 1 { blocks } else { vec![Section::new(title).with_all(blocks).appendix()] }
    }
}
