//! Compares learners by cross-validation on invented sentences, and prints ID3's rules.

use headnote_learn::eval::{compare, stratified_folds};
use headnote_learn::{
    Dataset, Group, Id3, LinearSvm, MostFrequent, NaiveBayes, Names, RandomForest, Result, Rows,
};

const WORDS: &str = "contract covenant agreement  letter memo invoice  signed drafted read lost  \
                     engineer vendor buyer rival  yesterday twice reluctantly abroad early";

/// Sentences of a paper, a deed, a person and a manner. They show a promise if a contract by any
/// name was signed, but one label in 23 is wrong.
fn sentences() -> Result<Dataset> {
    let words = |n: u32| [n % 6, 6 + n / 6 % 4, 10 + n / 24 % 4, 14 + n / 96];
    let rows = Rows::new(19, (0..480).map(|n| words(n).map(|word| (word, 1.0))))?;
    let labels = (0..480).map(|n| usize::from(matches!(words(n), [0..3, 6, ..]) != (n % 23 == 0)));
    Dataset::new(rows, labels)?.with_groups([Group::new("contracts", [0, 1, 2])])
}

fn main() -> Result<()> {
    let data = sentences()?;
    let table = compare(
        &[
            &MostFrequent,
            &NaiveBayes::bernoulli(),
            &NaiveBayes::multinomial(),
            &LinearSvm::new(),
            &Id3::new(),
            &RandomForest::new(),
        ],
        &data,
        &stratified_folds(data.labels(), 10, 0)?,
    )?;
    println!("{table}\n");
    let names = Names::new(WORDS.split_whitespace(), ["no promise", "promise"]);
    print!("{}", Id3::new().prune(3.0).fit(&data)?.to_rules(&names));
    Ok(())
}
