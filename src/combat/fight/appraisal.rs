//! What an option would be worth now, from what it was measured to do and how the fight stands.

use super::scope::Full;
use super::state::Fight;
use crate::combat::compile::creature::Intent;
use crate::combat::compile::effect::{Effect, HORIZON};
use crate::combat::compile::plan::Post;
use crate::combat::compile::reactions::ActionOnTarget;
use crate::combat::compile::values::Values;
use crate::creature::Side;
use crate::dice::Luck;
use crate::rules::{ActionId, Aim, marks};
use std::cell::{LazyCell, OnceCell};

/// Foes that a creature weighs for a blow or a shot, and targets that it weighs for an action.
const WEIGHED: usize = 6;
const WEIGHED_FOR_ACTIONS: usize = 16;
/// The share of its worth that is left of a blow for each round spent reaching the foe.
const EACH_ROUND_AWAY: f32 = 0.5;
/// The chance that a spell begun in melee goes off.
const UNSPOILED: f32 = 0.6;
/// What healing is worth beside other hit points: much to one about to fall, and little to one who can wait.
const URGENT: f32 = 3.0;
const CAN_WAIT: f32 = 0.3;
/// The share of a lasting gain that comes to one who stands behind the line.
const BEHIND_THE_LINE: f32 = 0.3;
/// The rounds of the fight that a player prepares for. Easy fights are shorter, but no choice matters in those.
const HARD_FIGHT: f32 = 3.0;

/// What an option is worth on its best target, and on its targets together.
#[derive(Default, Clone, Copy)]
struct Spread {
    best: f32,
    sum: f32,
    /// How much of the option's reach those targets take.
    taken: f32,
}

impl Spread {
    #[inline]
    fn add(&mut self, value: f32, takes: f32) {
        *self = Self { best: self.best.max(value), sum: self.sum + value, taken: self.taken + takes };
    }

    fn within(self, reach: f32) -> f32 {
        self.sum * (reach / self.taken.max(f32::EPSILON)).min(1.0)
    }
}

impl<'b> Fight<'b> {
    #[inline]
    pub(super) fn effect(&self, values: &'b Values, who: usize, tool: usize, target: usize) -> &'b Effect {
        &values.effects[self.battle.matchup_place(self.kind_number(who), tool, self.kind_number(target))]
    }

    /// What one use on one foe is worth.
    #[inline(always)]
    pub(super) fn worth_on_foe(&self, values: &'b Values, who: usize, tool: usize, foe: usize) -> f32 {
        let (effect, side) = (self.effect(values, who, tool, foe), self.field.fighters[who].side as usize);
        let (hp, weight) = (self.field.fighters[foe].hp.max(1) as f32, values.kinds[self.kind_number(foe)].weight);
        let harm = effect.harm(hp, self.judge.rounds_needed[side]);
        let mut worth = weight * harm - effect.cost * values.own_hit_point[side];
        if effect.beyond > 0.0 && self.field.ranks[1 - side].count() > 1 {
            worth += weight * effect.beyond;
        }
        if effect.lasts() && !self.has_all_that_it_leaves(effect, who, foe) {
            let later = weight * effect.later_dealt.min(hp) + effect.later_spared * values.own_hit_point[side];
            // Nothing done to a foe that stays in the fight is worth more than felling it.
            worth += (later * self.share_of_horizon(side)).min(weight * (hp - harm));
        }
        worth
    }

    /// What one use on itself or an ally is worth.
    pub(super) fn worth_on_ally(&self, values: &'b Values, who: usize, tool: usize, ally: usize) -> f32 {
        let (effect, fighter) = (self.effect(values, who, tool, ally), &self.field.fighters[ally]);
        let (side, conditions) = (fighter.side as usize, self.field.states[ally].conditions);
        let (own_hit_point, healed) = (values.own_hit_point[side], effect.up_to((fighter.max_hp - fighter.hp) as f32));
        let in_the_fight =
            2.0 * values.kinds[self.kind_number(ally)].steady_harm * self.judge.rounds_needed[side].min(HORIZON as f32);
        let gain = if conditions.has(marks::DOWN) {
            let is_dying = !conditions.has(marks::STABLE) && fighter.hp < self.dead_at(ally) + HORIZON as i32;
            let rises = effect.at_once.iter().filter(|&&amount| amount > -fighter.hp as f32).count();
            let raises = effect.raises * rises as f32 / effect.at_once.len() as f32;
            raises * (in_the_fight + own_hit_point * healed) + f32::from(is_dying) * effect.rescues * values.life[side]
        } else if !fighter.stands() {
            let frees = self.action_of(who, tool).removes.meets(conditions);
            f32::from(frees) * (in_the_fight + own_hit_point * fighter.hp as f32)
        } else {
            let exposure = if self.is_in_line(ally) { 1.0 } else { BEHIND_THE_LINE };
            let urgency = if 3 * fighter.hp <= fighter.max_hp { URGENT * exposure } else { CAN_WAIT };
            let later = 2.0 * effect.later_dealt + own_hit_point * effect.later_spared.min(fighter.hp as f32);
            let is_new = !self.has_all_that_it_leaves(effect, who, ally);
            // A condition helps as far as its bearer fights. What a summoning brings fights wherever its caller stands.
            let in_play = if effect.leaves[0].is_empty() { 1.0 } else { exposure };
            // The duel had one on each side, and what spreads does as much for each who fights.
            let (in_play, foes_caught) = match self.action_of(who, tool).spreads {
                true => (self.field.ranks[side].line().len() as f32, self.field.ranks[1 - side].count() as f32),
                false => (in_play, 1.0),
            };
            own_hit_point * healed * if healed > 0.0 { urgency } else { 1.0 }
                + 2.0 * effect.beyond * foes_caught
                + f32::from(is_new) * in_play * later * self.share_of_horizon(side)
        };
        gain - effect.cost * own_hit_point
    }

    /// What ending a helpless foe is worth: as much of it as would be back before the fight is over.
    fn worth_on_helpless(&self, values: &'b Values, who: usize, tool: usize, foe: usize) -> f32 {
        let rounds = self.judge.rounds_needed[self.field.fighters[who].side as usize];
        let back = (2.0 - self.rounds_disabled(foe) as f32 / rounds).clamp(0.0, 1.0);
        back * self.worth_on_foe(values, who, tool, foe)
    }

    #[inline(always)]
    pub(super) fn worth_on(&self, values: &'b Values, who: usize, tool: usize, target: usize) -> f32 {
        match self.action_of(who, tool).aim {
            Aim::Foes => self.worth_on_foe(values, who, tool, target),
            Aim::Helpless => self.worth_on_helpless(values, who, tool, target),
            Aim::Itself | Aim::Allies => self.worth_on_ally(values, who, tool, target),
        }
    }

    fn has_all_that_it_leaves(&self, effect: &Effect, who: usize, target: usize) -> bool {
        let has = |at: usize, who: usize| self.field.states[who].conditions.meets(effect.leaves[at]);
        if effect.leaves[0].is_empty() { has(1, who) } else { has(0, target) }
    }

    fn share_of_horizon(&self, side: usize) -> f32 {
        ((self.judge.rounds_needed[side] - 1.0) / (HORIZON - 1) as f32).clamp(0.1, 1.5)
    }

    /// Whether it chooses its targets, rather than taking them as they come.
    #[inline]
    pub(super) fn picks_targets(&self, who: usize) -> bool {
        self.battle.ranked && self.judge.has_players && self.field.fighters[who].side == Side::Party
    }

    fn on_one_target(&self, who: usize, spread: Spread) -> f32 {
        if self.picks_targets(who) { spread.best } else { spread.within(1.0) }
    }

    /// What its blows would be worth with a foe in reach, and the rounds that it would spend getting there.
    pub(super) fn worth_of_melee(&self, values: &'b Values, who: usize) -> (f32, i32) {
        let (kind, target) = (self.kind(who), usize::from(self.field.fighters[who].target));
        if self.is_at_grips(who) {
            return (self.worth_on_foe(values, who, kind.melee.start, target), 0);
        }
        let (mut spread, mut gap) = (Spread::default(), i32::MAX);
        for &foe in self.field.ranks[self.field.fighters[who].side.other() as usize].line().iter().take(WEIGHED) {
            spread.add(self.worth_on_foe(values, who, kind.melee.start, foe.into()), 1.0);
            gap = gap.min(self.gap(who, foe.into()) - self.reach(who));
        }
        let beyond = if gap > 0 { gap - self.trait_value(who, &kind.traits.charge) } else { 0 };
        let rounds = if beyond > 0 { 1 + (beyond - 1) / self.trait_value(who, &kind.traits.feet).max(1) } else { 0 };
        (self.on_one_target(who, spread), rounds)
    }

    pub(super) fn after_rounds_away(worth: f32, rounds: i32) -> f32 {
        worth * EACH_ROUND_AWAY.powi(rounds.min(20))
    }

    pub(super) fn worth_of_shooting(&self, values: &'b Values, who: usize) -> f32 {
        let (kind, foes) = (self.kind(who), &self.field.ranks[self.field.fighters[who].side.other() as usize]);
        let (tool, strays) = (kind.tool_for(Intent::Shoot), self.trait_value(who, &kind.traits.strays) != 0);
        if !self.has_uses(who, tool) || (strays && foes.engaged == foes.count()) {
            return 0.0;
        }
        let (range, mut spread) = (self.trait_value(who, &kind.tools[tool].range), Spread::default());
        let is_clear = |&foe: &usize| {
            self.gap(who, foe) <= range && !(strays && self.field.states[foe].conditions.has(marks::ENGAGED))
        };
        // The back rank comes last, and is the likeliest to be clear.
        for foe in
            foes.all().iter().rev().take(WEIGHED_FOR_ACTIONS).map(|&foe| foe.into()).filter(is_clear).take(WEIGHED)
        {
            spread.add(self.worth_on_foe(values, who, tool, foe), 1.0);
        }
        self.on_one_target(who, spread)
    }

    /// What each of a creature's actions is worth as a fight begins: the mean of that with its friends whole and with one hurt.
    pub fn usual_worths(&mut self, who: usize) -> Vec<(ActionId, f32)> {
        let Some(values) = &self.battle.values else { return Vec::new() };
        self.take_places::<Full>(Luck::default());
        self.everyone().for_each(|who| {
            let fighter = &mut self.field.fighters[who];
            (fighter.hp, fighter.max_hp) = (fighter.kind.mean_hp.ceil() as i32, fighter.kind.mean_hp.ceil() as i32);
        });
        self.begin_round();
        self.judge.rounds_needed = [HARD_FIGHT; 2];
        let friend = self.battle.side(self.field.fighters[who].side).end - 1;
        let whole = self.field.fighters[friend].hp;
        let tools =
            self.kind(who).tools.iter().enumerate().filter_map(|(tool, own)| Some((tool, own.action.as_ref()?.id)));
        let worth = |(tool, id)| {
            // What is cast beforehand is cast in peace, and a touch needs a foe in reach.
            let touches = self.kind(who).is_hand_to_hand(Intent::Use(tool as u16), self.battle.rules);
            self.field.states[who].position = if touches { self.battle.ground.distance } else { 0 };
            self.field.states[who].conditions.set(marks::BEHIND, !touches);
            let is_ahead = self.action_of(who, tool).ahead;
            self.field.states[who].conditions.set(marks::PEACE, is_ahead);
            let worths = [whole, whole / 3].map(|hp| {
                self.field.fighters[friend].hp = hp.max(1);
                self.worth_of_action(values, who, tool).unwrap_or(0.0)
            });
            let is_at_risk = touches && self.field.states[who].post == Post::Back;
            (id, (worths[0] + worths[1]) / 2.0 * if is_at_risk { BEHIND_THE_LINE } else { 1.0 })
        };
        tools.map(worth).collect()
    }

    /// Whether the rules let a tool be used as things stand. Where dice decide that, it hopes for the best.
    #[inline]
    pub(super) fn seems_ready(&self, who: usize, tool: usize, target: usize) -> bool {
        let ready = &self.scene(who, tool, target).matchup.ready(self.battle.cache).0;
        ready.term.rolls() || ready.holds(&self.view(who, target), || self.clock.luck.stream())
    }

    /// None if it cannot be used now, or has no target.
    pub(super) fn worth_of_action(&self, values: &'b Values, who: usize, tool: usize) -> Option<f32> {
        if !self.can_use(who, tool) {
            return None;
        }
        let (action, kind) = (self.action_of(who, tool), self.kind(who));
        let (range, mut luck) =
            (self.trait_value(who, &kind.tools[tool].range), LazyCell::new(|| self.formula_luck(who, 1 << 18 | tool)));
        let (reach, mut spread, mut suited) = (OnceCell::new(), Spread::default(), None);
        let mut weigh = |target: usize, aiming: &ActionOnTarget, worth: f32| {
            let reach = *reach.get_or_init(|| self.usage(who, tool).reach(&self.view(who, who), &mut luck));
            let takes = aiming.takes.roll(&self.view(who, target), &mut luck) as f32;
            spread.add(if takes > reach { reach / takes / 2.0 * worth } else { worth }, takes.min(reach));
            suited = Some(target);
        };
        for target in self.within_aim(who, action.aim, WEIGHED_FOR_ACTIONS).iter().map(|&target| target.into()) {
            if let Some(aiming) = self.aimed_at(who, tool, target, range) {
                weigh(target, aiming, self.worth_on(values, who, tool, target));
            }
        }
        let (suited, reach) = suited.zip(reach.into_inner())?;
        if !self.seems_ready(who, tool, suited) {
            return None;
        }
        let chooses = action.aim != Aim::Foes || self.picks_targets(who);
        let worth = spread.within(reach).max(if chooses { spread.best } else { f32::MIN });
        // A cost that comes only later in the day was not there to be measured.
        let unmeasured =
            (self.hit_points_asked(who, tool) - self.effect(values, who, tool, suited).cost.max(0.0)).max(0.0);
        let worth = worth - unmeasured * values.own_hit_point[self.field.fighters[who].side as usize];
        let at_risk = action.spell.is_some() && self.field.states[who].attackers > 0;
        Some(if at_risk { UNSPOILED * worth } else { worth })
    }
}
