//! The rules compiled for one creature's tool against one other creature. Each part is made when a
//! fight first needs it.

use super::chart::Chart;
use super::gates::Gates;
use super::kind::Kind;
use super::pace::{Pace, PaceTerms};
use super::test::Test;
use super::watch::{Found, Pair, Varying, Watch};
use super::workshop::{Credit, Workshop};
use crate::creature::Blow;
use crate::formula::{Fact, Role, State, Term};
use crate::input::Result;
use crate::rules::{Action, Event, Formula, Scene, Script};
use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

#[derive(Debug)]
pub(super) struct Matchup {
    kinds: [Rc<Kind>; 2],
    tool: usize,
    charts: OnceCell<Box<Varying<Chart>>>,
    paces: OnceCell<Box<Varying<Pace>>>,
    ready: OnceCell<(Test, Credit)>,
    reactions: OnceCell<Reactions>,
    aiming: OnceCell<Aiming>,
}

/// The triggers that could fire between the two, in rule order within each event.
#[derive(Debug, Default)]
pub(super) struct Reactions {
    pub all: Vec<Reaction>,
    by_event: [Range<usize>; Event::COUNT],
    pub gates: Gates,
}

#[derive(Debug)]
pub(super) struct Reaction {
    /// Its place among the ruleset's triggers.
    pub trigger: usize,
    pub when: Rc<Test>,
    response: OnceCell<Box<Response>>,
}

/// What a trigger does once its test has passed.
#[derive(Debug, Default)]
pub(super) struct Response {
    pub uses: Option<Term>,
    pub formulas: Vec<Term>,
    pub credit: Credit,
}

/// An action's formulas for this target.
#[derive(Debug)]
pub(super) struct Aiming {
    pub affects: Test,
    pub takes: Term,
    pub formulas: Vec<Term>,
}

impl Reactions {
    pub fn to(&self, event: Event) -> &[Reaction] {
        &self.all[self.by_event[event as usize].clone()]
    }
}

impl Matchup {
    pub fn new(attacker: &Rc<Kind>, tool: usize, target: &Rc<Kind>) -> Self {
        Self {
            kinds: [attacker.clone(), target.clone()],
            tool,
            charts: OnceCell::new(),
            paces: OnceCell::new(),
            ready: OnceCell::new(),
            reactions: OnceCell::new(),
            aiming: OnceCell::new(),
        }
    }

    pub fn tool_name(&self) -> &str {
        &self.kinds[0].tools[self.tool].name
    }

    fn action<'r>(&self, workshop: &Workshop<'r>) -> Option<&'r Action> {
        let usage = self.kinds[0].tools[self.tool].action.as_ref();
        usage.map(|usage| &workshop.rules.actions[usize::from(usage.id.0)])
    }

    /// Works something out: for every situation, or for the one that `state` is in.
    pub fn consult<T>(
        &self,
        workshop: &Workshop,
        state: Option<&dyn State>,
        work: impl FnOnce(&mut Scene) -> Result<T>,
    ) -> Result<T> {
        let (rules, [attacker, target]) = (workshop.rules, self.kinds.each_ref().map(|kind| &kind.sheet.subject));
        let known =
            |role, fact: Fact| state.filter(|_| !fact.is_of_the_roll()).map(|state| state.fact(role, fact).into());
        let mut given = std::borrow::Cow::from(&self.kinds[0].tools[self.tool].given);
        if let Some((_, damage)) = self.action(workshop).and_then(|action| action.attack.as_ref()) {
            let damage = Scene::new(rules, attacker, target, &given).knowing(&known).formula(Role::Attacker, damage)?;
            given.to_mut().push((rules.ids.printed_damage, damage));
        }
        let mut scene = Scene::new(rules, attacker, target, &given).knowing(&known);
        let worked = work(&mut scene);
        workshop.note_possible(&scene.fired);
        worked
    }

    /// The attack, with the running state left open.
    pub fn blow(&self, workshop: &Workshop) -> Option<Blow> {
        workshop.or_fault(self.consult(workshop, None, |scene| Blow::of(workshop.rules, scene).map(Some)), || None)
    }

    #[inline(always)]
    pub fn chart(&self, workshop: &Workshop, state: &impl Pair) -> Found<'_, Chart> {
        let watch = || Box::new(Varying::new(Watch::of(self.blow(workshop).iter().flat_map(Blow::terms))));
        self.charts.get_or_init(watch).get(state, || self.make_chart(workshop, state))
    }

    fn make_chart(&self, workshop: &Workshop, state: &dyn State) -> Chart {
        let (rules, ids) = (workshop.rules, &workshop.rules.ids);
        let chart = self.consult(workshop, Some(state), |scene| {
            // Rules that only the two critical cells bring in are credited only with critical hits.
            for cell in [ids.attack_roll, ids.attack_hits, ids.damage_dice, ids.damage_bonus] {
                scene.cell(cell)?;
            }
            let start = scene.fired.len();
            scene.cell(ids.attack_critical).and(scene.cell(ids.damage_critical))?;
            let end = scene.fired.len();
            let outcomes = workshop.outcomes(Blow::of(rules, scene)?)?;
            let ordinary = [&scene.fired[..start], &scene.fired[end..]].concat();
            Ok(Chart { outcomes, credits: [workshop.credit(&ordinary), workshop.credit(&scene.fired)] })
        });
        workshop.or_fault(chart, Chart::harmless)
    }

    pub fn pace_terms(&self, workshop: &Workshop) -> PaceTerms {
        workshop
            .or_fault(self.consult(workshop, None, |scene| PaceTerms::of(workshop.rules, scene)), PaceTerms::default)
    }

    #[inline(always)]
    pub fn pace(&self, workshop: &Workshop, state: &impl Pair) -> Found<'_, Pace> {
        let watch = || Box::new(Varying::new(Watch::of(&self.pace_terms(workshop).0)));
        self.paces.get_or_init(watch).get(state, || self.make_pace(workshop, state))
    }

    fn make_pace(&self, workshop: &Workshop, state: &dyn State) -> Pace {
        let pace = self.consult(workshop, Some(state), |scene| {
            let terms = PaceTerms::of(workshop.rules, scene)?;
            Pace::new(&terms, workshop.credit(&scene.fired), workshop)
        });
        workshop.or_fault(pace, || {
            Pace::new(&PaceTerms::default(), Credit::default(), workshop).expect("zeroes are in range")
        })
    }

    /// Whether the tool can be used on this turn, and the house rules to credit when it cannot.
    #[inline(always)]
    pub fn ready(&self, workshop: &Workshop) -> &(Test, Credit) {
        self.ready.get_or_init(|| {
            let ready = self.consult(workshop, None, |scene| {
                Ok((Test::new(scene.cell(workshop.rules.ids.attack_ready)?), workshop.credit(&scene.fired)))
            });
            workshop.or_fault(ready, || (Test::new(Term::ZERO), Credit::default()))
        })
    }

    #[inline(always)]
    pub fn reactions(&self, workshop: &Workshop) -> &Reactions {
        self.reactions.get_or_init(|| {
            workshop.or_fault(self.consult(workshop, None, |scene| reactions(workshop, scene)), Reactions::default)
        })
    }

    /// Most triggers never fire in a given matchup, so this waits until one does.
    #[inline(always)]
    pub fn response<'a>(&self, workshop: &Workshop, reaction: &'a Reaction) -> &'a Response {
        reaction.response.get_or_init(|| {
            let trigger = &workshop.rules.triggers[reaction.trigger];
            let response = self.consult(workshop, None, |scene| {
                let owner = trigger.event.owner();
                scene.formula(owner, &trigger.when)?;
                let uses = trigger.limit.as_ref().map(|limit| scene.formula(owner, &limit.uses)).transpose()?;
                let formulas = formulas(&trigger.script, owner, scene)?;
                Ok(Response { uses, formulas, credit: workshop.credit(&[&scene.fired[..], &[trigger.rule]].concat()) })
            });
            Box::new(workshop.or_fault(response, || Response { uses: Some(Term::ZERO), ..Response::default() }))
        })
    }

    #[inline(always)]
    pub fn aiming(&self, workshop: &Workshop) -> &Aiming {
        self.aiming.get_or_init(|| {
            let action = self.action(workshop).expect("only actions are aimed");
            let aiming = self.consult(workshop, None, |scene| {
                let affects = scene.formula(Role::Attacker, &action.affects)?;
                let formulas =
                    if affects.is_false() { Vec::new() } else { formulas(&action.script, Role::Attacker, scene)? };
                Ok(Aiming {
                    affects: Test::new(affects),
                    takes: scene.formula(Role::Attacker, &action.takes)?,
                    formulas,
                })
            });
            workshop.or_fault(aiming, || Aiming {
                affects: Test::new(Term::ZERO),
                takes: Term::ZERO,
                formulas: Vec::new(),
            })
        })
    }
}

pub(super) fn formulas(script: &Script, owner: Role, scene: &mut Scene) -> Result<Vec<Term>> {
    let numeric = |formula: &Formula| match scene.formula(owner, formula)? {
        text if !text.words().is_empty() => {
            Err(formula.place.error(format!("`{text}` is text, where a number is needed")))
        }
        term => Ok(term),
    };
    script.formulas.iter().map(numeric).collect()
}

fn reactions(workshop: &Workshop, scene: &mut Scene) -> Result<Reactions> {
    let (triggers, mut reactions) = (&workshop.rules.triggers, Reactions::default());
    for (i, trigger) in triggers.iter().enumerate() {
        let owner = trigger.event.owner();
        let when = scene.formula(owner, &trigger.when)?;
        if when.is_false() {
            continue;
        }
        let when = workshop.test(when);
        reactions.gates.admit(trigger.event, when.gate(owner));
        workshop.note_possible(&[trigger.rule]);
        reactions.all.push(Reaction { trigger: i, when, response: OnceCell::new() });
    }
    let event = |reaction: &Reaction| triggers[reaction.trigger].event as usize;
    reactions.all.sort_by_key(event);
    let before = |i| reactions.all.partition_point(|reaction| event(reaction) < i);
    reactions.by_event = std::array::from_fn(|i| before(i)..before(i + 1));
    Ok(reactions)
}
