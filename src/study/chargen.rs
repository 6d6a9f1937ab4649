//! `[[chargen]]`: a population of characters, and any figure on their sheets.

use super::sheet_reader::{Reading, SheetReader};
use super::trial::{Prepared, Remarks, RunDiagnostics, Trial};
use super::{Case, NoteKind, Setting, score_sets};
use crate::creature::Kit;
use crate::dice::{Luck, Purpose, Sampler};
use crate::formula::{CellId, Type};
use crate::input::{Content, Error, Node, Result, fold};
use crate::player::Memo;
use crate::player::{Build, Rolls, population, rolls_behind};
use crate::rules::{ABILITIES, Rolled, Scene};
use crate::stats::{Metric, Shape, Sink};
use rustc_hash::FxHashMap;
use std::ops::Range;
use std::sync::Arc;

/// Figures that may have fractions are tallied in thousandths, or in whole units if they are large.
const PARTS: u32 = 1000;
const LARGE: f64 = 1e4;

/// A cache of a value that depends on only some rolls, and so is worked out once for all who share them.
struct RollCache<V> {
    rolled: Rolled,
    known: Memo<([i32; 8], usize), V>,
}

impl<V: Clone> RollCache<V> {
    fn new(build: &Build, cells: &[CellId]) -> Self {
        Self { rolled: rolls_behind(build.rules, cells.iter().copied()), known: Memo::default() }
    }

    /// `local` is this thread's own copy, which needs no lock.
    fn get(
        &self,
        local: &mut FxHashMap<([i32; 8], usize), V>,
        rolls: Rolls,
        kit: usize,
        make: impl FnOnce() -> Result<V>,
    ) -> Result<V> {
        let all = |i: usize| {
            rolls.scores.values.get(i).copied().unwrap_or(if i == 6 { rolls.scores.percentile } else { rolls.gold })
        };
        let key = (std::array::from_fn(|i| if self.rolled.has(i) { all(i) } else { 0 }), kit);
        if let Some(value) = local.get(&key) {
            return Ok(value.clone());
        }
        Ok(local.entry(key).or_insert(self.known.get(key, make)?).clone())
    }
}

struct Characters<'r> {
    build: Build<'r>,
    kits: RollCache<Arc<Kit>>,
    distinct_kits: Memo<Kit, Arc<Kit>>,
    hit_points: RollCache<Arc<Sampler>>,
    figures: Vec<(Reading, f64, RollCache<i32>)>,
    metrics: Vec<Metric>,
}

pub(super) fn prepare<'r>(case: &Case, setting: &Setting<'r>) -> Result<(Prepared<'r>, Remarks)> {
    let (fields, rules, ids) = (case.fields()?, setting.rules, &setting.rules.ids);
    let anyone = Node { place: fields.place.clone(), content: Content::Table(Vec::new()) };
    let (build, notes) = population(fields.get("character").unwrap_or(&anyone), &case.swept[0], rules)?;
    let mut remarks: Remarks = notes.into_iter().map(|note| (NoteKind::Build, note)).collect();
    if build.identity.classes.is_empty() {
        return match fields.get("metrics") {
            Some(metrics) => Err(metrics.error("only a character with a class has a sheet to measure")),
            None => Ok((score_sets::prepare(build)?, remarks)),
        };
    }
    let mut readings = vec![
        ("ac".to_string(), Reading::ArmourClass),
        ("thac0".into(), Reading::Cell(ids.thac0)),
        ("damage_per_round".into(), Reading::Damage),
    ];
    let sheet = build.sheet(build.typical()?)?;
    if !sheet.spellbook.pools.is_empty()
        || Scene::new(rules, &sheet.subject, &sheet.subject, &[]).holds(ids.spell_class)?
    {
        readings.extend([("spells".into(), Reading::Spells), ("spells_known".into(), Reading::SpellsKnown)]);
    }
    for node in fields.each("metrics", Ok)? {
        let name = node.text()?;
        let usual = ["total", "hp", "gold", "ac", "thac0", "damageperround", "spells", "spellsknown"];
        match rules.cell(&name).map_err(|error| error.at(&node.place)) {
            _ if usual.iter().chain(&ABILITIES).any(|usual| *usual == fold(&name)) => {}
            Ok(cell) if rules[cell].kind == Type::Text => {
                return Err(node.error(format!("`{name}` is text, so it has no mean")));
            }
            Ok(cell) if readings.iter().all(|reading| reading.1 != Reading::Cell(cell)) => {
                readings.push((rules[cell].name.clone(), Reading::Cell(cell)))
            }
            Ok(_) => {}
            Err(_) if setting.is_cell_elsewhere(&name) => {
                remarks.push((NoteKind::Build, format!("these rules have no `{name}`")))
            }
            Err(error) => return Err(error),
        }
    }
    Ok((Prepared::Sampled(Box::new(Characters::new(build, readings)?)), remarks))
}

impl<'r> Characters<'r> {
    fn new(build: Build<'r>, readings: Vec<(String, Reading)>) -> Result<Self> {
        let (rules, ids) = (build.rules, &build.rules.ids);
        let mut metrics: Vec<Metric> =
            ["hp", "gold", "total"].into_iter().chain(ABILITIES).map(Metric::amount).collect();
        let (rolls, mut figures) = (build.typical()?, Vec::new());
        let kit = build.kit(rolls)?;
        for (name, reading) in readings {
            let cells = match reading {
                Reading::ArmourClass => vec![ids.ac, ids.defence_bonus],
                Reading::Damage => vec![
                    ids.attack_roll,
                    ids.attack_hits,
                    ids.attack_critical,
                    ids.damage_dealt,
                    ids.attack_blows,
                    ids.extra_attack,
                ],
                Reading::Spells | Reading::SpellsKnown => {
                    vec![ids.spell_slots, ids.spells_known, ids.allowed_spell, ids.caster]
                }
                Reading::Cell(cell) => vec![cell],
            };
            let is_flag = matches!(reading, Reading::Cell(cell) if rules[cell].kind == Type::Flag);
            let parts = if SheetReader::new(&build, rolls, &kit).figure(reading)?.abs() > LARGE { 1 } else { PARTS };
            metrics.push(Metric::new(name, if is_flag { Shape::ShareOf(parts) } else { Shape::Amount(parts) }));
            figures.push((reading, parts.into(), RollCache::new(&build, &cells)));
        }
        Ok(Self {
            kits: RollCache { rolled: build.rolls_in_kit(), known: Memo::default() },
            distinct_kits: Memo::default(),
            hit_points: RollCache::new(&build, &[ids.hp_first, ids.hp_gain]),
            build,
            figures,
            metrics,
        })
    }
}

impl Trial for Characters<'_> {
    fn metrics(&self) -> &[Metric] {
        &self.metrics
    }

    fn is_blocked(&self) -> bool {
        false
    }

    fn cost(&self) -> u64 {
        8
    }

    fn sample(&self, luck: Luck, samples: Range<u64>, sink: &mut Sink) -> Result<RunDiagnostics> {
        let build = &self.build;
        let (mut kits, mut dice, mut local) =
            (FxHashMap::default(), FxHashMap::default(), vec![FxHashMap::default(); self.figures.len()]);
        let (mut spreads, mut row) = (FxHashMap::<_, u64>::default(), Vec::new());
        for luck in samples.clone().map(|sample| luck.fork(sample)) {
            let rolls = build.roll(luck)?;
            let kit = self.kits.get(&mut kits, rolls, 0, || {
                let kit = build.kit(rolls)?;
                self.distinct_kits.get(kit.clone(), || Ok(Arc::new(kit)))
            })?;
            let hp = self
                .hit_points
                .get(&mut dice, rolls, 0, || Ok(Arc::new(Sampler::whole(&build.hit_points(rolls.scores)?))))?;
            let hp = hp.draw(luck.purpose(Purpose::HitPoints).pair()[0]);
            row.clear();
            row.extend([hp, rolls.gold, rolls.scores.values.iter().sum()].into_iter().chain(rolls.scores.values));
            *spreads.entry(("hp", 2 * hp)).or_default() += 1;
            for ((reading, parts, shared), local) in self.figures.iter().zip(&mut local) {
                let read = || match (SheetReader::new(build, rolls, &kit).figure(*reading)? * parts).round() {
                    value if value.abs() < i32::MAX.into() => Ok(value as i32),
                    _ => Err(Error::new("a figure on this sheet is too large to tally")),
                };
                let value = shared.get(local, rolls, Arc::as_ptr(&kit).addr(), read)?;
                row.push(value);
                let spread = [(Reading::ArmourClass, "ac"), (Reading::Damage, "damage_per_round")]
                    .into_iter()
                    .find(|spread| spread.0 == *reading);
                spread.into_iter().for_each(|(_, name)| {
                    *spreads.entry((name, (2.0 * f64::from(value) / parts).round() as i32)).or_default() += 1
                });
            }
            sink.push(row.iter().copied());
        }
        Ok(RunDiagnostics {
            characters: samples.end - samples.start,
            spreads: spreads.into_iter().collect(),
            ..RunDiagnostics::default()
        })
    }
}
