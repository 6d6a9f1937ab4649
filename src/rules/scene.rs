//! Working out cells and formulas for particular creatures.

use super::action::Action;
use super::declared::{ABILITIES, Formula, Given, RuleId, Supplied};
use super::ruleset::Ruleset;
use crate::formula::{Binary, CellId, Column, Expr, Fact, Function, Role, TableId, Term, Unary, Whose, Word};
use crate::input::{Error, Result, limits};
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::sync::OnceLock;

/// About as many cells as an attack reads.
const USUAL_CELLS: usize = 50;

fn given(given: &[(CellId, Term)], cell: CellId) -> Option<&Term> {
    given.iter().rfind(|entry| entry.0 == cell).map(|entry| &entry.1)
}

/// A creature, as formulas see it.
#[derive(Debug)]
pub struct Subject {
    given: Given,
    /// What changes from class to class, where it has more than one. A former class is last.
    classes: Vec<Given>,
    slots: Vec<(Word, u8)>,
    specials: Vec<(Word, Term)>,
    /// By cell. Most are never asked for, so each is boxed.
    settled: Box<[OnceLock<Box<Settled>>]>,
    digest: OnceLock<u64>,
}

/// A steady cell's value, and the house rules that bore on it.
#[derive(Debug)]
struct Settled {
    value: Term,
    fired: Box<[RuleId]>,
    digest: u64,
}

/// Something of a creature that a formula read, and that its digest leaves out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Read {
    Settled(Role, CellId),
    /// The value given for a steady cell, read on behalf of one of several classes.
    Given(Role, CellId),
}

/// All that some scenes have read.
pub type Reads = RefCell<Vec<Read>>;

/// A digest that differs, but for odds of one in 2^64, between any two values that do.
pub fn digest_of(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}

impl Subject {
    pub fn new(
        rules: &Ruleset,
        given: Given,
        classes: Vec<Given>,
        slots: Vec<(Word, u8)>,
        specials: Vec<(Word, Term)>,
    ) -> Self {
        let settled = rules.cells().iter().map(|_| OnceLock::new()).collect();
        Self { given, classes, slots, specials, settled, digest: OnceLock::new() }
    }

    /// Covers all that a formula can read of it other than its steady cells.
    pub fn digest(&self, rules: &Ruleset) -> u64 {
        *self.digest.get_or_init(|| {
            let Self { given, classes, slots, specials, settled: _, digest: _ } = self;
            let unsteady: Vec<_> = given.iter().filter(|entry| !rules[entry.0].steady).collect();
            digest_of((unsteady, classes, slots, specials))
        })
    }

    /// The strength of a special ability, or 0.
    pub fn special(&self, name: &Word) -> Term {
        self.strength(name).cloned().unwrap_or(Term::ZERO)
    }

    #[inline]
    fn strength(&self, name: &Word) -> Option<&Term> {
        self.specials.iter().find(|special| special.0 == *name).map(|special| &special.1)
    }
}

/// What is known of the running state. Facts that it does not know are left in the term.
pub type Knowledge<'a> = &'a dyn Fn(Role, Fact) -> Option<f64>;

/// An attacker, a target and what is being done.
pub struct Scene<'a> {
    rules: &'a Ruleset,
    subjects: [&'a Subject; 2],
    given: &'a [(CellId, Term)],
    known: Knowledge<'a>,
    assumed: &'a [(CellId, Term)],
    seen: FxHashMap<(CellId, View), Term>,
    reads: Option<&'a Reads>,
    /// The house rules that changed something, with repeats.
    pub fired: Vec<RuleId>,
}

/// Which of a creature's classes a formula is being worked out for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Class {
    Nth(Role, u8),
    /// The attacker's, as `cell_as` gives it.
    Assumed,
}

/// Whose formula is being worked out.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(align(4))]
struct View {
    role: Role,
    class: Option<Class>,
}

impl View {
    fn of(role: Role) -> Self {
        Self { role, class: None }
    }
}

impl<'a> Scene<'a> {
    pub fn new(rules: &'a Ruleset, attacker: &'a Subject, target: &'a Subject, given: &'a [(CellId, Term)]) -> Self {
        Self {
            rules,
            subjects: [attacker, target],
            given,
            known: &|_, _| None,
            assumed: &[],
            seen: FxHashMap::default(),
            reads: None,
            fired: Vec::new(),
        }
    }

    pub fn knowing(self, known: Knowledge<'a>) -> Self {
        Self { known, ..self }
    }

    pub fn recording(self, reads: Option<&'a Reads>) -> Self {
        Self { reads, ..self }
    }

    /// A digest of what one read gives for these creatures.
    pub fn digest(&mut self, read: Read) -> Result<u64> {
        Ok(match read {
            Read::Settled(role, cell) => self.settled(cell, role)?.digest,
            Read::Given(role, cell) => digest_of(given(&self.subjects[role as usize].given, cell)),
        })
    }

    /// A cell of the attacker, or of the target if it is one of the target's.
    pub fn cell(&mut self, cell: CellId) -> Result<Term> {
        self.cell_of(Role::Attacker, cell)
    }

    pub fn cell_of(&mut self, role: Role, cell: CellId) -> Result<Term> {
        self.read(cell, View::of(role))
    }

    /// The mean of a cell.
    pub fn number(&mut self, cell: CellId) -> Result<f64> {
        self.cell(cell)?.mean().map_err(|error| self.blame(cell, error))
    }

    pub fn holds(&mut self, cell: CellId) -> Result<bool> {
        Ok(self.number(cell)? != 0.0)
    }

    /// A cell as it is for one class at one level. The scene is used up, as it remembers the class.
    pub fn cell_as(mut self, class: &'a [(CellId, Term)], cell: CellId) -> Result<Term> {
        self.assumed = class;
        self.read(cell, View { role: Role::Attacker, class: Some(Class::Assumed) })
    }

    pub fn formula(&mut self, owner: Role, formula: &Formula) -> Result<Term> {
        self.placed(formula, View::of(owner), &Term::Blank)
    }

    /// Points an error at the last formula that changes a cell.
    pub fn blame(&self, cell: CellId, error: Error) -> Error {
        error.at(self.rules.blame(cell))
    }

    /// A cell's value before any rule, then after each rule that changes it.
    pub fn history(&mut self, role: Role, cell: CellId) -> Result<Vec<(Option<RuleId>, Term)>> {
        let mut history = Vec::new();
        let view = View::of(self.rules[cell].owner.unwrap_or(role));
        self.work_out(cell, view, &mut |rule, value| history.push((rule, value.clone())))?;
        Ok(history)
    }

    fn subject(&self, view: View) -> &'a Subject {
        self.subjects[view.role as usize]
    }

    fn read(&mut self, id: CellId, mut view: View) -> Result<Term> {
        let cell = &self.rules[id];
        view.role = cell.owner.unwrap_or(view.role);
        let class = view.class.and_then(|class| match class {
            Class::Nth(whose, nth) => (whose == view.role).then(|| &self.subject(view).classes[usize::from(nth)][..]),
            Class::Assumed => (view.role == Role::Attacker).then_some(self.assumed),
        });
        if let Some(value) = class.and_then(|class| given(class, id)) {
            return Ok(value.clone());
        } else if cell.supplied == Some(Supplied::Scene) {
            return given(self.given, id)
                .map_or_else(|| self.placed(&cell.base, view, &Term::Blank), |value| Ok(value.clone()));
        }
        if cell.steady && class.is_none() {
            self.record(Read::Settled(view.role, id));
            let Settled { value, fired, .. } = self.settled(id, view.role)?;
            // There are seldom any, so a call to copy them would cost more than it saves.
            fired.iter().for_each(|&rule| self.fired.push(rule));
            return Ok(value.clone());
        }
        if cell.steady {
            self.record(Read::Given(view.role, id));
        }
        self.seen.get(&(id, view)).cloned().map_or_else(|| self.see(id, view), Ok)
    }

    fn record(&self, read: Read) {
        if let Some(reads) = self.reads {
            reads.borrow_mut().push(read);
        }
    }

    #[inline]
    fn settled(&mut self, id: CellId, role: Role) -> Result<&'a Settled> {
        let settled = &self.subjects[role as usize].settled[usize::from(id.0)];
        settled.get().map_or_else(|| self.settle(id, role, settled), |settled| Ok(&**settled))
    }

    #[inline(never)]
    fn settle(&mut self, id: CellId, role: Role, settled: &'a OnceLock<Box<Settled>>) -> Result<&'a Settled> {
        let before = self.fired.len();
        // What a steady cell reads in turn shows in its value, so it is not recorded.
        let reads = self.reads.take();
        let value = self.work_out(id, View::of(role), &mut |_, _| {});
        self.reads = reads;
        let value = value?;
        let mut fired = self.fired.split_off(before);
        fired.sort_unstable();
        fired.dedup();
        Ok(settled
            .get_or_init(|| Box::new(Settled { digest: digest_of((&value, &fired)), value, fired: fired.into() })))
    }

    #[inline(never)]
    fn see(&mut self, id: CellId, view: View) -> Result<Term> {
        let value = self.work_out(id, view, &mut |_, _| {})?;
        self.seen.reserve(if self.seen.is_empty() { USUAL_CELLS } else { 0 });
        self.seen.insert((id, view), value.clone());
        Ok(value)
    }

    fn work_out(&mut self, id: CellId, view: View, step: &mut impl FnMut(Option<RuleId>, &Term)) -> Result<Term> {
        let cell = &self.rules[id];
        let mut value = match given(&self.subject(view).given, id) {
            Some(value) => value.clone(),
            None => self.placed(&cell.base, view, &Term::Blank)?,
        };
        step(None, &value);
        for layer in &cell.layers {
            let lacks = |needed: &Word| self.subject(view).strength(needed).is_none();
            if layer.needs_special.as_ref().is_some_and(lacks)
                || layer.needs.is_some_and(|needed| (self.known)(view.role, Fact::Condition(needed)) == Some(0.0))
            {
                continue;
            }
            let when = self.placed(&layer.when, view, &value)?;
            if when.is_false() {
                continue;
            }
            let change = self.placed(&layer.value, view, &value)?;
            let changed = if layer.adds {
                let change = if cell.fraction { Ok(change) } else { Term::unary(Unary::Floor, change) };
                change.and_then(|change| value.clone().plus(Term::choose(when, change, Term::ZERO)?))
            } else {
                Term::choose(when, change, value.clone())
            };
            let changed = changed.and_then(within_size).map_err(|error| error.at(&layer.value.place))?;
            if changed != value && (changed.number().is_none() || changed.number() != value.number()) {
                step(Some(layer.rule), &changed);
                if self.rules[layer.rule].house {
                    self.fired.push(layer.rule);
                }
            }
            value = changed;
        }
        Ok(value)
    }

    #[inline(always)]
    fn placed(&mut self, formula: &Formula, view: View, before: &Term) -> Result<Term> {
        self.evaluate(&formula.expr, view, before).and_then(within_size).map_err(|error| error.at(&formula.place))
    }

    /// Most parts of a formula are numbers and cells, which are not worth a call.
    #[inline(always)]
    fn evaluate(&mut self, expr: &Expr, view: View, before: &Term) -> Result<Term> {
        match expr {
            Expr::Constant(Term::Number(n)) => Ok(Term::Number(*n)),
            Expr::Cell(cell) => self.read(*cell, view),
            _ => self.evaluate_any(expr, view, before),
        }
    }

    fn evaluate_any(&mut self, expr: &Expr, view: View, before: &Term) -> Result<Term> {
        match expr {
            Expr::Constant(term) => Ok(term.clone()),
            Expr::Cell(cell) => self.read(*cell, view),
            Expr::Before => Ok(before.clone()),
            Expr::Fact(fact) => Ok((self.known)(view.role, *fact).map_or(Term::Live(view.role, *fact), Term::Number)),
            Expr::Special(name) => Ok(self.subject(view).special(name)),
            Expr::Of(whose, inner) => {
                let role = match whose {
                    Whose::Attacker => Role::Attacker,
                    Whose::Target => Role::Target,
                    Whose::Foe => view.role.other(),
                };
                self.evaluate(inner, View { role, ..view }, before)
            }
            Expr::Unary(operator, x) => Term::unary(*operator, self.evaluate(x, view, before)?),
            Expr::Binary(operator, parts) => match (operator, self.evaluate(&parts[0], view, before)?) {
                (Binary::And, a) if a.is_false() => Ok(Term::ZERO),
                (Binary::Or, a) if a.is_true() => Ok(true.into()),
                (_, a) => Term::binary(*operator, a, self.evaluate(&parts[1], view, before)?),
            },
            Expr::Among(parts) => {
                let (wanted, among) =
                    (self.evaluate(&parts[0], view, before)?, self.evaluate(&parts[1], view, before)?);
                Ok(settled(&wanted)?.iter().any(|word| among.words().iter().any(|other| word.means(other))).into())
            }
            Expr::If(parts) => match self.evaluate(&parts[0], view, before)? {
                test if test.number().is_some() => {
                    self.evaluate(&parts[if test.is_true() { 1 } else { 2 }], view, before)
                }
                test => {
                    Term::choose(test, self.evaluate(&parts[1], view, before)?, self.evaluate(&parts[2], view, before)?)
                }
            },
            Expr::Pool(pool, parts) => {
                Term::pool(*pool, self.evaluate(&parts[0], view, before)?, self.evaluate(&parts[1], view, before)?)
            }
            Expr::Call(function, arguments) => self.call(*function, arguments, view, before),
            Expr::Lookup(table, keys, column) => self.look_up(*table, keys, column, view, before),
        }
    }

    fn call(&mut self, function: Function, arguments: &[Expr], view: View, before: &Term) -> Result<Term> {
        let over_classes = match function {
            Function::Most => Some(Binary::Max),
            Function::Least => Some(Binary::Min),
            Function::Summed => Some(Binary::Add),
            _ => None,
        };
        if let Some(operator) = over_classes {
            return self.over_classes(operator, &arguments[0], view, before);
        }
        let x = self.evaluate(&arguments[0], view, before)?;
        let subject = self.subject(view);
        let mut rest = arguments[1..].iter().map(|argument| self.evaluate(argument, view, before));
        match function {
            Function::Min => rest.try_fold(x, |a, b| Term::binary(Binary::Min, a, b?)),
            Function::Max => rest.try_fold(x, |a, b| Term::binary(Binary::Max, a, b?)),
            Function::Floor => Term::unary(Unary::Floor, x),
            Function::Ceil => Term::unary(Unary::Ceil, x),
            Function::Abs => Term::unary(Unary::Abs, x),
            Function::Highest => x.highest(),
            Function::Average => x.mean().map(Term::Number),
            Function::Explode | Function::Penetrate => x.explode(function == Function::Penetrate),
            Function::Times => rest.try_fold(x, |count, each| Term::times(count, each?)),
            Function::DicePart => x.split().map(|parts| parts.0),
            Function::FlatPart => x.split().map(|parts| parts.1),
            Function::Known => Ok((x != Term::Blank).into()),
            Function::First => {
                std::iter::once(Ok(x)).chain(rest).find(|x| !matches!(x, Ok(Term::Blank))).unwrap_or(Ok(Term::Blank))
            }
            Function::Slots => {
                let names = settled(&x)?;
                Ok(subject
                    .slots
                    .iter()
                    .filter(|slot| names.iter().any(|name| name.means(&slot.0)))
                    .map(|slot| i32::from(slot.1))
                    .sum::<i32>()
                    .into())
            }
            _ => {
                let names = settled(&x)?;
                let named = |(name, _): &(&str, CellId)| names.iter().any(|word| word.folded() == *name);
                let mut scores = ABILITIES
                    .into_iter()
                    .zip(self.rules.ids.scores)
                    .filter(named)
                    .map(|(_, cell)| self.read(cell, view));
                let first = scores.next().unwrap_or(Ok(Term::Blank))?;
                scores.try_fold(first, |a, b| Term::binary(Binary::Min, a, b?))
            }
        }
    }

    fn over_classes(&mut self, operator: Binary, expr: &Expr, view: View, before: &Term) -> Result<Term> {
        let mut classes = &self.subject(view).classes[..];
        if classes.is_empty() {
            return self.evaluate(expr, view, before);
        }
        let (ids, whole) = (&self.rules.ids, View::of(view.role));
        if self.read(ids.former_class, whole)? != Term::Blank && !self.read(ids.former_counts, whole)?.is_true() {
            classes = &classes[..classes.len() - 1];
        }
        let mut values = (0..classes.len() as u8)
            .map(|nth| self.evaluate(expr, View { class: Some(Class::Nth(view.role, nth)), ..view }, before));
        let first = values.next().unwrap_or(Ok(Term::Blank))?;
        values.try_fold(first, |a, b| Term::binary(operator, a, b?))
    }

    fn look_up(&mut self, table: TableId, keys: &[Expr], column: &Column, view: View, before: &Term) -> Result<Term> {
        let table = &self.rules[table];
        let column = match column {
            Column::Fixed(column) => Some(*column),
            Column::Named(name) => match self.evaluate(name, view, before)? {
                Term::Number(n) => table.numbered_column(n),
                name => settled(&name)?.first().and_then(|name| table.column(name)),
            },
        };
        let Some(column) = column else { return Ok(Term::Blank) };
        let name = table.is_named().then(|| self.evaluate(&keys[0], view, before)).transpose()?;
        let rows = table.rows_of(name.as_ref().map(settled).transpose()?.and_then(|words| words.first()));
        match keys.get(usize::from(table.is_named())) {
            _ if rows.is_empty() => Ok(Term::Blank),
            None => Ok(table.rows[rows.start][column].clone()),
            Some(key) => {
                let key = self.evaluate(key, view, before)?;
                Term::steps(key, table.starts(rows.clone()), |i| Ok(table.rows[rows.start + i][column].clone()))
            }
        }
    }
}

impl Action {
    /// Whether a caster could ever cast this spell, as far as can be told before a fight.
    pub fn can_be_cast_by(&self, rules: &Ruleset, caster: &Subject) -> Result<bool> {
        let given = self.given(rules);
        let mut scene = Scene::new(rules, caster, caster, &given);
        Ok(!scene.cell(rules.ids.allowed_spell)?.is_false() && !scene.formula(Role::Attacker, &self.when)?.is_false())
    }
}

/// The names in a term, which must not wait on dice or the running state.
fn settled(term: &Term) -> Result<&[Word]> {
    if term.rolls() || term.is_live() {
        return Err(Error::new("a name used here cannot depend on dice or on the running fight"));
    }
    Ok(term.words())
}

#[inline(always)]
fn within_size(term: Term) -> Result<Term> {
    if term.size() <= limits::FORMULA_SIZE {
        return Ok(term);
    }
    Err(Error::new(format!("with the cells that it reads, this formula has more than {} parts", limits::FORMULA_SIZE)))
}
