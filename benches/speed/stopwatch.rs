//! Timing the whole program, as a user runs it.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;
use wait4::Wait4;

/// Short commands are run again until this many seconds are spent, and the quickest run is kept.
const PATIENCE: f64 = 2.0;
const MOST_RUNS: usize = 7;
/// Output goes to a file, since memory that this process took would count as its children's.
const OUTPUT: &str = "output";

pub struct Timing {
    pub seconds: f64,
    pub megabytes: f64,
    output: PathBuf,
}

impl Timing {
    /// The first figure of this name, from the last run, which had `--format json`.
    pub fn figure(&self, metrics: &[&str]) -> f64 {
        let json: serde_json::Value =
            serde_json::from_slice(&fs::read(&self.output).expect("it was written")).expect("it printed JSON");
        let mut rows = json["results"].as_array().expect("it has results").iter();
        rows.find(|row| metrics.iter().any(|metric| row["metric"] == *metric))
            .and_then(|row| row["value"].as_f64())
            .expect("it has the figure")
    }
}

pub fn quickest<T>(mut run: impl FnMut() -> T) -> (f64, T) {
    let (began, mut runs) = (Instant::now(), Vec::new());
    while runs.len() < MOST_RUNS && began.elapsed().as_secs_f64() < PATIENCE {
        let start = Instant::now();
        let result = run();
        runs.push((start.elapsed().as_secs_f64(), result));
    }
    runs.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).expect("it ran once")
}

pub fn time(folder: &Path, arguments: &str) -> Timing {
    let (seconds, bytes) = quickest(|| once(folder, arguments));
    Timing { seconds, megabytes: bytes as f64 / 1e6, output: folder.join(OUTPUT) }
}

/// Gives its peak memory. The arguments are parted by `|`, or by spaces where there is no `|`.
pub fn once(folder: &Path, arguments: &str) -> u64 {
    let child = Command::new(env!("CARGO_BIN_EXE_houserule"))
        .current_dir(folder)
        .args(arguments.split(if arguments.contains('|') { '|' } else { ' ' }))
        .stdout(File::create(folder.join(OUTPUT)).expect("the folder can be written"))
        .stderr(Stdio::null())
        .spawn()
        .expect("the program starts");
    let used = child.wait4().expect("the program ends");
    assert!(used.status.success(), "houserule {arguments} failed");
    used.rusage.maxrss
}
