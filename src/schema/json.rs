//! JSON Schema, draft 7, which is what TOML editors read.

use super::{Section, Shape};
use crate::input::Result;
use crate::rules::{Event, Ruleset};
use serde_json::{Map, Value, json};

/// The schema of a file. `rules` gives the cells and columns that an editor offers.
pub fn json(file: Section, rules: &Ruleset) -> Result<Value> {
    let mut writer = Writer { rules, definitions: Map::new() };
    let mut schema = json!({"$schema": "http://json-schema.org/draft-07/schema#"});
    for (key, value) in writer.section(file)?.as_object().into_iter().flatten() {
        schema[key] = value.clone();
    }
    schema["definitions"] = writer.definitions.into();
    Ok(schema)
}

struct Writer<'a> {
    rules: &'a Ruleset,
    definitions: Map<String, Value>,
}

impl Writer<'_> {
    fn section(&mut self, section: Section) -> Result<Value> {
        let mut properties = Map::new();
        for &(key, shape, says) in section.groups().iter().flat_map(|group| group.keys) {
            properties.insert(key.into(), json!({"description": says, "allOf": [self.shape(shape)?]}));
        }
        if let Some(armour) = properties.get("armour").cloned() {
            properties.insert("armor".into(), armour);
        }
        Ok(json!({"type": "object", "properties": properties, "additionalProperties": false}))
    }

    /// Writes a definition once, and refers to it.
    fn shared(&mut self, name: String, write: impl FnOnce(&mut Self) -> Result<Value>) -> Result<Value> {
        if !self.definitions.contains_key(&name) {
            self.definitions.insert(name.clone(), Value::Null);
            self.definitions[&name] = write(self)?;
        }
        Ok(json!({"$ref": format!("#/definitions/{name}")}))
    }

    fn shape(&mut self, shape: Shape) -> Result<Value> {
        Ok(match shape {
            Shape::Text => json!({"type": "string"}),
            Shape::Flag => json!({"type": "boolean"}),
            Shape::Value => json!({"type": ["string", "number", "boolean"]}),
            Shape::Word(words) => json!({"enum": words}),
            Shape::Event => json!({"enum": Vec::from_iter(Event::NAMED.iter().map(|event| event.0))}),
            Shape::Cells => self.shared("Cells".into(), |writer| Ok(writer.cells()))?,
            Shape::Row(table) => self.shared(table.into(), |writer| {
                let columns = writer.rules.table(table)?.columns[1..].iter().map(|column| column.text());
                let properties: Map<_, _> =
                    std::iter::once("like").chain(columns).map(|key| (key.into(), json!({}))).collect();
                Ok(json!({"type": "object", "properties": properties}))
            })?,
            Shape::Table(section) => self.shared(format!("{section:?}"), |writer| writer.section(section))?,
            Shape::Several(each) => {
                let each = self.shape(*each)?;
                json!({"anyOf": [each, {"type": "array", "items": each}]})
            }
            Shape::Named(each) => json!({"type": "object", "additionalProperties": self.shape(*each)?}),
            Shape::Either(shapes) => {
                json!({"anyOf": shapes.iter().map(|&shape| self.shape(shape)).collect::<Result<Vec<_>>>()?})
            }
            Shape::Anything => json!({}),
        })
    }

    /// Offers the game's cells, and allows others, since a file may define its own.
    fn cells(&self) -> Value {
        let mut cells = json!({"type": "object"});
        for cell in self.rules.cells().iter().filter(|cell| cell.supplied.is_none()) {
            let place = cell.name.split('.').fold(&mut cells, |group, word| &mut group["properties"][word]);
            place["description"] = cell.says.as_str().into();
        }
        cells
    }
}
