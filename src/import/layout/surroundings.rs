//! What stands around the stat blocks in a text: the headings of rooms, traits and descriptions.

use super::clean::one_line;
use super::sorts::Sorts;
use crate::import::entry::{Entry, Part};
use crate::import::field::Field;

/// Headings inside a creature's description.
const SUBHEADINGS: [&str; 7] = ["combat", "description", "special", "abilities", "traits", "spells", "notes"];
const BULLETS: [char; 8] = ['-', '•', '▶', '►', '▸', '◆', '*', '+'];
const LONGEST_TRAIT_NAME: usize = 5;
const LONGEST_ROOM_NAME: usize = 60;

/// Some creatures that were printed together, and the lines that they take up.
pub struct Placed {
    pub entries: Vec<Entry>,
    pub name_line: usize,
    pub first_line: usize,
    pub last_line: usize,
    /// It is laid out as in a bestiary, so the prose around it is about it and not about its room.
    pub is_described: bool,
}

/// The entries, each with its room and with the traits and description that belong to it.
pub fn attach(text: &str, placed: Vec<Placed>) -> Vec<Entry> {
    let lines: Vec<&str> = text.lines().collect();
    let between =
        |after: usize, before: usize| lines.get(after..before.saturating_sub(1).min(lines.len())).unwrap_or_default();
    let starts: Vec<usize> = placed.iter().map(|one| one.name_line).skip(1).chain([usize::MAX]).collect();
    let (mut entries, mut context, mut read_to) = (Vec::new(), Context::default(), 0);
    for (one, next) in placed.into_iter().zip(starts) {
        context.pass(between(read_to, one.name_line));
        if one.name_line > read_to {
            context.pass_name(lines.get(one.name_line - 1).unwrap_or(&""), one.is_described);
        }
        read_to = read_to.max(one.last_line);
        let after = between(one.last_line, next);
        let after = &after[..after.iter().take_while(|line| !starts_a_section(line)).count()];
        let prose = |after: &[&str]| {
            let mut own = Entry::default();
            add_prose(&mut own, after, one.is_described);
            if one.is_described {
                add_prose(&mut own, between(one.name_line, one.first_line), true);
            }
            own.parts
        };
        let (shared, sorts) = (prose(after), Sorts::of(&one.entries).filter(|_| one.is_described));
        for (place, mut entry) in one.entries.into_iter().enumerate() {
            entry.room = entry.room.or(context.room.clone());
            let own = sorts.as_ref().map(|sorts| prose(&sorts.lines_about(place, after)));
            entry.inherit(own.as_ref().unwrap_or(&shared));
            entry.inherit(context.family.as_ref().map_or(&[], |(_, traits)| traits));
            entries.push(entry);
        }
    }
    entries
}

/// What the text so far says of the creatures that come next.
#[derive(Default)]
struct Context {
    room: Option<String>,
    /// The traits under a heading with no stat block, which hold for the creatures under deeper headings.
    family: Option<(usize, Vec<Part>)>,
}

impl Context {
    fn pass(&mut self, lines: &[&str]) {
        for (at, line) in lines.iter().enumerate().filter(|(_, line)| starts_a_section(line)) {
            self.pass_name(line, true);
            let Some((depth, title)) = heading(line) else { continue };
            if room(line).is_none() && depth > 1 {
                self.room = Some(shortened(title));
            }
            let section = &lines[at + 1..];
            let mut family = Entry::default();
            add_prose(
                &mut family,
                &section[..section.iter().take_while(|line| !starts_a_section(line)).count()],
                false,
            );
            if !family.parts.is_empty() && room(line).is_none() {
                self.family = Some((depth, family.parts));
            }
        }
    }

    fn pass_name(&mut self, line: &str, is_described: bool) {
        let depth = heading(line).map(|(depth, _)| depth);
        self.family.take_if(|(family, _)| depth.is_some_and(|depth| depth <= *family));
        // A heading with no number is a room only for the stat lines under it. Over whole blocks it is a chapter.
        let is_numbered = |room: &String| room.contains(char::is_numeric);
        self.room =
            room(line).or(self.room.take().filter(|room| is_numbered(room) || !is_described && depth.is_none()));
    }
}

/// The depth and the title of a Markdown heading.
pub fn heading(line: &str) -> Option<(usize, &str)> {
    let title = line.trim_start_matches('#');
    Some((line.len() - title.len(), title.trim())).filter(|(depth, _)| *depth > 0 && title.starts_with(' '))
}

fn starts_a_section(line: &str) -> bool {
    let is_subheading = |title: &str| title.to_lowercase().split([' ', ':']).any(|word| SUBHEADINGS.contains(&word));
    heading(line).is_some_and(|(_, title)| !is_subheading(title)) || room(line).is_some()
}

/// The key and the name in a line such as `7. SALT STORE. Behind the door` or `## Room 3: Crypt`.
pub fn room(line: &str) -> Option<String> {
    let bare = line.trim_start_matches(['#', '*', '_', ' ']);
    let after_word = ["room ", "area ", "location ", "encounter "].iter().find_map(|word| {
        bare.get(..word.len()).filter(|start| start.eq_ignore_ascii_case(word)).map(|_| &bare[word.len()..])
    });
    let keyed = after_word.unwrap_or(bare);
    let key = &keyed[..keyed.find(|letter: char| !letter.is_ascii_alphanumeric()).unwrap_or(keyed.len())];
    let digits =
        key.trim_start_matches(|letter: char| letter.is_ascii_uppercase()).trim_end_matches(char::is_alphabetic);
    if digits.parse::<u16>().is_err() || digits.len() > 3 || key.len() > digits.len() + 1 {
        return None;
    }
    let rest = &keyed[key.len()..];
    let title = rest.trim_start_matches(['.', ':', ')', '-', ' ', '*', '_']);
    let marks = &rest[..rest.len() - title.len()];
    let is_marked = marks.contains(['.', ':', ')']) && marks.contains(' ') || marks.contains(" - ");
    let is_titled = title.starts_with(char::is_uppercase);
    if !(after_word.is_some() && (title.is_empty() || is_marked || is_titled) || is_marked && is_titled) {
        return None;
    }
    let end = title.find(['.', ':', '(', '[', '*', ';']).unwrap_or(title.len());
    Some(shortened(
        bare[..bare.len() - title.len() + end].replace(['*', '_'], "").trim_end_matches([' ', '.', ':', '-']),
    ))
}

fn shortened(name: &str) -> String {
    one_line(&name[..name.floor_char_boundary(LONGEST_ROOM_NAME)])
}

/// Adds the traits in some lines, and the rest as a description if that is wanted.
fn add_prose(entry: &mut Entry, lines: &[&str], with_description: bool) {
    let (mut description, mut in_trait) = (String::new(), false);
    for line in lines {
        let is_nested = line.starts_with("  ") && line.trim_start().starts_with(BULLETS);
        match (named_trait(line, with_description), entry.parts.last_mut()) {
            (_, _) if is_nested && in_trait => {}
            (Some((name, text)), _) => {
                // The main entry's own text is inherited.
                in_trait = !text.to_lowercase().starts_with("see main entry");
                if in_trait {
                    entry.add(Field::Trait, name, text);
                }
            }
            (None, Some(last)) if in_trait && !line.trim().is_empty() => last.text.extend(["\n", line]),
            _ => {
                in_trait = false;
                description.extend([if line.trim_start().starts_with(BULLETS) { "\n" } else { "" }, line, "\n"]);
            }
        }
    }
    if with_description && !description.trim().is_empty() {
        entry.add(Field::Description, "description", &description);
    }
}

/// The name and the text of a line such as `- **Undead:** Makes no noise`. Under a whole block it needs no bullet.
fn named_trait(line: &str, under_a_block: bool) -> Option<(&str, &str)> {
    let bare = line.trim_start_matches(|mark| BULLETS.contains(&mark) || mark == ' ' || mark == '_');
    let is_marked = line[..line.len() - bare.len()].contains(BULLETS);
    let (name, text) = bare.split_once(':').filter(|(name, _)| !name.contains('.')).or(bare.split_once(".**"))?;
    let name = name.trim_matches(['*', '_', ' ']);
    let is_spell_level = name.starts_with(char::is_numeric) && name.to_lowercase().contains("level");
    let is_name = name.starts_with(char::is_uppercase)
        && name.split(' ').count() <= LONGEST_TRAIT_NAME
        && !SUBHEADINGS[..2].contains(&&*name.to_lowercase());
    (is_spell_level || is_name && (is_marked || under_a_block))
        .then(|| (name, text.trim_start_matches(['*', '_', ' '])))
}
