use headnote_syntax::{Relation, Word};

use super::clause::{is_any, stand_in};
use crate::interpret::Passage;
use crate::interpret::labels::labels;

const HAS: &[&str] = &[
    "have", "possess", "derive", "lack", "contain", "exhibit", "feature", "bear", "retain",
    "share", "consist", "need",
];

labels! {
    /// Whether a sentence says that something has the term, or that the term has something.
    FeatureAssignment {
        /// "The list has economic value."
        TermIsFeature "term_is_feature" "something is said to have the term",
        /// "A vehicle has wheels."
        OtherIsFeature "other_is_feature" "the term is said to have something",
        None "none" "no feature is assigned",
    }
}

impl FeatureAssignment {
    /// Reads the parse around each mention. To lack something counts as much as to have it.
    pub fn of(passage: &Passage) -> FeatureAssignment {
        let label = |term: Word<'_>| {
            let place = stand_in(term);
            let verb = place.head().filter(|&verb| is_any(verb, HAS))?;
            let has_object = verb.child(Relation::Obj).or(verb.child(Relation::Obl)).is_some();
            match place.relation() {
                Relation::Obj => Some(FeatureAssignment::TermIsFeature),
                Relation::Nsubj if has_object => Some(FeatureAssignment::OtherIsFeature),
                _ => None,
            }
        };
        passage.heads().filter_map(label).min().unwrap_or(FeatureAssignment::None)
    }
}
