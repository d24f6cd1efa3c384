//! Between the editor's URIs and the names that the analysis gives to files.
//!
//! An editor can open only real files, so a bundled one is shown as a copy in the user's cache.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use gridlog::analysis::{BUNDLED_PREFIX, bundled_text};
use lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

pub fn path_of(uri: &Uri) -> Option<PathBuf> {
    let rest = uri.as_str().strip_prefix("file:")?;
    let decoded = percent_decode_str(rest.strip_prefix("//").unwrap_or(rest)).decode_utf8().ok()?;
    Some(match decoded.strip_prefix('/') {
        // In Windows, a drive follows the slash, or else a host comes first.
        Some(drive) if cfg!(windows) => drive.into(),
        Some(_) => decoded.into_owned().into(),
        None => format!("//{decoded}").into(),
    })
}

fn uri_of(path: &Path) -> io::Result<Uri> {
    let mut path = path.to_string_lossy().into_owned();
    if cfg!(windows) {
        path = format!("/{}", path.replace('\\', "/"));
    }
    let uri = format!("file://{}", utf8_percent_encode(&path, ESCAPED)).parse();
    uri.map_err(|_| io::Error::other(format!("{path} makes no URI")))
}

fn cache() -> Option<PathBuf> {
    Some(dirs::cache_dir()?.join("gridlog").join(env!("CARGO_PKG_VERSION")))
}

/// A text that has never been saved goes by its URI.
pub fn name_of(uri: &Uri) -> String {
    let Some(path) = path_of(uri) else {
        return uri.as_str().to_owned();
    };
    let inside = cache().and_then(|cache| Some(path.strip_prefix(cache).ok()?.to_owned()));
    let bundled = inside.map(|it| format!("{BUNDLED_PREFIX}{}", it.display()).replace('\\', "/"));
    bundled
        .filter(|name| bundled_text(name).is_some())
        .unwrap_or_else(|| path.display().to_string())
}

/// The URI of a file that is not open. A bundled one is written out first.
pub fn uri_for(name: &str) -> io::Result<Uri> {
    let Some(text) = bundled_text(name) else {
        return uri_of(Path::new(name));
    };
    let cache = cache().ok_or_else(|| io::Error::other("there is no cache folder"))?;
    let path = cache.join(name.trim_start_matches(BUNDLED_PREFIX));
    if fs::read(&path).ok().as_deref() != Some(text.as_bytes()) {
        write_read_only(&path, text).map_err(|error| {
            io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display()))
        })?;
    }
    uri_of(&path)
}

/// To edit the copy would change nothing, and the editor will say that it is read-only.
fn write_read_only(path: &Path, text: &str) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    if path.exists() {
        fs::remove_file(path)?;
    }
    fs::write(path, text)?;
    let mut permissions = fs::metadata(path)?.permissions();
    permissions.set_readonly(true);
    fs::set_permissions(path, permissions)
}
