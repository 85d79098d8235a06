//! The settings for learning factors.

use std::fmt;
use std::sync::Arc;

use headnote_learn::{
    Classifier, Dataset, Id3, Learner, LinearSvm, NaiveBayes, RandomForest, ScoreKind,
};
use headnote_thesaurus::Thesaurus;

use super::features::{Kind, Recipe};
use super::training::{Examples, Training, score_kind};
use super::{Case, Error, FeatureGroup, Indexer, Synonyms, Weighting};
use crate::vocabulary::Vocabulary;

/// One of headnote's learners, with settings that suit sentences.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// A pruned decision tree, whose rules can be read.
    Id3,
    /// Multinomial naive Bayes.
    NaiveBayes,
    /// A linear SVM: the most accurate.
    #[default]
    Svm,
    /// A random forest.
    Forest,
}

impl Method {
    /// Every method.
    pub const ALL: &[Method] = &[Method::Id3, Method::NaiveBayes, Method::Svm, Method::Forest];

    /// "id3", "naive-bayes", "svm" or "forest".
    pub fn name(self) -> &'static str {
        ["id3", "naive-bayes", "svm", "forest"][self as usize]
    }
}

impl Learner for Method {
    fn name(&self) -> String {
        Method::name(*self).to_owned()
    }

    fn fit(&self, data: &Dataset) -> headnote_learn::Result<Box<dyn Classifier>> {
        match self {
            Method::Id3 => {
                // With a handful of examples, pruning would leave no tree.
                let is_ample = data.labels().iter().sum::<usize>() >= 10;
                Learner::fit(
                    &if is_ample { Id3::new().min_leaf(2).prune(3.0) } else { Id3::new() },
                    data,
                )
            }
            Method::NaiveBayes => Learner::fit(&NaiveBayes::multinomial(), data),
            Method::Svm => Learner::fit(&LinearSvm::new().tolerance(0.1), data),
            Method::Forest => Learner::fit(&RandomForest::new().trees(40), data),
        }
    }
}

/// How to learn factors. [`Indexer::builder`] gives the defaults.
///
/// ```
/// use headnote::factors::{FeatureGroup, Indexer, Method, Synonyms};
/// use headnote::thesaurus::Thesaurus;
///
/// let settings = Indexer::builder()
///     .learner(Method::Id3)
///     .synonyms(Thesaurus::legal(), Synonyms::Expand)
///     .without(FeatureGroup::Context);
/// assert!(settings.fit(&[]).is_err(), "there is nothing to learn from");
/// ```
#[derive(Clone)]
#[must_use]
pub struct Builder {
    pub(super) learner: Arc<dyn Learner>,
    pub(super) recipe: Recipe,
    pub(super) fewest_cases: usize,
    pub(super) is_paper: bool,
    weighting: Option<Weighting>,
}

impl Default for Builder {
    fn default() -> Self {
        let (groups, thesaurus) = (FeatureGroup::ALL.to_vec(), Thesaurus::legal());
        Builder {
            learner: Arc::new(Method::default()),
            recipe: Recipe {
                groups,
                lemmatised: true,
                weighting: Weighting::Graded,
                synonyms: Synonyms::Splits,
                thesaurus,
            },
            fewest_cases: 2,
            is_paper: false,
            weighting: None,
        }
    }
}

impl fmt::Debug for Builder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Builder");
        fields
            .field("learner", &self.learner.name())
            .field("recipe", &self.recipe)
            .finish_non_exhaustive()
    }
}

impl Builder {
    /// The 1999 experiment: unpruned ID3 on the binary words of each factor's marked sentences,
    /// without stop words, plurals or a thesaurus. Its evaluation folds by sentence.
    pub fn paper() -> Self {
        let thesaurus = Thesaurus::legal();
        Builder {
            learner: Arc::new(Id3::new()),
            recipe: Recipe {
                groups: Vec::new(),
                lemmatised: false,
                weighting: Weighting::Binary,
                synonyms: Synonyms::Off,
                thesaurus,
            },
            fewest_cases: 1,
            is_paper: true,
            weighting: Some(Weighting::Binary),
        }
    }

    /// What fits each factor's classifier: a [`Method`], or any other learner.
    pub fn learner(self, learner: impl Learner + 'static) -> Self {
        Builder { learner: Arc::new(learner), ..self }
    }

    /// The thesaurus, and how to use it. The default is the legal one, as splits.
    pub fn synonyms(self, thesaurus: Thesaurus, synonyms: Synonyms) -> Self {
        Builder { recipe: Recipe { thesaurus, synonyms, ..self.recipe }, ..self }
    }

    /// How the thesaurus is to be used.
    pub fn synonym_mode(&self) -> Synonyms {
        self.recipe.synonyms
    }

    /// Turns a group of features off.
    pub fn without(mut self, group: FeatureGroup) -> Self {
        self.recipe.groups.retain(|&other| other != group);
        self
    }

    /// Drops the features that fewer cases than this have. The default is 2.
    ///
    /// With fewer training cases than this, a feature that all of them have is kept.
    pub fn fewest_cases(self, fewest_cases: usize) -> Self {
        Builder { fewest_cases, ..self }
    }

    /// The values that the learner is given. By default, one that scores by margin gets graded
    /// values, and any other binary ones.
    pub fn weighting(self, weighting: Weighting) -> Self {
        Builder { weighting: Some(weighting), ..self }
    }

    /// These settings, for a learner whose scores are of this kind.
    pub(super) fn suited_to(&self, kind: ScoreKind) -> Builder {
        let usual = if kind == ScoreKind::Margin { Weighting::Graded } else { Weighting::Binary };
        let recipe = Recipe { weighting: self.weighting.unwrap_or(usual), ..self.recipe.clone() };
        Builder { recipe, ..self.clone() }
    }

    /// Learns each factor that `cases` mark.
    pub fn fit(&self, cases: &[Case]) -> Result<Indexer, Error> {
        self.fit_with(cases, |data| self.learner.fit(data))
    }

    /// Learns with `fit` in place of the learner. The indexer keeps the type of its models, so it
    /// can be saved whenever they are serde types.
    pub fn fit_with<M: Classifier>(
        &self,
        cases: &[Case],
        fit: impl Fn(&Dataset) -> headnote_learn::Result<M> + Sync,
    ) -> Result<Indexer<M>, Error> {
        let kind = score_kind(&fit)?;
        let settings = self.suited_to(kind);
        let examples = Examples::new(&settings, cases)?;
        let sentences: Vec<usize> = (0..examples.labels.cases.len()).collect();
        let training = Training::new(&examples, &sentences);
        let cutoff = training.cutoff(kind, &fit)?;
        let factors: Vec<usize> = (0..examples.labels.factors.len()).collect();
        let factors = training.fit(&factors, &fit)?.into_iter().flatten().collect();
        let names =
            training.vocabulary.iter().map(|&feature| examples.names[feature as usize].clone());
        let vocabulary = Vocabulary::from(names.collect::<Vec<_>>());
        let recipe = Recipe { thesaurus: self.sets_in(&vocabulary), ..settings.recipe.clone() };
        Ok(Indexer { recipe, vocabulary, encoder: training.encoder, cutoff, factors })
    }

    /// The synonym sets that can give a sentence a feature of `vocabulary`.
    fn sets_in(&self, vocabulary: &Vocabulary) -> Thesaurus {
        let is_known = |name: String| vocabulary.column(&name).is_some();
        let sets = self.recipe.thesaurus.sets().iter().filter(|set| match self.recipe.synonyms {
            Synonyms::Off => false,
            Synonyms::Splits => is_known(Kind::Set.name(set.id())),
            Synonyms::Expand => set.terms().any(|term| is_known(Kind::Word.name(term))),
        });
        sets.cloned().collect()
    }
}
