//! Binding wounds is among the days' tests.

use crate::rig::*;

#[test]
fn criticals() {
    // 1d8+2 hits on 10 to 19 for 6.5, and on 20 for what each rule says.
    let table = mean(&[10, 8], |d| {
        ([1.5, 1.5, 1.5, 1.5, 1.5, 2., 2., 2., 2., 3.][d[0] as usize - 1] * f64::from(d[1] + 2)).floor()
    });
    for (rule, critical) in [
        ("maximum-criticals", 10.0),
        ("double-dice", 11.0),
        ("double-damage", 13.0),
        ("confirmed-criticals", 0.55 * 11.0 + 0.45 * 6.5),
        ("critical-table", table),
    ] {
        moves(&format!("cookbook:{rule}"), "damage", [0.55 * 6.5, 0.5 * 6.5 + 0.05 * critical], |table| {
            table.attack(&ally("damage = '1d8+2'"), &foe(""))
        });
    }
}

#[test]
fn a_20_swings_again_and_again() {
    // With a 20 one time in four, each attack is 4/3 of an attack.
    moves("cookbook:swing-again", "party.ally.dealt", [1.0, 4.0 / 3.0], |table| {
        table.rig("set.attack.roll = '16 + d4'").rounds(1).duel(&ally(""), &foe(""))
    });
}

#[test]
fn fumbles_roll_on_their_table() {
    // The ally always fumbles its own attack in round 1; all other attacks hit.
    let fumbling = |rounds| {
        move |table: Table| {
            let table = table
                .rig("set.attack.roll = \"if name == 'ally' and round == 1 and target.name == 'foe' then 1 else 19\"");
            let party = [&*ally(""), &foe("name = 'friend'")];
            table.party_first().rounds(rounds).fight(&party, &[&foe("damage = '1'")], "")
        }
    };
    moves("cookbook:fumbles", "foes.foe.dealt", [1.0, 1.0 + 2.0 / 6.0], fumbling(1));
    moves("cookbook:fumbles", "party.ally.dealt", [1.0, 4.0 / 6.0], fumbling(2));
    moves("cookbook:fumbles", "party.friend.taken", [0.5, 0.5 + 1.0 / 6.0], fumbling(1));
}

#[test]
fn an_exploding_d6_has_a_mean_of_4_2() {
    moves("cookbook:exploding-damage", "damage", [7.0, 8.4], |t| t.sure().attack(&ally("damage = '2d6'"), &foe("")));
    under("adnd2e").sure().attack(&ally("damage = '1d6!'"), &foe("")).is("damage", 4.2);
}

#[test]
fn two_handed_weapons_keep_the_better_roll() {
    let better = mean(&[10, 10], |d| d[0].max(d[1]).into());
    moves("cookbook:best-of-two", "damage", [5.5, better], |t| t.sure().attack(&pc("weapon = 'halberd'"), &foe("")));
    under("cookbook:best-of-two").sure().attack(&pc(""), &foe("")).is("damage", 4.5);
}

#[test]
fn weapons_deal_the_class_s_hit_die() {
    for (keys, damage) in [("weapon = 'dagger'", [2.5, 5.5]), ("class = 'mage', weapon = 'staff'", [3.5, 2.5])] {
        moves("cookbook:class-damage", "damage", damage, |table| table.sure().attack(&pc(keys), &foe("")));
    }
}

#[test]
fn armour_soaks_down_to_0() {
    for (weapon, armour, soaked) in
        [("club", "plate mail", 2), ("short sword", "plate mail", 3), ("club", "leather", 1)]
    {
        let through = mean(&[6], |d| (d[0] - soaked).max(0).into());
        moves("cookbook:armour-soaks", "damage", [3.5, through], |table| {
            table.sure().attack(&pc(&format!("weapon = '{weapon}'")), &pc(&format!("armour = '{armour}'")))
        });
    }
}

#[test]
fn advantage_keeps_the_better_d20_and_forgets_the_other() {
    let prone = foe("conditions = ['prone']");
    let either = 1.0 - 0.45 * 0.45;
    moves("cookbook:advantage", "hit", [needing(6), either], |table| table.attack(&ally(""), &prone));
    moves("cookbook:advantage", "hit", [needing(8), either], |t| t.attack_at(&ally(""), &foe(""), "place = 6"));
    under("cookbook:advantage").with("cookbook:double-dice").attack(&ally(""), &prone).is("critical", 0.0975);
}

#[test]
fn the_escalation_die_helps_only_the_party() {
    let rule = "cookbook:escalation-die";
    for (round, need) in [(3, 8), (12, 4)] {
        moves(rule, "hit", [10, need].map(needing), |t| t.attack_at(&ally(""), &foe(""), &format!("round = {round}")));
    }
    under(rule)
        .rounds(3)
        .duel(&ally(""), &foe("damage = '1'"))
        .is("foes.foe.dealt", 3.0 * 0.55)
        .is("party.ally.dealt", 1.8);
}

#[test]
fn a_shield_splinters_once() {
    // Two blows, each enough to fell. The second needs 10 if the first broke the shield.
    moves("cookbook:splintered-shields", "party.pc.falls", [0.75, 0.5 * 0.55], |table| {
        table.foes_last(1).duel(&pc("hp = 3, shield = 'medium'"), &foe("damage = '3/3'"))
    });
}

#[test]
fn cleaving_and_sweeping_go_by_level() {
    let mowing = |hd: &'static str| {
        move |table: Table| {
            table.sure().rounds(1).duel(&pc("level = 4"), &foe(&format!("count = 9, hp = 1, hd = '{hd}'")))
        }
    };
    moves("cookbook:cleave", "foes_dead", [1.0, 5.0], mowing("1"));
    moves("cookbook:sweep", "foes_dead", [1.0, 4.0], mowing("1-1"));
    mowing("1")(under("cookbook:sweep")).is("foes_dead", 1.0);
}

#[test]
fn stances_turn_at_half_hit_points() {
    moves("cookbook:stances", "hit", [needing(10), needing(6)], |table| table.attack(&ally(""), &foe("")));
    moves("cookbook:stances", "party.ally.dealt", [needing(10), needing(14)], |table| {
        table.rig("on = 'fight-start', do = 'set hp to 500'").rounds(1).duel(&ally(""), &foe(""))
    });
}

#[test]
fn the_longer_weapon_strikes_first_in_round_1() {
    let duel = |hp: u32| {
        move |table: Table| {
            table.counting().duel(&pc(&format!("hp = {hp}, weapon = 'spear'")), &pc(&format!("hp = {hp}")))
        }
    };
    moves("cookbook:reach", "win", [0.45, 1.0], duel(1));
    duel(2)(under("cookbook:reach")).is("win", 0.45);
}

#[test]
fn luck_rerolls_one_save_a_day() {
    // Two bites, each saved against on 14.
    let (saves, fails) = (needing(14), 1.0 - needing(14));
    let lives = [saves * saves, saves * saves * (1.0 + 2.0 * fails)];
    moves("cookbook:luck", "party.pc.dies", lives.map(|share| 1.0 - share), |table| {
        table.sure().foes_last(2).duel(&pc("hp = 99"), &foe("damage = '1', special = ['poison']"))
    });
}

#[test]
fn an_arcane_bolt_never_runs_out() {
    // Thirty rounds of 3d4 from behind the line.
    let mage = pc("class = 'mage', level = 8, spells = [], rank = 'back'");
    moves("cookbook:arcane-bolt", "party.pc.dealt", [0.0, 30.0 * 7.5], |table| {
        table.sure().rounds(30).samples(500).fight(&[&ally(""), &mage], &[&foe("")], "")
    });
}

/// The foe strikes the character once, in round 1. The ally keeps the fight going.
fn one_blow(table: Table, rounds: u32, victim: &str, damage: u32) -> Seen {
    let table = table.sure().rig("for = 'foes', set.attack.ready = 'round == 1'").foes_first().foes_last(rounds);
    let table = table.rig("for = 'party', set.damage.dealt = 1");
    table.fight(&[&pc(victim), &ally("")], &[&foe(&format!("damage = '{damage}', target = 'weakest'"))], "")
}

#[test]
fn a_death_save_wakes_in_1d6_rounds() {
    moves("cookbook:death-save", "party.pc.dies", [1.0, 0.65], |table| one_blow(table, 10, "hp = 5", 30));
    moves("cookbook:death-save", "party.pc.dealt", [0.0, 0.35 * (10.0 - 3.5)], |t| one_blow(t, 10, "hp = 5", 30));
}

#[test]
fn dismemberment_rolls_2d6() {
    let seen = one_blow(under("cookbook:dismemberment"), 1, "hp = 5", 30);
    // It dies on 2 to 4, falls on up to 8, and fights on this round on 11 or 12.
    seen.is("party.pc.dies", 6.0 / 36.0).is("party.pc.falls", 26.0 / 36.0).is("party.pc.dealt", 3.0 / 36.0);
}

#[test]
fn death_comes_below_minus_level() {
    moves("cookbook:death-by-level", "party.pc.dies", [1.0, 0.0], |table| one_blow(table, 1, "hp = 5, level = 3", 8));
    one_blow(under("cookbook:death-by-level"), 1, "hp = 5, level = 3", 9).is("party.pc.dies", 1.0);
}

#[test]
fn wounds_come_off_constitution() {
    // At -4, Constitution 10 is 6: it acts on 6 or less.
    moves("cookbook:wounds", "party.pc.dealt", [0.0, 5.0 * 0.3], |table| one_blow(table, 5, "hp = 5", 9));
    one_blow(under("cookbook:wounds"), 1, "hp = 5", 15).is("party.pc.dies", 1.0);
}

#[test]
fn rerolled_hit_dice_keep_the_better_total() {
    let best = mean(&[4; 6], |d| d[0].max(d[1] + d[2]).max(d[3] + d[4] + d[5]).into());
    moves("cookbook:reroll-hit-dice", "hp", [7.5, best], |table| table.sheet(&pc("class = 'mage', level = 3"), &[]));
}

#[test]
fn slow_poison_runs_its_six_rounds_in_the_fight_or_after() {
    for rounds in [2, 9] {
        let table = under("cookbook:slow-poison").sure().rig("for = 'foes', set.attack.ready = 'round == 1'");
        let seen = table.foes_last(rounds).duel(&pc("hp = 99"), &foe("damage = '1', special = ['poison']"));
        seen.is("party.pc.dies", 0.0).is("party.pc.taken", 1.0 + 0.65 * 21.0);
    }
}
