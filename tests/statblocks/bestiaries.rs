//! The ways in which whole bestiaries set out their values.

use crate::*;

fn records(list: Value) -> Import {
    read_named("fen.json", &list.to_string())
}

#[test]
fn a_variant_is_named_by_its_type() {
    let variants = json!([{ "type": "Giant", "ac": 5, "hd": 3, "damage": "1d8" }]);
    let import = records(json!([{ "name": "Newt", "category": "Animal", "variants": variants }]));
    assert_eq!(summaries(&import), ["Newt, Giant: AC 5 3d8 1d8"]);
    assert_eq!(import.creatures[0].kind, ["animal"]);
}

#[test]
fn values_may_be_kept_under_system() {
    let system = json!({ "ac": 5, "hd": 3, "damage": "1d8", "move": { "walk": 9, "fly": 18 } });
    let newt = &records(json!([{ "name": "Newt", "system": system }])).creatures[0];
    assert_eq!((newt.name.as_str(), newt.movement, in_play(newt)), ("Newt", Some(9), vec!["flight 18"]));
}

#[test]
fn a_list_of_attacks_gives_its_own_dice() {
    let attacks = ["Two-handed axe (1d10)", "Sling (1d4)", "2 kicks (1d3)"];
    let import = records(json!([{ "name": "Newt", "ac": 5, "hd": 3, "attacks": attacks, "damage": ["1d10", "1d4"] }]));
    let newt = &import.creatures[0];
    assert_eq!((routine(newt).as_str(), newt.missile.as_deref()), ("1d10/1d3/1d3", Some("1d4")));
    assert!(noted(newt, Choice::AttackCount));
}

#[test]
fn words_in_place_of_a_value_are_commented() {
    let king = one("Name,AC,HD,hp,Dmg\nKing,By armour,Special,22,1d8");
    assert_eq!((summary(&king).as_str(), king.hd), ("King: AC 10 22 1d8", None));
    assert!(noted(&king, Choice::SeveralAc) && noted(&king, Choice::LeftOut));
    let wailer = one("Wailer: AC 7; HD 3; Dmg Special; SA shriek");
    assert_eq!((routine(&wailer).as_str(), noted(&wailer, Choice::NoAttack)), ("", true));
    assert_eq!(refusal("Wailer: AC 7; HD 3; Dmg See below; SA shriek"), Cause::NotAValue);
}

#[test]
fn dashes_around_a_value_are_no_sign() {
    assert_eq!(summary(&one("Name,AC,HD,Dmg\nNewt,- 5 -,- 2 -,- 1d4 -")), "Newt: AC 5 2d8 1d4");
}

#[test]
fn a_flying_rate_is_found() {
    for (printed, is_a_guess) in [("6/18", true), ("6, 18 (fly)", false)] {
        let newt = one(&format!("Newt: AC 6; HD 1; Dmg 1; MV {printed}"));
        assert_eq!((in_play(&newt), noted(&newt, Choice::MoveScale)), (vec!["flight 18"], is_a_guess), "{printed}");
    }
}

#[test]
fn a_book_of_short_moves_is_in_feet_a_round() {
    let book = |rows| read(&format!("Name,AC,HD,Dmg,Save,Move\n{}", "Newt,6,1,1,F1,40 ft.\n".repeat(rows)));
    assert_eq!([2, 12].map(|rows| book(rows).creatures[0].movement), [Some(4), Some(12)]);
}

#[test]
fn a_value_may_wrap_in_double_spaced_text() {
    let lines = [
        "Newt",
        "AC: 6",
        "HD: 2",
        "Attacks: 2x Claw (1d4)",
        "Horn (1d8)",
        "Morale: 9",
        "Eft",
        "AC: 7",
        "HD: 1",
        "Attacks: Bite (1d3)",
    ];
    let import = read(&lines.join("\n\n"));
    assert_eq!(summaries(&import), ["Newt: AC 6 2d8 1d4/1d4/1d8", "Eft: AC 7 1d8 1d3"]);
    assert_eq!(import.creatures[0].morale, Some(9));
}

#[test]
fn markdown_may_hold_tables_in_html() {
    let rows = [
        ["", "Pond", "Fen"],
        ["Move:", "30-ft", "30-ft; 90-ft flying"],
        ["AC:", "7", "5"],
        ["HD:", "1", "3"],
        ["Damage:", "1d3", "1d8"],
    ];
    let rows = rows.map(|cells| {
        format!("<tr><td><strong>{}</strong></td><td>{}</td><td>{}</td></tr>", cells[0], cells[1], cells[2])
    });
    let prose = "**Pond newt:** It is immune to cold.\n\n**Fen newt:** Its bite is poisonous.";
    let import = read(&format!("**Newt**\n\n<table><tbody>{}</tbody></table>\n\n{prose}", rows.concat()));
    assert_eq!(summaries(&import), ["Newt, Pond: AC 7 1d8 1d3", "Newt, Fen: AC 5 3d8 1d8"]);
    let [pond, fen] = import.creatures.as_slice() else { panic!("{import:?}") };
    assert_eq!((pond.line, pond.movement, in_play(pond)), (3, Some(3), vec!["immune to cold"]));
    assert_eq!(in_play(fen), ["poison", "flight 9"]);
}

#[test]
fn a_title_may_stand_above_a_remark() {
    let block = "\n\nAC: 6\nHD: 2\nDamage: 1d4, 1d6, or 1d8\nMorale: 8";
    assert_eq!(summary(&one(&format!("**Bog Newt**\n\n(turned as a wight){block}"))), "Bog Newt: AC 6 2d8 1d4");
    assert_eq!(one(&format!("**Newt (Eft; Ask)**{block}")).name, "Newt (Eft; Ask)");
}

#[test]
fn columns_may_share_an_armour_class() {
    let import = read("Newt\n\tPond\tFen\nAC:\t7\nHD:\t1\t3\nDamage:\t1d3\t1d8");
    assert_eq!(summaries(&import), ["Newt, Pond: AC 7 1d8 1d3", "Newt, Fen: AC 7 3d8 1d8"]);
}

#[test]
fn a_page_s_numbers_and_abilities_do_not_break_its_block() {
    let newt = one(
        "Newt\n\n2145, 1089\n\nAC: 6\nHD: 2\nDamage: 1d4 (x2 claws)\nSA: Foes count as AC 5\nSD: Shadow\nMorale: 14",
    );
    assert_eq!((summary(&newt).as_str(), newt.morale, newt.kind.len()), ("Newt: AC 6 2d8 1d4/1d4", Some(14), 0));
}

#[test]
fn a_row_of_totals_is_no_creature() {
    let import = read("Name,AC,hp,Dmg,ML\nNewt,6,4,1,7\nEft,7,3,1,8\nTotal,13,7,2,15");
    assert_eq!((import.creatures.len(), import.creatures[0].morale_2d6), (2, Some(7)));
    assert_eq!(import.skipped[0].problems[0].code, Cause::NotRead);
}
