//! What each name in a formula means.

use super::ruleset::{Cell, Condition, Counter, Formula};
use super::{ABILITIES, Table};
use crate::formula::{
    CellId, Column, ConditionId, CounterId, Expr, Fact, Function, Names, Parser, TableId, Term, Type, Typed, Whose,
    Word,
};
use crate::input::{Error, Fault, Node, Result, fold, singulars};
use rustc_hash::FxHashMap;
use std::sync::Arc;

#[derive(Debug, Clone, Copy)]
pub(super) enum Symbol {
    Cell(CellId),
    Fact(Fact, Type),
}

/// Everything that has a name.
#[derive(Debug, Default)]
pub(super) struct Symbols {
    pub cells: Vec<Cell>,
    pub tables: Vec<(Word, Arc<Table>)>,
    pub conditions: Vec<Condition>,
    pub counters: Vec<Counter>,
    pub specials: Vec<(Word, String)>,
    /// Each action's name and its effects as written, for `cast` to borrow.
    pub actions: Vec<(Word, Option<Node>)>,
    /// By folded name.
    pub names: FxHashMap<String, Symbol>,
}

impl Symbols {
    pub fn declare(&mut self, name: &str, symbol: Symbol) -> Result<()> {
        match self.names.insert(fold(name), symbol) {
            None => Ok(()),
            Some(_) => Err(Error::new(format!("the name `{name}` is taken"))
                .help("choose another, or change the old one with `set` or `add` in a rule")),
        }
    }

    fn symbol(&self, name: &str) -> Option<&Symbol> {
        self.names.get(&fold(name)).or_else(|| singulars(name).iter().find_map(|singular| self.names.get(singular)))
    }

    pub fn cell(&self, name: &str) -> Result<CellId> {
        let error = match self.symbol(name) {
            Some(Symbol::Cell(cell)) => return Ok(*cell),
            Some(Symbol::Fact(..)) => Error::new(format!("`{name}` is a fact of the fight, not a cell")),
            None => Error::unknown("cell", name, self.cells.iter().map(|cell| &cell.name)),
        };
        Err(self.instead_of(name).into_iter().fold(error, Error::or_else))
    }

    pub fn condition(&self, name: &str) -> Result<ConditionId> {
        match self.symbol(name) {
            Some(Symbol::Fact(Fact::Condition(condition), _)) => Ok(*condition),
            _ => Err(Error::unknown("condition", name, self.conditions.iter().map(|condition| condition.name))
                .or_else(format!("define it under `[condition.{}]`", name.replace(' ', "-")))),
        }
    }

    pub fn counter(&self, name: &str) -> Result<CounterId> {
        match self.symbol(name) {
            Some(Symbol::Fact(Fact::Counter(counter), _)) => Ok(*counter),
            _ => Err(Error::unknown("counter", name, self.counters.iter().map(|counter| counter.name))
                .or_else(format!("define it under `[counter.{}]`", name.replace(' ', "-")))),
        }
    }

    pub fn table(&self, name: &str) -> Result<TableId> {
        let word = Word::new(name);
        let exact = self.tables.iter().position(|table| table.0 == word);
        let found =
            exact.or_else(|| self.tables.iter().position(|table| table.0.means(word))).map(|i| TableId(i as u16));
        found.ok_or_else(|| Error::unknown("table", name, self.tables.iter().map(|table| table.0)))
    }

    pub fn rows(&self, table: TableId) -> &Table {
        &self.tables[usize::from(table.0)].1
    }

    /// A name that is not known may be a monster's ability, or a class or the like that has lost its quotes.
    fn misplaced(&self, name: &str) -> Option<String> {
        if let Some((special, _)) = self.specials.iter().find(|special| special.0.means(Word::new(name))) {
            return Some(format!("a monster's ability is written `special.{special}`"));
        }
        self.cells.iter().find_map(|cell| {
            let table = Some(self.rows(cell.table?)).filter(|table| table.columns[0].text() == cell.name)?;
            Some(format!("put a {0} in single quotes, as in `{0} == '{1}'`", cell.name, table.meant(name)?))
        })
    }

    /// What to do in place of changing a name that is not a cell.
    fn instead_of(&self, name: &str) -> Option<String> {
        let (first, _) = name.split_once('.').unwrap_or((name, ""));
        match self.symbol(first)? {
            Symbol::Cell(cell) => {
                self.cells[usize::from(cell.0)].table.map(|_| format!("change a row under `[{first}.NAME]`"))
            }
            Symbol::Fact(..) => {
                let group = self.cells.iter().filter(|cell| cell.name.starts_with(&format!("{first}.")));
                let cells: String = group.map(|cell| format!(", `{}`", cell.name)).collect();
                Some(format!("change it with `on` and `do`, or see `houserule list cells`{cells}"))
            }
        }
    }

    fn all_names(&self) -> impl Iterator<Item = &str> {
        let cells = self.cells.iter().map(|cell| cell.name.as_str());
        let words = self.conditions.iter().map(|c| c.name).chain(self.counters.iter().map(|c| c.name));
        cells.chain(words.map(|word| word.text() as &str)).chain(Fact::NAMED.iter().map(|fact| fact.1 as &str))
    }
}

/// The names that one formula can use.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    pub symbols: &'a Symbols,
    parameters: &'a [(String, Term)],
    /// The cell being set, whose own name means its value so far.
    setting: Option<CellId>,
    /// A bundled formula may name a row that a later game or rule has taken away.
    bundled: bool,
}

impl<'a> Scope<'a> {
    pub fn new(symbols: &'a Symbols, parameters: &'a [(String, Term)]) -> Self {
        Self { symbols, parameters, setting: None, bundled: false }
    }

    pub fn setting(self, cell: CellId) -> Self {
        Self { setting: Some(cell), ..self }
    }

    pub fn typed(&self, node: &Node, wanted: Type) -> Result<(Formula, Type)> {
        let read = || {
            let text = node.text()?;
            let Typed(expr, kind) = match (wanted, node.flag()) {
                (Type::Flag, Ok(flag)) => Typed(Expr::Constant(flag.into()), Type::Flag),
                _ => Parser::run(&text, &Self { bundled: node.place.source.folder.is_none(), ..*self }, |parser| {
                    parser.operand(0, wanted)
                })?,
            };
            Ok((Formula { expr, place: node.place.clone() }, kind))
        };
        read().map_err(|error: Error| match (wanted, error.fault()) {
            (Type::Text, Fault::Unknown) => {
                error.or_else("put a name in single quotes, as in \"'name'\"").at(&node.place)
            }
            _ => error.at(&node.place),
        })
    }

    pub fn formula(&self, node: &Node, wanted: Type) -> Result<Formula> {
        self.typed(node, wanted).map(|typed| typed.0)
    }

    /// A formula that may be left out.
    pub fn formula_or(&self, node: Option<&Node>, wanted: Type, default: Term, near: &Node) -> Result<Formula> {
        let default = || Ok(Formula { expr: Expr::Constant(default), place: near.place.clone() });
        node.map_or_else(default, |node| self.formula(node, wanted))
    }

    /// The values that an expression can have, where a table lists them.
    fn listed(&self, expr: &Expr) -> Option<(&Table, usize)> {
        match expr {
            Expr::Of(_, inner) => self.listed(inner),
            Expr::Cell(cell) => Some((self.symbols.rows(self.symbols.cells[usize::from(cell.0)].table?), 0)),
            Expr::Lookup(table, _, Column::Fixed(column)) => Some((self.symbols.rows(*table), *column)),
            _ => None,
        }
    }
}

impl Names for Scope<'_> {
    fn name(&self, name: &str) -> Result<Typed> {
        let (symbols, folded) = (self.symbols, fold(name));
        if let Some((_, value)) = self.parameters.iter().find(|(own, _)| fold(own) == folded) {
            return Ok(Typed(Expr::Constant(value.clone()), Type::Any));
        }
        match symbols.symbol(name) {
            Some(&Symbol::Cell(id)) => {
                let expr = if self.setting == Some(id) { Expr::Before } else { Expr::Cell(id) };
                return Ok(Typed(expr, symbols.cells[usize::from(id.0)].kind));
            }
            Some(&Symbol::Fact(fact, kind)) => return Ok(Typed(Expr::Fact(fact), kind)),
            None => {}
        }
        if let Some((first, rest)) = name.split_once('.') {
            if let Some(&(_, whose)) = Whose::NAMED.iter().find(|whose| first.eq_ignore_ascii_case(whose.0)) {
                if rest.matches('.').count() < 4 {
                    let Typed(expr, kind) = Self { setting: None, ..*self }.name(rest)?;
                    return Ok(Typed(Expr::Of(whose, Box::new(expr)), kind));
                }
            } else if first.eq_ignore_ascii_case("special") {
                let special = symbols.specials.iter().map(|special| special.0).find(|word| word.means(Word::new(rest)));
                let unknown =
                    || Error::unknown("special ability", rest, symbols.specials.iter().map(|special| special.0));
                return Ok(Typed(Expr::Special(special.ok_or_else(unknown)?), Type::Any));
            } else if let Ok(cell) = symbols.cell(first)
                && let Some(table) = symbols.cells[usize::from(cell.0)].table
            {
                let column = Column::Fixed(symbols.rows(table).need_column(rest)?);
                return Ok(Typed(Expr::Lookup(table, vec![Expr::Cell(cell)], column), Type::Any));
            }
        }
        let parameters = self.parameters.iter().map(|parameter| parameter.0.as_str());
        let error = Error::unknown("name", name, symbols.all_names().chain(parameters));
        Err(symbols.misplaced(name).into_iter().fold(error, Error::help))
    }

    fn knows(&self, name: &str) -> bool {
        self.name(name).is_ok()
    }

    fn lookup(&self, name: &str, keys: Vec<Expr>, column: Option<Expr>) -> Result<Typed> {
        let id = self.symbols.table(name)?;
        let table = self.symbols.rows(id);
        let grouped = table.is_named() && table.rows.windows(2).any(|pair| pair[0][0] == pair[1][0]);
        if keys.len() != 1 + usize::from(grouped) {
            let wanted = table.columns[..1 + usize::from(grouped)].iter().map(|column| column.text());
            return Err(Error::new(format!("`{name}` is looked up by {}", wanted.collect::<Vec<_>>().join(" and "))));
        }
        let column = match column {
            Some(Expr::Constant(Term::Word(column))) => Column::Fixed(table.need_column(column.text())?),
            Some(column) => Column::Named(Box::new(column)),
            None if table.columns.len() == keys.len() + 1 => Column::Fixed(keys.len()),
            None => {
                let help = format!("write `{name}[...].{}`", table.columns[table.columns.len() - 1]);
                return Err(Error::new(format!("`{name}` has several columns")).help(help));
            }
        };
        Ok(Typed(Expr::Lookup(id, keys, column), Type::Any))
    }

    fn check_word(&self, expr: &Expr, word: Word) -> Result<()> {
        let Some((table, column)) = self.listed(expr).filter(|_| !self.bundled) else { return Ok(()) };
        let words = || table.rows.iter().flat_map(|row| row[column].words());
        if words().any(|known| known.means(word)) {
            return Ok(());
        }
        let mut known: Vec<&str> = words().map(|word| word.text()).collect();
        known.sort_unstable();
        known.dedup();
        let error = Error::unknown(table.columns[column].text(), word.text(), known);
        let meant = table.meant(word.text()).filter(|_| column == 0);
        Err(meant.map(|row| format!("its name here is `{row}`")).into_iter().fold(error, Error::help))
    }

    fn is_list(&self, expr: &Expr) -> bool {
        let in_table = || {
            self.listed(expr).is_some_and(|(table, column)| table.rows.iter().any(|row| row[column].words().len() > 1))
        };
        matches!(expr, Expr::Constant(Term::Words(_))) || (!self.bundled && in_table())
    }

    fn check_argument(&self, function: Function, word: Word) -> Result<()> {
        let known: Vec<Word> = match function {
            Function::Score => ABILITIES.map(Word::new).into(),
            Function::Slots => {
                let tables = ["weapons", "shields", "styles"].map(|name| self.symbols.table(name));
                tables.into_iter().flatten().flat_map(|table| self.symbols.rows(table).names()).collect()
            }
            _ => return Ok(()),
        };
        if known.iter().any(|&known| known == word || (function == Function::Slots && known.means(word))) {
            Ok(())
        } else {
            Err(Error::unknown("name", word.text(), known))
        }
    }
}
