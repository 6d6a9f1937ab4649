//! A DM's own rules, classes and monsters, with values worked out by hand.

use crate::common::{assert_figure, figure, run};
use crate::{ATTACK, run_with};

/// The mean damage of `ATTACK`, which is 0.5 × 4.5 by the book.
#[track_caller]
fn assert_damage(rule: &str, expected: f64) {
    let results = run(&format!("[[variant]]\nname = 'own'\n[variant.rule.own]\n{rule}\n{ATTACK}"));
    assert_figure(figure(&results, "attack", "own", "damage"), expected);
}

#[test]
fn rules_on_cells_give_their_worked_damage() {
    let wide = "set.attack.critical = 'natural >= 19'\nset.damage.critical = '3 * damage.normal'";
    assert_damage(wide, 0.4 * 4.5 + 0.1 * 13.5);
    // Rolls of 11 to 20 hit by 0 to 9, and the top five hit by 5 or more.
    assert_damage("add.damage.bonus = 'floor((natural - attack.need) / 5)'", 0.5 * 4.5 + 0.25);
    assert_damage("set.attack.roll = '2d10'", 0.55 * 4.5);
    assert_damage("set.damage.dice = 'max(damage.dice, 3)'", 0.5 * 39.0 / 8.0);
    assert_damage("when = \"target.size == 'Medium' and hp == max-hp\"\nadd.attack.bonus = 2", 0.6 * 4.5);
    assert_damage("for = 'foes'\nset.defence.share = '1/2'", 0.5 * (1 + 1 + 1 + 2 + 2 + 3 + 3 + 4) as f64 / 8.0);
    let places =
        "table.places = '''\nroll | extra\n01–90 | 0\n91–99 | 2\n00 | 10\n'''\nadd.damage.bonus = 'places[d%]'";
    assert_damage(places, 0.5 * (4.5 + 0.18 + 0.1));
}

#[test]
fn a_new_condition_is_inflicted_at_its_odds() {
    let rule = r#"
        [[variant]]
        name = "own"
        [variant.rule.shove]
        on = "hit"
        when = "natural >= 17 and not target.off-balance"
        do = "target: if d4 == 1 then apply off balance for 2 rounds"
        condition.off-balance.add.attack.bonus = -2"#;
    assert_figure(figure(&run(&format!("{rule}{ATTACK}")), "attack", "own", "inflicts.off-balance"), 0.2 * 0.25);
}

#[test]
fn a_new_class_race_and_weapon_are_played() {
    let results = run(r#"
        [[variant]]
        name = "own"
        [variant.rule.east]
        class.brawler = { like = "thief", attacks_as = "warrior", weapons = "any", die = 12 }
        race.lizardfolk = { like = "human", move = 9 }
        weapon.katana = { like = "long sword", damage = "1d10" }
        when = "class == 'Brawlers' and race == 'lizardfolk' and weapon == 'katanas'"
        add.damage.bonus = 3

        [[attack]]
        attacker = { like = "level 5 lizardfolk brawler with katana", abilities = 10, slots = { katana = 1 } }
        target = { hp = 9, ac = 5, damage = "1d6" }"#);
    assert_figure(figure(&results, "attack", "own", "damage"), 0.5 * (5.5 + 3.0));
}

#[test]
fn a_new_spell_is_cast() {
    let results = run(r#"
        samples = 4000
        [[variant]]
        name = "own"
        [variant.rule.frost]
        spell."frost dart" = { list = "wizard", level = 1, do = "if d4 == 1 then damage 50" }

        [[fight]]
        party = { class = "mage", abilities = 12, hp = 5, spells = ["frost darts"], weapon = "dagger" }
        foes = { hp = 50, ac = 0, damage = "none" }"#);
    assert_figure(figure(&results, "fight", "own", "over_by.1"), 0.25);
}

#[test]
fn a_rule_for_one_side_keeps_its_actions_from_the_other() {
    let results = run(r#"
        samples = 200
        [[variant]]
        name = "own"
        [variant.rule.smite]
        for = "party"
        action.smite.do = "damage 50"

        [[fight]]
        party = { hp = 9, ac = 5, damage = "none" }
        foes = { hp = 9, ac = 5, damage = "none" }"#);
    assert_figure(figure(&results, "fight", "own", "win"), 1.0);
}

#[test]
fn a_plural_name_in_a_stat_block_is_still_a_dwarf_s_old_foe() {
    let results = run(r#"
        [[attack]]
        attacker = { like = "dwarf fighter with battle axe", abilities = 12, slots = { "battle axe" = 1 } }
        target = "Orcs (4): AC 6; HD 1; #AT 1; Dmg 1-8""#);
    assert_figure(figure(&results, "attack", "adnd2e", "hit"), 0.35 + 0.05);
}

#[test]
fn a_monster_is_the_same_wherever_it_is_written() {
    let table = "[[monster]]\nname = 'Bog Hound'\nac = 6\nhd = '2+1'\ndamage = '2-7'\n";
    let line = "Bog Hound: AC 6; HD 2+1; #AT 1; Dmg 2-7";
    let files = [
        ("own.toml", table),
        (
            "like.toml",
            "[[monster]]\nname = 'Bog Hound'\nlike = 'gnoll'\nac = 6\nhd = '2+1'\nthac0 = 19\ndamage = '2-7'",
        ),
        ("own.txt", line),
        ("own.csv", "Name,AC,HD,Attacks,Damage\nBog Hound,6,2+1,1,2-7\n"),
    ];
    let study = |attacker: &str| format!("[[attack]]\nattacker = '{attacker}'\ntarget = {{ like = 'orc', ac = 8 }}\n");
    let mut scenarios = vec![study(line), study("bog hounds") + table];
    scenarios.extend(files.iter().map(|(name, _)| format!("bestiary = '{name}'\n{}", study("BOG-HOUND"))));
    for scenario in scenarios {
        let ran = run_with(&[&files[..], &[("s.toml", &scenario)]].concat(), &["run", "s.toml", "--format", "json"]);
        let json: serde_json::Value = serde_json::from_str(&ran.out).unwrap_or_else(|_| panic!("{}", ran.err));
        let damage = json["results"].as_array().unwrap().iter().find(|row| row["metric"] == "damage").unwrap();
        assert!((damage["value"].as_f64().unwrap() - 0.5 * 4.5).abs() < 1e-9, "{scenario}: {damage}");
    }
}

#[test]
fn new_hit_dice_replace_the_figures_that_came_with_the_old() {
    let results = run(r#"
        monster = [
            { name = "Hound", ac = 6, hd = 1, hp = 1, thac0 = 20, damage = 1 },
            { name = "Pack Leader", like = "hound", hd = 5 },
        ]
        [[attack]]
        attacker = "{who}"
        target = { like = "hound", ac = 0 }
        sweep.who = ["pack leader", { name = "inline", like = "hound", hd = 5 }]"#);
    // Five hit dice attack with THAC0 15.
    for case in ["attack (pack leader)", "attack (inline)"] {
        assert_figure(figure(&results, case, "adnd2e", "hit"), 0.3);
    }
}
