//! One opinion.

use std::ops::Range;

/// An opinion's text, and what is known of it. Offsets everywhere are UTF-8 bytes into `text`.
///
/// ```
/// let mut document = headnote_corpus::Document::new("harlow", "We affirm.");
/// document.case.name = Some("United States v. Harlow".into());
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Document {
    /// The record's `id`, or else the file's path.
    pub id: String,
    /// The decoded text.
    pub text: String,
    /// The decision that it belongs to.
    pub case: Case,
    /// Its sentences, if it came already split.
    pub sentences: Option<Vec<GivenSentence>>,
}

/// What a record says of its decision.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Case {
    /// "United States v. Harlow".
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// "912 F.5th 101".
    #[serde(skip_serializing_if = "Option::is_none")]
    pub citation: Option<String>,
    /// The deciding court.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub court: Option<String>,
    /// The date, as the record writes it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub date: Option<String>,
}

/// A sentence of a document that came already split.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GivenSentence {
    /// Its bytes in the document's text.
    pub span: Range<usize>,
    /// The labels that it came with.
    pub labels: Vec<String>,
}

impl Document {
    /// A document of which nothing else is known.
    pub fn new(id: impl Into<String>, text: impl Into<String>) -> Self {
        Document { id: id.into(), text: text.into(), ..Document::default() }
    }

    /// A document whose text is `sentences`, joined by newlines. Each comes with its labels.
    pub fn from_sentences(
        id: impl Into<String>,
        sentences: impl IntoIterator<Item = (impl AsRef<str>, Vec<String>)>,
    ) -> Self {
        let (mut text, mut given) = (String::new(), Vec::new());
        for (sentence, labels) in sentences {
            if !given.is_empty() {
                text.push('\n');
            }
            let start = text.len();
            text += sentence.as_ref();
            given.push(GivenSentence { span: start..text.len(), labels });
        }
        Document { sentences: Some(given), ..Document::new(id, text) }
    }
}
