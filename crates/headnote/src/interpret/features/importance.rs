use crate::interpret::Passage;
use crate::interpret::labels::labels;

labels! {
    /// How high the term stands in a sentence's dependency tree.
    Importance {
        Dominant "dominant" "the term dominates the sentence",
        Important "important" "the term is important in the sentence",
        NotImportant "not_important" "the term lies deep in the sentence",
    }
}

impl Importance {
    /// The label of the passage's [ratio](Self::ratio).
    pub fn of(passage: &Passage) -> Importance {
        Importance::from_ratio(Importance::ratio(passage))
    }

    /// The share of words that lie deeper than the term's shallowest mention.
    pub fn ratio(passage: &Passage) -> f64 {
        passage
            .local_mentions()
            .filter_map(|mention| passage.tree().depth_ratio(mention))
            .fold(0.0, f64::max)
    }

    /// `Dominant` above 0.5, `Important` above 0.2, and otherwise `NotImportant`.
    ///
    /// ```
    /// use headnote::interpret::Importance;
    ///
    /// assert_eq!(Importance::from_ratio(1.0 / 13.0), Importance::NotImportant);
    /// ```
    pub fn from_ratio(ratio: f64) -> Importance {
        match () {
            () if ratio > 0.5 => Importance::Dominant,
            () if ratio > 0.2 => Importance::Important,
            () => Importance::NotImportant,
        }
    }
}
