//! Prints each learner's CPU time and peak heap as its data grows tenfold.
//!
//! The data is generated, unless the argument names a file of labelled sentences.

use anyhow::Result;
use cpu_time::ProcessTime;
use headnote_benches::learners::{WordMatrix, ours, unindexed};
use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

fn main() -> Result<()> {
    println!("| learner | rows | features | entries | fit ms | ns per entry | peak MB |");
    println!("|---|--:|--:|--:|--:|--:|--:|");
    let real =
        std::env::args_os().nth(1).map(|path| WordMatrix::read(path.as_ref())).transpose()?;
    for times in [1, 10] {
        let matrix = match &real {
            Some(matrix) => matrix.enlarge(times),
            None => WordMatrix::generate(17_500 * times, 0),
        };
        let n_rows = matrix.words.len();
        let data = matrix.dataset(n_rows)?;
        let (width, n_entries) = (data.n_features(), data.rows().n_entries());
        for (name, learner) in ours() {
            let data = unindexed(&data)?;
            let before = HEAP.current_usage();
            HEAP.reset_peak_usage();
            let start = ProcessTime::now();
            learner.fit(&data)?;
            let seconds = start.elapsed().as_secs_f64();
            println!(
                "| {name} | {n_rows} | {width} | {n_entries} | {:.1} | {:.1} | {:.1} |",
                seconds * 1e3,
                seconds * 1e9 / n_entries as f64,
                HEAP.peak_usage().saturating_sub(before) as f64 / 1e6,
            );
        }
    }
    Ok(())
}
