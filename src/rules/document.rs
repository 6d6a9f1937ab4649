//! One rule file, as it is written. Its formulas are read later, once it is known what they can name.

use super::Table;
use crate::input::{Error, Fields, Node, Place, Result, Source, digest, same_name};
use std::sync::Arc;

/// The newest format of rule files, scenarios and bestiaries that this release reads.
const FORMAT: i64 = 1;

/// The keys that each kind of table may hold.
pub mod keys {
    pub const FILE: &[&str] = &["format", "title", "about", "extends", "include", "game", "without", "rule"];
    pub const RULE: &[&str] = &["says", "reading", "kind", "default", "needs", "replaces", "parameter", "part"];
    pub const PART: &[&str] = &["for", "when", "set", "add", "on", "limit", "do"];
    pub const DEFINITIONS: &[&str] = &["cell", "table", "condition", "counter", "action", "spell", "tactic", "special"];
    /// Each key that adds a row, and the table that it adds to.
    pub const ROWS: [(&str, &str); 5] =
        [("class", "classes"), ("race", "races"), ("weapon", "weapons"), ("armour", "armours"), ("shield", "shields")];
    pub const CELL: &[&str] = &["is", "says", "type", "table", "of"];
    pub const CONDITION: &[&str] = &["says", "helpless", "idle", "lasts", "then", "part"];
    pub const COUNTER: &[&str] = &["says", "start", "per"];
    pub const ACTION: &[&str] = &[
        "says", "when", "aim", "affects", "targets", "takes", "range", "time", "amount", "attack", "damage", "do",
        "limit", "element", "item", "ahead", "default",
    ];
    pub const SPELL: &[&str] = &["list", "level", "school", "worth"];
    pub const TACTIC: &[&str] = &["says", "when", "do"];

    /// These keys, and all that define something.
    pub fn defining(own: &[&[&'static str]]) -> Vec<&'static str> {
        [&own.concat()[..], DEFINITIONS, &ROWS.map(|row| row.0)].concat()
    }
}

#[derive(Debug)]
pub struct Document {
    /// The bundled name, or the file's name without its ending.
    pub name: String,
    pub title: String,
    pub about: String,
    pub source: Arc<Source>,
    pub parent: Option<Arc<Document>>,
    /// A base game rather than house rules on one.
    pub game: bool,
    /// Rules of the documents that it extends which it turns off.
    pub(super) without: Vec<Node>,
    pub(super) definitions: Definitions,
    pub rules: Vec<Rule>,
    /// A digest of what it defines outside its rules.
    pub(super) digest: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RuleKind {
    Simulated,
    Calculated,
    TableTalk,
}

impl RuleKind {
    pub const NAMED: [(&str, Self); 3] =
        [("simulated", Self::Simulated), ("calculated", Self::Calculated), ("table talk", Self::TableTalk)];

    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }
}

#[derive(Debug)]
pub struct Rule {
    pub id: String,
    pub place: Place,
    pub says: String,
    /// How an unclear text was read, or why there is nothing to count.
    pub reading: Option<String>,
    pub kind: RuleKind,
    /// On without being named.
    pub default: bool,
    pub needs: Vec<Node>,
    pub(super) replaces: Vec<Node>,
    pub parameters: Vec<(String, Node)>,
    pub(super) digest: u64,
    pub(super) definitions: Definitions,
    pub(super) parts: Vec<Part>,
}

/// Changes and a trigger that share their `when` and `for`.
#[derive(Debug, Default)]
pub(super) struct Part {
    pub whens: Vec<Node>,
    pub sides: Vec<Node>,
    pub sets: Vec<(String, Node)>,
    pub adds: Vec<(String, Node)>,
    pub trigger: Option<Reaction>,
}

#[derive(Debug)]
pub(super) struct Reaction {
    pub on: Node,
    pub limit: Option<Node>,
    pub effects: Node,
}

#[derive(Debug)]
pub(super) enum TableChange {
    New(Arc<Table>),
    Set(Arc<Table>),
    Add(Table),
    /// The key that it was written under, the row's name, and its cells.
    Row(&'static str, String, Node),
}

type Named = Vec<(String, Node)>;

/// What a file or a rule brings into being.
#[derive(Debug, Default)]
pub(super) struct Definitions {
    pub cells: Named,
    pub tables: Vec<(String, TableChange)>,
    pub conditions: Named,
    pub counters: Named,
    pub actions: Named,
    pub spells: Named,
    pub specials: Named,
    pub tactics: Vec<Node>,
}

pub fn check_format(fields: &Fields) -> Result<()> {
    match fields.get("format") {
        Some(format) if format.whole(1, i64::MAX)? > FORMAT => Err(format
            .error(format!("this file is in format {}, and this release reads up to format {FORMAT}", format.text()?))
            .help("upgrade houserule")),
        _ => Ok(()),
    }
}

impl Document {
    pub(super) fn new(name: String, source: Arc<Source>, parent: Option<Arc<Self>>, file: &Fields) -> Result<Self> {
        Ok(Self {
            title: file.read("title", Node::text)?.unwrap_or_else(|| name.clone()),
            about: file.read("about", Node::text)?.unwrap_or_default(),
            game: file.read("game", Node::flag)?.unwrap_or(false),
            without: file.each("without", |id| Ok(id.clone()))?,
            definitions: Definitions::default(),
            rules: Vec::new(),
            digest: 0,
            name,
            source,
            parent,
        })
    }

    /// Takes in the definitions and rules of the main file, or of one that it includes.
    pub(super) fn absorb(&mut self, file: &Fields) -> Result<()> {
        self.definitions.absorb(file)?;
        for defined in keys::defining(&[]).iter().filter_map(|key| file.get(key)) {
            self.digest = self.digest.rotate_left(1) ^ digest(&defined.canonical(&["says"]));
        }
        if let Some(rules) = file.get("rule").filter(|rules| !rules.is_table()) {
            return Err(rules.error("each rule needs an id").help("start it with `[rule.my-rule]`"));
        }
        if file.entries("rule")?.len() > crate::input::limits::RULES {
            return Err(file.place.error(format!("a file holds at most {} rules", crate::input::limits::RULES)));
        }
        let mut ids: rustc_hash::FxHashSet<_> = self.rules.iter().map(|rule| crate::input::fold(&rule.id)).collect();
        for (id, node) in file.entries("rule")? {
            if !ids.insert(crate::input::fold(id)) {
                return Err(node.error(format!("there are two rules called `{id}`")));
            }
            self.rules.push(Rule::read(id, node)?);
        }
        Ok(())
    }

    /// The documents from the root down to this one.
    pub fn chain(self: &Arc<Self>) -> Vec<Arc<Self>> {
        let mut chain: Vec<_> = std::iter::successors(Some(self.clone()), |document| document.parent.clone()).collect();
        chain.reverse();
        chain
    }

    /// The base game that it is or stands on.
    pub fn base(self: &Arc<Self>) -> Arc<Self> {
        self.chain().into_iter().rfind(|document| document.game).unwrap_or_else(|| self.clone())
    }

    pub fn position(&self, id: &str) -> Option<usize> {
        let exact = self.rules.iter().position(|rule| rule.id == id);
        exact.or_else(|| self.rules.iter().position(|rule| same_name(&rule.id, id)))
    }
}

impl Rule {
    pub(super) fn read(id: &str, node: &Node) -> Result<Self> {
        let fields = node.fields("rule", &keys::defining(&[keys::RULE, keys::PART]))?;
        let mut definitions = Definitions::default();
        definitions.absorb(&fields)?;
        let mut parts = Part::read_all(&fields)?;
        parts.iter_mut().try_for_each(|part| part.move_tables(&mut definitions))?;
        let rule = Self {
            id: id.into(),
            place: node.place.clone(),
            says: fields.read("says", Node::text)?.unwrap_or_default(),
            reading: fields.read("reading", Node::text)?,
            kind: fields.read("kind", |kind| kind.choice("kind", &RuleKind::NAMED))?.unwrap_or(RuleKind::Simulated),
            default: fields.read("default", Node::flag)?.unwrap_or(true),
            needs: fields.each("needs", |id| Ok(id.clone()))?,
            replaces: fields.each("replaces", |id| Ok(id.clone()))?,
            parameters: fields.entries("parameter")?.to_vec(),
            digest: digest(&node.canonical(&["says", "reading"])),
            definitions,
            parts,
        };
        let acts = keys::defining(&[&["set", "add", "on", "part", "needs", "replaces"]])
            .iter()
            .any(|key| fields.get(key).is_some());
        match (acts, rule.kind) {
            (true, RuleKind::TableTalk) => {
                Err(node.error(format!("`{id}` is table talk, so it cannot change anything")))
            }
            (false, RuleKind::Simulated | RuleKind::Calculated) => Err(node
                .error(format!("the rule `{id}` does nothing"))
                .help("give it a `set`, `add` or `on`, or mark it `kind = \"table talk\"`")),
            _ => Ok(rule),
        }
    }
}

impl Part {
    /// The part written directly in a rule or condition, then those under `part`.
    pub fn read_all(fields: &Fields) -> Result<Vec<Self>> {
        let mut parts = vec![Self::read(fields, None)?];
        parts.extend(fields.each("part", |part| Self::read(&part.fields("part", keys::PART)?, Some(fields)))?);
        Ok(parts)
    }

    fn read(fields: &Fields, outer: Option<&Fields>) -> Result<Self> {
        let narrowing = |key| outer.into_iter().chain([fields]).filter_map(|fields| fields.get(key).cloned()).collect();
        let changes = |key| -> Result<Named> {
            let leaves = fields.read(key, Node::leaves)?.unwrap_or_default();
            Ok(leaves.into_iter().map(|(name, node)| (name, node.clone())).collect())
        };
        let trigger = match (fields.get("on"), fields.get("do").or(fields.get("limit"))) {
            (Some(on), _) => Some(Reaction {
                on: on.clone(),
                limit: fields.get("limit").cloned(),
                effects: fields.need("do")?.clone(),
            }),
            (None, Some(orphan)) => return Err(orphan.error("this needs an `on`, to say what sets it off")),
            (None, None) => None,
        };
        Ok(Self {
            whens: narrowing("when"),
            sides: narrowing("for"),
            sets: changes("set")?,
            adds: changes("add")?,
            trigger,
        })
    }

    /// `set.table.NAME` and `add.table.NAME` change a table for everyone, so they are definitions.
    fn move_tables(&mut self, definitions: &mut Definitions) -> Result<()> {
        for (replaces, changes) in [(true, &mut self.sets), (false, &mut self.adds)] {
            for (name, node) in changes.extract_if(.., |(name, _)| name.starts_with("table.")) {
                if !self.whens.is_empty() || !self.sides.is_empty() {
                    let help = "define a new table, and `set` the cell that reads it";
                    return Err(Error::new("`when` and `for` cannot narrow a table").at(&node.place).help(help));
                }
                let table = Table::read(&node)?;
                let change = if replaces { TableChange::Set(Arc::new(table)) } else { TableChange::Add(table) };
                definitions.tables.push((name["table.".len()..].into(), change));
            }
        }
        Ok(())
    }
}

impl Definitions {
    fn absorb(&mut self, fields: &Fields) -> Result<()> {
        gather_cells("", fields.entries("cell")?, &mut self.cells)?;
        for (name, node) in fields.entries("table")? {
            self.tables.push((name.clone(), TableChange::New(Arc::new(Table::read(node)?))));
        }
        for (key, table) in keys::ROWS {
            let row = |(name, node): &(String, Node)| (table.into(), TableChange::Row(key, name.clone(), node.clone()));
            self.tables.extend(fields.entries(key)?.iter().map(row));
        }
        self.conditions.extend_from_slice(fields.entries("condition")?);
        self.counters.extend_from_slice(fields.entries("counter")?);
        self.actions.extend_from_slice(fields.entries("action")?);
        self.spells.extend_from_slice(fields.entries("spell")?);
        self.specials.extend_from_slice(fields.entries("special")?);
        self.tactics.extend(fields.each("tactic", |tactic| Ok(tactic.clone()))?);
        Ok(())
    }
}

/// A cell is a formula, or a table with `is`. Any other table is a group of cells.
fn gather_cells(prefix: &str, entries: &[(String, Node)], cells: &mut Named) -> Result<()> {
    for (key, node) in entries {
        if node.is_table() && node.entries()?.iter().all(|(key, _)| key != "is") {
            gather_cells(&format!("{prefix}{key}."), node.entries()?, cells)?;
        } else {
            cells.push((format!("{prefix}{key}"), node.clone()));
        }
    }
    Ok(())
}
