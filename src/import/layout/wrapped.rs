//! Values that wrap, in text that has a blank line after every line.

use super::extent::is_labelled_line;
use super::tables::is_label;
use crate::import::field::Field;

/// The lines that a value may wrap over, and the labelled lines that are compared on each side of it.
const MOST_LINES: usize = 4;
const NEARBY_LABELS: usize = 12;
const MOST_WORDS: usize = 10;

/// Moves the rest of each such value up beside its start.
pub fn join(lines: &mut [String]) {
    let filled: Vec<usize> = (0..lines.len()).filter(|at| !lines[*at].trim().is_empty()).collect();
    for (place, &at) in filled.iter().enumerate() {
        if field(&lines[at]).is_none() {
            continue;
        }
        let below = &filled[place + 1..];
        let is_rest =
            |(count, line): &(usize, &usize)| **line == at + 2 * (count + 1) && !lines[**line].contains([':', ';']);
        let loose = below.iter().enumerate().take(MOST_LINES).take_while(is_rest).count();
        let is_inside = is_inside_a_block(lines, &filled[..=place], below.split_at(loose));
        for &next in &below[..loose] {
            let (line, rest) = (lines[at].trim_end(), lines[next].trim());
            if !(is_inside || line.ends_with(',') || line.ends_with(" or") || rest.starts_with('(')) {
                break;
            }
            // A line that starts with a capital, after some dice, is another attack.
            let comma = if line.ends_with(')') && rest.starts_with(char::is_uppercase) { "," } else { "" };
            lines[at] = format!("{line}{comma} {rest}");
            lines[next].clear();
        }
    }
}

fn field(line: &str) -> Option<Field> {
    line.split_once(':').filter(|(label, _)| is_label(label)).and_then(|(label, _)| Field::headed(label))
}

/// Whether some loose lines have one creature's labels on both sides. The next creature would repeat a label.
fn is_inside_a_block(lines: &[String], above: &[usize], (loose, below): (&[usize], &[usize])) -> bool {
    let fields = |places: &mut dyn Iterator<Item = &usize>| -> Vec<Field> {
        let near = places.map(|at| lines[*at].as_str()).filter(|line| !line.is_empty()).take(NEARBY_LABELS);
        near.take_while(|line| field(line).is_some() || is_labelled_line(line)).filter_map(field).collect()
    };
    let is_short = |at: &usize| lines[*at].split_whitespace().count() <= MOST_WORDS && !lines[*at].starts_with('#');
    if loose.is_empty() || !loose.iter().all(is_short) {
        return false;
    }
    let (before, after) = (fields(&mut above.iter().rev()), fields(&mut below.iter()));
    before.contains(&Field::ArmourClass) && !after.is_empty() && after.iter().all(|field| !before.contains(field))
}
