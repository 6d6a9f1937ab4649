//! The event at hand, and the triggers that are running.

use crate::combat::compile::attack_table::AttackTable;
use crate::combat::compile::battle::Battle;
use crate::combat::compile::event_filter::EventFilter;
use crate::combat::compile::matchup::Matchup;
use crate::combat::compile::state_key::Found;
use crate::formula::Role;
use crate::input::limits;
use rustc_hash::FxHashMap;

pub(super) struct TriggerState<'b> {
    pub event: EventValues,
    /// The table of the attack at hand.
    pub table: Option<Found<'b, AttackTable>>,
    /// The events that can set off a trigger of anyone in the battle.
    pub filter: EventFilter,
    pub chain: Chain,
}

impl TriggerState<'_> {
    pub fn new(battle: &Battle) -> Self {
        Self { event: EventValues::default(), table: None, filter: battle.event_filter(), chain: Chain::new(battle) }
    }
}

/// An attacker, the tool that it is using, and a target.
#[derive(Debug, Clone, Copy)]
pub(super) struct Interaction<'b> {
    pub attacker: usize,
    pub target: usize,
    pub matchup: &'b Matchup,
}

impl Interaction<'_> {
    #[inline(always)]
    pub fn cast_as(&self, role: Role) -> usize {
        if role == Role::Attacker { self.attacker } else { self.target }
    }
}

/// The attack, damage or healing at hand.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct EventValues {
    /// The draw that an attack made on the fight's `table`.
    pub draw: Option<u32>,
    pub hit: bool,
    pub critical: bool,
    pub amount: i32,
}

/// What effects have asked of the event that set them off.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Answer {
    pub cancel: bool,
    pub reroll: bool,
    /// The creature that takes the blow instead.
    pub redirect: Option<u16>,
}

impl Answer {
    pub fn is_given(self) -> bool {
        self.cancel || self.reroll || self.redirect.is_some()
    }
}

/// How often one creature's trigger has been asked and has fired in a round.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Tried {
    pub asked: u32,
    pub fired: u32,
}

/// The bookkeeping that keeps triggers limited, and their dice fresh.
pub(super) struct Chain {
    /// By creature and trigger, in this round.
    pub tried: FxHashMap<(usize, usize), Tried>,
    pub depth: u32,
    /// How far the effects of the running triggers lie inside one another, all told.
    pub nesting: u32,
    pub firings: u32,
    pub most_firings: u32,
    pub capped: bool,
    pub answer: Answer,
}

impl Chain {
    pub fn new(battle: &Battle) -> Self {
        Self {
            tried: FxHashMap::default(),
            depth: 0,
            nesting: 0,
            firings: 0,
            most_firings: limits::FIRINGS * battle.creatures() as u32,
            capped: false,
            answer: Answer::default(),
        }
    }

    pub fn new_round(&mut self) {
        self.tried.clear();
        self.firings = 0;
    }
}
