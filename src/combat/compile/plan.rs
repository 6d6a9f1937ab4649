//! What a party has agreed to do in a fight, before it looks at any one turn.

use serde::Serialize;

/// The default is how sensible players start. `player::rehearse` looks for a better one.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
pub struct Plan {
    pub approach: Approach,
    pub targets: Targeting,
    pub shooting: Shooting,
    pub retreat: Retreat,
    pub withdrawal: Withdrawal,
    /// Members, by their place in the party, who do not stand where their kind usually does.
    pub posts: Vec<(usize, Post)>,
    /// Spells, actions and missile weapons, by name, that are not left to their measured value.
    pub priorities: Vec<(String, Priority)>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub enum Approach {
    /// Holds for a few rounds if the party does more harm from afar than its foes do.
    #[default]
    ByRangedStrength,
    /// Lets the foes come, for at most so many rounds.
    Hold(u32),
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub enum Targeting {
    /// The foe whose fall would spare the party most for the effort.
    #[default]
    Dangerous,
    Casters,
    Weakest,
    Random,
}

/// When those with missile weapons may use them.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub enum Shooting {
    /// Those in the line stop once a foe could reach them this round, so as to meet it with their guard up.
    FromAfar,
    #[default]
    OutOfMelee,
    /// While a caster stands among the foes, those with no spells shoot before all else, even from within a melee.
    AtCasters,
}

/// How bad the odds must be before the party runs.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub enum Retreat {
    Never,
    Hopeless,
    #[default]
    Losing,
    Outmatched,
    Even,
    AtOnce,
}

/// Who backs out of melee while others hold the line.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub enum Withdrawal {
    Nobody,
    /// Those who belong behind the line.
    BackRank,
    /// Those too who are down to a quarter of their hit points.
    #[default]
    BadlyHurt,
    /// Those too who are down to half.
    Hurt,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub enum Post {
    Front,
    /// Behind the line, until it has nothing else to do.
    Reserve,
    /// Behind the line, and out of melee for as long as others hold it.
    Back,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub enum Priority {
    Never,
    First,
}

impl Targeting {
    pub const ALL: [Self; 4] = [Self::Dangerous, Self::Casters, Self::Weakest, Self::Random];
}

impl Shooting {
    pub const ALL: [Self; 3] = [Self::FromAfar, Self::OutOfMelee, Self::AtCasters];
}

impl Retreat {
    pub const ALL: [Self; 6] = [Self::Never, Self::Hopeless, Self::Losing, Self::Outmatched, Self::Even, Self::AtOnce];

    /// The party's strength over its foes', below which it runs.
    pub fn odds(self) -> f32 {
        match self {
            Self::Never => 0.0,
            Self::Hopeless => 0.01,
            Self::Losing => 0.1,
            Self::Outmatched => 0.35,
            Self::Even => 1.0,
            Self::AtOnce => f32::INFINITY,
        }
    }
}

impl Withdrawal {
    pub const ALL: [Self; 4] = [Self::Nobody, Self::BackRank, Self::BadlyHurt, Self::Hurt];

    pub fn is_too_hurt(self, hp: i32, max_hp: i32) -> bool {
        match self {
            Self::Nobody | Self::BackRank => false,
            Self::BadlyHurt => hp <= max_hp / 4,
            Self::Hurt => hp <= max_hp / 2,
        }
    }
}

impl Plan {
    pub fn post(&self, place: usize) -> Option<Post> {
        self.posts.iter().rfind(|post| post.0 == place).map(|post| post.1)
    }

    pub fn priority(&self, option: &str) -> Option<Priority> {
        self.priorities.iter().rfind(|priority| priority.0 == option).map(|priority| priority.1)
    }

    /// The plan in words, a clause to each choice. `member` names the party's members by their place.
    pub fn clauses(&self, member: impl Fn(usize) -> String) -> Vec<String> {
        let approach = match self.approach {
            Approach::ByRangedStrength => "let the foes come if the party shoots better".into(),
            Approach::Hold(0) => "close at once".into(),
            Approach::Hold(1) => "hold the line for a round".into(),
            Approach::Hold(rounds) => format!("hold the line for up to {rounds} rounds"),
        };
        let targets = match self.targets {
            Targeting::Dangerous => "strike the most dangerous first",
            Targeting::Casters => "strike casters first",
            Targeting::Weakest => "strike the weakest first",
            Targeting::Random => "spread the attacks",
        };
        let shooting = match self.shooting {
            Shooting::FromAfar => Some("the line stops shooting before the foes can reach it".into()),
            Shooting::OutOfMelee => None,
            Shooting::AtCasters => Some("shoot at casters even from melee".into()),
        };
        let withdrawal = match self.withdrawal {
            Withdrawal::Nobody => "nobody backs out of melee",
            Withdrawal::BackRank => "the hurt fight on",
            Withdrawal::BadlyHurt => "the badly hurt back out",
            Withdrawal::Hurt => "the hurt back out",
        };
        let retreat = match self.retreat {
            Retreat::Never => "never run",
            Retreat::Hopeless => "run only if it is hopeless",
            Retreat::Losing => "run if clearly losing",
            Retreat::Outmatched => "run if outmatched",
            Retreat::Even => "run unless winning",
            Retreat::AtOnce => "run at once",
        };
        let posts = self.posts.iter().map(|&(place, post)| match post {
            Post::Front => format!("{} stands in front", member(place)),
            Post::Reserve => format!("{} joins the melee when there is nothing else to do", member(place)),
            Post::Back => format!("{} stays out of melee", member(place)),
        });
        let ground = [approach, targets.into(), withdrawal.into(), retreat.into()];
        ground.into_iter().chain(shooting).chain(posts).chain(self.priority_clauses()).collect()
    }

    /// The part of the plan that holds in a fight with no ground.
    pub fn priority_clauses(&self) -> impl Iterator<Item = String> {
        self.priorities.iter().map(|(option, priority)| match priority {
            Priority::Never => format!("do not use {option}"),
            Priority::First => format!("use {option} first"),
        })
    }
}
