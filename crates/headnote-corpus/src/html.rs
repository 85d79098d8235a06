//! The text of a web page or of Harvard's XML, one paragraph a line.

use std::borrow::Cow;

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, Tokenizer};

use crate::pages;

/// Elements with a role that lie deeper than this in one another are read as plain ones.
const DEEPEST: usize = 32;

pub(crate) fn text(html: &str) -> String {
    let mut page = Page::default();
    let mut emitter = CallbackEmitter::new(|event: CallbackEvent<'_>, _: Span<()>| {
        page.read(event);
        None::<()>
    });
    emitter.naively_switch_states(true);
    Tokenizer::new_with_emitter(html, emitter).for_each(drop);
    page.end_line();
    pages::unpaged(page.text + &page.notes)
}

/// What becomes of an element's text once it closes. One that never does loses nothing.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// Scripts, menus and page numbers.
    Unseen,
    /// A footnote's number, or the whole note if it is set within the sentence.
    Note,
    /// A footnote's number, if it is a number.
    Mark,
}

struct Open {
    name: Vec<u8>,
    role: Role,
    /// The elements of the same name that are open inside it.
    inner: usize,
    start: usize,
    space: Space,
}

/// White space that is yet to be written.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
enum Space {
    #[default]
    None,
    /// A line break beside a tag, which a program may have added in indenting the mark-up.
    Indent,
    Word,
}

#[derive(Default)]
struct Tag {
    name: Vec<u8>,
    attribute: Vec<u8>,
    role: Option<Role>,
    label: Option<String>,
    is_inline: bool,
}

#[derive(Default)]
struct Page {
    text: String,
    notes: String,
    tag: Tag,
    open: Vec<Open>,
    space: Space,
    /// For each open `pre`, whether it runs on in its line, as CourtListener's do between citations.
    preformatted: Vec<bool>,
    /// The citations between such `pre`s hold line breaks of the same text.
    follows_inline: bool,
    /// The line holds only a footnote's number, and the note's first paragraph is to join it.
    awaits_note: bool,
}

impl Page {
    fn read(&mut self, event: CallbackEvent<'_>) {
        match event {
            CallbackEvent::OpenStartTag { name } => self.tag.reset(name),
            CallbackEvent::AttributeName { name } => {
                name.clone_into(&mut self.tag.attribute);
                if name == b"hidden" {
                    self.tag.role = Some(Role::Unseen);
                }
            }
            CallbackEvent::AttributeValue { value } => self.tag.read_attribute(value),
            CallbackEvent::CloseStartTag { self_closing } => self.start(self_closing),
            CallbackEvent::EndTag { name } => self.end(name),
            CallbackEvent::String { value } => {
                let text = encoding_rs::UTF_8.decode_without_bom_handling(value).0;
                self.write(&text);
            }
            _ => {}
        }
    }

    fn start(&mut self, is_empty: bool) {
        let tag = std::mem::take(&mut self.tag);
        if is_block(&tag.name) && !tag.is_inline {
            self.end_line();
        } else if matches!(&tag.name[..], b"td" | b"th") {
            self.space = Space::Word;
        }
        if !is_empty && !matches!(&tag.name[..], b"br" | b"hr" | b"img" | b"input" | b"meta") {
            if tag.name == b"pre" {
                self.preformatted.push(tag.is_inline);
            }
            if let Some(label) = tag.label.as_deref().filter(|_| tag.name == b"footnote") {
                self.write_mark(label);
            }
            match tag.role {
                Some(role) if self.open.len() < DEEPEST => self.open.push(Open {
                    name: tag.name.clone(),
                    role,
                    inner: 0,
                    start: self.text.len(),
                    space: self.space,
                }),
                _ => {
                    let same = self.open.iter_mut().rfind(|open| open.name == tag.name);
                    same.into_iter().for_each(|open| open.inner += 1);
                }
            }
        }
        self.tag = tag;
    }

    fn end(&mut self, name: &[u8]) {
        if let Some(at) = self.open.iter().rposition(|open| open.name == name) {
            if self.open[at].inner > 0 {
                self.open[at].inner -= 1;
            } else if let Some(open) = self.open.split_off(at).into_iter().next() {
                return self.close(&open, name);
            }
        }
        self.end_block(name);
    }

    fn end_block(&mut self, name: &[u8]) {
        let is_inline = name == b"pre" && self.preformatted.pop() == Some(true);
        self.follows_inline |= is_inline;
        if is_block(name) && !is_inline {
            self.end_line();
        }
    }

    fn close(&mut self, open: &Open, name: &[u8]) {
        let inner = self.text.split_off(open.start);
        let label = inner.trim_matches(|c: char| c.is_whitespace() || "[]().".contains(c));
        let is_label = label.len() <= 3
            && !label.is_empty()
            && label.chars().all(|c| c.is_ascii_digit() || matches!(c, '*' | '†' | '‡'));
        let is_in_line = !self.is_at_line_start();
        match open.role {
            Role::Unseen => {
                self.space = open.space;
                self.awaits_note &= inner.is_empty();
            }
            _ if is_label => self.write_mark(label),
            Role::Note if is_in_line && inner.split_whitespace().nth(2).is_some() => {
                self.notes.extend([inner.trim(), "\n"]);
                self.space = open.space;
            }
            _ => self.text += &inner,
        }
        self.end_block(name);
    }

    fn write_mark(&mut self, label: &str) {
        let is_first = self.is_at_line_start();
        let is_bracketed = self.text.ends_with('[');
        if self.awaits_note && self.text.ends_with(&format!("[{label}]")) {
            return;
        }
        self.text.extend(if is_bracketed { ["", label, ""] } else { ["[", label, "]"] });
        self.awaits_note = is_first;
    }

    fn is_at_line_start(&self) -> bool {
        self.text.is_empty() || self.text.ends_with('\n')
    }

    fn end_line(&mut self) {
        self.follows_inline = false;
        if !self.is_at_line_start() && !self.awaits_note {
            self.text.push('\n');
        }
        self.space = Space::None;
    }

    fn write(&mut self, text: &str) {
        let is_space = |c: char| c.is_ascii_whitespace();
        if !self.preformatted.is_empty() || self.follows_inline {
            if self.space > Space::None && !self.is_at_line_start() && !text.starts_with(is_space) {
                self.text.push(' ');
            }
            (self.space, self.awaits_note) = (Space::None, false);
            return self.text.push_str(text);
        }
        let space = |white: &str| match white {
            "" => Space::None,
            _ if white.contains('\n') => Space::Indent,
            _ => Space::Word,
        };
        let mut words = text.trim_ascii_start();
        let before = space(&text[..text.len() - words.len()]);
        if before > self.space {
            self.space = before;
        }
        // A paragraph of no-break spaces only makes room.
        if words.is_empty() || self.is_at_line_start() && words.trim_start().is_empty() {
            return;
        }
        if std::mem::take(&mut self.awaits_note) {
            // Harvard's scans leave the period of a note's number in its text.
            words = words.strip_prefix(". ").unwrap_or(words);
            self.space = Space::Word;
        }
        let is_tight = self.space == Space::Indent
            && (self.text.ends_with(['(', '[', '“', '‘'])
                || words.starts_with([',', ';', ':', ')', ']', '”', '’', '.'])
                    && !words.starts_with(". ."));
        if self.space > Space::None && !is_tight && !self.is_at_line_start() {
            self.text.push(' ');
        }
        let trimmed = words.trim_ascii_end();
        self.text += &collapsed(trimmed);
        self.space = space(&words[trimmed.len()..]);
    }
}

/// `words` with one space for each run of white space, and no soft hyphens.
fn collapsed(words: &str) -> Cow<'_, str> {
    let bytes = words.as_bytes();
    // No early exit, so that the loop is vectorised.
    let is_odd = bytes.iter().zip(bytes.iter().skip(1)).fold(false, |is_odd, (&byte, &next)| {
        is_odd | (byte < b' ') | (byte == b' ') & (next == b' ') | (byte == 0xc2) & (next == 0xad)
    });
    if !is_odd {
        return words.into();
    }
    words.split_ascii_whitespace().collect::<Vec<_>>().join(" ").replace('\u{ad}', "").into()
}

impl Tag {
    fn reset(&mut self, name: &[u8]) {
        name.clone_into(&mut self.name);
        (self.label, self.is_inline) = (None, false);
        self.role = match name {
            b"script" | b"style" | b"title" | b"noscript" | b"template" | b"svg" | b"nav"
            | b"button" | b"select" | b"iframe" | b"textarea" | b"page-number" | b"page_number" => {
                Some(Role::Unseen)
            }
            b"sup" | b"footnotemark" | b"footnote_reference" | b"footnote_number" => {
                Some(Role::Mark)
            }
            _ => None,
        };
    }

    fn read_attribute(&mut self, value: &[u8]) {
        let has = |part: &str| value.windows(part.len()).any(|own| own == part.as_bytes());
        match &self.attribute[..] {
            b"class" => {
                for class in value.split(u8::is_ascii_whitespace) {
                    match class {
                        b"star-pagination" | b"page-label" | b"page-number" | b"pagenum"
                        | b"gsl_pagenum" | b"gsl_pagenum2" | b"co_starPage" => {
                            self.role = Some(Role::Unseen);
                        }
                        b"footnote" | b"footnotemark" | b"sidenote" if !is_block(&self.name) => {
                            self.role.get_or_insert(Role::Note);
                        }
                        b"inline" => self.is_inline = self.name == b"pre",
                        _ => {}
                    }
                }
            }
            b"href" if value.starts_with(b"#") && ["fn", "ftn", "note"].into_iter().any(has) => {
                self.role.get_or_insert(Role::Mark);
            }
            b"style" if has("display:none") || has("display: none") => {
                self.role = Some(Role::Unseen);
            }
            b"label" => self.label = Some(String::from_utf8_lossy(value).into_owned()),
            _ => {}
        }
    }
}

#[rustfmt::skip]
fn is_block(name: &[u8]) -> bool {
    matches!(
        name,
        b"p" | b"div" | b"br" | b"hr" | b"pre" | b"blockquote" | b"center" | b"address" | b"body"
        | b"h1" | b"h2" | b"h3" | b"h4" | b"h5" | b"h6" | b"ul" | b"ol" | b"li" | b"dl" | b"dt"
        | b"dd" | b"table" | b"caption" | b"tr" | b"section" | b"article" | b"aside" | b"main"
        | b"header" | b"footer" | b"figure" | b"figcaption" | b"form" | b"details" | b"summary"
        // Harvard's and Columbia's XML.
        | b"opinion" | b"author" | b"footnote" | b"parties" | b"docketnumber" | b"court"
        | b"decisiondate" | b"otherdate" | b"attorneys" | b"judges" | b"headnotes" | b"syllabus"
        | b"history" | b"disposition" | b"seealso" | b"block_quote" | b"footnote_body" | b"heading"
    )
}
