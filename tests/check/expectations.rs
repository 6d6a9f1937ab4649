//! `[[expect]]`, with no baseline.

use crate::{DUEL, Repository, SWING};

/// Under `sharp` Ann hits 60% of the time, and so wins 54.4% of duels, not 48.3%. `same` changes nothing.
fn expecting(expectation: &str) -> Repository {
    let variants = "[[variant]]\nname = 'sharp'\nrules = 'rules.toml'\nparameter.edge = 2\n";
    let swept = SWING.replace("swing", "armour") + "sweep.ac = [3, 7]";
    let same = "[[variant]]\nname = 'same'\nrules = 'rules.toml'\n";
    let duel = if expectation.contains("'hit'") { "" } else { DUEL };
    Repository::with(
        "",
        &format!("{variants}{same}{duel}{SWING}{swept}\n[[expect]]\n{}", expectation.replace("; ", "\n")),
    )
}

#[test]
fn bounds_and_comparisons_pass_when_true_and_fail_when_false() {
    for (subject, truth, falsehood) in [
        ("metric = 'win'", "at_least = '45%'; at_most = 0.58", "at_least = '50%'"),
        ("metric = 'win'; variant = 'ours'", "below = 'sharp'", "above = 'sharp'"),
        ("metric = 'win'; variant = 'sharp'; of = 'ours'", "within = '8%'", "within = '4%'"),
        ("metric = 'win'; variant = 'sharp'", "above = { metric = 'loss' }", "at_most = { metric = 'loss' }"),
        // A round ends the duel three times in four.
        ("metric = 'rounds'; variant = 'ours'", "within = '2%'; of = 1.333", "at_most = 1.3"),
        ("metric = 'hit'; case = 'swing'; variant = 'ours'", "at_least = 0.5; at_most = 0.5", "above = 0.5"),
        ("metric = 'hit'; case = 'swing'", "above = 'armour (ac 3)'", "above = 'armour (ac 7)'"),
        ("metric = 'hit'; case = 'armour'; variant = 'ours'", "at_least = 0.4", "at_least = 0.41"),
    ] {
        expecting(&format!("{subject}; {truth}")).check(0, &["none failed", "only the expectations were checked"]);
        expecting(&format!("{subject}; {falsehood}")).check(1, &["Expectations not met"]);
    }
}

#[test]
fn a_broken_expectation_says_what_was_meant_and_what_was_found() {
    let repository = expecting("says = 'Ann rarely misses.'; metric = 'hit'; case = 'swing'; at_least = '55%'");
    let sentence = "Ann rarely misses. swing / ours / hit should be at least 55.0%, and it is 50.0% (s.toml:";
    repository.check(1, &["Of 3 expectations, 2 failed", sentence]);
    repository.says(&["check", "s.toml", "--accept"], 1, &["Recorded", sentence]);
}

#[test]
fn a_tie_meets_a_bound_that_may_be_touched_but_beats_nothing() {
    let tie = |relation| Repository::with("", &format!("{DUEL}[[expect]]\nmetric = 'win'\n{relation}.metric = 'loss'"));
    tie("at_least").check(0, &["benefit of the doubt", "too close to call"]);
    tie("above").check(1, &["Expectations not met", "too close to call"]);
}

#[test]
fn never_is_met_by_what_never_happens_and_broken_by_what_does() {
    let never = |metric| Repository::with("", &format!("{DUEL}[[expect]]\nmetric = '{metric}'\nat_most = 0"));
    never("stalemate").check(0, &[]);
    never("draw").check(1, &["should be at most 0%"]);
}

#[test]
fn a_mistaken_expectation_is_bad_input() {
    for (expectation, cause) in [
        ("metric = 'wins'; at_least = 0.5", "`win`"),
        ("metric = 'hit'; case = 'swng'; at_least = 0.5", "`swing`"),
        ("metric = 'hit'; above = 'shrap'", "`sharp`"),
        ("metric = 'hit'; at_lest = 0.5", "`at_least`"),
        ("metric = 'hit'; at_least = 50", "from 0 to 1"),
        ("metric = 'hit'; within = '5%'", "`of` is missing"),
        ("metric = 'hit'", "expects nothing"),
        ("metric = 'hit'; variant = 'ours'; above = 'ours'", "only with itself"),
        ("metric = 'hit'; above = { metric = 'damage' }", "a share cannot be compared with an amount"),
    ] {
        expecting(expectation).check(2, &["s.toml:", cause]);
    }
}
