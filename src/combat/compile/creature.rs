//! A sheet compiled for fighting: what a creature can do, and the tactics that it follows.

use super::event_filter::EventFilter;
use super::predicate::Predicate;
use super::price::Price;
use super::rule_use::RuleUseCounter;
use super::trait_value::TraitValue;
use super::traits::Traits;
use crate::creature::Sheet;
use crate::dice::{Sampler, Stream};
use crate::formula::{Conditions, Expr, Fact, State, Term};
use crate::input::Result;
use crate::rules::{ActionId, Given, Per, Ruleset, marks};
use std::cell::OnceCell;
use std::ops::Range;
use std::sync::Arc;

/// A weapon, a spell or another action, as one creature has it.
#[derive(Debug)]
pub(in crate::combat) struct Tool {
    pub name: String,
    pub given: Given,
    /// Tells it from every tool that formulas could tell it from.
    pub digest: u64,
    /// The counter that holds its uses or its ammunition.
    pub pool: Option<usize>,
    pub range: TraitValue,
    pub action: Option<CompiledAction>,
}

#[derive(Debug)]
pub(in crate::combat) struct CompiledAction {
    pub id: ActionId,
    pub when: Predicate,
    pub targets: Term,
    pub at_least: Term,
    pub amount: Term,
    pub time: Term,
    pub price: Option<Box<Price>>,
    /// The mean of `targets`, where the running fight has no bearing on it.
    pub(super) mean_reach: Option<f32>,
    /// It is never used in a fight with no ground.
    pub(super) needs_ground: bool,
    pub credit: RuleUseCounter,
}

impl CompiledAction {
    /// About how many it would reach now.
    pub fn reach(&self, state: &impl State, luck: &mut Stream) -> f32 {
        self.mean_reach.unwrap_or_else(|| self.targets.roll(state, luck) as f32)
    }
}

/// What is left of a term in a fight with no ground.
pub(super) fn without_ground(term: &Term) -> Result<Term> {
    let ground = Conditions::from(marks::RANKED) | marks::OPEN_GROUND | marks::CORRIDOR | marks::BEHIND | marks::PEACE;
    term.bind(&|_, fact| match fact {
        Fact::Condition(condition) if ground.has(condition) => Some(0.0),
        Fact::Distance => Some(0.0),
        _ => None,
    })
}

/// The tool of a creature that is using none.
pub(in crate::combat) const BARE: usize = 0;

/// What a creature means to do this round.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::combat) enum Intent {
    Melee,
    Shoot,
    Use(u16),
    Withdraw,
    Flee,
    Wait,
}

/// A tactic, with each thing that this creature could do to follow it.
#[derive(Debug)]
pub(in crate::combat) struct CompiledTactic {
    pub when: Predicate,
    pub intents: Vec<Intent>,
    /// It leaves the choice to the creature's own judgement.
    pub is_judgement: bool,
    pub credit: RuleUseCounter,
}

#[derive(Debug)]
pub struct CompiledCreature {
    pub sheet: Arc<Sheet>,
    pub(in crate::combat) hp: Sampler,
    pub(in crate::combat) mean_hp: f32,
    pub(in crate::combat) tools: Vec<Tool>,
    pub(in crate::combat) melee: Range<usize>,
    /// Attacks in its routine, and how many of them come again with each further blow.
    pub(in crate::combat) attacks: [usize; 2],
    /// The attacks of its routine may differ in their rate, or in whether they are ready.
    pub(in crate::combat) arms_differ: bool,
    pub(in crate::combat) missile: Option<usize>,
    pub(in crate::combat) compiled_tactics: Vec<CompiledTactic>,
    /// The rules' counters, the uses of limited triggers, then its own pools: how each starts, and
    /// when it starts again.
    pub(in crate::combat) counters: Vec<f64>,
    pub(in crate::combat) periods: Vec<Per>,
    /// How many of them are the same for every creature under these rules.
    pub(in crate::combat) shared_counters: usize,
    pub(in crate::combat) spell_pools: Range<usize>,
    pub(in crate::combat) traits: Traits,
    pub(super) event_filter: OnceCell<EventFilter>,
    /// The house rules behind its traits.
    pub(in crate::combat) credit: RuleUseCounter,
}

impl CompiledCreature {
    /// The events that can set off a trigger of its own, against anyone.
    pub(super) fn event_filter(&self, rules: &Ruleset) -> &EventFilter {
        self.event_filter.get_or_init(|| {
            let lacks = |part: &Expr| self.sheet.subject.special(part.needed_special()?).is_false().then_some(());
            let mut filter = EventFilter::default();
            for trigger in rules.triggers.iter().filter(|trigger| trigger.when.expr.needs(&lacks).is_none()) {
                filter.admit(trigger.event, trigger.when.expr.needed_condition().map(Conditions::from));
            }
            filter
        })
    }

    #[inline(always)]
    pub(in crate::combat) fn tool_for(&self, intent: Intent) -> usize {
        match intent {
            Intent::Melee if !self.melee.is_empty() => self.melee.start,
            Intent::Shoot => self.missile.unwrap_or(BARE),
            Intent::Use(tool) => tool.into(),
            _ => BARE,
        }
    }

    pub fn starting_counters(&self) -> &[f64] {
        &self.counters
    }

    /// Whether it has an action that it could use in a fight with no ground.
    pub(in crate::combat) fn has_actions(&self) -> bool {
        self.tools.iter().filter_map(|tool| tool.action.as_ref()).any(|action| !action.needs_ground)
    }

    /// Whether all of these are actions that are never used in a fight with no ground.
    pub(super) fn needs_ground(&self, intents: &[Intent]) -> bool {
        intents
            .iter()
            .all(|&intent| self.tools[self.tool_for(intent)].action.as_ref().is_some_and(|action| action.needs_ground))
    }
}

/// The nearest number that a counter holds. Keeping to a grid lets three thirds or ten tenths make exactly 1.
pub(in crate::combat) fn counter_value(n: f64) -> f64 {
    const PARTS: f64 = 7_207_200.0;
    (n.clamp(-1e9, 1e9) * PARTS).round() / PARTS + 0.0
}
