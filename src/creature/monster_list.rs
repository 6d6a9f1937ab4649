//! A list of monsters that can be found by name, and the lists that are bundled with the games.

use super::keys;
use super::overlay::{Entries, overlaid, value_of};
use crate::input::{Content, Error, Node, Result, fold, same_name, singulars};
use crate::rules::Library;
use crate::rules::bundled::BundledFolder;
use rustc_hash::FxHashMap;
use std::sync::{LazyLock, OnceLock};

#[derive(Debug, Clone)]
pub(super) struct ListedMonster {
    pub name: String,
    pub table: Node,
    /// The bundled monster that it differs from. Its figures depend on the game, so it is looked up late.
    pub bundled_model: Option<String>,
    /// The guesses made in reading its stat block.
    pub guesses: Vec<String>,
    /// How many there were where it was printed.
    pub printed_count: Option<usize>,
}

#[derive(Debug, Clone, Default)]
pub(super) struct MonsterList {
    pub monsters: Vec<ListedMonster>,
    /// By each form that a name may be folded to.
    places: FxHashMap<String, usize>,
}

/// A game's monsters, which are read when they are first wanted.
pub(super) struct BundledList {
    pub name: &'static str,
    list: OnceLock<MonsterList>,
}

impl BundledList {
    pub fn list(&self) -> &MonsterList {
        self.list.get_or_init(|| MonsterList::bundled(self.name).expect("the bundled bestiaries are sound"))
    }
}

/// The default game's list is first.
pub(super) static BUNDLED: LazyLock<Vec<BundledList>> = LazyLock::new(|| {
    let default = Library::default_game().expect("the default game is bundled");
    let mut names = BundledFolder::Bestiary.names();
    names.sort_by_key(|&name| name != default);
    names.into_iter().map(|name| BundledList { name, list: OnceLock::new() }).collect()
});

impl MonsterList {
    /// A bundled file may extend another. A monster of an old name then gives only the keys that differ.
    /// A bundled monster may have another name, under `also`.
    fn bundled(name: &str) -> Result<Self> {
        let source = BundledFolder::Bestiary.find(name).ok_or_else(|| Error::new(format!("no bestiary `{name}`")))?;
        let file = Node::parse(&source)?;
        let file = file.fields("bestiary", &["format", "extends", "monster"])?;
        let mut list = file.read("extends", |parent| Self::bundled(&parent.text()?))?.unwrap_or_default();
        for monster in file.need("monster")?.items() {
            let mut entries = monster.entries()?.to_vec();
            let also = entries.iter().position(|entry| entry.0 == "also").map(|at| entries.remove(at).1);
            let monster = &monster.holding(Content::Table(entries));
            let name = monster.fields("monster", &keys::monster())?.need("name")?.text()?;
            match list.places.get(&fold(&name)) {
                Some(&place) => {
                    let old = &mut list.monsters[place].table;
                    *old = monster.holding(Content::Table(overlaid(old.entries()?, monster.entries()?)));
                }
                None => list.enter(monster, list.monsters.len())?,
            }
            if let Some(also) = also {
                list.places.insert(fold(&also.text()?), list.places[&fold(&name)]);
            }
        }
        Ok(list)
    }

    /// Adds a `[[monster]]`. Those from `first` on are of the same file, and may not share a name.
    /// A `like` that is not in this list is taken to name a bundled monster.
    pub fn enter(&mut self, monster: &Node, first: usize) -> Result<()> {
        let fields = monster.fields("monster", &keys::monster())?;
        let name = fields.need("name")?.text()?;
        let mut entries: Entries = monster.entries()?.to_vec();
        entries.retain(|(key, _)| !same_name(key, "count"));
        let mut bundled_model = None;
        if let Some(like) = fields.get("like") {
            match self.find(&like.text()?) {
                Some(model) => {
                    entries = changed_from(model.table.entries()?, &entries);
                    bundled_model = model.bundled_model.clone();
                }
                None => bundled_model = Some(like.text()?),
            }
        }
        let place = self.monsters.len();
        let mut forms = singulars(&name).into_iter();
        if let Some(earlier) = forms.next().and_then(|name| self.places.insert(name, place))
            && earlier >= first
            && fold(&self.monsters[earlier].name) == fold(&name)
        {
            return Err(monster.error(format!("there are two monsters called `{name}`")));
        }
        forms.for_each(|singular| _ = self.places.entry(singular).or_insert(place));
        let table = monster.holding(Content::Table(entries));
        self.monsters.push(ListedMonster { name, table, bundled_model, guesses: Vec::new(), printed_count: None });
        Ok(())
    }

    pub fn place(&self, name: &str) -> Option<usize> {
        singulars(name).iter().find_map(|form| self.places.get(form).copied())
    }

    pub fn find(&self, name: &str) -> Option<&ListedMonster> {
        self.place(name).map(|place| &self.monsters[place])
    }
}

/// A creature that is `like` a model. Its `like` becomes the name of the first model in the chain, which is one
/// of its kinds.
pub(super) fn changed_from(model: &[(String, Node)], changes: &[(String, Node)]) -> Entries {
    let original = value_of(model, "like").or(value_of(model, "name"));
    let mut entries = overlaid(model, changes);
    entries.retain(|(key, _)| !same_name(key, "like"));
    entries.extend(original.map(|name| ("like".to_string(), name.clone())));
    entries
}
