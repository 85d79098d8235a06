//! Finds the case or work that a party's or an author's name stands for.

use rustc_hash::FxHashMap;

use crate::citation::{Citation, Form, Reported};
use crate::lexicon::{Key, Sieve, key};
use crate::tables::{Class, Tables};

/// More cases than this under one word leave it ambiguous, which bounds each search.
const MOST_NAMESAKES: usize = 8;

/// The citations that each telling word of a name belongs to.
#[derive(Default)]
pub(crate) struct Names {
    cases: FxHashMap<Key, Vec<usize>>,
    works: FxHashMap<Key, Vec<usize>>,
    /// Those of the words in `cases`.
    pub openings: Sieve,
}

fn words(name: &str) -> impl Iterator<Item = &str> {
    name.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| !word.is_empty())
}

fn telling_words<'a>(name: &'a str, tables: &'a Tables) -> impl Iterator<Item = &'a str> {
    let dull = Class::COMMON.with(Class::OPENER).with(Class::COMPANY);
    words(name).filter(move |word| {
        word.len() > 1 && word.as_bytes()[0].is_ascii_uppercase() && !tables.class(word).is(dull)
    })
}

/// Whether each word of `name` is in `party`, whole or abbreviated.
fn is_part_of(name: &str, party: Option<&str>) -> bool {
    let alike = |a: &str, b: &str| {
        a.eq_ignore_ascii_case(b)
            || (a.len().min(b.len()) > 1 && (a.starts_with(b) || b.starts_with(a)))
    };
    party.is_some_and(|party| {
        words(name)
            .filter(|word| word.len() > 2)
            .all(|word| words(party).any(|own| alike(word, own)))
    })
}

fn is_same_case(a: &Reported, b: &Reported) -> bool {
    (&a.volume, a.reporter, &a.page) == (&b.volume, b.reporter, &b.page)
}

impl Names {
    #[inline]
    pub fn has(&self, word: &str) -> bool {
        self.cases.contains_key(&key(word))
    }

    pub fn add_case(&mut self, citations: &[Citation], index: usize, tables: &Tables) {
        let Some(case) =
            citations[index].reported().filter(|_| citations[index].form == Form::Full)
        else {
            return;
        };
        for party in [case.plaintiff(), case.defendant()].into_iter().flatten() {
            for word in telling_words(party, tables).take(3) {
                self.openings.insert(word);
                let known = self.cases.entry(key(word)).or_default();
                let is_repeat = |&other: &usize| {
                    citations[other].reported().is_some_and(|other| is_same_case(case, other))
                };
                if known.len() <= MOST_NAMESAKES && !known.iter().any(is_repeat) {
                    known.push(index);
                }
            }
        }
    }

    pub fn add_work(&mut self, name: &str, index: usize, tables: &Tables) {
        for word in telling_words(name, tables).take(5) {
            let known = self.works.entry(key(word)).or_default();
            if known.len() <= MOST_NAMESAKES && known.last() != Some(&index) {
                known.push(index);
            }
        }
    }

    /// The cases that have these parties, or `first` as either party.
    pub fn matches<'a>(
        &'a self,
        citations: &'a [Citation],
        first: &'a str,
        second: Option<&'a str>,
        tables: &Tables,
    ) -> impl Iterator<Item = usize> + Clone + 'a {
        let word = telling_words(second.unwrap_or_default(), tables)
            .chain(telling_words(first, tables))
            .next();
        let known = word
            .and_then(|word| self.cases.get(&key(word)))
            .filter(|known| known.len() <= MOST_NAMESAKES);
        known.into_iter().flatten().copied().filter(move |&index| {
            citations[index].reported().is_some_and(|case| match second {
                Some(second) => {
                    is_part_of(first, case.plaintiff()) && is_part_of(second, case.defendant())
                }
                None => is_part_of(first, case.plaintiff()) || is_part_of(first, case.defendant()),
            })
        })
    }

    /// The one case that has these parties.
    pub fn find(
        &self,
        citations: &[Citation],
        first: &str,
        second: Option<&str>,
        tables: &Tables,
    ) -> Option<usize> {
        only(self.matches(citations, first, second, tables))
    }

    /// The one case with a party whose name starts with `name`.
    pub fn find_by_start(
        &self,
        citations: &[Citation],
        name: &str,
        tables: &Tables,
    ) -> Option<usize> {
        let index = self.find(citations, name, None, tables)?;
        let case = citations[index].reported()?;
        let starts = |party: &str| {
            let party = ["In re ", "Ex parte "]
                .iter()
                .find_map(|phrase| party.strip_prefix(phrase))
                .unwrap_or(party);
            words(party).next() == words(name).next()
        };
        [case.plaintiff(), case.defendant()].into_iter().flatten().any(starts).then_some(index)
    }

    /// The articles and treatises by this author.
    pub fn works(&self, name: &str, tables: &Tables) -> &[usize] {
        let known = telling_words(name, tables).next().and_then(|word| self.works.get(&key(word)));
        known.map_or(&[], Vec::as_slice)
    }
}

pub(super) fn only<T>(mut candidates: impl Iterator<Item = T>) -> Option<T> {
    candidates.next().filter(|_| candidates.next().is_none())
}
