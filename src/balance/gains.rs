//! Who gains: one character of each class, race and fighting style, alone against the same foes.

use super::bout::{Bout, Until};
use super::lab::{Lab, each};
use super::plan::{Decision, filled};
use super::toll::{Gauge, Toll};
use crate::creature::Side;
use crate::input::{Content, Fault, Node, Result};
use crate::study::{Setting, substitute};
use indexmap::IndexMap;

const FIRST_FIGHTS: u64 = 980;
const EVEN: f64 = 0.5;

/// Each option of one decision, and its toll under each book: none where the book does not allow it.
pub(super) type Standings = Vec<(String, Vec<Option<Toll>>)>;

/// The standings of each of the plan's decisions. The first setting is the base game's.
pub(super) fn measure(lab: &Lab, settings: &[&Setting]) -> Result<Vec<Standings>> {
    let plan = &lab.plan.gains;
    let bout = |character: &Node, strength| Bout::new(character, &filled(&plan.fight, "n", strength), 0..plan.panel);
    let even_foes = |character: &Node| {
        let losses = |toll: &Toll| 1.0 - toll.value(Gauge::Win).value;
        lab.balance_foes(settings[0], |strength| bout(character, strength), (plan.start, EVEN), losses)
    };
    each(&plan.choices, |decision| {
        let options: Vec<_> = options(decision, settings)?.into_iter().collect();
        let allowed = each(&options, |(_, character)| each(settings, |setting| allows(setting, character)))?;
        let options: Vec<_> = options.into_iter().zip(allowed).filter(|(_, allowed)| allowed.contains(&true)).collect();
        let first = options.iter().find(|(_, allowed)| allowed[0]);
        let usual = first.map_or(Ok(plan.start), |((_, character), _)| even_foes(character))?;
        each(&options, |((name, character), allowed)| {
            let strength = if decision.own_foes && allowed[0] { even_foes(character)? } else { usual };
            let able: Vec<&Setting> = settings.iter().zip(allowed).filter(|pair| *pair.1).map(|pair| *pair.0).collect();
            let mut found =
                lab.play(&[bout(character, strength)?], &able, Until::SharesKnown(FIRST_FIGHTS))?.into_iter();
            let toll = |allowed: &bool| Some(allowed.then(|| found.next())??.ok()?.overall());
            Ok((name.clone(), allowed.iter().map(toll).collect()))
        })
    })
}

/// Those that the plan lists, or that any of the rules has.
fn options(decision: &Decision, settings: &[&Setting]) -> Result<IndexMap<String, Node>> {
    let mut options: IndexMap<String, Node> = decision.options.iter().cloned().collect();
    for ((cell, character), setting) in decision.each.iter().flat_map(|each| settings.iter().map(move |s| (each, s))) {
        for name in setting.rules.catalogue(setting.rules.cell(cell)?).names().map(|name| name.text().to_string()) {
            let character = substitute(character, "{option}", &character.holding(Content::Text(name.clone())));
            options.insert(name, character);
        }
    }
    options.retain(|name, _| !decision.except.contains(name));
    Ok(options)
}

fn allows(setting: &Setting, character: &Node) -> Result<bool> {
    match setting.members(character, &[], Side::Party) {
        Err(error) if error.fault() == Fault::Malformed => Err(error),
        built => Ok(built.is_ok()),
    }
}
