//! Setting up a battle: finding its features, and measuring what its creatures' options are worth.

use super::compile::battle::{Battle, Entrant, Ground};
use super::compile::cache::CompileCache;
use super::compile::creature::{CompiledCreature, Intent};
use super::compile::effect::{Effect, HORIZON};
use super::compile::features::Features;
use super::compile::shared_matchups::SharedMatchups;
use super::compile::store::DrillKey;
use super::compile::values::{Choice, KindValues, Values};
use super::fight::Drill;
use crate::creature::{Sheet, Side};
use crate::formula::Conditions;
use crate::input::Result;
use crate::rules::{Aim, Per};
use std::rc::Rc;
use std::sync::Arc;

/// Feet at which a shot or a spell is tried, unless its range is less.
const USUAL_RANGE: i32 = 50;
/// A weapon is tried on a crowd of weak foes with about this many hit points in all, so that all its blows count.
const CROWD_HIT_POINTS: f32 = 32.0;
const MOST_IN_CROWD: f32 = 8.0;
/// With more kinds than this on a side, the commonest stands for the rest, so that the work grows with the battle.
const MOST_KINDS: usize = 12;
/// The share of a creature's best spell or power that counts towards its threat, since it cannot use it every round.
const SCARCE_SHARE: f32 = 0.6;

impl<'w> Battle<'w> {
    pub fn new(cache: &'w CompileCache<'w>, party: Vec<Entrant>, foes: Vec<Entrant>, ground: Ground) -> Result<Self> {
        Self::sharing(cache, [party, foes], ground, SharedMatchups::default())
    }

    /// A battle that takes its matchups from among those of other battles under the same cache.
    pub fn sharing(
        cache: &'w CompileCache<'w>,
        sides: [Vec<Entrant>; 2],
        ground: Ground,
        shared: SharedMatchups,
    ) -> Result<Self> {
        let mut battle = Self::unmeasured(cache, sides, ground, shared)?;
        battle.features = Features::of(&battle);
        if !battle.features.picks_late {
            battle.values = Values::of(&battle)?;
        }
        cache.check().map(|()| battle)
    }

    /// For a party that brings its state from earlier fights, and has more to come.
    pub fn ongoing(
        cache: &'w CompileCache<'w>,
        party: Vec<Entrant>,
        foes: Vec<Entrant>,
        ground: Ground,
    ) -> Result<Self> {
        let mut battle = Self::unmeasured(cache, [party, foes], ground, SharedMatchups::default())?;
        (battle.values, battle.more_to_come) = (Values::of(&battle)?, true);
        Ok(battle)
    }
}

/// The kinds of one side, with how many there are of each.
struct Ranks {
    kinds: Vec<(usize, f32)>,
    /// The one that stands for the side in a duel: the commonest of those in front.
    champion: usize,
    count: f32,
    hp: f32,
}

impl Ranks {
    fn of(battle: &Battle, side: Side) -> Option<Self> {
        let entrants = || battle.side(side).map(|who| battle.kind_of[who]);
        let mut kinds: Vec<_> = battle.kinds_on(side).into_iter().map(|kind| (kind, 0.0)).collect();
        for kind in entrants() {
            let at = kinds.partition_point(|other| other.0 < kind);
            kinds[at].1 += 1.0;
        }
        let in_front = |&&(kind, count): &&(usize, f32)| (battle.kinds[kind].traits.stays_back, -count as i32);
        let champion = kinds.iter().min_by_key(in_front)?.0;
        let hp = kinds.iter().map(|&(kind, count)| count * battle.kinds[kind].mean_hp).sum();
        Some(Self { kinds, champion, count: battle.side(side).len() as f32, hp })
    }

    /// The kind on which an option is measured in place of this one.
    fn stand_in(&self, kind: usize) -> usize {
        if self.kinds.len() > MOST_KINDS { self.champion } else { kind }
    }
}

impl Values {
    /// None where a side is empty, or nobody has anything to choose.
    fn of(battle: &Battle) -> Result<Option<Self>> {
        let [Some(party), Some(foes)] = Side::BOTH.map(|side| Ranks::of(battle, side)) else { return Ok(None) };
        if !battle.ranked && !battle.kinds.iter().any(|kind| kind.has_actions()) {
            return Ok(None);
        }
        let mut values = Self {
            effects: vec![Effect::default(); battle.matchup_count()],
            kinds: vec![KindValues::default(); battle.kinds.len()],
            own_hit_point: [foes.hp / party.hp, party.hp / foes.hp],
            life: [foes.hp / party.count, party.hp / foes.count],
            party_shoots_better: false,
        };
        let mut from_afar = [0.0; 2];
        for (side, (own, other)) in [(&party, &foes), (&foes, &party)].into_iter().enumerate() {
            for &(kind, count) in &own.kinds {
                from_afar[side] += count * values.measure_kind(battle, kind, own, other)? / other.hp;
            }
            let threat: f32 = own.kinds.iter().map(|&(kind, count)| count * values.kinds[kind].threat).sum();
            for &(kind, _) in &own.kinds {
                let share = values.kinds[kind].threat / threat.max(f32::EPSILON);
                values.kinds[kind].weight = 1.0 + share * own.hp / battle.kinds[kind].mean_hp;
            }
        }
        values.party_shoots_better = from_afar[0] > from_afar[1];
        for (side, (own, other)) in [(&party, &foes), (&foes, &party)].into_iter().enumerate() {
            own.kinds.iter().for_each(|&(kind, _)| values.rank_options(battle, side, kind, other));
        }
        Ok(Some(values))
    }

    /// Measures each option of a kind on each kind that it can be aimed at. Gives the most harm that it does from afar.
    fn measure_kind(&mut self, battle: &Battle, at: usize, own: &Ranks, other: &Ranks) -> Result<f32> {
        let (kind, mut from_afar) = (&battle.kinds[at], 0.0f32);
        for intent in kind.options() {
            let (tool, aim) = (kind.tool_for(intent), kind.aim(intent, battle.rules));
            let itself = [(at, 1.0)];
            let (targets, ranks) = match aim {
                Aim::Itself => (&itself[..], own),
                Aim::Allies => (&own.kinds[..], own),
                Aim::Foes | Aim::Helpless => (&other.kinds[..], other),
            };
            let mut harm = 0.0;
            for &(target, count) in targets {
                let stand_in = if aim == Aim::Itself { at } else { ranks.stand_in(target) };
                let (ally, foe) = match aim {
                    Aim::Itself => (None, other.champion),
                    Aim::Allies => (Some(stand_in), other.champion),
                    _ if kind.is_hand_to_hand(intent, battle.rules) => (None, stand_in),
                    _ => (Some(own.champion), stand_in),
                };
                let effect =
                    effect(battle.cache, kind, intent, ally.map(|ally| &*battle.kinds[ally]), &battle.kinds[foe])?;
                self.effects[battle.matchup_place(at, tool, target)] = effect;
                let hp = battle.kinds[target].mean_hp;
                harm += count / other.count
                    * (effect.harm(hp, HORIZON as f32) + effect.beyond + effect.later_dealt.clamp(0.0, hp));
            }
            if aim == Aim::Foes {
                let harm = harm * kind.usual_targets(tool, true).min(other.count);
                let (values, limited) = (&mut self.kinds[at], kind.is_limited(intent, Per::Fight, battle.rules));
                values.steady_harm = values.steady_harm.max(if limited { 0.0 } else { harm });
                values.threat = values.threat.max(if limited { SCARCE_SHARE * harm } else { harm });
                from_afar = from_afar.max(if kind.is_hand_to_hand(intent, battle.rules) { 0.0 } else { harm });
            }
        }
        Ok(from_afar)
    }

    fn rank_options(&mut self, battle: &Battle, side: usize, at: usize, other: &Ranks) {
        let kind = &battle.kinds[at];
        let choice = |intent| {
            let (tool, aim) = (kind.tool_for(intent), kind.aim(intent, battle.rules));
            let most_on = |&(target, _): &(usize, f32)| {
                let effect = &self.effects[battle.matchup_place(at, tool, target)];
                let later = effect.later_dealt.max(0.0) + effect.later_spared.max(0.0) * self.own_hit_point[side];
                let harm = effect.harm(2.0 * battle.kinds[target].mean_hp, 1.0) + effect.beyond - effect.cost.min(0.0);
                (harm + later) * self.kinds[target].weight.max(2.0)
            };
            // A target may take less than one of an action's reach.
            let most_targets =
                if kind.action(intent, battle.rules).is_some() { 2.0 * kind.usual_targets(tool, false) } else { 1.0 };
            let most = match aim {
                Aim::Foes => other.kinds.iter().map(most_on).fold(0.0, f32::max) * most_targets.min(other.count),
                // What help is worth turns on the moment, and is quick to rule out.
                _ => f32::INFINITY,
            };
            let by_default = kind.action(intent, battle.rules).is_none_or(|action| action.default);
            Choice { intent, most, by_default, scarce: kind.is_limited(intent, Per::Day, battle.rules) }
        };
        let mut options: Vec<Choice> = kind.options().map(choice).collect();
        options.sort_by(|a, b| b.most.total_cmp(&a.most));
        self.kinds[at].options = options;
    }
}

/// What an option does, as measured on the creatures' models, so that all who are rolled to one description share it.
fn effect(
    cache: &CompileCache,
    user: &CompiledCreature,
    intent: Intent,
    ally: Option<&CompiledCreature>,
    foe: &CompiledCreature,
) -> Result<Effect> {
    let digest = user.tools[user.tool_for(intent)].digest;
    let is_weapon = user.action(intent, cache.rules).is_none_or(|action| action.manoeuvre.is_some());
    let on = |sheet, partner| cache.uncounted(|| measure(cache, sheet, user, intent, partner, foe));
    // An ally has no part in what is over at once, so all parties share that measure.
    let brief = (ally.is_some() && user.aim(intent, cache.rules) != Aim::Allies).then_some(Partner::NotYet);
    let partner = ally.map_or(Partner::Nobody, Partner::Ally);
    for model in [user.sheet.usual(), user.sheet.armed_alike()].into_iter().skip(is_weapon.into()) {
        for partner in brief.into_iter().chain([partner]) {
            let ally = if let Partner::Ally(ally) = partner { Some(ally.sheet.usual()) } else { None };
            let key = DrillKey::new([model, foe.sheet.usual()], ally, digest);
            if let Some(effect) = cache.effect(key, || on(model, partner))? {
                return Ok(effect);
            }
        }
    }
    // Its own scores give it an option that its models lack.
    Ok(on(&user.sheet, partner)?.unwrap_or_default())
}

/// Who is in a duel on the user's side.
#[derive(Clone, Copy)]
enum Partner<'a> {
    Nobody,
    /// Nobody, and the duel is given up if it comes to need one.
    NotYet,
    Ally(&'a CompiledCreature),
}

/// Measures the user's option as the creature of `sheet` would use it. None if that creature has no such option, or the
/// duel is given up.
fn measure(
    cache: &CompileCache,
    sheet: &Arc<Sheet>,
    user: &CompiledCreature,
    intent: Intent,
    partner: Partner,
    foe: &CompiledCreature,
) -> Result<Option<Effect>> {
    let (rules, wanted) = (cache.rules, &user.tools[user.tool_for(intent)]);
    let model = CompiledCreature::with_action(sheet.clone(), wanted.action.as_ref().map(|action| action.id), cache)?;
    let Some(intent) = model.options().find(|&own| model.tools[model.tool_for(own)].digest == wanted.digest) else {
        return Ok(None);
    };
    let entrant = |kind: Rc<CompiledCreature>| Entrant {
        name: "".into(),
        hp: Some(kind.mean_hp.round() as i32),
        kind,
        behind: None,
        conditions: Conditions::default(),
    };
    let other = |kind: &CompiledCreature| cache.kind(kind.sheet.usual().clone(), &[]);
    let ally = if let Partner::Ally(ally) = partner { Some(other(ally)?) } else { None };
    let fighter = ally.as_ref().unwrap_or(&model);
    let shoots = fighter.missile.is_some() && (fighter.traits.stays_back || fighter.sheet.arms.archer);
    let (aim, foe_place) = (model.aim(intent, rules), 1 + usize::from(ally.is_some()));
    let range = model.tools[model.tool_for(intent)].range.usual(Conditions::default()).unwrap_or(USUAL_RANGE);
    let (foe, is_weapon) = (other(foe)?, model.action(intent, rules).is_none_or(|action| action.manoeuvre.is_some()));
    let drill = Drill {
        intent,
        target: if matches!(aim, Aim::Itself | Aim::Allies) { foe_place - 1 } else { foe_place },
        fighter: (foe_place - 1, if shoots { Intent::Shoot } else { Intent::Melee }),
        foe: foe_place,
        foes: if is_weapon { (CROWD_HIT_POINTS / foe.mean_hp).clamp(1.0, MOST_IN_CROWD) as usize } else { 1 },
        distance: if aim == Aim::Foes { range.clamp(0, USUAL_RANGE) } else { 0 },
        is_brief: matches!(partner, Partner::NotYet),
    };
    let party = [model].into_iter().chain(ally).map(entrant).collect();
    let sides = [party, vec![entrant(foe); drill.foes]];
    let battle = Battle::unmeasured(cache, sides, Ground::default(), SharedMatchups::default())?;
    Ok(drill.measure(&battle))
}
