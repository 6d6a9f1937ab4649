//! A value, or what is left of a formula when only dice and the running state are unknown.

use super::{Binary, Fact, Role, Unary, Word};
use crate::dice::{Dice, Pool};
use crate::input::{Error, Result};
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

#[derive(Debug, Clone, PartialEq)]
pub enum Term {
    /// An empty cell of a table. It counts as 0, and as false.
    Blank,
    Number(f64),
    Word(Word),
    Words(Arc<Vec<Word>>),
    Dice(&'static Dice),
    Live(Role, Fact),
    Tree(Arc<Tree>),
}

#[derive(Debug, PartialEq)]
pub struct Tree {
    pub branch: Branch,
    size: u32,
    rolls: bool,
    live: bool,
    whole: bool,
}

#[derive(Debug, PartialEq)]
pub enum Branch {
    Unary(Unary, [Term; 1]),
    Binary(Binary, [Term; 2]),
    /// The test, then its two results.
    If([Term; 3]),
    /// The sum of so many fresh rolls of the second term.
    Times([Term; 2]),
    /// A pool whose count and sides are not yet known.
    Pool(Pool, [Term; 2]),
    /// A key, then the result from each of these values up.
    Steps(Vec<f64>, Vec<Term>),
}

impl Branch {
    pub fn parts(&self) -> &[Term] {
        match self {
            Self::Unary(_, parts) => parts,
            Self::Binary(_, parts) | Self::Times(parts) | Self::Pool(_, parts) => parts,
            Self::If(parts) => parts,
            Self::Steps(_, parts) => parts,
        }
    }

    /// Which step a key is on. Keys off either end take the nearest.
    pub fn step(starts: &[f64], key: f64) -> usize {
        starts.partition_point(|&start| start <= key).saturating_sub(1)
    }
}

impl Term {
    pub const ZERO: Self = Self::Number(0.0);

    /// The number, if nothing is left to find out.
    #[inline]
    pub fn number(&self) -> Option<f64> {
        match self {
            Self::Blank => Some(0.0),
            Self::Number(n) => Some(*n),
            _ => None,
        }
    }

    pub fn is_false(&self) -> bool {
        self.number() == Some(0.0)
    }

    pub fn is_true(&self) -> bool {
        self.number().is_some_and(|n| n != 0.0)
    }

    pub fn words(&self) -> &[Word] {
        match self {
            Self::Word(word) => std::slice::from_ref(word),
            Self::Words(words) => words,
            _ => &[],
        }
    }

    pub fn branch(&self) -> Option<&Branch> {
        if let Self::Tree(tree) = self { Some(&tree.branch) } else { None }
    }

    pub fn parts(&self) -> &[Self] {
        self.branch().map_or(&[], Branch::parts)
    }

    pub fn size(&self) -> u32 {
        if let Self::Tree(tree) = self { tree.size } else { 1 }
    }

    /// Whether it holds dice.
    pub fn rolls(&self) -> bool {
        if let Self::Tree(tree) = self { tree.rolls } else { matches!(self, Self::Dice(_)) }
    }

    /// Whether it reads the running state.
    pub fn is_live(&self) -> bool {
        if let Self::Tree(tree) = self { tree.live } else { matches!(self, Self::Live(..)) }
    }

    pub fn is_whole(&self) -> bool {
        match self {
            Self::Number(n) => *n == *n as i64 as f64,
            Self::Tree(tree) => tree.whole,
            _ => true,
        }
    }

    pub fn reads(&self, test: &impl Fn(Fact) -> bool) -> bool {
        match self {
            Self::Live(_, fact) => test(*fact),
            _ => self.is_live() && self.parts().iter().any(|part| part.reads(test)),
        }
    }

    fn grow(branch: Branch) -> Self {
        let parts = branch.parts();
        let whole = match &branch {
            Branch::Unary(Unary::Floor | Unary::Ceil | Unary::Not, _) | Branch::Pool(..) => true,
            Branch::Binary(operator, _) if operator.compares() => true,
            Branch::Binary(Binary::Divide, _) => false,
            _ => parts.iter().all(Self::is_whole),
        };
        let size = parts.iter().fold(1u32, |size, part| size.saturating_add(part.size()));
        let rolls = matches!(branch, Branch::Pool(..)) || parts.iter().any(Self::rolls);
        let live = parts.iter().any(Self::is_live);
        Self::Tree(Arc::new(Tree { branch, size, rolls, live, whole }))
    }

    fn numeric(self) -> Result<Self> {
        match self {
            Self::Word(_) | Self::Words(_) => Err(Error::new(format!("`{self}` is text, where a number is needed"))),
            _ => Ok(self),
        }
    }

    pub fn unary(operator: Unary, x: Self) -> Result<Self> {
        Ok(match x.number() {
            Some(x) => Self::Number(operator.apply(x)),
            None if matches!(operator, Unary::Floor | Unary::Ceil) && x.is_whole() => x.numeric()?,
            None => Self::grow(Branch::Unary(operator, [x.numeric()?])),
        })
    }

    pub fn binary(operator: Binary, a: Self, b: Self) -> Result<Self> {
        use Binary::*;
        match (operator, a.number(), b.number()) {
            (Divide | Remainder, _, Some(0.0)) => Err(Error::new("this divides by zero")),
            (_, Some(a), Some(b)) => Ok(Self::Number(operator.apply(a, b))),
            (Equal | Unequal, ..) if a.parts().is_empty() && !b.words().is_empty() && !a.is_live() => {
                Ok(((a == b) == (operator == Equal)).into())
            }
            (Equal | Unequal, ..) if !a.words().is_empty() && b.words().is_empty() => Self::binary(operator, b, a),
            (Equal | Unequal, ..) => Ok(Self::grow(Branch::Binary(operator, [a, b]))),
            (And | Multiply, Some(0.0), _) | (And | Multiply, _, Some(0.0)) => Ok(Self::ZERO),
            (Add | Or, Some(0.0), _) | (Multiply, Some(1.0), _) | (And, Some(_), _) => b.numeric(),
            (Add | Subtract | Or, _, Some(0.0)) | (Multiply | Divide, _, Some(1.0)) | (And, _, Some(_)) => a.numeric(),
            (Or, Some(_), _) | (Or, _, Some(_)) => Ok(true.into()),
            (Add, Some(_), None) => Self::binary(Add, b, a),
            (Add | Subtract, None, Some(n)) => Self::shifted(a.numeric()?, if operator == Add { n } else { -n }),
            _ => Ok(Self::grow(Branch::Binary(operator, [a.numeric()?, b.numeric()?]))),
        }
    }

    /// Gathers flat modifiers, so that `1d8 + 1 + 2` is `1d8 + 3`.
    fn shifted(term: Self, by: f64) -> Result<Self> {
        match term.branch() {
            Some(Branch::Binary(Binary::Add, [rest, Self::Number(n)])) => {
                Self::binary(Binary::Add, rest.clone(), Self::Number(n + by))
            }
            _ => Ok(Self::grow(Branch::Binary(Binary::Add, [term, Self::Number(by)]))),
        }
    }

    pub fn choose(test: Self, yes: Self, no: Self) -> Result<Self> {
        Ok(match test.number() {
            Some(0.0) => no,
            Some(_) => yes,
            None if yes == no => yes,
            None => Self::grow(Branch::If([test.numeric()?, yes, no])),
        })
    }

    pub fn times(count: Self, each: Self) -> Result<Self> {
        let count = Self::unary(Unary::Floor, Self::binary(Binary::Max, count, Self::ZERO)?)?;
        match count.number() {
            Some(n) if n > f64::from(crate::input::limits::DICE) => Pool::new(n as u32, 1).dice().map(Self::Dice),
            Some(n) if n <= 1.0 => Self::binary(Binary::Multiply, count, each),
            _ if !each.rolls() => Self::binary(Binary::Multiply, count, each),
            _ => Ok(Self::grow(Branch::Times([count, each]))),
        }
    }

    /// `pool` says how the dice are kept and rerolled. No dice, or dice of no sides, make 0.
    pub fn pool(pool: Pool, count: Self, sides: Self) -> Result<Self> {
        match (count.number(), sides.number()) {
            (Some(count), Some(sides)) if count < 1.0 || sides < 1.0 => Ok(Self::ZERO),
            (Some(count), Some(sides)) => {
                Pool { count: count as u32, sides: sides as u32, ..pool }.dice().map(Self::Dice)
            }
            _ => Ok(Self::grow(Branch::Pool(pool, [count.numeric()?, sides.numeric()?]))),
        }
    }

    pub fn steps(key: Self, starts: &[f64], mut result: impl FnMut(usize) -> Result<Self>) -> Result<Self> {
        if let Some(key) = key.number() {
            return result(Branch::step(starts, key));
        }
        let parts: Result<_> = std::iter::once(key.numeric()).chain((0..starts.len()).map(result)).collect();
        Ok(Self::grow(Branch::Steps(starts.to_vec(), parts?)))
    }

    /// Builds it again with each part changed, and folds what that settles.
    fn rebuild(&self, change: &impl Fn(&Self) -> Result<Self>) -> Result<Self> {
        let Some(branch) = self.branch() else { return Ok(self.clone()) };
        match branch {
            Branch::Unary(operator, [x]) => Self::unary(*operator, change(x)?),
            Branch::Binary(operator, [a, b]) => Self::binary(*operator, change(a)?, change(b)?),
            Branch::If([test, yes, no]) => match change(test)? {
                test if test.is_true() => change(yes),
                test if test.is_false() => change(no),
                test => Self::choose(test, change(yes)?, change(no)?),
            },
            Branch::Times([count, each]) => Self::times(change(count)?, change(each)?),
            Branch::Pool(pool, [count, sides]) => Self::pool(*pool, change(count)?, change(sides)?),
            Branch::Steps(starts, parts) => Self::steps(change(&parts[0])?, starts, |i| change(&parts[i + 1])),
        }
    }

    /// Fills in the facts that have become known.
    pub fn bind(&self, known: &impl Fn(Role, Fact) -> Option<f64>) -> Result<Self> {
        match self {
            Self::Live(role, fact) => Ok(known(*role, *fact).map_or_else(|| self.clone(), Self::Number)),
            _ if self.is_live() => self.rebuild(&|part| part.bind(known)),
            _ => Ok(self.clone()),
        }
    }

    pub fn explode(&self) -> Result<Self> {
        match (self, self.branch()) {
            // A flat 1 written as a die has nothing to explode on.
            (Self::Dice(dice), _) if dice.pool.sides > 1 => Pool { explodes: true, ..dice.pool }.dice().map(Self::Dice),
            (_, Some(Branch::Pool(pool, [count, sides]))) => {
                Self::pool(Pool { explodes: true, ..*pool }, count.clone(), sides.clone())
            }
            _ if self.rolls() => self.rebuild(&Self::explode),
            _ => Ok(self.clone()),
        }
    }

    /// The most that it can come to, explosions aside.
    pub fn highest(&self) -> Result<Self> {
        match (self, self.branch()) {
            (Self::Dice(dice), _) => Ok(Self::Number(dice.pool.highest().into())),
            (_, Some(Branch::Pool(_, [count, sides]))) => Self::binary(Binary::Multiply, count.clone(), sides.clone()),
            _ if !self.rolls() => Ok(self.clone()),
            _ if self.is_live() => self.rebuild(&Self::highest),
            _ => Ok(Self::Number(self.tamed()?.odds()?.highest())),
        }
    }

    fn tamed(&self) -> Result<Self> {
        match self {
            Self::Dice(dice) => Pool { explodes: false, ..dice.pool }.dice().map(Self::Dice),
            _ => self.rebuild(&Self::tamed),
        }
    }

    /// The dice of a sum such as `1d8+2`, and its flat part.
    pub fn split(&self) -> Result<(Self, Self)> {
        match self.branch() {
            _ if !self.rolls() => Ok((Self::ZERO, self.clone().numeric()?)),
            Some(Branch::Binary(operator @ (Binary::Add | Binary::Subtract), [a, b])) => {
                let (a, b) = (a.split()?, b.split()?);
                Ok((Self::binary(*operator, a.0, b.0)?, Self::binary(*operator, a.1, b.1)?))
            }
            Some(Branch::If([test, yes, no])) if !test.rolls() => {
                let (yes, no) = (yes.split()?, no.split()?);
                Ok((Self::choose(test.clone(), yes.0, no.0)?, Self::choose(test.clone(), yes.1, no.1)?))
            }
            _ => Ok((self.clone(), Self::ZERO)),
        }
    }

    fn write(&self, f: &mut fmt::Formatter, outer: u8) -> fmt::Result {
        let branch = match self {
            Self::Blank => return write!(f, "blank"),
            Self::Number(n) => return write!(f, "{}", (n * 1e4).round() / 1e4 + 0.0),
            Self::Word(_) | Self::Words(_) => {
                return write!(f, "{}", self.words().iter().map(|word| word.text()).collect::<Vec<_>>().join(", "));
            }
            Self::Dice(dice) => return write!(f, "{}", dice.pool),
            Self::Live(_, fact) => return write!(f, "{}", fact.name()),
            Self::Tree(tree) => &tree.branch,
        };
        match branch {
            Branch::Unary(operator, [x]) => write!(f, "{}({x})", format!("{operator:?}").to_lowercase()),
            Branch::Binary(operator @ (Binary::Min | Binary::Max), [a, b]) => {
                write!(f, "{}({a}, {b})", operator.symbol())
            }
            Branch::Binary(operator, _) if operator.precedence() < outer => write!(f, "({self})"),
            Branch::Binary(Binary::Add, [a, Self::Number(n)]) => a.write(f, 5).and(write!(f, "{n:+}")),
            Branch::Binary(operator, [a, b]) => {
                a.write(f, operator.precedence())?;
                write!(f, " {} ", operator.symbol())?;
                b.write(f, operator.precedence() + 1)
            }
            Branch::If([test, yes, no]) => write!(f, "(if {test} then {yes} else {no})"),
            Branch::Times([count, each]) => write!(f, "times({count}, {each})"),
            Branch::Pool(_, [count, sides]) => write!(f, "({count})d({sides})"),
            Branch::Steps(_, parts) => write!(f, "table[{}]", parts[0]),
        }
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.write(f, 0)
    }
}

/// No operator makes a NaN.
impl Eq for Term {}

impl Hash for Term {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Self::Number(n) => (n + 0.0).to_bits().hash(state),
            Self::Dice(dice) => dice.pool.hash(state),
            Self::Live(role, fact) => (role, fact).hash(state),
            Self::Tree(tree) => tree.branch.parts().hash(state),
            _ => self.words().hash(state),
        }
    }
}

impl From<bool> for Term {
    fn from(flag: bool) -> Self {
        Self::Number(flag.into())
    }
}

impl From<i32> for Term {
    fn from(n: i32) -> Self {
        Self::Number(n.into())
    }
}

impl From<Word> for Term {
    fn from(word: Word) -> Self {
        Self::Word(word)
    }
}

impl From<Option<Word>> for Term {
    fn from(word: Option<Word>) -> Self {
        word.map_or(Self::Blank, Self::Word)
    }
}
