//! Finding a party's plan for a fight, by trying changes to the usual one on dice that are never counted.

use super::race::{RaceResult, Stage, race};
use crate::combat::{Approach, Battle, Ending, Fight, Plan, Post, Priority, Retreat, Shooting, Targeting, Withdrawal};
use crate::dice::Luck;
use indexmap::IndexMap;
use std::ops::Range;

/// No seed that a user gives leads to these dice, since a seed's luck is only ever forked by small numbers.
const REHEARSAL: u64 = u64::MAX;
/// A party that scores this well as it is has nothing to gain.
const GOOD_ENOUGH: f32 = 0.985;
/// The fights that show how the usual plan does, and which options it uses.
const FIRST_LOOK: usize = 128;
const HOLDS: [u32; 5] = [0, 1, 2, 4, 10];
/// The most members whose posts are tried, and the most options whose priorities are.
const MOST_POSTS: usize = 8;
const MOST_OPTIONS: usize = 32;
/// The most creatures in a fight that is rehearsed in full. A larger one is played fewer times.
const USUAL_SIZE: usize = 24;

/// The dice on which players try things out.
pub fn rehearsal_luck() -> Luck {
    Luck::new(0).fork(REHEARSAL)
}

/// The chance of winning less the share of the party that dies, for one fight.
fn score(fight: &Fight) -> f32 {
    f32::from(fight.ending() == Ending::Win) - fight.casualties(fight.party()).dead as f32 / fight.party().len() as f32
}

/// How long a party rehearses.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    /// For parties that are rolled, whose plan must suit them all.
    Quick,
    Thorough,
    /// As thorough, for a plan that other parties will follow under other rules. It names no member and no option.
    General,
    /// The same at greater length, for a plan that a full report rests on.
    Exhaustive,
}

impl Effort {
    fn stages(self, creatures: usize) -> Vec<Stage> {
        let stages: &[(usize, usize)] = match self {
            Self::Quick => &[(32, 8), (96, 3), (256, 2), (512, 2)],
            Self::Thorough | Self::General => &[(64, 20), (192, 10), (512, 5), (1_536, 4)],
            Self::Exhaustive => &[(128, 20), (512, 8), (1_536, 5), (5_120, 4)],
        };
        let fights = |fights: usize| (fights * USUAL_SIZE / creatures.max(USUAL_SIZE)).max(4);
        stages.iter().map(|&(all, most_kept)| Stage { fights: fights(all), most_kept }).collect()
    }

    fn is_general(self) -> bool {
        matches!(self, Self::General | Self::Exhaustive)
    }

    fn most_races(self) -> usize {
        if self == Self::Quick { 3 } else { 10 }
    }

    /// Changes that were no help to the usual plan may help a better one, so all are tried again on that.
    fn looks_again(self) -> bool {
        matches!(self, Self::Thorough | Self::Exhaustive)
    }
}

/// One change to a plan.
#[derive(Debug, Clone, PartialEq)]
enum Change {
    Approach(Approach),
    Targets(Targeting),
    Shooting(Shooting),
    Withdrawal(Withdrawal),
    Retreat(Retreat),
    Post(usize, Post),
    Priority(String, Priority),
}

impl Change {
    fn made_to(&self, plan: &Plan) -> Plan {
        let mut plan = plan.clone();
        match self.clone() {
            Self::Approach(approach) => plan.approach = approach,
            Self::Targets(targets) => plan.targets = targets,
            Self::Shooting(shooting) => plan.shooting = shooting,
            Self::Withdrawal(withdrawal) => plan.withdrawal = withdrawal,
            Self::Retreat(retreat) => plan.retreat = retreat,
            Self::Post(place, post) => {
                plan.posts.retain(|other| other.0 != place);
                plan.posts.push((place, post));
            }
            Self::Priority(option, priority) => {
                plan.priorities.retain(|other| other.0 != option);
                plan.priorities.push((option, priority));
            }
        }
        plan
    }
}

/// The best plan found for a fight. Its battles are the parties and grounds that it may have, each as likely.
pub fn rehearse(battles: &[Battle], effort: Effort) -> Plan {
    let Some(first) = battles.first().filter(|battle| Fight::new(battle).has_players()) else { return Plan::default() };
    let rehearsal =
        Rehearsal { battles, effort, stages: effort.stages(first.creatures()), has_ground: first.has_ground() };
    if effort.is_general() {
        return rehearsal.improved(Plan::default(), rehearsal.look(&Plan::default()));
    }
    // A party that runs at once would show nothing of how it fights.
    let fighting_on = Plan { retreat: Retreat::Never, ..Plan::default() };
    let look = rehearsal.look(&fighting_on);
    if look.score >= GOOD_ENOUGH {
        return Plan::default();
    }
    let plan = Plan { retreat: Retreat::default(), ..rehearsal.improved(fighting_on, look) };
    if !rehearsal.has_ground {
        return plan;
    }
    let retreats = Retreat::ALL.into_iter().filter(|&retreat| retreat != plan.retreat).map(Change::Retreat);
    let plan =
        rehearsal.race(&plan, retreats.collect()).winners.first().map_or(plan.clone(), |best| best.made_to(&plan));
    // What is best for a party that mostly runs is not what is best for one that stays.
    let look = rehearsal.look(&plan);
    if look.runs > 0.5 { rehearsal.improved(plan, look) } else { plan }
}

/// How a plan does at a first look.
struct Look<'a> {
    score: f32,
    /// The share of fights in which someone runs.
    runs: f32,
    /// The times in a fight that the party chooses each option.
    options: IndexMap<&'a str, f32>,
}

struct Rehearsal<'a> {
    battles: &'a [Battle<'a>],
    effort: Effort,
    stages: Vec<Stage>,
    has_ground: bool,
}

impl<'a> Rehearsal<'a> {
    /// The plan after each change that clearly helps has been made in turn.
    fn improved(&self, mut plan: Plan, look: Look) -> Plan {
        let (mut changes, mut are_all) = (self.changes(&plan, &look.options), true);
        for _ in 0..self.effort.most_races() {
            let result = self.race(&plan, changes);
            let mut winners = result.winners.into_iter();
            if let Some(best) = winners.next() {
                plan = best.made_to(&plan);
                (changes, are_all) = (winners.chain(result.undecided).collect(), false);
            } else if are_all || !self.effort.looks_again() {
                break;
            } else {
                (changes, are_all) = (self.changes(&plan, &self.look(&plan).options), true);
            }
        }
        plan
    }

    fn race(&self, plan: &Plan, changes: Vec<Change>) -> RaceResult<Change> {
        race(changes, &self.stages, |change, scores, fights| {
            let plan = change.map_or_else(|| plan.clone(), |change| change.made_to(plan));
            let done = scores.len();
            scores.resize(fights.max(done), 0.0);
            self.play(&plan, done..fights, |nth, fight| scores[nth] = score(fight), |_| {});
        })
    }

    /// Plays some fights, taking the battles in turn. `after_all` sees each battle's fight once, when it is done with.
    fn play(
        &self,
        plan: &Plan,
        fights: Range<usize>,
        mut after_each: impl FnMut(usize, &Fight),
        mut after_all: impl FnMut(&Fight<'a>),
    ) {
        let luck = rehearsal_luck();
        for first in fights.clone().take(self.battles.len()) {
            let mut fight = Fight::following(&self.battles[first % self.battles.len()], plan);
            for nth in (first..fights.end).step_by(self.battles.len()) {
                fight.play(luck.fork(nth as u64));
                after_each(nth, &fight);
            }
            after_all(&fight);
        }
    }

    fn look(&self, plan: &Plan) -> Look<'a> {
        let fights = FIRST_LOOK.min(2 * self.stages[1].fights);
        let (mut score_sum, mut runs, mut options) = (0.0, 0.0, IndexMap::new());
        let each = 1.0 / fights as f32;
        let tally = |_, fight: &Fight| {
            score_sum += each * score(fight);
            runs += each * f32::from(fight.casualties(fight.party()).fled > 0);
        };
        self.play(plan, 0..fights, tally, |fight| {
            fight.options_chosen().for_each(|(name, times)| *options.entry(name).or_default() += each * times as f32)
        });
        Look { score: score_sum, runs, options }
    }

    /// Every change that could make a difference. When to run is settled afterwards, except in a general plan.
    fn changes(&self, plan: &Plan, options: &IndexMap<&str, f32>) -> Vec<Change> {
        let (battle, mut changes) = (&self.battles[0], Vec::new());
        if self.has_ground {
            let holds = HOLDS.into_iter().filter(|_| self.battles.iter().any(Battle::starts_apart));
            changes.extend(holds.map(|rounds| Change::Approach(Approach::Hold(rounds))));
            changes.extend(Targeting::ALL.map(Change::Targets));
            changes.extend(Shooting::ALL.map(Change::Shooting));
            changes.extend(Withdrawal::ALL.map(Change::Withdrawal));
            for (place, usual) in battle.open_posts(plan).take(MOST_POSTS) {
                let posts = [Post::Front, Post::Reserve, Post::Back].into_iter().filter(|&post| post != usual);
                changes.extend(posts.map(|post| Change::Post(place, post)));
            }
        }
        for (&option, &times) in options.iter().take(MOST_OPTIONS) {
            changes.extend((times > 0.02).then(|| Change::Priority(option.into(), Priority::Never)));
            changes.push(Change::Priority(option.into(), Priority::First));
        }
        if self.effort.is_general() && self.has_ground {
            changes.extend([Retreat::Hopeless, Retreat::Outmatched, Retreat::Never].map(Change::Retreat));
        }
        let is_general = |change: &Change| !matches!(change, Change::Post(..) | Change::Priority(..));
        changes.retain(|change| change.made_to(plan) != *plan && (!self.effort.is_general() || is_general(change)));
        changes
    }
}
