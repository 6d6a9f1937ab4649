//! Reading stat blocks: the samples, other layouts, refusals and properties.

#[path = "../common/mod.rs"]
mod common;

mod abilities;
mod bestiaries;
mod layouts;
mod played;
mod properties;
mod routines;
mod samples;
mod sentences;
mod tabletop;
mod values;
mod writing;

use houserule::import::{Cause, Choice, Import, NOT_SIMULATED, StatBlock, looks_like_stat_block, read_text};
use houserule::input::Source;
use serde_json::{Value, json};
use std::path::PathBuf;

fn fixture(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/stat-blocks").join(name)
}

fn json_fixture(name: &str) -> Value {
    serde_json::from_slice(&std::fs::read(fixture(name)).unwrap()).unwrap()
}

fn read(text: &str) -> Import {
    read_text(&Source::typed("test", text))
}

#[track_caller]
fn one(text: &str) -> StatBlock {
    let mut import = read(text);
    assert_eq!((import.creatures.len(), import.skipped.len()), (1, 0), "{text}: {import:?}");
    import.creatures.remove(0)
}

#[track_caller]
fn refusal(text: &str) -> Cause {
    let import = read(text);
    assert_eq!(import.creatures, [], "{text}");
    import.skipped[0].problems[0].code
}

fn routine(creature: &StatBlock) -> String {
    creature.attacks.iter().map(ToString::to_string).collect::<Vec<_>>().join("/")
}

fn summary(creature: &StatBlock) -> String {
    format!("{}: AC {} {} {}", creature.name, creature.ac, creature.hp, routine(creature))
}

fn summaries(import: &Import) -> Vec<String> {
    import.creatures.iter().map(summary).collect()
}

fn noted(creature: &StatBlock, choice: Choice) -> bool {
    creature.readings.iter().any(|reading| reading.code == choice)
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn read_fixture(name: &str) -> Import {
    houserule::import::read(name, &std::fs::read(fixture(name)).unwrap()).unwrap()
}

fn read_named(name: &str, text: &str) -> Import {
    houserule::import::read(name, text.as_bytes()).unwrap()
}

/// The abilities that are played.
fn in_play(creature: &StatBlock) -> Vec<&str> {
    creature.special.iter().map(String::as_str).filter(|special| !special.ends_with(NOT_SIMULATED)).collect()
}
