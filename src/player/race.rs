//! Racing rivals against a usual choice, in paired fights, and dropping the losers early.

/// A rival must lead by this much, so that a small edit to a rule does not flip the choice.
const LEAST_GAIN: f64 = 0.01;
/// Standard errors by which a rival may trail and stay in, must lead to win, and must lead to win at once.
const HOPE: f64 = 1.5;
const CLEAR: f64 = 1.7;
const BEYOND_DOUBT: f64 = 4.0;

/// One stage of a race: the fights that each has played by its end, and the most rivals that go on from it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Stage {
    pub fights: usize,
    pub most_kept: usize,
}

/// A rival's lead in score over the usual choice.
#[derive(Debug, Clone, Copy)]
struct Lead {
    mean: f64,
    error: f64,
}

impl Lead {
    fn of(rival: &[f32], usual: &[f32]) -> Self {
        let (count, leads) =
            (rival.len() as f64, rival.iter().zip(usual).map(|(rival, usual)| f64::from(rival - usual)));
        let (sum, squares) = leads.fold((0.0, 0.0), |(sum, squares), lead| (sum + lead, squares + lead * lead));
        let mean = sum / count;
        // One fight that has not yet gone differently is allowed for, or a rival would be dropped on no evidence.
        Self { mean, error: ((squares + 1.0) / count - mean * mean).max(0.0).sqrt() / count.sqrt() }
    }

    fn above(self, errors: f64) -> f64 {
        self.mean + errors * self.error
    }
}

/// The rivals that clearly beat the usual choice, best first; then those that were not ruled out.
pub(super) struct RaceResult<T> {
    pub winners: Vec<T>,
    pub undecided: Vec<T>,
}

/// `play` adds to a choice's scores until it has so many. Every choice meets the same dice in its nth fight.
/// `None` is the usual choice.
pub(super) fn race<T>(
    rivals: Vec<T>,
    stages: &[Stage],
    mut play: impl FnMut(Option<&T>, &mut Vec<f32>, usize),
) -> RaceResult<T> {
    let unknown = Lead { mean: 0.0, error: 1.0 };
    let (mut usual, mut field) =
        (Vec::new(), Vec::from_iter(rivals.into_iter().map(|rival| (rival, Vec::new(), unknown))));
    for stage in stages {
        if field.is_empty() {
            break;
        }
        play(None, &mut usual, stage.fights);
        for (rival, scores, lead) in &mut field {
            play(Some(rival), scores, stage.fights);
            *lead = Lead::of(scores, &usual);
        }
        field.retain(|rival| rival.2.above(HOPE) > LEAST_GAIN);
        // Those that could be best go on. By their means, changes that do nothing would crowd out an unlucky good one.
        field.sort_by(|a, b| b.2.above(HOPE).total_cmp(&a.2.above(HOPE)));
        field.truncate(stage.most_kept);
        field.sort_by(|a, b| b.2.mean.total_cmp(&a.2.mean));
        let is_settled = |best: Lead| {
            best.above(-BEYOND_DOUBT) > LEAST_GAIN
                && field[1..].iter().all(|other| other.2.above(1.0) < best.above(-1.0))
        };
        if field.first().is_some_and(|best| is_settled(best.2)) {
            break;
        }
    }
    let (winners, undecided): (Vec<_>, _) =
        field.into_iter().partition(|rival| rival.2.mean > LEAST_GAIN && rival.2.above(-CLEAR) > 0.0);
    let [winners, undecided] = [winners, undecided].map(|rivals| rivals.into_iter().map(|rival| rival.0).collect());
    RaceResult { winners, undecided }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Luck;

    /// Each choice wins its fight with its own chance, on shared dice.
    fn winners(usual: f64, rivals: &[f64], seed: u64) -> Vec<f64> {
        let stages = [64, 256, 1024].map(|fights| Stage { fights, most_kept: 8 });
        let play = |rival: Option<&f64>, scores: &mut Vec<f32>, fights: usize| {
            let draw = |fight: usize| f64::from(Luck::new(seed).fork(fight as u64).pair()[0]) / 2f64.powi(32);
            scores.extend((scores.len()..fights).map(|fight| f32::from(draw(fight) < *rival.unwrap_or(&usual))));
        };
        race(rivals.to_vec(), &stages, play).winners
    }

    #[test]
    fn a_good_rival_with_a_poor_start_is_not_crowded_out_by_those_that_change_nothing() {
        let stages = [8, 400].map(|fights| Stage { fights, most_kept: 2 });
        // The usual choice wins every other fight. The good one wins three of its first eight, and all the rest.
        let play = |is_good: Option<&bool>, scores: &mut Vec<f32>, fights: usize| {
            let wins = |nth: usize| if is_good == Some(&true) { nth >= 5 } else { nth.is_multiple_of(2) };
            scores.extend((scores.len()..fights).map(|nth| f32::from(wins(nth))));
        };
        assert_eq!(race(vec![false, false, false, true], &stages, play).winners, [true]);
    }

    #[test]
    fn a_clearly_better_rival_wins_and_a_like_one_does_not() {
        for seed in 0..20 {
            assert_eq!(winners(0.5, &[0.4, 0.5, 0.6, 0.502], seed), [0.6]);
            assert!(winners(0.5, &[0.5, 0.49, 0.503], seed).is_empty());
        }
    }
}
