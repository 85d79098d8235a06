//! Features from the parse: negation, modifiers, and who did what.

use headnote_syntax::Relation::{self, *};
use headnote_text::TokenKind;

use super::features::{FeatureGroup, Kind, Names, Recipe};
use super::words::Word;

pub(super) const NEGATORS: &[&str] =
    &["no", "not", "never", "neither", "nor", "without", "cannot", "none", "nobody", "nothing"];

/// A word's dependents past this many add no features, which keeps their number linear.
const MOST_DEPENDENTS: usize = 12;

pub(super) struct Parse<'a> {
    words: &'a [Word],
    /// What stands for each word: its lemma, or a party's role.
    terms: &'a [&'a str],
    children: Vec<Vec<usize>>,
}

impl<'a> Parse<'a> {
    pub fn new(words: &'a [Word], terms: &'a [&'a str]) -> Self {
        let mut children = vec![Vec::new(); words.len()];
        for (at, word) in words.iter().enumerate().filter(|(_, word)| word.kind == TokenKind::Word)
        {
            if let Some(head) = word.head.filter(|&head| children[head].len() < MOST_DEPENDENTS) {
                children[head].push(at);
            }
        }
        Parse { words, terms, children }
    }

    fn dependents(
        &self,
        head: usize,
        relations: &'static [Relation],
    ) -> impl Iterator<Item = usize> {
        self.children[head]
            .iter()
            .copied()
            .filter(|&at| relations.contains(&self.words[at].relation))
    }

    /// `word`, and those joined to it by "and" or "or".
    fn with_conjuncts(&self, word: usize) -> impl Iterator<Item = usize> {
        std::iter::once(word).chain(self.dependents(word, &[Conj]))
    }

    /// The word that negates `head` directly. "Not only" negates nothing.
    fn negator(&self, head: usize) -> Option<usize> {
        self.children[head].iter().copied().find(|&at| {
            NEGATORS.contains(&self.terms[at])
                && !matches!(self.words[at].relation, Nsubj | NsubjPass | Obj | Conj)
                && self.terms.get(at + 1) != Some(&"only")
        })
    }

    /// Whether the clause of `verb` is denied: "did not copy", "no rival copied", "copied nothing",
    /// "failed to copy", "did not see or copy".
    fn is_denied(&self, verb: usize) -> bool {
        let is_negative =
            |at: usize| NEGATORS.contains(&self.terms[at]) || self.negator(at).is_some();
        let directly = |verb: usize| {
            self.negator(verb).is_some()
                || self.dependents(verb, &[Nsubj, NsubjPass, Obj]).any(is_negative)
        };
        let through = |head: usize| match self.words[verb].relation {
            Xcomp => {
                directly(head)
                    || matches!(self.terms[head], "fail" | "refuse" | "unable" | "neglect")
            }
            Conj => {
                directly(head)
                    && self.dependents(verb, &[Cc]).all(|at| matches!(self.terms[at], "or" | "nor"))
            }
            _ => false,
        };
        directly(verb) || self.words[verb].head.is_some_and(through)
    }

    pub fn add_features(&self, recipe: &Recipe, names: &mut Names) {
        for head in (0..self.words.len()).filter(|&at| self.words[at].kind == TokenKind::Word) {
            let is_denied = recipe.has(FeatureGroup::Negation) && self.is_denied(head);
            if is_denied {
                self.add_negation(head, names);
            }
            if recipe.has(FeatureGroup::Modifiers) {
                let modifiers = self.dependents(head, &[Amod, Compound, NmodPoss, Advmod]);
                for term in modifiers.map(|at| self.terms[at]) {
                    if term != self.terms[head] && !NEGATORS.contains(&term) {
                        names.add(Kind::Modifier, &[term, self.terms[head]]);
                    }
                }
            }
            if recipe.has(FeatureGroup::Clauses) {
                self.add_clause(head, is_denied, names);
            }
        }
    }

    fn add_negation(&self, head: usize, names: &mut Names) {
        let term = self.terms[head];
        names.add(Kind::Negation, &["not", term]);
        let Some(negator) = self.negator(head).map(|at| self.terms[at]) else { return };
        for at in self
            .dependents(head, &[Aux, Amod])
            .filter(|&at| !matches!(self.terms[at], "do" | "have"))
        {
            let is_auxiliary = self.words[at].relation == Aux;
            let [first, second] =
                if is_auxiliary { [self.terms[at], negator] } else { [negator, self.terms[at]] };
            names.add(Kind::Negation, &[first, second, term]);
            names.add(Kind::Negation, &[first, second, "…"]);
        }
    }

    /// A passive gives the same features as its active.
    fn add_clause(&self, verb: usize, is_denied: bool, names: &mut Names) {
        let governor =
            self.words[verb].head.filter(|_| matches!(self.words[verb].relation, Conj | Xcomp));
        let has_subject = self.dependents(verb, &[Nsubj, NsubjPass]).next().is_some();
        let shared = governor
            .filter(|_| !has_subject)
            .and_then(|head| self.dependents(head, &[Nsubj]).next());
        let subject =
            self.dependents(verb, &[Nsubj, OblAgent]).next().or(shared).map(|at| self.terms[at]);
        let action = [if is_denied { "not " } else { "" }, self.terms[verb]].concat();
        if let Some(subject) = subject {
            names.add(Kind::Clause, &[subject, "→", &action]);
        }
        // In "Orla paid Dov", the only object is an indirect one.
        let has_direct = self.dependents(verb, &[Obj]).next().is_some();
        let relations = if has_direct { &[Obj, NsubjPass] } else { &[Iobj, NsubjPass] };
        for object in self.dependents(verb, relations).flat_map(|at| self.with_conjuncts(at)) {
            names.add(Kind::Clause, &[&action, "→", self.terms[object]]);
            if let Some(subject) = subject {
                names.add(Kind::Clause, &[subject, "→", &action, "→", self.terms[object]]);
            }
        }
    }
}
