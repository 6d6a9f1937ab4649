//! The entries of a table whose keys have been checked.

use super::{Node, Place, Result};

pub struct Fields<'a> {
    pub place: &'a Place,
    pub(super) found: Vec<(&'static str, &'a Node)>,
}

impl<'a> Fields<'a> {
    pub fn get(&self, key: &str) -> Option<&'a Node> {
        self.found.iter().find(|(found, _)| *found == key).map(|(_, node)| *node)
    }

    pub fn need(&self, key: &str) -> Result<&'a Node> {
        self.get(key)
            .ok_or_else(|| self.place.error(format!("`{key}` is missing here")).help(format!("add `{key} = ...`")))
    }

    /// Reads a key if it is there.
    pub fn read<T>(&self, key: &str, read: impl FnOnce(&'a Node) -> Result<T>) -> Result<Option<T>> {
        self.get(key).map(read).transpose()
    }

    /// Reads each item of a key; none if it is not there.
    pub fn each<T>(&self, key: &str, read: impl FnMut(&'a Node) -> Result<T>) -> Result<Vec<T>> {
        self.get(key).map_or(&[][..], Node::items).iter().map(read).collect()
    }

    /// The entries of a key that holds a table; none if it is not there.
    pub fn entries(&self, key: &str) -> Result<&'a [(String, Node)]> {
        Ok(self.read(key, Node::entries)?.unwrap_or_default())
    }
}
