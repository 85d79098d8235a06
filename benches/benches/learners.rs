//! Fit and predict for every learner, smartcore's beside ours, over a sweep of sizes.
//!
//! The data is generated, unless `HEADNOTE_DATA` names the folder that holds `concepts/`.

use std::cell::LazyCell;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use criterion::{BatchSize, BenchmarkId, Criterion, SamplingMode, Throughput};
use headnote_benches::learners::{WordMatrix, unindexed};
use headnote_learn::smartcore::Smartcore;
use headnote_learn::{Dataset, Id3, Learner, LinearSvm, MostFrequent, NaiveBayes, RandomForest};

const SIZES: [usize; 4] = [200, 1000, 5000, 20_000];

/// Each learner, with the most rows that it fits in a few seconds.
fn learners() -> Vec<(Box<dyn Learner>, usize)> {
    vec![
        (Box::new(MostFrequent), usize::MAX),
        (Box::new(NaiveBayes::bernoulli()), usize::MAX),
        (Box::new(Smartcore::BernoulliNaiveBayes { alpha: 1.0 }), 5000),
        (Box::new(NaiveBayes::multinomial()), usize::MAX),
        (Box::new(Smartcore::MultinomialNaiveBayes { alpha: 1.0 }), 5000),
        (Box::new(NaiveBayes::complement()), usize::MAX),
        (Box::new(LinearSvm::new()), usize::MAX),
        (Box::new(Smartcore::Svc { c: 1.0, seed: 0 }), 200),
        (Box::new(Id3::new()), usize::MAX),
        (Box::new(Smartcore::Tree), 1000),
        (Box::new(RandomForest::new()), usize::MAX),
        (Box::new(RandomForest::extremely_randomised()), usize::MAX),
        (Box::new(Smartcore::Forest { trees: 100, seed: 0 }), 200),
    ]
}

/// Each set's name, and the set at each size.
fn sets() -> Result<Vec<(&'static str, Vec<Dataset>)>> {
    let Some(folder) = std::env::var_os("HEADNOTE_DATA") else {
        let sweep = SIZES.iter().map(|&size| WordMatrix::generate(size, 0).dataset(size));
        return Ok(vec![("generated", sweep.collect::<Result<_>>()?)]);
    };
    let read = |name| {
        let matrix = WordMatrix::read(&Path::new(&folder).join(format!("concepts/{name}.jsonl")))?;
        Ok((name, SIZES.iter().map(|&size| matrix.dataset(size)).collect::<Result<_>>()?))
    };
    ["nda", "terms-of-service"].into_iter().map(read).collect()
}

fn bench(criterion: &mut Criterion, set: &str, data: &Dataset, learner: &dyn Learner) {
    let mut group = criterion.benchmark_group(set);
    group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(data.len() as u64));
    let id = |step| BenchmarkId::new(format!("{step}/{}", learner.name()), data.len());
    let fit = |data: &Dataset| learner.fit(data).expect("the learner takes this data");
    group.bench_function(id("fit"), |bencher| {
        let copy = || unindexed(data).expect("the rows exist");
        bencher.iter_batched_ref(copy, |data| fit(data), BatchSize::PerIteration);
    });
    let model = LazyCell::new(|| fit(data));
    group.bench_function(id("predict"), |bencher| {
        let model = &*model;
        bencher.iter(|| model.predict(data.rows()));
    });
}

fn main() -> Result<()> {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    for (set, sweep) in sets()? {
        for data in &sweep {
            for (learner, _) in learners().iter().filter(|learner| data.len() <= learner.1) {
                bench(&mut criterion, set, data, learner);
            }
        }
    }
    criterion.final_summary();
    Ok(())
}
