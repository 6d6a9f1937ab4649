//! Formulas that name nothing, as in a table's cell or a stat block.

use super::{Binary, Expr, Function, Names, Parser, Term, Type, Typed};
use crate::input::{Error, Result};

struct NoNames;

impl Names for NoNames {
    fn name(&self, name: &str) -> Result<Typed> {
        Err(Error::new(format!("expected a number or dice, found `{name}`")))
    }
}

/// A number, or dice and arithmetic that name nothing.
pub fn constant(text: &str) -> Result<Term> {
    fn settle(expr: &Expr) -> Result<Term> {
        match expr {
            Expr::Constant(term) => Ok(term.clone()),
            Expr::Unary(operator, x) => Term::unary(*operator, settle(x)?),
            Expr::Binary(operator, parts) => Term::binary(*operator, settle(&parts[0])?, settle(&parts[1])?),
            Expr::Pool(pool, parts) => Term::pool(*pool, settle(&parts[0])?, settle(&parts[1])?),
            Expr::Call(function @ (Function::Min | Function::Max), parts) => {
                let operator = if *function == Function::Min { Binary::Min } else { Binary::Max };
                parts[1..].iter().try_fold(settle(&parts[0])?, |a, b| Term::binary(operator, a, settle(b)?))
            }
            _ => Err(Error::new("only numbers, dice, arithmetic, `min` and `max` can be used here")),
        }
    }
    settle(&Parser::run(text, &NoNames, |parser| parser.formula(Type::Number))?)
}
