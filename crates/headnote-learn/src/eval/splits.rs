//! Seeded ways to part rows for training and testing.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use fastrand::Rng;

use crate::error::{Result, require, require_some};

/// The indices of the rows to fit on, and of those to test on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Split {
    /// The rows to fit on.
    pub train: Vec<usize>,
    /// The rows to test on.
    pub test: Vec<usize>,
}

impl Split {
    fn new(n_rows: usize, is_test: impl Fn(usize) -> bool) -> Self {
        let (test, train) = (0..n_rows).partition(|&row| is_test(row));
        Self { train, test }
    }
}

/// Folds that test each row once, and share out each class as evenly as can be.
///
/// ```
/// let labels = [0, 0, 0, 0, 1, 1];
/// for fold in headnote_learn::eval::stratified_folds(&labels, 2, 0)? {
///     assert_eq!(fold.test.iter().map(|&row| labels[row]).collect::<Vec<_>>(), [0, 0, 1]);
/// }
/// # Ok::<(), headnote_learn::Error>(())
/// ```
pub fn stratified_folds(labels: &[usize], n_folds: usize, seed: u64) -> Result<Vec<Split>> {
    require_folds(n_folds, labels.len(), "from 2 to the number of rows")?;
    let mut folds = vec![0; labels.len()];
    for (turn, row) in shuffled_by_class(labels, &mut Rng::with_seed(seed)).enumerate() {
        folds[row] = turn % n_folds;
    }
    Ok(splits(&folds, n_folds))
}

/// Folds of about equal size that keep together the rows of each group, such as a document. As
/// many folds as groups leaves out one group at a time.
///
/// ```
/// let folds = headnote_learn::eval::grouped_folds(&["a", "b", "a"], 2, 0)?;
/// assert_eq!((&folds[0].test, &folds[1].test), (&vec![0, 2], &vec![1]));
/// # Ok::<(), headnote_learn::Error>(())
/// ```
pub fn grouped_folds<G: Ord>(groups: &[G], n_folds: usize, seed: u64) -> Result<Vec<Split>> {
    let mut members = rows_by_key(groups);
    require_folds(n_folds, members.len(), "from 2 to the number of groups")?;
    Rng::with_seed(seed).shuffle(&mut members);
    // Large groups go first so that small ones can even out the folds. Sorting only by order of
    // magnitude leaves the seed a say when no two groups are the same size.
    members.sort_by_key(|rows| Reverse(rows.len().ilog2()));
    let mut sizes = vec![0; n_folds];
    let mut folds = vec![0; groups.len()];
    for rows in members {
        let smallest = (0..n_folds).min_by_key(|&fold| sizes[fold]).unwrap_or(0);
        sizes[smallest] += rows.len();
        rows.into_iter().for_each(|row| folds[row] = smallest);
    }
    Ok(splits(&folds, n_folds))
}

/// Independent random splits that each hold out `test_share` of the rows, stratified by class.
/// Each side gets at least one row.
///
/// ```
/// let splits = headnote_learn::eval::repeated_holdout(&[0, 0, 0, 1, 1, 1], 1.0 / 3.0, 100, 0)?;
/// assert!(splits.iter().all(|split| split.test.len() == 2));
/// # Ok::<(), headnote_learn::Error>(())
/// ```
pub fn repeated_holdout(
    labels: &[usize],
    test_share: f64,
    repeats: usize,
    seed: u64,
) -> Result<Vec<Split>> {
    let n_rows = labels.len();
    require(test_share > 0.0 && test_share < 1.0, "the test share", "between 0 and 1", test_share)?;
    require(n_rows >= 2, "the number of rows", "at least 2", n_rows as f64)?;
    require_some("the number of repeats", repeats)?;
    let n_test = ((n_rows as f64 * test_share).round() as usize).clamp(1, n_rows - 1);
    let mut rng = Rng::with_seed(seed);
    let split = |_| {
        // Taking rows at even steps along the classes gives each class its share.
        let mut progress = rng.u64(..n_rows as u64) as usize;
        let mut held_out = vec![false; n_rows];
        for row in shuffled_by_class(labels, &mut rng) {
            progress += n_test;
            held_out[row] = progress >= n_rows;
            progress %= n_rows;
        }
        Split::new(n_rows, |row| held_out[row])
    };
    Ok((0..repeats).map(split).collect())
}

fn require_folds(n_folds: usize, most: usize, range: &'static str) -> Result<()> {
    require((2..=most).contains(&n_folds), "the number of folds", range, n_folds as f64)
}

fn rows_by_key<K: Ord>(keys: &[K]) -> Vec<Vec<usize>> {
    let mut rows: BTreeMap<&K, Vec<usize>> = BTreeMap::new();
    keys.iter().enumerate().for_each(|(row, key)| rows.entry(key).or_default().push(row));
    rows.into_values().collect()
}

fn shuffled_by_class(labels: &[usize], rng: &mut Rng) -> impl Iterator<Item = usize> + use<> {
    let mut classes = rows_by_key(labels);
    classes.iter_mut().for_each(|rows| rng.shuffle(rows));
    classes.into_iter().flatten()
}

fn splits(folds: &[usize], n_folds: usize) -> Vec<Split> {
    (0..n_folds).map(|fold| Split::new(folds.len(), |row| folds[row] == fold)).collect()
}
