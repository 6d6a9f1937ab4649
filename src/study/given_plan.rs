//! A party's plan as a user writes it.

use super::keys;
use crate::combat::{Approach, Plan, Retreat, Shooting, Targeting, Withdrawal};
use crate::input::{Node, Result};
use toml::{Table, Value};

/// The most rounds for which a party can be told to hold its line.
const LONGEST_HOLD: i64 = 200;
const TARGETS: &[(&str, Targeting)] = &[
    ("dangerous", Targeting::Dangerous),
    ("casters", Targeting::Casters),
    ("weakest", Targeting::Weakest),
    ("random", Targeting::Random),
];
const SHOOTING: &[(&str, Shooting)] =
    &[("from afar", Shooting::FromAfar), ("out of melee", Shooting::OutOfMelee), ("at casters", Shooting::AtCasters)];
const WITHDRAWALS: &[(&str, Withdrawal)] = &[
    ("nobody", Withdrawal::Nobody),
    ("back rank", Withdrawal::BackRank),
    ("badly hurt", Withdrawal::BadlyHurt),
    ("hurt", Withdrawal::Hurt),
];
const RETREATS: &[(&str, Retreat)] = &[
    ("never", Retreat::Never),
    ("hopeless", Retreat::Hopeless),
    ("losing", Retreat::Losing),
    ("outmatched", Retreat::Outmatched),
    ("even", Retreat::Even),
    ("at once", Retreat::AtOnce),
];

/// What the table leaves out is as in the usual plan.
pub fn given_plan(node: &Node) -> Result<Plan> {
    let fields = node.fields("plan", keys::PLAN)?;
    let hold = |node: &Node| Ok(Approach::Hold(node.whole(0, LONGEST_HOLD)? as u32));
    Ok(Plan {
        approach: fields.read("hold", hold)?.unwrap_or_default(),
        targets: fields.read("targets", |node| node.choice("choice of targets", TARGETS))?.unwrap_or_default(),
        shooting: fields.read("shoot", |node| node.choice("time to shoot", SHOOTING))?.unwrap_or_default(),
        withdrawal: fields
            .read("back_out", |node| node.choice("choice of who backs out", WITHDRAWALS))?
            .unwrap_or_default(),
        retreat: fields.read("run", |node| node.choice("time to run", RETREATS))?.unwrap_or_default(),
        ..Plan::default()
    })
}

/// The table that `given_plan` reads as this plan, but for its posts and priorities.
pub fn written_plan(plan: &Plan) -> Value {
    let hold = if let Approach::Hold(rounds) = plan.approach { Some(i64::from(rounds).into()) } else { None };
    let keys = [
        ("hold", hold),
        ("targets", unless_usual(plan.targets, TARGETS)),
        ("shoot", unless_usual(plan.shooting, SHOOTING)),
        ("back_out", unless_usual(plan.withdrawal, WITHDRAWALS)),
        ("run", unless_usual(plan.retreat, RETREATS)),
    ];
    Table::from_iter(keys.into_iter().filter_map(|(key, value)| Some((key.to_string(), value?)))).into()
}

fn unless_usual<T: PartialEq + Default>(choice: T, names: &[(&str, T)]) -> Option<Value> {
    names.iter().find(|named| named.1 == choice && choice != T::default()).map(|named| named.0.into())
}
