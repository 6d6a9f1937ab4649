//! Firing triggers: in rule order, depth first, to a capped depth.

use super::fighter::FighterState;
use super::log::Entry;
use super::state::Fight;
use super::trigger_state::{Answer, Interaction, Tried};
use crate::combat::compile::creature::BARE;
use crate::combat::compile::matchup::Detail;
use crate::combat::compile::reactions::Reaction;
use crate::dice::Purpose;
use crate::formula::{ConditionId, Role};
use crate::input::limits;
use crate::rules::{Event, marks};

impl<'b> Fight<'b> {
    #[inline(always)]
    pub(super) fn scene(&self, attacker: usize, tool: usize, target: usize) -> Interaction<'b> {
        let kind = |who: usize| usize::from(self.field.fighters[who].kind_number);
        Interaction { attacker, target, matchup: self.battle.matchup(kind(attacker), tool, kind(target)) }
    }

    /// What a creature has declared, against the foe that it faces, or else any.
    #[inline(always)]
    pub(super) fn declared(&self, who: usize) -> Interaction<'b> {
        let (fighter, intent) = (&self.field.fighters[who], self.field.states[who].intent);
        let any = || self.field.ranks[fighter.side.other() as usize].all().first().map_or(who, |&foe| foe.into());
        self.scene(
            who,
            self.field.states[who].manoeuvre.map_or(fighter.kind.tool_for(intent), usize::from),
            if self.stands(fighter.target.into()) { fighter.target.into() } else { any() },
        )
    }

    /// An event of one creature. Its `target` is the foe that it faces, or else itself.
    #[inline(always)]
    pub(super) fn fire_alone(&mut self, event: Event, who: usize) {
        let FighterState { conditions, alone, .. } = &self.field.states[who];
        if alone.filter.may_fire(event, *conditions) && !conditions.has(marks::DEAD) {
            self.fire_facing(event, who);
        }
    }

    #[inline(never)]
    fn fire_facing(&mut self, event: Event, who: usize) {
        let faced = Some(usize::from(self.field.fighters[who].target)).filter(|&foe| self.stands(foe));
        self.fire(event, self.scene(who, BARE, faced.unwrap_or(who)));
    }

    pub(super) fn fire_expiry(&mut self, who: usize, condition: ConditionId) {
        let scene = self.scene(who, BARE, who);
        for reaction in scene.matchup.reactions(self.battle.cache).to(Event::Expiry) {
            if self.battle.rules.triggers[reaction.trigger].expiry == Some(condition) && !self.is_gone(who) {
                self.offer(reaction, scene, Role::Attacker);
            }
        }
    }

    /// The scene with one thing more for formulas to read.
    pub(super) fn detailed(&self, scene: Interaction<'b>, detail: &Detail) -> Interaction<'b> {
        Interaction { matchup: scene.matchup.with(self.battle.rules, detail), ..scene }
    }

    /// Fires an event of `who` for each of its allies that can react, until one of them answers.
    pub(super) fn tell_allies(&mut self, event: Event, who: usize, detail: Option<&Detail>) -> Answer {
        for ally in self.nearby_allies(who) {
            let is_alert = !self.field.states[ally].conditions.meets(self.battle.rules.idle);
            if ally != who && self.stands(ally) && (is_alert || event == Event::AllyDown) {
                let scene = self.scene(ally, BARE, who);
                let answer = self.ask(event, detail.map_or(scene, |detail| self.detailed(scene, detail)));
                if answer.is_given() {
                    return answer;
                }
            }
        }
        Answer::default()
    }

    /// Says whether a trigger cancelled the event.
    #[inline(always)]
    pub(super) fn fire(&mut self, event: Event, scene: Interaction<'b>) -> bool {
        self.ask(event, scene).cancel
    }

    #[inline(always)]
    pub(super) fn ask(&mut self, event: Event, scene: Interaction<'b>) -> Answer {
        let conditions = self.field.states[scene.cast_as(event.owner())].conditions;
        if self.triggers.filter.may_fire(event, conditions)
            && let reactions = scene.matchup.reactions(self.battle.cache)
            && reactions.filter.may_fire(event, conditions)
        {
            return self.fire_all(reactions.to(event), scene, event.owner());
        }
        Answer::default()
    }

    /// Once one has answered the event, the rest are spared their limited uses.
    #[inline(never)]
    fn fire_all(&mut self, reactions: &'b [Reaction], scene: Interaction<'b>, owner: Role) -> Answer {
        let outer = std::mem::take(&mut self.triggers.chain.answer);
        for reaction in reactions {
            self.offer(reaction, scene, owner);
            if self.triggers.chain.answer.is_given() {
                break;
            }
        }
        std::mem::replace(&mut self.triggers.chain.answer, outer)
    }

    /// A test with dice waits for the trigger's own luck.
    #[inline(always)]
    fn offer(&mut self, reaction: &'b Reaction, scene: Interaction<'b>, owner: Role) {
        let view = self.view(scene.attacker, scene.target);
        if reaction.when.term.rolls() || reaction.when.holds(&view, || self.clock.luck.stream()) {
            self.react(reaction, scene, owner);
        }
    }

    #[inline(never)]
    fn react(&mut self, reaction: &'b Reaction, scene: Interaction<'b>, owner: Role) {
        let (who, triggers) = (scene.cast_as(owner), &self.battle.rules.triggers);
        let (trigger, view) = (&triggers[reaction.trigger], self.view(scene.attacker, scene.target));

        let response = scene.matchup.response(self.battle.cache, reaction);
        let at = (who, reaction.trigger);
        let tried = self.triggers.chain.tried.get(&at).copied().unwrap_or_default();
        let mut luck =
            self.own_luck(who).purpose(Purpose::Effect).branch(trigger.salt.into()).fork(tried.asked.into()).stream();
        let slot =
            self.battle.cache.limit_slots[reaction.trigger].map(|slot| self.field.states[who].counters as usize + slot);
        let used = slot.map_or(tried.fired as i32, |slot| self.field.counters[slot] as i32);
        let before = luck.clone();
        let passes = !reaction.when.term.rolls() || reaction.when.term.holds(&view, &mut luck);
        let has_uses = response.uses.as_ref().is_none_or(|uses| used < uses.roll_whole(&view, &mut luck));
        let fires = passes && has_uses;
        if has_uses && reaction.when.term.rolls() {
            self.tell(Entry::Asks(trigger, scene, &reaction.when.term, &before));
        }
        self.triggers.chain.tried.insert(at, Tried { asked: tried.asked + 1, fired: tried.fired + u32::from(fires) });
        if !fires {
            return;
        } else if self.triggers.chain.depth >= limits::CHAIN
            || self.triggers.chain.nesting + trigger.script.depth > limits::CHAIN_NESTING
            || self.triggers.chain.firings >= self.triggers.chain.most_firings
        {
            self.triggers.chain.capped = true;
            return self.tell(Entry::Capped(trigger.rule));
        }
        slot.into_iter().for_each(|slot| self.field.counters[slot] += 1.0);
        response.credit.count();
        self.tell(Entry::Fires(trigger.rule, trigger.event));
        (self.triggers.chain.depth, self.triggers.chain.firings) =
            (self.triggers.chain.depth + 1, self.triggers.chain.firings + 1);
        self.triggers.chain.nesting += trigger.script.depth;
        self.run(&trigger.script.steps, &response.formulas, scene, Some(trigger.event), &mut luck);
        self.triggers.chain.nesting -= trigger.script.depth;
        self.triggers.chain.depth -= 1;
    }
}
