//! Finding the facts that house rules read where they have no value.

use super::declared::{Author, Formula, RuleId, Supplied};
use super::knowledge::{Known, OTHER};
use super::ruleset::Ruleset;
use super::script::Verb;
use crate::formula::{CellId, Expr, Fact, Whose};
use crate::input::Error;

/// A formula that play works out directly.
struct Use<'a> {
    formula: &'a Formula,
    known: Known,
    rule: Option<RuleId>,
    /// As in ``on `hit` ``.
    place: String,
}

pub(super) fn warnings(rules: &Ruleset) -> Vec<Error> {
    let mut uses = direct_uses(rules);
    let in_cells = known_in_cells(rules, &uses);
    for (cell, known) in rules.cells().iter().zip(in_cells) {
        let Some(known) = known else { continue };
        let layers =
            cell.layers.iter().flat_map(|layer| [&layer.when, &layer.value].map(|own| (own, Some(layer.rule))));
        let formulas = layers.chain([(&cell.base, None)]);
        uses.extend(formulas.map(|(formula, rule)| Use { formula, known, rule, place: format!("in `{}`", cell.name) }));
    }
    let is_house =
        |own: &&Use| Author::of(&own.formula.place) == Author::User || own.rule.is_some_and(|rule| rules[rule].house);
    let warning = |own: &Use| {
        let (written, needed, group) = first_unknown(rules, own.formula, own.known)?;
        let subject = if written == needed {
            format!("`{written}` has")
        } else {
            format!("`{written}` needs `{needed}`, which has")
        };
        Some(own.formula.place.error(format!("{subject} no value {}; {}", own.place, group.advice())).about(&written))
    };
    uses.iter().filter(is_house).filter_map(warning).collect()
}

fn direct_uses(rules: &Ruleset) -> Vec<Use<'_>> {
    let mut uses = Vec::new();
    let mut add = |formula, known, rule, place: &str| uses.push(Use { formula, known, rule, place: place.into() });
    for trigger in &rules.triggers {
        let (place, known) = (trigger.event.phrase(), Known::in_event(trigger.event));
        let limit = trigger.limit.iter().map(|limit| &limit.uses);
        limit.chain([&trigger.when]).for_each(|formula| add(formula, known, Some(trigger.rule), &place));
        // A borrowed spell brings its own `amount`, and `each` its own `target`.
        let has_amount = trigger.script.any(|step| matches!(step.verb, Verb::WithAmount(..)));
        let known = if has_amount { known | Known::of_fact(Fact::Amount) } else { known };
        for (i, formula) in trigger.script.all_formulas().into_iter().enumerate() {
            let told = if i < trigger.script.formulas.len() { known } else { known | OTHER };
            add(formula, told, Some(trigger.rule), &place);
        }
    }
    for action in &rules.actions {
        let [own, each, effects] = Known::in_action(action);
        let place = format!("for this key of `{}`", action.name);
        action.own_formulas().for_each(|formula| add(formula, own, action.rule, &place));
        action.aiming_formulas().for_each(|formula| add(formula, each, action.rule, &place));
        action.script.all_formulas().into_iter().for_each(|formula| add(formula, effects, action.rule, &place));
    }
    rules.tactics.iter().for_each(|tactic| add(&tactic.when, Known::IN_TACTIC, tactic.rule, "in a tactic"));
    rules.counters().iter().for_each(|counter| add(&counter.start, Known::IN_COUNTER, None, "in a counter's `start`"));
    uses
}

/// For each cell that play reads, all that it is told by any of its readers.
fn known_in_cells(rules: &Ruleset, uses: &[Use]) -> Vec<Option<Known>> {
    let mut direct = Known::in_cells(&rules.ids);
    direct.extend(rules.costs().map(|cost| (cost.1, Known::IN_COST)));
    let (mut known, mut is_direct) = (vec![None; rules.cells().len()], vec![false; rules.cells().len()]);
    let reads = |formula: &Formula, told: Known| formula.expr.cells().into_iter().map(move |cell| (cell, told));
    let mut waiting: Vec<(CellId, Known)> = uses.iter().flat_map(|own| reads(own.formula, own.known)).collect();
    for (cell, told) in direct {
        (known[usize::from(cell.0)], is_direct[usize::from(cell.0)]) = (Some(told), true);
        waiting.extend(rules[cell].formulas().flat_map(|formula| reads(formula, told)));
    }
    while let Some((cell, told)) = waiting.pop() {
        let own: &mut Option<Known> = &mut known[usize::from(cell.0)];
        if !is_direct[usize::from(cell.0)] && own.is_none_or(|own| !own.includes(told)) {
            let told = *own.insert(own.unwrap_or_default() | told);
            waiting.extend(rules[cell].formulas().flat_map(|formula| reads(formula, told)));
        }
    }
    known
}

/// The first name in a formula that needs what is not known: that name, the fact that it needs, and the fact's group.
fn first_unknown(rules: &Ruleset, formula: &Formula, known: Known) -> Option<(String, String, Known)> {
    let (mut waiting, mut seen, mut found) = (vec![(&formula.expr, None)], Vec::new(), None);
    while let Some((expr, through)) = waiting.pop().filter(|_| found.is_none()) {
        expr.walk(&mut |part| {
            let (name, group) = match part {
                Expr::Fact(fact) => (fact_name(rules, *fact), Known::of_fact(*fact)),
                Expr::Of(Whose::Target, _) => ("target", OTHER),
                Expr::Of(Whose::Foe, _) => ("foe", OTHER),
                Expr::Cell(cell) if rules[*cell].supplied == Some(Supplied::Scene) => {
                    (rules[*cell].name.as_str(), Known::of_supplied(*cell, &rules.ids))
                }
                Expr::Cell(cell) if !seen.contains(cell) => {
                    seen.push(*cell);
                    return waiting.push((&rules[*cell].base.expr, through.or(Some(rules[*cell].name.as_str()))));
                }
                _ => return,
            };
            if !known.includes(group) {
                found.get_or_insert((through.unwrap_or(name).to_string(), name.to_string(), group));
            }
        });
    }
    found
}

fn fact_name(rules: &Ruleset, fact: Fact) -> &str {
    match fact {
        Fact::Condition(condition) => rules[condition].name.text(),
        Fact::Counter(counter) => rules.counters()[usize::from(counter.0)].name.text(),
        _ => fact.name(),
    }
}
