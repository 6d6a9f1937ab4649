//! One fight, from the first initiative roll to the last creature standing.
//!
//! Functions with a `FULL` parameter are compiled twice. Without it they keep only what a plain
//! fight needs, and give the same results on one.

mod actions;
mod conditions;
mod effects;
mod facts;
mod fighter;
mod ground;
mod harm;
mod initiative;
mod journal;
mod log;
mod opening;
mod ranks;
mod respite;
mod strike;
mod tactics;
mod targets;
mod triggers;
mod turn;

pub use respite::Health;

use super::battle::Battle;
use super::kind::Kind;
use crate::creature::Side;
use crate::dice::Luck;
use crate::input::limits;
use crate::rules::{Event, marks};
use conditions::Timer;
use fighter::{Fighter, Plight};
use initiative::Order;
use log::Entry;
use ranks::Ranks;
use triggers::{Chain, Happening};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    /// Only the party has someone standing.
    Win,
    Loss,
    /// Nobody stands.
    Draw,
    /// Both sides stand after the last round allowed.
    Stalemate,
}

/// What a fight did to some creatures, and what they did in it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Toll {
    /// How many were felled or made helpless at some point.
    pub fell: i32,
    /// At the end each is one of these three at most.
    pub dead: i32,
    pub down: i32,
    pub fled: i32,
    pub dealt: i32,
    pub taken: i32,
    /// Of the hit points that they have when whole.
    pub hp_lost: i32,
}

/// Plays a battle over and over, reusing its memory.
pub struct Fight<'b> {
    battle: &'b Battle<'b>,
    /// Everyone, then one who never stands, as the target of those who have none.
    fighters: Vec<Fighter<'b>>,
    plights: Vec<Plight>,
    counters: Vec<i32>,
    ranks: [Ranks; 2],
    order: Order,
    timers: Vec<Timer>,
    opening: opening::Opening<'b>,
    /// This fight's luck, and this round's.
    luck: Luck,
    round_luck: Luck,
    round: u32,
    /// Counts the moments so far. Those felled on the present one still act.
    tick: u32,
    actions: u32,
    happening: Happening,
    chain: Chain,
    full: bool,
    log: Option<Box<journal::Journal>>,
}

impl<'b> Fight<'b> {
    pub fn new(battle: &'b Battle<'b>) -> Self {
        let opening = opening::Opening::new(battle);
        Self {
            battle,
            fighters: opening.fighters.clone(),
            plights: opening.plights.clone(),
            counters: opening.counters.clone(),
            ranks: opening.ranks.clone(),
            order: Order::new(battle),
            timers: Vec::new(),
            opening,
            luck: Luck::default(),
            round_luck: Luck::default(),
            round: 0,
            tick: 0,
            actions: 0,
            happening: Happening::default(),
            chain: Chain::new(battle),
            full: battle.survey.plain.is_none(),
            log: None,
        }
    }

    /// Plays it from a fresh start.
    #[inline]
    pub fn play(&mut self, luck: Luck) {
        if self.full {
            self.take_places::<true>(luck);
            self.play_out::<true>();
        } else {
            self.take_places::<false>(luck);
            self.play_out::<false>();
        }
    }

    /// Plays it as `play` does, and tells what happened.
    pub fn narrate(&mut self, luck: Luck) -> Vec<String> {
        (self.full, self.log) = (true, Some(Box::default()));
        self.play(luck);
        self.log.take().unwrap_or_default().lines
    }

    #[inline(always)]
    fn play_out<const FULL: bool>(&mut self) {
        if FULL {
            self.open();
        }
        while !self.is_over() {
            self.begin_round();
            if FULL {
                self.declare_actions();
            }
            self.roll_initiative::<FULL>();
            self.take_turns::<FULL>();
            if FULL {
                self.end_round();
            }
        }
        if FULL {
            self.close();
        }
    }

    #[inline(always)]
    fn is_over(&self) -> bool {
        self.ranks[0].is_empty() | self.ranks[1].is_empty() | (self.round >= limits::ROUNDS)
    }

    #[inline(always)]
    fn begin_round(&mut self) {
        self.round += 1;
        self.round_luck = self.luck.round(self.round);
    }

    fn end_round(&mut self) {
        self.tick += 1;
        self.order.now = None;
        for who in self.everyone() {
            self.plights[who].acted = true;
            self.fire_alone(Event::RoundEnd, who);
        }
        self.count_down();
        for side in Side::BOTH {
            if std::mem::take(&mut self.ranks[side as usize].lost_someone) && !self.is_over() {
                for who in self.battle.side(side) {
                    if self.stands(who) {
                        self.fire_alone(Event::Losses, who);
                    }
                }
            }
        }
    }

    fn close(&mut self) {
        let holder = match self.ending() {
            Ending::Win => Some(Side::Party),
            Ending::Loss => Some(Side::Foes),
            Ending::Draw | Ending::Stalemate => None,
        };
        self.ranks.iter_mut().for_each(Ranks::freeze);
        self.tell(Entry::End(self.ending()));
        self.tick += 1;
        for who in self.everyone() {
            if let Some(holder) = holder {
                self.plights[who].conditions |=
                    if self.fighters[who].side == holder { marks::WON } else { marks::LOST };
            }
            self.fire_alone(Event::FightEnd, who);
        }
    }

    #[inline]
    pub fn ending(&self) -> Ending {
        const ENDINGS: [Ending; 4] = [Ending::Draw, Ending::Loss, Ending::Win, Ending::Stalemate];
        ENDINGS[2 * usize::from(self.ranks[0].held_out()) + usize::from(self.ranks[1].held_out())]
    }

    pub fn rounds(&self) -> u32 {
        self.round
    }

    /// Attacks made, and spells and other actions used.
    pub fn actions(&self) -> u32 {
        self.actions
    }

    /// Whether a chain of triggers has been cut short in any fight so far.
    pub fn was_capped(&self) -> bool {
        self.chain.capped
    }

    #[inline(always)]
    pub fn toll(&self, creatures: std::ops::Range<usize>) -> Toll {
        let mut toll = Toll::default();
        for (fighter, plight) in self.fighters[creatures.clone()].iter().zip(&self.plights[creatures]) {
            let out = fighter.out_at != Fighter::STANDING;
            let (fell, dead, fled, taken) = match self.full {
                true => {
                    (plight.fell, plight.conditions.has(marks::DEAD), plight.conditions.has(marks::FLED), plight.taken)
                }
                false => (out, out, false, fighter.max_hp - fighter.hp),
            };
            toll.fell += i32::from(fell);
            toll.dead += i32::from(dead);
            toll.down += i32::from(out & !dead & !fled);
            toll.fled += i32::from(fled & !dead);
            toll.dealt = toll.dealt.saturating_add(fighter.dealt);
            toll.taken = toll.taken.saturating_add(taken);
            toll.hp_lost += fighter.max_hp - fighter.hp.max(0);
        }
        toll
    }

    #[inline(always)]
    fn everyone(&self) -> std::ops::Range<usize> {
        0..self.battle.creatures()
    }

    #[inline(always)]
    fn stands(&self, who: usize) -> bool {
        self.fighters[who].out_at == Fighter::STANDING
    }

    /// It stands, or fell at this very moment.
    #[inline(always)]
    fn can_act(&self, who: usize) -> bool {
        self.fighters[who].out_at >= self.tick
    }

    #[inline(always)]
    fn kind(&self, who: usize) -> &'b Kind {
        self.fighters[who].kind
    }

    #[inline(always)]
    fn own_luck(&self, who: usize) -> Luck {
        self.round_luck.creature(self.fighters[who].seat.into())
    }
}
