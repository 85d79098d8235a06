//! One opinion.

use std::fmt;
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
    /// Whether this opinion speaks for the court, concurs or dissents.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opinion_type: Option<OpinionType>,
}

/// An opinion's part in its decision. It prints as words, and serialises in snake case.
///
/// ```
/// use headnote_corpus::OpinionType;
///
/// assert_eq!(OpinionType::Dissent.to_string(), "dissent");
/// assert!(OpinionType::Dissent.is_separate());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum OpinionType {
    /// The court's opinion: lead, unanimous, per curiam or a trial court's.
    Majority,
    /// The lead opinion, where no majority joined it.
    Plurality,
    /// A concurrence.
    Concurrence,
    /// An opinion that concurs in part and dissents in part.
    PartialDissent,
    /// A dissent.
    Dissent,
    /// All of a decision's opinions in one text.
    Combined,
    /// An opinion on rehearing.
    Rehearing,
    /// An addendum, a remittitur, or an opinion on a motion.
    Other,
}

impl OpinionType {
    /// Its name in words, such as "partial dissent".
    pub fn as_str(self) -> &'static str {
        match self {
            OpinionType::Majority => "majority",
            OpinionType::Plurality => "plurality",
            OpinionType::Concurrence => "concurrence",
            OpinionType::PartialDissent => "partial dissent",
            OpinionType::Dissent => "dissent",
            OpinionType::Combined => "combined",
            OpinionType::Rehearing => "rehearing",
            OpinionType::Other => "other",
        }
    }

    /// Whether judges wrote it for themselves, and not for the court.
    pub fn is_separate(self) -> bool {
        matches!(self, Self::Concurrence | Self::PartialDissent | Self::Dissent)
    }

    /// Reads our names, the Caselaw Access Project's, and CourtListener's, such as "040dissent".
    pub(crate) fn from_label(label: &str) -> Option<OpinionType> {
        let letters = label.to_ascii_lowercase().replace(|c: char| !c.is_ascii_alphabetic(), "");
        let has = |words: &[&str]| words.iter().any(|word| letters.contains(word));
        Some(match letters.as_str() {
            _ if has(&["inpart", "partial"]) && has(&["concur", "dissent"]) => Self::PartialDissent,
            _ if has(&["concur"]) && has(&["dissent"]) => Self::PartialDissent,
            _ if has(&["dissent"]) => Self::Dissent,
            _ if has(&["concur"]) => Self::Concurrence,
            _ if has(&["plurality"]) => Self::Plurality,
            _ if has(&["combined"]) => Self::Combined,
            _ if has(&["rehearing"]) => Self::Rehearing,
            // "unamimous" is CourtListener's spelling.
            _ if has(&["majority", "unanimous", "unamimous", "percuriam"]) => Self::Majority,
            "lead" | "leadopinion" | "onthemerits" | "trialcourt" => Self::Majority,
            "other" | "addendum" | "remittitur" => Self::Other,
            _ if has(&["onmotion"]) => Self::Other,
            _ => return None,
        })
    }
}

impl fmt::Display for OpinionType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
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
