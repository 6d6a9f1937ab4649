//! Other spellings, and files as other programs save them, give the same bytes.

use crate::run_with;

const RULES: &str =
    "extends = 'adnd2e'\n[rule.heavy-armour]\nwhen = \"armour == 'plate mail'\"\nadd.defence.bonus = '2 - 1'\n";
const SHEET: &str = "Name,AC,HD,Attacks,Damage\nBog Wolf,6,2+1,1,2-7\n";
const SCENARIO: &str = r#"
bestiary = "sheet.csv"
samples = 1000
[[variant]]
name = "own"
with = "rules.toml:heavy-armour"
[[fight]]
party = { name = "A", class = "fighter", level = 3, abilities = { str = "18/00" }, armour = "plate mail", weapon = "two-handed sword" }
foes = "3 bog wolf"
"#;

fn results(files: [Vec<u8>; 3]) -> String {
    let files: Vec<_> = ["rules.toml", "sheet.csv", "s.toml"].into_iter().zip(files).collect();
    let ran = run_with(&files, &["run", "s.toml", "--format", "csv"]);
    assert_eq!(ran.status, 0, "{}", ran.err);
    ran.out
}

fn resaved(save: impl Fn(&str) -> Vec<u8>) -> String {
    results([RULES, SHEET, SCENARIO].map(save))
}

#[test]
fn in_files() {
    let clean = resaved(|text| text.into());
    let respellings = [
        ("armour", "armor"),
        ("defence", "Defense"),
        ("plate mail", "Plate-Mail"),
        ("two-handed sword", "TwoHanded Swords"),
        ("18/00", "18:00"),
        ("18/00", "18(00)"),
        ("2 - 1", "2 – 1"),
        ("2-7", "2–7"),
        ("3 bog wolf", "3 x BOG-WOLVES"),
        ("3 bog wolf", "Three bog wolves"),
        ("3 bog wolf", "bog wolves (3)"),
        ("3 bog wolf", "bog wolf ×3"),
        ("1000", "\"1,000\""),
        ("1000", "\"1k\""),
        ("[[fight]]", "[[Fights]]"),
        ("adnd2e", "ADND-2E"),
        ("\n", "\r\n"),
        (SHEET, "Monsters of the fen;;;;\n;;;;\nName;AC;HD;Attacks;Damage\n;;;;\nBog Wolf;6;2+1;1;2-7\n\n"),
    ];
    for (from, to) in respellings {
        assert_eq!(resaved(|text| text.replace(from, to).into()), clean, "{to}");
    }
    assert_eq!(resaved(|text| format!("\u{feff}{text}").into()), clean);
    assert_eq!(resaved(|text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()), clean);
    assert_ne!(resaved(|text| text.replace("18/00", "18/01").into()), clean);
}

#[test]
fn on_the_command_line() {
    let fight = |party, foes, rule, samples| {
        let ran =
            run_with::<&str>(&[], &["fight", party, foes, "--with", rule, "--samples", samples, "--format", "csv"]);
        assert_eq!(ran.status, 0, "{}", ran.err);
        // The variant is named as it was typed.
        ran.out.replace(rule.rsplit(':').next().unwrap(), "")
    };
    assert_eq!(
        fight("2 level 3 dwarf fighters in chain mail", "4 orcs, ogre", "cookbook:double-dice", "1000"),
        fight("2 3rd–Level Dwarven FIGHTER in Chain-Mail", "4x Orc; an ogre", "Cookbook:Double Dice", "1,000"),
    );
    assert_eq!(
        fight("{ class = 'thief', level = 3, count = 2, abilities = 'typical' }", "ogre", "cookbook:cleave", "1k"),
        fight("2 typical level 3 thieves", "ogre", "cookbook:cleave", "1k"),
    );
}
