//! `check`, `new` and `completions`, as a rules repository uses them.

mod baselines;
#[path = "../common/mod.rs"]
mod common;
mod expectations;
mod luck;
mod outputs;
mod starter;

use common::Outcome;

/// Each fells the other with one blow, and hits half the time.
const DUEL: &str = r#"
[[fight]]
name = "duel"
party = [{ name = "Ann", hp = 1, ac = 5, thac0 = 16, damage = "1" }]
foes = [{ name = "Bran", hp = 1, ac = 5, thac0 = 16, damage = "1" }]
"#;

/// Hits half the time, for 3.25 an attack.
const SWING: &str = r#"
[[attack]]
name = "swing"
attacker = { name = "Ann", hp = 30, ac = 4, thac0 = 16, damage = "1d8+2" }
target = { name = "Bran", hp = 30, ac = 5, thac0 = 17, damage = "1d10+1" }
"#;

/// Ann's chance in the duel. She wins a round in which she hits, unless Bran hits first (45%) or at once (10%).
fn duel_win(hit: f64) -> f64 {
    hit * (1.0 - 0.55 * 0.5) / (1.0 - (1.0 - hit) * 0.5)
}

/// A folder to run the program in.
struct Repository(tempfile::TempDir);

impl Repository {
    fn empty() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With `s.toml`, which plays by `rules.toml`.
    fn with(top: &str, studies: &str) -> Self {
        let repository = Self::empty();
        let rules = "extends = 'adnd2e'\n[rule.keen]\nsays = 'A bonus to hit.'\nfor = 'party'\nparameter.edge = 0\n";
        repository.write("rules.toml", &format!("{rules}add.attack.bonus = 'edge'\n"));
        repository.write("s.toml", &format!("{top}\n[[variant]]\nname = 'ours'\nrules = 'rules.toml'\n{studies}"));
        repository
    }

    /// The same, with its baseline.
    fn accepted(top: &str, studies: &str) -> Self {
        let repository = Self::with(top, studies);
        repository.says(&["check", "s.toml", "--accept"], 0, &["Recorded s.baseline"]);
        repository
    }

    fn write(&self, name: &str, text: &str) {
        std::fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    #[track_caller]
    fn edit(&self, name: &str, from: &str, to: &str) {
        let text = self.read(name);
        assert!(text.contains(from), "no {from} in {text}");
        self.write(name, &text.replace(from, to));
    }

    /// Holds a command to its exit status and some phrases, wherever its lines are wrapped.
    #[track_caller]
    fn says(&self, arguments: &[&str], status: i32, phrases: &[&str]) -> Outcome {
        let outcome = common::houserule(self.0.path(), arguments);
        let all = format!("{}{}", outcome.out, outcome.err);
        assert_eq!(outcome.status, status, "{all}");
        let words = all.split_whitespace().collect::<Vec<_>>().join(" ");
        for phrase in phrases {
            assert!(words.contains(phrase), "no `{phrase}` in:\n{all}");
        }
        outcome
    }

    #[track_caller]
    fn check(&self, status: i32, phrases: &[&str]) -> Outcome {
        self.says(&["check", "s.toml"], status, phrases)
    }
}
