//! The main senses of each word in WordNet, and the links between senses.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result};
use headnote_text::{WordClass, reading};

/// How many of a word's senses count, commonest first.
const MAIN_SENSES: usize = 2;
const FILES: [(WordClass, &str); 4] = [
    (WordClass::Noun, "noun"),
    (WordClass::Verb, "verb"),
    (WordClass::Adjective, "adj"),
    (WordClass::Adverb, "adv"),
];

/// A synset: its file and its offset there.
pub type Sense = (&'static str, u32);

#[derive(Default)]
pub struct Senses {
    main: BTreeMap<String, Vec<Sense>>,
    /// Broader, narrower and similar senses.
    links: BTreeMap<Sense, Vec<Sense>>,
}

impl Senses {
    pub fn read(data: &Path) -> Result<Senses> {
        let (files, mut senses) = (crate::wordnet::files(data)?, Senses::default());
        let records = |name: String| -> Result<_> {
            let lines = files.get(&name).context(name)?.lines().filter(|l| !l.starts_with(' '));
            Ok(lines.map(|l| l.split_whitespace().take_while(|f| *f != "|").collect::<Vec<_>>()))
        };
        for (class, file) in FILES {
            for fields in records(format!("index.{file}"))? {
                let frequency = |class| reading(fields[0], class).map(|found| found.frequency);
                // "Bank" the verb would bring its synonyms to every use of the noun.
                if FILES.iter().all(|&(other, _)| frequency(other) <= frequency(class)) {
                    let offsets = &fields[fields.len() - fields[2].parse::<usize>()?..];
                    for offset in offsets.iter().take(MAIN_SENSES) {
                        senses
                            .main
                            .entry(fields[0].into())
                            .or_default()
                            .push((file, offset.parse()?));
                    }
                }
            }
            for fields in records(format!("data.{file}"))? {
                let links = senses.links.entry((file, fields[0].parse()?)).or_default();
                for pair in fields.windows(2).filter(|p| ["@", "~", "&", "$"].contains(&p[0])) {
                    links.push((file, pair[1].parse()?));
                }
            }
        }
        Ok(senses)
    }

    pub fn of(&self, word: &str) -> &[Sense] {
        self.main.get(word).map_or(&[], Vec::as_slice)
    }

    /// The senses at most `steps` links from `sense`.
    pub fn near(&self, sense: Sense, steps: usize) -> BTreeSet<Sense> {
        let mut near = BTreeSet::from([sense]);
        for _ in 0..steps {
            let next: Vec<_> = near.iter().filter_map(|s| self.links.get(s)).flatten().collect();
            near.extend(next);
        }
        near
    }
}
