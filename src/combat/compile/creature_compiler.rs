//! Compiling a sheet for fighting.

use super::cache::CompileCache;
use super::creature::{
    BARE, CompiledAction, CompiledCreature, CompiledTactic, Intent, Tool, counter_value, without_ground,
};
use super::predicate::Predicate;
use super::price::Price;
use super::trait_value::TraitValue;
use super::traits::Traits;
use crate::creature::{Arm, Sheet, Situation};
use crate::dice::Sampler;
use crate::formula::{Binary, CellId, Expr, Role, Term};
use crate::input::Result;
use crate::rules::{
    ActionId, AttackKind, Formula, Given, Per, RuleId, Ruleset, Scene, Spell, Tactic, TacticAction, digest_of,
};
use std::rc::Rc;
use std::sync::Arc;

impl CompileCache<'_> {
    /// Compiles a creature. `tactics` come before the rules' own.
    pub fn kind(&self, sheet: Arc<Sheet>, tactics: &[Tactic]) -> Result<Rc<CompiledCreature>> {
        let compile = || CompiledCreature::new(sheet.clone(), tactics, self);
        // A rolled character's sheet is never met again.
        if tactics.is_empty() && sheet.models.is_none() {
            self.lasting_kind(&sheet, compile)
        } else {
            compile().map(Rc::new)
        }
    }
}

impl CompiledCreature {
    /// The creature of a sheet, with one more action if the rules let it have that.
    pub(in crate::combat) fn with_action(
        sheet: Arc<Sheet>,
        action: Option<ActionId>,
        cache: &CompileCache,
    ) -> Result<Rc<Self>> {
        let usual = cache.kind(sheet.clone(), &[])?;
        let has = |id| usual.tools.iter().any(|tool| tool.action.as_ref().is_some_and(|action| action.id == id));
        let Some(id) = action.filter(|&id| !has(id)) else { return Ok(usual) };
        let mut kind = Self::new(sheet, &[], cache)?;
        kind.add_action(id, None, cache).map(|()| Rc::new(kind))
    }

    pub(in crate::combat) fn new(sheet: Arc<Sheet>, tactics: &[Tactic], cache: &CompileCache) -> Result<Self> {
        let rules = cache.rules;
        let mut scene = Scene::new(rules, &sheet.subject, &sheet.subject, &[]);
        let traits = Traits::new(rules, &sheet, &mut scene)?;
        let mut kind = Self {
            hp: Sampler::whole(&sheet.hp),
            mean_hp: sheet.hp.mean() as f32,
            tools: vec![Tool {
                name: String::new(),
                given: Given::new(),
                digest: 0,
                pool: None,
                range: TraitValue::new(Term::ZERO, ""),
                action: None,
            }],
            melee: 1..1 + sheet.arms.melee.len(),
            attacks: [sheet.arms.melee.len(), sheet.arms.repeated],
            arms_differ: sheet.arms.melee.len() > if rules.routines_vary { 1 } else { sheet.arms.repeated },
            missile: None,
            compiled_tactics: Vec::new(),
            counters: Vec::new(),
            periods: Vec::new(),
            shared_counters: 0,
            spell_pools: 0..0,
            traits,
            event_filter: Default::default(),
            credit: cache.credit(&scene.fired),
            sheet: sheet.clone(),
        };
        for counter in rules.counters() {
            kind.add_counter(kind.at_rest(rules, &[], &counter.start)?, counter.per);
        }
        for limit in
            rules.triggers.iter().filter_map(|trigger| trigger.limit.as_ref()).filter(|limit| limit.per > Per::Round)
        {
            kind.add_counter(0.0, limit.per);
        }
        kind.shared_counters = kind.counters.len();
        kind.add_arms(rules)?;
        kind.add_actions(tactics, cache)?;
        for tactic in tactics.iter().chain(&rules.tactics) {
            let (intents, before) = (kind.intents(tactic.deed, rules), scene.fired.len());
            let is_judgement = tactic.deed == TacticAction::Best;
            let when = if intents.is_empty() && !is_judgement {
                Term::ZERO
            } else {
                scene.formula(Role::Attacker, &tactic.when)?
            };
            if !when.is_false() {
                let behind: Vec<RuleId> = scene.fired[before..].iter().copied().chain(tactic.rule).collect();
                kind.compiled_tactics.push(CompiledTactic {
                    when: Predicate::new(when),
                    intents,
                    is_judgement,
                    credit: cache.credit(&behind),
                });
            }
        }
        Ok(kind)
    }

    fn at_rest(&self, rules: &Ruleset, given: &[(CellId, Term)], formula: &Formula) -> Result<f64> {
        if let Expr::Constant(Term::Number(n)) = formula.expr {
            return Ok(counter_value(n));
        }
        let situation = Situation { hp: [self.sheet.hp.mean() as i32; 2], ..Situation::default() };
        let known = |role, fact| situation.fact(role, fact);
        let mut scene = Scene::new(rules, &self.sheet.subject, &self.sheet.subject, given).knowing(&known);
        match scene.formula(Role::Attacker, formula)?.number() {
            Some(n) => Ok(counter_value(n)),
            None => Err(formula
                .place
                .error("this must be a plain number, with no dice")
                .help("roll it in a `fight-start` trigger")),
        }
    }

    fn add_counter(&mut self, start: f64, per: Per) -> usize {
        self.counters.push(start);
        self.periods.push(per);
        self.counters.len() - 1
    }

    fn add_arms(&mut self, rules: &Ruleset) -> Result<()> {
        let sheet = self.sheet.clone();
        let tool = |arm: &Arm, pool, range: Term| Tool {
            name: arm.name.clone(),
            given: arm.given.clone(),
            digest: digest_of(&arm.given),
            pool,
            range: TraitValue::new(range, &arm.name),
            action: None,
        };
        self.tools.extend(sheet.arms.melee.iter().map(|arm| tool(arm, None, Term::ZERO)));
        if let Some(arm) = &sheet.arms.missile {
            let mut scene = Scene::new(rules, &sheet.subject, &sheet.subject, &arm.given);
            let pool = self.add_counter(scene.number(rules.ids.attack_ammunition)?.floor(), Per::Fight);
            self.missile = Some(self.tools.len());
            self.tools.push(tool(arm, Some(pool), scene.cell(rules.ids.attack_range)?));
        }
        Ok(())
    }

    /// Its spells, then every other action that is for it.
    fn add_actions(&mut self, tactics: &[Tactic], cache: &CompileCache) -> Result<()> {
        let (rules, sheet, first) = (cache.rules, self.sheet.clone(), self.counters.len());
        sheet.spellbook.pools.iter().for_each(|&castings| _ = self.add_counter(castings.into(), Per::Day));
        self.spell_pools = first..self.counters.len();
        for &(spell, pool) in &sheet.spellbook.spells {
            self.add_action(spell, Some(first + pool), cache)?;
        }
        for (id, action) in
            (0..).map(ActionId).zip(&rules.actions).take(if self.traits.caster { usize::MAX } else { 0 })
        {
            let Some(spell) = &action.spell else { continue };
            let may_be_granted = spell.level == 0 || rules[rules.ids.swappable].is_changed();
            if may_be_granted && sheet.spellbook.spells.iter().all(|prepared| prepared.0 != id) {
                let given = action.given(rules);
                let mut scene = Scene::new(rules, &sheet.subject, &sheet.subject, &given);
                let is_granted = spell.level == 0 || !self.swaps(spell, rules, &mut scene)?.is_empty();
                if is_granted && scene.holds(rules.ids.has_list)? && action.can_be_cast_by(rules, &sheet.subject)? {
                    self.add_action(id, None, cache)?;
                }
            }
        }
        for &id in self.possible_actions(cache)?.iter() {
            let action = &rules.actions[usize::from(id.0)];
            if action.default || tactics.iter().chain(&rules.tactics).any(|tactic| tactic.deed == TacticAction::Use(id))
            {
                self.add_action(id, None, cache)?;
            }
        }
        Ok(())
    }

    /// The actions other than spells that may be for it. Most of a game's are some monster's or some item's.
    fn possible_actions(&self, cache: &CompileCache) -> Result<Rc<Vec<ActionId>>> {
        let (rules, subject) = (cache.rules, &self.sheet.subject);
        cache.part(&cache.store.possible_actions, [subject, subject], 0, |reads| {
            let mut possible = Vec::new();
            for (id, action) in (0..).map(ActionId).zip(&rules.actions).filter(|(_, action)| action.spell.is_none()) {
                let given = action.given(rules);
                let mut scene = Scene::new(rules, subject, subject, &given).recording(Some(reads));
                // A way of using a weapon is judged with that weapon in hand.
                if action.manoeuvre.is_some() || !scene.formula(Role::Attacker, &action.when)?.is_false() {
                    possible.push(id);
                }
            }
            Ok((possible, Vec::new()))
        })
    }

    /// The pools of prepared spells that can be given up to cast a spell, the least valued first.
    fn swaps(&self, spell: &Spell, rules: &Ruleset, scene: &mut Scene) -> Result<Vec<usize>> {
        if !rules[rules.ids.swappable].is_changed() || !scene.holds(rules.ids.swappable)? {
            return Ok(Vec::new());
        }
        let level_and_pool = |&(id, pool): &(ActionId, usize)| {
            let other = rules.actions[usize::from(id.0)].spell.as_ref()?;
            (other.list == spell.list && other.level >= spell.level)
                .then_some((other.level, self.spell_pools.start + pool))
        };
        let mut pools: Vec<_> = self.sheet.spellbook.spells.iter().rev().filter_map(level_and_pool).collect();
        pools.sort_by_key(|pool| pool.0);
        Ok(pools.into_iter().map(|pool| pool.1).collect())
    }

    fn add_action(&mut self, id: ActionId, pool: Option<usize>, cache: &CompileCache) -> Result<()> {
        let (rules, sheet) = (cache.rules, self.sheet.clone());
        let action = &rules.actions[usize::from(id.0)];
        let weapon = match action.manoeuvre {
            Some(AttackKind::Melee) => self.melee.clone().next(),
            Some(AttackKind::Missile) => self.missile,
            None => Some(BARE),
        };
        let Some(weapon) = weapon.map(|weapon| &self.tools[weapon]) else { return Ok(()) };
        let mut given = [&weapon.given[..], &action.given(rules)].concat();
        let mut scene = Scene::new(rules, &sheet.subject, &sheet.subject, &given);
        let mut when = scene.formula(Role::Attacker, &action.when)?;
        if when.is_false() {
            return Ok(());
        }
        if action.spell.is_some()
            && let allowed = scene.cell(rules.ids.allowed_spell)?
            && allowed.is_live()
        {
            when = Term::binary(Binary::And, when, allowed)?;
        }
        let is_named = weapon.name.starts_with(char::is_alphabetic);
        let name = if is_named { format!("{} ({})", weapon.name, action.name) } else { action.name.to_string() };
        let [range, time, targets, at_least, amount] =
            [&action.range, &action.time, &action.targets, &action.at_least, &action.amount]
                .map(|formula| scene.formula(Role::Attacker, formula));
        let range =
            if action.manoeuvre == Some(AttackKind::Missile) { scene.cell(rules.ids.attack_range) } else { range };
        let pool = match (pool, &action.limit) {
            (None, Some(limit)) => Some(self.add_counter(self.at_rest(rules, &given, &limit.uses)?.floor(), limit.per)),
            _ => pool,
        };
        let credit = cache.credit(&[&scene.fired, action.rule.as_slice()].concat());
        let price = self.price(id, pool, &given, cache)?;
        let targets = targets?;
        let usage = CompiledAction {
            id,
            mean_reach: (!targets.is_live()).then(|| targets.mean()).transpose()?.map(|mean| mean as f32),
            needs_ground: without_ground(&when).is_ok_and(|when| when.is_false()),
            when: Predicate::new(when),
            targets,
            at_least: at_least?,
            amount: amount?,
            time: time?,
            price,
            credit,
        };
        given.push((rules.ids.action_time, usage.time.clone()));
        let range = TraitValue::new(range?, &name);
        self.tools.push(Tool { name, digest: digest_of((id, &given)), given, pool, range, action: Some(usage) });
        Ok(())
    }

    /// What an action costs, unless that is just one use from its own `pool`.
    fn price(
        &self,
        id: ActionId,
        pool: Option<usize>,
        given: &Given,
        cache: &CompileCache,
    ) -> Result<Option<Box<Price>>> {
        let (rules, subject) = (cache.rules, &self.sheet.subject);
        let (action, mut scene) = (&rules.actions[usize::from(id.0)], Scene::new(rules, subject, subject, given));
        let mut costs = Vec::new();
        for (slot, cost) in &action.costs {
            costs.push((*slot, scene.formula(Role::Attacker, cost)?));
        }
        for (slot, cell) in rules.costs() {
            match costs.iter_mut().find(|own| own.0 == slot) {
                Some(own) => own.1 = Term::binary(Binary::Add, own.1.clone(), scene.cell(cell)?)?,
                None => costs.push((slot, scene.cell(cell)?)),
            }
        }
        costs.retain(|cost| !cost.1.is_false());
        let (mut pools, mut needs_pool) = (Vec::from_iter(pool), Term::from(pool.is_some()));
        if let Some(spell) = action.spell.as_ref().filter(|_| pool.is_none_or(|pool| self.spell_pools.contains(&pool)))
        {
            pools.extend(self.swaps(spell, rules, &mut scene)?);
            needs_pool = scene.cell(rules.ids.uses_slot)?;
        }
        let is_usual = costs.is_empty() && pools == pool.as_slice() && needs_pool == pool.is_some().into();
        let price =
            || Price { needs_pool: Predicate::new(needs_pool), pools, costs, credit: cache.credit(&scene.fired) };
        Ok((!is_usual).then(price).map(Box::new))
    }

    fn intents(&self, deed: TacticAction, rules: &Ruleset) -> Vec<Intent> {
        let covered = |usage: &CompiledAction| {
            let action = &rules.actions[usize::from(usage.id.0)];
            deed == TacticAction::Use(usage.id) || (action.default && action.deed() == deed)
        };
        match deed {
            TacticAction::Melee => Vec::from_iter((!self.melee.is_empty()).then_some(Intent::Melee)),
            TacticAction::Shoot => Vec::from_iter(self.missile.map(|_| Intent::Shoot)),
            TacticAction::Withdraw => vec![Intent::Withdraw],
            TacticAction::Flee => vec![Intent::Flee],
            TacticAction::Wait => vec![Intent::Wait],
            TacticAction::Best => Vec::new(),
            _ => (0..)
                .zip(&self.tools)
                .filter(|(_, tool)| tool.action.as_ref().is_some_and(covered))
                .map(|(i, _)| Intent::Use(i))
                .collect(),
        }
    }
}
