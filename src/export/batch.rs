//! Writing several files so that a failure or an interrupt leaves none half written.

use super::disk::cannot_write;
use super::interrupt;
use super::ownership::{check_free, check_replaceable};
use super::raw::RawFile;
use crate::input::{Error, Result};
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use tempfile::TempPath;

/// Files that are written together. None replaces a file that the program did not write.
#[derive(Default)]
pub struct Batch<'a> {
    files: Vec<Entry<'a>>,
    stale: Vec<PathBuf>,
}

/// Writes a file's content.
type Content<'a> = Box<dyn FnMut(&mut dyn Write) -> io::Result<()> + 'a>;

struct Entry<'a> {
    path: PathBuf,
    content: Content<'a>,
    may_replace: bool,
}

impl<'a> Batch<'a> {
    /// Adds a file that may replace the program's own earlier output.
    pub fn replace(&mut self, path: PathBuf, bytes: impl Into<Vec<u8>>) {
        self.files.push(Entry { path, content: whole(bytes.into()), may_replace: true });
    }

    /// As [`replace`](Self::replace), for text that may be too long to hold at once.
    pub fn replace_in_parts(&mut self, path: PathBuf, mut parts: impl Iterator<Item = Result<String>> + 'a) {
        let content = move |file: &mut dyn Write| {
            parts.try_for_each(|part| {
                file.write_all(part.map_err(|error| io::Error::other(error.message()))?.as_bytes())
            })
        };
        self.files.push(Entry { path, content: Box::new(content), may_replace: true });
    }

    /// As [`replace`](Self::replace), for a file of raw rows.
    pub fn replace_raw(&mut self, file: RawFile) -> Result<()> {
        let (path, mut rows) = file.finish()?;
        let content = move |file: &mut dyn Write| io::copy(&mut rows, file).map(drop);
        self.files.push(Entry { path, content: Box::new(content), may_replace: true });
        Ok(())
    }

    /// Adds a file that is the user's to edit, so it replaces nothing.
    pub fn create(&mut self, path: PathBuf, text: String) {
        self.files.push(Entry { path, content: whole(text.into()), may_replace: false });
    }

    /// Has an earlier run's file removed, unless this batch writes it again.
    pub(super) fn remove(&mut self, path: PathBuf) {
        self.stale.push(path);
    }

    /// Writes a draft of every file, and only then puts them in place. Gives their paths, in order.
    pub fn write(mut self) -> Result<Vec<PathBuf>> {
        for Entry { path, may_replace, .. } in &self.files {
            if *may_replace { check_replaceable(path) } else { check_free(path) }?;
        }
        let _held = interrupt::hold();
        let mut made = Made::default();
        let mut draft = |file: &mut Entry| made.draft(file).map_err(|cause| cannot_write(&file.path, &cause));
        let drafts: Vec<TempPath> = self.files.iter_mut().map(&mut draft).collect::<Result<_>>()?;
        for (file, draft) in self.files.iter().zip(drafts) {
            made.place(draft, &file.path).map_err(|cause| cannot_write(&file.path, &cause))?;
        }
        made.keep();
        let written: Vec<PathBuf> = self.files.into_iter().map(|file| file.path).collect();
        for path in self.stale.iter().filter(|path| !written.contains(path)) {
            fs::remove_file(path).map_err(|cause| Error::new(format!("cannot remove {}: {cause}", path.display())))?;
        }
        Ok(written)
    }
}

fn whole(bytes: Vec<u8>) -> Content<'static> {
    Box::new(move |file| file.write_all(&bytes))
}

/// The files and folders that were not there before. They are removed again unless they are kept.
#[derive(Default)]
struct Made {
    files: Vec<PathBuf>,
    /// Each comes before those inside it.
    folders: Vec<PathBuf>,
}

impl Made {
    fn draft(&mut self, file: &mut Entry) -> io::Result<TempPath> {
        let folder = Path::new(".").join(file.path.parent().unwrap_or(Path::new("")));
        let missing: Vec<&Path> = folder.ancestors().take_while(|folder| !folder.exists()).collect();
        self.folders.extend(missing.into_iter().rev().map(PathBuf::from));
        fs::create_dir_all(&folder)?;
        // Created like any other file, so that it gets the user's usual permissions.
        let mut draft = tempfile::Builder::new().make_in(&folder, |draft| File::create_new(draft))?;
        let mut buffered = BufWriter::new(&mut draft);
        (file.content)(&mut buffered)?;
        buffered.into_inner().map_err(io::IntoInnerError::into_error)?;
        draft.as_file().sync_data()?;
        Ok(draft.into_temp_path())
    }

    fn place(&mut self, draft: TempPath, path: &Path) -> io::Result<()> {
        let is_new = !path.exists();
        draft.persist(path)?;
        self.files.extend(is_new.then(|| path.into()));
        Ok(())
    }

    fn keep(mut self) {
        self.files.clear();
        self.folders.clear();
    }
}

impl Drop for Made {
    fn drop(&mut self) {
        // The error that led here is the one to report.
        self.files.iter().for_each(|file| _ = fs::remove_file(file));
        self.folders.iter().rev().for_each(|folder| _ = fs::remove_dir(folder));
    }
}
