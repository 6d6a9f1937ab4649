//! Luck neither raises an alarm nor hides a move. The ignored tests are the full measure of that.

use crate::common::{LIBRARY, scenario};
use crate::{DUEL, duel_win};
use houserule::check::{Baseline, Check, Movement, Outcome};
use houserule::input::Source;
use std::ops::Range;

/// Ann's chance to hit goes from 50% to 53.17%.
const EDIT: &str = "add.attack.bonus = 'if d1000 <= 634 then 1 else 0'";

fn with_check<T>(seed: u64, edit: &str, then: impl FnOnce(Check) -> T) -> T {
    let variants = format!(
        "[[variant]]\nname = 'edited'\nfor = 'party'\n{edit}\n\
         [[variant]]\nname = 'sharp'\nfor = 'party'\nadd.attack.bonus = '2'\n\
         [[variant]]\nname = 'clumsy'\nadd.attack.bonus = '-3'\n"
    );
    let scenario = scenario(&format!("seed = {seed}\n{variants}{DUEL}")).unwrap();
    then(Check { scenario: &scenario, least: None, library: &LIBRARY, progress: &() })
}

/// Each ten seeds share a baseline with a seed of its own, read back from its text.
fn checks(seeds: Range<u64>, edit: &str) -> Vec<Outcome> {
    let unedited = "add.attack.bonus = '0'";
    let mut outcomes = Vec::new();
    for seeds in Vec::from_iter(seeds).chunks(10) {
        let text = with_check(1_000_000 + seeds[0], unedited, |check| check.record().unwrap().0.to_string());
        let baseline = Baseline::read(&Source::typed("test.baseline", text)).unwrap();
        let edit = if edit.is_empty() { unedited } else { edit };
        outcomes
            .extend(seeds.iter().map(|&seed| with_check(seed, edit, |check| check.against(Some(&baseline)).unwrap())));
    }
    outcomes
}

fn assert_no_alarms(seeds: Range<u64>) {
    for outcome in checks(seeds, "") {
        let held = outcome.that(Movement::Held).len();
        assert!(outcome.passed() && held >= 50 && held == outcome.figures.len(), "{outcome:#?}");
    }
}

fn assert_two_points_are_caught(seeds: Range<u64>) {
    assert!((duel_win(0.5317) - duel_win(0.5) - 0.02).abs() < 1e-5);
    for outcome in checks(seeds, EDIT) {
        let moved = outcome.that(Movement::Moved);
        assert!(!outcome.passed() && moved.iter().all(|drift| drift.key.variant == "edited"), "{moved:#?}");
        let win = moved.iter().find(|drift| drift.key.metric == "win").expect("the win rate moved");
        assert!((win.was.value - duel_win(0.5)).abs() < 4.5 * win.was.standard_error(), "{win:?}");
        assert!((win.now.value - duel_win(0.5317)).abs() < 4.5 * win.now.standard_error(), "{win:?}");
    }
}

#[test]
fn a_new_seed_raises_no_alarm() {
    assert_no_alarms(0..8);
}

#[test]
fn a_move_of_two_points_is_caught() {
    assert_two_points_are_caught(0..4);
}

#[test]
#[ignore = "slow"]
fn two_hundred_seeds_raise_no_alarm() {
    assert_no_alarms(0..200);
}

#[test]
#[ignore = "slow"]
fn a_move_of_two_points_is_caught_under_fifty_seeds() {
    assert_two_points_are_caught(0..50);
}
