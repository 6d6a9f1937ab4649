//! What a build is worth to its player.
//!
//! The measure is the damage that it can expect to deal before it falls: damage a round, times hit
//! points, over damage suffered a round, against the foe that the `player` cells describe. It is
//! kept as a logarithm, so that gains add up.

use super::kit_trial::hidden_effects;
use super::rolls::rolls_behind;
use crate::combat::damage_per_round;
use crate::creature::{Arm, Arms, Blow, Identity, Kit, Scores, Situation};
use crate::formula::{Fact, Term};
use crate::input::Result;
use crate::rules::{Rolled, Ruleset, Scene, Subject};

/// Feet at which the player expects to shoot.
const RANGE: i32 = 150;
/// Attacks a round that the player expects to face when it is attacked at all.
const BLOWS: [f64; 3] = [0.0, 1.0, 2.0];
/// Always acting after the foe is as bad as this many counts of initiative: it loses half a round in four.
const COUNTS_IN_A_PHASE: f64 = 12.0;
/// How much damage counts beside defence in choosing a kit. In a party others deal most of the damage, and the standard
/// party scores about two points better with this at a half than at one.
const OFFENCE_IN_KIT: f64 = 0.5;
/// Keeps a build that deals or suffers nothing finite.
const FLOOR: f64 = 1e-3;

#[derive(Debug)]
pub(super) struct Appraiser<'r> {
    rules: &'r Ruleset,
    /// The foe at each of its sizes, likeliest first.
    foes: Vec<(Subject, f64)>,
    /// Its blow in melee, and its missile.
    foe_arms: [Arm; 2],
    missile_share: f64,
    quickness: f64,
    /// How much its weapons count, beside staying alive.
    arms: f64,
}

impl<'r> Appraiser<'r> {
    pub fn new(rules: &'r Ruleset, subject: &Subject) -> Result<Self> {
        let (ids, mut scene) = (&rules.ids, Scene::new(rules, subject, subject, &[]));
        let block = [
            (ids.party, (!scene.holds(ids.party)?).into()),
            (ids.ac, scene.cell(ids.player_foe_ac)?),
            (ids.thac0, scene.cell(ids.player_foe_thac0)?),
            (ids.level, scene.cell(ids.level)?),
        ];
        let foe = |(size, share)| {
            let given = [&block[..], &[(ids.size, Term::Number(size))]].concat();
            (Subject::new(rules, given, Vec::new(), Vec::new(), Vec::new()), share)
        };
        let mut foes: Vec<_> = scene.cell(ids.player_foe_size)?.odds()?.iter().take(6).map(foe).collect();
        foes.sort_by(|a, b| b.1.total_cmp(&a.1));
        let damage = scene.cell(ids.player_foe_damage)?;
        Ok(Self {
            rules,
            foes,
            foe_arms: [false, true].map(|missile| Arm::printed(rules, damage.clone(), missile, 1)),
            missile_share: scene.number(ids.player_missiles)?.clamp(0.0, 1.0),
            quickness: scene.number(ids.player_quickness)?,
            arms: scene.number(ids.player_arms)?.max(0.0),
        })
    }

    /// All but hit points, which no kit changes.
    pub fn worth(&self, identity: &Identity, scores: Scores, kit: &Kit) -> Result<f64> {
        let subject = identity.subject(self.rules, scores, 0, kit);
        Ok(self.weighed(&subject, kit, OFFENCE_IN_KIT)? + self.extra(&subject)?)
    }

    /// The rolls that can change what `in_blows` gives.
    pub fn rolls_in_blows(&self) -> Rolled {
        let ids = &self.rules.ids;
        let others = [ids.attack_blows, ids.attack_range, ids.attack_ready, ids.extra_attack, ids.initiative_modifier];
        rolls_behind(self.rules, Blow::cells(self.rules).into_iter().chain(others))
    }

    /// What sets a kit apart besides its odds: a digest of the house triggers and actions that go with it.
    pub fn hidden_effects(&self, subject: &Subject, kit: &Kit) -> Result<u64> {
        let arms = Arms::of_kit(self.rules, subject, kit)?;
        let arms: Vec<&Arm> = arms.melee.iter().chain(&arms.missile).collect();
        hidden_effects(self.rules, (subject, &arms), (&self.foes[0].0, &self.foe_arms[0]))
    }

    /// Whether its weapons matter enough to be tried in fights.
    pub fn lives_by_arms(&self) -> bool {
        self.arms >= 0.25
    }

    /// The part that comes of blows dealt and suffered.
    pub fn in_blows(&self, subject: &Subject, kit: &Kit) -> Result<f64> {
        self.weighed(subject, kit, 1.0)
    }

    fn weighed(&self, subject: &Subject, kit: &Kit, offence_counts: f64) -> Result<f64> {
        let arms = Arms::of_kit(self.rules, subject, kit)?;
        let melee = self.damage_per_round(subject, &arms.melee, false)?;
        let missile = self.damage_per_round(subject, arms.missile.as_slice(), true)?;
        let dealt = (1.0 - self.missile_share) * melee + self.missile_share * missile;
        let offence = libm::log(dealt.max(FLOOR)) + self.quickness(subject, &arms.melee[0])?;
        Ok(offence_counts * self.arms * offence - self.suffering(subject)?)
    }

    /// The part that blows do not show.
    pub fn extra(&self, subject: &Subject) -> Result<f64> {
        Ok(libm::log(Scene::new(self.rules, subject, subject, &[]).number(self.rules.ids.player_extra)?.max(FLOOR)))
    }

    /// The part that armour changes.
    pub fn protection(&self, subject: &Subject) -> Result<f64> {
        Ok(self.extra(subject)? - self.suffering(subject)?)
    }

    fn suffering(&self, subject: &Subject) -> Result<f64> {
        let mut suffered = 0.0;
        for (arm, share) in self.foe_arms.iter().zip([1.0 - self.missile_share, self.missile_share]) {
            let situation = Situation { round: 2, blows_taken: None, ..Situation::default() };
            let known = |role, fact| situation.fact(role, fact);
            let blow = Blow::of(
                self.rules,
                &mut Scene::new(self.rules, &self.foes[0].0, subject, &arm.given).knowing(&known),
            )?;
            let counted = blow.terms().iter().any(|term| term.reads(&|fact| fact == Fact::BlowsTaken));
            let blows = if counted { &BLOWS[..] } else { &BLOWS[..1] };
            for &taken in blows {
                suffered += share * blow.given(Fact::BlowsTaken, taken)?.mean_damage(self.rules)? / blows.len() as f64;
            }
        }
        Ok(libm::log(suffered.max(FLOOR)))
    }

    /// What one weapon is worth, for choosing among them.
    pub fn weapon(&self, subject: &Subject, arm: &Arm, missile: bool) -> Result<f64> {
        let dealt = self.damage_per_round(subject, std::slice::from_ref(arm), missile)?;
        Ok(libm::log(dealt.max(FLOOR)) + self.quickness(subject, arm)?)
    }

    fn quickness(&self, subject: &Subject, arm: &Arm) -> Result<f64> {
        let situation = Situation { round: 2, ..Situation::default() };
        let known = |role, fact| situation.fact(role, fact);
        let mut scene = Scene::new(self.rules, subject, &self.foes[0].0, &arm.given).knowing(&known);
        let (ids, foe) = (&self.rules.ids, &self.foes[0].0);
        let foes_phase = Scene::new(self.rules, foe, subject, &self.foe_arms[0].given)
            .knowing(&known)
            .number(ids.initiative_phase)?;
        let later = (scene.number(ids.initiative_phase)? - foes_phase).clamp(-1.0, 1.0);
        Ok(-self.quickness * (scene.number(ids.initiative_modifier)? + COUNTS_IN_A_PHASE * later))
    }

    pub fn damage_per_round(&self, subject: &Subject, arms: &[Arm], missile: bool) -> Result<f64> {
        let situation = Situation { round: 2, distance: if missile { RANGE } else { 0 }, ..Situation::default() };
        let against =
            |(foe, share): &(Subject, f64)| Ok(share * damage_per_round(self.rules, (subject, arms), foe, &situation)?);
        self.foes.iter().map(against).sum()
    }
}
