//! The sensible player's choice of arms and weapon slots.

use super::appraisal::Appraiser;
use super::kit_trial::{best_in_fights, has_hidden_effects};
use super::memo::Memo;
use super::rolls::PLAIN;
use crate::creature::items::Carried;
use crate::creature::kit::GivenKit;
use crate::creature::{Arm, Arms, Identity, Kit, Scores, Sheet, Spellbook, hit_points};
use crate::formula::{CellId, Word};
use crate::input::Result;
use crate::rules::{Ruleset, Scene, Subject};
use std::sync::Arc;

/// The most slots tried in any one weapon, shield or style.
const MOST_SLOTS: u8 = 6;
/// The most kits that are tried in fights against the one with the best odds.
const MOST_RIVALS: usize = 8;
/// A choice must be better by this much to displace one listed earlier.
const MARGIN: f64 = 1e-9;
/// Taken off the worth of a kit that is not allowed. Worths are logarithms, so nothing makes it up.
const FORBIDDEN: f64 = 100.0;
/// Differences in a weapon's worth from one race to another: enough to change weapons for, and little enough to ignore.
const TEMPTING: f64 = 0.02;
const ABOUT_AS_GOOD: f64 = 0.15;

/// A kit, with the armours to fall back on if it proves too dear or too heavy.
#[derive(Debug)]
pub(super) struct KitPlan {
    pub kit: Kit,
    armours: Vec<Word>,
    /// It beat the kit with the best odds in real fights.
    pub won_in_fights: bool,
}

impl KitPlan {
    pub fn in_armours_of(&self, other: &Self) -> Self {
        Self { kit: self.kit.clone(), armours: other.armours.clone(), won_in_fights: self.won_in_fights }
    }
}

/// Weapons with their worths, best first.
type Ranking = Arc<[(f64, Word)]>;

/// What plans for one description have worked out, which those for other numbers of slots ask again.
#[derive(Debug, Default)]
pub(super) struct KitFindings {
    worths: Memo<(Scores, Kit), f64>,
    /// By the kit without its slots.
    items: Memo<Kit, Vec<Carried>>,
    armours: Memo<Scores, Vec<Word>>,
    /// By the scores, the kit without weapons, and whether they are missiles.
    weapons: Memo<(Scores, Kit, bool), Ranking>,
}

pub(super) struct KitChooser<'a> {
    pub rules: &'a Ruleset,
    pub identity: &'a Identity,
    pub wishes: &'a GivenKit,
    pub appraiser: &'a Appraiser<'a>,
    /// Slots that are spent already.
    pub spent: &'a [(Word, u8)],
    pub findings: &'a KitFindings,
    pub scores: Scores,
    pub gold: i32,
}

impl KitChooser<'_> {
    /// Tries each way of using the hands with the best weapons for it, and the best use of the slots in each.
    /// If it `is_tried`, kits with other house triggers or actions than the best then meet it in fights.
    pub fn plan(&self, slots: u8, is_tried: bool) -> Result<KitPlan> {
        let mut plan = KitPlan {
            kit: Kit::default(),
            armours: self.findings.armours.get(self.scores, || self.armours())?,
            won_in_fights: false,
        };
        let unspent = slots.saturating_sub(self.spent.iter().map(|slot| slot.1).sum());
        let (left, bare) = (if self.wishes.slots.is_some() { 0 } else { unspent }, self.bare(&plan)?);
        let names = |ranking: Ranking| ranking.iter().map(|ranked| ranked.1.clone()).collect::<Vec<_>>();
        let weapons = [(self.wishes.weapon.is_none(), false), (self.wishes.missile.is_none(), true)]
            .map(|(is_open, missile)| if is_open { self.weapons(&bare, missile).map(names) } else { Ok(Vec::new()) });
        let [melee, missiles] = weapons;
        let (melee, missiles) = (melee?, missiles?);
        let missile = self.wishes.missile.clone().unwrap_or_else(|| missiles.first().cloned());
        let stances = self.stances(Kit { missile, ..bare }, &melee)?;
        plan.kit = self.best_stance(&stances, left)?;
        if is_tried && !self.rules.is_dry_run && self.appraiser.lives_by_arms() && has_hidden_effects(self.rules) {
            let rivals = self.rivals(&plan.kit, &stances, [&melee, &missiles], left)?;
            let sheets = rivals.iter().map(|kit| self.sheet(kit)).collect::<Result<Vec<_>>>()?;
            if !sheets.is_empty()
                && let Some(winner) = best_in_fights(self.rules, self.sheet(&plan.kit)?, sheets)?
            {
                (plan.kit, plan.won_in_fights) = (rivals[winner].clone(), true);
            }
        }
        Ok(plan)
    }

    /// The plan's armour and the slots that are settled, with no arms.
    fn bare(&self, plan: &KitPlan) -> Result<Kit> {
        let unarmed = KitPlan { kit: Kit::default(), armours: plan.armours.clone(), won_in_fights: false };
        let slots = self.wishes.slots.clone().unwrap_or_else(|| self.spent.to_vec());
        Ok(Kit { armour: self.wear(&unarmed)?.armour, slots, ..Kit::default() })
    }

    /// Whether another's plan serves this character: it may use that gear, does about as well with it, has the same
    /// triggers, and is not drawn to any other weapon.
    pub fn agrees_with(&self, other: &Self, plan: &KitPlan) -> Result<bool> {
        let (ids, kit) = (&self.rules.ids, &plan.kit);
        let effects = |chooser: &Self| chooser.appraiser.hidden_effects(&chooser.subject(kit), kit);
        let mut agrees = self.may_use(kit)? && effects(self)? == effects(other)?;
        for armour in plan.armours.split_last().map_or(&[][..], |armours| armours.1) {
            agrees =
                agrees && self.allows(&Kit { armour: Some(armour.clone()), ..Kit::default() }, ids.allowed_armour)?;
        }
        let bare = other.bare(plan)?;
        for (missile, chosen) in [(false, &kit.weapon), (true, &kit.missile)] {
            let Some(chosen) = chosen.as_ref().filter(|_| agrees && self.appraiser.lives_by_arms()) else { continue };
            let (own, usual) = (self.weapons(&bare, missile)?, other.weapons(&bare, missile)?);
            let worth = |ranking: &Ranking, weapon: &Word| {
                ranking.iter().find(|ranked| ranked.1 == *weapon).map(|ranked| ranked.0)
            };
            let Some((now, before)) = worth(&own, chosen).zip(worth(&usual, chosen)) else { return Ok(false) };
            let tempts = |(own, weapon): &(f64, Word)| {
                let usual_lead =
                    usual.iter().find(|ranked| ranked.1 == *weapon).map_or(0.0, |ranked| ranked.0 - before);
                own - now > usual_lead.max(0.0) + TEMPTING
            };
            agrees = (now - before).abs() < ABOUT_AS_GOOD && !own.iter().any(tempts);
        }
        Ok(agrees)
    }

    fn best_stance(&self, stances: &[Kit], slots: u8) -> Result<Kit> {
        if let ([only], 0) = (stances, slots) {
            return Ok(only.clone());
        }
        // With all the slots in everything, a stance shows the most that it could be worth.
        let ceiling = |kit: &'_ Kit| Ok((self.worth(&self.fully_trained(kit, slots)?)?, kit.clone()));
        let mut best: Option<(f64, Kit)> = None;
        for (ceiling, stance) in ranked(stances.iter().map(ceiling))? {
            if best.as_ref().is_some_and(|best| ceiling <= best.0 + MARGIN) {
                break;
            }
            let kit = self.spend(stance, slots)?;
            let worth = self.worth(&kit)?;
            if best.as_ref().is_none_or(|best| worth > best.0 + MARGIN) && self.pair_allowed(&kit)? {
                best = Some((worth, kit));
            }
        }
        Ok(best.map(|best| best.1).unwrap_or_default())
    }

    fn fully_trained(&self, kit: &Kit, slots: u8) -> Result<Kit> {
        let items = self.trainable(kit)?.into_iter().filter(|_| slots > 0);
        Ok(items.fold(kit.clone(), |kit, item| with_more_slots(&kit, &item, slots.min(MOST_SLOTS))))
    }

    /// For each set of house triggers and actions that the best kit lacks, the first kit that has it.
    fn rivals(&self, best: &Kit, stances: &[Kit], [melee, missiles]: [&[Word]; 2], slots: u8) -> Result<Vec<Kit>> {
        let untrained = Kit { slots: stances[0].slots.clone(), ..best.clone() };
        let (subject, mut kits) = (self.subject(&untrained), stances.to_vec());
        for weapon in melee {
            let grip = (self.ask(&subject, Some(weapon), self.rules.ids.hands)? as u8).clamp(1, 2);
            let stance = if untrained.grip == grip {
                Some(&untrained)
            } else {
                stances.iter().rfind(|kit| kit.grip == grip && kit.second.is_none())
            };
            kits.extend(stance.map(|stance| Kit { weapon: Some(weapon.clone()), ..stance.clone() }));
        }
        kits.extend(missiles.iter().map(|missile| Kit { missile: Some(missile.clone()), ..untrained.clone() }));
        let effects = |kit: &Kit| self.appraiser.hidden_effects(&self.subject(kit), kit);
        let (mut seen, mut rivals) = (vec![effects(best)?], Vec::new());
        for kit in kits {
            // A slot that only brings a trigger shows nothing in the odds, so it is tried spent in full too.
            let trained = self.fully_trained(&kit, slots)?;
            let own = effects(&trained)?;
            if rivals.len() < MOST_RIVALS && !seen.contains(&own) {
                seen.push(own);
                let spent = self.spend(kit.clone(), slots)?;
                rivals
                    .extend((effects(&spent)? != own).then(|| self.spend_for(own, &kit, slots)).transpose()?.flatten());
                rivals.push(spent);
            }
        }
        rivals.retain(|kit| kit != best && self.pair_allowed(kit).unwrap_or(false));
        Ok(rivals)
    }

    /// The kit with the fewest slots in one thing that give it these hidden effects, and the rest spent as usual.
    fn spend_for(&self, effects: u64, kit: &Kit, slots: u8) -> Result<Option<Kit>> {
        for spent in 1..=slots.min(MOST_SLOTS) {
            for item in self.trainable(kit)? {
                let kit = with_more_slots(kit, &item, spent);
                if self.appraiser.hidden_effects(&self.subject(&kit), &kit)? == effects {
                    return self.spend(kit, slots - spent).map(Some);
                }
            }
        }
        Ok(None)
    }

    /// The character in this kit, with no spells.
    fn sheet(&self, kit: &Kit) -> Result<Sheet> {
        let (subject, hp) = (self.subject(kit), hit_points(self.rules, self.identity, self.scores)?);
        let arms = Arms { archer: self.wishes.archer, ..Arms::of_kit(self.rules, &subject, kit)? };
        Ok(Sheet { subject, hp, arms, spellbook: Spellbook::default(), kit: Some(kit.clone()), models: None })
    }

    /// Arms that this character may not use count as worthless.
    pub fn worth_if_allowed(&self, kit: &Kit) -> Result<f64> {
        if self.may_use(kit)? { self.worth_with_items(kit) } else { Ok(-FORBIDDEN) }
    }

    /// What was given is not questioned.
    fn may_use(&self, kit: &Kit) -> Result<bool> {
        let (ids, wishes, subject) = (&self.rules.ids, self.wishes, self.subject(kit));
        let mut allowed = self.pair_allowed(kit)?
            && (kit.shield.is_none()
                || wishes.shield.is_some()
                || self.ask(&subject, None, ids.allowed_shield)? != 0.0);
        let arms = [
            (&kit.weapon, &wishes.weapon, kit.grip),
            (&kit.second, &wishes.second, 1),
            (&kit.missile, &wishes.missile, 0),
        ];
        for (weapon, _, hands) in arms.into_iter().filter(|arm| arm.1.is_none()) {
            let Some(weapon) = weapon else { continue };
            let arm = Arm::weapon(self.rules, weapon, hands == 0);
            let mut scene = Scene::new(self.rules, &subject, &subject, &arm.given);
            allowed = allowed
                && scene.holds(ids.allowed_weapon)?
                && scene.holds(if hands == 0 { ids.shootable } else { ids.wieldable })?
                && (hands == 0 || scene.number(ids.hands)?.min(2.0) <= hands.into());
        }
        Ok(allowed)
    }

    /// The plan's kit in the best armour that this character can afford and carry. Armour comes before a second weapon.
    pub fn wear(&self, plan: &KitPlan) -> Result<Kit> {
        let (last, better) = plan.armours.split_last().expect("there is always the choice of no armour");
        let is_spare = plan.kit.second.is_some() && self.wishes.second.is_none();
        for kit in [plan.kit.clone()].into_iter().chain(is_spare.then(|| Kit { second: None, ..plan.kit.clone() })) {
            if let Some(kit) = self.in_first_within_means(kit, better)? {
                return Ok(kit);
            }
        }
        Ok(Kit { armour: Some(last.clone()), ..plan.kit.clone() })
    }

    fn in_first_within_means(&self, mut kit: Kit, armours: &[Word]) -> Result<Option<Kit>> {
        let ids = &self.rules.ids;
        for armour in armours {
            kit.armour = Some(armour.clone());
            let subject = self.subject(&kit);
            let mut scene = Scene::new(self.rules, &subject, &subject, &[]);
            if scene.number(ids.gear_cost)? <= scene.number(ids.gear_budget)? && !scene.holds(ids.overloaded)? {
                return Ok(Some(kit));
            }
        }
        Ok(None)
    }

    fn subject(&self, kit: &Kit) -> Subject {
        self.identity.subject(self.rules, self.scores, self.gold, kit)
    }

    fn worth(&self, kit: &Kit) -> Result<f64> {
        self.findings.worths.get((self.scores, kit.clone()), || self.worth_with_items(kit))
    }

    /// A player counts on the magic that goes with a kit: only one who bears a shield gains by a magic one.
    fn worth_with_items(&self, kit: &Kit) -> Result<f64> {
        let gear = Kit { slots: Vec::new(), ..kit.clone() };
        let items = self.findings.items.get(gear.clone(), || {
            self.wishes.magic_items(self.rules, &self.identity.subject(self.rules, Scores::all(PLAIN), 0, &gear))
        })?;
        self.appraiser.worth(self.identity, self.scores, &Kit { items, ..kit.clone() })
    }

    fn ask(&self, subject: &Subject, weapon: Option<&Word>, cell: CellId) -> Result<f64> {
        Scene::new(self.rules, subject, subject, &[(self.rules.ids.weapon, weapon.cloned().into())]).number(cell)
    }

    fn allows(&self, kit: &Kit, cell: CellId) -> Result<bool> {
        Ok(self.ask(&self.subject(kit), None, cell)? != 0.0)
    }

    fn pair_allowed(&self, kit: &Kit) -> Result<bool> {
        Ok(kit.second.is_none() || self.wishes.second.is_some() || self.allows(kit, self.rules.ids.allowed_second)?)
    }

    /// Best first, ending with the first in the table, which is none at all.
    fn armours(&self) -> Result<Vec<Word>> {
        if let Some(armour) = self.wishes.armour.clone() {
            return Ok(vec![armour]);
        }
        let mut valued = Vec::new();
        let catalogue = self.rules.catalogue(self.rules.ids.armour);
        for armour in catalogue.names() {
            let subject = self.subject(&Kit { armour: Some(armour.clone()), ..Kit::default() });
            if valued.is_empty() || self.ask(&subject, None, self.rules.ids.allowed_armour)? != 0.0 {
                valued.push(Ok((self.appraiser.protection(&subject)?, armour.clone())));
            }
        }
        let mut armours: Vec<Word> = ranked(valued)?.into_iter().map(|ranked| ranked.1).collect();
        armours.truncate(1 + armours.iter().position(|armour| Some(armour) == catalogue.names().next()).unwrap_or(0));
        Ok(armours)
    }

    /// The melee or missile weapons that it may use and would pay for, best first.
    fn weapons(&self, bare: &Kit, missile: bool) -> Result<Ranking> {
        self.findings.weapons.get((self.scores, bare.clone(), missile), || self.rank_weapons(bare, missile))
    }

    fn rank_weapons(&self, bare: &Kit, missile: bool) -> Result<Ranking> {
        let (ids, catalogue) = (&self.rules.ids, self.rules.catalogue(self.rules.ids.weapon));
        let slots = self.wishes.slots.clone().unwrap_or_else(|| {
            catalogue.names().map(|weapon| (weapon.clone(), slots_in(bare, weapon).max(1))).collect()
        });
        let subject = self.subject(&Kit { slots, ..bare.clone() });
        let mut valued = Vec::new();
        for weapon in catalogue.names() {
            let arm = Arm::weapon(self.rules, weapon, missile);
            let mut scene = Scene::new(self.rules, &subject, &subject, &arm.given);
            let trained = bare.slots.iter().any(|slot| slot.0 == *weapon);
            if scene.holds(if missile { ids.shootable } else { ids.wieldable })?
                && (trained || (scene.holds(ids.affords)? && scene.holds(ids.allowed_weapon)?))
            {
                valued.push(Ok((self.appraiser.weapon(&subject, &arm, missile)?, weapon.clone())));
            }
        }
        Ok(ranked(valued)?.into())
    }

    /// Each way of using the hands that the wishes leave open.
    fn stances(&self, bare: Kit, all: &[Word]) -> Result<Vec<Kit>> {
        let (ids, wishes) = (&self.rules.ids, self.wishes);
        let subject = self.subject(&bare);
        let hands =
            |weapon: Option<&Word>| self.ask(&subject, weapon, ids.hands).map(|hands| (hands as u8).clamp(1, 2));
        let of_hands =
            |wanted| all.iter().filter(move |weapon| hands(Some(weapon)).is_ok_and(|hands| hands == wanted)).cloned();
        let mains = match wishes.weapon.clone() {
            Some(weapon) => vec![weapon],
            None => of_hands(1).take(1).chain(of_hands(2).take(1)).map(Some).chain([None]).collect(),
        };
        let other_hand_given = matches!(wishes.shield, Some(Some(_))) || matches!(wishes.second, Some(Some(_)));
        let mut stances = Vec::new();
        for weapon in mains {
            let grip = wishes.grip.map_or_else(|| hands(weapon.as_ref()), Ok)?;
            let kit = Kit {
                weapon,
                grip,
                shield: wishes.shield.clone().flatten(),
                second: wishes.second.clone().flatten(),
                ..bare.clone()
            };
            if grip == 2 && other_hand_given && wishes.weapon.is_none() {
                continue;
            }
            stances.push(kit.clone());
            if grip == 2 || other_hand_given || kit.weapon.is_none() {
                continue;
            }
            if wishes.grip.is_none() {
                stances.push(Kit { grip: 2, ..kit.clone() });
            }
            for shield in self.rules.catalogue(ids.shield).names().filter(|_| wishes.shield.is_none()) {
                let kit = Kit { shield: Some(shield.clone()), ..kit.clone() };
                stances.extend(self.allows(&kit, ids.allowed_shield)?.then_some(kit));
            }
            if wishes.second.is_none() && wishes.weapon.is_none() {
                stances.extend(self.pairs(&kit, of_hands(1))?);
            }
        }
        Ok(stances)
    }

    /// The best second weapon allowed as things stand, and a better one if slots in a style could allow it.
    fn pairs(&self, kit: &Kit, seconds: impl Iterator<Item = Word>) -> Result<Vec<Kit>> {
        let styles: Vec<&Word> = self.rules.table("styles")?.names().collect();
        let mut pairs = Vec::new();
        for second in seconds {
            let pair = Kit { second: Some(second), ..kit.clone() };
            if self.pair_allowed(&pair)? {
                pairs.push(pair);
                break;
            } else if pairs.is_empty()
                && self
                    .pair_allowed(&styles.iter().fold(pair.clone(), |kit, &style| kit.with_slots(style, MOST_SLOTS)))?
            {
                pairs.push(pair);
            }
        }
        Ok(pairs)
    }

    fn trainable(&self, kit: &Kit) -> Result<Vec<Word>> {
        let mut items: Vec<Word> = Vec::new();
        for item in [&kit.weapon, &kit.shield, &kit.second, &kit.missile].into_iter().flatten() {
            items.extend((!items.contains(item)).then(|| item.clone()));
        }
        items.extend(self.rules.table("styles")?.names().filter(|style| self.rules.trains(style)).cloned());
        Ok(items)
    }

    /// Finds what each number of slots in each thing is worth, then packs the slots for the most.
    fn spend(&self, kit: Kit, slots: u8) -> Result<Kit> {
        if slots == 0 {
            return Ok(kit);
        }
        // A pair that needs a style to be allowed counts as worthless without it.
        let worth =
            |kit: &Kit| -> Result<f64> { Ok(self.worth(kit)? - if self.pair_allowed(kit)? { 0.0 } else { FORBIDDEN }) };
        let most = slots.min(MOST_SLOTS);
        let mut best: Vec<(f64, Kit)> = vec![(0.0, kit.clone()); usize::from(slots) + 1];
        for item in self.trainable(&kit)? {
            // The main weapon has first call on whatever only one weapon can have.
            let kit = kit
                .weapon
                .as_ref()
                .filter(|main| **main != item)
                .map_or(kit.clone(), |main| with_more_slots(&kit, main, most));
            let untrained = worth(&kit)?;
            let (top, mut gains) = (worth(&with_more_slots(&kit, &item, most))? - untrained, vec![0.0]);
            while gains[gains.len() - 1] < top - MARGIN {
                gains.push(worth(&with_more_slots(&kit, &item, gains.len() as u8))? - untrained);
            }
            for budget in (1..best.len()).rev() {
                for (spent, gain) in gains.iter().enumerate().take(budget + 1).skip(1) {
                    if best[budget - spent].0 + gain > best[budget].0 + MARGIN {
                        best[budget] = (
                            best[budget - spent].0 + gain,
                            with_more_slots(&best[budget - spent].1, &item, spent as u8),
                        );
                    }
                }
            }
        }
        Ok(best.pop().map_or(kit, |best| best.1))
    }
}

/// Best first. Those that differ only by rounding keep their order.
fn ranked<T>(valued: impl IntoIterator<Item = Result<(f64, T)>>) -> Result<Vec<(f64, T)>> {
    let mut valued: Vec<_> = valued.into_iter().collect::<Result<_>>()?;
    valued.sort_by_key(|(worth, _)| -(worth / MARGIN).round() as i64);
    Ok(valued)
}

fn slots_in(kit: &Kit, item: &Word) -> u8 {
    kit.slots.iter().find(|slot| slot.0 == *item).map_or(0, |slot| slot.1)
}

fn with_more_slots(kit: &Kit, item: &Word, more: u8) -> Kit {
    kit.with_slots(item, slots_in(kit, item) + more)
}
