//! Spells, potions and special attacks.

use super::fighter::Held;
use super::ground::REACH;
use super::log::Entry;
use super::ranks::scale;
use super::state::Fight;
use super::trigger_state::{EventValues, Interaction};
use crate::combat::compile::creature::{CompiledAction, Intent};
use crate::combat::compile::matchup::Detail;
use crate::combat::compile::reactions::ActionOnTarget;
use crate::dice::{Purpose, Stream};
use crate::rules::{Action, Aim, AttackKind, Event, marks};
use smallvec::SmallVec;

/// The most allies that one creature looks after. It keeps the work of a round in proportion to an army's size.
const MOST_NEARBY: usize = 100;

impl<'b> Fight<'b> {
    #[inline]
    pub(super) fn usage(&self, who: usize, tool: usize) -> &'b CompiledAction {
        self.kind(who).tools[tool].action.as_ref().expect("only actions are used")
    }

    #[inline]
    pub(super) fn action_of(&self, who: usize, tool: usize) -> &'b Action {
        &self.battle.rules.actions[usize::from(self.usage(who, tool).id.0)]
    }

    /// Whether an action would do anything to this creature, and can reach it.
    pub(super) fn suits(&self, who: usize, tool: usize, target: usize, range: i32) -> bool {
        self.aimed_at(who, tool, target, range).is_some()
    }

    /// An action's formulas for a creature that it suits.
    #[inline(always)]
    pub(super) fn aimed_at(&self, who: usize, tool: usize, target: usize, range: i32) -> Option<&'b ActionOnTarget> {
        let foe = self.field.fighters[who].side != self.field.fighters[target].side;
        let reaches = || {
            self.gap(who, target) <= range.max(REACH)
                && (range > 0 || (self.can_get_at(who, target) && self.is_in_line(who)))
        };
        if self.is_gone(target) || (foe && !reaches()) {
            return None;
        }
        let aiming = self.scene(who, tool, target).matchup.aiming(self.battle.cache);
        aiming.affects.holds(&self.view(who, target), || self.pair_luck(who, target, 1 << 20 | tool)).then_some(aiming)
    }

    /// The allies that it looks after: all of them, or in an army every so many, itself among them.
    pub(super) fn nearby_allies(&self, who: usize) -> impl Iterator<Item = usize> + use<> {
        let side = self.battle.side(self.field.fighters[who].side);
        let every = side.len().div_ceil(MOST_NEARBY);
        (side.start + (who - side.start) % every..side.end).step_by(every)
    }

    /// Those among whom an action with this aim finds its targets.
    #[inline]
    pub(super) fn within_aim(&self, who: usize, aim: Aim, most: usize) -> SmallVec<[u16; 32]> {
        let other = self.field.fighters[who].side.other();
        let number = |who: usize| who as u16;
        match aim {
            Aim::Foes => {
                let foes = self.field.ranks[other as usize].all();
                SmallVec::from_slice(&foes[..foes.len().min(most)])
            }
            Aim::Helpless => {
                let is_helpless = |&foe: &usize| !self.stands(foe) && !self.is_gone(foe);
                self.battle.side(other).filter(is_helpless).take(most).map(number).collect()
            }
            Aim::Allies => self.nearby_allies(who).take(most).map(number).collect(),
            Aim::Itself => smallvec::smallvec![number(who)],
        }
    }

    /// Whether it has a use of an action left, and the action's `when` holds.
    #[inline]
    pub(super) fn can_use(&self, who: usize, tool: usize) -> bool {
        self.has_uses(who, tool)
            && self.usage(who, tool).when.holds(&self.view(who, who), || self.formula_luck(who, 1 << 16 | tool))
    }

    /// Whether it would use an action now. If so, it faces the foe that it will aim at.
    pub(super) fn consider_action(&mut self, who: usize, tool: usize) -> bool {
        if !self.can_use(who, tool) {
            return false;
        }
        let (side, range) = (self.field.fighters[who].side, self.trait_value(who, &self.kind(who).tools[tool].range));
        if let Some(intent) = self.weapon_intent(who, tool) {
            return self.set_about(who, intent) && {
                let target = usize::from(self.field.fighters[who].target);
                self.stands(target) && self.suits(who, tool, target, i32::MAX)
            };
        }
        match self.action_of(who, tool).aim {
            aim @ (Aim::Itself | Aim::Allies | Aim::Helpless) => {
                self.within_aim(who, aim, usize::MAX).iter().any(|&target| self.suits(who, tool, target.into(), range))
            }
            Aim::Foes => {
                let (draw, target) = (self.aim(who, None), usize::from(self.field.fighters[who].target));
                let keeps = range == 0 || !self.has_preference(who);
                let kept = Some(target).filter(|&foe| {
                    keeps && self.field.states[who].place > 0 && self.stands(foe) && self.suits(who, tool, foe, range)
                });
                let suit = |foe| self.suits(who, tool, foe, range).then_some(0);
                let found = kept.or_else(|| {
                    self.favourite((who, tool), self.field.ranks[side.other() as usize].all(), draw, usize::MAX, suit)
                });
                found.into_iter().for_each(|foe| self.face(who, foe));
                found.is_some()
            }
        }
    }

    /// The ordinary attack that an action is a way of making, if it is one.
    #[inline]
    pub(super) fn weapon_intent(&self, who: usize, tool: usize) -> Option<Intent> {
        let kind = self.action_of(who, tool).manoeuvre?;
        Some(if kind == AttackKind::Melee { Intent::Melee } else { Intent::Shoot })
    }

    /// Its turn has come to use what it declared.
    pub(super) fn use_action(&mut self, who: usize, tool: usize) {
        let action = self.action_of(who, tool);
        let is_spoiled =
            |fight: &Self| action.spell.is_some() && !fight.field.states[who].conditions.has(marks::CASTING);
        if is_spoiled(self) || self.field.fighters[who].blows == 0 || !self.is_ready(self.declared(who)) {
            return;
        }
        if action.spell.is_some() && self.triggers.filter.may_ever_fire(Event::FoeCasts) {
            let luck = &mut self.formula_luck(who, 1 << 21);
            let amount = self.usage(who, tool).time.roll_whole(&self.view(who, who), luck);
            let outer = std::mem::replace(&mut self.triggers.event, EventValues { amount, ..EventValues::default() });
            self.provoke(who, Event::FoeCasts);
            self.triggers.event = outer;
            if is_spoiled(self) || !self.can_act(who) {
                return;
            }
        }
        self.field.states[who].conditions.set(marks::CASTING, false);
        self.perform(who, tool);
        if action.item {
            self.field.states[who].held = Held::Anything;
        }
    }

    /// Those that an action could be aimed at, first choice first.
    fn candidates(&self, who: usize, tool: usize, aim: Aim, draw: u32) -> SmallVec<[u16; 32]> {
        let (side, target) = (self.field.fighters[who].side, self.field.fighters[who].target);
        match aim {
            Aim::Itself => self.within_aim(who, aim, 1),
            Aim::Allies | Aim::Helpless => {
                let mut allies = self.within_aim(who, aim, usize::MAX);
                let health = |ally: &u16| {
                    let fighter = &self.field.fighters[usize::from(*ally)];
                    i64::from(fighter.hp) * 1024 / i64::from(fighter.max_hp.max(1))
                };
                allies.sort_by_key(health);
                if let Some(values) =
                    self.battle.values.as_ref().filter(|_| !self.field.states[who].conditions.has(marks::PEACE))
                {
                    sort_by_number(&mut allies, |ally| (-self.worth_on(values, who, tool, ally)).into());
                }
                allies
            }
            Aim::Foes => {
                let foes = self.field.ranks[side.other() as usize].all();
                let (later, sooner) = foes.split_at(scale(draw, foes.len()));
                let chosen = Some(target).filter(|&foe| self.stands(foe.into()));
                chosen.into_iter().chain(sooner.iter().chain(later).copied().filter(|&foe| foe != target)).collect()
            }
        }
    }

    /// Nothing is spent if nobody is left for it to affect. Says whether it was used.
    pub(super) fn perform(&mut self, who: usize, tool: usize) -> bool {
        let (action, usage, cache) = (self.action_of(who, tool), self.usage(who, tool), self.battle.cache);
        let luck = self.own_luck(who).purpose(Purpose::Effect).branch(action.salt.into());
        let luck = luck.fork(self.field.states[who].extra_attacks.into());
        let (mut own, range) = (luck.stream(), self.trait_value(who, &self.kind(who).tools[tool].range));
        let mut left = usage.targets.roll(&self.view(who, who), &mut own);
        let amount = usage.amount.roll_whole(&self.view(who, who), &mut own);
        let mut targets = SmallVec::<[usize; 16]>::new();
        let at_least = usage.at_least.roll_whole(&self.view(who, who), &mut own).max(0) as usize;
        let mut candidates = self.candidates(who, tool, action.aim, own.draw());
        if action.order.is_some() {
            sort_by_number(&mut candidates, |target| {
                let order = &self.scene(who, tool, target).matchup.aiming(cache).order;
                let roll = || order.roll(&self.view(who, target), &mut self.pair_luck(who, target, 1 << 22 | tool));
                order.number().unwrap_or_else(roll)
            });
        }
        for target in candidates.into_iter().map(usize::from) {
            if left <= 0.0 && targets.len() >= at_least {
                break;
            } else if let Some(aiming) = self.aimed_at(who, tool, target, range) {
                let takes = aiming.takes.roll(&self.view(who, target), &mut own);
                if takes <= left || targets.len() < at_least {
                    left -= takes;
                    targets.push(target);
                }
            }
        }
        if let Some(target) = self.judge.forced_target.filter(|_| who == 0) {
            let aiming = self.scene(who, tool, target).matchup.aiming(cache);
            targets = SmallVec::from_iter((!aiming.affects.term.is_false()).then_some(target));
        }
        // A spell that rolled too low to take anyone is still cast.
        if targets.is_empty() && !(usage.targets.rolls() && self.consider_action(who, tool)) {
            return false;
        }
        if action.spell.is_some() && !self.spell_goes_off(who, tool, targets.first().copied().unwrap_or(who)) {
            return true;
        }
        usage.credit.count();
        self.clock.actions += u32::from(action.attack.is_none());
        self.tell(Entry::Uses(who, tool, &targets));
        self.spend_use(who, tool);
        for &target in &targets {
            let (scene, mut luck) =
                (self.scene(who, tool, target), luck.at(self.field.fighters[target].seat).fork(1).stream());
            let outer = std::mem::replace(&mut self.triggers.event, EventValues { amount, ..EventValues::default() });
            match (self.fire(Event::Affected, scene), self.triggers.event.amount) {
                (true, _) => {}
                (false, _) if action.attack.is_none() => self.take_effect(scene, &mut luck),
                (false, amount) => {
                    self.strike_then(scene, luck.draw(), |fight, scene| {
                        let damage = std::mem::replace(&mut fight.triggers.event.amount, amount);
                        fight.take_effect(scene, &mut luck);
                        fight.triggers.event.amount = damage;
                    });
                }
            }
            self.triggers.event = outer;
        }
        if action.spell.is_some() {
            self.fire(Event::Cast, self.scene(who, tool, targets.first().copied().unwrap_or(who)));
        }
        true
    }

    /// Carries out the effects of the action that is the scene's tool.
    pub(super) fn take_effect(&mut self, scene: Interaction<'b>, luck: &mut Stream) {
        let (action, aiming) =
            (self.action_of(scene.attacker, scene.matchup.tool), scene.matchup.aiming(self.battle.cache));
        // A blow can be redirected to someone whom the action never affects, and so has no formulas for.
        if !aiming.affects.term.is_false() {
            aiming.credit.count();
            self.run(&action.script.steps, &aiming.formulas, scene, None, luck);
        }
    }

    /// Fires `casting`, and says whether the spell is still to be cast.
    fn spell_goes_off(&mut self, who: usize, tool: usize, target: usize) -> bool {
        if !self.triggers.filter.may_ever_fire(Event::Casting) {
            return true;
        }
        let intent = std::mem::replace(&mut self.field.states[who].intent, Intent::Use(tool as u16));
        self.field.states[who].conditions |= marks::CASTING;
        let stood = self.stands(who);
        let cancelled = self.fire(Event::Casting, self.scene(who, tool, target)) || (stood && !self.stands(who));
        let state = &mut self.field.states[who];
        let spoiled = !state.conditions.has(marks::CASTING);
        state.conditions.set(marks::CASTING, false);
        state.intent = intent;
        !cancelled && !spoiled
    }

    /// Tells a caster who has been hurt, in a scene where the spell at hand is its own.
    pub(super) fn interrupt(&mut self, scene: Interaction<'b>) {
        if let Intent::Use(tool) = self.field.states[scene.target].intent {
            let spell = Detail::Spell(self.usage(scene.target, tool.into()).id);
            self.fire(Event::Interrupted, self.detailed(scene, &spell));
        }
    }

    pub(super) fn spoil(&mut self, who: usize) {
        if let Intent::Use(tool) = self.field.states[who].intent
            && self.field.states[who].conditions.has(marks::CASTING)
        {
            self.field.states[who].conditions.set(marks::CASTING, false);
            self.tell(Entry::Spoiled(who, tool.into()));
            self.spend_use(who, tool.into());
        }
    }

    /// Casts, at leisure, the spells that last.
    pub(super) fn prepare(&mut self, who: usize) {
        self.field.states[who].conditions |= marks::PEACE;
        for (tool, _) in self.kind(who).tools.iter().enumerate().filter(|(_, tool)| tool.action.is_some()) {
            if self.stands(who) && self.action_of(who, tool).ahead && self.consider_action(who, tool) {
                self.perform(who, tool);
            }
        }
        self.field.states[who].conditions.set(marks::PEACE, false);
    }
}

/// Lowest first, asking each creature's number once. Ties keep their order.
fn sort_by_number(creatures: &mut [u16], number: impl Fn(usize) -> f64) {
    let mut numbered: SmallVec<[(f64, u16); 32]> = creatures.iter().map(|&who| (number(who.into()), who)).collect();
    numbered.sort_by(|a, b| a.0.total_cmp(&b.0));
    creatures.iter_mut().zip(numbered).for_each(|(place, (_, who))| *place = who);
}
