//! Choosing whom to strike or shoot.

use super::draws::attack_draws;

use super::ranks::scale;
use super::state::Fight;
use crate::combat::compile::battle::Frontage;
use crate::combat::compile::creature::{BARE, Intent};
use crate::combat::compile::plan::Targeting;
use crate::combat::compile::traits::TargetPreference;
use crate::dice::Purpose;
use crate::rules::marks;

/// Foes that a creature weighs at once. It keeps a choice in a crowd as quick as in a skirmish.
const IN_VIEW: usize = 16;
/// The same for a creature that picks by `tactics.priority` or takes aim with care, which must not overlook its first choice in a skirmish.
const IN_VIEW_BY_CHOICE: usize = 100;

impl Fight<'_> {
    /// A draw for picking a target. The round's first is the one that a late pick would have used,
    /// so that variants which pick early and late meet the same luck.
    pub(super) fn aim(&mut self, who: usize, late: Option<u32>) -> u32 {
        if let Some(aim) = late.filter(|_| self.battle.features.picks_late) {
            return aim;
        }
        let picks = self.field.states[who].picks;
        self.field.states[who].picks = picks.wrapping_add(1);
        match picks {
            0 if !self.battle.features.picks_late && late.is_none() => attack_draws(self.own_luck(who), 0, 0)[1],
            _ => self.own_luck(who).purpose(Purpose::Aim).repeat(picks.into()).pair()[0],
        }
    }

    fn preference(&self, who: usize) -> TargetPreference {
        self.kind(who).traits.preference.unwrap_or(match self.judge.plan.targets {
            _ if !self.picks_targets(who) => TargetPreference::Random,
            Targeting::Dangerous => TargetPreference::Dangerous,
            Targeting::Casters => TargetPreference::Casters,
            Targeting::Weakest => TargetPreference::Weakest,
            Targeting::Random => TargetPreference::Random,
        })
    }

    /// Whether it looks for the best target each round. In a drill it keeps the one that it is given.
    pub(super) fn has_preference(&self, who: usize) -> bool {
        (self.preference(who) != TargetPreference::Random || self.kind(who).traits.prioritises)
            && self.judge.forced_target.is_none()
    }

    /// Lower for a better target: the uses that would fell it over the harm that it does, or for an action, less its worth.
    fn effort_for_gain(&self, who: usize, tool: usize, foe: usize) -> i32 {
        let Some(values) = &self.battle.values else { return 0 };
        if self.kind(who).tools[tool].action.is_some() {
            return (-100.0 * self.worth_on_foe(values, who, tool, foe)) as i32;
        }
        let hp = self.field.fighters[foe].hp.max(1) as f32;
        let share = self.effect(values, who, tool, foe).harm(hp, 1.0) / hp;
        (1000.0 / (share * values.kinds[self.kind_number(foe)].threat).max(1e-4)) as i32
    }

    /// Whether it knows better than to use this on that foe. With no ground, blows fall at random.
    #[inline]
    fn is_proof_against(&self, who: usize, tool: usize, foe: usize) -> bool {
        let is_aimed = || self.picks_targets(who) || self.kind(who).tools[tool].action.is_some();
        self.battle.values.as_ref().is_some_and(|values| is_aimed() && self.effect(values, who, tool, foe).is_nothing())
    }

    /// The candidate that it likes best among those that `suit`, which gives the trouble of getting at each.
    #[inline(always)]
    pub(super) fn favourite(
        &self,
        (who, tool): (usize, usize),
        candidates: &[u16],
        draw: u32,
        most: usize,
        suit: impl Fn(usize) -> Option<i32>,
    ) -> Option<usize> {
        if self.kind(who).traits.prioritises
            && let Some(wanted) = self.most_wanted(who, candidates, draw, &suit)
        {
            return self.preferred((who, tool), &wanted, draw, most, suit);
        }
        self.preferred((who, tool), candidates, draw, most, suit)
    }

    /// Those of the handiest candidates whose `tactics.priority` is highest. None if it is the same for them all.
    #[inline(never)]
    fn most_wanted(
        &self,
        who: usize,
        candidates: &[u16],
        draw: u32,
        suit: &dyn Fn(usize) -> Option<i32>,
    ) -> Option<Vec<u16>> {
        let (later, sooner) = candidates.split_at(scale(draw, candidates.len()));
        let seen = sooner.iter().chain(later).take(IN_VIEW_BY_CHOICE).filter_map(|&foe| Some((foe, suit(foe.into())?)));
        let least = seen.clone().map(|foe| foe.1).min()?;
        let compiled = |foe: u16| self.scene(who, BARE, foe.into()).matchup.priority(self.battle.cache);
        let priority =
            |foe: u16| compiled(foe).0.roll(&self.view(who, foe.into()), &mut self.pair_luck(who, foe.into(), 1 << 23));
        let handiest: Vec<_> = seen.filter(|foe| foe.1 == least).map(|(foe, _)| (foe, priority(foe))).collect();
        let highest = handiest.iter().map(|foe| foe.1).fold(f64::MIN, f64::max);
        let mut wanted: Vec<u16> = handiest.iter().filter(|foe| foe.1 == highest).map(|foe| foe.0).collect();
        wanted.sort_unstable();
        (wanted.len() < handiest.len()).then(|| {
            // The rule that decided is that of the chosen foe or, if it has none, of one that was passed over.
            let passed_over = handiest.iter().find(|foe| foe.1 < highest).map_or(wanted[0], |foe| foe.0);
            compiled(if highest == 0.0 { passed_over } else { wanted[0] }).1.count();
            wanted
        })
    }

    /// The candidate that its `tactics.target` picks. Ties are settled evenly.
    #[inline(always)]
    fn preferred(
        &self,
        (who, tool): (usize, usize),
        candidates: &[u16],
        draw: u32,
        most: usize,
        suit: impl Fn(usize) -> Option<i32>,
    ) -> Option<usize> {
        let (start, preference) = (scale(draw, candidates.len()), self.preference(who));
        let first = usize::from(*candidates.get(start)?);
        if preference == TargetPreference::Random && suit(first) == Some(0) && !self.is_proof_against(who, tool, first)
        {
            return Some(first);
        }
        let (mut best, mut ties, mut tied) = (i64::MAX, [0; IN_VIEW], 0);
        for nth in start..start + candidates.len().min(most) {
            let foe = usize::from(candidates[if nth < candidates.len() { nth } else { nth - candidates.len() }]);
            let Some(cost) = suit(foe) else { continue };
            let dislike = match preference {
                TargetPreference::Random => 0,
                TargetPreference::Weakest => self.field.fighters[foe].hp,
                TargetPreference::Casters => (!self.kind(foe).traits.caster).into(),
                TargetPreference::Dangerous => self.effort_for_gain(who, tool, foe),
            };
            let cost = cost + if self.is_proof_against(who, tool, foe) { 1 << 20 } else { 0 };
            let rank = (i64::from(cost) << 32) + i64::from(dislike);
            (tied, best) = (if rank < best { 0 } else { tied }, best.min(rank));
            if rank == best && tied < IN_VIEW {
                (ties[tied], tied) = (foe as u16, tied + 1);
            }
        }
        // What the first pick left of the draw is as random as the draw was.
        ties[..tied].get(scale(draw.wrapping_mul(candidates.len() as u32), tied)).map(|&foe| foe.into())
    }

    /// For one who is not at grips. Keeps its target if it can, or picks from the other side's line. Says whether it has one.
    pub(super) fn choose_melee_target(&mut self, who: usize, late: Option<u32>) -> bool {
        let (target, assailant) =
            (usize::from(self.field.fighters[who].target), usize::from(self.field.states[who].last_attacker));
        let (stands, frontage) = (self.stands(target), self.battle.ground.frontage);
        let has_room = |fight: &Self, foe: usize| {
            frontage.is_none() || i32::from(fight.field.states[foe].attackers) < fight.kind(foe).traits.most_attackers
        };
        // Nobody walks away from a foe who is already on them.
        let beset = self.battle.ranked && self.stands(assailant) && self.fights(assailant, who);
        if beset && !(stands && self.gap(who, target) <= self.reach(who) && self.can_get_at(who, target)) {
            self.face(who, assailant);
            return true;
        } else if stands && self.can_get_at(who, target) && has_room(self, target) {
            return true;
        }
        let (draw, foes) = (self.aim(who, late), &self.field.ranks[self.field.fighters[who].side.other() as usize]);
        let reach = self.reach(who);
        let suit = |foe| has_room(self, foe).then(|| (self.gap(who, foe) - reach).max(0));
        let behind = || {
            self.favourite(
                (who, self.kind(who).tool_for(Intent::Melee)),
                &foes.all()[foes.line().len()..],
                draw,
                IN_VIEW,
                suit,
            )
            .filter(|_| frontage == Some(Frontage::Open))
        };
        let open = if self.passes_line(who) { foes.all() } else { foes.line() };
        let found =
            self.favourite((who, self.kind(who).tool_for(Intent::Melee)), open, draw, IN_VIEW, suit).or_else(behind);
        self.face(who, found.unwrap_or(self.battle.creatures()));
        found.is_some()
    }

    /// Picks a foe in range to shoot at, out of melee if the shot could stray. Says whether there is one.
    pub(super) fn take_aim(&mut self, who: usize, tool: usize, late: Option<u32>) -> bool {
        let (draw, kind) = (self.aim(who, late), self.kind(who));
        let (range, strays) =
            (self.trait_value(who, &kind.tools[tool].range), self.trait_value(who, &kind.traits.strays) != 0);
        let suit = |foe| {
            (self.gap(who, foe) <= range)
                .then(|| i32::from(strays && self.field.states[foe].conditions.has(marks::ENGAGED)))
        };
        let keeps = !self.has_preference(who);
        let kept = Some(usize::from(self.field.fighters[who].target))
            .filter(|&foe| keeps && self.stands(foe) && suit(foe) == Some(0));
        let found = kept.or_else(|| {
            self.favourite(
                (who, tool),
                self.field.ranks[self.field.fighters[who].side.other() as usize].all(),
                draw,
                if keeps { IN_VIEW } else { IN_VIEW_BY_CHOICE },
                suit,
            )
        });
        found.into_iter().for_each(|foe| self.face(who, foe));
        found.is_some()
    }

    /// Whether one who chose for itself to shoot now finds its target in melee with a friend, where the shot could stray.
    pub(super) fn would_hit_a_friend(&self, who: usize) -> bool {
        let target = usize::from(self.field.fighters[who].target);
        self.field.states[who].judged
            && self.field.states[target].conditions.has(marks::ENGAGED)
            && self.trait_value(who, &self.kind(who).traits.strays) != 0
            && self.in_melee_with(target).iter().any(|&other| other != who)
    }

    /// The target; or, where shots stray, anyone in its melee.
    pub(super) fn victim_of_shot(&mut self, who: usize) -> usize {
        let target = usize::from(self.field.fighters[who].target);
        if !self.field.states[target].conditions.has(marks::ENGAGED)
            || self.trait_value(who, &self.kind(who).traits.strays) == 0
        {
            return target;
        }
        let draw = self.aim(who, Some(0).filter(|_| !self.battle.features.picks_late));
        let mut others = self.in_melee_with(target);
        others.retain(|other| *other != who);
        others.get(scale(draw, 1 + others.len())).copied().unwrap_or(target)
    }
}
