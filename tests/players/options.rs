//! An option that is drawn at random never costs the party much.

use crate::common::run;
use crate::{SLACK, score};
use houserule::dice::{Luck, Stream};

/// `OPTION_DRAWS=200` makes a longer search.
const USUAL_DRAWS: u64 = 6;

fn pick<'a>(luck: &mut Stream, options: &[&'a str]) -> &'a str {
    options[luck.below(options.len())]
}

fn effect_on_foes(luck: &mut Stream) -> String {
    let dice = format!("{}d{}", 1 + luck.below(4), pick(luck, &["2", "4", "6"]));
    let condition = pick(luck, &["stunned", "prone", "kneeling", "asleep", "slowed", "blessed", "invisible"]);
    match luck.below(7) {
        0 => format!("damage {dice}"),
        1 => format!("save spell else damage {dice}"),
        2 => format!("save spell else apply {condition} for {}", 1 + luck.below(3)),
        3 => format!("damage {dice}; self: lose {}", 1 + luck.below(6)),
        4 => format!("damage {dice}; self: apply {condition} for 2"),
        5 => format!("damage {dice}; allies: damage 1d4"),
        _ => format!("heal {dice}"),
    }
}

/// The keys of an action or a spell.
fn action(luck: &mut Stream) -> String {
    let limit = pick(luck, &["", "", "limit = '1 per fight', "]);
    match luck.below(4) {
        0 => {
            let effect =
                pick(luck, &["heal 1", "heal 2d6", "apply blessed for 3", "apply stunned for 1", "apply invisible"]);
            format!("{limit}aim = '{}', do = '{effect}'", pick(luck, &["self", "allies"]))
        }
        _ => {
            let (range, targets) = (pick(luck, &["0", "30", "120"]), 1 + luck.below(3));
            format!("{limit}range = {range}, targets = {targets}, do = '{}'", effect_on_foes(luck))
        }
    }
}

/// The lines of a rule that gives the party one more thing to choose.
fn option(luck: &mut Stream) -> String {
    let who = pick(luck, &["party", "party and warrior", "party and wizard", "party and not warrior"]);
    match luck.below(6) {
        0 | 1 => format!("action.trick = {{ when = '{who}', {} }}", action(luck)),
        2 | 3 => {
            let keys = action(luck).replace("limit = '1 per fight', ", "");
            format!("spell.trick = {{ list = '{}', level = 1, {keys} }}", pick(luck, &["wizard", "priest"]))
        }
        4 => {
            let (hit, damage) = (luck.below(9) as i32 - 6, luck.below(7) as i32 - 2);
            format!(
                "action.trick = {{ when = '{who}', attack = 'melee', add.attack.bonus = {hit}, add.damage.bonus = {damage} }}"
            )
        }
        _ => {
            let (like, dice) =
                (pick(luck, &["club", "long sword", "two-handed sword", "sling"]), pick(luck, &["1d4", "1d8", "2d6"]));
            let flaw = pick(
                luck,
                &[
                    "set.attack.ready = 'round > 1'",
                    "on = 'miss'\ndo = 'lose 2'",
                    "add.attack.bonus = -3",
                    "add.attack.bonus = 0",
                ],
            );
            format!(
                "weapon.oddity = {{ like = '{like}', damage = '{dice}', large = '{dice}' }}\n\
                 [[variant.rule.option.part]]\nwhen = \"weapon == 'oddity'\"\n{flaw}"
            )
        }
    }
}

#[test]
fn no_option_lowers_the_score() {
    let draws = std::env::var("OPTION_DRAWS").map_or(USUAL_DRAWS, |draws| draws.parse().unwrap());
    let mut losses = Vec::new();
    for draw in 0..draws {
        let luck = &mut Luck::new(draw).stream();
        let option = option(luck);
        let (level, foes) =
            [(1, "5 orcs"), (3, "7 gnolls"), (3, "3 ogres"), (5, "13 bugbears"), (5, "2 trolls")][luck.below(5)];
        let ground =
            pick(luck, &["", "distance = 30", "distance = 120\nfrontage = 'open'", "distance = 60\nfrontage = 2"]);
        let party =
            ["fighter", "cleric", "mage", "thief"].map(|class| format!("'typical level {level} {class}'")).join(", ");
        let results = run(&format!(
            "samples = 10_000\n[[variant]]\nname = 'without'\n[[variant]]\nname = 'with'\n[variant.rule.option]\n{option}\n\
             [[fight]]\nname = 'f'\nparty = [{party}]\nfoes = '{foes}'\n{ground}"
        ));
        let loss = score(&results, "f", "without", 4.0) - score(&results, "f", "with", 4.0);
        losses.push((loss, format!("draw {draw}, level {level} against {foes}, {ground:?}: {option}")));
    }
    losses.sort_by(|a, b| b.0.total_cmp(&a.0));
    println!("the worst loss is {:.4}, in {}", losses[0].0, losses[0].1);
    losses.retain(|(loss, _)| *loss > SLACK);
    assert!(losses.is_empty(), "{losses:#?}");
}
