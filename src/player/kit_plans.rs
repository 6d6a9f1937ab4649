//! The kits that suit one description, and which of them suits each character who is rolled to it.

use super::appraisal::Appraiser;
use super::kit_choice::{KitChooser, KitFindings, KitPlan};
use super::memo::Memo;
use super::rolls::{PLAIN, Rolls, rolls_behind};
use crate::creature::kit::GivenKit;
use crate::creature::{Identity, Kit, Scores};
use crate::formula::Word;
use crate::input::Result;
use crate::rules::{Rolled, Ruleset, Scene};
use std::sync::Arc;

#[derive(Debug)]
pub(super) struct KitPlans<'r> {
    rules: &'r Ruleset,
    identity: Identity,
    pub wishes: GivenKit,
    pub appraiser: Appraiser<'r>,
    /// The mean of its starting gold.
    gold: i32,
    /// Slots that were spent at an earlier level, and stay spent.
    spent: Vec<(Word, u8)>,
    rolls_in_blows: Rolled,
    slots: Memo<Rolls, u8>,
    findings: KitFindings,
    /// By the scores planned for, and the slots to spend.
    plans: Memo<(Scores, u8), Arc<KitPlan>>,
    /// By the rolls that tell in blows, and the slots to spend.
    choices: Memo<(Rolls, u8), Arc<KitPlan>>,
}

impl<'r> KitPlans<'r> {
    pub fn new(
        rules: &'r Ruleset,
        identity: &Identity,
        wishes: GivenKit,
        gold: i32,
        spent: Vec<(Word, u8)>,
    ) -> Result<Self> {
        let appraiser = Appraiser::new(rules, &identity.subject(rules, Scores::all(PLAIN), 0, &Kit::default()))?;
        Ok(Self {
            rules,
            identity: identity.clone(),
            wishes,
            rolls_in_blows: appraiser.rolls_in_blows(),
            findings: KitFindings::default(),
            appraiser,
            gold,
            spent,
            slots: Memo::default(),
            plans: Memo::default(),
            choices: Memo::default(),
        })
    }

    fn chooser(&self, scores: Scores, gold: i32) -> KitChooser<'_> {
        let Self { rules, identity, wishes, appraiser, spent, findings, .. } = self;
        KitChooser { rules, identity, wishes, appraiser, spent, findings, scores, gold }
    }

    fn plan(&self, scores: Scores, slots: u8, is_tried: bool) -> Result<Arc<KitPlan>> {
        self.plans.get((scores, slots), || self.chooser(scores, self.gold).plan(slots, is_tried).map(Arc::new))
    }

    /// The kit of a character who has these rolls, and whose weapons were picked for these scores.
    pub fn planned_for(&self, scores: Scores, rolls: Rolls, is_tried: bool) -> Result<Kit> {
        self.chooser(rolls.scores, rolls.gold).wear(&*self.plan(scores, self.weapon_slots(rolls.scores)?, is_tried)?)
    }

    /// The kits that are best for each of some scores. The first of those is the typical one.
    pub fn shortlist(&self, samples: &[Scores], slots: u8) -> Result<Vec<Arc<KitPlan>>> {
        let mut shortlist = vec![self.plan(samples[0], slots, true)?];
        for &scores in if shortlist[0].won_in_fights { &[] } else { &samples[1..] } {
            let plan = self.plan(scores, slots, false)?;
            shortlist.extend(shortlist.iter().all(|other| other.kit != plan.kit).then_some(plan));
        }
        Ok(shortlist)
    }

    /// The kit of a rolled character: the best for its own scores, of a shortlist for its slots. A search for each
    /// character would cost a hundred times its fights.
    pub fn best_for(
        &self,
        rolls: Rolls,
        typical: Scores,
        shortlist: impl FnOnce(u8) -> Result<Vec<Arc<KitPlan>>>,
    ) -> Result<Kit> {
        let (slots, matter) = (self.weapon_slots(rolls.scores)?, self.rolls_in_blows);
        let key = Rolls { gold: 0, ..rolls }.only(matter);
        let plan = self.choices.get((key, slots), || {
            let shortlist = shortlist(slots)?;
            let values =
                std::array::from_fn(|at| if matter.has(at) { rolls.scores.values[at] } else { typical.values[at] });
            let chooser = self.chooser(Scores { values, percentile: key.scores.percentile }, self.gold);
            let mut best = (f64::MIN, shortlist[0].clone());
            for plan in shortlist.iter().filter(|_| shortlist.len() > 1 && !shortlist[0].won_in_fights) {
                // The armour is the typical plan's for all, since it is chosen afterwards.
                let worth =
                    chooser.worth_if_allowed(&Kit { armour: shortlist[0].kit.armour.clone(), ..plan.kit.clone() })?;
                best = if worth > best.0 + 1e-9 { (worth, plan.clone()) } else { best };
            }
            Ok(Arc::new(best.1.in_armours_of(&shortlist[0])))
        })?;
        self.chooser(rolls.scores, rolls.gold).wear(&plan)
    }

    /// Whether one with these scores does well to take the kit that one of the `usual` race would.
    pub fn agrees_with(&self, usual: &Self, scores: Scores) -> Result<bool> {
        let plan = usual.plan(scores, usual.weapon_slots(scores)?, true)?;
        self.chooser(scores, self.gold).agrees_with(&usual.chooser(scores, usual.gold), &plan)
    }

    /// The rolls that can change which kit suits a character, or which armour it can afford and carry.
    pub fn rolls_that_matter(&self) -> Rolled {
        let ids = &self.rules.ids;
        self.rolls_in_blows
            | rolls_behind(self.rules, [ids.weapon_slots, ids.gear_budget, ids.gear_cost, ids.overloaded])
    }

    pub fn weapon_slots(&self, scores: Scores) -> Result<u8> {
        let cell = self.rules.ids.weapon_slots;
        self.slots.get(Rolls { scores, gold: 0 }.only(self.rules[cell].rolled), || {
            let subject = self.identity.subject(self.rules, scores, 0, &Kit::default());
            Ok(Scene::new(self.rules, &subject, &subject, &[]).number(cell)?.min(40.0) as u8)
        })
    }
}
