//! Wraps citations in a caller's markup.

use crate::citation::Citation;

/// How [`annotate`] writes the document's own text. The caller's markup is never escaped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Escape {
    /// As it is.
    None,
    /// With `&`, `<`, `>` and quotation marks as HTML entities.
    Html,
}

impl Escape {
    /// Escapes `text`. Use it on any part of a citation that goes into your markup.
    pub fn apply(self, text: &str) -> String {
        let mut escaped = String::with_capacity(text.len());
        self.push(&mut escaped, text);
        escaped
    }

    fn push(self, out: &mut String, text: &str) {
        if self == Escape::None {
            return out.push_str(text);
        }
        for c in text.chars() {
            match c {
                '&' => out.push_str("&amp;"),
                '<' => out.push_str("&lt;"),
                '>' => out.push_str("&gt;"),
                '"' => out.push_str("&quot;"),
                '\'' => out.push_str("&#39;"),
                _ => out.push(c),
            }
        }
    }
}

/// Copies `text`, with each citation between the two strings that `markup` gives for it.
///
/// A citation is left unmarked if `markup` returns `None`, or if it is out of order or from
/// another text.
///
/// ```
/// use headnote_cite::{Escape, Extractor, annotate};
///
/// let text = "Fees < costs. 17 U.S.C. § 505.";
/// let citations = Extractor::new().extract(text);
/// let html = annotate(text, &citations, Escape::Html, |citation| {
///     Some((format!("<cite class=\"{}\">", citation.kind()), "</cite>"))
/// });
/// assert_eq!(html, "Fees &lt; costs. <cite class=\"statute\">17 U.S.C. § 505</cite>.");
/// ```
pub fn annotate<'t, Open: AsRef<str>, Close: AsRef<str>>(
    text: &str,
    citations: &[Citation<'t>],
    escape: Escape,
    mut markup: impl FnMut(&Citation<'t>) -> Option<(Open, Close)>,
) -> String {
    let mut out = String::with_capacity(text.len());
    let mut written = 0;
    for citation in citations {
        let span = citation.span();
        if span.start < written || text.get(span.clone()) != Some(citation.text()) {
            continue;
        }
        if let Some((open, close)) = markup(citation) {
            escape.push(&mut out, &text[written..span.start]);
            out.push_str(open.as_ref());
            escape.push(&mut out, citation.text());
            out.push_str(close.as_ref());
            written = span.end;
        }
    }
    escape.push(&mut out, &text[written..]);
    out
}
