//! Agreement with smartcore, and the adapter's guards, on generated data.
#![cfg(feature = "smartcore")]

use headnote_learn::eval::Confusion;
use headnote_learn::smartcore::Smartcore;
use headnote_learn::{
    Classifier, Dataset, Error, Id3, Learner, LinearSvm, Model, NaiveBayes, RandomForest, Result,
    Rows,
};

/// Three classes over ten words, where each class favours two.
fn words(seed: u64) -> Result<Dataset> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let labels: Vec<usize> = (0..150).map(|_| rng.usize(..3)).collect();
    let rows = labels.iter().map(|&label| {
        let chance = |word: u32| if word as usize / 2 == label { 0.8 } else { 0.1 };
        (0..10).map(|word| (word, f32::from(rng.f64() < chance(word)))).collect::<Vec<_>>()
    });
    Dataset::new(Rows::new(10, rows)?, labels)
}

fn agreement(ours: &dyn Learner, theirs: Smartcore, train: &Dataset, test: &Rows) -> Result<f64> {
    let (ours, theirs) = (ours.fit(train)?.predict(test)?, theirs.fit(train)?.predict(test)?);
    Ok(Confusion::new(3, &ours, &theirs)?.accuracy())
}

#[test]
fn predictions_agree() -> Result<()> {
    let pairs: [(&dyn Learner, Smartcore, f64); 5] = [
        (&NaiveBayes::bernoulli(), Smartcore::BernoulliNaiveBayes { alpha: 1.0 }, 1.0),
        (&NaiveBayes::multinomial(), Smartcore::MultinomialNaiveBayes { alpha: 1.0 }, 1.0),
        // These differ in their loss, their ties or their draws.
        (&LinearSvm::new(), Smartcore::Svc { c: 1.0, seed: 0 }, 0.9),
        (&Id3::new(), Smartcore::Tree, 0.9),
        (&RandomForest::new(), Smartcore::Forest { trees: 100, seed: 0 }, 0.9),
    ];
    for (ours, theirs, least) in pairs {
        let found = agreement(ours, theirs, &words(1)?, words(2)?.rows())?;
        assert!(found >= least, "{theirs:?}: {found}");
    }
    Ok(())
}

#[test]
fn its_tree_misses_no_split_on_binary_features() -> Result<()> {
    for seed in 0..20 {
        let data = words(seed)?;
        let parity = data.rows().iter().map(|row| row.features().len() % 2);
        let data = data.with_labels(parity)?;
        assert_eq!(agreement(&Id3::new(), Smartcore::Tree, &data, data.rows())?, 1.0);
    }
    Ok(())
}

#[test]
fn its_svc_repeats_itself_and_survives_saving() -> Result<()> {
    let data = words(3)?;
    let fit = || Smartcore::Svc { c: 1.0, seed: 0 }.fit(&data);
    let saved = postcard::to_stdvec(&fit()?.to_model().unwrap()).unwrap();
    let loaded: Model = postcard::from_bytes(&saved).unwrap();
    assert_eq!(loaded.scores(data.rows())?, fit()?.scores(data.rows())?);
    Ok(())
}

#[test]
fn its_svc_sees_every_feature_of_wide_data() -> Result<()> {
    let data = Dataset::new(Rows::new(9, [[(7, 1.0)], [(8, 1.0)]])?, [1, 0])?;
    let model = Smartcore::Svc { c: 1.0, seed: 0 }.fit(&data)?;
    assert_eq!(model.predict(data.rows())?, [1, 0]);
    Ok(())
}

#[test]
fn what_it_cannot_honour_is_refused() -> Result<()> {
    assert!(matches!(Smartcore::Tree.fit(&words(0)?.balanced()), Err(Error::Invalid { .. })));
    let fractions = Dataset::new(Rows::new(1, [[(0, 0.5)]; 2])?, [0, 1])?;
    let bayes = Smartcore::MultinomialNaiveBayes { alpha: 1.0 };
    assert!(matches!(bayes.fit(&fractions), Err(Error::Invalid { .. })));
    let huge = Dataset::new(Rows::new(1 << 26, [[]; 5])?, [0, 1, 0, 1, 0])?;
    assert!(matches!(Smartcore::Tree.fit(&huge), Err(Error::TooLarge { .. })));
    Ok(())
}
