//! What the triggers of one attack do, worked out from their scripts.

use super::compile::matchup::formulas;
use crate::creature::{Arm, Blow, Outcome, Situation};
use crate::formula::{Binary, Branch, ConditionId, Fact, Role, Term, Whose};
use crate::input::Result;
use crate::rules::{Event, Ruleset, Scene, Slot, Step, Subject, Trigger, Verb, Who};

/// Whether an outcome of an attack has an event. None for an event that is not an attack's.
fn happens(event: Event, outcome: &Outcome) -> Option<bool> {
    Some(match event {
        Event::Struck | Event::Hit => outcome.hit,
        Event::Damaged => outcome.damage > 0,
        Event::Critical => outcome.critical,
        Event::Miss => !outcome.hit,
        Event::Attack => true,
        _ => return None,
    })
}

fn attack_triggers(rules: &Ruleset) -> impl Iterator<Item = &Trigger> {
    let any = Outcome { hit: false, damage: 0, critical: false, natural: 0, chance: 0.0 };
    rules.triggers.iter().filter(move |trigger| happens(trigger.event, &any).is_some())
}

/// Whether a step of a trigger's script happens to the creature in a role.
fn falls_on(role: Role, step: &Step, trigger: &Trigger) -> bool {
    let owner = trigger.event.owner();
    match step.who {
        Who::Owner => owner == role,
        Who::Other(Whose::Foe) | Who::Foes => owner != role,
        Who::Other(Whose::Target) => role == Role::Target,
        Who::Other(Whose::Attacker) => role == Role::Attacker,
        Who::Ally | Who::Allies => false,
    }
}

fn wounds(trigger: &Trigger) -> bool {
    trigger
        .script
        .any(|step| matches!(step.verb, Verb::Damage(..) | Verb::Lose(_)) && falls_on(Role::Target, step, trigger))
}

fn attacks_again(trigger: &Trigger) -> bool {
    trigger
        .script
        .any(|step| matches!(step.verb, Verb::Attack { ally: false }) && falls_on(Role::Attacker, step, trigger))
}

/// Whether it does something to the damage that the scripts are not followed for.
fn is_beyond_working_out(trigger: &Trigger) -> bool {
    let is_beyond = |step: &Step| {
        matches!(step.verb, Verb::Cancel | Verb::Set(Slot::Amount, _) | Verb::Each(_) | Verb::WithAmount(..))
    };
    attacks_again(trigger) || trigger.script.any(is_beyond)
}

/// The triggers that an attack could set off in one situation.
pub(super) struct LiveTriggers<'r> {
    rules: &'r Ruleset,
    live: Vec<LiveTrigger<'r>>,
}

struct LiveTrigger<'r> {
    trigger: &'r Trigger,
    when: Term,
    formulas: Vec<Term>,
}

impl<'r> LiveTriggers<'r> {
    /// A house rule's triggers are kept even where they cannot fire, so that each case has the same figures.
    pub fn all(rules: &'r Ruleset, scene: &mut Scene) -> Result<Self> {
        Self::among(rules, scene, attack_triggers(rules))
    }

    pub fn that_harm(rules: &'r Ruleset, scene: &mut Scene) -> Result<Self> {
        let mut harmful =
            Self::among(rules, scene, attack_triggers(rules).filter(|own| wounds(own) || attacks_again(own)))?;
        harmful.live.retain(|live| !live.when.is_false());
        Ok(harmful)
    }

    fn among(rules: &'r Ruleset, scene: &mut Scene, triggers: impl Iterator<Item = &'r Trigger>) -> Result<Self> {
        let mut live = Vec::new();
        for trigger in triggers {
            let owner = trigger.event.owner();
            let mut when = scene.formula(owner, &trigger.when)?;
            if let Some(limit) = trigger.limit.as_ref().filter(|_| !when.is_false()) {
                let has_use = Term::binary(Binary::AtLeast, scene.formula(owner, &limit.uses)?, 1.into())?;
                when = Term::binary(Binary::And, when, has_use)?;
            }
            if !when.is_false() {
                live.push(LiveTrigger { trigger, when, formulas: formulas(&trigger.script, owner, scene)? });
            } else if rules[trigger.rule].house {
                live.push(LiveTrigger { trigger, when, formulas: Vec::new() });
            }
        }
        Ok(Self { rules, live })
    }

    /// The mean damage of one attack. An attack that a trigger grants is counted once, and sets nothing off itself.
    pub fn mean_damage(&self, blow: &Blow) -> Result<f64> {
        let own = blow.mean_damage(self.rules)?;
        if self.live.is_empty() {
            return Ok(own);
        }
        let (mut added, outcomes) = (0.0, blow.outcomes(self.rules)?);
        for live in &self.live {
            // Most scripts do the same after any outcome, and one that rolls on tables can be long.
            let (varies, mut dealt) = (live.formulas.iter().any(Term::is_live), None);
            for outcome in &outcomes {
                let run = ScriptOdds { live, outcome };
                let fires = run.fires()?;
                if fires > 0.0 && (varies || dealt.is_none()) {
                    dealt = Some(run.damage(&live.trigger.script.steps, own)?);
                }
                added += outcome.chance * fires * dealt.unwrap_or(0.0);
            }
        }
        Ok(own + added)
    }

    /// The chance that one attack gives the target each condition that any of the triggers applies.
    pub fn inflicts(&self, outcomes: &[Outcome]) -> Result<Vec<(ConditionId, f64)>> {
        let mut conditions = Vec::new();
        for live in &self.live {
            live.trigger.script.walk(&mut |step, _| match step.verb {
                Verb::Apply(condition, _) if !conditions.contains(&condition) => conditions.push(condition),
                _ => {}
            });
        }
        let chance = |condition, outcome: &Outcome| {
            let mut spared = 1.0;
            for live in &self.live {
                let run = ScriptOdds { live, outcome };
                let fires = run.fires()?;
                spared *=
                    if fires > 0.0 { 1.0 - fires * run.applies(&live.trigger.script.steps, condition)? } else { 1.0 };
            }
            Ok(outcome.chance * (1.0 - spared))
        };
        let total = |condition| outcomes.iter().map(|outcome| chance(condition, outcome)).sum::<Result<f64>>();
        conditions.into_iter().map(|condition| Ok((condition, total(condition)?))).collect()
    }
}

/// Whether the triggers of an attack with `arm` must be played to find what they do. `several` says that the round
/// has other attacks, which would use up limits.
pub(super) fn need_sampling(
    triggers: &LiveTriggers,
    [attacker, target]: [&Subject; 2],
    arm: &Arm,
    situation: &Situation,
    several: bool,
) -> Result<bool> {
    let rules = triggers.rules;
    let firing = || triggers.live.iter().filter(|live| !live.when.is_false()).map(|live| live.trigger);
    if firing().any(|own| is_beyond_working_out(own) || (several && own.limit.is_some() && wounds(own))) {
        return Ok(true);
    }
    let (mut changed, mut elements, mut saves) = (vec![Fact::Hp], Vec::new(), false);
    for trigger in firing() {
        trigger.script.walk(&mut |step, _| match &step.verb {
            Verb::Apply(condition, _) | Verb::Remove(condition) => changed.push(Fact::Condition(*condition)),
            Verb::Gain(counter, _) | Verb::Set(Slot::Counter(counter), _) => changed.push(Fact::Counter(*counter)),
            Verb::Damage(_, element) if falls_on(Role::Target, step, trigger) => elements.push(Term::from(element)),
            Verb::Save { .. } => saves = true,
            _ => {}
        });
    }
    let known = |role, fact| situation.fact(role, fact).filter(|_| !changed.contains(&fact));
    let could_fire = |given: &[_], wanted: &dyn Fn(&Trigger) -> bool| {
        let mut scene = Scene::new(rules, attacker, target, given).knowing(&known);
        let mut found = LiveTriggers::among(rules, &mut scene, rules.triggers.iter().filter(|own| wanted(own)))?.live;
        found.retain(|live| !live.when.is_false());
        Ok::<_, crate::input::Error>(found)
    };
    let alters = |own: &Trigger| wounds(own) || is_beyond_working_out(own);
    let reads_changed = |live: &LiveTrigger| {
        live.formulas.iter().chain([&live.when]).any(|term| term.reads(&|fact| changed.contains(&fact)))
    };
    let is_of_attack = |own: &Trigger| attack_triggers(rules).any(|other| std::ptr::eq(own, other));
    if could_fire(&arm.given, &|own| alters(own) && is_of_attack(own))?.iter().any(reads_changed)
        || (saves && !could_fire(&arm.given, &|own| own.event == Event::SaveFailed)?.is_empty())
    {
        return Ok(true);
    }
    // A trigger's damage sets off the target's own triggers in turn.
    let answers_damage = |own: &Trigger| matches!(own.event, Event::Struck | Event::Damaged) && alters(own);
    for element in elements {
        if !could_fire(&[(rules.ids.element, element)], &answers_damage)?.is_empty() {
            return Ok(true);
        }
    }
    Ok(false)
}

/// One trigger's script, after one outcome of the attack.
struct ScriptOdds<'a> {
    live: &'a LiveTrigger<'a>,
    outcome: &'a Outcome,
}

impl ScriptOdds<'_> {
    fn settle(&self, term: &Term) -> Result<Term> {
        let Outcome { natural, hit, critical, damage, .. } = *self.outcome;
        term.bind(&|_, fact| match fact {
            Fact::Natural => Some(natural.into()),
            Fact::Hit => Some(hit.into()),
            Fact::Critical => Some(critical.into()),
            _ => Some(damage.into()),
        })
    }

    fn formula(&self, place: usize) -> Result<Term> {
        self.settle(&self.live.formulas[place])
    }

    fn fires(&self) -> Result<f64> {
        let trigger = self.live.trigger;
        if happens(trigger.event, self.outcome) != Some(true) {
            return Ok(0.0);
        }
        self.settle(&self.live.when)?.chance().map_err(|error| error.at(&trigger.when.place))
    }

    /// The mean of `value` over the branches that a step can take. It is 0 for a step that does not branch.
    fn over_branches(&self, step: &Step, value: impl Fn(&[Step]) -> Result<f64>) -> Result<f64> {
        let either = |test: Term, yes, no| {
            let chance = test.chance()?;
            Ok(chance * value(yes)? + (1.0 - chance) * value(no)?)
        };
        match &step.verb {
            Verb::If(test, yes, no) => either(self.formula(*test)?, yes, no),
            Verb::Save { roll, need, made, failed, .. } => {
                either(Term::binary(Binary::AtLeast, self.formula(*roll)?, self.formula(*need)?)?, made, failed)
            }
            Verb::Table { roll, starts, rows } => {
                let places = self.formula(*roll)?.odds()?.map(|rolled| Branch::step(starts, rolled) as f64);
                places.iter().map(|(row, chance)| Ok(chance * value(&rows[row as usize].1)?)).sum()
            }
            Verb::WithAmount(_, steps) => value(steps),
            _ => Ok(0.0),
        }
    }

    /// The chance that the steps give the target a condition.
    fn applies(&self, steps: &[Step], condition: ConditionId) -> Result<f64> {
        let mut spared = 1.0;
        for step in steps {
            spared *= 1.0
                - match step.verb {
                    Verb::Apply(applied, _) => {
                        f64::from(applied == condition && falls_on(Role::Target, step, self.live.trigger))
                    }
                    _ => self.over_branches(step, |steps| self.applies(steps, condition))?,
                };
        }
        Ok(1.0 - spared)
    }

    /// The mean damage that the steps deal to the target, where another attack deals `attack`.
    fn damage(&self, steps: &[Step], attack: f64) -> Result<f64> {
        let trigger = self.live.trigger;
        let dealt = |step: &Step| match step.verb {
            Verb::Damage(amount, _) | Verb::Lose(amount) if falls_on(Role::Target, step, trigger) => {
                if let Some(fixed) = self.live.formulas[amount].number() {
                    return Ok(fixed.floor().max(0.0));
                }
                let odds =
                    self.formula(amount)?.odds().map_err(|error| error.at(&trigger.script.formulas[amount].place))?;
                Ok(odds.map(|amount| amount.floor().max(0.0)).mean())
            }
            Verb::Attack { ally: false } if falls_on(Role::Attacker, step, trigger) => Ok(attack),
            _ => self.over_branches(step, |steps| self.damage(steps, attack)),
        };
        steps.iter().map(dealt).sum()
    }
}
