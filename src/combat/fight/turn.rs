//! Taking turns.

use super::Fight;
use super::fighter::Held;
use super::log::Entry;
use crate::combat::kind::Intent;
use crate::combat::pace::Moment;
use crate::rules::{Event, marks};

impl Fight<'_> {
    /// Everyone's first blows, then second blows with the same weapon in the same order, and so on.
    #[inline(always)]
    pub(super) fn take_turns<const FULL: bool>(&mut self) {
        if FULL {
            self.tell(Entry::Initiative);
            if self.opening.moves_first {
                (0..self.order.count).for_each(|i| self.move_early(self.order.turns[i].who()));
            }
        }
        for blow in 0..self.order.passes {
            let mut last = Moment(u32::MAX);
            for i in 0..self.order.count {
                let turn = self.order.turns[i];
                self.tick += u32::from(turn.moment() != last);
                last = turn.moment();
                if FULL {
                    self.order.now = (blow == 0).then_some(last);
                }
                self.take::<FULL>(turn.who(), blow);
            }
        }
    }

    #[inline(always)]
    fn take<const FULL: bool>(&mut self, who: usize, blow: u8) {
        if !self.can_act(who) || (FULL && blow == 0 && !self.begin_turn(who)) {
            return;
        }
        let strikes = blow < self.fighters[who].blows;
        match if FULL { self.plights[who].intent } else { Intent::Melee } {
            Intent::Melee if strikes => self.fight_hand_to_hand::<FULL>(who, blow),
            Intent::Melee if FULL && blow == 0 => _ = self.close_in(who, None, true),
            Intent::Shoot if strikes => self.shoot(who, blow),
            Intent::Use(tool) if blow == 0 => self.use_action(who, tool.into()),
            Intent::Withdraw if blow == 0 => self.withdraw(who),
            Intent::Flee if blow == 0 => self.flee(who),
            _ => {}
        }
    }

    /// Whether it gets to act this round.
    fn begin_turn(&mut self, who: usize) -> bool {
        let plight = &mut self.plights[who];
        plight.acted = true;
        if plight.conditions.has(marks::DRAWING) {
            plight.held = Held::For(plight.intent);
            plight.conditions.set(marks::SHOOTING, plight.intent == Intent::Shoot);
        }
        let lost =
            self.fire(Event::Turn, self.declared(who)) || self.plights[who].conditions.meets(self.battle.rules.idle);
        if lost {
            self.tell(Entry::LosesTurn(who));
            self.give_up_turn(who);
        }
        !lost && self.can_act(who)
    }

    pub(super) fn give_up_turn(&mut self, who: usize) {
        self.fighters[who].blows = 0;
        self.plights[who].conditions.set(marks::CASTING, false);
    }

    fn move_early(&mut self, who: usize) {
        if self.stands(who) && !self.plights[who].conditions.meets(self.battle.rules.idle) {
            self.tick += 1;
            match self.plights[who].intent {
                Intent::Melee => {
                    self.close_in(who, None, true);
                    return;
                }
                Intent::Withdraw => self.withdraw(who),
                Intent::Flee => self.flee(who),
                _ => return,
            }
            self.plights[who].intent = Intent::Wait;
        }
    }

    /// Whether the rules let it use what it declared, now that it has moved. If not, its round is over.
    #[inline(always)]
    pub(super) fn is_ready(&mut self, who: usize) -> bool {
        let scene = self.declared(who);
        let (ready, credit) = scene.matchup.ready(self.battle.workshop);
        let ready = ready.holds(&self.view(who, scene.target), &mut self.whim(who, 1));
        if !ready {
            credit.count();
            self.tell(Entry::NotReady(scene));
            self.give_up_turn(who);
        }
        ready
    }
}
