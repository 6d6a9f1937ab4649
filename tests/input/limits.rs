//! Input at a stated limit runs, and input past it is refused.

use crate::common::{assert_figure, figure, path, run, try_run};
use crate::{ATTACK, refusal, run_with};
use houserule::input::limits::*;
use std::io::Write;

fn under(rule: &str) -> String {
    format!("[[variant]]\nname = 'own'\n[variant.rule.own]\n{rule}\n{ATTACK}")
}

fn bonus(formula: &str) -> String {
    under(&format!("add.damage.bonus = '{formula}'"))
}

fn fight(foes: &str) -> String {
    format!("samples = 2\n[[fight]]\nparty = 'ogre'\nfoes = {foes}\n")
}

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|i| line(i) + "\n").collect()
}

#[track_caller]
fn assert_edge(limit: usize, scenario: impl Fn(usize) -> String) {
    try_run(&scenario(limit)).unwrap_or_else(|error| panic!("at the limit of {limit}: {error}"));
    let error = refusal(&scenario(limit + 1));
    assert!(error.contains(&limit.to_string()), "{error}");
}

#[test]
fn the_manual_states_every_limit() {
    let manual = std::fs::read_to_string(path("docs/limits.md")).unwrap();
    let stated = regex::Regex::new(r"(?m)^\|.*\| ([\d,]+)( MB)? \| `(\w+)` \|$").unwrap();
    let number = |digits: &str| digits.replace([',', '_'], "").parse::<u64>().unwrap();
    let limits = |pattern: &regex::Regex, text: &str, [digits, megabytes, name]: [usize; 3]| {
        let limit = |found: regex::Captures| {
            (found[name].to_string(), number(&found[digits]) << found.get(megabytes).map_or(0, |_| 20))
        };
        pattern.captures_iter(text).map(limit).collect::<std::collections::BTreeMap<_, _>>()
    };
    let declared = regex::Regex::new(r"pub const (\w+): \w+ = ([\d_]+)( << 20)?;").unwrap();
    let source = std::fs::read_to_string(path("src/input/limits.rs")).unwrap();
    let declared = limits(&declared, &source, [2, 3, 1]);
    assert_eq!(declared.len(), source.matches("pub const").count());
    assert_eq!(limits(&stated, &manual, [1, 2, 3]), declared);
}

#[test]
fn dice() {
    assert_edge(DICE as usize, |n| bonus(&format!("{n}d2")));
    assert_edge(SIDES as usize, |n| bonus(&format!("1d{n}")));
    assert_edge(KEPT_DICE as usize, |n| bonus(&format!("{n}d6kh3")));
    assert_edge(NATURALS, |n| under(&format!("set.attack.roll = 'd{n}'")));
    let endless = [
        ("1d1!", "never stop"),
        ("1d6r6", "never stop"),
        ("99999999999d6", "too many dice"),
        ("1000d10000", "too many possible totals"),
        ("1000d6!", "too many possible totals"),
        ("d500 * d500", "too many possible totals"),
        ("d10000 * d10000", "too much work"),
        ("(d1000)d(d20)", "too much work"),
        ("times(1000, times(1000, d2))", "more than 10000 parts"),
    ];
    for (dice, cause) in endless {
        let error = refusal(&bonus(dice));
        assert!(error.starts_with("test.toml:4:") && error.contains(cause), "{dice}: {error}");
    }
}

#[test]
fn formulas() {
    assert_edge(FORMULA_BYTES, |n| bonus(&format!("1 +{}1", " ".repeat(n - 4))));
    assert_edge(FORMULA_DEPTH, |n| bonus(&format!("{}1{}", "(".repeat(n - 1), ")".repeat(n - 1))));
    assert!(refusal(&bonus(&format!("{}1{}", "(".repeat(10_000), ")".repeat(10_000)))).contains("at most"));
    assert!(refusal(&format!("title = {}{}", "[".repeat(10_000), "]".repeat(10_000))).contains("recurs"));
    assert!(refusal(&bonus(&format!("{}level{}", "most(".repeat(40), ")".repeat(40)))).contains("cells of their own"));
}

#[test]
fn cells_that_double_at_each_step() {
    let doubled = |first: &str, steps| {
        let cells = lines(steps, |i| format!("cell.c{} = 'c{i} + c{i}'", i + 1));
        under(&format!("cell.c0 = '{first}'\n{cells}add.damage.bonus = 'min(3, c{steps})'"))
    };
    assert_figure(figure(&run(&doubled("round", 80)), "attack", "own", "damage"), 0.5 * 7.5);
    assert!(refusal(&doubled("d6", 80)).contains(&format!("more than {FORMULA_SIZE} parts")));
    assert!(refusal(&doubled("1", 1000)).contains(&format!("more than {CELL_DEPTH} deep")));
}

#[test]
fn tables() {
    let table = |rows, columns| {
        let heading: String = (1..columns).map(|i| format!("| c{i}")).collect();
        under(&format!("table.own = '''\nroll {heading}\n{}'''", lines(rows, |i| format!("{i} | 1"))))
    };
    assert_edge(ROWS, |n| table(n, 2));
    assert_edge(COLUMNS, |n| table(2, n));
    assert_edge(NEW_ROWS, |n| under(&lines(n, |i| format!("race.r{i}.like = 'elf'"))));
    let circle = "on = 'turn'\ndo = 'roll d2 on own'\ntable.own = '''\nroll | do\n1 | roll d2 on own\n'''";
    assert!(refusal(&under(circle)).contains("leads back to itself"));
}

#[test]
fn creatures() {
    assert_edge(CREATURES, |n| fight(&format!("'{} kobolds'", n - 1)));
    assert_edge(ENTRIES, |n| fight(&format!("[{}]", "'orc',".repeat(n))));
    assert_edge(LEVEL as usize, |n| fight(&format!("{{ class = 'fighter', abilities = 12, level = {n} }}")));
    assert_edge(HIT_POINTS as usize, |n| fight(&format!("{{ like = 'orc', hp = {n} }}")));
    assert_edge(BLOWS, |n| fight(&format!("{{ like = 'orc', damage = [{}] }}", "1,".repeat(n))));
}

#[test]
fn the_largest_wounds_do_not_overflow() {
    let giants = "{ count = 100, hp = 100000, ac = 10, thac0 = 1, rate = 60, damage = '99999999999999' }";
    let results = run(&format!("samples = 3\n[[fight]]\nparty = {giants}\nfoes = {giants}"));
    assert!(results.figures.iter().all(|figure| figure.estimate.value >= 0.0));
    assert_figure(figure(&results, "fight", "adnd2e", "stalemate"), 0.0);
}

#[test]
fn scenarios() {
    let variants = |count| lines(count, |i| format!("[[variant]]\nname = 'v{i}'"));
    assert!(refusal(&(variants(VARIANTS + 1) + ATTACK)).contains(&format!("at most {VARIANTS} variants")));
    assert!(refusal(&format!("{ATTACK}sweep.ac = '1..1e15'")).contains(&format!("at most {CASES} values")));
    assert!(
        refusal(&format!("{ATTACK}sweep = {{ ac = '0..100', round = '1..100' }}")).contains(&format!("{CASES} cases"))
    );
    assert!(refusal(&format!("{}{ATTACK}sweep.round = '1..200'", variants(101))).contains(&RUNS.to_string()));
    assert!(
        refusal(&format!("{ATTACK}{}", lines(SWEEPS + 1, |i| format!("sweep.s{i} = [1]")))).contains("sweeps at most")
    );
    let swelling = lines(SWEEPS, |i| format!("sweep.s{i} = ['{}']", format!("{{s{}}}", i + 1).repeat(200)));
    assert!(refusal(&(fight("'{s0}'") + &swelling)).contains("larger than a file may be"));
    assert!(refusal(&format!("samples = {}{ATTACK}", SAMPLES + 1)).contains(&SAMPLES.to_string()));
}

#[track_caller]
fn assert_file_refused<T: AsRef<[u8]>>(files: &[(&str, T)], command: &str, cause: &str) {
    let ran = run_with(files, &[command, files[0].0]);
    assert!(ran.status == 2 && ran.err.contains(cause), "{}", ran.err);
}

#[test]
fn files() {
    assert_file_refused(
        &[("a.toml", "extends = 'b.toml'"), ("b.toml", "extends = 'a.toml'")],
        "rules",
        "extending itself",
    );
    let names: Vec<_> = (0..=EXTENDS_DEPTH + 1).map(|i| format!("{i}.toml")).collect();
    let chain: Vec<_> = names.windows(2).map(|pair| (&*pair[0], format!("extends = '{}'", pair[1]))).collect();
    assert_file_refused(&chain, "rules", &format!("more than {EXTENDS_DEPTH} files deep"));
    let rules = lines(RULES + 1, |i| format!("rule.r{i}.add.attack.bonus = 1"));
    assert_file_refused(&[("a.toml", rules)], "rules", &format!("at most {RULES} rules"));
    for (part, cause) in [("add.pace = 1", "changed more than"), ("on = 'turn'\ndo = 'nothing'", "triggers")] {
        assert_file_refused(&[("a.toml", lines(RULES + 1, |_| format!("[[rule.a.part]]\n{part}")))], "rules", cause);
    }
    let conditions = lines(CONDITIONS, |i| format!("condition.c{i}.idle = true"));
    assert_file_refused(&[("a.toml", conditions)], "rules", &format!("{CONDITIONS} conditions"));
    assert_file_refused(&[("a.toml", lines(NAMES, |i| format!("cell.c{i} = 1")))], "rules", &format!("{NAMES} cells"));
    assert_file_refused(&[("a.toml", " ".repeat(TOML_BYTES + 1))], "run", "limit of 4 MB");
    assert_file_refused(&[("a.csv", " ".repeat(FILE_BYTES + 1))], "import", "limit of 16 MB");
}

/// A workbook of one sheet, with these cells.
fn workbook(cells: &[(&str, &str)], padding: usize) -> Vec<u8> {
    let cell =
        |(at, text): &(&str, &str)| format!(r#"<row><c r="{at}" t="inlineStr"><is><t>{text}</t></is></c></row>"#);
    let related = |kind: &str, target: &str| {
        let kind = format!("http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}");
        format!(r#"<Relationships><Relationship Id="a" Type="{kind}" Target="{target}"/></Relationships>"#)
    };
    let cells: String = cells.iter().map(cell).collect();
    let parts = [
        ("_rels/.rels", related("officeDocument", "xl/workbook.xml")),
        ("xl/workbook.xml", r#"<workbook><sheets><sheet name="a" sheetId="1" r:id="a"/></sheets></workbook>"#.into()),
        ("xl/_rels/workbook.xml.rels", related("worksheet", "worksheets/a.xml")),
        (
            "xl/worksheets/a.xml",
            format!("<worksheet><sheetData>{cells}</sheetData>{}</worksheet>", " ".repeat(padding)),
        ),
    ];
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, text) in parts {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn workbooks() {
    let cells = [
        ("A1", "Name"),
        ("B1", "AC"),
        ("C1", "HD"),
        ("D1", "Damage"),
        ("A2", "Newt"),
        ("B2", "7"),
        ("C2", "1"),
        ("D2", "1d4"),
    ];
    let stray = workbook(&[&cells[..], &[("XFD1048576", "note to self")]].concat(), 0);
    let ran = run_with(&[("a.xlsx", stray)], &["fight", "orc", "2 newts", "--bestiary", "a.xlsx", "--samples", "10"]);
    assert_eq!(ran.status, 0, "{}", ran.err);
    assert_file_refused(&[("a.xlsx", workbook(&cells, WORKBOOK_BYTES as usize))], "import", "limit of 64 MB");
}
