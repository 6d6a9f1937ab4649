//! Playing one attack at a time in a situation that is held still, to find what its triggers do.

use super::draws::attack_draws;
use super::scope::Full;
use super::state::Fight;
use crate::combat::compile::creature::Intent;
use crate::creature::Situation;
use crate::dice::Luck;
use crate::formula::Conditions;
use crate::rules::marks;

const ATTACKER: usize = 0;
const TARGET: usize = 1;

/// What one attack did, with all that it set off.
#[derive(Debug, Clone, Copy, Default)]
pub struct AttackPlayed {
    pub hit: bool,
    pub critical: bool,
    pub damage: i32,
    /// The conditions that the target gained.
    pub inflicted: Conditions,
}

impl Fight<'_> {
    /// In a battle of two, the first creature makes a round of `attacks` on the second. Each is the place of an arm
    /// among its usual ones. Every attack starts from the same situation, but they share the triggers' limits.
    pub fn play_attacks(&mut self, luck: Luck, situation: &Situation, attacks: &[usize]) -> Vec<AttackPlayed> {
        let (kind, shoots) = (self.kind(ATTACKER), situation.conditions[ATTACKER].has(marks::SHOOTING));
        let intent = if shoots { Intent::Shoot } else { Intent::Melee };
        self.start.nobody_falls = true;
        let play = |(nth, &arm): (u64, &usize)| {
            self.restore(luck.fork(nth), situation, intent, nth > 0);
            let before = self.field.states[TARGET].conditions;
            let scene = self.scene(ATTACKER, kind.tool_for(intent) + arm, TARGET);
            let draw = attack_draws(self.own_luck(ATTACKER), 0, 0)[0];
            let result = scene.matchup.table_for(self.battle.cache, &self.view(ATTACKER, TARGET), draw).roll(draw);
            self.strike(scene, draw);
            let target = &self.field.states[TARGET];
            let inflicted = Conditions(target.conditions.0 & !before.0);
            AttackPlayed { hit: result.hit(), critical: result.critical(), damage: target.taken, inflicted }
        };
        (0..).zip(attacks).map(play).collect()
    }

    fn restore(&mut self, luck: Luck, situation: &Situation, intent: Intent, keeps_limits: bool) {
        let kept = keeps_limits.then(|| (self.triggers.chain.tried.clone(), self.field.counters.clone()));
        self.take_places::<Full>(luck);
        if let Some((tried, counters)) = kept {
            self.triggers.chain.tried = tried;
            for who in [ATTACKER, TARGET] {
                let limits = self.battle.rules.counters().len()..self.kind(who).shared_counters;
                let limits = self.counter_of(who, limits.start)..self.counter_of(who, limits.end);
                self.field.counters[limits.clone()].copy_from_slice(&counters[limits]);
            }
        }
        self.clock.round = situation.round as u32;
        self.face(ATTACKER, TARGET);
        if intent == Intent::Melee {
            self.engage(ATTACKER);
            self.field.states[ATTACKER].place = situation.place as u16;
            self.field.states[TARGET].attackers = situation.attackers as u16;
        }
        for who in [ATTACKER, TARGET] {
            (self.field.fighters[who].hp, self.field.fighters[who].max_hp) = (situation.hp[who], situation.hp[who]);
            self.field.states[who].conditions |= situation.conditions[who];
        }
        self.field.states[ATTACKER].intent = intent;
        self.field.states[TARGET].position = situation.distance;
    }
}
