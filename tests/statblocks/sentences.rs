//! Abilities that are told in sentences, under a label or in a description.

use crate::*;

fn told(prose: &str) -> StatBlock {
    one(&format!("Newt\nArmour Class: 6\nHit Dice: 4\nAttacks: 1\nDamage: 1d6\nMorale: 8\n\n{prose}"))
}

fn listed(special: &[&str]) -> StatBlock {
    let record = json!([{ "name": "Newt", "ac": 6, "hd": 4, "damage": "1d6", "special": special }]);
    read_named("newt.json", &record.to_string()).creatures.remove(0)
}

#[track_caller]
fn assert_told(cases: &[(&str, &[&str])]) {
    for (prose, expected) in cases {
        assert_eq!(in_play(&told(prose)), *expected, "{prose}");
    }
}

#[test]
fn attacks_are_read_from_sentences() {
    assert_told(&[
        ("The fangs of a newt inject a thin venom.", &["poison"]),
        ("Whoever is stung must save vs. poison or lie helpless until dawn.", &["sickening poison"]),
        ("A wet touch will paralyse a grown man.", &["paralysis"]),
        ("Each kiss drains 2 levels.", &["energy drain 2"]),
        ("Once a day it exhales a cloud of frost, for 3d6 damage.", &["cold breath 3d6", "daily breaths 1"]),
        ("It radiates fear.", &["fear"]),
        ("It sucks blood at a rate of 2-5 points each round.", &["blood drain 1d4+1"]),
        ("All who see it must save or stand frozen with terror.", &["paralysing fear"]),
        ("Its coils crush for 2d4 damage each round.", &["constriction 2d4"]),
        ("When both paws land, it does an extra 2d6 damage.", &["hug 2d6"]),
        ("It charges out of the reeds for double damage.", &["charge"]),
        ("The reek of it sickens all who fail to save.", &["stench"]),
        ("It loses a head for each 8 points that it takes.", &["heads"]),
    ]);
}

#[test]
fn defences_are_read_from_sentences() {
    assert_told(&[
        ("Edged weapons do only half damage, but cold does not harm it.", &["resists edges", "immune to cold"]),
        ("It cannot be harmed by acid.", &["immune to acid"]),
        ("It cannot be charmed or held.", &["immune to charm", "immune to hold"]),
        ("It is immune to cutting weapons.", &["blunt to hit"]),
        ("It is immune to weapons of less than +3.", &["magic to hit 3"]),
        ("Like other newts, it regenerates 2 hp per round.", &["regeneration 2"]),
        ("It is never surprised.", &["alert"]),
        ("Its foes have -3 on their surprise rolls.", &["stealthy 3"]),
        // 7 in 8 is 5.25 in 6.
        ("It surprises on 1-7 on 1d8.", &["surprises 5"]),
    ]);
}

#[test]
fn a_mention_is_not_an_ability() {
    assert_told(&[
        ("Its poison does not harm eels.", &[]),
        ("Its thralls have no magic and are unable to harm it.", &[]),
        ("A spear that is set against a charge does double damage.", &[]),
        ("It regenerates 2 hp every other round.", &[]),
        ("It can breathe underwater, and dreads fire.", &[]),
    ]);
    assert_eq!(in_play(&one("Newt: AC 6; HD 1; Dmg 1; MR saves vs poison at +4")), [""; 0]);
    let wolfsbane = listed(&["A sprig of mint will make it save vs. poison or else run away in fear."]);
    assert_eq!((in_play(&wolfsbane).len(), wolfsbane.special.len()), (0, 1));
}

#[test]
fn a_list_may_hold_named_traits() {
    let newt = listed(&[
        "Blood drain: Once it has a hold, it feeds, and so deals 1d4 damage each round.",
        "Immunities: Fire, and acid too.",
        "Croak: Loud, low and long. It carries for a mile.",
    ]);
    assert_eq!(newt.special, ["blood drain 1d4", "immune to fire", "immune to acid", "Croak (not simulated)"]);
    assert_eq!(in_play(&listed(&["Poison: save or die; immune to cold."])), ["poison", "immune to cold"]);
}

#[test]
fn a_sentence_in_a_list_is_not_cut_at_its_commas() {
    let newt = listed(&["While the moon is up, a newt may be wounded only by magic blades, or by silvered weapons."]);
    assert_eq!(newt.special, ["silver or magic to hit"]);
}

#[test]
fn short_items_are_read() {
    let cases: [(&str, &[&str]); 9] = [
        ("SA Charge", &["charge"]),
        ("SA Surprise (-4)", &["stealthy 4"]),
        ("SD +3 on all saves", &["save bonus 3"]),
        ("SD Hit by +1 or better enchanted weapons", &["magic to hit 1"]),
        ("SD +2 or better weapon", &["magic to hit 2"]),
        ("SD Immunity (Weapons < +2)", &["magic to hit 2"]),
        ("SD Immune to cold, as well as sleep, charm", &["immune to cold", "immune to sleep", "immune to charm"]),
        ("SD Immunity to Charm, Shapechange", &["immune to charm", "Shapechange (not simulated)"]),
        ("Special: flying 180' (60')", &["flight 18"]),
    ];
    for (text, expected) in cases {
        assert_eq!(one(&format!("Newt: AC 6; HD 1; Dmg 1; {text}")).special, expected, "{text}");
    }
}

#[test]
fn spells_are_read_from_traits_and_items() {
    let newt = told("- **Spell-like powers:** Detect invisibility, web and haste, as a 9th-level caster.");
    assert_eq!((newt.spells.join(", "), in_play(&newt)), ("haste, web".into(), vec!["caster level 9"]));
    assert_eq!(listed(&["Cone of cold", "Web"]).spells, ["cone of cold"]);
}
