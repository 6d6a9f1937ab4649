//! Monsters by name: a DM's own, then those of the game being played, then those of the other games.

use super::monster_list::{BUNDLED, BundledList, ListedMonster, MonsterList, changed_from};
use super::overlay::value_of;
use crate::import::{self, Import};
use crate::input::{Content, Error, Files, Node, Result, Source, same_name};
use crate::rules::{Given, Ruleset, Scene, Subject, check_format};
use indexmap::IndexSet;
use std::path::Path;
use std::sync::Arc;

/// A DM's own monsters, in front of the bundled ones. It is cheap to clone.
#[derive(Debug, Clone, Default)]
pub struct Bestiary {
    own: Arc<MonsterList>,
    /// The bundled list that is searched first, as a place in `BUNDLED`.
    game: usize,
    unreadable: Arc<Vec<UnreadableRow>>,
    /// Rows of a sheet or paste that could not be read.
    pub skipped: Arc<Vec<String>>,
}

#[derive(Debug, Clone)]
struct UnreadableRow {
    name: String,
    reason: String,
    /// The place of its file's first monster. A monster of its name from there on takes its place.
    first_of_file: usize,
}

impl Bestiary {
    pub const KEYS: &[&str] = &["format", "title", "monster"];

    /// The same monsters of the DM's, in front of those that these rules name in `monsters.book`.
    pub fn in_game(&self, rules: &Ruleset) -> Result<Self> {
        let nobody = Subject::new(rules, Given::new(), Vec::new(), Vec::new(), Vec::new());
        let book = Scene::new(rules, &nobody, &nobody, &[]).cell(rules.ids.monster_book)?;
        let book = book.words().first().map_or("", |name| name.text());
        let unknown = || {
            Error::unknown("book of monsters", book, BUNDLED.iter().map(|list| list.name))
                .at(rules.blame(rules.ids.monster_book))
        };
        let game = BUNDLED.iter().position(|list| same_name(list.name, book)).ok_or_else(unknown)?;
        Ok(Self { game, ..self.clone() })
    }

    /// Takes in a bestiary file, or anything that `import` reads. Later files win.
    pub fn open(&mut self, path: &Path, files: &dyn Files) -> Result<()> {
        if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml")) {
            return self.add_file(&files.source(path)?);
        }
        self.add_import(&path.display().to_string(), &import::read_file(path, files)?)
    }

    fn add_import(&mut self, file: &str, import: &Import) -> Result<()> {
        if let Some(skipped) = import.skipped.first().filter(|_| import.creatures.is_empty()) {
            return Err(Error::new(format!("no creature could be read from {file}: skipped {skipped}")));
        }
        let first_of_file = self.own.monsters.len();
        for skipped in &import.skipped {
            let reason = format!("{file}: skipped {skipped}");
            Arc::make_mut(&mut self.skipped).push(reason.clone());
            let row = UnreadableRow { name: skipped.name.clone(), reason, first_of_file };
            Arc::make_mut(&mut self.unreadable).push(row);
        }
        self.add_file(&Source::typed(format!("{file}, as imported"), import.to_bestiary()))?;
        for (monster, block) in Arc::make_mut(&mut self.own).monsters[first_of_file..].iter_mut().zip(&import.creatures)
        {
            monster.guesses = block.guesses().map(|guess| guess.to_string()).collect();
            monster.printed_count = block.count;
        }
        Ok(())
    }

    fn add_file(&mut self, source: &Arc<Source>) -> Result<()> {
        let file = Node::parse(source)?;
        let file = file.fields("bestiary", Self::KEYS)?;
        check_format(&file)?;
        self.enter(file.get("monster").map_or(&[], Node::items))
    }

    /// Takes in the `[[monster]]` tables of one file.
    pub fn enter(&mut self, monsters: &[Node]) -> Result<()> {
        let first = self.own.monsters.len();
        for monster in monsters {
            if let Some(like) = value_of(monster.entries()?, "like") {
                let model = like.text()?;
                self.check_readable(&model).map_err(|error| error.at(&like.place))?;
                if self.own.find(&model).is_none() && self.bundled(&model).is_none() {
                    return Err(Error::unknown("monster", &model, self.names()).at(&like.place));
                }
            }
            Arc::make_mut(&mut self.own).enter(monster, first)?;
        }
        Ok(())
    }

    fn bundled_lists(&self) -> impl Iterator<Item = &'static MonsterList> + use<> {
        let lists: &'static [_] = &BUNDLED;
        std::iter::once(&lists[self.game]).chain(lists).map(BundledList::list)
    }

    fn bundled(&self, name: &str) -> Option<&'static ListedMonster> {
        self.bundled_lists().find_map(|list| list.find(name))
    }

    /// A monster's table, with the keys of whatever it is `like`.
    pub fn find(&self, name: &str) -> Option<Node> {
        let monster = self.own.find(name).or_else(|| self.bundled(name))?;
        let Some(model) = &monster.bundled_model else { return Some(monster.table.clone()) };
        let entries = changed_from(self.bundled(model)?.table.entries().ok()?, monster.table.entries().ok()?);
        Some(monster.table.holding(Content::Table(entries)))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        let mut monsters: Vec<&ListedMonster> = self.own.monsters.iter().collect();
        monsters.extend(self.bundled_lists().flat_map(|list| &list.monsters));
        monsters.into_iter().map(|monster| monster.name.as_str()).collect::<IndexSet<_>>().into_iter()
    }

    /// The names of the DM's own monsters, in the order read. One that a later file replaces is named once.
    pub fn own_names(&self) -> impl Iterator<Item = &str> {
        let monsters = self.own.monsters.iter().enumerate();
        monsters.filter(|(place, monster)| self.own.place(&monster.name) == Some(*place)).map(|own| own.1.name.as_str())
    }

    /// Every monster's table in every game, as text that changes when any of them does.
    pub fn canonical(&self) -> String {
        let bundled = BUNDLED.iter().flat_map(|bundled| &bundled.list().monsters);
        self.own.monsters.iter().chain(bundled).map(|monster| monster.table.canonical(&[])).collect()
    }

    /// Refuses a name whose row could not be read, so that no other monster of that name stands in for it.
    pub(super) fn check_readable(&self, name: &str) -> Result<()> {
        let place = self.own.place(name);
        let mut rows = self.unreadable.iter().filter(|row| place.is_none_or(|place| place < row.first_of_file));
        match rows.find(|row| same_name(&row.name, name)) {
            Some(row) => Err(Error::new(format!("your `{}` could not be read", row.name)).help(&row.reason)),
            None => Ok(()),
        }
    }

    /// One of the DM's own monsters.
    pub(super) fn own(&self, name: &str) -> Option<&ListedMonster> {
        self.own.find(name)
    }
}
