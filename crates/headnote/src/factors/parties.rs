//! Finds which names stand for the plaintiff and the defendant.

use std::ops::Range;

use headnote_text::{TokenKind, is_stop_word, tokens};
use rustc_hash::{FxHashMap, FxHashSet};

use super::words::{Sentence, Word};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Plaintiff,
    Defendant,
}

impl Role {
    pub fn name(self) -> &'static str {
        match self {
            Role::Plaintiff => "plaintiff",
            Role::Defendant => "defendant",
        }
    }

    /// Reads "Plaintiffs" and "defendant-appellee" too.
    fn of(word: &Word) -> Option<Role> {
        match word.lemma.split('-').next()?.trim_end_matches('s') {
            "plaintiff" | "complainant" => Some(Role::Plaintiff),
            "defendant" => Some(Role::Defendant),
            _ => None,
        }
    }
}

/// Words that many unrelated names share.
const COMMON: &[&str] = &[
    "&",
    "co",
    "company",
    "corp",
    "corporation",
    "dr",
    "inc",
    "llc",
    "llp",
    "ltd",
    "mr",
    "mrs",
    "ms",
    "state",
    "states",
    "united",
    "american",
    "national",
    "exhibit",
];

fn key(text: &str) -> String {
    text.trim_end_matches('.').to_lowercase()
}

/// The runs of capitalised words.
fn names(sentence: &[Word]) -> Vec<Range<usize>> {
    let is_in_name = |word: &Word| {
        let is_capital = word.kind == TokenKind::Word && word.text.starts_with(char::is_uppercase);
        &*word.text == "&" || is_capital && !is_stop_word(&word.lemma) && Role::of(word).is_none()
    };
    let mut names: Vec<Range<usize>> = Vec::new();
    for (at, word) in sentence.iter().enumerate().filter(|(_, word)| is_in_name(word)) {
        let is_suffix = || matches!(&*key(&word.text), "inc" | "llc" | "ltd");
        match names.last_mut() {
            Some(name) if name.end == at => name.end += 1,
            Some(name) if name.end + 1 == at && is_suffix() => name.end += 2,
            _ => names.push(at..at + 1),
        }
    }
    names
}

/// The role that the words around `name` give it.
fn stated_role(sentence: &[Word], name: &Range<usize>) -> Option<Role> {
    let before = |steps: usize| sentence.get(name.start.checked_sub(steps)?);
    let after = |steps: usize| sentence.get(name.end + steps - 1);
    let is = |word: Option<&Word>, lemmas: &[&str]| {
        word.is_some_and(|word| lemmas.contains(&&*word.lemma))
    };
    if is(after(1), &["'s", "'"]) {
        return None;
    }
    // "defendant Dov", "the defendant, Dov,"
    let is_set_off = is(before(1), &[","]) && is(after(1), &[",", ".", "("]);
    let title = before(if is_set_off { 2 } else { 1 }).and_then(Role::of);
    // "Dov, the defendant,", "Dov ("Defendant")"
    let apposition = || {
        let at = (2..=4).find(|&at| !is(after(at), &["the", "\""]))?;
        let is_closed =
            is(after(1), &[",", "("]) && is(after(at + 1), &[",", ")", ".", "\"", "here"]);
        after(at).and_then(Role::of).filter(|_| is_closed)
    };
    // "Orla sued Dov", "Orla brought suit against Dov"
    let suit = || {
        let is_sued = is(before(1), &["sue"])
            || is(before(1), &["against"]) && is(before(2), &["suit", "action", "complaint"]);
        let sues =
            is(after(1), &["sue"]) || is(after(1), &["bring", "file"]) && is(after(2), &["suit"]);
        is_sued.then_some(Role::Defendant).or(sues.then_some(Role::Plaintiff))
    };
    title.or_else(apposition).or_else(suit)
}

/// Sets the role of each word of a party's name, wherever the document uses it.
///
/// A caption lists the appellant first, so it decides only where the text says nothing.
pub(super) fn mark_parties(sentences: &mut [Sentence], caption: Option<&str>) {
    let words = || sentences.iter().flatten();
    let mut votes: FxHashMap<String, i32> = FxHashMap::default();
    let mut vote = |text: &str, role: Role| {
        *votes.entry(key(text)).or_default() += if role == Role::Plaintiff { 1 } else { -1 };
    };
    let mut is_stated = false;
    for sentence in sentences.iter() {
        for name in names(sentence) {
            let Some(role) = stated_role(sentence, &name) else { continue };
            sentence[name].iter().for_each(|word| vote(&word.text, role));
            is_stated = true;
        }
    }
    let title = || {
        let first = sentences.first().filter(|first| first.len() <= 16)?;
        Some(first.iter().map(|word| &*word.text).collect::<Vec<_>>().join(" "))
    };
    let caption =
        caption.map(str::to_owned).or_else(title).filter(|_| !is_stated).unwrap_or_default();
    if let Some((first, second)) = caption.split_once(" v. ") {
        for (party, role) in [(first, Role::Plaintiff), (second, Role::Defendant)] {
            let party = party.split([',', '(']).next().unwrap_or(party);
            tokens(party).for_each(|token| vote(token.text(), role));
        }
    }
    if votes.is_empty() {
        return;
    }
    // A word that the document also uses in lower case does not point to a party by itself.
    let plain: FxHashSet<&str> =
        words().map(|word| &*word.text).filter(|text| votes.contains_key(*text)).collect();
    votes.retain(|word, sum| {
        *sum != 0 && word.len() > 1 && !plain.contains(&**word) && !COMMON.contains(&&**word)
    });
    for sentence in sentences {
        for name in names(sentence) {
            let is_known = |word: &Word| votes.contains_key(&key(&word.text));
            let sum: i32 =
                sentence[name.clone()].iter().filter_map(|word| votes.get(&key(&word.text))).sum();
            // "Later Dov left": a sentence's first word has a capital anyway.
            let skipped = usize::from(name.start == 0 && !is_known(&sentence[0]));
            let role =
                (sum != 0).then_some(if sum > 0 { Role::Plaintiff } else { Role::Defendant });
            sentence[name.start + skipped..name.end].iter_mut().for_each(|word| word.role = role);
        }
    }
}
