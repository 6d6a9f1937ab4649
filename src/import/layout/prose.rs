//! Stat blocks in running text: module lines, labelled blocks and room keys.

use super::clean::one_line;
use super::labels::{self, Label};
use super::surroundings::Placed;
use super::{columns, extent, heading};
use crate::import::entry::{Entry, MOST_ENTRIES};
use crate::import::field::Field;
use crate::import::remarks::{Choice, quote};
use crate::import::value::{FLYING, class_and_level, is_class_level, mentions, tokens};

/// Labels further apart than this belong to different creatures. It also bounds the work per label.
const REACH: usize = 1_200;
/// How far back a name may be, with a description between it and its block.
const NAME_REACH: usize = 8_000;

pub fn blocks(text: &str) -> Vec<Placed> {
    let mut reader = Reader { text, blocks: Vec::new(), entries: 0, read_to: 0, counted_to: 0, line: 1 };
    let mut block: Vec<Label> = Vec::new();
    let mut labels = labels::find(text).peekable();
    while let Some(label) = labels.next().filter(|_| reader.entries <= MOST_ENTRIES) {
        match role(text, &block, &label, labels.peek()) {
            Role::Continues => block.push(label),
            Role::Opens => reader.finish(&std::mem::replace(&mut block, vec![label]), label.start),
            Role::PlainText => {}
        }
    }
    reader.finish(&block, text.len());
    reader.blocks
}

enum Role {
    Opens,
    Continues,
    PlainText,
}

fn role(text: &str, block: &[Label], label: &Label, next: Option<&Label>) -> Role {
    let opens = if label.doubtful || label.field == Field::Notes { Role::PlainText } else { Role::Opens };
    let (Some(first), Some(last)) = (block.first(), block.last()) else { return opens };
    let Some(between) = text.get(last.value_start..label.start) else { return Role::PlainText };
    let has = |field| block.iter().any(|earlier| earlier.field == field);
    if between.len() > REACH || label.field == Field::Name && block.iter().any(|earlier| earlier.field.is_core()) {
        return opens;
    }
    // After Strength, D is Dexterity.
    if label.printed.len() == 1 && has(Field::STRENGTH) && !between.contains('\n') {
        return Role::PlainText;
    }
    if let Some(close) = extent::closing_bracket(between) {
        // Hit points are often listed just after the bracket.
        let adjoins = !between[close..].contains(char::is_alphanumeric);
        return if adjoins && label.field == Field::HitPoints && !has(label.field) { Role::Continues } else { opens };
    }
    if label.bracket.is_some_and(|bracket| bracket > first.start) {
        // One label in brackets is a remark on a value; more are another creature.
        let more = next.is_some_and(|next| next.bracket == label.bracket && next.field.is_core());
        let another =
            more || between.contains('\n') && between.trim_end().ends_with(['(', '[']) || between.contains("\n\n");
        return if another && next.is_some_and(|next| next.bracket == label.bracket) { opens } else { Role::PlainText };
    }
    let after_value = &between[extent::of_last_value(between)..];
    let own_line = between.rsplit_once('\n').map_or("", |(_, line)| line).trim_end_matches([' ', '*', '_']);
    let has_words = |text: &str| text.contains(char::is_alphabetic);
    let introduced = has_words(own_line) && own_line.ends_with([':', '-']) && !own_line.contains(';');
    // A label that is not known, with its value, is no heading.
    let is_heading = |line: &str| has_words(line) && !extent::is_labelled_line(line);
    let new_paragraph = after_value.split_once("\n\n").is_some_and(|(_, paragraph)| paragraph.lines().any(is_heading));
    let next_is_armour = next.is_some_and(|next| next.field == Field::ArmourClass);
    let names_the_next = label.doubtful && next_is_armour && has(Field::ArmourClass) && between.contains('\n');
    let in_a_list = label.field == Field::HitDice && between.trim_end_matches(' ').ends_with(char::is_numeric);
    // As in `Special Attacks: foes count as AC 5`, on a line of its own.
    let ends_the_line = |next: &Label| text.get(label.start..next.start).is_some_and(|value| value.contains('\n'));
    let in_an_ability = last.field.is_special()
        && has(label.field)
        && !between.contains('\n')
        && between.ends_with(' ')
        && between.trim_end().ends_with(char::is_lowercase)
        && next.is_none_or(ends_the_line);
    if names_the_next || in_an_ability || in_a_list && has(Field::HitDice) {
        Role::PlainText
    } else if introduced || new_paragraph {
        opens
    } else if !has(label.field) {
        let named_anew = label.field == Field::ArmourClass && has(Field::Damage) && has_words(after_value);
        if named_anew && !between.trim_end().ends_with([';', ',']) { opens } else { Role::Continues }
    } else if [Field::ArmourClass, first.field].contains(&label.field) || has_words(after_value) {
        opens
    } else {
        Role::PlainText
    }
}

struct Reader<'a> {
    text: &'a str,
    blocks: Vec<Placed>,
    /// How many entries the blocks have.
    entries: usize,
    /// The end of the last creature.
    read_to: usize,
    /// The place that `line` is the line of.
    counted_to: usize,
    line: usize,
}

impl Reader<'_> {
    /// Makes an entry of some labels, whose text goes no further than `limit`.
    fn finish(&mut self, block: &[Label], limit: usize) {
        let core = block.iter().filter(|label| label.field.is_core()).count();
        // A passing mention of an armour class is not a stat block.
        let [first, .., last] = block else { return };
        if core == 0 || core == 1 && block.len() < 3 {
            return;
        }
        let text = self.text;
        self.line += text[self.counted_to..first.start].matches('\n').count();
        self.counted_to = first.start;
        let heading_start = text.ceil_char_boundary(first.start.saturating_sub(NAME_REACH)).max(self.read_to);
        let before = &text[heading_start.min(first.start)..first.start];
        let tail = &text
            [last.value_start..text.floor_char_boundary(last.value_start + REACH).min(limit).max(last.value_start)];
        let tail = &tail[..extent::of_last_value(tail)];
        self.read_to = last.value_start + tail.len();

        let mut entry = Entry { line: self.line, ..Entry::default() };
        for pair in block.windows(2) {
            let value = &text[pair[0].value_start..pair[1].start];
            add(&mut entry, &pair[0], &value[..extent::of_inner_value(value)]);
        }
        // After these, an x8 counts blows, dice or hit points.
        let repeats = matches!(last.field, Field::Attacks | Field::Damage | Field::HitDice | Field::HitPoints);
        let multiplied = heading::split_multiplier(tail)
            .filter(|_| !repeats && !last.field.is_special() && last.field != Field::Spells);
        add(&mut entry, last, multiplied.map_or(tail, |(value, _)| value));
        if let Some((_, number)) = multiplied {
            entry.add(Field::Count, "number", number);
            entry.readings.note(Choice::Count, format!("the last x{number} is read as how many there are"));
        }
        let last_line = self.line + text[first.start..self.read_to].trim_end().matches('\n').count();
        let starts_a_line = |label: &&Label| text[..label.start].trim_end_matches([' ', '-', '*']).ends_with('\n');
        let is_described = block.iter().filter(starts_a_line).count() >= 3;
        let named = entry.part(Field::Name).map(|part| (part.text.clone(), 0));
        let (naming, lines_back) = named.unwrap_or_else(|| heading::naming_text(before));
        let placed = Placed {
            entries: Vec::new(),
            name_line: self.line - lines_back,
            first_line: self.line,
            last_line,
            is_described,
        };
        if let Some(entries) = columns::split(&entry, before) {
            return self.place(Placed { entries, ..placed });
        }
        heading::read(&naming, is_described, &mut entry);
        let closed = text[self.read_to..limit.max(self.read_to)].strip_prefix([')', ']']);
        if let Some((number, after)) =
            closed.and_then(|rest| heading::leading_number(rest.trim_start_matches([' ', ',', ';', ':', '-'])))
        {
            entry.add(Field::Count, "number", number);
            self.read_to = limit - after.len();
        }
        for part in entry.parts.iter_mut().filter(|part| !part.text.contains(':')) {
            part.text = one_line(&part.text);
        }
        self.place(Placed { entries: vec![entry], ..placed });
    }

    fn place(&mut self, placed: Placed) {
        self.entries += placed.entries.len();
        self.blocks.push(placed);
    }
}

fn add(entry: &mut Entry, label: &Label, text: &str) {
    // As in `60 ft; 180 ft flying`.
    let is_more_moves = label.field == Field::Move && mentions(&tokens(text), &FLYING[1..]);
    let (value, loose) = if label.field.is_special() || label.field == Field::Spells || is_more_moves {
        (text, "")
    } else {
        extent::split_at_semicolon(text)
    };
    let ends = |letter: char| {
        letter.is_whitespace() || ",;.|•".contains(letter) || letter == '"' && label.field != Field::Move
    };
    // The dash of the next line's bullet is not part of the value.
    let value = value.trim_end().strip_suffix("\n-").unwrap_or(value);
    entry.add(label.field, label.printed, value.trim_start().trim_end_matches(ends));
    for piece in loose.split(';').map(|piece| piece.trim_matches(ends)).filter(|piece| !piece.is_empty()).take(8) {
        if is_class_level(piece) || class_and_level(piece) {
            entry.add(Field::Level, "level", piece);
        } else if let Some((number, "")) = heading::leading_number(piece) {
            entry.add(Field::Count, "number", number);
        } else if !matches!(label.field, Field::Other(_) | Field::Appearing | Field::Score(_)) {
            entry.readings.note(Choice::LeftOut, format!("{} has no known label; left out", quote(piece)));
        }
    }
}
