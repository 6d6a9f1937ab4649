//! Effects: what a trigger, a spell or a special attack does.

use super::ruleset::Formula;
use super::scope::Scope;
use super::{Event, marks};
use crate::formula::{Binary, ConditionId, CounterId, Expr, Names, Parser, Token, Type, Unary, Whose, Word};
use crate::input::{Error, Node, Place, Result, fold, limits};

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
    pub const NAMED: [(&str, Self); 7] = [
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
    /// `event` is what sets it off; an action has none. `who` is the subject where none is written.
    pub(super) fn read(node: &Node, event: Option<Event>, who: Who, scope: &Scope) -> Result<Self> {
        let unsaid = matches!(event, Some(Event::Hit | Event::Critical));
        let mut reader = Reader { scope, event, formulas: Vec::new(), place: node.place.clone(), borrowed: 0, unsaid };
        let steps = reader.items(node, who)?;
        Ok(Self { steps, formulas: reader.formulas })
    }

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

struct Reader<'a> {
    scope: &'a Scope<'a>,
    event: Option<Event>,
    formulas: Vec<Formula>,
    place: Place,
    /// Tables and spells read so far. They can name one another, so there must be an end.
    borrowed: u32,
    /// No subject is written, and the event is one after which people take the target for granted.
    unsaid: bool,
}

impl Reader<'_> {
    /// The words that can follow a name, and so end it.
    const ENDINGS: &'static [&'static str] = &["for", "to", "by", "at", "then", "else", "and"];

    fn items(&mut self, node: &Node, who: Who) -> Result<Vec<Step>> {
        let mut steps = Vec::new();
        for item in node.items() {
            steps.extend(self.text(&item.text()?, &item.place, who)?);
        }
        Ok(steps)
    }

    fn text(&mut self, text: &str, place: &Place, who: Who) -> Result<Vec<Step>> {
        let outer = std::mem::replace(&mut self.place, place.clone());
        let steps = Parser::run(text, self.scope, |parser| self.list(parser, who)).map_err(|error| error.at(place));
        self.place = outer;
        steps
    }

    fn list(&mut self, parser: &mut Parser, who: Who) -> Result<Vec<Step>> {
        let mut steps = self.block(parser, who)?;
        while parser.eat(";")? && parser.token() != Token::End {
            steps.extend(self.block(parser, who)?);
        }
        Ok(steps)
    }

    /// One effect, or several in brackets, with an optional subject.
    fn block(&mut self, parser: &mut Parser, mut who: Who) -> Result<Vec<Step>> {
        let unsaid = self.unsaid;
        if let (Token::Name(name), Some(Token::Sign(":"))) = (parser.token(), parser.peek()) {
            let named = Who::NAMED.iter().find(|who| name.eq_ignore_ascii_case(who.0));
            who = named.ok_or_else(|| Error::unknown("subject", name, Who::NAMED.map(|who| who.0)))?.1;
            parser.advance()?;
            parser.advance()?;
            self.unsaid = false;
        }
        let steps = parser.nested(|parser| {
            if !parser.eat("(")? {
                return self.effect(parser, who);
            }
            let steps = self.list(parser, who)?;
            parser.expect(")").map(|()| steps)
        });
        self.unsaid = unsaid;
        steps
    }

    fn after(&mut self, word: &str, parser: &mut Parser, who: Who) -> Result<Vec<Step>> {
        if parser.eat(word)? { self.block(parser, who) } else { Ok(Vec::new()) }
    }

    fn keep(&mut self, expr: Expr) -> usize {
        self.formulas.push(Formula { expr, place: self.place.clone() });
        self.formulas.len() - 1
    }

    fn number(&mut self, parser: &mut Parser) -> Result<usize> {
        parser.formula(Type::Number).map(|expr| self.keep(expr))
    }

    fn effect(&mut self, parser: &mut Parser, who: Who) -> Result<Vec<Step>> {
        let symbols = self.scope.symbols;
        let word = parser.word("an effect")?;
        let verb = match &*fold(word) {
            "damage" | "lose" | "apply" | "save" | "fall" | "die" if self.unsaid => {
                return Err(Error::new(format!("`{word}` could be meant for the attacker or the target"))
                    .help(format!("write `target: {word} ...` or `self: {word} ...`")));
            }
            "attack" => Verb::Attack { ally: parser.eat("ally")? },
            "damage" => Verb::Damage(self.number(parser)?),
            "lose" => Verb::Lose(self.number(parser)?),
            "heal" => Verb::Heal(self.number(parser)?),
            "apply" => {
                let condition = self.condition(parser)?;
                let turns = parser.eat("for")?.then(|| self.number(parser)).transpose()?;
                _ = turns.is_some() && (parser.eat("rounds")? || parser.eat("round")?);
                Verb::Apply(condition, turns)
            }
            "remove" => Verb::Remove(self.condition(parser)?),
            "set" => {
                let name = parser.phrase("a counter", Self::ENDINGS)?;
                let slot = match &*fold(name) {
                    "hp" => Slot::Hp,
                    "maxhp" => Slot::MaxHp,
                    "amount" if matches!(self.event, None | Some(Event::Struck | Event::Healing)) => Slot::Amount,
                    "amount" => {
                        let help = "it works on `struck` and `healing`, which come before the amount lands";
                        return Err(Error::new("there is nothing here for `set amount` to change").help(help));
                    }
                    _ => Slot::Counter(symbols.counter(name)?),
                };
                parser.expect("to")?;
                Verb::Set(slot, self.number(parser)?)
            }
            change @ ("gain" | "spend") => {
                let counter = symbols.counter(parser.phrase("a counter", Self::ENDINGS)?)?;
                let by = if parser.eat("by")? { parser.formula(Type::Number)? } else { Expr::Constant(1.into()) };
                Verb::Gain(
                    counter,
                    self.keep(if change == "gain" { by } else { Expr::Unary(Unary::Negate, Box::new(by)) }),
                )
            }
            "if" => {
                let test = parser.formula(Type::Flag).map(|test| self.keep(test))?;
                parser.expect("then")?;
                Verb::If(test, self.block(parser, who)?, self.after("else", parser, who)?)
            }
            "save" => self.save(parser, who)?,
            "roll" => self.table(parser, who)?,
            "cast" => return self.cast(parser, who),
            "cancel" if self.event.is_some_and(Event::can_cancel) => Verb::Cancel,
            "cancel" => {
                let events = Event::NAMED.iter().filter(|event| event.1.can_cancel()).map(|event| event.0);
                let help = format!("it works on {}", events.collect::<Vec<_>>().join(", "));
                return Err(Error::new("there is nothing here for `cancel` to stop").help(help));
            }
            "reroll" if self.event == Some(Event::SaveFailed) => Verb::Reroll,
            "reroll" => return Err(Error::new("`reroll` works only on `save-failed`")),
            "spoil" => Verb::Spoil,
            "face" => Verb::Face,
            "advance" => Verb::Advance(self.number(parser)?),
            "fall" => Verb::Fall,
            "die" => Verb::Die,
            "flee" => Verb::Flee,
            "nothing" => return Ok(Vec::new()),
            named if Who::NAMED.iter().any(|who| who.0 == named) => {
                return Err(Error::new(format!("`{word}` needs a colon")).help(format!("as in `{word}: damage 1d6`")));
            }
            _ => return Err(Error::unknown("effect", word, EFFECTS.iter().map(|effect| effect.0))),
        };
        Ok(vec![Step { who, verb }])
    }

    fn condition(&self, parser: &mut Parser) -> Result<ConditionId> {
        let name = parser.phrase("a condition", Self::ENDINGS)?;
        match self.scope.symbols.condition(name)? {
            condition
                if usize::from(condition.0) >= marks::NAMED.len()
                    || [marks::SURPRISED, marks::STABLE].contains(&condition) =>
            {
                Ok(condition)
            }
            _ => Err(Error::new(format!("the fight keeps `{name}` up to date, so an effect cannot change it"))),
        }
    }

    fn save(&mut self, parser: &mut Parser, who: Who) -> Result<Verb> {
        _ = parser.eat("against")? || parser.eat("vs")? || parser.eat("vs.")?;
        let against = parser.word("the kind of save")?;
        let own = |name: &str| match (who, self.scope.name(&format!("save.{name}"))?.0) {
            (Who::Owner, cell) => Ok(cell),
            (Who::Other(whose), cell) => Ok(Expr::Of(whose, Box::new(cell))),
            _ => Err(Error::new("only `self`, `target`, `attacker` and `foe` can be asked to save")
                .help("an action with `targets` asks each of several")),
        };
        let (mut roll, need) = (Expr::binary(Binary::Add, own("roll")?, own("bonus")?), own(against)?);
        if parser.eat("at")? {
            roll = Expr::binary(Binary::Add, roll, parser.formula(Type::Number)?);
        }
        let (roll, need) = (self.keep(roll), self.keep(need));
        if !parser.sees("then") && !parser.sees("else") {
            return Err(parser.unexpected("`then` or `else`"));
        }
        let made = self.after("then", parser, who)?;
        Ok(Verb::Save { against: Word::new(against), roll, need, made, failed: self.after("else", parser, who)? })
    }

    fn borrow(&mut self, name: &str) -> Result<()> {
        self.borrowed += 1;
        if self.borrowed <= limits::BORROWED {
            return Ok(());
        }
        Err(Error::new(format!(
            "`{name}` leads back to itself, or to more than {} tables and spells",
            limits::BORROWED
        )))
    }

    fn table(&mut self, parser: &mut Parser, who: Who) -> Result<Verb> {
        let roll = self.number(parser)?;
        parser.expect("on")?;
        let (symbols, name) = (self.scope.symbols, parser.phrase("a table", Self::ENDINGS)?);
        let table = symbols.rows(symbols.table(name)?);
        self.borrow(name)?;
        if table.is_named() {
            return Err(Error::new(format!("the first column of `{name}` must hold the numbers rolled")));
        }
        let (says, effects) = (table.column(Word::new("says")), table.need_column("do")?);
        let mut rows = Vec::new();
        for row in &table.rows {
            let steps =
                row[effects].words().first().map(|text| self.text(text.text(), &table.place.find(text.text()), who));
            rows.push((
                says.and_then(|says| row[says].words().first().copied()),
                steps.transpose()?.unwrap_or_default(),
            ));
        }
        Ok(Verb::Table { roll, starts: table.starts(0..rows.len()).to_vec(), rows })
    }

    fn cast(&mut self, parser: &mut Parser, who: Who) -> Result<Vec<Step>> {
        let (actions, name) = (&self.scope.symbols.actions, parser.phrase("a spell", Self::ENDINGS)?);
        let found = actions.iter().find(|action| action.0.means(Word::new(name)));
        let (_, effects) = found.ok_or_else(|| Error::unknown("spell", name, actions.iter().map(|action| action.0)))?;
        self.borrow(name)?;
        self.items(effects.as_ref().ok_or_else(|| Error::new(format!("`{name}` has no effects to borrow")))?, who)
    }
}
