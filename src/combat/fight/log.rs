//! Telling a fight in words.

use super::ending::Ending;
use super::log_layout::{Change, LogLayout};
use super::log_rolls::{amount_rolled, test_rolled};
use super::order::Turn;
use super::state::Fight;
use super::trigger_state::Interaction;
use crate::combat::compile::creature::Intent;
use crate::combat::compile::plan::{Approach, Plan};
use crate::dice::Stream;
use crate::formula::{CellId, ConditionId, CounterId, Role, Term, Word};
use crate::input::Result;
use crate::rules::{Aim, Event, RuleId, Scene, Trigger, Verb, marks};

/// Something that happened. Each `usize` is a creature, or a creature and then its tool.
pub(super) enum Entry<'a, 'b> {
    Roster,
    Plan,
    Round,
    Initiative,
    End(Ending),
    Attack(Interaction<'b>),
    NotReady(Interaction<'b>),
    Uses(usize, usize, &'a [usize]),
    Spoiled(usize, usize),
    Moves {
        who: usize,
        feet: i32,
        charges: bool,
    },
    Advances(usize, i32),
    Withdraws(usize),
    Runs(usize),
    LosesTurn(usize),
    Hurt(usize, i32),
    Loses(usize, i32),
    Healed(usize, i32),
    HasHp(usize),
    Falls(usize, bool),
    Rises(usize),
    Gains(usize, ConditionId, Option<i32>),
    Sheds(usize, ConditionId),
    Saves {
        who: usize,
        against: &'a Word,
        rolled: i32,
        need: i32,
    },
    Table(i32, Option<&'a Word>),
    /// A test that is about to be made, with the luck that it will meet.
    Test(Interaction<'b>, Role, &'b Term, &'a Stream),
    /// The same for a trigger's `when`.
    Asks(&'b Trigger, Interaction<'b>, &'b Term, &'a Stream),
    /// An amount that is about to be rolled.
    Rolls(Interaction<'b>, Role, &'b Term, &'a Stream),
    Counter {
        who: usize,
        counter: CounterId,
        before: f64,
        after: f64,
    },
    /// A creature, and the pool of the prepared spell that it gives up for another.
    GivesUp(usize, usize),
    TakesBlow(usize),
    Summons(usize, &'a [usize]),
    Vanishes(usize),
    Says(usize, &'a Word),
    Retires(usize, i32),
    Cancelled(usize),
    Amount(i32),
    Fires(RuleId, Event),
    Capped(RuleId),
}

impl<'b> Fight<'b> {
    #[inline(always)]
    pub(super) fn tell(&mut self, entry: Entry<'_, 'b>) {
        if self.log.is_some() {
            self.write(entry);
        }
    }

    #[cold]
    #[inline(never)]
    fn write(&mut self, entry: Entry<'_, 'b>) {
        if let Some(mut layout) = self.log.take() {
            self.write_in(&mut layout, entry);
            self.log = Some(layout);
        }
    }

    fn write_in(&self, layout: &mut LogLayout, entry: Entry<'_, 'b>) {
        let depth = self.triggers.chain.depth as usize;
        let mut change = |change: Change, who, follows| {
            let place = layout.place(depth, follows);
            layout.write_change((change, who), place, |those, cause| self.credited(self.change(change, those), cause));
        };
        match entry {
            Entry::Gains(who, id, turns) => change((id, Some(turns)), who, id != marks::SURPRISED),
            Entry::Sheds(who, id) if id == marks::AMBUSH || id == marks::SURPRISED || self.is_gone(who) => {}
            Entry::Sheds(who, id) => change((id, None), who, false),
            Entry::Roster => (0..self.battle.listed).for_each(|who| layout.write(0, &self.introduce(who))),
            Entry::Plan => self.plan().into_iter().for_each(|line| layout.write(0, &line)),
            Entry::Round => ["", &format!("Round {}", self.clock.round)].iter().for_each(|line| layout.write(0, line)),
            Entry::End(ending) => ["", &self.verdict(ending)].iter().for_each(|line| layout.write(0, line)),
            Entry::Fires(rule, event) => layout.begin(depth, rule, event),
            Entry::Asks(trigger, scene, test, luck) => {
                if let Some(sentence) = self.sentence(Entry::Test(scene, trigger.event.owner(), test, luck)) {
                    layout.begin(depth, trigger.rule, trigger.event);
                    let (indent, cause) = layout.place(depth + 1, true);
                    layout.write(indent, &self.credited(sentence, cause));
                }
            }
            Entry::Rolls(..) if layout.rule(depth).is_none_or(|rule| !self.battle.rules[rule].house) => {}
            Entry::Cancelled(who) => {
                if let Some(sentence) = layout.event(depth).and_then(|event| self.reprieve(who, event)) {
                    let (indent, cause) = layout.place(depth, true);
                    layout.write(indent, &self.credited(sentence, cause));
                }
            }
            entry => {
                let follows = is_consequence(&entry);
                if let Some(sentence) = self.sentence(entry) {
                    let (indent, cause) = layout.place(depth, follows);
                    layout.write(indent, &self.credited(sentence, cause));
                }
            }
        }
    }

    /// House rules are named in square brackets, and the book's in round ones where the sentence does not say.
    fn credited(&self, sentence: String, cause: Option<RuleId>) -> String {
        let Some(rule) = cause.map(|rule| &self.battle.rules[rule]) else { return sentence };
        let words = rule.id.replace(['-', '_'], " ");
        match sentence.rsplit_once(if rule.house { ". [" } else { "." }) {
            Some((said, others)) if rule.house => format!("{said}. [{}, {others}", rule.id),
            None if rule.house => format!("{sentence} [{}]", rule.id),
            Some((said, after)) if !sentence.contains(&words) => format!("{said} ({words}).{after}"),
            _ => sentence,
        }
    }

    fn change(&self, (id, gained): Change, those: &[usize]) -> String {
        let (names, condition) = (self.names(those), self.battle.rules[id].name.text().replace('_', " "));
        let is = if those.len() == 1 { "is" } else { "are" };
        match gained {
            Some(Some(1)) => format!("{names} {is} {condition} for 1 round."),
            Some(Some(turns)) => format!("{names} {is} {condition} for {turns} rounds."),
            Some(None) => format!("{names} {is} {condition}."),
            None => format!("{names} {is} no longer {condition}."),
        }
    }

    /// What a cancelled event comes to. A lost turn is told when it is lost.
    fn reprieve(&self, who: usize, event: Event) -> Option<String> {
        let what = match event {
            Event::Struck => "is unharmed",
            Event::AllyStruck => "wards off the blow",
            Event::Affected => "is unaffected",
            Event::Casting => "fails to cast",
            Event::Dropping => "stays standing",
            Event::Dying => "clings to life",
            Event::Healing => "is not healed",
            Event::SaveFailed => "saves after all",
            _ => return None,
        };
        Some(format!("{} {what}.", self.name(who)))
    }

    fn names(&self, those: &[usize]) -> String {
        let names: Vec<_> = those.iter().map(|&who| self.name(who)).collect();
        match names.split_last() {
            Some(_) if names.len() > 8 => format!("{} and {} more", names[..6].join(", "), names.len() - 6),
            Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
            _ => names.concat(),
        }
    }

    fn name(&self, who: usize) -> &'b str {
        &self.battle.entrants[who].name
    }

    /// What the players have agreed on, if they have anything to agree on.
    fn plan(&self) -> Option<String> {
        let plan = Plan { approach: Approach::Hold(self.judge.hold_rounds), ..self.judge.plan.clone() };
        let clauses = match self.battle.ranked {
            true => plan.clauses(|who| self.name(who).into()),
            false => plan.priority_clauses().collect(),
        };
        (self.judge.has_players && !clauses.is_empty()).then(|| format!("The plan: {}.", clauses.join("; ")))
    }

    fn verdict(&self, ending: Ending) -> String {
        let outcome = match ending {
            Ending::Win => "The party wins",
            Ending::Loss => "The party loses",
            Ending::Draw => "Nobody is left standing",
            Ending::Stalemate => "It is a stalemate",
        };
        format!("{outcome} after {} round{}.", self.clock.round, if self.clock.round == 1 { "" } else { "s" })
    }

    fn sentence(&self, entry: Entry<'_, 'b>) -> Option<String> {
        let (rules, name) = (self.battle.rules, |who| self.name(who));
        let left = |who: usize| format!("{} of {} hp", self.field.fighters[who].hp, self.field.fighters[who].max_hp);
        let tool = |who: usize, tool: usize| &self.kind(who).tools[tool].name;
        Some(match entry {
            Entry::Initiative => self.initiative()?,
            Entry::Attack(scene) => self.battle.cache.or_fault(self.attack(scene), String::new),
            Entry::NotReady(scene) => {
                let who = scene.attacker;
                let cause = self.house_rules(scene, &[rules.ids.attack_ready]).unwrap_or_default();
                match tool(who, scene.matchup.tool) {
                    tool if is_dice(tool) => format!("{} cannot attack this round.{cause}", name(who)),
                    tool => format!("{} cannot use {tool} this round.{cause}", name(who)),
                }
            }
            Entry::Uses(who, used, _)
                if self.action_of(who, used).aim == Aim::Itself
                    && self
                        .action_of(who, used)
                        .script
                        .any(|step| matches!(step.verb, Verb::Advance(_) | Verb::Retire(_))) =>
            {
                return None;
            }
            Entry::Uses(who, used, targets) => {
                let verb = if self.action_of(who, used).spell.is_some() { "casts" } else { "uses" };
                let on = match targets {
                    [] => ", to no effect".into(),
                    [only] if *only == who => String::new(),
                    _ => format!(" on {}", self.names(targets)),
                };
                let rule = self.action_of(who, used).rule.filter(|&rule| rules[rule].house);
                format!("{} {verb} {}{on}.{}", name(who), tool(who, used), self.bracket(rule.as_slice()))
            }
            Entry::Spoiled(who, spell) => format!("{} loses the spell {}.", name(who), tool(who, spell)),
            Entry::Moves { who, feet, charges } => {
                let target = name(self.field.fighters[who].target.into());
                format!("{} {} {feet} ft towards {target}.", name(who), if charges { "charges" } else { "moves" })
            }
            Entry::Advances(who, feet) => format!("{} moves up {feet} ft.", name(who)),
            Entry::Withdraws(who) => format!("{} withdraws.", name(who)),
            Entry::Runs(who) => format!("{} runs.", name(who)),
            Entry::LosesTurn(who) if self.field.states[who].conditions.has(marks::SURPRISED) => return None,
            Entry::LosesTurn(who) => {
                let idle = self.field.states[who].conditions & rules.idle;
                match (0..rules.conditions().len() as u8).map(ConditionId).find(|&id| idle.has(id)) {
                    Some(id) => {
                        format!("{} is {}, and loses the turn.", name(who), rules[id].name.text().replace('_', " "))
                    }
                    None => format!("{} loses the turn.", name(who)),
                }
            }
            Entry::Hurt(who, damage) => format!("{} takes {damage}, and has {}.", name(who), left(who)),
            Entry::Loses(who, amount) => format!("{} loses {amount}, and has {}.", name(who), left(who)),
            Entry::Healed(who, amount) => format!("{} regains {amount}, and has {}.", name(who), left(who)),
            Entry::HasHp(who) => format!("{} has {}.", name(who), left(who)),
            Entry::Falls(who, dead) => format!("{} {}.", name(who), if dead { "dies" } else { "falls" }),
            Entry::Rises(who) => format!("{} is back in the fight.", name(who)),
            Entry::Saves { who, against, rolled, need } => {
                let result = if rolled >= need { "saves" } else { "fails to save" };
                format!("{} {result} against {against}: {rolled}, needing {need}.", name(who))
            }
            Entry::Table(rolled, says) => {
                format!("The table gives {rolled}{}", says.map_or(".".into(), |says| format!(": {says}")))
            }
            Entry::Test(scene, owner, term, luck) | Entry::Rolls(scene, owner, term, luck) => {
                let describe = if matches!(entry, Entry::Test(..)) { test_rolled } else { amount_rolled };
                let rolled = describe(term, &self.view(scene.attacker, scene.target), luck)?;
                format!("{} rolls {rolled}.", name(scene.cast_as(owner)))
            }
            Entry::Counter { who, counter, before, after } => {
                let counter = rules.counters()[usize::from(counter.0)].name.text().replace('_', " ");
                format!("{}'s {counter}: {}, from {}.", name(who), Term::Number(after), Term::Number(before))
            }
            Entry::GivesUp(who, pool) => {
                let spell = self.kind(who).tools.iter().find(|tool| tool.pool == Some(pool))?;
                format!("{} gives up {} for it.", name(who), spell.name)
            }
            Entry::Summons(who, []) => format!("{} summons nothing.", name(who)),
            Entry::Summons(who, those) => format!("{} is joined by {}.", name(who), self.names(those)),
            Entry::Vanishes(who) => format!("{} vanishes.", name(who)),
            Entry::TakesBlow(who) => format!("{} takes the blow instead.", name(who)),
            Entry::Says(who, text) => format!("{} {}.", name(who), text.text().trim_end_matches('.')),
            Entry::Retires(who, feet) => format!("{} moves back {feet} ft.", name(who)),
            Entry::Amount(amount) => format!("It comes to {amount}."),
            Entry::Capped(rule) => format!("The chain of triggers is cut short at {}.", rules[rule].id),
            _ => return None,
        })
    }

    /// Phase by phase, with those on one count named together. A tiebreak is shown where it parts the sides.
    fn initiative(&self) -> Option<String> {
        let acts = |turn: &Turn| {
            let state = &self.field.states[turn.who()];
            state.intent != Intent::Wait && !state.conditions.has(marks::SURPRISED)
        };
        let turns: Vec<_> = (0..self.initiative.order.count)
            .map(|nth| self.initiative.order.rolled[self.initiative.order.who(nth)])
            .filter(acts)
            .collect();
        let side = |turn: &Turn| self.field.fighters[turn.who()].side;
        let group = |turns: &[Turn], tiebreak: &str| {
            let those: Vec<_> = turns.iter().map(|turn| turn.who()).collect();
            format!("{} ({}{tiebreak})", self.names(&those), turns[0].moment().count().abs())
        };
        let count = |turns: &[Turn]| {
            let (first, last) = (turns[0], turns[turns.len() - 1]);
            if first.moment() == last.moment() || turns.iter().all(|turn| side(turn) == side(&first)) {
                return group(turns, "");
            }
            let tied = |turns: &[Turn]| group(turns, &format!(", tiebreak {}", turns[0].moment().tiebreak().abs()));
            turns.chunk_by(|a, b| a.moment() == b.moment()).map(tied).collect::<Vec<_>>().join("; ")
        };
        let phase = |turns: &[Turn]| {
            turns.chunk_by(|a, b| a.moment().ties_with(b.moment())).map(count).collect::<Vec<_>>().join("; ")
        };
        let scenes = turns.iter().map(|turn| self.declared(turn.who()));
        let ids = &self.battle.rules.ids;
        let cells = [
            ids.initiative_tiebreak,
            ids.initiative_roll,
            ids.initiative_shared,
            ids.initiative_high,
            ids.initiative_modifier,
            ids.initiative_phase,
        ];
        let is_tie = |pair: &[Turn]| pair[0].moment().ties_with(pair[1].moment()) && side(&pair[0]) != side(&pair[1]);
        let cells = &cells[usize::from(!turns.windows(2).any(is_tie))..];
        let fired: Vec<RuleId> = scenes.flat_map(|scene| self.fired(scene, cells, None).unwrap_or_default()).collect();
        let phases: Vec<_> = turns.chunk_by(|a, b| a.moment().phase() == b.moment().phase()).map(phase).collect();
        (!turns.is_empty()).then(|| format!("Initiative: {}.{}", phases.join(". Next phase: "), self.bracket(&fired)))
    }

    fn attack(&self, scene: Interaction<'b>) -> Result<String> {
        let (ids, view, result) =
            (&self.battle.rules.ids, self.view(scene.attacker, scene.target), self.triggers.event);
        let damage = if result.critical { ids.damage_critical } else { ids.damage_normal };
        let known = |_, fact| (fact == crate::formula::Fact::Natural).then_some(f64::from(self.natural()));
        let (need, dice, missile) = scene.matchup.consult(self.battle.cache, Some(&view), |sheet| {
            Ok((sheet.cell(ids.attack_need)?, sheet.cell(damage)?.bind(&known)?, sheet.holds(ids.missile)?))
        })?;
        let mut cells = vec![ids.attack_roll, ids.attack_hits];
        cells.extend([damage, ids.defence_reduction].into_iter().filter(|_| result.hit));
        cells.extend(result.critical.then_some(ids.attack_critical));
        let outcome = match (result.hit, result.critical) {
            (false, _) => "misses".into(),
            (true, _) if result.amount == 0 => "hits, for no damage".into(),
            (true, critical) => {
                format!("{} for {} on {dice}", if critical { "a critical hit" } else { "hits" }, result.amount)
            }
        };
        let (attacker, tool) = (scene.attacker, scene.matchup.tool_name());
        let aimed = usize::from(self.field.fighters[attacker].target);
        let strays = missile
            && aimed != scene.target
            && self.field.states[attacker].intent == Intent::Shoot
            && self.triggers.chain.depth == 0;
        let deed = if missile { "shoots at" } else { "attacks" };
        let with = if is_dice(tool) { String::new() } else { format!(" with {tool}") };
        let target = match strays {
            true => format!("{}{with}, but the shot strays to {}", self.name(aimed), self.name(scene.target)),
            false => format!("{}{with}", self.name(scene.target)),
        };
        let (attacker, rules) = (self.name(attacker), self.house_rules(scene, &cells)?);
        Ok(format!("{attacker} {deed} {target}: rolls {}, needing {need}; {outcome}.{rules}", self.natural()))
    }

    /// The house rules that change some cells. `natural` is the attack roll, if there has been one.
    fn fired(&self, scene: Interaction<'b>, cells: &[CellId], natural: Option<i32>) -> Result<Vec<RuleId>> {
        let (cache, view) = (self.battle.cache, self.view(scene.attacker, scene.target));
        let work = |scene: &mut Scene| {
            cells.iter().try_for_each(|&cell| scene.cell(cell).map(drop))?;
            Ok(std::mem::take(&mut scene.fired))
        };
        match natural {
            Some(natural) => scene.matchup.consult_at(cache, (&view, natural), work),
            None => scene.matchup.consult(cache, Some(&view), work),
        }
    }

    fn house_rules(&self, scene: Interaction<'b>, cells: &[CellId]) -> Result<String> {
        self.fired(scene, cells, Some(self.natural())).map(|fired| self.bracket(&fired))
    }

    fn bracket(&self, rules: &[RuleId]) -> String {
        let rules: std::collections::BTreeSet<_> = rules.iter().collect();
        let ids: Vec<_> = rules.into_iter().map(|&rule| self.battle.rules[rule].id.as_str()).collect();
        if ids.is_empty() { String::new() } else { format!(" [{}]", ids.join(", ")) }
    }
}

/// A stat block's attack has only its damage for a name.
fn is_dice(tool: &str) -> bool {
    tool.starts_with(|c: char| c.is_ascii_digit())
}

/// Whether it follows from the line before, and so is set in from it.
fn is_consequence(entry: &Entry) -> bool {
    use Entry::*;
    matches!(
        entry,
        Hurt(..)
            | Loses(..)
            | Healed(..)
            | Falls(..)
            | Rises(_)
            | Saves { .. }
            | Spoiled(..)
            | HasHp(_)
            | Table(..)
            | Test(..)
            | Rolls(..)
            | Counter { .. }
            | GivesUp(..)
            | Says(..)
            | Summons(..)
    )
}
