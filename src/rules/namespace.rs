//! What each name in a formula means.

use super::declared::{ABILITIES, Author, Formula, Item};
use super::rule::Part;
use super::symbols::{Symbol, Symbols};
use super::table::Table;
use crate::formula::{Binary, CellId, Column, Expr, Function, Names, Parser, TableId, Term, Type, Typed, Whose, Word};
use crate::input::{Error, Fault, Node, Place, Result, fold};

/// The names that one formula can use.
#[derive(Clone, Copy)]
pub(super) struct Namespace<'a> {
    pub symbols: &'a Symbols,
    parameters: &'a [(String, Term)],
    /// The cell being set, whose own name means its value so far.
    setting: Option<CellId>,
    /// The item being defined, whose number is `number`.
    item: Option<&'a Item>,
    author: Author,
}

impl<'a> Namespace<'a> {
    pub fn new(symbols: &'a Symbols, parameters: &'a [(String, Term)]) -> Self {
        Self { symbols, parameters, setting: None, item: None, author: Author::User }
    }

    /// The names for a formula that is written at `place`.
    pub fn at(self, place: &Place) -> Self {
        Self { author: Author::of(place), ..self }
    }

    pub fn inside(self, item: Option<&'a Item>) -> Self {
        Self { item, ..self }
    }

    /// The test that a part's `when` and `for` come to.
    pub fn narrowing(&self, part: &Part) -> Result<Expr> {
        let mut all = Expr::always();
        for side in &part.sides {
            let party = Expr::Cell(self.symbols.cell("party", Author::Bundled)?);
            let sides = [("party", Some(true)), ("foes", Some(false)), ("both", None), ("everyone", None)];
            all = match side.choice("side", &sides)? {
                Some(true) => all.and(party),
                Some(false) => all.and(party.negated()),
                None => all,
            };
        }
        part.whens.iter().try_fold(all, |all, test| Ok(all.and(self.formula(test, Type::Flag)?.expr)))
    }

    /// Whether a name can start a count, as `level` does and a creature's name does not.
    pub fn knows_number(&self, name: &str) -> bool {
        self.name(name).is_ok_and(|typed| typed.1.fits(Type::Number))
    }

    /// A look-up, which gives the old value to those whom a rule that changed it does not cover.
    fn look_up(&self, table: TableId, keys: Vec<Expr>, column: Column) -> Expr {
        let changes = self.symbols.narrowed_changes.iter().rev();
        let changes = changes.filter(|change| change.table == table && column == Column::Fixed(change.column));
        let (key, whole) = (keys[0].clone(), Expr::Lookup(table, keys, column.clone()));
        let is_row = |row: &Word| Expr::binary(Binary::Equal, key.clone(), Expr::Constant(row.into()));
        let mut later: Vec<(&Word, Expr)> = Vec::new();
        changes.fold(whole, |changed, change| {
            // An earlier change matters only to those whom no later one covers.
            later.push((&change.row, change.applies.clone().negated()));
            let uncovered = later.iter().filter(|other| *other.0 == change.row).map(|other| other.1.clone());
            let test = uncovered.fold(is_row(&change.row), Expr::and);
            Expr::If(Box::new([test, Expr::Constant(change.otherwise.clone()), changed]))
        })
    }

    pub fn setting(self, cell: CellId) -> Self {
        Self { setting: Some(cell), ..self }
    }

    pub fn typed(&self, node: &Node, wanted: Type) -> Result<(Formula, Type)> {
        let read = || {
            let text = node.text()?;
            let Typed(expr, kind) = match (wanted, node.flag()) {
                (Type::Flag, Ok(flag)) => Typed(Expr::Constant(flag.into()), Type::Flag),
                _ => Parser::run(&text, &self.at(&node.place), |parser| parser.operand(0, wanted))?,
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

impl Names for Namespace<'_> {
    fn name(&self, name: &str) -> Result<Typed> {
        let (symbols, folded) = (self.symbols, fold(name));
        if let Some((_, value)) = self.parameters.iter().find(|(own, _)| fold(own) == folded) {
            return Ok(Typed(Expr::Constant(value.clone()), Type::Any));
        }
        if let Some(item) = self.item.filter(|_| folded == "number") {
            return Ok(Typed(Expr::Special(item.key.clone()), Type::Any));
        }
        match symbols.symbol(name, self.author) {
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
                let wanted = Word::new(rest);
                let special = symbols.specials.iter().map(|special| &special.0).find(|word| word.means(&wanted));
                let unknown =
                    || Error::unknown("special ability", rest, symbols.specials.iter().map(|special| &special.0));
                let special = special.ok_or_else(unknown)?;
                let is_ignored = self.author == Author::Bundled && symbols.replaced_specials.contains(special);
                let expr = if is_ignored { Expr::Constant(Term::ZERO) } else { Expr::Special(special.clone()) };
                return Ok(Typed(expr, Type::Any));
            } else if first.eq_ignore_ascii_case("has") {
                return Ok(Typed(Expr::Special(symbols.item(rest)?.key.clone()), Type::Any));
            } else if let Some(&Symbol::Cell(cell)) = symbols.symbol(first, self.author)
                && let Some(table) = symbols.cells[usize::from(cell.0)].table
            {
                let column = Column::Fixed(symbols.rows(table).need_column(rest)?);
                return Ok(Typed(self.look_up(table, vec![Expr::Cell(cell)], column), Type::Any));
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
        let id = self.symbols.table(name, self.author)?;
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
        Ok(Typed(self.look_up(id, keys, column), Type::Any))
    }

    fn check_word(&self, expr: &Expr, word: &Word) -> Result<()> {
        // A bundled formula may name a row that a later game or rule has taken away.
        let Some((table, column)) = self.listed(expr).filter(|_| self.author == Author::User) else { return Ok(()) };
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
        match expr {
            Expr::Constant(Term::Words(_)) => true,
            Expr::Of(_, inner) => self.is_list(inner),
            Expr::Cell(cell) if self.symbols.cells[usize::from(cell.0)].list => true,
            _ => self.author == Author::User && in_table(),
        }
    }

    fn check_argument(&self, function: Function, word: &Word) -> Result<()> {
        let known: Vec<Word> = match function {
            Function::Score => ABILITIES.map(Word::new).into(),
            Function::Slots => {
                let tables = ["weapons", "shields", "styles"].map(|name| self.symbols.table(name, Author::Bundled));
                tables.into_iter().flatten().flat_map(|table| self.symbols.rows(table).names()).cloned().collect()
            }
            _ => return Ok(()),
        };
        if known.iter().any(|known| known == word || (function == Function::Slots && known.means(word))) {
            Ok(())
        } else {
            Err(Error::unknown("name", word.text(), known))
        }
    }
}
