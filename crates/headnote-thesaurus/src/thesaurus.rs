//! A collection of synonym sets, and look-up in it.

use std::ops::Range;
use std::sync::Arc;
use std::{fmt, iter};

use once_cell::sync::{Lazy, OnceCell};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::index::Index;
use crate::{SetId, SynonymSet};

/// Synonym sets, looked up by lemma. A term may belong to several.
///
/// Clones share their contents. It serialises as its list of sets, and is collected from any
/// iterator of [`SynonymSet`]s, of which it keeps the first with each id.
#[derive(Clone, Default)]
pub struct Thesaurus(Arc<Contents>);

#[derive(Default)]
struct Contents {
    sets: Vec<SynonymSet>,
    positions: FxHashMap<SetId, usize>,
    index: OnceCell<Index>,
}

/// A term that [`Thesaurus::find`] found.
#[derive(Clone, Debug)]
pub struct Match<'t> {
    range: Range<usize>,
    positions: &'t [usize],
    thesaurus: &'t Thesaurus,
}

impl<'t> Match<'t> {
    /// The indices of its lemmas.
    pub fn range(&self) -> Range<usize> {
        self.range.clone()
    }

    /// The sets that hold it: one or more.
    pub fn sets(&self) -> impl ExactSizeIterator<Item = &'t SynonymSet> + use<'t> {
        self.thesaurus.at(self.positions)
    }
}

impl Thesaurus {
    /// The embedded thesaurus of the language of US court opinions.
    ///
    /// ```
    /// let legal = headnote_thesaurus::Thesaurus::legal();
    /// assert!(legal.synonyms("attorneys").contains(&"counsel"));
    /// ```
    pub fn legal() -> Thesaurus {
        static LEGAL: Lazy<Thesaurus> = Lazy::new(|| {
            let files =
                [include_str!("../data/model-written.txt"), include_str!("../data/derived.txt")];
            // A test checks that the full reader makes the same sets of these files.
            let lines = files.into_iter().flat_map(str::lines);
            lines
                .filter(|line| !line.is_empty() && !line.starts_with('#'))
                .map(|line| line.split(',').map(str::trim_ascii_start).collect::<Vec<_>>())
                .map(|terms| SynonymSet::from_tidy(&terms))
                .collect()
        });
        LEGAL.clone()
    }

    /// All the sets, in the order given.
    pub fn sets(&self) -> &[SynonymSet] {
        &self.0.sets
    }

    /// The set with this id.
    pub fn get(&self, id: SetId) -> Option<&SynonymSet> {
        self.0.positions.get(&id).map(|&position| &self.0.sets[position])
    }

    /// These sets, then those of `other` that are not among them. Sets that overlap stay apart.
    ///
    /// ```
    /// use headnote_thesaurus::Thesaurus;
    ///
    /// let all = Thesaurus::legal().merge(&"drone, quadcopter".parse()?);
    /// assert!(all.synonyms("quadcopters").contains(&"drone"));
    /// # Ok::<(), headnote_thesaurus::Error>(())
    /// ```
    #[must_use]
    pub fn merge(&self, other: &Thesaurus) -> Thesaurus {
        self.sets().iter().chain(other.sets()).cloned().collect()
    }

    /// Only the sets with these ids, in this thesaurus's order. Unknown ids are ignored.
    ///
    /// With a subset, [`find`](Thesaurus::find) may match a word inside a phrase that only the
    /// whole holds. [`find_overlapping`](Thesaurus::find_overlapping) finds a set in the same
    /// places with either.
    ///
    /// ```
    /// let all: headnote_thesaurus::Thesaurus = "buy, purchase\nsell, vend".parse()?;
    /// let part = all.subset(all.sets_with("sold").map(|set| set.id()));
    /// assert_eq!(part.sets(), &all.sets()[1..]);
    /// # Ok::<(), headnote_thesaurus::Error>(())
    /// ```
    #[must_use]
    pub fn subset(&self, ids: impl IntoIterator<Item = SetId>) -> Thesaurus {
        let ids: FxHashSet<_> = ids.into_iter().collect();
        self.sets().iter().filter(|set| ids.contains(&set.id())).cloned().collect()
    }

    /// The sets that hold a word or phrase, in any case and inflection.
    ///
    /// ```
    /// let thesaurus: headnote_thesaurus::Thesaurus = "suit, action\naction, deed".parse()?;
    /// assert_eq!(thesaurus.sets_with("Actions").len(), 2);
    /// # Ok::<(), headnote_thesaurus::Error>(())
    /// ```
    pub fn sets_with<'t>(
        &'t self,
        term: &str,
    ) -> impl ExactSizeIterator<Item = &'t SynonymSet> + use<'t> {
        let index = self.index();
        self.at(index.node(term).map_or(&[], |node| index.sets(node)))
    }

    /// The other terms of the sets that hold a word or phrase, each once.
    ///
    /// ```
    /// let thesaurus: headnote_thesaurus::Thesaurus = "suit, action\naction, deed".parse()?;
    /// assert_eq!(thesaurus.synonyms("actions"), ["suit", "deed"]);
    /// # Ok::<(), headnote_thesaurus::Error>(())
    /// ```
    pub fn synonyms(&self, term: &str) -> Vec<&str> {
        let (own, own_lemmas) = (self.index().node(term), crate::lemmas(term).join(" "));
        let mut terms = distinct_terms(self.sets_with(term));
        terms.retain(|other| *other != own_lemmas && self.index().node(other) != own);
        terms
    }

    /// The terms in a sequence of lower-case lemmas, such as [`lemmas`](crate::lemmas) makes.
    ///
    /// Matches run from left to right, each as long as possible, and do not overlap.
    ///
    /// ```
    /// use headnote_thesaurus::{Thesaurus, lemmas};
    ///
    /// let thesaurus: Thesaurus = "trade, commerce\ntrade secret, know-how".parse()?;
    /// let words = lemmas("She kept trade secrets.");
    /// let found: Vec<_> = thesaurus.find(&words).map(|found| found.range()).collect();
    /// assert_eq!(found, [2..4]);
    /// # Ok::<(), headnote_thesaurus::Error>(())
    /// ```
    pub fn find<'t, S: AsRef<str>>(&'t self, lemmas: &[S]) -> impl Iterator<Item = Match<'t>> {
        let (index, mut next) = (self.index(), 0);
        iter::from_fn(move || {
            let (start, (length, node)) = (next..lemmas.len())
                .find_map(|at| Some((at, index.prefixes(&lemmas[at..]).last()?)))?;
            next = start + length;
            Some(Match { range: start..next, positions: index.sets(node), thesaurus: self })
        })
    }

    /// All the terms in a sequence of lemmas, those inside phrases too, by start and then length.
    ///
    /// ```
    /// let thesaurus: headnote_thesaurus::Thesaurus = "trade secret, know-how\nsecret, hidden".parse()?;
    /// let found = thesaurus.find_overlapping(&["trade", "secret"]).map(|found| found.range());
    /// assert_eq!(found.collect::<Vec<_>>(), [0..2, 1..2]);
    /// # Ok::<(), headnote_thesaurus::Error>(())
    /// ```
    pub fn find_overlapping<'t, S: AsRef<str>>(
        &'t self,
        lemmas: &[S],
    ) -> impl Iterator<Item = Match<'t>> {
        let index = self.index();
        (0..lemmas.len()).flat_map(move |start| {
            index.prefixes(&lemmas[start..]).map(move |(length, node)| Match {
                range: start..start + length,
                positions: index.sets(node),
                thesaurus: self,
            })
        })
    }

    /// Every term of every set that [`find_overlapping`](Thesaurus::find_overlapping) finds, once.
    ///
    /// Expansion takes one step: it adds no synonyms of synonyms.
    ///
    /// ```
    /// let thesaurus: headnote_thesaurus::Thesaurus = "suit, action\naction, deed".parse()?;
    /// assert_eq!(thesaurus.expand(&["the", "suit"]), ["suit", "action"]);
    /// # Ok::<(), headnote_thesaurus::Error>(())
    /// ```
    pub fn expand<S: AsRef<str>>(&self, lemmas: &[S]) -> Vec<&str> {
        let mut seen = FxHashSet::default();
        let sets = self.find_overlapping(lemmas).flat_map(|found| found.sets());
        distinct_terms(sets.filter(|set| seen.insert(set.id())))
    }

    fn index(&self) -> &Index {
        self.0.index.get_or_init(|| Index::new(&self.0.sets))
    }

    fn at<'t>(&'t self, positions: &'t [usize]) -> impl ExactSizeIterator<Item = &'t SynonymSet> {
        positions.iter().map(|&position| &self.0.sets[position])
    }
}

fn distinct_terms<'t>(sets: impl Iterator<Item = &'t SynonymSet>) -> Vec<&'t str> {
    let mut seen = FxHashSet::default();
    sets.flat_map(SynonymSet::terms).filter(|term| seen.insert(*term)).collect()
}

impl FromIterator<SynonymSet> for Thesaurus {
    fn from_iter<I: IntoIterator<Item = SynonymSet>>(sets: I) -> Thesaurus {
        let mut contents = Contents::default();
        for set in sets {
            contents.positions.entry(set.id()).or_insert_with(|| {
                contents.sets.push(set);
                contents.sets.len() - 1
            });
        }
        Thesaurus(Arc::new(contents))
    }
}

impl PartialEq for Thesaurus {
    fn eq(&self, other: &Thesaurus) -> bool {
        self.sets() == other.sets()
    }
}

impl Eq for Thesaurus {}

impl fmt::Debug for Thesaurus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Thesaurus({} sets)", self.sets().len())
    }
}

impl Serialize for Thesaurus {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.sets().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Thesaurus {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Vec::<SynonymSet>::deserialize(deserializer)?.into_iter().collect())
    }
}
