//! The yardstick: an ordinary Rust loop with the rules written in, on one thread, counting wins only.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Dice;
use std::hint::black_box;

#[derive(Clone, Copy)]
struct Stats {
    hp: i32,
    /// Rolled and added to `hp`, unless it is 0.
    hit_die: i32,
    ac: i32,
    thac0: i32,
    die: i32,
    plus: i32,
    speed: i32,
}

const fn stats(hp: i32, ac: i32, thac0: i32, (die, plus): (i32, i32), speed: i32) -> Stats {
    Stats { hp, hit_die: 0, ac, thac0, die, plus, speed }
}

const ORC: Stats = Stats { hit_die: 8, ..stats(0, 6, 19, (8, 0), 5) };
const ADVENTURERS: [Stats; 4] =
    [stats(22, 4, 17, (8, 2), 5), stats(16, 4, 20, (6, 1), 7), stats(12, 6, 19, (6, 0), 3), stats(8, 9, 20, (4, 0), 2)];

/// The share of samples won, or of sets that make a paladin, in the workload of this name.
pub fn share(workload: &str, samples: u64) -> f64 {
    let (dice, parties) = (&mut Dice::seed_from_u64(1), |copies| ADVENTURERS.map(|one| vec![one; copies]).concat());
    let successes = match workload {
        "duel" => wins::<false>(vec![stats(30, 4, 16, (8, 2), 5)], vec![stats(30, 5, 17, (10, 1), 6)], samples, dice),
        "skirmish" => wins::<false>(parties(1), vec![ORC; 8], samples, dice),
        "skirmish-house" => wins::<true>(parties(1), vec![ORC; 8], samples, dice),
        "horde" => wins::<false>(parties(5), vec![ORC; 36], samples, dice),
        _ => (0..samples).filter(|_| makes_a_paladin(dice)).count() as u64,
    };
    successes as f64 / samples as f64
}

/// With `HOUSE`, each rolls its own initiative and adds its speed, and a 20 adds the die's top face.
fn wins<const HOUSE: bool>(party: Vec<Stats>, foes: Vec<Stats>, fights: u64, dice: &mut Dice) -> u64 {
    let (split, all) = black_box((party.len(), [party, foes].concat()));
    let (sides, side_of) = ([0..split, split..all.len()], |who: usize| usize::from(who >= split));
    let (mut hp, mut target, mut fell_at) = (vec![0; all.len()], vec![usize::MAX; all.len()], vec![0; all.len()]);
    let (mut order, mut choices, mut won) = (Vec::new(), Vec::new(), 0);
    for _ in 0..fights {
        for (hp, one) in hp.iter_mut().zip(&all) {
            *hp = one.hp + if one.hit_die == 0 { 0 } else { dice.random_range(1..=one.hit_die) };
        }
        target.fill(usize::MAX);
        let mut left = [split, all.len() - split];
        while left[0] > 0 && left[1] > 0 {
            let by_side = if HOUSE { [0; 2] } else { [dice.random_range(1..=10), dice.random_range(1..=10)] };
            let mut count =
                |who: usize| if HOUSE { dice.random_range(1..=10) + all[who].speed } else { by_side[side_of(who)] };
            order.clear();
            order.extend((0..all.len()).filter(|&who| hp[who] > 0).map(|who| (count(who), who)));
            order.sort_unstable();
            for &(now, who) in &order {
                let (one, other) = (&all[who], 1 - side_of(who));
                if left[other] == 0 || (hp[who] <= 0 && fell_at[who] != now) {
                    continue;
                }
                if hp.get(target[who]).is_none_or(|&hp| hp <= 0) {
                    choices.clear();
                    choices.extend(sides[other].clone().filter(|&foe| hp[foe] > 0));
                    target[who] = choices[dice.random_range(0..choices.len() as u32) as usize];
                }
                let (foe, roll) = (target[who], dice.random_range(1..=20));
                if roll >= (one.thac0 - all[foe].ac).clamp(2, 20) {
                    hp[foe] -=
                        dice.random_range(1..=one.die) + one.plus + if HOUSE && roll == 20 { one.die } else { 0 };
                    if hp[foe] <= 0 {
                        (left[other], fell_at[foe]) = (left[other] - 1, now);
                    }
                }
            }
        }
        won += u64::from(left[0] > 0);
    }
    won
}

fn makes_a_paladin(dice: &mut Dice) -> bool {
    let mut scores: [i32; 6] = std::array::from_fn(|_| {
        let four: [i32; 4] = std::array::from_fn(|_| dice.random_range(1..=6));
        four.iter().sum::<i32>() - four.iter().fold(6, |least, &die| die.min(least))
    });
    scores.sort_unstable();
    scores[5] >= 17 && scores[4] >= 13 && scores[3] >= 12 && scores[2] >= 9
}
