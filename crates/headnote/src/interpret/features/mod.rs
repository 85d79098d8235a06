//! The eight features of Šavelka & Ashley (2016), section 3.

mod assignment;
mod attribution;
pub(super) mod clause;
mod feature_assignment;
mod importance;
mod placement;
pub(super) mod role;
mod similarity;
mod source;

pub use assignment::Assignment;
pub use attribution::Attribution;
pub use feature_assignment::FeatureAssignment;
pub use importance::Importance;
pub use placement::Placement;
pub use role::Role;
pub use similarity::Similarity;
pub use source::Source;

use super::Passage;

/// All eight features of one sentence.
///
/// ```
/// use headnote::interpret::{Attribution, Features, Query};
/// use headnote::{Document, Opinion};
///
/// let query = Query::new("vehicle", "No vehicle may enter a refuge.")?;
/// let document = Document::new("kestrel", "The defendant argues that a drone is not a vehicle.");
/// let opinion = Opinion::new(&document);
/// let features = Features::of(&query.passages(&opinion).next().unwrap());
/// assert_eq!((features.attribution, features.source), (Attribution::Party, None));
/// # Ok::<(), headnote::interpret::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
pub struct Features {
    /// `None` when the query has no citation.
    pub source: Option<Source>,
    /// Whether the term is used in the provision's sense.
    pub semantic_similarity: Similarity,
    /// How high the term stands in the parse.
    pub syntactic_importance: Importance,
    /// Where the sentence stands on the page.
    pub structural_placement: Placement,
    /// What the sentence does in the opinion.
    pub rhetorical_role: Role,
    /// Who is speaking.
    pub attribution: Attribution,
    /// Whether something is said to be, or not to be, the term.
    pub assignment_contrast: Assignment,
    /// Whether something is said to have the term, or the term to have something.
    pub feature_assignment: FeatureAssignment,
}

/// One feature's label, for code that treats the eight alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Label {
    /// The feature's name, which is that of its field in [`Features`].
    pub feature: &'static str,
    /// The label's name.
    pub name: &'static str,
    /// The label in words.
    pub description: &'static str,
    /// The label's place among the feature's labels.
    pub index: usize,
    /// The number of labels that the feature has.
    pub choices: usize,
}

impl Features {
    /// The features of `passage`.
    pub fn of(passage: &Passage) -> Features {
        Features {
            source: Source::of(passage),
            semantic_similarity: Similarity::of(passage),
            syntactic_importance: Importance::of(passage),
            structural_placement: Placement::of(passage),
            rhetorical_role: Role::of(passage),
            attribution: Attribution::of(passage),
            assignment_contrast: Assignment::of(passage),
            feature_assignment: FeatureAssignment::of(passage),
        }
    }

    /// The labels in the paper's order, without the source if there is none.
    pub fn labels(self) -> impl Iterator<Item = Label> {
        macro_rules! label {
            ($field:ident: $kind:ident) => {
                Option::<$kind>::from(self.$field).map(|label| Label {
                    feature: stringify!($field),
                    name: label.name(),
                    description: label.describe(),
                    index: label as usize,
                    choices: $kind::ALL.len(),
                })
            };
        }
        let labels = [
            label!(source: Source),
            label!(semantic_similarity: Similarity),
            label!(syntactic_importance: Importance),
            label!(structural_placement: Placement),
            label!(rhetorical_role: Role),
            label!(attribution: Attribution),
            label!(assignment_contrast: Assignment),
            label!(feature_assignment: FeatureAssignment),
        ];
        labels.into_iter().flatten()
    }
}
