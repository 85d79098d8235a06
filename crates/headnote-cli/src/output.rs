//! What all commands share in reporting.

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use headnote::corpus::Progress;
use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressStyle};
use serde::Serialize;

/// Whether all input could be used.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Complete,
    Partial,
}

impl Status {
    /// Reports input that could not be used.
    pub fn report(&mut self, error: impl Display) {
        warn("error", error);
        *self = Status::Partial;
    }
}

/// A fault in the arguments that only shows once they are used.
#[derive(Debug)]
pub struct WrongArgument(String);

impl WrongArgument {
    pub fn new(fault: impl Display) -> Self {
        WrongArgument(fault.to_string())
    }
}

impl Display for WrongArgument {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for WrongArgument {}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// For reading
    Text,
    /// One JSON record a line
    Jsonl,
}

pub fn warn(level: &str, message: impl Display) {
    // With standard error closed, there is nowhere left to complain.
    let _ = without_meter(|| writeln!(io::stderr(), "{level}: {}", one_line(&message.to_string())));
}

/// The progress bar that is on the screen, if any.
fn bar() -> MutexGuard<'static, Option<ProgressBar>> {
    static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);
    BAR.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `print` with the progress bar out of its way.
pub fn without_meter<T>(print: impl FnOnce() -> T) -> T {
    match &*bar() {
        Some(bar) => bar.suspend(print),
        None => print(),
    }
}

/// Shows progress on standard error once a run has proved long, and clears it when dropped.
pub struct Meter {
    start: Instant,
    due: Instant,
}

impl Meter {
    pub fn new() -> Meter {
        Meter { start: Instant::now(), due: Instant::now() + Duration::from_secs(1) }
    }

    /// `total` gives the bytes to be read, and is called once at most.
    pub fn show(&mut self, read: Progress, total: impl FnOnce() -> Option<u64>) {
        if Instant::now() < self.due {
            return;
        }
        let mut bar = bar();
        let bar = bar.get_or_insert_with(|| {
            let (bar, template) = match total() {
                Some(total) => (ProgressBar::new(total), "{wide_bar} {percent}%, {msg}"),
                None => (ProgressBar::no_length(), "{decimal_bytes}, {msg}"),
            };
            let style = ProgressStyle::with_template(template).expect("a valid template");
            bar.with_style(style).with_position(read.bytes)
        });
        let mut message = format!("{} records", HumanCount(read.records));
        if let Some(total) = bar.length() {
            let to_come = total.saturating_sub(read.bytes) as f64 / read.bytes as f64;
            let left = Duration::try_from_secs_f64(self.start.elapsed().as_secs_f64() * to_come);
            message.extend(left.map(|left| format!(", {} left", HumanDuration(left))));
        }
        bar.set_message(message);
        bar.set_position(read.bytes);
        self.due = Instant::now() + Duration::from_millis(100);
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        if let Some(bar) = bar().take() {
            bar.finish_and_clear();
        }
    }
}

pub fn json_line(out: &mut Vec<u8>, record: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, record)?;
    out.write_all(b"\n")
}

/// Users' text as one line that cannot control a terminal: each run of white space is a space,
/// and control characters, those that reorder text included, become "�".
pub fn one_line(text: &str) -> impl Display + '_ {
    let is_control =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    fmt::from_fn(move |f| {
        let mut rest = text;
        let is_plain_space = |at: usize, rest: &str| {
            rest[at..].starts_with(' ') && !rest[at + 1..].starts_with(char::is_whitespace)
        };
        loop {
            let odd = rest
                .char_indices()
                .find(|&(at, c)| (c.is_whitespace() || is_control(c)) && !is_plain_space(at, rest));
            let Some((at, odd)) = odd else { return f.write_str(rest) };
            f.write_str(&rest[..at])?;
            f.write_str(if odd.is_whitespace() { " " } else { "\u{fffd}" })?;
            rest = if odd.is_whitespace() {
                rest[at..].trim_start()
            } else {
                &rest[at + odd.len_utf8()..]
            };
        }
    })
}

/// "1 sentence", "2 sentences".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
