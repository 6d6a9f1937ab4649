//! Telling a fight in words.

use super::triggers::Scene;
use super::{Ending, Fight};
use crate::combat::kind::Intent;
use crate::formula::{CellId, ConditionId, Word};
use crate::input::Result;
use crate::rules::{RuleId, marks};

/// Something that happened. Each `usize` is a creature, or a creature and then its tool.
pub(super) enum Entry<'a, 'b> {
    Roster,
    Round,
    Initiative,
    End(Ending),
    Attack(Scene<'b>),
    NotReady(Scene<'b>),
    Uses(usize, usize, &'a [usize]),
    Spoiled(usize, usize),
    Moves { who: usize, feet: i32, charges: bool },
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
    Saves { who: usize, against: Word, rolled: i32, need: i32 },
    Table(i32, Option<Word>),
    Fires(usize, RuleId),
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
        let lines = match entry {
            Entry::Roster => self.everyone().map(|who| self.introduce(who)).collect(),
            Entry::Round => vec![String::new(), format!("Round {}", self.round)],
            Entry::End(ending) => vec![String::new(), self.verdict(ending)],
            entry => {
                let indent = "  ".repeat(1 + self.chain.depth as usize + usize::from(is_consequence(&entry)));
                Vec::from_iter(self.sentence(entry).map(|sentence| indent + &sentence))
            }
        };
        self.log.iter_mut().for_each(|log| log.extend_from_slice(&lines));
    }

    fn name(&self, who: usize) -> &'b str {
        &self.battle.entrants[who].name
    }

    fn introduce(&self, who: usize) -> String {
        let (fighter, rules) = (&self.fighters[who], self.battle.rules);
        let (kind, mut parts) = (fighter.kind, vec![format!("{} hp", fighter.hp)]);
        let worn =
            kind.sheet.kit.iter().flat_map(|kit| [kit.armour.filter(|armour| armour.folded() != "none"), kit.shield]);
        parts.extend(worn.flatten().map(|item| item.to_string()));
        parts.extend(Some(
            kind.tools[kind.melee.clone()].iter().map(|tool| tool.name.as_str()).collect::<Vec<_>>().join("/"),
        ));
        parts.extend(kind.missile.map(|tool| kind.tools[tool].name.clone()));
        let spells = &kind.sheet.spellbook;
        let spell = |&(id, pool): &(crate::rules::ActionId, usize)| {
            format!("{} x{}", rules.actions[usize::from(id.0)].name, spells.pools[pool])
        };
        parts.extend(spells.spells.iter().map(spell));
        parts.retain(|part| !part.is_empty());
        let rank = if self.is_in_line(who) { "" } else { ", behind the line" };
        format!("{} ({}{rank}): {}", self.name(who), fighter.side.name(), parts.join(", "))
    }

    fn verdict(&self, ending: Ending) -> String {
        let outcome = match ending {
            Ending::Win => "The party wins",
            Ending::Loss => "The party loses",
            Ending::Draw => "Nobody is left standing",
            Ending::Stalemate => "It is a stalemate",
        };
        format!("{outcome} after {} round{}.", self.round, if self.round == 1 { "" } else { "s" })
    }

    fn sentence(&self, entry: Entry<'_, 'b>) -> Option<String> {
        let (rules, name) = (self.battle.rules, |who| self.name(who));
        let left = |who: usize| format!("{} of {} hp", self.fighters[who].hp, self.fighters[who].max_hp);
        let tool = |who: usize, tool: usize| &self.kind(who).tools[tool].name;
        let condition = |id: ConditionId| rules[id].name.text().replace('_', " ");
        Some(match entry {
            Entry::Initiative => self.initiative(),
            Entry::Attack(scene) => self.battle.workshop.or_fault(self.attack(scene), String::new),
            Entry::NotReady(scene) => {
                let who = scene.attacker;
                let cause = self.house_rules(scene, &[rules.ids.attack_ready]).unwrap_or_default();
                format!(
                    "{} cannot use {} this round.{cause}",
                    name(who),
                    tool(who, self.kind(who).tool_for(self.plights[who].intent))
                )
            }
            Entry::Uses(who, used, targets) => {
                let verb = if self.action_of(who, used).spell.is_some() { "casts" } else { "uses" };
                let on = match targets {
                    [] => ", to no effect".into(),
                    [only] if *only == who => String::new(),
                    _ => format!(" on {}", targets.iter().map(|&target| name(target)).collect::<Vec<_>>().join(", ")),
                };
                let rule = self.action_of(who, used).rule.filter(|&rule| rules[rule].house);
                format!("{} {verb} {}{on}.{}", name(who), tool(who, used), self.bracket(rule.as_slice()))
            }
            Entry::Spoiled(who, spell) => format!("{} loses the spell {}.", name(who), tool(who, spell)),
            Entry::Moves { who, feet, charges } => {
                let target = name(self.fighters[who].target.into());
                format!("{} {} {feet} ft towards {target}.", name(who), if charges { "charges" } else { "moves" })
            }
            Entry::Withdraws(who) => format!("{} withdraws.", name(who)),
            Entry::Runs(who) => format!("{} runs.", name(who)),
            Entry::LosesTurn(who) if self.plights[who].conditions.has(marks::SURPRISED) => return None,
            Entry::LosesTurn(who) => format!("{} loses the turn.", name(who)),
            Entry::Hurt(who, damage) => format!("{} takes {damage}, and has {}.", name(who), left(who)),
            Entry::Loses(who, amount) => format!("{} loses {amount}, and has {}.", name(who), left(who)),
            Entry::Healed(who, amount) => format!("{} regains {amount}, and has {}.", name(who), left(who)),
            Entry::HasHp(who) => format!("{} has {}.", name(who), left(who)),
            Entry::Falls(who, dead) => format!("{} {}.", name(who), if dead { "dies" } else { "falls" }),
            Entry::Rises(who) => format!("{} is back in the fight.", name(who)),
            Entry::Gains(who, id, Some(turns)) => {
                format!("{} is {} for {turns} round{}.", name(who), condition(id), if turns == 1 { "" } else { "s" })
            }
            Entry::Gains(who, id, None) => format!("{} is {}.", name(who), condition(id)),
            Entry::Sheds(who, id) if id == marks::AMBUSH || id == marks::SURPRISED || self.is_gone(who) => return None,
            Entry::Sheds(who, id) => format!("{} is no longer {}.", name(who), condition(id)),
            Entry::Saves { who, against, rolled, need } => {
                let result = if rolled >= need { "saves" } else { "fails to save" };
                format!("{} {result} against {against}: {rolled}, needing {need}.", name(who))
            }
            Entry::Table(rolled, says) => {
                format!("The table gives {rolled}{}", says.map_or(".".into(), |says| format!(": {says}")))
            }
            Entry::Fires(who, rule) if rules[rule].house => format!("[{}] fires for {}.", rules[rule].id, name(who)),
            Entry::Capped(rule) => format!("The chain of triggers is cut short at {}.", rules[rule].id),
            _ => return None,
        })
    }

    /// Those on one moment are named together.
    fn initiative(&self) -> String {
        let turns = &self.order.turns[..self.order.count];
        let group = |turns: &[super::initiative::Turn]| {
            let names: Vec<_> = turns.iter().map(|turn| self.name(turn.who())).collect();
            let names = if names.len() > 6 {
                format!("{} and {} more", names[..4].join(", "), names.len() - 4)
            } else {
                names.join(", ")
            };
            format!("{names} ({})", turns[0].moment().count().abs())
        };
        let scenes = turns.iter().map(|turn| self.declared(turn.who()));
        let ids = &self.battle.rules.ids;
        let cells = [
            ids.initiative_roll,
            ids.initiative_shared,
            ids.initiative_high,
            ids.initiative_modifier,
            ids.initiative_phase,
            ids.initiative_tiebreak,
        ];
        let fired: Vec<RuleId> = scenes.flat_map(|scene| self.fired(scene, &cells).unwrap_or_default()).collect();
        let groups: Vec<_> = turns.chunk_by(|a, b| a.moment() == b.moment()).map(group).collect();
        format!("Initiative: {}.{}", groups.join("; "), self.bracket(&fired))
    }

    fn attack(&self, scene: Scene<'b>) -> Result<String> {
        let (ids, view, result) = (&self.battle.rules.ids, self.view(scene.attacker, scene.target), self.happening);
        let damage = if result.critical { ids.damage_critical } else { ids.damage_normal };
        let known = |_, fact| (fact == crate::formula::Fact::Natural).then_some(f64::from(result.natural));
        let (need, dice, missile) = scene.matchup.consult(self.battle.workshop, Some(&view), |sheet| {
            Ok((sheet.cell(ids.attack_need)?, sheet.cell(damage)?.bind(&known)?, sheet.holds(ids.missile)?))
        })?;
        let mut cells = vec![ids.attack_roll, ids.attack_hits];
        cells.extend([damage, ids.defence_reduction].into_iter().filter(|_| result.hit));
        cells.extend(result.critical.then_some(ids.attack_critical));
        let outcome = match (result.hit, result.critical) {
            (false, _) => "misses".into(),
            (true, critical) => {
                format!("{} for {} on {dice}", if critical { "a critical hit" } else { "hits" }, result.amount)
            }
        };
        let (attacker, tool) = (scene.attacker, scene.matchup.tool_name());
        let aimed = usize::from(self.fighters[attacker].target);
        let strays =
            missile && aimed != scene.target && self.plights[attacker].intent == Intent::Shoot && self.chain.depth == 0;
        let deed = match (missile, strays) {
            (_, true) => format!("shoots at {}, but the shot strays to", self.name(aimed)),
            (true, _) => "shoots at".into(),
            _ => "attacks".into(),
        };
        let with = if tool.starts_with(|c: char| c.is_ascii_digit()) { String::new() } else { format!(" with {tool}") };
        let (attacker, target, rules) =
            (self.name(attacker), self.name(scene.target), self.house_rules(scene, &cells)?);
        Ok(format!("{attacker} {deed} {target}{with}: rolls {}, needing {need}; {outcome}.{rules}", result.natural))
    }

    fn fired(&self, scene: Scene<'b>, cells: &[CellId]) -> Result<Vec<RuleId>> {
        scene.matchup.consult(self.battle.workshop, Some(&self.view(scene.attacker, scene.target)), |sheet| {
            cells.iter().try_for_each(|&cell| sheet.cell(cell).map(drop))?;
            Ok(sheet.fired.clone())
        })
    }

    fn house_rules(&self, scene: Scene<'b>, cells: &[CellId]) -> Result<String> {
        self.fired(scene, cells).map(|fired| self.bracket(&fired))
    }

    fn bracket(&self, rules: &[RuleId]) -> String {
        let rules: std::collections::BTreeSet<_> = rules.iter().collect();
        let ids: Vec<_> = rules.into_iter().map(|&rule| self.battle.rules[rule].id.as_str()).collect();
        if ids.is_empty() { String::new() } else { format!(" [{}]", ids.join(", ")) }
    }
}

/// Whether it follows from the line before, and so is set in from it.
fn is_consequence(entry: &Entry) -> bool {
    use Entry::*;
    matches!(
        entry,
        Hurt(..) | Healed(..) | Falls(..) | Gains(..) | Saves { .. } | Spoiled(..) | Fires(..) | HasHp(_) | Table(..)
    )
}
