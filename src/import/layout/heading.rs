//! The name, and perhaps the number and level, in the text before a stat block.

use super::clean::one_line;
use super::{extent, surroundings};
use crate::import::entry::Entry;
use crate::import::field::Field;
use crate::import::remarks::{Choice, quote};
use crate::import::value::{VOCABULARY, Words, class_and_level, is_class_level, spelled_number};

const TIMES: [char; 3] = ['x', 'X', '*'];
/// More words than this are a sentence, not a name.
const LONGEST_NAME: usize = 6;
/// The bytes before a block in which its name is looked for.
const LONGEST_LEAD: usize = 1_200;

/// The line that names the creature, or the sentence that leads up to it, and how many lines back it is.
pub fn naming_text(before: &str) -> (String, usize) {
    let own_line = before.rsplit('\n').next().unwrap_or_default();
    let lines = before.rsplit('\n').map(str::trim).enumerate();
    // A line in brackets is a remark on the name above it, and a bare number is that of a page or a book.
    let is_remark = |line: &str| {
        let line = line.trim_matches(['*', '_']);
        own_line.trim().is_empty()
            && (line.starts_with('(') && line.ends_with(')') || !line.contains(char::is_alphabetic))
    };
    let mut lines = lines.filter(|(_, line)| line.contains(char::is_alphanumeric) && !is_remark(line));
    // The block may start with labels that are not known.
    let is_own_label = |(_, line): &(usize, &str)| {
        own_line.trim().is_empty() && extent::is_labelled_line(line) && surroundings::room(line).is_none()
    };
    let unlabelled = lines.clone().find(|line| !is_own_label(line));
    let (back, last) = lines.find(|line| unlabelled.is_none_or(|first| first == *line)).unwrap_or_default();
    let is_prose = |line: &str| {
        surroundings::heading(line).is_none() && (line.split_whitespace().count() > LONGEST_NAME || line.ends_with('.'))
    };
    if own_line.trim_end().ends_with(['(', '[']) {
        let wrapped = lines.next().filter(|(_, line)| is_prose(line) && !last.starts_with(char::is_numeric));
        let wrapped = wrapped.filter(|(above, _)| *above == back + 1 && surroundings::room(last).is_none());
        return (format!("{} {last}", wrapped.unwrap_or_default().1), back);
    }
    // A description may stand between a block and its name.
    let is_caption = last.split(' ').filter(|word| word.starts_with(char::is_lowercase)).count() > 2
        && lines.clone().next().is_some_and(|(_, above)| surroundings::heading(above).is_some());
    let described = !own_line.contains(char::is_alphanumeric) && (is_prose(last) || is_caption);
    let is_name = |line: &str| !is_prose(line) && !line.starts_with(char::is_lowercase) && !line.ends_with(',');
    let (back, line) = lines.find(|(_, line)| described && is_name(line)).unwrap_or((back, last));
    (line.into(), back)
}

/// `is_title` says that the text is the title of a whole block, and so unlikely to hold a count after a comma.
pub fn read(text: &str, is_title: bool, entry: &mut Entry) {
    let text = one_line(&text[text.ceil_char_boundary(text.len().saturating_sub(LONGEST_LEAD))..]);
    entry.has_starred_name = is_title && text.ends_with('*') && text.matches('*').count() == 1;
    let text = without_emphasis(&text);
    let mut name = once(trim(last_sentence(trim(&text))));
    if let Some((before, number)) = trailing_number(name) {
        entry.add(Field::Count, "number", number);
        name = trim(before);
    }
    if let Some((before, about)) = name.rsplit_once([',', '(']).or(name.rsplit_once(' '))
        && let Some(level) = about
            .split([' ', ')'])
            .find(|word| is_class_level(word))
            .or(Some(about.trim_end_matches(')')).filter(|about| class_and_level(about)))
    {
        entry.add(Field::Level, "level", level.trim());
        name = trim(before);
    } else if class_and_level(name)
        && let Some(last) = name.rfind(char::is_numeric).filter(|_| name.to_lowercase().contains("level"))
    {
        entry.add(Field::Level, "level", &name[name[..last].rfind(' ').map_or(0, |space| space + 1)..]);
    }
    if is_title
        && name.split_once(", ").is_some_and(|(_, kind)| kind.starts_with(char::is_numeric))
        && name.split(' ').count() <= LONGEST_NAME
    {
        return entry.name = name.into();
    }
    let words: Vec<&str> = name.split(' ').collect();
    let counted = (0..words.len()).rev().take(LONGEST_NAME).find_map(|at| Some((at, number_at(&words, at)?)));
    let start = match counted {
        Some((at, number)) => {
            entry.add(Field::Count, "number", &number);
            at + 1
        }
        None => start_of_name(&words),
    };
    entry.name = words[start..].join(" ");
    if start > 1 {
        entry.readings.note(Choice::Name, format!("the name is taken from the end of {}", quote(name)));
    }
}

/// On one line, without Markdown's marks for bold and for a plain dash.
pub fn without_emphasis(text: &str) -> String {
    one_line(&text.replace("**", "").replace("\\-", "-"))
}

/// A title that is drawn with a shadow, or that has an index entry, pastes twice over.
fn once(name: &str) -> &str {
    name.split_at_checked(name.len() / 2)
        .filter(|(first, second)| first == second && first.starts_with(char::is_uppercase))
        .map_or(name, |(first, _)| first)
}

fn trim(text: &str) -> &str {
    text.trim_start_matches([')', ']'])
        .trim_matches(|letter| " :;,.-*_#•>|=\"".contains(letter))
        .trim_end_matches(['(', '[', ' ', '*', '_', ':'])
}

fn last_sentence(text: &str) -> &str {
    // A short word with one capital is a title such as St.
    let is_title =
        |word: &str| word.len() <= 3 && word.starts_with(char::is_uppercase) && word.ends_with(char::is_lowercase);
    let is_bracketed =
        |at: usize| text.ends_with(')') && extent::closing_bracket(&text[at..]).is_some() && text[..at].contains('(');
    let ends = |at: &usize| !is_title(text[..*at].rsplit(' ').next().unwrap_or_default()) && !is_bracketed(*at);
    let stops =
        [". ", "! ", "? ", ": ", "; "].iter().filter_map(|stop| text.rmatch_indices(stop).map(|m| m.0).find(ends));
    stops.max().map_or(text, |at| &text[at + 2..])
}

/// The number in `Orcs (4)` or `Orcs x4`.
fn trailing_number(name: &str) -> Option<(&str, &str)> {
    let (before, number) = match name.strip_suffix(')') {
        Some(open) => open.rsplit_once('(')?,
        None => name.rsplit_once(" x").or(name.rsplit_once('*'))?,
    };
    let number = number.trim_start_matches(['x', '*', ' ']);
    is_amount(number).then_some((before, number))
}

/// The number in an `x8` or `(8)` that starts some text, and what follows it.
pub fn leading_number(text: &str) -> Option<(&str, &str)> {
    let (inside, bracketed) = text.strip_prefix(['(', '[']).map_or((text, false), |inside| (inside, true));
    let marked = inside.strip_prefix(TIMES);
    let digits = marked.unwrap_or(inside).trim_start_matches(' ');
    let end = digits.find(|letter: char| !letter.is_ascii_digit() && !"-+d".contains(letter));
    let (number, after) = digits.split_at(end.unwrap_or(digits.len()));
    // An 8x with more after it counts the next creature.
    let alone =
        after.strip_prefix(TIMES).filter(|after| !after.trim_start_matches(' ').starts_with(char::is_alphanumeric));
    let after = alone.or((bracketed || marked.is_some()).then_some(after))?;
    let after = if bracketed { after.strip_prefix([')', ']'])? } else { after };
    is_amount(number).then_some((number, after))
}

/// A value, and the number of an `x8` or `(x8)` that ends it.
pub fn split_multiplier(value: &str) -> Option<(&str, &str)> {
    let (value, last) = value.trim_end_matches(['.', ' ']).rsplit_once(' ')?;
    let (number, after) = leading_number(last).filter(|_| last.contains(TIMES))?;
    (after.is_empty() && !value.trim().is_empty() && !value.ends_with(';')).then_some((value, number))
}

fn is_amount(word: &str) -> bool {
    let digit = |letter: char| letter.is_ascii_digit();
    word.starts_with(digit)
        && word.ends_with(digit)
        && word.chars().all(|letter| digit(letter) || "-+d".contains(letter))
}

/// The word at a place, if it counts the creatures named after it.
fn number_at(words: &[&str], at: usize) -> Option<String> {
    let is_rank = |word: &&str| ["level", "lvl", "hd", "type", "hit"].contains(&word.to_lowercase().as_str());
    let next = words.get(at + 1)?;
    if is_rank(next)
        || VOCABULARY.parts.fits(&Words::in_text(next)) && (at > 0 || next.to_lowercase().ends_with("ed"))
        || words[..at].last().is_some_and(is_rank)
    {
        return None;
    }
    let digits = Some(words[at].trim_end_matches(['x', '*'])).filter(|word| is_amount(word));
    spelled_number(words[at]).map(|number| number.to_string()).or(digits.map(String::from))
}

fn start_of_name(words: &[&str]) -> usize {
    let article = words.iter().rposition(|word| ["a", "an", "the"].contains(word)).map(|at| at + 1);
    let sentence = words.len() > LONGEST_NAME || words.iter().any(|word| ["a", "an", "is", "are"].contains(word));
    let capitals = words.iter().rev().take_while(|word| word.starts_with(char::is_uppercase)).count();
    match article.filter(|start| (1..=4).contains(&(words.len() - start))) {
        _ if !sentence => 0,
        Some(start) => start,
        None if capitals > 0 => words.len() - capitals,
        None => words.len().saturating_sub(2),
    }
}
