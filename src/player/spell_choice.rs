//! Learning and preparing spells, by what each is measured to do against the usual mix of foes.

use super::sparring::{Group, Sparring};
use crate::combat::{Battle, CompileCache, Fight, Ground};
use crate::creature::{Sheet, Situation, Spellbook};
use crate::formula::{Role, Word};
use crate::input::Result;
use crate::rules::{ActionId, Aim, Given, Ruleset, Scene, Spell, Subject, TacticAction};
use std::sync::Arc;

/// Feet between the sides where spells are tried, each with its share of fights.
const DISTANCES: [(i32, f32); 2] = [(30, 0.65), (90, 0.35)];
/// Each further spell cast in a fight is worth this share of the one before, since the fight may be over.
const NEXT_CASTING: f32 = 0.6;
/// The share of a spell's worth that it has however many better ones there are, for the day's other fights.
const LATER_IN_THE_DAY: f32 = 0.05;
/// The same for healing, which is never left over.
const HEALING_LATER: f32 = 0.2;
/// The share of its worth that each further copy of a spell has: of one that lasts, and of one aimed at foes. A mix
/// serves better against foes who are not the usual ones.
const ALREADY_CAST: f32 = 0.1;
const ANOTHER_COPY: f32 = 0.75;

/// What one spell is worth in each of the usual encounters, as a share of that encounter's foes.
#[derive(Debug, Clone)]
pub(super) struct MeasuredSpell {
    id: ActionId,
    worths: Vec<f32>,
    /// The rule file's guess, which only settles ties.
    guess: f64,
}

/// Tries every spell that a caster could have. `caster` makes its sheet with those spells.
pub(super) fn measure_spells(
    rules: &Ruleset,
    subject: &Subject,
    caster: impl FnOnce(Spellbook) -> Result<Sheet>,
) -> Result<Vec<MeasuredSpell>> {
    let (sparring, mut spells) = (Sparring::new(rules, subject)?, Vec::new());
    for list in rules.catalogue(rules.ids.spell_list).names() {
        // A luckier character may reach one level further.
        let top = top_level(&slots(rules, subject, list)?).map_or(0, |top| top + 1);
        for (id, spell) in spells_of(rules, list, top) {
            let guess = at_rest(rules, subject, id, |scene| scene.formula(Role::Attacker, &spell.worth)?.mean());
            spells.push(MeasuredSpell {
                id,
                worths: vec![0.0; sparring.encounters.len()],
                guess: guess.map_err(|error| error.at(&spell.worth.place))?,
            });
        }
    }
    let ids: Vec<ActionId> = spells.iter().map(|spell| spell.id).collect();
    let caster = Group { sheet: Arc::new(caster(Spellbook::given(&ids))?), count: 1 };
    let cache = CompileCache::new(rules);
    let party = [caster.entrants(&cache)?, sparring.friends.entrants(&cache)?].concat();
    for (nth, foes) in sparring.encounters.iter().enumerate() {
        let size = foes.count as f32 * foes.sheet.hp.mean() as f32;
        for (distance, share) in DISTANCES {
            let ground = Ground { distance, ..Ground::default() };
            let battle = Battle::new(&cache, party.clone(), foes.entrants(&cache)?, ground)?;
            let worths = Fight::new(&battle).usual_worths(0);
            for spell in &mut spells {
                let worth = worths.iter().find(|worth| worth.0 == spell.id).map_or(0.0, |worth| worth.1.max(0.0));
                spell.worths[nth] += share * worth / size;
            }
        }
    }
    cache.check().map(|()| spells)
}

/// Learns the best spell of each level, then the best of the rest, and fills each slot with whichever adds most.
pub(super) fn prepare_spells(rules: &Ruleset, subject: &Subject, measured: &[MeasuredSpell]) -> Result<Spellbook> {
    let (ids, mut book, mut prepared) = (&rules.ids, Spellbook::default(), Vec::<&MeasuredSpell>::new());
    for list in rules.catalogue(ids.spell_list).names() {
        let slots = slots(rules, subject, list)?;
        let Some(top) = top_level(&slots) else { continue };
        let ask = |cell| ask(rules, subject, list, 0, cell);
        let known =
            learn(rules, subject, spells_of(rules, list, top), measured, ask(ids.spells_known)?.max(0) as usize)?;
        book.known += known.len();
        let (lower, spontaneous) = (ask(ids.spells_lower)? != 0, ask(ids.spells_spontaneous)? != 0);
        let first = prepared.len();
        for (level, &slots) in (1..=Spell::LEVELS).zip(&slots).rev().filter(|(_, slots)| **slots > 0) {
            let fitting =
                known.iter().filter(|spell| spell.0 == level || (lower && spell.0 < level)).map(|spell| spell.1);
            if spontaneous {
                book.add(&fitting.map(|spell| spell.id).collect::<Vec<_>>(), slots);
                continue;
            }
            for _ in 0..slots {
                let adds = |spell: &&MeasuredSpell| (worth_of_all(rules, &prepared, spell), spell.guess);
                prepared.extend(best(fitting.clone(), adds));
            }
        }
        for (_, spell) in &known {
            let copies = prepared[first..].iter().filter(|other| other.id == spell.id).count();
            if copies > 0 {
                book.add(&[spell.id], copies as i32);
            }
        }
    }
    Ok(book)
}

/// The first of those for which `worth` is highest.
fn best<T>(options: impl Iterator<Item = T>, worth: impl Fn(&T) -> (f32, f64)) -> Option<T> {
    let valued = options.map(|option| (worth(&option), option));
    valued.min_by(|(a, _), (b, _)| b.0.total_cmp(&a.0).then(b.1.total_cmp(&a.1))).map(|best| best.1)
}

/// The spells that it knows, each with its level, from the best down.
fn learn<'a, 'r>(
    rules: &'r Ruleset,
    subject: &Subject,
    spells: impl Iterator<Item = (ActionId, &'r Spell)>,
    measured: &'a [MeasuredSpell],
    most: usize,
) -> Result<Vec<(u8, &'a MeasuredSpell)>> {
    let mut allowed = Vec::new();
    for (id, spell) in spells {
        if rules.actions[usize::from(id.0)].can_be_cast_by(rules, subject)? {
            allowed.extend(measured.iter().find(|measured| measured.id == id).map(|measured| (spell.level, measured)));
        }
    }
    let worth = |spell: &MeasuredSpell| worth_of_all(rules, &[], spell);
    allowed.sort_by(|a, b| worth(b.1).total_cmp(&worth(a.1)).then(b.1.guess.total_cmp(&a.1.guess)));
    let leads_its_level = |at: usize| allowed[..at].iter().all(|other| other.0 != allowed[at].0);
    let mut order: Vec<usize> = (0..allowed.len()).collect();
    order.sort_by_key(|&at| if leads_its_level(at) { -i32::from(allowed[at].0) } else { 0 });
    order.truncate(most);
    order.sort_unstable();
    Ok(order.into_iter().map(|at| allowed[at]).collect())
}

/// What some spells and one more are worth together, summed over the encounters. In each the best are cast first.
fn worth_of_all(rules: &Ruleset, prepared: &[&MeasuredSpell], more: &MeasuredSpell) -> f32 {
    let all = || prepared.iter().copied().chain([more]);
    let in_encounter = |encounter: usize| {
        let (mut in_turn, mut out_of_turn) = (Vec::new(), 0.0);
        for (nth, spell) in all().enumerate() {
            let action = &rules.actions[usize::from(spell.id.0)];
            let (each_copy, later) = match (action.aim, action.deed()) {
                (Aim::Foes, _) => (ANOTHER_COPY, LATER_IN_THE_DAY),
                (_, TacticAction::Heal) => (1.0, HEALING_LATER),
                _ => (ALREADY_CAST, LATER_IN_THE_DAY),
            };
            let copies = all().take(nth).filter(|earlier| earlier.id == spell.id);
            let worth = copies.fold(spell.worths[encounter], |worth, _| worth * each_copy);
            out_of_turn += if action.ahead { worth } else { later * worth };
            in_turn.extend((!action.ahead).then_some(worth));
        }
        in_turn.sort_by(|a, b| b.total_cmp(a));
        let shares = std::iter::successors(Some(1.0), |share| Some(share * NEXT_CASTING));
        out_of_turn + in_turn.iter().zip(shares).map(|(worth, share)| worth * share).sum::<f32>()
    };
    (0..more.worths.len()).map(in_encounter).sum()
}

/// The spells of a list that take a slot of at most the `top` level.
fn spells_of<'r>(rules: &'r Ruleset, list: &Word, top: u8) -> impl Iterator<Item = (ActionId, &'r Spell)> {
    let spells = (0..).map(ActionId).zip(&rules.actions).filter_map(|(id, action)| Some((id, action.spell.as_ref()?)));
    spells.filter(move |(_, spell)| spell.list == *list && (1..=top).contains(&spell.level))
}

fn slots(rules: &Ruleset, subject: &Subject, list: &Word) -> Result<Vec<i32>> {
    (1..=Spell::LEVELS).map(|level| ask(rules, subject, list, level, rules.ids.spell_slots)).collect()
}

fn top_level(slots: &[i32]) -> Option<u8> {
    slots.iter().rposition(|&slots| slots > 0).map(|top| top as u8 + 1)
}

fn ask(rules: &Ruleset, subject: &Subject, list: &Word, level: u8, cell: crate::formula::CellId) -> Result<i32> {
    let given: Given = vec![(rules.ids.spell_list, list.into()), (rules.ids.spell_level, i32::from(level).into())];
    Scene::new(rules, subject, subject, &given).number(cell).map(|n| n.min(100.0) as i32)
}

/// Works something out for a spell, with no fight on.
fn at_rest<T>(
    rules: &Ruleset,
    subject: &Subject,
    id: ActionId,
    work: impl FnOnce(&mut Scene) -> Result<T>,
) -> Result<T> {
    let (situation, given) = (Situation::default(), rules.actions[usize::from(id.0)].given(rules));
    let known = |role, fact| situation.fact(role, fact);
    work(&mut Scene::new(rules, subject, subject, &given).knowing(&known))
}
