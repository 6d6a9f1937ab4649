//! The one call: requests and answers as JSON, from files in memory.

mod common;

use houserule::api::{Answer, Observer, Request};
use houserule::input::{Fault, MemoryFiles, Result};
use houserule::study::Progress;
use serde_json::{Value, json};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

const KEEN: &str = "[rule.keen]\nsays = 'The party gets +2 to hit.'\nfor = 'party'\nadd.attack.bonus = 2\n";

fn ask(request: Value, files: &[(&str, &str)], observer: &dyn Observer) -> Result<Value> {
    let mut memory = MemoryFiles::default();
    files.iter().for_each(|(name, text)| memory.insert(name, *text));
    let request: Request = serde_json::from_value(request).unwrap();
    houserule::answer(&request, Arc::new(memory), observer).map(|answer| json!(answer))
}

fn figure<'a>(data: &'a Value, metric: &str) -> &'a Value {
    data["results"].as_array().unwrap().iter().rfind(|row| row["metric"] == metric).unwrap()
}

#[test]
fn files_in_memory_are_found_beside_the_file_that_names_them() {
    let scenario = "[[variant]]\nrules = '../keen.toml'\n[[attack]]\n\
                    attacker = { hp = 5, ac = 5, thac0 = 16, damage = '4' }\ntarget = { hp = 5, ac = 5, damage = '1' }";
    let answer = ask(json!({"run": {"scenarios": ["s/a.toml"]}}), &[("keen.toml", KEEN), ("s/a.toml", scenario)], &());
    // It needs 16 - 5 - 2 = 9, which is 12 faces of 20.
    let hit = figure(&answer.unwrap()["runs"][0]["data"], "hit")["value"].as_f64().unwrap();
    assert!((hit - 0.6).abs() < 1e-9, "{hit}");
}

#[test]
fn the_command_line_gives_the_same_figures() {
    let request = json!({"compare": {"rules": ["keen.toml"], "sampling": {"samples": 100, "seed": 3}}});
    // The book's figures are kept from this earlier comparison, which must leave no other trace.
    ask(request.clone(), &[("keen.toml", &KEEN.replace("= 2", "= 5"))], &()).unwrap();
    let answer = ask(request, &[("keen.toml", KEEN)], &()).unwrap();
    let arguments = ["compare", "keen.toml", "--samples", "100", "--seed", "3", "--format", "json"];
    let printed = common::houserule(common::folder(&[("keen.toml", KEEN)]).path(), &arguments).out;
    assert_eq!(answer["data"].to_string().parse::<Value>().unwrap(), printed.parse::<Value>().unwrap());
}

#[test]
fn no_file_on_disk_is_read() {
    let path = common::path("scenarios/criticals.toml");
    assert!(path.exists());
    let error = ask(json!({"run": {"scenarios": [path]}}), &[], &()).unwrap_err();
    assert!(error.message().starts_with("cannot read"), "{error}");
}

#[test]
fn an_error_gives_its_file_span_and_help() {
    let rules = "[rule.keen]\nadd.attack.bonus = 1 # é\nwhen = \"race == 'elf' or levl > 2\"\n";
    let error = ask(json!({"compare": {"rules": ["r.toml"]}}), &[("r.toml", rules)], &()).unwrap_err();
    assert!(error.to_string().contains(&format!("\n  | {}^^^^\n", " ".repeat(25))), "{error}");
    let error = json!(error);
    assert_eq!(error["span"], json!({"file": "r.toml", "line": 3, "start": 25, "end": 29}));
    assert!(error["help"][0].as_str().unwrap().contains("`level`"), "{error}");
}

#[derive(Default)]
struct EarlyAnswers(Mutex<Vec<Value>>);

impl Progress for EarlyAnswers {}

impl Observer for EarlyAnswers {
    fn wants_early_answers(&self) -> bool {
        true
    }

    fn early_answer(&self, answer: &Answer) {
        self.0.lock().unwrap().push(json!(answer));
    }
}

#[test]
fn an_early_answer_is_rougher_and_leaves_the_last_as_it_was() {
    let request = json!({"fight": {"party": "ogre", "foes": "3 orcs"}});
    let observer = EarlyAnswers::default();
    let last = ask(request.clone(), &[], &observer).unwrap();
    assert_eq!(last, ask(request, &[], &()).unwrap());
    let samples = |answer: &Value| figure(&answer["runs"][0]["data"], "win")["samples"].as_u64().unwrap();
    assert!(samples(&observer.0.lock().unwrap()[0]) * 10 < samples(&last));
}

/// An `Observer` that cancels as soon as any work is done.
#[derive(Default)]
struct Impatient(AtomicBool);

impl Progress for Impatient {
    fn advance(&self, _work: u64) {
        self.0.store(true, Ordering::Relaxed);
    }

    fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

impl Observer for Impatient {}

#[test]
fn endless_work_can_be_cancelled() {
    let request = json!({"fight": {"party": "ogre", "foes": "3 orcs", "sampling": {"samples": 10_000_000_000u64}}});
    assert_eq!(ask(request, &[], &Impatient::default()).unwrap_err().fault(), Fault::Cancelled);
}

#[test]
fn a_fight_is_taken_apart_rule_by_rule() {
    // The foe does no damage and falls to one blow, so the party wins unless no blow lands.
    let rules = format!("{KEEN}[rule.blunt]\nsays = 'No blow lands.'\nset.attack.hits = false");
    let fight = json!({
        "party": "{ hp = 9, ac = 5, thac0 = 10, damage = '1' }",
        "foes": "{ hp = 1, ac = 5, damage = '0' }",
        "rules": {"rules": ["r.toml"]},
        "sampling": {"samples": 50},
    });
    let answer = ask(json!({"causes": {"fight": fight}}), &[("r.toml", &rules)], &()).unwrap();
    let wins = answer["data"]["results"].as_array().unwrap().iter().filter(|row| row["metric"] == "win");
    let wins: Vec<_> = wins.map(|row| (row["variant"].as_str().unwrap(), row["value"].as_f64().unwrap())).collect();
    assert_eq!(wins, [("r", 0.0), ("without r:keen", 0.0), ("without r:blunt", 1.0)]);
    let page = answer["page"]["html"].as_str().unwrap();
    assert!(page.contains("chance of winning by -100") && page.contains("“No blow lands.”"), "{page}");
}

#[test]
fn a_party_file_fights_as_its_members_would() {
    let member = "name = 'Ann', hp = 9, ac = 5, thac0 = 18, damage = '1d6'";
    let file = format!("[[member]]\n{}", member.replace(", ", "\n"));
    let win = |mut fight: Value| {
        fight["foes"] = "orc".into();
        fight["sampling"] = json!({"samples": 200});
        figure(&ask(json!({"fight": fight}), &[("p.toml", &file)], &()).unwrap()["runs"][0]["data"], "win").clone()
    };
    assert_eq!(win(json!({"party_file": "p.toml"})), win(json!({"party": format!("{{ {member} }}")})));
}
