//! Effects: what a trigger, a spell or a special attack does.

use super::declared::Formula;
use crate::formula::{ConditionId, Conditions, CounterId, TableId, Whose, Word};
use crate::input::Node;
use std::sync::Arc;

/// Each effect's first word, how it is written, and what it does.
pub const EFFECTS: &[(&str, &str, &str)] = &[
    ("attack", "attack [ally]", "One more attack, at once: on the foe of the event if it stands, or else the next."),
    ("damage", "damage N [as ELEMENT]", "Deals damage, which sets off `struck` and `damaged` like a blow."),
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
    ("redirect", "redirect", "Takes the blow that is about to land on someone else."),
    ("summon", "summon [N] CREATURE [for N]", "Brings creatures to its side, for N rounds or the rest of the fight."),
    ("say", "say 'TEXT'", "Writes its name and this text in the log."),
    ("spoil", "spoil", "Loses the spell being cast."),
    ("face", "face", "Turns to the other creature of the event, and takes it as its target."),
    ("advance", "advance N", "Moves up to N feet towards the other side's line, stopping short of melee."),
    ("retire", "retire N", "Moves N feet away from the other side's line, unless it is in melee."),
    ("act", "act", "Takes its turn in melee now, against the other creature of the event, if it has not yet had it."),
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

    /// Whether it may be someone other than the two creatures of the event.
    pub(super) fn is_third_party(self) -> bool {
        matches!(self, Self::Ally | Self::Allies | Self::Foes)
    }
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
    /// A script that is run for each subject, with the owner as its attacker and the subject as its target.
    Each(Arc<Script>),
    /// A borrowed spell's own `amount`, and its steps.
    WithAmount(usize, Vec<Step>),
    /// The amount, and its element if one is written.
    Damage(usize, Option<Word>),
    Lose(usize),
    Heal(usize),
    Apply(ConditionId, Option<usize>),
    Remove(ConditionId),
    Set(Slot, usize),
    Gain(CounterId, usize),
    Cancel,
    Reroll,
    Redirect,
    Summon {
        /// The creature's name, or its table of keys.
        creature: Arc<Node>,
        count: usize,
        rounds: Option<usize>,
    },
    Say(Word),
    Spoil,
    Face,
    Advance(usize),
    Retire(usize),
    Act,
    Fall,
    Die,
    Flee,
}

/// Steps, and apart from them their formulas, which are worked out anew for each pair of creatures.
#[derive(Debug, Clone, Default)]
pub struct Script {
    pub steps: Vec<Step>,
    pub formulas: Vec<Formula>,
    /// How far its effects lie inside one another.
    pub depth: u32,
    /// Each table that it rolls on, with the roll.
    pub(super) tables: Vec<(TableId, Formula)>,
}

impl Script {
    /// Visits every step, those in branches and tables included, with the script that holds its formulas.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Step, &'a Self)) {
        self.walk_steps(&self.steps, visit);
    }

    fn walk_steps<'a>(&'a self, steps: &'a [Step], visit: &mut impl FnMut(&'a Step, &'a Self)) {
        for step in steps {
            visit(step, self);
            match &step.verb {
                Verb::If(_, yes, no) | Verb::Save { made: yes, failed: no, .. } => {
                    self.walk_steps(yes, visit);
                    self.walk_steps(no, visit);
                }
                Verb::Table { rows, .. } => rows.iter().for_each(|row| self.walk_steps(&row.1, visit)),
                Verb::Each(script) => script.walk(visit),
                Verb::WithAmount(_, steps) => self.walk_steps(steps, visit),
                _ => {}
            }
        }
    }

    pub fn any(&self, test: impl Fn(&Step) -> bool) -> bool {
        let mut found = false;
        self.walk(&mut |step, _| found |= test(step));
        found
    }

    /// The conditions that it can end.
    pub(super) fn removes(&self) -> Conditions {
        let mut removed = Conditions::default();
        self.walk(&mut |step, _| {
            if let Verb::Remove(condition) = step.verb {
                removed |= condition;
            }
        });
        removed
    }

    /// Each creature that it summons, with the formula for how many.
    pub fn summons(&self) -> Vec<(&Arc<Node>, &Formula)> {
        let mut summons = Vec::new();
        self.walk(&mut |step, script| {
            if let Verb::Summon { creature, count, .. } = &step.verb {
                summons.push((creature, &script.formulas[*count]));
            }
        });
        summons
    }

    /// Its formulas, and those of the scripts inside it.
    pub(super) fn all_formulas(&self) -> Vec<&Formula> {
        let mut all: Vec<_> = self.formulas.iter().collect();
        self.walk(&mut |step, _| {
            if let Verb::Each(script) = &step.verb {
                all.extend(&script.formulas);
            }
        });
        all
    }
}
