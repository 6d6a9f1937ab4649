//! One attack, with every rule folded in: its exact odds.

use crate::dice::{Luck, Odds};
use crate::formula::{CellId, Fact, Term};
use crate::input::{Result, limits};
use crate::rules::{Ruleset, Scene};

/// The numbers of an attack. Two that are equal have the same outcomes, whoever makes them.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Blow {
    roll: Term,
    hits: Term,
    critical: Term,
    dealt: Term,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Outcome {
    pub hit: bool,
    pub damage: i32,
    pub critical: bool,
    pub natural: i32,
    pub chance: f64,
}

impl Blow {
    pub fn of(rules: &Ruleset, scene: &mut Scene) -> Result<Self> {
        let [roll, hits, critical, dealt] = Self::cells(rules).map(|cell| scene.cell(cell));
        Ok(Self { roll: roll?, hits: hits?, critical: critical?, dealt: dealt? })
    }

    pub fn cells(rules: &Ruleset) -> [CellId; 4] {
        [rules.ids.attack_roll, rules.ids.attack_hits, rules.ids.attack_critical, rules.ids.damage_dealt]
    }

    pub fn terms(&self) -> [&Term; 4] {
        [&self.roll, &self.hits, &self.critical, &self.dealt]
    }

    /// The blow once one more fact is known.
    pub fn given(&self, fact: Fact, value: f64) -> Result<Self> {
        let [roll, hits, critical, dealt] =
            self.terms().map(|term| term.bind(&|_, asked| (asked == fact).then_some(value)));
        Ok(Self { roll: roll?, hits: hits?, critical: critical?, dealt: dealt? })
    }

    /// Calls `visit` with each natural roll and whether it is a critical, the chance of that, and
    /// the odds of its damage if it hits.
    fn each(&self, rules: &Ruleset, mut visit: impl FnMut(i32, bool, f64, Option<&Odds>)) -> Result<()> {
        let ids = &rules.ids;
        let blame = |cell| move |error: crate::input::Error| error.at(rules.blame(cell));
        let by_natural = self.dealt.reads(&|fact| fact == Fact::Natural);
        let rolls = self.roll.odds().map_err(blame(ids.attack_roll))?;
        if rolls.iter().len() > limits::NATURALS {
            let message = format!("an attack roll can have at most {} results", limits::NATURALS);
            return Err(rules.blame(ids.attack_roll).error(message));
        }
        let mut damages: [Option<Odds>; 2] = [None, None];
        for (natural, chance) in rolls.iter() {
            let hit = chance_of(&self.hits, natural).map_err(blame(ids.attack_hits))?;
            let critical =
                if hit > 0.0 { chance_of(&self.critical, natural).map_err(blame(ids.attack_critical))? } else { 0.0 };
            visit(natural as i32, false, chance * (1.0 - hit), None);
            for (is_critical, share) in [(false, 1.0 - critical), (true, critical)] {
                let damage = &mut damages[usize::from(is_critical)];
                if hit * share > 0.0 && (by_natural || damage.is_none()) {
                    *damage = Some(self.damage(natural, is_critical).map_err(blame(ids.damage_dealt))?);
                }
                if hit * share > 0.0 {
                    visit(natural as i32, is_critical, chance * hit * share, damage.as_ref());
                }
            }
        }
        Ok(())
    }

    fn damage(&self, natural: f64, critical: bool) -> Result<Odds> {
        let dealt = self.dealt.bind(&|_, fact| match fact {
            Fact::Natural => Some(natural),
            Fact::Hit => Some(1.0),
            Fact::Critical => Some(critical.into()),
            _ => None,
        })?;
        Ok(dealt.odds()?.map(|damage| damage.floor().clamp(0.0, limits::HIT_POINTS.into())))
    }

    /// From worst to best for the attacker.
    pub fn outcomes(&self, rules: &Ruleset) -> Result<Vec<Outcome>> {
        let mut outcomes = Vec::new();
        self.each(rules, |natural, critical, chance, damage| match damage {
            Some(damage) => outcomes.extend(damage.iter().map(|(damage, share)| Outcome {
                hit: true,
                damage: damage as i32,
                critical,
                natural,
                chance: chance * share,
            })),
            None if chance > 0.0 => outcomes.push(Outcome { hit: false, damage: 0, critical, natural, chance }),
            None => {}
        })?;
        outcomes.sort_by_key(|outcome| (outcome.hit, outcome.damage, outcome.critical, outcome.natural));
        Ok(outcomes)
    }

    /// Misses included.
    pub fn mean_damage(&self, rules: &Ruleset) -> Result<f64> {
        let mut mean = 0.0;
        self.each(rules, |_, _, chance, damage| mean += chance * damage.map_or(0.0, Odds::mean))?;
        Ok(mean)
    }
}

fn chance_of(test: &Term, natural: f64) -> Result<f64> {
    if !test.rolls() && natural.fract() == 0.0 && !test.reads(&|fact| fact != Fact::Natural) {
        return Ok(test.holds(&|_, _| natural as i32, &mut Luck::default().stream()).into());
    }
    test.bind(&|_, fact| (fact == Fact::Natural).then_some(natural))?.chance()
}
