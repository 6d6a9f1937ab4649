//! Results go to standard output; progress and notes to standard error.

use super::observer::CommandObserver;
use crate::api::{Answer, Request};
use crate::export::Disk;
use crate::input::{Error, Result};
use crate::render;
use std::io::{BufWriter, ErrorKind, Write};
use std::process::ExitCode;
use std::sync::Arc;

/// Answers a request from the files on disk, with a progress bar.
pub fn ask(request: &Request) -> Result<Answer> {
    crate::answer(request, Arc::new(Disk), &CommandObserver::new(None))
}

pub fn print(text: &str) -> Result<()> {
    print_parts([text, if text.ends_with('\n') { "" } else { "\n" }].map(Ok).into_iter())
}

/// A reader that has stopped reading, like `head`, is no error.
pub fn print_parts(parts: impl Iterator<Item = Result<impl AsRef<str>>>) -> Result<()> {
    let (mut output, mut written) = (BufWriter::new(std::io::stdout().lock()), Ok(()));
    for part in parts {
        written = output.write_all(part?.as_ref().as_bytes());
        if written.is_err() {
            break;
        }
    }
    match written.and_then(|()| output.flush()) {
        Err(cause) if cause.kind() != ErrorKind::BrokenPipe => {
            Err(Error::new(format!("cannot write the results: {cause}")))
        }
        _ => Ok(()),
    }
}

/// Prints text that may hold users' control characters, which must not reach the terminal.
pub fn print_plain(text: &str) -> Result<()> {
    print(&without_controls(text))
}

/// Prints the answer to a request that gives pages.
pub fn print_pages(request: &Request) -> Result<()> {
    let Answer::Pages { pages, notes } = ask(request)? else { unreachable!("this request gives pages") };
    notes.iter().for_each(|text| note(text));
    print(&pages.iter().map(render::terminal).collect::<Vec<_>>().join("\n"))
}

/// Prints errors in the input, and gives the exit status for them.
pub fn refuse(errors: &[Error]) -> ExitCode {
    errors.iter().for_each(|error| note(&format!("error: {error}")));
    ExitCode::from(2)
}

pub fn note(text: &str) {
    // With nowhere to say it, there is nothing to be done.
    _ = writeln!(std::io::stderr().lock(), "{}", without_controls(text));
}

fn without_controls(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', " ")
}
