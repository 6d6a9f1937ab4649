//! The keys of a scenario.

use super::Shape::*;
use super::{Group, Section, Shape};

const CREATURE: Shape = Either(&[Text, Table(Section::Monster), Table(Section::Character)]);
const SIDE: Shape = Several(&CREATURE);
const ENCOUNTERS: Shape = Several(&Either(&[Table(Section::Encounter), SIDE]));
const BOUND: Shape = Either(&[Value, Table(Section::Figure)]);

pub const SAMPLING: Group = Group {
    title: "A scenario or a study",
    keys: &[
        ("samples", Value, "Samples of each case, such as `100_000` or `\"1M\"`."),
        ("precision", Value, "In place of `samples`: go on until every share is known to within this."),
    ],
};

pub const FILE: Group = Group {
    title: "A scenario",
    keys: &[
        ("about", Text, "A sentence or two on what it asks."),
        ("seed", Value, "The same seed gives the same results; 1 by default."),
        ("bestiary", Several(&Text), "Files of monsters: TOML, or anything that `import` reads."),
        ("party", SIDE, "The party of every study that has none of its own: a party file, or creatures."),
        (
            "variant",
            Several(&Either(&[Text, Table(Section::Variant)])),
            "The rules to compare. The first is the baseline.",
        ),
        ("attack", Several(&Table(Section::Attack)), "Studies of one attack, worked out exactly."),
        ("fight", Several(&Table(Section::Fight)), "Studies of a party against foes."),
        ("chargen", Several(&Table(Section::Chargen)), "Studies of a population of characters."),
        ("day", Several(&Table(Section::Day)), "Studies of fights in a row, until the party must rest."),
        ("career", Several(&Table(Section::Career)), "Studies of adventures in a row, with experience and levels."),
        ("expect", Several(&Table(Section::Expectation)), "For `check`: what must be true of the figures."),
        (
            "tolerance",
            Anything,
            "For `check`: how far a figure may move. One number, or a table of `shares`, `amounts` and metrics.",
        ),
    ],
};

pub const VARIANT: Group = Group {
    title: "A variant",
    keys: &[
        ("name", Text, "What it is called in results."),
        ("rules", Text, "A bundled name, a path, or `document:rule` for one rule on its base game."),
        ("with", Several(&Text), "Rules to add: an id, a whole document, or `document:rule`."),
        ("without", Several(&Text), "Rules to leave out."),
        (
            "parameter",
            Named(&Either(&[Value, Named(&Value)])),
            "Values for rules' parameters, by `NAME` or `RULE.NAME`.",
        ),
        ("rule", Named(&Table(Section::Rule)), "Rules of its own, which come last."),
    ],
};

pub const STUDY: Group = Group {
    title: "Any study",
    keys: &[
        ("name", Text, "What it is called in results."),
        ("sweep", Named(&Anything), "Values to run it over: each a list, or a range such as `\"1..9\"`."),
        ("variants", Several(&Text), "The variants that it runs under; all by default."),
    ],
};

pub const ATTACK: Group = Group {
    title: "An attack",
    keys: &[
        ("attacker", CREATURE, "Who attacks, as the party."),
        ("target", CREATURE, "Who is attacked."),
        ("round", Value, "The round; 1 by default."),
        ("attackers", Value, "Creatures in melee with the target; 1 by default."),
        ("place", Value, "The attacker's turn among them, which decides flank and rear."),
        ("distance", Value, "Feet to the target of a missile; short range by default."),
    ],
};

pub const PARTY: Group = Group { title: "A fight, a day or a career", keys: &[("party", SIDE, "The players' side.")] };

pub const FIGHT: Group = Group {
    title: "A fight",
    keys: &[
        ("rehearse", Flag, "With `false`, the party keeps to the usual plan and looks for no better one."),
        ("plan", Table(Section::Plan), "The party's plan, in place of one that it finds by rehearsing."),
    ],
};

pub const PLAN: Group = Group {
    title: "A party's plan",
    keys: &[
        ("hold", Value, "The most rounds for which it lets the foes come. At 0 it closes at once."),
        ("targets", Word(&["dangerous", "casters", "weakest", "random"]), "Whom it strikes first."),
        ("shoot", Word(&["from afar", "out of melee", "at casters"]), "When it uses missile weapons."),
        (
            "back_out",
            Word(&["nobody", "back rank", "badly hurt", "hurt"]),
            "Who leaves the melee while others hold the line.",
        ),
        (
            "run",
            Word(&["never", "hopeless", "losing", "outmatched", "even", "at once"]),
            "How bad the odds are when it runs.",
        ),
    ],
};

pub const FOES: Group = Group { title: "A fight or an encounter", keys: &[("foes", SIDE, "The other side.")] };

pub const GROUND: Group = Group {
    title: "The ground of a fight, a day, a career or an encounter",
    keys: &[
        (
            "distance",
            Several(&Value),
            "Feet between the sides, or as in `\"20 yards\"`; in melee by default. Each fight takes one of a list at random.",
        ),
        ("frontage", Value, "How many can fight abreast, or `\"open\"` for flanks and rears."),
        (
            "surprise",
            Either(&[Word(&["roll", "party", "foes", "none"]), Flag]),
            "`roll`, or the side that is surprised: `party` or `foes`.",
        ),
    ],
};

pub const OUTING: Group = Group {
    title: "A day or a career",
    keys: &[
        ("fights", ENCOUNTERS, "Encounters met in this order, over and over."),
        ("table", ENCOUNTERS, "In place of `fights`: encounters drawn at random."),
        ("rest_when", Value, "When the party stops for the day, in place of the rules' `rest.needed`."),
    ],
};

pub const DRAWN: Group = Group {
    title: "An encounter of a random table",
    keys: &[
        ("weight", Value, "Its odds against the others; 1 by default."),
        ("level", Value, "The party level from which it, and those of the same level, are the table."),
    ],
};

pub const DAY: Group =
    Group { title: "A day", keys: &[("most_fights", Value, "The day ends after this many fights; 30 by default.")] };

pub const CAREER: Group = Group {
    title: "A career",
    keys: &[
        ("goal", Value, "The level to follow characters to; 9 by default."),
        ("adventures", Value, "The most adventures; 200 by default."),
        ("fights_each", Value, "Fights in an adventure; 4 by default."),
    ],
};

pub const CHARGEN: Group = Group {
    title: "A chargen",
    keys: &[
        (
            "character",
            Either(&[Text, Table(Section::Character)]),
            "Who is rolled. With no class, the scores alone are measured.",
        ),
        ("metrics", Several(&Text), "More cells of the sheet to measure."),
    ],
};

pub const FIGURE: Group = Group {
    title: "An expectation, or the figure that it is compared with",
    keys: &[
        ("case", Several(&Text), "The case or sweep; in an expectation, all that have the metric by default."),
        ("variant", Several(&Text), "The variant; in an expectation, all by default."),
        ("metric", Text, "The metric."),
    ],
};

pub const EXPECTATION: Group = Group {
    title: "An expectation",
    keys: &[
        ("says", Text, "Why it matters."),
        (
            "at_least",
            BOUND,
            "The least that the figure may be: a number, a variant, a case, or a table that names a figure.",
        ),
        ("at_most", BOUND, "The most that it may be."),
        ("above", BOUND, "What it must be more than."),
        ("below", BOUND, "What it must be less than."),
        ("within", Value, "How far it may be from `of`."),
        ("of", BOUND, "What `within` is measured from."),
    ],
};
