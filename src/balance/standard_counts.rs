//! How many foes each standard encounter has: enough that by the book the party fails to win as often as the plan says.
//! With them goes the party's approach to that encounter, which it keeps under every set of rules.
//!
//! Finding them takes longer than a whole comparison, so those of the bundled games are kept in
//! `scenarios/report/counts.toml`. Any other game, and a DM's own party, gets them afresh.

use super::context::ReportContext;
use super::crossing::{FIGHTS, SizeSearch};
use super::documents::Book;
use super::encounter::Encounter;
use super::plan::{bundled_node, filled};
use super::series::Series;
use crate::input::{Node, Result};
use crate::player::Effort;
use crate::rules::bundled::BundledFolder;
use crate::study::{Setting, each, given_plan, written_plan};

/// The margin of the log of an encounter's size at the usual precision, and the blocks to take for it.
const MARGIN: f64 = 0.03;
const BLOCKS: [u64; 3] = [8, 30, 400];

/// The counts that are kept for a bundled game's standard party, by level and then encounter, if there are any.
pub(super) struct KeptCounts(Option<Node>);

impl KeptCounts {
    pub fn of(game: Option<&str>) -> Result<Self> {
        let file = bundled_node("counts")?;
        Ok(Self(game.and_then(|game| entry(&file, game).cloned())))
    }

    /// `tier` is the place of the encounter's level in the plan.
    pub fn get(&self, encounter: &Encounter, tier: usize) -> Option<Encounter> {
        let kept = entry(self.0.as_ref()?, &encounter.name)?.items().get(tier)?;
        let (counts, plan) = (entry(kept, "counts")?.items(), given_plan(entry(kept, "plan")?).ok()?);
        let counts: Vec<f64> = counts.iter().filter_map(|count| count.number().ok()).collect();
        (counts.len() == encounter.foes.items().len()).then(|| Encounter {
            counts: Some(counts),
            plan,
            ..encounter.clone()
        })
    }
}

fn entry<'a>(table: &'a Node, key: &str) -> Option<&'a Node> {
    table.entries().ok()?.iter().find(|entry| entry.0 == key).map(|entry| &entry.1)
}

/// The encounter with its counts and its plan for a party. They are the same for every seed.
pub(super) fn find(
    context: &ReportContext,
    setting: &Setting,
    party: &Node,
    encounter: &Encounter,
) -> Result<Encounter> {
    let counts = Some(dangerous_counts(context, setting, party, encounter)?);
    let by_usual_plan = Encounter { counts, ..encounter.clone() };
    let effort = if context.roughness() > 1.0 { Effort::General } else { Effort::Exhaustive };
    let plan = by_usual_plan.setup(setting, party)?.general_plan(effort)?;
    if plan == by_usual_plan.plan {
        return Ok(by_usual_plan);
    }
    let planned = Encounter { plan, ..by_usual_plan };
    Ok(Encounter { counts: Some(dangerous_counts(context, setting, party, &planned)?), ..planned })
}

fn dangerous_counts(
    context: &ReportContext,
    setting: &Setting,
    party: &Node,
    encounter: &Encounter,
) -> Result<Vec<f64>> {
    let context = &context.unseeded();
    let mut series = Series::new(context, setting, party, encounter)?;
    let mut search = SizeSearch::of_counts(context, &series, context.plan.defeats);
    let rule = context.stopping(2 * FIGHTS, BLOCKS);
    let (crossing, _) = search.find(context, &mut series, rule, MARGIN * context.roughness(), &[])?;
    let scale = crossing.size.estimate().value / series.largest_count();
    let rounded = |count: f64| {
        let parts = if count < 3.0 { 100.0 } else { 10.0 };
        (count * parts).round().max(1.0) / parts
    };
    Ok(series.setup.sides[1].counts.iter().map(|count| rounded(count * scale)).collect())
}

/// The text of `counts.toml`, found afresh for every bundled game.
pub fn standard_counts(context: &ReportContext) -> Result<String> {
    let plan = &context.plan;
    let mut text = String::from(
        "# The foes of each standard encounter and the party's plan, by level. This file is generated: see docs/report.md.\n",
    );
    for game in BundledFolder::Games.names() {
        let book = Book::typed(game, context)?;
        let setting = context.setting(&book.rules);
        text += &format!("\n[{game}]\n");
        for (at, first) in plan.encounters[0].iter().enumerate() {
            let tiers: Vec<_> = plan.levels.iter().zip(&plan.encounters).collect();
            let found = each(&tiers, |&(&level, encounters)| {
                find(context, &setting, &filled(&plan.parties[0], "level", level.into()), &encounters[at])
            })?;
            let line = |one: Encounter| {
                format!("  {{ counts = {:?}, plan = {} }},\n", one.counts.unwrap_or_default(), written_plan(&one.plan))
            };
            text += &format!("{:?} = [\n{}]\n", first.name, found.into_iter().map(line).collect::<String>());
        }
    }
    Ok(text)
}
