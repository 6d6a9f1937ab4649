//! Names as people type them.

const SPELLINGS: [(&str, &str); 4] =
    [("armor", "armour"), ("defense", "defence"), ("specializ", "specialis"), ("stabiliz", "stabilis")];
const PLURALS: [(&str, &str); 6] = [("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("men", "man")];

/// The form in which names are compared: no case, spacing, hyphens or national spelling.
pub fn fold(name: &str) -> String {
    let mut folded = name.to_lowercase();
    folded.retain(is_kept);
    let respelled = |name: String, (from, to): &(&str, &str)| {
        if name.len() >= from.len() && name.contains(from) { name.replace(from, to) } else { name }
    };
    SPELLINGS.iter().fold(folded, respelled)
}

fn is_kept(letter: char) -> bool {
    letter.is_alphanumeric() || matches!(letter, '.' | '+' | '/')
}

/// A folded name, then each singular that it may be the plural of.
pub fn singulars(name: &str) -> Vec<String> {
    let mut forms = vec![fold(name)];
    for (plural, one) in PLURALS {
        forms.extend(forms[0].strip_suffix(plural).map(|stem| [stem, one].concat()));
    }
    forms
}

/// Whether two names differ at most in case, spacing, hyphens, spelling and number.
pub fn same_name(a: &str, b: &str) -> bool {
    // Most names that are asked about differ from the start.
    let initial =
        |name: &str| name.chars().find(|&letter| is_kept(letter)).and_then(|first| first.to_lowercase().next());
    if initial(a) != initial(b) {
        return false;
    }
    let (a, b) = (singulars(a), singulars(b));
    a.contains(&b[0]) || b.contains(&a[0])
}

/// Undoes what word processors do to dashes, quotes and spaces.
pub fn plain_punctuation(text: &str) -> String {
    let plain = |c| match c {
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        '\u{2018}' | '\u{2019}' => '\'',
        '\u{201c}' | '\u{201d}' => '"',
        '\u{d7}' => '*',
        '\u{a0}' | '\u{202f}' | '\u{2009}' => ' ',
        other => other,
    };
    text.chars().map(plain).collect()
}

/// A hash that is the same on every machine and in every release.
pub fn digest(text: &str) -> u64 {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3))
}

/// Help for an unknown name: the nearest known ones, or all of them if they are few.
pub fn suggest<S: AsRef<str>>(name: &str, known: impl IntoIterator<Item = S>) -> Option<String> {
    let name: String = fold(name).chars().take(80).collect();
    let known: Vec<S> = known.into_iter().collect();
    let likeness = |other: &str| {
        let other = fold(other);
        let part = name.len() > 2 && other.len() > 2 && (other.contains(&name) || name.contains(&other));
        strsim::normalized_damerau_levenshtein(&name, &other).max(if part { 0.6 } else { 0.0 })
    };
    let mut near: Vec<(f64, &str)> = known.iter().map(|k| (likeness(k.as_ref()), k.as_ref())).collect();
    near.sort_by(|a, b| b.0.total_cmp(&a.0));
    near.dedup_by_key(|(_, name)| *name);
    let best = near.first()?.0;
    let quoted = |name: &str| format!("`{name}`");
    if best >= 0.5 {
        let close = near.iter().take(3).take_while(|(score, _)| *score > best - 0.08);
        Some(format!("did you mean {}?", close.map(|(_, name)| quoted(name)).collect::<Vec<_>>().join(" or ")))
    } else if known.len() <= 30 {
        Some(format!("choose from {}", known.iter().map(|k| quoted(k.as_ref())).collect::<Vec<_>>().join(", ")))
    } else {
        Some("`houserule list` shows the names there are".into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_ignore_case_spacing_spelling_and_number() {
        for (typed, name) in [("Long-Swords", "long sword"), ("dwarves", "dwarf"), ("Lizardmen", "lizard man")] {
            assert!(same_name(typed, name), "{typed}");
        }
        assert!(same_name("Suit_Armor", "suit armour"));
        assert!(!same_name("ghoul", "ghast"));
    }

    #[test]
    fn a_slip_gets_the_nearest_name() {
        assert_eq!(suggest("figther", ["thief", "fighter"]).unwrap(), "did you mean `fighter`?");
    }
}
