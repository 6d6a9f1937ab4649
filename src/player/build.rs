//! Making characters to a description: what is given stays, and the rest is rolled and chosen.

use super::kit_choice::KitPlan;
use super::kit_plans::KitPlans;
use super::memo::Memo;
use super::rolls::{PLAIN, Rolls, rolls_behind};
use super::score_choice;
use super::score_worth::ScoreWorths;
use super::spell_choice::{MeasuredSpell, measure_spells, prepare_spells};
use crate::creature::kit::GivenKit;
use crate::creature::spellbook::find_spell;
use crate::creature::{Arms, Identity, Kit, Method, Models, Scores, Sheet, Spellbook, hit_points, monster};
use crate::dice::{Luck, Odds, Purpose};
use crate::formula::{Term, Word};
use crate::input::{Fields, Result, fold};
use crate::rules::{ABILITIES, ActionId, Given, Rolled, Ruleset, Scene, Subject};
use std::sync::{Arc, OnceLock};

/// Kits are also sought for scores that one roll in so many reaches, from either end.
const RARE_SCORE: f64 = 0.02;

#[derive(Debug, Clone, Copy, PartialEq)]
enum Abilities {
    Given(Scores),
    /// What the dice give on average, placed as the player would.
    Typical,
    Rolled,
    /// Rolled together with the rest of its party, and given to whom they suit.
    Dealt,
}

/// What a description fixes besides who the character is.
#[derive(Debug, Clone)]
struct Fixed {
    abilities: Abilities,
    kit: GivenKit,
    hp: Option<Odds>,
    spells: Option<Vec<ActionId>>,
}

#[derive(Debug)]
pub struct Build<'r> {
    pub rules: &'r Ruleset,
    pub identity: Identity,
    fixed: Fixed,
    method: Option<Method>,
    gold: Term,
    percentile: Term,
    /// Points of growth, and how high they can take each score.
    growth: (i32, [i32; 6]),
    /// Shared with the same description at other levels and of other races.
    score_worths: Arc<ScoreWorths<'r>>,
    /// The same description in its usual race, if this is another race in the same classes.
    usual: Option<Arc<Self>>,
    /// Its race makes no odds to its choice of arms.
    arms_as_usual: OnceLock<Result<bool>>,
    spells: OnceLock<Result<Vec<MeasuredSpell>>>,
    kits: KitPlans<'r>,
    /// The rest is worked out once for all the characters who share the rolls that it depends on.
    typical_scores: OnceLock<Result<Scores>>,
    sample_scores: OnceLock<Result<Vec<Scores>>>,
    hit_points: Memo<Rolls, Odds>,
    kits_with_items: Memo<(Rolls, Kit), Kit>,
    spellbooks: Memo<(Rolls, Kit), Spellbook>,
    models: Memo<Kit, Arc<Sheet>>,
    usual_model: OnceLock<Result<Arc<Sheet>>>,
}

impl<'r> Build<'r> {
    pub(super) fn read(fields: &Fields, mut given: Given, rules: &'r Ruleset) -> Result<Self> {
        let mut kit = GivenKit::read(fields, &mut given, rules)?;
        given.extend(fields.read("morale", |node| Ok((rules.ids.morale, Term::Number(node.whole(0, 100)? as f64))))?);
        let mut identity = Identity::read(fields, given, rules)?;
        kit.sort_weapons(rules, &identity.subject(rules, Scores::all(PLAIN), 0, &Kit::default()))?;
        identity.given.extend(kit.archer.then(|| (rules.ids.archer, true.into())));
        let abilities = match fields.get("abilities") {
            None => Abilities::Rolled,
            Some(node) => match node.text().map(|text| fold(&text)).as_deref() {
                Ok("typical") => Abilities::Typical,
                Ok("rolled") => Abilities::Rolled,
                Ok("dealt") => Abilities::Dealt,
                _ => Abilities::Given(Scores::read(node)?),
            },
        };
        let spells = fields.read("spells", |_| Ok(fields.each("spells", |name| find_spell(name, rules))?.concat()))?;
        let hp = fields.get("hp").and_then(|hp| hp.items().first()).map(monster::hit_points).transpose()?;
        Self::new(rules, identity, Fixed { abilities, kit, hp, spells }, None, Vec::new())
    }

    fn new(
        rules: &'r Ruleset,
        identity: Identity,
        fixed: Fixed,
        score_worths: Option<Arc<ScoreWorths<'r>>>,
        spent_slots: Vec<(Word, u8)>,
    ) -> Result<Self> {
        let (ids, subject) = (&rules.ids, identity.subject(rules, Scores::all(PLAIN), 0, &Kit::default()));
        let mut scene = Scene::new(rules, &subject, &subject, &[]);
        let (mut caps, points) = ([0; 6], scene.number(ids.abilities_growth)?.min(100.0) as i32);
        for (cap, ability) in caps.iter_mut().zip(ABILITIES).filter(|_| points > 0) {
            *cap = Scene::new(rules, &subject, &subject, &[(ids.ability, Word::new(ability).into())])
                .number(ids.growth_cap)? as i32;
        }
        let mut roll = |cell| {
            scene.cell(cell).and_then(|roll| roll.odds().map(|_| roll)).map_err(|error| error.at(rules.blame(cell)))
        };
        let (gold, percentile) = (roll(ids.gold_roll)?, roll(ids.percentile_roll)?);
        let mean_gold = gold.mean()? as i32;
        let own_worths =
            || ScoreWorths::new(rules, &identity, fixed.kit.clone(), mean_gold, !percentile.is_false()).map(Arc::new);
        Ok(Self {
            method: (!matches!(fixed.abilities, Abilities::Given(_)))
                .then(|| Method::new(rules, &identity))
                .transpose()?,
            score_worths: score_worths.map_or_else(own_worths, Ok)?,
            usual: None,
            arms_as_usual: OnceLock::new(),
            spells: OnceLock::new(),
            kits: KitPlans::new(rules, &identity, fixed.kit.clone(), mean_gold, spent_slots)?,
            gold,
            percentile,
            growth: (points, caps),
            typical_scores: OnceLock::new(),
            sample_scores: OnceLock::new(),
            hit_points: Memo::default(),
            kits_with_items: Memo::default(),
            spellbooks: Memo::default(),
            models: Memo::default(),
            usual_model: OnceLock::new(),
            rules,
            identity,
            fixed,
        })
    }

    /// The same character at later levels, with hit points left to the dice. The slots that it has spent stay spent.
    pub fn at_levels(&self, levels: &[u32]) -> Result<Self> {
        let mut identity = self.identity.clone();
        identity.classes.iter_mut().zip(levels).for_each(|(class, &level)| class.1 = level);
        let is_later = identity.level() >= self.identity.level();
        let spent = if is_later { self.kit(self.typical()?)?.slots } else { Vec::new() };
        Self::new(
            self.rules,
            identity,
            Fixed { hp: None, ..self.fixed.clone() },
            Some(self.score_worths.clone()),
            spent,
        )
    }

    /// The same description with another race. Its player likes the same scores and spells, if its class is the same.
    pub(super) fn as_race(self: &Arc<Self>, identity: Identity) -> Result<Self> {
        let is_alike = identity.classes == self.identity.classes;
        let worths = is_alike.then(|| self.score_worths.clone());
        let build = Self::new(self.rules, identity, self.fixed.clone(), worths, Vec::new())?;
        Ok(Self { usual: is_alike.then(|| self.clone()), ..build })
    }

    /// Whether two characters made to it can differ in more than hit points.
    pub fn is_rolled(&self) -> bool {
        matches!(self.fixed.abilities, Abilities::Rolled | Abilities::Dealt)
    }

    pub(super) fn is_dealt(&self) -> bool {
        self.fixed.abilities == Abilities::Dealt
    }

    pub fn has_given_scores(&self) -> bool {
        self.method.is_none()
    }

    pub fn method(&self) -> Option<&Method> {
        self.method.as_ref()
    }

    /// The method, if its scores come from dice.
    pub(super) fn rolling_method(&self) -> Option<&Method> {
        self.method.as_ref().filter(|method| self.is_rolled() && method.budget.is_none())
    }

    /// A character with no luck either way.
    pub fn typical(&self) -> Result<Rolls> {
        let novice = self.typical_novice()?;
        Ok(Rolls { scores: self.grown(novice.scores)?, ..novice })
    }

    /// The same before any growth.
    pub fn typical_novice(&self) -> Result<Rolls> {
        Ok(Rolls { scores: self.typical_scores()?, gold: self.gold.mean()? as i32 })
    }

    fn typical_scores(&self) -> Result<Scores> {
        let find = || match (self.fixed.abilities, &self.method) {
            (Abilities::Given(scores), _) => Ok(scores),
            (_, None) => unreachable!("scores that are not given have a method"),
            (_, Some(method)) => {
                let scores = match method.budget {
                    Some(budget) => score_choice::buy(method, budget, self.buys_percentile(), &self.worth())?,
                    None => score_choice::arrange(method, method.typical(), &self.worth())?,
                };
                Ok(self.exceptional(scores, self.percentile.mean()? as i32))
            }
        };
        self.typical_scores.get_or_init(find).clone()
    }

    /// A character as it is made at level 1, before any growth.
    pub fn roll_novice(&self, luck: Luck) -> Result<Rolls> {
        let set = self.rolling_method().map(|method| method.roll(luck.purpose(Purpose::Abilities))).transpose()?;
        self.novice_from(set, luck)
    }

    /// The same from six rolls that serve, or from none where its scores are not rolled.
    pub(super) fn novice_from(&self, set: Option<[i32; 6]>, luck: Luck) -> Result<Rolls> {
        let (luck, nothing) = (luck.purpose(Purpose::Abilities), &|_, _| 0);
        let roll = |dice: &Term, which| dice.roll_whole(nothing, &mut luck.creature(which).stream());
        let scores = set.map_or_else(|| self.typical_scores(), |set| self.placed(set))?;
        let scores = if self.is_rolled() { self.exceptional(scores, roll(&self.percentile, 1)) } else { scores };
        Ok(Rolls { scores, gold: roll(&self.gold, 2) })
    }

    /// Six rolls that serve, in the abilities that they go to and with the race's adjustments.
    pub(super) fn placed(&self, set: [i32; 6]) -> Result<Scores> {
        let method = self.method.as_ref().expect("only a method rolls sets");
        match method.arrange {
            true => score_choice::arrange(method, set, &self.worth()),
            false => Ok(Scores { values: std::array::from_fn(|i| method.adjusted[i][set[i] as usize]), percentile: 0 }),
        }
    }

    pub fn roll(&self, luck: Luck) -> Result<Rolls> {
        let rolls = self.roll_novice(luck)?;
        Ok(Rolls { scores: self.grown(rolls.scores)?, ..rolls })
    }

    fn buys_percentile(&self) -> bool {
        self.method.as_ref().is_some_and(|method| method.offers[0].iter().any(|offer| offer.percentile > 0))
    }

    fn exceptional(&self, scores: Scores, rolled: i32) -> Scores {
        if scores.values[0] != Scores::EXCEPTIONAL || self.buys_percentile() {
            scores
        } else {
            scores.with_percentile(rolled.clamp(0, 100))
        }
    }

    /// A novice's scores with the growth that this level has brought.
    pub fn grown(&self, scores: Scores) -> Result<Scores> {
        if self.has_given_scores() {
            Ok(scores)
        } else {
            score_choice::grow(scores, self.growth.0, self.growth.1, &self.worth())
        }
    }

    pub(super) fn worth(&self) -> impl Fn(usize, i32, Option<i32>) -> Result<f64> {
        |ability, score, percentile| self.score_worths.of(ability, score, percentile)
    }

    /// The typical scores, then for each ability that tells in blows, those with it high and the others of them low.
    fn sample_scores(&self, method: &Method) -> Result<&[Scores]> {
        let find = || {
            let typical = self.typical()?.scores;
            let rolls = || method.odds.iter().map(|(roll, _)| roll);
            let low = rolls().find(|&roll| method.odds.chance(|other| other <= roll) > RARE_SCORE).unwrap_or(0.0);
            let high = rolls()
                .filter(|&roll| method.odds.chance(|other| other >= roll) > RARE_SCORE / 2.0)
                .fold(low, f64::max);
            let score =
                |ability: usize, roll: f64| method.adjusted[ability][(roll as i32).max(method.least[ability]) as usize];
            let (appraiser, in_blows) = (&self.kits.appraiser, self.kits.appraiser.rolls_in_blows());
            let telling = || (0..ABILITIES.len()).filter(|&ability| in_blows.has(ability) && appraiser.lives_by_arms());
            let best_in = |best: usize| {
                let roll = |ability| if ability == best { high } else { low };
                telling().fold(typical, |scores, ability| scores.with(ability, score(ability, roll(ability)), 0))
            };
            Ok(std::iter::once(typical).chain(telling().map(best_in)).collect())
        };
        self.sample_scores.get_or_init(find).as_deref().map_err(Clone::clone)
    }

    /// The kits from which a rolled character with so many slots picks. The first is the typical one's.
    fn shortlist(&self, slots: u8) -> Result<Vec<Arc<KitPlan>>> {
        let Some(usual) = self.usual.as_ref().filter(|usual| usual.rolling_method().is_some()) else {
            return self
                .kits
                .shortlist(self.sample_scores(self.rolling_method().expect("its scores are rolled"))?, slots);
        };
        let own =
            (!self.has_usual_arms()?).then(|| self.kits.shortlist(&[self.typical()?.scores], slots)).transpose()?;
        Ok([own.unwrap_or_default(), usual.shortlist(slots)?].concat())
    }

    fn has_usual_arms(&self) -> Result<bool> {
        let Some(usual) = &self.usual else { return Ok(false) };
        let find = || {
            let scores = usual.typical()?.scores;
            self.kits.agrees_with(&usual.kits, scores)
        };
        self.arms_as_usual.get_or_init(find).clone()
    }

    pub fn kit(&self, rolls: Rolls) -> Result<Kit> {
        let kit = match self.rolling_method() {
            Some(_) => self.kits.best_for(rolls, self.typical()?.scores, |slots| self.shortlist(slots))?,
            None if self.is_rolled() => self.kits.planned_for(self.typical()?.scores, rolls, true)?,
            None => self.kits.planned_for(rolls.scores, rolls, true)?,
        };
        self.kits_with_items.get((rolls.only(self.rolls_in_items()), kit.clone()), || {
            let subject = self.identity.subject(self.rules, rolls.scores, rolls.gold, &kit);
            Ok(Kit { items: self.fixed.kit.magic_items(self.rules, &subject)?, ..kit })
        })
    }

    /// The rolls that can change what `kit` gives.
    pub fn rolls_in_kit(&self) -> Rolled {
        self.kits.rolls_that_matter() | self.rolls_in_items()
    }

    fn rolls_in_items(&self) -> Rolled {
        rolls_behind(self.rules, [self.rules.ids.items_level, self.rules.ids.items_usual])
    }

    pub fn weapon_slots(&self, scores: Scores) -> Result<u8> {
        self.kits.weapon_slots(scores)
    }

    /// Its hit points, if one number was given for them.
    pub fn given_hit_points(&self) -> Option<i32> {
        self.fixed.hp.as_ref().filter(|hp| hp.iter().len() == 1).map(|hp| hp.lowest() as i32)
    }

    pub fn hit_points(&self, scores: Scores) -> Result<Odds> {
        let key =
            Rolls { scores, gold: 0 }.only(rolls_behind(self.rules, [self.rules.ids.hp_first, self.rules.ids.hp_gain]));
        self.fixed
            .hp
            .clone()
            .map_or_else(|| self.hit_points.get(key, || hit_points(self.rules, &self.identity, scores)), Ok)
    }

    pub fn arms(&self, subject: &Subject, kit: &Kit) -> Result<Arms> {
        Ok(Arms { archer: self.fixed.kit.archer, ..Arms::of_kit(self.rules, subject, kit)? })
    }

    pub fn spellbook(&self, subject: &Subject) -> Result<Spellbook> {
        match &self.fixed.spells {
            Some(spells) => Ok(Spellbook::given(spells)),
            None if self.casts(subject)? => prepare_spells(self.rules, subject, self.measured_spells()?),
            None => Ok(Spellbook::default()),
        }
    }

    fn casts(&self, subject: &Subject) -> Result<bool> {
        Scene::new(self.rules, subject, subject, &[]).holds(self.rules.ids.caster)
    }

    fn measured_spells(&self) -> Result<&[MeasuredSpell]> {
        if let Some(usual) = &self.usual {
            return usual.measured_spells();
        }
        let measure = || {
            let rolls = self.typical()?;
            let kit = self.kit(rolls)?;
            let subject = self.identity.subject(self.rules, rolls.scores, rolls.gold, &kit);
            if self.fixed.spells.is_some() || !self.casts(&subject)? {
                return Ok(Vec::new());
            }
            measure_spells(self.rules, &subject, |spellbook| self.sheet_with(rolls, kit, |_| Ok(spellbook)))
        };
        self.spells.get_or_init(measure).as_deref().map_err(Clone::clone)
    }

    /// Melee damage a round against the foe that its player prepares for.
    pub fn damage_per_round(&self, subject: &Subject, kit: &Kit) -> Result<f64> {
        let arms = self.arms(subject, kit)?;
        self.kits.appraiser.damage_per_round(subject, arms.usual().0, arms.archer)
    }

    /// What the typical one's blows and hit points are worth, for setting one race against another.
    pub(super) fn typical_worth(&self) -> Result<f64> {
        let rolls = self.typical()?;
        let worth = self.kits.appraiser.worth(&self.identity, rolls.scores, &self.kit(rolls)?)?;
        Ok(worth + libm::log(self.hit_points(rolls.scores)?.mean()))
    }

    pub fn sheet(&self, rolls: Rolls) -> Result<Sheet> {
        let kit = self.kit(rolls)?;
        let models = || Ok(Models { armed_alike: self.model(&kit)?, usual: self.usual_model()? });
        let models = self.is_rolled().then(models).transpose()?;
        Ok(Sheet { models, ..self.sheet_with_spells(rolls, kit)? })
    }

    /// The typical character with these weapons.
    fn model(&self, kit: &Kit) -> Result<Arc<Sheet>> {
        if let Some(usual) = &self.usual
            && self.has_usual_arms()?
        {
            return usual.model(kit);
        }
        self.models.get(Kit { armour: None, ..kit.clone() }, || {
            let rolls = self.typical()?;
            self.sheet_with_spells(rolls, Kit { armour: self.kit(rolls)?.armour, ..kit.clone() }).map(Arc::new)
        })
    }

    fn usual_model(&self) -> Result<Arc<Sheet>> {
        let build = self.usual.as_deref().unwrap_or(self);
        build.usual_model.get_or_init(|| build.model(&build.kit(build.typical()?)?)).clone()
    }

    fn sheet_with_spells(&self, rolls: Rolls, kit: Kit) -> Result<Sheet> {
        let ids = &self.rules.ids;
        let cells = [
            ids.caster,
            ids.spell_slots,
            ids.spells_known,
            ids.spells_lower,
            ids.spells_spontaneous,
            ids.allowed_spell,
        ];
        let key = (rolls.only(rolls_behind(self.rules, cells)), kit.clone());
        self.sheet_with(rolls, kit, |subject| self.spellbooks.get(key, || self.spellbook(subject)))
    }

    fn sheet_with(&self, rolls: Rolls, kit: Kit, spells: impl FnOnce(&Subject) -> Result<Spellbook>) -> Result<Sheet> {
        let subject = self.identity.subject(self.rules, rolls.scores, rolls.gold, &kit);
        let (arms, spellbook) = (self.arms(&subject, &kit)?, spells(&subject)?);
        Ok(Sheet { hp: self.hit_points(rolls.scores)?, subject, arms, spellbook, kit: Some(kit), models: None })
    }

    pub(super) fn wishes(&self) -> &GivenKit {
        &self.fixed.kit
    }
}
