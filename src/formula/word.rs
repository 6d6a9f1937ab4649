//! Names as values.

use crate::input::singulars;
use rustc_hash::FxHashMap;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{LazyLock, Mutex};

/// A name that is free to copy and compare. Names that fold alike are equal.
#[derive(Clone, Copy)]
pub struct Word(&'static Spelling);

struct Spelling {
    text: String,
    folded: String,
    id: u32,
    /// The ids of the singulars that it may be the plural of.
    singulars: Vec<u32>,
}

#[derive(Default)]
struct Dictionary {
    words: FxHashMap<&'static str, Word>,
    ids: FxHashMap<String, u32>,
}

impl Word {
    pub fn new(text: &str) -> Self {
        static DICTIONARY: LazyLock<Mutex<Dictionary>> = LazyLock::new(Mutex::default);
        let mut dictionary = DICTIONARY.lock().expect("no panic holds the lock");
        if let Some(&word) = dictionary.words.get(text) {
            return word;
        }
        let mut forms = singulars(text);
        let mut ids = forms.iter().map(|form| {
            let next = dictionary.ids.len() as u32 + 1;
            *dictionary.ids.entry(form.clone()).or_insert(next)
        });
        let (id, singulars) = (ids.next().expect("a name is its own first form"), ids.collect());
        let spelling = Spelling { text: text.into(), folded: forms.swap_remove(0), id, singulars };
        let word = Self(Box::leak(Box::new(spelling)));
        dictionary.words.insert(word.text(), word);
        word
    }

    pub fn text(self) -> &'static str {
        &self.0.text
    }

    pub fn folded(self) -> &'static str {
        &self.0.folded
    }

    /// The same name, or its plural or singular.
    pub fn means(self, other: Self) -> bool {
        self == other || self.0.singulars.contains(&other.id()) || other.0.singulars.contains(&self.id())
    }

    /// Good for equality alone: it depends on the order in which words were met.
    pub(super) fn id(self) -> u32 {
        self.0.id
    }
}

impl PartialEq for Word {
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id()
    }
}

impl Eq for Word {}

impl Hash for Word {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.id().hash(state);
    }
}

impl AsRef<str> for Word {
    fn as_ref(&self) -> &str {
        self.text()
    }
}

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.text().fmt(f)
    }
}

impl fmt::Debug for Word {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.text().fmt(f)
    }
}
