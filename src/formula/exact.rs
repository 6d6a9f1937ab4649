//! The exact odds of a term.

use super::{Binary, Branch, Term};
use crate::dice::Odds;
use crate::input::{Error, Result, limits};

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
}
