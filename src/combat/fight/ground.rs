//! The line, who is in melee with whom, and moving.

use super::Fight;
use super::log::Entry;
use crate::combat::kind::Intent;
use crate::creature::Side;
use crate::rules::{Event, marks};
use smallvec::SmallVec;

/// Feet within which creatures can trade blows.
pub(super) const REACH: i32 = 10;

impl Fight<'_> {
    #[inline(always)]
    pub(super) fn is_in_line(&self, who: usize) -> bool {
        !self.plights[who].conditions.has(marks::BEHIND)
    }

    /// Takes a place in the line if there is one. Says whether it is now there.
    pub(super) fn step_up(&mut self, who: usize) -> bool {
        let ranks = &mut self.ranks[self.fighters[who].side as usize];
        if self.plights[who].conditions.has(marks::BEHIND) && ranks.line().len() < self.battle.line_room() {
            ranks.step_up(who, &mut self.fighters);
            self.plights[who].conditions.set(marks::BEHIND, false);
        }
        self.is_in_line(who)
    }

    pub(super) fn step_back(&mut self, who: usize) {
        if self.is_in_line(who) {
            self.ranks[self.fighters[who].side as usize].step_back(who, &mut self.fighters);
            self.plights[who].conditions |= marks::BEHIND;
        }
    }

    /// With nobody left in front of it, the back rank is the line.
    pub(super) fn fill_empty_line(&mut self, side: Side) {
        if self.ranks[side as usize].line().is_empty() {
            for slot in 0..self.ranks[side as usize].count().min(self.battle.line_room()) {
                self.step_up(self.ranks[side as usize].all()[slot].into());
            }
        }
    }

    /// Counts it among its target's attackers.
    pub(super) fn engage(&mut self, who: usize) {
        let target = usize::from(self.fighters[who].target);
        if self.plights[who].place == 0 && self.stands(who) {
            self.melee_changed = true;
            self.plights[target].attackers += 1;
            self.plights[target].last_attacker = who as u16;
            let next = std::mem::replace(&mut self.plights[target].first_attacker, who as u16);
            self.plights[who].fellows = [self.battle.creatures() as u16, next];
            self.plights[usize::from(next)].fellows[0] = who as u16;
            // A creature faces the one that it fights.
            let faced = usize::from(self.fighters[target].target) == who;
            self.plights[who].place = if faced { 1 } else { self.plights[target].attackers };
            self.update_engagement(who);
            self.update_engagement(target);
        }
    }

    #[inline]
    pub(super) fn disengage(&mut self, who: usize) {
        if self.plights[who].place > 0 {
            let target = usize::from(self.fighters[who].target);
            (self.plights[who].place, self.melee_changed) = (0, true);
            self.plights[target].attackers -= 1;
            let [before, next] = self.plights[who].fellows;
            self.plights[usize::from(before)].fellows[1] = next;
            self.plights[usize::from(next)].fellows[0] = before;
            if usize::from(self.plights[target].first_attacker) == who {
                self.plights[target].first_attacker = next;
            }
            self.update_engagement(who);
            self.update_engagement(target);
        }
    }

    pub(super) fn fights(&self, who: usize, foe: usize) -> bool {
        self.plights[who].place > 0 && usize::from(self.fighters[who].target) == foe
    }

    /// The standing foes in melee with it, as its attackers or its target, in the order listed.
    pub(super) fn in_melee_with(&self, who: usize) -> SmallVec<[usize; 8]> {
        let (mut foes, mut next) = (SmallVec::new(), usize::from(self.plights[who].first_attacker));
        while next < self.battle.creatures() {
            foes.push(next);
            next = self.plights[next].fellows[1].into();
        }
        let target = usize::from(self.fighters[who].target);
        if self.fights(who, target) && self.stands(target) && !self.fights(target, who) {
            foes.push(target);
        }
        foes.sort_unstable();
        foes
    }

    /// Turns to a new target.
    pub(super) fn face(&mut self, who: usize, target: usize) {
        if usize::from(self.fighters[who].target) != target {
            self.disengage(who);
            (self.fighters[who].target, self.melee_changed) = (target as u16, true);
        }
    }

    #[inline]
    pub(super) fn update_engagement(&mut self, who: usize) {
        let (stands, ranks) = (self.stands(who), &mut self.ranks[self.fighters[who].side as usize]);
        let plight = &mut self.plights[who];
        let engaged = stands & ((plight.place > 0) | (plight.attackers > 0));
        ranks.engaged = ranks.engaged + usize::from(engaged) - usize::from(plight.conditions.has(marks::ENGAGED));
        plight.conditions.set(marks::ENGAGED, engaged);
    }

    /// Numbers each target's attackers afresh: the one that it faces, then the rest in order.
    pub(super) fn renumber_attackers(&mut self) {
        let is_faced = |fight: &Self, who: usize| {
            usize::from(fight.fighters[usize::from(fight.fighters[who].target)].target) == who
        };
        self.plights.iter_mut().for_each(|plight| plight.attackers = 0);
        for faced in [true, false] {
            for who in self.everyone() {
                if self.plights[who].place > 0 && is_faced(self, who) == faced {
                    let target = usize::from(self.fighters[who].target);
                    self.plights[target].attackers += 1;
                    self.plights[who].place = self.plights[target].attackers;
                }
            }
        }
    }

    /// Finds a target if it has none, and moves to it. Says whether it can strike.
    /// Only before its `first` attack of the round can it run or charge.
    #[inline(always)]
    pub(super) fn close_in(&mut self, who: usize, aim: Option<u32>, first: bool) -> bool {
        self.is_at_grips(who) || self.come_to_grips(who, aim, first)
    }

    /// It is in melee with a target that still stands.
    #[inline(always)]
    pub(super) fn is_at_grips(&self, who: usize) -> bool {
        self.stands(self.fighters[who].target.into()) & (self.plights[who].place > 0)
    }

    fn come_to_grips(&mut self, who: usize, aim: Option<u32>, first: bool) -> bool {
        if !self.choose_melee_target(who, aim) || (self.battle.ranked && !self.approach(who, first)) {
            return false;
        }
        self.engage(who);
        true
    }

    fn approach(&mut self, who: usize, first: bool) -> bool {
        let (target, traits) = (usize::from(self.fighters[who].target), &self.kind(who).traits);
        let (gap, moved) = (self.gap(who, target), self.plights[who].moved);
        if gap <= REACH {
            return true;
        }
        let walks = moved + gap - REACH <= self.own_figure(who, &traits.close);
        if !walks && !first {
            return false;
        }
        let charges = !walks && moved == 0 && gap - REACH <= self.own_figure(who, &traits.charge);
        let feet = if walks || charges { gap } else { (self.own_figure(who, &traits.feet) - moved).clamp(0, gap) };
        let towards = (self.plights[target].position - self.plights[who].position).signum();
        let plight = &mut self.plights[who];
        (plight.position, plight.moved) = (plight.position + towards * feet, moved + feet);
        plight.conditions.set(marks::CHARGING, charges || plight.conditions.has(marks::CHARGING));
        if feet > 0 {
            self.tell(Entry::Moves { who, feet, charges });
        }
        if !walks && !charges && feet == gap {
            self.engage(who);
            self.give_up_turn(who);
        }
        walks || charges
    }

    /// Moves towards the other side's line, stopping short of melee.
    pub(super) fn advance(&mut self, who: usize, feet: i32) {
        let Some(&foe) = self.ranks[self.fighters[who].side.other() as usize].line().first() else { return };
        let (foe, plight) = (usize::from(foe), &self.plights[who]);
        let (feet, towards) = (feet.min(self.gap(who, foe) - REACH), self.plights[foe].position - plight.position);
        if feet > 0 && self.stands(who) && !plight.conditions.has(marks::ENGAGED) {
            self.plights[who].position += towards.signum() * feet;
            self.plights[who].moved += feet;
            self.tell(Entry::Advances(who, feet));
        }
    }

    /// Tells each creature in melee with it what it is doing.
    pub(super) fn provoke(&mut self, who: usize, event: Event) {
        if !self.plights[who].conditions.has(marks::ENGAGED) {
            return;
        }
        for foe in self.in_melee_with(who) {
            let faces_it = self.fights(who, foe) && self.stands(foe) && self.plights[foe].intent == Intent::Melee;
            if self.plights[who].conditions.has(marks::ENGAGED) && (self.fights(foe, who) || faces_it) {
                self.fire(event, self.scene(foe, self.kind(foe).tool_for(Intent::Melee), who));
            }
        }
    }

    pub(super) fn withdraw(&mut self, who: usize) {
        self.tell(Entry::Withdraws(who));
        self.provoke(who, Event::FoeWithdraws);
        if !self.stands(who) {
            return;
        }
        let (side, nobody) = (self.fighters[who].side, self.battle.creatures());
        self.face(who, nobody);
        for foe in self.battle.side(side.other()) {
            if usize::from(self.fighters[foe].target) == who {
                self.face(foe, nobody);
            }
        }
        if self.ranks[side as usize].line().len() > 1 {
            self.step_back(who);
        }
        let feet = if self.battle.ranked { self.own_figure(who, &self.kind(who).traits.withdraw).max(0) } else { 0 };
        self.plights[who].position += if side == Side::Party { -feet } else { feet };
    }

    pub(super) fn flee(&mut self, who: usize) {
        if self.stands(who) {
            self.tell(Entry::Runs(who));
            self.plights[who].conditions |= marks::FLEEING;
            self.provoke(who, Event::FoeFlees);
            self.plights[who].conditions.set(marks::FLEEING, false);
        }
        if self.stands(who) {
            self.plights[who].conditions |= marks::FLED;
            self.reconsider(who);
        }
    }
}
