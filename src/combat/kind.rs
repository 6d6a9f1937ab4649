//! A sheet compiled for fighting: what a creature can do, and in what order it thinks of it.

use super::figure::Figure;
use super::test::Test;
use super::workshop::{Credit, Workshop};
use crate::creature::{Arm, Sheet, Situation};
use crate::dice::Sampler;
use crate::formula::{CellId, Role, Term};
use crate::input::Result;
use crate::rules::{Action, ActionId, Deed, Formula, Given, Per, RuleId, Ruleset, Scene, Tactic};
use std::ops::Range;
use std::sync::Arc;

/// A weapon, a spell or another action, as one creature has it.
#[derive(Debug)]
pub(super) struct Tool {
    pub name: String,
    pub given: Given,
    /// The counter that holds its uses or its ammunition.
    pub pool: Option<usize>,
    pub range: Figure,
    pub action: Option<Usage>,
}

#[derive(Debug)]
pub(super) struct Usage {
    pub id: ActionId,
    pub when: Test,
    pub targets: Term,
    pub amount: Term,
    pub credit: Credit,
}

/// The tool of a creature that is using none.
pub(super) const BARE: usize = 0;

/// What a creature means to do this round.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Intent {
    Melee,
    Shoot,
    Use(u16),
    Withdraw,
    Flee,
    Wait,
}

/// A tactic, with each thing that this creature could do to follow it.
#[derive(Debug)]
pub(super) struct Habit {
    pub when: Test,
    pub intents: Vec<Intent>,
    pub credit: Credit,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Preference {
    Random,
    Weakest,
    Casters,
}

/// The cells that the fight reads of a creature by itself.
#[derive(Debug)]
pub(super) struct Traits {
    pub dead_at: Figure,
    pub feet: Figure,
    pub close: Figure,
    pub charge: Figure,
    pub withdraw: Figure,
    pub moves_first: bool,
    pub strays: Figure,
    pub most_attackers: i32,
    pub surprise_roll: Term,
    pub surprise_shared: bool,
    pub surprise_chance: Figure,
    pub surprise_imposed: Figure,
    pub surprise_rounds: Figure,
    pub preference: Preference,
    pub caster: bool,
    pub stays_back: bool,
}

#[derive(Debug)]
pub struct Kind {
    pub(super) id: u32,
    pub sheet: Arc<Sheet>,
    pub(super) hp: Sampler,
    pub(super) tools: Vec<Tool>,
    pub(super) melee: Range<usize>,
    /// Attacks in its routine, and how many of them come again with each further blow.
    pub(super) attacks: [usize; 2],
    pub(super) missile: Option<usize>,
    pub(super) habits: Vec<Habit>,
    /// The rules' counters, the uses of limited triggers, then its own pools: how each starts, and
    /// when it starts again.
    pub(super) counters: Vec<i32>,
    pub(super) periods: Vec<Per>,
    /// How many of them are the same for every creature under these rules.
    pub(super) shared_counters: usize,
    pub(super) spell_pools: Range<usize>,
    pub(super) traits: Traits,
    /// The house rules behind its traits.
    pub(super) credit: Credit,
}

impl Kind {
    pub(super) fn new(id: u32, sheet: Arc<Sheet>, tactics: &[Tactic], workshop: &Workshop) -> Result<Self> {
        let rules = workshop.rules;
        let mut scene = Scene::new(rules, &sheet.subject, &sheet.subject, &[]);
        let traits = Traits::new(rules, &mut scene)?;
        let mut kind = Self {
            id,
            hp: Sampler::whole(&sheet.hp),
            tools: vec![Tool {
                name: String::new(),
                given: Given::new(),
                pool: None,
                range: Term::ZERO.into(),
                action: None,
            }],
            melee: 1..1 + sheet.arms.melee.len(),
            attacks: [sheet.arms.melee.len(), sheet.arms.repeated],
            missile: None,
            habits: Vec::new(),
            counters: Vec::new(),
            periods: Vec::new(),
            shared_counters: 0,
            spell_pools: 0..0,
            traits,
            credit: workshop.credit(&scene.fired),
            sheet: sheet.clone(),
        };
        for counter in rules.counters() {
            kind.add_counter(kind.at_rest(rules, &[], &counter.start)?, counter.per);
        }
        for limit in
            rules.triggers.iter().filter_map(|trigger| trigger.limit.as_ref()).filter(|limit| limit.per > Per::Round)
        {
            kind.add_counter(0, limit.per);
        }
        kind.shared_counters = kind.counters.len();
        kind.add_arms(rules)?;
        kind.add_actions(tactics, workshop)?;
        for tactic in tactics.iter().chain(&rules.tactics) {
            let (intents, before) = (kind.intents(tactic.deed, rules), scene.fired.len());
            let when = if intents.is_empty() { Term::ZERO } else { scene.formula(Role::Attacker, &tactic.when)? };
            if !when.is_false() {
                let behind: Vec<RuleId> = scene.fired[before..].iter().copied().chain(tactic.rule).collect();
                kind.habits.push(Habit { when: Test::new(when), intents, credit: workshop.credit(&behind) });
            }
        }
        Ok(kind)
    }

    fn at_rest(&self, rules: &Ruleset, given: &[(CellId, Term)], formula: &Formula) -> Result<i32> {
        let situation = Situation { hp: [self.sheet.hp.mean() as i32; 2], ..Situation::default() };
        let known = |role, fact| situation.fact(role, fact);
        let mut scene = Scene::new(rules, &self.sheet.subject, &self.sheet.subject, given).knowing(&known);
        match scene.formula(Role::Attacker, formula)?.number() {
            Some(n) => Ok(n.clamp(-1e9, 1e9).floor() as i32),
            None => Err(formula
                .place
                .error("this must be a plain number, with no dice")
                .help("roll it in a `fight-start` trigger")),
        }
    }

    fn add_counter(&mut self, start: i32, per: Per) -> usize {
        self.counters.push(start);
        self.periods.push(per);
        self.counters.len() - 1
    }

    fn add_arms(&mut self, rules: &Ruleset) -> Result<()> {
        let sheet = self.sheet.clone();
        let tool = |arm: &Arm, pool, range: Term| Tool {
            name: arm.name.clone(),
            given: arm.given.clone(),
            pool,
            range: range.into(),
            action: None,
        };
        self.tools.extend(sheet.arms.melee.iter().map(|arm| tool(arm, None, Term::ZERO)));
        if let Some(arm) = &sheet.arms.missile {
            let mut scene = Scene::new(rules, &sheet.subject, &sheet.subject, &arm.given);
            let pool = self.add_counter(scene.number(rules.ids.attack_ammunition)? as i32, Per::Fight);
            self.missile = Some(self.tools.len());
            self.tools.push(tool(arm, Some(pool), scene.cell(rules.ids.attack_range)?));
        }
        Ok(())
    }

    /// Its spells, best first, then every other action that is for it.
    fn add_actions(&mut self, tactics: &[Tactic], workshop: &Workshop) -> Result<()> {
        let (rules, sheet, first) = (workshop.rules, self.sheet.clone(), self.counters.len());
        sheet.spellbook.pools.iter().for_each(|&castings| _ = self.add_counter(castings, Per::Day));
        self.spell_pools = first..self.counters.len();
        for &(spell, pool) in &sheet.spellbook.spells {
            self.add_action(spell, Some(first + pool), workshop)?;
        }
        for (id, action) in (0..).map(ActionId).zip(&rules.actions).filter(|(_, action)| action.spell.is_none()) {
            if action.default || tactics.iter().chain(&rules.tactics).any(|tactic| tactic.deed == Deed::Use(id)) {
                self.add_action(id, None, workshop)?;
            }
        }
        Ok(())
    }

    fn add_action(&mut self, id: ActionId, pool: Option<usize>, workshop: &Workshop) -> Result<()> {
        let (rules, sheet) = (workshop.rules, self.sheet.clone());
        let action: &Action = &rules.actions[usize::from(id.0)];
        let mut given = action.given(rules);
        let mut scene = Scene::new(rules, &sheet.subject, &sheet.subject, &given);
        let mut own = |formula| scene.formula(Role::Attacker, formula);
        let when = own(&action.when)?;
        if when.is_false() {
            return Ok(());
        }
        let (range, time, targets, amount) =
            (own(&action.range)?, own(&action.time)?, own(&action.targets)?, own(&action.amount)?);
        let pool = match (pool, &action.limit) {
            (None, Some(limit)) => Some(self.add_counter(self.at_rest(rules, &given, &limit.uses)?, limit.per)),
            _ => pool,
        };
        given.push((rules.ids.action_time, time));
        let usage =
            Usage { id, when: Test::new(when), targets, amount, credit: workshop.credit(action.rule.as_slice()) };
        self.tools.push(Tool { name: action.name.to_string(), given, pool, range: range.into(), action: Some(usage) });
        Ok(())
    }

    fn intents(&self, deed: Deed, rules: &Ruleset) -> Vec<Intent> {
        let covered = |usage: &Usage| {
            let action = &rules.actions[usize::from(usage.id.0)];
            deed == Deed::Use(usage.id) || (action.default && action.deed() == deed)
        };
        match deed {
            Deed::Melee => Vec::from_iter((!self.melee.is_empty()).then_some(Intent::Melee)),
            Deed::Shoot => Vec::from_iter(self.missile.map(|_| Intent::Shoot)),
            Deed::Withdraw => vec![Intent::Withdraw],
            Deed::Flee => vec![Intent::Flee],
            Deed::Wait => vec![Intent::Wait],
            _ => (0..)
                .zip(&self.tools)
                .filter(|(_, tool)| tool.action.as_ref().is_some_and(covered))
                .map(|(i, _)| Intent::Use(i))
                .collect(),
        }
    }

    #[inline(always)]
    pub(super) fn tool_for(&self, intent: Intent) -> usize {
        match intent {
            Intent::Melee if !self.melee.is_empty() => self.melee.start,
            Intent::Shoot => self.missile.unwrap_or(BARE),
            Intent::Use(tool) => tool.into(),
            _ => BARE,
        }
    }

    pub fn starting_counters(&self) -> &[i32] {
        &self.counters
    }

    pub(super) fn has_actions(&self) -> bool {
        self.tools.last().is_some_and(|tool| tool.action.is_some())
    }
}

impl Traits {
    fn new(rules: &Ruleset, scene: &mut Scene) -> Result<Self> {
        let ids = &rules.ids;
        let preference = match scene.cell(ids.preferred_target)?.words().first().map(|word| word.folded()) {
            Some("random") => Preference::Random,
            Some("weakest") => Preference::Weakest,
            Some("casters") => Preference::Casters,
            _ => {
                return Err(rules
                    .blame(ids.preferred_target)
                    .error("`tactics.target` is 'random', 'weakest' or 'casters'"));
            }
        };
        Ok(Self {
            dead_at: scene.cell(ids.dead_at)?.into(),
            feet: scene.cell(ids.move_feet)?.into(),
            close: scene.cell(ids.move_close)?.into(),
            charge: scene.cell(ids.move_charge)?.into(),
            withdraw: scene.cell(ids.move_withdraw)?.into(),
            moves_first: scene.holds(ids.move_first)?,
            strays: scene.cell(ids.attack_strays)?.into(),
            most_attackers: (scene.number(ids.most_attackers)? as i32).max(1),
            surprise_roll: scene.cell(ids.surprise_roll)?,
            surprise_shared: scene.holds(ids.surprise_shared)?,
            surprise_chance: scene.cell(ids.surprise_chance)?.into(),
            surprise_imposed: scene.cell(ids.surprise_imposed)?.into(),
            surprise_rounds: scene.cell(ids.surprise_rounds)?.into(),
            preference,
            caster: scene.holds(ids.caster)?,
            stays_back: scene.holds(ids.stays_back)?,
        })
    }
}
