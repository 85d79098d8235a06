//! The kinds of word that a sentence combines, read with its negations and the case's stage.

use std::collections::BTreeMap;

use headnote_thesaurus::Thesaurus;
use once_cell::sync::Lazy;

use super::judge::LONGEST_SUMMARY;
use crate::factors::features::{Kind, Names};
use crate::factors::syntax::NEGATORS;
use crate::factors::words::Word;

/// A kind is named by its first term.
static KINDS: Lazy<Thesaurus> = Lazy::new(|| {
    include_str!("../../../data/trade-secret-cues.txt").parse().expect("valid embedded cues")
});

/// How many tokens on a cue may be, for its order to count.
const REACH: usize = 7;

/// How many tokens a negation governs, unless its clause ends first.
const SCOPE: usize = 6;

/// Whether a negation governs each word.
pub fn negated(words: &[Word]) -> Vec<bool> {
    let mut left = 0;
    let step = |word: &Word| {
        left = match &*word.lemma {
            lemma if NEGATORS.contains(&lemma) => SCOPE + 1,
            "," | ";" | ":" | "and" | "but" | "because" | "only" => 0,
            _ => usize::saturating_sub(left, 1),
        };
        (1..=SCOPE).contains(&left)
    };
    words.iter().map(step).collect()
}

/// One sentence's cues: the token where each starts, and its kind.
pub struct Cues(Vec<(usize, String)>);

impl Cues {
    /// A negated cue is a kind of its own.
    pub fn find(words: &[Word], negated: &[bool]) -> Cues {
        let lemmas: Vec<&str> = words.iter().map(|word| &*word.lemma).collect();
        let mut cues = Vec::new();
        for found in KINDS.find_overlapping(&lemmas) {
            let at = found.range().start;
            let sign = if negated[at] { "-" } else { "" };
            cues.extend(
                found.sets().filter_map(|set| Some((at, [sign, set.terms().next()?].concat()))),
            );
        }
        Cues(cues)
    }

    /// A court that rules on the pleadings takes allegations as true. One that weighs evidence
    /// does not, so there they are a kind of their own.
    pub fn read_stage(sentences: &mut [Cues]) {
        let count = |kind: &str| {
            sentences.iter().filter(|cues| cues.0.iter().any(|cue| cue.1 == kind)).count()
        };
        if sentences.len() > LONGEST_SUMMARY && count("testimony") >= count("pleading") {
            let all = sentences.iter_mut().flat_map(|cues| &mut cues.0);
            all.filter(|cue| cue.1 == "allege").for_each(|cue| cue.1 = "contest".into());
        }
    }

    /// Two cues say more than either: "lock" with "information", or "no" before "measure".
    pub fn describe(&self, names: &mut Names) {
        // Each kind's first and last place.
        let mut kinds: BTreeMap<&str, (usize, usize)> = BTreeMap::new();
        for (index, &(at, ref first)) in self.0.iter().enumerate() {
            kinds.entry(first).or_insert((at, at)).1 = at;
            let later = self.0[index..].iter().skip_while(|cue| cue.0 == at);
            for (_, second) in later.take_while(|cue| cue.0 - at <= REACH) {
                names.add(Kind::CueOrder, &[first, second]);
            }
        }
        for (index, (first, places)) in kinds.iter().enumerate() {
            names.add(Kind::Cue, &[first]);
            // One word may be of two kinds, and is no pair.
            let is_apart = |other: &(usize, usize)| other != places || places.0 != places.1;
            for (second, _) in kinds.iter().skip(index + 1).filter(|(_, other)| is_apart(other)) {
                names.add(Kind::CuePair, &[first, second]);
            }
        }
    }
}
