//! Choosing a turn by what each option is worth, within the party's plan.

use super::fighter::Held;
use super::ground::REACH;
use super::state::Fight;
use crate::combat::compile::creature::Intent;
use crate::combat::compile::plan::{Post, Priority, Shooting, Withdrawal};
use crate::combat::compile::values::{Choice, Values};
use crate::creature::Side;
use crate::rules::marks;

/// Worth below this is nothing.
const NEGLIGIBLE: f32 = 1e-3;
/// The worth of an option that the plan puts first, and of a reserve's blows beside their due.
const FIRST: f32 = 1e9;
const LAST_RESORT: f32 = 0.01;
/// Changing weapons can cost time, so another must be this much better than the one in hand.
const IN_HAND: f32 = 1.15;
/// What is scarce must be this much better than what is not.
const THRIFT: f32 = 1.1;
/// With more fights to come, nothing scarce is spent on foes who would need this many times as long as the party.
const EASY: f32 = 5.0;
/// The share of the party's worth of a turn that is hit points, since each of those is weighted 2 on average.
const HARM_IN_WORTH: f32 = 0.5;

impl<'b> Fight<'b> {
    /// Works out how long each side would need to fell the other, as things stand.
    pub(super) fn take_measure(&mut self, values: &Values) {
        let [party, foes] = Side::BOTH.map(|side| self.strength(values, side));
        self.judge.rounds_needed = [(foes.0 / party.1).max(1.0), (party.0 / foes.1).max(1.0)];
        self.judge.party_harm = party.1;
        self.judge.saves_the_scarce = self.battle.more_to_come && {
            let standing = self.field.ranks[Side::Party as usize].all().iter();
            let steady: f32 = standing.map(|&who| values.kinds[self.kind_number(who.into())].steady_harm).sum();
            self.judge.rounds_needed[Side::Foes as usize] > EASY * (foes.0 / steady).max(1.0)
        };
    }

    /// The hit points of those who stand on a side, less any foes who are running, and the harm that they do in a round.
    fn strength(&self, values: &Values, side: Side) -> (f32, f32) {
        let add = |(hp, harm): (f32, f32), &who: &u16| {
            let fighter = &self.field.fighters[usize::from(who)];
            (hp + fighter.hp.max(1) as f32, harm + values.kinds[usize::from(fighter.kind_number)].threat)
        };
        let stays = |&&who: &&u16| side == Side::Party || self.field.states[usize::from(who)].intent != Intent::Flee;
        self.field.ranks[side as usize].all().iter().filter(stays).fold((0.0, NEGLIGIBLE), add)
    }

    /// Whether the party has characters, and they have anything to choose.
    pub fn has_players(&self) -> bool {
        self.judge.has_players
    }

    fn follows_plan(&self, who: usize) -> bool {
        self.judge.has_players && self.battle.side(Side::Party).contains(&who)
    }

    /// What its own judgement has it do, if anything is worth doing.
    pub(super) fn judge_turn(&mut self, who: usize) -> Option<Intent> {
        let (values, planned) = (self.battle.values.as_ref()?, self.follows_plan(who));
        let (kind, options) = (self.kind(who), &values.kinds[self.kind_number(who)].options);
        if !planned && !kind.traits.character && matches!(options[..], [Choice { intent: Intent::Melee, .. }]) {
            return None;
        }
        if planned && self.judge.is_running && self.trait_value(who, &kind.traits.may_run) != 0 {
            return Some(Intent::Flee);
        }
        let (blows, rounds_away) = if kind.melee.is_empty() { (0.0, 0) } else { self.worth_of_melee(values, who) };
        let (holds, sheltered) = (planned && self.holds_the_line(who), self.stays_out_of_melee(who));
        let melee = match self.field.states[who].post {
            _ if holds || sheltered || !self.has_room_in_line(who) => 0.0,
            Post::Reserve if !self.is_in_line(who) && !self.can_support(who) => LAST_RESORT * blows,
            _ => Self::after_rounds_away(blows, rounds_away),
        };
        let best = self.best_option(values, who, melee, |choice| choice.by_default);
        if planned {
            let worth = best.map_or(0.0, |(_, worth)| if worth < FIRST { worth } else { 0.0 }).max(blows);
            let threat = values.kinds[self.kind_number(who)].threat;
            // One who is not yet in reach has all its harm still to do.
            let unready = if rounds_away > 0 || holds { threat } else { 0.0 };
            self.judge.party_harm += (HARM_IN_WORTH * worth).max(unready) - threat;
        }
        self.field.states[who].judged = true;
        let helps_itself = |intent| kind.action(intent, self.battle.rules).is_some_and(|action| action.item);
        match best {
            _ if self.backs_out(who) && !best.is_some_and(|best| helps_itself(best.0)) => Some(Intent::Withdraw),
            Some((intent, _)) if self.set_about(who, intent) => Some(intent),
            _ if holds && self.is_in_line(who) && !kind.melee.is_empty() => {
                self.field.states[who].holding = true;
                Some(Intent::Melee)
            }
            // A caster at the back may yet move up.
            _ if holds || (sheltered && !kind.traits.caster) => Some(Intent::Wait),
            _ => None,
        }
    }

    /// The best of the options that a tactic names; failing that, the first that can be used at all.
    pub(super) fn best_among(&mut self, who: usize, intents: &[Intent]) -> Option<Intent> {
        let values = self.battle.values.as_ref().filter(|_| intents.len() > 1);
        let best =
            values.and_then(|values| self.best_option(values, who, 0.0, |choice| intents.contains(&choice.intent)));
        best.map(|best| best.0).iter().chain(intents).copied().find(|&intent| self.set_about(who, intent))
    }

    /// `melee` is what its blows are worth.
    fn best_option(
        &self,
        values: &'b Values,
        who: usize,
        melee: f32,
        is_open: impl Fn(&Choice) -> bool,
    ) -> Option<(Intent, f32)> {
        let (kind, state, planned) = (self.kind(who), &self.field.states[who], self.follows_plan(who));
        let priorities = self.judge.priorities.get(self.kind_number(who)).filter(|_| planned);
        let in_hand = |intent| if state.held == Held::For(intent) { IN_HAND } else { 1.0 };
        let saves = planned && self.judge.saves_the_scarce && (melee > 0.0 || !self.is_in_line(who));
        let is_archer = self.battle.ranked && kind.missile.is_some();
        let must_shoot = is_archer && self.must_shoot_a_caster(who);
        let may_shoot = must_shoot || (is_archer && self.is_free_to_shoot(who));
        let mut best = (Intent::Melee, (melee * in_hand(Intent::Melee)).max(NEGLIGIBLE));
        for choice in values.kinds[self.kind_number(who)].options.iter().filter(|choice| is_open(choice)) {
            let priority = priorities.and_then(|priorities| priorities[kind.tool_for(choice.intent)]);
            let priority = priority.or((must_shoot && choice.intent == Intent::Shoot).then_some(Priority::First));
            if priority == Some(Priority::Never) || (choice.most <= best.1 && priority.is_none()) {
                continue;
            }
            let worth = match choice.intent {
                Intent::Shoot if may_shoot => {
                    Some(self.worth_of_shooting(values, who) * in_hand(Intent::Shoot)).filter(|&worth| worth > 0.0)
                }
                Intent::Use(_) if saves && choice.scarce && choice.most.is_finite() => None,
                Intent::Use(tool) => {
                    let is_possible = match self.weapon_intent(who, tool.into()) {
                        Some(Intent::Shoot) => may_shoot && self.worth_of_shooting(values, who) > 0.0,
                        _ => {
                            melee > 0.0
                                || state.conditions.has(marks::ENGAGED)
                                || !kind.is_hand_to_hand(choice.intent, self.battle.rules)
                        }
                    };
                    let worth = is_possible.then(|| self.worth_of_action(values, who, tool.into())).flatten();
                    worth.map(|worth| worth * self.weapon_intent(who, tool.into()).map_or(1.0, in_hand))
                }
                _ => None,
            };
            let Some(worth) = worth else { continue };
            let worth = if choice.scarce { worth / THRIFT } else { worth } + priority.map_or(0.0, |_| FIRST);
            if worth > best.1 {
                best = (choice.intent, worth);
            }
        }
        (best.1 > NEGLIGIBLE).then_some(best)
    }

    fn shooting(&self, who: usize) -> Shooting {
        if self.follows_plan(who) { self.judge.plan.shooting } else { Shooting::default() }
    }

    /// Whether the plan has it shoot at casters, and there is one to shoot at.
    fn must_shoot_a_caster(&self, who: usize) -> bool {
        let (kind, foes) = (self.kind(who), &self.field.ranks[self.field.fighters[who].side.other() as usize]);
        let is_target =
            |foe: usize| self.kind(foe).traits.caster && self.seems_ready(who, kind.tool_for(Intent::Shoot), foe);
        self.shooting(who) == Shooting::AtCasters
            && !kind.traits.caster
            && foes.all().iter().any(|&foe| is_target(foe.into()))
    }

    /// Whether it is out of melee and, if the plan asks that too, beyond the reach of the foes who are coming.
    fn is_free_to_shoot(&self, who: usize) -> bool {
        let can_arrive = |&foe: &u16| {
            let foe = usize::from(foe);
            self.field.states[foe].intent == Intent::Melee
                && self.gap(who, foe) <= REACH + self.trait_value(foe, &self.kind(foe).traits.charge)
        };
        let is_wary = self.shooting(who) == Shooting::FromAfar && self.is_in_line(who);
        let foes = self.field.ranks[self.field.fighters[who].side.other() as usize].line();
        !(self.field.states[who].conditions.has(marks::ENGAGED) || (is_wary && foes.iter().any(can_arrive)))
    }

    /// Whether the plan has it stand its ground while the foes come on.
    fn holds_the_line(&self, who: usize) -> bool {
        let foes = &self.field.ranks[Side::Foes as usize];
        self.clock.round <= self.judge.hold_rounds
            && foes.engaged == 0
            && foes.line().iter().all(|&foe| self.gap(who, foe.into()) > REACH)
    }

    fn withdrawal(&self, who: usize) -> Withdrawal {
        if self.follows_plan(who) { self.judge.plan.withdrawal } else { Withdrawal::default() }
    }

    /// Whether it belongs behind the line, or is too hurt to stand in it.
    fn wants_shelter(&self, who: usize) -> bool {
        let fighter = &self.field.fighters[who];
        self.field.states[who].post == Post::Back
            || (fighter.kind.traits.character && self.withdrawal(who).is_too_hurt(fighter.hp, fighter.max_hp))
    }

    pub(super) fn stays_out_of_melee(&self, who: usize) -> bool {
        !self.is_in_line(who)
            && !self.field.states[who].conditions.has(marks::ENGAGED)
            && self.wants_shelter(who)
            && !self.can_support(who)
    }

    fn has_room_in_line(&self, who: usize) -> bool {
        self.is_in_line(who)
            || self.can_support(who)
            || self.field.states[who].conditions.has(marks::ENGAGED)
            || self.field.ranks[self.field.fighters[who].side as usize].line().len() < self.battle.line_room()
    }

    fn backs_out(&self, who: usize) -> bool {
        let (kind, line) = (self.kind(who), self.field.ranks[self.field.fighters[who].side as usize].line());
        self.battle.ranked
            && self.field.states[who].conditions.has(marks::ENGAGED)
            && kind.traits.character
            && line.len() > usize::from(self.is_in_line(who))
            && self.withdrawal(who) != Withdrawal::Nobody
            && self.wants_shelter(who)
            && self.trait_value(who, &kind.traits.may_withdraw) != 0
    }

    /// Once all have declared, the party weighs the odds. If it runs, all who went by their own judgement do.
    pub(super) fn consider_running(&mut self, values: &Values) {
        if !self.battle.ranked || !self.judge.has_players {
            return;
        }
        let [(hp, _), (foes_hp, foes_harm)] = Side::BOTH.map(|side| self.strength(values, side));
        let odds = self.judge.party_harm.max(0.0) * hp / (foes_harm * foes_hp);
        self.judge.is_running |= odds < self.judge.plan.retreat.odds();
        for who in
            self.battle.side(Side::Party).filter(|_| self.judge.is_running).collect::<smallvec::SmallVec<[_; 8]>>()
        {
            if self.stands(who)
                && self.field.states[who].judged
                && self.trait_value(who, &self.kind(who).traits.may_run) != 0
            {
                // It has not yet taken up the weapon that it declared.
                self.field.states[who].conditions.set(marks::SHOOTING, false);
                self.field.states[who].held = Held::Anything;
                self.commit(who, Intent::Flee);
            }
        }
    }

    /// How often the party has chosen each of its spells, actions and missile weapons, in all the fights so far.
    pub fn options_chosen(&self) -> impl Iterator<Item = (&'b str, u32)> {
        let options = |(kind, chosen): (&'b std::rc::Rc<_>, &Vec<u32>)| {
            let kind: &'b crate::combat::CompiledCreature = kind;
            let is_open = |&intent: &Intent| {
                intent != Intent::Melee && kind.action(intent, self.battle.rules).is_none_or(|action| action.default)
            };
            let tools = kind.options().filter(is_open).map(|intent| kind.tool_for(intent));
            tools.map(|tool| (kind.tools[tool].name.as_str(), chosen[tool])).collect::<Vec<_>>()
        };
        self.battle.kinds.iter().zip(&self.judge.chosen).flat_map(options)
    }
}
