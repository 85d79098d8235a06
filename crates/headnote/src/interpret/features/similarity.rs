use crate::interpret::labels::labels;
use crate::interpret::words::Bag;
use crate::interpret::{Passage, Source};

labels! {
    /// Whether a sentence uses the term as the provision does.
    Similarity {
        Same "same" "the term has the provision's own sense",
        Similar "similar" "the wording is close to the provision's",
        Related "related" "the wording is partly the provision's",
        Different "different" "the wording is unlike the provision's",
    }
}

impl Similarity {
    /// `Same` if the source is the same provision, and otherwise by the [cosine](Self::cosine).
    pub fn of(passage: &Passage) -> Similarity {
        match Source::of(passage) {
            Some(Source::SameProvision) => Similarity::Same,
            _ => Similarity::from_cosine(Similarity::cosine(passage)),
        }
    }

    /// The cosine between the TF-IDF weights of the sentence and of the provision.
    ///
    /// The IDF table is embedded, so the rest of the collection makes no difference.
    pub fn cosine(passage: &Passage) -> f64 {
        Bag::of(passage.text()).cosine(&passage.query.bag).into()
    }

    /// `Similar` above 0.5, `Related` above 0.25, and otherwise `Different`.
    ///
    /// ```
    /// use headnote::interpret::Similarity;
    ///
    /// assert_eq!(Similarity::from_cosine(0.5), Similarity::Related);
    /// ```
    pub fn from_cosine(cosine: f64) -> Similarity {
        match () {
            () if cosine > 0.5 => Similarity::Similar,
            () if cosine > 0.25 => Similarity::Related,
            () => Similarity::Different,
        }
    }
}
