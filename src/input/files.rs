//! Reading and writing whole files.

use super::{Error, Result, Source, limits};
use std::io::{Read, Write};
use std::path::Path;
use std::sync::Arc;

pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)
        .and_then(|file| file.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|cause| Error::new(format!("cannot read {}: {cause}", path.display())))?;
    if bytes.len() > limits::FILE_BYTES {
        let megabytes = limits::FILE_BYTES >> 20;
        return Err(Error::new(format!("{} is larger than the limit of {megabytes} MB", path.display())));
    }
    Ok(bytes)
}

/// UTF-8, or UTF-16 with a byte-order mark.
pub fn decode(name: &str, bytes: &[u8]) -> Result<String> {
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) => Ok(text.into_owned()),
        (_, _, true) => Err(Error::new(format!("{name} is not UTF-8 text")).help("save it again as UTF-8")),
    }
}

pub fn read_source(path: &Path) -> Result<Arc<Source>> {
    let name = path.display().to_string();
    let text = decode(&name, &read_bytes(path)?)?;
    Ok(Arc::new(Source { name, folder: path.parent().map(Path::to_path_buf), text }))
}

/// Replaces the file whole or not at all, making its folder if need be.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let write = || -> std::io::Result<()> {
        std::fs::create_dir_all(folder)?;
        // Created like any other file, so that it gets the user's usual permissions.
        let mut draft = tempfile::Builder::new().make_in(folder, |draft| std::fs::File::create_new(draft))?;
        draft.write_all(bytes)?;
        draft.as_file().sync_data()?;
        draft.persist(path)?;
        Ok(())
    };
    write().map_err(|cause| Error::new(format!("cannot write {}: {cause}", path.display())))
}
