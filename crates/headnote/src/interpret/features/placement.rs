use once_cell::sync::Lazy;
use regex::Regex;

use crate::interpret::Passage;
use crate::interpret::labels::labels;

const LONGEST_HEADING: usize = 200;

/// "[5]", "FN5", and the Caselaw Access Project's "5 ." or lone period.
static FOOTNOTE_MARK: Lazy<Regex> = Lazy::new(|| {
    Regex::new(r"^(\[ ?(Footnote )?[0-9]{1,3} ?\]|FN ?[0-9]{1,3}|([0-9]{1,3} )?\. [^.])")
        .expect("a valid pattern")
});

/// "II.", "A.", "3.1", "(b)", perhaps after a page mark.
static NUMBERING: Lazy<Regex> = Lazy::new(|| {
    let label = "([0-9]{1,2}|[A-Za-z]|[IVX]{2,5}|[ivx]{2,5})";
    let pattern = format!(r"^(\*[0-9]+ ?)?(\(?{label}\)|({label}\.)+[0-9]?)[ \t\u{{a0}}]");
    Regex::new(&pattern).expect("a valid pattern")
});

labels! {
    /// Where a sentence, and the term in it, stand on the page.
    Placement {
        QuotedExpression "quoted_expression" "the term is in a quoted phrase",
        /// The quotation starts with a capital.
        Citation "citation" "the term is in a quoted passage",
        Heading "heading" "the sentence is a heading",
        Footnote "footnote" "the sentence is in a footnote",
        Standard "standard" "the sentence is in the running text",
    }
}

impl Placement {
    /// Tries footnote and heading on the enclosing paragraph, then the quotations around the term.
    pub fn of(passage: &Passage) -> Placement {
        let (opinion, text) = (passage.opinion, passage.opinion.text());
        let paragraph = opinion.paragraph_of(passage.index);
        let line = &text[passage.bytes_of(paragraph.clone())];
        if FOOTNOTE_MARK.is_match(line) {
            return Placement::Footnote;
        }
        // In a transcript, "Q." and "A." number nothing.
        let earlier = opinion.paragraph_of(paragraph.start.saturating_sub(1)).start;
        let is_testimony = line.starts_with("Q.") || opinion.sentence(earlier).starts_with("Q.");
        if !is_testimony && is_heading(line, paragraph.len()) {
            return Placement::Heading;
        }
        let start = passage.span().start;
        let mentions =
            passage.local_mentions().map(|mention| start + mention.start..start + mention.end);
        let quoted =
            mentions.flat_map(|mention| opinion.quotations_around(mention)).map(|quotation| {
                match text[quotation.inner()].chars().find(|c| c.is_alphabetic()) {
                    Some(first) if first.is_uppercase() => Placement::Citation,
                    _ => Placement::QuotedExpression,
                }
            });
        quoted.min().unwrap_or(Placement::Standard)
    }
}

/// A short line that is numbered, or set as a title. A numbered finding or clause is prose.
fn is_heading(line: &str, sentences: usize) -> bool {
    if line.len() > LONGEST_HEADING || sentences > 2 {
        return false;
    }
    let numbering = NUMBERING.find(line).map_or("", |found| found.as_str());
    let title = &line[numbering.len()..];
    let mut long_words = title.split_whitespace().filter(|word| word.len() > 4).peekable();
    let is_title_case = long_words.peek().is_some()
        && long_words
            .all(|word| !word.chars().find(|c| c.is_alphabetic()).is_some_and(char::is_lowercase));
    let is_punctuated =
        title.trim_end_matches(['"', '”', '’', ')']).ends_with(['.', ',', ';', ':', '—']);
    match numbering {
        "" => is_title_case && !is_punctuated,
        _ if numbering.contains(')') => is_title_case,
        _ => is_title_case || !is_punctuated || title.split_whitespace().count() <= 14,
    }
}
