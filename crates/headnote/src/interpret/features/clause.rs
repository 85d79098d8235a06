//! Questions about a clause that several features ask.

use headnote_syntax::{Relation, Tag, Word};

/// No walk up the tree goes further than this, so that a huge sentence costs little.
pub(in crate::interpret) const FURTHEST: usize = 24;

/// Nouns that only point at the term: "the word 'vehicle'", "the definition of vehicle".
const POINTERS: &[&str] =
    &["term", "word", "phrase", "expression", "definition", "meaning", "concept", "category"];
pub(super) const KINDS: &[&str] =
    &["kind", "type", "form", "sort", "species", "example", "instance", "class", "subset"];

pub(in crate::interpret) fn is_any(word: Word<'_>, lemmas: &[&str]) -> bool {
    let lemma = word.lemma();
    lemmas.iter().any(|known| known.eq_ignore_ascii_case(&lemma))
}

pub(in crate::interpret) fn has_child(word: Word<'_>, relation: Relation, lemmas: &[&str]) -> bool {
    word.children().any(|child| child.relation() == relation && is_any(child, lemmas))
}

pub(super) fn is_subject(word: Word<'_>) -> bool {
    matches!(word.relation().universal(), Relation::Nsubj | Relation::Csubj)
}

pub(super) fn is_nominal(word: Word<'_>) -> bool {
    matches!(word.tag(), Tag::Noun | Tag::Propn | Tag::Pron | Tag::Num)
}

/// The subject of `predicate`, which may be shared with an earlier verb or be the noun it modifies.
pub(in crate::interpret) fn subject(predicate: Word<'_>) -> Option<Word<'_>> {
    let mut clause = predicate;
    for _ in 0..FURTHEST {
        let own = clause.children().find(|&child| is_subject(child));
        match (own, clause.relation()) {
            (Some(own), Relation::AclRelcl) if is_any(own, &["who", "which", "that"]) => {
                return clause.head();
            }
            (Some(own), _) => return Some(own),
            (None, Relation::Acl | Relation::AclRelcl) => return clause.head(),
            (None, Relation::Conj | Relation::Xcomp | Relation::Advcl) => clause = clause.head()?,
            (None, _) => break,
        }
    }
    None
}

/// The word that holds the term's place in its clause.
///
/// That is the first of its conjuncts, or a noun such as "term" or "kind" that only points at it.
pub(in crate::interpret) fn stand_in(term: Word<'_>) -> Word<'_> {
    let mut word = term;
    for head in term.ancestors().take(FURTHEST) {
        let is_clause =
            word.children().any(|child| is_subject(child) || child.relation() == Relation::Cop);
        let passes_up = match word.relation() {
            _ if is_clause => false,
            Relation::Conj => is_nominal(head) == is_nominal(word),
            Relation::Nmod => is_any(head, POINTERS) || is_any(head, KINDS),
            Relation::Appos | Relation::Compound | Relation::Flat | Relation::Dep => {
                is_any(head, POINTERS)
            }
            _ => false,
        };
        if !passes_up {
            break;
        }
        word = head;
    }
    word
}

/// Whether `word` has a "not", "no" or "neither" of its own. "Not only" denies nothing.
pub(in crate::interpret) fn is_denied(word: Word<'_>) -> bool {
    let is_additive = word.children().any(|child| is_any(child, &["only", "merely", "just"]));
    word.children().any(|child| match &*child.lemma() {
        "not" => !is_additive,
        "no" | "never" | "neither" | "nor" | "hardly" => true,
        "longer" => has_child(child, Relation::Advmod, &["no"]),
        _ => false,
    })
}

/// Whether the clause of `predicate` is negated, there or in a verb that governs it, as in
/// "cannot be said to be" and "fails to qualify".
pub(super) fn is_negated(predicate: Word<'_>) -> bool {
    let governs = |word: &Word<'_>| word.relation() == Relation::Xcomp;
    let chain =
        std::iter::successors(Some(predicate), |word| word.head().filter(|_| governs(word)));
    chain.take(FURTHEST).any(|word| is_denied(word) || is_any(word, &["fail", "cease"]))
        || subject(predicate).is_some_and(|subject| {
            is_denied(subject) || is_any(subject, &["none", "nothing", "neither"])
        })
}
