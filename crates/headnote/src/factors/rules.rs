//! What a model has learned, in words.

use headnote_learn::{Classifier, Condition, Model, Names, Test, TreeModel};
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::Indexer;
use super::features::{Kind, STEM_BYTES};
use super::indexer::FactorModel;

/// What one factor's classifier looks for.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Explanation {
    /// A tree's rules. The first that fits a sentence decides it, and the last fits any.
    Rules(Vec<Rule>),
    /// The features that speak most for the factor or, in a forest, matter most. The strongest is first.
    Cues(Vec<Cue>),
    /// The classifier is of a kind that cannot be read.
    Opaque,
}

/// One of a tree's rules.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Rule {
    /// What a sentence must have.
    pub conditions: Vec<String>,
    /// Whether such a sentence shows the factor. A weak rule yields to a much stronger one
    /// that fits another sentence of the case.
    pub applies: bool,
    /// The training sentences that it decided.
    pub sentences: usize,
    /// How many of them were marked with the factor.
    pub marked: usize,
}

/// A feature that a classifier weighs.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Cue {
    /// The feature, in words.
    pub feature: String,
    /// Its weight, which compares only with those of the same factor.
    pub weight: f64,
}

fn quoted_stem(stem: &str) -> String {
    format!("\"{stem}{}\"", if stem.len() < STEM_BYTES { "" } else { "…" })
}

impl<M: Classifier> Indexer<M> {
    /// Each factor's name, with all its rules or at most `most_cues` cues.
    ///
    /// ```
    /// use headnote::Document;
    /// use headnote::factors::{Builder, Explanation, Markup};
    ///
    /// let case = Markup::new().read(Document::new("a", "[f6 The door was locked. f6] The door was red."))?;
    /// let indexer = Builder::paper().fit(&[case])?;
    /// let (_, Explanation::Rules(rules)) = &indexer.explain(10)[0] else { panic!("ID3 has rules") };
    /// assert_eq!(rules[0].conditions, ["\"locked\""]);
    /// # Ok::<(), headnote::factors::Error>(())
    /// ```
    pub fn explain(&self, most_cues: usize) -> Vec<(&str, Explanation)> {
        let names = self.vocabulary.names();
        let sets: FxHashMap<_, _> =
            self.recipe.thesaurus.sets().iter().map(|set| (set.id().to_string(), set)).collect();
        let describe = |&column: &u32| match Kind::split(names.get(column as usize).unwrap_or(&""))
        {
            (Kind::Word | Kind::Phrase, words) => format!("\"{words}\""),
            (Kind::Stem, stem) => quoted_stem(stem),
            (Kind::Nearby, stems) => {
                stems.split(' ').map(quoted_stem).collect::<Vec<_>>().join(" near ")
            }
            (Kind::Negation, words) => format!("negation({words})"),
            (Kind::Modifier, words) => format!("modifier({words})"),
            (Kind::Clause, words) => format!("clause({words})"),
            (Kind::Set, id) => {
                format!("any of ({})", sets.get(id).map(ToString::to_string).unwrap_or_default())
            }
            (Kind::LeadIn, word) => format!("\"{word}\" in the list's lead-in"),
            (Kind::Previous, word) => format!("\"{word}\" in the sentence before"),
            (Kind::Cue | Kind::CuePair | Kind::CueOrder, kinds) => format!("cues({kinds})"),
            (Kind::Next, word) => format!("\"{word}\" in the sentence after"),
        };
        let explain = |factor: &FactorModel<M>| {
            let list = |columns: &[u32]| {
                format!("({})", columns.iter().map(describe).collect::<Vec<_>>().join(", "))
            };
            let plain = factor.view.kept().iter().map(describe);
            let features: Vec<String> = plain.chain(factor.view.counted().map(list)).collect();
            let weights: Vec<f64> = match factor.classifier.to_model() {
                Some(Model::Tree(tree)) => {
                    return self.rules(factor, &tree, &features);
                }
                Some(Model::Svm(svm)) => svm.weights().iter().copied().map(f64::from).collect(),
                Some(Model::NaiveBayes(bayes)) => bayes
                    .weights()
                    .columns()
                    .into_iter()
                    .map(|by_class| f64::from(by_class[1] - by_class[0]))
                    .collect(),
                Some(Model::Forest(forest)) => forest.importances().to_vec(),
                _ => return Explanation::Opaque,
            };
            let mut ranked: Vec<_> = features
                .into_iter()
                .take(factor.view.kept().len())
                .zip(weights)
                .filter(|(_, weight)| *weight > 0.0)
                .collect();
            ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
            let cues =
                ranked.into_iter().take(most_cues).map(|(feature, weight)| Cue { feature, weight });
            Explanation::Cues(cues.collect())
        };
        self.factors.iter().map(|factor| (&*factor.name, explain(factor))).collect()
    }

    fn rules(&self, factor: &FactorModel<M>, tree: &TreeModel, features: &[String]) -> Explanation {
        let names = Names::new(features, [""; 0]);
        let describe = |condition: Condition| {
            let (feature, least) = match condition.test {
                Test::Has(feature) => (feature as usize, 1.0),
                Test::Above(feature, threshold) => (feature as usize, threshold.floor() + 1.0),
                Test::AnyOf(_) => return names.describe(condition),
            };
            match features.get(feature).filter(|_| feature >= factor.view.kept().len()) {
                Some(list) => format!("at least {least} of {list}"),
                None => names.describe(condition),
            }
        };
        let rule = |rule: headnote_learn::Rule| {
            let positive = if rule.class == 1 { rule.correct } else { rule.covered - rule.correct };
            let marked = (positive / factor.weight).round() as usize;
            Rule {
                conditions: rule
                    .conditions
                    .iter()
                    .filter(|test| test.holds)
                    .map(|&test| describe(test))
                    .collect(),
                applies: positive / rule.covered > self.cutoff.threshold,
                sentences: marked.saturating_add((rule.covered - positive).round() as usize),
                marked,
            }
        };
        Explanation::Rules(tree.rules().map(rule).collect())
    }
}
