//! The expression language.
//!
//! Text is parsed to an [`Expr`], which names cells and tables. Once the creatures are known, an
//! `Expr` is worked down to a [`Term`], in which only dice and the running state are left.

mod expr;
mod fact;
mod lexer;
mod operator;
mod parser;
mod rolling;
mod term;
mod word;

pub use expr::{CellId, Column, Expr, Function, TableId, Type, Whose};
pub use fact::{ConditionId, Conditions, CounterId, Fact, Role};
pub use lexer::Token;
pub use operator::{Binary, Unary};
pub use parser::{Names, Parser, SIZES, Typed, constant};
pub use rolling::State;
pub use term::{Branch, Term};
pub use word::Word;
