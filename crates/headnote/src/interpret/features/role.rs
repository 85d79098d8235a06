use std::borrow::Cow;

use headnote_learn::{Classifier, Dataset, LinearSvm, Rows, SvmModel, TfIdf};
use headnote_store::Envelope;
use headnote_text::{TokenKind, tokens};
use once_cell::sync::Lazy;
use serde::{Deserialize, Serialize};

use crate::interpret::labels::labels;
use crate::interpret::words::lower_word;
use crate::interpret::{Error, Passage};
use crate::vocabulary::Vocabulary;

const ENVELOPE: Envelope = Envelope { kind: "rhetorical roles", format: 1, features: 1 };

static EMBEDDED: Lazy<RoleModel> = Lazy::new(|| {
    ENVELOPE.open(include_bytes!("../../../data/roles.model")).expect("a test opens this model")
});

labels! {
    /// What a sentence does in its opinion. The classifier learned from model-labelled sentences.
    Role {
        Application "application" "it applies the law to the facts",
        Applicability "applicability" "it says whether a rule applies",
        Fact "fact" "it states facts",
        Interpretation "interpretation" "it interprets the law",
        Law "law" "it states the law",
        Explanation "explanation" "it gives general background",
        Reasoning "reasoning" "it is a step in the court's reasoning",
        Holding "holding" "it is a holding",
        Other "other" "it is a citation, heading or signpost",
    }
}

impl Role {
    /// The role of the passage's sentence.
    pub fn of(passage: &Passage) -> Role {
        Role::of_sentence(passage.text())
    }

    /// The role of any sentence.
    ///
    /// ```
    /// use headnote::interpret::Role;
    ///
    /// assert_eq!(Role::of_sentence("Accordingly, we affirm the judgment."), Role::Holding);
    /// ```
    pub fn of_sentence(sentence: &str) -> Role {
        EMBEDDED.role(sentence)
    }

    /// The classifier's margin for each role.
    pub(in crate::interpret) fn margins(sentence: &str) -> Vec<f64> {
        EMBEDDED.margins(sentence)
    }
}

/// A linear SVM on the TF-IDF weights of words and word pairs.
#[derive(Debug, Serialize, Deserialize)]
pub struct RoleModel {
    vocabulary: Vocabulary,
    weighting: TfIdf,
    svm: SvmModel,
}

impl RoleModel {
    /// Learns from labelled sentences.
    pub fn fit(examples: &[(&str, Role)]) -> Result<RoleModel, Error> {
        let terms: Vec<_> = examples.iter().map(|(sentence, _)| terms(sentence)).collect();
        let vocabulary = Vocabulary::of_common(terms.iter().map(Vec::as_slice).enumerate(), 2);
        let counts =
            Rows::new(vocabulary.len(), terms.iter().map(|terms| vocabulary.entries(terms)))?;
        let weighting = TfIdf::fit(&counts);
        let data = Dataset::new(
            weighting.transform(&counts)?,
            examples.iter().map(|(_, role)| *role as usize),
        )?;
        let svm = LinearSvm::new().c(0.5).fit(&data.with_classes(Role::ALL.len())?.balanced())?;
        Ok(RoleModel { vocabulary, weighting, svm })
    }

    fn margins(&self, sentence: &str) -> Vec<f64> {
        let weights =
            self.weighting.transform_row(self.vocabulary.counts(&terms(sentence)).as_row());
        self.svm.score_row(weights.unwrap_or_default().as_row()).to_vec()
    }

    /// The role of `sentence`.
    pub fn role(&self, sentence: &str) -> Role {
        let scored = Role::ALL.iter().zip(self.margins(sentence));
        scored.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(Role::Other, |(role, _)| *role)
    }

    /// The file that the library embeds.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        Ok(ENVELOPE.seal(self)?)
    }
}

/// Words keep their endings, since tense tells facts from law. Numbers are all alike.
fn terms(sentence: &str) -> Vec<String> {
    let mut terms = Vec::new();
    let mut previous = Cow::Borrowed("^");
    for token in tokens(sentence).filter(|token| token.kind() != TokenKind::Mark) {
        let word = match token.kind() {
            TokenKind::Number => "0".into(),
            _ => lower_word(token).unwrap_or_else(|| token.clean()),
        };
        terms.extend([word.to_string(), format!("{previous} {word}")]);
        previous = word;
    }
    terms
}
