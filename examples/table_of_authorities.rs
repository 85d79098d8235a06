//! Prints the table of authorities of a text file, or of an invented passage.
//!
//! `cargo run --example table_of_authorities [FILE]`

use std::{env, fs, io};

use headnote_cite::{Extractor, authorities};

const PASSAGE: &str = "A person may not operate a vehicle within a refuge. 16 U.S.C. § 9901(a); \
    50 C.F.R. § 99.31. A bicycle is a vehicle under § 9901. Arden v. Bellows, 712 F.3d 204, 209 \
    (2d Cir. 2013) (citing Oakes v. Pruitt, 388 U.S. 901, 87 S. Ct. 2090 (1967)). A pram is not. \
    Id. at 211. Nothing in Oakes requires more. Oakes, 388 U.S. at 905; Fed. R. Civ. P. 56(a).";

fn main() -> io::Result<()> {
    let text = env::args_os().nth(1).map_or(Ok(PASSAGE.to_owned()), fs::read_to_string)?;
    let citations = Extractor::new().extract(&text);

    let mut entries: Vec<_> = authorities(&citations)
        .iter()
        .map(|authority| {
            let mentions = authority.citations().iter().filter(|c| c.parallel_to().is_none());
            (authority.principal().kind(), authority.to_string(), mentions.count())
        })
        .collect();
    entries.sort();

    for group in entries.chunk_by(|a, b| a.0 == b.0) {
        println!("{}", group[0].0.as_str().to_uppercase());
        for (_, name, mentions) in group {
            println!("  {:.<70} {mentions}", format!("{name} "));
        }
    }
    Ok(())
}
