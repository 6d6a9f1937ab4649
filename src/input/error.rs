//! The one error type: what is wrong, where, and what to try.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The text of a file or of a command-line argument.
#[derive(Debug)]
pub struct Source {
    pub name: String,
    /// Paths inside the text are relative to this folder. Bundled files have none.
    pub folder: Option<PathBuf>,
    pub text: String,
}

impl Source {
    pub(super) const COMMAND_LINE: &str = "the command line";

    /// Text that came from no file. Paths in it are relative to the working folder.
    pub fn typed(name: impl Into<String>, text: impl Into<String>) -> Arc<Self> {
        Arc::new(Self { name: name.into(), folder: Some(PathBuf::new()), text: text.into() })
    }
}

/// A spot in a source.
#[derive(Clone)]
pub struct Place {
    pub source: Arc<Source>,
    pub offset: usize,
}

impl Place {
    pub fn new(source: &Arc<Source>, offset: usize) -> Self {
        Self { source: Arc::clone(source), offset: source.text.floor_char_boundary(offset) }
    }

    /// The start of a command-line argument.
    pub fn argument(text: &str) -> Self {
        Self::new(&Source::typed(Source::COMMAND_LINE, text), 0)
    }

    /// The next place where `text` is written, or this one if it is not.
    pub fn find(&self, text: &str) -> Self {
        Self::new(&self.source, self.offset + self.source.text[self.offset..].find(text).unwrap_or(0))
    }

    pub fn line(&self) -> usize {
        1 + self.source.text[..self.offset].matches('\n').count()
    }

    pub fn error(&self, message: impl Into<String>) -> Error {
        Error::new(message).at(self)
    }

    /// The line, cut down to the part around the spot if it is long.
    fn excerpt(&self) -> String {
        let (before, after) = self.source.text.split_at(self.offset);
        let before = before.rsplit('\n').next().unwrap_or_default();
        let after = after.lines().next().unwrap_or_default();
        let start = before.floor_char_boundary(before.len().saturating_sub(70));
        let end = after.floor_char_boundary(70);
        let dots = |cut| if cut { "..." } else { "" };
        let line = format!("{}{}{}{}", dots(start > 0), &before[start..], &after[..end], dots(end < after.len()));
        line.trim().replace(char::is_control, " ")
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &*self.source.name {
            Source::COMMAND_LINE => write!(f, "{}", Source::COMMAND_LINE),
            name => write!(f, "{name}:{}", self.line()),
        }
    }
}

impl fmt::Debug for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Bad input. Boxed so that results stay small on the paths that never fail.
#[derive(Debug, Clone)]
pub struct Error(Box<Details>);

#[derive(Debug, Clone)]
struct Details {
    message: String,
    place: Option<Place>,
    help: Option<String>,
    fault: Fault,
}

/// Whether other rules might have done better.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fault {
    Malformed,
    /// These rules have no such name.
    Unknown,
    /// These rules do not allow it.
    Forbidden,
}

impl Error {
    pub fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Details { message: message.into(), place: None, help: None, fault: Fault::Malformed }))
    }

    /// An unknown name, with the nearest known ones as help.
    pub fn unknown<S: AsRef<str>>(what: &str, name: &str, known: impl IntoIterator<Item = S>) -> Self {
        let mut error = Self::new(format!("unknown {what} `{name}`"));
        error.0.fault = Fault::Unknown;
        error.0.help = super::suggest(name, known);
        error
    }

    /// Says where, unless a more exact place is already known.
    pub fn at(mut self, place: &Place) -> Self {
        self.0.place.get_or_insert_with(|| place.clone());
        self
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// Another thing to try, after any help that there is.
    pub fn or_else(mut self, help: impl Into<String>) -> Self {
        let earlier = self.0.help.take().map_or(String::new(), |earlier| earlier + "\n  help: or ");
        self.help(earlier + &help.into())
    }

    pub fn forbidden(reason: impl Into<String>) -> Self {
        let mut error = Self::new(reason);
        error.0.fault = Fault::Forbidden;
        error
    }

    pub fn fault(&self) -> Fault {
        self.0.fault
    }

    pub fn message(&self) -> &str {
        &self.0.message
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let message = &self.0.message;
        let message = match message.floor_char_boundary(600) {
            end if end < message.len() => format!("{}...", &message[..end]),
            _ => message.clone(),
        };
        match &self.0.place {
            Some(place) => write!(f, "{place}: {message}\n  | {}", place.excerpt())?,
            None => write!(f, "{message}")?,
        }
        self.0.help.iter().try_for_each(|help| write!(f, "\n  help: {help}"))
    }
}

impl std::error::Error for Error {}
