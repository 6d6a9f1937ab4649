//! Tables in HTML, which Markdown keeps when it is made from a word processor's document.

use super::clean::{one_line, without_tags};

/// Text whose HTML tables have become tables with bars.
pub struct Barred {
    pub text: String,
    /// For each of its lines, the line that it came from.
    lines: Vec<usize>,
}

impl Barred {
    /// `None` if there is no such table.
    pub fn of(text: &str) -> Option<Self> {
        let mut barred = Self { text: String::new(), lines: vec![1] };
        let (mut rest, mut line) = (text, 1);
        while let Some((before, after)) = rest.split_once("<table")
            && let Some((table, after)) = after.split_once("</table>")
        {
            barred.add_text(before, &mut line);
            for row in table.split_inclusive("</tr>") {
                barred.add_row(row, line);
                line += row.matches('\n').count();
            }
            rest = after;
        }
        (rest.len() < text.len()).then(|| {
            barred.add_text(rest, &mut line);
            barred
        })
    }

    pub fn source_line(&self, line: usize) -> usize {
        self.lines.get(line.saturating_sub(1)).copied().unwrap_or(line)
    }

    fn add_text(&mut self, text: &str, line: &mut usize) {
        self.text += text;
        for _ in text.matches('\n') {
            *line += 1;
            self.lines.push(*line);
        }
    }

    fn add_row(&mut self, row: &str, line: usize) {
        let row = row.replace("</th>", "</td>");
        let Some((cells, _)) = row.find("<tr").and_then(|start| row[start..].rsplit_once("</td>")) else { return };
        let cells: Vec<String> = cells.split("</td>").map(|cell| one_line(&without_tags(cell))).collect();
        self.text += &format!("\n| {} |", cells.join(" | "));
        self.lines.push(line);
    }
}
