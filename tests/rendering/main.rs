//! Pages, charts and data files, from made-up results. `ACCEPT=1` rewrites the snapshots.

mod made_up;

use houserule::render::chart::{Axis, Effect, Line};
use houserule::render::{self, Block, Chart, Page};
use houserule::stats::Estimate;
use houserule::study::{Figure, Note, NoteKind, Results, StudyKind, Unit};
use houserule::words;
use made_up::{Case, ambush, case, results, tour};
use regex::Regex;
use std::path::Path;
use textwrap::core::display_width;

const TIERS: [&str; 4] = ["proficient", "expert", "specialist", "grand master"];

fn verdict(results: &Results) -> Vec<String> {
    let sentences = |block| if let Block::Verdict(sentences) = block { Some(sentences) } else { None };
    render::scenario_page(results).blocks.into_iter().find_map(sentences).expect("the page has a verdict")
}

fn assert_snapshot(name: &str, text: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/rendering").join(name);
    let text = text.replace(env!("CARGO_PKG_VERSION"), "VERSION");
    if std::env::var_os("ACCEPT").is_some() {
        std::fs::write(&path, &text).unwrap();
    }
    assert_eq!(text, std::fs::read_to_string(path).unwrap().replace("\r\n", "\n"), "{name}");
}

/// Results in which every name is this one, or starts with it.
fn all_named(name: &str) -> Results {
    let mut results = tour(&[name, &format!("{name}2")], &[name, &format!("{name}3")]);
    Case { sweep: vec![(name, name.into())], ..case(&mut results, StudyKind::Day, name) }.amount(name, |v| -1.5 - v);
    results.notes.push(Note { kind: NoteKind::Build, case: Some(name.into()), variant: None, text: name.into() });
    Results { title: name.into(), about: name.into(), ..results }
}

fn csv_text(all: &[Results]) -> String {
    houserule::export::csv(all).map(Result::unwrap).collect()
}

#[test]
fn a_table_that_is_written_in_parts_has_one_header_and_every_row() {
    let mut results = ambush();
    let numbered = |nth: u64| Figure { samples: nth, ..results.figures[0].clone() };
    results.figures = (0..70_000).map(numbered).collect();
    let text = csv_text(&[results]);
    let mut table = csv::Reader::from_reader(text.as_bytes());
    let column = table.headers().unwrap().iter().position(|name| name == "samples").unwrap();
    assert!(table.records().map(|row| row.unwrap()[column].parse::<u64>().unwrap()).eq(0..70_000));
}

#[test]
fn each_format_matches_its_snapshot() {
    let data = [ambush()];
    let page = render::scenario_page(&data[0]);
    assert_snapshot("ambush.txt", &render::terminal(&page));
    assert_snapshot("ambush.md", &render::markdown(&page, Some("charts")));
    assert_snapshot("ambush.svg", &page.charts()[0].svg(&page.variants));
    assert_snapshot("ambush.csv", &csv_text(&data));
    assert_snapshot("ambush.json", &render::json(&data).collect::<String>());
    let bulk = Regex::new("(?s)<style>.*?</style>|<svg.*?</svg>").unwrap();
    assert_snapshot("ambush.html", &bulk.replace_all(&render::html(&page), ""));
}

#[test]
fn each_shape_of_study_gets_its_charts() {
    let page = render::scenario_page(&tour(&["book", "house"], &TIERS[..2]));
    let titles: Vec<String> = page.charts().iter().map(|c| format!("{} [{}]\n", c.title, c.subtitle)).collect();
    assert_snapshot("tour-charts.txt", &titles.concat());
}

#[test]
fn figures_read_as_a_dm_would_say_them() {
    let percents = [0.0, 1e-8, 0.000_34, 0.7712, 0.999_99, 1.0].map(words::percent);
    assert_eq!(percents, ["0%", "<0.0001%", "0.034%", "77.1%", ">99.9%", "100%"]);
    let odds = [0.0, 0.001_3, 0.11, 0.4, 0.71, 0.98].map(|share| words::one_in(share, 1_000_000));
    assert_eq!(odds, ["none in 1,000,000", "1 in 770", "1 in 9", "1 in 2.5", "7 in 10", "all but 1 in 50"]);
    assert_eq!(words::difference(-0.0213, Unit::Share), "-2.1 points");
    assert_eq!([-1e-12, 4.267, -12_345.6].map(words::amount), ["0", "4.27", "-12,346"]);
    let labels = ["spread.attack.bonus.-2.5", "party.Orc 1.5.reach.3", "foes_dead"].map(render::metric_label);
    assert_eq!(labels, ["Attack bonus -2.5", "Orc 1.5: Lives to level 3", "Foes dead"]);
}

#[test]
fn markup_in_a_name_stays_text() {
    let page = render::scenario_page(&all_named("</style><script>\"x\" | [a](b) `c`\u{1b}[2J\n# \u{202e}"));
    let markdown = render::markdown(&page, Some("charts"));
    let svgs: String = page.charts().iter().map(|chart| chart.svg(&page.variants)).collect();
    for text in [&render::html(&page), &svgs, &markdown] {
        assert!(text.contains("&lt;script&gt;") && !text.contains("<script"));
    }
    for text in [&render::html(&page), &svgs, &markdown, &render::terminal(&page)] {
        assert!(!text.contains(['\u{1b}', '\u{202e}']));
    }
    assert!(markdown.starts_with(r#"# &lt;/style&gt;&lt;script&gt;"x" \| \[a\](b) \`c\` \[2J \#"#));
    let fenced = Page::new("log").with(Block::Preformatted("```\n<b>".into())).with("1. one").with("---");
    assert_eq!(render::markdown(&fenced, None), "# log\n\n````text\n```\n<b>\n````\n\n1\\. one\n\n\\---\n");
}

#[test]
fn a_spreadsheet_runs_no_name_and_keeps_negative_numbers() {
    for name in ["=1+1", "+A1", "-A1", "@SUM(A1)", "\t=1+1"] {
        let text = csv_text(&[all_named(name), ambush()]);
        let mut rows = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
        let cells: Vec<String> =
            rows.records().flat_map(|row| row.unwrap().deserialize::<Vec<_>>(None).unwrap()).collect();
        let runs = |cell: &&String| cell.trim().starts_with(['=', '+', '-', '@']) && cell.parse::<f64>().is_err();
        assert_eq!(cells.iter().find(runs), None);
        assert!(cells.contains(&"-1.5".into()) && cells.contains(&format!("'{}", name.replace('\t', " "))));
    }
}

#[test]
fn terminal_text_fits_a_hundred_columns() {
    for name in ["a very long name ".repeat(9), "両手剣の達人".repeat(12), "x".repeat(300)] {
        let text = render::terminal(&render::scenario_page(&all_named(&name)));
        assert_eq!(text.lines().find(|line| display_width(line) > 100), None);
    }
}

#[test]
fn a_forbidden_baseline_leaves_the_other_variants_to_be_read() {
    let mut results = ambush();
    results.figures.retain(|figure| figure.variant != "book");
    results.figures.iter_mut().for_each(|figure| figure.delta = None);
    assert_eq!(verdict(&results)[0], "Under criticals, the party's chance of winning is 68.8%.");
    let text = render::terminal(&render::scenario_page(&results));
    assert!(Regex::new(r"(?m)^book +– +– +–$").unwrap().is_match(&text), "{text}");
}

#[test]
fn noise_in_one_case_is_not_passed_off_as_small() {
    let mut results = results("", &["book", "house"]);
    case(&mut results, StudyKind::Fight, "sure").share("win", |v| 0.5 + 0.004 * v);
    case(&mut results, StudyKind::Fight, "unsure").share("win", |v| 0.5 + 0.03 * v);
    results.figures[3].delta = Some(Estimate::around(0.03, 0.05));
    assert!(verdict(&results)[0].ends_with("is too close to call or too small to notice at the table."));
}

#[test]
fn a_huge_scenario_makes_a_small_page_that_says_what_it_leaves_out() {
    let names: Vec<String> = (0..250).map(|number| format!("v{number}")).collect();
    let mut results = results("Huge", &names.iter().map(String::as_str).collect::<Vec<_>>());
    for level in 0..400 {
        Case { sweep: vec![("level", level.to_string())], ..case(&mut results, StudyKind::Fight, "duel") }
            .share("win", |v| 0.2 + v / 500.0);
    }
    let page = render::scenario_page(&results);
    let html = render::html(&page);
    assert!(html.len() < 500_000, "{}", html.len());
    assert!(html.contains("showing 10 of 250 variants") && html.contains("The first 300 of 100,000 rows"));
    assert!(verdict(&results)[0].starts_with("Under v249, the party's chance of winning rises in every case"));
}

#[test]
fn a_variant_keeps_its_colour_whatever_else_is_charted() {
    let variants = ["book", "a", "b"].map(String::from);
    let colours = |names: &[&str]| {
        let line = |name: &&str| Line { name: name.to_string(), points: vec![(1.0, Estimate::exact(1.0))] };
        let chart = Chart::lines("", "", Axis::values("", Unit::Amount), names.iter().map(line).collect());
        let strokes = Regex::new(r##"stroke="(#\w+)" stroke-width="4""##).unwrap();
        strokes.captures_iter(&chart.svg(&variants)).map(|found| found[1].to_string()).collect::<Vec<_>>()
    };
    let all = colours(&["book", "a", "b"]);
    assert_eq!(colours(&["b"])[0], all[2]);
    assert!(all[1] != all[2] && !all.contains(&colours(&["not a variant"])[0]));
}

#[test]
fn a_tornado_puts_the_largest_effect_first_and_marks_noise() {
    let effect =
        |rule: &str, value| Effect { rule: rule.into(), alone: Some(Estimate::around(value, 0.01)), left_out: None };
    let effects = vec![effect("slight", 0.002), effect("grave", -0.08)];
    let svg = Chart::tornado("", Axis::differences("Party wins", Unit::Share), effects).svg(&[]);
    assert!(svg.find("grave").unwrap() < svg.find("slight").unwrap());
    assert!(svg.contains(">-8.0<") && svg.contains(">+0.2?<"));
}

#[test]
fn a_choice_is_summed_up_step_by_step() {
    let mut results = results("", &["book"]);
    for (slots, level) in (0..4).flat_map(|slots| [1, 3].map(|level| (slots, level))) {
        let sweep = vec![("slots", slots.to_string()), ("level", level.to_string())];
        Case { sweep, ..case(&mut results, StudyKind::Attack, "blows") }
            .amount("damage_per_round", |_| f64::from(level) + [0.0, 1.0, 4.0, 4.0][slots]);
    }
    let said = "Blows: on average, damage per round goes from 2.00 to 6.00 as slots run from 0 to 3. \
                The largest step is from 1 to 2 (+3.00), and there is no clear gain past 2.";
    assert_eq!(verdict(&results), [said]);
}
