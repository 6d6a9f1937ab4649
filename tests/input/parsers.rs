//! Seeded properties of the dice and formula parsers.

use houserule::dice::Odds;
use houserule::formula::{Role, Term, Type, constant};
use houserule::input::{Content, Node, Place};
use houserule::rules::{Choice, Reference, Ruleset, Scene, Subject};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use std::collections::BTreeMap;
use std::sync::LazyLock;

static RULES: LazyLock<Ruleset> =
    LazyLock::new(|| Choice::of(Reference::typed("adnd2e")).compile(&crate::common::LIBRARY).unwrap());

fn config(cases: u32, seed: u64) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(seed), failure_persistence: None, ..Config::default() }
}

/// Text, and the result of each equally likely way that its dice can fall.
type Sample = (String, Vec<i64>);

fn pool() -> impl Strategy<Value = Sample> {
    (1..=3u32, 2..=5i64, 0..2i64, 0..5usize, 0..3usize).prop_map(|(count, sides, rerolled, keep, n)| {
        let (faces, all) = (sides - rerolled, count as usize);
        let n = n % all;
        let (suffix, kept) = match keep {
            0 => (format!("kh{}", all - n), n..all),
            1 => (format!("kl{}", all - n), 0..all - n),
            2 => (format!("dl{n}"), n..all),
            3 => (format!("dh{n}"), 0..all - n),
            _ => (String::new(), 0..all),
        };
        let total = |fall: i64| {
            let mut dice: Vec<_> = (0..count).map(|die| fall / faces.pow(die) % faces + 1 + rerolled).collect();
            dice.sort_unstable();
            dice[kept.clone()].iter().sum()
        };
        let reroll = if rerolled > 0 { "r1" } else { "" };
        (format!("{count}d{sides}{reroll}{suffix}"), (0..faces.pow(count)).map(total).collect())
    })
}

fn formula() -> impl Strategy<Value = Sample> {
    let leaf = prop_oneof![(-5..20i64).prop_map(|n| (format!("({n})"), vec![n])), pool()];
    leaf.prop_recursive(3, 6, 2, |inner| {
        let few = |(a, b, _): &(Sample, Sample, u8)| a.1.len() * b.1.len() <= 20_000;
        (inner.clone(), inner, 0..8u8).prop_filter("few enough to count", few).prop_map(
            |((a, xs), (b, ys), operator)| {
                let (text, apply): (_, fn(i64, i64) -> i64) = match operator {
                    0 => (format!("({a} + {b})"), |x, y| x + y),
                    1 => (format!("({a} - {b})"), |x, y| x - y),
                    2 => (format!("{a} * {b}"), |x, y| x * y),
                    3 => (format!("min({a}, {b})"), i64::min),
                    4 => (format!("max({a}, {b})"), i64::max),
                    5 => (format!("floor(({a} + 2 * {b}) / 3)"), |x, y| (x + 2 * y).div_euclid(3)),
                    6 => (format!("(if {a} >= {b} then 7 else -1)"), |x, y| if x >= y { 7 } else { -1 }),
                    _ => (format!("(if not {a} > 3 or {b} == 2 and true then 1 else 0)"), |x, y| {
                        (x <= 3 || y == 2).into()
                    }),
                };
                (text, xs.iter().flat_map(|&x| ys.iter().map(move |&y| apply(x, y))).collect())
            },
        )
    })
}

fn worked_out(text: &str) -> houserule::input::Result<Term> {
    let formula =
        RULES.formula(&Node { place: Place::argument(text), content: Content::Text(text.into()) }, Type::Any)?;
    let anyone = Subject::new(&RULES, Vec::new(), Vec::new(), Vec::new(), Vec::new());
    Scene::new(&RULES, &anyone, &anyone, &[]).formula(Role::Attacker, &formula)
}

fn assert_counted(odds: &Odds, (text, falls): &Sample) {
    let mut counted = BTreeMap::new();
    falls.iter().for_each(|&total| *counted.entry(total).or_insert(0.0) += 1.0 / falls.len() as f64);
    assert_eq!(odds.iter().len(), counted.len(), "{text}");
    for ((value, chance), (total, share)) in odds.iter().zip(counted) {
        assert!(value == total as f64 && (chance - share).abs() < 1e-9, "{text}: {value} has {chance}, not {share}");
    }
}

const DICE_SCRAPS: &str = r"(([1-9]?|[0-9]{1,2}|1000|\(d4\))[dD]([1-9][0-9]?|[468]|%|10000)(!|kh|kl[0-3]|dl|dh2|r[0-9]|||)( ?[-+*/–×] ?[0-9]{1,2})? ?[-+*] ?){1,2}([0-9.]{1,3}|d6|d20|1|99999999999d6|[(),]|\PC)";

fn formula_scraps() -> impl Strategy<Value = String> {
    const NAMES: &str = "(level|hp|natural|round|melee|size|large|blank|class|weapon|weapon\\.kind|target\\.ac|foe\\.prone|max-hp|damage\\.dice|attack\\.need|special\\.hug|true|'fighter'|'large'|\\['a', 'b'\\]|[0-9]{1,4}|0|0\\.1|99999999999999|[0-9]?d[1-9][0-9]?!?|4d6kh3)";
    const JOINTS: &str = "( ?[-+*/%<>] ?| (==|!=|<=|>=|and|or|in) )";
    const CALLS: &str = "(|-|not |floor|ceil|abs|highest|average|explode|dice|flat|known|most|least|summed|slots|score_of|2d|\\(level\\)d)";
    let sound = NAMES.prop_recursive(5, 24, 3, |inner| {
        prop_oneof![
            (inner.clone(), JOINTS, inner.clone()).prop_map(|(a, joint, b)| format!("{a}{joint}{b}")),
            (CALLS, inner.clone()).prop_map(|(call, x)| format!("{call}({x})")),
            ("min|max|first|times", inner.clone(), inner.clone()).prop_map(|(call, a, b)| format!("{call}({a}, {b})")),
            (inner.clone(), inner.clone(), inner.clone()).prop_map(|(a, b, c)| format!("if {a} > 2 then {b} else {c}")),
            ("strength|weapons|thac0s", inner.clone(), inner).prop_map(|(table, a, b)| format!("{table}[{a}][{b}]")),
        ]
    });
    (sound, any::<prop::sample::Index>(), prop::option::weighted(0.3, r"[-()\[\]'.,d!% ]|\PC")).prop_map(
        |(mut text, at, slip)| {
            text.insert_str(at.index(text.len()), &slip.unwrap_or_default());
            text
        },
    )
}

/// Whatever is typed, it is refused or has odds that add up to 1. Gives whether it had odds.
fn is_sound(term: houserule::input::Result<Term>) -> bool {
    let odds = term.and_then(|term| term.bind(&|_, _| Some(3.0))?.odds());
    if let Ok(odds) = &odds {
        assert!(odds.iter().all(|(value, _)| value.is_finite()) && (odds.chance(|_| true) - 1.0).abs() < 1e-6);
    }
    odds.map_err(|error| error.to_string()).is_ok()
}

/// Gives how many texts of each kind had odds.
fn try_scraps(cases: u32, seed: u64) -> [u32; 2] {
    let sound = [std::cell::Cell::new(0), std::cell::Cell::new(0)];
    let tried = TestRunner::new(config(cases, seed)).run(&(DICE_SCRAPS, formula_scraps()), |(dice, formula)| {
        sound[0].update(|count| count + u32::from(is_sound(constant(&dice))));
        sound[1].update(|count| count + u32::from(is_sound(worked_out(&formula))));
        Ok(())
    });
    tried.unwrap();
    sound.map(|count| count.get())
}

#[test]
fn any_text_is_refused_or_has_odds() {
    assert!(try_scraps(500, 7).iter().all(|&sound| sound > 50), "too few of the scraps get past the parser");
}

#[test]
#[ignore = "fuzzes for as many seconds as FUZZ_SECONDS says"]
fn fuzz() {
    let (start, seconds) = (std::time::Instant::now(), std::env::var("FUZZ_SECONDS").unwrap().parse().unwrap());
    for seed in (0..).take_while(|_| start.elapsed().as_secs() < seconds) {
        println!("seed {seed}: of 2000 dice and 2000 formulas, {:?} had odds", try_scraps(2000, seed));
    }
}

proptest! {
    #![proptest_config(config(256, 7))]

    #[test]
    fn dice_have_the_odds_of_counting_every_fall(sample in pool()) {
        assert_counted(&constant(&sample.0).unwrap().odds().unwrap(), &sample);
    }

    #[test]
    fn dice_read_back_as_they_are_printed((text, _) in pool(), bonus in -9..9i32) {
        let term = constant(&format!("{}{bonus:+}", text.to_uppercase())).unwrap();
        prop_assert_eq!(constant(&term.to_string()).unwrap(), term);
    }

    #[test]
    fn an_exploding_die_has_the_mean_of_its_series(count in 1..4u32, sides in 2..30u32) {
        let (mean, faces) = (constant(&format!("{count}d{sides}!")).unwrap().mean().unwrap(), f64::from(sides));
        prop_assert!((mean - f64::from(count) * (faces + 1.0) / 2.0 * faces / (faces - 1.0)).abs() < 1e-8);
    }

    #[test]
    fn formulas_have_the_odds_of_counting_every_fall(sample in formula()) {
        assert_counted(&worked_out(&sample.0).unwrap().odds().unwrap(), &sample);
    }
}
