//! Telling apart the situations in which some terms differ, so that each is worked out only once.

use crate::dice::Luck;
use crate::formula::{Binary, Branch, Conditions, Fact, Role, State, Term};
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::rc::Rc;

/// Situations remembered for one matchup. Past this they are forgotten and met afresh.
const MOST_SEEN: usize = 4096;
const RECENT: usize = 8;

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
        // The parts are mixed apart and then added, so that none waits for another.
        let mix = |part: usize, value: u64| {
            let salt = (2 * part as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            let product = u128::from(value ^ salt) * u128::from(salt ^ 0x1319_8a2e_0370_7344);
            (product >> 64) as u64 ^ product as u64
        };
        let held = |role| (state.conditions(role) & self.conditions[role as usize]).0;
        let (own, other, mut key) = (held(Role::Attacker), held(Role::Target), 0u64);
        let words = [own as u64, (own >> 64) as u64, other as u64, (other >> 64) as u64];
        for (part, word) in words.into_iter().enumerate() {
            key = key.wrapping_add(mix(part, word));
        }
        for (part, (role, fact, cuts)) in (words.len()..).zip(&self.bands) {
            let value = state.fact(*role, *fact);
            key = key.wrapping_add(mix(part, cuts.partition_point(|&cut| value >= cut) as u64));
        }
        for (part, probe) in (words.len() + self.bands.len()..).zip(&self.probes) {
            key = key.wrapping_add(mix(part, probe.roll(state, &mut Luck::default().stream()).to_bits()));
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
    seen: RefCell<FxHashMap<u64, Rc<T>>>,
    /// The last of each few keys, which is quicker to look in.
    recent: [Recent<T>; RECENT],
}

type Recent<T> = RefCell<Option<(u64, Rc<T>)>>;

impl<T> Varying<T> {
    pub fn new(watch: Watch) -> Self {
        Self { watch, seen: RefCell::default(), recent: Default::default() }
    }

    #[inline(always)]
    pub fn get(&self, state: &impl Pair, make: impl FnOnce() -> T) -> Rc<T> {
        let key = self.watch.key(state);
        if let Some((known, value)) = &*self.recent[key as usize % RECENT].borrow()
            && *known == key
        {
            return value.clone();
        }
        self.recall(key, make)
    }

    #[inline(never)]
    fn recall(&self, key: u64, make: impl FnOnce() -> T) -> Rc<T> {
        let mut seen = self.seen.borrow_mut();
        if seen.len() >= MOST_SEEN {
            seen.clear();
        }
        let value = seen.entry(key).or_insert_with(|| Rc::new(make())).clone();
        self.recent[key as usize % RECENT].replace(Some((key, value.clone())));
        value
    }
}
