//! The two ways to finish a term: work out its exact odds, or roll it once.

use super::{Binary, Branch, Fact, Role, Term, Unary};
use crate::dice::{Odds, Stream};
use crate::input::{Error, Result, limits};

/// The running state that a term reads.
pub trait State {
    fn fact(&self, role: Role, fact: Fact) -> i32;
}

impl<F: Fn(Role, Fact) -> i32> State for F {
    fn fact(&self, role: Role, fact: Fact) -> i32 {
        self(role, fact)
    }
}

impl Term {
    pub fn odds(&self) -> Result<Odds> {
        let branch = match self {
            Self::Blank => return Ok(Odds::certain(0.0)),
            Self::Number(n) => return Ok(Odds::certain(*n)),
            Self::Dice(dice) => return Ok(dice.odds.clone()),
            Self::Word(_) | Self::Words(_) => return Err(Error::new(format!("`{self}` is text, not a number"))),
            Self::Live(_, fact) => return Err(Error::new(format!("`{}` is not known at this point", fact.name()))),
            Self::Tree(tree) => &tree.branch,
        };
        match branch {
            Branch::Unary(operator, [x]) => Ok(x.odds()?.map(|x| operator.apply(x))),
            Branch::Binary(Binary::Add, [a, b]) => a.odds()?.plus(&b.odds()?),
            Branch::Binary(operator, [a, b]) => a.odds()?.combine(&b.odds()?, |a, b| operator.apply(a, b)),
            Branch::If([test, yes, no]) => {
                test.odds()?.map(|test| f64::from(test != 0.0)).then(|test| if test != 0.0 { yes } else { no }.odds())
            }
            Branch::Times([count, each]) => {
                let each = each.odds()?;
                count.odds()?.then(|count| each.times((count as u32).min(limits::DICE)))
            }
            Branch::Pool(pool, [count, sides]) => {
                let sides = sides.odds()?;
                let sized = |count, sides| Self::pool(*pool, Self::Number(count), Self::Number(sides))?.odds();
                count.odds()?.then(|count| sides.then(|sides| sized(count, sides)))
            }
            Branch::Steps(starts, parts) => {
                parts[0].odds()?.map(|key| Branch::step(starts, key) as f64).then(|i| parts[i as usize + 1].odds())
            }
        }
    }

    pub fn mean(&self) -> Result<f64> {
        self.number().map_or_else(|| Ok(self.odds()?.mean()), Ok)
    }

    /// The chance that it is true.
    pub fn chance(&self) -> Result<f64> {
        match self.number() {
            Some(n) => Ok(f64::from(n != 0.0)),
            None => Ok(self.odds()?.chance(|n| n != 0.0)),
        }
    }

    #[inline(always)]
    pub fn roll(&self, state: &impl State, luck: &mut Stream) -> f64 {
        match self {
            Self::Number(n) => *n,
            Self::Live(role, fact) => state.fact(*role, *fact).into(),
            Self::Tree(tree) => tree.branch.roll(state, luck),
            Self::Dice(dice) => dice.sampler.draw(luck.draw()).into(),
            Self::Word(word) => word.id().into(),
            Self::Blank | Self::Words(_) => 0.0,
        }
    }

    /// A roll, rounded down and kept within what a creature's hit points can hold.
    #[inline]
    pub fn roll_whole(&self, state: &impl State, luck: &mut Stream) -> i32 {
        let value = self.roll(state, luck);
        let whole = if self.is_whole() { value } else { Unary::Floor.apply(value) };
        (whole as i32).clamp(-limits::HIT_POINTS, limits::HIT_POINTS)
    }

    #[inline(always)]
    pub fn holds(&self, state: &impl State, luck: &mut Stream) -> bool {
        self.roll(state, luck) != 0.0
    }
}

impl Branch {
    fn roll(&self, state: &impl State, luck: &mut Stream) -> f64 {
        match self {
            Self::Binary(operator, [a, b]) => match (operator, a.roll(state, luck)) {
                (Binary::And, 0.0) => 0.0,
                (Binary::Or, 1.0) => 1.0,
                (_, a) => operator.apply(a, b.roll(state, luck)),
            },
            Self::Unary(operator, [x]) => operator.apply(x.roll(state, luck)),
            Self::If([test, yes, no]) => if test.holds(state, luck) { yes } else { no }.roll(state, luck),
            Self::Times([count, each]) => {
                (0..(count.roll(state, luck) as u32).min(limits::DICE)).map(|_| each.roll(state, luck)).sum()
            }
            Self::Pool(pool, [count, sides]) => {
                let [count, sides] = [count, sides].map(|part| Term::Number(part.roll(state, luck)));
                Term::pool(*pool, count, sides).map_or(0.0, |dice| dice.roll(state, luck))
            }
            Self::Steps(starts, parts) => parts[1 + Self::step(starts, parts[0].roll(state, luck))].roll(state, luck),
        }
    }
}
