//! Finding the effects that cannot act on the event that sets them off.

use super::declared::Author;
use super::event::{Event, Per};
use super::knowledge::{Known, OTHER};
use super::marks;
use super::ruleset::Ruleset;
use super::script::{Slot, Step, Verb, Who};
use super::trigger::Trigger;
use crate::formula::{Expr, Role, Whose};
use crate::input::Error;

pub(super) const NO_CRITICALS: &str =
    "no hit is critical under these rules; add `set.attack.critical = \"natural == 20\"`";

pub(super) fn warnings(rules: &Ruleset) -> Vec<Error> {
    let mut warnings = Vec::new();
    for trigger in &rules.triggers {
        if !rules[trigger.rule].house && Author::of(&trigger.effects) == Author::Bundled {
            continue;
        }
        warnings.extend(never_happens(rules, trigger.event).map(|cause| trigger.effects.error(cause)));
        // Inside `each`, the subject of a step is not that of the event.
        trigger.script.walk(&mut |step, script| {
            let found = std::ptr::eq(script, &trigger.script).then(|| idle(rules, trigger, step)).flatten();
            let warning = |(word, advice)| {
                trigger.effects.error(format!("`{word}` does nothing {}; {advice}", trigger.event.phrase())).about(word)
            };
            warnings.extend(found.map(warning));
        });
    }
    warnings
}

/// Why an event cannot happen under these rules, if it cannot.
fn never_happens(rules: &Ruleset, event: Event) -> Option<&'static str> {
    let is_special = |part: &Expr| {
        let mut found = None;
        part.walk(&mut |inner| found = found.or(matches!(inner, Expr::Special(_)).then_some(())));
        found
    };
    let dead_at = &rules[rules.ids.dead_at];
    let dies_at_zero = dead_at.base.expr.constant().is_ok_and(|at| at.is_false())
        && dead_at.layers.iter().all(|layer| !rules[layer.rule].house && layer.when.expr.needs(&is_special).is_some());
    match event {
        Event::Critical if !rules.has_criticals() => Some(NO_CRITICALS),
        Event::Dropping if dies_at_zero => Some(
            "characters die at 0 hit points under these rules, so they are never `dropping`; \
             use `on = \"dying\"`, or set `hp.dead_at`",
        ),
        _ => None,
    }
}

/// The word of an effect that cannot act, and what to write instead.
fn idle(rules: &Ruleset, trigger: &Trigger, step: &Step) -> Option<(&'static str, &'static str)> {
    use Event::*;
    let event = trigger.event;
    let is_over = event == FightEnd || event.is_between_fights();
    let is_outside_turns = is_over || matches!(event, FightStart | RoundStart | RoundEnd | Losses | Expiry);
    let is_own = step.who == Who::Owner || (step.who == Who::Other(Whose::Attacker) && event.owner() == Role::Attacker);
    let branches = matches!(step.verb, Verb::If(..) | Verb::Table { .. } | Verb::WithAmount(..));
    let in_a_fight = "use an event of the fight, such as `round-start` or `turn`";
    let cancels = || trigger.script.any(|step| matches!(step.verb, Verb::Cancel));
    Some(match &step.verb {
        _ if !branches
            && matches!(step.who, Who::Other(Whose::Target | Whose::Foe))
            && !Known::in_event(event).includes(OTHER) =>
        {
            (
                if step.who == Who::Other(Whose::Foe) { "foe" } else { "target" },
                "nobody is faced then, so write `foes:` or use `turn`",
            )
        }
        Verb::Spoil if is_outside_turns || (is_own && event == Cast) => (
            "spoil",
            "no spell is being cast then, so use `on = \"casting\"`, or `interrupted` for a caster who is hurt",
        ),
        Verb::Spoil if is_own && matches!(event, Attack | Hit | Critical | Miss | Kill) => {
            ("spoil", "the attacker is not casting, so write `target: spoil`")
        }
        Verb::Act if is_outside_turns => ("act", "use an event of a turn, such as `foe-charges` or `miss`"),
        Verb::Attack { ally: false } if is_over => ("attack", in_a_fight),
        Verb::Advance(_) if is_over => ("advance", in_a_fight),
        Verb::Retire(_) if is_over => ("retire", in_a_fight),
        Verb::Summon { .. } if is_over => ("summon", "use `fight-start`, or an action"),
        Verb::Face if !Known::in_event(event).includes(OTHER) => ("face", "use an event with a foe, such as `damaged`"),
        Verb::Heal(_) | Verb::Set(Slot::Hp, _) if event == Dying && is_own && !cancels() => {
            let word = if matches!(step.verb, Verb::Heal(_)) { "heal" } else { "set" };
            (word, "the creature dies all the same, so put `cancel;` before it")
        }
        Verb::Apply(condition, None)
            if is_over && rules[*condition].lasts <= Per::Fight && usize::from(condition.0) >= marks::NAMED.len() =>
        {
            ("apply", "the condition ends with the fight, so give it `lasts = \"day\"`, or use `fight-start`")
        }
        Verb::Gain(counter, _) | Verb::Set(Slot::Counter(counter), _)
            if event.is_between_fights() && rules.counters()[usize::from(counter.0)].per <= Per::Fight =>
        {
            let word = if matches!(step.verb, Verb::Gain(..)) { "gain" } else { "set" };
            (word, "the counter starts again with each fight, so give it `per = \"career\"`")
        }
        _ => return None,
    })
}
