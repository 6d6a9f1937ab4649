//! What each key of a rule file, a scenario or a bestiary holds and means, and the JSON Schemas made from that.

mod creature_keys;
mod json;
mod rule_keys;
mod scenario_keys;
mod section;

pub use json::json;
pub use section::Section;

/// Keys that go together. One kind of table may take several groups.
pub struct Group {
    pub title: &'static str,
    /// Each key, what it holds, and what it means.
    pub keys: &'static [(&'static str, Shape, &'static str)],
}

#[derive(Clone, Copy)]
pub enum Shape {
    Text,
    Flag,
    /// A number, dice, a formula or a name.
    Value,
    /// Text, for which an editor offers these.
    Word(&'static [&'static str]),
    Event,
    /// Formulas under the dotted names of cells.
    Cells,
    /// The columns of this table.
    Row(&'static str),
    Table(Section),
    /// One, or a list.
    Several(&'static Shape),
    /// A table of them, under names of the user's choice.
    Named(&'static Shape),
    Either(&'static [Shape]),
    Anything,
}
