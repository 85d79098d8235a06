//! Builds the lemmatiser's tables from WordNet.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use crate::{in_workspace, wordnet};

const CLASSES: [&str; 4] = ["noun", "verb", "adj", "adv"];

pub fn build(data: &Path) -> Result<()> {
    let files = wordnet::files(data)?;
    let file = |name: String| files.get(&name).with_context(|| format!("WordNet has no {name}"));
    let is_plain = |word: &&str| !word.is_empty() && word.bytes().all(|b| b.is_ascii_lowercase());

    let mut counts: BTreeMap<&str, [Option<u32>; 4]> = BTreeMap::new();
    let mut irregular = BTreeMap::new();
    for (class, name) in CLASSES.iter().enumerate() {
        let words =
            file(format!("index.{name}"))?.lines().filter_map(|line| line.split(' ').next());
        for word in words.filter(is_plain) {
            counts.entry(word).or_default()[class] = Some(0);
        }
        for line in file(format!("{name}.exc"))?.lines() {
            if let [form, base, ..] = line.split(' ').collect::<Vec<_>>()[..]
                && [form, base].iter().all(is_plain)
            {
                irregular.insert((form, class), base);
            }
        }
    }
    // A line is a sense key such as `hold%2:40:00::`, the sense's number, and its tagged uses.
    for line in file("cntlist.rev".into())?.lines() {
        let (word, sense) = line.split_once('%').context("a sense key without %")?;
        let class = "1234".find(&sense[..1]).unwrap_or(2);
        if let Some(Some(count)) = counts.get_mut(word).map(|classes| &mut classes[class]) {
            *count += line.rsplit(' ').next().unwrap_or_default().parse::<u32>()?;
        }
    }

    let (mut lexicon, mut forms) = (String::new(), String::new());
    let digit = |count: u32| char::from(b'0' + (count + 1).ilog2().min(9) as u8);
    for (word, classes) in counts {
        let classes: String = classes.iter().map(|count| count.map_or('-', digit)).collect();
        writeln!(lexicon, "{word} {classes}")?;
    }
    for ((form, class), base) in irregular {
        writeln!(forms, "{form} {class} {base}")?;
    }
    fs::write(in_workspace("crates/headnote-text/data/lexicon.txt"), lexicon)?;
    Ok(fs::write(in_workspace("crates/headnote-text/data/irregular.txt"), forms)?)
}
