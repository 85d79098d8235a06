//! Citations as flat records and as readable lines.

use std::fmt::{self, Write};

use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::citation::{Authority, Citation, Detail, Form, Kind, Reported};
use crate::provision::{Layout, Place, Provision};

impl Serialize for Citation<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        let span = self.span();
        map.serialize_entry("start", &span.start)?;
        map.serialize_entry("end", &span.end)?;
        map.serialize_entry("text", self.text)?;
        map.serialize_entry("kind", self.kind.as_str())?;
        present(&mut map, "form", (self.form != Form::Full).then(|| self.form.as_str()))?;
        if self.full_span != span {
            map.serialize_entry("full_start", &self.full_span.start)?;
            map.serialize_entry("full_end", &self.full_span.end)?;
        }
        match &self.detail {
            Detail::Reported(reported) => reported_fields(&mut map, reported)?,
            Detail::Provision(provision) => provision_fields(&mut map, provision)?,
            Detail::None => {}
        }
        present(&mut map, "pin", self.pin())?;
        present(&mut map, "year", self.year)?;
        present(&mut map, "parenthetical", self.parenthetical())?;
        present(&mut map, "antecedent", self.antecedent)?;
        present(&mut map, "parallel_to", self.parallel_to)?;
        present(&mut map, "authority", self.authority)?;
        map.end()
    }
}

fn present<M: SerializeMap>(
    map: &mut M,
    field: &'static str,
    value: Option<impl Serialize>,
) -> Result<(), M::Error> {
    value.map_or(Ok(()), |value| map.serialize_entry(field, &value))
}

fn reported_fields<M: SerializeMap>(map: &mut M, reported: &Reported) -> Result<(), M::Error> {
    present(map, "volume", Some(reported.volume()).filter(|volume| !volume.is_empty()))?;
    map.serialize_entry("reporter", reported.reporter())?;
    present(map, "page", reported.page())?;
    present(map, "plaintiff", reported.plaintiff())?;
    present(map, "defendant", reported.defendant())?;
    present(map, "court", reported.court().map(|court| court.name()))?;
    present(map, "court_id", reported.court().and_then(|court| court.id()))
}

fn provision_fields<M: SerializeMap>(map: &mut M, provision: &Provision) -> Result<(), M::Error> {
    present(map, "code", provision.code())?;
    present(map, "act", provision.act())?;
    if provision.source.layout == Layout::Page {
        present(map, "volume", provision.title())?;
        return map.serialize_entry("page", provision.section());
    }
    let is_amendment = provision.source.layout == Layout::Amendment;
    present(map, if is_amendment { "amendment" } else { "title" }, provision.title())?;
    let number = Some(provision.section()).filter(|section| !section.is_empty());
    present(map, if provision.place.part { "part" } else { "section" }, number)?;
    map.serialize_entry("path", &List(provision.path()))?;
    present(map, "section_end", provision.section_end())?;
    present(map, "path_end", provision.path_end().next().map(|_| List(provision.path_end())))?;
    present(map, "note", provision.is_note().then_some(true))?;
    present(map, "appendix", provision.is_appendix().then_some(true))?;
    present(map, "et_seq", provision.is_et_seq().then_some(true))
}

struct List<I>(I);

impl<'a, I: Iterator<Item = &'a str> + Clone> Serialize for List<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// The citation in standard form. A resolved short form is its text, an arrow, and what it means.
impl fmt::Display for Citation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let f = &mut OneLine { out: f, after_space: false };
        if self.form != Form::Full {
            f.write_str(self.text)?;
            if self.authority.is_none() || self.detail == Detail::None {
                return Ok(());
            }
            f.write_str(" → ")?;
        }
        match &self.detail {
            Detail::Reported(reported) => write_reported(f, reported, self.pin(), self.year),
            Detail::Provision(provision) => write!(f, "{provision}"),
            Detail::None => f.write_str(self.text),
        }
    }
}

impl fmt::Display for Authority<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let f = &mut OneLine { out: f, after_space: false };
        match &self.principal.detail {
            Detail::Reported(reported) => write_reported(f, reported, None, self.principal.year),
            Detail::Provision(Provision { source, place }) => {
                let Place { section, note, part, .. } = place.clone();
                let place = Place { section, note, part, ..Place::default() };
                write!(f, "{}", Provision { source: source.clone(), place })
            }
            Detail::None => f.write_str(self.principal.text),
        }
    }
}

fn write_reported(
    f: &mut impl Write,
    reported: &Reported,
    pin: Option<&str>,
    year: Option<u16>,
) -> fmt::Result {
    match (reported.plaintiff(), reported.defendant()) {
        (Some(plaintiff), Some(defendant)) => write!(f, "{plaintiff} v. {defendant}, ")?,
        (Some(name), None) | (None, Some(name)) => write!(f, "{name}, ")?,
        (None, None) => {}
    }
    let volume = Some(reported.volume()).filter(|volume| !volume.is_empty()).unwrap_or("___");
    write!(f, "{volume} {} {}", reported.reporter(), reported.page().unwrap_or("___"))?;
    if let Some(pin) = pin {
        write!(f, ", {pin}")?;
    }
    match (reported.court().filter(|court| court.id() != Some("scotus")), year) {
        (Some(court), Some(year)) => write!(f, " ({} {year})", court.name()),
        (Some(court), None) => write!(f, " ({})", court.name()),
        (None, Some(year)) => write!(f, " ({year})"),
        (None, None) => Ok(()),
    }
}

/// Writes each run of white space and control characters as one space, so that a document cannot
/// send commands to a terminal.
struct OneLine<W> {
    out: W,
    after_space: bool,
}

impl<W: Write> Write for OneLine<W> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for c in text.chars() {
            let blank = c.is_whitespace() || c.is_control();
            if !(blank && self.after_space) {
                self.out.write_char(if blank { ' ' } else { c })?;
            }
            self.after_space = blank;
        }
        Ok(())
    }
}
