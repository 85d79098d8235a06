//! A ranking as one self-contained page.

use std::io::{self, Write};

use askama::Template;
use headnote::interpret::{Hit, Query, Value};

#[derive(Template)]
#[template(path = "ranking.html")]
struct Page<'a> {
    query: &'a Query,
    hits: &'a [Hit],
    summary: &'a str,
    /// Each value, best first, with its number of hits.
    values: Vec<(Value, usize)>,
}

pub fn write(out: &mut impl Write, query: &Query, hits: &[Hit], summary: &str) -> io::Result<()> {
    let count = |&value: &Value| (value, hits.iter().filter(|hit| hit.value() == value).count());
    let page = Page { query, hits, summary, values: Value::ALL.iter().rev().map(count).collect() };
    out.write_all(page.render().map_err(io::Error::other)?.as_bytes())
}
