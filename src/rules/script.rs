//! Effects: what a trigger, a spell or a special attack does.

use super::ruleset::Formula;
use crate::formula::{ConditionId, CounterId, Whose, Word};

/// Each effect's first word, how it is written, and what it does.
pub const EFFECTS: &[(&str, &str, &str)] = &[
    ("attack", "attack [ally]", "One more attack, at once: on the foe of the event if it stands, or else the next."),
    ("damage", "damage N", "Deals damage, which sets off `struck` and `damaged` like a blow."),
    ("lose", "lose N", "Takes hit points away without a blow, as bleeding does."),
    ("heal", "heal N", "Gives hit points back. A creature brought above 0 gets up."),
    ("apply", "apply CONDITION [for N]", "Applies a condition, for N of its bearer's turns or until it is removed."),
    ("remove", "remove CONDITION", "Ends a condition."),
    ("set", "set NAME to N", "Sets a counter, `hp`, `max_hp` or `amount`."),
    ("gain", "gain COUNTER [by N]", "Raises a counter."),
    ("spend", "spend COUNTER [by N]", "Lowers a counter."),
    ("if", "if TEST then ... [else ...]", "A test, which may roll dice: `if d20 <= dex then ...` is a check."),
    ("save", "save KIND [at N] [then ...] [else ...]", "A saving throw against `save.KIND`. `else` is a failure."),
    ("roll", "roll DICE on TABLE", "Does what the row's `do` column says."),
    ("cast", "cast SPELL", "The effects of a spell or action, at no cost."),
    ("cancel", "cancel", "Stops the event, where it can be stopped."),
    ("reroll", "reroll", "Rolls a failed saving throw again."),
    ("spoil", "spoil", "Loses the spell being cast."),
    ("face", "face", "Turns to the other creature of the event, and takes it as its target."),
    ("advance", "advance N", "Moves up to N feet towards the other side's line, stopping short of melee."),
    ("fall", "fall", "Goes down, alive."),
    ("die", "die", "Dies."),
    ("flee", "flee", "Leaves the field."),
    ("nothing", "nothing", "Does nothing."),
];

/// Whom an effect happens to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Who {
    Owner,
    Other(Whose),
    /// One standing ally, at random.
    Ally,
    Allies,
    Foes,
}

impl Who {
    pub(super) const NAMED: [(&str, Self); 7] = [
        ("self", Self::Owner),
        ("target", Self::Other(Whose::Target)),
        ("attacker", Self::Other(Whose::Attacker)),
        ("foe", Self::Other(Whose::Foe)),
        ("ally", Self::Ally),
        ("allies", Self::Allies),
        ("foes", Self::Foes),
    ];
}

/// A number that an effect can set.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Slot {
    Counter(CounterId),
    Hp,
    MaxHp,
    Amount,
}

#[derive(Debug, Clone)]
pub struct Step {
    pub who: Who,
    pub verb: Verb,
}

/// Each `usize` is the place of a formula in the script.
#[derive(Debug, Clone)]
pub enum Verb {
    If(usize, Vec<Step>, Vec<Step>),
    /// The roll with its modifiers, the number needed, and what follows success and failure.
    Save {
        against: Word,
        roll: usize,
        need: usize,
        made: Vec<Step>,
        failed: Vec<Step>,
    },
    Table {
        roll: usize,
        starts: Vec<f64>,
        rows: Vec<(Option<Word>, Vec<Step>)>,
    },
    Attack {
        ally: bool,
    },
    Damage(usize),
    Lose(usize),
    Heal(usize),
    Apply(ConditionId, Option<usize>),
    Remove(ConditionId),
    Set(Slot, usize),
    Gain(CounterId, usize),
    Cancel,
    Reroll,
    Spoil,
    Face,
    Advance(usize),
    Fall,
    Die,
    Flee,
}

/// Steps, and apart from them their formulas, which are worked out anew for each pair of creatures.
#[derive(Debug, Clone, Default)]
pub struct Script {
    pub steps: Vec<Step>,
    pub formulas: Vec<Formula>,
}

impl Script {
    pub fn any(&self, test: &impl Fn(&Verb) -> bool) -> bool {
        fn search(steps: &[Step], test: &impl Fn(&Verb) -> bool) -> bool {
            steps.iter().any(|step| match &step.verb {
                Verb::If(_, yes, no) | Verb::Save { made: yes, failed: no, .. } => {
                    search(yes, test) || search(no, test)
                }
                Verb::Table { rows, .. } => rows.iter().any(|row| search(&row.1, test)),
                verb => test(verb),
            })
        }
        search(&self.steps, test)
    }
}
