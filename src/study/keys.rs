//! The keys that each kind of table in a scenario may hold.

pub const FILE: &[&str] = &[
    "format",
    "title",
    "about",
    "seed",
    "samples",
    "precision",
    "bestiary",
    "monster",
    "party",
    "variant",
    "expect",
    "tolerance",
];
pub const VARIANT: &[&str] = &["name", "rules", "with", "without", "parameter", "rule"];
pub const STUDY: &[&str] = &["name", "sweep", "samples", "precision", "variants"];
pub const GROUND: &[&str] = &["distance", "frontage", "surprise"];
pub const ATTACK: &[&str] = &["attacker", "target", "round", "attackers", "place", "distance"];
pub const FIGHT: &[&str] = &["party", "foes", "rehearse", "plan"];
pub const PLAN: &[&str] = &["hold", "targets", "shoot", "back_out", "run"];
pub const OUTING: &[&str] = &["party", "fights", "table", "rest_when"];
pub const DAY: &[&str] = &["most_fights"];
pub const CAREER: &[&str] = &["goal", "adventures", "fights_each"];
/// What an encounter of a random table may have besides its `foes` and its ground.
pub const DRAWN: &[&str] = &["weight", "level"];
pub const CHARGEN: &[&str] = &["character", "metrics"];
