//! One ranked sentence.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use headnote_corpus::Case;
use headnote_learn::Classifier;
use rustc_hash::FxHashSet;

use super::ranker::{Evidence, Ranker};
use super::repeats::Gist;
use super::{Aspect, Features, Passage, Value};

/// Smaller effects on a score are not given as reasons.
const LEAST_EFFECT: f32 = 0.03;

/// A sentence that mentions the term, with its score. It owns its text.
#[derive(Clone)]
pub struct Hit {
    origin: Arc<Origin>,
    paragraph: Box<str>,
    /// Where the paragraph starts in the document.
    offset: usize,
    span: Range<usize>,
    mentions: Box<[Range<usize>]>,
    score: f64,
    value: Value,
    features: Features,
    reasons: Box<[Reason]>,
    pub(super) gist: Gist,
    pub(super) repeats: Vec<Hit>,
}

/// The document that hits come from.
pub(super) struct Origin {
    pub id: String,
    pub case: Case,
}

/// How one aspect of a sentence moved its score.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Reason {
    /// The aspect.
    pub aspect: Aspect,
    /// The score, less what it would be were this aspect average.
    pub effect: f32,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:+.2} {}", self.effect, self.aspect.describe())
    }
}

impl Hit {
    pub(super) fn new(
        passage: &Passage,
        origin: Arc<Origin>,
        ranker: &Ranker<dyn Classifier>,
    ) -> Hit {
        let features = Features::of(passage);
        let evidence = Evidence::of(passage, &features);
        let estimate = ranker.estimate(&evidence);
        let score = estimate.score;
        let aspects = Aspect::ALL
            .iter()
            .filter(|&&aspect| aspect != Aspect::Source || features.source.is_some());
        let reason = |&aspect| Reason {
            aspect,
            effect: (score - ranker.score_if_average(&evidence, aspect)) as f32,
        };
        let mut reasons: Vec<_> =
            aspects.map(reason).filter(|reason| reason.effect.abs() >= LEAST_EFFECT).collect();
        reasons.sort_by(|a, b| b.effect.abs().total_cmp(&a.effect.abs()));
        reasons.truncate(3);
        let paragraph = passage.bytes_of(passage.paragraph());
        Hit {
            origin,
            offset: paragraph.start,
            paragraph: passage.opinion.text()[paragraph].into(),
            span: passage.span(),
            mentions: passage.mentions().into(),
            score,
            value: estimate.value(ranker.boost),
            features,
            reasons: reasons.into(),
            gist: Gist::of(passage),
            repeats: Vec::new(),
        }
    }

    /// The id of its document.
    pub fn document(&self) -> &str {
        &self.origin.id
    }

    /// What the document says of its decision.
    pub fn case(&self) -> &Case {
        &self.origin.case
    }

    /// The case's name and citation where they are known, and otherwise the document's id.
    /// A dissent or concurrence says so.
    pub fn title(&self) -> String {
        let Origin { id, case } = &*self.origin;
        let mut title = case.name.as_ref().unwrap_or(id).clone();
        title.extend(case.citation.iter().map(|citation| format!(", {citation}")));
        title.extend(
            case.opinion_type.filter(|kind| kind.is_separate()).map(|kind| format!(" ({kind})")),
        );
        title
    }

    /// The sentence as written.
    pub fn text(&self) -> &str {
        self.slice(self.span())
    }

    /// Its bytes in the document.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// The bytes in the document of each mention of the term.
    pub fn mentions(&self) -> &[Range<usize>] {
        &self.mentions
    }

    /// The sentence in pieces, each with whether it is the term.
    pub fn pieces(&self) -> impl Iterator<Item = (&str, bool)> {
        let start = self.span.start;
        pieces(
            self.text(),
            self.mentions.iter().map(move |mention| mention.start - start..mention.end - start),
        )
    }

    /// Its paragraph, to at most eight sentences on each side.
    pub fn paragraph(&self) -> &str {
        &self.paragraph
    }

    /// The parts of the paragraph before and after the sentence.
    pub fn context(&self) -> (&str, &str) {
        (self.slice(self.offset..self.span.start), &self.paragraph[self.span.end - self.offset..])
    }

    fn slice(&self, span: Range<usize>) -> &str {
        &self.paragraph[span.start - self.offset..span.end - self.offset]
    }

    /// The expected value, from 0 (none) to 3 (high). No other document affects it.
    pub fn score(&self) -> f64 {
        self.score
    }

    /// Its likeliest value, with certain and high value favoured. It follows the score, though not strictly.
    pub fn value(&self) -> Value {
        self.value
    }

    /// Its eight features.
    pub fn features(&self) -> Features {
        self.features
    }

    /// Up to three aspects that moved its score most, greatest first.
    pub fn reasons(&self) -> &[Reason] {
        &self.reasons
    }

    /// The sentences that say the same, and were collapsed into this one, best first.
    pub fn repeats(&self) -> &[Hit] {
        &self.repeats
    }

    /// The [titles](Self::title) of the other documents among its repeats, each once.
    pub fn also_in(&self) -> Vec<String> {
        let mut seen = FxHashSet::from_iter([self.title()]);
        self.repeats.iter().map(Hit::title).filter(|title| seen.insert(title.clone())).collect()
    }
}

/// `text` cut at the edges of `mentions`, each piece with whether it is one.
pub(super) fn pieces(
    text: &str,
    mentions: impl Iterator<Item = Range<usize>>,
) -> impl Iterator<Item = (&str, bool)> {
    let edges = mentions.flat_map(|mention| [mention.start, mention.end]).chain([text.len()]);
    let cut = edges.scan(0, move |start, end| Some(&text[std::mem::replace(start, end)..end]));
    cut.zip([false, true].into_iter().cycle()).filter(|(piece, _)| !piece.is_empty())
}

impl fmt::Debug for Hit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut hit = f.debug_struct("Hit");
        hit.field("document", &self.document())
            .field("score", &self.score)
            .field("text", &self.text());
        hit.finish_non_exhaustive()
    }
}
