//! Results that look like a real run's, without running one.

use houserule::stats::Estimate;
use houserule::study::{Figure, Firing, Note, NoteKind, Results, StudyKind, Unit};

const SAMPLES: u64 = 40_000;

pub fn results(title: &str, variants: &[&str]) -> Results {
    let variants = variants.iter().map(|name| name.to_string()).collect();
    Results { title: title.into(), seed: 7, variants, ..Results::default() }
}

pub struct Case<'a> {
    pub results: &'a mut Results,
    pub study: StudyKind,
    pub family: &'a str,
    pub sweep: Vec<(&'a str, String)>,
}

impl Case<'_> {
    /// `value` is given the number of each variant.
    pub fn share(&mut self, metric: &str, value: impl Fn(f64) -> f64) -> &mut Self {
        self.add(metric, Unit::Share, |variant| value(variant).clamp(0.0, 1.0))
    }

    pub fn amount(&mut self, metric: &str, value: impl Fn(f64) -> f64) -> &mut Self {
        self.add(metric, Unit::Amount, value)
    }

    fn add(&mut self, metric: &str, unit: Unit, value: impl Fn(f64) -> f64) -> &mut Self {
        let samples = if self.study == StudyKind::Attack { 0 } else { SAMPLES };
        let swept: Vec<String> = self.sweep.iter().map(|(name, value)| format!("{name} {value}")).collect();
        let case =
            if swept.is_empty() { self.family.into() } else { format!("{} ({})", self.family, swept.join(", ")) };
        for (index, variant) in self.results.variants.iter().enumerate() {
            let (own, baseline) = (value(index as f64), value(0.0));
            let deviation = if unit == Unit::Share { (own * (1.0 - own)).sqrt() } else { own.abs() };
            let margin = if samples == 0 { 0.0 } else { deviation / 100.0 };
            self.results.figures.push(Figure {
                study: self.study,
                case: case.clone(),
                family: self.family.into(),
                sweep: self.sweep.iter().map(|(name, value)| (name.to_string(), value.clone())).collect(),
                variant: variant.clone(),
                metric: metric.into(),
                unit,
                estimate: Estimate::around(own, margin),
                samples,
                delta: (index > 0).then(|| Estimate::around(own - baseline, margin / 2.0)),
            });
        }
        self
    }
}

pub fn case<'a>(results: &'a mut Results, study: StudyKind, family: &'a str) -> Case<'a> {
    Case { results, study, family, sweep: Vec::new() }
}

/// One fight, in which the second variant clearly hurts the party and the third hardly matters.
pub fn ambush() -> Results {
    let mut results = results("Do critical hits help the players?", &["book", "criticals", "confirmed"]);
    let by = |steps: [f64; 3]| move |variant: f64| steps[variant as usize];
    case(&mut results, StudyKind::Fight, "ambush")
        .share("win", by([0.75, 0.6875, 0.751]))
        .share("any_death", by([0.25, 0.375, 0.254]))
        .amount("rounds", by([4.5, 4.0, 4.5]))
        .amount("party.St. Odo 2.dealt", by([12.0, 14.0, 12.5]));
    results.about = "Four friends meet eight orcs on the road.".into();
    results.fights = 3 * SAMPLES;
    let (case, variant, rule) = ("ambush".into(), "criticals".into(), "thursday:brutal-criticals".into());
    results.firings.push(Firing { case, variant, rule, per_fight: 1.75 });
    for variant in ["criticals", "confirmed"] {
        let text = "The orcs' drums have no effect.".into();
        results.notes.push(Note { kind: NoteKind::NotSimulated, case: None, variant: Some(variant.into()), text });
    }
    results
}

/// Every kind of study and every shape of sweep.
pub fn tour(variants: &[&str], families: &[&str]) -> Results {
    let mut results = results("A tour of every study", variants);
    for (family, tier) in families.iter().zip((0..).map(f64::from)) {
        for level in [1.0, 3.0, 5.0, 7.0, 9.0, 13.0] {
            Case { sweep: vec![("level", level.to_string())], ..case(&mut results, StudyKind::Attack, family) }
                .amount("damage_per_round", |v| (2.0 + 0.4 * level) * (1.0 + 0.2 * tier * (1.0 + 0.3 * v)))
                .share("hit", |v| 0.3 + 0.035 * level + 0.02 * tier + 0.01 * v);
        }
        let mut fight = case(&mut results, StudyKind::Fight, family);
        fight.share("win", |v| 0.45 + 0.08 * tier + 0.01 * v * (tier - 1.5)).share("any_death", |v| 0.3 + 0.02 * v);
        fight.share("wipe", |v| 0.001 * v).amount("rounds", |v| 5.0 - 0.1 * v).amount("hp_lost", |v| 31.0 + v);
        fight.share("party.Aldric.falls", |v| 0.2 + 0.01 * v).amount("foes.orc.dealt", |v| 3.0 + 0.2 * v);
        for round in [1.0, 2.0, 3.0, 5.0, 10.0, 20.0] {
            fight.share(&format!("over_by.{round}"), |v| 1.0 - 1.0 / (1.0 + round * round * round / (90.0 - v * 0.3)));
        }
    }
    for (level, foes) in (1..=6).flat_map(|level| (1..=10).map(move |foes| (level, 2 * foes))) {
        let sweep = vec![("level", level.to_string()), ("foes", foes.to_string())];
        let odds = f64::from(foes) / f64::from(3 * level);
        Case { sweep, ..case(&mut results, StudyKind::Fight, "horde") }
            .share("win", |v| 1.0 / (1.0 + (odds * (1.0 + 0.02 * v * f64::from(level - 3))).powi(4)));
    }
    let mut rolled = case(&mut results, StudyKind::Chargen, "recruits");
    rolled.amount("total", |v| 63.0 + 5.0 * v).amount("luck", |v| v - 1.0).share("any_18", |v| 0.027 + 0.03 * v);
    for (class, share) in [("fighter", 0.74), ("bard", 0.009), ("paladin", 0.0013)] {
        rolled.share(&format!("qualifies.{class}"), |v| share + 0.08 * v);
    }
    for score in (3..=18).map(f64::from) {
        rolled.share(&format!("scores.{score}"), |v| (8.0 - (score - 10.5 - 0.5 * v).abs()).max(0.0) / 64.0);
    }
    let mut career = case(&mut results, StudyKind::Career, "delvers");
    career.amount("level", |v| 4.2 - 0.2 * v).amount("gold", |v| 15_000.0 - 400.0 * v);
    for level in (2..=9).map(f64::from) {
        career.share(&format!("reach.{level}"), |v| 1.5 / (level + 0.1 * v * level));
        career.share(&format!("party.Aldric.reach.{level}"), |v| 1.7 / (level + v));
    }
    results
}
