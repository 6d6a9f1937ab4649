//! Telling apart the situations in which some terms differ, so that each is worked out only once.

use crate::dice::Luck;
use crate::formula::{Binary, Branch, Conditions, Fact, Role, State, Term};
use rustc_hash::FxHasher;
use std::cell::RefCell;
use std::collections::HashMap;
use std::hash::BuildHasherDefault;
use std::rc::Rc;

/// Situations remembered for one matchup. Past this they are forgotten and met afresh.
const MOST_SEEN: usize = 4096;

/// The running state of an attacker and a target.
pub(super) trait Pair: State {
    fn conditions(&self, role: Role) -> Conditions;
}

/// The parts of the running state that some terms depend on.
#[derive(Debug, Default)]
pub(super) struct Watch {
    conditions: [Conditions; 2],
    /// Facts that are only compared with numbers, and the values at which a comparison turns.
    bands: Vec<(Role, Fact, Vec<i32>)>,
    /// Anything else, such as `hp > max_hp / 2`, as large as it can be taken.
    probes: Vec<Term>,
}

impl Watch {
    pub fn of<'a>(terms: impl IntoIterator<Item = &'a Term>) -> Self {
        let mut watch = Self::default();
        terms.into_iter().for_each(|term| watch.add(term));
        watch
    }

    fn add(&mut self, term: &Term) {
        let opaque = || term.rolls() || term.reads(&|fact| fact.is_of_the_roll() || matches!(fact, Fact::Condition(_)));
        match (term, term.branch()) {
            _ if !term.is_live() => {}
            (Term::Live(role, Fact::Condition(condition)), _) => self.conditions[*role as usize] |= *condition,
            (_, Some(Branch::Binary(operator, [Term::Live(role, fact), Term::Number(n)])))
                if operator.compares() && !opaque() =>
            {
                self.band(*role, *fact, *operator, *n);
            }
            _ if opaque() || !(is_fine(term) || term.parts().iter().any(is_fine)) => {
                term.parts().iter().for_each(|part| self.add(part))
            }
            _ if !self.probes.contains(term) => self.probes.push(term.clone()),
            _ => {}
        }
    }

    fn band(&mut self, role: Role, fact: Fact, operator: Binary, n: f64) {
        let at = self.bands.iter().position(|band| (band.0, band.1) == (role, fact)).unwrap_or_else(|| {
            self.bands.push((role, fact, Vec::new()));
            self.bands.len() - 1
        });
        let turns = |&value: &i32| operator.apply(value.into(), n) != operator.apply(f64::from(value) - 1.0, n);
        let near = n.clamp(-1e9, 1e9) as i32;
        let cuts = &mut self.bands[at].2;
        cuts.extend((near - 1..=near + 1).filter(turns));
        cuts.sort_unstable();
        cuts.dedup();
    }

    /// Differs, but for odds of one in 2^64, between any two states in which the terms do.
    #[inline(always)]
    fn key(&self, state: &impl Pair) -> u64 {
        let mix = |a: u64, b: u64| {
            let product = u128::from(a ^ 0x243f_6a88_85a3_08d3) * u128::from(b ^ 0x1319_8a2e_0370_7345);
            (product >> 64) as u64 ^ product as u64
        };
        let held = |role| (state.conditions(role) & self.conditions[role as usize]).0;
        let (own, other) = (held(Role::Attacker), held(Role::Target));
        let mut key = mix(mix(own as u64, (own >> 64) as u64), mix((other >> 64) as u64, other as u64));
        for (role, fact, cuts) in &self.bands {
            let value = state.fact(*role, *fact);
            key = mix(key, cuts.iter().map(|&cut| u64::from(value >= cut)).sum());
        }
        for probe in &self.probes {
            key = mix(key, probe.roll(state, &mut Luck::default().stream()).to_bits());
        }
        key
    }
}

/// Whether a term takes as many values as some number of the running state does.
fn is_fine(term: &Term) -> bool {
    match (term, term.branch()) {
        (Term::Live(_, fact), _) => !matches!(fact, Fact::Condition(_)),
        (_, Some(Branch::Binary(operator, _))) if operator.compares() => false,
        _ => term.parts().iter().any(is_fine),
    }
}

/// Something worked out once for each situation that matters to it.
#[derive(Debug)]
pub(super) struct Varying<T> {
    watch: Watch,
    seen: RefCell<HashMap<u64, Rc<T>, BuildHasherDefault<FxHasher>>>,
}

impl<T> Varying<T> {
    pub fn new(watch: Watch) -> Self {
        Self { watch, seen: RefCell::default() }
    }

    #[inline(always)]
    pub fn get(&self, state: &impl Pair, make: impl FnOnce() -> T) -> Rc<T> {
        let key = self.watch.key(state);
        let known = self.seen.borrow().get(&key).cloned();
        known.unwrap_or_else(|| self.remember(key, make))
    }

    #[cold]
    #[inline(never)]
    fn remember(&self, key: u64, make: impl FnOnce() -> T) -> Rc<T> {
        let (made, mut seen) = (Rc::new(make()), self.seen.borrow_mut());
        if seen.len() >= MOST_SEEN {
            seen.clear();
        }
        seen.insert(key, made.clone());
        made
    }
}
