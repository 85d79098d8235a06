//! Small invented problems whose answers were worked out on paper.

use headnote_learn::eval::{
    Confusion, KappaWeights, corrected_t_test, grouped_folds, ndcg, repeated_holdout,
};
use headnote_learn::ndarray::{Array1, array};
use headnote_learn::{
    Classifier, Dataset, Group, Id3, LinearSvm, NaiveBayes, Names, RandomForest, Result, Ridge,
    RowBuf, Rows, Test, TfIdf,
};

#[track_caller]
fn assert_near(found: impl IntoIterator<Item = impl Into<f64>>, expected: &[f64]) {
    let found: Vec<f64> = found.into_iter().map(Into::into).collect();
    let near = found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-4);
    assert!(near && found.len() == expected.len(), "{found:?} is not {expected:?}");
}

fn scores(model: &dyn Classifier, row: &[f32]) -> Result<Array1<f64>> {
    Ok(model.score_row(RowBuf::from_dense(row)?.as_row()))
}

/// Class 0 has counts (3, 1) in two rows, and class 1 has (0, 2) in one.
fn counts() -> Result<Dataset> {
    Dataset::new(Rows::try_from(&array![[2.0, 0.0], [1.0, 1.0], [0.0, 2.0]])?, [0, 0, 1])
}

#[test]
fn naive_bayes_posteriors() -> Result<()> {
    // 2/3 × 4/6 × 2/6 against 1/3 × 1/4 × 3/4.
    let multinomial = NaiveBayes::multinomial().fit(&counts()?)?;
    assert_near(scores(&multinomial, &[1.0, 1.0])?, &[64.0 / 91.0, 27.0 / 91.0]);
    // 2/3 × 3/4 × (1 − 2/4) against 1/3 × 1/3 × (1 − 2/3).
    let bernoulli = NaiveBayes::bernoulli().fit(&counts()?)?;
    assert_near(scores(&bernoulli, &[5.0, 0.0])?, &[27.0 / 31.0, 4.0 / 31.0]);
    // 1 / (1/4) against 1 / (4/6).
    let complement = NaiveBayes::complement().fit(&counts()?)?;
    assert_near(scores(&complement, &[1.0, 0.0])?, &[8.0 / 11.0, 3.0 / 11.0]);
    Ok(())
}

#[test]
fn id3_splits_by_entropy_where_gini_would_differ() -> Result<()> {
    // Of 2 + 6 rows, feature 0 parts off (1, 1) and leaves 5.900 bits, or Gini 2.667.
    // Feature 1 parts off (0, 3) and leaves 4.855 bits, or Gini 2.400; feature 2 parts off
    // (1, 0) and leaves 4.142 bits, or Gini 1.714. Feature 3 parts off (0, 4): 4 bits, Gini 2.
    let rows = array![
        [1.0, 0.0, 1.0, 0.0],
        [0.0, 0.0, 0.0, 0.0],
        [1.0, 1.0, 0.0, 1.0],
        [0.0, 1.0, 0.0, 1.0],
        [0.0, 1.0, 0.0, 1.0],
        [0.0, 0.0, 0.0, 1.0],
        [0.0, 0.0, 0.0, 0.0],
        [0.0, 0.0, 0.0, 0.0],
    ];
    let data = Dataset::new(Rows::try_from(&rows)?, [0, 0, 1, 1, 1, 1, 1, 1])?;
    let stump = Id3::new().max_depth(1).fit(&data)?;
    assert_eq!(stump.rules().next().map(|rule| rule.conditions[0].test), Some(Test::Has(3)));
    assert_near(scores(&stump, &[])?, &[0.5, 0.5]);

    let all = headnote_learn::MaxFeatures::Fraction(1.0);
    let gini = RandomForest::new().trees(1).bootstrap(false).max_features(all).max_depth(1);
    let gini = gini.fit(&data)?;
    assert_near(gini.importances(), &[0.0, 0.0, 1.0, 0.0]);
    let reasons = gini.contributions(RowBuf::new([(2, 1.0)])?.as_row());
    assert_eq!(reasons.features, [2]);
    assert_near(reasons.base, &[0.25, 0.75]);
    assert_near(reasons.effects, &[0.75, -0.75]);
    Ok(())
}

#[test]
fn one_group_replaces_two_words() -> Result<()> {
    let names = Names::new(["lease", "tenancy", "letting", "menu", "map"], ["no", "yes"]);
    let rows = Rows::new(5, [0, 1, 3, 4].map(|word| [(word, 1.0)]))?;
    let data = Dataset::new(rows, [1, 1, 0, 0])?;
    let plain = Id3::new().fit(&data)?;
    assert_eq!(
        plain.to_rules(&names),
        "if lease then yes (1 of 1)\nelse if tenancy then yes (1 of 1)\nelse no (2 of 2)\n"
    );
    let groups = [Group::new("unused", [0, 3]), Group::new("rental", [0, 1, 2])];
    let grouped = Id3::new().fit(&data.with_groups(groups)?)?;
    assert_eq!((plain.depth(), grouped.depth()), (2, 1));
    let letting = RowBuf::new([(2, 1.0)])?;
    assert_eq!(
        (plain.predict_row(letting.as_row()), grouped.predict_row(letting.as_row())),
        (0, 1)
    );
    let reason = grouped.rule_for(letting.as_row()).conditions[0];
    assert_eq!(names.describe(reason), "any of rental (lease, tenancy, letting)");
    // The first number past the width is an unseen feature, not the first group.
    assert_eq!(grouped.predict_row(RowBuf::new([(5, 1.0)])?.as_row()), 0);
    Ok(())
}

#[test]
fn pruning_and_leaf_size_drop_a_lone_exception() -> Result<()> {
    let rows = (0..10).map(|row| [(0, f32::from(row < 5)), (1, f32::from(row == 9))]);
    let data = Dataset::new(Rows::new(2, rows)?, [1, 1, 1, 1, 1, 0, 0, 0, 0, 1])?;
    let leaves = |id3: Id3| id3.fit(&data).map(|tree| tree.n_leaves());
    assert_eq!(leaves(Id3::new())?, 3);
    assert_eq!(leaves(Id3::new().prune(0.9))?, 3);
    assert_eq!(leaves(Id3::new().prune(1.0))?, 2);
    assert_eq!(leaves(Id3::new().prune(3.0))?, 1);
    assert_eq!(leaves(Id3::new().min_leaf(2))?, 2);
    Ok(())
}

#[test]
fn names_stay_text() -> Result<()> {
    let tree = Id3::new().fit(&Dataset::new(Rows::new(1, [[(0, 1.0)], [(0, 0.0)]])?, [1, 0])?)?;
    let names = Names::new(["\"a\\N\" &lt;\n"], ["\u{1b}[2J"]);
    assert_eq!(
        tree.to_rules(&names),
        "if \"a\\N\" &lt;\\n then class 1 (1 of 1)\nelse \\u{1b}[2J (1 of 1)\n"
    );
    let graph = r#"digraph tree {
  0 [label="\"a\\N\" &amp;lt;\\n?"];
  0 -> 2 [label="yes"];
  0 -> 1 [label="no"];
  1 [label="\\u{1b}[2J (1 of 1)", shape=box];
  2 [label="class 1 (1 of 1)", shape=box];
}
"#;
    assert_eq!(tree.to_graphviz(&names), graph);
    Ok(())
}

#[test]
fn svm_reaches_the_minimum() -> Result<()> {
    // w²/2 + 2 (1 − w)² is least at 4/5.
    let data = Dataset::new(Rows::try_from(&array![[1.0], [-1.0]])?, [1, 0])?;
    let model = LinearSvm::new().tolerance(1e-9).fit(&data)?;
    assert_near(scores(&model, &[1.0])?, &[-0.8, 0.8]);
    Ok(())
}

#[test]
fn ridge_weighs_its_rows() -> Result<()> {
    // The weighted means are 1 and 2, so w = 24 / (12 + 4).
    let rows = Rows::try_from(&array![[0.0], [4.0]])?;
    let model = Ridge::new().alpha(4.0).fit_weighted(&rows, &[0.0, 8.0], &[3.0, 1.0])?;
    assert_near(model.predict(&rows)?, &[0.5, 6.5]);
    Ok(())
}

#[test]
fn tf_idf_weights() -> Result<()> {
    // Both features are in two rows of three, so only 1 + ln 2 against 1 remains.
    let weights = TfIdf::fit(counts()?.rows());
    assert_near(weights.idf().to_vec(), &[1.28768, 1.28768]);
    let row = weights.transform_row(RowBuf::from_dense(&[2.0, 1.0, 9.0])?.as_row())?;
    assert_near(row.as_row().values().to_vec(), &[0.86104, 0.50854]);
    Ok(())
}

#[test]
fn metrics() -> Result<()> {
    let table = Confusion::from_counts(array![[3, 1, 0], [0, 2, 1], [1, 0, 2]])?;
    assert_near([table.accuracy(), table.precision(1), table.recall(0)], &[0.7, 2.0 / 3.0, 0.75]);
    assert_near([table.macro_f1(), table.weighted_f1(), table.f1(9)], &[25.0 / 36.0, 0.7, 0.0]);
    let kappas = [KappaWeights::Unweighted, KappaWeights::Linear, KappaWeights::Quadratic];
    let expected = [1.0 - 3.0 / 6.6, 1.0 - 4.0 / 9.0, 1.0 - 6.0 / 13.8];
    assert_near(kappas.map(|weights| table.kappa(weights)), &expected);

    // The tied pair share a gain of 2: (0 + 2/log₂3 + 2/2) / (3 + 1/log₂3).
    assert_near([ndcg(&[0.9, 0.0, -0.0], &[0.0, 3.0, 1.0], 3)?], &[0.62294]);
    Ok(())
}

#[test]
fn corrected_t() -> Result<()> {
    // The differences have mean 2 and variance 1, so t = 2 / √(1/3 + 2/3), and p = 1 − 2/√6.
    let test = corrected_t_test(&[1.0, 2.0, 3.0], &[0.0; 3], 2.0 / 3.0)?;
    assert_near([test.t, test.p], &[2.0, 0.18350]);
    assert_eq!(corrected_t_test(&[1.0; 3], &[1.0; 3], 0.5)?.p, 1.0);
    Ok(())
}

#[test]
fn splits_keep_groups_whole_and_classes_in_proportion() -> Result<()> {
    let groups: Vec<usize> = (0..100_usize).map(usize::isqrt).collect();
    let folds = grouped_folds(&groups, 4, 1)?;
    let mut tested: Vec<usize> = folds.iter().flat_map(|fold| fold.test.clone()).collect();
    tested.sort_unstable();
    assert!(tested.into_iter().eq(0..100));
    for fold in folds {
        assert!(fold.test.iter().all(|&a| fold.train.iter().all(|&b| groups[a] != groups[b])));
    }

    let labels: Vec<usize> = (0..90).map(|row| usize::from(row % 10 == 0)).collect();
    let splits = repeated_holdout(&labels, 1.0 / 3.0, 20, 1)?;
    assert_ne!(splits[0], splits[1]);
    for split in splits {
        let rare: usize = split.test.iter().map(|&row| labels[row]).sum();
        assert_eq!((split.train.len(), split.test.len(), rare), (60, 30, 3));
    }
    Ok(())
}
