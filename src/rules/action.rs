//! Spells and special actions, and the tactics that choose among them.

use super::declared::{Author, Formula, RuleId};
use super::keys;
use super::namespace::Namespace;
use super::script::{Script, Slot, Verb, Who};
use super::symbols::DeclaredAction;
use super::trigger::Limit;
use crate::formula::{Conditions, Term, Type, Whose, Word};
use crate::input::{Error, Fields, Node, Result, digest, same_name};
use std::sync::Arc;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct ActionId(pub u16);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    Itself,
    /// Standing foes.
    Foes,
    /// Its own side, the fallen included, from the worst hurt up.
    Allies,
    /// Foes who are alive but out of the fight, as sleepers are.
    Helpless,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum AttackKind {
    Melee,
    Missile,
}

#[derive(Debug)]
pub struct Action {
    pub name: Word,
    pub says: String,
    pub rule: Option<RuleId>,
    /// Who has it, and when they would use it.
    pub when: Formula,
    pub aim: Aim,
    /// Whether a creature is worth aiming at.
    pub affects: Formula,
    /// How many it reaches, and how much of that number each one `takes`.
    pub targets: Formula,
    pub takes: Formula,
    /// It reaches this many, however much of `targets` they take.
    pub at_least: Formula,
    /// Those for whom this is lowest are taken first.
    pub order: Option<Formula>,
    pub range: Formula,
    pub time: Formula,
    /// Rolled once for all its targets.
    pub amount: Formula,
    /// Its own attack roll and the damage of that, if it has one.
    pub attack: Option<(AttackKind, Formula)>,
    /// Present if it is a way of attacking with the creature's own weapon, such as a called shot.
    pub manoeuvre: Option<AttackKind>,
    /// What each use takes from counters and hit points.
    pub costs: Vec<(Slot, Formula)>,
    pub script: Script,
    /// The conditions that its effects can end.
    pub removes: Conditions,
    /// Its effects fall on all the user's allies, or on all the foes, and not only on its target.
    pub spreads: bool,
    heals: bool,
    pub limit: Option<Limit>,
    pub element: Option<Word>,
    /// Names for what it does, which rules test to make creatures immune.
    pub effect: Term,
    /// It uses something that must be drawn first.
    pub item: bool,
    /// It lasts, so it is used before a fight begins.
    pub ahead: bool,
    /// Used without a tactic that names it.
    pub default: bool,
    pub spell: Option<Spell>,
    /// The spell that it is `like`, if it is a power or an item that takes no slot.
    pub like_spell: Option<Spell>,
    pub salt: u32,
}

#[derive(Debug)]
pub struct Spell {
    pub list: Word,
    pub level: u8,
    pub school: Option<Word>,
    /// A player's guess at its use, in points of damage.
    pub worth: Formula,
}

impl Spell {
    pub const LEVELS: u8 = 9;

    fn read(fields: &Fields, node: &Node, names: &Namespace) -> Result<Self> {
        let (list, level) = (fields.need("list")?, fields.need("level")?.whole(0, Self::LEVELS.into())? as u8);
        let lists = names.symbols.rows(names.symbols.table("spell_lists", Author::Bundled)?);
        Ok(Self {
            list: lists.find("spell list", &list.text()?).map_err(|error| error.at(&list.place))?,
            level,
            school: fields.read("school", read_word)?,
            worth: names.formula_or(fields.get("worth"), Type::Number, (8 * i32::from(level)).into(), node)?,
        })
    }
}

fn read_word(node: &Node) -> Result<Word> {
    Ok(Word::new(&node.text()?))
}

fn read_costs(costs: &Node, names: &Namespace) -> Result<Vec<(Slot, Formula)>> {
    let entries = costs.entries().map_err(|error| error.help("say what it is paid from, as in `cost.hp = 2`"))?;
    let cost = |(name, node): &(String, Node)| {
        let counter = || names.symbols.counter(name, Author::of(&node.place)).map_err(|error| error.at(&node.place));
        let slot = if same_name(name, "hp") { Slot::Hp } else { Slot::Counter(counter()?) };
        Ok((slot, names.formula(node, Type::Number)?))
    };
    entries.iter().map(cost).collect()
}

impl Action {
    pub(super) fn read(declared: &DeclaredAction, rule: Option<RuleId>, names: &Namespace) -> Result<Self> {
        let DeclaredAction { name, node, is_spell, .. } = declared;
        let fields = declared.fields()?;
        let number = |key, default: i32| names.formula_or(fields.get(key), Type::Number, default.into(), node);
        let test = |key| names.formula_or(fields.get(key), Type::Flag, true.into(), node);
        let flag = |key, default| fields.read(key, Node::flag).map(|flag| flag.unwrap_or(default));
        let aims = [("self", Aim::Itself), ("foes", Aim::Foes), ("allies", Aim::Allies), ("helpless", Aim::Helpless)];
        let kinds = [("melee", AttackKind::Melee), ("missile", AttackKind::Missile)];
        let kind = fields.read("attack", |attack| attack.choice("attack", &kinds))?;
        let (attack, manoeuvre) = match (kind, fields.get("damage")) {
            (Some(kind), None) if !is_spell => (None, Some(kind)),
            (Some(kind), _) => (Some((kind, names.formula(fields.need("damage")?, Type::Number)?)), None),
            (None, Some(damage)) => {
                let help =
                    "add `attack = \"missile\"`; or, for damage that needs no roll to hit, write `do = \"damage 1d6\"`";
                return Err(damage.error("`damage` goes with an `attack`").help(help));
            }
            (None, None) => fields.need("do").map(|_| (None, None))?,
        };
        let unused = ["aim", "targets", "takes", "at_least", "order", "range", "time", "amount"];
        if let Some(key) = unused.into_iter().find(|key| manoeuvre.is_some() && fields.get(key).is_some()) {
            let message = format!("an attack with the creature's own weapon has no `{key}`");
            return Err(fields
                .need(key)?
                .error(message)
                .help("change a cell with `set` or `add`, or give it `damage`"));
        }
        let script = fields.read("do", |effects| Script::read(effects, None, Who::Other(Whose::Target), names))?;
        let script = script.unwrap_or_default();
        let spell =
            (*is_spell || fields.get("list").is_some()).then(|| Spell::read(&fields, node, names)).transpose()?;
        let (spell, like_spell) = if *is_spell { (spell, None) } else { (None, spell) };
        let effect = fields.read("effect", |effect| effect.items().iter().map(read_word).collect())?;
        Ok(Self {
            name: name.clone(),
            says: fields.read("says", Node::text)?.unwrap_or_default(),
            rule,
            when: test("when")?,
            aim: fields.read("aim", |aim| aim.choice("aim", &aims))?.unwrap_or(Aim::Foes),
            affects: test("affects")?,
            targets: number("targets", 1)?,
            takes: number("takes", 1)?,
            at_least: number("at_least", 0)?,
            order: fields.read("order", |order| names.formula(order, Type::Number))?,
            range: number("range", if kind == Some(AttackKind::Melee) { 0 } else { 120 })?,
            time: number("time", 0)?,
            amount: number("amount", 0)?,
            attack,
            manoeuvre,
            costs: fields.read("cost", |costs| read_costs(costs, names))?.unwrap_or_default(),
            removes: script.removes(),
            spreads: script.any(|step| matches!(step.who, Who::Allies | Who::Foes)),
            heals: script.any(|step| matches!(step.verb, Verb::Heal(_))),
            script,
            limit: fields.read("limit", |limit| Limit::read(limit, names))?,
            element: fields.read("element", read_word)?,
            effect: effect.map_or(Term::Blank, |words| Term::Words(Arc::new(words))),
            item: flag("item", false)?,
            ahead: flag("ahead", false)?,
            default: flag("default", true)?,
            spell,
            like_spell,
            salt: digest(name.text()) as u32,
        })
    }

    /// The formulas that are worked out for its user alone.
    pub(super) fn own_formulas(&self) -> impl Iterator<Item = &Formula> {
        [&self.when, &self.targets, &self.at_least, &self.range, &self.time, &self.amount]
            .into_iter()
            .chain(self.costs.iter().map(|cost| &cost.1))
            .chain(self.limit.iter().map(|limit| &limit.uses))
            .chain(self.spell.iter().map(|spell| &spell.worth))
    }

    /// The formulas that are worked out for each target, apart from those of its effects.
    pub(super) fn aiming_formulas(&self) -> impl Iterator<Item = &Formula> {
        [&self.affects, &self.takes].into_iter().chain(&self.order).chain(self.attack.iter().map(|attack| &attack.1))
    }

    pub(super) fn formulas(&self) -> impl Iterator<Item = &Formula> {
        self.own_formulas().chain(self.aiming_formulas()).chain(self.script.all_formulas())
    }

    /// The tactic that covers it.
    pub fn deed(&self) -> TacticAction {
        match self.spell {
            _ if self.aim != Aim::Foes && self.heals => TacticAction::Heal,
            Some(_) => TacticAction::Cast,
            None => TacticAction::Special,
        }
    }
}

/// What a tactic tells a creature to try.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TacticAction {
    Best,
    Melee,
    Shoot,
    Cast,
    Heal,
    Special,
    Withdraw,
    Flee,
    Wait,
    Use(ActionId),
}

impl TacticAction {
    pub const NAMED: [(&str, Self, &str); 9] = [
        (
            "best",
            Self::Best,
            "Whichever of its attacks, spells and actions would do most now, within its party's plan.",
        ),
        ("melee", Self::Melee, "Close with a foe and strike."),
        ("shoot", Self::Shoot, "Use its missile weapon, if it has ammunition and a foe is in range."),
        ("cast", Self::Cast, "Cast its best spell that has a target, other than healing."),
        ("heal", Self::Heal, "Use a spell or potion that heals."),
        ("special", Self::Special, "Use any other action that it has, such as a breath or binding wounds."),
        ("withdraw", Self::Withdraw, "Back out of melee, to behind the line."),
        ("flee", Self::Flee, "Run from the field."),
        ("wait", Self::Wait, "Do nothing."),
    ];
}

#[derive(Debug, Clone)]
pub struct Tactic {
    pub says: String,
    pub rule: Option<RuleId>,
    pub when: Formula,
    pub deed: TacticAction,
}

impl Tactic {
    /// A table of `when` and `do`, or just what to do.
    pub(super) fn read(node: &Node, rule: Option<RuleId>, names: &Namespace) -> Result<Self> {
        let fields = node.is_table().then(|| node.fields("tactic", keys::TACTIC)).transpose()?;
        let get = |key| fields.as_ref().and_then(|fields| fields.get(key));
        let deed = fields.as_ref().map_or(Ok(node), |fields| fields.need("do"))?;
        let name = deed.text()?;
        let actions = names
            .symbols
            .actions
            .iter()
            .enumerate()
            .map(|(i, action)| (action.name.text(), TacticAction::Use(ActionId(i as u16))));
        let mut known: Vec<_> = TacticAction::NAMED.iter().map(|deed| (deed.0, deed.1)).collect();
        known.extend(actions);
        let bare = name.strip_prefix("cast ").or(name.strip_prefix("use ")).unwrap_or(&name);
        let found = known.iter().find(|known| same_name(known.0, bare));
        Ok(Self {
            says: get("says").map(Node::text).transpose()?.unwrap_or_default(),
            rule,
            when: names.formula_or(get("when"), Type::Flag, Term::from(true), node)?,
            deed: found
                .ok_or_else(|| Error::unknown("thing to do", bare, known.iter().map(|k| &k.0)).at(&deed.place))?
                .1,
        })
    }
}
