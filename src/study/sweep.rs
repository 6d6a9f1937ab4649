//! Sweeps: the values that a study runs over, and putting them in its text.

use crate::input::{Content, Node, Result, limits, plain_punctuation};

/// A list; or a range such as `1..9`, `1-9` or `10 to 0 by 2`.
pub(super) fn values(node: &Node) -> Result<Vec<Node>> {
    let Content::Text(text) = &node.content else {
        return if node.items().is_empty() {
            Err(node.error("this sweep has no values"))
        } else {
            Ok(node.items().to_vec())
        };
    };
    let text = plain_punctuation(text);
    let (span, step) = text.split_once(" by ").or_else(|| text.split_once(" step ")).unwrap_or((&text, "1"));
    let dash = || span.char_indices().skip(1).find(|&(_, c)| c == '-').map(|(at, _)| (&span[..at], &span[at + 1..]));
    let ends =
        span.split_once("..=").or_else(|| span.split_once("..")).or_else(|| span.split_once(" to ")).or_else(dash);
    let number = |text: &str| text.trim().parse::<f64>().ok().filter(|n| n.is_finite());
    let range =
        ends.and_then(|(from, to)| Some((number(from)?, number(to)?, number(step).filter(|&step| step > 0.0)?)));
    let (from, to, step) = range.ok_or_else(|| {
        node.error(format!("`{text}` is not a range")).help("write a list, or \"1..9\" or \"0..10 by 2\"")
    })?;
    let steps = ((to - from).abs() / step + 1e-9).floor();
    if steps >= limits::CASES as f64 {
        return Err(node.error(format!("a sweep has at most {} values", limits::CASES)));
    }
    let value = |i: usize| ((from + (to - from).signum() * step * i as f64) * 1e9).round() / 1e9 + 0.0;
    Ok((0..=steps as usize).map(|i| node.holding(Content::Number(value(i)))).collect())
}

/// What a value is called in results.
pub(super) fn label(value: &Node) -> String {
    match &value.content {
        Content::List(items) => items.iter().map(label).collect::<Vec<_>>().join(", "),
        Content::Table(entries) => match entries.iter().find(|(key, _)| key == "name") {
            Some((_, name)) => label(name),
            None => entries.iter().map(|(key, value)| format!("{key} {}", label(value))).collect::<Vec<_>>().join(", "),
        },
        _ => value.text().unwrap_or_default(),
    }
}

/// Whether `{name}` is written anywhere in a node.
pub(super) fn mentions(node: &Node, mark: &str) -> bool {
    match &node.content {
        Content::Text(text) => text.contains(mark),
        Content::List(items) => items.iter().any(|item| mentions(item, mark)),
        Content::Table(entries) => entries.iter().any(|(key, node)| key.contains(mark) || mentions(node, mark)),
        _ => false,
    }
}

/// The node with a value in place of each `{name}`. A list that stands in a list is spliced in.
pub fn substitute(node: &Node, mark: &str, value: &Node) -> Node {
    let is_mark = |node: &Node| matches!(&node.content, Content::Text(text) if text.trim() == mark);
    let text = |text: &str| if text.contains(mark) { text.replace(mark, &label(value)) } else { text.into() };
    node.holding(match &node.content {
        _ if is_mark(node) => return value.clone(),
        Content::Text(own) => Content::Text(text(own)),
        Content::List(items) => {
            let item = |item| if is_mark(item) { value.items().to_vec() } else { vec![substitute(item, mark, value)] };
            Content::List(items.iter().flat_map(item).collect())
        }
        Content::Table(entries) => {
            Content::Table(entries.iter().map(|(key, node)| (text(key), substitute(node, mark, value))).collect())
        }
        other => other.clone(),
    })
}
